#include "route/grid.h"

// One of each world, and a search of each.
typedef struct worlds {
    vf_graph *graph;
    vf_network *network;
    vf_roadmap *roadmap;
    vf_map *map;
    vf_search *searches[3];
} worlds;

typedef struct bench {
    recorder record;
    vf_context *context;
    scene sites;
    grid map;
    worlds all;
} bench;

enum {
    SITES = 300,
    SIDE = 64,
    QUERIES = 12
};

static void open_bench(bench *setup, layout kind)
{
    *setup = (bench){.sites = scene_from_layout(kind, SITES), .map = random_grid(SIDE, SIDE, 3)};
    vf_context_options options = watched_by(&setup->record);
    options.threads = 2;
    assert_ok(vf_context_create(&options, &setup->context));
    setup->all.graph = graph_of(setup->context, &setup->sites);
}

static vf_status create_worlds(bench *setup)
{
    worlds *all = &setup->all;
    const vf_map_options map = {SIDE, SIDE, .cell_size = (float)LAYOUT_SIDE / SIDE,
                                .walls = setup->map.cells};
    vf_status status =
        vf_network_create(all->graph, &(vf_network_options){NULL, 900}, &all->network);
    if (status == VF_OK) status = vf_roadmap_create(all->graph, &all->roadmap);
    if (status == VF_OK) status = vf_map_create(setup->context, &map, &all->map);
    if (status == VF_OK) status = vf_network_create_search(all->network, &all->searches[0]);
    if (status == VF_OK) status = vf_roadmap_create_search(all->roadmap, &all->searches[1]);
    if (status == VF_OK) status = vf_map_create_search(all->map, &all->searches[2]);
    return status;
}

static void destroy_worlds(worlds *all)
{
    for (size_t i = 0; i < 3; i++) vf_search_destroy(all->searches[i]);
    vf_map_destroy(all->map);
    vf_roadmap_destroy(all->roadmap);
    vf_network_destroy(all->network);
    *all = (worlds){.graph = all->graph};
}

static void close_bench(bench *setup)
{
    destroy_worlds(&setup->all);
    vf_graph_destroy(setup->all.graph);
    vf_context_destroy(setup->context);
    assert_int_equal(setup->record.bytes, 0);
    scene_free(&setup->sites);
    free(setup->map.cells);
}

// Makes a call, and makes it again if it ran out of memory.
#define INSIST(call)                                                                               \
    do {                                                                                           \
        const vf_status first_try = (call);                                                        \
        assert_ok(first_try == VF_ERROR_MEMORY ? (call) : first_try);                              \
    } while (0)

static uint64_t hash_of_searches(const worlds *all)
{
    uint64_t hash = HASH_START;
    for (size_t world = 0; world < 3; world++) {
        rng seeded = {world};
        vf_route_query queries[QUERIES];
        vf_route routes[QUERIES];
        for (size_t i = 0; i < QUERIES; i++) {
            const vf_point from = rng_point(&seeded, (vf_rect){0, 0, 900, LAYOUT_SIDE});
            queries[i] = query_between(from, (vf_point){4000, 2000},
                                       world ? VF_ROUTE_SHORTEST : VF_ROUTE_ZONED);
            queries[i].clearance = world ? 40 : 0;
            queries[i].snap = true;
            queries[i].team = (uint32_t)i;
        }
        INSIST(vf_search_find(all->searches[world], queries, routes));
        hash = hash_route(hash, routes[0]);
        INSIST(vf_search_find_all(all->searches[world], queries, QUERIES, routes));
        for (size_t i = 0; i < QUERIES; i++) hash = hash_route(hash, routes[i]);
    }
    return hash;
}

static uint64_t play(bench *setup)
{
    worlds *all = &setup->all;
    if (create_worlds(setup) == VF_ERROR_MEMORY) {
        destroy_worlds(all);
        assert_ok(create_worlds(setup));
    }
    INSIST(vf_graph_insert(all->graph, (vf_point){2000, 2000}, &(uint32_t){2 * SITES}));
    INSIST(vf_network_update(all->network));
    INSIST(vf_roadmap_update(all->roadmap));
    vf_map_link gate = vf_map_link_between((vf_point){1400, 2000}, (vf_point){2600, 2000});
    gate.teams = 1 << 0;
    const vf_edit edits[] = {{VF_PLACE_OBSTACLE, 1, .area = {1500, 1000, 2500, 3000}},
                             {VF_PLACE_LINK, 1, .link = gate}};
    INSIST(vf_map_edit(all->map, edits, COUNT_OF(edits)));
    return hash_of_searches(all);
}

static void any_allocation_may_fail_and_nothing_is_lost(void **state)
{
    (void)state;
    bench setup;
    open_bench(&setup, LAYOUT_UNIFORM);
    const uint64_t expected = play(&setup);
    close_bench(&setup);

    for (size_t failing = 1, has_failed = 1; has_failed; failing++) {
        open_bench(&setup, LAYOUT_UNIFORM);
        setup.record.failing_allocation = setup.record.allocations + failing;
        assert_int_equal(play(&setup), expected);
        has_failed = setup.record.errors;
        close_bench(&setup);
    }
}

static void warm_searches_and_edits_allocate_nothing(void **state)
{
    (void)state;
    bench setup;
    open_bench(&setup, LAYOUT_UNIFORM);
    play(&setup);
    size_t allocations = 0;
    for (int frame = 0; frame < 6; frame++) {
        if (frame == 2) allocations = setup.record.allocations;
        const vf_edit door = {frame % 2 ? VF_REMOVE_OBSTACLE : VF_PLACE_OBSTACLE, 2,
                              .area = {500, 500, 700, 700}};
        assert_ok(vf_map_edit(setup.all.map, &door, 1));
        assert_ok(vf_graph_move(setup.all.graph, 7, (vf_point){frame % 2 ? 1000 : 1100, 1000}));
        assert_ok(vf_network_update(setup.all.network));
        assert_ok(vf_roadmap_update(setup.all.roadmap));
        hash_of_searches(&setup.all);
    }
    assert_int_equal(setup.record.allocations, allocations);
    close_bench(&setup);
}

// Where the goal is shut off, a search looks everywhere else.
static void ask_hard_queries(const worlds *all, rng *seeded)
{
    const vf_rect area = {0, 0, LAYOUT_SIDE, LAYOUT_SIDE};
    const vf_route_kind kinds[] = {VF_ROUTE_CELLS, VF_ROUTE_ZONED, VF_ROUTE_SHORTEST,
                                   VF_ROUTE_SAFEST};
    for (size_t i = 0; i < 40; i++) {
        const vf_point from = rng_point(seeded, area);
        vf_route_query query = query_between(from, rng_point(seeded, area), kinds[i % 3]);
        query.snap = query.approach = true;
        route_for(all->searches[0], query);

        query.kind = kinds[2 + i % 2];
        query.clearance = rng_between(seeded, 0, 150);
        query.caution = i % 5 ? 0 : 100;
        route_for(all->searches[1], query);
    }
}

static void new_searches_reserve_enough_for_any_layout(void **state)
{
    (void)state;
    rng seeded = {1};
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        bench setup;
        open_bench(&setup, kind);
        assert_ok(create_worlds(&setup));
        for (uint32_t id = 0; id < SITES; id += 3)
            assert_ok(vf_network_set_cost(setup.all.network, id, id % 2 ? 9 : INFINITY));

        const size_t allocations = setup.record.allocations;
        ask_hard_queries(&setup.all, &seeded);
        if (setup.record.allocations != allocations)
            fail_msg("a search allocated on the layout \"%s\"", layout_name(kind));
        close_bench(&setup);
    }
}

static void assert_refused(bench *setup, vf_status status, const char *cause)
{
    assert_int_equal(status, VF_ERROR_ARGUMENT);
    assert_error_says(&setup->record, cause);
}

static void bad_costs_are_named(void **state)
{
    (void)state;
    bench setup;
    open_bench(&setup, LAYOUT_UNIFORM);
    worlds *all = &setup.all;
    float costs[SITES] = {[17] = NAN};
    assert_refused(&setup,
                   vf_network_create(all->graph, &(vf_network_options){costs, 0}, &all->network),
                   "region 17 cannot cost nan");

    assert_ok(create_worlds(&setup));
    assert_refused(&setup, vf_network_set_cost(all->network, 5, -1), "region 5 cannot cost -1");
    assert_refused(&setup, vf_network_set_cost(all->network, SITES, 1), "no region 300");
    close_bench(&setup);
}

static vf_status network_from(bench *setup, const vf_adjacency *adjacency)
{
    return vf_network_create_from_adjacency(setup->context, adjacency, NULL, &setup->all.network);
}

static void bad_links_starts_and_positions_are_named(void **state)
{
    (void)state;
    bench setup;
    open_bench(&setup, LAYOUT_UNIFORM);
    vf_point positions[] = {{0, 0}, {3, 4}};
    uint32_t starts[] = {0, 1, 2};
    vf_link links[] = {{1, 3}, {0, 5}};
    const vf_adjacency pair = {2, positions, starts, links, 2};
    assert_refused(&setup, network_from(&setup, &pair), "from region 0 to 1 is 3 long");
    links[0] = (vf_link){2, 5};
    assert_refused(&setup, network_from(&setup, &pair), "region 0 has a link to 2");
    links[0] = (vf_link){1, 5};

    starts[1] = 1000;
    assert_refused(&setup, network_from(&setup, &pair), "region 1's links end before they start");
    starts[1] = 1;

    positions[1].x = NAN;
    assert_refused(&setup, network_from(&setup, &pair), "do not both have positions");
    positions[1].x = INFINITY;
    assert_int_equal(network_from(&setup, &pair), VF_ERROR_SITE);
    assert_error_says(&setup.record, "region 1 is at (inf, 4)");
    positions[1].x = 3;

    assert_ok(network_from(&setup, &pair));
    close_bench(&setup);
}

static void a_bad_query_is_an_error_alone_but_not_in_a_batch(void **state)
{
    (void)state;
    bench setup;
    open_bench(&setup, LAYOUT_UNIFORM);
    assert_ok(create_worlds(&setup));
    vf_route_query queries[4];
    for (size_t i = 0; i < 4; i++)
        queries[i] = query_between((vf_point){1, 1}, (vf_point){9, 9}, VF_ROUTE_SHORTEST);
    queries[0].clearance = NAN;
    queries[1].from.x = NAN;
    queries[2].to.y = -1;

    vf_route routes[4];
    for (size_t world = 0; world < 3; world++) {
        vf_search *search = setup.all.searches[world];
        assert_refused(&setup, vf_search_continue(search, 1, routes), "vf_search_begin");
        assert_refused(&setup, vf_search_find(search, queries, routes), "clearance");
        assert_ok(vf_search_find_all(search, queries, 4, routes));
        assert_int_equal(routes[0].outcome, VF_OUTCOME_BAD_QUERY);
        assert_int_equal(routes[1].outcome, VF_OUTCOME_START_OUTSIDE);
        assert_int_equal(routes[2].outcome, VF_OUTCOME_GOAL_OUTSIDE);
        assert_int_equal(routes[3].outcome, VF_OUTCOME_FOUND);
    }

    assert_ok(vf_graph_remove(setup.all.graph, 0));
    for (size_t world = 0; world < 2; world++)
        assert_refused(&setup, vf_search_find(setup.all.searches[world], &queries[3], routes),
                       "the graph has changed");
    close_bench(&setup);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_and_nothing_is_lost),
        cmocka_unit_test(warm_searches_and_edits_allocate_nothing),
        cmocka_unit_test(new_searches_reserve_enough_for_any_layout),
        cmocka_unit_test(bad_costs_are_named),
        cmocka_unit_test(bad_links_starts_and_positions_are_named),
        cmocka_unit_test(a_bad_query_is_an_error_alone_but_not_in_a_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
