// The flood command, on maps small enough to work out by hand.
#include "cli/program.h"

#include "io/map.h"

#include <math.h>

#define FLOOD "voroflood flood --backend cpu "

static void write_inputs(void)
{
    scratch_write_text("m.map", "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@@\n.....\n");
    scratch_write_text("s.csv", "x,y\n0.5,0.5\n2.1,0.9\n");
}

static void assert_array(const char *type, unsigned rows, unsigned columns, const void *expected)
{
    void *array = read_array("f.npy", type, rows, columns);
    assert_memory_equal(array, expected, sizeof(float) * rows * columns);
    free(array);
}

static void arrays_keep_the_rows_of_the_map(void **state)
{
    (void)state;
    const float inf = INFINITY;
    write_inputs();
    assert_done(run(FLOOD "m.map s.csv -o f.npy"));
    assert_array("<i4", 3, 5, (const int32_t[]){0, -1, 1, -1, -1, 0, -1, 1, -1, -1, 0, 0, 1, 1, 1});
    assert_done(run(FLOOD "- s.csv --field cost --reach 3 -o f.npy < m.map"));
    assert_array("<f4", 3, 5,
                 (const float[]){0, inf, 0, inf, inf, 1, inf, 1, inf, inf, 2, 3, 2, 3, inf});

    assert_done(run(FLOOD "m.map s.csv --field direction -o f.npy"));
    size_t size;
    char *file = scratch_read("f.npy", &size);
    const vf_point last_row[] = {{0, -1}, {-1, 0}, {0, -1}, {-1, 0}, {-1, 0}};
    assert_mentions(file + 10, "'descr': '<f4', 'fortran_order': False, 'shape': (3, 5, 2)");
    assert_int_equal(size, 128 + 3 * sizeof last_row);
    assert_memory_equal(file + size - sizeof last_row, last_row, sizeof last_row);
    free(file);
}

static void an_array_of_costs_is_a_map_and_bounds_place_it(void **state)
{
    (void)state;
    write_costs("c.npy", (const float[]){1, 3, 0.5f, INFINITY}, 1, 4);
    scratch_write_text("s.csv", "x,y\n101,-3\n");
    assert_done(run(FLOOD "c.npy s.csv --bounds 100,-4,108,-2 --field cost -o f.npy"));
    assert_array("<f4", 1, 4, (const float[]){0, 4, 7.5f, INFINITY});
    assert_failed(run(FLOOD "c.npy s.csv --bounds 100,-4,108,9 -o f.npy"), 2, "shape of the map");
}

static void agents_anywhere_get_the_fields_of_their_cells(void **state)
{
    (void)state;
    write_inputs();
    scratch_write_text("a.csv", "x,y\n0.2,1.9\n4.9,2.1\n2.5,0.5\n1.5,0.5\n4.5,0.5\n-1,0\nnan,0\n");
    assert_done(run(FLOOD "m.map s.csv --agents a.csv"));
    assert_file_holds("out", "agent,region,cost,dx,dy\n0,0,1,0,-1\n1,1,4,-1,0\n2,1,0,0,0\n"
                             "3,-1,inf,0,0\n4,-1,inf,0,0\n5,-1,inf,0,0\n6,-1,inf,0,0\n");

    assert_done(run("(echo x,y; yes 0.5,1.5 | head -n 9000; echo 2.5,1.5) | " FLOOD
                    "m.map s.csv --agents - -o f.csv && sed -n '9001,$p' f.csv"));
    assert_file_holds("out", "8999,0,1,0,-1\n9000,1,1,0,-1\n");
}

static void agents_share_the_survey_coordinates_of_the_bounds(void **state)
{
    (void)state;
    write_costs("c.npy", (const float[]){1, 3}, 1, 2);
    scratch_write_text("s.csv", "x,y\n5000000.05,7000000.05\n");
    assert_done(run("echo 5000000.2,7000000.05 | " FLOOD
                    "c.npy s.csv --agents - --bounds 5000000,7000000,5000000.25,7000000.125"));
    assert_printed("\n0,0,0.25,-1,0\n");
}

// No cell of the door has its centre 0.6 from the walls.
static void a_unit_passes_a_door_that_it_fits(void **state)
{
    (void)state;
    scratch_write_text("room.map", "type octile\nheight 12\nwidth 20\nmap\n"
                                   "@@@@@@@@@@@@@@@@@@@@\n"
                                   "@.........@........@\n"
                                   "@.........@........@\n"
                                   "@.........@........@\n"
                                   "@.........@........@\n"
                                   "@..................@\n"
                                   "@..................@\n"
                                   "@.........@........@\n"
                                   "@.........@........@\n"
                                   "@.........@........@\n"
                                   "@.........@........@\n"
                                   "@@@@@@@@@@@@@@@@@@@@\n");
    scratch_write_text("s.csv", "x,y\n15.5,5.5\n");
    assert_done(run(FLOOD "room.map s.csv --clearance 0.6 -o f.npy"));
    int32_t(*const regions)[20] = read_array("f.npy", "<i4", 12, 20);
    for (int y = 1; y < 11; y++)
        for (int x = 1; x < 10; x++) assert_int_equal(regions[y][x], 0);
    free(regions);

    assert_done(run("for c in 1 1.01; do echo 4,4 | " FLOOD
                    "room.map s.csv --agents - --clearance $c | cut -d , -f 2; done"));
    assert_file_holds("out", "region\n0\nregion\n-1\n");
}

static void a_site_too_near_a_wall_gets_a_warning_and_no_cells(void **state)
{
    (void)state;
    write_inputs();
    assert_int_equal(run("echo 2.5,0.5 | " FLOOD "m.map s.csv --agents - --clearance 0.5"), 0);
    assert_printed("\n0,0,6,0,1\n");
    assert_file_holds("err",
                      "voroflood: warning: s.csv, line 3: site 1 at (2.1, 0.9) is nearer to a "
                      "wall than --clearance; such sites have no cells (1 of 2)\n");
}

// Walls are drawn dark, so a picture of the regions can be read back as a map.
static void a_picture_keeps_the_orientation_of_the_map(void **state)
{
    (void)state;
    write_inputs();
    assert_done(run(FLOOD "m.map s.csv --field cost -o f.png"));
    assert_done(run(FLOOD "m.map s.csv --field direction -o f.png"));
    scratch_write_text("none.csv", "x,y\n");
    assert_done(run(FLOOD "m.map none.csv --scale 1 -o f.png"));
    io_map picture;
    io_error error;
    assert_true(io_read_map("f.png", &picture, &error));
    assert_true(picture.grid.width == 5 && picture.grid.height == 3);
    assert_memory_equal(picture.walls, "\0\1\0\1\0\0\1\0\1\1\0\0\0\0\0", 15);
    io_free_map(&picture);
}

static void faults_name_their_file_and_place(void **state)
{
    (void)state;
    write_inputs();
    write_costs("c.npy", (const float[]){1, 1, 1, NAN}, 2, 2);
    assert_failed(run(FLOOD "c.npy s.csv -o x.npy"), 1, "c.npy: cell (1, 1) costs nan");
    assert_failed(run(FLOOD "m.map s.csv --clearance 65 -o x.npy"), 2, "limit");
    assert_failed(run(FLOOD "m.map s.csv"), 2, "needs -o");
    assert_failed(run(FLOOD "m.map s.csv --agents s.csv -o x.npy"), 2, "writes a CSV table");
    assert_failed(run(FLOOD "m.map s.csv --agents s.csv --field cost"), 2, "takes no --field");
    assert_failed(run(FLOOD "m.map s.csv --agents s.csv --scale 2"), 2, "--scale needs");
    assert_failed(run(FLOOD "- s.csv --agents -"), 2, "standard input");
    assert_failed(run(FLOOD "m.map s.csv --agents absent.csv"), 1, "absent.csv");
    scratch_write_text("s.csv", "x,y\n0,0\n\n1.5,0.5\n");
    assert_failed(run(FLOOD "m.map s.csv -o x.npy"), 1,
                  "s.csv, line 4: site 1 at (1.5, 0.5) is in a wall");
    assert_failed(run("echo 1000.1,1 | " FLOOD "m.map - -o x.npy"), 1,
                  "standard input, line 1: site 0 at (1000.1, 1) is off the map");
    write_costs("s.npy", (const float[]){3.5f, 1}, 1, 2);
    assert_failed(run(FLOOD "m.map s.npy -o x.npy"), 1, "s.npy: site 0 at (3.5, 1) is in a wall");
    assert_int_not_equal(run("test -e x.npy"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_keep_the_rows_of_the_map),
        cmocka_unit_test(an_array_of_costs_is_a_map_and_bounds_place_it),
        cmocka_unit_test(agents_anywhere_get_the_fields_of_their_cells),
        cmocka_unit_test(agents_share_the_survey_coordinates_of_the_bounds),
        cmocka_unit_test(a_unit_passes_a_door_that_it_fits),
        cmocka_unit_test(a_site_too_near_a_wall_gets_a_warning_and_no_cells),
        cmocka_unit_test(a_picture_keeps_the_orientation_of_the_map),
        cmocka_unit_test(faults_name_their_file_and_place),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
