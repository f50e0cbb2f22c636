// A map whose walls and costs the user can paint.
#ifndef PROGRAMS_VIEWER_SCENES_WALL_MAP_H
#define PROGRAMS_VIEWER_SCENES_WALL_MAP_H

#include "viewer/core/saving.h"

/// A cell is a unit square, and the first is at (0, 0).
typedef struct wall_map {
    uint32_t width, height;
    list costs; ///< A float a cell, which is infinite for a wall.
    scene_file file;
    vf_map *map; ///< As the costs were at the last wall_map_update.
    list mapped_costs, patch;
    list cells; ///< The same, for the wall_layer.
    int paints_cost;
    float cost;
    float brush; ///< Its radius, in cells.
} wall_map;

/// Makes the map the second of an editor's files, and the last of its lists to undo.
void wall_map_start(wall_map *self, scene *base);

/// Loads a map, or generates a cave. Returns whether the size changed, which clears the
/// undo history. It destroys `map`, so destroy that one's floods and searches first.
bool wall_map_load(wall_map *self, history *edits, const document *file);

/// Creates `map`, or edits it where the cells have changed, which repairs its floods and searches.
vf_status wall_map_update(wall_map *self, vf_context *context);

void wall_map_free(wall_map *self);

vf_rect wall_map_bounds(const wall_map *self);

/// The index of the cell that holds a point, or SIZE_MAX off the map.
size_t wall_map_cell(const wall_map *self, vf_point point);

static inline float *wall_map_cost(const wall_map *self, size_t cell)
{
    return (float *)self->costs.items + cell;
}

bool wall_map_is_open(const wall_map *self, vf_point point);

void wall_map_controls(wall_map *self);
void wall_map_legend(void);

/// Paints with the left button, and with the right gives back plain ground. Costs spare walls.
void wall_map_paint(wall_map *self, scene *base, const event *input);

/// The walls, and the brush at the pointer.
void wall_map_show(const wall_map *self, const scene *base);

#endif
