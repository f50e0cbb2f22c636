/// Organic regions grow at random from their sites, a pixel at a time, until the raster is full.
/// Each is one piece, connected through the sides of its pixels, and holds its site's pixel.
///
/// regions.h looks agents up in the result, and raster_graph.h gives it neighbours and routes.
#ifndef VOROFLOOD_ORGANIC_H
#define VOROFLOOD_ORGANIC_H

#include <voroflood/regions.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vf_growth_options {
    /// At most VF_MAX_REGION_PIXELS in all. A zero area is the diagram's bounds.
    vf_pixel_grid grid;
    /// From 0, where regions grow as circles and meet in straight lines, to 1, where they are as
    /// ragged as a fjord coast. 0.5 by default.
    float roughness;
    uint32_t seed;
    /// Without this, a roughness of 0 is refused. vf_growth_options_default sets it.
    bool allows_zeros;
} vf_growth_options;

VF_API vf_growth_options vf_growth_options_default(void);

/// Grows a diagram's sites, and writes one element a pixel to `regions` and, unless it is NULL, to
/// `arrivals`. The warp plays no part, and sites whose radii differ are refused. Of the sites in
/// one pixel the lowest id takes it. The others, and sites outside the area, get no pixels; if none
/// is inside, all are VF_NO_REGION.
///
/// An arrival says when the pixel was taken: 0 at a site, and about the distance from it elsewhere.
/// To show the growth, draw the pixels whose arrivals are at most some time.
///
/// This is a query, so many threads may call it at once. It runs on the calling thread whatever the
/// back end, and takes 4 bytes a pixel if `arrivals` is NULL.
VF_API vf_status vf_diagram_grow(const vf_diagram *diagram, const vf_growth_options *options,
                                 uint32_t *regions, float *arrivals);

#ifdef __cplusplus
}
#endif

#endif
