// Runs the program on every hard case, and checks it against brute force. The expected answers come
// from the tests' own reading of the files, so the program's reader is checked too.
#include "cli/program.h"
#include "support/cases.h"
#include "support/oracle.h"

#include <math.h>
#include <stdio.h>

enum {
    SIDE = 16,
    PIXELS = SIDE * SIDE
};

#define CASE "'" CASES_DIR "/%s'"

static vf_point pixel_centre(const scene *world, size_t pixel)
{
    return oracle_pixel(world->bounds, SIDE, SIDE, pixel % SIDE, pixel / SIDE);
}

static FILE *open_answers(void)
{
    FILE *const answers = fopen("out", "r");
    char header[64] = "";
    assert_non_null(fgets(header, sizeof header, answers));
    assert_string_equal(header, "agent,region,distance\n");
    return answers;
}

static void assert_next_answer(FILE *answers, const scene *world, size_t agent, uint32_t region,
                               float distance)
{
    size_t found_agent = 0;
    int found_region = 0;
    float found_distance = 0;
    assert_int_equal(fscanf(answers, "%zu,%d,%f", &found_agent, &found_region, &found_distance), 3);
    if (found_agent != agent || found_region != (int32_t)region || found_distance != distance)
        fail_msg("%s: agent %zu gets %d at %a, not %d at %a", world->name, agent, found_region,
                 found_distance, (int32_t)region, distance);
}

static void check_raster(const scene *world)
{
    const vf_rect box = world->bounds;
    assert_done(run("voroflood raster " CASE
                    " --bounds %a,%a,%a,%a --size %dx%d -o regions.npy --backend cpu",
                    world->name, box.min_x, box.min_y, box.max_x, box.max_y, SIDE, SIDE));
    uint32_t *const regions = read_array("regions.npy", "<i4", SIDE, SIDE);
    for (size_t i = 0; i < PIXELS; i++)
        if (regions[i] != oracle_nearest(world->sites, world->count, pixel_centre(world, i)))
            fail_msg("%s: pixel %zu is wrong", world->name, i);
    free(regions);
}

static void check_lookups(const scene *world)
{
    FILE *const agents = fopen("agents.csv", "w");
    for (size_t i = 0; i < PIXELS; i++)
        fprintf(agents, "%.9g,%.9g\n", pixel_centre(world, i).x, pixel_centre(world, i).y);
    fclose(agents);

    assert_done(run("voroflood locate " CASE " agents.csv --backend cpu", world->name));
    FILE *const answers = open_answers();
    for (size_t i = 0; i < PIXELS; i++) {
        const vf_point agent = pixel_centre(world, i);
        const uint32_t region = oracle_nearest(world->sites, world->count, agent);
        const float distance =
            region == VF_NO_REGION ? INFINITY : oracle_distance(agent, world->sites[region]);
        assert_next_answer(answers, world, i, region, distance);
    }
    assert_int_equal(fscanf(answers, " %*c"), EOF);
    fclose(answers);
}

static void check_picture(const scene *world)
{
    assert_done(run("voroflood raster " CASE
                    " --size 48x32 --field border -o picture.png --backend cpu",
                    world->name));
    char *const picture = scratch_read("picture.png", NULL);
    assert_memory_equal(picture + 12, "IHDR\0\0\0\x30\0\0\0\x20", 12);
    free(picture);
}

static void every_pixel_equals_brute_force(void **state)
{
    (void)state;
    for_each_exact_case(check_raster);
}

static void every_lookup_equals_brute_force(void **state)
{
    (void)state;
    for_each_exact_case(check_lookups);
}

static void every_case_can_be_drawn_in_its_default_bounds(void **state)
{
    (void)state;
    for_each_exact_case(check_picture);
}

static void every_surveyed_site_keeps_a_region(void **state)
{
    (void)state;
    scene world = scene_from_case("survey_doubles.csv");
    assert_done(run("voroflood locate " CASE " " CASE " --backend cpu", world.name, world.name));
    FILE *const answers = open_answers();
    for (uint32_t i = 0; i < world.count; i++) assert_next_answer(answers, &world, i, i, 0);
    fclose(answers);
    scene_free(&world);
}

static void a_bad_site_is_named_with_its_line(void **state)
{
    (void)state;
    static const struct {
        const char *file, *place;
    } cases[] = {
        {"refused_nan.csv", "line 9: site 7 "},
        {"refused_infinity.csv", "line 13: site 11 "},
        {"refused_1e38.csv", "line 2: site 0 "},
        {"refused_past_the_limit.csv", "line 6: site 4 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_failed(run("voroflood raster " CASE " --size 8x8 -o refused.npy", cases[i].file), 1,
                      cases[i].place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_equals_brute_force),
        cmocka_unit_test(every_lookup_equals_brute_force),
        cmocka_unit_test(every_case_can_be_drawn_in_its_default_bounds),
        cmocka_unit_test(every_surveyed_site_keeps_a_region),
        cmocka_unit_test(a_bad_site_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
