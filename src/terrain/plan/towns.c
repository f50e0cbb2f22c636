// Lays a fine graph of trails over the land, and founds towns at its best nodes.
#include "terrain/plan/draft.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "terrain/tile/tile.h"

#include <voroflood/layout.h>

#define CELLS_A_NODE 20
#define TOWNS_IN_ALL_LAND 64
#define MOST_NODES 65536

// A trail keeps this many cells from the coast, so that it stays dry when its corners are rounded.
#define SHORE_CELLS 1.9f

static bool is_dry(const vf_draft *draft, vf_point from, vf_point to)
{
    const uint32_t steps = (uint32_t)(vf_site_distance(from, to) / draft->terrain->cell_size) + 1;
    // The same points whichever way the link runs, so that it keeps or loses its twin.
    for (uint32_t i = 0; i <= steps; i++) {
        const float a = (float)i / (float)steps, b = (float)(steps - i) / (float)steps;
        const vf_point at = {from.x * a + to.x * b, from.y * a + to.y * b};
        if (draft->coast[vf_cell_under(draft, at)] < SHORE_CELLS) return false;
    }
    return true;
}

// Climbing makes a link longer, so roads wind along valleys and over passes.
static float effort_of(const vf_draft *draft, vf_point from, vf_point to, float length)
{
    const float climb =
        draft->heights[vf_cell_under(draft, from)] - draft->heights[vf_cell_under(draft, to)];
    const float world = draft->side * draft->terrain->cell_size;
    const float grade = climb / vf_headroom(draft) * world / length;
    return length * (1 + 1.5f * vf_lesser(grade * grade, 1e4f));
}

static void weigh_links(const vf_draft *draft, const vf_adjacency *trails)
{
    uint32_t kept = 0;
    for (size_t node = 0; node < trails->region_count; node++) {
        const uint32_t first = trails->starts[node], end = trails->starts[node + 1];
        trails->starts[node] = kept;
        for (uint32_t i = first; i < end; i++) {
            const vf_link link = trails->links[i];
            const vf_point from = trails->positions[node], to = trails->positions[link.to];
            if (is_dry(draft, from, to))
                trails->links[kept++] = (vf_link){link.to, effort_of(draft, from, to, link.length)};
        }
    }
    trails->starts[trails->region_count] = kept;
}

static vf_status lay_trails(vf_draft *draft)
{
    vf_layout_options layout = vf_layout_options_default();
    layout.bounds = vf_bounds_of(draft);
    layout.layout = VF_LAYOUT_JITTER;
    layout.seed = vf_random_bits(&draft->random);
    const size_t count = vf_smaller(draft->grid.count / CELLS_A_NODE, MOST_NODES);
    VF_TRY(vf_layout_sites(draft->context, &layout, draft->places, count));

    vf_diagram *nodes;
    VF_TRY(
        vf_diagram_create(draft->context, &(vf_diagram_options){.bounds = layout.bounds}, &nodes));
    vf_status status = vf_diagram_set_sites(nodes, (vf_points){&draft->places->x, count, 0});
    if (status == VF_OK) status = vf_link_sites(draft, nodes, &draft->trails.adjacency);
    vf_diagram_destroy(nodes);
    if (status == VF_OK) weigh_links(draft, &draft->trails.adjacency);
    return status;
}

// People want level, low ground by the sea or beside a large river, but not in it.
static float drawbacks_of(vf_draft *draft, uint32_t cell, const float *water)
{
    const float luck = vf_random_share(&draft->random);
    const float harbour = 1 - vf_step(0.004f, 0.012f, draft->coast[cell] / draft->side);
    const float river = vf_lesser(water[cell] * 60, 1.3f);
    const float flood = water[cell] < draft->spares[1][cell] ? 2 : 0;
    return 2 + 3 * vf_steepness_at(draft, cell) + 2 * draft->heights[cell] / vf_headroom(draft) +
           0.5f * luck + flood - 0.35f * harbour - river;
}

static void rank_nodes(vf_draft *draft, vf_heap *heap)
{
    float *water = draft->spares[0], *channels = draft->spares[1];
    for (size_t i = 0; i < draft->grid.count; i++)
        water[i] = channels[i] = sqrtf(draft->drainage.flows[i]) / draft->side;
    vf_blur(draft->grid, channels, 1, draft->spares[2]);
    vf_blur(draft->grid, water, 3, draft->spares[2]);

    const vf_adjacency *trails = &draft->trails.adjacency;
    for (uint32_t node = 0; node < trails->region_count; node++) {
        if (trails->starts[node + 1] - trails->starts[node] < 3) continue;
        const float drawbacks =
            drawbacks_of(draft, vf_cell_under(draft, trails->positions[node]), water);
        vf_heap_push(heap, vf_heap_item(vf_float_bits(drawbacks), node));
    }
}

static bool has_room(const vf_array *towns, vf_point position, float spacing)
{
    const vf_town *others = towns->buffer.data;
    for (size_t i = 0; i < towns->count; i++)
        if (vf_site_distance(others[i].position, position) < spacing) return false;
    return true;
}

vf_status vf_plan_towns(vf_draft *draft)
{
    vf_terrain *terrain = draft->terrain;
    size_t land_cells = 0;
    for (size_t i = 0; i < draft->grid.count; i++) land_cells += draft->heights[i] >= 0;
    const size_t wanted =
        draft->options->town_count == VF_SOME_TOWNS
            ? (size_t)ceilf(TOWNS_IN_ALL_LAND * (float)land_cells / (draft->side * draft->side))
            : draft->options->town_count;
    if (wanted == 0) return VF_OK;

    draft->trails.towns = vf_draft_array(draft, wanted, sizeof(uint32_t));
    if (!draft->trails.towns) return VF_ERROR_MEMORY;
    VF_TRY(lay_trails(draft));
    vf_heap heap = {draft->drainage.heap, 0};
    rank_nodes(draft, &heap);

    const float spacing = 0.78f * terrain->cell_size * sqrtf((float)land_cells / (float)wanted);
    while (heap.count > 0 && terrain->towns.count < wanted) {
        const uint32_t node = vf_item_index(vf_heap_pop(&heap));
        const vf_point position = draft->trails.adjacency.positions[node];
        if (!has_room(&terrain->towns, position, spacing)) continue;

        draft->trails.towns[terrain->towns.count] = node;
        vf_town *town = vf_array_append(draft->host, &terrain->towns, 1, sizeof *town);
        if (!town) return VF_ERROR_MEMORY;
        town->position = position;
        VF_TRY(vf_terrain_locate(terrain, (vf_points){&position.x, 1, 0}, &town->region));
    }
    return VF_OK;
}
