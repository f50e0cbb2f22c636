#include "support/answers.h"
#include "support/oracle.h"

#include <string.h>

static const vf_warp bends = {.amplitude = 90, .wavelength = 400, .octaves = 3, .seed = 7};

static void check_case(const scene *world)
{
    // At 128 by 128 the lattices' edges and corners fall on pixel centres.
    if (world->count < 1000) assert_exact_raster(world, NO_WARP, 128, 128);
    assert_exact_raster(world, NO_WARP, 67, 33);
}

static void every_pixel_of_every_hard_case_has_the_truly_nearest_site(void **state)
{
    (void)state;
    for_each_exact_case(check_case);
}

static void every_layout_is_exact_with_more_sites_than_pixels(void **state)
{
    (void)state;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        scene world = scene_from_layout(kind, 3000);
        assert_exact_raster(&world, NO_WARP, 41, 19);
        scene_free(&world);
    }
}

// Pairs of sites that mirror each other in a pixel's centre, but for rounding. Their bisectors are
// upright, level, nearly so or askew, and pass through many centres.
static void mirror_in_centres(scene *world, uint32_t side, rng *seeded)
{
    static const float steps[] = {0, 1e-7f, -1e-4f, 1, -1, 2, 3};
    const vf_rect area = world->bounds;
    for (size_t i = 0; i + 1 < world->count; i += 2) {
        const vf_point centre =
            oracle_pixel(area, side, side, rng_below(seeded, side), rng_below(seeded, side));
        const float length = (area.max_x - area.min_x) * rng_between(seeded, 0.01f, 0.5f);
        const vf_point arm = {length * steps[rng_below(seeded, COUNT_OF(steps))],
                              length * steps[rng_below(seeded, COUNT_OF(steps))]};
        world->sites[i] = (vf_point){centre.x + arm.x, centre.y + arm.y};
        world->sites[i + 1] = (vf_point){centre.x - arm.x, centre.y - arm.y};
    }
}

static void borders_that_graze_the_centres_of_pixels_are_exact(void **state)
{
    (void)state;
    static const vf_rect areas[] = {{0, 0, 96, 96},       {-1, -1, 1, 1},
                                    {0, 0, 10, 20},       {70000, 500, 70100, 600},
                                    {0, 0, 1e-9f, 1e-9f}, {0, 0, 1e13f, 1e13f}};
    enum {
        SIDE = 96,
        ROUNDS = 120
    };
    rng seeded = {5};
    vf_point sites[12];
    for (size_t round = 0; round < ROUNDS; round++) {
        scene world = {.sites = sites,
                       .count = 2 + 2 * rng_below(&seeded, COUNT_OF(sites) / 2),
                       .bounds = areas[round % COUNT_OF(areas)]};
        mirror_in_centres(&world, SIDE, &seeded);
        assert_exact_raster(&world, NO_WARP, SIDE, SIDE);
    }
}

// Square and staggered grids in no order of ids, whose borders run exactly through pixels' centres.
static void ties_on_a_grid_go_to_the_lowest_id(void **state)
{
    (void)state;
    enum {
        SIDE = 96,
        ACROSS = 12,
        ROUNDS = 48
    };
    static const float pixel_sizes[] = {1, 0.1f, 0x1p-38f, 0x3p30f};
    static const uint32_t spacings[] = {3, 8, 13, 41};
    rng seeded = {9};
    vf_point sites[ACROSS * ACROSS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const float pixel = pixel_sizes[round % 4];
        const uint32_t spacing = spacings[round / 4 % 4];
        const bool is_staggered = round / 16 > 0;
        const float start = round / 16 == 1 ? -7 : spacing % 2 ? 0 : 0.5f;
        for (uint32_t i = 0; i < COUNT_OF(sites); i++) {
            const uint32_t row = i / ACROSS;
            const uint32_t column = is_staggered ? i % ACROSS * 2 + row % 2 : i % ACROSS;
            const uint32_t place = rng_below(&seeded, i + 1);
            if (place < i) sites[i] = sites[place];
            sites[place] = (vf_point){(start + (float)(column * spacing)) * pixel,
                                      (start + (float)(row * spacing)) * pixel};
        }
        const scene world = {
            .sites = sites, .count = COUNT_OF(sites), .bounds = {0, 0, SIDE * pixel, SIDE * pixel}};
        assert_exact_raster(&world, NO_WARP, SIDE, SIDE);
    }
}

static void regions_as_thin_as_pixels_are_exact(void **state)
{
    (void)state;
    static const vf_rect areas[] = {{1900, 1900, 2200, 2200}, {700, 300, 1000, 600}};
    for (size_t i = 0; i < FORMATION_COUNT * COUNT_OF(areas); i++) {
        scene world = scene_from_layout(formations[i % FORMATION_COUNT], 1000);
        world.bounds = areas[i / FORMATION_COUNT];
        assert_exact_raster(&world, NO_WARP, 75, 70);
        assert_exact_raster(&world, bends, 40, 24);
        scene_free(&world);
    }
}

static void rasters_of_one_row_or_column_work(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 100);
    assert_exact_raster(&world, NO_WARP, 1, 1);
    assert_exact_raster(&world, bends, 1000, 1);
    assert_exact_raster(&world, bends, 1, 1000);
    scene_free(&world);
}

static void an_area_is_sampled_as_bounds_are(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 300);
    scene zoomed = world;
    zoomed.bounds = (vf_rect){-500.25f, 3000, 900, 5000.5f};
    vf_raster_options raster = raster_of(90, 70);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *whole = diagram_of(backends[b], &world, bends);
        vf_diagram *part = diagram_of(backends[b], &zoomed, bends);
        raster.area = (vf_rect){0};
        answers by_bounds = answers_of_raster(part, &raster);
        raster.area = zoomed.bounds;
        answers by_area = answers_of_raster(whole, &raster);
        assert_same_bytes(&by_bounds, &by_area);
        answers_free(&by_area);
        answers_free(&by_bounds);
        vf_diagram_destroy(part);
        vf_diagram_destroy(whole);
    }
    scene_free(&world);
}

// Fills one window of `mosaic`, and copies the same pixels of `whole` to `expected`.
static void fill_window(vf_diagram *diagram, vf_raster_options raster, vf_window window,
                        const answers *whole, answers *mosaic, answers *expected)
{
    raster.window = window;
    raster.row_stride = raster.width;
    const size_t corner = (size_t)window.y * raster.width + window.x;
    const vf_fields *all = &mosaic->fields;
    const vf_fields out = {all->regions + corner, all->distances + corner, all->borders + corner};
    assert_ok(vf_diagram_rasterize(diagram, &raster, &out));

    for (size_t i = 0; i < (size_t)window.width * window.height; i++) {
        const size_t pixel = corner + i / window.width * raster.width + i % window.width;
        expected->fields.regions[pixel] = whole->fields.regions[pixel];
        expected->fields.distances[pixel] = whole->fields.distances[pixel];
        expected->fields.borders[pixel] = whole->fields.borders[pixel];
    }
}

static void a_window_equals_its_part_of_the_whole_and_touches_nothing_else(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_CLUSTERED, 400);
    const vf_raster_options raster = raster_of(203, 150);
    const vf_window windows[] = {
        {0, 0, 1, 1}, {202, 149, 1, 1}, {5, 3, 131, 70}, {137, 0, 66, 149}, {0, 80, 64, 64}};
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, bends);
        answers whole = answers_of_raster(diagram, &raster);
        answers mosaic = answers_new(whole.count), expected = answers_new(whole.count);
        for (size_t i = 0; i < COUNT_OF(windows); i++) {
            fill_window(diagram, raster, windows[i], &whole, &mosaic, &expected);
            assert_same_bytes(&mosaic, &expected);
        }
        answers_free(&expected);
        answers_free(&mosaic);
        answers_free(&whole);
        vf_diagram_destroy(diagram);
    }
    scene_free(&world);
}

static void the_far_corner_of_the_largest_raster_is_exact(void **state)
{
    (void)state;
    enum {
        SIDE = 40
    };
    scene world = scene_from_layout(LAYOUT_ULP_BLOCK, 400);
    world.bounds = (vf_rect){0, 0, 1024.002f, 1024.002f};
    vf_raster_options raster = raster_of(VF_MAX_RASTER_SIDE, VF_MAX_RASTER_SIDE);
    raster.window = (vf_window){VF_MAX_RASTER_SIDE - SIDE, VF_MAX_RASTER_SIDE - SIDE, SIDE, SIDE};
    vf_point pixels[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = oracle_pixel(world.bounds, raster.width, raster.height,
                                 raster.window.x + i % SIDE, raster.window.y + i / SIDE);

    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, NO_WARP);
        answers given = answers_new(COUNT_OF(pixels));
        assert_ok(vf_diagram_rasterize(diagram, &raster, &given.fields));
        assert_true_answers(&world, pixels, &given);
        answers_free(&given);
        vf_diagram_destroy(diagram);
    }
    scene_free(&world);
}

static void assert_equals_lookups_from_any_start(uint32_t width, uint32_t height, vf_warp warp)
{
    const size_t count = (size_t)width * height;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 500);
    vf_point *pixels = new_array(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = oracle_pixel(world.bounds, width, height, i % width, i / width);
    uint32_t *looked_up = new_array(count, sizeof *looked_up);
    uint32_t *memory = new_array(count + 16, sizeof *memory);

    const vf_raster_options raster = raster_of(width, height);
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        vf_diagram *diagram = diagram_of(backends[b], &world, warp);
        assert_ok(
            vf_diagram_locate(diagram, packed(pixels, count), &(vf_fields){.regions = looked_up}));
        for (size_t start = 0; start < 16; start += 7) {
            assert_ok(
                vf_diagram_rasterize(diagram, &raster, &(vf_fields){.regions = memory + start}));
            assert_true(memcmp(memory + start, looked_up, count * sizeof *memory) == 0);
        }
        vf_diagram_destroy(diagram);
    }
    free(memory);
    free(looked_up);
    free(pixels);
    scene_free(&world);
}

// One this large is written past the caches, in a way that depends on the array's address.
static void a_large_raster_equals_lookups_wherever_its_array_starts(void **state)
{
    (void)state;
    assert_equals_lookups_from_any_start(1105, 1001, bends);   // Rows start all over a cache line.
    assert_equals_lookups_from_any_start(1104, 1001, NO_WARP); // They all start alike.
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_of_every_hard_case_has_the_truly_nearest_site),
        cmocka_unit_test(every_layout_is_exact_with_more_sites_than_pixels),
        cmocka_unit_test(borders_that_graze_the_centres_of_pixels_are_exact),
        cmocka_unit_test(ties_on_a_grid_go_to_the_lowest_id),
        cmocka_unit_test(regions_as_thin_as_pixels_are_exact),
        cmocka_unit_test(rasters_of_one_row_or_column_work),
        cmocka_unit_test(an_area_is_sampled_as_bounds_are),
        cmocka_unit_test(a_window_equals_its_part_of_the_whole_and_touches_nothing_else),
        cmocka_unit_test(the_far_corner_of_the_largest_raster_is_exact),
        cmocka_unit_test(a_large_raster_equals_lookups_wherever_its_array_starts),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
