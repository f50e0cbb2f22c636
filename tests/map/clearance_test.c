// A radius means the same to routes and to floods.
#include "map/followers.h"

// Many are half of a gap between lattice points, or one float more.
static float random_radius(rng *seeded)
{
    const uint32_t across = rng_below(seeded, 6), along = 1 + rng_below(seeded, 5);
    const float half_gap = sqrtf((float)(across * across + along * along)) / 2;
    const float radii[] = {0, half_gap, nextafterf(half_gap, 9), rng_between(seeded, 0, 1),
                           rng_between(seeded, 0.5f, 3)};
    return radii[rng_below(seeded, COUNT_OF(radii))];
}

// Scattered pillars make gaps at every angle.
static maze random_maze(uint64_t seed)
{
    const grid cells = random_grid(36, 30, seed);
    rng seeded = {seed};
    const uint32_t rarity = 12 + rng_below(&seeded, 40);
    for (int i = 0; i < 36 * 30 && seed % 4 == 0; i++)
        cells.cells[i] = rng_below(&seeded, rarity) == 0;
    return maze_of(cells);
}

static void an_agent_has_a_region_and_a_direction_exactly_when_it_has_a_route(void **state)
{
    (void)state;
    size_t counts[2] = {0};
    for (uint64_t seed = 0; seed < 200 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = random_maze(seed % 3 ? 4 * seed : seed);
        vf_route_query query = vf_route_query_default();
        query.clearance = random_radius(&seeded);
        query.to = place_for(&seeded, &built, query.clearance);
        vf_flood *flood =
            flood_to(&built, (vf_flood_site){.position = query.to}, query.clearance, 0);
        for (size_t i = 0; i < 60; i++) {
            query.from = place_for(&seeded, &built, i % 8 ? query.clearance : -1);
            counts[assert_agree(&built, flood, query)]++;
        }
        vf_flood_destroy(flood);
        free_maze(&built);
    }
    assert_true(counts[false] > 2000 && counts[true] > 4000);
}

static void followers_arrive_and_keep_their_radius(void **state)
{
    (void)state;
    size_t count = 0;
    for (uint64_t seed = 0; seed < 120 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = random_maze(seed);
        vf_route_query query = vf_route_query_default();
        query.clearance = random_radius(&seeded);
        query.to = place_for(&seeded, &built, query.clearance);
        vf_flood *flood =
            flood_to(&built, (vf_flood_site){.position = query.to}, query.clearance, 0);
        for (size_t i = 0; i < 8; i++) {
            query.from = place_for(&seeded, &built, query.clearance);
            if (!assert_agree(&built, flood, query)) continue;
            const float stride = i % 2 ? 0.1f : 0.25f,
                        deepest = follow_flow(&built, flood, query, stride, NULL);
            const bool has_no_tight_gap = query.clearance < 0.35f;
            if (deepest > (has_no_tight_gap ? 1e-5f : stride * stride / query.clearance))
                fail_msg(
                    "seed %d: a radius of %.9g from (%.9g, %.9g) came %g too near in strides of %g",
                    (int)seed, query.clearance, query.from.x, query.from.y, deepest, stride);
            count++;
        }
        vf_flood_destroy(flood);
        free_maze(&built);
    }
    assert_true(count > 300);
}

static void a_unit_that_is_too_near_a_wall_is_led_back_out(void **state)
{
    (void)state;
    maze built = open_maze(30, 20, 1);
    const vf_rect walls[] = {{10, 0, 11, 8}, {10, 12, 11, 20}, {18, 4, 22, 5}, {18, 6, 22, 7}};
    for (uint32_t id = 0; id < COUNT_OF(walls); id++)
        edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, id, .area = walls[id]});
    const float radii[] = {0.3f, 0.6f, 1, 1.6f, 2};
    rng seeded = {1};
    for (const float *radius = radii; radius < radii + COUNT_OF(radii); radius++) {
        vf_flood *flood = flood_to(&built, (vf_flood_site){.position = {5, 10}}, *radius, 0);
        for (size_t count = 0; count < 200;) {
            vf_point at = random_end(&seeded, &built.cells);
            const float clearance = vf_map_clearance_at(built.map, at);
            if (clearance < 0 || clearance >= *radius) continue;
            assert_int_equal(fields_at(flood, at).region, VF_NO_REGION);
            for (int steps = 0; fields_at(flood, at).region == VF_NO_REGION; steps++) {
                const vf_point way = fields_at(flood, at).direction;
                at = (vf_point){at.x + way.x / 8, at.y + way.y / 8};
                if (steps > 80 || vf_map_clearance_at(built.map, at) < 0)
                    fail_msg("a radius of %g is at (%g, %g)", *radius, at.x, at.y);
            }
            count++;
        }
        vf_flood_destroy(flood);
    }
    free_maze(&built);
}

// Another building stands near, so that some cells beside the first can only be touched.
static void units_of_any_radius_come_to_rest_against_a_building(void **state)
{
    (void)state;
    maze built = open_maze(16, 16, 1);
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, 0, .area = {6, 6, 9, 9}});
    edit_maze(&built, (vf_edit){VF_PLACE_OBSTACLE, 1, .area = {11, 8, 13, 11}});
    rng seeded = {1};
    for (int quarters = 0; quarters <= 10; quarters++) {
        const float radius = (float)quarters / 4;
        vf_flood *flood = flood_to(&built, (vf_flood_site){{6, 6}, .size = {3, 3}}, radius, 0);
        for (int unit = 0; unit < 40; unit++) {
            vf_point at = place_for(&seeded, &built, radius), way = {1, 1};
            if (fields_at(flood, at).region == VF_NO_REGION) continue;
            for (int steps = 0; way.x != 0 || way.y != 0; steps++) {
                way = fields_at(flood, at).direction;
                at = (vf_point){at.x + way.x / 4, at.y + way.y / 4};
                assert_true(steps < 200 && vf_map_clearance_at(built.map, at) >= radius * 0.9f);
            }
            assert_true(fmaxf(fabsf(at.x - 7.5f), fabsf(at.y - 7.5f)) <= 1.5f + radius + 1.5f);
        }
        vf_flood_destroy(flood);
    }
    free_maze(&built);
}

static void directions_beside_walls_keep_their_bytes(void **state)
{
    (void)state;
    maze built = random_maze(4);
    rng seeded = {1};
    uint64_t hash = HASH_START;
    for (int round = 0; round < 8; round++) {
        const float radius = 0.2f * (float)round;
        vf_flood *flood = flood_to(
            &built, (vf_flood_site){.position = place_for(&seeded, &built, radius)}, radius, 0);
        for (int i = 0; i < 500; i++) {
            const fields own = fields_at(flood, random_end(&seeded, &built.cells));
            hash = hash_bytes(hash, &own, sizeof own);
        }
        vf_flood_destroy(flood);
    }
    assert_int_equal(hash, 0x9f37c38ff4089733u);
    free_maze(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_has_a_region_and_a_direction_exactly_when_it_has_a_route),
        cmocka_unit_test(followers_arrive_and_keep_their_radius),
        cmocka_unit_test(a_unit_that_is_too_near_a_wall_is_led_back_out),
        cmocka_unit_test(units_of_any_radius_come_to_rest_against_a_building),
        cmocka_unit_test(directions_beside_walls_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
