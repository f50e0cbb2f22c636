// A map whose walls the user can paint.
#ifndef PROGRAMS_VIEWER_SCENES_WALL_MAP_H
#define PROGRAMS_VIEWER_SCENES_WALL_MAP_H

#include "viewer/core/scene.h"

/// A cell is a unit square, and the first is at (0, 0).
typedef struct cave {
    vf_map map;
    list cells;
    float brush; ///< Its radius, in cells.
} cave;

/// Takes a map's walls, or makes some up. That can be undone unless the size changes, which this
/// returns.
bool cave_load(cave *self, history *past, const document *file);

vf_rect cave_bounds(const cave *self);

/// The index of the cell that holds a point, or SIZE_MAX off the map.
size_t cave_cell(const cave *self, vf_point point);

bool cave_is_open(const cave *self, vf_point point);

void cave_brush_control(cave *self, form *panel);

/// Paints walls with the left button, and erases them with the right. Returns the cells that may
/// have changed.
vf_window cave_paint(cave *self, scene *base, const event *input);

/// The walls, and the brush at the pointer.
void cave_show(const cave *self, const scene *base);

#endif
