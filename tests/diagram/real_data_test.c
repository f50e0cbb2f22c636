// Other people's data, with its repeats, clusters and far outliers.
#include "io/points.h"
#include "support/army.h"
#include "support/real_data.h"

static void assert_exact_on(const char *file)
{
    scene world = scene_from_data(file);
    assert_exact_lookups(&world, NO_WARP, 1500);
    assert_exact_raster(&world, NO_WARP, 48, 32);
    assert_exact_raster(&world, (vf_warp){0.5f, 3, 3, 1}, 32, 16);
    assert_exact_in_bulk(&world);
    scene_free(&world);
}

static void the_airports_are_exact(void **state)
{
    (void)state;
    assert_exact_on("airports.csv");
}

static void the_zip_codes_are_exact(void **state)
{
    (void)state;
    assert_exact_on("zipcodes.csv");
}

static void the_crowd_is_exact(void **state)
{
    (void)state;
    assert_exact_on("crowd.txt");
}

static io_points read_crowd(const char *first_column, const char *second_column)
{
    io_points read;
    io_error error;
    const io_read_options options = {.columns = {first_column, second_column}};
    if (!io_read_points(DATA_DIR "/crowd.txt", IO_SITES, &options, &read, &error))
        fail_msg("%s", error.message);
    return read;
}

static void each_frame_of_the_crowd_finds_its_neighbours(void **state)
{
    (void)state;
    enum {
        PEOPLE = 76,
        FRAMES = 600
    };
    io_points places = read_crowd("x", "y"), labels = read_crowd("id", "frame");
    static unit frames[FRAMES][PEOPLE];
    for (size_t row = 0; row < places.count; row++) {
        const int person = (int)labels.at[row].x, frame = (int)labels.at[row].y;
        assert_true(person < PEOPLE && frame < FRAMES);
        frames[frame][person] = (unit){.at = {(float)places.at[row].x, (float)places.at[row].y},
                                       .team = person % 3,
                                       .is_alive = true};
    }
    io_free_points(&places);
    io_free_points(&labels);

    vf_diagram *diagrams[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++)
        assert_ok(vf_diagram_create(backends[b], NULL, &diagrams[b]));
    for (size_t frame = 0; frame < FRAMES; frame++) {
        const army crowd = {frames[frame], PEOPLE};
        for (size_t b = 0; b < BACKEND_COUNT; b++) set_army(diagrams[b], crowd);
        vf_query query = vf_query_among_sites(VF_ENEMIES);
        assert_true_nearby(diagrams, crowd, crowd, &query, 1);
        query.relation = VF_FRIENDS;
        query.reach = 0.8f;
        assert_true_nearby(diagrams, crowd, crowd, &query, 3);
    }
    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_airports_are_exact),
        cmocka_unit_test(the_zip_codes_are_exact),
        cmocka_unit_test(the_crowd_is_exact),
        cmocka_unit_test(each_frame_of_the_crowd_finds_its_neighbours),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
