// Other people's data, with its repeats, clusters and far outliers.
#include "io/frame.h"
#include "support/answers.h"

static void assert_exact_on(const char *path)
{
    io_points read;
    io_frame frame;
    io_error error;
    scene world = {.name = "real data"};
    if (!io_read_points(path, IO_SITES, NULL, &read, &error) ||
        !io_choose_frame(&read, NULL, &frame, &error) ||
        !io_round_points(&read, &frame, &world.sites, &error)) {
        fail_msg("%s", error.message);
        return;
    }
    world.count = read.count;
    world.bounds = frame.bounds;
    io_free_points(&read);

    assert_exact_lookups(&world, NO_WARP, 1500);
    assert_exact_raster(&world, NO_WARP, 48, 32);
    assert_exact_raster(&world, (vf_warp){0.5f, 3, 3, 1}, 32, 16);
    assert_exact_in_bulk(&world);
    scene_free(&world);
}

static void the_airports_are_exact(void **state)
{
    (void)state;
    assert_exact_on(DATA_DIR "/airports.csv");
}

static void the_zip_codes_are_exact(void **state)
{
    (void)state;
    assert_exact_on(DATA_DIR "/zipcodes.csv");
}

static void the_crowd_is_exact(void **state)
{
    (void)state;
    assert_exact_on(DATA_DIR "/crowd.txt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_airports_are_exact),
        cmocka_unit_test(the_zip_codes_are_exact),
        cmocka_unit_test(the_crowd_is_exact),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
