// Gives the land and the sea floor their heights in metres, and each region the one at its site.
#include "terrain/plan/planner.h"

// The share of the depth that the sea takes. The rest is left for detail noise.
#define DEEPEST_FLOOR 0.9f

// The wavelength of the largest detail, in cells.
#define DETAIL_CELLS 4.3f

// Soil creep rounds the lowlands' ridges, and warping bends the valleys off the grid's directions.
static vf_status weather(vf_planner *planner)
{
    const vf_lattice grid = planner->grid;
    float *sharp = planner->scratch[0], *soft = planner->scratch[1];
    for (size_t i = 0; i < grid.count; i++) sharp[i] = soft[i] = vf_greater(planner->heights[i], 0);
    vf_blur(grid, soft, 1, planner->scratch[2]);
    for (size_t i = 0; i < grid.count; i++)
        sharp[i] = vf_blend(soft[i], sharp[i],
                            0.55f + 0.45f * vf_smoothstep(0.05f, 0.4f, planner->uplift[i]));

    VF_TRY(vf_warp_positions(planner, 3, 18));
    for (uint32_t i = 0; i < grid.count; i++) {
        if (planner->coast[i] < 0) continue;
        const float bent = vf_sample_bilinear(grid, sharp, planner->positions[i]);
        planner->heights[i] = vf_blend(sharp[i], bent, vf_smoothstep(0, 10, planner->coast[i]));
    }
    return VF_OK;
}

// The sea rises a little up the valleys, which gives a coast its inlets and estuaries.
static vf_status drown_valleys(vf_planner *planner)
{
    float *above = planner->scratch[0];
    VF_TRY(vf_generate_noise(planner, 0.2f * planner->side, 2));
    for (size_t i = 0; i < planner->grid.count; i++) {
        const float reach = 1 - vf_smoothstep(0, 0.06f, planner->coast[i] / planner->side);
        const float rise = 0.012f * vf_smoothstep(-0.25f, 0.3f, planner->noise[i].x) * reach;
        above[i] = planner->heights[i] -
                   rise * vf_land_height_range(planner) * (0.1f + planner->uplift[i]);
        if (planner->coast[i] < 0) above[i] = -1;
    }
    VF_TRY(vf_measure_coast(planner, above));
    vf_blur(planner->grid, planner->coast, 1, planner->scratch[2]);
    for (size_t i = 0; i < planner->grid.count; i++)
        planner->heights[i] = vf_greater(above[i], 0) * vf_smoothstep(-0.5f, 2, planner->coast[i]);
    return VF_OK;
}

// Lowers the land if most sites have heights of their own, and those ask for that.
static void scale_land(vf_planner *planner)
{
    float scale = 1;
    double wanted = 0, found = 0;
    size_t constrained = 0;
    for (size_t id = 0; id < planner->region_count; id++) {
        const float above = vf_site_constraints(planner, id).height - planner->options->sea_level;
        if (!isnan(above)) constrained++;
        if (!(above > 0)) continue;
        wanted += above;
        found += vf_greater(planner->heights[vf_cell_under(planner, planner->regions[id].site)], 0);
    }
    if (2 * constrained > planner->region_count && wanted < found) scale = (float)(wanted / found);

    // The shore rises a little even where the land is flattest, so that the coast is clear.
    const float bank = vf_land_height_range(planner) / 600;
    for (size_t i = 0; i < planner->grid.count; i++)
        planner->heights[i] =
            planner->heights[i] * scale + bank * vf_clamped(planner->coast[i] / 3, 0, 1);
}

// A shelf, narrow under mountains, and then a slope down to an uneven floor; or as sketched.
static vf_status sink_sea(vf_planner *planner)
{
    const float depth =
        DEEPEST_FLOOR * (planner->options->sea_level - planner->options->min_height);
    float *offshore = planner->scratch[0];
    for (size_t i = 0; i < planner->grid.count; i++) offshore[i] = -planner->coast[i];
    vf_blur(planner->grid, offshore, (uint32_t)(planner->side / 80), planner->scratch[2]);
    VF_TRY(vf_generate_noise(planner, 0.12f * planner->side, 7));

    for (size_t i = 0; i < planner->grid.count; i++) {
        if (planner->coast[i] >= 0) continue;
        const float near = -planner->coast[i], noise = planner->noise[i].x;
        const float far = vf_greater(offshore[i], 0) / planner->side * (1 + 1.5f * noise);
        const float shelf =
            near / (near + 0.012f * planner->side / (0.4f + 2 * planner->uplift[i]));
        const float floor = vf_smoothstep(0, 0.09f, far) * (0.8f + 0.2f * planner->noise[i].y);
        planner->heights[i] = -depth * (0x1p-12f + shelf * (0.12f + 0.04f * noise + 0.83f * floor));
        if (planner->sketch)
            planner->heights[i] =
                vf_lesser(planner->sketch[i], -depth * (0x1p-12f + 0.01f * shelf));
    }
    return VF_OK;
}

static void store_relief(vf_planner *planner)
{
    const vf_lattice grid = planner->grid;
    const vf_terrain_options *options = planner->options;
    float *slopes = planner->scratch[0];
    for (uint32_t i = 0; i < grid.count; i++) slopes[i] = vf_slope_at(grid, planner->heights, i);

    vf_blur(grid, slopes, 1, planner->scratch[2]); // Crests have no slope, but need detail too.

    vf_pair *cells = vf_plane_of(planner, VF_RELIEF);
    const vf_pair *water = vf_plane_of(planner, VF_WATER);
    for (size_t i = 0; i < grid.count; i++) {
        // The detail never carries the ground out of its range, or across the water's level except
        // at the sea's shore, which it makes ragged.
        const float height = planner->heights[i], absolute = height + options->sea_level;
        const float margin =
            vf_lesser(options->max_height - absolute, absolute - options->min_height);
        const float wanted =
            slopes[i] * (0.5f + 0.15f * vf_smoothstep(0.1f, 0.6f, planner->uplift[i]));
        const bool is_shore = fabsf(planner->coast[i]) < 1.5f;
        const float amplitude =
            is_shore ? 1.5f * vf_lesser(slopes[i], vf_land_height_range(planner) / 300)
                     : vf_lesser(fabsf(absolute - water[i].second), wanted);
        cells[i] = (vf_pair){height, vf_clamped(margin, 0, amplitude)};
    }
}

static vf_status prepare_ground(vf_planner *planner)
{
    vf_terrain *terrain = planner->terrain;
    vf_ground_shape *shape = &terrain->shape;
    shape->bin_columns = ((shape->columns - 1) >> VF_BIN_BITS) + 1;
    shape->cells_per_metre = 1 / terrain->cell_size;
    shape->sea_level = planner->options->sea_level;
    shape->min_height = planner->options->min_height;
    shape->max_height = planner->options->max_height;
    shape->inverse_beach = 380 / vf_land_height_range(planner);

    float frequency = shape->cells_per_metre / DETAIL_CELLS;
    for (size_t i = 0; i < VF_DETAIL_OCTAVES; i++) {
        vf_octave *octave = &shape->octaves[i];
        octave->frequency = frequency;
        octave->offset.x = vf_random_fraction(&planner->random);
        octave->offset.y = vf_random_fraction(&planner->random);
        octave->seed = vf_random_bits(&planner->random);
        frequency *= 1.93f; // With 2, the octaves' lattices would line up.
    }

    const size_t pair_count = VF_PLANE_COUNT * (size_t)planner->grid.count;
    if (!vf_array_append(planner->host, &terrain->cells, pair_count, sizeof(vf_pair)))
        return VF_ERROR_MEMORY;
    for (size_t i = 0; i < planner->grid.count; i++)
        vf_plane_of(planner, VF_WATER)[i].second = shape->sea_level;
    return vf_bin_strokes(planner);
}

// Raises or lowers the ground around a site, out to its nearest neighbour.
static void move_ground(vf_planner *planner, size_t id, float rise)
{
    const vf_terrain_options *options = planner->options;
    const vf_adjacency *neighbours = &planner->neighbours;
    const float size = planner->terrain->cell_size;
    float radius = planner->side * size / 4;
    for (uint32_t i = neighbours->starts[id]; i < neighbours->starts[id + 1]; i++)
        radius = vf_lesser(radius, neighbours->links[i].length);
    radius = vf_greater(radius, 2 * size);

    const vf_point site = planner->regions[id].site;
    const vf_window around = vf_cells_around(planner, site, radius);
    for (uint32_t k = 0; k < around.width * around.height; k++) {
        const uint32_t i = vf_cell_in(planner, around, k);
        const float pull =
            1 - vf_smoothstep(0, radius, vf_site_distance(site, vf_metres_of(planner, i)));
        const float share = pull * (1 + (1 - pull) * planner->noise[i].x);
        planner->heights[i] =
            vf_clamped(planner->heights[i] + rise * share, options->min_height - options->sea_level,
                       vf_land_height_range(planner));
    }
}

static vf_status measure_regions(vf_planner *planner, float *heights)
{
    store_relief(planner);
    return vf_terrain_sample(planner->terrain, vf_sites_in(planner),
                             &(vf_terrain_layers){.heights = heights});
}

static vf_status apply_site_heights(vf_planner *planner, float *heights)
{
    for (int round = 0; round < 3 && planner->options->site_count > 0; round++) {
        for (size_t id = 0; id < planner->region_count; id++) {
            const float rise = vf_site_constraints(planner, id).height - heights[id];
            if (!isnan(rise)) move_ground(planner, id, rise);
        }
        VF_TRY(measure_regions(planner, heights));
    }
    return VF_OK;
}

// Flattens each region. A little of the eroded height remains, to give the water a direction.
static void level_regions(vf_planner *planner)
{
    const vf_terrain_options *options = planner->options;
    for (size_t id = 0; id < planner->region_count; id++) {
        const float wanted = vf_site_constraints(planner, id).height;
        const float own = isnan(wanted) ? planner->regions[id].height : wanted;
        const float most = vf_lesser(options->variation, 0.9f * fabsf(own - options->sea_level));
        const float change = most * (2 * vf_random_fraction(&planner->random) - 1);
        planner->regions[id].height =
            vf_clamped(own + change, options->min_height, options->max_height);
    }
    for (size_t i = 0; i < planner->grid.count; i++) {
        const float top = planner->regions[planner->owners[i]].height - options->sea_level;
        planner->heights[i] =
            top * (1 + planner->heights[i] / vf_land_height_range(planner) * 0x1p-8f);
    }
    planner->terrain->is_levelled = true;
}

vf_status vf_plan_relief(vf_planner *planner)
{
    VF_TRY(vf_erode(planner));
    if (!planner->sketch && !planner->options->has_flat_tops) vf_dam_valleys(planner);
    VF_TRY(weather(planner));
    if (!planner->sketch && !planner->options->land_mask.land && planner->options->site_count == 0)
        VF_TRY(drown_valleys(planner));
    scale_land(planner);
    VF_TRY(sink_sea(planner));

    float *heights = vf_planner_allocate(planner, planner->region_count, sizeof *heights);
    if (!heights) return VF_ERROR_MEMORY;
    VF_TRY(prepare_ground(planner));
    VF_TRY(measure_regions(planner, heights));
    VF_TRY(apply_site_heights(planner, heights));
    for (size_t id = 0; id < planner->region_count; id++) planner->regions[id].height = heights[id];
    if (planner->options->has_flat_tops) level_regions(planner);

    VF_TRY(vf_measure_coast(planner, planner->heights));
    VF_TRY(vf_fill_depressions(planner));
    store_relief(planner);
    return VF_OK;
}
