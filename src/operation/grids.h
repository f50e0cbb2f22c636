// Laying noise, lookup grids and flood pixels over the plane.
#ifndef VF_OPERATION_GRIDS_H
#define VF_OPERATION_GRIDS_H

#include "base/host.h"
#include "shared/grids.h"

/// Checks a warp, and lays out its octaves.
vf_status vf_noise_for(const vf_host *host, vf_warp warp, vf_noise *noise);

/// How much to grow a box so that it holds its points after the warp.
float vf_noise_margin(const vf_noise *noise);

/// The finest grid of at most `max_cells` that covers `area`. `max_cells` is at least 16.
vf_grid vf_grid_over(vf_rect area, size_t max_cells);

/// The coordinate of the line that is `units` from `origin`, one of a grid's two.
static inline float vf_grid_line(const vf_grid *grid, int32_t origin, int64_t units)
{
    // Rounding keeps order, so no point that was on one side of the line ends up on the other.
    return (float)(origin + units) / grid->scale;
}

vf_pixel_transform vf_pixel_transform_for(vf_rect area, uint32_t width, uint32_t height);

/// The step of a jump flood's first pass, or 0 if a single pixel needs none.
int32_t vf_first_step(const vf_pixel_transform *frame);

#endif
