#include "io/frame.h"
#include "io/scratch.h"

#include <stdlib.h>

static io_frame frame_of(io_point a, io_point b, const io_box *bounds)
{
    io_frame frame;
    io_error error;
    const io_points sites = {.at = (io_point[]){a, b}, .count = 2};
    if (!io_choose_frame(&sites, bounds, &frame, &error)) fail_msg("%s", error.message);
    return frame;
}

static void assert_bounds(io_frame frame, vf_rect expected)
{
    assert_memory_equal(&frame.bounds, &expected, sizeof expected);
}

static void default_bounds_are_the_box_with_a_margin(void **state)
{
    (void)state;
    assert_bounds(frame_of((io_point){100, 0}, (io_point){0, 20}, NULL),
                  (vf_rect){-5, -1, 105, 21});
}

static void a_row_of_sites_gets_square_bounds(void **state)
{
    (void)state;
    assert_bounds(frame_of((io_point){0, 7}, (io_point){100, 7}, NULL),
                  (vf_rect){-5, -48, 105, 62});
}

static void no_sites_get_bounds_around_the_origin(void **state)
{
    (void)state;
    io_frame frame;
    io_error error;
    assert_true(io_choose_frame(&(io_points){.count = 0}, NULL, &frame, &error));
    assert_bounds(frame, (vf_rect){-1, -1, 1, 1});
}

static void one_point_anywhere_gets_valid_bounds_around_it(void **state)
{
    (void)state;
    static const double places[] = {0, 1e-30, 0.1, -3, 0x1p40, 1e12 + 0.5, 0x1p50, -0x1p50};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const io_point site = {places[i], 0};
        const io_frame frame = frame_of(site, site, NULL);
        const vf_rect box = frame.bounds;
        assert_true(box.min_x < box.max_x && box.min_y < box.max_y);
        assert_true(box.min_x <= site.x - frame.origin.x && site.x - frame.origin.x <= box.max_x);
        assert_true(box.min_x >= -VF_MAX_COORDINATE && box.max_x <= VF_MAX_COORDINATE);
    }
}

static void survey_coordinates_keep_their_digits(void **state)
{
    (void)state;
    io_point at[] = {{0.1, -4650000.01}, {0.3, -4650000.03}};
    const io_frame frame = frame_of(at[0], at[1], NULL);
    assert_true(frame.origin.x == 0 && frame.origin.y == (at[0].y + at[1].y) / 2);

    vf_point *rounded = NULL;
    io_error error;
    assert_true(io_round_points(&(io_points){.at = at, .count = 2}, &frame, &rounded, &error));
    assert_float_equal(rounded[0].y - rounded[1].y, 0.02f, 1e-8f);
    free(rounded);
}

static void the_origin_stays_for_sites_that_are_floats(void **state)
{
    (void)state;
    assert_true(frame_of((io_point){4650000.5, 0}, (io_point){4650001, 1}, NULL).origin.x == 0);
}

static void the_origin_moves_only_below_a_sixteenth_of_the_distance(void **state)
{
    (void)state;
    const io_point a = {1600.1, 0}, b = {1600.3, 1};
    assert_true(frame_of(a, b, &(io_box){{1600, 0}, {1700, 1}}).origin.x == 0);
    assert_true(frame_of(a, b, &(io_box){{1600, 0}, {1699, 1}}).origin.x == (a.x + b.x) / 2);
}

static void bounds_that_round_to_nothing_are_refused(void **state)
{
    (void)state;
    io_frame frame;
    io_error error;
    assert_false(io_choose_frame(&(io_points){.count = 0}, &(io_box){{0, 1e9}, {1, 1e9 + 1}},
                                 &frame, &error));
    assert_mentions(error.message, "too narrow in y");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_bounds_are_the_box_with_a_margin),
        cmocka_unit_test(a_row_of_sites_gets_square_bounds),
        cmocka_unit_test(no_sites_get_bounds_around_the_origin),
        cmocka_unit_test(one_point_anywhere_gets_valid_bounds_around_it),
        cmocka_unit_test(survey_coordinates_keep_their_digits),
        cmocka_unit_test(the_origin_stays_for_sites_that_are_floats),
        cmocka_unit_test(the_origin_moves_only_below_a_sixteenth_of_the_distance),
        cmocka_unit_test(bounds_that_round_to_nothing_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
