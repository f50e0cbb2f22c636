// The flood command, on maps small enough to work out by hand.
#include "cli/program.h"

#include "io/map.h"
#include "io/npy.h"

#include <math.h>

#define FLOOD "voroflood flood --backend cpu "

static void write_inputs(void)
{
    scratch_write_text("m.map", "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@@\n.....\n");
    scratch_write_text("s.csv", "x,y\n0.5,0.5\n2.1,0.9\n");
}

static void write_costs(const float *costs, uint32_t rows, uint32_t columns)
{
    io_output output;
    io_error error;
    assert_true(io_output_open(&output, "c.npy", &error) &&
                io_npy_write_header(&output, "<f4", rows, columns, 1, &error) &&
                io_output_write(&output, costs, sizeof *costs * rows * columns, &error) &&
                io_output_close(&output, true, &error));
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
    write_costs((const float[]){1, 3, 0.5f, INFINITY}, 1, 4);
    scratch_write_text("s.csv", "x,y\n101,-3\n");
    assert_done(run(FLOOD "c.npy s.csv --bounds 100,-4,108,-2 --field cost -o f.npy"));
    assert_array("<f4", 1, 4, (const float[]){0, 4, 7.5f, INFINITY});
    assert_failed(run(FLOOD "c.npy s.csv --bounds 100,-4,108,9 -o f.npy"), 2, "shape of the map");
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
    write_costs((const float[]){1, 1, 1, NAN}, 2, 2);
    assert_failed(run(FLOOD "c.npy s.csv -o x.npy"), 1, "c.npy: cell (1, 1) costs nan");
    assert_failed(run(FLOOD "m.map s.csv --clearance 0.6 -o x.npy"), 1, "no room for the radius");
    assert_failed(run(FLOOD "m.map s.csv --clearance 65 -o x.npy"), 2, "limit");
    assert_failed(run(FLOOD "m.map s.csv"), 2, "needs -o");
    scratch_write_text("s.csv", "x,y\n0,0\n1.5,0.5\n");
    assert_failed(run(FLOOD "m.map s.csv -o x.npy"), 1, "s.csv: site 1 at (1.5, 0.5) is in a wall");
    scratch_write_text("s.csv", "x,y\n1000.1,1000.1\n");
    assert_failed(run(FLOOD "m.map s.csv -o x.npy"), 1,
                  "site 0 at (1000.09998, 1000.09998) is off");
    assert_int_not_equal(run("test -e x.npy"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_keep_the_rows_of_the_map),
        cmocka_unit_test(an_array_of_costs_is_a_map_and_bounds_place_it),
        cmocka_unit_test(a_picture_keeps_the_orientation_of_the_map),
        cmocka_unit_test(faults_name_their_file_and_place),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
