// The distance transform, beside brute force.
#include "support/answers.h"

#include <math.h>
#include <string.h>

typedef struct nearest {
    uint32_t label;
    float distance;
} nearest;

static nearest brute_force(const vf_region_raster *shapes, int x, int y, bool wants_painted)
{
    nearest best = {VF_NO_REGION, INFINITY};
    int best_square = INT32_MAX;
    for (int j = 0; j < (int)shapes->grid.height; j++) {
        for (int i = 0; i < (int)shapes->grid.width; i++) {
            const uint32_t label = shapes->regions[(size_t)j * shapes->row_stride + (size_t)i];
            const int square = (i - x) * (i - x) + (j - y) * (j - y);
            if ((label != VF_NO_REGION) != wants_painted || square > best_square) continue;
            if (square == best_square && label > best.label) continue;
            best = (nearest){label, sqrtf((float)square)};
            best_square = square;
        }
    }
    return best;
}

// One pixel in `sparseness` starts a stroke.
static uint32_t *paint(rng *seeded, size_t stride, size_t height, size_t sparseness)
{
    const size_t count = stride * height, steps[] = {1, stride - 1, stride, stride + 1};
    uint32_t *pixels = new_array(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++) pixels[i] = VF_NO_REGION;
    for (size_t i = 0; i < count; i++) {
        if (rng_below(seeded, sparseness) > 0) continue;
        const uint32_t label = rng_below(seeded, 5) * 0x3fffffffu;
        const size_t step = steps[rng_below(seeded, COUNT_OF(steps))];
        const size_t length = rng_below(seeded, 2) ? 1 : rng_below(seeded, 20);
        for (size_t k = 0; k < length && i + k * step < count; k++) pixels[i + k * step] = label;
    }
    return pixels;
}

static void assert_exact(vf_context *context, const vf_region_raster *shapes)
{
    const size_t width = shapes->grid.width, count = width * shapes->grid.height;
    answers given = answers_new(count);
    const vf_shape_fields out = {given.fields.regions, given.fields.distances};
    float *signed_distances = given.fields.borders;
    assert_ok(vf_regions_nearest(context, shapes, &out));
    assert_ok(vf_regions_signed_distances(context, shapes, signed_distances));
    for (size_t i = 0; i < count && width > 0; i++) {
        const int y = (int)(i / width), x = (int)(i % width);
        const nearest shape = brute_force(shapes, x, y, true);
        assert_int_equal(out.labels[i], shape.label);
        assert_true(out.distances[i] == shape.distance);
        assert_true(signed_distances[i] ==
                    (shape.distance > 0 ? shape.distance - 0.5f
                                        : 0.5f - brute_force(shapes, x, y, false).distance));
    }
    answers_free(&given);
}

static void every_pixel_gets_the_nearest_label_and_the_lowest_wins_a_tie(void **state)
{
    (void)state;
    const size_t sparsenesses[] = {1, 3, 20, 150, 900, 1000000};
    rng seeded = {1};
    for (size_t round = 0; round < 120; round++) {
        const uint32_t width = 1 + rng_below(&seeded, round % 5 ? 30 : 2);
        const uint32_t height = 1 + rng_below(&seeded, round % 7 ? 110 : 2);
        const size_t stride = width + rng_below(&seeded, 3);
        uint32_t *pixels =
            paint(&seeded, stride, height, sparsenesses[round / 2 % COUNT_OF(sparsenesses)]);
        assert_exact(
            backends[round % 2],
            &(vf_region_raster){pixels, {.width = width, .height = height}, .row_stride = stride});
        free(pixels);
    }
}

// The squares here overflow 32 bits, and differ by less than floats can show.
static void far_ties_are_still_exact(void **state)
{
    (void)state;
    const uint32_t width = 200001, middle = width / 2;
    uint32_t *pixels = new_array(2 * (size_t)width, sizeof *pixels);
    uint32_t *labels = new_array(2 * (size_t)width, sizeof *labels);
    for (size_t i = 0; i < 2 * (size_t)width; i++) pixels[i] = VF_NO_REGION;
    pixels[0] = 8;
    pixels[2 * width - 1] = 3;
    assert_ok(vf_regions_nearest(backends[0],
                                 &(vf_region_raster){pixels, {.width = width, .height = 2}, 0},
                                 &(vf_shape_fields){.labels = labels}));
    assert_true(labels[middle] == 8 && labels[middle + 1] == 3);
    assert_true(labels[width + middle - 1] == 8 && labels[width + middle] == 3);
    free(labels);
    free(pixels);
}

static void bad_calls_are_refused_and_write_nothing(void **state)
{
    (void)state;
    recorder record = {0};
    const vf_context_options options = watched_by(&record);
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    uint32_t pixel = 4;
    float distance = 77;
    const vf_region_raster shapes = {&pixel, .grid = {.width = 1, .height = 1}};

    assert_int_equal(vf_regions_nearest(context, &shapes, &(vf_shape_fields){&pixel, &distance}),
                     VF_ERROR_ARGUMENT);
    assert_error_says(&record, "of their own");
    assert_int_equal(vf_regions_signed_distances(context, NULL, &distance), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "NULL");
    record.failing_allocation = record.allocations + 1;
    assert_int_equal(vf_regions_signed_distances(context, &shapes, &distance), VF_ERROR_MEMORY);
    assert_true(distance == 77);
    vf_context_destroy(context);
    assert_int_equal(record.bytes, 0);
}

static void distances_are_in_world_units(void **state)
{
    (void)state;
    const uint32_t pixels[] = {7, VF_NO_REGION, VF_NO_REGION};
    vf_region_raster shapes = {pixels, .grid = {3, 1, {10, 0, 22, 4}}};
    float distances[3];
    const vf_shape_fields out = {.distances = distances};
    assert_ok(vf_regions_nearest(backends[0], &shapes, &out));
    assert_true(distances[0] == 0 && distances[1] == 4 && distances[2] == 8);
    assert_ok(vf_regions_signed_distances(backends[0], &shapes, distances));
    assert_true(distances[0] == -2 && distances[1] == 2 && distances[2] == 6);

    shapes.grid.area.max_y = 5;
    assert_int_equal(vf_regions_nearest(backends[0], &shapes, &out), VF_ERROR_ARGUMENT);
    assert_non_null(strstr(vf_last_error(), "4 by 5, but they must be square"));
}

static void shapes_keep_their_bytes(void **state)
{
    (void)state;
    uint32_t *pixels = paint(&(rng){7}, 300, 200, 700);
    const vf_region_raster shapes = {pixels, .grid = {.width = 300, .height = 200}};
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        answers given = answers_new(300 * 200);
        const vf_shape_fields out = {given.fields.regions, given.fields.distances};
        assert_ok(vf_regions_nearest(backends[b], &shapes, &out));
        assert_ok(vf_regions_signed_distances(backends[b], &shapes, given.fields.borders));
        const size_t size = given.count * sizeof(float);
        const uint64_t hash =
            hash_bytes(hash_bytes(HASH_START, out.labels, size), out.distances, size);
        assert_int_equal(hash_bytes(hash, given.fields.borders, size), 0x74ab48c10c4169a7u);
        answers_free(&given);
    }
    free(pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_gets_the_nearest_label_and_the_lowest_wins_a_tie),
        cmocka_unit_test(far_ties_are_still_exact),
        cmocka_unit_test(bad_calls_are_refused_and_write_nothing),
        cmocka_unit_test(distances_are_in_world_units),
        cmocka_unit_test(shapes_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
