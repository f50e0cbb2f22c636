// The program and its window, whatever the scene.
#include "io/map.h"
#include "io/progress.h"
#include "support/fixture.h"
#include "viewer/expected.h"

#include <unistd.h>

static void open_flat_towers(int width, int height)
{
    write_table("towers.csv", towers, SITE_COUNT);
    viewer_start(width, height, "towers.csv " BOUNDS_OPTION);
    user_does("key Tab b s");
}

static bool fills_window(int width, int height)
{
    const view_mapping view = view_of(BOUNDS, width, height);
    return shows_diagram(&view, diagram_with(towers, SITE_COUNT, NO_WARP));
}

// Drawing takes all the time that there is, and waiting next to none.
static bool is_idle(void)
{
    const double before = viewer_seconds();
    usleep(300000);
    return viewer_seconds() - before < 0.01;
}

static void a_resized_window_is_filled_again(void **state)
{
    (void)state;
    open_flat_towers(WIDTH, HEIGHT);
    user_does_to_window("windowsize --sync %lu 1 1");
    user_does_to_window("windowsize --sync %lu 620 410");
    assert_soon(fills_window(620, 410));
}

static void a_dense_screen_gets_all_its_pixels_and_its_clicks_land(void **state)
{
    (void)state;
    desktop_set_dpi(192);
    open_flat_towers(WIDTH, HEIGHT);
    assert_soon(fills_window(2 * WIDTH, 2 * HEIGHT));

    const view_mapping view = view_of(BOUNDS, 2 * WIDTH, 2 * HEIGHT);
    const pixel last = pixel_over(&view, towers[SITE_COUNT - 1]);
    user_does("mousemove %d %d click 3", last.x, last.y);
    assert_soon(shows_diagram(&view, diagram_with(towers, SITE_COUNT - 1, NO_WARP)));
}

static void it_idles_while_paused_or_out_of_sight(void **state)
{
    (void)state;
    viewer_start(WIDTH, HEIGHT, "--agents 2000");
    assert_false(is_idle());
    user_does("key space");
    assert_soon(is_idle());

    user_does("key space");
    user_does_to_window("windowunmap --sync %lu");
    assert_soon(is_idle());
    user_does_to_window("windowmap --sync %lu");
    user_does_to_window("windowfocus --sync %lu");
    assert_soon(screenshot()[0] != 0 && !is_idle());
}

static void it_slows_down_in_the_background(void **state)
{
    (void)state;
    viewer_start(WIDTH, HEIGHT, "--agents 100");
    user_does("key b s");
    assert_true(facts_say("100 agents"));
    desktop_take_focus();
    int changes = 0;
    const double start = io_seconds_now();
    for (uint64_t last = picture_sum(); io_seconds_now() < start + 1; usleep(5000)) {
        const uint64_t now = picture_sum();
        changes += now != last;
        last = now;
    }
    assert_true(changes <= 2 + 10 * (io_seconds_now() - start));
    user_does_to_window("windowfocus --sync %lu");
}

static void the_panels_tabs_take_clicks(void **state)
{
    (void)state;
    viewer_start(880, 500, "--scene sites");
    user_does("mousemove 170 17 click 1");
    assert_soon(facts_say("Route: shortest"));
    assert_soon(screenshot()[8 * DESKTOP_WIDTH + 170] == GOLD);
}

static void each_scene_runs_its_frames_and_saves_the_last(void **state)
{
    (void)state;
    static const char *const scenes[][2] = {{"crowd", "lookup"}, {"sites", "raster"},
                                            {"routes", "route"}, {"density", "density"},
                                            {"flow", "flood"},   {"terrain", "draw"}};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_done(run("voroflood-viewer --backend cpu --scene %s --frames 3 --size 320x200 "
                        "--agents 5000 --screenshot last.png",
                        scenes[i][0]));
        assert_printed("last 3 frames");
        assert_printed(scenes[i][1]);

        io_map picture; // Its dark pixels are walls.
        assert_true(io_read_map("last.png", &picture, &(io_error){{0}}));
        assert_true(picture.grid.width == 320 && picture.grid.height == 200);
        size_t dark = 0;
        for (size_t at = 0; at < 320 * 200; at++) dark += picture.walls[at];
        assert_in_range(dark, 1000, 320 * 200 - 200);
        io_free_map(&picture);
    }
}

static void each_time_names_the_back_end_that_ran_it(void **state)
{
    (void)state;
    if (!TESTS_OPENCL) skip();
    assert_done(run("voroflood-viewer --backend opencl --scene sites --frames 1 --size 64x64 | "
                    "tr -d '0-9.' | tr -s ' '"));
    assert_printed("sites ms on cpu\nraster ms on opencl\nscene ms\n");
}

static void what_it_lacks_is_named(void **state)
{
    (void)state;
    assert_failed(run("env -u DISPLAY voroflood-viewer"), 1, "needs a display");
    assert_failed(run("MESA_GL_VERSION_OVERRIDE=2.1 voroflood-viewer"), 1, "needs OpenGL 3.3");
    assert_failed(run("voroflood-viewer --backend cpu --frames 1 absent.csv"), 1, "absent.csv");
    assert_failed(run("voroflood-viewer --scene forest"), 2, "must be one of crowd|");
    write_table("towers.csv", towers, SITE_COUNT);
    assert_failed(run("voroflood-viewer --backend cpu --scene terrain towers.csv"), 2,
                  "cannot show");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        THEN_QUIT(a_resized_window_is_filled_again),
        THEN_QUIT(a_dense_screen_gets_all_its_pixels_and_its_clicks_land),
        THEN_QUIT(it_idles_while_paused_or_out_of_sight),
        THEN_QUIT(it_slows_down_in_the_background),
        THEN_QUIT(the_panels_tabs_take_clicks),
        cmocka_unit_test(each_scene_runs_its_frames_and_saves_the_last),
        cmocka_unit_test(each_time_names_the_back_end_that_ran_it),
        cmocka_unit_test(what_it_lacks_is_named),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
