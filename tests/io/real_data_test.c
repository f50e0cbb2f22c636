#include "io/points.h"
#include "io/scratch.h"

#include <math.h>

// The counts and sums were taken with Python's csv module.
static void assert_sums(const char *path, size_t count, io_point expected)
{
    io_points points;
    io_error error;
    if (!io_read_points(path, IO_SITES, NULL, &points, &error)) fail_msg("%s", error.message);
    assert_int_equal(points.count, count);

    io_point sum = {0, 0};
    for (size_t i = 0; i < points.count; i++)
        sum = (io_point){sum.x + points.at[i].x, sum.y + points.at[i].y};
    assert_true(fabs(sum.x - expected.x) < 1e-5 && fabs(sum.y - expected.y) < 1e-5);
    io_free_points(&points);
}

static void gazetteers_give_longitude_and_latitude(void **state)
{
    (void)state;
    assert_sums(DATA_DIR "/airports.csv", 3376, (io_point){-331490.878762, 135077.841461});
    assert_sums(DATA_DIR "/zipcodes.csv", 42049, (io_point){-3818380.098809, 1618853.645685});
    assert_sums(DATA_DIR "/places.csv", 7343, (io_point){80679.839732, 150567.685943});
}

static void a_trajectory_file_gives_the_columns_that_its_comment_names(void **state)
{
    (void)state;
    assert_sums(DATA_DIR "/crowd.txt", 37566, (io_point){-1503.883100, 69520.769900});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gazetteers_give_longitude_and_latitude),
        cmocka_unit_test(a_trajectory_file_gives_the_columns_that_its_comment_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
