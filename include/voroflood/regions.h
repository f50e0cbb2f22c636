/// A region raster is an image of ids, wherever it came from: a warped diagram, organic growth, a
/// flood or an artist's brush. A region may have holes and several pieces, and ids may be sparse.
#ifndef VOROFLOOD_REGIONS_H
#define VOROFLOOD_REGIONS_H

#include <voroflood/raster.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most pixels in a region raster, 16384 by 16384.
#define VF_MAX_REGION_PIXELS 268435456u

/// Pixels that are read in place. No call keeps the pointer.
typedef struct vf_region_raster {
    const uint32_t *regions; ///< An id a pixel, or VF_NO_REGION.
    vf_pixel_grid grid;      ///< A zero area is from (0, 0) to (width, height).
    size_t row_stride;       ///< Elements from one row to the next; 0 means the width.
} vf_region_raster;

/// Writes the region of the pixel that holds each agent, or VF_NO_REGION for one outside the area
/// or not finite. The side between two pixels belongs to the later. Allocates nothing.
VF_API vf_status vf_regions_locate(vf_context *context, const vf_region_raster *raster,
                                   vf_points agents, uint32_t *regions);

/// Writes the distance from each pixel's centre to its region's site, row by row with no gaps. It
/// is infinite where the id is not an active site's. The warp and the radii play no part.
/// `distances` may be the memory of the raster's own pixels. Allocates nothing.
VF_API vf_status vf_regions_distances(const vf_diagram *diagram, const vf_region_raster *raster,
                                      float *distances);

#ifdef __cplusplus
}
#endif

#endif
