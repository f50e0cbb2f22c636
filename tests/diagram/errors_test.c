#include "support/answers.h"

#include <math.h>

static recorder record;
static vf_context *context;
static vf_diagram *diagram;

static const vf_point towers[] = {{1, 1}, {100, 100}};

static int set_up(void **state)
{
    (void)state;
    record = (recorder){0};
    const vf_context_options options = watched_by(&record);
    return vf_context_create(&options, &context) || vf_diagram_create(context, NULL, &diagram) ||
           vf_diagram_set_sites(diagram, packed(towers, COUNT_OF(towers)));
}

static int tear_down(void **state)
{
    (void)state;
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    return record.bytes != 0;
}

static void assert_refused(vf_status status, vf_status expected, const char *words)
{
    assert_int_equal(status, expected);
    assert_error_says(&record, words);
}

static void assert_still_has_towers(void)
{
    uint32_t regions[2];
    assert_ok(vf_diagram_locate(diagram, packed(towers, 2), &(vf_fields){.regions = regions}));
    assert_true(regions[0] == 0 && regions[1] == 1);
}

static void a_bad_site_is_named_and_the_old_sites_stay(void **state)
{
    (void)state;
    const char *const cases[][2] = {{"refused_nan.csv", "site 7 "},
                                    {"refused_infinity.csv", "site 11 "},
                                    {"refused_1e38.csv", "site 0 "},
                                    {"refused_past_the_limit.csv", "site 4 "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene world = scene_from_case(cases[i][0]);
        assert_refused(vf_diagram_set_sites(diagram, packed(world.sites, world.count)),
                       VF_ERROR_SITE, cases[i][1]);
        assert_still_has_towers();
        scene_free(&world);
    }
}

static void bad_arrays_are_refused_without_being_read(void **state)
{
    (void)state;
    uint32_t region;
    const vf_fields out = {.regions = &region};
    assert_refused(vf_diagram_set_sites(diagram, packed(towers, VF_MAX_SITES + 1)), VF_ERROR_LIMIT,
                   "limit of 134217728");
    assert_refused(vf_diagram_locate(diagram, packed(towers, (size_t)VF_MAX_AGENTS + 1), &out),
                   VF_ERROR_LIMIT, "limit of 2147483648");
    assert_refused(vf_diagram_set_sites(diagram, (vf_points){NULL, 3, 0}), VF_ERROR_ARGUMENT,
                   "NULL");
    assert_refused(vf_diagram_locate(diagram, (vf_points){&towers->x, 1, 2}, &out),
                   VF_ERROR_ARGUMENT, "stride");
    assert_refused(vf_diagram_locate(diagram, packed(towers, 1), NULL), VF_ERROR_ARGUMENT, "NULL");
    assert_refused(vf_diagram_warp(diagram, packed(towers, 1), NULL), VF_ERROR_ARGUMENT, "NULL");
    assert_still_has_towers();
}

static void bad_bounds_and_warps_are_refused(void **state)
{
    (void)state;
    const vf_rect unit = {0, 0, 1, 1};
    const struct {
        vf_diagram_options options;
        const char *words;
    } cases[] = {
        {{.bounds = {5, 0, 1, 1}}, "less than its maximum"},
        {{.bounds = {0, 1, 1, 1}}, "less than its maximum"},
        {{.bounds = {0, 0, 1e-20f, 1}}, "less than its maximum"},
        {{.bounds = {0, 0, NAN, 1}}, "finite"},
        {{.bounds = {0, -1e30f, 1, 1}}, "2^50"},
        {{unit, {-1, 64, 3, 0}}, "amplitude"},
        {{unit, {NAN, 64, 3, 0}}, "amplitude"},
        {{unit, {1, 0, 3, 0}}, "wavelength"},
        {{unit, {1, INFINITY, 3, 0}}, "wavelength"},
        {{unit, {1, 64, 0, 0}}, "octaves"},
        {{unit, {1, 64, VF_MAX_OCTAVES + 1, 0}}, "octaves"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vf_diagram *made = diagram;
        assert_refused(vf_diagram_create(context, &cases[i].options, &made), VF_ERROR_ARGUMENT,
                       cases[i].words);
        assert_null(made);
    }
}

static void bad_rasters_are_refused_and_write_nothing(void **state)
{
    (void)state;
    const struct {
        vf_raster_options options;
        vf_status status;
        const char *words;
    } cases[] = {
        {{.width = 0, .height = 4}, VF_ERROR_ARGUMENT, "no pixels"},
        {{.width = VF_MAX_RASTER_SIDE + 1, .height = 1}, VF_ERROR_LIMIT, "a side"},
        {{.width = 65537, .height = 65536}, VF_ERROR_LIMIT, "windows"},
        {{4, 4, .window = {3, 0, 2, 1}}, VF_ERROR_ARGUMENT, "not a part"},
        {{4, 4, .window = {UINT32_MAX, 0, 2, 1}}, VF_ERROR_ARGUMENT, "not a part"},
        {{4, 4, .window = {1, 1, 0, 1}}, VF_ERROR_ARGUMENT, "not a part"},
        {{4, 4, .row_stride = 3}, VF_ERROR_ARGUMENT, "row stride"},
        {{4, 4, .row_stride = (size_t)-4}, VF_ERROR_ARGUMENT, "row stride"},
        {{4, 4, .area = {1, 0, 0, 1}}, VF_ERROR_ARGUMENT, "area"},
        {{4, 4, .method = (vf_raster_method)9}, VF_ERROR_ARGUMENT, "method"},
        {{4, 4, .window = {0, 0, 2, 2}, .method = VF_METHOD_JUMP_FLOOD},
         VF_ERROR_ARGUMENT,
         "whole"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t pixel = 77;
        assert_refused(
            vf_diagram_rasterize(diagram, &cases[i].options, &(vf_fields){.regions = &pixel}),
            cases[i].status, cases[i].words);
        assert_int_equal(pixel, 77);
    }
}

static void null_objects_are_refused_or_ignored(void **state)
{
    (void)state;
    vf_diagram *made;
    assert_int_equal(vf_diagram_create(NULL, NULL, &made), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_diagram_set_sites(NULL, packed(towers, 1)), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_diagram_locate(NULL, packed(towers, 1), NULL), VF_ERROR_ARGUMENT);
    assert_int_equal(vf_diagram_rasterize(NULL, NULL, NULL), VF_ERROR_ARGUMENT);
    assert_refused(vf_diagram_rasterize(diagram, NULL, &(vf_fields){0}), VF_ERROR_ARGUMENT,
                   "options");
    vf_diagram_destroy(NULL);
    vf_context_destroy(NULL);
}

static void running_out_of_memory_leaves_the_old_sites(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 500);
    size_t failures = 0;
    for (;; failures++) {
        record.failing_allocation = record.allocations + failures + 1;
        const vf_status status = vf_diagram_set_sites(diagram, packed(world.sites, world.count));
        record.failing_allocation = 0;
        if (status == VF_OK) break;
        assert_refused(status, VF_ERROR_MEMORY, "out of memory");
        assert_still_has_towers();
    }
    assert_true(failures > 0);
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_site_is_named_and_the_old_sites_stay),
        cmocka_unit_test(bad_arrays_are_refused_without_being_read),
        cmocka_unit_test(bad_bounds_and_warps_are_refused),
        cmocka_unit_test(bad_rasters_are_refused_and_write_nothing),
        cmocka_unit_test(null_objects_are_refused_or_ignored),
        cmocka_unit_test(running_out_of_memory_leaves_the_old_sites),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
