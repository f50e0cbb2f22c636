// Frames from a game, and the reasons that the viewer gives for their answers.
#include "support/fixture.h"
#include "viewer/expected.h"

#include <stdio.h>

static view_mapping view;

static void write_capture(const vf_diagram *diagram, const vf_exchange *exchange, size_t bytes_lost)
{
    char bytes[4096];
    size_t size = 0;
    assert_ok(vf_diagram_capture(diagram, exchange, bytes, sizeof bytes, &size));
    scratch_write("new.vfcap", bytes, size - bytes_lost);
    assert_int_equal(rename("new.vfcap", "frame.vfcap"), 0);
}

static void open_capture(void)
{
    view = view_of(BOUNDS, WIDTH, HEIGHT);
    viewer_start(WIDTH, HEIGHT, "frame.vfcap");
    user_does("key Tab");
}

static void an_answer_that_differs_on_replay_is_marked(void **state)
{
    (void)state;
    const vf_point agents[] = {{30, 30}, {90, 50}, {50, 80}};
    uint32_t regions[3];
    const vf_exchange lookup = {.query.agents = packed(agents, 3), .answers.regions = regions};
    vf_diagram *const diagram = diagram_with(towers, SITE_COUNT, NO_WARP);
    assert_ok(vf_diagram_locate(diagram, lookup.query.agents, &lookup.answers));
    write_capture(diagram, &lookup, 0);
    open_capture();
    assert_soon(facts_say("replay: differs for 0 "));
    assert_int_equal(count_colour(&view, RED), 0);

    regions[1] = 6;
    write_capture(diagram, &lookup, 0);
    assert_soon(colour_over(&view, agents[1]) == RED);
    assert_int_not_equal(colour_over(&view, agents[2]), RED);
    user_does("key n");
    assert_soon(facts_say("the game had: site 6 at rank 1, for site 4"));

    write_capture(diagram, &lookup, 10);
    assert_soon(file_says("complaints", "frame.vfcap is cut short"));
    assert_true(facts_say("replay: differs for 1 "));
}

static void pausing_holds_a_frame_and_a_step_takes_the_next(void **state)
{
    (void)state;
    write_capture(diagram_with(towers, 3, NO_WARP), NULL, 0);
    open_capture();
    user_does("key b s space");
    assert_soon(shows_diagram(&view, diagram_with(towers, 3, NO_WARP)));

    write_capture(diagram_with(towers, 5, NO_WARP), NULL, 0);
    for (int i = 0; i < 3; i++) assert_true(facts_say("among 3 sites"));
    user_does("key period");
    assert_soon(shows_diagram(&view, diagram_with(towers, 5, NO_WARP)));
}

static void a_warp_is_named_when_it_moves_an_agent_over_a_border(void **state)
{
    (void)state;
    vf_point agent = {0, 45}, moved;
    uint32_t plain, warped;
    do {
        agent.x += 0.5f;
        assert_ok(vf_diagram_locate(diagram_with(towers, SITE_COUNT, NO_WARP), packed(&agent, 1),
                                    &(vf_fields){.regions = &plain}));
        vf_diagram *const bent = diagram_with(towers, SITE_COUNT, (vf_warp){12, 30, 2, 1});
        assert_ok(vf_diagram_locate(bent, packed(&agent, 1), &(vf_fields){.regions = &warped}));
        assert_ok(vf_diagram_warp(bent, packed(&agent, 1), &moved));
        write_capture(bent, &(vf_exchange){.query.agents = packed(&agent, 1)}, 0);
    } while (plain == warped);

    open_capture();
    const pixel at = pixel_over(&view, agent);
    user_does("mousemove %d %d click 1", at.x + 3, at.y);
    assert_soon(facts_say("winner: site %u,", warped));
    assert_true(facts_say("lost: site %u,", plain));
    assert_true(facts_say("the warp moved the agent away"));
    assert_soon(colour_over(&view, towers[warped]) == GREEN);
    assert_int_equal(colour_over(&view, moved), 0xffffff);
}

static void each_rule_that_passes_over_a_nearer_site_is_named(void **state)
{
    (void)state;
    const vf_point sites[] = {{50, 50}, {51, 50}, {50, 52}, {55, 50}, {47, 54}, {120, 50}};
    const uint8_t teams[] = {0, 1, 0, 1, 1, 0};
    const bool alive[] = {true, false, true, true, true, true};
    vf_diagram *const diagram = diagram_with(sites, 6, NO_WARP);
    assert_ok(vf_diagram_set_roster(diagram,
                                    &(vf_roster){.teams = {teams, 1, 0}, .active = {alive, 1, 0}}));
    vf_exchange asked = {.query = vf_query_among_sites(VF_ENEMIES), .k = 1};
    asked.query.reach = 20;
    write_capture(diagram, &asked, 0);

    open_capture();
    user_does("key g 0 Return");
    assert_soon(facts_say("winner: site 3, at 5\nrunner-up: site 4, at 5\n"
                          "lost: site 1, at 1: it is inactive\n"
                          "lost: site 2, at 2: its team is not sought\n"
                          "lost: site 4, at 5: it ties, and the lower id wins\n"));
    user_does("key g 5 Return");
    assert_soon(facts_say("winner: none\nrunner-up: site 3, at 65, out of reach\n"
                          "lost: site 3, at 65: it is out of reach\n"));
}

static void radii_sizes_and_reaches_replay_and_are_explained(void **state)
{
    (void)state;
    const vf_point sites[] = {{50, 50}, {55, 50}, {70, 50}, {50, 53}};
    const float radii[] = {0, 0, 30, 0}, sizes[] = {0, 1, 18, 0}, reaches[] = {2.5f, 9, 9, 9};
    vf_diagram *const diagram = diagram_with(sites, 4, NO_WARP);
    assert_ok(
        vf_diagram_set_roster(diagram, &(vf_roster){.radii = {radii, 0}, .sizes = {sizes, 0}}));
    uint32_t found[4];
    vf_exchange asked = {vf_query_among_sites(VF_OTHERS), 1, {.regions = found}};
    asked.query.reaches.first = reaches;
    assert_ok(vf_diagram_nearest(diagram, &asked.query, 1, found, NULL));
    write_capture(diagram, &asked, 0);
    open_capture();
    user_does("key g 0 Return");
    assert_soon(
        facts_say("reach: 2.5\nwinner: site 2, at 2\nrunner-up: site 3, at 3, out of reach\n"));
    assert_true(facts_say("replay: differs for 0 "));

    asked = (vf_exchange){.query.agents = packed(&(vf_point){54, 50}, 1), .answers.regions = found};
    assert_ok(vf_diagram_locate(diagram, asked.query.agents, &asked.answers));
    write_capture(diagram, &asked, 0);
    assert_soon(facts_say("winner: site 2, at 16\nrunner-up: site 1, at 1\n"
                          "lost: site 1, at 1: the winner has a greater radius\n"));
    assert_true(facts_say("replay: differs for 0 "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        THEN_QUIT(an_answer_that_differs_on_replay_is_marked),
        THEN_QUIT(pausing_holds_a_frame_and_a_step_takes_the_next),
        THEN_QUIT(a_warp_is_named_when_it_moves_an_agent_over_a_border),
        THEN_QUIT(each_rule_that_passes_over_a_nearer_site_is_named),
        THEN_QUIT(radii_sizes_and_reaches_replay_and_are_explained),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
