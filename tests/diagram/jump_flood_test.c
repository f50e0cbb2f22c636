#include "support/answers.h"

static vf_raster_options flood_of(uint32_t width, uint32_t height, uint32_t passes)
{
    vf_raster_options raster = raster_of(width, height);
    raster.method = VF_METHOD_JUMP_FLOOD;
    raster.flood_passes = passes;
    return raster;
}

// The answers of the first back end, once the others have given the same bytes.
static answers agreed_answers(const scene *world, vf_warp warp, vf_raster_options raster)
{
    answers given[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], world, warp);
        given[b] = answers_of_raster(diagram, &raster);
        vf_diagram_destroy(diagram);
        assert_same_bytes(&given[0], &given[b]);
        if (b > 0) answers_free(&given[b]);
    }
    return given[0];
}

static size_t wrong_pixels(const scene *world, vf_warp warp, uint32_t width, uint32_t height)
{
    answers exact = agreed_answers(world, warp, raster_of(width, height));
    answers flooded = agreed_answers(world, warp, flood_of(width, height, VF_ALL_PASSES));
    size_t wrong = 0;
    for (size_t i = 0; i < exact.count; i++) {
        wrong += flooded.fields.regions[i] != exact.fields.regions[i];
        assert_true(flooded.fields.regions[i] < world->count);
    }
    answers_free(&flooded);
    answers_free(&exact);
    return wrong;
}

static void check_case(const scene *world)
{
    const float width = world->bounds.max_x - world->bounds.min_x;
    const vf_warp warps[] = {NO_WARP, {width / 32, width / 4, 2, 1}};
    for (size_t i = 0; i < COUNT_OF(warps); i++) {
        answers given = agreed_answers(world, warps[i], flood_of(37, 50, VF_ALL_PASSES));
        answers_free(&given);
    }
}

static void every_back_end_floods_every_hard_case_alike(void **state)
{
    (void)state;
    for_each_exact_case(check_case);
}

static void it_makes_the_classic_floods_known_mistake(void **state)
{
    (void)state;
    scene world = scene_from_case("jump_flood_trap.csv");
    answers flooded = agreed_answers(&world, NO_WARP, flood_of(32, 32, VF_ALL_PASSES));
    assert_int_not_equal(flooded.fields.regions[30 * 32 + 31], 1);
    assert_int_not_equal(flooded.fields.regions[31 * 32 + 31], 1);
    assert_int_equal(wrong_pixels(&world, NO_WARP, 32, 32), 2);
    answers_free(&flooded);
    scene_free(&world);
}

static void nearly_every_pixel_is_right(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 60);
    assert_in_range(wrong_pixels(&world, NO_WARP, 300, 200), 0, 30);
    assert_in_range(wrong_pixels(&world, (vf_warp){40, 300, 3, 1}, 300, 200), 0, 60);
    scene_free(&world);
}

static void each_pass_reaches_half_as_far_as_the_last(void **state)
{
    (void)state;
    vf_point sites[] = {{0.5f, 0.5f}, {0.75f, 0.25f}}; // The second shares the first's pixel.
    const scene world = {"one pixel", {0, 0, 16, 16}, sites, COUNT_OF(sites), NULL};
    for (uint32_t passes = 0; passes <= 4; passes++) {
        answers given = agreed_answers(&world, NO_WARP, flood_of(16, 16, passes));
        const uint32_t step = 16 >> passes;
        for (uint32_t i = 0; i < given.count; i++) {
            const bool is_reached = i % 16 % step == 0 && i / 16 % step == 0;
            assert_int_equal(given.fields.regions[i], is_reached ? 0 : VF_NO_REGION);
        }
        answers_free(&given);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_back_end_floods_every_hard_case_alike),
        cmocka_unit_test(it_makes_the_classic_floods_known_mistake),
        cmocka_unit_test(nearly_every_pixel_is_right),
        cmocka_unit_test(each_pass_reaches_half_as_far_as_the_last),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
