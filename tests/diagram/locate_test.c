#include "support/answers.h"

#include <math.h>

static void check_case(const scene *world)
{
    assert_exact_lookups(world, NO_WARP, 200); // Too few to repay a cache.
    assert_exact_lookups(world, NO_WARP, 3 * world->count + 3000);
}

static void every_hard_case_gets_the_truly_nearest_site(void **state)
{
    (void)state;
    for_each_exact_case(check_case);
}

static void every_layout_gets_the_truly_nearest_site(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene world = scene_from_layout(kind, 1500);
        assert_exact_lookups(&world, NO_WARP, 5001);
        scene_free(&world);
    }
}

static void trees_that_are_just_full_or_just_over_work(void **state)
{
    (void)state;
    const size_t counts[] = {7, 8, 9, 63, 64, 65, 127, 128, 129, 511, 512, 513, 4096, 4097};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        scene world = scene_from_layout(LAYOUT_UNIFORM, counts[i]);
        assert_exact_lookups(&world, NO_WARP, 1000);
        scene_free(&world);
    }
}

// So many sites get longer lists, and some layouts fill the cache's arena.
static void large_diagrams_are_exact_on_every_back_end(void **state)
{
    (void)state;
    const layout kinds[] = {LAYOUT_UNIFORM, LAYOUT_CLUSTERED, LAYOUT_SPIRAL, LAYOUT_ULP_PAIRS};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        scene world = scene_from_layout(kinds[i], 40000);
        assert_exact_in_bulk(&world);
        scene_free(&world);
    }
}

static void a_bad_agent_gets_no_region_and_the_rest_are_answered(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 20);
    const float past = nextafterf(VF_MAX_COORDINATE, INFINITY);
    const vf_point agents[] = {{NAN, 1},  {1, 2}, {1, -INFINITY}, {VF_MAX_COORDINATE, 0},
                               {past, 0}, {3, 4}, {0, -past}};
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, NO_WARP);
        answers given = answers_of_lookup(diagram, agents, COUNT_OF(agents));
        for (size_t i = 0; i < COUNT_OF(agents); i++)
            assert_int_equal(given.fields.regions[i] == VF_NO_REGION, i % 2 == 0);
        assert_true_answers(&world, agents, &given);
        answers_free(&given);
        vf_diagram_destroy(diagram);
    }
    scene_free(&world);
}

static void points_are_read_in_place_from_structs(void **state)
{
    (void)state;
    enum {
        COUNT = 333
    };
    scene world = scene_from_layout(LAYOUT_UNIFORM, COUNT);
    struct {
        double health;
        vf_point place;
        char team;
    } units[COUNT];
    for (size_t i = 0; i < COUNT; i++) units[i].place = world.sites[i];
    const vf_points strided = {&units->place.x, COUNT, sizeof *units};

    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram;
        assert_ok(vf_diagram_create(backends[b], NULL, &diagram));
        assert_ok(vf_diagram_set_sites(diagram, strided));
        uint32_t regions[COUNT + 1] = {[COUNT] = 77};
        assert_ok(vf_diagram_locate(diagram, strided, &(vf_fields){.regions = regions}));
        for (size_t i = 0; i < COUNT; i++) assert_int_equal(regions[i], i);
        assert_int_equal(regions[COUNT], 77);
        vf_diagram_destroy(diagram);
    }
    scene_free(&world);
}

static void each_field_is_the_same_when_asked_for_alone(void **state)
{
    (void)state;
    enum {
        COUNT = 1001
    };
    scene world = scene_from_layout(LAYOUT_CLUSTERED, 100);
    vf_point *agents = awkward_agents(&world, COUNT);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, NO_WARP);
        answers together = answers_of_lookup(diagram, agents, COUNT), apart = answers_new(COUNT);
        const vf_fields alone[] = {{.borders = apart.fields.borders},
                                   {.distances = apart.fields.distances},
                                   {.regions = apart.fields.regions}};
        for (size_t i = 0; i < COUNT_OF(alone); i++)
            assert_ok(vf_diagram_locate(diagram, packed(agents, COUNT), &alone[i]));
        assert_same_bytes(&together, &apart);
        answers_free(&apart);
        answers_free(&together);
        vf_diagram_destroy(diagram);
    }
    free(agents);
    scene_free(&world);
}

static void new_sites_replace_all_that_was_known_of_the_old(void **state)
{
    (void)state;
    const size_t counts[] = {300, 2000, 0, 40, 300};
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram;
        assert_ok(vf_diagram_create(backends[b], NULL, &diagram));
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            scene world = scene_from_layout((layout)i, counts[i]);
            assert_ok(vf_diagram_set_sites(diagram, packed(world.sites, world.count)));
            vf_point *agents = awkward_agents(&world, 700);
            for (int repeat = 0; repeat < 2; repeat++) { // The second time may have a cache.
                answers given = answers_of_lookup(diagram, agents, 700);
                assert_true_answers(&world, agents, &given);
                answers_free(&given);
            }
            free(agents);
            scene_free(&world);
        }
        vf_diagram_destroy(diagram);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_hard_case_gets_the_truly_nearest_site),
        cmocka_unit_test(every_layout_gets_the_truly_nearest_site),
        cmocka_unit_test(trees_that_are_just_full_or_just_over_work),
        cmocka_unit_test(large_diagrams_are_exact_on_every_back_end),
        cmocka_unit_test(a_bad_agent_gets_no_region_and_the_rest_are_answered),
        cmocka_unit_test(points_are_read_in_place_from_structs),
        cmocka_unit_test(each_field_is_the_same_when_asked_for_alone),
        cmocka_unit_test(new_sites_replace_all_that_was_known_of_the_old),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
