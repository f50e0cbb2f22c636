/// Straight lines over a map: what can be seen, shot at or walked to directly. A line is clear if a
/// unit can slide along it as a route may, so it may touch a wall. Costs and links play no part.
///
/// These calls run on the CPU whatever the back end. Many threads may make them at once.
#ifndef VOROFLOOD_SIGHT_H
#define VOROFLOOD_SIGHT_H

#include <voroflood/map.h>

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

/// Whether a stored route still keeps its clearance, to the tolerance that searches have. Of a
/// route with links, ask for each part between them. False if an argument makes no sense.
VF_API bool vf_map_is_clear(const vf_map *map, vf_points route, float clearance);

#ifdef __cplusplus
}
#endif

#endif
