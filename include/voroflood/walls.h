/// A wall map is the world of routes between the walls of a grid. One serves units of every radius,
/// and knows without a search whether a unit can get from one point to another.
///
/// A route may touch a wall. It may not enter one, run along the seam between two, or slip between
/// two that meet at a corner. All is in world units.
///
/// Many threads may read one wall map at once. A call that changes it must be alone with it.
#ifndef VOROFLOOD_WALLS_H
#define VOROFLOOD_WALLS_H

#include <voroflood/map.h>
#include <voroflood/route.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vf_walls vf_walls;

/// Copies a map in which a cell that is not 0 is a wall. It takes a little over a byte a cell, and
/// under 400 for each lattice point on a wall's outline. On failure `*walls` is NULL.
VF_API vf_status vf_walls_create(vf_context *context, const vf_map *map, const uint8_t *cells,
                                 vf_walls **walls);

/// Accepts NULL.
VF_API void vf_walls_destroy(vf_walls *walls);

/// Makes a wall of every cell that shares some area with a rectangle, or opens those cells. The
/// geometry is updated only around them, and one quick pass over the map's junctions follows. Any
/// part of the rectangle that is off the map is ignored.
VF_API vf_status vf_walls_block(vf_walls *walls, vf_rect area);
VF_API vf_status vf_walls_clear(vf_walls *walls, vf_rect area);

/// The distance from a point to the nearest wall: 0 on a wall's face, and -1 inside a wall or off
/// the map.
VF_API float vf_walls_clearance(const vf_walls *walls, vf_point point);

/// Whether a stored route still keeps its clearance, to the tolerance that searches have. It reads
/// only the cells along the route. False if an argument makes no sense.
VF_API bool vf_walls_is_clear(const vf_walls *walls, vf_points route, float clearance);

/// On failure `*search` is NULL.
VF_API vf_status vf_walls_create_search(const vf_walls *walls, vf_search **search);

#ifdef __cplusplus
}
#endif

#endif
