// Points from GeoJSON, and the names that reach the cells.
#include "cli/shapes.h"

#define POINT(properties, coordinates)                                                             \
    "{\"type\":\"Feature\",\"properties\":" properties                                             \
    ",\"geometry\":{\"type\":\"Point\",\"coordinates\":" coordinates "}}"
#define COLLECTION(features) "{\"type\":\"FeatureCollection\",\"features\":[\n" features "]}"

static void points_keep_their_names_in_cells_and_titles(void **state)
{
    (void)state;
    // clang-format off
    scratch_write_text("points.geojson", COLLECTION(
        POINT("null,\"id\":\"node/7\"", "[8.51,47.36]") ","
        POINT("{\"name\":\"Ford <b>\"}", "[8.56,47.39]") ","
        POINT("{\"walls\":2.5,\"name\":\"Keep\"}", "[8.49,47.41,550]")));
    // clang-format on
    assert_done(run("voroflood graph points.geojson --table cells -o cells.geojson"));
    const shapes cells = read_shapes("cells.geojson");
    assert_int_equal(cells.count, 3);
    assert_string_equal(json_string_value(property_of(cells, 1, "name")), "Ford <b>");
    assert_string_equal(json_string_value(property_of(cells, 0, "id")), "node/7");
    assert_true(covers(cells.geometries[1], 8.56, 47.39));
    assert_near(number_of(cells, 2, "walls"), 2.5, 0);
    free_shapes(cells);

    assert_done(run("voroflood graph points.geojson --table cells -o a.svg && cat a.svg"));
    assert_printed("<title>Ford &lt;b&gt;</title>");
    assert_printed("<title>Keep\nwalls: 2.5</title>");
}

static void a_tables_other_columns_stay_text_under_names_of_their_own(void **state)
{
    (void)state;
    scratch_write_text(
        "towns.csv", ",zip,x,area,y,name,name\n7,00501,0,big,0,\"a \"\"b\"\"\n\\ \u57CE&\1\",c\n");
    assert_done(run("voroflood graph towns.csv --table cells -o cells.geojson"));
    const shapes cells = read_shapes("cells.geojson");
    static const char *const expected[][2] = {{"column_1", "7"},
                                              {"zip", "00501"},
                                              {"area_", "big"},
                                              {"name", "a \"b\"\n\\ \u57CE&\1"},
                                              {"name_", "c"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(json_string_value(property_of(cells, 0, expected[i][0])),
                            expected[i][1]);
    assert_near(number_of(cells, 0, "area"), 4, 0);
    free_shapes(cells);

    assert_done(run("voroflood graph towns.csv --table cells -o a.svg && cat a.svg"));
    assert_printed("<title>a \"b\" \\ \u57CE&amp; \ncolumn_1: 7\nzip: 00501\n");
}

static void points_come_in_every_form_that_geojson_has(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "\xEF\xBB\xBF {\r\n \"type\":\"MultiPoint\",\"coordinates\":[[0,0],[3,4]]}",
        "{\"type\":\"Feature\",\"geometry\":{\"type\":\"GeometryCollection\",\"geometries\":["
        "{\"type\":\"Point\",\"coordinates\":[0,0]},{\"type\":\"Point\",\"coordinates\":[3,4]}]}}",
        COLLECTION(POINT("null", "[0,0]") "," POINT("{}", "[3.0,4e0]")),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        scratch_write_text("a.json", forms[i]);
        assert_done(run("voroflood locate - a.json --nearest 2 --plane < a.json"));
        assert_file_holds("out", "agent,region,distance\n0,0,0\n0,1,5\n1,1,0\n1,0,5\n");
    }
}

static void teams_are_read_from_properties(void **state)
{
    (void)state;
    // clang-format off
    scratch_write_text("units.geojson", COLLECTION(
        POINT("{\"team\":\"red\"}", "[0,0]") ","
        POINT("{\"Team\":\"Red\"}", "[1,0]") ","
        POINT("{\"team\":0}", "[9,0]")));
    // clang-format on
    assert_done(run("voroflood locate units.geojson --find enemy --plane"));
    assert_printed("\n0,2,9\n1,2,8\n2,1,8\n");
}

static void a_bad_feature_is_named(void **state)
{
    (void)state;
    static const char *const refusals[][2] = {
        {COLLECTION(POINT("{}", "[0,0]") "," POINT("{}", "[\"1\",2]")), "feature 1: a position is"},
        {COLLECTION("{\"type\":\"Feature\",\"geometry\":null}"), "feature 0: it has no geometry"},
        {COLLECTION(POINT("{}", "[47,120]")),
         "feature 0: site 0 has longitude 47 and latitude 120"},
        {"{\"type\":\"LineString\",\"coordinates\":[[0,0],[1,1]]}", "it is a LineString"},
        {"{\"format\":1}", "it is not GeoJSON"},
        {COLLECTION(POINT("{}", "[0,0]") ","), "line 2, column"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        scratch_write_text("bad.geojson", refusals[i][0]);
        assert_failed(run("voroflood graph bad.geojson"), 1, refusals[i][1]);
    }
}

static void points_written_on_a_plane_are_read_back_on_it(void **state)
{
    (void)state;
    assert_done(run("voroflood sites --count 9 --bounds 0,0,9,9 -o a.geojson && "
                    "voroflood sites --count 9 --bounds 0,0,9,9 | voroflood graph - > a.csv && "
                    "voroflood graph a.geojson | cmp - a.csv"));
    assert_done(run("voroflood graph a.geojson --degrees --table radii"));
    assert_printed("longitude,latitude");
}

static void cells_are_in_the_coordinate_system_of_their_sites(void **state)
{
    (void)state;
    scratch_write_text("swiss.geojson",
                       "{\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"EPSG:2056\"}},"
                       "\"type\":\"MultiPoint\",\"coordinates\":[[2680935,1246013]]}");
    assert_done(
        run("voroflood graph swiss.geojson --plane --table cells -o a.geojson && cat a.geojson"));
    assert_printed("\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"EPSG:2056\"}}");

    // A bake names its system so.
    assert_done(
        run("sed 's/EPSG:2056/LOCAL_CS[]/' swiss.geojson | voroflood graph - --table cells"));
    assert_printed("\n0,4,2680935,1246013\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_keep_their_names_in_cells_and_titles),
        cmocka_unit_test(a_tables_other_columns_stay_text_under_names_of_their_own),
        cmocka_unit_test(points_come_in_every_form_that_geojson_has),
        cmocka_unit_test(teams_are_read_from_properties),
        cmocka_unit_test(a_bad_feature_is_named),
        cmocka_unit_test(points_written_on_a_plane_are_read_back_on_it),
        cmocka_unit_test(cells_are_in_the_coordinate_system_of_their_sites),
    };
    return cmocka_run_group_tests(tests, shapes_enter, shapes_leave);
}
