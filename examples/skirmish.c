// The spatial side of a strategy game's tick. Two armies look for their nearest enemies, find their
// way through the gaps in a wall, fight, and hold ground.
#include <voroflood/voroflood.h>

#include <stdio.h>

enum {
    UNITS = 300,
    SIDE = 64, // Of the map, in cells and in world units.
    MOST_TICKS = 2000
};

static const float radius = 0.3f, speed = 2, range = 1.5f, tick_seconds = 0.25f;

typedef struct unit {
    vf_point at, velocity, waypoint;
    int team, health;
    bool is_alive;
    bool is_fighting;
} unit;

typedef struct battle {
    unit units[UNITS];
    vf_context *context;
    vf_diagram *diagram;
    vf_map *map;
    vf_search *search;
} battle;

static void deploy(unit *units)
{
    for (int i = 0; i < UNITS; i++) {
        const int team = i >= 170, file = i % 25, rank = i / 25;
        const float depth = (float)(team ? 50 + rank : 4 + rank);
        units[i] =
            (unit){{depth, 8 + 2 * (float)file}, .team = team, .health = 10, .is_alive = true};
    }
}

static vf_status open_battle(battle *field)
{
    static uint8_t cells[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) cells[y][SIDE / 2] = y % 24 > 4;
    deploy(field->units);

    vf_diagram_options world = vf_diagram_options_default();
    world.bounds = (vf_rect){0, 0, SIDE, SIDE};
    const vf_map_options ground = {
        .width = SIDE, .height = SIDE, .cell_size = 1, .walls = cells[0]};
    vf_status status = vf_context_create(NULL, &field->context);
    if (status == VF_OK) status = vf_diagram_create(field->context, &world, &field->diagram);
    if (status == VF_OK) status = vf_map_create(field->context, &ground, &field->map);
    if (status == VF_OK) status = vf_map_create_search(field->map, &field->search);
    return status;
}

static void close_battle(battle *field)
{
    vf_search_destroy(field->search);
    vf_map_destroy(field->map);
    vf_diagram_destroy(field->diagram);
    vf_context_destroy(field->context);
}

// Each unit strikes its nearest enemy if that is in range, and otherwise finds a way to it.
static vf_status fight(battle *field)
{
    uint32_t enemies[UNITS];
    float distances[UNITS];
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    vf_status status = vf_diagram_nearest(field->diagram, &query, 1, enemies, distances);

    static vf_route_query orders[UNITS];
    unit *walkers[UNITS];
    size_t count = 0;
    for (size_t i = 0; i < UNITS && status == VF_OK; i++) {
        unit *own = &field->units[i];
        own->waypoint = own->at;
        own->is_fighting = distances[i] <= range;
        if (enemies[i] == VF_NO_REGION) continue;
        unit *enemy = &field->units[enemies[i]];
        if (own->is_fighting) {
            enemy->is_alive = --enemy->health > 0;
            continue;
        }
        orders[count] = vf_route_query_default();
        orders[count].from = own->at;
        orders[count].to = enemy->at;
        orders[count].clearance = radius;
        orders[count].snap = true;
        walkers[count++] = own;
    }

    static vf_route routes[UNITS];
    if (status == VF_OK) status = vf_search_find_all(field->search, orders, count, routes);
    for (size_t i = 0; i < count && status == VF_OK; i++)
        if (routes[i].count > 1) walkers[i]->waypoint = routes[i].points[1];
    return status;
}

// Those who fight hold their ground, and the others walk round them and over the dead.
static vf_status march(battle *field, int tick)
{
    unit *units = field->units;
    const vf_crowd crowd = {
        .count = UNITS,
        .positions = VF_FLOAT_COLUMN(units, at.x),
        .velocities = VF_FLOAT_COLUMN(units, velocity.x),
        .goals = VF_FLOAT_COLUMN(units, waypoint.x),
        .active = VF_COLUMN(units, is_alive),
        .holding = VF_COLUMN(units, is_fighting),
        .radius = radius,
        .speed = speed,
        .map = field->map,
    };
    return vf_crowd_step(field->context, &crowd, tick * (double)tick_seconds, tick_seconds);
}

// Writes how many cells each army holds.
static vf_status count_ground(battle *field, int ground[2])
{
    static uint8_t minimap[SIDE * SIDE];
    vf_raster_options raster = vf_raster_options_default();
    raster.width = raster.height = SIDE;
    const vf_status status = vf_diagram_rasterize_teams(field->diagram, &raster, 8, minimap);
    ground[0] = ground[1] = 0;
    for (size_t i = 0; i < sizeof minimap && status == VF_OK; i++)
        if (minimap[i] != VF_NO_TEAM) ground[minimap[i]]++;
    return status;
}

static vf_status play(battle *field)
{
    const unit *units = field->units;
    const vf_points places = {.xy = &units->at.x, .count = UNITS, .stride = sizeof *units};
    const vf_roster roster = {.teams = VF_COLUMN(units, team),
                              .active = VF_COLUMN(units, is_alive)};
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        int ground[2];
        vf_status status = vf_diagram_set_units(field->diagram, places, &roster);
        if (status == VF_OK) status = count_ground(field, ground);
        if (status == VF_OK) status = fight(field);
        if (status == VF_OK) status = march(field, tick);
        if (status != VF_OK) return status;

        if (tick % 20 == 0) printf("tick %d: %d cells against %d\n", tick, ground[0], ground[1]);
        if (ground[0] == 0 || ground[1] == 0) {
            printf("army %d wins after %d ticks\n", ground[0] == 0, tick);
            break;
        }
    }
    return VF_OK;
}

int main(void)
{
    static battle field;
    vf_status status = open_battle(&field);
    if (status == VF_OK) status = play(&field);
    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    close_battle(&field);
    return status != VF_OK;
}
