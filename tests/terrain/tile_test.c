#include "terrain/world.h"

#include <math.h>

enum {
    WIDTH = 150,
    HEIGHT = 131,
    STYLE_COUNT = 3,
};

// Plain, with organic borders, and with flat tops.
static vf_terrain_options styled_world(unsigned style)
{
    vf_terrain_options options = small_world(3 + style);
    options.extent = (vf_point){15000.5f, 11000};
    options.min_height = -400;
    options.max_height = 1600;
    options.sea_level = 12.3f;
    options.has_organic_borders = style == 1;
    options.has_flat_tops = style == 2;
    options.variation = 20;
    return options;
}

static void assert_windows_equal_the_whole(const vf_terrain *terrain, vf_tile tile, picture whole)
{
    static const vf_window windows[] = {{0, 0, 1, 1}, {37, 5, 17, 70}, {61, 66, 89, 65}};
    for (size_t w = 0; w < COUNT_OF(windows); w++) {
        const vf_window window = tile.window = windows[w];
        const picture part = picture_of(terrain, tile);
        for (size_t i = 0; i < part.count; i++) {
            const size_t pixel =
                (window.y + i / window.width) * tile.grid.width + window.x + i % window.width;
            assert_same_pixel(part, i, whole, pixel);
            assert_memory_equal(&part.at.normals[i], &whole.at.normals[pixel], sizeof(vf_normal));
        }
        picture_free(part);
    }
}

static float coordinate_of(bool is_at_vertices, size_t i, double extent, uint32_t size)
{
    return (float)(is_at_vertices ? (double)i * extent / (size - 1)
                                  : ((double)i + 0.5) * extent / size);
}

// In a scrambled order, so that no lane has its neighbour's cell.
static void assert_samples_equal_the_pixels(const vf_terrain *terrain, vf_tile tile, picture whole)
{
    const vf_point extent = vf_terrain_contents(terrain).options.extent;
    vf_point *points = new_array(whole.count, sizeof *points);
    for (size_t i = 0; i < whole.count; i++) {
        const size_t pixel = i * 7919 % whole.count;
        points[i] = (vf_point){
            coordinate_of(tile.is_at_vertices, pixel % tile.grid.width, extent.x, tile.grid.width),
            coordinate_of(tile.is_at_vertices, pixel / tile.grid.width, extent.y,
                          tile.grid.height)};
    }
    const picture samples = samples_of(terrain, (vf_points){&points->x, whole.count, 0});
    for (size_t i = 0; i < whole.count; i++)
        assert_same_pixel(samples, i, whole, i * 7919 % whole.count);
    picture_free(samples);
    free(points);
}

static uint64_t hash_of_plan(uint64_t hash, vf_terrain_plan plan)
{
    hash = hash_bytes(hash, plan.regions, plan.region_count * sizeof *plan.regions);
    hash = hash_bytes(hash, plan.features, plan.feature_count * sizeof *plan.features);
    hash = hash_bytes(hash, plan.rivers, plan.river_count * sizeof *plan.rivers);
    hash = hash_bytes(hash, plan.realms, plan.realm_count * sizeof *plan.realms);
    hash = hash_bytes(hash, plan.towns, plan.town_count * sizeof *plan.towns);
    return hash_bytes(hash, plan.points, plan.point_count * sizeof *plan.points);
}

// If the golden hash has to change, so has VF_TERRAIN_VERSION.
static void terrains_keep_their_bytes(void **state)
{
    (void)state;
    for (size_t backend = 0; backend < BACKEND_COUNT; backend++) {
        uint64_t hash = HASH_START;
        for (unsigned style = 0; style < STYLE_COUNT; style++) {
            const vf_terrain_options options = styled_world(style);
            vf_terrain *terrain = terrain_of(backends[backend], &options);
            hash = hash_of_plan(hash, vf_terrain_contents(terrain));
            for (int vertices = 0; vertices <= 1; vertices++) {
                const vf_tile tile = {{.width = WIDTH, .height = HEIGHT},
                                      .is_at_vertices = vertices};
                const picture whole = picture_of(terrain, tile);
                assert_windows_equal_the_whole(terrain, tile, whole);
                assert_samples_equal_the_pixels(terrain, tile, whole);
                hash = hash_of_picture(hash, whole);
                picture_free(whole);
            }
            vf_terrain_destroy(terrain);
        }
        assert_int_equal(hash, 0xac3c09f616347527u);
    }
}

static void twice_the_resolution_is_the_same_world(void **state)
{
    (void)state;
    const vf_terrain_options options = styled_world(0);
    vf_terrain *terrain = terrain_of(backends[1], &options);
    const picture coarse =
        picture_of(terrain, (vf_tile){{.width = WIDTH, .height = HEIGHT}, .is_at_vertices = true});
    const picture fine =
        picture_of(terrain, (vf_tile){{.width = 2 * WIDTH - 1, .height = 2 * HEIGHT - 1},
                                      .is_at_vertices = true});
    for (size_t i = 0; i < coarse.count; i++)
        assert_same_pixel(coarse, i, fine, 2 * (i / WIDTH) * (2 * WIDTH - 1) + 2 * (i % WIDTH));
    picture_free(coarse);
    picture_free(fine);
    vf_terrain_destroy(terrain);
}

static void each_layer_alone_is_as_among_the_others(void **state)
{
    (void)state;
    for (unsigned style = 0; style < STYLE_COUNT; style++) {
        const vf_terrain_options options = styled_world(style);
        vf_terrain *terrain = terrain_of(backends[1], &options);
        const vf_tile tile = {
            .grid = {.width = 300, .height = 250}}; // More than one batch of points.
        const picture all = picture_of(terrain, tile), each = picture_new(all.count);
        const vf_terrain_layers alone[] = {
            {.heights = each.at.heights}, {.regions = each.at.regions},
            {.biomes = each.at.biomes},   {.weights = each.at.weights},
            {.slopes = each.at.slopes},   {.normals = each.at.normals},
            {.flows = each.at.flows},     {.water_depths = each.at.water_depths}};
        for (size_t i = 0; i < COUNT_OF(alone); i++)
            assert_ok(vf_terrain_tile(terrain, &tile, &alone[i]));
        assert_int_equal(hash_of_picture(HASH_START, each), hash_of_picture(HASH_START, all));
        assert_samples_equal_the_pixels(terrain, tile, all);
        picture_free(all);
        picture_free(each);
        vf_terrain_destroy(terrain);
    }
}

static void a_pixels_own_height_makes_it_sea_flatland_or_mountain(void **state)
{
    (void)state;
    const vf_terrain_options asked = styled_world(0);
    vf_terrain *terrain = terrain_of(backends[1], &asked);
    const vf_terrain_options options = vf_terrain_contents(terrain).options;
    const picture whole = picture_of(terrain, (vf_tile){.grid = {.width = 400, .height = 300}});
    size_t counts[3] = {0};
    for (size_t i = 0; i < whole.count; i++) {
        const float height = whole.at.heights[i];
        const int group = (height >= options.sea_level) + (height >= options.mountain_level);
        assert_int_equal(group, (whole.at.biomes[i] > VF_BIOME_SEA) +
                                    (whole.at.biomes[i] >= VF_BIOME_ALPINE));
        assert_true(height > options.min_height && height < options.max_height); // Not clipped.
        counts[group]++;

        unsigned sum = 0;
        for (size_t cover = 0; cover < VF_COVER_COUNT; cover++)
            sum += whole.at.weights[i].of[cover];
        assert_int_equal(sum, 255);
    }
    assert_true(counts[0] > 0 && counts[1] > 0 && counts[2] > 0);
    picture_free(whole);
    vf_terrain_destroy(terrain);
}

// A step stays as high however closely it is sampled, and so would make a steep slope here.
static void the_ground_has_no_steps_at_borders_cells_or_river_banks(void **state)
{
    (void)state;
    const vf_terrain_options options = small_world(2);
    vf_terrain *terrain = terrain_of(backends[1], &options);
    const vf_tile strips = {.grid = {.width = 1 << 16, .height = 6}};
    const picture whole = picture_of(terrain, strips);
    const float spacing = options.extent.x / (float)strips.grid.width;
    size_t borders = 0, banks = 0;
    for (size_t i = 1; i < whole.count; i++) {
        if (i % strips.grid.width == 0) continue;
        assert_true(fabsf(whole.at.heights[i] - whole.at.heights[i - 1]) < 6 * spacing);
        borders += whole.at.regions[i] != whole.at.regions[i - 1];
        banks +=
            !whole.at.weights[i].of[VF_COVER_RIVER] != !whole.at.weights[i - 1].of[VF_COVER_RIVER];
    }
    assert_true(borders > 50 && banks > 4);
    picture_free(whole);
    vf_terrain_destroy(terrain);
}

static void slopes_and_normals_are_those_of_the_heights(void **state)
{
    (void)state;
    const vf_terrain_options options = small_world(2);
    vf_terrain *terrain = terrain_of(backends[1], &options);
    const vf_tile tile = {{40, 30, {6000, 7000, 9900, 8450}}, .is_at_vertices = true};
    const picture whole = picture_of(terrain, tile);
    for (size_t i = 0; i < whole.count; i++) {
        const size_t column = i % 40, row = i / 40;
        const double x = 6000 + 100 * (double)column, y = 7000 + 50 * (double)row;
        const double west = fmax(x - 100, 6000), east = fmin(x + 100, 9900);
        const double south = fmax(y - 50, 7000), north = fmin(y + 50, 8450);
        const double across =
            (height_at(terrain, east, y) - height_at(terrain, west, y)) / (east - west);
        const double up =
            (height_at(terrain, x, north) - height_at(terrain, x, south)) / (north - south);
        const vf_normal normal = whole.at.normals[i];
        assert_true(fabs(whole.at.slopes[i] - hypot(across, up)) < 1e-5);
        assert_true(fabs(normal.x + across * normal.z) + fabs(normal.y + up * normal.z) < 1e-5);
        assert_true(fabsf(hypotf(hypotf(normal.x, normal.y), normal.z) - 1) < 1e-5f &&
                    normal.z > 0);
    }
    picture_free(whole);

    // A tile whose pixels are a 16th of a cell apart has a sample's slope.
    const float step = options.extent.x / (float)options.plan_size / 16;
    const vf_point at = {8000, 8000};
    const picture fine =
        picture_of(terrain, (vf_tile){{3, 3, {at.x - step, at.y - step, at.x + step, at.y + step}},
                                      .is_at_vertices = true});
    const picture sample = samples_of(terrain, packed(&at, 1));
    assert_true(fine.at.slopes[4] > 0.01f &&
                fabsf(sample.at.slopes[0] / fine.at.slopes[4] - 1) < 1e-3f);
    assert_true(fabsf(sample.at.normals->x - fine.at.normals[4].x) < 1e-3f);
    picture_free(fine);
    picture_free(sample);
    vf_terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrains_keep_their_bytes),
        cmocka_unit_test(twice_the_resolution_is_the_same_world),
        cmocka_unit_test(each_layer_alone_is_as_among_the_others),
        cmocka_unit_test(a_pixels_own_height_makes_it_sea_flatland_or_mountain),
        cmocka_unit_test(slopes_and_normals_are_those_of_the_heights),
        cmocka_unit_test(the_ground_has_no_steps_at_borders_cells_or_river_banks),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
