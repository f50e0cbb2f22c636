#include "formation/troop.h"

static const vf_rect camp = {2, 2, 8, 8};

static double farthest_from(const troop *group, vf_point point)
{
    double farthest = 0;
    for (size_t i = 0; i < group->count; i++)
        farthest = fmax(farthest, distance_between(group->soldiers[i].goal, point));
    return farthest;
}

static size_t count_in(const troop *group, vf_rect area)
{
    size_t count = 0;
    for (size_t i = 0; i < group->count; i++) {
        const vf_point goal = group->soldiers[i].goal;
        count += goal.x >= area.min_x && goal.x <= area.max_x && goal.y >= area.min_y &&
                 goal.y <= area.max_y;
    }
    return count;
}

static void fill(const maze *built, vf_rect area, float cost)
{
    edit_maze(built, (vf_edit){VF_FILL_GROUND, .area = area, .cost = cost});
}

static void a_blob_is_a_honeycomb_round_its_goal(void **state)
{
    (void)state;
    const size_t counts[] = {1, 7, 19};
    for (size_t rings = 0; rings < COUNT_OF(counts); rings++) {
        const troop group = troop_in(camp, counts[rings], 0.8f, rings);
        form_up(&group, order_to((vf_point){30, 40}, VF_FORMATION_BLOB));
        assert_true(farthest_from(&group, (vf_point){30, 40}) <= 2.001 * (double)rings);
        free(group.soldiers);
    }
}

// With a radius of 0.8 and the default gap, neighbours are 2 apart.
static void a_box_has_full_ranks_but_for_the_rear(void **state)
{
    (void)state;
    maze built = open_maze(80, 80, 1);
    for (size_t count = 1; count <= 120; count++) {
        troop group = troop_in(camp, count, 0.8f, count);
        group.crowd.map = count % 2 ? built.map : NULL;
        vf_formation_options order = order_to((vf_point){40, 40}, VF_FORMATION_BOX);
        order.facing = (vf_point){0, 3};
        form_up(&group, order);
        const size_t files = (size_t)ceil(sqrt((double)count)), ranks = (count + files - 1) / files;
        for (size_t rank = 0; rank < ranks; rank++) {
            const float y = (float)(39 + ranks - 2 * rank), half = (float)files - 0.99f;
            assert_int_equal(
                count_in(&group, (vf_rect){40 - half, y - 0.01f, 40 + half, y + 0.01f}),
                rank + 1 < ranks ? files : count - rank * files);
        }
        free(group.soldiers);
    }
    free_maze(&built);
}

static void a_line_stands_across_the_way_to_its_goal(void **state)
{
    (void)state;
    for (size_t count = 1; count <= 40; count++) {
        const troop group = troop_in((vf_rect){-9, 3, 9, 3}, count, 0.8f, count);
        float width = 0;
        for (size_t i = 0; i < count; i++) {
            if (count > 20 && i % 5 == 0) group.soldiers[i].radius = 8;
            width += 2.5f * group.soldiers[i].radius;
        }
        form_up(&group, order_to((vf_point){50, 3}, VF_FORMATION_LINE));
        const float half = width / 2 + 3;
        assert_int_equal(count_in(&group, (vf_rect){50, 3 - half, 50, 3 + half}), count);
        free(group.soldiers);
    }
}

static void small_agents_are_not_spaced_like_large_ones(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++) {
        rng seeded = {seed};
        const troop group = troop_in(camp, 600, 0.3f, seed);
        double area = 0;
        for (size_t i = 0; i < group.count; i++) {
            float *radius = &group.soldiers[i].radius;
            if (i < 7)
                *radius = 3;
            else if (seed % 2)
                *radius = rng_between(&seeded, 0.3f, 1.5f);
            area += 1.25 * 1.25 * *radius * *radius;
        }
        form_up(&group, order_to((vf_point){0, 0}, VF_FORMATION_BLOB));
        assert_true(farthest_from(&group, (vf_point){0, 0}) < 1.35 * sqrt(area));
        free(group.soldiers);
    }
}

static void places_keep_apart_at_the_ends_of_the_ranges(void **state)
{
    (void)state;
    const float goals[] = {0, 1e5f, -3e9f, VF_MAX_COORDINATE};
    const float radii[] = {VF_MIN_CROWD_SCALE, 0.01f, VF_MAX_CROWD_SCALE};
    for (uint32_t trial = 0; trial < 72; trial++) {
        const troop group = troop_in(camp, 30, radii[trial % 3], trial);
        group.soldiers[0].radius = radii[trial / 3 % 3];
        vf_formation_options order =
            order_to((vf_point){goals[trial % 4], goals[trial % 4]}, trial / 24);
        order.gap = trial % 5 ? 0 : VF_MAX_FORMATION_GAP;
        form_up(&group, order);
        assert_int_equal(count_in(&group, (vf_rect){-0x1p50f, -0x1p50f, 0x1p50f, 0x1p50f}), 30);
        free(group.soldiers);
    }
}

static bool joins(const maze *built, vf_point from, vf_point to, float radius)
{
    vf_route_query query = query_between(from, to, VF_ROUTE_SHORTEST);
    query.clearance = radius;
    return fits(&built->cells, to, radius) && grid_joins(&built->cells, query);
}

// Agents of several sizes, who fit where they stand but may be walled off from each other.
static troop troop_on(const maze *built, rng *seeded, size_t count)
{
    const float radii[] = {0.1f, 0.3f, 0.45f, 0.5f, 0.55f, 0.7f, 0.75f, 1, 1.1f};
    troop group = troop_in(camp, count, 0, 0);
    group.crowd.map = built->map;
    const uint32_t sizes = 1 + rng_below(seeded, COUNT_OF(radii));
    for (soldier *one = group.soldiers; one < group.soldiers + count; one++) {
        do {
            one->radius = radii[rng_below(seeded, sizes)];
            one->position = random_end(seeded, &built->cells);
        } while (!fits(&built->cells, one->position, one->radius));
    }
    return group;
}

static void every_agent_can_get_to_its_place(void **state)
{
    (void)state;
    size_t refusals = 0;
    for (uint32_t seed = 0; seed < 120 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = maze_of(random_grid(20, 16, seed));
        const troop group = troop_on(&built, &seeded, 12);
        const vf_formation_options order = order_to(random_end(&seeded, &built.cells), seed % 3);
        const vf_status status =
            vf_crowd_form_up(backends[0], &group.crowd, NULL, group.crowd.count, &order);
        refusals += status == VF_ERROR_LIMIT;
        if (status != VF_ERROR_LIMIT) assert_apart(&group, order.gap);
        for (const soldier *one = group.soldiers; one < group.soldiers + group.count; one++)
            if (status == VF_OK ? !joins(&built, one->position, one->goal, one->radius)
                                : has_goal(one))
                fail_msg("seed %u, a radius of %g from (%g, %g)", seed, one->radius,
                         one->position.x, one->position.y);
        free(group.soldiers);
        free_maze(&built);
    }
    assert_true(refusals < 12 * ROUNDS);
}

static void a_lone_agent_goes_as_near_to_the_goal_as_it_can(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 80 * ROUNDS; seed++) {
        rng seeded = {seed};
        maze built = maze_of(random_grid(14, 12, seed));
        const troop group = troop_on(&built, &seeded, 1);
        const soldier *one = group.soldiers;
        const vf_point goal = random_end(&seeded, &built.cells);
        form_up(&group, order_to(goal, seed % 3));
        const double missed = distance_between(one->goal, goal);
        assert_true(missed == 0 || !joins(&built, one->position, goal, one->radius));
        for (int i = 0; i < 60; i++) {
            const vf_point other = random_end(&seeded, &built.cells);
            if (distance_between(other, goal) < missed - 1.5)
                assert_false(joins(&built, one->position, other, one->radius));
        }
        free(group.soldiers);
        free_maze(&built);
    }
}

static void a_formation_spills_down_a_corridor_and_not_through_its_walls(void **state)
{
    (void)state;
    maze built = open_maze(60, 21, 1);
    fill(&built, (vf_rect){10, 9, 60, 10}, INFINITY);
    fill(&built, (vf_rect){10, 11, 60, 12}, INFINITY);
    troop group = troop_in(camp, 15, 0.5f, 1);
    group.crowd.map = built.map;
    for (uint32_t shape = 0; shape < 3; shape++) {
        form_up(&group, order_to((vf_point){55, 10.3f}, shape));
        assert_int_equal(count_in(&group, (vf_rect){25, 10.5f, 59.5f, 10.5f}), group.count);
    }
    free(group.soldiers);
    free_maze(&built);
}

static void only_those_who_fit_the_gate_go_through(void **state)
{
    (void)state;
    maze built = open_maze(60, 21, 1);
    fill(&built, (vf_rect){30, 0, 31, 20}, INFINITY);
    troop group = troop_in(camp, 20, 0.5f, 1);
    group.crowd.map = built.map;
    for (size_t i = 0; i < group.count; i += 2) group.soldiers[i].radius = 0.51f;
    form_up(&group, order_to((vf_point){45, 10}, VF_FORMATION_BLOB));
    for (size_t i = 0; i < group.count; i++)
        assert_true(distance_between(group.soldiers[i].goal, (vf_point){i % 2 ? 45 : 29, 10}) < 4);
    free(group.soldiers);
    free_maze(&built);
}

static void agents_and_goals_may_be_in_walls_or_off_the_map(void **state)
{
    (void)state;
    maze built = open_maze(40, 40, 1);
    fill(&built, (vf_rect){0, 0, 20, 40}, INFINITY);
    troop group = troop_in((vf_rect){-20, -20, 25, 60}, 20, 0.6f, 1);
    group.crowd.map = built.map;
    form_up(&group, order_to((vf_point){10, 20}, VF_FORMATION_BLOB));
    assert_int_equal(count_in(&group, (vf_rect){20.6f, 14, 26, 26}), group.count);
    form_up(&group, order_to((vf_point){1e9f, 20}, VF_FORMATION_BLOB));
    assert_int_equal(count_in(&group, (vf_rect){34, 14, 39.4f, 26}), group.count);
    free(group.soldiers);
    free_maze(&built);
}

// The camp is in the middle of three strips. A link for team 1 leads east, and a cliff drops west.
static void links_lead_to_the_goal_for_those_who_may_take_them(void **state)
{
    (void)state;
    maze built = open_maze(60, 20, 1);
    fill(&built, (vf_rect){19, 0, 20, 20}, INFINITY);
    fill(&built, (vf_rect){40, 0, 41, 20}, INFINITY);
    vf_map_link gate = vf_map_link_between((vf_point){21, 1}, (vf_point){58, 1});
    vf_map_link cliff = vf_map_link_between((vf_point){39, 10}, (vf_point){18, 10});
    gate.teams = 2;
    cliff.is_one_way = true;
    edit_maze(&built, (vf_edit){VF_PLACE_LINK, .id = 0, .link = gate});
    edit_maze(&built, (vf_edit){VF_PLACE_LINK, .id = 1, .link = cliff});
    troop group = troop_in((vf_rect){25, 5, 35, 15}, 10, 0.4f, 1);
    group.crowd.map = built.map;
    group.soldiers[0].position = (vf_point){18, 10};

    vf_formation_options order = order_to((vf_point){50, 10}, VF_FORMATION_BLOB);
    for (order.team = 0; order.team < 2; order.team++) {
        form_up(&group, order);
        assert_true(group.soldiers[0].goal.x < 19);
        assert_int_equal(
            count_in(&group, order.team ? (vf_rect){47, 7, 53, 13} : (vf_rect){36, 6, 40, 14}), 9);
    }
    form_up(&group, order_to((vf_point){8, 10}, VF_FORMATION_BLOB));
    assert_int_equal(count_in(&group, (vf_rect){5, 7, 11, 13}), 10);
    free(group.soldiers);
    free_maze(&built);
}

static void only_the_selected_and_active_get_places_in_any_order(void **state)
{
    (void)state;
    const troop group = troop_in((vf_rect){1, 1, 1, 1}, 8, 1, 1),
                again = troop_in((vf_rect){1, 1, 1, 1}, 8, 1, 1);
    group.soldiers[3] = again.soldiers[3] = (soldier){{NAN, NAN}, -1, false, NO_GOAL};
    const vf_formation_options order = order_to((vf_point){20, 0}, VF_FORMATION_BOX);
    assert_ok(vf_crowd_form_up(backends[0], &group.crowd, (uint32_t[]){1, 3, 5, 7}, 4, &order));
    assert_ok(vf_crowd_form_up(backends[1], &again.crowd, (uint32_t[]){5, 7, 3, 1}, 4, &order));
    assert_ok(vf_crowd_form_up(backends[0], &group.crowd, NULL, 0, &order));
    for (size_t i = 0; i < group.count; i++) {
        assert_int_equal(has_goal(&group.soldiers[i]), i % 2 && i != 3);
        assert_memory_equal(&group.soldiers[i].goal, &again.soldiers[i].goal, sizeof(vf_point));
    }
    free(group.soldiers);
    free(again.soldiers);
}

static void columns_may_be_packed_and_the_radius_shared(void **state)
{
    (void)state;
    vf_point positions[] = {{0, 1}, {0, -1}}, goals[2];
    const vf_crowd crowd = {
        .count = 2, .positions = {&positions->x, 0}, .goals = {&goals->x, 0}, .radius = 2};
    const vf_formation_options order = {.goal = {9, 0}, .shape = VF_FORMATION_LINE, .gap = 1};
    assert_ok(vf_crowd_form_up(backends[0], &crowd, NULL, crowd.count, &order));
    assert_true(distance_between(goals[0], (vf_point){9, 3}) < 1e-4);
    assert_true(distance_between(goals[1], (vf_point){9, -3}) < 1e-4);
}

static void formations_keep_their_bytes(void **state)
{
    (void)state;
    maze built = maze_at(random_grid(90, 80, 3), (vf_point){-0.7f, 0.2f}, 0.9f);
    uint64_t hash = HASH_START;
    for (uint32_t trial = 0; trial < 6; trial++) {
        troop group = troop_in((vf_rect){0, 0, 32, 32}, 400, 0.25f, trial);
        for (size_t i = 0; i < 40; i++) group.soldiers[i].radius = (float)(i + 8) / 32;
        group.crowd.map = trial % 2 ? built.map : NULL;
        form_up(&group, order_to((vf_point){50, 41}, trial % 3));
        for (const soldier *one = group.soldiers; one < group.soldiers + group.count; one++) {
            assert_true(!group.crowd.map ||
                        vf_map_clearance_at(built.map, one->goal) >= one->radius);
            hash = hash_bytes(hash, &one->goal, sizeof one->goal);
        }
        free(group.soldiers);
    }
    assert_int_equal(hash, 0xd0041deb89b62f8bu);
    free_maze(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blob_is_a_honeycomb_round_its_goal),
        cmocka_unit_test(a_box_has_full_ranks_but_for_the_rear),
        cmocka_unit_test(a_line_stands_across_the_way_to_its_goal),
        cmocka_unit_test(small_agents_are_not_spaced_like_large_ones),
        cmocka_unit_test(places_keep_apart_at_the_ends_of_the_ranges),
        cmocka_unit_test(every_agent_can_get_to_its_place),
        cmocka_unit_test(a_lone_agent_goes_as_near_to_the_goal_as_it_can),
        cmocka_unit_test(a_formation_spills_down_a_corridor_and_not_through_its_walls),
        cmocka_unit_test(only_those_who_fit_the_gate_go_through),
        cmocka_unit_test(agents_and_goals_may_be_in_walls_or_off_the_map),
        cmocka_unit_test(links_lead_to_the_goal_for_those_who_may_take_them),
        cmocka_unit_test(only_the_selected_and_active_get_places_in_any_order),
        cmocka_unit_test(columns_may_be_packed_and_the_radius_shared),
        cmocka_unit_test(formations_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
