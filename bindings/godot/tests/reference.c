// Carries on from a moment of the demo's battle in C. scene_test.gd saves that moment in the
// working folder, an array a file, and compares its own answers with those that this program saves.
#include <voroflood/voroflood.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    COLUMNS = 128,
    ROWS = 72,
    CELLS = COLUMNS * ROWS,
    UNITS = 480,
    TOWERS = 13,
    STEPS = 30,
};

static const vf_rect field = {0, 0, 1280, 720};
static const vf_point goal = {1000, 620};
static const float radius = 5, tick_seconds = 1.0f / 60;

static vf_point positions[UNITS], velocities[UNITS], goals[UNITS], towers[TOWERS];
static int32_t teams[UNITS], flood_ids[UNITS];
static uint8_t active[UNITS], holding[UNITS];
static float costs[CELLS];

static void check(vf_status status)
{
    if (status == VF_OK) return;
    fprintf(stderr, "%s\n", vf_last_error());
    exit(EXIT_FAILURE);
}

static void finish_file(FILE *file, bool is_whole, const char *name)
{
    if (file && fclose(file) == 0 && is_whole) return;
    perror(name);
    exit(EXIT_FAILURE);
}

static void load(const char *name, void *data, size_t size)
{
    FILE *file = fopen(name, "rb");
    finish_file(file, file && fread(data, size, 1, file) == 1, name);
}

static void save(const char *name, const void *data, size_t size)
{
    FILE *file = fopen(name, "wb");
    finish_file(file, file && fwrite(data, size, 1, file) == 1, name);
}

#define LOAD(array) load(#array ".in", array, sizeof(array))
#define SAVE(array) save(#array ".out", array, sizeof(array))

static void rasterize_land(vf_context *context)
{
    static uint32_t regions[CELLS];
    static float borders[CELLS];
    const vf_diagram_options options = {field, {.amplitude = 30, .wavelength = 140, .octaves = 3}};
    const vf_raster_options raster = {.width = COLUMNS, .height = ROWS};
    vf_diagram *land;
    check(vf_diagram_create(context, &options, &land));
    check(vf_diagram_set_sites(land, (vf_points){.xy = &towers->x, .count = TOWERS}));
    check(vf_diagram_rasterize(land, &raster, &(vf_fields){regions, .borders = borders}));
    SAVE(regions);
    SAVE(borders);
    vf_diagram_destroy(land);
}

static vf_point find_route(vf_map *map)
{
    vf_route_query query = vf_route_query_default();
    query.from = positions[0];
    query.to = goal;
    query.clearance = radius;
    query.snap = true;
    vf_search *search;
    vf_route route;
    check(vf_map_create_search(map, &search));
    check(vf_search_find(search, &query, &route));
    save("route.out", route.points, route.count * sizeof *route.points);
    const vf_point end = route.points[route.count - 1];
    vf_search_destroy(search);
    return end;
}

// The first army is sent to the goal.
static void march(vf_context *context, vf_map *map)
{
    const vf_point end = find_route(map);
    vf_flood_options options = vf_flood_options_default();
    options.radius = radius;
    vf_flood *flood;
    check(vf_flood_create(map, &options, &flood));
    check(vf_flood_set_sites(flood, &(vf_flood_site){.position = end}, 1));

    const vf_crowd crowd = {
        .count = UNITS,
        .positions = {.first = &positions->x},
        .velocities = {.first = &velocities->x},
        .goals = {.first = &goals->x},
        .radius = radius,
        .speed = 60,
        .active = {.first = active, .size = sizeof *active},
        .holding = {.first = holding, .size = sizeof *holding},
        .map = map,
        .floods = &flood,
        .flood_count = 1,
        .flood_ids = {.first = flood_ids, .size = sizeof *flood_ids},
    };
    vf_formation_options order = vf_formation_options_default();
    order.goal = end;
    order.shape = VF_FORMATION_BOX;
    check(vf_crowd_form_up(context, &crowd, NULL, UNITS / 2, &order));
    for (int i = 0; i < STEPS; i++)
        check(vf_crowd_step(context, &crowd, i * (double)tick_seconds, tick_seconds));
    SAVE(goals);
    SAVE(positions);
    SAVE(velocities);
    vf_flood_destroy(flood);
}

static void find_enemies(vf_context *context, const vf_map *map)
{
    static uint32_t enemies[3 * UNITS];
    const vf_roster roster = {.teams = {.first = teams, .size = sizeof *teams},
                              .active = {.first = active, .size = sizeof *active}};
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    vf_diagram *units;
    check(vf_diagram_create(context, NULL, &units));
    check(vf_diagram_set_units(units, (vf_points){.xy = &positions->x, .count = UNITS}, &roster));
    check(vf_map_nearest_in_sight(map, units, &query, 3, enemies, NULL));
    SAVE(enemies);
    vf_diagram_destroy(units);
}

int main(void)
{
    LOAD(positions);
    LOAD(velocities);
    LOAD(goals);
    LOAD(towers);
    LOAD(teams);
    LOAD(flood_ids);
    LOAD(active);
    LOAD(holding);
    LOAD(costs);

    const vf_map_options ground = {COLUMNS, ROWS, .cell_size = 10, .costs = costs};
    vf_context *context;
    vf_map *map;
    check(vf_context_create(&(vf_context_options){.threads = 1}, &context));
    check(vf_map_create(context, &ground, &map));
    rasterize_land(context);
    march(context, map);
    find_enemies(context, map);
    vf_map_destroy(map);
    vf_context_destroy(context);
    return EXIT_SUCCESS;
}
