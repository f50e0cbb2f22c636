// Explanations, against the steps that they explain.
#include "crowd/stepping.h"
#include "support/fixture.h"

#include <math.h>
#include <string.h>

#define STEP 0.25f

static vf_influence influences[512];
static size_t count;

static vf_explanation explain(const simulation *run, walker *walkers, uint32_t agent)
{
    const vf_crowd crowd = crowd_of(run, walkers);
    vf_explanation why;
    assert_ok(vf_crowd_explain(run->context, &crowd, run->time, STEP, agent, &why, influences,
                               COUNT_OF(influences), &count));
    return why;
}

// Returns whether anything held the agent.
static bool check_agent(const scenario *plan, const walker *before, uint32_t agent,
                        vf_explanation why)
{
    const walker *own = &before[agent];
    const vf_point move = {why.moved.x - own->at.x, why.moved.y - own->at.y};
    bool is_held = false;
    for (const vf_influence *each = influences; each < influences + count; each++) {
        const bool is_wall = each->agent == VF_NO_REGION;
        const float radii = own->radius + (is_wall ? 0 : before[each->agent].radius);
        assert_float_equal(each->gap, distance_of(own->at, each->point) - radii, 1e-3);
        if (is_wall) assert_true(wall_distance(plan, each->point.x, each->point.y, 1) < 1e-3);
        if (!is_wall) assert_memory_equal(&each->point, &before[each->agent].at, sizeof(vf_point));
        assert_true(move.x * each->normal.x + move.y * each->normal.y <= each->room + 1e-2);
        is_held |= each->holds;
    }
    if (!is_held) assert_true(distance_of(move, why.proposed) < 1e-3);
    return is_held;
}

static void an_explanation_has_the_steps_own_move_and_what_cut_it_short(void **state)
{
    (void)state;
    rng seeded = {5};
    scenario plans[] = {random_crush(&seeded, 120, (vf_point){-3, 8}, 0.7f), leave_by_door(60, 2)};
    for (scenario *plan = plans; plan < plans + COUNT_OF(plans); plan++) {
        simulation run = simulation_new(backends[1], plan);
        walker *before = new_array(plan->count, sizeof *before);
        size_t held = 0;
        for (int step = 0; step < 24; step++) {
            memcpy(before, plan->walkers, plan->count * sizeof *before);
            assert_ok(step_simulation(&run, STEP));
            for (uint32_t agent = 0; agent < plan->count && step % 4 == 3; agent++) {
                const vf_explanation why = explain(&run, before, agent);
                assert_memory_equal(&why.moved, &plan->walkers[agent].at, sizeof(vf_point));
                held += check_agent(plan, before, agent, why);
            }
        }
        assert_in_range(held, 1, 6 * plan->count - 1);
        free(before);
        simulation_free(&run);
        scenario_free(plan);
    }
}

static void each_motive_is_named(void **state)
{
    (void)state;
    scenario plan = scenario_new(8, 100, 9);
    plan.walls[4 * 100 + 70] = 1;
    for (int i = 0; i < 5; i++)
        add_walker(&plan, (vf_point){10 * (float)(i + 1), 4}, (vf_point){90, 4});
    add_walker(&plan, (vf_point){70.5f, 4.4f}, (vf_point){90, 4});
    add_walker(&plan, (vf_point){69.45f, 4.5f}, (vf_point){90, 4})->wanted = (vf_point){1, 0};
    plan.walkers[1].is_active = 0;
    plan.walkers[2].is_holding = 1;
    plan.walkers[3].wanted = (vf_point){0, 0.5f};
    simulation run = simulation_new(backends[0], &plan);
    assert_true(explain(&run, plan.walkers, 0).aim.x == 90 && count == 0);
    assert_int_equal(explain(&run, plan.walkers, 0).motive, VF_MOTIVE_GOAL);
    assert_int_equal(explain(&run, plan.walkers, 1).motive, VF_MOTIVE_INACTIVE);
    assert_int_equal(explain(&run, plan.walkers, 2).motive, VF_MOTIVE_HOLDING);
    assert_int_equal(explain(&run, plan.walkers, 3).motive, VF_MOTIVE_WANTED);
    assert_true(explain(&run, plan.walkers, 3).preferred.y == 0.5f * STEP);
    assert_int_equal(explain(&run, plan.walkers, 5).motive, VF_MOTIVE_IN_WALL);
    plan.walkers[5].is_active = 0;
    explain(&run, plan.walkers, 6);
    assert_true(count == 1 && influences->holds && influences->point.x == 70 &&
                influences->normal.x == 1);

    vf_crowd crowd = crowd_of(&run, plan.walkers);
    vf_explanation why;
    crowd.goals.first = NULL;
    assert_ok(vf_crowd_explain(run.context, &crowd, 0, STEP, 4, &why, NULL, 0, &count));
    assert_int_equal(why.motive, VF_MOTIVE_IDLE);
    assert_int_equal(vf_crowd_explain(run.context, &crowd, 0, STEP, 6, &why, influences, 0, &count),
                     VF_ERROR_LIMIT);
    assert_int_equal(vf_crowd_explain(run.context, &crowd, 0, STEP, 7, &why, NULL, 0, &count),
                     VF_ERROR_ARGUMENT);
    simulation_free(&run);
    scenario_free(&plan);

    plan = leave_by_door(1, 2);
    run = simulation_new(backends[0], &plan);
    assert_int_equal(explain(&run, plan.walkers, 0).motive, VF_MOTIVE_FLOOD);
    simulation_free(&run);
    scenario_free(&plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_explanation_has_the_steps_own_move_and_what_cut_it_short),
        cmocka_unit_test(each_motive_is_named),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
