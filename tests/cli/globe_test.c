// Longitude and latitude, against brute force with Vincenty's formula for a sphere.
#include "cli/shapes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SITES = 120
};

static const double radius = 6371008.8, radian = M_PI / 180;

typedef struct place {
    double lon, lat;
} place;

typedef struct region {
    place low, high;
} region;

static double metres(place a, place b)
{
    const double turn = (b.lon - a.lon) * radian, from = a.lat * radian, to = b.lat * radian;
    const double north = cos(from) * sin(to) - sin(from) * cos(to) * cos(turn);
    return radius * atan2(hypot(cos(to) * sin(turn), north),
                          sin(from) * sin(to) + cos(from) * cos(to) * cos(turn));
}

static place place_in(region box, double across, double up)
{
    return (place){remainder(box.low.lon + across * (box.high.lon - box.low.lon), 360),
                   box.low.lat + up * (box.high.lat - box.low.lat)};
}

// Site i is on team i % 3.
static void scatter(region box, place *sites)
{
    unsigned short seed[3] = {1, 2, 3};
    FILE *const table = fopen("sites.csv", "w");
    fputs("lat,lon,team\n", table);
    for (size_t i = 0; i < SITES; i++) {
        const double across = erand48(seed);
        sites[i] = place_in(box, across, erand48(seed));
        fprintf(table, "%.17g,%.17g,%zu\n", sites[i].lat, sites[i].lon, i % 3);
    }
    fclose(table);
}

static size_t nearest_to(place at, const place *sites)
{
    size_t best = 0;
    for (size_t i = 1; i < SITES; i++)
        if (metres(at, sites[i]) < metres(at, sites[best])) best = i;
    return best;
}

static void the_nearest_site_is_that_on_the_globe(void **state)
{
    (void)state;
    scratch_write_text("sites.csv",
                       "name,lat,lon\nEast Depot,61.0,11.4\nNorth Depot,62.2,10.0\n"
                       "West of the line,-17.0,179.9\nEast of the line,-17.0,-178.0\n");
    scratch_write_text("agents.csv", "lat,lon\n61.0,10.0\n-17.0,-179.9\nnan,0\n");
    assert_done(run("voroflood locate sites.csv agents.csv"));
    assert_printed("\n0,0,75470.");
    assert_printed("\n1,2,21267.");
    assert_printed("\n2,-1,inf\n");
    assert_done(run("voroflood locate sites.csv agents.csv --plane | cut -d, -f2"));
    assert_file_holds("out", "region\n1\n3\n-1\n");
}

static void the_lowest_id_wins_a_tie_on_the_globe(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "lon,lat\n12,50\n10,50\n-179,0\n179,0\n77,89\n-3,89\n0,-90\n");
    assert_done(run("(seq -f 5,%%.0f 30; yes 33,-90 | head -n 20) >> sites.csv; "
                    "printf 'lon,lat\\n11,51\\n180,1\\n-180,1\\n0,90\\n99,-89\\n' | "
                    "voroflood locate sites.csv - | cut -d, -f2"));
    assert_file_holds("out", "region\n0\n2\n2\n4\n6\n");
}

static void check_ranks(const place *sites, bool seeks_enemies, double reach)
{
    FILE *const answers = fopen("out", "r");
    assert_int_equal(fscanf(answers, "%*s"), 0);
    for (size_t agent = 0; agent < SITES; agent++) {
        double previous = -1;
        for (int rank = 0; rank < 5; rank++) {
            long expected = -1, found = 0;
            double least = INFINITY, distance = 0;
            for (size_t i = 0; i < SITES; i++) {
                const double away = metres(sites[agent], sites[i]);
                if (i == agent || (i % 3 != agent % 3) != seeks_enemies) continue;
                if (away <= previous || away >= least || away > reach) continue;
                least = away;
                expected = (long)i;
            }
            assert_int_equal(fscanf(answers, "%*d,%ld,%lf", &found, &distance), 2);
            assert_int_equal(found, expected);
            if (found >= 0) assert_near(distance, least, least * 2e-7 + 1e-8);
            previous = least;
        }
    }
    fclose(answers);
}

static void nearby_queries_match_brute_force_anywhere(void **state)
{
    (void)state;
    static const region regions[] = {{{-180, -90}, {180, 90}},
                                     {{178, 59}, {183, 61}},
                                     {{-180, 89.9}, {180, 90}},
                                     {{8, 47}, {8.0001, 47.0001}}};
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        place sites[SITES];
        scatter(regions[i], sites);
        assert_done(run("voroflood locate sites.csv --find enemy --nearest 5"));
        check_ranks(sites, true, INFINITY);
        const double reach = metres(regions[i].low, regions[i].high) / 6;
        assert_done(
            run("voroflood locate sites.csv --find friend --nearest 5 --reach %.9g", reach));
        check_ranks(sites, false, reach);
    }
}

static const struct {
    region box;
    const char *shape;
} lands[] = {
    {{{5, 58}, {15, 63}}, "POLYGON((5 58,15 58,15 63,5 63,5 58))"},
    {{{176, -19}, {182, -15}},
     "MULTIPOLYGON(((176 -19,180 -19,180 -15,176 -15,176 -19)),"
     "((-180 -19,-178 -19,-178 -15,-180 -15,-180 -19)))"},
    {{{-180, 85}, {180, 90}}, "POLYGON((-180 85,180 85,180 90,-180 90,-180 85))"},
    {{{-180, -90}, {180, -80}}, "POLYGON((-180 -90,180 -90,180 -80,-180 -80,-180 -90))"},
};

static int run_in(region box, const char *command)
{
    return run("voroflood %s --bounds %g,%g,%g,%g", command, box.low.lon, box.low.lat, box.high.lon,
               box.high.lat);
}

static void cells_tile_the_bounds_and_hold_what_is_nearest(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(lands); i++) {
        const region box = lands[i].box;
        place sites[SITES];
        scatter(box, sites);
        assert_done(run_in(box, "graph sites.csv --table cells -o cells.geojson"));
        const shapes cells = read_shapes("cells.geojson");
        assert_tiling(cells, lands[i].shape);

        double total = 0;
        for (size_t id = 0; id < SITES; id++) total += number_of(cells, id, "area");
        const double zone = radius * radius * (box.high.lon - box.low.lon) * radian *
                            (sin(box.high.lat * radian) - sin(box.low.lat * radian));
        assert_near(total / zone, 1, 1e-7);

        unsigned short seed[3] = {4, 5, 6};
        for (int sample = 0; sample < 200; sample++) {
            const double across = erand48(seed);
            const place at = place_in(box, across, erand48(seed));
            size_t owner = 0;
            while (owner < SITES && !covers(cells.geometries[owner], at.lon, at.lat)) owner++;
            assert_true(owner < SITES);
            assert_near(metres(at, sites[owner]) / metres(at, sites[nearest_to(at, sites)]), 1,
                        0.01);
        }
        free_shapes(cells);
    }
}

static void assert_on_globe(const char *path)
{
    const shapes all = read_shapes(path);
    assert_true(all.count > 0);
    for (size_t i = 0; i < all.count; i++) {
        region box;
        if (!all.geometries[i]) continue;
        GEOSGeom_getExtent(all.geometries[i], &box.low.lon, &box.low.lat, &box.high.lon,
                           &box.high.lat);
        assert_true(box.low.lon >= -180 && box.high.lon <= 180);
        assert_true(box.low.lat >= -90 && box.high.lat <= 90);
        assert_true(area_of(all.geometries[i]) < 30 || fabs(box.low.lat) > 70);
    }
    free_shapes(all);
}

static void every_table_is_valid_and_stays_on_the_globe(void **state)
{
    (void)state;
    static const char *const tables[] = {"edges", "cells", "triangles"};
    static const char *const ties[] = {"0,89 90,89 180,89 -90,89", "0,90 0,88 120,88 -120,88",
                                       "179,0 -179,0 179,2 -179,2", "180,-89 170,-90 175,-88"};
    for (size_t i = 0; i < COUNT_OF(lands) + COUNT_OF(ties); i++) {
        place sites[SITES];
        if (i < COUNT_OF(lands))
            scatter(lands[i].box, sites);
        else
            assert_done(run("printf '%%s\\n' lon,lat %s > sites.csv", ties[i - COUNT_OF(lands)]));
        for (size_t k = 0; k < COUNT_OF(tables); k++) {
            assert_done(run("voroflood graph sites.csv --table %s -o a.geojson", tables[k]));
            assert_on_globe("a.geojson");
        }
    }
}

static void sites_that_face_across_the_date_line_are_neighbours(void **state)
{
    (void)state;
    assert_done(run("printf 'lon,lat\\n179,0\\n-179,0\\n' | voroflood graph - -o a.geojson"));
    const shapes edges = read_shapes("a.geojson");
    assert_int_equal(edges.count, 1);
    assert_near(number_of(edges, 0, "clearance"), radius * radian, 0.1);
    free_shapes(edges);
}

static void a_pixel_is_the_lookup_of_its_centre(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(lands); i++) {
        place sites[SITES];
        scatter(lands[i].box, sites);
        assert_done(run_in(lands[i].box, "raster sites.csv --size 20x10 -o a.npy"));
        assert_done(
            run_in(lands[i].box, "raster sites.csv --size 20x10 --field distance -o b.npy"));
        int32_t *const regions = read_array("a.npy", "<i4", 10, 20);
        float *const distances = read_array("b.npy", "<f4", 10, 20);
        for (int pixel = 0; pixel < 200; pixel++) {
            const int column = pixel % 20, row = pixel / 20;
            const place at = place_in(lands[i].box, (column + 0.5) / 20, (row + 0.5) / 10);
            assert_int_equal(regions[pixel], nearest_to(at, sites));
            assert_near(distances[pixel] / metres(at, sites[regions[pixel]]), 1, 1e-6);
        }
        free(regions);
        free(distances);
    }
}

// At 60 degrees north the first two are 556 m apart, and the last two 890 m.
static void discs_and_routes_are_measured_in_metres(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "lon,lat\n10,60\n10.01,60\n11,60\n11,60.008\n");
    assert_done(run("voroflood density sites.csv --radius 300 -o a.geojson"));
    const shapes discs = read_shapes("a.geojson");
    assert_near(number_of(discs, 0, "count"), 2, 0);
    assert_near(number_of(discs, 0, "x"), 10.005, 0.001);
    free_shapes(discs);

    const char *const route =
        "voroflood path sites.csv --from 10.005,60 --to 10.5,60 --bounds 9,59,12,61";
    assert_done(run("%s --clearance 270", route));
    assert_failed(run("%s --clearance 290", route), 3, "no route");
}

static const region wide = {{0, 53}, {24, 66}}; // Nearly the widest that density and path take.

static place centre_of(shapes discs, size_t index)
{
    return (place){number_of(discs, index, "x"), number_of(discs, index, "y")};
}

static void a_disc_counts_the_sites_that_it_covers_on_the_globe(void **state)
{
    (void)state;
    place sites[SITES];
    scatter(wide, sites);
    for (int reach = 100000; reach <= 300000; reach += 50000) {
        assert_done(run(
            "voroflood density sites.csv --bounds 0,53,24,66 --drops 30 --radius %d -o a.geojson",
            reach));
        const shapes discs = read_shapes("a.geojson");
        bool is_covered[SITES] = {false};
        assert_true(discs.count > 3);
        for (size_t i = 0; i < discs.count; i++) {
            int count = 0;
            for (size_t id = 0; id < SITES; id++) {
                const bool is_inside =
                    (float)metres(centre_of(discs, i), sites[id]) <= (float)reach;
                count += is_inside && !is_covered[id];
                is_covered[id] |= is_inside;
            }
            assert_near(number_of(discs, i, "count"), count, 0);
        }
        free_shapes(discs);
    }
}

static void circles_pass_through_their_sites_on_the_globe(void **state)
{
    (void)state;
    place sites[SITES];
    scatter(wide, sites);
    assert_done(run_in(wide, "density sites.csv --drops 20 -o a.geojson"));
    const shapes circles = read_shapes("a.geojson");
    assert_int_equal(circles.count, 20);
    for (size_t i = 0; i < circles.count; i++) {
        const double size = number_of(circles, i, "radius");
        int on_rim = 0;
        for (size_t id = 0; id < SITES; id++)
            on_rim += fabs(metres(centre_of(circles, i), sites[id]) - size) < 0.5;
        assert_int_equal(on_rim, 3);
        assert_true(i == 0 || size >= number_of(circles, i - 1, "radius"));
    }
    free_shapes(circles);
}

static void the_emptiest_point_and_the_densities_keep_to_bounds_in_degrees(void **state)
{
    (void)state;
    place sites[SITES];
    scatter(wide, sites);
    assert_done(run_in(wide, "density sites.csv --table spawn -o a.geojson"));
    const shapes spawn = read_shapes("a.geojson");
    const place at = centre_of(spawn, 0);
    const double room = number_of(spawn, 0, "radius");
    assert_true(fabs(at.lon - 12) <= 12.00001 && fabs(at.lat - 59.5) <= 6.50001);
    assert_near(room, metres(at, sites[nearest_to(at, sites)]), 0.1);
    for (int row = 0; row <= 20; row++)
        for (int column = 0; column <= 20; column++) {
            const place other = place_in(wide, column / 20.0, row / 20.0);
            assert_true(metres(other, sites[nearest_to(other, sites)]) < room * 1.008);
        }
    free_shapes(spawn);

    assert_done(run("tail -n 1 sites.csv >> sites.csv"));
    assert_done(run_in(wide, "density sites.csv --table sites -o a.geojson"));
    const shapes all = read_shapes("a.geojson");
    double area = 0;
    for (size_t id = 0; id <= SITES; id++) area += 1 / number_of(all, id, "density");
    assert_near(area / (radius * radius * 24 * radian * (sin(66 * radian) - sin(53 * radian))), 1,
                1e-6);
    free_shapes(all);
}

static void a_route_keeps_its_clearance_on_the_globe(void **state)
{
    (void)state;
    scratch_write_text("sites.csv", "lon,lat\n22,54\n");
    assert_done(run_in(wide, "path sites.csv --from 21,54 --to 23,54 --clearance 50000"));
    FILE *const route = fopen("out", "r");
    assert_int_equal(fscanf(route, "%*s"), 0);
    double least = INFINITY;
    for (place at; fscanf(route, "%*d,%lf,%lf", &at.lon, &at.lat) == 2;)
        least = fmin(least, metres(at, (place){22, 54}));
    fclose(route);
    assert_near(least, 50200, 250);
}

static void what_cannot_be_projected_is_refused_by_name(void **state)
{
    (void)state;
    place sites[SITES];
    scatter((region){{-180, -90}, {180, 90}}, sites);
    static const char *const commands[] = {"graph", "raster --size 9x9 -o a.npy", "density",
                                           "graph --table triangles --bounds 0,0,9,9"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_failed(run("voroflood %s sites.csv", commands[i]), 1, "too wide to project");
        assert_done(run("voroflood %s sites.csv --plane", commands[i]));
    }
    assert_done(run("voroflood graph sites.csv --bounds 0,0,20,20"));
    assert_failed(run("voroflood graph sites.csv --bounds 0,0,20,100"), 2, "not on the globe");
    assert_failed(run("voroflood locate sites.csv sites.csv --warp 3"), 1, "--plane");
    assert_failed(run("voroflood raster sites.csv --bounds 0,0,20,20 --size 9x9 -o a.npy "
                      "--method organic"),
                  1, "--plane");
}

static void a_shape_round_a_pole_is_tiled_all_the_way_round(void **state)
{
    (void)state;
    scratch_write_text("cap.geojson",
                       "{\"type\":\"Polygon\",\"coordinates\":[[[-180,-90],[180,-90],"
                       "[180,-70],[0,-72],[-180,-70],[-180,-90]]]}");
    assert_done(run("voroflood sites --count 9 --degrees --clip cap.geojson | "
                    "voroflood graph - --clip cap.geojson --table cells -o cells.geojson"));
    const shapes cells = read_shapes("cells.geojson");
    assert_tiling(cells, "POLYGON((-180 -90,180 -90,180 -70,0 -72,-180 -70,-180 -90))");
    free_shapes(cells);
}

static void a_side_that_could_run_either_way_round_is_refused(void **state)
{
    (void)state;
    scratch_write_text("fiji.csv", "lon,lat\n175,-15\n-175,-15\n");
    scratch_write_text("sea.geojson",
                       "{\"type\":\"Polygon\",\"coordinates\":[[[170,-20],[-170,-20],"
                       "[-170,-10],[170,-10],[170,-20]]]}");
    const char *const cause = "the side from (170, -20) to (-170, -20) could run either way";
    assert_failed(run("voroflood graph fiji.csv --clip sea.geojson"), 1, cause);
    assert_failed(run("voroflood sites --count 3 --degrees --clip sea.geojson"), 1, cause);
    assert_done(run("voroflood graph fiji.csv --clip sea.geojson --plane"));
    assert_done(run("sed s/-170/190/g sea.geojson | voroflood graph fiji.csv --clip -"));
    assert_printed("\n0,1,");
}

static void what_all_radii_have_in_common_moves_no_border(void **state)
{
    (void)state;
    const region box = {{-120, 25}, {-70, 55}};
    place sites[SITES];
    scatter(box, sites);
    assert_done(
        run("sed '1s/$/,r/;2,$s/$/,2000000/' sites.csv | voroflood graph - --radii r > a.csv"
            " && voroflood graph sites.csv | cmp - a.csv"));

    // Each team has a radius. Scaling them whole would misplace much of the ground.
    static const double radii[] = {2000000, 2010000, 2020000};
    assert_done(run("sed '1s/team/r/;s/,[0-2]$/,20&0000/;s/,20,/,20/' sites.csv | "
                    "voroflood graph - --radii r --table cells -o cells.geojson"));
    const shapes cells = read_shapes("cells.geojson");
    unsigned short seed[3] = {4, 5, 6};
    int misplaced = 0;
    for (int sample = 0; sample < 1000; sample++) {
        const double across = erand48(seed);
        const place at = place_in(box, across, erand48(seed));
        size_t owner = 0;
        double least = INFINITY;
        for (size_t i = 0; i < SITES; i++) {
            const double power = pow(metres(at, sites[i]), 2) - pow(radii[i % 3], 2);
            if (power < least) owner = i;
            least = fmin(least, power);
        }
        misplaced += !covers(cells.geometries[owner], at.lon, at.lat);
    }
    assert_in_range(misplaced, 0, 10);
    free_shapes(cells);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_site_is_that_on_the_globe),
        cmocka_unit_test(the_lowest_id_wins_a_tie_on_the_globe),
        cmocka_unit_test(nearby_queries_match_brute_force_anywhere),
        cmocka_unit_test(cells_tile_the_bounds_and_hold_what_is_nearest),
        cmocka_unit_test(every_table_is_valid_and_stays_on_the_globe),
        cmocka_unit_test(sites_that_face_across_the_date_line_are_neighbours),
        cmocka_unit_test(a_pixel_is_the_lookup_of_its_centre),
        cmocka_unit_test(discs_and_routes_are_measured_in_metres),
        cmocka_unit_test(a_disc_counts_the_sites_that_it_covers_on_the_globe),
        cmocka_unit_test(circles_pass_through_their_sites_on_the_globe),
        cmocka_unit_test(the_emptiest_point_and_the_densities_keep_to_bounds_in_degrees),
        cmocka_unit_test(a_route_keeps_its_clearance_on_the_globe),
        cmocka_unit_test(what_cannot_be_projected_is_refused_by_name),
        cmocka_unit_test(a_shape_round_a_pole_is_tiled_all_the_way_round),
        cmocka_unit_test(a_side_that_could_run_either_way_round_is_refused),
        cmocka_unit_test(what_all_radii_have_in_common_moves_no_border),
    };
    return cmocka_run_group_tests(tests, shapes_enter, shapes_leave);
}
