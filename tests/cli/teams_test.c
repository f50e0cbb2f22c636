#include "cli/program.h"

#define HEADER "agent,region,distance\n"

static void nearest_always_gives_k_rows_an_agent(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "x,y\n0,0\n6,8\n0,0\n");
    scratch_write_text("agents.csv", "x,y\n3,4\n6,9\n");
    assert_done(run("voroflood locate sites.csv agents.csv --nearest 4 --reach 5 --backend cpu"));
    assert_file_holds("out", HEADER "0,0,5\n0,1,5\n0,2,5\n0,-1,inf\n"
                                    "1,1,1\n1,-1,inf\n1,-1,inf\n1,-1,inf\n");
}

static void teams_are_numbers_or_names(void **state)
{
    (void)state;
    static const char *const tables[] = {
        "x,y,team\n0,0,4\n0,0,4\n3,4,31\n",
        "Team;X;Y\r\nRed;0;0\r\n red ;0,0;0\r\n\"Blue; dark\";3;4\r\n",
        "x y team\n0 0 red\n0 0 red\n3 4 0\n",
        "x,y,team\n0,0,1.0\n0,0,1\n3,4,2.0\n",
        "x,y,team\n0,0,Inf\n0,0,inf\n3,4,Cav\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        scratch_write_text("units.csv", tables[i]);
        assert_done(run("voroflood locate units.csv --find enemy --backend cpu"));
        assert_file_holds("out", HEADER "0,2,5\n1,2,5\n2,0,5\n");
        assert_done(run("voroflood locate units.csv --find friend --backend cpu"));
        assert_file_holds("out", HEADER "0,1,0\n1,0,0\n2,-1,inf\n");
    }
}

static void a_bad_team_names_its_site(void **state)
{
    (void)state;
    const char *const find = "voroflood locate - --find enemy --backend cpu";
    assert_failed(run("printf 'x,y,team\\n0,0,1\\n1,1,32\\n' | %s", find), 1,
                  "line 3: site 1 has the team \"32\"");
    assert_failed(run("printf 'x,y,team\\n0,0,\\n' | %s", find), 1, "which is empty");
    assert_failed(run("printf 'x,y,team\\n0,0,NaN\\n' | %s", find), 1, "which is not a name");
    assert_failed(run("printf 'x,y\\n0,0\\n' | %s", find), 1, "column named team");
    assert_failed(run("(echo x,y,team; seq -f 0,0,t%%g 33) | %s", find), 1,
                  "site 32 has the team \"t33\", which is one team more than the limit");
    assert_failed(run("voroflood locate a.csv b.csv --find enemy"), 2, "one file");
}

static void a_raster_of_teams_is_unowned_beyond_the_reach(void **state)
{
    (void)state;
    scratch_write_text("units.csv", "x,y,team\n0.5,0.5,red\n2.5,0.5,red\n7.5,0.5,0\n");
    assert_done(run("voroflood raster units.csv --field teams --reach 1 --bounds 0,0,8,1 "
                    "--size 8x1 --backend cpu -o teams.npy"));
    const int32_t expected[] = {1, 1, 1, 1, -1, -1, 0, 0};
    int32_t *owners = read_array("teams.npy", "<i4", 1, 8);
    assert_memory_equal(owners, expected, sizeof expected);
    free(owners);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_always_gives_k_rows_an_agent),
        cmocka_unit_test(teams_are_numbers_or_names),
        cmocka_unit_test(a_bad_team_names_its_site),
        cmocka_unit_test(a_raster_of_teams_is_unowned_beyond_the_reach),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
