// What a C programmer gets from `= {0}`, and from failures when there is no log.
#include "base/platform.h"
#include "support/answers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SIDE = 4,
    PIXELS = SIDE * SIDE
};

static const vf_point sites[] = {{100, 100}, {900, 100}, {500, 900}};

static vf_context *context;
static vf_diagram *diagram;
static uint32_t ids[PIXELS];

static int open_world(void **state)
{
    (void)state;
    return vf_context_create(&(vf_context_options){0}, &context) ||
           vf_diagram_create(context, NULL, &diagram) ||
           vf_diagram_set_sites(diagram, packed(sites, COUNT_OF(sites)));
}

static int close_world(void **state)
{
    (void)state;
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return 0;
}

static void assert_refused(vf_status status, const char *words)
{
    assert_int_not_equal(status, VF_OK);
    if (!strstr(vf_last_error(), words)) fail_msg("\"%s\" lacks \"%s\"", vf_last_error(), words);
}

static void check_diagrams_and_rasters(void)
{
    vf_diagram *made;
    vf_diagram_options world = {0};
    assert_refused(vf_diagram_create(context, &world, &made), "bounds");
    world = (vf_diagram_options){.bounds = {0, 0, 9, 9}, .warp = {.amplitude = 1}};
    assert_refused(vf_diagram_create(context, &world, &made), "wavelength");
    world.warp.wavelength = 4;
    assert_refused(vf_diagram_create(context, &world, &made), "octaves");

    const vf_fields out = {.regions = ids};
    vf_raster_options raster = {0};
    assert_refused(vf_diagram_rasterize(diagram, &raster, &out), "no pixels");
    raster.width = raster.height = SIDE;
    assert_ok(vf_diagram_rasterize(diagram, &raster, &out));
    assert_int_equal(ids[SIDE - 1], 1);
    raster.method = VF_METHOD_JUMP_FLOOD;
    assert_refused(vf_diagram_rasterize(diagram, &raster, &out), "flood_passes is 0");

    vf_growth_options growth = {0};
    assert_refused(vf_diagram_grow(diagram, &growth, ids, NULL), "no pixels");
    growth.grid.width = growth.grid.height = SIDE;
    assert_refused(vf_diagram_grow(diagram, &growth, ids, NULL), "roughness is 0");

    vf_raster_graph *graph;
    vf_region_raster pixels = {0};
    assert_refused(vf_raster_graph_create(context, &pixels, NULL, &graph), "regions are NULL");
    pixels = (vf_region_raster){.regions = ids, .grid = growth.grid};
    assert_ok(vf_raster_graph_create(context, &pixels, &(vf_raster_graph_options){0}, &graph));
    assert_int_equal(vf_raster_graph_lists(graph).region_count, COUNT_OF(sites));
    vf_raster_graph_destroy(graph);
}

static void check_queries(void)
{
    size_t size;
    vf_query query = {0};
    assert_refused(vf_diagram_nearest(diagram, &query, 1, ids, NULL), "reach is 0");
    assert_refused(vf_diagram_capture(diagram, &(vf_exchange){.k = 1}, NULL, 0, &size),
                   "reach is 0");
    assert_ok(vf_diagram_capture(diagram, &(vf_exchange){0}, NULL, 0, &size));
    query.reach = 5;
    assert_refused(vf_diagram_count_within(diagram, &query, ids), "teams is 0");
}

static void check_layouts_and_maps(void)
{
    vf_point site;
    vf_layout_options scatter = {0};
    assert_refused(vf_layout_sites(context, &scatter, &site, 1), "bounds");
    scatter = (vf_layout_options){.bounds = {0, 0, 9, 9}, .layout = VF_LAYOUT_JITTER};
    assert_refused(vf_layout_sites(context, &scatter, &site, 1), "jitter is 0");

    vf_map *map;
    vf_map_options options = {0};
    assert_refused(vf_map_create(context, &options, &map), "no cells");
    options.width = options.height = SIDE;
    assert_refused(vf_map_create(context, &options, &map), "cell size");
    options.cell_size = 1;
    assert_ok(vf_map_create(context, &options, &map));
    assert_refused(vf_map_edit(map, &(vf_edit){0}, 1), "edit 0: 0 is not a vf_edit_kind");
    assert_refused(vf_map_edit(map, &(vf_edit){VF_FILL_GROUND, .area = {0, 0, 1, 1}}, 1),
                   "costs 0");
    vf_edit bridge = {VF_PLACE_LINK, .link = {.to = {1, 1}}};
    assert_refused(vf_map_edit(map, &bridge, 1), "cost is 0");
    bridge.link.cost = 1;
    assert_refused(vf_map_edit(map, &bridge, 1), "max_radius is 0");
    bridge.link.max_radius = 1;
    assert_refused(vf_map_edit(map, &bridge, 1), "teams is 0");

    vf_flood *flood;
    assert_refused(vf_flood_create(map, &(vf_flood_options){0}, &flood), "reach is 0");
    vf_map_destroy(map);
}

static void check_routes(void)
{
    vf_graph *graph;
    vf_network *network;
    vf_roadmap *roadmap;
    vf_search *search;
    vf_route route;
    assert_ok(vf_graph_create(diagram, &graph));
    assert_ok(vf_network_create(graph, &(vf_network_options){0}, &network));
    assert_ok(vf_network_create_search(network, &search));
    vf_route_query query = {0};
    assert_refused(vf_search_find(search, &query, &route), "from_region or to_region is 0");
    assert_ok(vf_search_find_all(search, &query, 1, &route));
    assert_int_equal(route.outcome, VF_OUTCOME_BAD_QUERY);
    vf_search_destroy(search);

    assert_ok(vf_roadmap_create(graph, &roadmap));
    assert_ok(vf_roadmap_create_search(roadmap, &search));
    query.to = (vf_point){30, 40};
    assert_ok(vf_search_find(search, &query, &route));
    assert_true(route.length == 50);
    query.kind = VF_ROUTE_PATROL;
    assert_refused(vf_search_find(search, &query, &route), "stretch");
    vf_search_destroy(search);
    vf_roadmap_destroy(roadmap);
    vf_network_destroy(network);
    vf_graph_destroy(graph);
}

static void check_terrains(void)
{
    vf_terrain *terrain;
    vf_terrain_options options = {0};
    assert_refused(vf_terrain_create(context, &options, &terrain), "extent");
    options.extent = (vf_point){900, 900};
    assert_refused(vf_terrain_create(context, &options, &terrain), "plan size");
    options.plan_size = 32;
    assert_refused(vf_terrain_create(context, &options, &terrain), "min_height is 0");
    options.min_height = -50;
    assert_refused(vf_terrain_create(context, &options, &terrain), "max_height is 0");
    options.max_height = 200;
    assert_refused(vf_terrain_create(context, &options, &terrain), "mountain_level is 0");
    options.mountain_level = NAN;
    assert_refused(vf_terrain_create(context, &options, &terrain), "town_count is 0");
    options.town_count = 1;
    options.sites = &(vf_terrain_site){0};
    options.site_count = 1;
    assert_refused(vf_terrain_create(context, &options, &terrain), "site 0's height or biome");
    options.site_count = 0;
    assert_ok(vf_terrain_create(context, &options, &terrain));
    assert_refused(vf_terrain_tile(terrain, &(vf_tile){0}, &(vf_terrain_layers){0}), "0 by 0");
    vf_terrain_destroy(terrain);
}

// The context is from zeroed options too. backend/queue_test.c has vf_cl_query, which needs a
// queue.
static void every_zeroed_option_is_its_default_or_is_refused_by_name(void **state)
{
    (void)state;
    check_diagrams_and_rasters();
    check_queries();
    check_layouts_and_maps();
    check_routes();
    check_terrains();
}

static void a_zero_that_is_meant_is_taken_as_written(void **state)
{
    (void)state;
    const vf_point agents[] = {sites[1], {901, 100}};
    vf_query queries[] = {vf_query_from(packed(agents, 2)),
                          {packed(agents, 2), .teams = VF_ALL_TEAMS, .allows_zeros = true}};
    for (vf_query *query = queries; query < queries + COUNT_OF(queries); query++) {
        query->reach = 0;
        assert_ok(vf_diagram_nearest(diagram, query, 1, ids, NULL));
        assert_true(ids[0] == 1 && ids[1] == VF_NO_REGION);
        query->teams = 0;
        assert_ok(vf_diagram_nearest(diagram, query, 1, ids, NULL));
        assert_int_equal(ids[0], VF_NO_REGION);
    }
}

static void failures_without_a_context_have_a_cause(void **state)
{
    (void)state;
    vf_context *made;
    assert_refused(vf_context_create(&(vf_context_options){.threads = 5000}, &made),
                   "5000 threads");
    assert_refused(vf_diagram_set_sites(NULL, (vf_points){0}), "the diagram is NULL");
}

typedef struct caller {
    vf_thread thread;
    size_t bad_site;
    bool began_empty;
    int wrong_causes;
} caller;

static void fail_often(void *data)
{
    caller *self = data;
    self->began_empty = !*vf_last_error();
    vf_point points[PIXELS] = {0};
    points[self->bad_site].x = NAN;
    char words[32];
    snprintf(words, sizeof words, "site %d is", (int)self->bad_site);
    vf_diagram *own;
    self->wrong_causes = vf_diagram_create(context, NULL, &own) != VF_OK;
    for (int i = 0; i < 2000; i++) {
        vf_diagram_set_sites(own, packed(points, PIXELS));
        self->wrong_causes += !strstr(vf_last_error(), words);
    }
    vf_diagram_destroy(own);
}

static void each_thread_has_its_own_cause(void **state)
{
    (void)state;
    assert_refused(vf_flood_remove(NULL, 0), "the flood is NULL");
    caller callers[4];
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        callers[i] = (caller){{.main = fail_often, .data = &callers[i]}, .bad_site = i};
        assert_true(vf_thread_start(&callers[i].thread));
    }
    for (size_t i = 0; i < COUNT_OF(callers); i++) vf_thread_join(&callers[i].thread);
    for (size_t i = 0; i < COUNT_OF(callers); i++)
        assert_true(callers[i].began_empty && callers[i].wrong_causes == 0);
    assert_string_equal(vf_last_error(), "the flood is NULL");
}

static void a_failed_request_gives_its_cause_to_the_thread_that_waits(void **state)
{
    (void)state;
    recorder record = {0};
    vf_context_options options = watched_by(&record);
    options.log = (vf_log){0};
    vf_context *own;
    assert_ok(vf_context_create(&options, &own));
    scene world = scene_from_layout(LAYOUT_UNIFORM, 5000);
    vf_diagram *crowd = diagram_of(own, &world, NO_WARP);
    const vf_query query = vf_query_from(packed(world.sites, world.count));
    uint32_t *nearest = new_array(world.count, sizeof *nearest);

    vf_request *request;
    record.failing_allocation = record.allocations + 2; // The first is the request's own.
    assert_ok(vf_diagram_submit_nearest(crowd, &query, 1, nearest, NULL, &request));
    assert_refused(vf_request_wait(request), "out of memory");
    free(nearest);
    vf_diagram_destroy(crowd);
    vf_context_destroy(own);
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_zeroed_option_is_its_default_or_is_refused_by_name),
        cmocka_unit_test(a_zero_that_is_meant_is_taken_as_written),
        cmocka_unit_test(failures_without_a_context_have_a_cause),
        cmocka_unit_test(each_thread_has_its_own_cause),
        cmocka_unit_test(a_failed_request_gives_its_cause_to_the_thread_that_waits),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
