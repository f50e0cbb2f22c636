#include "frame/game.h"

#include <math.h>

static const vf_rect bounds = {0, 0, LAYOUT_SIDE, LAYOUT_SIDE};

// Answers that no later step reads.
static uint32_t ids[GAME_UNITS * GAME_UNITS];
static float numbers[GAME_CELLS];
static vf_point points[GAME_CELLS];

void place_units(game *state, layout kind, uint64_t seed)
{
    layout_fill(kind, seed, points, GAME_UNITS);
    rng seeded = {seed};
    for (size_t id = 0; id < GAME_UNITS; id++)
        state->units[id] = (unit){.at = points[id],
                                  .team = (int)(id % 3),
                                  .is_alive = id < 3 || rng_below(&seeded, 8) >= seed % 4};
}

vf_route_query game_query(size_t search)
{
    vf_route_query query = vf_route_query_default();
    query.from = (vf_point){70, 60};
    query.to = (vf_point){4020, 4040};
    query.kind = search == 0 ? VF_ROUTE_ZONED : search == 1 ? VF_ROUTE_SAFEST : VF_ROUTE_SHORTEST;
    return query;
}

static vf_points unit_points(game *state)
{
    return army_points((army){state->units, GAME_UNITS});
}

static vf_region_raster raster_in(const game *state)
{
    return (vf_region_raster){state->pixels, {GAME_SIDE, GAME_SIDE, bounds}, 0};
}

static const uint8_t *pillars(void)
{
    static uint8_t cells[GAME_CELLS];
    for (size_t i = 0; i < GAME_CELLS; i++)
        cells[i] = i % GAME_SIDE % 5 == 3 && i / GAME_SIDE % 6 > 3;
    return cells;
}

// Opening

static vf_status create_context(game *state)
{
    return vf_context_create(&state->options, &state->context);
}

static vf_status create_diagram(game *state)
{
    const vf_diagram_options world = {bounds, {20, 300, 2, 1}};
    return vf_diagram_create(state->context, &world, &state->diagram);
}

static vf_status set_units(game *state)
{
    const vf_roster roster = {.teams = VF_COLUMN(state->units, team),
                              .active = VF_COLUMN(state->units, is_alive)};
    return vf_diagram_set_units(state->diagram, unit_points(state), &roster);
}

static vf_status create_graph(game *state)
{
    return vf_graph_create(state->diagram, &state->graph);
}

static vf_status create_network(game *state)
{
    return vf_network_create(state->graph, &(vf_network_options){.zone_size = 1500},
                             &state->network);
}

static vf_status create_roadmap(game *state)
{
    return vf_roadmap_create(state->graph, &state->roadmap);
}

static vf_status create_map(game *state)
{
    const vf_map_options options = {
        GAME_SIDE, GAME_SIDE, .cell_size = (float)LAYOUT_SIDE / GAME_SIDE, .walls = pillars()};
    return vf_map_create(state->context, &options, &state->map);
}

static vf_status create_network_search(game *state)
{
    return vf_network_create_search(state->network, &state->searches[0]);
}

static vf_status create_roadmap_search(game *state)
{
    return vf_roadmap_create_search(state->roadmap, &state->searches[1]);
}

static vf_status create_map_search(game *state)
{
    return vf_map_create_search(state->map, &state->searches[2]);
}

static vf_status create_flood(game *state)
{
    return vf_flood_create(state->map, NULL, &state->flood);
}

static vf_status create_buffered_flood(game *state)
{
    const vf_flood_options options = {.radius = 80, .reach = INFINITY, .is_double_buffered = true};
    return vf_flood_create(state->map, &options, &state->buffered_flood);
}

// A frame

static vf_status locate_few(game *state)
{
    return vf_diagram_locate(state->diagram, unit_points(state), &(vf_fields){ids, NULL, numbers});
}

static vf_status locate_many(game *state)
{
    layout_fill(LAYOUT_UNIFORM, 1, points, GAME_CELLS);
    return vf_diagram_count_agents(state->diagram, packed(points, GAME_CELLS), NULL, ids);
}

static vf_status rasterize(game *state)
{
    const vf_raster_options raster = raster_of(GAME_SIDE, GAME_SIDE);
    return vf_diagram_rasterize(state->diagram, &raster,
                                &(vf_fields){state->pixels, numbers, NULL});
}

static vf_status jump_flood(game *state)
{
    vf_raster_options raster = raster_of(GAME_SIDE, GAME_SIDE);
    raster.method = VF_METHOD_JUMP_FLOOD;
    return vf_diagram_rasterize_teams(state->diagram, &raster, 300, (uint8_t *)ids);
}

static vf_status submit_nearest(game *state)
{
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    vf_request *request;
    const vf_status status =
        vf_diagram_submit_nearest(state->diagram, &query, 2, ids, numbers, &request);
    return status == VF_OK ? vf_request_wait(request) : status;
}

static vf_status list_within(game *state)
{
    vf_query query = vf_query_from(unit_points(state));
    query.reach = 400;
    size_t starts[GAME_UNITS + 1], count;
    return vf_diagram_within(state->diagram, &query, starts, ids, COUNT_OF(ids), &count);
}

static vf_status rebuild_graph(game *state)
{
    return vf_graph_rebuild(state->graph, state->diagram);
}

static vf_status update_network(game *state)
{
    return vf_network_update(state->network);
}

static vf_status update_roadmap(game *state)
{
    return vf_roadmap_update(state->roadmap);
}

static vf_status find_routes(game *state)
{
    vf_status status = VF_OK;
    for (size_t i = 0; i < COUNT_OF(state->searches) && status == VF_OK; i++) {
        const vf_route_query query = game_query(i);
        vf_route route;
        status = vf_search_find(state->searches[i], &query, &route);
    }
    return status;
}

static vf_status set_flood_sites(game *state)
{
    const vf_flood_site sites[] = {{.position = {70, 60}},
                                   {.position = {3000, 60}, .size = {300, 300}}};
    return vf_flood_set_sites(state->flood, sites, COUNT_OF(sites));
}

// Edits, and what a game does only now and then

static vf_status insert_site(game *state)
{
    uint32_t id = 3 * GAME_UNITS;
    return vf_graph_insert(state->graph, (vf_point){1000, 1100}, &id);
}

static vf_status move_site(game *state)
{
    return vf_graph_move(state->graph, 1, (vf_point){3000, 300});
}

static vf_status remove_site(game *state)
{
    return vf_graph_remove(state->graph, 2);
}

static vf_status relax(game *state)
{
    return vf_graph_relax(state->graph, 2);
}

static vf_status follow_graph(game *state)
{
    return vf_diagram_set_sites_from_graph(state->diagram, state->graph);
}

static vf_status block_region(game *state)
{
    return vf_network_set_cost(state->network, 1, INFINITY);
}

static vf_status build_on_map(game *state)
{
    const vf_edit edits[] = {
        {VF_PLACE_OBSTACLE, 7, .area = {1200, 1200, 2300, 1900}},
        {VF_PLACE_LINK, 7,
         .link = vf_map_link_between((vf_point){1100, 1100}, (vf_point){2400, 2000})}};
    return vf_map_edit(state->map, edits, COUNT_OF(edits));
}

static vf_status pave_map(game *state)
{
    return vf_map_edit(
        state->map, &(vf_edit){VF_FILL_GROUND, .area = {1500, 1000, 1700, 3000}, .cost = 0.5f}, 1);
}

static vf_status swap_flood(game *state)
{
    const vf_status status = vf_flood_submit(state->buffered_flood);
    return status == VF_OK ? vf_flood_swap(state->buffered_flood) : status;
}

static vf_status cast_rays(game *state)
{
    return vf_map_cast(state->map, unit_points(state), packed(points, GAME_UNITS), 10,
                       &(vf_hits){.stops = points + GAME_UNITS});
}

static vf_status find_enemies_in_sight(game *state)
{
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    return vf_map_nearest_in_sight(state->map, state->diagram, &query, 2, ids, numbers);
}

static vf_status find_patrols(game *state)
{
    vf_route_query queries[] = {game_query(2), game_query(2)};
    queries[1].kind = VF_ROUTE_PATROL;
    vf_route routes[COUNT_OF(queries)];
    return vf_search_find_all(state->searches[2], queries, COUNT_OF(queries), routes);
}

static vf_status insert_flood_site(game *state)
{
    uint32_t id = 40;
    return vf_flood_insert(state->flood, &(vf_flood_site){.position = {60, 3200}}, &id);
}

static vf_status find_drops(game *state)
{
    vf_disc discs[3];
    size_t found;
    const vf_status status = vf_graph_best_discs(state->graph, 300, discs, 3, &found);
    return status == VF_OK ? vf_graph_smallest_circles(state->graph, discs, 3, &found) : status;
}

static vf_status find_discs_in_flood(game *state)
{
    vf_disc discs[3];
    size_t found;
    return vf_graph_best_discs_in_flood(state->graph, state->flood, 300, discs, 3, &found);
}

static vf_status find_circles_in_flood(game *state)
{
    vf_disc discs[3];
    size_t found;
    return vf_graph_smallest_circles_in_flood(state->graph, state->flood, discs, 3, &found);
}

static vf_status find_spawn_in_flood(game *state)
{
    vf_disc disc;
    return vf_graph_largest_empty_circle_in_flood(state->graph, state->flood, &disc);
}

static vf_status lay_sites_out(game *state)
{
    vf_layout_options options = vf_layout_options_default();
    options.layout = VF_LAYOUT_POISSON;
    options.relax_steps = 1;
    return vf_layout_sites(state->context, &options, points, 50);
}

static vf_status create_raster_graph(game *state)
{
    const vf_region_raster raster = raster_in(state);
    return vf_raster_graph_create(state->context, &raster, NULL, &state->raster_graph);
}

static vf_status grow_regions(game *state)
{
    vf_growth_options options = vf_growth_options_default();
    options.grid.width = options.grid.height = GAME_SIDE;
    return vf_diagram_grow(state->diagram, &options, state->pixels, NULL);
}

static vf_status rebuild_raster_graph(game *state)
{
    const vf_region_raster raster = raster_in(state);
    return vf_raster_graph_rebuild(state->raster_graph, &raster,
                                   &(vf_raster_graph_options){.tolerance = 90});
}

static vf_status measure_shapes(game *state)
{
    const vf_region_raster raster = raster_in(state);
    return vf_regions_signed_distances(state->context, &raster, numbers);
}

static vf_status capture_frame(game *state)
{
    size_t size;
    const vf_status status = vf_diagram_capture(state->diagram, NULL, ids, sizeof ids, &size);
    return status == VF_OK ? vf_capture_open(state->context, ids, size, &state->capture) : status;
}

static vf_status create_terrain(game *state)
{
    vf_terrain_options options = vf_terrain_options_default();
    options.plan_size = 32;
    options.region_size = 2500;
    options.town_count = 3;
    return vf_terrain_create(state->context, &options, &state->terrain);
}

static vf_status fill_tile(game *state)
{
    const vf_tile tile = {.grid = {.width = GAME_SIDE, .height = GAME_SIDE}};
    return vf_terrain_tile(state->terrain, &tile,
                           &(vf_terrain_layers){.heights = numbers, .regions = ids});
}

// clang-format off
#define STEP(take) {#take, take}
// clang-format on

const game_step opening_steps[] = {STEP(create_context),
                                   STEP(create_diagram),
                                   STEP(set_units),
                                   STEP(create_graph),
                                   STEP(create_network),
                                   STEP(create_roadmap),
                                   STEP(create_map),
                                   STEP(create_network_search),
                                   STEP(create_roadmap_search),
                                   STEP(create_map_search),
                                   STEP(create_flood),
                                   STEP(create_buffered_flood),
                                   {NULL, NULL}};

const game_step frame_steps[] = {
    STEP(set_units),      STEP(locate_few),     STEP(locate_many),           STEP(rasterize),
    STEP(jump_flood),     STEP(submit_nearest), STEP(list_within),           STEP(rebuild_graph),
    STEP(update_network), STEP(update_roadmap), STEP(find_routes),           STEP(set_flood_sites),
    STEP(swap_flood),     STEP(cast_rays),      STEP(find_enemies_in_sight), {NULL, NULL}};

const game_step editing_steps[] = {STEP(insert_site),
                                   STEP(update_network),
                                   STEP(move_site),
                                   STEP(remove_site),
                                   STEP(relax),
                                   STEP(follow_graph),
                                   STEP(update_network),
                                   STEP(update_roadmap),
                                   STEP(block_region),
                                   STEP(build_on_map),
                                   STEP(pave_map),
                                   STEP(swap_flood),
                                   STEP(find_patrols),
                                   STEP(insert_flood_site),
                                   STEP(find_drops),
                                   STEP(find_discs_in_flood),
                                   STEP(find_circles_in_flood),
                                   STEP(find_spawn_in_flood),
                                   STEP(lay_sites_out),
                                   STEP(create_raster_graph),
                                   STEP(grow_regions),
                                   STEP(rebuild_raster_graph),
                                   STEP(measure_shapes),
                                   STEP(capture_frame),
                                   STEP(create_terrain),
                                   STEP(fill_tile),
                                   {NULL, NULL}};

void close_game(game *state)
{
    vf_capture_destroy(state->capture);
    vf_terrain_destroy(state->terrain);
    vf_flood_destroy(state->buffered_flood);
    vf_flood_destroy(state->flood);
    for (size_t i = 0; i < COUNT_OF(state->searches); i++) vf_search_destroy(state->searches[i]);
    vf_map_destroy(state->map);
    vf_roadmap_destroy(state->roadmap);
    vf_network_destroy(state->network);
    vf_raster_graph_destroy(state->raster_graph);
    vf_graph_destroy(state->graph);
    vf_diagram_destroy(state->diagram);
    vf_context_destroy(state->context);
}
