// A step that fails names the cause, and moves nothing.
#include "crowd/stepping.h"

#include <math.h>
#include <string.h>

enum {
    COUNT = 30
};

static recorder record;
static vf_context *context;
static scenario plan;
static simulation run;
static vf_crowd crowd;

static int set_up(void **state)
{
    (void)state;
    const vf_context_options options = watched_by(&record);
    if (vf_context_create(&options, &context) != VF_OK) return -1;
    plan = leave_by_door(COUNT, 2);
    run = simulation_new(context, &plan);
    crowd = crowd_of(&run, plan.walkers);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    simulation_free(&run);
    scenario_free(&plan);
    vf_context_destroy(context);
    return record.bytes != 0;
}

static uint64_t hash_of_walkers(void)
{
    return hash_bytes(HASH_START, plan.walkers, COUNT * sizeof(walker));
}

static void assert_refused(vf_crowd given, float seconds, vf_status expected, const char *words)
{
    const uint64_t before = hash_of_walkers();
    assert_int_equal(vf_crowd_step(context, &given, 0, seconds), expected);
    assert_error_says(&record, words);
    assert_int_equal(hash_of_walkers(), before);
}

static void a_step_survives_any_failed_allocation_and_needs_none_once_warm(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        record.failing_allocation = record.allocations + 1 + i;
        assert_refused(crowd, 0.1f, VF_ERROR_MEMORY, "memory");
    }
    record.failing_allocation = 0;
    take_checked_step(&run, 0.1f);
    const size_t allocations = record.allocations;
    for (int i = 0; i < 50; i++) take_checked_step(&run, i % 2 ? 0.1f : 5);
    assert_int_equal(record.allocations, allocations);
}

static void the_first_bad_agent_is_named_unless_it_is_inactive(void **state)
{
    (void)state;
    walker *bad = &plan.walkers[17];
    const struct {
        float *member, value;
        const char *words;
    } cases[] = {
        {&bad->at.y, NAN, "agent 17 has a position"},
        {&bad->at.x, 2e15f, "agent 17 has a position"},
        {&bad->velocity.x, INFINITY, "agent 17 has a velocity"},
        {&bad->wanted.y, NAN, "agent 17 has a wanted velocity"},
        {&bad->goal.x, -INFINITY, "agent 17 has a goal"},
        {&bad->radius, 0, "agent 17 has a radius"},
        {&bad->radius, NAN, "agent 17 has a radius"},
        {&bad->radius, 2e6f, "agent 17 has a radius"},
        {&bad->speed, -1, "agent 17 has a speed"},
        {&bad->speed, INFINITY, "agent 17 has a speed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const walker sound = *bad;
        *cases[i].member = cases[i].value;
        plan.walkers[25].speed = NAN;
        assert_refused(crowd, 0.1f, VF_ERROR_ARGUMENT, cases[i].words);
        plan.walkers[25].speed = 1;

        bad->is_active = false;
        const uint64_t before = hash_bytes(HASH_START, bad, sizeof *bad);
        assert_ok(vf_crowd_step(context, &crowd, 0, 0.1f));
        assert_int_equal(hash_bytes(HASH_START, bad, sizeof *bad), before);
        *bad = sound;
    }
}

static void a_bad_description_is_refused(void **state)
{
    (void)state;
    assert_refused(crowd, -0.1f, VF_ERROR_ARGUMENT, "-0.1 seconds");
    assert_refused(crowd, NAN, VF_ERROR_ARGUMENT, "seconds");
    assert_int_equal(vf_crowd_step(context, &crowd, NAN, 0.1f), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the time is");
    vf_crowd given = crowd;
    given.count = VF_MAX_CROWD + 1;
    assert_refused(given, 0.1f, VF_ERROR_LIMIT, "16777217 agents");
    given = crowd;
    given.velocities.first = NULL;
    assert_refused(given, 0.1f, VF_ERROR_ARGUMENT, "velocities are left out");
    given = crowd;
    given.speeds.first = NULL;
    assert_refused(given, 0.1f, VF_ERROR_ARGUMENT, "neither speeds nor a speed");
    given = crowd;
    given.goals.stride = 2;
    assert_refused(given, 0.1f, VF_ERROR_ARGUMENT, "stride of the goals");
    given = crowd;
    given.map = NULL;
    assert_refused(given, 0.1f, VF_ERROR_ARGUMENT, "flood 0 is not of the crowd's map");
    given = crowd;
    given.flood_count = 2;
    assert_refused(given, 0.1f, VF_ERROR_ARGUMENT, "flood 1 is NULL");
    given.flood_count = VF_MAX_CROWD_FLOODS + 1;
    assert_refused(given, 0.1f, VF_ERROR_LIMIT, "257 floods");
}

static void no_time_or_no_agents_is_no_error(void **state)
{
    (void)state;
    const uint64_t before = hash_of_walkers();
    assert_ok(vf_crowd_step(context, &crowd, 0, 0));
    assert_ok(vf_crowd_step(context, &(vf_crowd){0}, 0, 0.1f));
    vf_crowd asleep = crowd;
    asleep.active = asleep.holding;
    assert_ok(vf_crowd_step(context, &asleep, 0, 0.1f));
    assert_int_equal(hash_of_walkers(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_survives_any_failed_allocation_and_needs_none_once_warm),
        cmocka_unit_test(the_first_bad_agent_is_named_unless_it_is_inactive),
        cmocka_unit_test(a_bad_description_is_refused),
        cmocka_unit_test(no_time_or_no_agents_is_no_error),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
