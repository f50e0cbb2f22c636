#include "viewer/scenes/replay.h"

#include <math.h>
#include <string.h>

enum {
    ANSWER_SIZE = 4 // In every field.
};

static bool differs(const void *given, const void *replayed, size_t agent, size_t each)
{
    const size_t size = each * ANSWER_SIZE, start = agent * size;
    return given && replayed &&
           memcmp((const char *)given + start, (const char *)replayed + start, size) != 0;
}

bool replay_run(replay *again, scene_host *host, vf_diagram *diagram, const vf_exchange *asked)
{
    const vf_fields given = asked->answers;
    const size_t count = asked->query.agents.count, each = answers_each(asked);
    const size_t size = count * each * ANSWER_SIZE;
    const vf_fields out = {list_resize(&again->regions, size),
                           given.distances ? list_resize(&again->distances, size) : NULL,
                           given.borders ? list_resize(&again->borders, size) : NULL};
    again->wrong_agents.size = 0;
    if (!TIMED(host, STAGE_LOOKUP,
               asked->k == 0 ? vf_diagram_locate(diagram, asked->query.agents, &out)
                             : vf_diagram_nearest(diagram, &asked->query, asked->k, out.regions,
                                                  out.distances)))
        return false;

    for (size_t agent = 0; agent < count; agent++)
        if (differs(given.regions, out.regions, agent, each) ||
            differs(given.distances, out.distances, agent, each) ||
            differs(given.borders, out.borders, agent, each))
            LIST_PUSH(again->wrong_agents, uint32_t) = (uint32_t)agent;
    return true;
}

void replay_free(replay *again)
{
    list_free(&again->wrong_agents);
    list_free(&again->borders);
    list_free(&again->distances);
    list_free(&again->regions);
}

// Explaining one answer

const char *const rejection_texts[] = {
    [REJECTED_INACTIVE] = "it is inactive",
    [REJECTED_SKIPPED] = "the agent skips it",
    [REJECTED_TEAM] = "its team is not sought",
    [REJECTED_REACH] = "it is out of reach",
    [REJECTED_TIE] = "it ties, and the lower id wins",
    [REJECTED_WARP] = "the warp moved the agent away",
};

// One agent's query, with its columns and relation resolved to a team mask and a skipped site.
typedef struct agent_query {
    const vf_captured_frame *frame;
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

static uint32_t team_bit(const vf_captured_frame *frame, uint32_t site)
{
    return 1u << value_at(frame->roster.teams, site) % VF_MAX_TEAMS;
}

static agent_query query_of(const vf_captured_frame *frame, uint32_t agent)
{
    const vf_query *const query = &frame->exchange.query;
    agent_query asked = {frame, query->teams, VF_NO_REGION, query->reach};
    if (query->agent_teams.first) asked.teams &= value_at(query->agent_teams, agent);
    if (query->skips.first) asked.skip = value_at(query->skips, agent);
    if (query->relation != VF_UNRELATED) asked.skip = agent;
    if (query->relation == VF_FRIENDS) asked.teams &= team_bit(frame, agent);
    if (query->relation == VF_ENEMIES) asked.teams &= ~team_bit(frame, agent);
    return asked;
}

static vf_status find_two_nearest(vf_diagram *diagram, const agent_query *asked, explanation *why)
{
    vf_query query = vf_query_from((vf_points){&why->moved.x, 1, 0});
    query.teams = asked->teams;
    query.skips = (vf_column){&asked->skip, sizeof asked->skip, 0};
    uint32_t anywhere[2], in_reach[2];
    float distances[2];
    vf_status status = vf_diagram_nearest(diagram, &query, 2, anywhere, distances);
    query.reach = asked->reach;
    if (status == VF_OK) status = vf_diagram_nearest(diagram, &query, 2, in_reach, NULL);
    if (status != VF_OK) return status;

    why->winner = in_reach[0];
    why->winning_distance = distances[0];
    const bool has_winner = why->winner != VF_NO_REGION;
    why->runner_up = anywhere[has_winner];
    why->runner_up_distance = distances[has_winner];
    why->is_runner_up_in_reach = in_reach[1] != VF_NO_REGION;
    return VF_OK;
}

static double distance_between(vf_point a, vf_point b)
{
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

// Lists the candidates in doubles, with a margin. compare_sites then decides exactly.
static void list_near_sites(const vf_captured_frame *frame, uint32_t own_site, explanation *why)
{
    double limit = VF_MAX_COORDINATE * 4.0;
    if (why->winner != VF_NO_REGION)
        limit = (1 + 1e-9) * distance_between(why->agent, point_at(frame->sites, why->winner));

    for (uint32_t id = 0; id < frame->sites.count; id++) {
        const vf_point at = point_at(frame->sites, id);
        const double distance = distance_between(why->agent, at);
        if (!(distance <= limit) || id == why->winner || id == own_site ||
            fmaxf(fabsf(at.x), fabsf(at.y)) > VF_MAX_COORDINATE)
            continue;
        size_t place = why->rejected_count;
        if (place < MAX_REJECTED) why->rejected_count++;
        for (; place > 0 && why->rejected[place - 1].distance > distance; place--)
            if (place < MAX_REJECTED) why->rejected[place] = why->rejected[place - 1];
        if (place < MAX_REJECTED)
            why->rejected[place] = (rejected_site){.site = id, .distance = distance};
    }
}

// Asks the library whether `site` is exactly as near to each point as `rival` is, or nearer.
static vf_status compare_sites(vf_diagram *pair_diagram, vf_point site, vf_point rival,
                               const vf_point points[2], bool is_as_near[2])
{
    const vf_point pair[] = {site, rival};
    uint32_t nearest[2] = {0, 0};
    vf_status status = vf_diagram_set_sites(pair_diagram, (vf_points){&pair->x, 2, 0});
    if (status == VF_OK)
        status = vf_diagram_locate(pair_diagram, (vf_points){&points->x, 2, 0},
                                   &(vf_fields){.regions = nearest});
    is_as_near[0] = nearest[0] == 0;
    is_as_near[1] = nearest[1] == 0;
    return status;
}

static rejection cause_of(const agent_query *asked, const explanation *why, uint32_t site,
                          bool ties)
{
    if (!value_at(asked->frame->roster.active, site)) return REJECTED_INACTIVE;
    if (site == asked->skip) return REJECTED_SKIPPED;
    if (!(asked->teams & team_bit(asked->frame, site))) return REJECTED_TEAM;
    if (why->winner == VF_NO_REGION) return REJECTED_REACH;
    return ties ? REJECTED_TIE : REJECTED_WARP;
}

static vf_status explain_rejections(vf_context *context, const agent_query *asked, explanation *why)
{
    const vf_points sites = asked->frame->sites;
    vf_diagram *pair_diagram = NULL;
    vf_status status = vf_diagram_create(context, NULL, &pair_diagram);
    size_t kept = 0;
    for (size_t i = 0; status == VF_OK && i < why->rejected_count; i++) {
        rejected_site each = why->rejected[i];
        bool is_as_near[2] = {true, false};
        if (why->winner != VF_NO_REGION)
            status = compare_sites(pair_diagram, point_at(sites, each.site),
                                   point_at(sites, why->winner),
                                   (vf_point[]){why->agent, why->moved}, is_as_near);
        each.cause = cause_of(asked, why, each.site, is_as_near[1]);
        if (is_as_near[0]) why->rejected[kept++] = each;
    }
    why->rejected_count = kept;
    vf_diagram_destroy(pair_diagram);
    return status;
}

vf_status explain_answer(vf_context *context, vf_diagram *diagram, const vf_captured_frame *frame,
                         uint32_t agent, explanation *why)
{
    const vf_query *const query = &frame->exchange.query;
    const vf_point at = point_at(query->agents, agent);
    *why =
        (explanation){.agent = at, .moved = at, .winner = VF_NO_REGION, .runner_up = VF_NO_REGION};
    const bool is_a_site = query->relation != VF_UNRELATED;
    const bool is_in_range = fabsf(at.x) <= VF_MAX_COORDINATE && fabsf(at.y) <= VF_MAX_COORDINATE;
    if (!is_in_range || (is_a_site && !value_at(frame->roster.active, agent))) return VF_OK;

    const agent_query asked = query_of(frame, agent);
    vf_status status = VF_OK;
    if (frame->exchange.k == 0)
        status = vf_diagram_warp(diagram, (vf_points){&at.x, 1, 0}, &why->moved);
    if (status == VF_OK) status = find_two_nearest(diagram, &asked, why);
    if (status != VF_OK) return status;
    list_near_sites(frame, is_a_site ? agent : VF_NO_REGION, why);
    return explain_rejections(context, &asked, why);
}
