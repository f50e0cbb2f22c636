#include "terrain/world.h"

#include <math.h>

static recorder record;

static vf_context *watched_context(void)
{
    record = (recorder){.errors = 0};
    const vf_context_options setup = watched_by(&record);
    vf_context *context;
    assert_ok(vf_context_create(&setup, &context));
    return context;
}

static vf_terrain_options tiny_world(void)
{
    vf_terrain_options options = small_world(1);
    options.plan_size = 48;
    options.region_size = 3000;
    options.min_height = -400;
    options.max_height = 1600;
    options.town_count = 4;
    return options;
}

#define ASSERT_REFUSED(member, value, words)                                                       \
    do {                                                                                           \
        vf_terrain_options options = tiny_world();                                                 \
        options.member = (value);                                                                  \
        assert_int_equal(vf_terrain_create(context, &options, &terrain), VF_ERROR_ARGUMENT);       \
        assert_error_says(&record, words);                                                         \
    } while (0)

static void wrong_input_is_named_with_its_range(void **state)
{
    (void)state;
    vf_context *context = watched_context();
    vf_terrain *terrain;
    ASSERT_REFUSED(extent.x, NAN, "extent from west to east");
    ASSERT_REFUSED(extent.y, 1000, "south to north is 1000, but must be from 1024 to 262144");
    ASSERT_REFUSED(max_height, -400, "greatest of the heights is -400, but must be from -399");
    ASSERT_REFUSED(sea_level, 1600, "sea level is 1600, but must be from -380 to 1580");
    ASSERT_REFUSED(mountain_level, -1, "mountain level is -1, but must be from 0 to 1600");
    ASSERT_REFUSED(region_size, 31, "region size is 31, but must be from 32 to 16384");
    ASSERT_REFUSED(plan_size, 4097, "plan size is 4097, but must be from 32 to 4096");
    ASSERT_REFUSED(land_mask.land, (const uint8_t *)"", "mask's width is 0");
    ASSERT_REFUSED(site_count, 1, "sites is NULL");
    ASSERT_REFUSED(town_site_count, 1, "town sites is NULL");
    ASSERT_REFUSED(realm_count, 1001, "number of realms is 1001");
    ASSERT_REFUSED(mountain_mask.uplift, (const uint8_t *)"", "mountain mask's width is 0");
    const vf_heightmap holed = {(const float[]){1, 2, NAN, 4}, {.width = 2, .height = 2}};
    ASSERT_REFUSED(heightmap, holed, "nan in column 0 of row 1, not from -400 to 1600");

    const vf_terrain_options tiny = tiny_world();
    terrain = terrain_of(context, &tiny);
    float height = 7;
    const vf_terrain_layers out = {.heights = &height};
    assert_int_equal(
        vf_terrain_tile(
            terrain, &(vf_tile){{.width = 8, .height = 8}, .window = {UINT32_MAX, 0, 2, 1}}, &out),
        VF_ERROR_ARGUMENT);
    assert_error_says(&record, "not inside 8 by 8");
    assert_int_equal(vf_terrain_sample(terrain, (vf_points){(float[]){1, INFINITY}, 1, 0}, &out),
                     VF_ERROR_ARGUMENT);
    assert_error_says(&record, "point 0");
    assert_true(height == 7);
    vf_terrain_destroy(terrain);
    vf_context_destroy(context);
}

static void a_town_needs_land_and_a_heightmap_no_mask(void **state)
{
    (void)state;
    vf_context *context = watched_context();
    vf_terrain *terrain;
    vf_terrain_options options = tiny_world();
    vf_town_site town = {.position = {10, 20}};
    options.town_sites = &town;
    options.town_site_count = 1;
    assert_int_equal(vf_terrain_create(context, &options, &terrain), VF_ERROR_SITE);
    assert_error_says(&record, "town 0 at (10, 20) is in the sea");
    town.position.x = -1;
    assert_int_equal(vf_terrain_create(context, &options, &terrain), VF_ERROR_SITE);
    assert_error_says(&record, "town 0 is at (-1, 20), outside the extent");

    options.heightmap = (vf_heightmap){(const float[]){9}, {.width = 1, .height = 1}};
    options.land_mask = (vf_land_mask){(const uint8_t[]){1}, {.width = 1, .height = 1}};
    assert_int_equal(vf_terrain_create(context, &options, &terrain), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "give it or the masks");
    vf_context_destroy(context);
}

static void any_allocation_may_fail_and_nothing_leaks(void **state)
{
    (void)state;
    vf_terrain_options options = tiny_world();
    options.has_organic_borders = true;
    const picture out = picture_new(100);
    const vf_tile tile = {.grid = {.width = 10, .height = 10}};
    size_t failing = 0;
    for (vf_status status = VF_ERROR_MEMORY; status != VF_OK;) {
        vf_context *context = watched_context();
        record.failing_allocation = record.allocations + ++failing;
        vf_terrain *terrain;
        status = vf_terrain_create(context, &options, &terrain);
        if (status == VF_OK) status = vf_terrain_tile(terrain, &tile, &out.at);
        // A warm tile would meet the failure if it allocated.
        if (status == VF_OK) assert_ok(vf_terrain_tile(terrain, &tile, &out.at));
        assert_true(status == VF_OK || status == VF_ERROR_MEMORY);
        vf_terrain_destroy(terrain);
        vf_context_destroy(context);
        assert_int_equal(record.bytes, 0);
    }
    assert_true(failing > 50);
    picture_free(out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_input_is_named_with_its_range),
        cmocka_unit_test(a_town_needs_land_and_a_heightmap_no_mask),
        cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
