/// A raster is a diagram sampled at the centres of a grid of pixels.
#ifndef VOROFLOOD_RASTER_H
#define VOROFLOOD_RASTER_H

#include <voroflood/diagram.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most pixels along a raster's side, 2^24.
#define VF_MAX_RASTER_SIDE 16777216u

/// The most pixels that one call fills, 65536 by 65536. Fill a larger raster in windows.
#define VF_MAX_PIXELS 4294967296ull

/// As `flood_passes`, lets the jump flood finish.
#define VF_ALL_PASSES UINT32_MAX

typedef enum vf_raster_method {
    /// Every pixel equals the lookup of its point. This is also the fastest method.
    VF_METHOD_EXACT = 0,
    /// The classic jump flood, for comparison and teaching. It is approximate: a few pixels go to a
    /// farther site, and of the sites in one pixel only the lowest id is kept. It fills whole
    /// rasters only, refuses sites whose radii differ, and takes 8 bytes a pixel while it runs.
    VF_METHOD_JUMP_FLOOD,
} vf_raster_method;

/// Pixels that are laid over a part of the plane. Pixel (i, j) is element `j * width + i` of an
/// array, so row 0 lies at `min_y`. It stands for the point with
/// `x = (float)(min_x + (i + 0.5) * (max_x - min_x) / width)`, worked out in double, and `y`
/// likewise from `j`.
typedef struct vf_pixel_grid {
    uint32_t width, height; ///< There is no default.
    vf_rect area;           ///< Each struct that has a grid says what a zero area means.
} vf_pixel_grid;

/// A rectangle of an array's pixels or cells: its first column and row, and its size.
typedef struct vf_window {
    uint32_t x, y, width, height;
} vf_window;

typedef struct vf_raster_options {
    /// The whole raster, as in a vf_pixel_grid. A zero area is the diagram's bounds.
    uint32_t width, height;
    vf_rect area;
    /// The pixels to fill, which equal the same pixels of the whole. The output arrays start at the
    /// window's first pixel. All zero, the default, is the whole raster.
    vf_window window;
    /// Elements from one row of the output arrays to the next; 0, the default, is the window's
    /// width. Elements between the rows are left as they are.
    size_t row_stride;
    vf_raster_method method;
    /// Stops a jump flood after this many passes, with VF_NO_REGION where it has not arrived. After
    /// 0 passes only the sites' own pixels are set. VF_ALL_PASSES by default.
    uint32_t flood_passes;
    /// Without this, a jump flood of 0 passes is refused. vf_raster_options_default sets it.
    bool allows_zeros;
} vf_raster_options;

VF_API vf_raster_options vf_raster_options_default(void);

/// Writes one element a pixel to each array in `out`. The cost grows with the pixels filled, and
/// hardly with the sites while regions are several pixels wide.
VF_API vf_status vf_diagram_rasterize(vf_diagram *diagram, const vf_raster_options *options,
                                      const vf_fields *out);

#ifdef __cplusplus
}
#endif

#endif
