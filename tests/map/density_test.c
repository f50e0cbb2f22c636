#include "route/maze.h"
#include "support/oracle.h"

enum {
    WIDTH = 16,
    HEIGHT = 13,
    SITES = 40,
    DROPS = 4,
    SAMPLES_PER_CELL = 8, ///< Along each side, so that they include its edges and its middle.
    COLUMNS = WIDTH * SAMPLES_PER_CELL + 1,
    SAMPLES = COLUMNS * (HEIGHT * SAMPLES_PER_CELL + 1),
};

typedef struct world {
    maze built;
    vf_point origin;
    float cell_size;
    vf_flood *flood;
    vf_graph *graph;
    vf_point sites[SITES];
    vf_point samples[SAMPLES]; ///< Of the ground in reach.
    size_t sample_count;
} world;

static vf_point in_world(const world *made, vf_point position)
{
    return (vf_point){(float)(made->origin.x + (double)position.x * made->cell_size),
                      (float)(made->origin.y + (double)position.y * made->cell_size)};
}

static bool has_region(const vf_flood *flood, vf_point point)
{
    uint32_t region;
    assert_ok(vf_flood_locate(flood, packed(&point, 1), &(vf_flood_fields){.regions = &region}));
    return region != VF_NO_REGION;
}

static vf_graph *graph_with(vf_context *context, vf_point *sites, size_t count)
{
    const scene all = {.bounds = {-1, -1, 30, 30}, .sites = sites, .count = count};
    vf_diagram *diagram = diagram_of(context, &all, NO_WARP);
    vf_graph *graph;
    assert_ok(vf_graph_create(diagram, &graph));
    vf_diagram_destroy(diagram);
    return graph;
}

static vf_flood *flood_from(vf_map *map, vf_point site, float radius, float reach)
{
    vf_flood *flood;
    const vf_flood_options options = {.radius = radius, .reach = reach};
    assert_ok(vf_flood_create(map, &options, &flood));
    assert_ok(vf_flood_set_sites(flood, &(vf_flood_site){.position = site}, 1));
    return flood;
}

// The sites are scattered, in a formation, in stacks, or in a huddle.
static void place_sites(world *made, rng *seeded)
{
    const uint32_t kind = rng_below(seeded, 4);
    for (int i = 0; i < SITES; i++) {
        const int row = i / 8;
        vf_point at = random_end(seeded, &made->built.cells);
        if (kind == 0) at = (vf_point){(float)(3 + i % 8), (float)(4 + row)};
        if (kind == 1) at = (vf_point){6 + at.x / 8, 5 + at.y / 8};
        made->sites[i] = kind == 2 && i >= 6 ? made->sites[i % 6] : in_world(made, at);
    }
}

static world *world_of(vf_context *context, uint64_t seed)
{
    const float cell_sizes[] = {1, 0.1f, 0.64f, 1.2f, 0.3f};
    const float radii[] = {0, 0.3f, 0.5f, 0.6f, 0.75f, 1, 1.2f};
    rng seeded = {seed};
    world *made = new_array(1, sizeof *made);
    const float cell_size = made->cell_size = cell_sizes[seed % COUNT_OF(cell_sizes)];
    if (cell_size != 1) made->origin = (vf_point){-0.7f, 0.2f};
    made->built = maze_at(random_grid(WIDTH, HEIGHT, seed), made->origin, cell_size);

    const float radius = radii[seed % COUNT_OF(radii)];
    vf_point start = {0, 0};
    for (int i = 0; i < 50 && !fits(&made->built.cells, start, radius); i++)
        start = random_end(&seeded, &made->built.cells);
    made->flood = flood_from(made->built.map, in_world(made, start), radius * cell_size,
                             seed % 3 ? INFINITY : 6 * cell_size);
    place_sites(made, &seeded);
    made->graph = graph_with(context, made->sites, SITES);
    for (int i = 0; i < SAMPLES; i++) {
        const int column = i % COLUMNS, row = i / COLUMNS;
        const vf_point sample = in_world(
            made, (vf_point){(float)column / SAMPLES_PER_CELL, (float)row / SAMPLES_PER_CELL});
        if (has_region(made->flood, sample)) made->samples[made->sample_count++] = sample;
    }
    return made;
}

static void free_world(world *made)
{
    vf_graph_destroy(made->graph);
    vf_flood_destroy(made->flood);
    free_maze(&made->built);
    free(made);
}

static void for_each_world(void (*check)(const world *made))
{
    for (uint64_t seed = 0; seed < 105 * ROUNDS; seed++) {
        world *made = world_of(backends[seed % 2], seed);
        check(made);
        free_world(made);
    }
}

static uint32_t most_covered(const world *made, const bool *is_taken, float radius)
{
    uint32_t most = 0;
    for (size_t i = 0; i < made->sample_count; i++) {
        uint32_t count = 0;
        for (size_t id = 0; id < SITES; id++)
            count += !is_taken[id] && oracle_distance(made->samples[i], made->sites[id]) <= radius;
        if (count > most) most = count;
    }
    return most;
}

static void check_discs(const world *made)
{
    const float radius = made->cell_size * (float)(1 + made->sample_count % 8) / 2;
    vf_disc discs[DROPS];
    size_t found;
    assert_ok(vf_graph_best_discs_in_flood(made->graph, made->flood, radius, discs, DROPS, &found));
    bool is_taken[SITES] = {false};
    for (size_t i = 0; i < DROPS && i <= found; i++) {
        const uint32_t most = most_covered(made, is_taken, radius * (1 - 0x1p-12f) - 1e-5f);
        assert_true(most <= (i < found ? discs[i].count : 0));
        if (i == found) break;

        uint32_t count = 0;
        for (size_t id = 0; id < SITES; id++) {
            if (is_taken[id]) continue;
            is_taken[id] = oracle_is_in_disc(discs[i].centre, made->sites[id], radius);
            count += is_taken[id];
        }
        assert_true(count > 0 && count == discs[i].count);
        assert_true(has_region(made->flood, discs[i].centre));
    }
}

static void no_centre_in_reach_beats_the_best_disc(void **state)
{
    (void)state;
    for_each_world(check_discs);
}

static float distance_to_sites(const world *made, vf_point point)
{
    float least = INFINITY;
    for (size_t id = 0; id < SITES; id++) {
        const float distance = oracle_distance(point, made->sites[id]);
        if (distance < least) least = distance;
    }
    return least;
}

static void check_empty_circle(const world *made)
{
    vf_disc disc;
    assert_ok(vf_graph_largest_empty_circle_in_flood(made->graph, made->flood, &disc));
    for (size_t i = 0; i < made->sample_count; i++)
        assert_true(distance_to_sites(made, made->samples[i]) * (1 - 0x1p-12f) - 1e-5f <=
                    disc.radius);
    if (disc.radius == -1) return;
    assert_true(has_region(made->flood, disc.centre));
    assert_true(fabsf(distance_to_sites(made, disc.centre) - disc.radius) < 1e-5f);
}

static void no_point_in_reach_is_emptier(void **state)
{
    (void)state;
    for_each_world(check_empty_circle);
}

static void check_circles(const world *made)
{
    vf_triangle triangles[2 * SITES];
    vf_disc discs[SITES];
    size_t count, found;
    assert_ok(vf_graph_triangles(made->graph, triangles, COUNT_OF(triangles), &count));
    assert_ok(vf_graph_smallest_circles_in_flood(made->graph, made->flood, discs, SITES, &found));
    const vf_triangle *least = NULL;
    for (const vf_triangle *one = triangles; one < triangles + count; one++)
        if (has_region(made->flood, one->centre) && (!least || one->radius < least->radius))
            least = one;
    assert_int_equal(found > 0, least != NULL);
    if (least) assert_memory_equal(&discs[0].centre, &least->centre, sizeof(vf_point));

    uint32_t taken = 0;
    for (size_t i = 0; i < found; i++) {
        assert_true(has_region(made->flood, discs[i].centre));
        assert_true(i == 0 || discs[i].radius >= discs[i - 1].radius);
        taken += discs[i].count;
    }
    assert_true(taken <= SITES);
}

static void the_smallest_circles_have_centres_in_reach(void **state)
{
    (void)state;
    for_each_world(check_circles);
}

// The unit fits only on the corridor's middle line, and the crowd is off the map.
static void a_corridor_of_the_units_own_width_is_searched(void **state)
{
    (void)state;
    maze built = open_maze(90, 3, 0.3f);
    vf_flood *flood = flood_from(built.map, (vf_point){1, 0.45f}, 0.45f, INFINITY);
    vf_point sites[] = {{7, 3.45f}, {15, 3.45f}, {9, 20}, {9, 20}, {9, 20}};
    vf_graph *graph = graph_with(backends[1], sites, COUNT_OF(sites));
    vf_disc discs[DROPS];
    size_t found;
    assert_ok(vf_graph_best_discs_in_flood(graph, flood, 5.002f, discs, DROPS, &found));
    assert_true(found == 1 && discs[0].count == 2);
    assert_true(oracle_distance(discs[0].centre, (vf_point){11, 0.45f}) < 0.01f);
    assert_ok(vf_graph_largest_empty_circle_in_flood(graph, flood, discs));
    assert_true(oracle_distance(discs[0].centre, (vf_point){26.55f, 0.45f}) < 0.01f);
    vf_graph_destroy(graph);
    vf_flood_destroy(flood);
    free_maze(&built);
}

static void there_may_be_no_sites_no_ground_or_no_flood(void **state)
{
    (void)state;
    maze built = open_maze(4, 4, 1);
    vf_flood *flood = flood_from(built.map, (vf_point){2, 2}, 1, INFINITY);
    vf_graph *graph = graph_with(backends[0], NULL, 0);
    vf_disc disc;
    size_t found;
    assert_ok(vf_graph_largest_empty_circle_in_flood(graph, flood, &disc));
    assert_true(isinf(disc.radius) && has_region(flood, disc.centre));
    assert_ok(vf_graph_best_discs_in_flood(graph, flood, 1, &disc, 1, &found));
    assert_int_equal(found, 0);
    assert_ok(vf_flood_remove(flood, 0));
    assert_ok(vf_graph_largest_empty_circle_in_flood(graph, flood, &disc));
    assert_true(disc.radius == -1);

    const vf_status refusals[] = {vf_graph_best_discs_in_flood(graph, NULL, 1, &disc, 1, &found),
                                  vf_graph_best_discs_in_flood(graph, flood, NAN, &disc, 1, &found),
                                  vf_graph_smallest_circles_in_flood(graph, NULL, &disc, 1, &found),
                                  vf_graph_smallest_circles_in_flood(NULL, flood, &disc, 1, &found),
                                  vf_graph_largest_empty_circle_in_flood(graph, NULL, &disc),
                                  vf_graph_largest_empty_circle_in_flood(graph, flood, NULL)};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_int_equal(refusals[i], VF_ERROR_ARGUMENT);
    vf_graph_destroy(graph);
    vf_flood_destroy(flood);
    free_maze(&built);
}

static void discs_in_a_flood_keep_their_bytes(void **state)
{
    (void)state;
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        uint64_t hash = HASH_START;
        for (uint64_t seed = 0; seed < 7; seed++) {
            world *made = world_of(backends[b], seed);
            vf_disc discs[2 * DROPS + 1] = {0};
            size_t found;
            assert_ok(vf_graph_largest_empty_circle_in_flood(made->graph, made->flood, discs));
            assert_ok(vf_graph_smallest_circles_in_flood(made->graph, made->flood, discs + 1, DROPS,
                                                         &found));
            assert_ok(vf_graph_best_discs_in_flood(made->graph, made->flood, 2 * made->cell_size,
                                                   discs + 1 + DROPS, DROPS, &found));
            hash = hash_bytes(hash, discs, sizeof discs);
            free_world(made);
        }
        assert_int_equal(hash, 0x1971a8a7050d4562u);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_centre_in_reach_beats_the_best_disc),
        cmocka_unit_test(no_point_in_reach_is_emptier),
        cmocka_unit_test(the_smallest_circles_have_centres_in_reach),
        cmocka_unit_test(a_corridor_of_the_units_own_width_is_searched),
        cmocka_unit_test(there_may_be_no_sites_no_ground_or_no_flood),
        cmocka_unit_test(discs_in_a_flood_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
