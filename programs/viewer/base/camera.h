// Which part of the world the window shows.
#ifndef PROGRAMS_VIEWER_BASE_CAMERA_H
#define PROGRAMS_VIEWER_BASE_CAMERA_H

#include <voroflood/types.h>

/// A place in the window, in points from its top left corner. A point is one pixel on an ordinary
/// screen, and more on a dense one.
typedef struct screen_point {
    double x, y;
} screen_point;

/// The window's pixels.
typedef struct screen {
    int width, height;
    double density; ///< Pixels per point.
} screen;

typedef struct box {
    double left, top, right, bottom;
} box;

typedef struct camera {
    vf_rect world;
    bool is_y_down; ///< As in a map, which keeps its file's orientation.
    bool is_placed; ///< Moved by the user. Until then it shows the whole world.
    box view;
    double centre_x, centre_y;
    double zoom; ///< Points per world unit.
} camera;

/// Shows the world in a part of the window. Call it each frame, and after changing the world.
void camera_frame(camera *cam, box view);

void camera_pan(camera *cam, screen_point from, screen_point to);

/// Keeps the point under `pivot` where it is. Stops where floats can show no more.
void camera_zoom(camera *cam, screen_point pivot, double factor);

screen_point camera_to_screen(const camera *cam, vf_point point);
vf_point camera_to_world(const camera *cam, screen_point at);

/// Where a rectangle's first and last corners are. Unless y points down, `top` is below `bottom`.
box camera_box(const camera *cam, vf_rect area);

/// The part of the view that a rectangle covers, which may have no area.
box camera_clip(const camera *cam, vf_rect area);

/// The part of the plane in view.
vf_rect camera_area(const camera *cam);

bool box_contains(box area, screen_point at);
double screen_distance(screen_point a, screen_point b);
float longer_side(vf_rect area);
bool same_rect(vf_rect a, vf_rect b);

#endif
