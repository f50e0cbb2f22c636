/// Cells of a wanted size: fair starting regions, or provinces by population.
#ifndef VOROFLOOD_SHARES_H
#define VOROFLOOD_SHARES_H

#include <voroflood/graph.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What there is to share out, in place of area: a grid over the graph's bounds, with an amount
/// that is spread evenly over each of its cells. Amounts are finite, at least 0, and not all 0.
typedef struct vf_population {
    uint32_t width, height;
    const float *amounts; ///< Row by row from `min_y`.
} vf_population;

/// Sets every radius so that each active site's cell holds its share of the bounds, to within 1% of
/// that share. The sites do not move, so one may end up outside its cell: vf_graph_relax and
/// another fit bring it back. Read the result with vf_graph_radii or
/// vf_diagram_set_sites_from_graph.
///
/// `shares` has one for each id, in any unit, or is NULL for equal shares. `population` is NULL to
/// share out area. The old radii play no part.
///
/// An active site whose share is not finite and above 0, or that is at the same point as another,
/// is VF_ERROR_SITE. Radii are floats, which cannot steer a cell that is hundreds of times narrower
/// than its radius: that is VF_ERROR_LIMIT. Each names the site.
///
/// Evenly spread sites cost some tens of builds of the graph, and crowded ones far more. It borrows
/// a second graph, and 180 bytes a site.
VF_API vf_status vf_graph_fit_radii(vf_graph *graph, const float *shares,
                                    const vf_population *population);

#ifdef __cplusplus
}
#endif

#endif
