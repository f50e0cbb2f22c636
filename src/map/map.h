// A map, and how its routes and floods hear of edits.
#ifndef VF_MAP_MAP_H
#define VF_MAP_MAP_H

#include "backend/context.h"
#include "base/array.h"
#include "map/cells.h"
#include "operation/device_copy.h"
#include "record/recorder.h"

/// Costs are counted by their exponent and their first three bits, from VF_MIN_CELL_COST up.
enum {
    VF_COST_BIN_COUNT = 18 * 8 + 1
};

/// Both of these start with their id, and are kept in order of it.
typedef struct vf_placed_obstacle {
    uint32_t id;
    vf_cell_rect cells;
} vf_placed_obstacle;

typedef struct vf_placed_link {
    uint32_t id;
    vf_map_link link;
} vf_placed_link;

/// What a batch of edits can come to, at most.
typedef struct vf_change_bound {
    size_t link_count;       ///< On the whole map.
    size_t new_corner_count; ///< Lattice points that come to lie on a wall's outline.
} vf_change_bound;

typedef struct vf_map_observer vf_map_observer;

/// A member of anything that is derived from a map.
struct vf_map_observer {
    /// Runs before an edit, and may fail. It must change nothing that a caller could see.
    vf_status (*reserve)(vf_map_observer *self, const vf_change_bound *bound);
    /// Runs after it, perhaps on a worker thread, and reads the map's `changes`. It may share its
    /// work between `threads` unless that is NULL.
    void (*update)(vf_map_observer *self, const vf_host *threads);
    /// Not NULL if the map owns the observer.
    void (*destroy)(vf_map_observer *self);
};

struct vf_map {
    vf_tracked tracked;
    vf_context *context;
    vf_map_cells cells;
    vf_array obstacles, links;
    uint32_t cost_counts[VF_COST_BIN_COUNT];
    uint32_t uneven_count;    ///< Of the cells whose ground is open and does not cost 1.
    vf_array changes;         ///< vf_cell_rects that hold all that the last edit altered.
    vf_device_copy on_device; ///< Of the walls' bits, for crowds.

    vf_mutex lock; ///< Many threads may create searches and floods at once.
    vf_array observers;
    vf_map_observer *triangulation; ///< Of the walls, for routes, from the first search on.
};

/// As vf_map_create, for a map that is not recorded. Nor are its floods.
vf_status vf_create_private_map(vf_context *context, const vf_map_options *options, vf_map **map);

/// For a recorder.
void vf_describe_map(const vf_tracked *tracked, vf_draft *draft);

/// The caller holds the map's lock.
vf_status vf_add_observer(vf_map *map, vf_map_observer *observer);
void vf_remove_observer(vf_map *map, const vf_map_observer *observer);

/// The map must have that link.
const vf_map_link *vf_link_by_id(const vf_map *map, uint32_t id);

/// Adds `change`, which is 1 or -1, to the counts that a cost is in.
void vf_count_cost(vf_map *map, float cost, int32_t change);

/// A lower bound on the cost of every open cell, within an eighth of the least.
float vf_least_cost(const vf_map *map);

vf_status vf_check_cost(const vf_host *host, vf_cell_xy place, float cost);

/// Checks that a window lies on the map. NULL stands for all of it.
vf_status vf_check_window(const vf_host *host, const vf_map *map, const vf_window *window,
                          vf_cell_rect *cells);

#endif
