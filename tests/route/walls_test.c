// Routes between the walls of a map that has no costs or links.
#include "route/maze.h"

static vf_outcome assert_right_answer(const maze *built, vf_route_query query)
{
    const grid *map = &built->cells;
    const vf_outcome expected = !fits(map, query.from, query.clearance) ? VF_OUTCOME_START_BLOCKED
                                : !fits(map, query.to, query.clearance) ? VF_OUTCOME_GOAL_BLOCKED
                                : grid_joins(map, query)                ? VF_OUTCOME_FOUND
                                                                        : VF_OUTCOME_NO_ROUTE;

    // With a budget of 0, only a route that needs A* is still unknown.
    vf_route route;
    assert_ok(vf_search_begin(built->search, &query));
    assert_ok(vf_search_continue(built->search, 0, &route));
    assert_int_equal(route.outcome == VF_OUTCOME_SEARCHING ? VF_OUTCOME_FOUND : route.outcome,
                     expected);
    if (expected != VF_OUTCOME_FOUND) return expected;

    route = route_for(built->search, query);
    assert_line_arrives(route, query, grid_bounds(map));
    assert_keeps_off_walls(built, route, query.clearance);
    return expected;
}

static void routes_keep_off_walls_and_exist_whenever_they_can(void **state)
{
    (void)state;
    size_t outcomes[VF_OUTCOME_BAD_QUERY] = {0};
    for (uint64_t seed = 0; seed < 60 * ROUNDS; seed++) {
        rng seeded = {seed};
        const int width = 1 + (int)rng_below(&seeded, 48);
        maze built = maze_of(random_grid(width, 1 + (int)rng_below(&seeded, 48), seed));
        for (size_t i = 0; i < 100; i++) {
            vf_route_query query = random_query(&seeded, &built.cells);
            for (int tries = 0; tries < 8 && !fits(&built.cells, query.from, query.clearance);
                 tries++)
                query.from = random_end(&seeded, &built.cells);
            if (i % 20 == 0) query.kind = VF_ROUTE_PATROL;
            outcomes[assert_right_answer(&built, query)]++;
        }
        free_maze(&built);
    }
    assert_true(outcomes[VF_OUTCOME_FOUND] > 1000 && outcomes[VF_OUTCOME_NO_ROUTE] > 100);
}

static void clearances_and_clear_lines_agree_with_the_cells(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 16 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = maze_of(random_grid(14, 12, seed));
        for (size_t i = 0; i < 500; i++) {
            const vf_route_query query = random_query(&seeded, &built.cells);
            const vf_point line[] = {query.from, query.to};
            const float expected = grid_allows(&built.cells, line, 1)
                                       ? (float)grid_clearance(&built.cells, line, 1)
                                       : -1;
            assert_true(fabsf(vf_map_clearance_at(built.map, query.from) - expected) < 1e-6f);

            const double kept = grid_clearance(&built.cells, line, 2);
            const bool is_clear = vf_map_is_clear(built.map, packed(line, 2), query.clearance);
            if (grid_allows(&built.cells, line, 2) && kept >= query.clearance)
                assert_true(is_clear);
            else if (kept == 0 || (kept > 1e-4 && fabs(kept - query.clearance) > 0.01))
                assert_false(is_clear);
        }
        free_maze(&built);
    }
}

// No point of a fine lattice that fits, and that is in reach if that is asked, may be nearer.
static void assert_nearest(const maze *built, vf_route_query query, vf_point found, bool in_reach)
{
    const grid *map = &built->cells;
    assert_true(fits(map, found, query.clearance));
    const vf_point wanted = query.to;
    query.snap = query.approach = false;
    for (int y = 0; y <= 4 * map->height; y++) {
        for (int x = 0; x <= 4 * map->width; x++) {
            query.to = (vf_point){(float)x / 4, (float)y / 4};
            if (distance_between(query.to, wanted) > distance_between(found, wanted) - 1e-4 ||
                !fits(map, query.to, query.clearance))
                continue;
            assert_true(in_reach);
            assert_int_equal(route_for(built->search, query).outcome, VF_OUTCOME_NO_ROUTE);
        }
    }
}

static void snaps_and_approaches_go_to_the_nearest_point(void **state)
{
    (void)state;
    size_t approaches = 0;
    for (uint64_t seed = 0; seed < 24 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = maze_of(random_grid(20, 16, seed));
        for (size_t i = 0; i < 20; i++) {
            vf_route_query query = random_query(&seeded, &built.cells);
            const vf_point goal = query.to;
            query.to = query.from = rng_point(&seeded, (vf_rect){-2, -2, 22, 18});
            query.snap = true;
            const vf_route still = route_for(built.search, query);
            if (still.outcome != VF_OUTCOME_FOUND) {
                for (int tries = 0; tries < 100; tries++)
                    assert_false(
                        fits(&built.cells, random_end(&seeded, &built.cells), query.clearance));
                continue;
            }
            query.from = still.points[0];
            assert_nearest(&built, query, query.from, false);

            query.to = goal;
            query.snap = false;
            query.approach = true;
            const vf_route route = route_for(built.search, query);
            if (route.outcome != VF_OUTCOME_NO_ROUTE) continue;
            approaches++;
            assert_keeps_off_walls(&built, route, query.clearance);
            assert_nearest(&built, query, route.points[route.count - 1], true);
        }
        free_maze(&built);
    }
    assert_true(approaches > 10);
}

static void edited_maps_give_the_routes_of_fresh_ones(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 8 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze edited = maze_of(random_grid(60, 50, seed));
        for (size_t edit = 1; edit <= 80; edit++) {
            const float most = edit % 20 ? 4 : 50;
            const vf_point at = rng_point(&seeded, (vf_rect){-5, -5, 62, 52});
            const vf_point size = rng_point(&seeded, (vf_rect){0.1f, 0.1f, most, most});
            const vf_rect area = {at.x, at.y, at.x + size.x, at.y + size.y};
            const bool is_wall = rng_below(&seeded, 2);
            grid_fill(&edited.cells, area, is_wall);
            edit_maze(&edited,
                      (vf_edit){VF_FILL_GROUND, .area = area, .cost = is_wall ? INFINITY : 1});
            if (edit % 16 != 3) continue;

            maze fresh = maze_of(edited.cells);
            assert_int_equal(hash_of_maze(&edited), hash_of_maze(&fresh));
            close_maze(&fresh);
        }
        free_maze(&edited);
    }
}

static void a_building_blocks_a_stored_route_and_restarts_a_sliced_search(void **state)
{
    (void)state;
    maze built = maze_of(random_grid(60, 60, 7));
    vf_route_query query =
        query_between((vf_point){0.5f, 0.5f}, (vf_point){59.5f, 59.5f}, VF_ROUTE_SHORTEST);
    vf_route route = route_for(built.search, query);
    const vf_point first[] = {route.points[0], route.points[1]};
    assert_ok(vf_search_begin(built.search, &query));
    assert_ok(vf_search_continue(built.search, 0, &route));
    assert_int_equal(route.outcome, VF_OUTCOME_SEARCHING);

    const vf_point middle = {(first[0].x + first[1].x) / 2, (first[0].y + first[1].y) / 2};
    const vf_rect hut = {middle.x - 0.1f, middle.y - 0.1f, middle.x + 0.1f, middle.y + 0.1f};
    assert_true(vf_map_is_clear(built.map, packed(first, 2), 0));
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, .area = hut});
    assert_false(vf_map_is_clear(built.map, packed(first, 2), 0));

    assert_ok(vf_search_continue(built.search, UINT32_MAX, &route));
    const uint64_t sliced = hash_route(HASH_START, route);
    assert_int_equal(sliced, hash_route(HASH_START, route_for(built.search, query)));
    free_maze(&built);
}

static void a_map_may_lie_anywhere_at_any_scale(void **state)
{
    (void)state;
    const vf_point origin = {-31.7f, 12.3f};
    const float size = 0.3f;
    rng seeded = {2};
    maze plain = maze_of(random_grid(40, 40, 7)), moved = maze_at(plain.cells, origin, size);
    for (size_t i = 0; i < 200; i++) {
        const vf_point from = rng_point(&seeded, grid_bounds(&plain.cells));
        vf_route_query query =
            query_between(from, rng_point(&seeded, grid_bounds(&plain.cells)), VF_ROUTE_SHORTEST);
        query.clearance = (float)(i % 3) / 2;
        const vf_route expected = route_for(plain.search, query);
        query.from = (vf_point){origin.x + query.from.x * size, origin.y + query.from.y * size};
        query.to = (vf_point){origin.x + query.to.x * size, origin.y + query.to.y * size};
        query.clearance *= size;
        const vf_route route = route_for(moved.search, query);
        assert_int_equal(route.outcome, expected.outcome);
        assert_true(fabs(route.length - expected.length * size) < 1e-3);
        assert_true(vf_map_is_clear(moved.map, packed(route.points, route.count), query.clearance));
        for (size_t j = 0; j < route.count; j++)
            assert_true(vf_map_clearance_at(moved.map, route.points[j]) >= 0);
    }
    close_maze(&moved);
    free_maze(&plain);
}

static void no_two_routes_slip_between_corners_that_touch(void **state)
{
    (void)state;
    uint8_t cells[] = {0, 1, 1, 0};
    const float sizes[] = {1, 0.3f, 640};
    for (const float *size = sizes; size < sizes + COUNT_OF(sizes); size++) {
        maze built = maze_at((grid){2, 2, cells}, (vf_point){0, 0}, *size);
        const vf_point start = {*size / 2, *size / 2}, corner = {*size, *size};
        vf_route_query query = query_between(start, corner, VF_ROUTE_SHORTEST);
        assert_int_equal(route_for(built.search, query).outcome, VF_OUTCOME_GOAL_BLOCKED);

        for (int way = 0; way < 2; way++) {
            query = query_between(start, way ? corner : (vf_point){3 * start.x, 3 * start.y},
                                  VF_ROUTE_SHORTEST);
            query.snap = query.approach = true;
            const vf_route first = route_for(built.search, query);
            assert_true(vf_map_is_clear(built.map, packed(first.points, first.count), 0));
            query = query_between(first.points[first.count - 1],
                                  (vf_point){3 * start.x, 3 * start.y}, VF_ROUTE_SHORTEST);
            assert_true(distance_between(query.from, corner) < *size / 500);
            assert_int_equal(route_for(built.search, query).outcome, VF_OUTCOME_NO_ROUTE);
        }
        close_maze(&built);
    }
}

// The block is solid for a snap, and hollow for an approach.
static void of_equally_near_ends_the_shortest_walk_wins(void **state)
{
    (void)state;
    const vf_point sides[] = {{23, 15}, {7, 15}, {15, 23}, {15, 7}};
    for (int kind = 0; kind < 8; kind++) {
        const float size = kind & 1 ? 0.3f : 1, clearance = kind & 2 ? 1.25f : 0;
        const vf_point middle = {15 * size, 15 * size};
        maze built = open_maze(30, 30, size);
        edit_maze(&built,
                  (vf_edit){VF_FILL_GROUND, .area = {10 * size, 10 * size, 20 * size, 20 * size},
                            .cost = INFINITY});
        if (kind & 4)
            edit_maze(&built,
                      (vf_edit){VF_FILL_GROUND,
                                .area = {12 * size, 12 * size, 18 * size, 18 * size}, .cost = 1});
        for (size_t i = 0; i < 2 * COUNT_OF(sides); i++) {
            const vf_point outside = {sides[i / 2].x * size, sides[i / 2].y * size};
            const bool is_reversed = i % 2 && !(kind & 4);
            vf_route_query query = query_between(is_reversed ? middle : outside,
                                                 is_reversed ? outside : middle, VF_ROUTE_SHORTEST);
            query.clearance = clearance * size;
            query.snap = query.approach = true;
            assert_true(fabs(route_for(built.search, query).length / size - (3 - clearance)) <
                        1e-4);
        }
        free_maze(&built);
    }

    // The east side is the nearest in a straight line, but a fence makes the north the shortest
    // walk.
    maze built = open_maze(30, 30, 1);
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, 0, .area = {10, 10, 20, 20}});
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, 1, .area = {20, 17, 29, 18}});
    vf_route_query query = query_between((vf_point){22, 20}, (vf_point){15, 15}, VF_ROUTE_SHORTEST);
    query.snap = true;
    assert_true(route_for(built.search, query).length == 7);
    free_maze(&built);
}

static void routes_between_walls_keep_their_bytes(void **state)
{
    (void)state;
    maze built = maze_of(random_grid(90, 70, 5));
    assert_int_equal(hash_of_maze(&built), 0xd8c4ab5527f89ad2u);
    free_maze(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_keep_off_walls_and_exist_whenever_they_can),
        cmocka_unit_test(clearances_and_clear_lines_agree_with_the_cells),
        cmocka_unit_test(snaps_and_approaches_go_to_the_nearest_point),
        cmocka_unit_test(edited_maps_give_the_routes_of_fresh_ones),
        cmocka_unit_test(a_building_blocks_a_stored_route_and_restarts_a_sliced_search),
        cmocka_unit_test(a_map_may_lie_anywhere_at_any_scale),
        cmocka_unit_test(no_two_routes_slip_between_corners_that_touch),
        cmocka_unit_test(of_equally_near_ends_the_shortest_walk_wins),
        cmocka_unit_test(routes_between_walls_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
