// Decides where the land is, and each region's uplift.
#include "terrain/plan/planner.h"

#include "base/numbers.h"

#include <voroflood/layout.h>

#define MAX_PLATES 20

// Land forms in the middle of plates, which are the Voronoi cells of a few sites.
typedef struct landmass_preset {
    uint32_t plates;
    float land_share;
    float raggedness;
} landmass_preset;

static const landmass_preset presets[] = {
    [VF_LANDMASS_ISLAND] = {1, 0.43f, 1.3f},
    [VF_LANDMASS_CONTINENTS] = {3, 0.35f, 1.3f},
    [VF_LANDMASS_ARCHIPELAGO] = {MAX_PLATES, 0.25f, 1.9f},
};

// Writes each position's distance to its plate's site and to its plate's border.
static vf_status measure_plates(vf_planner *planner, uint32_t count, const vf_fields *out)
{
    vf_layout_options layout = vf_layout_options_default();
    const vf_point size = {(float)planner->grid.columns, (float)planner->grid.rows};
    layout.bounds = (vf_rect){0.09f * size.x, 0.09f * size.y, 0.91f * size.x, 0.91f * size.y};
    layout.seed = vf_random_bits(&planner->random);
    layout.relax_steps = 1;
    vf_point sites[MAX_PLATES];
    VF_TRY(vf_layout_sites(planner->context, &layout, sites, count));

    vf_diagram *plates;
    VF_TRY(vf_diagram_create(planner->context, &(vf_diagram_options){.bounds = layout.bounds},
                             &plates));
    vf_status status = vf_diagram_set_sites(plates, (vf_points){&sites->x, count, 0});
    if (status == VF_OK)
        status = vf_diagram_locate(
            plates, (vf_points){&planner->positions->x, planner->grid.count, 0}, out);
    vf_diagram_destroy(plates);
    return status;
}

// The preset's share applies when a fifth of the height range is under the sea.
static float land_share(const vf_terrain_options *options, landmass_preset chosen)
{
    const float dry = (options->max_height - options->sea_level) /
                      (options->max_height - options->min_height) / 0.8f;
    return chosen.land_share * dry * sqrtf(dry);
}

// Each plate is a dome, which falls away towards the other plates and the world's edge.
static vf_status raise_plates(vf_planner *planner, landmass_preset chosen, float *shore)
{
    const vf_lattice grid = planner->grid;
    const float radius = planner->side / (2 * sqrtf((float)chosen.plates));
    const float margin = (float)vf_smaller(grid.columns, grid.rows) * 0.2f;
    const vf_fields plates = {NULL, planner->scratch[1], planner->scratch[2]};
    VF_TRY(vf_warp_positions(planner, 0.5f * radius, 1.2f * radius));
    VF_TRY(measure_plates(planner, chosen.plates, &plates));
    VF_TRY(vf_warp_positions(planner, 0.2f * radius, 0.4f * radius));
    VF_TRY(vf_generate_noise(planner, 0.8f * radius, 8));

    for (uint32_t i = 0; i < grid.count; i++) {
        const float strait = 1 - vf_clamped(plates.borders[i] / (0.4f * radius), 0, 1);
        const float edge =
            vf_distance_to_edge(grid, vf_cell_centre(grid, i)) * (1 + planner->noise[i].y);
        const float rim = 1 - vf_clamped(edge / margin, 0, 1);
        const float brink = vf_greater(4 * rim - 3, 0);
        const float far = plates.distances[i] / radius;
        shore[i] = chosen.raggedness * planner->noise[i].x - 0.5f * far * far -
                   0.8f * strait * strait - 0.8f * rim * rim - 3 * brink * brink;
    }
    return VF_OK;
}

// The noise that raised the plates picks which coasts stay smooth, and which break up into coves
// and skerries. The deepest dips of a finer noise are lakes.
static vf_status roughen_shore(vf_planner *planner, float *shore)
{
    float *roughness = planner->scratch[1];
    for (size_t i = 0; i < planner->grid.count; i++)
        roughness[i] = 0.1f + 0.5f * vf_smoothstep(-0.15f, 0.25f, planner->noise[i].y);
    VF_TRY(vf_generate_noise(planner, 0.05f * planner->side, 5));
    for (size_t i = 0; i < planner->grid.count; i++) {
        const vf_point noise = planner->noise[i];
        const float lake = vf_smoothstep(0.39f, 0.75f, noise.y + 0.15f * roughness[i]);
        shore[i] += roughness[i] * noise.x - 1.6f * lake * lake;
    }
    return VF_OK;
}

static vf_status shape_shore(vf_planner *planner, float *shore)
{
    const landmass_preset chosen = presets[planner->options->landmass];
    VF_TRY(raise_plates(planner, chosen, shore));
    VF_TRY(roughen_shore(planner, shore));

    const size_t count = planner->grid.count;
    const float level = vf_upper_quantile(shore, count, land_share(planner->options, chosen), 4);
    for (size_t i = 0; i < count; i++) shore[i] -= level;
    return VF_OK;
}

// How much land there is around a place given in pixels from the mask's north-west corner,
// from 0 to 1.
static float read_mask(const vf_land_mask *mask, vf_point position)
{
    const float x = vf_clamped(position.x - 0.5f, 0, (float)(mask->grid.width - 1));
    const float y = vf_clamped(position.y - 0.5f, 0, (float)(mask->grid.height - 1));
    const uint32_t column = (uint32_t)x, row = (uint32_t)y;
    float around[4];
    for (uint32_t i = 0; i < 4; i++) {
        const size_t top = mask->grid.height - 1;
        const uint8_t *line = mask->land + (top - vf_smaller(row + i / 2, top)) * mask->grid.width;
        around[i] = line[vf_smaller(column + i % 2, mask->grid.width - 1)] ? 1.0f : 0.0f;
    }
    return vf_sample_bilinear((vf_lattice){2, 2, 4}, around,
                              (vf_point){x - (float)column + 0.5f, y - (float)row + 0.5f});
}

static vf_status paint_shore(vf_planner *planner, float *shore)
{
    const vf_land_mask *mask = &planner->options->land_mask;
    const float cell = planner->terrain->cell_size;
    const vf_rect area = mask->grid.area;
    const vf_point origin = {area.min_x / cell, area.min_y / cell};
    const vf_point scale = {cell / (area.max_x - area.min_x) * (float)mask->grid.width,
                            cell / (area.max_y - area.min_y) * (float)mask->grid.height};
    VF_TRY(vf_warp_positions(planner, 2, 9));
    VF_TRY(vf_generate_noise(planner, vf_greater(1.3f / scale.x, 8), 6));
    for (size_t i = 0; i < planner->grid.count; i++) {
        const vf_point position = {(planner->positions[i].x - origin.x) * scale.x,
                                   (float)mask->grid.height -
                                       (planner->positions[i].y - origin.y) * scale.y};
        // The noise is too weak to flip the result where four pixels agree.
        const float noise = vf_clamped(planner->noise[i].x, -0.49f, 0.49f);
        shore[i] = read_mask(mask, position) - 0.5f + noise;
    }
    return VF_OK;
}

// A site with a height of its own takes its region to that side of the sea level.
static vf_status follow_sites(vf_planner *planner, float *shore, float *values)
{
    float *sides = planner->scratch[1], *claims = planner->heights;
    for (size_t id = 0; id < planner->region_count; id++)
        values[id] = isnan(vf_site_constraints(planner, id)->height) ? 0.0f : 1.0f;
    vf_rasterize_region_values(planner, values, claims);
    for (size_t id = 0; id < planner->region_count; id++)
        if (vf_site_constraints(planner, id)->height < planner->options->sea_level) values[id] = -1;
    vf_rasterize_region_values(planner, values, sides);

    VF_TRY(vf_generate_noise(planner, 0.05f * planner->side, 6));
    for (size_t i = 0; i < planner->grid.count; i++)
        shore[i] = vf_blend(shore[i], sides[i] + planner->noise[i].x,
                            vf_smoothstep(0.1f, 0.7f, claims[i]));
    return VF_OK;
}

// Ranges run along the lines where a noise is 0, and another noise breaks them off.
static vf_status assign_uplift(vf_planner *planner, float *values)
{
    VF_TRY(vf_warp_positions(planner, 0, 0));
    VF_TRY(vf_generate_noise(planner, 0.36f * planner->side, 2));
    size_t land_count = 0;
    for (size_t id = 0; id < planner->region_count; id++) {
        const uint32_t cell = vf_cell_under(planner, planner->regions[id].site);
        const vf_point noise = planner->noise[cell];
        const float inland = vf_smoothstep(-0.02f, 0.07f, planner->coast[cell] / planner->side);
        const float jitter = vf_random_fraction(&planner->random);
        values[id] = 0.5f * noise.y - 1.6f * fabsf(noise.x) + 0.3f * inland + 0.06f * jitter;
        land_count += planner->coast[cell] > 0;
    }

    float *on_land = vf_planner_allocate(planner, land_count, sizeof *on_land);
    if (!on_land) return VF_ERROR_MEMORY;
    for (size_t id = 0, i = 0; id < planner->region_count; id++)
        if (planner->coast[vf_cell_under(planner, planner->regions[id].site)] > 0)
            on_land[i++] = values[id];
    const float foot = vf_upper_quantile(on_land, land_count, 0.62f, 4);
    const float crest = vf_greater(vf_upper_quantile(on_land, land_count, 0.05f, 4), foot + 0.01f);

    for (size_t id = 0; id < planner->region_count; id++) {
        const float wanted = vf_site_constraints(planner, id)->height - planner->options->sea_level;
        const float hills = vf_random_fraction(&planner->random);
        const float rise = vf_smoothstep(foot, crest, values[id]);
        values[id] = isnan(wanted) ? vf_blend(0.1f * hills * hills * hills, 1, rise * rise * rise)
                                   : vf_greater(wanted / vf_land_height_range(planner), 0);
    }
    vf_rasterize_region_values(planner, values, planner->uplift);
    return VF_OK;
}

vf_status vf_plan_landmass(vf_planner *planner)
{
    float *shore = planner->scratch[0];
    float *values = vf_planner_allocate(planner, planner->region_count, sizeof *values);
    if (!values) return VF_ERROR_MEMORY;
    VF_TRY(planner->options->land_mask.land ? paint_shore(planner, shore)
                                            : shape_shore(planner, shore));
    if (planner->options->site_count > 0) VF_TRY(follow_sites(planner, shore, values));

    // Blurring takes the cells' corners out of the coast, and drops specks of land and water.
    VF_TRY(vf_measure_coast(planner, shore));
    vf_blur(planner->grid, planner->coast, 1, planner->scratch[2]);
    return assign_uplift(planner, values);
}
