// Decides how fast each cell is raised, which erosion turns into plains, hills and mountains.
#include "terrain/plan/planner.h"

// The shares of the land that have any of a range's uplift, and all of it.
#define FOOTHILL_SHARE 0.7f
#define CREST_SHARE 0.04f

#define HILL_UPLIFT 0.12f

// Ranges run along the lines where a noise is 0, and another noise breaks them off.
static vf_status seed_ranges(vf_planner *planner)
{
    const size_t count = planner->grid.count;
    float *uplift = planner->uplift, *on_land = planner->scratch[0], *inland = planner->scratch[1];
    for (size_t i = 0; i < count; i++) inland[i] = planner->coast[i];
    vf_blur(planner->grid, inland, (uint32_t)(planner->side / 64), planner->scratch[2]);
    float farthest = 1;
    for (size_t i = 0; i < count; i++) farthest = vf_greater(farthest, inland[i]);

    VF_TRY(vf_warp_positions(planner, 0.13f * planner->side, 0.17f * planner->side));
    VF_TRY(vf_generate_noise(planner, 0.36f * planner->side, 2));
    size_t land_count = 0;
    for (size_t i = 0; i < count; i++) {
        const vf_point noise = planner->noise[i];
        uplift[i] = 0.5f * noise.y - 1.3f * sqrtf(noise.x * noise.x + 0.002f) +
                    0.4f * vf_smoothstep(-0.3f, 1, inland[i] / farthest);
        if (planner->coast[i] > 0) on_land[land_count++] = uplift[i];
    }
    const float foot = vf_upper_quantile(on_land, land_count, FOOTHILL_SHARE, 4);
    const float crest =
        vf_greater(vf_upper_quantile(on_land, land_count, CREST_SHARE, 4), foot + 0.01f);
    for (size_t i = 0; i < count; i++) {
        const float rise = vf_clamped((uplift[i] - foot) / (crest - foot), 0, 1);
        uplift[i] = rise * rise * vf_blend(0.4f, 1, rise);
    }
    return VF_OK;
}

static float read_mountains(const vf_terrain_options *options, size_t pixel)
{
    return (float)options->mountain_mask.uplift[pixel] / 255;
}

// Blurring gives a hard brush's stroke its foothills, and noise gives it massifs and passes.
static vf_status paint_ranges(vf_planner *planner)
{
    VF_TRY(vf_warp_positions(planner, 0.06f * planner->side, 0.1f * planner->side));
    vf_resample_picture(planner, planner->options->mountain_mask.grid, read_mountains,
                        planner->uplift);
    vf_blur(planner->grid, planner->uplift, (uint32_t)(planner->side / 40), planner->scratch[2]);
    VF_TRY(vf_generate_noise(planner, 0.1f * planner->side, 2));
    for (size_t i = 0; i < planner->grid.count; i++)
        planner->uplift[i] *= vf_clamped(0.75f + 1.3f * planner->noise[i].x, 0.3f, 1);
    return VF_OK;
}

static vf_status add_hills(vf_planner *planner)
{
    VF_TRY(vf_warp_positions(planner, 0, 0));
    VF_TRY(vf_generate_noise(planner, 0.09f * planner->side, 3));
    for (size_t i = 0; i < planner->grid.count; i++) {
        const float hills = vf_smoothstep(-0.15f, 0.45f, planner->noise[i].x);
        planner->uplift[i] =
            vf_blend(HILL_UPLIFT * hills * hills, 1, vf_greater(planner->uplift[i], 0));
    }
    return VF_OK;
}

// A sketch is cut the deeper, the steeper and higher it is.
static void follow_sketch(vf_planner *planner)
{
    const float cell = planner->terrain->cell_size;
    for (uint32_t i = 0; i < planner->grid.count; i++) {
        const float slope = vf_slope_at(planner->grid, planner->sketch, i) / cell;
        const float height = vf_greater(planner->sketch[i], 0) / vf_world_size(planner);
        planner->uplift[i] =
            planner->sketch[i] < 0 ? 0 : vf_lesser(1.5f * slope + 1.5f * height, 1);
    }
    vf_blur(planner->grid, planner->uplift, (uint32_t)(planner->side / 64), planner->scratch[2]);
}

// A site with a height of its own sets its region's uplift.
static vf_status follow_sites(vf_planner *planner)
{
    float *values = vf_planner_allocate(planner, planner->region_count, sizeof *values);
    if (!values) return VF_ERROR_MEMORY;
    float *claims = planner->scratch[0], *wanted = planner->scratch[1];
    for (size_t id = 0; id < planner->region_count; id++)
        values[id] = isnan(vf_site_constraints(planner, id).height) ? 0.0f : 1.0f;
    vf_rasterize_region_values(planner, values, claims);
    for (size_t id = 0; id < planner->region_count; id++) {
        const float above = vf_site_constraints(planner, id).height - planner->options->sea_level;
        values[id] = above > 0 ? above / vf_land_height_range(planner) : 0;
    }
    vf_rasterize_region_values(planner, values, wanted);
    for (size_t i = 0; i < planner->grid.count; i++)
        planner->uplift[i] = planner->uplift[i] * (1 - claims[i]) + wanted[i];
    return VF_OK;
}

vf_status vf_plan_uplift(vf_planner *planner)
{
    if (planner->sketch) {
        follow_sketch(planner);
        return VF_OK;
    }
    VF_TRY(planner->options->mountain_mask.uplift ? paint_ranges(planner) : seed_ranges(planner));
    VF_TRY(add_hills(planner));
    return planner->options->site_count > 0 ? follow_sites(planner) : VF_OK;
}
