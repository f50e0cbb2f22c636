/// Where a graph's sites are thickest, and where they are farthest away. These calls only read the
/// graph. Sites outside the bounds count, and so does each of several equal sites.
///
/// Density is about plain distance, so radii change no answer here. On a graph with radii, all but
/// the best discs first build a graph without them.
#ifndef VOROFLOOD_DENSITY_H
#define VOROFLOOD_DENSITY_H

#include <voroflood/flood.h>
#include <voroflood/graph.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vf_disc {
    vf_point centre;
    float radius;
    uint32_t count; ///< Of sites; each call says which.
} vf_disc;

/// Finds the smallest Delaunay circumcircle, then the smallest that shares no site with it, and so
/// on, until the array is full or none is left. A disc's `count` is the sites on the true circle.
/// Of equal radii, the first in the list of triangles comes first.
VF_API vf_status vf_graph_smallest_circles(const vf_graph *graph, vf_disc *discs, size_t capacity,
                                           size_t *count);

/// Finds the disc of this radius that covers the most sites, then the best for the sites left, and
/// so on, until the array is full or no site is left. A disc's `count` is exactly the sites that it
/// newly covers, rim included, and no disc that is smaller by `radius / 4096` plus 4 ulp of the
/// coordinates would cover more. The first disc costs a few times as much as building the graph,
/// and later ones far less. It runs on the context's threads.
VF_API vf_status vf_graph_best_discs(const vf_graph *graph, float radius, vf_disc *discs,
                                     size_t capacity, size_t *count);

/// Writes one density an id, in sites per square unit: the number of sites at its point over the
/// area of their cell. It is 0 for an inactive site, and for one whose cell misses the bounds.
VF_API vf_status vf_graph_densities(const vf_graph *graph, float *densities);

/// Finds the point in the bounds that is farthest from every site, and that distance: the safest
/// place to spawn. `count` is 0. With no sites it is the middle, and the radius is infinite.
VF_API vf_status vf_graph_largest_empty_circle(const vf_graph *graph, vf_disc *disc);

// On ground that a unit can reach. These give only centres that have a region in a flood, as
// vf_flood_locate says: places where a unit of its radius and team fits, and from which it can get
// to one of the flood's sites. With one-way links, it may be unable to go the other way. Only the
// centre is held to that ground; the graph's sites count wherever they stand, and through walls.
// The tolerances grow by 4 ulp of the map's largest coordinate.

/// As vf_graph_smallest_circles, passing over circles whose centres are out of reach.
VF_API vf_status vf_graph_smallest_circles_in_flood(const vf_graph *graph, const vf_flood *flood,
                                                    vf_disc *discs, size_t capacity, size_t *count);

/// As vf_graph_best_discs, for the best among the centres in reach. It stops early if none of them
/// covers a site that is left.
VF_API vf_status vf_graph_best_discs_in_flood(const vf_graph *graph, const vf_flood *flood,
                                              float radius, vf_disc *discs, size_t capacity,
                                              size_t *count);

/// Finds the point in the bounds and in reach that is farthest from every site, to within 1/4096 of
/// that distance. With no sites it is any such point, and the radius is infinite. If there is no
/// such point, the radius is -1. It runs on the calling thread.
VF_API vf_status vf_graph_largest_empty_circle_in_flood(const vf_graph *graph,
                                                        const vf_flood *flood, vf_disc *disc);

#ifdef __cplusplus
}
#endif

#endif
