// A strategy game's map. Units of four sizes march through their own gate into a walled yard and
// form up, while a hut goes up in their midst and a messenger's stored route is checked against it.
#include <voroflood/voroflood.h>

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 60,
    HEIGHT = 30,
    SIZES = 4,
    SQUAD = 12, // Units of one size.
    UNITS = SIZES * SQUAD,
    BLUE = 1,
    HUT_TICK = 20,
    TICKS_PER_SWAP = 4,
    MOST_TICKS = 10000,
    PARADE_TICKS = 600,
};

// The game's own ids, for obstacles and links.
enum {
    WALL = 100,
    HUT,
    GATE
};

static const float radii[SIZES] = {0.3f, 0.6f, 1, 1.6f}, tick_seconds = 0.1f;
static const vf_point gate_outside = {37.5f, 15}, gate_inside = {43.5f, 15};

typedef struct unit {
    vf_point at, velocity, goal;
    float radius;
    int squad;
} unit;

typedef struct world {
    vf_context *context;
    vf_map *map;
    vf_search *search, *messenger;
    vf_flood *floods[SIZES]; // One a squad.
    unit units[UNITS];
    vf_crowd crowd;
} world;

static vf_status build_yard(vf_map *map)
{
    vf_map_link gate = vf_map_link_between(gate_outside, gate_inside);
    gate.teams = 1 << BLUE;
    const vf_edit edits[] = {
        {VF_FILL_GROUND, .area = {0, 13, 40, 17}, .cost = 0.5f}, // A road.
        {VF_PLACE_OBSTACLE, WALL, .area = {40, 0, 41, HEIGHT}},
        {VF_FILL_GROUND, .area = {25, 0, 26, 14}, .cost = INFINITY}, // A cliff with a narrow pass.
        {VF_FILL_GROUND, .area = {25, 16, 26, 25}, .cost = INFINITY},
        {VF_PLACE_LINK, GATE, .link = gate},
    };
    return vf_map_edit(map, edits, sizeof edits / sizeof *edits);
}

static void muster(world *game)
{
    unit *units = game->units;
    for (int i = 0; i < UNITS; i++) {
        const int squad = i / SQUAD, rank = i % SQUAD / 6, file = i % 6;
        const vf_point at = {2 + (float)(squad * 2 + rank) * 2.9f,
                             3 + (float)(file * 4 + rank * 2)};
        units[i] = (unit){at, .radius = radii[squad], .squad = squad};
    }
    game->crowd = (vf_crowd){
        .count = UNITS,
        .positions = VF_FLOAT_COLUMN(units, at.x),
        .velocities = VF_FLOAT_COLUMN(units, velocity.x),
        .goals = VF_FLOAT_COLUMN(units, goal.x),
        .radii = VF_FLOAT_COLUMN(units, radius),
        .speed = 2.5f,
        .map = game->map,
        .floods = game->floods,
        .flood_count = SIZES,
        .flood_ids = VF_COLUMN(units, squad),
    };
}

// Moves a point to the nearest place where a unit fits, if it does not fit there already.
static vf_status snap(vf_search *search, float radius, vf_point *point)
{
    vf_route_query query = vf_route_query_default();
    query.from = query.to = *point;
    query.clearance = radius;
    query.snap = true;
    vf_route route;
    const vf_status status = vf_search_find(search, &query, &route);
    if (status == VF_OK && route.outcome == VF_OUTCOME_FOUND) *point = route.points[0];
    return status;
}

static vf_status give_order(world *game, float radius, vf_point click, vf_flood **flood)
{
    vf_flood_options options = vf_flood_options_default();
    options.radius = radius;
    options.team = BLUE;
    options.is_double_buffered = true;
    vf_flood_site goal = {.position = click};
    vf_status status = snap(game->search, radius, &goal.position);
    if (status == VF_OK) status = vf_flood_create(game->map, &options, flood);
    if (status == VF_OK) status = vf_flood_set_sites(*flood, &goal, 1);
    if (status == VF_OK) status = vf_flood_submit(*flood);
    return status;
}

// Every player calls this on the same ticks, so all see each change at the same time.
static vf_status refresh(vf_flood *flood)
{
    const vf_status status = vf_flood_swap(flood);
    return status == VF_OK ? vf_flood_submit(flood) : status;
}

// The step brings units to a link, and the game carries over those that touch it.
static void pass_gate(unit *units)
{
    for (unit *each = units; each < units + UNITS; each++)
        if (hypotf(each->at.x - gate_outside.x, each->at.y - gate_outside.y) < each->radius + 1)
            each->at = gate_inside;
}

static int count_in_yard(const world *game)
{
    int count = 0;
    for (size_t i = 0; i < UNITS; i++) count += game->units[i].at.x > 41;
    return count;
}

// Checks each part of a route between its links.
static bool is_still_clear(const vf_map *map, const vf_route *route)
{
    for (uint32_t first = 0, last = 0; last < route->count; last++) {
        if (last + 1 < route->count && (!route->links || route->links[last] == VF_NO_LINK))
            continue;
        const vf_points part = {.xy = &route->points[first].x, .count = last + 1 - first};
        if (!vf_map_is_clear(map, part, route->clearance)) return false;
        first = last + 1;
    }
    return true;
}

static vf_status raise_hut(world *game)
{
    const vf_edit hut = {VF_PLACE_OBSTACLE, HUT, .area = {9, 12, 13, 18}};
    vf_status status = vf_map_edit(game->map, &hut, 1);
    for (unit *each = game->units; each < game->units + UNITS && status == VF_OK; each++)
        status = snap(game->search, each->radius, &each->at);
    return status;
}

static vf_status march(world *game)
{
    // A route lasts until its search's next call, so the messenger has a search of its own.
    vf_route_query errand = vf_route_query_default();
    errand.from = (vf_point){2, 15};
    errand.to = (vf_point){50, 15};
    errand.team = BLUE;
    vf_route route;
    vf_status status = vf_search_find(game->messenger, &errand, &route);

    for (int tick = 0; tick < MOST_TICKS && count_in_yard(game) < UNITS && status == VF_OK;
         tick++) {
        if (tick == HUT_TICK) status = raise_hut(game);
        if (!is_still_clear(game->map, &route) && status == VF_OK) {
            printf("tick %d: the messenger needs a new route\n", tick);
            status = vf_search_find(game->messenger, &errand, &route);
        }
        for (size_t i = 0; i < SIZES && tick % TICKS_PER_SWAP == 0 && status == VF_OK; i++)
            status = refresh(game->floods[i]);
        if (status == VF_OK)
            status = vf_crowd_step(game->context, &game->crowd, tick * (double)tick_seconds,
                                   tick_seconds);
        pass_gate(game->units);
    }
    return status;
}

static vf_status parade(world *game)
{
    vf_formation_options order = vf_formation_options_default();
    order.goal = (vf_point){50, 15};
    order.shape = VF_FORMATION_BOX;
    order.team = BLUE;
    vf_status status = vf_crowd_form_up(game->context, &game->crowd, NULL, UNITS, &order);

    game->crowd.flood_count = 0; // A flood would come before a unit's goal.
    for (int tick = 0; tick < PARADE_TICKS && status == VF_OK; tick++)
        status =
            vf_crowd_step(game->context, &game->crowd, tick * (double)tick_seconds, tick_seconds);
    if (status == VF_OK) printf("%d of %d units are in the yard\n", count_in_yard(game), UNITS);
    return status;
}

// A guard in the yard looks for intruders, of whom the nearest is behind the wall.
static vf_status keep_watch(const world *game)
{
    static const vf_point guard = {42, 5}, intruders[] = {{39, 5}, {50, 9}};
    vf_diagram *diagram = NULL;
    uint32_t seen;
    vf_query query = vf_query_from((vf_points){&guard.x, 1, 0});
    query.reach = 20;
    vf_status status = vf_diagram_create(game->context, NULL, &diagram);
    if (status == VF_OK) status = vf_diagram_set_sites(diagram, (vf_points){&intruders->x, 2, 0});
    if (status == VF_OK)
        status = vf_map_nearest_in_sight(game->map, diagram, &query, 1, &seen, NULL);
    if (status == VF_OK) printf("the guard sees intruder %u\n", seen);
    vf_diagram_destroy(diagram);
    return status;
}

int main(void)
{
    static world game;
    const vf_map_options ground = {.width = WIDTH, .height = HEIGHT, .cell_size = 1};
    vf_status status = vf_context_create(NULL, &game.context);
    if (status == VF_OK) status = vf_map_create(game.context, &ground, &game.map);
    if (status == VF_OK) status = build_yard(game.map);
    if (status == VF_OK) status = vf_map_create_search(game.map, &game.search);
    if (status == VF_OK) status = vf_map_create_search(game.map, &game.messenger);
    muster(&game);
    for (size_t i = 0; i < SIZES && status == VF_OK; i++)
        status = give_order(&game, radii[i], (vf_point){59.9f, 25}, &game.floods[i]);
    if (status == VF_OK) status = march(&game);
    if (status == VF_OK) status = parade(&game);
    if (status == VF_OK) status = keep_watch(&game);
    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());

    for (size_t i = 0; i < SIZES; i++) vf_flood_destroy(game.floods[i]);
    vf_search_destroy(game.messenger);
    vf_search_destroy(game.search);
    vf_map_destroy(game.map);
    vf_context_destroy(game.context);
    return status != VF_OK;
}
