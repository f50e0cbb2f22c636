// The plan's promises, checked against the ground that tiles and samples give.
#include "terrain/world.h"

#include <math.h>
#include <string.h>

enum {
    WORLD_COUNT = 6,
    SIDE = 320,
};

static vf_context *context;
static vf_terrain *worlds[WORLD_COUNT];

static int plan_worlds(void **unused)
{
    (void)unused;
    context = context_on_the_cpu();
    for (uint32_t i = 0; i < WORLD_COUNT; i++) {
        vf_terrain_options options = small_world(i);
        options.landmass = (vf_landmass)(i % 3);
        options.plan_size = 256;
        worlds[i] = terrain_of(context, &options);
    }
    return 0;
}

static int destroy_worlds(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < WORLD_COUNT; i++) vf_terrain_destroy(worlds[i]);
    vf_context_destroy(context);
    return 0;
}

static void roads_join_the_towns_of_one_land_and_show(void **state)
{
    (void)state;
    vf_terrain_options options = small_world(1);
    options.land_mask =
        (vf_land_mask){(const uint8_t[]){1, 1, 1, 1, 0, 1, 1, 0, 1}, {.width = 3, .height = 3}};
    options.town_count = 30;
    vf_terrain *terrain = terrain_of(context, &options);
    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    for (const vf_road *road = plan.roads; road != plan.roads + plan.road_count; road++) {
        const vf_waypoint *line = plan.points + road->first_point;
        assert_true(is_at(line->position, plan.towns[road->from].position));
        assert_true(is_at(line[road->point_count - 1].position, plan.towns[road->to].position));
        const picture ground = ground_under(terrain, line, road->point_count);
        for (size_t i = 0; i < ground.count; i++) {
            assert_true(line[i].height >= 0);
            if (line[i].is_bridge) continue;
            assert_true(ground.at.weights[i].of[VF_COVER_ROAD] +
                            ground.at.weights[i].of[VF_COVER_RIVER] >
                        127);
        }
        assert_int_equal(ground.at.regions[0], plan.towns[road->from].region);
        picture_free(ground);
    }

    uint32_t reached = 1;
    for (size_t round = 0; round < plan.town_count; round++)
        for (size_t i = 0; i < plan.road_count; i++) {
            const uint32_t ends = 1u << plan.roads[i].from | 1u << plan.roads[i].to;
            if (reached & ends) reached |= ends;
        }
    assert_int_equal(reached, (1u << 30) - 1);
    vf_terrain_destroy(terrain);
}

static void regions_and_features_are_what_the_ground_is(void **state)
{
    (void)state;
    unsigned kinds_seen = 0;
    for (size_t w = 0; w < WORLD_COUNT; w++) {
        const vf_terrain_plan plan = vf_terrain_contents(worlds[w]);
        const picture sites = samples_of(
            worlds[w], (vf_points){&plan.regions->site.x, plan.region_count, sizeof *plan.regions});
        for (size_t id = 0; id < plan.region_count; id++) {
            const vf_terrain_region *region = &plan.regions[id];
            assert_true(region->height == sites.at.heights[id]);
            assert_int_equal(region->biome == VF_BIOME_SEA, region->height < 0);
            assert_true(region->moisture >= 0 && region->moisture <= 1);
            if (region->feature == VF_NO_REGION) continue;
            const vf_terrain_feature *feature = &plan.features[region->feature];
            if (feature->level == 0)
                assert_int_equal(feature->kind == VF_FEATURE_ISLAND, region->height > 0);
        }
        picture_free(sites);

        const picture middles =
            samples_of(worlds[w], (vf_points){&plan.features->position.x, plan.feature_count,
                                              sizeof *plan.features});
        for (size_t i = 0; i < plan.feature_count; i++) {
            if (plan.features[i].area < 1e5f) continue;
            assert_int_equal(plan.features[i].kind <= VF_FEATURE_LAKE,
                             middles.at.heights[i] < plan.features[i].level);
            kinds_seen |= 1u << plan.features[i].kind;
        }
        picture_free(middles);
    }
    assert_int_equal(kinds_seen, 15);
}

static size_t islands_over(const vf_terrain *terrain, float share)
{
    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    size_t count = 0;
    for (size_t i = 0; i < plan.feature_count; i++)
        count += plan.features[i].kind == VF_FEATURE_ISLAND &&
                 plan.features[i].area > share * plan.options.extent.x * plan.options.extent.y;
    return count;
}

static void the_land_has_its_shape_and_a_higher_sea_leaves_less(void **state)
{
    (void)state;
    for (size_t w = 0; w < WORLD_COUNT; w += 3) {
        assert_int_equal(islands_over(worlds[w + VF_LANDMASS_ISLAND], 0.25f), 1);
        assert_in_range(islands_over(worlds[w + VF_LANDMASS_CONTINENTS], 0.05f), 2, 3);
        assert_true(islands_over(worlds[w + VF_LANDMASS_ARCHIPELAGO], 0.002f) >= 10);
    }
    vf_terrain_options options = small_world(0);
    options.sea_level = 640;
    vf_terrain *flooded = terrain_of(context, &options);
    assert_int_equal(islands_over(flooded, 0.2f), 0);
    vf_terrain_destroy(flooded);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void names_are_distinct_and_can_be_said(void **state)
{
    (void)state;
    vf_terrain_options options = small_world(9);
    options.region_size = 128;
    vf_terrain *terrain = terrain_of(context, &options);
    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    assert_int_equal(plan.region_count, 128 * 128);
    const char **names = new_array(2 * plan.region_count, sizeof *names);
    size_t count = 0;
    for (size_t i = 0; i < plan.region_count; i++) names[count++] = plan.regions[i].name;
    for (size_t i = 0; i < plan.feature_count; i++) names[count++] = plan.features[i].name;
    for (size_t i = 0; i < plan.river_count; i++) names[count++] = plan.rivers[i].name;
    for (size_t i = 0; i < plan.town_count; i++) names[count++] = plan.towns[i].name;

    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 0; i < count; i++) {
        if (i > 0) assert_string_not_equal(names[i], names[i - 1]);
        assert_in_range(names[i][0], 'A', 'Z');
        for (const char *rest = names[i]; *rest; rest++)
            assert_true(strcspn(rest, "AEIOUaeiouy ") <= 4);
    }
    free(names);
    vf_terrain_destroy(terrain);
}

// A ring with a gap to the north-east, so that it shows which way up it is.
static bool is_in_ring(double east, double north, double margin)
{
    const double radius = hypot(east - 0.5, north - 0.5);
    return radius > 0.2 + margin && radius < 0.44 - margin &&
           (east < 0.5 - margin || north < 0.5 - margin);
}

static void assert_coast_is_kept(uint32_t width, uint32_t height)
{
    uint8_t *land = new_array((size_t)width * height, 1);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            land[y * width + x] = is_in_ring((x + 0.5) / width, (y + 0.5) / height, 0) ? 200 : 0;
    vf_terrain_options options = small_world(4);
    options.plan_size = 256;
    options.land_mask = (vf_land_mask){land, {.width = width, .height = height}};
    vf_terrain *terrain = terrain_of(context, &options);
    const double margin =
        vf_terrain_contents(terrain).coast_roughness / options.extent.x + 1.0 / height;
    assert_true(margin < 0.08);

    const picture whole = picture_of(terrain, (vf_tile){.grid = {.width = SIDE, .height = SIDE}});
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++) {
            const bool is_land = whole.at.heights[y * SIDE + x] >= 0;
            assert_int_equal(
                is_in_ring((x + 0.5) / SIDE, (y + 0.5) / SIDE, is_land ? -margin : margin),
                is_land);
        }
    picture_free(whole);
    vf_terrain_destroy(terrain);
    free(land);
}

static void a_mask_lies_over_its_area_with_row_0_to_the_south(void **state)
{
    (void)state;
    vf_terrain_options options = small_world(4);
    options.land_mask =
        (vf_land_mask){(const uint8_t[]){0, 1, 0, 0}, {2, 2, {11000, 3000, 13000, 5000}}};
    vf_terrain *terrain = terrain_of(context, &options);
    const vf_point points[] = {{15500, 800}, {9000, 800}, {15500, 7000}};
    const picture ground = samples_of(terrain, (vf_points){&points->x, COUNT_OF(points), 0});
    assert_true(ground.at.heights[0] >= 0 && ground.at.heights[1] < 0 && ground.at.heights[2] < 0);
    picture_free(ground);
    vf_terrain_destroy(terrain);
}

static void a_painted_coast_is_kept_at_any_resolution(void **state)
{
    (void)state;
    assert_coast_is_kept(40, 30);
    assert_coast_is_kept(900, 1100);
}

static void sites_keep_their_own_heights_biomes_and_names(void **state)
{
    (void)state;
    static const vf_terrain_site sites[] = {
        {{4000, 4000}, 1200, VF_BIOME_GLACIER, .name = "\xC3\x86therhorn"},
        {{8000, 9000}, 90, VF_BIOME_DESERT, .name = "Dust"},
        {{2000, 13000}, -200, VF_BIOME_ANY, .name = ""},
        {{13000, 12000}, NAN, VF_BIOME_ANY, .name = "Open"},
        {{13000, 12000}, NAN, VF_BIOME_ANY, .name = "Twin"},
        {{16384, 0}, 30, VF_BIOME_MARSH, .name = ""},
    };
    for (int is_flat = 0; is_flat <= 1; is_flat++) {
        vf_terrain_options options = small_world(5);
        options.sites = sites;
        options.site_count = COUNT_OF(sites);
        options.has_flat_tops = is_flat;
        vf_terrain *terrain = terrain_of(context, &options);
        const vf_terrain_region *regions = vf_terrain_contents(terrain).regions;
        const picture ground =
            samples_of(terrain, (vf_points){&sites->position.x, COUNT_OF(sites), sizeof *sites});
        for (size_t id = 0; id < COUNT_OF(sites); id++) {
            const vf_terrain_site *site = &sites[id];
            assert_true(is_at(regions[id].site, site->position) && regions[id].name[0]);
            if (site->name[0]) assert_string_equal(regions[id].name, site->name);
            if (site->biome != VF_BIOME_ANY) assert_int_equal(ground.at.biomes[id], site->biome);
            if (!isnan(site->height))
                assert_float_equal(ground.at.heights[id], site->height, (is_flat ? 0 : 10));
        }
        picture_free(ground);
        vf_terrain_destroy(terrain);
    }
}

static void the_first_of_equal_sites_sets_the_height(void **state)
{
    (void)state;
    static const vf_terrain_site sites[] = {{{8000, 8000}, 40, VF_BIOME_ANY, .name = ""},
                                            {{8000, 8000}, 900, VF_BIOME_ANY, .name = ""},
                                            {{4000, 4000}, 1200, VF_BIOME_ANY, .name = ""}};
    for (size_t count = 2; count <= COUNT_OF(sites); count++) {
        vf_terrain_options options = small_world(5);
        options.sites = sites;
        options.site_count = count;
        vf_terrain *terrain = terrain_of(context, &options);
        assert_float_equal(vf_terrain_contents(terrain).regions[0].height, 40, 10);
        vf_terrain_destroy(terrain);
    }
}

static void flat_tops_are_level_and_vary_by_no_more_than_asked(void **state)
{
    (void)state;
    vf_terrain_options options = small_world(6);
    options.has_flat_tops = true;
    vf_terrain *even = terrain_of(context, &options);
    options.variation = 25;
    vf_terrain *varied = terrain_of(context, &options);
    const vf_terrain_plan before = vf_terrain_contents(even), after = vf_terrain_contents(varied);
    float most = 0;
    for (size_t id = 0; id < after.region_count; id++)
        most = fmaxf(most, fabsf(after.regions[id].height - before.regions[id].height));
    assert_true(most > 20 && most <= 25);

    const picture whole = picture_of(varied, (vf_tile){.grid = {.width = SIDE, .height = SIDE}});
    for (size_t i = 0; i < whole.count; i++)
        assert_true(whole.at.heights[i] == after.regions[whole.at.regions[i]].height);
    picture_free(whole);
    vf_terrain_destroy(even);
    vf_terrain_destroy(varied);
}

static void worlds_at_the_limits_are_whole(void **state)
{
    (void)state;
    static const uint8_t sea = 0, land = 1;
    vf_terrain_options odd[6];
    for (uint32_t i = 0; i < COUNT_OF(odd); i++) {
        odd[i] = vf_terrain_options_default();
        odd[i].min_height = -400;
        odd[i].max_height = 1600;
        odd[i].plan_size = 32 + i;
        odd[i].has_organic_borders = i % 2;
    }
    odd[0].land_mask = (vf_land_mask){&sea, {.width = 1, .height = 1}};
    odd[1].land_mask = (vf_land_mask){&land, {.width = 1, .height = 1}};
    odd[2].extent = (vf_point){1, 16};
    odd[3].extent = (vf_point){1e7f, 625000};
    odd[4].region_size = 16384;
    odd[4].town_count = VF_MAX_TOWNS;
    odd[5].sea_level = 1580;
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        vf_terrain *terrain = terrain_of(context, &odd[i]);
        const picture whole =
            picture_of(terrain, (vf_tile){{.width = 50, .height = 50}, .is_at_vertices = true});
        for (size_t k = 0; k < whole.count; k++) {
            assert_true(whole.at.heights[k] > odd[i].min_height &&
                        whole.at.heights[k] <= odd[i].max_height);
            assert_true(whole.at.regions[k] < vf_terrain_contents(terrain).region_count);
            if (odd[i].land_mask.land)
                assert_int_equal(whole.at.heights[k] >= 0, *odd[i].land_mask.land);
        }
        picture_free(whole);
        vf_terrain_destroy(terrain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roads_join_the_towns_of_one_land_and_show),
        cmocka_unit_test(regions_and_features_are_what_the_ground_is),
        cmocka_unit_test(the_land_has_its_shape_and_a_higher_sea_leaves_less),
        cmocka_unit_test(names_are_distinct_and_can_be_said),
        cmocka_unit_test(a_mask_lies_over_its_area_with_row_0_to_the_south),
        cmocka_unit_test(a_painted_coast_is_kept_at_any_resolution),
        cmocka_unit_test(sites_keep_their_own_heights_biomes_and_names),
        cmocka_unit_test(the_first_of_equal_sites_sets_the_height),
        cmocka_unit_test(flat_tops_are_level_and_vary_by_no_more_than_asked),
        cmocka_unit_test(worlds_at_the_limits_are_whole),
    };
    return cmocka_run_group_tests(tests, plan_worlds, destroy_worlds);
}
