// Builds the road graph over the land, and places towns at its best nodes.
#include "terrain/plan/planner.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "terrain/tile.h"

#include <voroflood/layout.h>

#define CELLS_PER_NODE 20
#define TOWNS_IN_ALL_LAND 64
#define MAX_NODES 65536

// A link keeps this many cells from the coast, so that it stays dry after smoothing.
#define SHORE_CELLS 1.9f

static bool is_dry(const vf_planner *planner, vf_point from, vf_point to)
{
    const uint32_t steps = (uint32_t)(vf_site_distance(from, to) / planner->terrain->cell_size) + 1;
    // Both directions sample the same points, so a link and its reverse are kept or dropped
    // together.
    for (uint32_t i = 0; i <= steps; i++) {
        const float a = (float)i / (float)steps, b = (float)(steps - i) / (float)steps;
        const vf_point at = {from.x * a + to.x * b, from.y * a + to.y * b};
        if (planner->coast[vf_cell_under(planner, at)] < SHORE_CELLS) return false;
    }
    return true;
}

// Climbing makes a link longer, so roads wind along valleys and over passes.
static float graded_length(const vf_planner *planner, vf_point from, vf_point to, float length)
{
    const float climb = planner->heights[vf_cell_under(planner, from)] -
                        planner->heights[vf_cell_under(planner, to)];
    const float world = planner->side * planner->terrain->cell_size;
    const float grade = climb / vf_land_height_range(planner) * world / length;
    return length * (1 + 1.5f * vf_lesser(grade * grade, 1e4f));
}

static void weigh_links(const vf_planner *planner, const vf_adjacency *road_graph)
{
    uint32_t kept = 0;
    for (size_t node = 0; node < road_graph->region_count; node++) {
        const uint32_t first = road_graph->starts[node], end = road_graph->starts[node + 1];
        road_graph->starts[node] = kept;
        for (uint32_t i = first; i < end; i++) {
            const vf_link link = road_graph->links[i];
            const vf_point from = road_graph->positions[node], to = road_graph->positions[link.to];
            if (is_dry(planner, from, to))
                road_graph->links[kept++] =
                    (vf_link){link.to, graded_length(planner, from, to, link.length)};
        }
    }
    road_graph->starts[road_graph->region_count] = kept;
}

static vf_status build_road_graph(vf_planner *planner)
{
    vf_layout_options layout = vf_layout_options_default();
    layout.bounds = vf_bounds_of(planner);
    layout.layout = VF_LAYOUT_JITTER;
    layout.seed = vf_random_bits(&planner->random);
    const size_t count = vf_smaller(planner->grid.count / CELLS_PER_NODE, MAX_NODES);
    VF_TRY(vf_layout_sites(planner->context, &layout, planner->positions, count));

    vf_diagram *nodes;
    VF_TRY(vf_diagram_create(planner->context, &(vf_diagram_options){.bounds = layout.bounds},
                             &nodes));
    vf_status status = vf_diagram_set_sites(nodes, (vf_points){&planner->positions->x, count, 0});
    if (status == VF_OK) status = vf_link_sites(planner, nodes, &planner->road_graph.adjacency);
    vf_diagram_destroy(nodes);
    if (status == VF_OK) weigh_links(planner, &planner->road_graph.adjacency);
    return status;
}

// People want level, low ground by the sea or beside a large river, but not in it.
static float town_penalty(vf_planner *planner, uint32_t cell, const float *water)
{
    const float jitter = vf_random_fraction(&planner->random);
    const float harbour = 1 - vf_smoothstep(0.004f, 0.012f, planner->coast[cell] / planner->side);
    const float river = vf_lesser(water[cell] * 60, 1.3f);
    const float flood = water[cell] < planner->scratch[1][cell] ? 2 : 0;
    return 2 + 3 * vf_steepness_at(planner, cell) +
           2 * planner->heights[cell] / vf_land_height_range(planner) + 0.5f * jitter + flood -
           0.35f * harbour - river;
}

static void rank_nodes(vf_planner *planner, vf_heap *heap)
{
    float *water = planner->scratch[0], *channels = planner->scratch[1];
    for (size_t i = 0; i < planner->grid.count; i++)
        water[i] = channels[i] = sqrtf(planner->drainage.accumulation[i]) / planner->side;
    vf_blur(planner->grid, channels, 1, planner->scratch[2]);
    vf_blur(planner->grid, water, 3, planner->scratch[2]);

    const vf_adjacency *road_graph = &planner->road_graph.adjacency;
    for (uint32_t node = 0; node < road_graph->region_count; node++) {
        if (road_graph->starts[node + 1] - road_graph->starts[node] < 3) continue;
        const float penalty =
            town_penalty(planner, vf_cell_under(planner, road_graph->positions[node]), water);
        vf_heap_push(heap, vf_heap_item(vf_float_bits(penalty), node));
    }
}

static bool is_far_from_towns(const vf_array *towns, vf_point position, float spacing)
{
    const vf_town *others = towns->buffer.data;
    for (size_t i = 0; i < towns->count; i++)
        if (vf_site_distance(others[i].position, position) < spacing) return false;
    return true;
}

vf_status vf_plan_towns(vf_planner *planner)
{
    vf_terrain *terrain = planner->terrain;
    size_t land_cells = 0;
    for (size_t i = 0; i < planner->grid.count; i++) land_cells += planner->heights[i] >= 0;
    const size_t wanted =
        planner->options->town_count == VF_SOME_TOWNS
            ? (size_t)ceilf(TOWNS_IN_ALL_LAND * (float)land_cells / (planner->side * planner->side))
            : planner->options->town_count;
    if (wanted == 0) return VF_OK;

    planner->road_graph.towns = vf_planner_allocate(planner, wanted, sizeof(uint32_t));
    if (!planner->road_graph.towns) return VF_ERROR_MEMORY;
    VF_TRY(build_road_graph(planner));
    vf_heap heap = {planner->drainage.heap, 0};
    rank_nodes(planner, &heap);

    const float spacing = 0.78f * terrain->cell_size * sqrtf((float)land_cells / (float)wanted);
    while (heap.count > 0 && terrain->towns.count < wanted) {
        const uint32_t node = vf_item_index(vf_heap_pop(&heap));
        const vf_point position = planner->road_graph.adjacency.positions[node];
        if (!is_far_from_towns(&terrain->towns, position, spacing)) continue;

        planner->road_graph.towns[terrain->towns.count] = node;
        vf_town *town = vf_array_append(planner->host, &terrain->towns, 1, sizeof *town);
        if (!town) return VF_ERROR_MEMORY;
        town->position = position;
        VF_TRY(vf_terrain_locate(terrain, (vf_points){&position.x, 1, 0}, &town->region));
    }
    return VF_OK;
}
