// What a step promises, checked by brute force, and its bytes on every back end.
#include "crowd/stepping.h"

#include <math.h>
#include <string.h>

#define FASTEST backends[1]

static const struct {
    vf_point origin;
    float cell_size;
} grounds[] = {{{0, 0}, 1}, {{-1.3f, -0.7f}, 0.1f}, {{8000, -5000}, 0.7f}, {{-30, 1}, 250}};

static void no_step_breaks_the_promise_in_a_crush(void **state)
{
    (void)state;
    static const float steps[] = {1 / 60.0f, 0.1f, 0.7f, 1e4f};
    rng seeded = {1};
    for (size_t round = 0; round < COUNT_OF(grounds) * COUNT_OF(steps); round++) {
        const size_t ground = round % COUNT_OF(grounds);
        scenario plan =
            random_crush(&seeded, 200, grounds[ground].origin, grounds[ground].cell_size);
        simulation run = simulation_new(FASTEST, &plan);
        for (int i = 0; i < 40; i++) {
            // Velocities that the game has spoilt must do no harm.
            walker *kicked = &plan.walkers[rng_below(&seeded, plan.count)];
            kicked->velocity = kicked->wanted = rng_point(&seeded, (vf_rect){-1e9f, -9, 1e9f, 9});
            take_checked_step(&run, steps[round / COUNT_OF(grounds)]);
        }
        simulation_free(&run);
        scenario_free(&plan);
    }
}

static void the_checker_sees_each_breach(void **state)
{
    (void)state;
    scenario plan = scenario_new(3, 9, 9);
    plan.walls[7 * 9 + 4] = 1;
    add_walker(&plan, (vf_point){2, 2}, (vf_point){0});
    add_walker(&plan, (vf_point){4, 2}, (vf_point){0});
    add_walker(&plan, (vf_point){3, 7.5f}, (vf_point){0});
    const walker before[] = {plan.walkers[0], plan.walkers[1], plan.walkers[2]};
    plan.walkers[0].at.x = 4;
    plan.walkers[1].at.x = 2;
    plan.walkers[2].at.x = 6;
    breaches found = {0};
    check_promise(&plan, before, 2.5f, &found);
    assert_true(found.overlaps == 1 && found.wall_entries == 1 && found.speedings == 1);
    scenario_free(&plan);
}

static void assert_all_are_clear(scenario plan)
{
    const size_t count = plan.count;
    for (plan.count = 0; plan.count < count; plan.count++)
        assert_true(
            has_room(&plan, plan.walkers[plan.count].at, 0.995f * plan.walkers[plan.count].radius));
}

static void rounding_does_not_add_up_under_pressure(void **state)
{
    (void)state;
    scenario plan = scenario_new(64, 12, 12);
    plan.ground.origin = (vf_point){900, 900};
    for (int i = 0; i < 64; i++) {
        const vf_point at = {900.5f + (float)(i & 7), 900.5f + (float)(i >> 3)};
        add_walker(&plan, at, at)->wanted = (vf_point){-1, -0.3f};
    }
    simulation run = simulation_new(FASTEST, &plan);
    for (int i = 0; i < 1000; i++) take_checked_step(&run, 0.25f);
    assert_all_are_clear(plan);
    simulation_free(&run);
    scenario_free(&plan);
}

static void a_heap_on_one_point_comes_apart_on_its_own_side_of_a_wall(void **state)
{
    (void)state;
    scenario plan = scenario_new(150, 40, 30);
    for (int y = 0; y < 30; y++) plan.walls[y * 40 + 30] = 1;
    for (int i = 0; i < 150; i++) add_walker(&plan, (vf_point){29.9f, 15}, (vf_point){0});
    simulation run = simulation_new(FASTEST, &plan);
    vf_crowd crowd = crowd_of(&run, plan.walkers);
    crowd.goals = (vf_vector_column){0};
    for (int i = 0; i < 600; i++) assert_ok(vf_crowd_step(FASTEST, &crowd, i * 0.1, 0.1f));
    assert_all_are_clear(plan);
    for (size_t i = 0; i < plan.count; i++) assert_true(plan.walkers[i].at.x < 30);
    simulation_free(&run);
    scenario_free(&plan);
}

static void an_agent_in_a_wall_comes_out_on_the_nearer_side(void **state)
{
    (void)state;
    static const struct {
        vf_point start, end;
    } cases[] = {{{11.4f, 2}, {9.5f, 2}}, {{11.6f, 4}, {13.5f, 4}}, {{10, 6}, {9.5f, 6}},
                 {{13, 8}, {13.5f, 8}},   {{-3, 2}, {0.5f, 2}},     {{22, 13}, {19.5f, 9.5f}}};
    scenario plan = scenario_new(COUNT_OF(cases), 20, 10);
    for (int i = 0; i < 200; i++) plan.walls[i] = i % 20 >= 10 && i % 20 < 13;
    for (size_t i = 0; i < COUNT_OF(cases); i++) add_walker(&plan, cases[i].start, (vf_point){0});
    simulation run = simulation_new(FASTEST, &plan);
    vf_crowd crowd = crowd_of(&run, plan.walkers);
    crowd.goals = (vf_vector_column){0};
    for (int i = 0; i < 80; i++) assert_ok(vf_crowd_step(FASTEST, &crowd, i * 0.1, 0.1f));
    assert_all_are_clear(plan);
    for (size_t i = 0; i < plan.count; i++)
        assert_true(distance_of(plan.walkers[i].at, cases[i].end) < 0.25f);
    simulation_free(&run);
    scenario_free(&plan);
}

static void an_agent_that_walks_into_a_wall_that_it_overlaps_is_eased_out(void **state)
{
    (void)state;
    scenario plan = scenario_new(1, 5, 5);
    add_walker(&plan, (vf_point){4.9f, 2.5f}, (vf_point){9, 2.5f});
    walk_for(FASTEST, &plan, 3);
    assert_all_are_clear(plan);
    scenario_free(&plan);
}

// Their radius is less than an ulp of their coordinates.
static void specks_far_from_the_origin_keep_the_promise(void **state)
{
    (void)state;
    rng seeded = {9};
    scenario plan = scenario_new(40, 16, 16);
    plan.ground.origin = (vf_point){1e5f, 1e5f};
    for (int i = 0; i < 16; i++) plan.walls[i * 16 + i] = 1;
    const vf_point post = {1e5f + 11, 1e5f + 3}, beyond = {1e5f + 2, 1e5f + 14};
    add_walker(&plan, post, post)->is_holding = true;
    while (plan.count < plan.capacity) {
        const vf_point at =
            rng_point(&seeded, (vf_rect){post.x - 3, post.y - 2, post.x + 3, post.y + 2});
        if (has_room(&plan, at, 0.002f))
            add_walker(&plan, at, plan.count % 2 ? post : beyond)->radius = 0.002f;
    }
    simulation run = simulation_new(FASTEST, &plan);
    for (int i = 0; i < 400; i++) take_checked_step(&run, 0.1f);
    for (size_t i = 0; i < plan.count; i++)
        assert_true(plan.walkers[i].at.x > plan.walkers[i].at.y);
    simulation_free(&run);
    scenario_free(&plan);
}

// Each has more walls in reach than a work item keeps.
static void wide_agents_between_stepped_walls_step_alike_everywhere(void **state)
{
    (void)state;
    uint64_t hashes[BACKEND_COUNT];
    for (size_t i = 0; i < BACKEND_COUNT; i++) {
        rng seeded = {4};
        scenario plan = scenario_new(24, 90, 90);
        for (int cell = 0; cell < 90 * 90; cell++)
            plan.walls[cell] = abs(cell % 90 - 45) + abs(cell / 90 - 45) > 44;
        while (plan.count < plan.capacity) {
            const vf_point at = rng_point(&seeded, (vf_rect){0, 0, 90, 90});
            if (has_room(&plan, at, 3.5f)) add_walker(&plan, at, at)->radius = 3.5f;
        }
        simulation run = simulation_new(backends[i], &plan);
        for (int step = 0; step < 60; step++) {
            for (size_t id = step % 5 ? plan.count : 0; id < plan.count; id++)
                plan.walkers[id].wanted = rng_point(&seeded, (vf_rect){-1, -1, 1, 1});
            take_checked_step(&run, 9);
        }
        hashes[i] = hash_bytes(HASH_START, plan.walkers, plan.count * sizeof(walker));
        assert_int_equal(hashes[i], hashes[0]);
        simulation_free(&run);
        scenario_free(&plan);
    }
}

// Floods, goals, wanted velocities, a heap, agents in walls, and a map that changes.
static uint64_t hash_of_steps(vf_context *context, size_t ground, size_t count, int steps)
{
    rng seeded = {ground + 7};
    const float size = grounds[ground].cell_size;
    scenario plan = random_crush(&seeded, count, grounds[ground].origin, size);
    plan.uses_floods = plan.avoids_queues = true;
    simulation run = simulation_new(context, &plan);
    for (size_t i = 0; i < plan.count; i += 3) {
        plan.walkers[i].flood = -1;
        if (i % 2) plan.walkers[i].wanted = rng_point(&seeded, (vf_rect){-size, -size, size, size});
        if (i % 4 == 0) plan.walkers[i].at = plan.walkers[0].at;
    }
    uint64_t hash = HASH_START;
    for (int i = 0; i < steps; i++) {
        assert_ok(step_simulation(&run, i % 5 == 1 ? 1.5f : 0.1f));
        const vf_point at = plan.walkers[rng_below(&seeded, plan.count)].at;
        const vf_edit hut = {VF_PLACE_OBSTACLE, (uint32_t)i % 3,
                             .area = {at.x, at.y, at.x + size, at.y + 2 * size}};
        if (i % 4 < 2) assert_ok(vf_map_edit(run.map, &hut, 1));
        hash = hash_bytes(hash, plan.walkers, plan.count * sizeof(walker));
    }
    simulation_free(&run);
    scenario_free(&plan);
    return hash;
}

static void steps_keep_their_bytes(void **state)
{
    (void)state;
    static const uint64_t golden[COUNT_OF(grounds)] = {0xc6ddd4eb2be13303u, 0xf3ccda096815384du,
                                                       0x3718a311ad489971u, 0x636775e3a008edffu};
    for (size_t ground = 0; ground < COUNT_OF(grounds); ground++)
        for (size_t i = 0; i < BACKEND_COUNT; i++)
            assert_int_equal(hash_of_steps(backends[i], ground, 150, 20), golden[ground]);
}

static void a_small_crowd_steps_alike_everywhere(void **state)
{
    (void)state;
    for (size_t i = 1; i < BACKEND_COUNT; i++)
        assert_int_equal(hash_of_steps(backends[i], 1, 20, 2),
                         hash_of_steps(backends[0], 1, 20, 2));
}

static void a_large_crowd_steps_alike_everywhere(void **state)
{
    (void)state;
    uint64_t hashes[BACKEND_COUNT];
    for (size_t i = 0; i < BACKEND_COUNT; i++) {
        scenario plan = cross_in_corridor(110, 151, 1.25f, 0);
        plan.walkers[5].at = (vf_point){VF_MAX_COORDINATE, -VF_MAX_COORDINATE};
        simulation run = simulation_new(backends[i], &plan);
        for (int step = 0; step < 2; step++) assert_ok(step_simulation(&run, 0.2f));
        hashes[i] = hash_bytes(HASH_START, plan.walkers, plan.count * sizeof(walker));
        assert_int_equal(hashes[i], hashes[0]);
        simulation_free(&run);
        scenario_free(&plan);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checker_sees_each_breach),
        cmocka_unit_test(no_step_breaks_the_promise_in_a_crush),
        cmocka_unit_test(rounding_does_not_add_up_under_pressure),
        cmocka_unit_test(a_heap_on_one_point_comes_apart_on_its_own_side_of_a_wall),
        cmocka_unit_test(an_agent_in_a_wall_comes_out_on_the_nearer_side),
        cmocka_unit_test(an_agent_that_walks_into_a_wall_that_it_overlaps_is_eased_out),
        cmocka_unit_test(specks_far_from_the_origin_keep_the_promise),
        cmocka_unit_test(wide_agents_between_stepped_walls_step_alike_everywhere),
        cmocka_unit_test(a_small_crowd_steps_alike_everywhere),
        cmocka_unit_test(a_large_crowd_steps_alike_everywhere),
        cmocka_unit_test(steps_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
