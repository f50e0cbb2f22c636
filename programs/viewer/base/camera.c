#include "viewer/base/camera.h"

#include <math.h>

static const double world_share = 0.96; // The part of the view that the whole world fills.

static double clamp(double value, double min, double max)
{
    return fmax(fmin(value, max), min);
}

static double y_zoom(const camera *cam)
{
    return cam->is_y_down ? cam->zoom : -cam->zoom;
}

static screen_point middle_of(box area)
{
    return (screen_point){(area.left + area.right) / 2, (area.top + area.bottom) / 2};
}

static double whole_world_zoom(const camera *cam)
{
    const box view = cam->view;
    const vf_rect world = cam->world;
    return world_share * fmin((view.right - view.left) / ((double)world.max_x - world.min_x),
                              (view.bottom - view.top) / ((double)world.max_y - world.min_y));
}

void camera_frame(camera *cam, box view)
{
    cam->view = view;
    if (cam->is_placed) return;
    cam->centre_x = ((double)cam->world.min_x + cam->world.max_x) / 2;
    cam->centre_y = ((double)cam->world.min_y + cam->world.max_y) / 2;
    cam->zoom = whole_world_zoom(cam);
}

void camera_pan(camera *cam, screen_point from, screen_point to)
{
    cam->centre_x -= (to.x - from.x) / cam->zoom;
    cam->centre_y -= (to.y - from.y) / y_zoom(cam);
    cam->is_placed = true;
}

void camera_zoom(camera *cam, screen_point pivot, double factor)
{
    const double magnitude = fmax(fmax(fabs(cam->centre_x), fabs(cam->centre_y)), 0x1p-20);
    const double max = 0x1p26 / magnitude; // A float's step is then 4 to 8 points.
    const double min = whole_world_zoom(cam) / 8;

    camera_pan(cam, pivot, middle_of(cam->view));
    cam->zoom = clamp(cam->zoom * factor, min, max);
    camera_pan(cam, middle_of(cam->view), pivot);
}

screen_point camera_to_screen(const camera *cam, vf_point point)
{
    const screen_point middle = middle_of(cam->view);
    return (screen_point){middle.x + (point.x - cam->centre_x) * cam->zoom,
                          middle.y + (point.y - cam->centre_y) * y_zoom(cam)};
}

static float coordinate(double value)
{
    return (float)fmin(fmax(value, -VF_MAX_COORDINATE), VF_MAX_COORDINATE);
}

vf_point camera_to_world(const camera *cam, screen_point at)
{
    const screen_point middle = middle_of(cam->view);
    return (vf_point){coordinate(cam->centre_x + (at.x - middle.x) / cam->zoom),
                      coordinate(cam->centre_y + (at.y - middle.y) / y_zoom(cam))};
}

box camera_box(const camera *cam, vf_rect area)
{
    const screen_point first = camera_to_screen(cam, (vf_point){area.min_x, area.min_y});
    const screen_point last = camera_to_screen(cam, (vf_point){area.max_x, area.max_y});
    return (box){first.x, first.y, last.x, last.y};
}

box camera_clip(const camera *cam, vf_rect area)
{
    const box whole = camera_box(cam, area), view = cam->view;
    return (box){clamp(whole.left, view.left, view.right),
                 clamp(fmin(whole.top, whole.bottom), view.top, view.bottom),
                 clamp(whole.right, view.left, view.right),
                 clamp(fmax(whole.top, whole.bottom), view.top, view.bottom)};
}

vf_rect camera_area(const camera *cam)
{
    const vf_point a = camera_to_world(cam, (screen_point){cam->view.left, cam->view.top});
    const vf_point b = camera_to_world(cam, (screen_point){cam->view.right, cam->view.bottom});
    return (vf_rect){a.x, fminf(a.y, b.y), b.x, fmaxf(a.y, b.y)};
}

bool box_contains(box area, screen_point at)
{
    return at.x >= area.left && at.x < area.right && at.y >= area.top && at.y < area.bottom;
}

double screen_distance(screen_point a, screen_point b)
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
