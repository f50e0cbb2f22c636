// --clip, against GEOS on the whole shape.
#include "cli/shapes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A mainland with a bay and a lake, an island in that lake, and one at sea.
static const char land[] = "MULTIPOLYGON(((0 0,40 0,40 40,24 40,20.3 22.1,16 40,0 40,0 0),"
                           "(8 4,8 16,32 16,32 4,8 4)),((12 8,20 8,16 12,12 8)),"
                           "((44 10,52 14,46 30,44 10)))";

#define BOUNDS " --bounds -4,-4,56,44"

static GEOSGeometry *write_shape(const char *text)
{
    GEOSGeometry *const shape = GEOSGeomFromWKT(text);
    GEOSGeoJSONWriter *const writer = GEOSGeoJSONWriter_create();
    char *const json = GEOSGeoJSONWriter_writeGeometry(writer, shape, -1);
    scratch_write_text("land.geojson", json);
    GEOSFree(json);
    GEOSGeoJSONWriter_destroy(writer);
    return shape;
}

// Scattered sites, and then a lattice whose borders run along the outline and through its corners.
static void write_sites(bool is_lattice)
{
    assert_done(run(is_lattice
                        ? "for x in $(seq -2 4 54); do seq -f $x,%%.0f -2 4 42; done > sites.csv"
                        : "voroflood sites --count 300 -o sites.csv" BOUNDS));
}

static void each_piece_is_its_cell_within_the_shape(void **state)
{
    (void)state;
    GEOSGeometry *const shape = write_shape(land);
    for (int is_lattice = 0; is_lattice < 2; is_lattice++) {
        write_sites(is_lattice);
        assert_done(run("voroflood graph sites.csv --table cells -o whole.geojson" BOUNDS));
        assert_done(
            run("voroflood graph sites.csv --table cells --clip land.geojson -o cut.geojson"));
        const shapes whole = read_shapes("whole.geojson"), cut = read_shapes("cut.geojson");
        assert_int_equal(cut.count, whole.count);
        assert_tiling(cut, land);
        for (size_t id = 0; id < cut.count; id++) {
            GEOSGeometry *const piece = GEOSIntersection(whole.geometries[id], shape);
            GEOSGeometry *const centroid = GEOSGetCentroid(piece);
            assert_near(number_of(cut, id, "area"), area_of(piece), 1e-4);
            assert_int_equal(cut.geometries[id] != NULL, area_of(piece) > 0);
            double x, y;
            if (cut.geometries[id] && GEOSGeomGetX(centroid, &x) && GEOSGeomGetY(centroid, &y))
                assert_near(hypot(number_of(cut, id, "centroid_x") - x,
                                  number_of(cut, id, "centroid_y") - y),
                            0, 1e-3);
            GEOSGeom_destroy(centroid);
            GEOSGeom_destroy(piece);
        }
        free_shapes(whole);
        free_shapes(cut);
    }
    GEOSGeom_destroy(shape);
}

static double length_of(const GEOSGeometry *line)
{
    double length = 0;
    GEOSLength(line, &length);
    return length;
}

static void neighbours_are_those_whose_border_has_length_inside(void **state)
{
    (void)state;
    GEOSGeometry *const shape = write_shape(land), *const coast = GEOSBoundary(shape);
    for (int is_lattice = 0; is_lattice < 2; is_lattice++) {
        write_sites(is_lattice);
        assert_done(run("voroflood graph sites.csv -o whole.geojson" BOUNDS));
        assert_done(run("voroflood graph sites.csv --clip land.geojson -o cut.geojson" BOUNDS));
        const shapes whole = read_shapes("whole.geojson"), cut = read_shapes("cut.geojson");
        size_t row = 0;
        for (size_t i = 0; i < whole.count; i++) {
            double length = 0;
            for (; row < cut.count &&
                   number_of(cut, row, "site_a") == number_of(whole, i, "site_a") &&
                   number_of(cut, row, "site_b") == number_of(whole, i, "site_b");
                 row++) {
                length += hypot(number_of(cut, row, "x1") - number_of(cut, row, "x0"),
                                number_of(cut, row, "y1") - number_of(cut, row, "y0"));
                assert_true(number_of(cut, row, "clearance") >
                            number_of(whole, i, "clearance") - 1e-4);
            }
            GEOSGeometry *const inside = GEOSIntersection(whole.geometries[i], shape);
            GEOSGeometry *const along = GEOSIntersection(whole.geometries[i], coast);
            assert_near(length, length_of(inside) - length_of(along), 1e-9);
            GEOSGeom_destroy(inside);
            GEOSGeom_destroy(along);
        }
        assert_int_equal(row, cut.count);
        free_shapes(whole);
        free_shapes(cut);
    }
    GEOSGeom_destroy(coast);
    GEOSGeom_destroy(shape);
}

static void a_border_that_crosses_a_lake_has_a_row_for_each_shore(void **state)
{
    (void)state;
    GEOSGeom_destroy(write_shape(land));
    assert_done(run("printf '25,8\\n31,8\\n' | voroflood graph - --clip land.geojson"));
    assert_file_holds(
        "out", "site_a,site_b,x0,y0,x1,y1,clearance\n0,1,28,0,28,4,5\n0,1,28,16,28,40,8.5440035\n");
}

static void a_pixel_whose_centre_is_outside_has_no_region(void **state)
{
    (void)state;
    GEOSGeometry *const shape = write_shape(land);
    write_sites(false);
    static const char *const ways[] = {"", "--warp 2", "--method jump-flood", "--method organic"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        assert_done(run("voroflood raster sites.csv --size 60x48 %s -o whole.npy" BOUNDS, ways[i]));
        assert_done(
            run("voroflood raster sites.csv --size 60x48 %s -o cut.npy --clip land.geojson" BOUNDS,
                ways[i]));
        int32_t *const whole = read_array("whole.npy", "<i4", 48, 60);
        int32_t *const cut = read_array("cut.npy", "<i4", 48, 60);
        for (int row = 0, pixel = 0; row < 48; row++)
            for (int column = 0; column < 60; column++, pixel++)
                assert_int_equal(cut[pixel],
                                 covers(shape, column - 3.5, row - 3.5) ? whole[pixel] : -1);
        free(whole);
        free(cut);
    }
    GEOSGeom_destroy(shape);
}

static void shapes_are_tiled_wherever_they_lie(void **state)
{
    (void)state;
    static const struct {
        const char *shape, *bounds, *options;
    } worlds[] = {
        {"POLYGON((500000.1 4650000.2,500090.3 4650010.4,500040.5 4650080.6,500000.1 4650000.2))",
         "500000,4650000,500100,4650100", ""},
        {"POLYGON((5 58,15 59,9 63,5 58),(8 60,9 61,10 60,8 60))", "0,55,20,65", "--degrees"},
        {"MULTIPOLYGON(((177 -18,180 -19,180 -16,177 -18)),((-180 -19,-178 -17,-180 -16,-180 "
         "-19)))",
         "176,-20,183,-15", "--degrees"},
        {"POLYGON((-180 -90,180 -90,180 -78,60 -68,-60 -74,-180 -78,-180 -90))", "-180,-90,180,-65",
         "--degrees"},
    };
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        GEOSGeom_destroy(write_shape(worlds[i].shape));
        assert_done(run("voroflood sites --count 200 --bounds %s | voroflood graph - --table cells "
                        "--clip land.geojson -o cut.geojson %s",
                        worlds[i].bounds, worlds[i].options));
        const shapes cut = read_shapes("cut.geojson");
        assert_tiling(cut, worlds[i].shape);
        free_shapes(cut);
    }
}

static void polygons_that_touch_or_overlap_are_one_shape_within_the_bounds(void **state)
{
    (void)state;
    GEOSGeom_destroy(
        write_shape("GEOMETRYCOLLECTION(POLYGON((0 0,0 9,9 9,9 0,0 0)),"
                    "POLYGON((9 0,20 0,20 9,9 9,9 0)),POLYGON((5 0,30 0,30 9,5 9,5 0)))"));
    write_sites(false);
    assert_done(run("voroflood graph sites.csv --table cells --clip land.geojson -o cut.geojson "
                    "--bounds 2,-5,25,20"));
    const shapes cut = read_shapes("cut.geojson");
    assert_tiling(cut, "POLYGON((2 0,25 0,25 9,2 9,2 0))");
    free_shapes(cut);
}

static void a_ring_may_touch_itself_round_a_lake(void **state)
{
    (void)state;
    GEOSGeom_destroy(write_shape("POLYGON((0 0,20 0,10 20,30 20,20 0,40 0,40 40,0 40,0 0))"));
    write_sites(false);
    assert_done(run("voroflood graph sites.csv --table cells --clip land.geojson -o cut.geojson"));
    const shapes cut = read_shapes("cut.geojson");
    assert_tiling(cut, "POLYGON((0 0,20 0,40 0,40 40,0 40,0 0),(20 0,10 20,30 20,20 0))");
    free_shapes(cut);
}

static void a_bad_shape_is_refused_with_the_place(void **state)
{
    (void)state;
    static const char *const refusals[][2] = {
        {"[[[0,0],[10,10],[10,0],[0,10],[0,0]]]", "Self-intersection at (5, 5)"},
        {"[[[0,0],[9,0],[0,9],[0,0]],[[20,20],[21,20],[20,21],[20,20]]]",
         "outside shell at (20, 20)"},
        {"[[[0,0],[5,5],[10,10],[10,0],[5,5],[0,10],[0,0]]]", "at (5, 5)"},
        {"[[[1,2],[9,0],[0,9]]]", "the ring that starts at (1, 2) must end there"},
        {"[[[0,0],[9,0],[0,9],[0,0]],[[1,1],[2,2],[1,1]]]", "under three corners"},
        {"[[0,0],[9,0],[0,9],[0,0]]", "a position is not two numbers"},
        {"[]", "has no polygons"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_failed(run("echo '{\"type\":\"Polygon\",\"coordinates\":%s}' > bad.geojson; "
                          "echo 1,1 | voroflood graph - --clip bad.geojson",
                          refusals[i][0]),
                      1, refusals[i][1]);
    GEOSGeom_destroy(write_shape("POINT(1 1)"));
    assert_failed(run("echo 1,1 | voroflood graph - --clip land.geojson"), 1, "it is a Point");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_piece_is_its_cell_within_the_shape),
        cmocka_unit_test(neighbours_are_those_whose_border_has_length_inside),
        cmocka_unit_test(a_border_that_crosses_a_lake_has_a_row_for_each_shore),
        cmocka_unit_test(a_pixel_whose_centre_is_outside_has_no_region),
        cmocka_unit_test(shapes_are_tiled_wherever_they_lie),
        cmocka_unit_test(polygons_that_touch_or_overlap_are_one_shape_within_the_bounds),
        cmocka_unit_test(a_ring_may_touch_itself_round_a_lake),
        cmocka_unit_test(a_bad_shape_is_refused_with_the_place),
    };
    return cmocka_run_group_tests(tests, shapes_enter, shapes_leave);
}
