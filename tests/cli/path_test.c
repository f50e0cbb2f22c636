#include "cli/program.h"

#include <math.h>
#include <spng.h>
#include <stdio.h>

#define FENCE "path fence.csv --bounds 0,0,10,10 "

static int write_worlds(void **state)
{
    if (scratch_enter(state) != 0) return -1;
    scratch_write_text("fence.csv", "x,y\n5,1\n5,4\n5,6\n5,9\n");
    scratch_write_text("hook.map",
                       "type octile\nheight 4\nwidth 6\nmap\n..@...\n..@.@@\n....@.\n....@.\n");
    // A swamp lies across the first two rows, and a road runs along the last.
    const float costs[3][5] = {
        {1, 1, 64, 1, 1}, {1, 1, 64, 1, INFINITY}, {0.25f, 0.25f, 0.25f, 0.25f, 0.25f}};
    write_costs("swamp.npy", costs[0], 3, 5);
    return 0;
}

static void a_route_between_walls_bends_at_their_corners(void **state)
{
    (void)state;
    assert_done(run("voroflood path --map hook.map --from 0.5,0.5 --to 5.5,0.5"));
    assert_file_holds("out", "route,x,y\n0,0.5,0.5\n0,2,2\n0,3,2\n0,4,1\n0,5.5,0.5\n");
    assert_done(run("voroflood path --map - --from 1,1 --to 1,1 < hook.map"));
    assert_file_holds("out", "route,x,y\n0,1,1\n");
}

static void a_route_over_costs_takes_the_road_round_the_swamp(void **state)
{
    (void)state;
    assert_done(run("voroflood path --map swamp.npy --from 1.5,0.5 --to 3.5,0.5"));
    assert_file_holds("out", "route,x,y\n0,1.5,0.5\n0,1.5,2.5\n0,3.5,2.5\n0,3.5,0.5\n");
    assert_failed(run("voroflood path --map swamp.npy --from 1,1 --to 4.5,1.5"), 3, "--snap");
}

static void a_picture_shades_dearer_ground_darker(void **state)
{
    (void)state;
    assert_done(run("voroflood path --map swamp.npy --from 1,1 --to 1,2 -o swamp.svg && "
                    "grep -o 'polygon fill=.#......' swamp.svg | cut -d '#' -f 2 | xargs"));
    // Plain, swamp, plain; then the same and a wall. The road is left blank.
    assert_file_holds("out", "e8dccf b28862 e8dccf e8dccf b28862 e8dccf 686c76\n");
}

static void each_kind_of_route_among_sites_has_its_waypoints(void **state)
{
    (void)state;
    assert_done(run("voroflood " FENCE "--from 1,5 --to 9,5 --clearance 1"));
    assert_file_holds("out", "route,x,y\n0,1,5\n0,9,5\n");
    assert_done(run("voroflood " FENCE "--from 1,1 --to 9,6 --route cells"));
    assert_file_holds("out", "route,x,y\n0,5,1\n0,5,4\n0,5,6\n");
    assert_done(run("voroflood " FENCE "--from 4,4 --to 6,4 --route safest"));
    assert_printed("0,4,4\n0,0,4\n");
    assert_printed(",2.5\n"); // Through the middle of the wider gap.
    assert_printed("0,10,4\n0,6,4\n");

    assert_done(run("for seed in 1 1 2; do voroflood " FENCE "--from 1,5 --to 9,5 --route patrol "
                    "--seed $seed | cksum; done | uniq | wc -l"));
    assert_printed("2");
}

static void no_route_is_status_3_and_says_why(void **state)
{
    (void)state;
    assert_failed(run("voroflood path --map hook.map --from 0,0 --to 5.5,3"), 3,
                  "cannot be reached");
    assert_failed(run("voroflood path --map hook.map --from 2.4,0.5 --to 1,1"), 3, "--snap");
    assert_failed(run("voroflood " FENCE "--from 1,5 --to 9,5 --clearance 1.6"), 3, "no route");
    assert_failed(run("voroflood " FENCE "--from 1,5 --to 11,5 -o none.png"), 3, "--bounds");
    assert_failed(run("echo x,y | voroflood path - --from 0,0 --to 1,1 --route cells"), 3,
                  "there are no sites");
    assert_int_not_equal(run("test -e none.png"), 0);

    assert_done(run("voroflood path --map hook.map --from 2.4,0.5 --to 1,0.5 --snap"));
    assert_file_holds("out", "route,x,y\n0,2,0.5\n0,1,0.5\n");
}

static void a_query_with_no_route_has_no_rows(void **state)
{
    (void)state;
    scratch_write_text("three.scen",
                       "version 1\n0 m 6 4 0 0 1 0 1\n0 m 6 4 0 0 5 3 0\n0 m 6 4 5 2 5 3 1\n");
    assert_int_equal(run("voroflood path --map hook.map --queries three.scen"), 0);
    assert_file_holds("out", "route,x,y\n0,0.5,0.5\n0,1.5,0.5\n2,5.5,2.5\n2,5.5,3.5\n");
    assert_file_holds("err", "voroflood: no route for 1 of the 3 queries\n");

    assert_int_equal(run("(echo x0,y0,x1,y1; echo nan,1,1,1; yes 1,1,2,2 | head -n 5000) | "
                         "voroflood " FENCE "--queries - | tail -n 1"),
                     0);
    assert_file_holds("out", "5000,2,2\n");
}

static void survey_coordinates_keep_their_digits(void **state)
{
    (void)state;
    scratch_write_text("survey.csv", "x,y\n5000000.125,7000000.125\n5000010.125,7000010.125\n");
    assert_done(
        run("voroflood path survey.csv --from 5000001.25,7000002.125 --to 5000009,7000001"));
    assert_printed("0,5000001.25,7000002.125\n");
}

static void a_picture_of_a_map_has_its_first_row_at_the_top(void **state)
{
    (void)state;
    assert_done(run("voroflood path --map hook.map --from 0.5,3.5 --to 1.5,3.5 -o hook.png"));
    size_t size;
    char *const bytes = scratch_read("hook.png", &size);
    spng_ctx *const decoder = spng_ctx_new(0);
    spng_set_png_buffer(decoder, bytes, size);
    uint8_t(*const pixels)[1024][3] = new_array(683, sizeof *pixels);
    assert_int_equal(spng_decode_image(decoder, pixels, 683 * sizeof *pixels, SPNG_FMT_RGB8, 0), 0);
    assert_true(pixels[85][426][0] < 128 && pixels[597][426][0] > 128);
    assert_true(pixels[597][170][2] > 2 * pixels[597][170][0]); // The route is blue.
    free(pixels);
    spng_ctx_free(decoder);
    free(bytes);

    assert_done(run("voroflood " FENCE "--from 1,5 --to 9,5 --clearance 1 -o fence.svg && "
                    "grep -c -e '<circle' -e '102.40,512.00 921.60,512.00' fence.svg"));
    assert_file_holds("out", "5\n");
}

static void mistakes_are_named(void **state)
{
    (void)state;
    assert_failed(run("voroflood path --from 1,1 --to 2,2"), 2, "SITES or --map");
    assert_failed(run("voroflood " FENCE "--from 1,1"), 2, "--to X,Y");
    assert_failed(run("voroflood " FENCE "--from 1,1 --to 2,2 --clearance -1"), 2, "--clearance");
    assert_failed(run("voroflood " FENCE "--from 1,1 --to 2,2 --route cells --clearance 1"), 2,
                  "takes no");
    assert_failed(run("voroflood path --map hook.map --from 1,1 --to 2,2 --route safest"), 2,
                  "need SITES");
    assert_failed(run("voroflood path --map swamp.npy --from 1,1 --to 2,2 --clearance 65"), 2,
                  "limit of 64 cells");
    write_costs("free.npy", (const float[]){1, 0}, 1, 2);
    assert_failed(run("voroflood path --map - --from 0,0 --to 1,1 < free.npy"), 1,
                  "standard input: cell (1, 0) costs 0");
    assert_failed(run("head -n 6 hook.map | voroflood path --map - --from 1,1 --to 2,2"), 1,
                  "cut short");
    assert_failed(run("printf 'x0,y0,x1\\n1,1,2\\n' | voroflood " FENCE "--queries -"), 1,
                  "needs columns named x0, y0, x1 and y1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_between_walls_bends_at_their_corners),
        cmocka_unit_test(a_route_over_costs_takes_the_road_round_the_swamp),
        cmocka_unit_test(a_picture_shades_dearer_ground_darker),
        cmocka_unit_test(each_kind_of_route_among_sites_has_its_waypoints),
        cmocka_unit_test(no_route_is_status_3_and_says_why),
        cmocka_unit_test(a_query_with_no_route_has_no_rows),
        cmocka_unit_test(survey_coordinates_keep_their_digits),
        cmocka_unit_test(a_picture_of_a_map_has_its_first_row_at_the_top),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, write_worlds, scratch_leave);
}
