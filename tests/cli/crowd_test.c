// The crowd command. Every step that it writes is checked by brute force.
#include "cli/program.h"
#include "support/crowds.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CROWD "voroflood crowd a.csv "
#define HEADER "x,y,goal_x,goal_y"

static void write_scenario(const scenario *plan)
{
    FILE *const table = fopen("a.csv", "w");
    assert_non_null(table);
    fputs(HEADER ",radius,speed\n", table);
    for (const walker *agent = plan->walkers; agent < plan->walkers + plan->count; agent++)
        fprintf(table, "%.17g,%.17g,%.17g,%.17g,%.9g,%.9g\n", agent->at.x, agent->at.y,
                agent->goal.x, agent->goal.y, agent->radius, agent->speed);
    fclose(table);

    FILE *const map = fopen("m.map", "w");
    assert_non_null(map);
    const uint32_t width = plan->ground.width, height = plan->ground.height;
    fprintf(map, "type octile\nheight %u\nwidth %u\nmap\n", height, width);
    for (uint32_t i = 0; i < width * height; i++)
        fprintf(map, "%c%s", plan->walls[i] ? '@' : '.', (i + 1) % width == 0 ? "\n" : "");
    fclose(map);
}

// The positions in t.npy, which must have this shape. The caller frees them.
static vf_point *read_positions(unsigned steps, size_t count)
{
    const size_t start = 128;
    size_t size = 0;
    char *const bytes = scratch_read("t.npy", &size), header[128];
    snprintf(header, sizeof header, "'<f4', 'fortran_order': False, 'shape': (%u, %zu, 2)",
             steps + 1, count);
    assert_mentions(bytes + 10, header);
    assert_int_equal(size - start, (steps + 1) * count * sizeof(vf_point));
    return memmove(bytes, bytes + start, size - start);
}

static void assert_said(int status, const char *part)
{
    char *const message = scratch_read("err", NULL);
    assert_mentions(message, part);
    free(message);
    assert_int_equal(status, 0);
}

// Runs a scenario, checks the promise and who leaves when, and moves the walkers to where they end.
// Returns how many have not arrived.
static size_t play(scenario *plan, unsigned steps, float seconds)
{
    write_scenario(plan);
    assert_int_equal(run(CROWD "--seconds %g --step %g -o t.npy %s %s", steps * (double)seconds,
                         seconds, plan->ground.width ? "--map m.map" : "",
                         plan->has_exit ? "--leave" : ""),
                     0);
    vf_point *const positions = read_positions(steps, plan->count);
    walker *const before = calloc(plan->count + 1, sizeof *before);
    assert_non_null(before);
    breaches found = {0};
    size_t walking = 0;
    for (size_t step = 0; step <= steps; step++) {
        memcpy(before, plan->walkers, plan->count * sizeof *before);
        for (size_t id = 0; id < plan->count; id++) {
            const vf_point at = positions[step * plan->count + id];
            assert_int_equal(isnan(at.x) && isnan(at.y), !before[id].is_active);
            if (before[id].is_active) plan->walkers[id].at = at;
        }
        check_promise(plan, before, step > 0 ? seconds : 0, &found);
        walking = count_walking(plan);
    }
    assert_int_equal(found.overlaps, 0);
    assert_int_equal(found.wall_entries, 0);
    assert_int_equal(found.speedings, 0);
    free(before);
    free(positions);
    return walking;
}

// A wall fills column 10 from row 0 up to `end`.
static scenario divided_room(uint32_t end)
{
    scenario plan = scenario_new(32, 21, 16);
    for (uint32_t y = 0; y < end; y++) plan.walls[y * 21 + 10] = 1;
    return plan;
}

static void agents_swap_places_on_open_ground(void **state)
{
    (void)state;
    scenario plan = swap_across_circle(12, 6);
    assert_int_equal(play(&plan, 500, 0.1f), 0);
    assert_file_holds("err",
                      "After 50 s, 12 of 12 agents are within their radius of their goal.\n");
    scenario_free(&plan);
}

static void a_room_empties_whether_goals_are_shared_or_not(void **state)
{
    (void)state;
    for (size_t goal_count = 1; goal_count <= 64; goal_count *= 8) {
        scenario plan = leave_by_door(64, 2);
        for (size_t id = 0; id < plan.count; id++) {
            plan.walkers[id].goal.y = 1 + (float)(id % goal_count) / 8;
            plan.walkers[id].radius -= (float)id / 512;
        }
        assert_int_equal(play(&plan, 2000, 0.1f), 0);
        scenario_free(&plan);
    }
}

static void each_size_takes_the_gaps_that_it_fits(void **state)
{
    (void)state;
    scenario plan = divided_room(13);
    plan.walls[2 * 21 + 10] = 0;
    plan.has_exit = true;
    for (int row = 0; row < 2; row++)
        for (int i = 0; i < 8; i++)
            add_walker(&plan, (vf_point){1 + 1.1f * (float)i, 2.5f + 8 * (float)row},
                       (vf_point){15, 2.5f})
                ->radius = row == 0 ? 0.45f : 0.505f;
    play(&plan, 240, 0.1f); // Too short for the small ones to go round the wall.
    for (size_t id = 0; id < 8; id++) assert_false(plan.walkers[id].is_active);
    plan.count = 8;
    memmove(plan.walkers, plan.walkers + 8, 8 * sizeof *plan.walkers);
    for (size_t id = 0; id < 8; id++) plan.walkers[id].is_active = true;
    assert_int_equal(play(&plan, 600, 0.1f), 0);
    scenario_free(&plan);
}

static void long_steps_still_go_round_a_wall(void **state)
{
    (void)state;
    scenario plan = divided_room(13);
    add_walker(&plan, (vf_point){2, 2}, (vf_point){18, 2});
    assert_int_equal(play(&plan, 30, 2), 0);
    scenario_free(&plan);
}

static void an_agent_that_starts_in_a_wall_or_in_another_is_eased_out(void **state)
{
    (void)state;
    scenario plan = divided_room(13);
    add_walker(&plan, (vf_point){10.3f, 4}, (vf_point){18, 2});
    add_walker(&plan, (vf_point){3, 3}, (vf_point){18, 6});
    add_walker(&plan, (vf_point){3, 3}, (vf_point){18, 10});
    assert_int_equal(play(&plan, 500, 0.1f), 0);
    scenario_free(&plan);
}

static void an_agent_with_no_route_goes_as_near_as_it_can(void **state)
{
    (void)state;
    scenario plan = divided_room(16);
    add_walker(&plan, (vf_point){2, 2}, (vf_point){18, 2});
    add_walker(&plan, (vf_point){2, 6}, (vf_point){10.8f, 6});
    add_walker(&plan, (vf_point){2, 10}, (vf_point){-30, 10});
    add_walker(&plan, (vf_point){16, 8}, (vf_point){16, 30})->radius = 4;
    assert_int_equal(play(&plan, 200, 0.1f), 4);
    assert_said(0, "a.csv, line 2: agent 0 has no route to its goal");
    const vf_point ends[] = {{9.5f, 2}, {9.5f, 6}, {0.5f, 10}, {16, 12}};
    for (size_t id = 0; id < plan.count; id++) {
        const walker agent = plan.walkers[id];
        assert_true(hypotf(agent.at.x - ends[id].x, agent.at.y - ends[id].y) < agent.radius / 2);
    }
    scenario_free(&plan);
}

static void a_route_keeps_off_dear_ground(void **state)
{
    (void)state;
    float costs[12][20];
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 20; x++) costs[y][x] = x >= 6 && x < 14 && y < 8 ? 100 : 1;
    write_costs("c.npy", &costs[0][0], 12, 20);
    scratch_write_text("a.csv", HEADER "\n2,2,18,2\n");
    assert_said(run(CROWD "--map c.npy --seconds 40 -o t.npy"), "1 of 1");
    vf_point *const track = read_positions(400, 1);
    for (size_t i = 0; i <= 400; i++) assert_true(fabsf(track[i].x - 10) > 2 || track[i].y > 7);
    free(track);
}

static void the_time_is_rounded_to_whole_steps(void **state)
{
    (void)state;
    scratch_write_text("a.csv", HEADER "\n0,0,9,0\n");
    const char *const times[] = {"0", "0.12", "0.18", "0.3"};
    for (unsigned steps = 0; steps < 4; steps++) {
        assert_int_equal(run(CROWD "--seconds %s -o t.npy", times[steps]), 0);
        free(read_positions(steps, 1));
    }
}

static void an_array_and_empty_cells_take_the_defaults(void **state)
{
    (void)state;
    scratch_write_text("a.csv", HEADER ",radius,speed\n0,0,9,0,0.5,1\n5,0,0,0,0.5,1\n");
    scratch_write_text("b.csv", "speed,X,Y,Goal X,Goal Y\n,0,0,9,0\n1,5,0,0,0\n");
    write_costs("c.npy", (const float[]){0, 0, 9, 0, 5, 0, 0, 0}, 2, 4);
    assert_int_equal(run(CROWD "--seconds 9 -o t.npy && for f in b.csv c.npy; do "
                               "voroflood crowd $f --seconds 9 -o - | cmp - t.npy || exit; done"),
                     0);
}

static void survey_coordinates_keep_their_small_steps(void **state)
{
    (void)state;
    scratch_write_text("a.csv", HEADER "\n500000.1,5000000.1,500000.1,5000010.1\n");
    assert_said(run(CROWD "--seconds 20 -o t.npy"), "1 of 1");
    vf_point *const track = read_positions(200, 1);
    assert_true(track[200].y == 5000010);
    free(track);
}

static void threads_and_instruction_sets_give_the_same_bytes(void **state)
{
    (void)state;
    scenario plan = leave_by_door(300, 4);
    for (size_t id = 0; id < plan.count; id += 2) plan.walkers[id].goal.y = 1 + (float)id / 16;
    write_scenario(&plan);
    assert_int_equal(run(CROWD "--map m.map --seconds 10 --threads 3 -o t.npy && " CROWD
                               "--map m.map --seconds 10 --threads 1 --simd portable -o - | "
                               "cmp - t.npy"),
                     0);
    scenario_free(&plan);
}

static void a_picture_has_a_line_and_a_disc_for_each_agent(void **state)
{
    (void)state;
    scratch_write_text("a.csv", HEADER "\n0,0,9,0\n0,4,9,4\n");
    assert_int_equal(run(CROWD "--seconds 5 -o t.svg && grep -c '<polyline\\|<circle' t.svg"), 0);
    assert_file_holds("out", "4\n");
    assert_int_equal(run(CROWD "--seconds 5 -o t.png && head -c 4 t.png"), 0);
    assert_file_holds("out", "\x89PNG");
}

static void an_empty_table_is_an_empty_crowd(void **state)
{
    (void)state;
    scenario plan = divided_room(1);
    assert_int_equal(play(&plan, 10, 0.1f), 0);
    assert_said(run(CROWD "--seconds 1 -o t.png"), "0 of 0");
    scenario_free(&plan);
}

static void mistakes_are_named_and_nothing_is_written(void **state)
{
    (void)state;
    const char *const rows[][2] = {{"0,0,1,1,0,1", "a.csv, line 3: agent 1 has radius = 0"},
                                   {"0,0,1,1,1,-2", "agent 1 has speed = -2"},
                                   {"nan,0,1,1,1,1", "agent 1 has x = nan"},
                                   {"0,0,1,1e30,1,1", "agent 1 has goal_y = 1e+30"},
                                   {"0,0,1,1,wide,1", "line 3: \"wide\""}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_failed(run("printf '" HEADER ",radius,speed\\n5,5,6,6,1,1\\n%s\\n' > a.csv; " CROWD
                          "--seconds 1 -o -",
                          rows[i][0]),
                      1, rows[i][1]);
    assert_failed(run("printf 'x,y\\n1,2\\n' > a.csv; " CROWD "--seconds 1 -o -"), 1, "goal_x");
    assert_failed(run(CROWD "-o t.npy"), 2, "needs --seconds");
    assert_failed(run(CROWD "--seconds 1"), 2, "needs -o");
    assert_failed(run(CROWD "--seconds 1 -o t.csv"), 2, ".npy, .png or .svg");
    assert_failed(run(CROWD "--seconds 1 --step 0 -o t.npy"), 2, "--step");
    assert_failed(run(CROWD "--seconds 1e9 -o t.npy"), 2, "past the limit");
    assert_failed(run("yes 1,1,2,2 | head -n 2000 > a.csv; " CROWD "--seconds 1e6 -o t.npy"), 2,
                  "past the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_swap_places_on_open_ground),
        cmocka_unit_test(a_room_empties_whether_goals_are_shared_or_not),
        cmocka_unit_test(each_size_takes_the_gaps_that_it_fits),
        cmocka_unit_test(long_steps_still_go_round_a_wall),
        cmocka_unit_test(an_agent_that_starts_in_a_wall_or_in_another_is_eased_out),
        cmocka_unit_test(an_agent_with_no_route_goes_as_near_as_it_can),
        cmocka_unit_test(a_route_keeps_off_dear_ground),
        cmocka_unit_test(the_time_is_rounded_to_whole_steps),
        cmocka_unit_test(an_array_and_empty_cells_take_the_defaults),
        cmocka_unit_test(survey_coordinates_keep_their_small_steps),
        cmocka_unit_test(threads_and_instruction_sets_give_the_same_bytes),
        cmocka_unit_test(a_picture_has_a_line_and_a_disc_for_each_agent),
        cmocka_unit_test(an_empty_table_is_an_empty_crowd),
        cmocka_unit_test(mistakes_are_named_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
