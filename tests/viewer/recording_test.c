// A recorded match, which is played, followed as it grows and compared with another.
#include "support/fixture.h"
#include "viewer/expected.h"

#include <stdio.h>

// The scout walks at a guard who holds his ground, the runner runs into a wall, and the porter
// follows a flood round it.
enum {
    SCOUT,
    GUARD,
    RUNNER,
    PORTER,
    UNITS,
    FIRST_TICK = 100,
    TICKS = 30,
    WALL_ID = 41
};

#define FIELD ((vf_rect){0, 0, 26, 20})

typedef struct unit {
    vf_point at, velocity, wanted, goal;
    uint8_t team, is_holding;
    int flood;
} unit;

typedef struct game {
    FILE *file;
    vf_recorder *ring;
    uint64_t cursor, tick;
    vf_diagram *diagram;
    vf_map *map;
    vf_flood *flood;
    vf_search *search;
    unit units[UNITS];
    vf_point scouted[2 * TICKS]; ///< Where the scout was as each frame began.
} game;

static view_mapping view;

static bool write_to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size;
}

static game start_game(const char *path)
{
    game made = {fopen(path, "wb"), .tick = FIRST_TICK,
                 .units = {{{3, 15}, .goal = {24, 15}, .flood = -1},
                           {{4.05f, 15}, .team = 1, .is_holding = true, .flood = -1},
                           {{11, 5}, .wanted = {2, 0}, .flood = -1},
                           {{15, 6}, .team = 1}}};
    assert_non_null(made.file);
    vf_context *const context = expected_context();
    assert_ok(vf_recorder_create(context, &(vf_recorder_options){1 << 20}, &made.ring));
    assert_ok(vf_recorder_set_name(made.ring, VF_NAME_AGENT, SCOUT, "Scout"));
    assert_ok(vf_recorder_set_name(made.ring, VF_NAME_AGENT, GUARD, "Guard"));
    assert_ok(vf_recorder_set_name(made.ring, VF_NAME_SITE, PORTER, "Porter Zoë"));
    assert_ok(vf_recorder_set_name(made.ring, VF_NAME_TEAM, 1, "York"));
    assert_ok(vf_diagram_create(context, &(vf_diagram_options){.bounds = FIELD}, &made.diagram));
    assert_ok(vf_map_create(context, &(vf_map_options){26, 20, .cell_size = 1}, &made.map));
    assert_ok(
        vf_map_edit(made.map, &(vf_edit){VF_PLACE_OBSTACLE, WALL_ID, .area = {12, 0, 14, 10}}, 1));
    assert_ok(vf_map_create_search(made.map, &made.search));
    assert_ok(vf_flood_create(made.map, &(vf_flood_options){0.5f, .reach = 99}, &made.flood));
    assert_ok(vf_flood_set_sites(made.flood, &(vf_flood_site){.position = {2.5f, 10.5f}}, 1));
    return made;
}

static void play(game *match, int ticks)
{
    unit *const units = match->units;
    const vf_crowd crowd = {UNITS,
                            VF_FLOAT_COLUMN(units, at.x),
                            VF_FLOAT_COLUMN(units, velocity.x),
                            .radius = 0.5f,
                            .speed = 2,
                            .wanted = VF_FLOAT_COLUMN(units, wanted.x),
                            .goals = VF_FLOAT_COLUMN(units, goal.x),
                            .holding = VF_COLUMN(units, is_holding),
                            .map = match->map,
                            .floods = &match->flood,
                            .flood_count = 1,
                            .flood_ids = VF_COLUMN(units, flood)};
    for (; ticks > 0; ticks--) {
        match->scouted[match->tick - FIRST_TICK] = units[SCOUT].at;
        const vf_route_query errand = {units[SCOUT].at, units[SCOUT].goal, .clearance = 0.5f};
        vf_route route;
        uint32_t foes[UNITS];
        const vf_query query = vf_query_among_sites(VF_ENEMIES);
        if (match->tick == FIRST_TICK) assert_ok(vf_search_find(match->search, &errand, &route));
        assert_ok(vf_diagram_set_units(match->diagram,
                                       (vf_points){&units->at.x, UNITS, sizeof *units},
                                       &(vf_roster){.teams = VF_COLUMN(units, team)}));
        assert_ok(vf_map_nearest_in_sight(match->map, match->diagram, &query, 1, foes, NULL));
        assert_ok(vf_crowd_step(expected_context(), &crowd, 0.25 * (double)match->tick, 0.25f));
        assert_ok(vf_recorder_end_frame(match->ring, match->tick++));
    }
    assert_ok(
        vf_recorder_write(match->ring, &(vf_writer){write_to_file, match->file}, &match->cursor));
    assert_int_equal(fflush(match->file), 0);
}

static void end_game(game *match)
{
    vf_flood_destroy(match->flood);
    vf_search_destroy(match->search);
    vf_map_destroy(match->map);
    vf_diagram_destroy(match->diagram);
    vf_recorder_destroy(match->ring);
    assert_int_equal(fclose(match->file), 0);
}

static game record(const char *path, int ticks)
{
    game match = start_game(path);
    play(&match, ticks);
    end_game(&match);
    return match;
}

static void open_at_start(const char *paths)
{
    view = view_of(FIELD, WIDTH, HEIGHT);
    viewer_start(WIDTH, HEIGHT, paths);
    user_does("key space Home");
    assert_soon(facts_say("Frame 100 of"));
}

static void the_keys_and_the_timeline_go_through_time(void **state)
{
    (void)state;
    const game match = record("a.vfrec", TICKS);
    viewer_start(880, 500, "a.vfrec");
    assert_soon(!facts_say("Frame 100 of"));
    user_does("mousemove 868 447 click 1");
    assert_soon(facts_say("Frame 129 of a.vfrec\ncall: crowd step (4)\nran on: cpu: "));
    user_does("key Left shift+Left period");
    assert_soon(facts_say("Frame 119 of"));
    assert_true(facts_say("replay: differs for 0 "));
    user_does("key ctrl+f s c o Return");
    assert_soon(facts_say("Scout (0), team 0\nat: %.4g", (double)(int)match.scouted[19].x));
    user_does("key ctrl+f z o e Return");
    assert_soon(facts_say("Porter Zoë (3), team York\n"));
    user_does("key Up");
    assert_soon(facts_say("call: nearest, for 4 agents among 4 sites"));
    user_does("key Left");
    assert_soon(facts_say("Frame 118 of a.vfrec\ncall: nearest"));
}

static void a_unit_is_named_followed_and_says_why_it_moved(void **state)
{
    (void)state;
    const game match = record("a.vfrec", TICKS);
    open_at_start("a.vfrec");
    const pixel guard = pixel_over(&view, match.units[GUARD].at),
                wall = pixel_over(&view, (vf_point){13, 2});
    user_points_at(guard.x + 2, guard.y);
    assert_soon(facts_say("pointing at: Guard (1), team York\n"));
    user_points_at(wall.x, wall.y);
    assert_soon(facts_say("pointing at: obstacle %d\n", WALL_ID));

    const pixel scout = pixel_over(&view, match.scouted[0]);
    user_does("mousemove %d %d click 1", scout.x - 2, scout.y);
    assert_soon(facts_say("wants: its goal\ngoal: 24, 15\nroute: to 24, 15, asked in frame 100\n"));
    assert_true(facts_say("by: Guard (1)\n"));
    user_does("key shift+Right shift+Right l");
    assert_soon(facts_say("asked in frame 100\n") && facts_say("Frame 120"));
    view.centre_x = match.scouted[20].x;
    view.centre_y = match.scouted[20].y;
    assert_soon(colour_over(&view, (vf_point){20, 15}) == SKY ||
                colour_over(&view, (vf_point){24, 15}) == GREEN);

    user_does("key l f g 2 Return");
    assert_soon(facts_say("wants: the game's velocity\n") && facts_say("held by: a wall\n"));
    user_does("key Home g 3 Return");
    assert_soon(facts_say("wants: to follow its flood\nflow: site 0, cost "));
    view = view_of(FIELD, WIDTH, HEIGHT);
    assert_soon(colour_over(&view, (vf_point){2.5f, 10.5f}) == GREEN);
    user_does("key Up g 2 Return");
    assert_soon(facts_say("winner: site 1,") &&
                facts_say("lost: site 3, at 4.123106: a wall hides it\n"));
}

static void ask_for_route(game *match, vf_point from, vf_point to)
{
    vf_route route;
    assert_ok(
        vf_search_find(match->search, &(vf_route_query){from, to, .clearance = 0.5f}, &route));
}

static void no_unit_is_given_the_route_of_another(void **state)
{
    (void)state;
    game match = start_game("a.vfrec");
    unit *const scout = &match.units[SCOUT];
    play(&match, 1);
    ask_for_route(&match, (vf_point){scout->at.x, scout->at.y + 0.25f}, (vf_point){2, 2});
    play(&match, 1);
    scout->at = (vf_point){20, 18}; // Another unit takes the index,
    play(&match, 1);
    match.units[RUNNER].at = scout->at; // and then shares its place with one that asks.
    ask_for_route(&match, scout->at, (vf_point){2, 2});
    play(&match, 1);
    end_game(&match);

    open_at_start("a.vfrec");
    user_does("key Right g 0 Return");
    assert_soon(facts_say("Frame 101 of") && facts_say("route: to 24, 15, asked in frame 100\n"));
    user_does("key Right");
    assert_soon(facts_say("Frame 102 of") && facts_say("goal: 24, 15\nspeed: "));
    user_does("key Right");
    assert_soon(facts_say("route: unknown: another agent stood at its start\n"));
}

static void a_file_is_followed_as_it_grows_and_opens_when_it_is_cut_off(void **state)
{
    (void)state;
    game match = start_game("live.vfrec");
    play(&match, 1);
    viewer_start(WIDTH, HEIGHT, "live.vfrec");
    play(&match, TICKS);
    assert_soon(facts_say("Frame 130 of"));
    user_does("key Left");
    play(&match, 5);
    for (int i = 0; i < 3; i++) assert_soon(facts_say("Frame 129 of"));
    user_does("key End");
    assert_soon(facts_say("Frame 135 of"));
    end_game(&match);

    assert_done(run("head -c -9 live.vfrec > cut.vfrec && mv cut.vfrec live.vfrec"));
    assert_soon(facts_say("Frame 134 of"));
    record("live.vfrec", 2);
    assert_soon(facts_say("Frame 101 of"));
}

static void two_recordings_open_at_their_first_difference(void **state)
{
    (void)state;
    record("a.vfrec", TICKS);
    game match = start_game("b.vfrec");
    play(&match, 12);
    match.units[SCOUT].goal.y = 18;
    play(&match, 2);
    ask_for_route(&match, (vf_point){1, 1}, (vf_point){2, 2}); // The frame's calls move up by one.
    play(&match, 8);
    end_game(&match);

    viewer_start(WIDTH, HEIGHT, "a.vfrec b.vfrec");
    assert_soon(
        facts_say("First difference: call 2 (crowd step), agent 0 (Scout): the inputs differ\n"
                  "this file: goal (24, 15)\nthe other: goal (24, 18)\nScout (0)"));
    assert_true(facts_say("Frame 112 of a.vfrec"));
    user_does("key Right Right w");
    assert_soon(facts_say("goal: 24, 18\n") && facts_say("Frame 114 of b.vfrec"));
    assert_true(facts_say("elsewhere: 1 agents"));
    user_does("key x");
    assert_soon(facts_say("Frame 112 of"));

    record("c", 5);
    user_does("key c ctrl+a c Return");
    assert_soon(facts_say("The files agree in the 5 frames"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        THEN_QUIT(the_keys_and_the_timeline_go_through_time),
        THEN_QUIT(a_unit_is_named_followed_and_says_why_it_moved),
        THEN_QUIT(no_unit_is_given_the_route_of_another),
        THEN_QUIT(a_file_is_followed_as_it_grows_and_opens_when_it_is_cut_off),
        THEN_QUIT(two_recordings_open_at_their_first_difference),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
