// The artist directs: heightmaps, painted mountains, towns and realms.
#include "terrain/world.h"

#include <math.h>
#include <string.h>

enum {
    SKETCH_SIDE = 32,
    PIXELS_PER_SKETCHED = 8,
    SIDE = SKETCH_SIDE * PIXELS_PER_SKETCHED,
};

static const vf_tile whole_world = {.grid = {.width = SIDE, .height = SIDE}};

// A volcano in the north-west, on land that rises out of a sea in the south.
static float sketched_height(double east, double north)
{
    const double rim = (hypot(east - 0.35, north - 0.6) - 0.12) / 0.1;
    return (float)(900 * exp(-rim * rim) + 300 * (north - 0.15));
}

static void a_heightmap_keeps_its_forms_and_gains_valleys(void **state)
{
    (void)state;
    static float sketch[SKETCH_SIDE][SKETCH_SIDE];
    for (int y = 0; y < SKETCH_SIDE; y++)
        for (int x = 0; x < SKETCH_SIDE; x++)
            sketch[y][x] = sketched_height((x + 0.5) / SKETCH_SIDE, (y + 0.5) / SKETCH_SIDE);
    vf_terrain_options options = small_world(1);
    options.heightmap = (vf_heightmap){sketch[0], {.width = SKETCH_SIDE, .height = SKETCH_SIDE}};
    vf_terrain *terrain = terrain_of(backends[1], &options);
    const picture ground = picture_of(terrain, whole_world);
    double squares = 0;
    for (size_t i = 0; i < ground.count; i++) {
        const size_t x = i % SIDE, y = i / SIDE;
        const float wanted = sketched_height(((double)x + 0.5) / SIDE, ((double)y + 0.5) / SIDE);
        squares += pow(ground.at.heights[i] - wanted, 2);
        if (fabsf(wanted) > 20) assert_int_equal(ground.at.heights[i] < 0, wanted < 0);
    }
    assert_in_range((uintmax_t)sqrt(squares / (double)ground.count), 5, 50);

    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    assert_true(plan.river_count > 20 && plan.options.max_height > 1000);
    const picture crater = samples_of(terrain, packed(&(vf_point){0.35f * 16384, 0.6f * 16384}, 1));
    assert_true(crater.at.water_depths[0] > 100);
    picture_free(crater);
    picture_free(ground);
    vf_terrain_destroy(terrain);

    options.town_sites = &(vf_town_site){.position = {0.35f * 16384, 0.6f * 16384}};
    options.town_site_count = 1;
    assert_int_equal(vf_terrain_create(backends[1], &options, &terrain), VF_ERROR_SITE);
    assert_non_null(strstr(vf_last_error(), "is in a lake"));
}

static void mountains_stand_where_they_are_painted(void **state)
{
    (void)state;
    static const uint8_t uplift[16] = {[9] = 255}, none = 0, land = 1;
    vf_terrain_options options = small_world(2);
    options.land_mask = (vf_land_mask){&land, {.width = 1, .height = 1}};
    for (int is_painted = 0; is_painted <= 1; is_painted++) {
        options.mountain_mask = is_painted ? (vf_mountain_mask){uplift, {.width = 4, .height = 4}}
                                           : (vf_mountain_mask){&none, {.width = 1, .height = 1}};
        vf_terrain *terrain = terrain_of(backends[1], &options);
        const picture ground = picture_of(terrain, whole_world);
        size_t count = 0;
        for (size_t i = 0; i < ground.count; i++) {
            if (ground.at.biomes[i] < VF_BIOME_ALPINE) continue;
            assert_in_range(i % SIDE, SIDE / 8, 5 * SIDE / 8);
            assert_in_range(i / SIDE, 3 * SIDE / 8, 7 * SIDE / 8);
            count++;
        }
        assert_true(is_painted ? count > ground.count / 50 : count == 0);
        picture_free(ground);
        vf_terrain_destroy(terrain);
    }
}

static void towns_and_realms_keep_their_places_and_names(void **state)
{
    (void)state;
    static const vf_town_site sites[] = {{{3000, 3000}, "Port \xC3\x86sk", ""},
                                         {{13000, 3000}, "", "Ostmark"},
                                         {{3000, 13000}, "Cold Gate", "The North"},
                                         {{13000, 13000}, "Farhold", "The North"}};
    static const uint8_t land = 1;
    vf_terrain_options options = small_world(3);
    options.land_mask = (vf_land_mask){&land, {.width = 1, .height = 1}};
    options.town_sites = sites;
    options.town_site_count = COUNT_OF(sites);
    options.town_count = 9;
    options.realm_count = 4;
    vf_terrain *terrain = terrain_of(backends[1], &options);
    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    assert_int_equal(plan.town_count, 9);
    assert_int_equal(plan.realm_count, 4);
    for (size_t i = 0; i < COUNT_OF(sites); i++) {
        const vf_town *town = &plan.towns[i];
        assert_true(is_at(town->position, sites[i].position) && town->name[0]);
        if (sites[i].name[0]) assert_string_equal(town->name, sites[i].name);
        if (sites[i].realm[0])
            assert_string_equal(plan.realms[plan.regions[town->region].realm].name, sites[i].realm);
        bool has_road = false;
        for (size_t k = 0; k < plan.road_count; k++)
            has_road |= plan.roads[k].from == i || plan.roads[k].to == i;
        assert_true(has_road);
    }
    assert_int_equal(plan.realms[1].capital, 2);
    vf_terrain_destroy(terrain);

    static const vf_town_site twins[] = {{{3000, 3000}, "", "West"}, {{3001, 3000}, "", "East"}};
    options.town_sites = twins;
    options.town_site_count = COUNT_OF(twins);
    assert_int_equal(vf_terrain_create(backends[1], &options, &terrain), VF_ERROR_SITE);
    assert_non_null(strstr(vf_last_error(), "town 1 at (3001, 3000) shares a region"));
}

static void a_town_in_a_valley_is_never_flooded(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 3; seed++) {
        vf_terrain_options options = small_world(seed);
        options.town_count = 0;
        vf_terrain *terrain = terrain_of(backends[1], &options);
        const vf_terrain_plan plan = vf_terrain_contents(terrain);
        vf_town_site sites[24];
        size_t count = 0;
        for (size_t i = 0; i < plan.river_count && count < COUNT_OF(sites); i++) {
            const vf_waypoint at =
                plan.points[plan.rivers[i].first_point + plan.rivers[i].point_count / 2];
            if (at.height > 30) sites[count++] = (vf_town_site){.position = at.position};
        }
        vf_terrain_destroy(terrain);
        assert_true(count > 8);

        options.town_sites = sites;
        options.town_site_count = count;
        terrain = terrain_of(backends[1], &options);
        const picture ground =
            samples_of(terrain, (vf_points){&sites->position.x, count, sizeof *sites});
        for (size_t i = 0; i < count; i++)
            assert_true(ground.at.water_depths[i] == 0 && ground.at.slopes[i] < 0.14f);
        picture_free(ground);
        vf_terrain_destroy(terrain);
    }
}

static void realms_share_out_all_the_land(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 3; seed++) {
        vf_terrain_options options = small_world(seed);
        options.landmass = (vf_landmass)seed;
        vf_terrain *terrain = terrain_of(backends[1], &options);
        const vf_terrain_plan plan = vf_terrain_contents(terrain);
        assert_in_range(plan.realm_count, 3, 6);
        const picture ground = picture_of(terrain, whole_world);
        double areas[6] = {0};
        for (size_t i = 0; i < ground.count; i++) {
            const uint32_t realm = plan.regions[ground.at.regions[i]].realm;
            if (ground.at.heights[i] > 5) assert_true(realm < plan.realm_count);
            if (ground.at.heights[i] >= 0 && realm < plan.realm_count)
                areas[realm] += pow(options.extent.x / SIDE, 2);
        }
        for (size_t i = 0; i < plan.realm_count; i++) {
            const vf_realm *realm = &plan.realms[i];
            assert_int_equal(plan.regions[plan.towns[realm->capital].region].realm, i);
            assert_true(realm->name[0] && fabs(areas[i] / realm->area - 1) < 0.1);
        }
        picture_free(ground);
        vf_terrain_destroy(terrain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heightmap_keeps_its_forms_and_gains_valleys),
        cmocka_unit_test(mountains_stand_where_they_are_painted),
        cmocka_unit_test(towns_and_realms_keep_their_places_and_names),
        cmocka_unit_test(a_town_in_a_valley_is_never_flooded),
        cmocka_unit_test(realms_share_out_all_the_land),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
