/// Straight lines over a map: what can be seen, shot at or walked to directly. A line is clear if a
/// unit can slide along it as a route may, so it may touch a wall. Costs and links play no part.
///
/// These calls run on the CPU whatever the back end. Many threads may make them at once.
#ifndef VOROFLOOD_SIGHT_H
#define VOROFLOOD_SIGHT_H

#include <voroflood/map.h>
#include <voroflood/nearby.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The caller's output arrays, with one element a ray. A NULL one is not computed.
typedef struct vf_hits {
    bool *are_clear;
    /// The far end of a clear ray. Otherwise the last point before the first wall, at which the
    /// disc still fits; or the start, if it does not fit there or an end is not finite.
    vf_point *stops;
} vf_hits;

/// Sweeps a disc from each of `starts` to the same element of `ends`. A radius of 0 casts rays. It
/// runs on the context's threads, and allocates nothing.
VF_API vf_status vf_map_cast(const vf_map *map, vf_points starts, vf_points ends, float radius,
                             const vf_hits *out);

/// As vf_diagram_nearest, but finds only sites to which vf_map_cast has a clear ray from the agent.
/// Units do not block the view, and an agent in a wall sees nothing. The ray goes to the site
/// itself, whatever its size.
///
/// Give the query a reach: an agent that sees fewer than `k` sites has to rule out all within it.
/// Those behind a long, straight wall go at once: thousands take some tens of microseconds an
/// agent. Among scattered or winding walls, each can cost a ray.
VF_API vf_status vf_map_nearest_in_sight(const vf_map *map, vf_diagram *diagram,
                                         const vf_query *query, uint32_t k, uint32_t *sites,
                                         float *distances);

/// Whether a stored route still keeps its clearance, to the tolerance that searches have. Of a
/// route with links, ask for each part between them. False if an argument makes no sense.
VF_API bool vf_map_is_clear(const vf_map *map, vf_points route, float clearance);

#ifdef __cplusplus
}
#endif

#endif
