// Checks that a route's endpoints are clear of obstacles, and snaps them to free points.
#ifndef VF_ROUTE_ENDPOINTS_H
#define VF_ROUTE_ENDPOINTS_H

#include "route/pathfinder.h"

/// How a world describes its obstacles. The mesh has a vertex at each of their corners.
typedef struct vf_obstacles {
    const vf_mesh *mesh;
    bool has_faces; ///< Axis-aligned faces of walls run between the vertices.
    /// The callbacks take points inside the bounds. This one returns VF_NONE if the mesh is empty.
    uint32_t (*nearest_vertex)(const vf_world *world, vf_point point);
    /// `hint`, here and in the next, is an edge from a vertex that may well be the nearest, or
    /// VF_NONE.
    bool (*fits_at)(const vf_world *world, vf_point point, float clearance, uint32_t hint);
    /// Whether the start can reach a point that fits.
    bool (*can_reach)(vf_pathfinder *finder, vf_point point, uint32_t hint);
    /// Whether the triangle on an edge's left is open ground, and reachable from the start if that
    /// is asked. May be NULL.
    bool (*is_usable)(vf_pathfinder *finder, uint32_t edge, bool must_be_reachable);
} vf_obstacles;

/// Checks the query's endpoints, and snaps them if it asks. Returns whether a search is needed; if
/// not, the pathfinder's outcome is already set.
bool vf_resolve_endpoints(vf_pathfinder *finder, const vf_obstacles *obstacles);

/// Sets the outcome to no route. For an `approach` query, this also moves the goal to the nearest
/// point that can be reached from `from`, and restarts the search.
void vf_handle_no_route(vf_pathfinder *finder, const vf_obstacles *obstacles, vf_point from);

#endif
