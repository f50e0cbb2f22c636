// raster --method organic, and the graph of the rasters that it and others write.
#include "cli/program.h"

#include "io/npy.h"

#include <math.h>

#define ORGANIC                                                                                    \
    "voroflood raster s.csv --backend cpu --method organic --bounds 0,0,40,30 --size 40x30 "
#define TINY "voroflood raster s.csv --backend cpu --bounds 0,0,4e-12,3e-12 --size 40x30 "
#define GRAPH "voroflood graph --backend cpu --raster "

static void write_ids(const char *path, const int32_t *ids, uint32_t rows, uint32_t columns)
{
    io_output output;
    io_error error;
    assert_true(io_output_open(&output, path, &error) &&
                io_npy_write_header(&output, "<i4", rows, columns, 1, &error) &&
                io_output_write(&output, ids, sizeof *ids * rows * columns, &error) &&
                io_output_close(&output, true, &error));
}

static void organic_rasters_follow_the_seed_and_measure_to_their_own_sites(void **state)
{
    (void)state;
    const float sites[][2] = {{5.5f, 5.5f}, {30.5f, 20.5f}};
    scratch_write_text("s.csv", "x,y\n5.5,5.5\n30.5,20.5\n5.6,5.6\n-1,3\n");
    assert_done(run(ORGANIC "--roughness 1 -o r.npy"));
    assert_done(run(ORGANIC "--roughness 1 --field distance -o d.npy"));
    assert_done(run(ORGANIC "--roughness 1 --seed 1 -o other.npy"));
    assert_done(run(ORGANIC "--field distance -o d.png"));
    int32_t *regions = read_array("r.npy", "<i4", 30, 40),
            *others = read_array("other.npy", "<i4", 30, 40);
    float *distances = read_array("d.npy", "<f4", 30, 40);
    assert_memory_not_equal(regions, others, sizeof *regions * 30 * 40);
    for (size_t j = 0, i = 0; j < 30; j++) {
        for (size_t column = 0; column < 40; column++, i++) {
            assert_in_range(regions[i], 0, 1);
            const float *site = sites[regions[i] == 1];
            const float expected =
                hypotf((float)column + 0.5f - site[0], (float)j + 0.5f - site[1]);
            assert_true(fabsf(distances[i] - expected) < 1e-4f);
        }
    }
    assert_done(run(GRAPH "r.npy"));
    assert_printed("site_a,site_b,length\n0,1,");
    free(distances);
    free(others);
    free(regions);
}

// The centres of the first 9 columns and rows lie below 2^-40, so they count as 0.
static void one_organic_region_has_the_distances_of_the_exact_method(void **state)
{
    (void)state;
    scratch_write_text("s.csv", "x,y\n2e-12,1e-12\n");
    assert_done(run(TINY "--field distance --method organic -o organic.npy"));
    assert_done(run(TINY "--field distance -o exact.npy"));
    float *organic = read_array("organic.npy", "<f4", 30, 40);
    float *exact = read_array("exact.npy", "<f4", 30, 40);
    assert_memory_equal(organic, exact, sizeof *exact * 30 * 40);
    free(exact);
    free(organic);
}

static void options_that_organic_growth_lacks_are_refused(void **state)
{
    (void)state;
    assert_failed(run(ORGANIC "--warp 3 -o x.npy"), 2, "--roughness in place of --warp");
    assert_failed(run(ORGANIC "--field border -o x.npy"), 2, "no --field border");
    assert_failed(run(ORGANIC "--roughness 2 -o x.npy"), 2, "--roughness");
    assert_failed(run("voroflood raster s.csv --size 9x9 --roughness 1 -o x.npy"), 2,
                  "needs --method organic");
    assert_failed(run("voroflood raster s.csv --size 20000x20000 --method organic -o x.npy"), 2,
                  "limit");
}

static void the_graph_of_a_raster_counts_shared_sides(void **state)
{
    (void)state;
    write_ids("ids.npy", (const int32_t[]){7, 7, 2000000000, 0, 7, -1, 7, 0, 5}, 3, 3);
    assert_done(run(GRAPH "ids.npy"));
    assert_file_holds("out", "site_a,site_b,length\n0,5,1\n0,7,5\n7,2000000000,1\n");

    assert_done(run(GRAPH "ids.npy --bounds 0,0,30,30 --tolerance 1 -o ids.geojson"));
    char *drawing = scratch_read("ids.geojson", NULL);
    assert_mentions(drawing, "[[20,20],[20,30]]");
    free(drawing);
}

static void a_raster_that_is_not_one_is_refused(void **state)
{
    (void)state;
    write_ids("bad.npy", (const int32_t[]){0, 1, -2, 1}, 2, 2);
    assert_failed(run(GRAPH "bad.npy"), 1, "row 1, column 0: -2 is not a region");
    write_ids("bad.npy", (const int32_t[]){0}, 0, 2);
    assert_failed(run(GRAPH "bad.npy"), 1, "the shape (0, 2)");
    scratch_write_text("s.csv", "x,y\n1,2\n");
    assert_failed(run(GRAPH "s.csv"), 1, "not a .npy array");
    assert_failed(run(GRAPH "bad.npy s.csv"), 2, "takes the place of SITES");
    assert_failed(run("voroflood graph s.csv --tolerance 1"), 2, "needs --raster");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(organic_rasters_follow_the_seed_and_measure_to_their_own_sites),
        cmocka_unit_test(one_organic_region_has_the_distances_of_the_exact_method),
        cmocka_unit_test(options_that_organic_growth_lacks_are_refused),
        cmocka_unit_test(the_graph_of_a_raster_counts_shared_sides),
        cmocka_unit_test(a_raster_that_is_not_one_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
