// The rulers beside the view, in the coordinates of the user's file, and the scale bar.
#ifndef PROGRAMS_VIEWER_AXES_H
#define PROGRAMS_VIEWER_AXES_H

#include "viewer/core/scene.h"

/// A panel along the view's bottom, or else its left side.
void axes_draw_ruler(const scene *shown, box area, bool is_bottom);

/// A row of the open panel.
void axes_draw_scale(const scene *shown);

#endif
