// What each scene adds, against the library's own answers.
#include "support/fixture.h"
#include "viewer/expected.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAP_WIDTH = 30,
    MAP_HEIGHT = 20,
    MAP_CELLS = MAP_WIDTH * MAP_HEIGHT
};

static view_mapping view;

static void open_towers(const char *options)
{
    char arguments[128];
    snprintf(arguments, sizeof arguments, "towers.csv " BOUNDS_OPTION " %s", options);
    write_table("towers.csv", towers, SITE_COUNT);
    view = view_of(BOUNDS, WIDTH, HEIGHT);
    viewer_start(WIDTH, HEIGHT, arguments);
}

// A wall hangs from the top, two thirds of the way down.
static void open_room(uint8_t walls[MAP_CELLS], const char *arguments)
{
    char text[2 * MAP_CELLS] = "type octile\nheight 20\nwidth 30\nmap\n",
                  *end = text + strlen(text);
    for (int cell = 0; cell < MAP_CELLS; cell++) {
        walls[cell] = cell % MAP_WIDTH == 12 && cell / MAP_WIDTH < 14;
        *end++ = walls[cell] ? '@' : '.';
        if (cell % MAP_WIDTH == MAP_WIDTH - 1) *end++ = '\n';
    }
    scratch_write_text("room.map", text);
    view = view_of((vf_rect){0, 0, MAP_WIDTH, MAP_HEIGHT}, WIDTH, HEIGHT);
    view.y_sign = 1;
    viewer_start(WIDTH, HEIGHT, arguments);
}

static void drag(vf_point from, vf_point to)
{
    const pixel a = pixel_over(&view, from), b = pixel_over(&view, to);
    user_does("mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", a.x, a.y, b.x, b.y);
}

static double hue_of(uint32_t colour)
{
    const double red = colour >> 16, green = colour >> 8 & 0xff, blue = colour & 0xff;
    return atan2(sqrt(3) * (green - blue), 2 * red - green - blue);
}

// Whether many agents are in sight, and each that is not on a border has its region's hue.
static bool agents_have_region_colours(const double hues[SITE_COUNT], vf_diagram *diagram)
{
    const uint32_t *const pixels = screenshot();
    size_t seen = 0;
    for (pixel at = {20, 10}; at.y < HEIGHT - 10; at.y++) {
        for (at.x = 20; at.x < WIDTH - 20; at.x++) {
            const uint32_t colour = pixels[at.y * DESKTOP_WIDTH + at.x];
            if (!(colour & 0x808080)) continue;
            const vf_point point = point_under(&view, at);
            uint32_t region;
            float border;
            assert_ok(vf_diagram_locate(diagram, packed(&point, 1),
                                        &(vf_fields){&region, NULL, &border}));
            if (border > 1 && cos(hue_of(colour) - hues[region]) < 0.96) return false;
            seen++;
        }
    }
    return seen > 1000 && seen < WIDTH * HEIGHT / 3;
}

static void agents_wear_the_colour_of_their_region(void **state)
{
    (void)state;
    open_towers("--scene sites --agents 8000");
    user_does("key Tab b s");
    vf_diagram *const diagram = diagram_with(towers, SITE_COUNT, NO_WARP);
    assert_soon(shows_diagram(&view, diagram));
    double hues[SITE_COUNT];
    for (size_t id = 0; id < SITE_COUNT; id++) hues[id] = hue_of(colour_over(&view, towers[id]));

    user_does("key space 1 r b s");
    assert_soon(agents_have_region_colours(hues, diagram));
    const uint64_t paused = picture_sum();
    user_does("key period");
    assert_soon(picture_sum() != paused);
    assert_soon(agents_have_region_colours(hues, diagram));
}

static void agents_wear_the_colour_of_their_sites_team(void **state)
{
    (void)state;
    scratch_write_text("teams.csv", "x,y,team\n20,20,red\n61,33,red\n109,17,blue\n");
    view = view_of(BOUNDS, WIDTH, HEIGHT);
    viewer_start(WIDTH, HEIGHT, "teams.csv " BOUNDS_OPTION " --agents 8000");
    double hues[SITE_COUNT];
    for (size_t id = 0; id < 3; id++)
        hues[id] = hue_of(colour_over(&view, (vf_point){towers[id].x, 8}));
    assert_true(cos(hues[0] - hues[1]) > 0.99 && cos(hues[0] - hues[2]) < 0.5);
    user_does("key space 1 r b s");
    assert_soon(agents_have_region_colours(hues, diagram_with(towers, 3, NO_WARP)));
}

static bool agents_are_all_near(vf_point goal, float distance)
{
    const uint32_t *const pixels = screenshot();
    size_t seen = 0;
    for (pixel at = {20, 10}; at.y < HEIGHT - 10; at.y++) {
        for (at.x = 20; at.x < WIDTH - 20; at.x++) {
            if (!(pixels[at.y * DESKTOP_WIDTH + at.x] & 0x808080)) continue;
            const vf_point point = point_under(&view, at);
            if (hypotf(point.x - goal.x, point.y - goal.y) > distance) return false;
            seen++;
        }
    }
    return seen > 1000;
}

static void an_order_gathers_the_crowd_until_it_is_dismissed(void **state)
{
    (void)state;
    open_towers("--scene crowd --agents 40");
    user_does("key Tab r b s");
    const vf_point goal = {50, 40};
    const pixel at = pixel_over(&view, goal);
    user_does("mousemove %d %d keydown shift click 1 keyup shift", at.x, at.y);
    user_does("mousemove %d %d", DESKTOP_WIDTH - 1, 0);
    assert_soon(agents_are_all_near(goal, 36));
    user_does("key x");
    assert_soon(!agents_are_all_near(goal, 36));
}

static void the_drops_are_the_librarys(void **state)
{
    (void)state;
    vf_graph *graph = NULL;
    vf_disc fullest, smallest;
    size_t found = 0;
    assert_ok(vf_graph_create(diagram_with(towers, SITE_COUNT, NO_WARP), &graph));
    assert_ok(vf_graph_best_discs(graph, 26, &fullest, 1, &found));
    assert_ok(vf_graph_smallest_circles(graph, &smallest, 1, &found));
    vf_graph_destroy(graph);

    open_towers("--scene density");
    user_does("key Tab s key --repeat 34 --delay 1 u");
    assert_soon(facts_say("1: %u sites", fullest.count));
    assert_soon(colour_over(&view, (vf_point){fullest.centre.x + 26, fullest.centre.y}) == SKY);
    user_does("key k");
    assert_soon(colour_over(&view, (vf_point){smallest.centre.x + smallest.radius,
                                              smallest.centre.y}) == SKY);
}

static void assert_route_shown(vf_search *search, const vf_route_query *query)
{
    vf_route route;
    assert_ok(vf_search_find(search, query, &route));
    assert_true(route.outcome == VF_OUTCOME_FOUND && route.count > 2);
    assert_soon(facts_say("length: %.6g\nwaypoints: %u\n", route.length, route.count));
    assert_soon(colour_over(&view, route.points[route.count / 2]) == GOLD);
}

static void routes_among_towers_follow_their_ends_and_their_kind(void **state)
{
    (void)state;
    vf_graph *graph = NULL;
    vf_roadmap *roadmap = NULL;
    vf_search *search = NULL;
    assert_ok(vf_graph_create(diagram_with(towers, SITE_COUNT, NO_WARP), &graph));
    assert_ok(vf_roadmap_create(graph, &roadmap));
    assert_ok(vf_roadmap_create_search(roadmap, &search));

    open_towers("--scene routes");
    user_does("key Tab U U U U");
    vf_route_query query = vf_route_query_default();
    query.clearance = (float)sqrt(130.0 * 100 / SITE_COUNT) / 4;
    query.from = point_under(&view, (pixel){40, 30});
    query.to = point_under(&view, (pixel){250, 270});
    drag((vf_point){130.0f / 12, 90}, query.from);
    drag((vf_point){130 - 130.0f / 12, 10}, query.to);
    assert_route_shown(search, &query);

    user_does("key k k");
    query.kind = VF_ROUTE_SAFEST;
    assert_route_shown(search, &query);
    vf_search_destroy(search);
    vf_roadmap_destroy(roadmap);
    vf_graph_destroy(graph);
}

static vf_map *create_room(const uint8_t walls[MAP_CELLS])
{
    vf_map_options options = vf_map_options_default();
    options.width = MAP_WIDTH;
    options.height = MAP_HEIGHT;
    options.walls = walls;
    vf_map *map = NULL;
    assert_ok(vf_map_create(expected_context(), &options, &map));
    return map;
}

static void routes_go_round_a_maps_walls_and_painted_ones(void **state)
{
    (void)state;
    uint8_t cells[MAP_CELLS];
    open_room(cells, "room.map --scene routes");
    user_does("key Tab");
    vf_map *const map = create_room(cells);
    vf_search *search = NULL;
    assert_ok(vf_map_create_search(map, &search));

    vf_route_query query = vf_route_query_default();
    query.from = (vf_point){2.5f, 2};
    query.to = (vf_point){27.5f, 18};
    query.clearance = 0.15f;
    assert_route_shown(search, &query);

    user_does("key W");
    drag((vf_point){20.5f, 10.5f}, (vf_point){20.5f, 19.5f});
    const vf_edit wall = {.kind = VF_PLACE_OBSTACLE, .area = {20, 10, 21, 20}};
    assert_ok(vf_map_edit(map, &wall, 1));
    assert_route_shown(search, &query);
    vf_search_destroy(search);
    vf_map_destroy(map);
}

static bool shows_flood(const uint8_t walls[MAP_CELLS], const vf_flood_site sites[2])
{
    vf_map *const map = create_room(walls);
    vf_flood *flood = NULL;
    uint32_t regions[MAP_CELLS];
    assert_ok(vf_flood_create(map, NULL, &flood));
    assert_ok(vf_flood_set_sites(flood, sites, 2));
    assert_ok(vf_flood_read(flood, NULL, &(vf_flood_fields){.regions = regions}));
    vf_flood_destroy(flood);
    vf_map_destroy(map);

    // One colour for each site's cells, and one for the walls. A site's pin hides its own cell.
    const uint32_t *const pixels = screenshot();
    uint32_t colours[3] = {0};
    for (int cell = 0; cell < MAP_CELLS; cell++) {
        const vf_point middle = {(float)(cell % MAP_WIDTH) + 0.5f,
                                 floorf((float)cell / MAP_WIDTH) + 0.5f};
        const uint32_t kind = walls[cell] ? 2 : regions[cell];
        if (kind < 2 && middle.x == sites[kind].position.x && middle.y == sites[kind].position.y)
            continue;
        const pixel at = pixel_over(&view, middle);
        if (!colours[kind]) colours[kind] = pixels[at.y * DESKTOP_WIDTH + at.x];
        if (colours[kind] != pixels[at.y * DESKTOP_WIDTH + at.x]) return false;
    }
    return colours[0] != colours[1] && colours[0] != colours[2] && colours[1] != colours[2];
}

static void territories_follow_painted_walls(void **state)
{
    (void)state;
    uint8_t walls[MAP_CELLS], painted[MAP_CELLS];
    open_room(walls, "room.map --sites 0 --agents 100");
    const vf_flood_site sites[] = {{.position = {4.5f, 3.5f}}, {.position = {24.5f, 4.5f}}};
    for (int id = 0; id < 2; id++) {
        const pixel at = pixel_over(&view, sites[id].position);
        user_does("mousemove %d %d keydown shift click 1 keyup shift", at.x, at.y);
    }
    user_does("key Tab a b d W");
    assert_soon(shows_flood(walls, sites));

    memcpy(painted, walls, MAP_CELLS);
    memset(painted + 9 * MAP_WIDTH + 15, 1, 15);
    drag((vf_point){15.5f, 9.5f}, (vf_point){29.5f, 9.5f});
    assert_soon(shows_flood(painted, sites));
    user_does("key ctrl+z");
    assert_soon(shows_flood(walls, sites));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        THEN_QUIT(agents_wear_the_colour_of_their_region),
        THEN_QUIT(agents_wear_the_colour_of_their_sites_team),
        THEN_QUIT(an_order_gathers_the_crowd_until_it_is_dismissed),
        THEN_QUIT(the_drops_are_the_librarys),
        THEN_QUIT(routes_among_towers_follow_their_ends_and_their_kind),
        THEN_QUIT(routes_go_round_a_maps_walls_and_painted_ones),
        THEN_QUIT(territories_follow_painted_walls),
    };
    return cmocka_run_group_tests(tests, desktop_open, expected_close);
}
