#include "io/input.h"
#include "io/points.h"
#include "io/scratch.h"

#include <math.h>
#include <stdlib.h>
#include <uchar.h>

typedef struct refusal {
    const char *text, *cause;
} refusal;

// Every table that these tests accept holds the same two points.
static void assert_reads(const char *text, const io_read_options *options)
{
    scratch_write_text("table", text);
    io_points points;
    io_error error;
    if (!io_read_points("table", IO_SITES, options, &points, &error))
        fail_msg("%s\n%s", error.message, text);
    if (points.count != 2 || points.at[0].x != 1.5 || points.at[0].y != -2 ||
        points.at[1].x != 30 || points.at[1].y != 0.25)
        fail_msg("misread:\n%s", text);
    io_free_points(&points);
}

static void assert_all_read(const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) assert_reads(texts[i], NULL);
}

static void assert_file_refused(const char *path, const char *cause)
{
    io_points points;
    io_error error;
    if (io_read_points(path, IO_SITES, NULL, &points, &error)) fail_msg("read despite: %s", cause);
    assert_mentions(error.message, path);
    assert_mentions(error.message, cause);
}

static void assert_all_refused(const refusal *refusals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        scratch_write_text("table", refusals[i].text);
        assert_file_refused("table", refusals[i].cause);
    }
}

static void any_separator_gives_the_same_points(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "x,y\n1.5,-2\n30,0.25\n",
        "x, y\n1.5, -2\n30 , 0.25\n",
        "x;y\n1,5;-2\n30;0,25\n",
        "x;y\n1.5;-2\n30;0.25\n",
        "name\tx\ty\na, b\t1,5\t-2\n\t30\t0,25\n",
        "   x     y\n 1.5    -2\n  30 \t0.25  \n",
        "id x\ty\n1\t1.5 -2\n2 30\t\t0.25\n",
        "x,y,\n1.5,-2,\n30,0.25\n",
    };
    assert_all_read(texts, COUNT_OF(texts));
}

static void any_line_ends_give_the_same_points(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "x,y\r\n1.5,-2\r\n30,0.25\r\n",
        "x,y\r\n1.5,-2\r\n30,0.25\r\n\x1A",
        "x,y\r1.5,-2\r30,0.25\r",
        "x,y\n1.5,-2\r\n30,0.25",
        "\xEF\xBB\xBFx,y\r\n1.5,-2\r\n30,0.25\r\n",
        "\nx,y\n\n1.5,-2\n  \n,\n30,0.25\n,,\n\n",
    };
    assert_all_read(texts, COUNT_OF(texts));
}

static void quoted_cells_may_hold_anything(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "\"x\",\"y\"\n\"1.5\",\"-2\"\n\"30\",\"0.25\"\n",
        "x;y;name\n\" 1,5\";-2;\"a;b\"\n30; \"0,25\";\"\"\n",
        "x,y\n\"1,5\",-2\n30,\"0,25\"\n",
        "name,x,y\n\"a, \"\"b\"\"\",1.5,-2\n\"two\r\n\r\n7,8,9\",30,0.25\n",
        "name,x,y\n5\" gun,1.5,-2\n6\" gun,30,0.25\n",
        "name x y\n\"Old Mill\"   1.5 -2\n\"\" 30 0.25\n",
    };
    assert_all_read(texts, COUNT_OF(texts));
}

static void columns_are_found_by_name(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "Y,id,X\n-2,7,1.5\n0.25,8,30\n",
        "Latitude,Longitude\n-2,1.5\n0.25,30\n",
        "lat,lng\n-2,1.5\n0.25,30\n",
        "northing;easting\n-2;1,5\n0,25;30\n",
        "lon,lat,x,y\n0,0,1.5,-2\n0,0,30,0.25\n",
        "x_speed,y (m),x [m]\n9,-2,1.5\n9,0.25,30\n",
        "y (m) x (m)\n-2 1.5\n0.25 30\n",
        "#,x,y\n1,1.5,-2\n2,30,0.25\n",
    };
    assert_all_read(texts, COUNT_OF(texts));
}

static void titles_and_comments_are_passed_over(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "Towers, \"north\n\nExported,2024\n3 4\nx,y\n1.5,-2\n30,0.25\n",
        "Latitude and longitude of towers\nlat,lon\n-2,1.5\n0.25,30\n",
        "# y x\n# x and y are metres\n-2 1.5\n0.25 30\n",
        "x,y,name\n# 7,8,gone\n1.5,-2,a\n30,0.25,b\n",
        "Plot of x and y\nname y x\na -2 1.5\nb 0.25 30\n",
        "sep=;\nx;y\n1,5;-2\n30;0,25\n",
        "# x and y are metres\ny,x\n-2,1.5\n# a note, \"unclosed\n0.25,30\n#end\n",
        "# x or y\n# id y/m x/m\n1\t-2\t1.5\n2\t0.25\t30\n",
        "# y x\n-2,1.5\n# y x\n0.25,30\n",
        "name,x,y\n#1,1.5,-2\n#2,30,0.25\n",
    };
    assert_all_read(texts, COUNT_OF(texts));
}

static void two_columns_need_no_header(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "1.5,-2\n30,0.25\n",
        "1,5;-2\n30;0,25\n",
        "1,5 -2\n30 0,25\n",
        "1.5e+00 -2.0e+00\n3.0e+01 2.5e-01\n",
        "Towers\n# x and y are metres\n1.5,-2,\n30,0.25,\n",
    };
    assert_all_read(texts, COUNT_OF(texts));
}

static void columns_can_be_given_by_name_or_number(void **state)
{
    (void)state;
    assert_reads("x,y,North,East\n0,0,-2,1.5\n0,0,0.25,30\n",
                 &(io_read_options){.columns = {"east", "north"}});
    const io_read_options numbered = {.columns = {"3", "2"}};
    assert_reads("a -2 1.5\nb 0.25 30\n", &numbered);
    assert_reads("id,v,u\n7,-2,1.5\n8,0.25,30\n", &numbered);
}

static void column_numbers_above_an_index_are_a_header(void **state)
{
    (void)state;
    static const char *const texts[] = {
        ",0,1\n0,1.5,-2.0\n1,30.0,0.25\n",
        "\t0\t1\r\n7\t1.5\t-2.0\r\n9\t30.0\t0.25\r\n",
        "\"\";\"0\";\"1\"\n\"a\";1,5;-2\n\"b\";30;0,25\n",
    };
    assert_all_read(texts, COUNT_OF(texts));
    const io_read_options numbered = {.columns = {"2", "3"}};
    assert_reads(texts[0], &numbered);
    assert_reads(",0,1,2\n0,1.5,-2.0,9.0\n1,30.0,0.25,9.0\n", &numbered);
    assert_all_refused(&(refusal){",0,1,2\n0,1.5,-2.0,9.0\n", "--columns"}, 1);
}

static void column_numbers_are_not_taken_for_a_point(void **state)
{
    (void)state;
    static const refusal refusals[] = {
        {"0,1\n1.5,-2.0\n30.0,1e-05\n", "line 1: the first row, \"0,1\", could be"},
        {"0;1\n1,5;-2,0\n30,0;0,25\n", "line 1: the first row, \"0;1\", could be"},
        {"Towers\n0 1\n2 3\n", "line 2: the first row"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals));

    scratch_write_text("table", "Unnamed: 0,0,1,kind\n0,1.5,-2.0,a\n1,30.0,0.25,b\n");
    io_points points;
    io_error error;
    assert_false(io_read_points("table", IO_SITES, &(io_read_options){.columns = {"2", "3"}},
                                &points, &error));
    assert_mentions(error.message, "--first-row");
}

static void a_first_point_of_0_and_1_is_kept(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        io_read_options options;
    } tables[] = {
        {.text = "0,1\n"},
        {"0,1\n2,3\n4,5\n", {.dialect.first_row = IO_DATA}},
        {.text = "0.0,1.0\n2.5,3.5\n4.5,5.5\n"},
        {.text = "x,y\n0,1\n2.5,3.5\n4.5,5.5\n"},
        {",0,1\n,2,3\n", {.columns = {"2", "3"}, .dialect.first_row = IO_DATA}},
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        scratch_write_text("table", tables[i].text);
        io_points points;
        io_error error;
        if (!io_read_points("table", IO_SITES, &tables[i].options, &points, &error))
            fail_msg("%s", error.message);
        assert_true(points.at[0].x == 0 && points.at[0].y == 1);
        io_free_points(&points);
    }
}

static void a_bad_first_row_is_not_taken_for_a_second_header(void **state)
{
    (void)state;
    scratch_write_text("table", "id,u,v\na,n/a,n/a\nb,1,2\n");
    io_points points;
    io_error error;
    assert_false(io_read_points("table", IO_SITES, &(io_read_options){.columns = {"2", "3"}},
                                &points, &error));
    assert_mentions(error.message, "line 2: \"n/a\"");
}

static void a_bad_row_is_refused_with_its_line(void **state)
{
    (void)state;
    static const refusal refusals[] = {
        {"x,y\n1,2\n\n3,abc\n", "line 4: \"abc\" in column 2 is not a number"},
        {"x,y\r\n1,2\r\n,4\r\n", "line 3: column 1 is empty"},
        {"x,y\n12,5,7\n", "line 2: \"12,5,7\" has 3 columns, but the header on line 1 has 2"},
        {"id x y\n1 2 3\n4 5\n", "line 3: \"4 5\" has 2 columns"},
        {"n,x,y\n\"a\nb\",1,2\nc,3,?\n", "line 4: \"?\""},
        {"x,y\n1,2\n#N/A,#N/A\n", "line 3: \"#N/A\""},
        {"1,abc\n3,4\n", "line 1: \"abc\""},
        {"x,y\n\xE2\x88\x92"
         "1,2\n",
         "not plain ASCII"},
        {"n,x,y\n\"a,1,2\nb,3,4\n\"c\",5,6\n", "line 2: \"\"a,1,2 b,3,4 \"c\",5,6\" opens a quote"},
        {"x,y\n1,2\nnan,4\n", "line 3: site 1 has x = nan, which is not finite"},
        {"x,y\n1,-2e15\n", "line 2: site 0 has y = -2e+15, which is beyond the limit"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals));
}

static void a_table_that_could_be_misread_is_refused(void **state)
{
    (void)state;
    static const refusal refusals[] = {
        {"x,y\n\"1,234\",56\n", "line 2: the comma in \"1,234\" could mark decimals or thousands"},
        {"x;y\n56;1.234\n", "line 2: the point in \"1.234\" could mark decimals or thousands"},
        {"x;y\n1.234;5\n6;7,5\n",
         "line 3: \"7,5\" has a comma, but \"1.234\" on line 2 has a point"},
        {"x;y\n1.234,5;6\n", "thousands separators"},
        {"x,y,x\n1,2,3\n", "more than one column is named x"},
        {"1,2\nx,y\n3,4\n", "line 1: a row of data lies above the header on line 2"},
        {"name,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "line 4: the last row is labelled as a total"},
        {"row,column\n1,2\n", "no columns named x and y; it starts \"row,column\""},
        {"1 2 3\n4 5 6\n", "--columns"},
        {"# latitude and longitude\n1,2\n", "line 2"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals));
}

static void a_decimal_mark_in_doubt_can_be_given(void **state)
{
    (void)state;
    scratch_write_text("table", "x\ty\n1,500\t2\n");
    io_points points;
    io_error error;
    assert_false(io_read_points("table", IO_SITES, &(io_read_options){.dialect.decimal_mark = '.'},
                                &points, &error));
    assert_mentions(error.message, "--decimal says point");
    assert_true(io_read_points("table", IO_SITES, &(io_read_options){.dialect.decimal_mark = ','},
                               &points, &error));
    assert_true(points.at[0].x == 1.5);
    io_free_points(&points);
}

static void a_file_that_is_no_table_is_refused(void **state)
{
    (void)state;
    assert_file_refused("missing", "No such file");
    assert_file_refused(".", "Is a directory");
    scratch_write_text("table", " \n\n");
    assert_file_refused("table", "is empty");
    scratch_write("table", "PK\3\4\0\0", 6);
    assert_file_refused("table", "save a spreadsheet as CSV");
    scratch_write("table", "x\0,\0y\0", 6);
    assert_file_refused("table", "is not UTF-8 text");
}

static void put_utf16(FILE *file, const char16_t *text, bool is_big_endian)
{
    for (; *text; text++) {
        fputc(is_big_endian ? *text >> 8 : *text & 0xFF, file);
        fputc(is_big_endian ? *text & 0xFF : *text >> 8, file);
    }
}

// A row has an odd number of code units, so some buffer ends inside the surrogate pair.
static void utf16_is_read_in_either_byte_order_unless_it_is_cut_short(void **state)
{
    (void)state;
    const size_t row_count = 400000;
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        FILE *const file = fopen("table", "wb");
        put_utf16(file, u"\uFEFFname\tx\ty\r\n", is_big_endian);
        for (size_t i = 0; i < row_count; i++)
            put_utf16(file, u"\U0001F3F0\u57CE\t1,5\t-20\r\n", is_big_endian);
        fflush(file);

        io_points points;
        io_error error;
        if (!io_read_points("table", IO_SITES, NULL, &points, &error))
            fail_msg("%s", error.message);
        assert_int_equal(points.count, row_count);
        for (size_t i = 0; i < row_count; i++)
            assert_true(points.at[i].x == 1.5 && points.at[i].y == -20);
        io_free_points(&points);

        fputc('1', file);
        fclose(file);
        assert_file_refused("table", "starts as UTF-16 text, but is damaged or cut short");
    }
}

static void a_row_past_the_limits_is_refused(void **state)
{
    (void)state;
    static const char start[] = "x,y\n1,2";
    static char text[2 * IO_LOOKAHEAD];
    memset(text, ',', sizeof text);
    memcpy(text, start, sizeof start - 1);
    scratch_write("table", text, sizeof text);
    assert_file_refused("table", "is longer than 1 MB");
    scratch_write("table", text, 20000);
    assert_file_refused("table", "has more than 16384 columns");
}

static void an_agent_that_is_not_finite_keeps_its_place(void **state)
{
    (void)state;
    scratch_write_text("table", "x,y\nNaN,1\n2,1e99\n3,4\n");
    io_points agents;
    io_error error;
    assert_true(io_read_points("table", IO_AGENTS, NULL, &agents, &error));
    assert_int_equal(agents.count, 3);
    assert_true(isnan(agents.at[0].x) && agents.at[1].y == 1e99 && agents.at[2].x == 3);
    io_free_points(&agents);
}

static void a_table_longer_than_the_buffer_loses_no_row(void **state)
{
    (void)state;
    enum {
        ROWS = 300000
    };
    FILE *const file = fopen("table", "wb");
    fputs("name,x,y\r\n", file);
    for (int i = 0; i < ROWS; i++)
        fprintf(file, "%s,%d.5,%d\r\n", i % 3 ? "a plain name here" : "\"two\r\nlines\"", i, -i);
    fclose(file);

    io_points points;
    io_error error;
    assert_true(io_read_points("table", IO_SITES, NULL, &points, &error));
    assert_int_equal(points.count, ROWS);
    for (int i = 0; i < ROWS; i++) assert_true(points.at[i].x == i + 0.5 && points.at[i].y == -i);
    io_free_points(&points);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_separator_gives_the_same_points),
        cmocka_unit_test(any_line_ends_give_the_same_points),
        cmocka_unit_test(quoted_cells_may_hold_anything),
        cmocka_unit_test(columns_are_found_by_name),
        cmocka_unit_test(titles_and_comments_are_passed_over),
        cmocka_unit_test(two_columns_need_no_header),
        cmocka_unit_test(columns_can_be_given_by_name_or_number),
        cmocka_unit_test(column_numbers_above_an_index_are_a_header),
        cmocka_unit_test(column_numbers_are_not_taken_for_a_point),
        cmocka_unit_test(a_first_point_of_0_and_1_is_kept),
        cmocka_unit_test(a_bad_first_row_is_not_taken_for_a_second_header),
        cmocka_unit_test(a_bad_row_is_refused_with_its_line),
        cmocka_unit_test(a_table_that_could_be_misread_is_refused),
        cmocka_unit_test(a_decimal_mark_in_doubt_can_be_given),
        cmocka_unit_test(a_file_that_is_no_table_is_refused),
        cmocka_unit_test(utf16_is_read_in_either_byte_order_unless_it_is_cut_short),
        cmocka_unit_test(a_row_past_the_limits_is_refused),
        cmocka_unit_test(an_agent_that_is_not_finite_keeps_its_place),
        cmocka_unit_test(a_table_longer_than_the_buffer_loses_no_row),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
