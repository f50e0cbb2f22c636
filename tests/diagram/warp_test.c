#include "support/answers.h"

#include <math.h>

enum {
    COUNT = 20000
};

// How far a warp moves each of COUNT points. The caller frees the result.
static vf_point *moves_of(vf_warp warp, const vf_point *points)
{
    vf_diagram_options options = vf_diagram_options_default();
    options.warp = warp;
    vf_diagram *diagram;
    assert_ok(vf_diagram_create(backends[1], &options, &diagram));
    vf_point *moves = new_array(COUNT, sizeof *moves);
    assert_ok(vf_diagram_warp(diagram, packed(points, COUNT), moves));
    vf_diagram_destroy(diagram);

    for (size_t i = 0; i < COUNT; i++)
        moves[i] = (vf_point){moves[i].x - points[i].x, moves[i].y - points[i].y};
    return moves;
}

static vf_point *scattered(float reach, vf_point shift)
{
    rng seeded = {3};
    vf_point *points = new_array(COUNT, sizeof *points);
    for (size_t i = 0; i < COUNT; i++) {
        const vf_point point = rng_point(&seeded, (vf_rect){-reach, -reach, reach, reach});
        points[i] = (vf_point){point.x + shift.x, point.y + shift.y};
    }
    return points;
}

static vf_point *moves_in(vf_warp warp, float reach, vf_point shift)
{
    vf_point *points = scattered(reach, shift), *moves = moves_of(warp, points);
    free(points);
    return moves;
}

// Of the numbers in every other place of two arrays, about a mean of 0.
static double correlation(const float *a, const float *b)
{
    double ab = 0, aa = 0, bb = 0;
    for (size_t i = 0; i < 2 * (size_t)COUNT; i += 2) {
        ab += (double)a[i] * b[i];
        aa += (double)a[i] * a[i];
        bb += (double)b[i] * b[i];
    }
    return ab / sqrt(aa * bb);
}

static void a_point_moves_by_at_most_the_amplitude_at_any_scale(void **state)
{
    (void)state;
    for (int exponent = -45; exponent <= 50; exponent += 5) {
        const vf_warp warp = {12, 64, (uint32_t)(exponent + 45) % VF_MAX_OCTAVES + 1, 9};
        vf_point *moves = moves_in(warp, ldexpf(1, exponent), (vf_point){0, 0});
        for (size_t i = 0; i < COUNT; i++)
            assert_true(fabsf(moves[i].x) <= 12 && fabsf(moves[i].y) <= 12);
        free(moves);
    }
}

static void the_noise_uses_most_of_its_amplitude_and_has_no_drift(void **state)
{
    (void)state;
    vf_point *moves = moves_in((vf_warp){10, 64, 1, 2}, 4096, (vf_point){0, 0});
    double sum = 0, largest = 0;
    for (size_t i = 0; i < COUNT; i++) {
        sum += moves[i].x + moves[i].y;
        largest = fmax(largest, fabsf(moves[i].x));
    }
    assert_true(fabs(sum / COUNT) < 0.2);
    assert_true(largest > 7);
    free(moves);
}

static void the_noise_has_no_jumps(void **state)
{
    (void)state;
    const vf_warp warp = {10, 16, 3, 4};
    const float step = 0.05f, steepest = 10 * 1.8f * 3 * 2 / 16;
    vf_point *here = moves_in(warp, 100, (vf_point){0, 0});
    vf_point *beside = moves_in(warp, 100, (vf_point){step, step});
    for (size_t i = 0; i < COUNT; i++)
        assert_true(hypotf(here[i].x - beside[i].x, here[i].y - beside[i].y) < steepest * step);
    free(beside);
    free(here);
}

static void the_wavelength_is_the_size_of_a_bend(void **state)
{
    (void)state;
    const vf_warp warp = {10, 64, 1, 5};
    vf_point *here = moves_in(warp, 4096, (vf_point){0, 0});
    vf_point *close = moves_in(warp, 4096, (vf_point){6, 0});
    vf_point *distant = moves_in(warp, 4096, (vf_point){0, 128});
    assert_true(correlation(&here->x, &close->x) > 0.9);
    assert_true(fabs(correlation(&here->x, &distant->x)) < 0.05);
    free(distant);
    free(close);
    free(here);
}

static void axes_and_seeds_are_independent(void **state)
{
    (void)state;
    vf_point *one = moves_in((vf_warp){10, 64, 3, 0}, 4096, (vf_point){0, 0});
    vf_point *other = moves_in((vf_warp){10, 64, 3, 1}, 4096, (vf_point){0, 0});
    assert_true(fabs(correlation(&one->x, &one->y)) < 0.05);
    assert_true(fabs(correlation(&one->x, &other->x)) < 0.05);
    free(other);
    free(one);
}

static void an_amplitude_of_zero_moves_nothing(void **state)
{
    (void)state;
    vf_point *moves = moves_in((vf_warp){0, 64, 3, 7}, 4096, (vf_point){0, 0});
    for (size_t i = 0; i < COUNT; i++) assert_true(moves[i].x == 0 && moves[i].y == 0);
    free(moves);
}

static void check_case(const scene *world)
{
    const float width = fminf(world->bounds.max_x - world->bounds.min_x, VF_MAX_COORDINATE);
    const vf_warp warp = {width / 30, width / 5, 3, (uint32_t)world->count};
    assert_exact_lookups(world, warp, 1500);
    assert_exact_raster(world, warp, 70, 36);
}

static void a_warped_answer_is_the_nearest_site_to_the_moved_point(void **state)
{
    (void)state;
    for_each_exact_case(check_case);
}

static void extreme_warps_are_exact_too(void **state)
{
    (void)state;
    const float tiny = VF_MIN_COORDINATE, huge = VF_MAX_COORDINATE;
    const vf_warp warps[] = {{huge, huge, VF_MAX_OCTAVES, 1},
                             {huge, tiny, VF_MAX_OCTAVES, 2},
                             {tiny, 1, 1, 3},
                             {tiny, huge, 2, 4},
                             {9000, 3, 5, UINT32_MAX}};
    const char *const files[] = {"at_the_limits.csv", "tiny_scale.csv", "negative.csv"};
    for (size_t f = 0; f < COUNT_OF(files); f++) {
        scene world = scene_from_case(files[f]);
        for (size_t i = 0; i < COUNT_OF(warps); i++) {
            assert_exact_lookups(&world, warps[i], 800);
            assert_exact_raster(&world, warps[i], 30, 30);
        }
        scene_free(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_moves_by_at_most_the_amplitude_at_any_scale),
        cmocka_unit_test(the_noise_uses_most_of_its_amplitude_and_has_no_drift),
        cmocka_unit_test(the_noise_has_no_jumps),
        cmocka_unit_test(the_wavelength_is_the_size_of_a_bend),
        cmocka_unit_test(axes_and_seeds_are_independent),
        cmocka_unit_test(an_amplitude_of_zero_moves_nothing),
        cmocka_unit_test(a_warped_answer_is_the_nearest_site_to_the_moved_point),
        cmocka_unit_test(extreme_warps_are_exact_too),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
