// A strategy game's map. Units of four sizes march through their own gate into a walled yard,
// while a hut goes up in their midst and a messenger's stored route is checked against it.
#include <voroflood/voroflood.h>

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 60,
    HEIGHT = 30,
    SIZES = 4,
    SQUAD = 12, // Units of one size.
    BLUE = 1,
    HUT_TICK = 20,
    TICKS_PER_SWAP = 4,
    MOST_TICKS = 600,
};

// The game's own ids, for obstacles and links.
enum {
    WALL = 100,
    HUT,
    GATE
};

static const float radii[SIZES] = {0.3f, 0.6f, 1, 1.6f}, stride = 0.25f;
static const vf_point gate_outside = {37.5f, 15}, gate_inside = {43.5f, 15};

typedef struct squad {
    float radius;
    vf_point units[SQUAD];
    vf_flood *flood;
    size_t arrived;
} squad;

typedef struct world {
    vf_context *context;
    vf_map *map;
    vf_search *search, *messenger;
    squad squads[SIZES];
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

static vf_status give_order(world *game, squad *group, vf_point click)
{
    vf_flood_options options = vf_flood_options_default();
    options.radius = group->radius;
    options.team = BLUE;
    options.is_double_buffered = true;
    vf_flood_site goal = {.position = click};
    vf_status status = snap(game->search, group->radius, &goal.position);
    if (status == VF_OK) status = vf_flood_create(game->map, &options, &group->flood);
    if (status == VF_OK) status = vf_flood_set_sites(group->flood, &goal, 1);
    if (status == VF_OK) status = vf_flood_submit(group->flood);
    return status;
}

// Every player calls this on the same ticks, so all see each change at the same time.
static vf_status refresh(vf_flood *flood)
{
    const vf_status status = vf_flood_swap(flood);
    return status == VF_OK ? vf_flood_submit(flood) : status;
}

static vf_point far_end(vf_point one, vf_point other, vf_point from)
{
    const bool is_at_one =
        hypotf(one.x - from.x, one.y - from.y) < hypotf(other.x - from.x, other.y - from.y);
    return is_at_one ? other : one;
}

static vf_status march(const vf_map *map, squad *group)
{
    vf_point ways[SQUAD];
    uint32_t links[SQUAD];
    float costs[SQUAD];
    const vf_points agents = {.xy = &group->units->x, .count = SQUAD};
    const vf_flood_fields out = {.costs = costs, .directions = ways, .links = links};
    vf_status status = vf_flood_locate(group->flood, agents, &out);
    if (status != VF_OK) return status;

    // The flood may not know of a new building yet, so a ray keeps each unit's centre out of it.
    vf_point wanted[SQUAD], stops[SQUAD];
    for (size_t i = 0; i < SQUAD; i++)
        wanted[i] = (vf_point){group->units[i].x + stride * ways[i].x,
                               group->units[i].y + stride * ways[i].y};
    status =
        vf_map_cast(map, agents, (vf_points){&wanted->x, SQUAD, 0}, 0, &(vf_hits){.stops = stops});
    for (size_t i = 0; i < SQUAD && status == VF_OK; i++)
        group->units[i] =
            links[i] == GATE ? far_end(gate_outside, gate_inside, stops[i]) : stops[i];

    group->arrived = 0;
    for (size_t i = 0; i < SQUAD; i++) group->arrived += costs[i] == 0;
    return status;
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
    for (squad *group = game->squads; group < game->squads + SIZES; group++)
        for (size_t i = 0; i < SQUAD && status == VF_OK; i++)
            status = snap(game->search, group->radius, &group->units[i]);

    return status;
}

static vf_status play(world *game)
{
    // A route lasts until its search's next call, so the messenger has a search of its own.
    vf_route_query errand = vf_route_query_default();
    errand.from = (vf_point){2, 15};
    errand.to = (vf_point){50, 15};
    errand.team = BLUE;
    vf_route route;
    vf_status status = vf_search_find(game->messenger, &errand, &route);

    for (int tick = 0; tick < MOST_TICKS && status == VF_OK; tick++) {
        if (tick == HUT_TICK) status = raise_hut(game);
        if (!is_still_clear(game->map, &route) && status == VF_OK) {
            printf("tick %d: the messenger needs a new route\n", tick);
            status = vf_search_find(game->messenger, &errand, &route);
        }
        for (squad *group = game->squads; group < game->squads + SIZES && status == VF_OK;
             group++) {
            if (tick % TICKS_PER_SWAP == 0) status = refresh(group->flood);
            if (status == VF_OK) status = march(game->map, group);
        }
    }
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
    for (size_t size = 0; size < SIZES && status == VF_OK; size++) {
        squad *group = &game.squads[size];
        group->radius = radii[size];
        for (size_t i = 0; i < SQUAD; i++)
            group->units[i] = (vf_point){3 + (float)size * 2, 4 + (float)i * 2};
        status = give_order(&game, group, (vf_point){59.9f, 25});
    }
    if (status == VF_OK) status = play(&game);
    if (status == VF_OK) status = keep_watch(&game);
    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());

    for (squad *group = game.squads; group < game.squads + SIZES; group++) {
        printf("radius %g: %zu arrived\n", group->radius, group->arrived);
        vf_flood_destroy(group->flood);
    }
    vf_search_destroy(game.messenger);
    vf_search_destroy(game.search);
    vf_map_destroy(game.map);
    vf_context_destroy(game.context);
    return status != VF_OK;
}
