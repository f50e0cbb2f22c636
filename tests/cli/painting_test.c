// What an artist gives a bake: masks, rough heightmaps, mountains and towns.
#include "bake/mask.h"
#include "cli/bakes.h"
#include "io/png.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 48
};

// Colours are 0xRRGGBBAA.
#define CLEAR 0x00000000u
#define CLEAR_WHITE 0xFFFFFF00u
#define BLACK 0x000000FFu
#define WHITE 0xFFFFFFFFu
#define GREEN 0x228B22FFu
#define BROWN 0x8B4513FFu
#define BLUE 0x003CC8FFu
#define PALE_BLUE 0xADD8E6FFu

// A disc in the north-west, with a soft rim and a spot in its middle.
typedef struct painting {
    uint32_t ground, disc, spot;
} painting;

static float from_middle(size_t column, size_t row)
{
    return hypotf((float)column - 18, (float)row - 16);
}

static void write_png(const char *path, io_png_image image, const void *pixels)
{
    io_output output;
    io_error error;
    assert_true(io_output_open(&output, path, &error));
    assert_true(io_output_close(&output, io_write_png(&output, image, pixels, &error), &error));
}

static void paint(const char *path, painting colours)
{
    uint8_t pixels[SIDE][SIDE][4];
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = 0; column < SIDE; column++) {
            const float distance = from_middle(column, row),
                        cover = fminf(fmaxf(12 - distance, 0), 1);
            const uint32_t over = distance < 4 ? colours.spot : colours.disc;
            for (unsigned i = 0, shift = 24; i < 4; i++, shift -= 8)
                pixels[row][column][i] =
                    (uint8_t)(cover * (float)(over >> shift & 0xFF) +
                              (1 - cover) * (float)(colours.ground >> shift & 0xFF));
        }
    write_png(path, (io_png_image){SIDE, SIDE, .format = IO_PNG_RGBA}, pixels);
}

static void assert_island(painting colours, bake_land_rule rule, bool is_spot_land)
{
    paint("mask.png", colours);
    vf_land_mask mask = {.land = NULL};
    io_error warning, error;
    if (!bake_read_mask("mask.png", rule, &mask, &warning, &error)) fail_msg("%s", error.message);
    assert_string_equal(warning.message, "");
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = 0; column < SIDE; column++) {
            const float distance = from_middle(column, row);
            const bool is_land = distance < 4 ? is_spot_land : distance <= 11;
            if ((distance <= 11 || distance >= 12) &&
                mask.land[(SIDE - 1 - row) * SIDE + column] != is_land)
                fail_msg("%08x, %08x on %08x is wrong at %zu, %zu", colours.spot, colours.disc,
                         colours.ground, column, row);
        }
    free((void *)mask.land);
}

static void an_island_is_land_in_whatever_colours_it_is_painted(void **state)
{
    (void)state;
    static const uint32_t seas[] = {CLEAR,     CLEAR_WHITE, BLACK,     BLUE,
                                    PALE_BLUE, 0x000030FF,  0x40E0D0FF};
    static const uint32_t lands[] = {WHITE, GREEN, BROWN, 0xEEDD99FF, 0xFF0000FF, 0x004000FF};
    for (size_t i = 0; i < COUNT_OF(seas); i++)
        for (size_t j = 0; j < COUNT_OF(lands); j++)
            assert_island((painting){seas[i], lands[j], lands[j]}, BAKE_LAND_BY_COLOURS, true);

    static const painting peaks[] = {{WHITE, GREEN, BROWN},
                                     {BLUE, GREEN, WHITE},
                                     {BLUE, BLACK, BLACK},
                                     {CLEAR, GREEN, BLACK},
                                     {WHITE, BLACK, GREEN}};
    for (size_t i = 0; i < COUNT_OF(peaks); i++)
        assert_island(peaks[i], BAKE_LAND_BY_COLOURS, true);
    static const painting lakes[] = {{WHITE, GREEN, BLUE},
                                     {CLEAR, WHITE, BLUE},
                                     {BLACK, WHITE, BLACK},
                                     {BLACK, WHITE, BLUE},
                                     {PALE_BLUE, BROWN, CLEAR}};
    for (size_t i = 0; i < COUNT_OF(lakes); i++)
        assert_island(lakes[i], BAKE_LAND_BY_COLOURS, false);
}

static void the_stored_masks_are_one_round_island(void **state)
{
    (void)state;
    static const char *const names[] = {"white_on_clear", "green_on_clear", "green_on_blue",
                                        "green_on_pale_blue"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(run(BAKE "-o %s --size 64x64 --mask '%s/mask_%s.png' && diff -r %s %s",
                             names[i], STORED_DIR, names[i], names[i], names[0]),
                         0);
    }
    const layer biomes = assemble(names[0], "biome");
    size_t land = 0;
    for (size_t i = 0; i < biomes.width * biomes.height; i++)
        land += biomes.values[i] != VF_BIOME_SEA;
    assert_in_range(land, 1000, 1500); // 1248 pixels are painted.
    assert_int_equal(biomes.values[0], VF_BIOME_SEA);
    assert_int_not_equal(biomes.values[32 * 64 + 32], VF_BIOME_SEA);
    free(biomes.values);
}

static void a_mask_in_doubt_is_named_with_advice_that_can_be_followed(void **state)
{
    (void)state;
    static const struct {
        painting colours;
        const char *cause;
        bake_land_rule rule;
    } cases[] = {
        {{CLEAR, BLACK, BLACK},
         "partly black, and either could be the land; give --land opaque",
         BAKE_LAND_OPAQUE},
        {{CLEAR, BLACK, WHITE}, "partly black", BAKE_LAND_OPAQUE},
        {{CLEAR, BLUE, BLUE}, "partly blue", BAKE_LAND_OPAQUE},
        {{BLUE, PALE_BLUE, PALE_BLUE}, "is blue, so all of it would be sea", BAKE_LAND_LIGHT},
        {{0xF5EBD2FF, GREEN, GREEN}, "all of it would be land", BAKE_LAND_DARK},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_island(cases[i].colours, cases[i].rule, true);
        assert_failed(run(BAKE "-o none --size 16x16 --mask mask.png"), 1, cases[i].cause);
    }
    paint("mask.png", (painting){BLACK, 0x010101FF, 0x010101FF});
    assert_failed(run(BAKE "-o none --size 16x16 --mask mask.png"), 1, "all of it would be sea");
    scratch_write("mask.jpg", "\xFF\xD8\xFF\xE0", 4);
    assert_failed(run(BAKE "-o none --size 16x16 --mask mask.jpg"), 1, "mask.jpg is not a PNG");

    assert_island((painting){WHITE, BLACK, BLACK}, BAKE_LAND_DARK, true);
    assert_int_equal(run(BAKE "-o lake --size 16x16 --mask mask.png 2>&1"), 0);
    assert_printed("along its edge, which is read as land; if that is the sea, give --land dark");
    paint("mask.png", (painting){BLACK, 0x606060FF, WHITE});
    assert_int_equal(run(BAKE "-o grey --size 16x16 --mask mask.png 2>&1"), 0);
    assert_printed("under half brightness, which is read as sea");
    paint("mask.png", (painting){CLEAR, 0x228B2260, GREEN});
    assert_int_equal(run(BAKE "-o wash --size 16x16 --mask mask.png 2>&1"), 0);
    assert_printed("under half opaque, which is read as sea");
    assert_island((painting){0x404040FF, WHITE, WHITE}, BAKE_LAND_BY_COLOURS, true);
    paint("mask.png", (painting){WHITE, WHITE, WHITE});
    assert_int_equal(run(BAKE "-o inland --size 16x16 --mask mask.png 2>log && ! grep warning log"),
                     0);
}

#define WIDE " '" STORED_DIR "/mask_wide.png' "

static void a_picture_is_stretched_only_if_that_is_asked_for(void **state)
{
    (void)state;
    static const char *const options[] = {"--mask", "--heightmap", "--mountains"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_failed(run(BAKE "-o none --size 64x64 %s" WIDE, options[i]), 2,
                      "is 301 by 101 pixels, and would be stretched over a world of 16384 by 16384 "
                      "m; give --extent 16384,5497.62");
    assert_failed(run(BAKE "-o none --size 150x50 --extent 9000 --mask" WIDE), 2, "stretched");

    assert_int_equal(run(BAKE "-o wide --size 150x50 --mask" WIDE "&& cat wide/bake.json"), 0);
    assert_printed("\"extent\": [16384.0, 5497.62");
    assert_failed(run(BAKE "-o none --settings wide/world.json --extent 9000"), 2,
                  "the stored mask");
    assert_int_equal(run(BAKE "-o tall --size 64x64 --stretch --mask" WIDE "&& voroflood bake -o "
                              "tall2 --settings tall/world.json && diff -r tall tall2"),
                     0);
}

static void assert_mountains(painting colours, int ground, int disc, int spot)
{
    paint("peaks.png", colours);
    vf_mountain_mask mask = {.uplift = NULL};
    io_error warning, error;
    assert_true(bake_read_mountain_mask("peaks.png", &mask, &warning, &error));
    const uint8_t *row = mask.uplift + (size_t)(SIDE - 1 - 16) * SIDE;
    assert_int_equal(row[40], ground);
    assert_int_equal(row[26], disc);
    assert_int_equal(row[18], spot);
    free((void *)mask.uplift);
}

static void mountains_are_where_the_paint_is(void **state)
{
    (void)state;
    assert_mountains((painting){BLACK, 0x808080FF, WHITE}, 0, 128, 255);
    assert_mountains((painting){BLACK, 0xFF0000FF, 0xFF0000FF}, 0, 255, 255);
    assert_mountains((painting){CLEAR_WHITE, BROWN, BLACK}, 0, 255, 255);
    assert_mountains((painting){CLEAR, 0x00000060, BLACK}, 0, 96, 255);
    assert_mountains((painting){CLEAR, 0x404040FF, WHITE}, 0, 64, 255);
    paint("peaks.png", (painting){WHITE, BROWN, BROWN});
    assert_failed(run(BAKE "-o none --size 16x16 --mountains peaks.png"), 1, "paint them on black");
    paint("peaks.png", (painting){WHITE, BLACK, BLACK});
    assert_int_equal(run(BAKE "-o ring --size 16x16 --mountains peaks.png 2>&1"), 0);
    assert_printed("if those are the plains, invert the picture");
}

static void a_heightmap_is_the_same_as_greys_and_as_metres(void **state)
{
    (void)state;
    uint16_t codes[SIDE][SIDE];
    float metres[SIDE][SIDE];
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = 0; column < SIDE; column++) {
            codes[row][column] = (uint16_t)fmaxf(60001 - 3000 * from_middle(column, row), 0);
            metres[row][column] = (float)codes[row][column] / 64 - 256;
        }
    write_png("hill.png", (io_png_image){SIDE, SIDE, .format = IO_PNG_GREY16}, codes);
    write_costs("hill.npy", *metres, SIDE, SIDE);
    assert_int_equal(run("for kind in png npy; do " BAKE "-o $kind --size 48x48 --heights "
                         "-256,767.984375 --heightmap hill.$kind || exit; done; diff -r png npy"),
                     0);
    replanned world = replan("png");
    assert_true(world.settings.world.heightmap.heights[(SIDE - 1 - 16) * SIDE + 18] ==
                metres[16][18]);
    free_replanned(&world);

    // Greys that were given no heights follow the extent, as far as any land does.
    assert_int_equal(run(BAKE "-o near --size 16x16 --heightmap hill.png && for start in '' "
                              "'--settings near/world.json'; do rm -rf far && " BAKE
                              "-o far --size 16x16 "
                              "--heightmap hill.png --extent 400000 $start >numbers && "
                              "grep -F '[-2000.0, 8000.0]' far/bake.json || exit; done"),
                     0);

    metres[3][5] = NAN;
    write_costs("hill.npy", *metres, SIDE, SIDE);
    assert_failed(run(BAKE "-o none --size 16x16 --heightmap hill.npy"), 1, "row 3, column 5");
    paint("hill.png", (painting){BLUE, GREEN, WHITE});
    assert_failed(run(BAKE "-o none --size 16x16 --heightmap hill.png"), 1, "a heightmap is grey");
    assert_failed(run(BAKE "-o none --size 16x16 --heightmap hill.png --mask hill.png"), 2,
                  "give one");
}

// The spot is in the north-west, so a picture that was flipped would put the summit elsewhere.
static void the_summit_is_where_it_was_sketched(void **state)
{
    (void)state;
    paint("sketch.png", (painting){BLACK, 0x606060FF, WHITE});
    paint("land.png", (painting){WHITE, WHITE, WHITE});
    static const char *const options[] = {"--heightmap", "--mask land.png --mountains"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        assert_int_equal(
            run("rm -rf summit && " BAKE "-o summit --size 48x48 %s sketch.png", options[i]), 0);
        const layer codes = assemble("summit", "height");
        size_t highest = 0;
        for (size_t at = 0; at < codes.width * codes.height; at++)
            if (codes.values[at] > codes.values[highest]) highest = at;
        assert_true(from_middle(highest % SIDE, highest / SIDE) < 6);
        free(codes.values);
    }
}

static void a_bake_keeps_its_sketches_and_mixes_in_no_other(void **state)
{
    (void)state;
    static const char *const options[] = {"heightmap", "mountains"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        paint("one.png", (painting){BLACK, 0x808080FF, WHITE});
        paint("two.png", (painting){BLACK, 0x808080FF, 0xFEFEFEFF});
        char command[256];
        snprintf(command, sizeof command, BAKE "-o split --size 32x32 --tile 16 --%s", options[i]);
        assert_int_equal(run("rm -rf split again && %s one.png --shard 0/2", command), 0);
        assert_failed(run("%s two.png --shard 1/2", command), 1, options[i]);
        assert_int_equal(run("%s one.png --shard 1/2 && rm one.png && voroflood bake -o again "
                             "--settings split/world.json && diff -r split again",
                             command),
                         0);
        assert_failed(run("cp two.png split/sketch/* && voroflood bake -o none --settings "
                          "split/world.json"),
                      1, "has changed");
    }
}

static void towns_come_from_a_table_and_stay_with_the_bake(void **state)
{
    (void)state;
    paint("land.png", (painting){WHITE, WHITE, WHITE});
    scratch_write_text("towns.csv",
                       "Name;x;y;Realm\r\nÞorp;4000,5;9000;Nörd\r\n;12000;3000;NÖRD\r\n");
    const char *const command =
        BAKE "-o towns --size 16x16 --mask land.png --realms 2 --town-sites towns.csv";
    assert_int_equal(run("%s && voroflood bake -o towns2 --settings towns/world.json && diff -r "
                         "towns towns2 && cat towns/bake.json",
                         command),
                     0);
    assert_printed("[{\"x\": 4000.5, \"y\": 9000.0, \"name\": \"Þorp\", \"realm\": \"Nörd\"}, "
                   "{\"x\": 12000.0, \"y\": 3000.0, \"name\": \"\", \"realm\": \"Nörd\"}]");

    json_t *world = load_world("towns");
    const json_t *towns = json_object_get(world, "towns");
    const json_t *first = json_array_get(towns, 0), *second = json_array_get(towns, 1);
    const json_t *realm =
        json_array_get(json_object_get(world, "realms"), (size_t)number_in(first, "realm"));
    assert_string_equal(json_string_value(json_object_get(first, "name")), "Þorp");
    assert_string_equal(json_string_value(json_object_get(realm, "name")), "Nörd");
    assert_true(number_in(first, "x") == 4000.5 && number_in(second, "y") == 3000);
    assert_true(number_in(realm, "capital") == 0 &&
                number_in(second, "realm") == number_in(first, "realm"));
    json_decref(world);

    scratch_write_text("towns.csv", "x,y\n4000,9000\n");
    assert_failed(run("%s", command), 1, "town_sites");
    scratch_write_text("towns.csv", "x,y\n1,1\n-5,9000\n");
    assert_failed(run("%s", command), 1, "towns.csv, line 3: (-5, 9000) is outside the extent");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_island_is_land_in_whatever_colours_it_is_painted),
        cmocka_unit_test(the_stored_masks_are_one_round_island),
        cmocka_unit_test(a_mask_in_doubt_is_named_with_advice_that_can_be_followed),
        cmocka_unit_test(a_picture_is_stretched_only_if_that_is_asked_for),
        cmocka_unit_test(mountains_are_where_the_paint_is),
        cmocka_unit_test(a_heightmap_is_the_same_as_greys_and_as_metres),
        cmocka_unit_test(the_summit_is_where_it_was_sketched),
        cmocka_unit_test(a_bake_keeps_its_sketches_and_mixes_in_no_other),
        cmocka_unit_test(towns_come_from_a_table_and_stay_with_the_bake),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
