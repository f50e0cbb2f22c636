// What makes land believable, measured on the heights of default worlds of every extent.
#include "terrain/world.h"

#include <math.h>

enum {
    WORLD_COUNT = 12,
    PLAN_SIZE = 256,
    SIDE = 640,
    SAMPLES_PER_SEGMENT = 4,
};

#define DEGREE (3.14159265358979 / 180)

static vf_context *context;
static vf_terrain *worlds[WORLD_COUNT];

// Each landmass at 1, 4, 16 and 64 km, with a seed of its own.
static int plan_worlds(void **unused)
{
    (void)unused;
    context = context_on_the_cpu();
    for (uint32_t i = 0; i < WORLD_COUNT; i++) {
        vf_terrain_options options = vf_terrain_options_default();
        options.seed = i;
        options.landmass = (vf_landmass)(i % 3);
        options.extent.x = options.extent.y = (float)(1024 << 2 * (i % 4));
        options.plan_size = PLAN_SIZE;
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

static double distance_between(vf_point a, vf_point b)
{
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

// The share of the ground from `least_height` up that is steeper than an angle.
static double share_over(const float *heights, double spacing, float least_height, double degrees)
{
    const double rise = tan(degrees * DEGREE) * spacing;
    double count = 0, steep = 0;
    for (size_t i = 0; i < (size_t)SIDE * (SIDE - 1); i++) {
        if (heights[i] < least_height || i % SIDE == SIDE - 1) continue;
        const double east = heights[i + 1] - heights[i], north = heights[i + SIDE] - heights[i];
        count++;
        steep += east * east + north * north > rise * rise;
    }
    assert_true(count > 1000);
    return steep / count;
}

static void slopes_are_natural_at_every_extent(void **state)
{
    (void)state;
    float *heights = new_array((size_t)SIDE * SIDE, sizeof *heights);
    for (size_t w = 0; w < WORLD_COUNT; w++) {
        const vf_terrain_options options = vf_terrain_contents(worlds[w]).options;
        assert_ok(vf_terrain_tile(worlds[w], &(vf_tile){.grid = {.width = SIDE, .height = SIDE}},
                                  &(vf_terrain_layers){.heights = heights}));
        const double spacing = options.extent.x / SIDE;
        assert_true(share_over(heights, spacing, 0, 15) < 0.5);
        assert_true(share_over(heights, spacing, 0, 45) < 0.02);
        assert_true(share_over(heights, spacing, options.mountain_level, 20) > 0.5);
        assert_true(share_over(heights, spacing, options.mountain_level, 38) < 0.5);
    }
    free(heights);
}

static void the_defaults_written_out_give_the_same_world(void **state)
{
    (void)state;
    const vf_terrain_plan plan = vf_terrain_contents(worlds[1]);
    vf_terrain *again = terrain_of(context, &plan.options);
    assert_int_equal(vf_terrain_contents(again).point_count, plan.point_count);
    assert_memory_equal(vf_terrain_contents(again).points, plan.points,
                        plan.point_count * sizeof *plan.points);
    vf_terrain_destroy(again);
}

// The line with more points, between which steps would hide.
static vf_waypoint *subdivided(const vf_waypoint *line, size_t *count)
{
    *count = SAMPLES_PER_SEGMENT * (*count - 1);
    vf_waypoint *fine = new_array(*count, sizeof *fine);
    for (size_t i = 0; i < *count; i++) {
        const vf_waypoint *from = &line[i / SAMPLES_PER_SEGMENT], *to = from + 1;
        const float share = (float)(i % SAMPLES_PER_SEGMENT) / SAMPLES_PER_SEGMENT;
        fine[i] = *from;
        fine[i].position.x += share * (to->position.x - from->position.x);
        fine[i].position.y += share * (to->position.y - from->position.y);
        fine[i].height += share * (to->height - from->height);
        fine[i].is_bridge |= to->is_bridge;
    }
    return fine;
}

static void assert_reaches_water(const vf_terrain *terrain, const vf_river *river)
{
    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    const vf_point end = plan.points[river->first_point + river->point_count - 1].position;
    if (river->joins == VF_NO_REGION) {
        const float level = river->lake == VF_NO_REGION ? 0 : plan.features[river->lake].level;
        assert_true(height_at(terrain, end.x, end.y) < level);
        return;
    }
    const vf_river *larger = &plan.rivers[river->joins];
    bool has_arrived = false;
    for (size_t i = 0; i < larger->point_count; i++)
        has_arrived |= is_at(plan.points[larger->first_point + i].position, end);
    assert_true(has_arrived && larger < river);
}

static bool is_in_still_water(const vf_terrain_plan *plan, picture ground, size_t i)
{
    const float surface = ground.at.heights[i] + ground.at.water_depths[i];
    for (size_t k = 0; k < plan->feature_count; k++)
        if (fabsf(surface - plan->features[k].level) <= 1e-5f * plan->options.max_height)
            return true;
    return false;
}

static void river_beds_fall_smoothly_to_water_and_widen(void **state)
{
    (void)state;
    for (size_t w = 0; w < WORLD_COUNT; w++) {
        const vf_terrain_plan plan = vf_terrain_contents(worlds[w]);
        const float tolerance = plan.options.max_height * 1e-4f;
        assert_true(plan.river_count > 3);
        size_t total = 0, off_the_line = 0;
        for (const vf_river *river = plan.rivers; river < plan.rivers + plan.river_count; river++) {
            size_t count = river->point_count;
            vf_waypoint *line = subdivided(plan.points + river->first_point, &count);
            const picture ground = ground_under(worlds[w], line, count);
            for (size_t i = 1; i < count; i++) {
                assert_true(line[i].height <= line[i - 1].height + tolerance / 100);
                assert_true(line[i].width >= 0.999f * line[i - 1].width);
                if (!is_in_still_water(&plan, ground, i - 1))
                    assert_true(ground.at.heights[i] <= ground.at.heights[i - 1] + tolerance);
                assert_true(ground.at.weights[i].of[VF_COVER_RIVER] == 255);
                assert_true(ground.at.flows[i] == 1 &&
                            ground.at.water_depths[i] >= 0.9f * line[i].depth);
                off_the_line += !is_in_still_water(&plan, ground, i) &&
                                fabsf(ground.at.heights[i] - line[i].height) > tolerance;
            }
            total += count;
            assert_reaches_water(worlds[w], river);
            picture_free(ground);
            free(line);
        }
        // A staircase would leave the even fall between the points. Confluences do too.
        assert_true(off_the_line < total / 20);
    }
}

static void lakes_are_level_and_drain_by_a_river(void **state)
{
    (void)state;
    size_t count = 0;
    for (size_t w = 0; w < WORLD_COUNT; w++) {
        const vf_terrain_plan plan = vf_terrain_contents(worlds[w]);
        for (const vf_terrain_feature *lake = plan.features;
             lake < plan.features + plan.feature_count; lake++) {
            if (lake->level == 0) continue;
            assert_int_equal(lake->kind, VF_FEATURE_LAKE);
            assert_true(lake->level > 0 && lake->outlet < plan.river_count);
            const vf_waypoint *source = &plan.points[plan.rivers[lake->outlet].first_point];
            assert_true(fabsf((source->height + source->depth) / lake->level - 1) < 1e-4f);

            const picture ground =
                samples_of(worlds[w], packed((vf_point[]){lake->position, source->position}, 2));
            for (size_t i = 0; i < ground.count; i++) {
                assert_true(ground.at.water_depths[i] > 0);
                assert_true(fabsf((ground.at.heights[i] + ground.at.water_depths[i]) / lake->level -
                                  1) < 1e-2f);
            }
            picture_free(ground);
            count++;
        }
    }
    assert_true(count > WORLD_COUNT);
}

// Water that ended above the ground, as at a leak in a lake's rim, would make its depth jump.
static void water_meets_its_shores(void **state)
{
    (void)state;
    const vf_terrain_plan plan = vf_terrain_contents(worlds[0]);
    size_t lake_pixels = 0;
    for (size_t i = 0; i < plan.feature_count; i++) {
        if (plan.features[i].level == 0) continue;
        const vf_point at = plan.features[i].position;
        const picture strips = picture_of(
            worlds[0], (vf_tile){.grid = {2048, 16, {at.x - 64, at.y - 32, at.x + 64, at.y + 32}}});
        for (size_t k = 1; k < strips.count; k++) {
            const float height = strips.at.heights[k], depth = strips.at.water_depths[k];
            assert_true(depth >= 0 && depth >= -height);
            assert_true(strips.at.flows[k] >= 0 && strips.at.flows[k] <= 1);
            if (k % 2048 > 0) assert_true(fabsf(depth - strips.at.water_depths[k - 1]) < 0.1f);
            lake_pixels += height > 0 && depth > 0.2f;
        }
        picture_free(strips);
    }
    assert_true(lake_pixels > 1000);
}

typedef struct road_totals {
    size_t samples, on_bridges;
} road_totals;

static void assert_is_in_the_ground(const vf_terrain *terrain, const vf_road *road,
                                    road_totals *totals)
{
    size_t count = road->point_count;
    vf_waypoint *line = subdivided(vf_terrain_contents(terrain).points + road->first_point, &count);
    const picture ground = ground_under(terrain, line, count);
    for (size_t i = 1; i < count; i++) {
        const double most =
            VF_MAX_ROAD_GRADE * distance_between(line[i - 1].position, line[i].position);
        assert_true(fabsf(line[i].height - line[i - 1].height) <= most);
        assert_true(ground.at.heights[i] + ground.at.water_depths[i] <
                    line[i].height + line->width / 16);
        totals->on_bridges += line[i].is_bridge;
        if (line[i].is_bridge || line[i - 1].is_bridge) continue;
        assert_true(fabsf(ground.at.heights[i] - ground.at.heights[i - 1]) <= most);
        assert_true(fabsf(ground.at.heights[i] - line[i].height) < line->width / 16);
        assert_true(ground.at.water_depths[i] == 0);
    }
    totals->samples += count;
    picture_free(ground);
    free(line);
}

static void roads_lie_in_the_ground_or_on_bridges_and_are_never_steep(void **state)
{
    (void)state;
    road_totals totals = {0, 0};
    for (size_t w = 0; w < WORLD_COUNT; w++) {
        const vf_terrain_plan plan = vf_terrain_contents(worlds[w]);
        for (size_t i = 0; i < plan.road_count; i++)
            assert_is_in_the_ground(worlds[w], &plan.roads[i], &totals);
    }
    assert_in_range(totals.on_bridges, 100, totals.samples / 25);
}

static void assert_is_level(const vf_terrain *terrain, const vf_town *town)
{
    const float half = 0.7f * town->radius;
    const vf_point at = town->position;
    const picture ground = picture_of(
        terrain, (vf_tile){.grid = {12, 12, {at.x - half, at.y - half, at.x + half, at.y + half}}});
    for (size_t i = 0; i < ground.count; i++) {
        assert_true(ground.at.slopes[i] < tan(8 * DEGREE) && ground.at.water_depths[i] == 0);
        assert_true(fabsf(ground.at.heights[i] - town->height) < 0.25f);
    }
    picture_free(ground);
}

static void towns_stand_on_level_dry_ground(void **state)
{
    (void)state;
    for (size_t w = 0; w < WORLD_COUNT; w++) {
        const vf_terrain_plan plan = vf_terrain_contents(worlds[w]);
        assert_true(plan.town_count >= 2);
        for (size_t i = 0; i < plan.town_count; i++) assert_is_level(worlds[w], &plan.towns[i]);
    }
}

// How often a road comes to head the opposite way within 20 of its widths.
static size_t hairpins_of(const vf_waypoint *line, size_t count)
{
    size_t hairpins = 0;
    for (size_t i = 1; i < count; i++) {
        const vf_point a = line[i - 1].position, b = line[i].position;
        double run = 0;
        for (size_t k = i + 1; k < count && run < 20 * line->width; k++) {
            const vf_point c = line[k - 1].position, d = line[k].position;
            run += distance_between(c, d);
            const double along = (b.x - a.x) * (d.x - c.x) + (b.y - a.y) * (d.y - c.y);
            if (along > -0.8 * distance_between(a, b) * distance_between(c, d)) continue;
            hairpins++;
            i = k;
            break;
        }
    }
    return hairpins;
}

static void a_road_climbs_a_scarp_in_hairpins(void **state)
{
    (void)state;
    const vf_town_site towns[] = {{.position = {500, 150}}, {.position = {500, 1800}}};
    vf_terrain_options options = small_world(1);
    options.extent = (vf_point){1000, 2000};
    options.region_size = 0;
    options.heightmap =
        (vf_heightmap){(const float[]){10, 10, 160, 310, 310}, {.width = 1, .height = 5}};
    options.town_sites = towns;
    options.town_site_count = options.town_count = COUNT_OF(towns);
    vf_terrain *terrain = terrain_of(context, &options);
    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    assert_int_equal(plan.road_count, 1);
    assert_true(plan.towns[1].height - plan.towns[0].height > 270);
    road_totals totals = {0, 0};
    assert_is_in_the_ground(terrain, plan.roads, &totals);
    assert_true(totals.on_bridges < totals.samples / 5);
    assert_true(hairpins_of(plan.points + plan.roads->first_point, plan.roads->point_count) >= 2);
    for (size_t i = 0; i < plan.town_count; i++) assert_is_level(terrain, &plan.towns[i]);
    vf_terrain_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slopes_are_natural_at_every_extent),
        cmocka_unit_test(the_defaults_written_out_give_the_same_world),
        cmocka_unit_test(river_beds_fall_smoothly_to_water_and_widen),
        cmocka_unit_test(lakes_are_level_and_drain_by_a_river),
        cmocka_unit_test(water_meets_its_shores),
        cmocka_unit_test(roads_lie_in_the_ground_or_on_bridges_and_are_never_steep),
        cmocka_unit_test(towns_stand_on_level_dry_ground),
        cmocka_unit_test(a_road_climbs_a_scarp_in_hairpins),
    };
    return cmocka_run_group_tests(tests, plan_worlds, destroy_worlds);
}
