#include "formation/troop.h"

static recorder record;
static vf_context *context;
static vf_map *map;
static troop group;
static vf_formation_options order;

// Ten soldiers in a room of 16 by 16 cells, which has a link.
static int set_up(void **state)
{
    (void)state;
    record = (recorder){0};
    const vf_context_options options = watched_by(&record);
    assert_ok(vf_context_create(&options, &context));
    assert_ok(
        vf_map_create(context, &(vf_map_options){.width = 16, .height = 16, .cell_size = 1}, &map));
    const vf_map_link link = vf_map_link_between((vf_point){3, 3}, (vf_point){9, 9});
    assert_ok(vf_map_edit(map, &(vf_edit){VF_PLACE_LINK, .link = link}, 1));
    group = troop_in((vf_rect){1, 1, 7, 7}, 10, 0.5f, 1);
    group.crowd.map = map;
    order = order_to((vf_point){12, 12}, VF_FORMATION_BLOB);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    free(group.soldiers);
    vf_map_destroy(map);
    vf_context_destroy(context);
    return record.bytes != 0;
}

static vf_status give_order(void)
{
    return vf_crowd_form_up(context, &group.crowd, NULL, group.crowd.count, &order);
}

static void assert_refused(vf_status status, vf_status expected, const char *words)
{
    assert_int_equal(status, expected);
    assert_error_says(&record, words);
    for (size_t i = 0; i < group.count; i++) assert_false(has_goal(&group.soldiers[i]));
}

static void a_bad_id_is_named(void **state)
{
    (void)state;
    assert_refused(vf_crowd_form_up(context, &group.crowd, (uint32_t[]){1, 10}, 2, &order),
                   VF_ERROR_ARGUMENT, "agent 10 is selected, but the crowd has 10");
    assert_refused(vf_crowd_form_up(context, &group.crowd, (uint32_t[]){4, 2, 7, 4}, 4, &order),
                   VF_ERROR_ARGUMENT, "agent 4 is selected twice");
    assert_refused(vf_crowd_form_up(context, &group.crowd, NULL, 11, &order), VF_ERROR_ARGUMENT,
                   "agent 10 is selected, but the crowd has 10");
}

static void a_bad_agent_is_named(void **state)
{
    (void)state;
    const float radii[] = {0, -1, NAN, INFINITY, 65}, coordinates[] = {NAN, -INFINITY, 1e16f};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        group.soldiers[6].radius = radii[i];
        assert_refused(give_order(), VF_ERROR_ARGUMENT, "agent 6's radius");
    }
    for (size_t i = 0; i < COUNT_OF(coordinates); i++) {
        group.soldiers[2].position.y = coordinates[i];
        assert_refused(give_order(), VF_ERROR_ARGUMENT, "agent 2 is at");
    }
}

static void bad_options_and_columns_are_refused(void **state)
{
    (void)state;
    const struct {
        vf_formation_options order;
        const char *words;
    } bad[] = {
        {{.goal = {NAN, 0}, .gap = 1}, "the goal"},
        {{.facing = {0, INFINITY}, .gap = 1}, "the facing"},
        {{.shape = 3, .gap = 1}, "no shape 3"},
        {{.gap = -1}, "the gap"},
        {{.gap = NAN}, "the gap"},
        {{.gap = 0}, "vf_formation_options_default"},
        {{.team = VF_MAX_TEAMS, .gap = 1}, "the team"},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(
            vf_crowd_form_up(context, &group.crowd, NULL, group.crowd.count, &bad[i].order),
            VF_ERROR_ARGUMENT, bad[i].words);
    assert_refused(vf_crowd_form_up(context, &group.crowd, NULL, group.crowd.count, NULL),
                   VF_ERROR_ARGUMENT, "options");
    assert_refused(vf_crowd_form_up(context, NULL, NULL, 0, &order), VF_ERROR_ARGUMENT, "crowd");
    assert_int_equal(vf_crowd_form_up(NULL, &group.crowd, NULL, group.crowd.count, &order),
                     VF_ERROR_ARGUMENT);

    group.crowd.radii.stride = 2;
    assert_refused(give_order(), VF_ERROR_ARGUMENT, "radii");
    group.crowd.goals.first = NULL;
    assert_refused(give_order(), VF_ERROR_ARGUMENT, "goals");
    group.crowd.count = VF_MAX_CROWD + 1;
    assert_refused(give_order(), VF_ERROR_LIMIT, "limit");
}

static void too_little_room_writes_nothing(void **state)
{
    (void)state;
    group.soldiers[0].radius = 3.5f;
    for (size_t i = 1; i < group.count; i++) group.soldiers[i].radius = 2.5f;
    assert_refused(give_order(), VF_ERROR_LIMIT, "one of 9 with a radius of up to 2.5");
    group.soldiers[5].radius = 9;
    assert_refused(give_order(), VF_ERROR_LIMIT, "agent 5 has no room anywhere");
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    group.soldiers[0].radius = 2;
    group.soldiers[1].radius = 0.05f;
    size_t failures = 0;
    for (;; failures++) {
        // A new context has no scratch memory, so each attempt allocates alike.
        vf_context *fresh;
        const vf_context_options options = watched_by(&record);
        record.failing_allocation = 0;
        assert_ok(vf_context_create(&options, &fresh));
        record.failing_allocation = record.allocations + failures + 1;
        const vf_status status =
            vf_crowd_form_up(fresh, &group.crowd, NULL, group.crowd.count, &order);
        vf_context_destroy(fresh);
        if (status == VF_OK) break;
        assert_refused(status, VF_ERROR_MEMORY, "out of memory");
    }
    assert_true(failures > 10 && record.allocations < record.failing_allocation);
    assert_apart(&group, order.gap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_bad_id_is_named, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_bad_agent_is_named, set_up, tear_down),
        cmocka_unit_test_setup_teardown(bad_options_and_columns_are_refused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(too_little_room_writes_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(any_allocation_may_fail, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
