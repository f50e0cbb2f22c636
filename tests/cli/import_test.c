// Bakes as other programs open them, against the library's own ground. A test is skipped if its
// program is missing, unless VOROFLOOD_TEST_ENGINES is set.
#include "cli/bakes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void require_program(const char *check)
{
    if (run("%s", check) == 0) return;
    if (getenv("VOROFLOOD_TEST_ENGINES")) fail_msg("this failed: %s", check);
    skip();
}

static void assert_ran(int status)
{
    if (status != 0) fail_msg("%s%s", scratch_read("out", NULL), scratch_read("err", NULL));
}

typedef struct ground {
    float height;
    uint32_t region;
    vf_weights weights;
} ground;

static ground ground_at(const replanned *world, double x, double y)
{
    ground found;
    const vf_point at = {(float)x, (float)y};
    assert_ok(vf_terrain_sample(world->terrain, (vf_points){&at.x, 1, 0},
                                &(vf_terrain_layers){.heights = &found.height,
                                                     .regions = &found.region,
                                                     .weights = &found.weights}));
    return found;
}

// Reads the next `count` numbers, unless the text has ended.
static bool take_numbers(char **text, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *start = *text += strspn(*text, ",\" \r\n");
        if (i == 0 && !*start) return false;
        numbers[i] = strtod(start, text);
        assert_true(*text > start);
    }
    return true;
}

// A file has x, y and a height on each line, in the world's own metres. Returns how many.
static size_t assert_on_ground(const replanned *world, const char *path, float tolerance)
{
    char *text = scratch_read(path, NULL), *rest = text;
    size_t count = 0;
    for (double at[3]; take_numbers(&rest, at, 3); count++)
        assert_float_equal((float)at[2], ground_at(world, at[0], at[1]).height, tolerance);
    free(text);
    return count;
}

// The same with a weight for each cover, from 0 to 1.
static size_t assert_covered(const replanned *world, const char *path)
{
    char *text = scratch_read(path, NULL), *rest = text;
    size_t count = 0;
    for (double at[2 + VF_COVER_COUNT]; take_numbers(&rest, at, COUNT_OF(at)); count++) {
        const vf_weights weights = ground_at(world, at[0], at[1]).weights;
        for (size_t cover = 0; cover < VF_COVER_COUNT; cover++)
            assert_float_equal((float)at[2 + cover] * 255, weights.of[cover], 1.5f);
    }
    free(text);
    return count;
}

#define OBLONG "--extent 9600,4800 --heights -100,500 --shape continents "
#define HEIGHT_STEP 0.01f

static void gdal_places_the_geotiff(void **state)
{
    (void)state;
    require_program("gdal_translate --version");
    static const char *const presets[] = {"plain", "godot"};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        assert_ran(run(BAKE OBLONG
                       "-o %s --preset %s --size %s --layers geotiff && gdal_translate "
                       "-q -of XYZ %s/height.tif heights && gdalinfo %s/height.tif 2>&1",
                       presets[i], presets[i], i ? "301x151" : "60x300", presets[i], presets[i]));
        assert_printed("ENGCRS[\"voroflood\"");
        assert_printed("LENGTHUNIT[\"metre\",1");
        replanned world = replan(presets[i]);
        assert_int_equal(assert_on_ground(&world, "heights", 0.001f), i ? 301 * 151 : 60 * 300);
        free_replanned(&world);
    }
}

#define QUERY "ogr2ogr -f CSV /vsistdout/ -dialect sqlite gis/%s.geojson -sql '%s' | tail -n +2"

static void assert_lines_match(const replanned *world, bool is_river)
{
    const vf_terrain_plan plan = vf_terrain_contents(world->terrain);
    char sql[256];
    const char *name = is_river ? "rivers" : "roads";
    snprintf(sql, sizeof sql,
             "select NumPoints(geometry), X(EndPoint(geometry)), "
             "Y(EndPoint(geometry)), Z(EndPoint(geometry)) from %s order by id",
             name);
    assert_ran(run(QUERY, name, sql));
    char *text = scratch_read("out", NULL), *rest = text;
    const size_t count = is_river ? plan.river_count : plan.road_count;
    assert_true(count > 0);
    for (size_t i = 0; i < count; i++) {
        double row[4] = {0};
        assert_true(take_numbers(&rest, row, 4));
        const uint32_t length = is_river ? plan.rivers[i].point_count : plan.roads[i].point_count;
        const uint32_t first = is_river ? plan.rivers[i].first_point : plan.roads[i].first_point;
        const vf_waypoint end = plan.points[first + length - 1];
        assert_true(row[0] == length && (float)row[1] == end.position.x &&
                    (float)row[2] == end.position.y && (float)row[3] == end.height);
    }
    free(text);
}

static void gdal_reads_the_places_in_the_same_metres(void **state)
{
    (void)state;
    require_program("ogr2ogr --version");
    assert_ran(run(BAKE OBLONG "-o gis --size 16x16 --plan-size 128 --region-size 900 --towns 5 && "
                               "ogrinfo -so -al gis/towns.geojson"));
    assert_printed("ENGCRS[\"voroflood\"");
    replanned world = replan("gis");
    const vf_terrain_plan plan = vf_terrain_contents(world.terrain);
    assert_ran(
        run(QUERY " >towns", "towns", "select X(geometry), Y(geometry), Z(geometry) from towns"));
    assert_int_equal(assert_on_ground(&world, "towns", 0.5f), plan.town_count);
    assert_lines_match(&world, true);
    assert_lines_match(&world, false);

    assert_ran(run(QUERY, "regions",
                   "select id, IsValid(geometry), Area(geometry), "
                   "X(PointOnSurface(geometry)), Y(PointOnSurface(geometry)) from regions"));
    char *text = scratch_read("out", NULL), *rest = text;
    double area = 0;
    for (double row[5]; take_numbers(&rest, row, 5); area += row[2])
        assert_true(row[1] == 1 && ground_at(&world, row[3], row[4]).region == row[0]);
    assert_true(fabs(area - 9600.0 * 4800) < 1);
    free(text);
    free_replanned(&world);
}

// There are three by two tiles, and as many chunks. Neither fills its last column.
static void godot_loads_the_ground_at_its_true_size_with_no_seams(void **state)
{
    (void)state;
    require_program("godot --headless --version | grep '^4'");
    assert_ran(
        run(BAKE OBLONG
            "-o 'game/my world' --preset godot --size 601x301 --tile 256 && "
            "touch game/project.godot && cp '%s/open_in_godot.gd' game && cd game && HOME=$PWD "
            "timeout 100 godot --headless --script open_in_godot.gd >log 2>&1; "
            "status=$?; cat log; test $status = 0 && ! grep -i error log",
            ENGINES_DIR));
    replanned world = replan("game/my world");
    assert_int_equal(assert_on_ground(&world, "game/vertices", HEIGHT_STEP), (601 + 2) * (301 + 1));
    assert_true(assert_on_ground(&world, "game/rays", 3 * HEIGHT_STEP) > 1000);
    assert_int_equal(assert_on_ground(&world, "game/regions", HEIGHT_STEP), 601 * 301);

    char *text = scratch_read("game/textures", NULL), *rest = text;
    size_t count = 0;
    for (double at[3]; take_numbers(&rest, at, 3); count++) {
        const vf_weights weights = ground_at(&world, at[0], at[1]).weights;
        for (size_t cover = 0; cover < VF_COVER_COUNT; cover++)
            assert_true(weights.of[cover] <= weights.of[(size_t)at[2]] + 1);
    }
    assert_int_equal(count, 601 * 301);
    free(text);
    free_replanned(&world);
}

static void the_unity_script_makes_the_terrains(void **state)
{
    (void)state;
    require_program("mcs --version && mono --version");
    assert_ran(run(BAKE OBLONG
                   "-o unity --preset unity --size 353x97 --tile 33 && mcs -warnaserror "
                   "-define:UNITY_EDITOR -out:import.exe unity/VorofloodImporter.cs '%s'/*.cs && "
                   "mono import.exe unity/world.json",
                   ENGINES_DIR));
    replanned world = replan("unity");
    assert_int_equal(assert_on_ground(&world, "heights", HEIGHT_STEP), 11 * 3 * 33 * 33);
    assert_int_equal(assert_covered(&world, "weights"), 11 * 3 * 32 * 32);
    free_replanned(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gdal_places_the_geotiff),
        cmocka_unit_test(gdal_reads_the_places_in_the_same_metres),
        cmocka_unit_test(godot_loads_the_ground_at_its_true_size_with_no_seams),
        cmocka_unit_test(the_unity_script_makes_the_terrains),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
