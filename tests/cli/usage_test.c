#include "cli/program.h"

#include <voroflood/types.h>

#include <stdio.h>
#include <string.h>

static void a_mistake_is_named_before_any_file_is_read(void **state)
{
    (void)state;
    static const struct {
        const char *words, *cause;
    } mistakes[] = {
        {"rastr a", "\"rastr\" is not a command; did you mean raster?"},
        {"paint a", "\"paint\" is not a command; start with one of: locate raster"},
        {"locate a b --thraeds 2", "--thraeds: unknown option; did you mean --threads?"},
        {"locate a b --near=2", "did you mean --nearest?"},
        {"locate a b --warps 2", "did you mean --warp?"},
        {"locate a b --passes 8x8", "--passes: unknown option; see voroflood locate --help"},
        {"locate a b --seed '1\n2'", "--seed \"1 2\" must be"},
        {"locate a b --seed", "--seed: missing argument"},
        {"locate a", "a file is missing"},
        {"locate a b c", "\"c\" is one word too many"},
        {"locate - -", "standard input"},
        {"locate a b -o c.npy", "CSV"},
        {"locate a b -o c.geojson", "locate writes a CSV table"},
        {"graph a -o c.json", "graph writes CSV, .geojson or .svg"},
        {"path a --queries b -o c.geojson", "path writes CSV, .png or .svg"},
        {"locate a b --backend gpu", "--backend \"gpu\" must be one of auto|cpu|opencl"},
        {"locate a b --threads -1", "--threads \"-1\" must be a whole number from 0 to 1024"},
        {"locate a b --octaves 0", "from 1 to 12"},
        {"locate a b --warp nan", "--warp \"nan\" must be a number"},
        {"locate a b --warp 1,5", "--warp \"1,5\" must be a number"},
        {"locate a b --wavelength 0", "--wavelength \"0\""},
        {"locate a b --bounds 9,0,1,1", "inverted"},
        {"locate a b --bounds 0,0,1", "must be X0,Y0,X1,Y1"},
        {"locate a b --bounds 0,0,1,1e30", "must be X0,Y0,X1,Y1"},
        {"locate a b --columns x", "two different columns"},
        {"locate a b --columns 0,1", "count from 1"},
        {"raster a -o r.npy", "needs --size"},
        {"raster a --size 8x8", "needs -o"},
        {"raster a --size 8x8 -o r.jpg", "must end in .png or .npy"},
        {"raster a --size 8 -o r.npy", "must be WxH"},
        {"raster a --size 0x8 -o r.npy", "has no pixels"},
        {"raster a --size 100000x100000 -o r.npy", "is past the limit"},
        {"raster a --size 18446744073709551617x1 -o r.npy", "is past the limit"},
        {"raster a --size 8x8 -o r.npy --passes 2", "--passes needs --method jump-flood"},
        {"demo -o r.npy", "must end in .png"},
        {"devices -o d.png", "devices writes plain text"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_failed(run("voroflood %s", mistakes[i].words), 2, mistakes[i].cause);
}

#define EVERY_COMMAND "$(voroflood --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p')"

static void every_command_has_help_with_an_example(void **state)
{
    (void)state;
    assert_done(run("for word in " EVERY_COMMAND "; do echo $word; done"));
    char *const list = scratch_read("out", NULL);
    assert_mentions(list, "locate\nraster\n");
    for (const char *name = strtok(list, "\n"); name; name = strtok(NULL, "\n")) {
        char example[64];
        snprintf(example, sizeof example, "\n  voroflood %s ", name);
        assert_done(run("voroflood --help"));
        assert_printed(example);
        assert_done(run("voroflood %s --help", name));
        assert_printed(example);
        assert_printed("--backend");
    }
    free(list);
}

// Only the options that choose among a command's own results may differ.
static void an_option_takes_the_same_kind_of_value_everywhere(void **state)
{
    (void)state;
    assert_done(run("for word in " EVERY_COMMAND "; do voroflood $word --help; done | "
                    "grep -o -- '--[a-z-]*=[^ ]*' | sort -u | cut -d = -f 1 | uniq -d"));
    assert_file_holds("out", "--field\n--table\n");
}

static void help_that_cannot_be_written_is_a_failure(void **state)
{
    (void)state;
    assert_failed(run("(voroflood --version > /dev/full)"), 1, "No space left");
    assert_failed(run("(voroflood locate --help > /dev/full)"), 1, "No space left");
}

static void no_command_is_wrong_usage(void **state)
{
    (void)state;
    assert_int_equal(run("voroflood"), 2);
    assert_file_holds("out", "");
}

static void the_version_is_the_librarys(void **state)
{
    (void)state;
    assert_done(run("voroflood --version"));
    assert_printed(vf_version());
}

static void devices_reports_what_the_options_chose(void **state)
{
    (void)state;
    assert_done(run("voroflood devices --backend cpu --simd portable --threads 3"));
    assert_printed("portable, 3 threads");
    assert_printed("--backend cpu takes cpu");
}

static void a_device_that_matches_none_is_an_error(void **state)
{
    (void)state;
    assert_done(run("voroflood sites --count 9 --bounds 0,0,9,9 -o s.csv"));
    assert_failed(run("voroflood locate s.csv s.csv --device Voodoo"), 1, "OpenCL");
    assert_failed(run("voroflood locate s.csv s.csv --device 0 --backend cpu"), 2, "--device");
    if (!TESTS_OPENCL) return;
    assert_done(run("XDG_CACHE_HOME=$PWD/cache voroflood devices --device 0 && ls %s/voroflood",
                    tests_windows() ? "\"$WINEPREFIX\"/drive_c/users/*/AppData/Local" : "cache"));
    assert_printed("opencl  0: ");
    assert_printed("--backend auto takes opencl");
    assert_printed("lookup-");
}

// The dynamic loader names each library that it opens.
static void commands_that_run_on_the_cpu_load_no_driver(void **state)
{
    (void)state;
    assert_done(run("voroflood sites --count 9000 --bounds 0,0,9,9 -o s.csv"));
    const char *const commands[] = {
        "locate s.csv s.csv",      "raster s.csv --size 900x900 -o r.npy", "graph s.csv",
        "density s.csv --drops 1", "bake -o small --size 64x64",           "devices"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_done(run("LD_DEBUG=files voroflood %s >out 2>log; grep -q libOpenCL log && echo "
                        "loaded || echo spared",
                        commands[i]));
        assert_printed(TESTS_OPENCL && i + 1 == COUNT_OF(commands) ? "loaded" : "spared");
    }
}

static void without_a_device_auto_takes_the_cpu_and_opencl_fails(void **state)
{
    (void)state;
    assert_done(run("mkdir none && OCL_ICD_VENDORS=none voroflood devices"));
    assert_printed("--backend auto takes cpu");
    assert_failed(run("OCL_ICD_VENDORS=none voroflood devices --backend opencl"), 1, "OpenCL");
}

static void the_demo_draws_a_picture_and_reports_its_times(void **state)
{
    (void)state;
    assert_done(run("printf '0 0\\n80 1\\n30 2\\n' | voroflood demo - --backend cpu --octaves 1"));
    assert_printed("Back end: cpu");
    assert_printed("ms  index 3 sites");
    assert_printed("ms  locate 1000000 agents");
    assert_done(run("test -s voroflood-demo.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_named_before_any_file_is_read),
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(an_option_takes_the_same_kind_of_value_everywhere),
        cmocka_unit_test(help_that_cannot_be_written_is_a_failure),
        cmocka_unit_test(no_command_is_wrong_usage),
        cmocka_unit_test(the_version_is_the_librarys),
        cmocka_unit_test(devices_reports_what_the_options_chose),
        cmocka_unit_test(a_device_that_matches_none_is_an_error),
        cmocka_unit_test(commands_that_run_on_the_cpu_load_no_driver),
        cmocka_unit_test(without_a_device_auto_takes_the_cpu_and_opencl_fails),
        cmocka_unit_test(the_demo_draws_a_picture_and_reports_its_times),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
