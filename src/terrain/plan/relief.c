// Gives the land and the sea floor their heights in metres, and each region the one at its site.
#include "terrain/plan/draft.h"

// Shares of the room above and below the sea level. The rest is left for the detail.
#define HIGHEST_PEAK 0.94f
#define DEEPEST_FLOOR 0.9f

// The wavelength of the largest detail, in cells.
#define DETAIL_CELLS 4.3f

// Wears the plains down to rolling ground, and bends all valleys off the grid's directions.
static vf_status weather(vf_draft *draft)
{
    const vf_lattice grid = draft->grid;
    float *sharp = draft->spares[0], *soft = draft->spares[1];
    for (size_t i = 0; i < grid.count; i++) sharp[i] = soft[i] = vf_greater(draft->heights[i], 0);
    vf_blur(grid, soft, 1, draft->spares[2]);
    for (size_t i = 0; i < grid.count; i++)
        sharp[i] = vf_blend(soft[i], sharp[i], 0.1f + 0.9f * vf_step(0.05f, 0.4f, draft->lift[i]));

    VF_TRY(vf_bend_places(draft, 4, 16));
    for (uint32_t i = 0; i < grid.count; i++) {
        if (draft->coast[i] < 0) continue;
        const float bent = vf_field_at(grid, sharp, draft->places[i]);
        draft->heights[i] = vf_blend(sharp[i], bent, vf_step(0, 10, draft->coast[i]));
    }
    return VF_OK;
}

// The sea rises a little up the valleys, which gives a coast its inlets and estuaries.
static vf_status drown_valleys(vf_draft *draft)
{
    float *above = draft->spares[0];
    VF_TRY(vf_draw_noise(draft, 0.2f * draft->side, 2));
    for (size_t i = 0; i < draft->grid.count; i++) {
        const float reach = 1 - vf_step(0, 0.06f, draft->coast[i] / draft->side);
        const float rise = 0.004f * vf_step(-0.25f, 0.3f, draft->noise[i].x) * reach;
        above[i] = draft->heights[i] - rise * draft->side * (0.03f + draft->lift[i]);
        if (draft->coast[i] < 0) above[i] = -1;
    }
    VF_TRY(vf_measure_coast(draft, above));
    vf_blur(draft->grid, draft->coast, 1, draft->spares[2]);
    for (size_t i = 0; i < draft->grid.count; i++)
        draft->heights[i] = vf_greater(above[i], 0) * vf_step(-0.5f, 2, draft->coast[i]);
    return VF_OK;
}

// The highest peak nears the top, unless the caller's heights ask for lower land.
static void scale_land(vf_draft *draft)
{
    float peak = 0x1p-20f;
    for (size_t i = 0; i < draft->grid.count; i++) peak = vf_greater(peak, draft->heights[i]);
    float scale = HIGHEST_PEAK * vf_headroom(draft) / peak;

    double wanted = 0, found = 0;
    size_t wishes = 0;
    for (size_t id = 0; id < draft->region_count; id++) {
        const float above = vf_wishes_for(draft, id)->height - draft->options->sea_level;
        if (!isnan(above)) wishes++;
        if (!(above > 0)) continue;
        wanted += above;
        found += vf_greater(draft->heights[vf_cell_under(draft, draft->regions[id].site)], 0);
    }
    if (2 * wishes > draft->region_count && wanted < found * scale) scale = (float)(wanted / found);

    // The shore rises a little even where the land is flattest, so that the coast is clear.
    const float bank = vf_headroom(draft) / 600;
    for (size_t i = 0; i < draft->grid.count; i++)
        draft->heights[i] =
            draft->heights[i] * scale + bank * vf_clamped(draft->coast[i] / 3, 0, 1);
}

// A shelf, narrow under mountains, and then a slope down to an uneven floor.
static vf_status sink_sea(vf_draft *draft)
{
    const float depth = DEEPEST_FLOOR * (draft->options->sea_level - draft->options->min_height);
    float *offshore = draft->spares[0];
    for (size_t i = 0; i < draft->grid.count; i++) offshore[i] = -draft->coast[i];
    vf_blur(draft->grid, offshore, (uint32_t)(draft->side / 80), draft->spares[2]);
    VF_TRY(vf_draw_noise(draft, 0.12f * draft->side, 7));

    for (size_t i = 0; i < draft->grid.count; i++) {
        if (draft->coast[i] >= 0) continue;
        const float near = -draft->coast[i], noise = draft->noise[i].x;
        const float far = vf_greater(offshore[i], 0) / draft->side * (1 + 1.5f * noise);
        const float shelf = near / (near + 0.012f * draft->side / (0.4f + 2 * draft->lift[i]));
        const float floor = vf_step(0, 0.09f, far) * (0.8f + 0.2f * draft->noise[i].y);
        draft->heights[i] = -depth * (0x1p-12f + shelf * (0.12f + 0.04f * noise + 0.83f * floor));
    }
    return VF_OK;
}

static void store_relief(vf_draft *draft)
{
    const vf_lattice grid = draft->grid;
    const vf_terrain_options *options = draft->options;
    float *slopes = draft->spares[0];
    for (uint32_t i = 0; i < grid.count; i++) slopes[i] = vf_slope_at(grid, draft->heights, i);

    vf_blur(grid, slopes, 1, draft->spares[2]); // Crests are level, but no smoother for that.

    vf_pair *cells = draft->terrain->cells.buffer.data;
    for (size_t i = 0; i < grid.count; i++) {
        // The detail never carries the ground out of its range, or across the sea level except
        // at the shore, which it makes ragged.
        const float height = draft->heights[i], absolute = height + options->sea_level;
        const float room =
            vf_lesser(options->max_height - absolute, absolute - options->min_height);
        const float wanted = slopes[i] * (0.65f + 0.6f * vf_step(0.1f, 0.6f, draft->lift[i]));
        const bool is_shore = fabsf(draft->coast[i]) < 1.5f;
        const float amplitude = is_shore ? 3 * slopes[i] : vf_lesser(fabsf(height), wanted);
        cells[i] = (vf_pair){height, vf_clamped(room, 0, amplitude)};
    }
}

static vf_status open_ground(vf_draft *draft)
{
    vf_terrain *terrain = draft->terrain;
    vf_ground_shape *shape = &terrain->shape;
    shape->bin_columns = ((shape->columns - 1) >> VF_BIN_BITS) + 1;
    shape->cells_a_metre = 1 / terrain->cell_size;
    shape->sea_level = draft->options->sea_level;
    shape->min_height = draft->options->min_height;
    shape->max_height = draft->options->max_height;
    shape->inverse_beach = 380 / vf_headroom(draft);

    float frequency = shape->cells_a_metre / DETAIL_CELLS;
    for (size_t i = 0; i < VF_DETAIL_OCTAVES; i++) {
        vf_octave *octave = &shape->octaves[i];
        octave->frequency = frequency;
        octave->offset.x = vf_random_share(&draft->random);
        octave->offset.y = vf_random_share(&draft->random);
        octave->seed = vf_random_bits(&draft->random);
        frequency *= 1.93f; // With 2, the octaves' lattices would line up.
    }

    // Until there are strokes, every bin's list is empty.
    const size_t bin_count = shape->bin_columns * (size_t)(((shape->rows - 1) >> VF_BIN_BITS) + 1);
    const size_t pair_count = VF_PLANE_COUNT * (size_t)draft->grid.count;
    const bool has_room =
        vf_array_append(draft->host, &terrain->bins, bin_count + 1, sizeof(uint32_t)) &&
        vf_array_append(draft->host, &terrain->cells, pair_count, sizeof(vf_pair));
    return has_room ? VF_OK : VF_ERROR_MEMORY;
}

// Raises or lowers the ground around a site, out to its nearest neighbour.
static void move_ground(vf_draft *draft, size_t id, float rise)
{
    const vf_terrain_options *options = draft->options;
    const vf_adjacency *neighbours = &draft->neighbours;
    const float size = draft->terrain->cell_size;
    float radius = draft->side * size / 4;
    for (uint32_t i = neighbours->starts[id]; i < neighbours->starts[id + 1]; i++)
        radius = vf_lesser(radius, neighbours->links[i].length);
    radius = vf_greater(radius, 2 * size);

    const vf_point site = draft->regions[id].site;
    const uint32_t columns = draft->grid.columns;
    const uint32_t first = vf_cell_under(draft, (vf_point){site.x - radius, site.y - radius});
    const uint32_t last = vf_cell_under(draft, (vf_point){site.x + radius, site.y + radius});
    for (uint32_t row = first; row <= last; row += columns) {
        for (uint32_t i = row; i <= row + last % columns - first % columns; i++) {
            const float pull =
                1 - vf_step(0, radius, vf_site_distance(site, vf_metres_of(draft, i)));
            const float share = pull * (1 + (1 - pull) * draft->noise[i].x);
            draft->heights[i] =
                vf_clamped(draft->heights[i] + rise * share,
                           options->min_height - options->sea_level, vf_headroom(draft));
        }
    }
}

static vf_status measure_regions(vf_draft *draft, float *heights)
{
    store_relief(draft);
    return vf_terrain_sample(draft->terrain, vf_sites_in(draft),
                             &(vf_terrain_layers){.heights = heights});
}

static vf_status meet_wishes(vf_draft *draft, float *heights)
{
    for (int round = 0; round < 3 && draft->options->site_count > 0; round++) {
        for (size_t id = 0; id < draft->region_count; id++) {
            const float rise = vf_wishes_for(draft, id)->height - heights[id];
            if (!isnan(rise)) move_ground(draft, id, rise);
        }
        VF_TRY(measure_regions(draft, heights));
    }
    return VF_OK;
}

// A trace of the eroded ground stays in the cells, for rivers to find their way by.
static void level_regions(vf_draft *draft)
{
    const vf_terrain_options *options = draft->options;
    for (size_t id = 0; id < draft->region_count; id++) {
        const float wanted = vf_wishes_for(draft, id)->height;
        const float own = isnan(wanted) ? draft->regions[id].height : wanted;
        const float most = vf_lesser(options->variation, 0.9f * fabsf(own - options->sea_level));
        const float change = most * (2 * vf_random_share(&draft->random) - 1);
        draft->regions[id].height =
            vf_clamped(own + change, options->min_height, options->max_height);
    }
    for (size_t i = 0; i < draft->grid.count; i++) {
        const float top = draft->regions[draft->owners[i]].height - options->sea_level;
        draft->heights[i] = top * (1 + draft->heights[i] / vf_headroom(draft) * 0x1p-8f);
    }
    draft->terrain->is_levelled = true;
    store_relief(draft);
}

vf_status vf_plan_relief(vf_draft *draft)
{
    vf_erode(draft);
    VF_TRY(weather(draft));
    if (!draft->options->mask.land && draft->options->site_count == 0) VF_TRY(drown_valleys(draft));
    scale_land(draft);
    VF_TRY(sink_sea(draft));

    float *heights = vf_draft_array(draft, draft->region_count, sizeof *heights);
    if (!heights) return VF_ERROR_MEMORY;
    VF_TRY(open_ground(draft));
    VF_TRY(measure_regions(draft, heights));
    VF_TRY(meet_wishes(draft, heights));
    for (size_t id = 0; id < draft->region_count; id++) draft->regions[id].height = heights[id];
    if (draft->options->has_flat_tops) level_regions(draft);

    VF_TRY(vf_measure_coast(draft, draft->heights));
    vf_drain(draft->grid, draft->heights, vf_random_bits(&draft->random), draft->spares[0],
             &draft->drainage);
    return VF_OK;
}
