// What the user draws is saved as the command line reads it, and is never lost without a question.
#include "io/map.h"
#include "support/fixture.h"
#include "viewer/expected.h"

#include <stdio.h>
#include <string.h>

static view_mapping view;

static void open_table(const char *text)
{
    scratch_write_text("towers.csv", text);
    view = view_of(BOUNDS, WIDTH, HEIGHT);
    viewer_start(WIDTH, HEIGHT, "towers.csv " BOUNDS_OPTION);
}

static void open_yard(const char *arguments)
{
    assert_done(run("(printf 'type octile\\nheight 12\\nwidth 16\\nmap\\n'; "
                    "yes ................ | head -12) > yard.map"));
    view = view_of((vf_rect){0, 0, 16, 12}, WIDTH, HEIGHT);
    view.y_sign = 1;
    viewer_start(WIDTH, HEIGHT, arguments);
}

static void click(vf_point point, int button)
{
    const pixel at = pixel_over(&view, point);
    user_does("mousemove %d %d click %d", at.x, at.y, button);
}

static void drag(vf_point from, vf_point to)
{
    const pixel a = pixel_over(&view, from), b = pixel_over(&view, to);
    user_does("mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", a.x, a.y, b.x, b.y);
}

static void point_at(vf_point point)
{
    const pixel at = pixel_over(&view, point);
    user_points_at(at.x, at.y);
}

// The number in the second column of the first row that a command printed.
static double second_cell(void)
{
    char *const text = scratch_read("out", NULL);
    const double value = strtod(strchr(strchr(text, '\n'), ',') + 1, NULL);
    free(text);
    return value;
}

static void a_weight_is_saved_in_a_new_column_and_is_read_again(void **state)
{
    (void)state;
    open_table("# Keeps\nname,x,y\nA,30,50\nB,100,50\n");
    click((vf_point){30, 50}, 1);
    user_does("key p p p p p p p p p p p ctrl+z ctrl+s Return r");
    assert_soon(file_says("towers.csv", "power_radius"));
    assert_file_holds("towers.csv", "# Keeps\nname,x,y,power_radius\nA,30,50,40\nB,100,50,0\n");
    assert_done(
        run("voroflood graph towers.csv " BOUNDS_OPTION " --radii power_radius --table cells"));
    const double area = second_cell();
    assert_true(area > 7000);
    assert_soon(facts_say("weight: 40\narea: %.6g\n", area));

    user_does("key ctrl+z"); // Saving has added no step to undo.
    assert_soon(facts_say("weight: 36\n"));
    assert_int_equal(viewer_stop(NULL), 0);
    viewer_start(WIDTH, HEIGHT, "towers.csv " BOUNDS_OPTION);
    click((vf_point){30, 50}, 1);
    user_does("key p ctrl+s Return r");
    assert_soon(file_says("towers.csv", "y,power_radius\nA,30,50,44\nB,100,50,0\n"));
}

static void a_table_with_no_header_gets_one_for_its_weights(void **state)
{
    (void)state;
    open_table("30;50\n100,5;50\n");
    click((vf_point){30, 50}, 1);
    user_does("key p ctrl+s Return r");
    assert_soon(file_says("towers.csv", "x;y;power_radius\n30;50;4\n100,5;50;0\n"));
}

static void geojson_keeps_its_names_and_teams(void **state)
{
    (void)state;
    scratch_write_text(
        "port.geojson",
        "{\"type\":\"Feature\",\"properties\":{\"name\":\"Пирей, мол\",\"team\":\"Ελλάς\"},"
        "\"geometry\":{\"type\":\"Point\",\"coordinates\":[23.5,38]}}");
    viewer_start(WIDTH, HEIGHT, "port.geojson");
    user_does("key ctrl+s p o r t period g e o j s o n Return r");
    assert_soon(file_says("complaints", "give port.geojson another ending"));
    assert_true(file_says("port.geojson", "Feature"));
    user_does("key ctrl+s period slash p o r t Return");
    assert_soon(run("test -e port") == 0);
    assert_file_holds("port", "longitude,latitude,name,team\n23.5,38,\"Пирей, мол\",Ελλάς\n");
}

static void painted_walls_and_costs_flood_alike_on_the_command_line(void **state)
{
    (void)state;
    scratch_write_text("exits.csv", "x,y,name\n1.5,1.5,Gate\n");
    scratch_write_text("far.csv", "x,y\n14.5,1.5\n");
    open_yard("yard.map exits.csv --agents 0");
    user_does("key W");
    drag((vf_point){8.5f, 0.5f}, (vf_point){8.5f, 8.5f});
    drag((vf_point){1.5f, 3.5f}, (vf_point){1.5f, 0.5f}); // Across the site.
    user_does("key p e e");
    drag((vf_point){0.5f, 6.5f}, (vf_point){7.5f, 6.5f});
    drag((vf_point){1.5f, 1.5f}, (vf_point){2.5f, 2.5f});
    user_does("key ctrl+s Return r Return");
    assert_soon(run("test -e yard.npy") == 0);

    assert_done(run(
        "voroflood flood yard.npy exits.csv --clearance 0.45 --agents far.csv | cut -d, -f2,3"));
    assert_printed("region,cost\n0,");
    const double cost = second_cell();
    point_at((vf_point){14.5f, 1.5f});
    assert_soon(facts_say("region: Gate (0)\nground: 1\ncost: %.6g\n", cost));
    assert_true(cost > 22);

    assert_int_equal(viewer_stop(NULL), 0);
    viewer_start(WIDTH, HEIGHT, "yard.npy exits.csv --agents 0");
    point_at((vf_point){3.5f, 6.5f});
    assert_soon(facts_say("ground: 4.5\n"));
    user_does("key ctrl+s Escape p");
    click((vf_point){12.5f, 9.5f}, 1);
    user_does("key ctrl+s a period m a p Return");
    assert_soon(file_says("complaints", "a.map could hold only the walls"));
    assert_int_not_equal(run("test -e a.map"), 0);
}

static void walls_are_saved_as_a_map_or_a_picture(void **state)
{
    (void)state;
    open_yard("yard.map --scene routes");
    user_does("key W");
    drag((vf_point){8.5f, 0.5f}, (vf_point){8.5f, 8.5f});
    user_does("key ctrl+s Return r ctrl+s y period p n g Return");
    assert_soon(run("test -e y.png") == 0);
    for (int i = 0; i < 2; i++) {
        io_map map;
        assert_true(io_read_map(i ? "y.png" : "yard.map", &map, &(io_error){{0}}));
        for (int cell = 0; cell < 16 * 12; cell++)
            assert_int_equal(map.walls[cell], cell % 16 == 8 && cell / 16 <= 8);
        io_free_map(&map);
    }
}

static void assert_first_site(const char *place)
{
    point_at((vf_point){5, 20});
    assert_soon(facts_say("site: %s\n", place));
}

static void another_file_waits_for_an_answer_about_the_edits(void **state)
{
    (void)state;
    open_table("x,y\n10,10\n30,30\n");
    click((vf_point){10, 10}, 3);
    scratch_write_text("other.csv", "x,y\n20,20\n");
    user_drops("other.csv");
    user_does("key Escape");
    assert_first_site("30, 30");

    scratch_write_text("towers.csv", "x,y\n11,11\n"); // It is still the one that is followed.
    assert_soon(viewer_is_asking());
    user_does("key s k e p t Return");
    assert_first_site("11, 11");
    assert_file_holds("kept", "x,y\n30,30\n");

    click((vf_point){5, 20}, 1);
    user_drops("other.csv");
    user_does("key d");
    assert_first_site("20, 20");
}

static void edits_in_another_scene_outlast_a_new_file_and_a_closed_window(void **state)
{
    (void)state;
    open_table("x,y\n10,10\n30,30\n");
    click((vf_point){10, 10}, 3);
    user_does("key 4");
    scratch_write_text("other.csv", "x,y\n20,20\n");
    user_drops("other.csv");
    assert_first_site("20, 20");
    user_does("key 2 Escape");
    assert_first_site("30, 30");

    user_does("key 4");
    user_closes_window();
    assert_soon(viewer_is_asking());
    user_does("key s l a s t Return");
    assert_int_equal(viewer_wait(), 0);
    assert_file_holds("last", "x,y\n30,30\n");
}

static void of_two_scenes_the_last_to_save_shows_what_the_file_holds(void **state)
{
    (void)state;
    open_table("x,y\n10,10\n30,30\n60,60\n");
    click((vf_point){10, 10}, 3);
    user_does("key 4");
    click((vf_point){30, 30}, 3);
    user_does("key ctrl+s Return r");
    assert_soon(file_says("towers.csv", "x,y\n10,10\n60,60\n"));
    assert_first_site("10, 10");

    user_does("key 2 s Return r");
    assert_soon(file_says("towers.csv", "x,y\n30,30\n60,60\n"));
    assert_first_site("30, 30");
}

static void an_interrupt_from_the_terminal_asks_about_the_edits(void **state)
{
    (void)state;
    open_table("x,y\n10,10\n30,30\n");
    click((vf_point){10, 10}, 3);
    assert_first_site("30, 30");
    user_interrupts();
    assert_soon(viewer_is_asking());
    user_does("key s Return r");
    assert_int_equal(viewer_wait(), 0);
    assert_file_holds("towers.csv", "x,y\n30,30\n");
}

static void a_click_on_a_notice_adds_no_site(void **state)
{
    (void)state;
    open_table("x,y\n10,10\n30,30\n");
    user_does("key ctrl+s Return r mousemove 200 %d click 1 key ctrl+q", HEIGHT - 15);
    assert_int_equal(viewer_wait(), 0);
}

static void an_edit_that_is_undone_needs_no_saving(void **state)
{
    (void)state;
    open_table("x,y\n10,10\n30,30\n");
    click((vf_point){10, 10}, 3);
    user_does("key ctrl+z ctrl+q");
    assert_int_equal(viewer_wait(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        THEN_QUIT(a_weight_is_saved_in_a_new_column_and_is_read_again),
        THEN_QUIT(a_table_with_no_header_gets_one_for_its_weights),
        THEN_QUIT(geojson_keeps_its_names_and_teams),
        THEN_QUIT(painted_walls_and_costs_flood_alike_on_the_command_line),
        THEN_QUIT(walls_are_saved_as_a_map_or_a_picture),
        THEN_QUIT(another_file_waits_for_an_answer_about_the_edits),
        THEN_QUIT(edits_in_another_scene_outlast_a_new_file_and_a_closed_window),
        THEN_QUIT(of_two_scenes_the_last_to_save_shows_what_the_file_holds),
        THEN_QUIT(an_interrupt_from_the_terminal_asks_about_the_edits),
        THEN_QUIT(a_click_on_a_notice_adds_no_site),
        THEN_QUIT(an_edit_that_is_undone_needs_no_saving),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
