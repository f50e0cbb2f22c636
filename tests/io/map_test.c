#include "io/map.h"
#include "io/queries.h"
#include "io/scratch.h"

#include <spng.h>

static void assert_reads_as(uint32_t width, uint32_t height, const uint8_t *walls)
{
    io_map map;
    io_error error;
    if (!io_read_map("map", &map, &error)) fail_msg("%s", error.message);
    assert_int_equal(map.grid.width, width);
    assert_int_equal(map.grid.height, height);
    assert_memory_equal(map.walls, walls, (size_t)width * height);
    io_free_map(&map);
}

static void assert_refused(const char *text, const char *cause)
{
    if (text) scratch_write_text("map", text);
    io_map map;
    io_error error;
    assert_false(io_read_map("map", &map, &error));
    assert_mentions(error.message, cause);
}

static void a_text_map_reads_the_same_however_it_was_saved(void **state)
{
    (void)state;
    const char *const texts[] = {
        "type octile\nheight 2\nwidth 4\nmap\n.@GT\nSOW.\n",
        "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.@GT\r\nSOW.",
        "type octile\rwidth\t4 \rheight  2\rmap \r.@GT \rSOW.\t\r\r \r",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        scratch_write_text("map", texts[i]);
        assert_reads_as(4, 2, (uint8_t[]){0, 1, 0, 1, 0, 1, 1, 0});
    }
}

static void a_broken_text_map_says_what_is_wrong(void **state)
{
    (void)state;
    assert_refused("", "ends before");
    assert_refused("x,y\n1,2\n", "line 1: \"x,y\" is not");
    assert_refused("height 2\nmap\n..\n", "width is not given");
    assert_refused("height 3\nwidth 2\nmap\n..\n..\n", "ends after 2 of its 3 rows");
    assert_refused("height 2\nwidth 2\nmap\n..\n.", "line 5: the row has 1 cells");
    assert_refused("height 1\nwidth 2\nmap\n..\n..\n", "line 5: a row too many");
    assert_refused("height 1\nwidth 3\nmap\n. .\n", "line 4: column 2 is blank");
    assert_refused("height 16000\nwidth 16000\nmap\n..\n", "only 3 bytes follow");
    assert_refused("height 99999999999\nwidth 2\nmap\n..\n", "from 1 to 16384");
    assert_refused("height 0\nwidth 2\nmap\n", "from 1 to 16384");

    io_map map;
    io_error error;
    scratch_write("photo", "\xFF\xD8\xFF\xE0\0\x10JFIF", 10);
    assert_false(io_read_map("photo", &map, &error));
    assert_mentions(error.message, "save a picture as PNG");
}

// The palette is white, black, and black that is transparent.
static void write_png(struct spng_ihdr header, const void *pixels, size_t size)
{
    FILE *const file = fopen("map", "wb");
    spng_ctx *const encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_png_file(encoder, file);
    assert_int_equal(spng_set_ihdr(encoder, &header), 0);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        spng_set_plte(encoder, &(struct spng_plte){3, {{255, 255, 255, 0}}});
        spng_set_trns(encoder,
                      &(struct spng_trns){.n_type3_entries = 3, .type3_alpha = {255, 255, 0}});
    }
    assert_int_equal(spng_encode_image(encoder, pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE),
                     0);
    spng_ctx_free(encoder);
    fclose(file);
}

static void assert_wall_between_two_open(uint8_t type, uint8_t depth, const void *row, size_t size)
{
    write_png((struct spng_ihdr){.width = 3, .height = 1, .bit_depth = depth, .color_type = type},
              row, size);
    assert_reads_as(3, 1, (uint8_t[]){0, 1, 0});
}

static void dark_pixels_are_walls_in_every_kind_of_png(void **state)
{
    (void)state;
    assert_wall_between_two_open(SPNG_COLOR_TYPE_GRAYSCALE, 1, (uint8_t[]){0xA0}, 1);
    assert_wall_between_two_open(SPNG_COLOR_TYPE_GRAYSCALE, 2, (uint8_t[]){0x9C}, 1);
    assert_wall_between_two_open(SPNG_COLOR_TYPE_GRAYSCALE, 8, (uint8_t[]){128, 127, 255}, 3);
    assert_wall_between_two_open(SPNG_COLOR_TYPE_GRAYSCALE, 16, (uint16_t[]){32768, 32767, 65535},
                                 6);
    assert_wall_between_two_open(SPNG_COLOR_TYPE_INDEXED, 8, (uint8_t[]){0, 1, 2}, 3);
    assert_wall_between_two_open(SPNG_COLOR_TYPE_INDEXED, 2, (uint8_t[]){0x18}, 1);
    assert_wall_between_two_open(SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 8,
                                 (uint8_t[]){0, 0, 0, 255, 255, 255}, 6);
    assert_wall_between_two_open(SPNG_COLOR_TYPE_TRUECOLOR, 8,
                                 (uint8_t[]){0, 255, 0, 0, 0, 255, 255, 255, 255}, 9);
    assert_wall_between_two_open(SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 16,
                                 (uint16_t[]){0, 0, 0, 0, 0, 0, 0, 65535, 0, 0, 0, 9}, 24);
}

static void an_interlaced_png_is_whole_and_a_short_one_is_refused(void **state)
{
    (void)state;
    enum {
        WIDTH = 19,
        HEIGHT = 13
    };
    uint8_t pixels[WIDTH * HEIGHT], walls[WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i * i * 37);
        walls[i] = pixels[i] < 128;
    }
    write_png((struct spng_ihdr){WIDTH, HEIGHT, .bit_depth = 8, .interlace_method = 1}, pixels,
              sizeof pixels);
    assert_reads_as(WIDTH, HEIGHT, walls);

    size_t size;
    char *const bytes = scratch_read("map", &size);
    scratch_write("map", bytes, size / 2);
    assert_refused(NULL, "cut short");
    free(bytes);
}

static void assert_one_query(const char *text, io_query expected)
{
    scratch_write_text("queries", text);
    io_queries queries;
    io_error error;
    if (!io_read_queries("queries", &(vf_map_options){.width = 9, .height = 8}, (io_dialect){0},
                         &queries, &error))
        fail_msg("%s", error.message);
    assert_int_equal(queries.count, 1);
    assert_memory_equal(queries.at, &expected, sizeof expected);
    io_free_queries(&queries);
}

static void scenarios_run_between_centres_and_tables_between_points(void **state)
{
    (void)state;
    const io_query centres = {{1.5, 2.5}, {3.5, 4.5}, 2.75};
    assert_one_query("version 1\n0\ta.map\t9\t8\t1\t2\t3\t4\t2.75\n", centres);
    assert_one_query("\xEF\xBB\xBFversion 1.0\r\n0 my maps/a.map 9 8  1 2 3 4 2.75 \r\n\r\n",
                     centres);
    assert_one_query("x1,y1,x0,y0\n3,4,1,2\n", (io_query){{1, 2}, {3, 4}, 0});
}

static void a_broken_scenario_names_its_line(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"x0,y0,x1\n1,2,3\n", "needs columns named x0, y0, x1 and y1"},
        {"version 1\n\n0\ta.map\t9\t8\t1\t2\t3\t4\n", "line 3: \"0 a.map"},
        {"version 1\n0\ta.map\t7\t8\t1\t2\t3\t4\t5\n", "line 2: the query is for a map of 7 by 8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write_text("queries", cases[i][0]);
        io_queries queries;
        io_error error;
        assert_false(io_read_queries("queries", &(vf_map_options){.width = 9, .height = 8},
                                     (io_dialect){0}, &queries, &error));
        assert_mentions(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_map_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_broken_text_map_says_what_is_wrong),
        cmocka_unit_test(dark_pixels_are_walls_in_every_kind_of_png),
        cmocka_unit_test(an_interlaced_png_is_whole_and_a_short_one_is_refused),
        cmocka_unit_test(scenarios_run_between_centres_and_tables_between_points),
        cmocka_unit_test(a_broken_scenario_names_its_line),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
