// A camera that circles a point on the ground. That point and the scale there are a flat camera's
// centre and zoom, so that both show the same place.
#ifndef PROGRAMS_VIEWER_BASE_ORBIT_CAMERA_H
#define PROGRAMS_VIEWER_BASE_ORBIT_CAMERA_H

#include "viewer/base/camera.h"

/// East, north and up.
typedef struct vec3 {
    double x, y, z;
} vec3;

typedef struct orbit_camera {
    camera *flat;
    double focus_height;
    float heading, tilt; ///< In degrees, clockwise from north and up from straight down.
    bool is_overhead;    ///< It then shows just what the flat camera does, with no perspective.
} orbit_camera;

#define ORBIT_MAX_TILT 82.0f

/// The camera in one frame.
typedef struct projection {
    vec3 eye, right, up, forward;
    double distance;     ///< From the eye to the focus.
    double focal_length; ///< In points.
    box view;
    bool is_orthographic;
} projection;

typedef struct ray {
    vec3 start, direction; ///< The second is one unit deep in the view.
} ray;

/// Shows the whole world from the south, until the user moves. Call it after camera_frame.
void orbit_frame(orbit_camera *cam, double ground_height);

void orbit_turn(orbit_camera *cam, screen_point from, screen_point to);
void orbit_pan(orbit_camera *cam, screen_point from, screen_point to);

/// Keeps `pivot` where it is in the view.
void orbit_zoom(orbit_camera *cam, vec3 pivot, double factor);

/// Makes a point in the middle of the view the focus, and leaves the eye where it is.
void orbit_focus_on(orbit_camera *cam, vec3 point);

projection orbit_projection(const orbit_camera *cam);

/// Sets where a point is in the window, and returns the points per world unit there. That is 0 for
/// one behind the eye.
double project(const projection *view, vec3 point, screen_point *at);

/// Whether any of a box may be in view.
bool projection_may_show(const projection *view, vec3 low, vec3 high);

ray ray_through(const projection *view, screen_point at);
vec3 ray_point(ray line, double depth);

#endif
