// A second driver, with a compiler of its own: Mesa's rusticl on llvmpipe. It ends a work item's
// loops after 65,535 turns in all, and says nothing.
#include "backend/faults.h"
#include "support/army.h"

static void a_driver_that_cuts_long_loops_short_is_refused(void **state)
{
    (void)state;
    const vf_context_options options = options_with(PLAN(.platform = "rusticl"), VF_BACKEND_OPENCL);
    vf_context *context;
    assert_int_equal(vf_context_create(&options, &context), VF_ERROR_NO_DEVICE);
    assert_error_says(&record, "its driver cuts long loops short");

    context = prepared_context(options_with(PLAN(.platform = "rusticl"), VF_BACKEND_AUTO));
    assert_runs_on(context, VF_BACKEND_CPU, "its driver cuts long loops short");
    assert_works(context);
    destroy_without_leaks(context);
}

static void assert_exact_enemies(const scene *field)
{
    const army all = army_at(field->sites, field->count, 3, &(rng){1});
    vf_diagram *diagrams[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++)
        set_army(diagrams[b] = diagram_of(backends[b], field, NO_WARP), all);
    const vf_query enemies = vf_query_among_sites(VF_ENEMIES);
    for (uint32_t k = 1; k <= 9; k += 4) assert_true_nearby(diagrams, all, all, &enemies, k);
    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
    free(all.units);
}

static void where_loops_are_short_its_compiler_gives_the_same_bytes(void **state)
{
    assert_int_equal(open_backends(state), 0);
    vf_context_destroy(backends[BACKEND_COUNT - 1]);
    backends[BACKEND_COUNT - 1] = prepared_context(
        options_with(PLAN(.platform = "rusticl", .hides_loop_limit = true), VF_BACKEND_OPENCL));
    assert_works(backends[BACKEND_COUNT - 1]);

    const layout kinds[] = {LAYOUT_UNIFORM, LAYOUT_CLUSTERED, LAYOUT_LATTICE, LAYOUT_REPEATS};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        scene field = scene_from_layout(kinds[i], 700);
        assert_exact_lookups(&field, NO_WARP, 3000);
        assert_exact_raster(&field, bends, 333, 201);
        assert_exact_enemies(&field);
        scene_free(&field);
    }
    close_backends(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_that_cuts_long_loops_short_is_refused),
        cmocka_unit_test(where_loops_are_short_its_compiler_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, set_up_group, tear_down_group);
}
