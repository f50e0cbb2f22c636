#include "route/grid.h"

typedef struct maze {
    grid map;
    vf_walls *walls;
    vf_search *search;
} maze;

static maze maze_at(grid map, vf_point origin, float cell_size)
{
    maze built = {.map = map};
    const vf_map shape = {(uint32_t)map.width, (uint32_t)map.height, origin, cell_size};
    assert_ok(vf_walls_create(backends[1], &shape, map.cells, &built.walls));
    assert_ok(vf_walls_create_search(built.walls, &built.search));
    return built;
}

static maze maze_of(grid map)
{
    return maze_at(map, (vf_point){0, 0}, 1);
}

static void close_maze(maze *built)
{
    vf_search_destroy(built->search);
    vf_walls_destroy(built->walls);
}

static void free_maze(maze *built)
{
    close_maze(built);
    free(built->map.cells);
}

// Half of the ends are on the lattice, or midway between its lines.
static vf_point random_end(rng *seeded, const grid *map)
{
    const vf_point end = rng_point(seeded, grid_bounds(map));
    if (rng_below(seeded, 2)) return end;
    return (vf_point){roundf(2 * end.x) / 2, roundf(2 * end.y) / 2};
}

static vf_route_query random_query(rng *seeded, const grid *map)
{
    const float clearances[] = {0, 0, 0, 0.01f, 0.3f, 0.5f, 0.6f, 0.75f, 1, 1.2f, 1.5f, 2.5f};
    const vf_point from = random_end(seeded, map);
    vf_route_query query = query_between(from, random_end(seeded, map), VF_ROUTE_SHORTEST);
    query.clearance = clearances[rng_below(seeded, COUNT_OF(clearances))];
    return query;
}

static bool fits(const grid *map, vf_point point, float clearance)
{
    return grid_allows(map, &point, 1) && (float)grid_clearance(map, &point, 1) >= clearance;
}

static void assert_keeps_off_walls(const maze *built, vf_route route, float clearance)
{
    const grid *map = &built->map;
    const double kept = grid_clearance(map, route.points, route.count);
    if (!grid_allows(map, route.points, route.count) ||
        kept < clearance - allowance_for(clearance, grid_bounds(map)))
        fail_msg("from (%.9g, %.9g), kept %.9g of %.9g", route.points->x, route.points->y, kept,
                 clearance);
    assert_true(vf_walls_is_clear(built->walls, packed(route.points, route.count), clearance));
}

static vf_outcome assert_right_answer(const maze *built, vf_route_query query)
{
    const grid *map = &built->map;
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
            vf_route_query query = random_query(&seeded, &built.map);
            for (int tries = 0; tries < 8 && !fits(&built.map, query.from, query.clearance);
                 tries++)
                query.from = random_end(&seeded, &built.map);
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
            const vf_route_query query = random_query(&seeded, &built.map);
            const vf_point line[] = {query.from, query.to};
            const float expected =
                grid_allows(&built.map, line, 1) ? (float)grid_clearance(&built.map, line, 1) : -1;
            assert_true(fabsf(vf_walls_clearance(built.walls, query.from) - expected) < 1e-6f);

            const double kept = grid_clearance(&built.map, line, 2);
            const bool is_clear = vf_walls_is_clear(built.walls, packed(line, 2), query.clearance);
            if (grid_allows(&built.map, line, 2) && kept >= query.clearance)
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
    const grid *map = &built->map;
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
            vf_route_query query = random_query(&seeded, &built.map);
            const vf_point goal = query.to;
            query.to = query.from = rng_point(&seeded, (vf_rect){-2, -2, 22, 18});
            query.snap = true;
            const vf_route still = route_for(built.search, query);
            if (still.outcome != VF_OUTCOME_FOUND) {
                for (int tries = 0; tries < 100; tries++)
                    assert_false(
                        fits(&built.map, random_end(&seeded, &built.map), query.clearance));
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

static uint64_t hash_of_maze(const maze *built)
{
    rng seeded = {1};
    vf_route_query queries[30];
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        queries[i] = random_query(&seeded, &built->map);
        queries[i].kind = i % 10 ? VF_ROUTE_SHORTEST : VF_ROUTE_PATROL;
        queries[i].clearance /= 2;
        queries[i].snap = true;
        queries[i].approach = i % 3 == 0;
    }
    return hash_of_answers(built->search, queries, COUNT_OF(queries));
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
            grid_fill(&edited.map, area, is_wall);
            assert_ok((is_wall ? vf_walls_block : vf_walls_clear)(edited.walls, area));
            if (edit % 16 != 3) continue;

            maze fresh = maze_of(edited.map);
            assert_int_equal(hash_of_maze(&edited), hash_of_maze(&fresh));
            close_maze(&fresh);
        }
        free_maze(&edited);
    }
}

static void a_building_blocks_a_stored_route_and_restarts_a_sliced_search(void **state)
{
    (void)state;
    maze built = maze_of(random_grid(60, 60, 3));
    vf_route_query query =
        query_between((vf_point){0.5f, 0.5f}, (vf_point){59.5f, 59.5f}, VF_ROUTE_SHORTEST);
    vf_route route = route_for(built.search, query);
    const vf_point first[] = {route.points[0], route.points[1]};
    assert_ok(vf_search_begin(built.search, &query));
    assert_ok(vf_search_continue(built.search, 1, &route));
    assert_int_equal(route.outcome, VF_OUTCOME_SEARCHING);

    const vf_point middle = {(first[0].x + first[1].x) / 2, (first[0].y + first[1].y) / 2};
    const vf_rect hut = {middle.x - 0.1f, middle.y - 0.1f, middle.x + 0.1f, middle.y + 0.1f};
    assert_true(vf_walls_is_clear(built.walls, packed(first, 2), 0));
    assert_ok(vf_walls_block(built.walls, hut));
    assert_false(vf_walls_is_clear(built.walls, packed(first, 2), 0));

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
    maze plain = maze_of(random_grid(40, 40, 7)), moved = maze_at(plain.map, origin, size);
    for (size_t i = 0; i < 200; i++) {
        const vf_point from = rng_point(&seeded, grid_bounds(&plain.map));
        vf_route_query query =
            query_between(from, rng_point(&seeded, grid_bounds(&plain.map)), VF_ROUTE_SHORTEST);
        query.clearance = (float)(i % 3) / 2;
        const vf_route expected = route_for(plain.search, query);
        query.from = (vf_point){origin.x + query.from.x * size, origin.y + query.from.y * size};
        query.to = (vf_point){origin.x + query.to.x * size, origin.y + query.to.y * size};
        query.clearance *= size;
        const vf_route route = route_for(moved.search, query);
        assert_int_equal(route.outcome, expected.outcome);
        assert_true(fabs(route.length - expected.length * size) < 1e-3);
        assert_true(
            vf_walls_is_clear(moved.walls, packed(route.points, route.count), query.clearance));
        for (size_t j = 0; j < route.count; j++)
            assert_true(vf_walls_clearance(moved.walls, route.points[j]) >= 0);
    }
    close_maze(&moved);
    free_maze(&plain);
}

static void routes_between_walls_keep_their_bytes(void **state)
{
    (void)state;
    maze built = maze_of(random_grid(90, 70, 5));
    assert_int_equal(hash_of_maze(&built), 0x8101b8d07f12af9du);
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
        cmocka_unit_test(routes_between_walls_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
