// No driver here shares buffers with OpenGL, so a loader stands in for one that does.
#include "viewer/expected.h"

#include <stdlib.h>
#include <string.h>

#define STAND_IN "--opencl-loader '" SHARING_LOADER "' "
#define CROWD "voroflood-viewer --size 400x300 --agents 3000 --sites 20 --frames 12 "

static void a_shared_crowd_gives_the_same_picture_and_is_never_read_back(void **state)
{
    (void)state;
    assert_int_equal(run(CROWD "--backend cpu --screenshot plain.png"), 0);
    assert_int_equal(run(CROWD "--backend opencl " STAND_IN "--screenshot shared.png"), 0);
    assert_true(file_says("err", "shared: 2 buffers, 0 reads, "));
    assert_false(file_says("err", " 0 launches"));
    assert_done(run("cmp plain.png shared.png"));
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
    viewer_start(WIDTH, HEIGHT, "--backend opencl --agents 100 --sites 5");
    assert_soon(facts_say("agents: are uploaded: no OpenCL d"));
    assert_int_equal(viewer_stop(state), 0);

    setenv("DRAWN_BY_ANOTHER_GPU", "1", 1);
    viewer_start(WIDTH, HEIGHT, "--backend opencl --agents 100 --sites 5 " STAND_IN);
    unsetenv("DRAWN_BY_ANOTHER_GPU");
    assert_soon(facts_say("agents: are uploaded: no OpenCL device draws this window"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_crowd_gives_the_same_picture_and_is_never_read_back),
        THEN_QUIT(orders_and_a_change_of_back_end_lose_nothing),
        THEN_QUIT(without_sharing_the_agents_are_uploaded_and_the_panel_says_why),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
