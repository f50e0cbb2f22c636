#include "cli/bakes.h"
#include "viewer/expected.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PANELS_WIDTH = 800,
    PANELS_HEIGHT = 400
};

#define SMALL_BAKE "voroflood bake --backend cpu --size 32x32 --preview 0 "
#define WORLD ((vf_rect){0, 0, 16384, 16384})

typedef struct place {
    double x, y, z;
} place;

static view_mapping view;

// Above 65 is open water, which no shadow on snow reaches.
static int blueness(uint32_t colour)
{
    return (int)(colour & 0xff) - (int)(colour >> 16);
}

static bool is_blue(uint32_t colour)
{
    return blueness(colour) > 10 && (colour & 0xff) > 100;
}

static float height_at(const vf_terrain *terrain, vf_point at)
{
    float height = 0;
    assert_ok(vf_terrain_sample(terrain, (vf_points){&at.x, 1, 0},
                                &(vf_terrain_layers){.heights = &height}));
    return height;
}

static replanned open_bake(const char *options, int width, int height)
{
    assert_int_equal(run("rm -rf world && " SMALL_BAKE "-o world %s", options), 0);
    view = view_of(WORLD, width, height);
    viewer_start(width, height, "world/world.json");
    assert_soon(facts_say("In full"));
    return replan("world");
}

static void assert_map_shown(const vf_terrain_options *options)
{
    vf_terrain *terrain = NULL;
    assert_ok(vf_terrain_create(expected_context(), options, &terrain));
    user_points_at(210, 140);
    assert_soon(
        facts_say("height: %.1f m", height_at(terrain, point_under(&view, (pixel){210, 140}))));
    for (pixel at = {70, 20}; at.y < HEIGHT - 20; at.y += 37, at.x += 29) {
        const float height = height_at(terrain, point_under(&view, at));
        if (height < -40 || (height > 40 && height < 200))
            assert_soon(is_blue(colour_over(&view, point_under(&view, at))) == (height < 0));
    }
    vf_terrain_destroy(terrain);
}

static void a_new_seed_is_drafted_and_then_shown_and_can_be_undone(void **state)
{
    (void)state;
    replanned world = open_bake("--seed 4 --plan-size 192", WIDTH, HEIGHT);
    vf_terrain_options options = world.settings.world;
    user_does("key t a v r");
    assert_map_shown(&options);

    user_does("key n");
    options.seed++;
    assert_map_shown(&options);
    assert_true(facts_say("draft after"));
    user_does("key ctrl+z");
    assert_map_shown(&world.settings.world);
    free_replanned(&world);
}

// Returns whether the place is under water.
static bool pointed_place(pixel at, place *found)
{
    user_points_at(DESKTOP_WIDTH - 1, DESKTOP_HEIGHT - 1);
    assert_soon(!facts_say("height: "));
    user_points_at(at.x, at.y);
    assert_soon(facts_say("height: "));
    char *const facts = scratch_read("facts", NULL), *rest;
    found->x = strtod(strstr(facts, "at: ") + strlen("at: "), &rest);
    found->y = strtod(strchr(rest, ',') + 1, NULL);
    found->z = strtod(strstr(facts, "height: ") + strlen("height: "), NULL);
    const bool is_wet = strstr(facts, "water: ");
    free(facts);
    return is_wet;
}

// A pinhole camera with a focal length of 1.5 heights looks north, 52 degrees up from straight
// down.
static pixel pixel_of(place at)
{
    const double tilt = 52 * M_PI / 180, focal = 1.5 * HEIGHT, zoom = 0.88 * WIDTH / 16384;
    const double north = at.y - 0.44 * 16384, up = fmax(at.z, 0);
    const double scale = focal / (focal / zoom + north * sin(tilt) - up * cos(tilt));
    return (pixel){(int)(WIDTH / 2.0 + scale * (at.x - 8192)),
                   (int)(HEIGHT / 2.0 - scale * (north * cos(tilt) + up * sin(tilt)))};
}

static void the_ground_has_its_true_proportions_from_any_side(void **state)
{
    (void)state;
    replanned world = open_bake("--seed 4 --plan-size 96 --heights -400,3000", WIDTH, HEIGHT);
    user_does("key a v r");
    place at, highest = {0};
    for (pixel over = {140, 100}; over.y < 220; over.x += 20, over.y += 17) {
        pointed_place(over, &at);
        assert_float_equal(at.z, height_at(world.terrain, (vf_point){(float)at.x, (float)at.y}), 3);
        assert_true(abs(pixel_of(at).x - over.x) <= 1 && abs(pixel_of(at).y - over.y) <= 1);
        if (at.z > highest.z) highest = at;
    }
    assert_true(highest.z > 500);

    // Scrolling keeps the place under the pointer, and turning keeps the one in the middle.
    const pixel peak = pixel_of(highest), middle = {WIDTH / 2, HEIGHT / 2};
    user_does("mousemove %d %d click --repeat 2 4", peak.x, peak.y);
    pointed_place(peak, &at);
    assert_true(hypot(at.x - highest.x, at.y - highest.y) < 100);
    place before, beside;
    pointed_place(middle, &before);
    user_does("mousemove 50 100 mousedown 3 mousemove 350 250 mouseup 3");
    pointed_place(middle, &at);
    assert_true(hypot(at.x - before.x, at.y - before.y) < 100);
    pointed_place((pixel){middle.x + 40, middle.y}, &beside);
    assert_true(at.y - beside.y > 3 * fabs(at.x - beside.x)); // Facing east, south is on the right.

    // The picture has the sea where the pointer finds it.
    user_does("key f");
    size_t counts[2] = {0, 0};
    for (pixel over = {104, 103}; over.x < 300; over.x += 24) {
        const bool is_wet = pointed_place(over, &at);
        if (at.z > -30 && (is_wet || at.z < 30)) continue;
        assert_soon((blueness(screenshot()[over.y * DESKTOP_WIDTH + over.x]) > 65) == is_wet);
        counts[is_wet]++;
    }
    assert_true(counts[0] > 0 && counts[1] > 0);
    free_replanned(&world);
}

// Leaves out the pixels that are within three of the coast.
static bool shows_coast(const vf_terrain *terrain)
{
    const uint32_t *const pixels = screenshot();
    size_t counts[2] = {0, 0};
    for (pixel at = {5, 5}; at.y < HEIGHT - 5; at.y += 3)
        for (at.x = 5; at.x < WIDTH - 5; at.x += 3) {
            int wet = 0;
            for (int i = 0; i < 4; i++) {
                const pixel corner = {at.x + (i & 1 ? 3 : -3), at.y + (i & 2 ? 3 : -3)};
                wet += height_at(terrain, point_under(&view, corner)) < 0;
            }
            if (wet % 4 != 0) continue;
            if (is_blue(pixels[at.y * DESKTOP_WIDTH + at.x]) != (wet == 4)) return false;
            counts[wet / 4]++;
        }
    return counts[0] > 1000 && counts[1] > 1000;
}

static void a_coast_is_true_to_the_pixel_from_near_by(void **state)
{
    (void)state;
    replanned world = open_bake("--seed 4 --plan-size 128", WIDTH, HEIGHT);
    pixel coast = {60, HEIGHT / 2};
    while (height_at(world.terrain, point_under(&view, coast)) < 0) coast.x++;
    user_does("key t a v r mousemove %d %d click --repeat 17 --delay 1 4", coast.x, coast.y);

    const vf_point pivot = point_under(&view, coast);
    const double factor = pow(1.25, 17);
    view.centre_x = pivot.x + (view.centre_x - pivot.x) / factor;
    view.centre_y = pivot.y + (view.centre_y - pivot.y) / factor;
    view.zoom *= factor;
    assert_soon(facts_say("In full") && shows_coast(world.terrain));
    free_replanned(&world);
}

static void answer(const char *key, const char *text)
{
    user_does("key %s type -- '%s'", key, text);
    user_does("key Return");
}

static void bake_into(const char *folder)
{
    answer("b", folder);
    assert_soon(run("test -f %s/world.json", folder) == 0);
}

static void typed_settings_are_saved_and_baked_as_by_the_command_line(void **state)
{
    (void)state;
    replanned world = open_bake("--plan-size 64", PANELS_WIDTH, PANELS_HEIGHT);
    free_replanned(&world);
    answer("e", "4000, 3000");
    answer("s", "77");
    answer("u", "12.5");
    user_does("key k p");
    answer("w", "65");
    answer("h", "33");
    assert_soon(facts_say("In full: seed 77"));

    answer("s", "many");
    assert_soon(file_says("complaints", "Seed: \"many\" is not a whole number"));
    answer("e", "4000, 3");
    assert_soon(file_says("complaints", "the extent from south to north is 3"));
    assert_true(facts_say("Earlier settings: seed 77"));
    user_does("key ctrl+z");

    answer("ctrl+s", "mine.json");
    bake_into("viewed");
    assert_int_equal(run("voroflood bake --backend cpu -o saved --settings mine.json"), 0);
    assert_int_equal(run("voroflood bake --backend cpu -o typed --plan-size 64 --preview 0 "
                         "--extent 4000,3000 --seed 77 --sea-level 12.5 --shape continents "
                         "--preset unity --size 65x33"),
                     0);
    assert_soon(run("diff -r viewed saved && diff -r viewed typed") == 0);

    user_drops("world/world.json");
    assert_soon(facts_say("In full: seed 0"));
    user_drops("mine.json");
    assert_soon(facts_say("In full: seed 77"));
}

static void each_preset_starts_with_a_size_that_its_engine_takes(void **state)
{
    (void)state;
    scratch_write_text("small.json", "{\"format\": 2, \"generator\": 2, \"settings\": {\"width\": "
                                     "2048, \"height\": 2048, \"plan_size\": 64}}");
    viewer_start(WIDTH, HEIGHT, "small.json");
    const char *const files[] = {"unity.json", "unreal.json", "godot.json"};
    for (size_t i = 0; i < 3; i++) {
        user_does("key p");
        answer("ctrl+s", files[i]);
        assert_soon(run("grep -w \"$(basename %s .json)\" %s", files[i], files[i]) == 0);
        assert_int_equal(run("voroflood bake --backend cpu --settings %s -o %s.bake "
                             "--shard 9999/10000",
                             files[i], files[i]),
                         0);
    }
}

static void the_search_goes_to_a_town_whatever_its_accents(void **state)
{
    (void)state;
    scratch_write_text("towns.csv", "x,y,name\n9000,9000,Z\xc3\xbcrich\n");
    replanned world =
        open_bake("--seed 4 --plan-size 64 --town-sites towns.csv", PANELS_WIDTH, PANELS_HEIGHT);
    free_replanned(&world);
    user_does("key ctrl+f z u r i c h Return");
    place at;
    pointed_place((pixel){PANELS_WIDTH / 2, PANELS_HEIGHT / 2}, &at);
    assert_true(hypot(at.x - 9000, at.y - 9000) < 100);
}

static void unsaved_settings_hold_the_window_and_are_saved_with_their_sketch(void **state)
{
    (void)state;
    float heights[16];
    for (int i = 0; i < 16; i++) heights[i] = 8 * (float)i - 40;
    write_costs("rough.npy", heights, 4, 4);
    replanned world = open_bake("--plan-size 64 --heightmap rough.npy", WIDTH, HEIGHT);
    free_replanned(&world);
    user_does("key n ctrl+q");
    assert_soon(viewer_is_asking());
    answer("s", "sketched.json");
    assert_int_equal(viewer_wait(), 0);

    assert_int_equal(run("voroflood bake --backend cpu -o first --settings sketched.json"), 0);
    assert_int_equal(run(SMALL_BAKE "-o second --plan-size 64 --heightmap rough.npy --seed 1"), 0);
    assert_done(run("diff -r first second"));
}

static void a_bake_can_be_stopped_and_keeps_out_of_another(void **state)
{
    (void)state;
    scratch_write_text("large.json",
                       "{\"format\": 2, \"generator\": 2, \"settings\": {\"width\": "
                       "60000, \"height\": 60000, \"plan_size\": 64, \"preview\": 0}}");
    viewer_start(WIDTH, HEIGHT, "large.json");
    answer("b", "large");
    assert_soon(run("test -f large/bake.json") == 0);
    assert_soon(facts_say("In full"));
    user_does("key x");
    assert_soon(file_says("complaints", "the bake in large was stopped"));
    assert_int_not_equal(run("test -f large/world.json"), 0);

    user_does("key n");
    answer("b", "large");
    assert_soon(file_says("complaints", "its seed is 0, not 1; choose another folder"));
}

// `column` and `row` count samples from the top left.
static double code_between(layer codes, double column, double row)
{
    const uint32_t *const top = codes.values + (size_t)row * codes.width + (size_t)column;
    const uint32_t *const bottom = top + codes.width;
    const double east = column - floor(column), south = row - floor(row);
    return (1 - south) * ((1 - east) * top[0] + east * top[1]) +
           south * ((1 - east) * bottom[0] + east * bottom[1]);
}

// 0.1.0 baked these, 16,384 m across with heights from -400 to 1600.
static void assert_stored_tiles_shown(const char *preset)
{
    const bool is_plain = strcmp(preset, "plain") == 0;
    const layer codes = assemble(preset, "height");
    for (pixel at = {90, 60}; at.y < HEIGHT - 60; at.y += 37, at.x += 41) {
        const vf_point point = point_under(&view, at);
        const double column = point.x / 16384 * (double)(codes.width - !is_plain) - 0.5 * is_plain;
        const double row =
            (1 - point.y / 16384) * (double)(codes.height - !is_plain) - 0.5 * is_plain;
        const double height = -400 + 2000 * code_between(codes, column, row) / 65535;
        user_points_at(at.x, at.y);
        assert_soon(facts_say("height: %.1f m", height));
        if (is_plain) {
            const size_t nearest = (size_t)lround(row) * codes.width + (size_t)lround(column);
            const layer biomes = assemble(preset, "biome"), regions = assemble(preset, "region");
            assert_true(facts_say("biome: %s", vf_biome_name((vf_biome)biomes.values[nearest])));
            assert_true(facts_say(", region %u", regions.values[nearest]));
            free(biomes.values);
            free(regions.values);
        }
        if (fabs(height) > 100) assert_soon(is_blue(colour_over(&view, point)) == (height < 0));
    }
    free(codes.values);
}

static void a_bake_of_format_1_shows_its_own_land_and_towns(void **state)
{
    (void)state;
    assert_done(run("cp -r '%s'/format_1/* .", STORED_DIR));
    view = view_of((vf_rect){0, 0, 16384, 16384}, WIDTH, HEIGHT);
    viewer_start(WIDTH, HEIGHT, "plain/world.json");
    user_does("key t a v");
    json_t *const world = load_world("plain");
    const json_t *const town = json_array_get(json_object_get(world, "towns"), 0);
    const vf_point marker = {(float)number_in(town, "x"), (float)number_in(town, "y")};
    json_decref(world);
    assert_soon(colour_over(&view, marker) == 0xffffff);
    user_does("key r");
    assert_stored_tiles_shown("plain");

    user_drops("unity/world.json");
    assert_stored_tiles_shown("unity");
    user_drops("godot/world.json");
    assert_stored_tiles_shown("godot");

    assert_done(run("rm -r plain/height"));
    user_drops("plain/world.json");
    assert_soon(file_says("complaints", "its tiles are needed: cannot read"));
    assert_stored_tiles_shown("godot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        THEN_QUIT(a_new_seed_is_drafted_and_then_shown_and_can_be_undone),
        THEN_QUIT(the_ground_has_its_true_proportions_from_any_side),
        THEN_QUIT(a_coast_is_true_to_the_pixel_from_near_by),
        THEN_QUIT(typed_settings_are_saved_and_baked_as_by_the_command_line),
        THEN_QUIT(each_preset_starts_with_a_size_that_its_engine_takes),
        THEN_QUIT(the_search_goes_to_a_town_whatever_its_accents),
        THEN_QUIT(unsaved_settings_hold_the_window_and_are_saved_with_their_sketch),
        THEN_QUIT(a_bake_can_be_stopped_and_keeps_out_of_another),
        THEN_QUIT(a_bake_of_format_1_shows_its_own_land_and_towns),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
