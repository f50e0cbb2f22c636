// Layouts that follow a density, or keep to a shape.
#include "cli/shapes.h"

#include "io/png.h"

#include <math.h>

static const char *const layouts[] = {"random", "jitter", "poisson", "poisson --relax 5"};

// The share of the sites in a.geojson that are in a shape.
static double share_in(const char *text, size_t count)
{
    const shapes sites = read_shapes("a.geojson");
    assert_int_equal(sites.count, count);
    GEOSGeometry *const shape = GEOSGeomFromWKT(text);
    size_t inside = 0;
    for (size_t i = 0; i < count; i++) inside += GEOSIntersects(shape, sites.geometries[i]) == 1;
    GEOSGeom_destroy(shape);
    free_shapes(sites);
    return (double)inside / (double)count;
}

static void a_picture_and_an_array_of_one_density_give_the_same_sites(void **state)
{
    (void)state;
    static const uint8_t pixels[] = {240, 240, 240, 255, 255, 255, 255, 0,
                                     0,   0,   0,   255, 80,  80,  80,  255};
    io_output output;
    io_error error;
    assert_true(
        io_output_open(&output, "a.png", &error) &&
        io_write_png(&output, (io_png_image){2, 2, .format = IO_PNG_RGBA}, pixels, &error) &&
        io_output_close(&output, true, &error));
    write_costs("a.npy", (const float[]){0, 80, 240, 0}, 2, 2);
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        assert_done(run("voroflood sites --count 800 --layout %s --density a.png -o a.geojson",
                        layouts[i]));
        assert_near(share_in("POLYGON((0 1,1 1,1 2,0 2,0 1))", 800), 0.75, 0.05);
        assert_near(share_in("MULTIPOLYGON(((0 1,1 1,1 2,0 2,0 1)),((1 0,2 0,2 1,1 1,1 0)))", 800),
                    1, 0);
        assert_done(run("voroflood sites --count 800 --layout %s --density a.npy -o b.geojson && "
                        "cmp a.geojson b.geojson",
                        layouts[i]));
    }
}

// A frame of area 5,100 round a lake, and an island of 1,700.
static void write_land(void)
{
    scratch_write_text(
        "land.geojson",
        "{\"type\":\"MultiPolygon\",\"coordinates\":[[[[0,0],[100,0],[100,100],[0,100],[0,0]],"
        "[[15,15],[85,15],[85,85],[15,85],[15,15]]],[[[120,3],[160,3],[131.7,88],[120,3]]]]}");
}

static void sites_keep_to_a_shape_and_share_it_by_area(void **state)
{
    (void)state;
    write_land();
    static const char land[] =
        "MULTIPOLYGON(((0 0,100 0,100 100,0 100,0 0),(15 15,85 15,85 85,15 85,15 15)),"
        "((120 3,160 3,131.7 88,120 3)))";
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        assert_done(run("voroflood sites --count 2000 --layout %s --clip land.geojson -o a.geojson",
                        layouts[i]));
        assert_near(share_in(land, 2000), 1, 0);
        assert_near(share_in("POLYGON((110 0,170 0,170 99,110 99,110 0))", 2000), 0.25, 0.03);
    }
    // The frame's centroid is in the lake.
    assert_done(run("voroflood sites --count 1 --relax 9 --clip land.geojson --bounds 0,0,100,100 "
                    "-o a.geojson"));
    assert_near(share_in(land, 1), 1, 0);

    write_costs("a.npy", (const float[]){1, 0}, 2, 1);
    assert_done(run("voroflood sites --count 99 --clip land.geojson --density a.npy -o a.geojson"));
    assert_near(share_in(land, 99), 1, 0);
    assert_near(share_in("POLYGON((0 0,160 0,160 50.2,0 50.2,0 0))", 99), 1, 0);
}

static void relaxed_sites_are_at_the_centroids_of_their_clipped_cells(void **state)
{
    (void)state;
    scratch_write_text("land.geojson",
                       "{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[100,10],[30,90],[0,0]]]}");
    assert_done(
        run("voroflood sites --count 12 --relax 100 --clip land.geojson -o a.geojson && "
            "voroflood graph a.geojson --plane --table cells --clip land.geojson -o b.geojson"));
    const shapes cells = read_shapes("b.geojson");
    for (size_t id = 0; id < cells.count; id++)
        assert_near(hypot(number_of(cells, id, "x") - number_of(cells, id, "centroid_x"),
                          number_of(cells, id, "y") - number_of(cells, id, "centroid_y")),
                    0, 0.05);
    free_shapes(cells);
}

// From 40 to 80 degrees north, 65.3% of the ground is south of 60.
static void sites_in_degrees_are_even_on_the_globe(void **state)
{
    (void)state;
    assert_done(run("voroflood sites --count 3000 --layout jitter --degrees --bounds 170,40,190,80 "
                    "-o a.geojson"));
    assert_near(share_in("MULTIPOLYGON(((170 40,180 40,180 80,170 80,170 40)),"
                         "((-180 40,-170 40,-170 80,-180 80,-180 40)))",
                         3000),
                1, 0);
    assert_near(share_in("POLYGON((-180 40,180 40,180 60,-180 60,-180 40))", 3000), 0.653, 0.005);
}

static void a_density_that_leaves_no_room_is_refused(void **state)
{
    (void)state;
    write_land();
    write_costs("a.npy", (const float[]){1, -2}, 1, 2);
    assert_failed(run("voroflood sites --count 9 --density a.npy"), 1, "a.npy, row 0, column 1");
    write_costs("a.npy", (const float[]){0, 0}, 1, 2);
    assert_failed(run("voroflood sites --count 9 --density a.npy"), 1, "a.npy is 0");
    assert_failed(run("voroflood sites --count 9 --density land.geojson"), 1, "not a PNG");
    assert_failed(run("voroflood sites --count 9 --clip land.geojson --bounds 20,20,80,80"), 1,
                  "no room");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_and_an_array_of_one_density_give_the_same_sites),
        cmocka_unit_test(sites_keep_to_a_shape_and_share_it_by_area),
        cmocka_unit_test(relaxed_sites_are_at_the_centroids_of_their_clipped_cells),
        cmocka_unit_test(sites_in_degrees_are_even_on_the_globe),
        cmocka_unit_test(a_density_that_leaves_no_room_is_refused),
    };
    return cmocka_run_group_tests(tests, shapes_enter, shapes_leave);
}
