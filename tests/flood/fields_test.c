// What a fresh flood says of each cell and each agent.
#include "flood/checker.h"

#include <math.h>

static void assert_right(vf_context *context, const land *ground)
{
    flooded both = flood_of(context, ground);
    vf_flood_fields fields = fields_of(both.flood, ground);
    assert_cheapest(ground, both.map, &fields);
    if (ground->radius <= 0.5f) assert_always_arrives(ground, &fields);
    fields_free(&fields);
    flooded_free(&both);
}

static void seeded_maps_match_dijkstra_and_every_agent_arrives(void **state)
{
    (void)state;
    rng seeded = {1};
    for (size_t round = 0; round < 600; round++) {
        land ground = land_random(&seeded, (terrain)(round % TERRAIN_COUNT), 36);
        assert_right(backends[round / TERRAIN_COUNT % 2], &ground);
        land_free(&ground);
    }
}

// The only walk to the far corner slips between two cells that cost more than the reach.
static void a_reach_strands_no_agent_in_a_dear_cell(void **state)
{
    (void)state;
    land ground = land_new(3, 3);
    ground.reach = 3;
    for (size_t i = 0; i < 9; i++) ground.costs[i] = i % 4 == 0 ? 1 : 100;
    ground.site_count = 1;
    assert_right(backends[0], &ground);

    flooded both = flood_of(backends[0], &ground);
    vf_flood_fields fields = fields_of(both.flood, &ground);
    assert_true(fields.costs[1] == 50.5f && fields.directions[1].x == -1);
    assert_true(fields.regions[8] == 0 && fields.regions[2] == VF_NO_REGION);
    fields_free(&fields);
    flooded_free(&both);
    land_free(&ground);
}

static void tiny_coordinates_count_as_zero(void **state)
{
    (void)state;
    const vf_map_options options = {3, 3, {1e-20f, 0}, .cell_size = 1};
    const vf_flood_site site = {{-1e-13f, -1e-40f}, .size = {1e-13f, 0}};
    const vf_point agents[] = {{-1e-13f, 0}, {0, -1e-40f}, {1, 0}, {-1e-12f, 0}};
    const float expected[] = {0, 0, 1, INFINITY};
    for (size_t b = 0; b < 2; b++) {
        vf_map *map;
        vf_flood *flood;
        assert_ok(vf_map_create(backends[b], &options, &map));
        assert_ok(vf_flood_create(map, NULL, &flood));
        assert_ok(vf_flood_set_sites(flood, &site, 1));
        float costs[COUNT_OF(agents)];
        assert_ok(vf_flood_locate(flood, packed(agents, COUNT_OF(agents)),
                                  &(vf_flood_fields){.costs = costs}));
        assert_memory_equal(costs, expected, sizeof costs);
        flooded_free(&(flooded){map, flood});
    }
}

// Each rectangle improves on the last in every cell, which overflows the queue.
static void sites_that_cover_the_map_overflow_nothing(void **state)
{
    (void)state;
    rng seeded = {2};
    land ground = land_new(70, 64);
    for (size_t i = 0; i < 70 * 64; i++) ground.costs[i] = random_cost(&seeded, TERRAIN_WILD);
    for (; ground.site_count < LAND_SITES; ground.site_count++) {
        const float id = (float)ground.site_count;
        ground.sites[ground.site_count] = (vf_flood_site){{0, 0}, {70, 64 - 5 * id}, 300 * id};
    }
    assert_right(backends[0], &ground);
    land_free(&ground);
}

static void a_long_dear_maze_is_summed_exactly(void **state)
{
    (void)state;
    enum {
        SIDE = 501
    };
    land maze = land_new(SIDE, SIDE);
    land_fill(&maze, (vf_window){0, 0, SIDE, SIDE}, VF_MAX_CELL_COST);
    for (uint32_t y = 1; y < SIDE; y += 2)
        land_fill(&maze, (vf_window){y % 4 == 3, y, SIDE - 1, 1}, INFINITY);
    maze.site_count = 1;
    flooded both = flood_of(backends[0], &maze);
    vf_flood_fields fields = fields_of(both.flood, &maze);
    assert_true(fields.costs[SIDE * SIDE - 1] == 4096.0f * (251 * 500 + 250 * 2));
    assert_always_arrives(&maze, &fields);
    fields_free(&fields);
    flooded_free(&both);
    land_free(&maze);
}

// Whether all the cells within `margin` of a line between two centres cost 1.
static bool is_plain_between(const land *ground, int x, int y, vf_point to, float margin)
{
    for (int i = 0; i <= 400; i++) {
        const float at_x = (float)x + 0.5f + (to.x - (float)x) * (float)i / 400;
        const float at_y = (float)y + 0.5f + (to.y - (float)y) * (float)i / 400;
        for (int corner = 0; corner < 4; corner++)
            if (land_cost(ground, (int)floorf(at_x + (corner % 2 ? margin : -margin)),
                          (int)floorf(at_y + (corner / 2 ? margin : -margin))) != 1)
                return false;
    }
    return true;
}

static bool has_plain_neighbours(const land *ground, int x, int y)
{
    for (int k = 0; k < 9; k++)
        if (land_cost(ground, x + k % 3 - 1, y + k / 3 - 1) != 1) return false;
    return true;
}

static void agents_walk_straight_at_a_site_in_sight_and_only_then(void **state)
{
    (void)state;
    rng seeded = {3};
    size_t in_sight = 0;
    for (int round = 0; round < 12; round++) {
        land ground = land_new(60, 50);
        for (int block = 0; block < 12; block++)
            land_fill(&ground, random_window(&seeded, &ground, 3), block % 4 ? INFINITY : 30);
        while (ground.site_count < 1 + (size_t)round % 4) {
            const vf_window cell = random_window(&seeded, &ground, 1);
            ground.sites[ground.site_count].position = (vf_point){(float)cell.x, (float)cell.y};
            ground.site_count += has_plain_neighbours(&ground, (int)cell.x, (int)cell.y);
        }
        flooded both = flood_of(backends[0], &ground);
        vf_flood_fields fields = fields_of(both.flood, &ground);
        for (int i = 0; i < 60 * 50; i++) {
            const int x = i % 60, y = i / 60;
            if (fields.regions[i] == VF_NO_REGION) continue;
            const vf_point site = ground.sites[fields.regions[i]].position,
                           way = fields.directions[i];
            const float dx = site.x - (float)x, dy = site.y - (float)y;
            if (way.x != 0 && way.y != 0 && fabsf(way.x) != fabsf(way.y))
                assert_true(is_plain_between(&ground, x, y, site, 0));
            if (!has_plain_neighbours(&ground, x, y) ||
                !is_plain_between(&ground, x, y, site, 0.5f))
                continue;
            assert_true(fabsf(way.x * dx + way.y * dy - hypotf(dx, dy)) < 1e-4f);
            in_sight++;
        }
        fields_free(&fields);
        flooded_free(&both);
        land_free(&ground);
    }
    assert_true(in_sight > 10000);
}

static void agents_head_for_the_nearest_part_of_a_building(void **state)
{
    (void)state;
    land ground = land_new(20, 20);
    land_fill(&ground, (vf_window){2, 2, 3, 4}, INFINITY);
    ground.sites[ground.site_count++] = (vf_flood_site){{2, 2}, {3, 4}, 0};
    flooded both = flood_of(backends[0], &ground);
    vf_flood_fields fields = fields_of(both.flood, &ground);
    assert_true(fields.costs[3 * 20 + 5] == 0 && fields.costs[6 * 20 + 5] == 1);
    assert_true(fields.directions[3 * 20 + 15].x == -1 && fields.directions[3 * 20 + 15].y == 0);
    assert_true(fields.directions[14 * 20 + 16].x == -0.8f &&
                fields.directions[14 * 20 + 16].y == -0.6f);
    fields_free(&fields);
    flooded_free(&both);
    land_free(&ground);
}

static void everything_is_in_world_units(void **state)
{
    (void)state;
    vf_map *map;
    vf_flood *flood;
    assert_ok(
        vf_map_create(backends[0], &(vf_map_options){7, 3, {-30, 100}, .cell_size = 3}, &map));
    assert_ok(vf_flood_create(map, &(vf_flood_options){.radius = 4, .reach = 4.5f}, &flood));
    assert_ok(vf_flood_set_sites(flood, &(vf_flood_site){{-26, 104}, .head_start = 1.5f}, 1));

    const vf_point agents[] = {{-25, 104}, {-21, 104.9f}, {-18, 104}, {-25, 103.9f}};
    const float costs[] = {-1.5f, 4.5f, INFINITY, INFINITY};
    vf_flood_fields fields = fields_new(COUNT_OF(agents));
    assert_ok(vf_flood_locate(flood, packed(agents, COUNT_OF(agents)), &fields));
    assert_memory_equal(fields.costs, costs, sizeof costs);
    fields_free(&fields);
    flooded_free(&(flooded){map, flood});
}

static void an_agent_gets_the_fields_of_its_cell(void **state)
{
    (void)state;
    enum {
        AGENTS = 30001
    };
    rng seeded = {5};
    land ground = land_new(40, 30);
    for (int block = 0; block < 9; block++)
        land_fill(&ground, random_window(&seeded, &ground, 6), INFINITY);
    while (ground.site_count < 3)
        ground.site_count += random_site(&seeded, &ground, &ground.sites[ground.site_count]);
    struct {
        int health;
        vf_point at;
    } *units = new_array(AGENTS, sizeof *units);
    const vf_point awkward[] = {{NAN, 1}, {1, INFINITY}, {-1e30f, 1},
                                {40, 30}, {-0.0f, 0},    {3, -1e-6f}};
    for (size_t i = 0; i < AGENTS; i++)
        units[i].at =
            i < COUNT_OF(awkward) ? awkward[i] : rng_point(&seeded, (vf_rect){-2, -2, 42, 32});

    for (size_t b = 0; b < 2; b++) {
        flooded both = flood_of(backends[b], &ground);
        vf_flood_fields given = fields_new(AGENTS);
        assert_ok(
            vf_flood_locate(both.flood, (vf_points){&units->at.x, AGENTS, sizeof *units}, &given));
        for (size_t i = 0; i < AGENTS; i++) {
            const vf_point at = units[i].at;
            uint32_t region = VF_NO_REGION;
            float cost = INFINITY;
            vf_point way = {0, 0};
            if (at.x >= 0 && at.x <= 40 && at.y >= 0 && at.y <= 30) {
                const vf_window cell = {(uint32_t)fminf(at.x, 39), (uint32_t)fminf(at.y, 29), 1, 1};
                assert_ok(vf_flood_read(both.flood, &cell,
                                        &(vf_flood_fields){&region, &cost, &way, NULL}));
            }
            assert_true(given.regions[i] == region && given.costs[i] == cost);
            assert_memory_equal(&given.directions[i], &way, sizeof way);
        }
        fields_free(&given);
        flooded_free(&both);
    }
    free(units);
    land_free(&ground);
}

static void floods_keep_their_bytes(void **state)
{
    (void)state;
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        rng seeded = {6};
        uint64_t hash = HASH_START;
        for (size_t round = 0; round < 8; round++) {
            land ground = land_random(&seeded, (terrain)(round % TERRAIN_COUNT), 500);
            flooded both = flood_of(backends[b], &ground);
            const uint64_t one = hash_of_flood(both.flood, &ground);
            hash = hash_bytes(hash, &one, sizeof one);
            flooded_free(&both);
            land_free(&ground);
        }
        assert_int_equal(hash, 0x28317357861990d3u);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_maps_match_dijkstra_and_every_agent_arrives),
        cmocka_unit_test(a_reach_strands_no_agent_in_a_dear_cell),
        cmocka_unit_test(tiny_coordinates_count_as_zero),
        cmocka_unit_test(sites_that_cover_the_map_overflow_nothing),
        cmocka_unit_test(a_long_dear_maze_is_summed_exactly),
        cmocka_unit_test(agents_walk_straight_at_a_site_in_sight_and_only_then),
        cmocka_unit_test(agents_head_for_the_nearest_part_of_a_building),
        cmocka_unit_test(everything_is_in_world_units),
        cmocka_unit_test(an_agent_gets_the_fields_of_its_cell),
        cmocka_unit_test(floods_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
