// Routes over costs and links, beside floods of the same map.
#include "map/followers.h"

enum {
    WIDTH = 48,
    HEIGHT = 40,
    LINKS = 5
};

static void paint_roads_and_swamps(rng *seeded, const maze *built)
{
    float costs[WIDTH * HEIGHT];
    assert_ok(vf_map_read(built->map, NULL, costs));
    const float choices[] = {0.25f, 0.5f, 3, 8, 50};
    for (int patch = 0; patch < 25; patch++) {
        const float cost = choices[rng_below(seeded, COUNT_OF(choices))];
        const uint32_t left = rng_below(seeded, WIDTH), low = rng_below(seeded, HEIGHT);
        const uint32_t width = cost > 1    ? 8
                               : patch % 2 ? 1
                                           : WIDTH,
                       height = cost > 1    ? 6
                                : patch % 2 ? HEIGHT
                                            : 2;
        for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
            if (i % WIDTH - left < width && i / WIDTH - low < height && !isinf(costs[i]))
                costs[i] = cost;
    }
    edit_maze(built, (vf_edit){VF_SET_GROUND, .cells = {0, 0, WIDTH, HEIGHT}, .costs = costs});
}

static void place_links(rng *seeded, const maze *built, vf_map_link links[LINKS])
{
    for (uint32_t id = 0; id < LINKS; id++) {
        vf_point from = place_for(seeded, built, 1), to = from;
        while (distance_between(from, to) == 0) to = place_for(seeded, built, 0.5f);
        links[id] = vf_map_link_between(from, to);
        if (id % 2) links[id].cost = (float)(id - 1);
        links[id].is_one_way = id == 1;
        if (id == 2) links[id].teams = 1 << 1;
        if (id == 3) links[id].max_radius = 0.4f;
        edit_maze(built, (vf_edit){VF_PLACE_LINK, id, .link = links[id]});
    }
}

// Sums the cells' costs at close samples. One on an edge counts the cheaper cell.
static double sampled_cost(const float *costs, vf_point from, vf_point to)
{
    const double length = distance_between(from, to);
    const int count = 1 + (int)(length * 200);
    double sum = 0;
    for (int i = 0; i < count; i++) {
        const double x = from.x + (to.x - from.x) * (i + 0.5) / count,
                     y = from.y + (to.y - from.y) * (i + 0.5) / count;
        double least = INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            const int column = (int)fmin(x + (corner % 2 ? 1e-9 : -1e-9), WIDTH - 1),
                      row = (int)fmin(y + (corner / 2 ? 1e-9 : -1e-9), HEIGHT - 1);
            least = fmin(least, costs[row * WIDTH + column]);
        }
        sum += fmin(least, 50) * length / count;
    }
    return sum;
}

static bool is_at(vf_point a, vf_point b)
{
    return a.x == b.x && a.y == b.y;
}

static void assert_may_take(vf_map_link link, vf_point from, vf_point to, vf_route_query query)
{
    assert_true(link.teams >> query.team & 1 && query.clearance <= link.max_radius);
    assert_true((is_at(from, link.from) && is_at(to, link.to)) ||
                (!link.is_one_way && is_at(from, link.to) && is_at(to, link.from)));
}

// A flood goes between the centres of cells, so a route may cost more by its way to and from them.
static void assert_costs_as_the_flood(const maze *built, vf_route_query query,
                                      const vf_map_link *links, float flood_cost)
{
    float costs[WIDTH * HEIGHT];
    assert_ok(vf_map_read(built->map, NULL, costs));
    const vf_route route = route_for(built->search, query);
    assert_true(is_at(route.points[0], query.from) &&
                is_at(route.points[route.count - 1], query.to));
    assert_keeps_off_walls(built, route, query.clearance);

    double cost = 0, off_centre = 0;
    for (uint32_t i = 0; i < route.count; i++) {
        const vf_point at = route.points[i];
        const bool takes_link = route.links && route.links[i] != VF_NO_LINK;
        if (takes_link) assert_may_take(links[route.links[i]], at, route.points[i + 1], query);
        if (i + 1 < route.count)
            cost += takes_link ? links[route.links[i]].cost
                               : sampled_cost(costs, at, route.points[i + 1]);
        if (i == 0 || i + 1 == route.count || takes_link ||
            (route.links && route.links[i - 1] != VF_NO_LINK))
            off_centre +=
                sampled_cost(costs, at, (vf_point){floorf(at.x) + 0.5f, floorf(at.y) + 0.5f});
    }
    assert_true(fabs(route.cost - cost) <= 0.01 * cost + 0.5);
    if (flood_cost > 10 && route.cost > 1.05 * flood_cost + off_centre)
        fail_msg("a radius of %g from (%.9g, %.9g) costs %g beside the flood's %g", query.clearance,
                 query.from.x, query.from.y, route.cost, flood_cost);
}

static void routes_exist_and_cost_as_floods_say_and_followers_arrive(void **state)
{
    (void)state;
    size_t found = 0, linked = 0;
    for (uint64_t seed = 0; seed < 72 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = maze_of(random_grid(WIDTH, HEIGHT, seed));
        vf_map_link links[LINKS] = {0};
        if (seed % 3 != 0) paint_roads_and_swamps(&seeded, &built);
        if (seed % 3 != 1) place_links(&seeded, &built, links);
        vf_route_query query = random_query(&seeded, &built.cells);
        query.team = rng_below(&seeded, 2);
        query.to = place_for(&seeded, &built, query.clearance);
        vf_flood *flood =
            flood_to(&built, (vf_flood_site){.position = query.to}, query.clearance, query.team);
        for (size_t i = 0; i < 10; i++) {
            query.from = place_for(&seeded, &built, query.clearance);
            if (!assert_agree(&built, flood, query)) continue;
            assert_costs_as_the_flood(&built, query, links, fields_at(flood, query.from).cost);
            assert_true(follow_flow(&built, flood, query, 0.2f, links) < 0.08f);
            found++;
            linked += route_for(built.search, query).links != NULL;
        }
        vf_flood_destroy(flood);
        free_maze(&built);
    }
    assert_true(found > 200 && linked > 40);
}

static maze two_yards(void)
{
    maze built = open_maze(20, 10, 1);
    const vf_rect walls[] = {{10, 0, 11, 10}, {15, 0, 16, 10}};
    for (uint32_t id = 0; id < COUNT_OF(walls); id++)
        edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, id, .area = walls[id]});
    vf_map_link gate = vf_map_link_between((vf_point){9, 5}, (vf_point){12, 5});
    gate.teams = 1 << 3;
    gate.is_one_way = true;
    edit_maze(&built, (vf_edit){VF_PLACE_LINK, 77, .link = gate});
    return built;
}

static void a_gate_lets_one_team_through_one_way(void **state)
{
    (void)state;
    maze built = two_yards();
    vf_route_query query = query_between((vf_point){2, 5}, (vf_point){14, 5}, VF_ROUTE_SHORTEST);
    assert_int_equal(route_for(built.search, query).outcome, VF_OUTCOME_NO_ROUTE);
    query.team = 3;
    vf_route route = route_for(built.search, query);
    assert_true(route.count == 4 && route.cost == 12);
    assert_memory_equal(route.links, ((uint32_t[]){VF_NO_LINK, 77, VF_NO_LINK, VF_NO_LINK}),
                        4 * sizeof(uint32_t));

    query.to.x = 18;
    query.approach = true;
    route = route_for(built.search, query);
    assert_true(route.outcome == VF_OUTCOME_NO_ROUTE &&
                is_at(route.points[route.count - 1], (vf_point){15, 5}));

    query = query_between((vf_point){14, 5}, (vf_point){2, 5}, VF_ROUTE_SHORTEST);
    query.team = 3;
    assert_int_equal(route_for(built.search, query).outcome, VF_OUTCOME_NO_ROUTE);
    free_maze(&built);
}

// The step round the wall's corner is diagonal, and passes a swamp that is dear to leave towards
// it.
static void a_follower_that_strays_into_a_swamp_is_not_sent_back(void **state)
{
    (void)state;
    maze built = open_maze(12, 10, 1);
    edit_maze(&built, (vf_edit){VF_FILL_GROUND, .area = {2, 0, 6, 5}, .cost = 50});
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, .area = {4, 6, 5, 10}});
    vf_route_query query =
        query_between((vf_point){9, 2}, (vf_point){1.5f, 7.5f}, VF_ROUTE_SHORTEST);
    query.clearance = 1;
    vf_flood *flood = flood_to(&built, (vf_flood_site){.position = query.to}, 1, 0);
    for (int start = 0; start < 20; start++) {
        query.from = (vf_point){6.1f, 4.5f + (float)start / 40};
        assert_true(follow_flow(&built, flood, query, 0.2f, NULL) < 0.04f);
    }
    vf_flood_destroy(flood);
    free_maze(&built);
}

static void a_tie_between_ends_goes_by_costs_and_links(void **state)
{
    (void)state;
    maze built = two_yards();
    vf_route_query query = query_between((vf_point){2, 5}, (vf_point){15.5f, 5}, VF_ROUTE_SHORTEST);
    query.snap = true;
    edit_maze(&built, (vf_edit){VF_PLACE_LINK, 1,
                                .link = vf_map_link_between(query.from, (vf_point){18, 5})});
    assert_true(route_for(built.search, query).cost == 16 + 2);

    edit_maze(&built, (vf_edit){VF_REMOVE_OBSTACLE, .id = 0});
    assert_true(route_for(built.search, query).cost == 13);
    edit_maze(&built, (vf_edit){VF_FILL_GROUND, .area = {10, 0, 12, 10}, .cost = 9});
    assert_true(route_for(built.search, query).cost == 16 + 2);
    free_maze(&built);
}

static void a_sliced_approach_arrives_if_the_way_opens_meanwhile(void **state)
{
    (void)state;
    maze built = two_yards();
    edit_maze(&built, (vf_edit){VF_FILL_GROUND, .area = {3, 0, 4, 10}, .cost = 2});
    vf_route_query query = query_between((vf_point){1, 5}, (vf_point){14, 5}, VF_ROUTE_SHORTEST);
    query.approach = true;
    vf_route route;
    assert_ok(vf_search_begin(built.search, &query));
    assert_ok(vf_search_continue(built.search, 1, &route));
    edit_maze(&built, (vf_edit){VF_REMOVE_OBSTACLE, .id = 0});
    while (route.outcome == VF_OUTCOME_SEARCHING)
        assert_ok(vf_search_continue(built.search, 1, &route));
    assert_int_equal(route.outcome, VF_OUTCOME_FOUND);
    free_maze(&built);
}

// Each frame a hut moves to another place, which is often on the route so far.
static void a_sliced_search_finishes_on_a_map_that_changes_every_frame(void **state)
{
    (void)state;
    size_t found = 0;
    for (uint64_t seed = 0; seed < 60 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = maze_of(random_grid(WIDTH, HEIGHT, seed));
        vf_map_link links[LINKS];
        if (seed % 3 == 1) paint_roads_and_swamps(&seeded, &built);
        if (seed % 3 == 2) place_links(&seeded, &built, links);
        vf_route_query query = random_query(&seeded, &built.cells);
        query.snap = true;
        vf_route route = {.outcome = VF_OUTCOME_SEARCHING};
        assert_ok(vf_search_begin(built.search, &query));
        vf_rect hut = {0};
        for (int frame = 0; route.outcome == VF_OUTCOME_SEARCHING; frame++) {
            const vf_point at = rng_point(&seeded, grid_bounds(&built.cells));
            hut = (vf_rect){at.x, at.y, at.x + 5, at.y + 5};
            edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, .area = hut});
            assert_ok(vf_search_continue(built.search, 10, &route));
            assert_true(frame < 3 * WIDTH * HEIGHT / 10);
        }
        grid_fill(&built.cells, hut, true);
        const vf_outcome outcome = route.outcome;
        if (outcome == VF_OUTCOME_FOUND) assert_keeps_off_walls(&built, route, query.clearance);
        if (outcome != VF_OUTCOME_FOUND)
            assert_int_equal(outcome, route_for(built.search, query).outcome);
        found += outcome == VF_OUTCOME_FOUND;
        free_maze(&built);
    }
    assert_true(found > 25);
}

static void routes_over_costs_and_links_keep_their_bytes(void **state)
{
    (void)state;
    rng seeded = {1};
    maze built = maze_of(random_grid(WIDTH, HEIGHT, 3));
    vf_map_link links[LINKS];
    paint_roads_and_swamps(&seeded, &built);
    place_links(&seeded, &built, links);
    assert_int_equal(hash_of_maze(&built), 0xc9cf6b2e2512aeccu);
    free_maze(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_exist_and_cost_as_floods_say_and_followers_arrive),
        cmocka_unit_test(a_gate_lets_one_team_through_one_way),
        cmocka_unit_test(a_follower_that_strays_into_a_swamp_is_not_sent_back),
        cmocka_unit_test(a_tie_between_ends_goes_by_costs_and_links),
        cmocka_unit_test(a_sliced_approach_arrives_if_the_way_opens_meanwhile),
        cmocka_unit_test(a_sliced_search_finishes_on_a_map_that_changes_every_frame),
        cmocka_unit_test(routes_over_costs_and_links_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
