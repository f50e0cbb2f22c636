// No driver here shares buffers with OpenGL, so a loader stands in for one that does. The runs with
// --frames come first, since they build every kernel and nothing limits their time.
#include "viewer/expected.h"

#include <stdlib.h>
#include <string.h>

#define STAND_IN "--opencl-loader '" SHARING_LOADER "' "
#define CROWD "teams.csv " BOUNDS_OPTION " --scene crowd --agents 3000 "
#define FRAMES "voroflood-viewer " CROWD "--size 400x300 --frames 6 "

static int set_up(void **state)
{
    if (desktop_open(state) != 0) return -1;
    scratch_write_text("teams.csv", "x,y,team\n20,20,red\n61,33,red\n109,17,blue\n50,80,red\n");
    return run(FRAMES "--backend cpu --screenshot plain.png");
}

static void assert_same_picture(const char *refused, const char *report)
{
    assert_int_equal(run("REFUSED='%s' " FRAMES STAND_IN "--backend opencl --screenshot shared.png "
                         "&& cmp plain.png shared.png",
                         refused),
                     0);
    assert_true(file_says("err", report));
}

static void a_shared_crowd_gives_the_same_picture_and_is_never_read_back(void **state)
{
    (void)state;
    assert_same_picture("", "shared: 2 buffers, 0 reads, ");
    assert_false(file_says("err", " 0 launches"));
}

static void whatever_the_driver_refuses_the_picture_is_the_same(void **state)
{
    (void)state;
    const char *const steps[] = {"device", "second buffer", "acquisition", "second launch",
                                 "release"};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        assert_same_picture(steps[i], "refused: ");
}

// The facts are of the last frame, so once a second frame has them the first is on the screen.
static void wait_for(const char *fact)
{
    assert_soon(facts_say("%s", fact));
    user_points_at(WIDTH / 2, HEIGHT / 2);
    assert_soon(facts_say("neighbours"));
    user_does("key Escape");
    assert_soon(!facts_say("neighbours"));
}

// Steps a paused crowd, gives it an order, and steps it again. `keys` change the back end.
static void play(const char *keys, const char *fact)
{
    viewer_start(WIDTH, HEIGHT, "--scene sites --agents 3000 --sites 20 " STAND_IN);
    user_does("key space 1 %s", keys);
    for (int step = 0; step < 4; step++) {
        wait_for(fact);
        if (step == 2) user_does("mousemove 150 150 keydown Shift_L click 1 keyup Shift_L");
        user_does("key period");
    }
    wait_for(fact);
}

static void orders_and_a_change_of_back_end_lose_nothing(void **state)
{
    play("Escape", "agents: are uploaded");
    const uint64_t plain = picture_sum();
    assert_int_equal(viewer_stop(state), 0);

    play("o", "agents: stay on the GPU");
    assert_soon(picture_sum() == plain);
    user_does("key o");
    wait_for("agents: are uploaded");
    assert_soon(picture_sum() == plain);
    assert_int_equal(viewer_stop(state), 0);
    assert_true(file_says("complaints", "shared: 4 buffers, 2 reads, "));
}

static void without_sharing_the_agents_are_uploaded_and_the_panel_says_why(void **state)
{
    viewer_start(WIDTH, HEIGHT, CROWD "--backend opencl");
    assert_soon(facts_say("agents: are uploaded: no OpenCL d"));
    assert_int_equal(viewer_stop(state), 0);

    setenv("REFUSED", "read", 1);
    viewer_start(WIDTH, HEIGHT, CROWD "--backend opencl " STAND_IN);
    unsetenv("REFUSED");
    assert_soon(facts_say("agents: stay on the GPU"));
    user_does("key x");
    assert_soon(facts_say("agents: are uploaded: OpenCL cannot read the agents (error -5)"));
    assert_false(file_says("complaints", "voroflood:"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_crowd_gives_the_same_picture_and_is_never_read_back),
        cmocka_unit_test(whatever_the_driver_refuses_the_picture_is_the_same),
        THEN_QUIT(orders_and_a_change_of_back_end_lose_nothing),
        THEN_QUIT(without_sharing_the_agents_are_uploaded_and_the_panel_says_why),
    };
    return cmocka_run_group_tests(tests, set_up, expected_close);
}
