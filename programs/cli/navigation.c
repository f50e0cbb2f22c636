#include "cli/navigation.h"

#include "io/array.h"

#include <math.h>

enum {
    MIN_FLOOD_GROUP = 8,            ///< For fewer agents, routes are cheaper.
    FLOOD_BYTES_PER_CELL = 20 + 48, ///< In the host's memory, and in a device's.
    FLOOD_BUDGET = 1 << 30,         ///< In bytes, for all of them.
    MAX_REVIEWED_FLOODS = 8,        ///< With more, flooding again for queues would take too long.
    QUEUE_REVIEW_PERIOD = 10,       ///< In radii walked.
    WAYPOINT_REACH = 4, ///< In radii. Over costs, an agent looks past only a waypoint so near.
};

typedef struct cli_plan {
    vf_point *waypoints;
    uint32_t count, next;
    vf_point aim;       ///< At or beside the next waypoint.
    float until_review; ///< How far the agent could walk before it checks its way again.
    int16_t flood;      ///< Its group's, which it follows wherever that reaches it.
    bool fits_nowhere;
} cli_plan;

float cli_distance(vf_point a, vf_point b)
{
    const float dx = b.x - a.x, dy = b.y - a.y;
    return sqrtf(dx * dx + dy * dy);
}

// Routes

static bool can_slide(const vf_map *map, vf_point from, vf_point to, float radius)
{
    const float line[] = {from.x, from.y, to.x, to.y};
    return vf_map_is_clear(map, (vf_points){.xy = line, .count = 2}, radius);
}

static bool find_route(app_call *call, vf_search *search, cli_agent *agent, cli_plan *plan)
{
    vf_route_query query = vf_route_query_default();
    query.from = agent->position;
    query.to = agent->destination;
    query.clearance = agent->radius;
    query.snap = true;
    vf_route route;
    if (!app_check(call, vf_search_find(search, &query, &route))) return false;

    // An approach searches all that the agent can reach, so its end is kept while that works.
    query.to = agent->goal;
    query.approach = true;
    if (route.outcome != VF_OUTCOME_FOUND &&
        !app_check(call, vf_search_find(search, &query, &route)))
        return false;

    free(plan->waypoints);
    plan->waypoints = io_new_array(&call->error, route.count, sizeof *plan->waypoints);
    if (!plan->waypoints) return false;
    for (uint32_t i = 0; i < route.count; i++) plan->waypoints[i] = route.points[i];
    plan->count = route.count;
    plan->next = 0;
    plan->aim = plan->waypoints[0];
    plan->fits_nowhere = route.count == 0;
    agent->destination = plan->fits_nowhere ? agent->position : route.points[route.count - 1];
    return true;
}

// A taut route grazes its corners, and a crowd that did would leave the middle of a door unused.
// This is a point up to a diameter farther out from the next waypoint, if there is room.
static vf_point swing_wide(const vf_map *map, const cli_agent *agent, const cli_plan *plan)
{
    const vf_point from = agent->position, corner = plan->waypoints[plan->next];
    const float distance = cli_distance(from, corner);
    if (plan->next + 1 == plan->count || distance == 0) return corner;
    const vf_point after = plan->waypoints[plan->next + 1];
    const vf_point way = {(corner.x - from.x) / distance, (corner.y - from.y) / distance};
    const bool turns_left = way.x * (after.y - corner.y) > way.y * (after.x - corner.x);
    const float offset = fminf(2 * agent->radius, distance) * (turns_left ? 1.0f : -1.0f);
    const vf_point wide = {corner.x + way.y * offset, corner.y - way.x * offset};
    return can_slide(map, from, wide, agent->radius) ? wide : corner;
}

// Heads for the farthest waypoint in plain reach, so that agents do not fight for a corner. False
// if there is none. Over costs, a short cut could cross the dear ground that the route avoids.
static bool advance(const cli_map *level, const cli_agent *agent, cli_plan *plan)
{
    uint32_t end = plan->count;
    for (uint32_t i = plan->next; level->file.costs && i < end; i++)
        if (cli_distance(agent->position, plan->waypoints[i]) > WAYPOINT_REACH * agent->radius)
            end = i + 1;
    for (uint32_t i = end; i-- > plan->next;) {
        if (!can_slide(level->map, agent->position, plan->waypoints[i], agent->radius)) continue;
        plan->next = i;
        plan->aim = swing_wide(level->map, agent, plan);
        return true;
    }
    return false;
}

// Floods

// Agents that can share a flood.
typedef struct flood_group {
    vf_point site;
    float radius;        ///< The largest among its agents.
    size_t first, count; ///< Its agents are a run in the sorted members.
} flood_group;

typedef struct group_member {
    vf_point site;
    float size_class;
    size_t id;
} group_member;

// A gap between walls runs from one lattice point to another, so its square is a whole number. All
// discs whose squared diameters round up to the same one therefore pass through the same gaps.
static float size_class_of(float radius)
{
    return (float)ceil(4.0 * radius * radius);
}

static int by_site_and_size(const void *left, const void *right)
{
    const group_member *const a = left, *const b = right;
    if (a->site.x != b->site.x) return a->site.x < b->site.x ? -1 : 1;
    if (a->site.y != b->site.y) return a->site.y < b->site.y ? -1 : 1;
    return (a->size_class > b->size_class) - (a->size_class < b->size_class);
}

// qsort need not keep the order of equals, and a group's first member gives it its speed.
static int by_site_size_and_id(const void *left, const void *right)
{
    const group_member *const a = left, *const b = right;
    const int order = by_site_and_size(a, b);
    return order != 0 ? order : (a->id > b->id) - (a->id < b->id);
}

static int largest_first(const void *left, const void *right)
{
    const flood_group *const a = left, *const b = right;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

static size_t find_groups(const cli_navigation *navigation, group_member *members,
                          flood_group *groups)
{
    size_t count = 0, group_count = 0;
    for (size_t id = 0; id < navigation->count; id++) {
        const cli_agent *const agent = &navigation->agents[id];
        if (agent->speed > 0 && agent->radius <= VF_MAX_UNIT_RADIUS &&
            !navigation->plans[id].fits_nowhere)
            members[count++] = (group_member){agent->destination, size_class_of(agent->radius), id};
    }
    qsort(members, count, sizeof *members, by_site_size_and_id);
    for (size_t first = 0, end = 0; first < count; first = end) {
        float radius = 0;
        while (end < count && by_site_and_size(&members[first], &members[end]) == 0)
            radius = fmaxf(radius, navigation->agents[members[end++].id].radius);
        if (end - first >= MIN_FLOOD_GROUP)
            groups[group_count++] = (flood_group){members[first].site, radius, first, end - first};
    }
    qsort(groups, group_count, sizeof *groups, largest_first);
    return group_count;
}

static bool add_flood(app_call *call, cli_navigation *navigation, flood_group group,
                      const group_member *members)
{
    const size_t index = navigation->flood_count++;
    for (size_t i = group.first; i < group.first + group.count; i++)
        navigation->plans[members[i].id].flood = (int16_t)index;

    if (index == 0)
        navigation->radii_per_second =
            navigation->agents[members[group.first].id].speed / group.radius;

    vf_flood_options options = vf_flood_options_default();
    options.radius = group.radius;
    vf_flood **const flood = &navigation->floods[index];
    return app_check(call, vf_flood_create(navigation->flood_map, &options, flood)) &&
           app_check(call, vf_flood_set_sites(*flood, &(vf_flood_site){.position = group.site}, 1));
}

static bool make_floods(app_call *call, cli_navigation *navigation)
{
    const vf_map_options grid = navigation->level->file.grid;
    const size_t affordable =
        FLOOD_BUDGET / FLOOD_BYTES_PER_CELL / ((size_t)grid.width * grid.height);
    group_member *const members = io_new_array(&call->error, navigation->count, sizeof *members);
    flood_group *const groups =
        io_new_array(&call->error, navigation->count / MIN_FLOOD_GROUP, sizeof *groups);
    bool ok = members && groups;
    const size_t count = ok ? find_groups(navigation, members, groups) : 0;
    for (size_t i = 0; ok && i < count && i < affordable && i < VF_MAX_CROWD_FLOODS; i++)
        ok = add_flood(call, navigation, groups[i], members);
    free(groups);
    free(members);
    return ok;
}

// An agent that is pressed against a wall has no region, but its flood leads it back out.
static bool is_led_by(const vf_flood *flood, const cli_agent *agent)
{
    uint32_t region = VF_NO_REGION;
    vf_point way = {0, 0};
    const vf_points at = {.xy = &agent->position.x, .count = 1};
    const vf_flood_fields fields = {.regions = &region, .directions = &way};
    if (vf_flood_locate(flood, at, &fields) != VF_OK) return false;
    return region != VF_NO_REGION || (agent->flood != CLI_NO_FLOOD && (way.x != 0 || way.y != 0));
}

// Steering

static bool review_way(app_call *call, cli_navigation *navigation, size_t id)
{
    cli_agent *const agent = &navigation->agents[id];
    cli_plan *const plan = &navigation->plans[id];
    if (agent->speed == 0 || plan->fits_nowhere) return true;
    plan->until_review = agent->radius;

    const bool has_flood =
        plan->flood != CLI_NO_FLOOD && is_led_by(navigation->floods[plan->flood], agent);
    agent->flood = (int16_t)(has_flood ? plan->flood : CLI_NO_FLOOD);
    if (has_flood) plan->count = plan->next = 0;
    if (has_flood || advance(navigation->level, agent, plan)) return true;

    // If it is in a wall it stays with the first waypoint, the nearest point where it fits.
    if (!find_route(call, navigation->search, agent, plan)) return false;
    advance(navigation->level, agent, plan);
    return true;
}

// On the last leg it wants nothing, and the step then brings it to rest at its destination.
static void follow_route(cli_agent *agent, cli_plan *plan, float seconds)
{
    agent->wanted = (vf_point){0, 0};
    if (plan->next + 1 >= plan->count) return;
    const vf_point from = agent->position, to = plan->aim;
    const float distance = cli_distance(from, to);
    plan->until_review = fminf(plan->until_review, distance);
    if (distance == 0) return;

    // It may overshoot a little, or the short legs round a corner would slow it down.
    const float speed = fminf(agent->speed, (distance + agent->radius / 2) / seconds);
    agent->wanted =
        (vf_point){(to.x - from.x) / distance * speed, (to.y - from.y) / distance * speed};
}

bool cli_start_navigation(app_call *call, cli_navigation *navigation)
{
    vf_map *const map = navigation->level->map;
    navigation->plans = io_new_array(&call->error, navigation->count, sizeof(cli_plan));
    const cli_map *const level = navigation->level;
    bool ok =
        navigation->plans && app_check(call, vf_map_create_search(map, &navigation->search)) &&
        app_check(call, vf_map_create(level->context, &level->file.grid, &navigation->flood_map));

    // A flood must start where its agents fit, which only a route can tell for a goal in a wall.
    for (size_t id = 0; ok && id < navigation->count; id++) {
        cli_agent *const agent = &navigation->agents[id];
        navigation->plans[id].flood = CLI_NO_FLOOD;
        if (agent->speed > 0 && !can_slide(map, agent->goal, agent->goal, agent->radius))
            ok = find_route(call, navigation->search, agent, &navigation->plans[id]);
    }
    ok = ok && make_floods(call, navigation);
    for (size_t id = 0; ok && id < navigation->count; id++) ok = review_way(call, navigation, id);
    return ok;
}

static bool review_queues(app_call *call, cli_navigation *navigation, const vf_crowd *crowd,
                          float seconds)
{
    navigation->until_queue_review -= navigation->radii_per_second * seconds;
    if (navigation->until_queue_review >= 0 || navigation->flood_count > MAX_REVIEWED_FLOODS)
        return true;
    navigation->until_queue_review = QUEUE_REVIEW_PERIOD;
    return app_check(call, vf_crowd_avoid_queues(crowd, navigation->level->file.costs));
}

bool cli_navigate(app_call *call, cli_navigation *navigation, const vf_crowd *crowd, float seconds)
{
    for (size_t id = 0; id < navigation->count; id++) {
        cli_agent *const agent = &navigation->agents[id];
        cli_plan *const plan = &navigation->plans[id];
        if (!agent->is_active) continue;
        if (plan->until_review <= 0 && !review_way(call, navigation, id)) return false;
        follow_route(agent, plan, seconds);
        plan->until_review -= agent->speed * seconds;
    }
    return review_queues(call, navigation, crowd, seconds);
}

void cli_destroy_navigation(cli_navigation *navigation)
{
    for (size_t i = 0; i < navigation->flood_count; i++) vf_flood_destroy(navigation->floods[i]);
    for (size_t id = 0; navigation->plans && id < navigation->count; id++)
        free(navigation->plans[id].waypoints);
    free(navigation->plans);
    vf_search_destroy(navigation->search);
    vf_map_destroy(navigation->flood_map);
}
