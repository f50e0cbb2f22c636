#include "cli/program.h"

#include <stdio.h>

static const char answers[] = "agent,region,distance\n0,0,5\n1,1,0.25\n";

static void write_sites_and_agents(void)
{
    scratch_write_text("sites.csv", "x,y\n0,0\n100,0\n");
    scratch_write_text("agents.csv", "x,y\n3,4\n100,0.25\n");
}

static void answers_go_to_standard_output_or_a_file(void **state)
{
    (void)state;
    write_sites_and_agents();
    assert_done(run("voroflood locate sites.csv agents.csv --backend cpu"));
    assert_file_holds("out", answers);
    assert_done(run("voroflood locate sites.csv agents.csv --backend cpu -o answers.csv"));
    assert_file_holds("out", "");
    assert_file_holds("answers.csv", answers);
}

static void either_file_can_be_a_pipe(void **state)
{
    (void)state;
    write_sites_and_agents();
    assert_done(run("cat sites.csv | voroflood locate - agents.csv --backend cpu"));
    assert_file_holds("out", answers);
    assert_done(run("cat agents.csv | voroflood locate sites.csv - --backend cpu"));
    assert_file_holds("out", answers);
}

static void a_bad_agent_gets_no_region_and_the_rest_are_answered(void **state)
{
    (void)state;
    write_sites_and_agents();
    assert_done(
        run("printf 'nan,0\\n3,4\\n0,1e300\\n' | voroflood locate sites.csv - --backend cpu"));
    assert_file_holds("out", "agent,region,distance\n0,-1,inf\n1,0,5\n2,-1,inf\n");
}

static void no_agents_give_only_the_header(void **state)
{
    (void)state;
    write_sites_and_agents();
    assert_done(run("echo x,y | voroflood locate sites.csv - --backend cpu"));
    assert_file_holds("out", "agent,region,distance\n");
}

static void column_names_must_be_in_one_of_the_files(void **state)
{
    (void)state;
    write_sites_and_agents();
    scratch_write_text("named.csv", "up,across\n0,0\n0,100\n");
    assert_done(run("voroflood locate named.csv agents.csv --columns 'across, up' --backend cpu"));
    assert_file_holds("out", answers);
    assert_failed(run("voroflood locate sites.csv agents.csv --columns across,up"), 1,
                  "no columns named across and up");
}

static void the_decimal_option_settles_a_doubtful_table(void **state)
{
    (void)state;
    write_sites_and_agents();
    scratch_write_text("doubtful.csv", "x;y\n3.000;4.000\n");
    assert_failed(run("voroflood locate sites.csv doubtful.csv"), 1, "give --decimal point");
    assert_done(run("voroflood locate sites.csv doubtful.csv --decimal point --backend cpu"));
    assert_printed("\n0,0,5\n");
}

static void a_long_table_has_a_row_for_every_agent(void **state)
{
    (void)state;
    write_sites_and_agents();
    FILE *const agents = fopen("many.csv", "w"), *const expected = fopen("expected.csv", "w");
    fputs("agent,region,distance\n", expected);
    for (int i = 0; i < 20000; i++) {
        fprintf(agents, "%d,0\n", -(i % 4096));
        fprintf(expected, "%d,0,%d\n", i, i % 4096);
    }
    fclose(agents);
    fclose(expected);
    assert_done(run("voroflood locate sites.csv many.csv --backend cpu | cmp - expected.csv"));
}

// Units stand in a row, on alternate teams, and 4096 answers each make two batches of them.
static void units_keep_their_ids_and_teams_across_batches(void **state)
{
    (void)state;
    enum {
        UNITS = 300,
        RANKS = 4096
    };
    for (int first_gap = 1; first_gap <= 2; first_gap++) {
        FILE *const units = fopen("units.csv", "w"), *const expected = fopen("expected.csv", "w");
        fputs("x,y,team\n", units);
        fputs("agent,region,distance\n", expected);
        for (int id = 0; id < UNITS; id++) {
            fprintf(units, "%d,0,%d\n", id, id % 2);
            for (int gap = first_gap; gap < UNITS; gap += 2) {
                if (id - gap >= 0) fprintf(expected, "%d,%d,%d\n", id, id - gap, gap);
                if (id + gap < UNITS) fprintf(expected, "%d,%d,%d\n", id, id + gap, gap);
            }
        }
        fclose(units);
        fclose(expected);
        assert_done(run("voroflood locate units.csv --find %s --nearest %d --backend cpu | "
                        "grep -v ,-1,inf | cmp - expected.csv",
                        first_gap == 1 ? "enemy" : "friend", RANKS));
    }
}

// All these answers at once would take 32 GB.
static void answers_start_before_all_are_known(void **state)
{
    (void)state;
    write_sites_and_agents();
    assert_done(run("seq -f %%.0f,0 1000000 | voroflood locate sites.csv - --nearest 4096 "
                    "--backend cpu | head -n 4"));
    assert_file_holds("out", "agent,region,distance\n0,0,1\n0,1,99\n0,-1,inf\n");
}

static void bad_input_leaves_the_old_output(void **state)
{
    (void)state;
    write_sites_and_agents();
    scratch_write_text("answers.csv", "old");
    assert_failed(run("voroflood locate sites.csv missing.csv -o answers.csv"), 1,
                  "cannot read missing.csv");
    assert_failed(run("voroflood locate sites.csv - -o answers.csv"), 1, "standard input is empty");
    assert_failed(run("printf '1,2\\n3,four\\n' | voroflood locate sites.csv - -o answers.csv"), 1,
                  "standard input, line 2: \"four\"");
    assert_file_holds("answers.csv", "old");
}

static void a_full_standard_output_is_a_failure(void **state)
{
    (void)state;
    write_sites_and_agents();
    assert_failed(run("voroflood locate sites.csv agents.csv --backend cpu >/dev/full"), 1,
                  "cannot write standard output: No space left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_go_to_standard_output_or_a_file),
        cmocka_unit_test(either_file_can_be_a_pipe),
        cmocka_unit_test(a_bad_agent_gets_no_region_and_the_rest_are_answered),
        cmocka_unit_test(no_agents_give_only_the_header),
        cmocka_unit_test(column_names_must_be_in_one_of_the_files),
        cmocka_unit_test(the_decimal_option_settles_a_doubtful_table),
        cmocka_unit_test(a_long_table_has_a_row_for_every_agent),
        cmocka_unit_test(units_keep_their_ids_and_teams_across_batches),
        cmocka_unit_test(answers_start_before_all_are_known),
        cmocka_unit_test(bad_input_leaves_the_old_output),
        cmocka_unit_test(a_full_standard_output_is_a_failure),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
