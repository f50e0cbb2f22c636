#include "route/checks.h"

enum {
    MOST_IDS = 1600,
    QUERIES = 60
};

#define ZONE_SIZE 500

typedef struct land {
    scene world;
    float costs[MOST_IDS];
    vf_graph *graph;
    vf_network *network;
    vf_search *search;
} land;

static float random_cost(rng *seeded, uint32_t percent_blocked)
{
    return rng_below(seeded, 100) < percent_blocked ? INFINITY : rng_between(seeded, 0.5f, 4);
}

static void open_land(land *ground)
{
    const vf_network_options options = {ground->costs, ZONE_SIZE};
    assert_ok(vf_network_create(ground->graph, &options, &ground->network));
    assert_ok(vf_network_create_search(ground->network, &ground->search));
}

static void close_land(land *ground)
{
    vf_search_destroy(ground->search);
    vf_network_destroy(ground->network);
}

static land land_of(layout kind, size_t count, uint32_t percent_blocked)
{
    land ground = {.world = scene_from_layout(kind, count)};
    rng seeded = {kind};
    for (size_t id = 0; id < MOST_IDS; id++)
        ground.costs[id] = id < count ? random_cost(&seeded, percent_blocked) : 1;
    ground.graph = graph_of(backends[1], &ground.world);
    open_land(&ground);
    return ground;
}

static void free_land(land *ground)
{
    close_land(ground);
    vf_graph_destroy(ground->graph);
    scene_free(&ground->world);
}

static vf_route_query random_query(rng *seeded, const land *ground, vf_route_kind kind)
{
    const vf_point from = rng_point(seeded, ground->world.bounds);
    return query_between(from, rng_point(seeded, ground->world.bounds), kind);
}

static double step_cost(const float *costs, uint32_t from, vf_link link)
{
    return link.length * ((double)costs[from] + costs[link.to]) / 2;
}

// Bellman-Ford: relaxes every link until nothing changes.
static void cheapest_from(const vf_adjacency *all, const float *costs, uint32_t start, double *best)
{
    for (size_t id = 0; id < MOST_IDS; id++) best[id] = id == start ? 0 : INFINITY;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t id = 0; id < all->region_count; id++) {
            for (uint32_t i = all->starts[id]; i < all->starts[id + 1]; i++) {
                const double cost = best[id] + step_cost(costs, id, all->links[i]);
                if (!(cost < best[all->links[i].to])) continue;
                best[all->links[i].to] = cost;
                has_changed = true;
            }
        }
    }
}

static void assert_chain(vf_route route, const vf_adjacency *all, const float *costs)
{
    double cost = 0;
    for (size_t i = 0; i < route.count; i++) {
        assert_true(distance_between(route.points[i], all->positions[route.regions[i]]) == 0);
        if (i == 0) continue;
        const uint32_t from = route.regions[i - 1];
        uint32_t link = all->starts[from];
        while (link < all->starts[from + 1] && all->links[link].to != route.regions[i]) link++;
        assert_true(link < all->starts[from + 1]);
        cost += step_cost(costs, from, all->links[link]);
    }
    assert_true(isfinite(cost) && fabs(route.cost - cost) <= 1e-9 * cost);
}

static void assert_cheapest(vf_search *search, const vf_adjacency *all, const float *costs,
                            vf_route_query query, uint32_t from, uint32_t to)
{
    double best[MOST_IDS];
    cheapest_from(all, costs, from, best);
    const vf_outcome expected = isinf(costs[from]) ? VF_OUTCOME_START_BLOCKED
                                : isinf(costs[to]) ? VF_OUTCOME_GOAL_BLOCKED
                                : isinf(best[to])  ? VF_OUTCOME_NO_ROUTE
                                                   : VF_OUTCOME_FOUND;
    for (query.kind = VF_ROUTE_CELLS; query.kind <= VF_ROUTE_ZONED; query.kind++) {
        const vf_route route = route_for(search, query);
        assert_int_equal(route.outcome, expected);
        if (expected != VF_OUTCOME_FOUND) continue;
        assert_chain(route, all, costs);
        assert_true(route.regions[0] == from && route.regions[route.count - 1] == to);
        if (query.kind == VF_ROUTE_CELLS) assert_true(route.cost <= best[to] * (1 + 1e-6));
    }
}

static void chains_cost_the_least_and_zones_find_them_all(void **state)
{
    (void)state;
    rng seeded = {1};
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        land ground = land_of(kind, 500, kind % 2 ? 10 : 40);
        tables all = tables_of(ground.graph);
        for (size_t i = 0; i < 30; i++) {
            const vf_route_query query = random_query(&seeded, &ground, VF_ROUTE_CELLS);
            assert_cheapest(ground.search, &all.adjacency, ground.costs, query,
                            vf_graph_region_at(ground.graph, query.from),
                            vf_graph_region_at(ground.graph, query.to));
        }
        tables_free(&all);
        free_land(&ground);
    }
}

static void the_graph_of_a_warped_raster_has_routes_too(void **state)
{
    (void)state;
    enum {
        SIDE = 200,
        SITES = 150
    };
    land ground = land_of(LAYOUT_UNIFORM, SITES, 20);
    vf_diagram *diagram = diagram_of(backends[1], &ground.world, (vf_warp){150, 500, 2, 1});
    const vf_raster_options size = raster_of(SIDE, SIDE);
    answers pixels = answers_of_raster(diagram, &size);
    const vf_region_raster raster = {pixels.fields.regions, {SIDE, SIDE, ground.world.bounds}, 0};
    vf_raster_graph *graph;
    assert_ok(
        vf_raster_graph_create(backends[1], &raster, &(vf_raster_graph_options){0, SITES}, &graph));
    const vf_adjacency all = vf_raster_graph_lists(graph).adjacency;

    close_land(&ground);
    assert_ok(vf_network_create_from_adjacency(
        backends[1], &all, &(vf_network_options){ground.costs, ZONE_SIZE}, &ground.network));
    assert_ok(vf_network_create_search(ground.network, &ground.search));
    rng seeded = {2};
    for (size_t i = 0; i < QUERIES; i++) {
        vf_route_query query = vf_route_query_default();
        query.from_region = raster.regions[rng_below(&seeded, pixels.count)];
        query.to_region = raster.regions[rng_below(&seeded, pixels.count)];
        assert_cheapest(ground.search, &all, ground.costs, query, query.from_region,
                        query.to_region);
    }
    vf_raster_graph_destroy(graph);
    answers_free(&pixels);
    vf_diagram_destroy(diagram);
    free_land(&ground);
}

static void of_two_links_between_regions_the_shorter_is_taken(void **state)
{
    (void)state;
    vf_link links[] = {{1, 5}, {1, 9}, {0, 9}, {0, 5}};
    const vf_adjacency pair = {2, (vf_point[]){{0, 0}, {3, 4}}, (uint32_t[]){0, 2, 4}, links, 4};
    land ground;
    assert_ok(vf_network_create_from_adjacency(backends[1], &pair, NULL, &ground.network));
    assert_ok(vf_network_create_search(ground.network, &ground.search));
    vf_route_query query = {.kind = VF_ROUTE_CELLS, .allows_zeros = true};
    for (query.from_region = 0; query.from_region < 2; query.from_region++) {
        query.to_region = 1 - query.from_region;
        assert_true(route_for(ground.search, query).cost == 5);
    }
    close_land(&ground);
}

static void a_line_cannot_start_in_a_region_beyond_the_bounds(void **state)
{
    (void)state;
    land ground = land_of(LAYOUT_OUTSIDE, 100, 0);
    size_t outside_count = 0;
    for (uint32_t id = 0; id < 100; id++) {
        vf_route_query query = {.from_region = id, .to_region = id, .allows_zeros = true};
        outside_count += route_for(ground.search, query).outcome == VF_OUTCOME_START_OUTSIDE;
        query.snap = true;
        const vf_route route = route_for(ground.search, query);
        assert_int_equal(route.count, 1);
        query.from = query.to = route.points[0];
        assert_line_arrives(route, query, ground.world.bounds);
    }
    assert_true(outside_count > 0);
    free_land(&ground);
}

static void a_line_may_end_where_a_cell_only_touches_the_bounds(void **state)
{
    (void)state;
    land ground = {.world = scene_with_tied_corners()};
    ground.graph = graph_of(backends[1], &ground.world);
    assert_ok(vf_network_create(ground.graph, NULL, &ground.network));
    assert_ok(vf_network_create_search(ground.network, &ground.search));
    assert_corners_are_joined(ground.search, ground.world.bounds, 0);
    free_land(&ground);
}

static void assert_stays_in_the_open(const land *ground, vf_route route)
{
    enum {
        SAMPLES = 100
    };
    for (size_t i = 1; i < route.count; i++) {
        const vf_point a = route.points[i - 1], b = route.points[i];
        for (int step = 0; step <= SAMPLES; step++) {
            const float share = (float)step / SAMPLES;
            const vf_point at = {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
            assert_true(isfinite(ground->costs[vf_graph_region_at(ground->graph, at)]));
        }
    }
}

static void lines_and_patrols_never_enter_a_blocked_cell(void **state)
{
    (void)state;
    rng seeded = {3};
    const layout kinds[] = {LAYOUT_UNIFORM, LAYOUT_LATTICE, LAYOUT_CLUSTERED, LAYOUT_OUTSIDE};
    size_t found = 0;
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        land ground = land_of(kinds[k], 400, 25);
        for (size_t i = 0; i < QUERIES; i++) {
            vf_route_query query = random_query(&seeded, &ground, VF_ROUTE_CELLS);
            const vf_outcome outcome = route_for(ground.search, query).outcome;
            query.kind = i % 4 ? VF_ROUTE_SHORTEST : VF_ROUTE_PATROL;
            const vf_route line = route_for(ground.search, query);
            assert_int_equal(line.outcome, outcome);
            if (outcome == VF_OUTCOME_FOUND) assert_line_arrives(line, query, ground.world.bounds);
            assert_stays_in_the_open(&ground, line);
            found += outcome == VF_OUTCOME_FOUND;

            query.snap = query.approach = true;
            const vf_route nearest = route_for(ground.search, query);
            assert_true(nearest.count > 0);
            assert_stays_in_the_open(&ground, nearest);
        }
        free_land(&ground);
    }
    assert_true(found > QUERIES);
}

static void an_approach_ends_in_the_nearest_region_that_can_be_reached(void **state)
{
    (void)state;
    rng seeded = {4};
    land ground = land_of(LAYOUT_UNIFORM, 400, 55);
    tables all = tables_of(ground.graph);
    size_t cut_off = 0;
    for (size_t i = 0; i < 2 * QUERIES; i++) {
        vf_route_query query =
            random_query(&seeded, &ground, i % 2 ? VF_ROUTE_CELLS : VF_ROUTE_ZONED);
        query.approach = true;
        const vf_route route = route_for(ground.search, query);
        if (route.outcome != VF_OUTCOME_NO_ROUTE) continue;
        cut_off++;
        assert_chain(route, &all.adjacency, ground.costs);
        double best[MOST_IDS];
        cheapest_from(&all.adjacency, ground.costs, route.regions[0], best);
        const double left = distance_between(route.points[route.count - 1], query.to);
        for (size_t id = 0; id < all.id_count; id++)
            assert_true(isinf(best[id]) ||
                        distance_between(ground.world.sites[id], query.to) >= left);
    }
    assert_true(cut_off > 5);
    tables_free(&all);
    free_land(&ground);
}

static void legs_end_at_the_next_zone_and_lead_to_the_goal(void **state)
{
    (void)state;
    rng seeded = {5};
    land ground = land_of(LAYOUT_UNIFORM, 1500, 20);
    size_t legs = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        vf_route_query query = random_query(&seeded, &ground, VF_ROUTE_LEG);
        const uint32_t goal = vf_graph_region_at(ground.graph, query.to);
        for (size_t taken = 0; query.from_region != goal; taken++, legs++) {
            const vf_route leg = route_for(ground.search, query);
            if (taken == 0 && leg.outcome != VF_OUTCOME_FOUND) break;
            assert_true(leg.outcome == VF_OUTCOME_FOUND && taken < 100);
            const uint32_t end = query.from_region = leg.regions[leg.count - 1];
            assert_true(end == goal ||
                        vf_network_zone(ground.network, end) !=
                            vf_network_zone(ground.network, leg.regions[leg.count - 2]));
        }
    }
    assert_true(legs > 2 * QUERIES);
    free_land(&ground);
}

static void a_leg_is_kept_only_while_the_goal_stays_near(void **state)
{
    (void)state;
    land ground = land_of(LAYOUT_UNIFORM, 1500, 0);
    const uint32_t goal = vf_graph_region_at(ground.graph, (vf_point){3500, 3500});
    const uint32_t leg_end = vf_graph_region_at(ground.graph, (vf_point){500, 500});
    vf_link near[32];
    size_t count;
    assert_ok(vf_graph_neighbours(ground.graph, goal, near, COUNT_OF(near), &count));
    for (size_t i = 0; i < count; i++) {
        assert_true(vf_network_keeps_leg(ground.network, leg_end, goal, near[i].to));
        assert_false(vf_network_keeps_leg(ground.network, goal, goal, near[i].to));
    }
    const uint32_t far_off = vf_graph_region_at(ground.graph, (vf_point){500, 3500});
    assert_false(vf_network_keeps_leg(ground.network, leg_end, goal, far_off));
    free_land(&ground);
}

static uint64_t hash_of_land(const land *ground)
{
    rng seeded = {6};
    vf_route_query queries[24];
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        queries[i] = random_query(&seeded, ground, (vf_route_kind)(i % 4));
        queries[i].snap = queries[i].approach = i % 3 > 0;
    }
    uint64_t hash = hash_of_answers(ground->search, queries, COUNT_OF(queries));
    for (uint32_t id = 0; id < MOST_IDS; id++)
        hash = hash_bytes(hash, &(uint32_t){vf_network_zone(ground->network, id)}, sizeof id);
    return hash;
}

static void edit_land(land *ground, rng *seeded)
{
    uint32_t id = rng_below(seeded, vf_graph_capacities(ground->graph).ids + 20);
    vf_point point = rng_point(seeded, ground->world.bounds);
    if (rng_below(seeded, 4) == 0) point = ground->world.sites[rng_below(seeded, 10)];
    const uint32_t choice = rng_below(seeded, 3);
    if (!vf_graph_is_active(ground->graph, id)) {
        assert_ok(vf_graph_insert(ground->graph, point, &id));
    } else if (choice == 0) {
        assert_ok(vf_graph_remove(ground->graph, id));
    } else if (choice == 1) {
        assert_ok(vf_graph_move(ground->graph, id, point));
    } else {
        assert_ok(vf_network_update(ground->network));
        ground->costs[id] = random_cost(seeded, 50);
        assert_ok(vf_network_set_cost(ground->network, id, ground->costs[id]));
    }
}

static void updated_zones_give_the_routes_of_fresh_ones(void **state)
{
    (void)state;
    rng seeded = {7};
    const layout kinds[] = {LAYOUT_UNIFORM, LAYOUT_LATTICE};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        land ground = land_of(kinds[k], 700, 25);
        for (size_t edit = 1; edit <= 600; edit++) {
            edit_land(&ground, &seeded);
            if (edit % 97 > 0) assert_ok(vf_network_update(ground.network));
            if (edit % 20 > 0) continue;
            land fresh = ground;
            open_land(&fresh);
            assert_int_equal(hash_of_land(&ground), hash_of_land(&fresh));
            close_land(&fresh);
        }
        free_land(&ground);
    }
}

static void routes_on_a_network_keep_their_bytes(void **state)
{
    (void)state;
    land ground = land_of(LAYOUT_UNIFORM, 1500, 20);
    assert_int_equal(hash_of_land(&ground), 0x6c672b9b9bb80f40u);
    free_land(&ground);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_cost_the_least_and_zones_find_them_all),
        cmocka_unit_test(the_graph_of_a_warped_raster_has_routes_too),
        cmocka_unit_test(of_two_links_between_regions_the_shorter_is_taken),
        cmocka_unit_test(a_line_cannot_start_in_a_region_beyond_the_bounds),
        cmocka_unit_test(a_line_may_end_where_a_cell_only_touches_the_bounds),
        cmocka_unit_test(lines_and_patrols_never_enter_a_blocked_cell),
        cmocka_unit_test(an_approach_ends_in_the_nearest_region_that_can_be_reached),
        cmocka_unit_test(legs_end_at_the_next_zone_and_lead_to_the_goal),
        cmocka_unit_test(a_leg_is_kept_only_while_the_goal_stays_near),
        cmocka_unit_test(updated_zones_give_the_routes_of_fresh_ones),
        cmocka_unit_test(routes_on_a_network_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
