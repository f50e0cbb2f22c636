#include "route/maze.h"
#include "support/army.h"
#include "support/oracle.h"

enum {
    UNITS = 400,
    CHECKED_AGENTS = 40
};

static const vf_point origin = {-0.7f, 0.2f};

// Scattered, in a formation on the lattice, or in a few stacks, and partly off the map.
static army army_on(const grid *map, vf_point corner, float cell_size, rng *seeded)
{
    const uint32_t kind = rng_below(seeded, 4);
    vf_point points[UNITS];
    for (int i = 0; i < UNITS; i++) {
        const int row = i / 20;
        const vf_point at =
            kind == 0 ? (vf_point){(float)(i % 20), (float)row - 1} : random_end(seeded, map);
        points[i] = (vf_point){corner.x + at.x * cell_size, corner.y + at.y * cell_size};
        if (kind == 1 && i >= 12) points[i] = points[rng_below(seeded, 12)];
        if (kind == 2 && i % 50 == 0) points[i].x *= 1e6f;
    }
    return army_at(points, UNITS, 3, seeded);
}

static vf_diagram *diagram_with(vf_context *context, army all)
{
    vf_diagram *diagram = diagram_of(context, &(scene){.bounds = {0, 0, 1, 1}}, NO_WARP);
    set_army(diagram, all);
    return diagram;
}

// Ranks every site that an agent accepts, and casts a ray to each.
static size_t check_agent(const vf_map *map, army all, vf_point agent, const uint32_t *accepted,
                          uint32_t k, const uint32_t *sites, const float *distances)
{
    size_t rank = 0;
    for (size_t i = 0; i < UNITS && accepted[i] != VF_NO_REGION && rank < k; i++) {
        const vf_point site = all.units[accepted[i]].at;
        bool is_clear;
        assert_ok(vf_map_cast(map, packed(&agent, 1), packed(&site, 1), 0,
                              &(vf_hits){.are_clear = &is_clear}));
        if (!is_clear) continue;
        assert_int_equal(sites[rank], accepted[i]);
        assert_true(distances[rank++] ==
                    fmaxf(oracle_distance(agent, site) - all.units[accepted[i]].size, 0));
    }
    for (size_t i = rank; i < k; i++) assert_true(sites[i] == VF_NO_REGION && isinf(distances[i]));
    return rank;
}

// Returns how many sites the checked agents saw.
static size_t assert_true_sight(const vf_map *map, army all, const vf_query *query, uint32_t k)
{
    static uint32_t accepted[UNITS * UNITS], sites[UNITS * UNITS];
    static float distances[UNITS * UNITS];
    const size_t count = query->relation == VF_UNRELATED ? query->agents.count : all.count;
    size_t seen = 0;
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_with(backends[b], all);
        if (b == 0) assert_ok(vf_diagram_nearest(diagram, query, UNITS, accepted, NULL));
        assert_ok(vf_map_nearest_in_sight(map, diagram, query, k, sites, distances));
        for (size_t i = 0; i < count; i++)
            seen += check_agent(map, all, all.units[i].at, accepted + i * UNITS, k, sites + i * k,
                                distances + i * k);
        vf_diagram_destroy(diagram);
    }
    return seen;
}

static void agents_find_the_nearest_sites_that_rays_reach(void **state)
{
    (void)state;
    const float cell_sizes[] = {1, 0.1f, 0.64f, 1.2f, 0.3f};
    const uint32_t ranks[] = {1, 3, UNITS};
    size_t seen = 0;
    for (uint64_t seed = 0; seed < 60 * ROUNDS; seed++) {
        rng seeded = {seed};
        const float cell_size = cell_sizes[seed % COUNT_OF(cell_sizes)];
        const vf_point corner = cell_size == 1 ? (vf_point){0, 0} : origin;
        maze built = maze_at(random_grid(22, 19, seed), corner, cell_size);
        const army all = army_on(&built.cells, corner, cell_size, &seeded);
        vf_query query = seed % 6 ? query_of((army){all.units, CHECKED_AGENTS})
                                  : vf_query_among_sites(VF_OTHERS + rng_below(&seeded, 3));
        if (seed % 6 == 0 || seed % 7 == 0) query.reach = 5 * cell_size;
        if (seed % 4 == 0) {
            give_sizes(all, 2 * cell_size, &seeded);
            give_reaches(all, 8 * cell_size, &seeded);
            query.reaches = (vf_float_column)VF_FLOAT_COLUMN(all.units, reach);
        }
        seen += assert_true_sight(built.map, all, &query, ranks[rng_below(&seeded, 3)]);
        free(all.units);
        free_maze(&built);
    }
    assert_true(seen > 10000);
}

// The wall's cells touch only at their corners, and the armies' diagonals pass through those.
static void a_slanted_wall_hides_an_army_until_it_is_breached(void **state)
{
    (void)state;
    maze built = open_maze(20, 20, 1);
    unit units[UNITS];
    for (uint32_t i = 0; i < UNITS; i++) {
        const uint32_t x = i % 20, y = i / 20;
        units[i] = (unit){{(float)x + 0.5f, (float)y + 0.5f}, x > y, .is_alive = true};
        const vf_rect cell = {(float)x, (float)y, (float)x + 1, (float)y + 1};
        if (x == y) edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, x, .area = cell});
    }
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    assert_int_equal(assert_true_sight(built.map, (army){units, UNITS}, &query, 2), 0);
    edit_maze(&built, (vf_edit){VF_REMOVE_OBSTACLE, .id = 7});
    assert_true(assert_true_sight(built.map, (army){units, UNITS}, &query, 2) > UNITS);
    free_maze(&built);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    maze built = open_maze(4, 4, 1);
    vf_diagram *diagram = diagram_with(backends[0], (army){&(unit){.is_alive = true}, 1});
    const vf_query query = vf_query_among_sites(VF_OTHERS);
    const vf_map *map = built.map;
    uint32_t id;
    assert_int_equal(vf_map_nearest_in_sight(NULL, diagram, &query, 1, &id, NULL),
                     VF_ERROR_ARGUMENT);
    assert_int_equal(vf_map_nearest_in_sight(map, NULL, &query, 1, &id, NULL), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_map_nearest_in_sight(map, diagram, NULL, 1, &id, NULL), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_map_nearest_in_sight(map, diagram, &query, 0, &id, NULL),
                     VF_ERROR_ARGUMENT);
    assert_int_equal(vf_map_nearest_in_sight(map, diagram, &query, VF_MAX_NEAREST + 1, &id, NULL),
                     VF_ERROR_LIMIT);
    assert_ok(vf_map_nearest_in_sight(map, diagram, &query, VF_MAX_NEAREST, NULL, NULL));
    vf_diagram_destroy(diagram);
    free_maze(&built);
}

static void sites_in_sight_keep_their_bytes(void **state)
{
    (void)state;
    maze built = maze_at(random_grid(30, 25, 3), origin, 0.5f);
    const army all = army_on(&built.cells, origin, 0.5f, &(rng){2});
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        uint32_t sites[3 * UNITS];
        float distances[3 * UNITS];
        vf_diagram *diagram = diagram_with(backends[b], all);
        assert_ok(vf_map_nearest_in_sight(built.map, diagram, &query, 3, sites, distances));
        const uint64_t hash = hash_bytes(HASH_START, sites, sizeof sites);
        assert_int_equal(hash_bytes(hash, distances, sizeof distances), 0x3bd40022aecda74eu);
        vf_diagram_destroy(diagram);
    }
    free(all.units);
    free_maze(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_find_the_nearest_sites_that_rays_reach),
        cmocka_unit_test(a_slanted_wall_hides_an_army_until_it_is_breached),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(sites_in_sight_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
