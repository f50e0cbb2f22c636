// A map whose walls the user can paint.
#ifndef PROGRAMS_VIEWER_SCENES_WALL_MAP_H
#define PROGRAMS_VIEWER_SCENES_WALL_MAP_H

#include "viewer/core/scene.h"

/// A cell is a unit square, and the first is at (0, 0).
typedef struct wall_map {
    uint32_t width, height;
    list cells;
    vf_map *map; ///< As the cells were at the last wall_map_update.
    list mapped_cells, patch;
    float brush; ///< Its radius, in cells.
} wall_map;

/// Loads a map's walls, or generates a cave. Returns whether the size changed, which clears the
/// undo history. It destroys `map`, so destroy that one's floods and searches first.
bool wall_map_load(wall_map *self, history *edits, const document *file);

/// Creates `map`, or edits it where the cells have changed, which repairs its floods and searches.
vf_status wall_map_update(wall_map *self, vf_context *context);

void wall_map_free(wall_map *self);

vf_rect wall_map_bounds(const wall_map *self);

/// The index of the cell that holds a point, or SIZE_MAX off the map.
size_t wall_map_cell(const wall_map *self, vf_point point);

bool wall_map_is_open(const wall_map *self, vf_point point);

void wall_map_brush_control(wall_map *self);

/// Paints walls with the left button, and erases them with the right.
void wall_map_paint(wall_map *self, scene *base, const event *input);

/// The walls, and the brush at the pointer.
void wall_map_show(const wall_map *self, const scene *base);

#endif
