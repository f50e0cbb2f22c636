// Files that could mean two things, and the options that settle them.
#include "cli/program.h"

static int set_up(void **state)
{
    const int status = scratch_enter(state);
    scratch_write_text("plain.csv", "x,y\n0,0\n500,500\n");
    scratch_write_text("north.csv", "lat,lon\n61.0,10.0\n-17.0,-179.9\n");
    scratch_write_text("level.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    return status;
}

static void a_table_whose_y_may_be_the_height_needs_its_columns_named(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "x,y,z\n10,0.5,10\n10,0.7,90\n80,0.4,50\n");
    scratch_write_text("agents.csv", "x,y,z\n12,0.5,88\n");
    assert_failed(run("voroflood locate sites.csv agents.csv"), 1, "--columns x,z");
    assert_failed(run("voroflood locate plain.csv sites.csv"), 1, "--columns x,z");
    assert_failed(run("voroflood locate plain.csv agents.csv"), 1, "--columns x,z");
    assert_done(run("printf 'x,y,z\\n3,4,20\\n' | voroflood locate plain.csv -"));
    assert_done(run("voroflood locate sites.csv agents.csv --columns x,z"));
    assert_printed("\n0,1,2.828427\n");
    assert_done(run("voroflood locate sites.csv agents.csv --columns x,y"));
    assert_printed("\n0,0,2\n");
    assert_done(run("sed 1s/y,z/z,y/ sites.csv | voroflood locate - agents.csv"));

    scratch_write_text("crowd.csv", "x,y,z,goal_x,goal_y,goal_z\n0,0,0,1,0,1\n0,0,9,1,0,8\n");
    assert_failed(run("voroflood crowd crowd.csv --seconds 1 -o a.npy"), 1, "z varies more than y");
    scratch_write_text("shots.csv", "x0,y0,z0,x1,y1,z1\n0,0,0,1,0,1\n0,0,9,1,0,8\n");
    assert_failed(run("voroflood sight --map level.map --queries shots.csv"), 1, "z varies more");
}

static void degrees_do_not_mix_with_other_coordinates(void **state)
{
    (void)state;
    const char *const cause = "north.csv is in degrees of longitude and latitude, and";
    assert_failed(run("voroflood locate plain.csv north.csv"), 1, cause);
    assert_failed(run("voroflood locate north.csv plain.csv"), 1, cause);
    assert_failed(run("echo 10,61 | voroflood locate north.csv -"), 1, cause);
    assert_failed(run("voroflood flood level.map plain.csv --agents north.csv"), 1, cause);
    assert_done(run("echo 10,61 | voroflood locate north.csv - --degrees"));
    assert_printed("\n0,0,0\n");
    assert_done(run("echo 13,65 | voroflood locate north.csv - --plane"));
    assert_printed("\n0,0,5\n");
    assert_failed(run("voroflood locate north.csv plain.csv --degrees"), 1,
                  "plain.csv, line 3: agent 1 has longitude 500 and latitude 500");
    assert_failed(run("voroflood graph north.csv --plane --degrees"), 2, "only one of");
}

static void columns_that_are_given_are_degrees_if_their_names_say_so(void **state)
{
    (void)state;
    static const char *const tables[][2] = {{"pickup_lon,pickup_lat", "pickup_lon,pickup_lat"},
                                            {"decimalLongitude,decimalLatitude", "1,2"},
                                            {"INTPTLONG,INTPTLAT", "1,2"},
                                            {"Longitud,Latitud", "longitud,latitud"},
                                            {"Lng (deg),Lat (deg)", "lng,lat"}};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        assert_done(run("printf '%s\\n0,60\\n0,61\\n' > a.csv; voroflood locate a.csv a.csv "
                        "--nearest 2 --columns %s",
                        tables[i][0], tables[i][1]));
        assert_printed("\n0,1,111195.08\n");
    }
    assert_done(run("printf 'along,lateral\\n0,60\\n0,61\\n' > a.csv; "
                    "voroflood locate a.csv a.csv --nearest 2 --columns along,lateral"));
    assert_printed("\n0,1,1\n");
    assert_failed(run("voroflood graph north.csv --columns lat,lon"), 1, "the longitude first");
}

static void a_row_that_starts_with_a_hash_is_never_dropped_silently(void **state)
{
    (void)state;
    scratch_write_text("stores.csv", "name,x,y\n# 1 Store,0,0\nDepot,100,0\n");
    assert_failed(run("voroflood locate stores.csv plain.csv"), 1,
                  "line 2: \"# 1 Store,0,0\" could be data or a comment; give --hash-lines");
    assert_failed(run("sed 1d stores.csv | voroflood graph - --columns 2,3"), 1, "line 1: \"# 1");
    assert_failed(run("sed 2s/0,0/,0/ stores.csv | voroflood graph -"), 1, "line 2: \"# 1");
    assert_done(run("voroflood locate stores.csv plain.csv --hash-lines data"));
    assert_printed("\n0,0,0\n1,1,");
    assert_done(run("voroflood locate stores.csv plain.csv --hash-lines comments"));
    assert_printed("\n0,0,100\n");
}

static void a_first_row_of_column_numbers_is_data_or_a_header_as_told(void **state)
{
    (void)state;
    scratch_write_text("frame.csv", "0,1\n40,40\n90,10\n");
    assert_failed(run("voroflood locate frame.csv plain.csv"), 1,
                  "line 1: the first row, \"0,1\", could be data or a header");
    assert_done(run("voroflood locate frame.csv plain.csv --first-row data"));
    assert_printed("\n0,0,1\n");
    assert_done(run("voroflood locate frame.csv plain.csv --first-row header"));
    assert_printed("\n0,0,56.568542\n");

    scratch_write_text("shots.csv", "0,1,2,3\n0.5,0.5,1.5,0.5\n");
    assert_failed(run("voroflood sight --map level.map --queries shots.csv"), 1, "--first-row");
    assert_done(run("voroflood sight --map level.map --queries shots.csv --first-row header"));
    assert_file_holds("out", "query,clear,x,y\n0,1,1.5,0.5\n");
}

static void a_name_is_the_same_in_every_unicode_form(void **state)
{
    (void)state;
    static const char *const spellings[] = {"gru\u0308n", "GR\u00DCN", "gr\u00FCn\u00A0",
                                            "gr\u00FCn\u200B", "\uFF47r\u00FCn"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_done(run("printf 'x,y,team\\n0,0,gr\u00FCn\\n1,0,%s\\n9,0,blau\\n' | "
                        "voroflood locate - --find enemy",
                        spellings[i]));
        assert_printed("\n0,2,9\n1,2,8\n");
    }
    assert_done(
        run("printf 'x,y,team\\n0,0,gr\u00FCn\\n1,0,grun\\n' | voroflood locate - --find enemy"));
    assert_printed("\n0,1,1\n");
    assert_done(run(
        "printf 'La\u0308nge,b\\n3,4\\n' | voroflood locate - plain.csv --columns l\u00E4nge,b"));
    assert_printed("\n0,0,5\n");
}

static void names_in_another_encoding_need_it_given(void **state)
{
    (void)state;
    scratch_write_text("old.csv", "x,y,team\n0,0,gr\xFCn\n1,0,GR\xDCN\n9,0,blau\n");
    assert_failed(run("voroflood locate old.csv --find enemy"), 1, "--encoding");
    assert_failed(run("voroflood graph old.csv --table cells -o a.geojson"), 1, "line 2: column 3");
    assert_failed(run("voroflood graph old.csv --encoding runes"), 1, "no encoding \"runes\"");
    assert_done(run("voroflood locate old.csv --find enemy --encoding windows-1252"));
    assert_printed("\n0,2,9\n1,2,8\n");
}

static void an_output_never_replaces_an_input(void **state)
{
    (void)state;
    assert_done(run("cp plain.csv a.csv && ln -s a.csv soft.csv && ln a.csv hard.csv"));
    static const char *const commands[] = {
        "locate a.csv plain.csv -o a.csv",
        "locate plain.csv a.csv -o ./a.csv",
        "graph a.csv -o soft.csv",
        "density hard.csv -o a.csv",
        "graph plain.csv --clip a.csv -o a.csv",
        "graph --raster a.csv -o a.csv",
        "path plain.csv --queries a.csv -o a.csv",
        "sight --map a.csv --queries plain.csv -o a.csv",
        "flood level.map plain.csv --agents a.csv -o a.csv",
        "crowd plain.csv --map a.csv --seconds 1 -o a.csv",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_failed(run("voroflood %s", commands[i]), 2, "would overwrite an input");
    if (!tests_windows()) // Wine knows no volume for a file that Linux has opened.
        assert_failed(run("voroflood graph - -o a.csv < a.csv"), 2, "would overwrite an input");
    assert_file_holds("a.csv", "x,y\n0,0\n500,500\n");
}

static void x_and_y_that_repeat_longitude_and_latitude_are_degrees(void **state)
{
    (void)state;
    scratch_write_text("a.csv", "X,Y,latitude,longitude\n10.00001,60,60,10\n10.00001,61,61,10\n");
    assert_done(run("voroflood locate a.csv a.csv --nearest 2"));
    assert_printed("\n0,1,111195.08\n");
    assert_done(run("voroflood locate a.csv a.csv --nearest 2 --plane"));
    assert_printed("\n0,1,1\n");
    scratch_write_text("a.csv", "X,Y,latitude,longitude\n0,0,0,0\n0,111,0.001,0\n");
    assert_done(run("voroflood locate a.csv a.csv --nearest 2"));
    assert_printed("\n0,1,111\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_whose_y_may_be_the_height_needs_its_columns_named),
        cmocka_unit_test(degrees_do_not_mix_with_other_coordinates),
        cmocka_unit_test(columns_that_are_given_are_degrees_if_their_names_say_so),
        cmocka_unit_test(a_row_that_starts_with_a_hash_is_never_dropped_silently),
        cmocka_unit_test(a_first_row_of_column_numbers_is_data_or_a_header_as_told),
        cmocka_unit_test(a_name_is_the_same_in_every_unicode_form),
        cmocka_unit_test(names_in_another_encoding_need_it_given),
        cmocka_unit_test(an_output_never_replaces_an_input),
        cmocka_unit_test(x_and_y_that_repeat_longitude_and_latitude_are_degrees),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
