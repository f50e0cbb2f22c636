#include "viewer/base/camera.h"

#include <math.h>

static const double world_share = 0.96; // Of the view, when it shows the whole world.

static double y_zoom(const camera *eye)
{
    return eye->is_y_down ? eye->zoom : -eye->zoom;
}

static spot middle_of(box area)
{
    return (spot){(area.left + area.right) / 2, (area.top + area.bottom) / 2};
}

static double whole_world_zoom(const camera *eye)
{
    const box view = eye->view;
    const vf_rect world = eye->world;
    return world_share * fmin((view.right - view.left) / ((double)world.max_x - world.min_x),
                              (view.bottom - view.top) / ((double)world.max_y - world.min_y));
}

void camera_frame(camera *eye, box view)
{
    eye->view = view;
    if (eye->is_placed) return;
    eye->centre_x = ((double)eye->world.min_x + eye->world.max_x) / 2;
    eye->centre_y = ((double)eye->world.min_y + eye->world.max_y) / 2;
    eye->zoom = whole_world_zoom(eye);
}

void camera_pan(camera *eye, spot from, spot to)
{
    eye->centre_x -= (to.x - from.x) / eye->zoom;
    eye->centre_y -= (to.y - from.y) / y_zoom(eye);
    eye->is_placed = true;
}

void camera_zoom(camera *eye, spot pivot, double factor)
{
    const double magnitude = fmax(fmax(fabs(eye->centre_x), fabs(eye->centre_y)), 0x1p-20);
    const double most = 0x1p26 / magnitude; // A float's step is then 4 to 8 points.
    const double least = whole_world_zoom(eye) / 8;

    camera_pan(eye, pivot, middle_of(eye->view));
    eye->zoom = fmax(fmin(eye->zoom * factor, most), least);
    camera_pan(eye, middle_of(eye->view), pivot);
}

spot camera_spot(const camera *eye, vf_point point)
{
    const spot middle = middle_of(eye->view);
    return (spot){middle.x + (point.x - eye->centre_x) * eye->zoom,
                  middle.y + (point.y - eye->centre_y) * y_zoom(eye)};
}

static float coordinate(double value)
{
    return (float)fmin(fmax(value, -VF_MAX_COORDINATE), VF_MAX_COORDINATE);
}

vf_point camera_point(const camera *eye, spot at)
{
    const spot middle = middle_of(eye->view);
    return (vf_point){coordinate(eye->centre_x + (at.x - middle.x) / eye->zoom),
                      coordinate(eye->centre_y + (at.y - middle.y) / y_zoom(eye))};
}

box camera_box(const camera *eye, vf_rect area)
{
    const spot first = camera_spot(eye, (vf_point){area.min_x, area.min_y});
    const spot last = camera_spot(eye, (vf_point){area.max_x, area.max_y});
    return (box){first.x, first.y, last.x, last.y};
}

vf_rect camera_area(const camera *eye)
{
    const vf_point a = camera_point(eye, (spot){eye->view.left, eye->view.top});
    const vf_point b = camera_point(eye, (spot){eye->view.right, eye->view.bottom});
    return (vf_rect){a.x, fminf(a.y, b.y), b.x, fmaxf(a.y, b.y)};
}

bool box_holds(box area, spot at)
{
    return at.x >= area.left && at.x < area.right && at.y >= area.top && at.y < area.bottom;
}

double spot_distance(spot a, spot b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

float longer_side(vf_rect area)
{
    return fmaxf(area.max_x - area.min_x, area.max_y - area.min_y);
}

bool same_rect(vf_rect a, vf_rect b)
{
    return a.min_x == b.min_x && a.min_y == b.min_y && a.max_x == b.max_x && a.max_y == b.max_y;
}
