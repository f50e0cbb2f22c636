// A layout's density, laid over its bounds.
#ifndef VF_GRAPH_LAYOUT_DENSITY_H
#define VF_GRAPH_LAYOUT_DENSITY_H

#include "base/vec2.h"
#include "graph/graph.h"

#include <voroflood/layout.h>

typedef struct vf_density_sampler {
    const float *values;
    vf_bucket_grid pixels;
    double *sums;     ///< Along each row, up to and including each pixel.
    double *row_sums; ///< Of whole rows, likewise.
    double mean;
    double concentration; ///< The mean over the sites, over the mean: 1 if the density is even.
    vf_scratch *scratch;
} vf_density_sampler;

/// Checks the density. If this succeeds, the sampler must be closed.
vf_status vf_density_open(vf_host *host, vf_layout_density density, vf_rect bounds,
                          vf_density_sampler *sampler);

void vf_density_close(vf_host *host, vf_density_sampler *sampler);

static inline float vf_density_at(const vf_density_sampler *sampler, vf_point point)
{
    return sampler->values[vf_bucket_of(sampler->pixels, point)];
}

/// Inverse transform sampling: takes points that are even in the unit square to points of it that
/// follow the density, and keeps near ones near.
vf_vec2 vf_density_warp(const vf_density_sampler *sampler, vf_vec2 even);

/// A step of Lloyd relaxation that keeps the density. It moves `sites`, which are the graph's.
vf_status vf_density_relax(const vf_density_sampler *sampler, const vf_graph *graph,
                           vf_point *sites);

#endif
