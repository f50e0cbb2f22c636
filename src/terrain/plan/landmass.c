// Decides where the land is, and how strongly each region of it is lifted.
#include "terrain/plan/draft.h"

#include "base/numbers.h"

#include <voroflood/layout.h>

#define MOST_PLATES 20

// Land gathers in the middle of plates, which are the cells of a few sites.
typedef struct recipe {
    uint32_t plates;
    float land_share;
    float raggedness;
} recipe;

static const recipe recipes[] = {
    [VF_LANDMASS_ISLAND] = {1, 0.43f, 1.3f},
    [VF_LANDMASS_CONTINENTS] = {3, 0.35f, 1.3f},
    [VF_LANDMASS_ARCHIPELAGO] = {MOST_PLATES, 0.25f, 1.9f},
};

// Writes each place's distance to its plate's site and to its plate's border.
static vf_status measure_plates(vf_draft *draft, uint32_t count, const vf_fields *out)
{
    vf_layout_options layout = vf_layout_options_default();
    const vf_point size = {(float)draft->grid.columns, (float)draft->grid.rows};
    layout.bounds = (vf_rect){0.09f * size.x, 0.09f * size.y, 0.91f * size.x, 0.91f * size.y};
    layout.seed = vf_random_bits(&draft->random);
    layout.relax_steps = 1;
    vf_point sites[MOST_PLATES];
    VF_TRY(vf_layout_sites(draft->context, &layout, sites, count));

    vf_diagram *plates;
    VF_TRY(
        vf_diagram_create(draft->context, &(vf_diagram_options){.bounds = layout.bounds}, &plates));
    vf_status status = vf_diagram_set_sites(plates, (vf_points){&sites->x, count, 0});
    if (status == VF_OK)
        status =
            vf_diagram_locate(plates, (vf_points){&draft->places->x, draft->grid.count, 0}, out);
    vf_diagram_destroy(plates);
    return status;
}

// The recipe's share holds with a fifth of the heights under the sea.
static float land_share(const vf_terrain_options *options, recipe chosen)
{
    const float dry = (options->max_height - options->sea_level) /
                      (options->max_height - options->min_height) / 0.8f;
    return chosen.land_share * dry * sqrtf(dry);
}

// Each plate is a dome, which falls away towards the other plates and the world's edge.
static vf_status raise_plates(vf_draft *draft, recipe chosen, float *shore)
{
    const vf_lattice grid = draft->grid;
    const float radius = draft->side / (2 * sqrtf((float)chosen.plates));
    const float margin = (float)vf_smaller(grid.columns, grid.rows) * 0.2f;
    const vf_fields plates = {NULL, draft->spares[1], draft->spares[2]};
    VF_TRY(vf_bend_places(draft, 0.5f * radius, 1.2f * radius));
    VF_TRY(measure_plates(draft, chosen.plates, &plates));
    VF_TRY(vf_bend_places(draft, 0.2f * radius, 0.4f * radius));
    VF_TRY(vf_draw_noise(draft, 0.8f * radius, 8));

    for (uint32_t i = 0; i < grid.count; i++) {
        const float strait = 1 - vf_clamped(plates.borders[i] / (0.4f * radius), 0, 1);
        const float edge =
            vf_distance_to_edge(grid, vf_cell_centre(grid, i)) * (1 + draft->noise[i].y);
        const float rim = 1 - vf_clamped(edge / margin, 0, 1);
        const float brink = vf_greater(4 * rim - 3, 0);
        const float far = plates.distances[i] / radius;
        shore[i] = chosen.raggedness * draft->noise[i].x - 0.5f * far * far -
                   0.8f * strait * strait - 0.8f * rim * rim - 3 * brink * brink;
    }
    return VF_OK;
}

// The noise that raised the plates picks which coasts stay smooth, and which break up into coves
// and skerries. The deepest dips of a finer noise are lakes.
static vf_status fray_shore(vf_draft *draft, float *shore)
{
    float *roughness = draft->spares[1];
    for (size_t i = 0; i < draft->grid.count; i++)
        roughness[i] = 0.1f + 0.5f * vf_step(-0.15f, 0.25f, draft->noise[i].y);
    VF_TRY(vf_draw_noise(draft, 0.05f * draft->side, 5));
    for (size_t i = 0; i < draft->grid.count; i++) {
        const vf_point noise = draft->noise[i];
        const float lake = vf_step(0.39f, 0.75f, noise.y + 0.15f * roughness[i]);
        shore[i] += roughness[i] * noise.x - 1.6f * lake * lake;
    }
    return VF_OK;
}

static vf_status shape_shore(vf_draft *draft, float *shore)
{
    const recipe chosen = recipes[draft->options->landmass];
    VF_TRY(raise_plates(draft, chosen, shore));
    VF_TRY(fray_shore(draft, shore));

    const size_t count = draft->grid.count;
    const float level = vf_level_under(shore, count, land_share(draft->options, chosen), 4);
    for (size_t i = 0; i < count; i++) shore[i] -= level;
    return VF_OK;
}

// How much land there is around a place given in the mask's pixels, from 0 to 1.
static float read_mask(const vf_mask *mask, vf_point place)
{
    const float x = vf_clamped(place.x - 0.5f, 0, (float)(mask->width - 1));
    const float y = vf_clamped(place.y - 0.5f, 0, (float)(mask->height - 1));
    const uint32_t column = (uint32_t)x, row = (uint32_t)y;
    float around[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint8_t *line = mask->land + vf_smaller(row + i / 2, mask->height - 1) * mask->width;
        around[i] = line[vf_smaller(column + i % 2, mask->width - 1)] ? 1.0f : 0.0f;
    }
    return vf_field_at((vf_lattice){2, 2, 4}, around,
                       (vf_point){x - (float)column + 0.5f, y - (float)row + 0.5f});
}

static vf_status paint_shore(vf_draft *draft, float *shore)
{
    const vf_mask *mask = &draft->options->mask;
    const float cell = draft->terrain->cell_size;
    const vf_point scale = {cell / draft->options->extent.x * (float)mask->width,
                            cell / draft->options->extent.y * (float)mask->height};
    VF_TRY(vf_bend_places(draft, 2, 9));
    VF_TRY(vf_draw_noise(draft, vf_greater(1.3f / scale.x, 8), 6));
    for (size_t i = 0; i < draft->grid.count; i++) {
        const vf_point place = {draft->places[i].x * scale.x,
                                (float)mask->height - draft->places[i].y * scale.y};
        // Too little to turn four pixels that agree.
        const float noise = vf_clamped(draft->noise[i].x, -0.49f, 0.49f);
        shore[i] = read_mask(mask, place) - 0.5f + noise;
    }
    return VF_OK;
}

// A site with a height of its own takes its region to that side of the sea level.
static vf_status follow_sites(vf_draft *draft, float *shore, float *values)
{
    float *sides = draft->spares[1], *claims = draft->heights;
    for (size_t id = 0; id < draft->region_count; id++)
        values[id] = isnan(vf_wishes_for(draft, id)->height) ? 0.0f : 1.0f;
    vf_spread(draft, values, claims);
    for (size_t id = 0; id < draft->region_count; id++)
        if (vf_wishes_for(draft, id)->height < draft->options->sea_level) values[id] = -1;
    vf_spread(draft, values, sides);

    VF_TRY(vf_draw_noise(draft, 0.05f * draft->side, 6));
    for (size_t i = 0; i < draft->grid.count; i++)
        shore[i] = vf_blend(shore[i], sides[i] + draft->noise[i].x, vf_step(0.1f, 0.7f, claims[i]));
    return VF_OK;
}

// Ranges run along the lines where a noise is 0, and another noise breaks them off.
static vf_status lift_regions(vf_draft *draft, float *values)
{
    VF_TRY(vf_bend_places(draft, 0, 0));
    VF_TRY(vf_draw_noise(draft, 0.36f * draft->side, 2));
    size_t land_count = 0;
    for (size_t id = 0; id < draft->region_count; id++) {
        const uint32_t cell = vf_cell_under(draft, draft->regions[id].site);
        const vf_point noise = draft->noise[cell];
        const float inland = vf_step(-0.02f, 0.07f, draft->coast[cell] / draft->side);
        const float luck = vf_random_share(&draft->random);
        values[id] = 0.5f * noise.y - 1.6f * fabsf(noise.x) + 0.3f * inland + 0.06f * luck;
        land_count += draft->coast[cell] > 0;
    }

    float *on_land = vf_draft_array(draft, land_count, sizeof *on_land);
    if (!on_land) return VF_ERROR_MEMORY;
    for (size_t id = 0, i = 0; id < draft->region_count; id++)
        if (draft->coast[vf_cell_under(draft, draft->regions[id].site)] > 0)
            on_land[i++] = values[id];
    const float foot = vf_level_under(on_land, land_count, 0.62f, 4);
    const float crest = vf_greater(vf_level_under(on_land, land_count, 0.05f, 4), foot + 0.01f);

    for (size_t id = 0; id < draft->region_count; id++) {
        const float wanted = vf_wishes_for(draft, id)->height - draft->options->sea_level;
        const float hills = vf_random_share(&draft->random);
        const float rise = vf_step(foot, crest, values[id]);
        values[id] = isnan(wanted) ? vf_blend(0.1f * hills * hills * hills, 1, rise * rise * rise)
                                   : vf_greater(wanted / vf_headroom(draft), 0);
    }
    vf_spread(draft, values, draft->lift);
    return VF_OK;
}

vf_status vf_plan_landmass(vf_draft *draft)
{
    float *shore = draft->spares[0];
    float *values = vf_draft_array(draft, draft->region_count, sizeof *values);
    if (!values) return VF_ERROR_MEMORY;
    VF_TRY(draft->options->mask.land ? paint_shore(draft, shore) : shape_shore(draft, shore));
    if (draft->options->site_count > 0) VF_TRY(follow_sites(draft, shore, values));

    // Blurring takes the cells' corners out of the coast, and drops specks of land and water.
    VF_TRY(vf_measure_coast(draft, shore));
    vf_blur(draft->grid, draft->coast, 1, draft->spares[2]);
    return lift_regions(draft, values);
}
