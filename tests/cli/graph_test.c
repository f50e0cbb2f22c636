// The commands sites, graph and density, on worlds small enough to work out by hand.
#include "cli/program.h"
#include "support/cases.h"

#include <math.h>
#include <stdio.h>

// Three cells that meet at (4, 4). Site 3 repeats site 0.
#define TOWERS "towers.csv --bounds 0,0,8,8 --backend cpu"

static int set_up(void **state)
{
    const int status = scratch_enter(state);
    scratch_write_text("towers.csv", "x,y\n1,0\n7,0\n1,8\n1,0\n");
    return status;
}

static void the_tables_are_those_of_three_towers(void **state)
{
    (void)state;
    assert_done(run("voroflood graph " TOWERS));
    assert_file_holds("out", "site_a,site_b,x0,y0,x1,y1,clearance\n"
                             "0,1,4,0,4,4,3\n0,2,4,4,0,4,4\n1,2,8,7,4,4,5\n");
    assert_done(run("voroflood graph " TOWERS " --table cells"));
    assert_file_holds("out",
                      "site,area,centroid_x,centroid_y\n"
                      "0,16,2,2\n1,22,6.181818,2.8181818\n2,26,3.3846154,6.230769\n3,0,1,0\n");
    assert_done(run("voroflood graph " TOWERS " --table triangles"));
    assert_file_holds("out", "a,b,c\n0,1,2\n");
}

static void density_answers_each_of_its_questions(void **state)
{
    (void)state;
    assert_done(run("voroflood density " TOWERS " --drops 4000000000"));
    assert_file_holds("out", "x,y,radius,count\n4,4,5,4\n");
    assert_done(run("voroflood density " TOWERS " --drops 9 --radius 3.5"));
    assert_file_holds("out", "x,y,radius,count\n4,0,3.5,3\n1,8,3.5,1\n");
    assert_done(run("voroflood density " TOWERS " --table sites"));
    assert_file_holds("out", "site,density\n0,0.125\n1,0.045454547\n2,0.03846154\n3,0.125\n");
    assert_done(run("voroflood density " TOWERS " --table spawn"));
    assert_file_holds("out", "x,y,radius,count\n8,7,7.071068,0\n");
}

static void geojson_has_closed_rings_and_null_for_what_is_missing(void **state)
{
    (void)state;
    assert_done(run("voroflood graph " TOWERS " --table cells -o a.geojson && cat a.geojson"));
    assert_printed("{\"type\":\"FeatureCollection\",\"features\":[\n"
                   "{\"type\":\"Feature\",\"properties\":"
                   "{\"site\":0,\"area\":16,\"centroid_x\":2,\"centroid_y\":2},\"geometry\":"
                   "{\"type\":\"Polygon\",\"coordinates\":[[[4,0],[4,4],[0,4],[0,0],[4,0]]]}},\n");
    assert_printed("\"centroid_y\":0},\"geometry\":null}\n]}\n");
    assert_done(run("voroflood graph " TOWERS " -o a.geojson && cat a.geojson"));
    assert_printed("{\"type\":\"LineString\",\"coordinates\":[[4,0],[4,4]]}");
    assert_done(run("echo x,y | voroflood density - --table spawn -o a.geojson && cat a.geojson"));
    assert_printed("\"radius\":null");
}

static void a_picture_has_y_pointing_up(void **state)
{
    (void)state;
    assert_done(run("voroflood graph " TOWERS " --table cells -o a.svg && cat a.svg"));
    assert_printed("points=\"512.00,1024.00 512.00,512.00 0.00,512.00 0.00,1024.00\"");
    assert_printed("M128.00,1024.00h0M896.00,1024.00h0M128.00,0.00h0");
    assert_done(run("voroflood density " TOWERS " -o a.svg && cat a.svg"));
    assert_printed("<circle cx=\"512.00\" cy=\"512.00\" r=\"640.00\"");
    assert_printed("</svg>\n");
}

// Every site has a row in the table of cells, which was the last output. Returns their area.
static double total_area(size_t site_count, void (*check)(double area, double x, double y))
{
    FILE *const cells = fopen("out", "r");
    assert_int_equal(fscanf(cells, "%*s"), 0);
    double total = 0, area, x, y;
    size_t rows = 0;
    for (size_t site; fscanf(cells, "%zu,%lf,%lf,%lf", &site, &area, &x, &y) == 4; rows++) {
        assert_int_equal(site, rows);
        if (check) check(area, x, y);
        total += area;
    }
    fclose(cells);
    assert_int_equal(rows, site_count);
    return total;
}

static void check_tiling(const scene *world)
{
    const vf_rect box = world->bounds;
    assert_done(run("voroflood graph '" CASES_DIR "/%s' --bounds %a,%a,%a,%a --table cells "
                    "--backend cpu",
                    world->name, box.min_x, box.min_y, box.max_x, box.max_y));
    const double whole = ((double)box.max_x - box.min_x) * ((double)box.max_y - box.min_y);
    const double total = total_area(world->count, NULL);
    assert_true(world->count == 0 || fabs(total - whole) <= whole * 1e-7);
}

static void the_cells_of_every_hard_case_fill_its_bounds(void **state)
{
    (void)state;
    for_each_exact_case(check_tiling);
}

static void check_surveyed_cell(double area, double x, double y)
{
    assert_true(area > 0.001 && area < 0.01);
    assert_true(x > 500000 && x < 500001 && y > 4650000 && y < 4650001);
}

// Floats are 0.5 apart there.
static void survey_coordinates_keep_their_digits_through_a_pipe(void **state)
{
    (void)state;
    const char *const where = "--bounds 500000,4650000,500001,4650001 --backend cpu";
    assert_done(run("voroflood sites --count 400 --layout poisson --relax 3 %s | "
                    "voroflood graph - --table cells %s",
                    where, where));
    assert_true(fabs(total_area(400, check_surveyed_cell) - 1) < 1e-6);
}

static void sites_are_those_of_the_library(void **state)
{
    (void)state;
    const vf_layout_options options = {{-5, 0, 90, 40}, VF_LAYOUT_JITTER, 7, 1, .relax_steps = 2};
    vf_context_options setup = vf_context_options_default();
    setup.backend = VF_BACKEND_CPU;
    vf_context *context;
    vf_point sites[50];
    assert_ok(vf_context_create(&setup, &context));
    assert_ok(vf_layout_sites(context, &options, sites, COUNT_OF(sites)));
    vf_context_destroy(context);

    assert_done(run("voroflood sites --count 50 --bounds -5,0,90,40 --layout jitter --seed 7 "
                    "--relax 2 --backend cpu"));
    assert_printed("x,y\n");
    FILE *const table = fopen("out", "r");
    assert_int_equal(fscanf(table, "%*s"), 0);
    for (size_t id = 0; id < COUNT_OF(sites); id++) {
        vf_point read;
        assert_int_equal(fscanf(table, "%f,%f", &read.x, &read.y), 2);
        assert_memory_equal(&read, &sites[id], sizeof read);
    }
    assert_int_equal(fscanf(table, " %*c"), EOF);
    fclose(table);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *words, *cause;
    } mistakes[] = {
        {"sites --bounds 0,0,1,1", "needs --count"},
        {"sites --count 9", "needs --bounds"},
        {"sites --count 200000000 --bounds 0,0,1,1", "from 0 to 134217728"},
        {"sites --count 9 --bounds 0,0,1e-20,1", "too narrow"},
        {"graph a --table hull", "must be one of edges|cells|triangles"},
        {"graph a -o a.png", "CSV, .geojson or .svg"},
        {"density a --radius -1", "--radius \"-1\""},
        {"density a --table spawn --drops 2", "need --table drops"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_failed(run("voroflood %s", mistakes[i].words), 2, mistakes[i].cause);
    assert_failed(run("voroflood graph '" CASES_DIR "/refused_nan.csv'"), 1, "line 9: site 7 ");
    assert_failed(run("voroflood graph " TOWERS " -o none/a.svg"), 1, "none/a.svg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_are_those_of_three_towers),
        cmocka_unit_test(density_answers_each_of_its_questions),
        cmocka_unit_test(geojson_has_closed_rings_and_null_for_what_is_missing),
        cmocka_unit_test(a_picture_has_y_pointing_up),
        cmocka_unit_test(the_cells_of_every_hard_case_fill_its_bounds),
        cmocka_unit_test(survey_coordinates_keep_their_digits_through_a_pipe),
        cmocka_unit_test(sites_are_those_of_the_library),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
