#include "viewer/base/orbit_camera.h"

#include <math.h>

static const double focal_heights = 1.5; // The focal length, in heights of the view.
static const double degrees_per_point = 0.3;
static const float first_tilt = 52;

// The view's height at the focus, in longer sides of the world.
static const double least_span = 1.0 / 256, greatest_span = 4;

static double radians(double degrees)
{
    return degrees * M_PI / 180;
}

static double dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vec3 moved(vec3 point, vec3 direction, double length)
{
    return (vec3){point.x + length * direction.x, point.y + length * direction.y,
                  point.z + length * direction.z};
}

static vec3 focus_of(const orbit_camera *cam)
{
    return (vec3){cam->flat->centre_x, cam->flat->centre_y, cam->focus_height};
}

static void move_focus(orbit_camera *cam, vec3 to)
{
    camera *const flat = cam->flat;
    flat->centre_x = fmin(fmax(to.x, flat->world.min_x), flat->world.max_x);
    flat->centre_y = fmin(fmax(to.y, flat->world.min_y), flat->world.max_y);
    cam->focus_height = to.z;
    flat->is_placed = true;
}

void orbit_frame(orbit_camera *cam, double ground_height)
{
    camera *const flat = cam->flat;
    if (flat->is_placed) return;
    *cam = (orbit_camera){flat, ground_height, 0, first_tilt, cam->is_overhead};
    if (cam->is_overhead) return;

    // Tilted, the world is less tall, and its near side is wider.
    const vf_rect world = flat->world;
    flat->zoom = fmin(0.88 * (flat->view.right - flat->view.left) / (world.max_x - world.min_x),
                      1.35 * (flat->view.bottom - flat->view.top) / (world.max_y - world.min_y));
    flat->centre_y -= 0.06 * (world.max_y - world.min_y);
}

void orbit_turn(orbit_camera *cam, screen_point from, screen_point to)
{
    cam->heading = (float)remainder(cam->heading + degrees_per_point * (to.x - from.x), 360);
    cam->tilt =
        (float)fmin(fmax(cam->tilt - degrees_per_point * (to.y - from.y), 0), ORBIT_MAX_TILT);
    cam->flat->is_placed = true;
}

void orbit_pan(orbit_camera *cam, screen_point from, screen_point to)
{
    const projection view = orbit_projection(cam);
    const vec3 ahead = {-view.right.y, view.right.x, 0};
    const double zoom = cam->flat->zoom, foreshortening = fmax(-view.forward.z, 0.3);
    move_focus(cam, moved(moved(focus_of(cam), view.right, (from.x - to.x) / zoom), ahead,
                          (to.y - from.y) / (zoom * foreshortening)));
}

void orbit_zoom(orbit_camera *cam, vec3 pivot, double factor)
{
    camera *const flat = cam->flat;
    const double span =
        (flat->view.bottom - flat->view.top) / flat->zoom / longer_side(flat->world);
    factor = fmin(fmax(factor, fmin(span / greatest_span, 1)), fmax(span / least_span, 1));
    move_focus(cam, moved(pivot, moved(focus_of(cam), pivot, -1), 1 / factor));
    flat->zoom *= factor;
}

void orbit_focus_on(orbit_camera *cam, vec3 point)
{
    const projection view = orbit_projection(cam);
    screen_point at;
    const double scale = project(&view, point, &at);
    if (scale == 0) return;
    cam->flat->zoom = scale;
    move_focus(cam, point);
}

projection orbit_projection(const orbit_camera *cam)
{
    const double heading = cam->is_overhead ? 0 : radians(cam->heading);
    const double tilt = cam->is_overhead ? 0 : radians(cam->tilt);
    const box view = cam->flat->view;
    projection made = {
        .right = {cos(heading), -sin(heading), 0},
        .up = {sin(heading) * cos(tilt), cos(heading) * cos(tilt), sin(tilt)},
        .forward = {sin(heading) * sin(tilt), cos(heading) * sin(tilt), -cos(tilt)},
        .focal_length = focal_heights * (view.bottom - view.top),
        .view = view,
        .is_orthographic = cam->is_overhead,
    };
    made.distance = made.focal_length / cam->flat->zoom;
    made.eye = moved(focus_of(cam), made.forward, -made.distance);
    return made;
}

// Right, up and depth from the eye. With no perspective, all is as deep as the focus.
static vec3 in_view_space(const projection *view, vec3 point)
{
    const vec3 offset = moved(point, view->eye, -1);
    return (vec3){dot(offset, view->right), dot(offset, view->up),
                  view->is_orthographic ? view->distance : dot(offset, view->forward)};
}

double project(const projection *view, vec3 point, screen_point *at)
{
    const vec3 seen = in_view_space(view, point);
    const double scale = seen.z > 0 ? view->focal_length / seen.z : 0;
    *at = (screen_point){(view->view.left + view->view.right) / 2 + scale * seen.x,
                         (view->view.top + view->view.bottom) / 2 - scale * seen.y};
    return scale;
}

// A box is hidden if all of its corners are beyond one side of the frustum.
bool projection_may_show(const projection *view, vec3 low, vec3 high)
{
    const double half_width = (view->view.right - view->view.left) / 2 / view->focal_length;
    const double half_height = (view->view.bottom - view->view.top) / 2 / view->focal_length;
    unsigned beyond = 15;
    for (int i = 0; i < 8; i++) {
        const vec3 corner = in_view_space(
            view, (vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z});
        const double x = half_width * corner.z, y = half_height * corner.z;
        beyond &= (unsigned)((corner.x < -x) | (corner.x > x) << 1 | (corner.y < -y) << 2 |
                             (corner.y > y) << 3);
    }
    return beyond == 0;
}

ray ray_through(const projection *view, screen_point at)
{
    const double x = (at.x - (view->view.left + view->view.right) / 2) / view->focal_length;
    const double y = ((view->view.top + view->view.bottom) / 2 - at.y) / view->focal_length;
    const vec3 aside = moved(moved((vec3){0, 0, 0}, view->right, x), view->up, y);
    return view->is_orthographic ? (ray){moved(view->eye, aside, view->distance), view->forward}
                                 : (ray){view->eye, moved(view->forward, aside, 1)};
}

vec3 ray_point(ray line, double depth)
{
    return moved(line.start, line.direction, depth);
}
