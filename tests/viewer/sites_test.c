// The scene of a user's table: the view, the edits, the methods and the file.
#include "support/fixture.h"
#include "viewer/expected.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static view_mapping view;

static bool shows_sites(const vf_point *sites, size_t count)
{
    return shows_diagram(&view, diagram_with(sites, count, NO_WARP));
}

// With the panel, the borders and the sites hidden, each region is one flat colour.
static int open_towers(void **state)
{
    (void)state;
    view = view_of(BOUNDS, WIDTH, HEIGHT);
    write_table("towers.csv", towers, SITE_COUNT);
    viewer_start(WIDTH, HEIGHT, "towers.csv " BOUNDS_OPTION);
    assert_false(shows_sites(towers, SITE_COUNT));
    user_does("key Tab b s");
    assert_soon(shows_sites(towers, SITE_COUNT));
    return 0;
}

static void zooming_keeps_the_point_under_the_cursor_and_borders_sharp(void **state)
{
    (void)state;
    const pixel pivot = pixel_over(&view, (vf_point){65.5f, 47.5f}); // On a border.
    const vf_point kept = point_under(&view, pivot);
    user_does("mousemove %d %d click --repeat 14 --delay 1 4", pivot.x, pivot.y);
    const double factor = pow(1.25, 14);
    view.zoom *= factor;
    view.centre_x = kept.x + (view.centre_x - kept.x) / factor;
    view.centre_y = kept.y + (view.centre_y - kept.y) / factor;
    assert_soon(shows_sites(towers, SITE_COUNT));

    user_does("mousemove 100 100 mousedown 1 mousemove 130 110 mousemove 160 140 mouseup 1");
    view.centre_x -= 60 / view.zoom;
    view.centre_y += 40 / view.zoom;
    assert_soon(shows_sites(towers, SITE_COUNT));

    user_does("key f");
    view = view_of(BOUNDS, WIDTH, HEIGHT);
    assert_soon(shows_sites(towers, SITE_COUNT));
}

static void sites_are_added_dragged_deleted_and_brought_back(void **state)
{
    (void)state;
    vf_point sites[SITE_COUNT + 1];
    memcpy(sites, towers, sizeof towers);
    user_does("mousemove 330 150 click 1");
    sites[SITE_COUNT] = point_under(&view, (pixel){330, 150});
    assert_soon(shows_sites(sites, SITE_COUNT + 1));

    const pixel held = pixel_over(&view, towers[1]), first = pixel_over(&view, towers[0]);
    user_does("mousemove %d %d mousedown 1 mousemove 200 220 mousemove 230 260 mouseup 1", held.x,
              held.y);
    sites[1] = point_under(&view, (pixel){230, 260});
    assert_soon(shows_sites(sites, SITE_COUNT + 1));

    user_does("mousemove %d %d click 3", first.x, first.y);
    assert_soon(shows_sites(sites + 1, SITE_COUNT));
    user_does("key ctrl+z ctrl+z ctrl+z");
    assert_soon(shows_sites(towers, SITE_COUNT));
    user_does("key ctrl+y ctrl+y");
    assert_soon(shows_sites(sites, SITE_COUNT + 1));
}

static void saving_replaces_a_file_only_when_told_to(void **state)
{
    (void)state;
    const pixel first = pixel_over(&view, towers[0]);
    user_does("mousemove %d %d click 3 key ctrl+s Return Escape", first.x, first.y);
    user_does("key ctrl+s c o p y Return Escape");
    assert_soon(run("test -e copy") == 0);
    assert_file_holds("copy", "x,y\n61,33\n109,17\n32,77\n70,62\n104,81\n12,51\n");
    assert_true(file_says("towers.csv", "20,20"));

    user_does("key ctrl+z ctrl+s Return r");
    assert_soon(file_says("copy", "x,y\n20,20\n61,33\n"));
}

static void saving_changes_only_the_rows_that_were_edited(void **state)
{
    (void)state;
    scratch_write_text("survey.csv", "# Masts\r\nname;x;team;y\r\n"
                                     "\"Old\";20,123456789012;red;20,50\r\n"
                                     "# Rebuilt\r\n"
                                     "\"a;\"\"b\";61;blue;33\r\n"
                                     "Gone;109;red;17");
    view = view_of(BOUNDS, WIDTH, HEIGHT);
    viewer_start(WIDTH, HEIGHT, "survey.csv " BOUNDS_OPTION);
    user_does("key Tab");
    const pixel held = pixel_over(&view, towers[1]), gone = pixel_over(&view, towers[2]);
    user_points_at(held.x, held.y);
    assert_soon(facts_say("team: blue\n"));

    user_does("mousemove %d %d mousedown 1 mousemove 200 220 mousemove 230 260 mouseup 1", held.x,
              held.y);
    user_does("mousemove %d %d click 3 mousemove 100 60 click 1", gone.x, gone.y);
    user_does("key ctrl+s Return r");
    assert_soon(!file_says("survey.csv", "Gone"));
    assert_true(file_says("survey.csv", "# Masts\r\nname;x;team;y\r\n"
                                        "\"Old\";20,123456789012;red;20,50\r\n"
                                        "# Rebuilt\r\n\"a;\"\"b\";75,"));
    assert_true(file_says("survey.csv", ";blue;11,") && file_says("survey.csv", "\r\n;30,"));
    assert_true(file_says("survey.csv", ";red;81,"));
}

static void sites_in_degrees_are_projected_and_saved_as_degrees(void **state)
{
    (void)state;
    scratch_write_text("towns.geojson",
                       "{\"type\":\"MultiPoint\",\"coordinates\":[[8,47],[9,48]]}");
    viewer_start(WIDTH, HEIGHT, "towns.geojson");
    user_does("key ctrl+s t o w n s Return");
    assert_soon(run("test -e towns") == 0);
    assert_done(
        run("voroflood locate towns towns.geojson | awk -F, 'NR > 1 { print $2, $3 < 0.01 }'"));
    assert_file_holds("out", "0 1\n1 1\n");
}

static void edits_outlast_closing_the_window_and_opening_a_far_table(void **state)
{
    (void)state;
    const pixel first = pixel_over(&view, towers[0]);
    user_does("mousemove %d %d click 3", first.x, first.y);
    assert_soon(shows_sites(towers + 1, SITE_COUNT - 1));
    user_closes_window();
    assert_soon(!shows_sites(towers + 1, SITE_COUNT - 1)); // The question is in the way.
    user_does("key Escape");
    assert_soon(shows_sites(towers + 1, SITE_COUNT - 1));
    assert_int_equal(viewer_stop(NULL), 0);

    scratch_write_text("far.csv", "x,y\n5000000.25,1\n5000010.1,9\n");
    scratch_write_text("near.csv", "x,y\n1,2\n");
    viewer_start(WIDTH, HEIGHT, "far.csv");
    user_drops("near.csv");
    user_points_at(WIDTH / 2, HEIGHT / 2);
    assert_soon(facts_say("site: 1, 2\n"));
    user_does("key ctrl+z ctrl+s b a c k Return");
    assert_soon(run("test -e back") == 0);
    assert_file_holds("back", "x,y\n5000000.25,1\n5000010.1,9\n");
}

static void the_region_under_the_cursor_has_the_graphs_facts(void **state)
{
    (void)state;
    vf_graph *graph = NULL;
    vf_cell cell;
    vf_link links[SITE_COUNT];
    size_t count = 0;
    assert_ok(vf_graph_create(diagram_with(towers, SITE_COUNT, NO_WARP), &graph));
    assert_ok(vf_graph_cell(graph, 2, &cell, NULL, 0, &count));
    assert_ok(vf_graph_neighbours(graph, 2, links, SITE_COUNT, &count));
    vf_graph_destroy(graph);

    assert_int_equal(count, 3);
    user_points_at(360, 270);
    assert_soon(facts_say("Region 2\nsite: 109, 17\narea: %.6g\nneighbours: %u, %u, %u\n",
                          cell.area, links[0].to, links[1].to, links[2].to));
}

static void a_file_is_followed_and_a_bad_one_keeps_the_scene(void **state)
{
    (void)state;
    write_table("towers.csv", towers, 4);
    assert_soon(shows_sites(towers, 4));

    scratch_write_text("towers.csv", "x,y\n1,2\n3,oops\n");
    assert_soon(file_says("complaints", "towers.csv, line 3"));
    assert_soon(!shows_sites(towers, 4)); // The error is in the way.
    user_does("key Escape");
    assert_soon(shows_sites(towers, 4));

    write_table("other.csv", towers + 2, 5);
    user_drops("other.csv");
    assert_soon(shows_sites(towers + 2, 5));
}

static void the_warp_the_back_end_and_lloyds_steps_follow_the_library(void **state)
{
    (void)state;
    const float spacing = (float)sqrt(130.0 * 100 / SITE_COUNT);
    user_does("key w w w w w w w w w w");
    const vf_warp most = {spacing / 2, spacing, 3, 0};
    assert_soon(shows_diagram(&view, diagram_with(towers, SITE_COUNT, most)));

    vf_graph *graph = NULL;
    vf_point relaxed[SITE_COUNT];
    assert_ok(vf_graph_create(diagram_with(towers, SITE_COUNT, NO_WARP), &graph));
    assert_ok(vf_graph_relax(graph, 2));
    assert_ok(vf_graph_sites(graph, relaxed));
    vf_graph_destroy(graph);
    user_does("key l %s l", TESTS_OPENCL ? "o" : "");
    assert_soon(shows_diagram(&view, diagram_with(relaxed, SITE_COUNT, most)));
    assert_file_holds("complaints", "");
}

static void the_jump_flood_shows_each_pass_and_where_it_is_wrong(void **state)
{
    (void)state;
    // The last two sites share a pixel, so the flood loses one of them.
    const vf_point sites[] = {{20, 20}, {100, 70}, {60.01f, 50.1f}, {60.1f, 50.1f}};
    write_table("towers.csv", sites, 4);
    assert_soon(shows_sites(sites, 4));
    vf_diagram *const diagram = diagram_with(sites, 4, NO_WARP);

    vf_raster_options options = vf_raster_options_default();
    options.width = 512;
    options.height = 394;
    static uint32_t exact[512 * 394], flooded[512 * 394];
    assert_ok(vf_diagram_rasterize(diagram, &options, &(vf_fields){.regions = exact}));
    options.method = VF_METHOD_JUMP_FLOOD;
    assert_ok(vf_diagram_rasterize(diagram, &options, &(vf_fields){.regions = flooded}));
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT_OF(exact); i++) wrong += exact[i] != flooded[i];

    user_does("key m");
    assert_soon(facts_say("not nearest: %zu pixels", wrong));
    assert_soon(colour_over(&view, (vf_point){70, 40}) == RED);
    assert_int_not_equal(colour_over(&view, (vf_point){50, 60}), RED);

    options.flood_passes = 7;
    assert_ok(vf_diagram_rasterize(diagram, &options, &(vf_fields){.regions = flooded}));
    user_does("key N N");
    assert_soon(shows_raster(&view, &(vf_region_raster){flooded, {512, 394, BOUNDS}, 0}));
}

static void organic_regions_grow_into_the_librarys(void **state)
{
    (void)state;
    vf_growth_options options = vf_growth_options_default();
    options.grid.width = 768;
    options.grid.height = 591;
    static uint32_t grown[768 * 591];
    assert_ok(vf_diagram_grow(diagram_with(towers, SITE_COUNT, NO_WARP), &options, grown, NULL));

    const vf_point corner = {128, 50};
    user_does("key space M");
    assert_soon(count_colour(&view, colour_over(&view, corner)) > WIDTH * HEIGHT * 3 / 4);
    user_does("key space");
    assert_soon(shows_raster(&view, &(vf_region_raster){grown, {768, 591, BOUNDS}, 0}));
}

static void edges_and_triangles_lie_where_the_graph_has_them(void **state)
{
    (void)state;
    vf_graph *graph = NULL;
    vf_edge edges[3 * SITE_COUNT];
    size_t count = 0;
    assert_ok(vf_graph_create(diagram_with(towers, SITE_COUNT, NO_WARP), &graph));
    assert_ok(vf_graph_edges(graph, edges, COUNT_OF(edges), &count));
    vf_graph_destroy(graph);

    user_does("key r");
    assert_soon(colour_over(&view, towers[0]) == colour_over(&view, towers[1]));
    const uint32_t night = colour_over(&view, towers[0]);
    user_does("key v");
    for (size_t i = 0; i < count; i++) {
        const vf_point a = edges[i].start, b = edges[i].end;
        assert_soon(colour_over(&view, (vf_point){(a.x + b.x) / 2, (a.y + b.y) / 2}) != night);
    }
    user_does("key v t");
    for (size_t i = 0; i < count; i++) {
        const vf_point a = towers[edges[i].site_a], b = towers[edges[i].site_b];
        assert_soon(colour_over(&view, (vf_point){(3 * a.x + b.x) / 4, (3 * a.y + b.y) / 4}) !=
                    night);
    }
    assert_true(count_colour(&view, night) > WIDTH * HEIGHT * 9 / 10);
}

#define WITH_TOWERS(test) cmocka_unit_test_setup_teardown(test, open_towers, viewer_stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_TOWERS(zooming_keeps_the_point_under_the_cursor_and_borders_sharp),
        WITH_TOWERS(sites_are_added_dragged_deleted_and_brought_back),
        WITH_TOWERS(saving_replaces_a_file_only_when_told_to),
        THEN_QUIT(sites_in_degrees_are_projected_and_saved_as_degrees),
        THEN_QUIT(saving_changes_only_the_rows_that_were_edited),
        WITH_TOWERS(edits_outlast_closing_the_window_and_opening_a_far_table),
        WITH_TOWERS(the_region_under_the_cursor_has_the_graphs_facts),
        WITH_TOWERS(a_file_is_followed_and_a_bad_one_keeps_the_scene),
        WITH_TOWERS(the_warp_the_back_end_and_lloyds_steps_follow_the_library),
        WITH_TOWERS(the_jump_flood_shows_each_pass_and_where_it_is_wrong),
        WITH_TOWERS(organic_regions_grow_into_the_librarys),
        WITH_TOWERS(edges_and_triangles_lie_where_the_graph_has_them),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
