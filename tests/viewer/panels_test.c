// The panels, the search and the keyboard.
#include "support/fixture.h"
#include "viewer/expected.h"

// The window, and the view within it.
enum {
    PANELS_WIDTH = 880,
    PANELS_HEIGHT = 500,
    VIEW_LEFT = 300,
    VIEW_TOP = 35,
    VIEW_WIDTH = 336,
    VIEW_HEIGHT = 409
};

// X11's codes for the keys that QWERTY calls so.
#define KEY_Q "24"
#define KEY_W "25"
#define KEY_Z "52"
#define KEY_M "58"
#define KEY_3 "12"
#define KEY_2 "11"
#define CONTROL "37"

static view_mapping view;

static int open_towns(void **state)
{
    (void)state;
    scratch_write_text("towns.csv", "Name,team,x,y\nΑθήνα,Blue Army,20,20\nZürich Nord,0,61,33\n"
                                    "Москва,BLUE ARMY,109,17\nZürich,Красные,32,77\n");
    view = view_of(BOUNDS, VIEW_WIDTH, VIEW_HEIGHT);
    viewer_start(PANELS_WIDTH, PANELS_HEIGHT, "towns.csv " BOUNDS_OPTION);
    return 0;
}

static pixel in_window(vf_point point)
{
    const pixel at = pixel_over(&view, point);
    return (pixel){VIEW_LEFT + at.x, VIEW_TOP + at.y};
}

static uint32_t colour_at(pixel at)
{
    return screenshot()[at.y * DESKTOP_WIDTH + at.x];
}

static void a_site_is_named_under_the_pointer_and_found_by_name_or_id(void **state)
{
    (void)state;
    const pixel moscow = in_window((vf_point){109, 17});
    user_points_at(moscow.x + 20, moscow.y);
    assert_soon(facts_say("Region 2\nname: Москва\nsite: 109, 17\nteam: Blue Army\n"));

    user_does("key ctrl+f 3 Return");
    assert_soon(facts_say("name: Zürich\nsite: 32, 77\nteam: Красные\n"));
    user_does("key ctrl+f u r i c h space n Return");
    assert_soon(facts_say("name: Zürich Nord\nsite: 61, 33\nteam: 0\n"));

    assert_done(run("setxkbmap ru"));
    user_does("keydown " CONTROL " key 41 keyup " CONTROL " key 55 44 54 Return"); // мос
    assert_soon(facts_say("name: Москва\n"));
    const pixel ring = {moscow.x + 9, moscow.y};
    assert_soon(colour_at(ring) == GOLD || colour_at((pixel){ring.x - 1, ring.y}) == GOLD);
}

static void the_ticks_lie_at_round_coordinates_of_the_file(void **state)
{
    (void)state;
    scratch_write_text("far.csv", "x,y\n5000020,20\n5000100,80\n");
    viewer_start(PANELS_WIDTH, PANELS_HEIGHT, "far.csv --bounds 5000007,0,5000137,100");
    view = view_of((vf_rect){7, 0, 137, 100}, VIEW_WIDTH, VIEW_HEIGHT);
    const uint32_t *const row = screenshot() + (VIEW_TOP + VIEW_HEIGHT + 1) * DESKTOP_WIDTH;
    for (int x = VIEW_LEFT; x < VIEW_LEFT + VIEW_WIDTH; x++) {
        const bool is_tick =
            x == in_window((vf_point){50, 0}).x || x == in_window((vf_point){100, 0}).x;
        assert_int_equal(row[x] != row[VIEW_LEFT], is_tick);
    }
}

static void a_sliders_drag_is_one_step_to_undo_and_a_value_can_be_typed(void **state)
{
    (void)state;
    user_does("key ctrl+f 0 Return");
    const int y = 203;
    user_does("mousemove 120 %d mousedown 1 mousemove 150 %d mousemove 230 %d mouseup 1", y, y, y);
    assert_soon(facts_say("weight: 192\n"));
    user_does("key ctrl+z");
    assert_soon(facts_say("team: Blue Army\narea"));
    user_does("mousemove 150 %d keydown ctrl click 1 keyup ctrl key 2 period 5 Return", y);
    assert_soon(facts_say("weight: 2.5\n"));
}

// `z` and `m` are the keys that the user knows by those letters.
static void assert_shortcuts_work(const char *keyboard, const char *z, const char *m)
{
    assert_done(run("setxkbmap %s", keyboard));
    const pixel athens = in_window((vf_point){20, 20});
    user_does("mousemove %d %d click 3 keydown " CONTROL " key %s keyup " CONTROL " key " KEY_3
              " key %s",
              athens.x, athens.y, z, m);
    assert_soon(facts_say("Route: shortest"));
    user_does("key %s key " KEY_2 " key %s", m, m);
    user_points_at(athens.x, athens.y);
    assert_soon(facts_say("Jump flood") && facts_say("name: Αθήνα"));
    user_does("keydown 50 key %s keyup 50", m); // With Shift.
    assert_soon(!facts_say("Jump flood"));
}

static void shortcuts_work_on_cyrillic_greek_and_french_keyboards(void **state)
{
    (void)state;
    assert_shortcuts_work("ru", KEY_Z, KEY_M);
    assert_shortcuts_work("gr", KEY_Z, KEY_M);
    assert_shortcuts_work("fr", KEY_W, "47");

    user_does("keydown " CONTROL " key " KEY_Q " keyup " CONTROL); // That is Ctrl+A on AZERTY.
    assert_true(facts_say("\n"));
    assert_done(run("setxkbmap gr"));
    user_does("keydown " CONTROL " key " KEY_Q " keyup " CONTROL);
    assert_int_equal(viewer_wait(), 0);
}

static int reset_keyboard_and_stop(void **state)
{
    return run("setxkbmap us") | viewer_stop(state);
}

#define WITH_TOWNS(test) cmocka_unit_test_setup_teardown(test, open_towns, reset_keyboard_and_stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_TOWNS(a_site_is_named_under_the_pointer_and_found_by_name_or_id),
        THEN_QUIT(the_ticks_lie_at_round_coordinates_of_the_file),
        WITH_TOWNS(a_sliders_drag_is_one_step_to_undo_and_a_value_can_be_typed),
        WITH_TOWNS(shortcuts_work_on_cyrillic_greek_and_french_keyboards),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
