/// Shapes as sites: coasts, roads or anything else that is painted into a raster. A painted pixel
/// has a label, and the others have VF_NO_REGION.
///
/// Distances run between the centres of pixels, in world units. Pixels must be square to within a
/// thousandth, and count as squares of their width. Both calls run on the context's CPU threads, in
/// time that grows only with the pixels, and many threads may make them at once.
#ifndef VOROFLOOD_SHAPES_H
#define VOROFLOOD_SHAPES_H

#include <voroflood/regions.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The caller's output arrays, with one element a pixel and no gap between rows. A NULL one is not
/// computed. None may overlap the raster.
typedef struct vf_shape_fields {
    /// The label of the exactly nearest painted pixel; the lowest label wins a tie. VF_NO_REGION if
    /// nothing is painted.
    uint32_t *labels;
    /// The distance to that pixel, which is 0 inside a shape; infinite if nothing is painted.
    float *distances;
} vf_shape_fields;

/// Finds the nearest shape to every pixel.
VF_API vf_status vf_regions_nearest(vf_context *context, const vf_region_raster *shapes,
                                    const vf_shape_fields *out);

/// Writes a signed distance field of all the shapes together, one element a pixel. Outside them it
/// is the distance to the nearest painted pixel, less half a pixel. Inside it is the same to the
/// nearest unpainted pixel, and negative. So it passes through 0 on the outline. The raster's edge
/// is no outline, and the field is infinite if there is none.
VF_API vf_status vf_regions_signed_distances(vf_context *context, const vf_region_raster *shapes,
                                             float *distances);

#ifdef __cplusplus
}
#endif

#endif
