// Crowds arrive, and come to rest.
#include "crowd/stepping.h"

#include <math.h>

static vf_context *context;

static int set_up(void **state)
{
    (void)state;
    return vf_context_create(&(vf_context_options){.backend = VF_BACKEND_CPU, .threads = 1},
                             &context) != VF_OK;
}

static int tear_down(void **state)
{
    (void)state;
    vf_context_destroy(context);
    return 0;
}

static void assert_arrives_within(scenario plan, float seconds)
{
    walk_for(context, &plan, seconds);
    assert_int_equal(count_walking(&plan), 0);
    scenario_free(&plan);
}

static void a_lone_agent_takes_its_wanted_velocity_at_once_and_stops_on_its_goal(void **state)
{
    (void)state;
    scenario plan = scenario_new(3, 0, 0);
    add_walker(&plan, (vf_point){0, 0}, (vf_point){0})->wanted = (vf_point){0.03f, -0.04f};
    add_walker(&plan, (vf_point){0, 20}, (vf_point){0})->wanted = (vf_point){30, 40};
    add_walker(&plan, (vf_point){20, 0}, (vf_point){23, 4});
    simulation run = simulation_new(context, &plan);
    take_checked_step(&run, 0.1f);
    assert_true(distance_of(plan.walkers[0].velocity, (vf_point){0.03f, -0.04f}) < 1e-6f);
    assert_true(distance_of(plan.walkers[1].velocity, (vf_point){0.6f, 0.8f}) < 1e-4f);
    for (int i = 0; i < 70; i++) take_checked_step(&run, 0.1f);
    assert_true(distance_of(plan.walkers[2].at, (vf_point){23, 4}) < 1e-5f);
    scenario_free(&plan);
}

static void agents_slide_along_a_wall(void **state)
{
    (void)state;
    scenario plan = scenario_new(1, 30, 4);
    add_walker(&plan, (vf_point){1, 1}, (vf_point){0})->wanted = (vf_point){0.6f, -0.8f};
    walk_for(context, &plan, 20);
    assert_true(distance_of(plan.walkers[0].at, (vf_point){13, 0.5f}) < 0.1f);
    scenario_free(&plan);
}

static void two_pass_head_on_at_any_time_step(void **state)
{
    (void)state;
    static const float steps[] = {1 / 120.0f, 0.1f, 0.5f, 2};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        scenario plan = scenario_new(2, 0, 0);
        add_walker(&plan, (vf_point){-10, 0}, (vf_point){10, 0});
        add_walker(&plan, (vf_point){10, 0}, (vf_point){-10, 0});
        simulation run = simulation_new(context, &plan);
        for (int step = 0; (float)step * steps[i] < 22 + 4 * steps[i]; step++)
            take_checked_step(&run, steps[i]);
        assert_int_equal(count_walking(&plan), 0);
        scenario_free(&plan);
    }
}

static void one_of_two_backs_out_of_a_narrow_passage(void **state)
{
    (void)state;
    scenario plan = scenario_new(2, 14, 5);
    for (int i = 0; i < 14 * 5; i++) plan.walls[i] = i % 14 / 2 == 3 && i / 14 != 2;
    add_walker(&plan, (vf_point){2, 2.5f}, (vf_point){12, 2.5f})->radius = 0.4f;
    add_walker(&plan, (vf_point){12, 2.5f}, (vf_point){2, 2.5f})->radius = 0.4f;
    simulation run = simulation_new(context, &plan);
    for (size_t i = 0; i < 2; i++) {
        vf_flood_options options = vf_flood_options_default();
        options.radius = 0.4f;
        assert_ok(vf_flood_create(run.map, &options, &run.floods[run.flood_count++]));
        assert_ok(vf_flood_set_sites(run.floods[i],
                                     &(vf_flood_site){.position = plan.walkers[i].goal}, 1));
        plan.walkers[i].flood = (int16_t)i;
    }
    for (int i = 0; i < 400; i++) take_checked_step(&run, 0.1f);
    assert_int_equal(count_walking(&plan), 0);
    simulation_free(&run);
    scenario_free(&plan);
}

static void a_circle_swaps_sides(void **state)
{
    (void)state;
    assert_arrives_within(swap_across_circle(100, 20), 2 * 40);
}

static void blocks_that_fill_a_corridor_cross_in_it(void **state)
{
    (void)state;
    assert_arrives_within(cross_in_corridor(12, 8, 1.25f, 20), 3 * 35);
}

static void a_room_drains_through_a_door_of_any_width(void **state)
{
    (void)state;
    assert_arrives_within(leave_by_door(200, 4), 150);
    assert_arrives_within(leave_by_door(40, 1), 160);
}

// Two that are as wide as the door meet in the recess before it, where neither can step aside.
static void wide_agents_get_through_ragged_doors(void **state)
{
    (void)state;
    rng seeded = {2};
    for (int round = 0; round < 12; round++) {
        scenario plan = scenario_new(12, 26, 16);
        plan.uses_floods = plan.has_exit = true;
        for (int y = 0; y < 16; y++)
            for (int x = 12; x < 16; x++)
                plan.walls[y * 26 + x] =
                    abs(2 * y - 15) >
                    2 * (int)rng_below(&seeded, (size_t)(17 - x) / 2) + (x < 15 ? 3 : 1);
        while (plan.count < plan.capacity) {
            const float radius = plan.count % 3 ? 1 : 0.3f;
            const vf_point at = rng_point(&seeded, (vf_rect){0, 0, 11, 16});
            if (has_room(&plan, at, radius))
                add_walker(&plan, at, (vf_point){22, 8})->radius = radius;
        }
        assert_arrives_within(plan, 200);
    }
}

// The narrow door is on the straight way, and the wide one is far round.
static scenario room_with_two_doors(bool avoids_queues)
{
    scenario plan = scenario_new(150, 60, 40);
    plan.uses_floods = plan.has_exit = true;
    plan.avoids_queues = avoids_queues;
    for (int y = 0; y < 32; y++) plan.walls[y * 60 + 22] = y != 8;
    for (int x = 0; x < 15; x++)
        for (int y = 0; y < 10; y++)
            add_walker(&plan, (vf_point){1 + 1.3f * (float)x, 2 + 1.3f * (float)y},
                       (vf_point){55, 8});
    return plan;
}

static void floods_lead_round_a_queue_and_forget_it_afterwards(void **state)
{
    (void)state;
    scenario heedless = room_with_two_doors(false), plan = room_with_two_doors(true);
    walk_for(context, &heedless, 300);
    assert_true(count_walking(&heedless) > 20);

    simulation run = simulation_new(context, &plan);
    while (run.time < 300 && count_walking(&plan) > 0) assert_ok(step_simulation(&run, 0.1f));
    assert_int_equal(count_walking(&plan), 0);
    for (int i = 0; i < 50; i++) assert_ok(step_simulation(&run, 5));
    float costs[60 * 40];
    assert_ok(vf_map_read(run.map, NULL, costs));
    for (size_t i = 0; i < COUNT_OF(costs); i++)
        assert_true(costs[i] == (plan.walls[i] ? INFINITY : 1));
    simulation_free(&run);
    scenario_free(&plan);
    scenario_free(&heedless);
}

static void the_idle_make_way_and_holders_are_walked_round(void **state)
{
    (void)state;
    for (uint8_t holds = 0; holds < 2; holds++) {
        scenario plan = scenario_new(46, 0, 0);
        const float spacing = holds ? 2.4f : 1.2f;
        for (int x = 0; x < 5; x++) {
            for (int y = -4; y <= 4; y++) {
                const vf_point at = {(float)x * spacing, (float)y * spacing};
                add_walker(&plan, at, at)->is_holding = holds;
            }
        }
        add_walker(&plan, (vf_point){-5, 0}, (vf_point){15, 0});
        assert_arrives_within(plan, 50);
    }
}

static void a_giant_gets_through_a_crowd_a_tenth_its_size(void **state)
{
    (void)state;
    scenario plan = scenario_new(145, 0, 0);
    for (int i = 0; i < 144; i++) {
        const int column = i % 12, row = i / 12;
        const vf_point at = {2 * (float)column, 2 * (float)row};
        add_walker(&plan, at, at);
    }
    add_walker(&plan, (vf_point){-7, 11}, (vf_point){35, 11})->radius = 5;
    assert_arrives_within(plan, 120);
}

static void a_crowd_of_three_sizes_rests_in_a_round_cluster(void **state)
{
    (void)state;
    static const float radii[] = {0.3f, 0.5f, 1};
    rng seeded = {3};
    scenario plan = scenario_new(150, 0, 0);
    float squares = 0;
    while (plan.count < plan.capacity) {
        const float radius = radii[plan.count % COUNT_OF(radii)];
        const vf_point at = rng_point(&seeded, (vf_rect){-50, -10, -15, 10});
        if (!has_room(&plan, at, radius)) continue;
        add_walker(&plan, at, (vf_point){0, 0})->radius = radius;
        squares += radius * radius;
    }
    walk_for(context, &plan, 150);
    for (const walker *each = plan.walkers; each < plan.walkers + plan.count; each++) {
        assert_true(distance_of(each->at, each->goal) < sqrtf(squares / 0.45f));
        assert_true(distance_of(each->velocity, (vf_point){0, 0}) < 0.02f);
    }
    scenario_free(&plan);
}

// The flood says who can get there, and gaps of exactly twice the radius are common.
static void a_lone_agent_follows_its_flood_to_the_end(void **state)
{
    (void)state;
    static const float radii[] = {0.1f, 0.35f, 0.5f, 0.7f, 1, 1.2f, 1.5f, 2.3f};
    rng seeded = {5};
    size_t walks = 0;
    for (size_t round = 0; round < 400; round++) {
        const float size = round % 3 ? 1 : 0.3f, radius = size * radii[round % COUNT_OF(radii)];
        scenario plan = scenario_new(1, 28, 28);
        plan.ground.cell_size = size;
        plan.uses_floods = true;
        const size_t rarity = 4 + (size_t)(12 * radius * radius / (size * size));
        for (int i = 0; i < 28 * 28; i++) plan.walls[i] = rng_below(&seeded, rarity) == 0;
        vf_point ends[2];
        for (size_t found = 0, tries = 0; found < 2 && tries < 999; tries++) {
            ends[found] = rng_point(&seeded, (vf_rect){0, 0, 28 * size, 28 * size});
            found += has_room(&plan, ends[found], radius);
        }
        walker *agent = add_walker(&plan, ends[0], ends[1]);
        agent->radius = radius;
        agent->speed = size;

        simulation run = simulation_new(context, &plan);
        float cost;
        assert_ok(vf_flood_locate(run.floods[0], (vf_points){&agent->at.x, 1, 0},
                                  &(vf_flood_fields){.costs = &cost}));
        simulation_free(&run);
        if (cost < INFINITY) walk_for(context, &plan, 10 + 2 * cost / size);
        if (cost < INFINITY && count_walking(&plan) > 0)
            fail_msg("round %zu stops at (%g, %g)", round, agent->at.x, agent->at.y);
        walks += cost < INFINITY;
        scenario_free(&plan);
    }
    assert_true(walks > 200);
}

static void wide_agents_take_turns_at_a_link(void **state)
{
    (void)state;
    scenario plan = scenario_new(12, 30, 12);
    for (int y = 0; y < 12; y++) plan.walls[y * 30 + 20] = 1;
    plan.uses_floods = true;
    for (int i = 0; i < 12; i++)
        add_walker(&plan, (vf_point){2 + 3 * (float)(i >> 2), 1.5f + 3 * (float)(i & 3)},
                   (vf_point){26, 6})
            ->radius = 1.25f;
    simulation run = simulation_new(context, &plan);
    const vf_map_link gate = vf_map_link_between((vf_point){18.5f, 6}, (vf_point){23, 6});
    assert_ok(vf_map_edit(run.map, &(vf_edit){VF_PLACE_LINK, 7, .link = gate}, 1));
    for (int step = 0; step < 600; step++) {
        take_checked_step(&run, 0.1f);
        uint32_t links[12];
        assert_ok(vf_flood_locate(run.floods[0],
                                  (vf_points){&plan.walkers->at.x, 12, sizeof(walker)},
                                  &(vf_flood_fields){.links = links}));
        for (int i = 0; i < 12; i++) plan.walkers[i].is_active &= links[i] != 7;
    }
    assert_int_equal(count_walking(&plan), 0);
    simulation_free(&run);
    scenario_free(&plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_agent_takes_its_wanted_velocity_at_once_and_stops_on_its_goal),
        cmocka_unit_test(agents_slide_along_a_wall),
        cmocka_unit_test(two_pass_head_on_at_any_time_step),
        cmocka_unit_test(one_of_two_backs_out_of_a_narrow_passage),
        cmocka_unit_test(a_circle_swaps_sides),
        cmocka_unit_test(blocks_that_fill_a_corridor_cross_in_it),
        cmocka_unit_test(a_room_drains_through_a_door_of_any_width),
        cmocka_unit_test(wide_agents_get_through_ragged_doors),
        cmocka_unit_test(floods_lead_round_a_queue_and_forget_it_afterwards),
        cmocka_unit_test(the_idle_make_way_and_holders_are_walked_round),
        cmocka_unit_test(a_giant_gets_through_a_crowd_a_tenth_its_size),
        cmocka_unit_test(a_crowd_of_three_sizes_rests_in_a_round_cluster),
        cmocka_unit_test(a_lone_agent_follows_its_flood_to_the_end),
        cmocka_unit_test(wide_agents_take_turns_at_a_link),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
