// Which part of the world the window shows.
#ifndef PROGRAMS_VIEWER_BASE_CAMERA_H
#define PROGRAMS_VIEWER_BASE_CAMERA_H

#include <voroflood/types.h>

/// A place in the window, in points from its top left corner. A point is one pixel on an ordinary
/// screen, and more on a dense one.
typedef struct spot {
    double x, y;
} spot;

typedef struct box {
    double left, top, right, bottom;
} box;

typedef struct camera {
    vf_rect world;
    bool is_y_down; ///< As in a map, which keeps its file's orientation.
    bool is_placed; ///< By the user. Until then it shows the whole world.
    box view;
    double centre_x, centre_y;
    double zoom; ///< Points to a world unit.
} camera;

/// Shows the world in a part of the window. Call it each frame, and after changing the world.
void camera_frame(camera *eye, box view);

void camera_pan(camera *eye, spot from, spot to);

/// Keeps the point under `pivot` where it is. Stops where floats can show no more.
void camera_zoom(camera *eye, spot pivot, double factor);

spot camera_spot(const camera *eye, vf_point point);
vf_point camera_point(const camera *eye, spot at);

/// Where a rectangle's first and last corners are. Unless y points down, `top` is below `bottom`.
box camera_box(const camera *eye, vf_rect area);

/// The part of the plane in view.
vf_rect camera_area(const camera *eye);

bool box_holds(box area, spot at);
double spot_distance(spot a, spot b);
float longer_side(vf_rect area);
bool same_rect(vf_rect a, vf_rect b);

#endif
