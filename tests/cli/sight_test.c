// The sight command, on a map small enough to work out by hand.
#include "cli/program.h"

#include <math.h>

#define SIGHT "voroflood sight --map m.map "
#define HEADER "query,clear,x,y\n"

// Two walls meet at the corner (3, 1), and a gap of one cell lies below the second.
static int write_map(void **state)
{
    if (scratch_enter(state) != 0) return -1;
    scratch_write_text("m.map", "type octile\nheight 3\nwidth 6\nmap\n..@...\n...@..\n......\n");
    return 0;
}

static void a_ray_stops_at_the_first_wall(void **state)
{
    (void)state;
    scratch_write_text("q.csv", "x0,y0,x1,y1\n"
                                "0.5,0.5,5.5,0.5\n" // Into a wall.
                                "0.5,2,5.5,2\n"     // Along a wall's face.
                                "2.5,1.5,3.5,0.5\n" // Between the corners.
                                "5,2.5,9,2.5\n"     // Off the map.
                                "2.5,0.5,0,0\n"     // From inside a wall.
                                "1,1,nan,1\n");
    assert_done(run(SIGHT "--queries q.csv"));
    assert_file_holds("out", HEADER "0,0,2,0.5\n1,1,5.5,2\n2,0,3,1.0000001\n3,0,6,2.5\n"
                                    "4,0,2.5,0.5\n5,0,1,1\n");
}

static void a_disc_stops_its_radius_short_and_fits_a_gap_of_its_width(void **state)
{
    (void)state;
    scratch_write_text("q.scen", "version 1\n0 m 6 3 0 0 5 0 0\n0 m 6 3 0 2 5 2 5\n");
    assert_done(run(SIGHT "--queries q.scen --clearance 0.5 -o hits.csv"));
    assert_file_holds("hits.csv", HEADER "0,0,1.5,0.5\n1,1,5.5,2.5\n");
    assert_done(run(SIGHT "--queries q.scen --clearance 0.51"));
    assert_file_holds("out", HEADER "0,0,0.5,0.5\n1,0,0.5,2.5\n");
}

static void only_an_infinite_cost_blocks_sight(void **state)
{
    (void)state;
    write_costs("c.npy", (const float[]){1, 4096, 1, INFINITY}, 1, 4);
    assert_done(
        run("printf 'x0,y0,x1,y1\\n0,0.5,4,0.5\\n' | voroflood sight --map c.npy --queries -"));
    assert_file_holds("out", HEADER "0,0,3,0.5\n");
}

static void every_query_has_a_row(void **state)
{
    (void)state;
    assert_done(run("echo x0,y0,x1,y1 | " SIGHT "--queries -"));
    assert_file_holds("out", HEADER);
    assert_done(run("(echo x0,y0,x1,y1; yes 0,0,1,1 | head -n 9000; echo 0,0,1,2) | " SIGHT
                    "--queries - | sed -n '9001,$p'"));
    assert_file_holds("out", "8999,1,1,1\n9000,1,1,2\n");
}

static void mistakes_are_named(void **state)
{
    (void)state;
    assert_failed(run(SIGHT), 2, "needs --map MAP and --queries FILE");
    assert_failed(run("voroflood sight --map - --queries -"), 2, "standard input");
    assert_failed(run(SIGHT "--queries - --clearance -1"), 2, "--clearance");
    assert_failed(run(SIGHT "--queries - -o hits.png"), 2, "writes a CSV table");
    assert_failed(run("printf 'x0,y0,x1,y1\\n1,1,far,2\\n' | " SIGHT "--queries -"), 1, "line 2");
    assert_failed(run("printf 'version 1\\n0 m 7 3 0 0 1 0 1\\n' | " SIGHT "--queries -"), 1,
                  "this map is 6 by 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_stops_at_the_first_wall),
        cmocka_unit_test(a_disc_stops_its_radius_short_and_fits_a_gap_of_its_width),
        cmocka_unit_test(only_an_infinite_cost_blocks_sight),
        cmocka_unit_test(every_query_has_a_row),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, write_map, scratch_leave);
}
