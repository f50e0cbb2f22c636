// Decides where the land is.
#include "terrain/plan/planner.h"

#include "base/numbers.h"
#include "diagram/diagram.h"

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
    VF_TRY(vf_create_private_diagram(planner->context,
                                     &(vf_diagram_options){.bounds = layout.bounds}, &plates));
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
// and skerries.
static vf_status roughen_shore(vf_planner *planner, float *shore)
{
    float *roughness = planner->scratch[1];
    for (size_t i = 0; i < planner->grid.count; i++)
        roughness[i] = 0.1f + 0.5f * vf_smoothstep(-0.15f, 0.25f, planner->noise[i].y);
    VF_TRY(vf_generate_noise(planner, 0.05f * planner->side, 5));
    for (size_t i = 0; i < planner->grid.count; i++) shore[i] += roughness[i] * planner->noise[i].x;
    return VF_OK;
}

// Water that does not reach the edge would drain the middle of a land down to the sea level.
static void fill_inland_seas(const vf_planner *planner, float *shore)
{
    const vf_lattice grid = planner->grid;
    uint32_t *is_open = planner->labels[0], *stack = planner->labels[1];
    size_t count = 0;
    for (uint32_t cell = 0; cell < grid.count; cell++) {
        is_open[cell] =
            shore[cell] < 0 && vf_distance_to_edge(grid, vf_cell_centre(grid, cell)) < 1;
        if (is_open[cell]) stack[count++] = cell;
    }
    while (count > 0) {
        const vf_neighbourhood adjacent = vf_neighbourhood_of(grid, stack[--count]);
        for (size_t i = 0; i < 4; i++) {
            const uint32_t next = adjacent.cells[i];
            if (next != VF_NO_CELL && shore[next] < 0 && !is_open[next])
                is_open[stack[count++] = next] = true;
        }
    }
    for (size_t i = 0; i < grid.count; i++)
        if (!is_open[i]) shore[i] = fabsf(shore[i]);
}

static vf_status shape_shore(vf_planner *planner, float *shore)
{
    const landmass_preset chosen = presets[planner->options->landmass];
    VF_TRY(raise_plates(planner, chosen, shore));
    VF_TRY(roughen_shore(planner, shore));

    const size_t count = planner->grid.count;
    const float level = vf_upper_quantile(shore, count, land_share(planner->options, chosen), 4);
    for (size_t i = 0; i < count; i++) shore[i] -= level;
    fill_inland_seas(planner, shore);
    return VF_OK;
}

static float read_land(const vf_terrain_options *options, size_t pixel)
{
    return options->land_mask.land[pixel] ? 0.5f : -0.5f;
}

static float read_height(const vf_terrain_options *options, size_t pixel)
{
    return options->heightmap.heights[pixel] - options->sea_level;
}

static float cells_per_pixel(const vf_planner *planner, vf_pixel_grid grid)
{
    const float width = (grid.area.max_x - grid.area.min_x) / (float)grid.width;
    return vf_lesser(width / planner->terrain->cell_size, planner->side);
}

static vf_status paint_shore(vf_planner *planner, float *shore)
{
    const vf_pixel_grid grid = planner->options->land_mask.grid;
    VF_TRY(vf_warp_positions(planner, 2, 9));
    vf_resample_picture(planner, grid, read_land, shore);
    VF_TRY(vf_generate_noise(planner, vf_greater(1.3f * cells_per_pixel(planner, grid), 8), 6));
    // The noise is too weak to flip the result where four pixels agree.
    for (size_t i = 0; i < planner->grid.count; i++)
        shore[i] += vf_clamped(planner->noise[i].x, -0.49f, 0.49f);
    return VF_OK;
}

// Blurring and bending hide the heightmap's pixels, and noise puts spurs on its even slopes.
static vf_status sketch_shore(vf_planner *planner, float *shore)
{
    const vf_pixel_grid grid = planner->options->heightmap.grid;
    const float pixel = vf_lesser(cells_per_pixel(planner, grid), planner->side / 16);
    planner->sketch = vf_planner_allocate(planner, planner->grid.count, sizeof *planner->sketch);
    if (!planner->sketch) return VF_ERROR_MEMORY;
    VF_TRY(vf_warp_positions(planner, 2 + pixel, 9 + 2 * pixel));
    vf_resample_picture(planner, grid, read_height, planner->sketch);
    vf_blur(planner->grid, planner->sketch, (uint32_t)(pixel / 4), planner->scratch[2]);
    for (uint32_t i = 0; i < planner->grid.count; i++)
        shore[i] = vf_slope_at(planner->grid, planner->sketch, i);
    vf_blur(planner->grid, shore, (uint32_t)(planner->side / 64), planner->scratch[2]);
    VF_TRY(vf_generate_noise(planner, 0.05f * planner->side, 5));
    for (size_t i = 0; i < planner->grid.count; i++) {
        const float spur =
            vf_lesser(0.015f * planner->side * shore[i], fabsf(planner->sketch[i]) / 2);
        planner->sketch[i] += spur * planner->noise[i].x;
        shore[i] = planner->sketch[i] / vf_land_height_range(planner);
    }
    return VF_OK;
}

// A site with a height of its own takes its region to that side of the sea level.
static vf_status follow_sites(vf_planner *planner, float *shore, float *values)
{
    float *sides = planner->scratch[1], *claims = planner->heights;
    for (size_t id = 0; id < planner->region_count; id++)
        values[id] = isnan(vf_site_constraints(planner, id).height) ? 0.0f : 1.0f;
    vf_rasterize_region_values(planner, values, claims);
    for (size_t id = 0; id < planner->region_count; id++)
        if (vf_site_constraints(planner, id).height < planner->options->sea_level) values[id] = -1;
    vf_rasterize_region_values(planner, values, sides);

    VF_TRY(vf_generate_noise(planner, 0.05f * planner->side, 6));
    for (size_t i = 0; i < planner->grid.count; i++)
        shore[i] = vf_blend(shore[i], sides[i] + planner->noise[i].x,
                            vf_smoothstep(0.1f, 0.7f, claims[i]));
    return VF_OK;
}

vf_status vf_plan_landmass(vf_planner *planner)
{
    float *shore = planner->scratch[0];
    float *values = vf_planner_allocate(planner, planner->region_count, sizeof *values);
    if (!values) return VF_ERROR_MEMORY;
    VF_TRY(planner->options->heightmap.heights ? sketch_shore(planner, shore)
           : planner->options->land_mask.land  ? paint_shore(planner, shore)
                                               : shape_shore(planner, shore));
    if (planner->options->site_count > 0) VF_TRY(follow_sites(planner, shore, values));

    // Blurring takes the cells' corners out of the coast, and drops specks of land and water.
    VF_TRY(vf_measure_coast(planner, shore));
    vf_blur(planner->grid, planner->coast, 1, planner->scratch[2]);

    bool has_sea = false;
    for (size_t i = 0; i < planner->grid.count; i++) has_sea |= planner->coast[i] < 0;
    planner->drainage.has_open_edges = !has_sea || planner->sketch;
    return VF_OK;
}
