// Two players of a lockstep game each record the match, in which two squads fight for a bridge. The
// second player's game has a bug, so they part:  example_lockstep host.vfrec guest.vfrec
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    WIDTH = 48,
    HEIGHT = 28,
    TEAMS = 2,
    SQUAD = 40,
    UNITS = TEAMS * SQUAD,
    SCOUT = 0, // Follows a route of its own. The others follow their team's flood.
    CART_TICK = 60,
    BUG_TICK = 90,
    TICKS = 240,
};

typedef struct unit {
    vf_point at, velocity, goal;
    float speed;
    int team, flood;
} unit;

typedef struct game {
    vf_context *context;
    vf_recorder *recorder;
    vf_diagram *diagram;
    vf_map *map;
    vf_search *search;
    vf_flood *floods[TEAMS];
    unit units[UNITS];
} game;

static vf_status build_world(game *world)
{
    const vf_map_options ground = {.width = WIDTH, .height = HEIGHT, .cell_size = 1};
    const vf_edit edits[] = {
        {VF_FILL_GROUND, .area = {18, 18, 30, 28}, .cost = 4}, // A marsh, and a river through it.
        {VF_PLACE_OBSTACLE, 1, .area = {22, 0, 26, 10}},
        {VF_PLACE_OBSTACLE, 2, .area = {22, 16, 26, 24}},
    };
    const vf_diagram_options field = {.bounds = {0, 0, WIDTH, HEIGHT}};
    vf_status status = vf_diagram_create(world->context, &field, &world->diagram);
    if (status == VF_OK) status = vf_map_create(world->context, &ground, &world->map);
    if (status == VF_OK) status = vf_map_edit(world->map, edits, sizeof edits / sizeof *edits);
    if (status == VF_OK) status = vf_map_create_search(world->map, &world->search);

    vf_flood_options walkers = vf_flood_options_default();
    walkers.radius = 0.4f;
    for (int team = 0; team < TEAMS && status == VF_OK; team++) {
        const vf_flood_site camp = {.position = {team ? 5 : WIDTH - 5, team ? 6 : 20}};
        status = vf_flood_create(world->map, &walkers, &world->floods[team]);
        if (status == VF_OK) status = vf_flood_set_sites(world->floods[team], &camp, 1);
    }
    return status;
}

static vf_status muster(game *world)
{
    for (int i = 0; i < UNITS; i++) {
        const int team = i / SQUAD, rank = i % SQUAD / 8, file = i % 8;
        const vf_point at = {(float)(team ? WIDTH - 12 + rank : 12 - rank), 6 + 1.5f * (float)file};
        world->units[i] = (unit){at, .speed = 2, .team = team, .flood = i == SCOUT ? -1 : team};
    }
    vf_status status = vf_recorder_set_name(world->recorder, VF_NAME_TEAM, 0, "Lancaster");
    if (status == VF_OK) status = vf_recorder_set_name(world->recorder, VF_NAME_TEAM, 1, "York");
    if (status == VF_OK)
        status = vf_recorder_set_name(world->recorder, VF_NAME_AGENT, SCOUT, "Scout");
    if (status == VF_OK)
        status = vf_recorder_set_name(world->recorder, VF_NAME_AGENT, 44, "Captain");
    return status;
}

static vf_status steer_scout(game *world)
{
    unit *scout = &world->units[SCOUT];
    vf_route_query query = vf_route_query_default();
    query.from = scout->at;
    query.to = (vf_point){44, 3};
    query.clearance = 0.6f;
    query.snap = true;
    vf_route route;
    const vf_status status = vf_search_find(world->search, &query, &route);
    if (status == VF_OK && route.count > 0)
        scout->goal = route.points[route.count > 2 ? 2 : route.count - 1];
    return status;
}

// Units slow down while an enemy is near.
static vf_status fight(game *world)
{
    unit *units = world->units;
    const vf_points places = {&units->at.x, UNITS, sizeof *units};
    vf_query query = vf_query_among_sites(VF_ENEMIES);
    query.reach = 2;
    uint32_t foes[UNITS];
    vf_status status =
        vf_diagram_set_units(world->diagram, places, &(vf_roster){.teams = VF_COLUMN(units, team)});
    if (status == VF_OK) status = vf_diagram_nearest(world->diagram, &query, 1, foes, NULL);
    for (int i = 0; i < UNITS && status == VF_OK; i++)
        units[i].speed = foes[i] == VF_NO_REGION ? 2 : 1.5f;
    return status;
}

static vf_status play_tick(game *world, uint64_t tick, bool has_bug)
{
    unit *units = world->units;
    const vf_edit cart = {VF_PLACE_OBSTACLE, 3, .area = {31, 12, 33, 14}};
    const vf_crowd crowd = {.count = UNITS,
                            .positions = VF_FLOAT_COLUMN(units, at.x),
                            .velocities = VF_FLOAT_COLUMN(units, velocity.x),
                            .speeds = VF_FLOAT_COLUMN(units, speed),
                            .radius = 0.4f,
                            .goals = VF_FLOAT_COLUMN(units, goal.x),
                            .map = world->map,
                            .floods = world->floods,
                            .flood_count = TEAMS,
                            .flood_ids = VF_COLUMN(units, flood)};
    vf_status status = tick == CART_TICK ? vf_map_edit(world->map, &cart, 1) : VF_OK;
    if (status == VF_OK) status = steer_scout(world);
    if (status == VF_OK) status = fight(world);
    if (has_bug && tick == BUG_TICK) units[44].speed += 0.125f;
    return status == VF_OK ? vf_crowd_step(world->context, &crowd, 0.1 * (double)tick, 0.1f)
                           : status;
}

static bool write_to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
}

static vf_status play(game *world, FILE *file, bool has_bug)
{
    vf_status status = vf_recorder_create(world->context, NULL, &world->recorder);
    if (status == VF_OK) status = build_world(world);
    if (status == VF_OK) status = muster(world);

    const vf_writer writer = {write_to_file, file};
    uint64_t cursor = 0;
    for (uint64_t tick = 0; tick < TICKS && status == VF_OK; tick++) {
        status = play_tick(world, tick, has_bug);
        if (status == VF_OK) status = vf_recorder_end_frame(world->recorder, tick);
        if (status == VF_OK) status = vf_recorder_write(world->recorder, &writer, &cursor);
    }
    return status;
}

static bool record_player(const char *path, bool has_bug)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return false;
    }
    game world = {0};
    vf_status status = vf_context_create(NULL, &world.context);
    if (status == VF_OK) status = play(&world, file, has_bug);
    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());

    for (int team = 0; team < TEAMS; team++) vf_flood_destroy(world.floods[team]);
    vf_search_destroy(world.search);
    vf_map_destroy(world.map);
    vf_diagram_destroy(world.diagram);
    vf_recorder_destroy(world.recorder);
    vf_context_destroy(world.context);
    return fclose(file) == 0 && status == VF_OK;
}

int main(int argc, char **argv)
{
    const char *host = argc > 1 ? argv[1] : "host.vfrec",
               *guest = argc > 2 ? argv[2] : "guest.vfrec";
    if (!record_player(host, false) || !record_player(guest, true)) return 1;
    printf("find the desync with: voroflood diff %s %s\n", host, guest);
    return 0;
}
