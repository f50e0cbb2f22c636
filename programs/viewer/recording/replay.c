#include "viewer/recording/replay.h"

#include <math.h>
#include <string.h>

// An array of answers as the game had it, which may be NULL, and as the replay has it.
typedef struct answers {
    const void *given, *replayed;
    size_t size; ///< Of one agent's.
} answers;

static void compare(replay *again, const answers *fields, size_t field_count, size_t count,
                    const uint8_t *active)
{
    for (size_t i = 0; i < field_count; i++) again->has_compared |= fields[i].given != NULL;
    for (size_t agent = 0; agent < count; agent++) {
        bool differs = false;
        for (const answers *field = fields; field < fields + field_count; field++)
            differs |= field->given && memcmp((const char *)field->given + agent * field->size,
                                              (const char *)field->replayed + agent * field->size,
                                              field->size) != 0;
        if (differs && (!active || active[agent]))
            LIST_PUSH(again->wrong_agents, uint32_t) = (uint32_t)agent;
    }
}

static void *room_if(const void *given, list *room, size_t size)
{
    return given ? list_resize(room, size) : NULL;
}

static vf_status find_nearest(vf_diagram *diagram, const vf_map *walls, const vf_query *query,
                              uint32_t k, uint32_t *sites, float *distances)
{
    return walls ? vf_map_nearest_in_sight(walls, diagram, query, k, sites, distances)
                 : vf_diagram_nearest(diagram, query, k, sites, distances);
}

bool replay_query(replay *again, scene_host *host, vf_diagram *diagram, const vf_map *walls,
                  const vf_exchange *asked)
{
    const vf_fields given = asked->answers;
    const size_t count = asked->query.agents.count, size = answers_each(asked) * sizeof(float);
    const vf_fields out = {list_resize(&again->regions, count * size),
                           room_if(given.distances, &again->others[0], count * size),
                           room_if(given.borders, &again->others[1], count * size)};
    if (!TIMED(host, STAGE_LOOKUP,
               asked->k == 0 ? vf_diagram_locate(diagram, asked->query.agents, &out)
                             : find_nearest(diagram, walls, &asked->query, asked->k, out.regions,
                                            out.distances)))
        return false;
    const answers fields[] = {{given.regions, out.regions, size},
                              {given.distances, out.distances, size},
                              {given.borders, out.borders, size}};
    compare(again, fields, COUNT_OF(fields), count, NULL);
    return true;
}

bool replay_flow(replay *again, scene_host *host, const vf_flood *flood,
                 const vf_recorded_call *call)
{
    const vf_flood_fields given = call->flow;
    const size_t size = sizeof(float);
    const vf_flood_fields out = {
        list_resize(&again->regions, call->count * size),
        room_if(given.costs, &again->others[0], call->count * size),
        room_if(given.directions, &again->others[1], call->count * 2 * size),
        room_if(given.links, &again->others[2], call->count * size)};
    if (!TIMED(host, STAGE_FLOOD, vf_flood_locate(flood, call->exchange.query.agents, &out)))
        return false;
    const answers fields[] = {{given.regions, out.regions, size},
                              {given.costs, out.costs, size},
                              {given.directions, out.directions, 2 * size},
                              {given.links, out.links, size}};
    compare(again, fields, COUNT_OF(fields), call->count, NULL);
    return true;
}

bool replay_step(replay *again, scene_host *host, vf_context *context, vf_crowd crowd,
                 const vf_recorded_call *call)
{
    list_assign(&again->others[0], crowd.positions.first, crowd.count * sizeof(vf_point));
    list_assign(&again->others[1], crowd.velocities.first, crowd.count * sizeof(vf_point));
    crowd.positions.first = again->others[0].items;
    crowd.velocities.first = again->others[1].items;
    if (!TIMED(host, STAGE_STEP, vf_crowd_step(context, &crowd, call->time, call->step)))
        return false;
    compare(again, &(answers){call->moved, crowd.positions.first, sizeof(vf_point)}, 1, crowd.count,
            crowd.active.first);
    return true;
}

bool replay_is_wrong(const replay *again, uint32_t agent)
{
    for (size_t i = 0; i < LIST_COUNT(again->wrong_agents, uint32_t); i++)
        if (((const uint32_t *)again->wrong_agents.items)[i] == agent) return true;
    return false;
}

void replay_free(replay *again)
{
    list_free(&again->wrong_agents);
    for (size_t i = 0; i < COUNT_OF(again->others); i++) list_free(&again->others[i]);
    list_free(&again->regions);
}

// Explaining one answer

const char *const rejection_texts[] = {
    [REJECTED_INACTIVE] = "it is inactive",
    [REJECTED_SKIPPED] = "the agent skips it",
    [REJECTED_TEAM] = "its team is not sought",
    [REJECTED_HIDDEN] = "a wall hides it",
    [REJECTED_REACH] = "it is out of reach",
    [REJECTED_TIE] = "it ties, and the lower id wins",
    [REJECTED_WARP] = "the warp moved the agent away",
    [REJECTED_RADIUS] = "the winner has a greater radius",
};

// One agent's query, with its columns and relation resolved to a team mask and a skipped site.
typedef struct agent_query {
    const question *whole;
    uint32_t teams, skip;
    float reach;
} agent_query;

static uint32_t value_at(vf_column column, size_t i)
{
    return ((const uint32_t *)column.first)[i];
}

static vf_point point_at(vf_points points, size_t i)
{
    return (vf_point){points.xy[2 * i], points.xy[2 * i + 1]};
}

// An inactive site's radius or size may be anything.
static float length_at(vf_float_column column, size_t i)
{
    const float length = column.first ? column.first[i] : 0;
    return length >= 0 && length <= VF_MAX_COORDINATE ? length : 0;
}

// Lookups ignore sizes.
static float size_of(const question *whole, uint32_t site)
{
    return whole->exchange.k > 0 ? length_at(whole->roster.sizes, site) : 0;
}

static uint32_t team_bit(const question *whole, uint32_t site)
{
    const uint8_t *const teams = whole->roster.teams.first;
    return teams ? 1u << teams[site] % VF_MAX_TEAMS : 1;
}

static bool is_active(const question *whole, uint32_t site)
{
    const uint8_t *const active = whole->roster.active.first;
    return !active || active[site];
}

static agent_query query_of(const question *whole, uint32_t agent)
{
    const vf_query *const query = &whole->exchange.query;
    agent_query asked = {whole, query->teams, VF_NO_REGION, query->reach};
    if (query->agent_teams.first) asked.teams &= value_at(query->agent_teams, agent);
    if (query->reaches.first) asked.reach = fminf(asked.reach, query->reaches.first[agent]);
    if (query->skips.first) asked.skip = value_at(query->skips, agent);
    if (query->relation != VF_UNRELATED) asked.skip = agent;
    if (query->relation == VF_FRIENDS) asked.teams &= team_bit(whole, agent);
    if (query->relation == VF_ENEMIES) asked.teams &= ~team_bit(whole, agent);
    return asked;
}

static vf_status find_two_nearest(vf_diagram *diagram, const agent_query *asked, explanation *why)
{
    vf_query query = vf_query_from((vf_points){&why->moved.x, 1, 0});
    query.teams = asked->teams;
    query.skips = (vf_column){&asked->skip, sizeof asked->skip, 0};
    uint32_t anywhere[2], in_reach[2];
    float distances[2];
    vf_status status = find_nearest(diagram, asked->whole->walls, &query, 2, anywhere, distances);
    query.reach = asked->reach;
    if (status == VF_OK)
        status = find_nearest(diagram, asked->whole->walls, &query, 2, in_reach, NULL);
    if (status != VF_OK) return status;

    why->winner = in_reach[0];
    why->winning_distance = distances[0];
    const bool has_winner = why->winner != VF_NO_REGION;
    why->runner_up = anywhere[has_winner];
    why->runner_up_distance = distances[has_winner];
    why->is_runner_up_in_reach = in_reach[1] != VF_NO_REGION;
    return VF_OK;
}

// A lookup's runner-up is who owns the point once the winner is gone.
static vf_status find_two_owners(vf_diagram *spare, const question *whole, explanation *why)
{
    list flags = {0};
    bool *const active = LIST_RESIZE(flags, bool, whole->sites.count);
    for (uint32_t id = 0; id < whole->sites.count; id++) active[id] = is_active(whole, id);
    const vf_roster roster = {.active = {active, sizeof *active, 0}, .radii = whole->roster.radii};
    const vf_fields owners[] = {{&why->winner, &why->winning_distance, NULL},
                                {&why->runner_up, &why->runner_up_distance, NULL}};
    vf_status status = VF_OK;
    for (size_t i = 0; i < 2 && status == VF_OK; i++) {
        if (why->winner != VF_NO_REGION) active[why->winner] = false;
        status = vf_diagram_set_units(spare, whole->sites, &roster);
        if (status == VF_OK)
            status = vf_diagram_locate(spare, (vf_points){&why->moved.x, 1, 0}, &owners[i]);
    }
    why->is_runner_up_in_reach = true;
    list_free(&flags);
    return status;
}

static double distance_between(vf_point a, vf_point b)
{
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

// Lists the candidates in doubles, with a margin. compare_sites then decides exactly.
static void list_near_sites(const question *whole, uint32_t own_site, explanation *why)
{
    double limit = VF_MAX_COORDINATE * 4.0;
    if (why->winner != VF_NO_REGION)
        limit =
            fmax((1 + 1e-6) * distance_between(why->agent, point_at(whole->sites, why->winner)) -
                     size_of(whole, why->winner),
                 0);

    for (uint32_t id = 0; id < whole->sites.count; id++) {
        const vf_point at = point_at(whole->sites, id);
        const double size = size_of(whole, id),
                     distance = fmax(distance_between(why->agent, at) - size, 0);
        if (!(distance_between(why->agent, at) <= limit + (1 + 1e-6) * size) || id == why->winner ||
            id == own_site || fmaxf(fabsf(at.x), fabsf(at.y)) > VF_MAX_COORDINATE)
            continue;
        size_t place = why->rejected_count;
        if (place < MAX_REJECTED) why->rejected_count++;
        for (; place > 0 && why->rejected[place - 1].distance > distance; place--)
            if (place < MAX_REJECTED) why->rejected[place] = why->rejected[place - 1];
        if (place < MAX_REJECTED)
            why->rejected[place] = (rejected_site){.site = id, .distance = distance};
    }
}

// How a site would fare against the winner alone, if it won ties.
typedef struct duel {
    bool is_as_near_to_agent, is_as_near_to_moved, wins;
} duel;

static vf_status compare_sites(vf_diagram *spare, const question *whole, const explanation *why,
                               uint32_t site, duel *result)
{
    const vf_point pair[] = {point_at(whole->sites, site), point_at(whole->sites, why->winner)};
    const float radii[] = {length_at(whole->roster.radii, site),
                           length_at(whole->roster.radii, why->winner)};
    const float sizes[] = {size_of(whole, site), size_of(whole, why->winner)};
    const vf_point points[] = {why->agent, why->moved};
    const vf_query query = vf_query_from((vf_points){&points->x, 2, 0});
    uint32_t nearest[2] = {0, 0}, owners[2] = {0, 0};
    vf_status status = vf_diagram_set_units(spare, (vf_points){&pair->x, 2, 0},
                                            &(vf_roster){.radii = {radii, 0}, .sizes = {sizes, 0}});
    if (status == VF_OK) status = vf_diagram_nearest(spare, &query, 1, nearest, NULL);
    if (status == VF_OK)
        status = vf_diagram_locate(spare, query.agents, &(vf_fields){.regions = owners});
    *result = (duel){nearest[0] == 0, nearest[1] == 0,
                     (whole->exchange.k > 0 ? nearest : owners)[1] == 0};
    return status;
}

static rejection cause_of(const agent_query *asked, const explanation *why, uint32_t site,
                          duel result)
{
    if (!is_active(asked->whole, site)) return REJECTED_INACTIVE;
    if (site == asked->skip) return REJECTED_SKIPPED;
    if (!(asked->teams & team_bit(asked->whole, site))) return REJECTED_TEAM;
    bool is_in_sight = true;
    if (asked->whole->walls)
        vf_map_cast(asked->whole->walls, (vf_points){&why->agent.x, 1, 0},
                    (vf_points){asked->whole->sites.xy + 2 * (size_t)site, 1, 0}, 0,
                    &(vf_hits){.are_clear = &is_in_sight});
    if (!is_in_sight) return REJECTED_HIDDEN;
    if (why->winner == VF_NO_REGION) return REJECTED_REACH;
    if (result.wins) return REJECTED_TIE;
    return result.is_as_near_to_moved ? REJECTED_RADIUS : REJECTED_WARP;
}

static vf_status explain_rejections(vf_diagram *spare, const agent_query *asked, explanation *why)
{
    vf_status status = VF_OK;
    size_t kept = 0;
    for (size_t i = 0; status == VF_OK && i < why->rejected_count; i++) {
        rejected_site each = why->rejected[i];
        duel result = {.is_as_near_to_agent = true};
        if (why->winner != VF_NO_REGION)
            status = compare_sites(spare, asked->whole, why, each.site, &result);
        each.cause = cause_of(asked, why, each.site, result);
        if (result.is_as_near_to_agent) why->rejected[kept++] = each;
    }
    why->rejected_count = kept;
    return status;
}

vf_status explain_answer(vf_context *context, vf_diagram *diagram, const question *whole,
                         uint32_t agent, explanation *why)
{
    const vf_query *const query = &whole->exchange.query;
    const vf_point at = point_at(query->agents, agent);
    *why =
        (explanation){.agent = at, .moved = at, .winner = VF_NO_REGION, .runner_up = VF_NO_REGION};
    const bool is_a_site = query->relation != VF_UNRELATED;
    const bool is_in_range = fabsf(at.x) <= VF_MAX_COORDINATE && fabsf(at.y) <= VF_MAX_COORDINATE;
    if (!is_in_range || (is_a_site && !is_active(whole, agent))) return VF_OK;

    const agent_query asked = query_of(whole, agent);
    why->reach = asked.reach;
    const bool is_lookup = whole->exchange.k == 0;
    vf_diagram *spare = NULL;
    vf_status status = vf_diagram_create(context, NULL, &spare);
    if (status == VF_OK && is_lookup)
        status = vf_diagram_warp(diagram, (vf_points){&at.x, 1, 0}, &why->moved);
    if (status == VF_OK)
        status =
            is_lookup ? find_two_owners(spare, whole, why) : find_two_nearest(diagram, &asked, why);
    if (status == VF_OK) {
        list_near_sites(whole, is_a_site ? agent : VF_NO_REGION, why);
        status = explain_rejections(spare, &asked, why);
    }
    vf_diagram_destroy(spare);
    return status;
}
