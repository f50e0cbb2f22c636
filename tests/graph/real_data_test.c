// The validator on other people's data, with its repeats, near repeats and far outliers.
#include "graph/validator.h"
#include "support/real_data.h"

static void assert_valid_on(const char *file)
{
    scene world = scene_from_data(file);
    vf_graph *graph = graph_of(backends[1], &world);
    assert_valid_graph(backends[0], graph, &world);

    // Taking every other site out and putting it back must leave no trace.
    const uint64_t fresh = graph_hash(graph);
    for (uint32_t id = 0; id < world.count; id += 2) assert_ok(vf_graph_remove(graph, id));
    for (uint32_t id = 0; id < world.count; id += 2)
        assert_ok(vf_graph_insert(graph, world.sites[id], &id));
    assert_int_equal(graph_hash(graph), fresh);
    vf_graph_destroy(graph);
    scene_free(&world);
}

static void delaunators_hard_cases_are_valid(void **state)
{
    (void)state;
    const char *const files[] = {"delaunator/issue13.csv",     "delaunator/issue43.csv",
                                 "delaunator/issue44.csv",     "delaunator/robustness1.csv",
                                 "delaunator/robustness2.csv", "delaunator/robustness3.csv",
                                 "delaunator/robustness4.csv", "delaunator/ukraine.csv"};
    for (size_t i = 0; i < COUNT_OF(files); i++) assert_valid_on(files[i]);
}

static void the_zip_codes_are_valid(void **state)
{
    (void)state;
    assert_valid_on("zipcodes.csv");
}

static void the_places_are_valid(void **state)
{
    (void)state;
    assert_valid_on("places.csv");
}

static void the_most_repeated_zip_code_is_the_best_point(void **state)
{
    (void)state;
    scene world = scene_from_data("zipcodes.csv");
    vf_graph *graph = graph_of(backends[0], &world);
    vf_disc disc;
    size_t found;
    assert_ok(vf_graph_best_discs(graph, 0, &disc, 1, &found));
    assert_int_equal(disc.count, 452);
    vf_graph_destroy(graph);
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delaunators_hard_cases_are_valid),
        cmocka_unit_test(the_zip_codes_are_valid),
        cmocka_unit_test(the_places_are_valid),
        cmocka_unit_test(the_most_repeated_zip_code_is_the_best_point),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
