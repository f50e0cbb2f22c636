#include "cli/program.h"
#include "draw/colour.h"
#include "support/answers.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

// Enough pixels for two bands, which meet at row 1024 in an array and at row 76 in a picture.
enum {
    WIDTH = 2048,
    HEIGHT = 1100
};
#define RASTER "voroflood raster sites.csv --backend cpu "
#define IN_TWO_BANDS "--bounds 0,0,2048,1100 --size 2048x1100 "

// The pixels of a PNG, top row first, for the caller to free.
static draw_rgb *read_picture(const char *path, uint32_t width, uint32_t height)
{
    size_t size = 0;
    char *const bytes = scratch_read(path, &size);
    spng_ctx *const decoder = spng_ctx_new(0);
    spng_set_png_buffer(decoder, bytes, size);
    struct spng_ihdr header;
    assert_int_equal(spng_get_ihdr(decoder, &header), 0);
    assert_true(header.width == width && header.height == height);

    const size_t pixels_size = sizeof(draw_rgb) * width * height;
    draw_rgb *const pixels = malloc(pixels_size);
    assert_int_equal(spng_decode_image(decoder, pixels, pixels_size, SPNG_FMT_RGB8, 0), 0);
    assert_int_equal(spng_decode_chunks(decoder), 0);
    spng_ctx_free(decoder);
    free(bytes);
    return pixels;
}

static int brightness(draw_rgb colour)
{
    return colour.red + colour.green + colour.blue;
}

static void bands_join_into_the_librarys_whole_warped_raster(void **state)
{
    (void)state;
    vf_point sites[] = {{100, 1000}, {900, 1090}, {1500, 950}, {700, 300}};
    scratch_write_text("sites.csv", "100,1000\n900,1090\n1500,950\n700,300\n");
    assert_done(
        run(RASTER IN_TWO_BANDS "--warp 30 --wavelength 200 --octaves 2 --seed 9 -o r.npy"));

    vf_context_options setup = vf_context_options_default();
    setup.backend = VF_BACKEND_CPU;
    vf_context *context = NULL;
    assert_ok(vf_context_create(&setup, &context));
    const scene world = {.bounds = {0, 0, WIDTH, HEIGHT}, .sites = sites, .count = COUNT_OF(sites)};
    vf_diagram *const diagram = diagram_of(context, &world, (vf_warp){30, 200, 2, 9});
    const vf_raster_options raster = raster_of(WIDTH, HEIGHT);
    static uint32_t whole[WIDTH * HEIGHT];
    assert_ok(vf_diagram_rasterize(diagram, &raster, &(vf_fields){.regions = whole}));
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);

    uint32_t *const banded = read_array("r.npy", "<i4", HEIGHT, WIDTH);
    assert_true(memcmp(banded, whole, sizeof whole) == 0);
    free(banded);
}

static void the_distance_fields_are_arrays_of_floats(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "0.5,0.5\n3.5,0.5\n");
    assert_done(run(RASTER "--bounds 0,0,4,1 --size 4x1 --field distance -o d.npy"));
    assert_done(run(RASTER "--bounds 0,0,4,1 --size 4x1 --field border -o b.NPY"));
    float *const distances = read_array("d.npy", "<f4", 1, 4);
    float *const borders = read_array("b.NPY", "<f4", 1, 4);
    assert_memory_equal(distances, ((float[]){0, 1, 1, 0}), 4 * sizeof(float));
    assert_memory_equal(borders, ((float[]){1.5f, 0.5f, 0.5f, 1.5f}), 4 * sizeof(float));
    free(distances);
    free(borders);
}

static void a_stopped_jump_flood_leaves_pixels_with_no_region(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "0.5,0.5\n3.5,0.5\n");
    assert_done(run(RASTER "--bounds 0,0,4,1 --size 4x1 --method jump-flood --passes 0 -o r.npy"));
    int32_t *const regions = read_array("r.npy", "<i4", 1, 4);
    assert_memory_equal(regions, ((int32_t[]){0, -1, -1, 1}), 4 * sizeof(int32_t));
    free(regions);
}

static void a_picture_has_y_up_with_sites_and_borders_across_its_bands(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "100,26\n100,126\n"); // Their border lies where the bands meet.
    assert_done(run(RASTER IN_TWO_BANDS "-o p.png"));
    draw_rgb *const pixels = read_picture("p.png", WIDTH, HEIGHT);
    const draw_rgb *const bottom_row = pixels + WIDTH * (HEIGHT - 1);
    const draw_rgb lower = bottom_row[0], upper = pixels[0];
    assert_memory_not_equal(&lower, &upper, sizeof lower);

    for (ptrdiff_t y = 0; y < HEIGHT; y++) {
        const draw_rgb pixel = bottom_row[1000 - y * WIDTH], fill = y < 76 ? lower : upper;
        if (y == 75 || y == 76)
            assert_true(brightness(pixel) < brightness(fill) - 100);
        else
            assert_memory_equal(&pixel, &fill, sizeof fill);
    }
    assert_true(brightness(bottom_row[100 - 26 * WIDTH]) < 150);
    assert_true(brightness(bottom_row[100 - 126 * WIDTH]) < 150);
    free(pixels);
}

static void a_distance_picture_darkens_away_from_the_site(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "0,0\n");
    assert_done(run(RASTER "--bounds 0,0,100,1 --size 100x1 --field distance -o p.png"));
    draw_rgb *const pixels = read_picture("p.png", 100, 1);
    for (int x = 10; x < 90; x += 10)
        assert_true(brightness(pixels[x]) > brightness(pixels[x + 10]));
    free(pixels);
}

static void a_write_that_fails_midway_leaves_the_old_file_and_no_other(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "0,0\n1,1\n");
    static const char *const paths[] = {"kept.npy", "kept.png"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        scratch_write_text(paths[i], "old");
        const size_t files = scratch_count_files();
        assert_failed(run("ulimit -f 2; " RASTER "--size 512x512 --field distance -o %s", paths[i]),
                      1, "cannot write kept.");
        assert_file_holds(paths[i], "old");
        assert_int_equal(scratch_count_files(), files);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_join_into_the_librarys_whole_warped_raster),
        cmocka_unit_test(the_distance_fields_are_arrays_of_floats),
        cmocka_unit_test(a_stopped_jump_flood_leaves_pixels_with_no_region),
        cmocka_unit_test(a_picture_has_y_up_with_sites_and_borders_across_its_bands),
        cmocka_unit_test(a_distance_picture_darkens_away_from_the_site),
        cmocka_unit_test(a_write_that_fails_midway_leaves_the_old_file_and_no_other),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
