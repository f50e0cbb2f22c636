/// Seeded ways to place sites, which give the same bytes on every platform.
#ifndef VOROFLOOD_LAYOUT_H
#define VOROFLOOD_LAYOUT_H

#include <voroflood/graph.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum vf_layout {
    VF_LAYOUT_RANDOM = 0, ///< Each site anywhere, which leaves clumps and gaps.
    VF_LAYOUT_JITTER,     ///< One site in each cell of a grid, row by row from `min_y`.
    /// Poisson disc: at random, but no two nearer than `0.75 * sqrt(area / count)`, unless the
    /// bounds hold too few floats for that.
    VF_LAYOUT_POISSON,
} vf_layout;

/// The most pixels in a layout's density, 2^28.
#define VF_MAX_DENSITY_PIXELS 268435456u

/// How thickly sites lie in each pixel of a raster that covers the bounds. Only the ratios matter:
/// twice the value gets twice the sites, and 0 gets none. The layout takes 8 bytes a pixel.
typedef struct vf_layout_density {
    const float *values; ///< Row by row from `min_y`, finite and not negative. NULL is even.
    uint32_t width, height;
} vf_layout_density;

typedef struct vf_layout_options {
    vf_rect bounds; ///< From (0, 0) to (1024, 1024) by default.
    vf_layout layout;
    uint32_t seed;
    /// How much of its grid cell a jittered site may land in, from 0, the middle, to 1, the
    /// default.
    float jitter;
    uint32_t relax_steps; ///< Steps of vf_graph_relax that follow; none by default.
    /// Without this, VF_LAYOUT_JITTER refuses a jitter of 0. vf_layout_options_default sets it.
    bool allows_zeros;
    /// With one, a jittered site has an equal share of the density in place of a cell, Poisson's
    /// spacing is that of the denser of two sites' pixels, and relaxation keeps the density. A
    /// density that is 0 everywhere is VF_ERROR_ARGUMENT.
    vf_layout_density density;
} vf_layout_options;

VF_API vf_layout_options vf_layout_options_default(void);

/// Writes exactly `count` sites inside the bounds. NULL options are the defaults.
VF_API vf_status vf_layout_sites(vf_context *context, const vf_layout_options *options,
                                 vf_point *sites, size_t count);

/// Lloyd relaxation: each step moves every site to its cell's centroid and rebuilds the graph,
/// which makes the cells rounder and more alike. A site whose cell is empty stays where it is.
VF_API vf_status vf_graph_relax(vf_graph *graph, uint32_t steps);

/// Sets every radius so that each active site's cell holds its share, to within 1% of that share.
/// The sites do not move, so one may end up outside its cell. The old radii play no part. Read the
/// new ones with vf_graph_radii or vf_diagram_set_sites_from_graph.
///
/// `shares` has one for each id, in any unit, or is NULL for equal shares. They are of the area of
/// the bounds, or of a `population` that is spread over them, unless that or its values are NULL.
///
/// An active site whose share is not finite and above 0, or that is at the same point as another,
/// is VF_ERROR_SITE. Radii are floats, which cannot steer the border of two sites that are
/// thousands of times nearer than their radii: that is VF_ERROR_LIMIT. Each names the site.
///
/// Area costs about a hundred builds of the graph, and a steep population far more. It borrows a
/// second graph, and 180 bytes a site.
VF_API vf_status vf_graph_fit_radii(vf_graph *graph, const float *shares,
                                    const vf_layout_density *population);

#ifdef __cplusplus
}
#endif

#endif
