// The program for Windows beside the one for Linux. Only the `windows` stage of CI has both.
#include "cli/bakes.h"

#define LINUX "'" PROGRAM_DIR "'/"

// Both must print the same, and write the same files, each in a folder of its own.
static void assert_same_bytes(const char *command)
{
    assert_done(run("rm -rf linux windows && mkdir linux windows"));
    assert_int_equal(run("(cd linux && " LINUX "%s >out 2>err) && (cd windows && %s >out 2>err) && "
                         "diff -r linux windows",
                         command, command),
                     0);
}

static void a_bake_has_the_same_bytes(void **state)
{
    (void)state;
    if (!tests_windows()) skip();
    scratch_write_text("towns.csv", "x,y,name\n8000.1,8000.7,K\u00F6ln\n");
    static const char *const commands[] = {
        "voroflood bake -o world --size 300x300 --tile 128 --seed 7 --plan-size 192 --preview 700 "
        "--layers height,biome,region,weights,colour,slope,normals,flow,depth,control,geotiff "
        "--town-sites ../towns.csv",
        BAKE "-o world --size 129x129 --preset unity --shape archipelago --borders organic",
        BAKE "-o world --size 127x127 --preset unreal --extent 12345.678 --heights -0.1,333.3",
        "voroflood bake -o world --settings '" STORED_DIR "/format_2/world.json'",
        BAKE "-o world --size 257x257 --preset godot",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) assert_same_bytes(commands[i]);
}

static void shards_on_both_systems_make_one_bake(void **state)
{
    (void)state;
    if (!tests_windows()) skip();
#define TILED BAKE "--size 256x256 --tile 32 "
    assert_int_equal(
        run(TILED "-o farm --shard 0/3 & " TILED "-o farm --shard 1/3 && wait $! && " LINUX TILED
                  "-o farm --shard 2/3 && " LINUX TILED "-o whole && diff -r farm whole"),
        0);
}

static void tables_and_pictures_have_the_same_bytes(void **state)
{
    (void)state;
    if (!tests_windows()) skip();
    assert_done(run(LINUX
                    "voroflood sites --count 300 --bounds 0,0,1e-3,1e-3 -o small.csv && " LINUX
                    "voroflood sites --count 300 --bounds 5e6,4e5,5.1e6,5e5 -o far.csv"));
    scratch_write_text("odd.csv",
                       "x,y,name\n1e-30,0x1p-3,\x8F\xE9\n0.30000000000000004441,1,\x8A\xD8\n");
    static const char *const commands[] = {
        "voroflood sites --count 300 --bounds -1e-7,0,1e-7,1e-7",
        "voroflood graph ../small.csv --table cells",
        "voroflood graph ../far.csv --table cells -o cells.geojson",
        "voroflood graph ../far.csv --table cells -o cells.svg",
        "voroflood graph ../odd.csv --table cells --encoding cp932 -o cells.geojson",
        "voroflood graph ../odd.csv --table cells --encoding iso-8859-2 -o cells.geojson",
        "voroflood locate - ../far.csv --nearest 3 <../far.csv",
        "voroflood density ../far.csv --drops 5",
        "voroflood raster ../far.csv --size 200x200 -o map.png",
        "voroflood raster ../far.csv --size 200x200 -o -",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) assert_same_bytes(commands[i]);
}

static void a_bake_takes_windows_paths_in_any_script(void **state)
{
    (void)state;
    if (!tests_windows()) skip();
        // Wine has the root folder as drive Z. These names make more than 260 bytes.
#define NAME "\u4E16\u754C\u306E\u5730\u56F3\u3068\u5C71\u3068\u5DDD\u3068 \U0001F5FA"
#define TWO_NAMES NAME " " NAME
    assert_int_equal(run("folder='" TWO_NAMES "/" TWO_NAMES "/" TWO_NAMES "/" TWO_NAMES "' && "
                         "full=$(echo \"Z:$PWD/$folder/\" | tr / '\\\\') && "
                         "voroflood bake -o \"$full\" --settings '" STORED_DIR
                         "/format_2/world.json' && "
                         "voroflood bake -o Z:again --settings \"${full}world.json\" && "
                         "diff -r again \"$folder\""),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bake_has_the_same_bytes),
        cmocka_unit_test(shards_on_both_systems_make_one_bake),
        cmocka_unit_test(tables_and_pictures_have_the_same_bytes),
        cmocka_unit_test(a_bake_takes_windows_paths_in_any_script),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
