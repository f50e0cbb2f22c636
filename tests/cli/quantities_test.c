// Radii, sizes, reaches and shares from a table's columns, against brute force.
#include "cli/shapes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    UNITS = 60,
    SIDE = 32,
    RANKS = 3
};

// Whole numbers, so that there are ties and brute force is exact.
static struct unit {
    double x, y, radius, size, reach;
} units[UNITS];

// In degrees a unit of length is 0.001 of a degree at the equator.
static const double metres_per_unit = 6371008.8 * M_PI / 180 / 1000;

static void write_units(const char *path, double coordinate_scale, double length_scale)
{
    FILE *const table = fopen(path, "w");
    fputs("x,y,r,body,range,team\n", table);
    for (size_t id = 0; id < UNITS; id++) {
        const struct unit unit = units[id];
        fprintf(table, "%.9g,%.9g,%.9g,%.9g,%.9g,%zu\n", unit.x * coordinate_scale,
                unit.y * coordinate_scale, unit.radius * length_scale, unit.size * length_scale,
                unit.reach * length_scale, id % 2);
    }
    fclose(table);
}

// The last twelve are stacked.
static int set_up(void **state)
{
    const int status = shapes_enter(state);
    unsigned short seed[3] = {7, 8, 9};
    for (size_t id = 0; id < UNITS; id++) {
        double *const members[] = {&units[id].x, &units[id].y, &units[id].radius, &units[id].size,
                                   &units[id].reach};
        const long limits[] = {SIDE, SIDE, 7, 3, 9};
        for (size_t i = 0; i < COUNT_OF(members); i++)
            *members[i] = (double)(nrand48(seed) % limits[i]);
        units[id].reach += 0.3;
        if (id >= UNITS - 12) units[id].x = units[id].y = 9;
    }
    write_units("plane.csv", 1, 1);
    write_units("globe.csv", 0.001, metres_per_unit);
    return status;
}

static double power_of(size_t id, double x, double y)
{
    const struct unit unit = units[id];
    return (x - unit.x) * (x - unit.x) + (y - unit.y) * (y - unit.y) - unit.radius * unit.radius;
}

static size_t owner_of(double x, double y)
{
    size_t best = 0;
    for (size_t id = 1; id < UNITS; id++)
        if (power_of(id, x, y) < power_of(best, x, y)) best = id;
    return best;
}

typedef struct answer {
    long region;
    double distance;
} answer;

static void read_answers(answer *answers, size_t count)
{
    FILE *const table = fopen("out", "r");
    assert_int_equal(fscanf(table, "%*s"), 0);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(fscanf(table, "%*d,%ld,%lf", &answers[i].region, &answers[i].distance), 2);
    fclose(table);
}

static void a_lookup_finds_the_least_power_and_gives_the_distance(void **state)
{
    (void)state;
    answer plane[UNITS], globe[UNITS];
    assert_done(run("voroflood locate plane.csv plane.csv --radii r"));
    read_answers(plane, UNITS);
    assert_done(run("voroflood locate globe.csv globe.csv --radii 3 --degrees"));
    read_answers(globe, UNITS);
    for (size_t id = 0; id < UNITS; id++) {
        const double x = units[id].x, y = units[id].y;
        const size_t owner = owner_of(x, y), found = (size_t)globe[id].region;
        assert_int_equal(plane[id].region, owner);
        assert_near(plane[id].distance, hypot(x - units[owner].x, y - units[owner].y), 1e-5);
        assert_near(power_of(found, x, y), power_of(owner, x, y), 0);
        assert_near(globe[id].distance / metres_per_unit,
                    hypot(x - units[found].x, y - units[found].y), 1e-5);
    }
}

static void pixels_and_cells_are_those_of_the_power_diagram(void **state)
{
    (void)state;
    static const char *const worlds[] = {"plane.csv --radii r --bounds 0,0,32,32",
                                         "globe.csv --radii r --bounds 0,0,0.032,0.032 --degrees"};
    for (int is_globe = 0; is_globe < 2; is_globe++) {
        assert_done(run("voroflood raster %s --size 32x32 -o a.npy", worlds[is_globe]));
        assert_done(run("voroflood graph %s --table cells -o a.geojson", worlds[is_globe]));
        int32_t *const regions = read_array("a.npy", "<i4", SIDE, SIDE);
        const shapes cells = read_shapes("a.geojson");
        const double scale = is_globe ? 0.001 : 1;
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            const int column = pixel % SIDE, row = pixel / SIDE;
            const double x = column + 0.5, y = row + 0.5;
            assert_near(power_of((size_t)regions[pixel], x, y), power_of(owner_of(x, y), x, y), 0);
            if (!is_globe) assert_int_equal(regions[pixel], owner_of(x, y));

            const double off_x = x + 0.01371, off_y = y + 0.00213; // On no border.
            assert_true(
                covers(cells.geometries[owner_of(off_x, off_y)], off_x * scale, off_y * scale));
        }
        free_shapes(cells);
        free(regions);
    }
}

static double gap_between(size_t agent, size_t site)
{
    return fmax(hypot(units[agent].x - units[site].x, units[agent].y - units[site].y) -
                    units[site].size,
                0);
}

static int compare_doubles(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static void check_rims(bool seeks_enemies, double scale)
{
    answer answers[UNITS * RANKS];
    read_answers(answers, COUNT_OF(answers));
    for (size_t agent = 0; agent < UNITS; agent++) {
        double gaps[UNITS];
        for (size_t id = 0; id < UNITS; id++)
            gaps[id] = seeks_enemies && id % 2 == agent % 2 ? INFINITY : gap_between(agent, id);
        qsort(gaps, UNITS, sizeof *gaps, compare_doubles);
        for (size_t rank = 0; rank < RANKS; rank++) {
            const answer given = answers[agent * RANKS + rank];
            assert_int_equal(given.region >= 0, gaps[rank] <= units[agent].reach);
            if (given.region < 0) continue;
            assert_near(given.distance / scale, gaps[rank], 1e-5);
            assert_near(gap_between(agent, (size_t)given.region), gaps[rank], 1e-5);
        }
    }
}

static void each_agent_finds_the_rims_within_its_own_reach(void **state)
{
    (void)state;
    const char *const options = "--nearest 3 --sizes body --reaches range";
    assert_done(run("voroflood locate plane.csv --find enemy %s", options));
    check_rims(true, 1);
    assert_done(run("cut -d, -f1,2,4 plane.csv | voroflood locate - plane.csv %s", options));
    check_rims(false, 1);
    assert_done(run("voroflood locate globe.csv --find enemy --degrees %s", options));
    check_rims(true, metres_per_unit);
}

static void fitted_radii_give_each_cell_its_share_of_a_shape(void **state)
{
    (void)state;
    scratch_write_text("towns.csv", "x,y,people\n11,61,1\n12,61.5,2\n13,60.5,3\n12,62,4\n");
    scratch_write_text(
        "land.geojson",
        "{\"type\":\"Polygon\",\"coordinates\":[[[10,60],[15,60],[12,63],[10,60]]]}");
    static const char *const ways[] = {"", "--clip land.geojson", "--clip land.geojson --degrees"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        assert_done(run("voroflood graph towns.csv --table radii --shares people %s | "
                        "voroflood graph - --radii radius --table cells -o a.geojson %s",
                        ways[i], ways[i]));
        const shapes cells = read_shapes("a.geojson");
        double total = 0;
        for (size_t id = 0; id < cells.count; id++) total += number_of(cells, id, "area");
        for (size_t id = 0; id < cells.count; id++)
            assert_near(number_of(cells, id, "area") / total * 10 / (double)(id + 1), 1, 0.01);
        free_shapes(cells);
    }
}

static void arrays_and_geojson_have_radii_too(void **state)
{
    (void)state;
    write_costs("a.npy", (const float[]){0, 0, 0, 4, 0, 4}, 2, 3);
    scratch_write_text("a.geojson", "{\"features\":[{\"properties\":{\"r\":0},\"geometry\":{"
                                    "\"type\":\"Point\",\"coordinates\":[0,0]}},"
                                    "{\"properties\":{\"r\":\"4.0\"},\"geometry\":{\"type\":"
                                    "\"Point\",\"coordinates\":[4,0]}}]}");
    assert_done(run("echo 1,0 | voroflood locate a.npy - --columns 1,2 --radii 3"));
    assert_printed("\n0,1,3\n");
    assert_done(run("echo 1,0 | voroflood locate a.geojson - --plane --radii r"));
    assert_printed("\n0,1,3\n");
    assert_failed(run("voroflood graph a.npy --columns 1,2 --radii r"), 1, "lacks the column r");
    assert_failed(run("voroflood graph a.geojson --radii s"), 1,
                  "feature 0: it needs a number as its property s");
}

static void a_bad_quantity_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cells[][2] = {{"-1", "line 3: site 1 has -1 in column r"},
                                           {"nan", "line 3: site 1 has nan"},
                                           {"", "line 3: column 3 is empty"}};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        assert_failed(
            run("printf 'x,y,r\\n0,0,1\\n1,1,%s\\n' | voroflood graph - --radii r", cells[i][0]), 1,
            cells[i][1]);
    assert_failed(run("voroflood graph plane.csv --radii weight"), 1, "column named weight");
    assert_failed(run("voroflood graph plane.csv --radii 0"), 2, "its number from 1");
    assert_failed(run("voroflood graph plane.csv --shares r"), 2, "--table radii takes --shares");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lookup_finds_the_least_power_and_gives_the_distance),
        cmocka_unit_test(pixels_and_cells_are_those_of_the_power_diagram),
        cmocka_unit_test(each_agent_finds_the_rims_within_its_own_reach),
        cmocka_unit_test(fitted_radii_give_each_cell_its_share_of_a_shape),
        cmocka_unit_test(arrays_and_geojson_have_radii_too),
        cmocka_unit_test(a_bad_quantity_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, set_up, shapes_leave);
}
