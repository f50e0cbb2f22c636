#include "io/npy.h"
#include "io/points.h"
#include "io/scratch.h"

#include <math.h>
#include <stdio.h>

// Writes a file of version 1, as NumPy's description of the format lays it out.
static void write_array(const char *type, const char *order, const char *shape, const void *data,
                        size_t size)
{
    char header[128];
    const int length =
        snprintf(header, sizeof header, "{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", type,
                 order, shape);
    FILE *const file = fopen("array", "wb");
    fprintf(file, "\x93NUMPY%c%c%c%c%s", 1, 0, length, 0, header);
    fwrite(data, 1, size, file);
    fclose(file);
}

static void assert_holds(const io_read_options *options, io_point first, io_point second)
{
    io_points points;
    io_error error;
    if (!io_read_points("array", IO_SITES, options, &points, &error)) fail_msg("%s", error.message);
    const io_point expected[] = {first, second};
    assert_int_equal(points.count, 2);
    assert_memory_equal(points.at, expected, sizeof expected);
    io_free_points(&points);
}

static void assert_refused(const char *cause)
{
    io_points points;
    io_error error;
    assert_false(io_read_points("array", IO_SITES, NULL, &points, &error));
    assert_mentions(error.message, cause);
}

static void floats_and_doubles_are_read_exactly(void **state)
{
    (void)state;
    write_array("'<f8'", "False", "(2, 2)", (double[]){0.1, -2, 3e9, 4}, 32);
    assert_holds(NULL, (io_point){0.1, -2}, (io_point){3e9, 4});
    write_array("'<f4'", "False", "(2, 2)", (float[]){0.1f, -2, 3, 4}, 16);
    assert_holds(NULL, (io_point){0.1f, -2}, (io_point){3, 4});
}

static void integers_of_every_size_keep_their_sign(void **state)
{
    (void)state;
    write_array("'|i1'", "False", "(2, 2)", (int8_t[]){-128, 127, -1, 0}, 4);
    assert_holds(NULL, (io_point){-128, 127}, (io_point){-1, 0});
    write_array("'<u2'", "False", "(2, 2)", (uint16_t[]){65535, 1, 2, 3}, 8);
    assert_holds(NULL, (io_point){65535, 1}, (io_point){2, 3});
    write_array("'<i4'", "False", "(2, 2)", (int32_t[]){INT32_MIN, 1, -2, 3}, 16);
    assert_holds(NULL, (io_point){INT32_MIN, 1}, (io_point){-2, 3});
    write_array("'<i8'", "False", "(2, 2)", (int64_t[]){-5000000001, 1, -2, 3}, 32);
    assert_holds(NULL, (io_point){-5000000001, 1}, (io_point){-2, 3});
}

static void big_endian_and_fortran_arrays_give_the_same_points(void **state)
{
    (void)state;
    write_array("'>f4'", "False", "(2, 2)", "\x3F\x80\0\0\x40\0\0\0\x40\x40\0\0\xC0\x80\0\0", 16);
    assert_holds(NULL, (io_point){1, 2}, (io_point){3, -4});
    write_array("'>i2'", "True", "(2, 2)", "\0\1\0\3\0\2\xFF\xFC", 8);
    assert_holds(NULL, (io_point){1, 2}, (io_point){3, -4});
}

static void a_wider_array_needs_its_columns_numbered(void **state)
{
    (void)state;
    write_array("'<f4'", "False", "(2, 3)", (float[]){1, 2, 3, 4, 5, 6}, 24);
    assert_refused("has the shape (2, 3), but needs (N, 2)");
    assert_holds(&(io_read_options){.columns = {"3", "1"}}, (io_point){3, 1}, (io_point){6, 4});
}

static void a_size_that_the_header_claims_is_not_trusted(void **state)
{
    (void)state;
    const double data[4] = {0};
    write_array("'<f8'", "False", "(100000000, 2)", data, sizeof data);
    assert_refused("is cut short: it has the shape (100000000, 2), but ends in row 2");
    write_array("'<f8'", "False", "(99999999999999999999999, 2)", data, sizeof data);
    assert_refused("has more sites than the limit of 134217728");
}

static void a_grid_is_checked_against_the_size_of_even_a_long_file(void **state)
{
    (void)state;
    const size_t size = 8 << 20;
    void *const data = new_array(size, 1);
    write_array("'<f4'", "True", "(16384, 16384)", data, size);
    free(data);

    io_input input;
    io_grid grid;
    io_error error;
    assert_true(io_input_open(&input, "array", &error));
    assert_false(io_read_grid(&input, IO_GRID_COSTS, &grid, &error));
    assert_mentions(error.message, "takes 1073741824 bytes, but only 8388608 follow its header");
    io_input_close(&input);
}

static void a_broken_or_unsuitable_array_is_refused_with_the_cause(void **state)
{
    (void)state;
    const double data[4] = {0, 0, 0, NAN};
    write_array("'<f8'", "False", "(2, 2)", data, sizeof data);
    assert_refused("array: site 1 has y = nan");
    write_array("'<f8'", "False", "(4,)", data, sizeof data);
    assert_refused("has the shape (4,), but needs two dimensions");
    write_array("'<f8'", "False", "(1, 2, 2)", data, sizeof data);
    assert_refused("has the shape (1, 2, 2)");
    write_array("'<c16'", "False", "(1, 2)", data, sizeof data);
    assert_refused("holds the type '<c16'");
    write_array("[('x', '<f8'), ('y', '<f8')]", "False", "(2,)", data, sizeof data);
    assert_refused("has named fields");
    write_array("'<f8'", "Perhaps", "(2, 2)", data, sizeof data);
    assert_refused("has a damaged .npy header");
    scratch_write("array", "\x93NUMPY\1\0\x76\0{'descr'", 18);
    assert_refused("is cut short inside its .npy header");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_and_doubles_are_read_exactly),
        cmocka_unit_test(integers_of_every_size_keep_their_sign),
        cmocka_unit_test(big_endian_and_fortran_arrays_give_the_same_points),
        cmocka_unit_test(a_wider_array_needs_its_columns_numbered),
        cmocka_unit_test(a_size_that_the_header_claims_is_not_trusted),
        cmocka_unit_test(a_grid_is_checked_against_the_size_of_even_a_long_file),
        cmocka_unit_test(a_broken_or_unsuitable_array_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
