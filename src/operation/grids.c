#include "operation/grids.h"

#include "base/numbers.h"
#include "base/random.h"

// One octave stays below 0.54, so this uses nearly all of the amplitude and never more.
#define NOISE_GAIN 1.8f

// A grid's area lies within 2 to this power of 0, in units.
enum {
    GRID_BITS = 28
};

static vf_status check_warp(const vf_host *host, vf_warp warp)
{
    if (!(warp.amplitude >= 0 && warp.amplitude <= VF_MAX_COORDINATE))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the warp's amplitude is %g, not from 0 to 2^50",
                       warp.amplitude);
    if (warp.amplitude < VF_MIN_COORDINATE) return VF_OK;

    if (!(warp.wavelength >= VF_MIN_COORDINATE && warp.wavelength <= VF_MAX_COORDINATE))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the warp's wavelength is %g, not from 2^-40 to 2^50", warp.wavelength);
    if (warp.octaves < 1 || warp.octaves > VF_MAX_OCTAVES)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the warp has %u octaves, not from 1 to %u",
                       warp.octaves, VF_MAX_OCTAVES);
    return VF_OK;
}

vf_status vf_noise_for(const vf_host *host, vf_warp warp, vf_noise *noise)
{
    VF_TRY(check_warp(host, warp));
    *noise = (vf_noise){0};
    if (warp.amplitude < VF_MIN_COORDINATE) return VF_OK;

    vf_random random = {warp.seed};
    float frequency = 1 / warp.wavelength, total_weight = 0;
    for (uint32_t i = 0; i < warp.octaves; i++) {
        // Gradient noise is 0 on its lattice. Offsets keep the octaves' lattices from lining up.
        vf_octave *octave = &noise->octaves[i];
        octave->frequency = frequency;
        octave->offset.x = vf_random_fraction(&random);
        octave->offset.y = vf_random_fraction(&random);
        octave->seed = vf_random_bits(&random);
        frequency *= 2;
        total_weight = 1 + total_weight / 2;
    }
    noise->octave_count = warp.octaves;
    noise->amplitude = warp.amplitude;
    noise->gain = warp.amplitude * NOISE_GAIN / total_weight;
    return VF_OK;
}

float vf_noise_margin(const vf_noise *noise)
{
    return noise->amplitude * (1 + 0x1p-20f); // The move was checked with a rounded difference.
}

vf_grid vf_grid_over(vf_rect area, size_t max_cells)
{
    const float largest =
        vf_greater(vf_greater(-area.min_x, area.max_x), vf_greater(-area.min_y, area.max_y));
    const double extent = vf_greater(largest, 0x1p-32f); // Finer units would multiply to denormals.
    int exponent;
    frexp(extent, &exponent);
    const float scale = ldexpf(1, GRID_BITS - exponent);

    vf_grid grid = {.scale = scale,
                    .origin_x = (int32_t)floorf(area.min_x * scale),
                    .origin_y = (int32_t)floorf(area.min_y * scale)};
    const uint32_t last_x = (uint32_t)((int32_t)floorf(area.max_x * scale) - grid.origin_x);
    const uint32_t last_y = (uint32_t)((int32_t)floorf(area.max_y * scale) - grid.origin_y);
    for (;; grid.cell_bits++) {
        grid.columns = (last_x >> grid.cell_bits) + 1;
        grid.rows = (last_y >> grid.cell_bits) + 1;
        if ((uint64_t)grid.columns * grid.rows <= max_cells) return grid;
    }
}

static float pixels_per_unit(uint32_t pixels, float min, float max)
{
    return (float)(pixels / fmax((double)max - min, VF_MIN_COORDINATE));
}

vf_pixel_transform vf_pixel_transform_for(vf_rect area, uint32_t width, uint32_t height)
{
    return (vf_pixel_transform){{vf_canonical(area.min_x), vf_canonical(area.min_y)},
                                {pixels_per_unit(width, area.min_x, area.max_x),
                                 pixels_per_unit(height, area.min_y, area.max_y)},
                                width,
                                height};
}

int32_t vf_first_step(const vf_pixel_transform *frame)
{
    uint32_t span = 1;
    while (span < vf_larger(frame->width, frame->height)) span *= 2;
    return (int32_t)(span / 2);
}
