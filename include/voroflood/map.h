/// A map is the ground that a game's units walk on: a grid of square cells with their costs and
/// fixed walls, the obstacles on top, and links such as teleporters. Routes (route.h), floods
/// (flood.h) and sight (sight.h) all read the one map, so they agree, and one edit reaches them
/// all.
///
/// A unit is a disc. It fits where it keeps its radius from every wall, and it may touch one, so a
/// gap of exactly its diameter is open. With no radius it may not enter a wall, run along the seam
/// between two, or stand where two meet at a corner. Obstacles are walls, and so is all that lies
/// outside the map.
///
/// A coordinate that is a cell's edge but for rounding, such as 0.9 with cells of 0.1, is that
/// edge.
///
/// Every answer depends only on what the map holds, and not on the edits that led there. Many
/// threads may read a map at once. An edit must be alone with it, and with its searches and floods.
#ifndef VOROFLOOD_MAP_H
#define VOROFLOOD_MAP_H

#include <voroflood/teams.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most cells along one side of a map.
#define VF_MAX_MAP_SIDE 16384u

/// The range of an open cell's cost, 1/64 to 4096. An infinite cost is a wall.
#define VF_MIN_CELL_COST 0.015625f
#define VF_MAX_CELL_COST 4096.0f

/// The largest radius in a flood, or in a route over costs or links, in cells.
#define VF_MAX_UNIT_RADIUS 64.0f

/// The most links on a map, and the greatest cost of one, in cells: 2^24.
#define VF_MAX_LINKS 65536u
#define VF_MAX_LINK_COST 16777216.0f

/// The answer where there is no link to name. It is the one number that is not an id.
#define VF_NO_LINK UINT32_MAX

typedef struct vf_map vf_map;

/// Cell `(i, j)` is element `j * width + i` of an array. It covers the square from
/// `origin + (i, j) * cell_size` to `origin + (i + 1, j + 1) * cell_size`.
typedef struct vf_map_options {
    uint32_t width, height; ///< There is no default.
    vf_point origin;
    float cell_size;      ///< In world units. 1 by default.
    const uint8_t *walls; ///< One a cell, and not 0 for a fixed wall. NULL, the default, is none.
    const float *costs;   ///< Of walking one unit in each cell. NULL, the default, is 1 everywhere.
} vf_map_options;

/// A way from one point to another that ignores what lies between: a teleporter, a bridge, a cliff
/// to jump down, or a gate through a wall. A unit takes it only if it fits at both ends.
typedef struct vf_map_link {
    vf_point from, to;
    float cost;       ///< Of taking it. By default, its length.
    float max_radius; ///< Of the units that may take it. Infinite by default.
    uint32_t teams;   ///< The set of teams that may take it; all by default.
    bool is_one_way;
    /// Without this, a `cost`, `max_radius` or `teams` of 0 is refused. vf_map_link_between sets
    /// it.
    bool allows_zeros;
} vf_map_link;

/// Ids are the caller's own, such as those of its entities. Obstacles and links each have theirs.
typedef enum vf_edit_kind {
    /// Puts obstacle `id` on the cells that share some area with `area`, or moves it there.
    VF_PLACE_OBSTACLE = 1,
    /// Takes obstacle `id` away. That gives back the ground, where no other obstacle covers it.
    VF_REMOVE_OBSTACLE,
    /// Adds `link` as link `id`, or replaces that link.
    VF_PLACE_LINK,
    VF_REMOVE_LINK,
    /// Gives `cost` to the ground of the cells that share some area with `area`. A finite cost
    /// opens a fixed wall. Obstacles stay on top.
    VF_FILL_GROUND,
    /// Gives the ground of a window of `cells`, which must lie on the map, `costs` row by row.
    VF_SET_GROUND,
} vf_edit_kind;

/// Only the members that its kind names are read. Any part of an area that is off the map is
/// ignored.
typedef struct vf_edit {
    vf_edit_kind kind;
    uint32_t id;
    vf_rect area;
    float cost;
    vf_window cells;
    const float *costs;
    vf_map_link link;
} vf_edit;

VF_API vf_map_options vf_map_options_default(void);

/// A link that every unit may take both ways, at the cost of its length.
VF_API vf_map_link vf_map_link_between(vf_point from, vf_point to);

/// Copies the walls and costs into a map of under 5 bytes a cell. A cost that is out of range or
/// NaN is VF_ERROR_ARGUMENT. On failure `*map` is NULL.
VF_API vf_status vf_map_create(vf_context *context, const vf_map_options *options, vf_map **map);

/// Destroys a map, after its searches and floods. Accepts NULL.
VF_API void vf_map_destroy(vf_map *map);

/// Makes edits in order, all or none, and then repairs the map's routes and floods once, on the
/// context's threads. The work is local to what changed. To remove an id that the map does not have
/// is VF_ERROR_ARGUMENT.
VF_API vf_status vf_map_edit(vf_map *map, const vf_edit *edits, size_t count);

/// Writes the costs of a window of cells row by row, or of the whole map if `cells` is NULL. They
/// are infinite for fixed walls and under obstacles.
VF_API vf_status vf_map_read(const vf_map *map, const vf_window *cells, float *costs);

/// The distance from a point to the nearest wall: 0 on a wall's face, and -1 where even a unit with
/// no radius does not fit.
VF_API float vf_map_clearance_at(const vf_map *map, vf_point point);

#ifdef __cplusplus
}
#endif

#endif
