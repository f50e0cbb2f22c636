#include "route/maze.h"

enum {
    RAYS = 400
};

static bool can_slide(const grid *map, vf_point from, vf_point to, float radius)
{
    const vf_point line[] = {from, to};
    return grid_allows(map, line, 2) && (float)grid_clearance(map, line, 2) >= radius;
}

// The disc can slide almost to its stop, and can stand there, but can slide no farther.
static void assert_first_hit(const maze *built, vf_point start, vf_point end, float radius,
                             vf_point stop)
{
    const double length = distance_between(start, end), reached = distance_between(start, stop);
    assert_true(distance_to_segment(stop, start, end) < 1e-5 && fits(&built->cells, stop, radius));
    assert_true(vf_map_is_clear(built->map, packed((vf_point[]){start, stop}, 2), radius));

    const double beyond = fmin((reached + 0.02) / length, 1);
    const vf_point past = {(float)(start.x + (end.x - start.x) * beyond),
                           (float)(start.y + (end.y - start.y) * beyond)};
    assert_false(can_slide(&built->cells, start, past, radius + 1e-5f));
}

static void casts_stop_at_the_first_wall(void **state)
{
    (void)state;
    size_t counts[2] = {0};
    for (uint64_t seed = 0; seed < 40 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = maze_of(random_grid(16, 13, seed));
        const float radius = random_query(&seeded, &built.cells).clearance;
        vf_point ends[RAYS][2], stops[RAYS];
        bool are_clear[RAYS];
        for (size_t i = 0; i < 2 * RAYS; i++)
            ends[i / 2][i % 2] = random_end(&seeded, &built.cells);
        for (size_t i = 0; i < RAYS; i += 5) ends[i][1].x = ends[i][0].x;
        for (size_t i = 0; i < RAYS; i += 7) ends[i][1].y = ends[i][0].y;
        assert_ok(vf_map_cast(built.map, (vf_points){&ends[0][0].x, RAYS, sizeof *ends},
                              (vf_points){&ends[0][1].x, RAYS, sizeof *ends}, radius,
                              &(vf_hits){are_clear, stops}));

        for (size_t i = 0; i < RAYS; i++) {
            const vf_point start = ends[i][0], end = ends[i][1];
            if (are_clear[i] != can_slide(&built.cells, start, end, radius))
                fail_msg("seed %d, a radius of %g from (%.9g, %.9g) to (%.9g, %.9g)", (int)seed,
                         radius, start.x, start.y, end.x, end.y);
            if (!are_clear[i] && fits(&built.cells, start, radius))
                assert_first_hit(&built, start, end, radius, stops[i]);
            else
                assert_memory_equal(&stops[i], are_clear[i] ? &end : &start, sizeof start);
            counts[are_clear[i]]++;
        }
        free_maze(&built);
    }
    assert_true(counts[false] > 2000 && counts[true] > 2000);
}

static void rays_may_be_long_or_bad(void **state)
{
    (void)state;
    maze built = open_maze(600, 400, 0.5f);
    const vf_point starts[] = {{1, 100}, {299, 0}, {100, 1}, {-1, 5}, {NAN, 5}, {5, 5}};
    const vf_point ends[] = {{1e30f, 100}, {-1e9f, 0}, {100, 1e6f}, {5, 5}, {5, 5}, {INFINITY, 5}};
    const vf_point expected[] = {{300, 100}, {0, 0}, {100, 200}, {-1, 5}, {NAN, 5}, {5, 5}};
    vf_point stops[COUNT_OF(starts)];
    bool are_clear[COUNT_OF(starts)];
    const vf_hits out = {are_clear, stops};
    assert_ok(vf_map_cast(built.map, packed(starts, COUNT_OF(starts)), packed(ends, COUNT_OF(ends)),
                          0, &out));
    assert_memory_equal(stops, expected, sizeof stops);
    assert_memory_equal(are_clear, (bool[COUNT_OF(starts)]){false}, sizeof are_clear);

    assert_int_equal(vf_map_cast(built.map, packed(starts, 2), packed(ends, 3), 0, &out),
                     VF_ERROR_ARGUMENT);
    assert_int_equal(vf_map_cast(built.map, packed(starts, 2), packed(ends, 2), -1, &out),
                     VF_ERROR_ARGUMENT);
    free_maze(&built);
}

static void casts_keep_their_bytes(void **state)
{
    (void)state;
    rng seeded = {1};
    maze built = maze_at(random_grid(60, 50, 3), (vf_point){-0.7f, 0.2f}, 0.9f);
    vf_point ends[2 * RAYS], stops[RAYS];
    for (size_t i = 0; i < 2 * RAYS; i++) ends[i] = random_end(&seeded, &built.cells);
    uint64_t hash = HASH_START;
    for (int quarters = 0; quarters < 6; quarters++) {
        assert_ok(vf_map_cast(built.map, packed(ends, RAYS), packed(ends + RAYS, RAYS),
                              (float)quarters / 4, &(vf_hits){.stops = stops}));
        hash = hash_bytes(hash, stops, sizeof stops);
    }
    assert_int_equal(hash, 0xa04a177eba6f2d90u);
    free_maze(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_stop_at_the_first_wall),
        cmocka_unit_test(rays_may_be_long_or_bad),
        cmocka_unit_test(casts_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
