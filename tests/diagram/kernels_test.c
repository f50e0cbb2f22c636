// Every path through the kernels, on input small enough for a device simulator that looks for
// races.
#include "support/army.h"

static void check_layout(layout kind, size_t site_count, vf_warp warp)
{
    scene world = scene_from_layout(kind, site_count);
    assert_exact_lookups(&world, warp, 3);
    assert_exact_lookups(&world, warp, 2 * site_count + 67);
    assert_exact_raster(&world, warp, 35, 18);
    scene_free(&world);
}

static void kernels_handle_no_sites(void **state)
{
    (void)state;
    check_layout(LAYOUT_UNIFORM, 0, NO_WARP);
}

static void kernels_handle_ties_and_repeats(void **state)
{
    (void)state;
    check_layout(LAYOUT_LATTICE, 16, NO_WARP);
    check_layout(LAYOUT_REPEATS, 130, (vf_warp){50, 500, 2, 1});
}

static void kernels_handle_lists_that_overflow(void **state)
{
    (void)state;
    check_layout(LAYOUT_ONE_PIXEL, 300, NO_WARP);
}

static void kernels_rank_the_nearest(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_REPEATS, 90);
    assert_exact_nearby(&world, 3);
    scene_free(&world);
}

static void kernels_weigh_sites(void **state)
{
    (void)state;
    static const layout kinds[] = {LAYOUT_LATTICE, LAYOUT_REPEATS};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        scene world = scene_from_layout(kinds[i], i ? 70 : 16);
        give_radii(&world, RADII_TYING, 1024);
        assert_exact_lookups(&world, NO_WARP, 3);
        assert_exact_raster(&world, NO_WARP, 16, 16);
        scene_free(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_handle_no_sites),
        cmocka_unit_test(kernels_handle_ties_and_repeats),
        cmocka_unit_test(kernels_handle_lists_that_overflow),
        cmocka_unit_test(kernels_rank_the_nearest),
        cmocka_unit_test(kernels_weigh_sites),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
