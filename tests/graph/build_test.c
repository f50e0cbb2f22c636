// Fresh graphs, from the ordinary to the hostile.
#include "graph/validator.h"

#include <math.h>

static void assert_valid_build(const scene *world)
{
    vf_graph *graph = graph_of(backends[0], world);
    assert_valid_graph(backends[0], graph, world);
    vf_graph_destroy(graph);
}

static void every_hard_case_is_valid(void **state)
{
    (void)state;
    for_each_exact_case(assert_valid_build);
}

static void every_layout_is_valid_and_the_same_on_any_threads(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene world = scene_from_layout(kind, 2500);
        vf_graph *alone = graph_of(backends[0], &world), *shared = graph_of(backends[1], &world);
        assert_valid_graph(backends[0], shared, &world);
        assert_int_equal(graph_hash(alone), graph_hash(shared));
        vf_graph_destroy(shared);
        vf_graph_destroy(alone);
        scene_free(&world);
    }
}

// On so few points, sites repeat, line up and share circles, and borders run along the bounds and
// meet at their corners.
static void sites_and_bounds_on_a_tiny_lattice_are_valid(void **state)
{
    (void)state;
    rng seeded = {1};
    for (size_t round = 0; round < 1500; round++) {
        vf_point sites[12];
        scene world = {"a tiny lattice", .sites = sites, .count = 1 + round % COUNT_OF(sites)};
        for (size_t id = 0; id < world.count; id++) {
            sites[id].x = (float)rng_below(&seeded, 5) - 1;
            sites[id].y = (float)rng_below(&seeded, 5) - 1;
        }
        world.bounds.min_x = (float)rng_below(&seeded, 6) / 2 - 1;
        world.bounds.min_y = (float)rng_below(&seeded, 6) / 2 - 1;
        world.bounds.max_x = world.bounds.min_x + (float)(1 + rng_below(&seeded, 6)) / 2;
        world.bounds.max_y = world.bounds.min_y + (float)(1 + rng_below(&seeded, 6)) / 2;
        assert_valid_build(&world);
    }
}

static float of_any_size(rng *seeded)
{
    const float digits = rng_below(seeded, 2) ? 1 : rng_between(seeded, 1, 2);
    const float size = ldexpf(digits, (int)rng_below(seeded, 90) - 40);
    return rng_below(seeded, 2) ? size : -size;
}

// No double holds the differences of these coordinates.
static void sites_of_every_size_at_once_are_valid(void **state)
{
    (void)state;
    rng seeded = {2};
    for (size_t round = 0; round < 300; round++) {
        vf_point sites[16];
        const float side = fabsf(of_any_size(&seeded));
        const scene world = {
            "every size", {-side, -side, side, side}, sites, COUNT_OF(sites), NULL};
        for (size_t id = 0; id < world.count; id++) {
            sites[id].x = of_any_size(&seeded);
            sites[id].y = of_any_size(&seeded);
            if (id > 0 && round % 2) sites[id].y = sites[rng_below(&seeded, id)].x;
        }
        assert_valid_build(&world);
    }
}

static void the_hard_cases_have_their_published_counts(void **state)
{
    (void)state;
    const struct {
        const char *file;
        size_t triangles, edges;
    } cases[] = {{"lattice_square.csv", 450, 480},
                 {"circle_exact_large.csv", 250, 252},
                 {"diamond_plus_centre.csv", 4, 8},
                 {"collinear_diagonal.csv", 0, 29},
                 {"all_equal.csv", 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene world = scene_from_case(cases[i].file);
        vf_graph *graph = graph_of(backends[0], &world);
        size_t triangles, edges;
        assert_ok(vf_graph_triangles(graph, NULL, 0, &triangles));
        assert_ok(vf_graph_edges(graph, NULL, 0, &edges));
        assert_int_equal(triangles, cases[i].triangles);
        assert_int_equal(edges, cases[i].edges);
        vf_graph_destroy(graph);
        scene_free(&world);
    }
}

static void a_rebuilt_graph_equals_a_fresh_one(void **state)
{
    (void)state;
    const char *const files[] = {"spiral.csv", "no_sites.csv", "clusters.csv", "duplicates.csv"};
    vf_graph *graph = graph_of(backends[1], &(scene){.bounds = {0, 0, 1, 1}});
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        scene world = scene_from_case(files[i]);
        vf_diagram *warped = diagram_of(backends[BACKEND_COUNT - 1], &world, (vf_warp){5, 9, 2, 1});
        assert_ok(vf_graph_insert(graph, (vf_point){3, 4}, &(uint32_t){VF_NO_REGION}));
        assert_ok(vf_graph_rebuild(graph, warped));
        vf_graph *fresh = graph_of(backends[0], &world);
        assert_int_equal(graph_hash(graph), graph_hash(fresh));
        vf_graph_destroy(fresh);
        vf_diagram_destroy(warped);
        scene_free(&world);
    }
    vf_graph_destroy(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_hard_case_is_valid),
        cmocka_unit_test(every_layout_is_valid_and_the_same_on_any_threads),
        cmocka_unit_test(sites_and_bounds_on_a_tiny_lattice_are_valid),
        cmocka_unit_test(sites_of_every_size_at_once_are_valid),
        cmocka_unit_test(the_hard_cases_have_their_published_counts),
        cmocka_unit_test(a_rebuilt_graph_equals_a_fresh_one),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
