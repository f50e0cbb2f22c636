// The ends of a route among obstacles: whether they fit, and the nearest points that do.
#ifndef VF_ROUTE_ENDPOINTS_H
#define VF_ROUTE_ENDPOINTS_H

#include "route/pathfinder.h"

/// What a world tells of its obstacles. Its mesh has a vertex at each of their corners.
typedef struct vf_obstacles {
    const vf_mesh *mesh;
    bool has_faces; ///< Upright faces of walls run between the vertices.
    /// These take points in the bounds. There may be no nearest vertex.
    uint32_t (*nearest_vertex)(const vf_world *world, vf_point point);
    bool (*fits_at)(const vf_world *world, vf_point point, float clearance);
    /// Whether the start can reach a point that fits.
    bool (*can_reach)(vf_pathfinder *finder, vf_point point);
    /// False if the triangle on an edge's left is of no use, as it is not open or, if that is
    /// asked, is out of the start's reach. May be NULL.
    bool (*is_usable)(vf_pathfinder *finder, uint32_t edge, bool must_be_reachable);
} vf_obstacles;

/// Checks the query's ends, and snaps them if it asks. Returns whether there is a route to look
/// for; if not, the seeker has its outcome.
bool vf_resolve_endpoints(vf_pathfinder *finder, const vf_obstacles *obstacles);

/// Notes that there is no route. If the query asks, this also moves its goal to the nearest point
/// that the start can reach, and starts again.
void vf_handle_no_route(vf_pathfinder *finder, const vf_obstacles *obstacles);

#endif
