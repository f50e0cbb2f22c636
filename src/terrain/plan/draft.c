// The tools that the steps share.
#include "terrain/plan/draft.h"

#include "base/numbers.h"

#include <voroflood/graph.h>
#include <voroflood/shapes.h>

// Noise is read off a warp, whose moves must be large enough to show in the places' floats.
#define NOISE_AMPLITUDE 64.0f

// Its array follows on the next cache line.
typedef struct vf_loan {
    struct vf_loan *next;
    size_t size;
} vf_loan;

void *vf_draft_array(vf_draft *draft, size_t count, size_t element_size)
{
    const size_t size = VF_CACHE_LINE + count * element_size;
    vf_loan *loan = vf_allocate(draft->host, size);
    if (!loan) return NULL;
    *loan = (vf_loan){draft->loans, size};
    draft->loans = loan;
    return (char *)loan + VF_CACHE_LINE;
}

static void release_arena(vf_draft *draft)
{
    while (draft->loans) {
        vf_loan *loan = draft->loans;
        draft->loans = loan->next;
        vf_release(draft->host, loan, loan->size);
    }
}

vf_status vf_draw_noise(vf_draft *draft, float wavelength, uint32_t octaves)
{
    vf_diagram_options options = vf_diagram_options_default();
    options.warp = (vf_warp){NOISE_AMPLITUDE, wavelength, octaves, vf_random_bits(&draft->random)};
    vf_diagram *diagram;
    VF_TRY(vf_diagram_create(draft->context, &options, &diagram));
    const vf_points places = {&draft->places->x, draft->grid.count, 0};
    const vf_status status = vf_diagram_warp(diagram, places, draft->noise);
    vf_diagram_destroy(diagram);

    for (size_t i = 0; i < places.count; i++) {
        draft->noise[i].x = (draft->noise[i].x - draft->places[i].x) / NOISE_AMPLITUDE;
        draft->noise[i].y = (draft->noise[i].y - draft->places[i].y) / NOISE_AMPLITUDE;
    }
    return status;
}

vf_status vf_bend_places(vf_draft *draft, float amplitude, float wavelength)
{
    for (uint32_t i = 0; i < draft->grid.count; i++)
        draft->places[i] = vf_cell_centre(draft->grid, i);
    if (amplitude == 0) return VF_OK;

    VF_TRY(vf_draw_noise(draft, wavelength, 4));
    for (size_t i = 0; i < draft->grid.count; i++) {
        draft->places[i].x += amplitude * draft->noise[i].x;
        draft->places[i].y += amplitude * draft->noise[i].y;
    }
    return VF_OK;
}

vf_status vf_measure_coast(vf_draft *draft, const float *field)
{
    const vf_lattice grid = draft->grid;
    uint32_t *sea = draft->labels[0];
    for (size_t i = 0; i < grid.count; i++) sea[i] = field[i] < 0 ? 0 : VF_NO_REGION;
    const vf_region_raster raster = {.regions = sea, .width = grid.columns, .height = grid.rows};
    VF_TRY(vf_shapes_signed_distances(draft->context, &raster, draft->coast));

    // With no coast at all the distances are infinite.
    for (size_t i = 0; i < grid.count; i++)
        draft->coast[i] = vf_clamped(draft->coast[i], -draft->side, draft->side);
    return VF_OK;
}

void vf_spread(const vf_draft *draft, const float *values, float *field)
{
    for (size_t i = 0; i < draft->grid.count; i++) field[i] = values[draft->owners[i]];
    const float region_cells = draft->side / sqrtf((float)draft->region_count);
    vf_blur(draft->grid, field, (uint32_t)(1 + region_cells * 0.3f), draft->spares[2]);
}

vf_status vf_link_sites(vf_draft *draft, const vf_diagram *diagram, vf_adjacency *adjacency)
{
    vf_graph *graph;
    VF_TRY(vf_graph_create(diagram, &graph));
    const vf_graph_sizes room = vf_graph_room(graph);
    *adjacency = (vf_adjacency){.region_count = room.ids, .link_room = room.links};
    const bool has_room =
        (adjacency->positions = vf_draft_array(draft, room.ids, sizeof(vf_point))) != NULL &&
        (adjacency->starts = vf_draft_array(draft, room.ids + 1, sizeof(uint32_t))) != NULL &&
        (adjacency->links = vf_draft_array(draft, room.links, sizeof(vf_link))) != NULL;
    const vf_status status = has_room ? vf_graph_adjacency(graph, adjacency) : VF_ERROR_MEMORY;
    vf_graph_destroy(graph);
    return status;
}

static vf_status lay_grid(vf_draft *draft)
{
    vf_terrain *terrain = draft->terrain;
    const vf_point extent = draft->options->extent;
    const double longer = vf_greater(extent.x, extent.y), size = draft->options->plan_size;
    const uint32_t columns = (uint32_t)ceil(extent.x / longer * size);
    const uint32_t rows = (uint32_t)ceil(extent.y / longer * size);
    const size_t count = (size_t)columns * rows;
    draft->grid = (vf_lattice){columns, rows, columns * rows};
    draft->side = sqrtf((float)count);
    terrain->cell_size = (float)(longer / size);
    terrain->shape.columns = columns;
    terrain->shape.rows = rows;

    // One array of each size of element, which is then shared out.
    uint32_t *ids = vf_draft_array(draft, 5 * count, sizeof *ids);
    float *fields = ids ? vf_draft_array(draft, 7 * count, sizeof *fields) : NULL;
    vf_point *pairs = fields ? vf_draft_array(draft, 2 * count, sizeof *pairs) : NULL;
    uint64_t *heap = pairs ? vf_draft_array(draft, count, sizeof *heap) : NULL;
    if (!heap) return VF_ERROR_MEMORY;
    draft->owners = ids;
    draft->drainage = (vf_drainage){ids + count, ids + 2 * count, 0, fields, heap};
    draft->coast = fields + count;
    draft->lift = fields + 2 * count;
    draft->heights = fields + 3 * count;
    for (size_t i = 0; i < 3; i++) draft->spares[i] = fields + (4 + i) * count;
    for (size_t i = 0; i < 2; i++) draft->labels[i] = ids + (3 + i) * count;
    draft->places = pairs;
    draft->noise = pairs + count;
    return VF_OK;
}

vf_status vf_plan_terrain(vf_terrain *terrain)
{
    static vf_status (*const steps[])(vf_draft *) = {
        lay_grid,        vf_plan_regions,  vf_plan_landmass, vf_plan_relief,
        vf_plan_climate, vf_plan_features, vf_plan_rivers,   vf_plan_towns,
        vf_plan_roads,   vf_plan_lines,    vf_plan_names};
    vf_draft draft = {.terrain = terrain,
                      .context = terrain->context,
                      .host = &terrain->context->host,
                      .options = &terrain->options};

    vf_status status = VF_OK;
    for (uint32_t i = 0; i < VF_COUNT_OF(steps) && status == VF_OK; i++) {
        // Each step has numbers of its own, so that a setting of one does not reshuffle the next.
        draft.random = (vf_random){(uint64_t)terrain->options.seed << 32 | i};
        status = steps[i](&draft);
    }
    release_arena(&draft);
    return status;
}
