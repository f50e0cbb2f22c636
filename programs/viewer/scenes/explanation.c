#include "viewer/scenes/explanation.h"

#include <math.h>

const char *const loss_texts[] = {
    [LOSS_INACTIVE] = "it is inactive",
    [LOSS_SKIPPED] = "the agent skips it",
    [LOSS_TEAM] = "its team is not sought",
    [LOSS_REACH] = "it is out of reach",
    [LOSS_TIE] = "it ties, and the lower id wins",
    [LOSS_WARP] = "the warp moved the agent away",
};

// One agent's question, with its columns and its relation spelled out.
typedef struct question {
    const vf_captured_frame *frame;
    uint32_t teams, skip;
    float reach;
} question;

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

static question question_of(const vf_captured_frame *frame, uint32_t agent)
{
    const vf_query *const query = &frame->exchange.query;
    question asked = {frame, query->teams, VF_NO_REGION, query->reach};
    if (query->agent_teams.first) asked.teams &= value_at(query->agent_teams, agent);
    if (query->skips.first) asked.skip = value_at(query->skips, agent);
    if (query->relation != VF_UNRELATED) asked.skip = agent;
    if (query->relation == VF_FRIENDS) asked.teams &= team_bit(frame, agent);
    if (query->relation == VF_ENEMIES) asked.teams &= ~team_bit(frame, agent);
    return asked;
}

static vf_status rank(vf_diagram *diagram, const question *asked, verdict *ruling)
{
    vf_query query = vf_query_from((vf_points){&ruling->moved.x, 1, 0});
    query.teams = asked->teams;
    query.skips = (vf_column){&asked->skip, sizeof asked->skip, 0};
    uint32_t anywhere[2], in_reach[2];
    float distances[2];
    vf_status status = vf_diagram_nearest(diagram, &query, 2, anywhere, distances);
    query.reach = asked->reach;
    if (status == VF_OK) status = vf_diagram_nearest(diagram, &query, 2, in_reach, NULL);
    if (status != VF_OK) return status;

    ruling->winner = in_reach[0];
    ruling->winning_distance = distances[0];
    const bool has_winner = ruling->winner != VF_NO_REGION;
    ruling->runner_up = anywhere[has_winner];
    ruling->runner_up_distance = distances[has_winner];
    ruling->is_runner_up_in_reach = in_reach[1] != VF_NO_REGION;
    return VF_OK;
}

static double distance_between(vf_point a, vf_point b)
{
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

// Doubles only draw up a short list, so they lean towards keeping a site.
static void list_near_sites(const vf_captured_frame *frame, uint32_t asker, verdict *ruling)
{
    double limit = VF_MAX_COORDINATE * 4.0;
    if (ruling->winner != VF_NO_REGION)
        limit =
            (1 + 1e-9) * distance_between(ruling->agent, point_at(frame->sites, ruling->winner));

    for (uint32_t id = 0; id < frame->sites.count; id++) {
        const vf_point at = point_at(frame->sites, id);
        const double distance = distance_between(ruling->agent, at);
        if (!(distance <= limit) || id == ruling->winner || id == asker ||
            fmaxf(fabsf(at.x), fabsf(at.y)) > VF_MAX_COORDINATE)
            continue;
        size_t place = ruling->loser_count;
        if (place < MOST_LOSERS) ruling->loser_count++;
        for (; place > 0 && ruling->losers[place - 1].distance > distance; place--)
            if (place < MOST_LOSERS) ruling->losers[place] = ruling->losers[place - 1];
        if (place < MOST_LOSERS) ruling->losers[place] = (loser){.site = id, .distance = distance};
    }
}

// Asks the library whether `site` is exactly as near to each point as `rival` is, or nearer.
static vf_status duel(vf_diagram *ring, vf_point site, vf_point rival, const vf_point points[2],
                      bool holds[2])
{
    const vf_point pair[] = {site, rival};
    uint32_t nearest[2] = {0, 0};
    vf_status status = vf_diagram_set_sites(ring, (vf_points){&pair->x, 2, 0});
    if (status == VF_OK)
        status = vf_diagram_locate(ring, (vf_points){&points->x, 2, 0},
                                   &(vf_fields){.regions = nearest});
    holds[0] = nearest[0] == 0;
    holds[1] = nearest[1] == 0;
    return status;
}

static loss cause_of(const question *asked, const verdict *ruling, uint32_t site, bool ties)
{
    if (!value_at(asked->frame->roster.active, site)) return LOSS_INACTIVE;
    if (site == asked->skip) return LOSS_SKIPPED;
    if (!(asked->teams & team_bit(asked->frame, site))) return LOSS_TEAM;
    if (ruling->winner == VF_NO_REGION) return LOSS_REACH;
    return ties ? LOSS_TIE : LOSS_WARP;
}

static vf_status explain_losses(vf_context *context, const question *asked, verdict *ruling)
{
    const vf_points sites = asked->frame->sites;
    vf_diagram *ring = NULL;
    vf_status status = vf_diagram_create(context, NULL, &ring);
    size_t kept = 0;
    for (size_t i = 0; status == VF_OK && i < ruling->loser_count; i++) {
        loser each = ruling->losers[i];
        bool holds[2] = {true, false};
        if (ruling->winner != VF_NO_REGION)
            status = duel(ring, point_at(sites, each.site), point_at(sites, ruling->winner),
                          (vf_point[]){ruling->agent, ruling->moved}, holds);
        each.cause = cause_of(asked, ruling, each.site, holds[1]);
        if (holds[0]) ruling->losers[kept++] = each;
    }
    ruling->loser_count = kept;
    vf_diagram_destroy(ring);
    return status;
}

vf_status judge(vf_context *context, vf_diagram *diagram, const vf_captured_frame *frame,
                uint32_t agent, verdict *ruling)
{
    const vf_query *const query = &frame->exchange.query;
    const vf_point at = point_at(query->agents, agent);
    *ruling =
        (verdict){.agent = at, .moved = at, .winner = VF_NO_REGION, .runner_up = VF_NO_REGION};
    const bool is_a_site = query->relation != VF_UNRELATED;
    const bool is_in_range = fabsf(at.x) <= VF_MAX_COORDINATE && fabsf(at.y) <= VF_MAX_COORDINATE;
    if (!is_in_range || (is_a_site && !value_at(frame->roster.active, agent))) return VF_OK;

    const question asked = question_of(frame, agent);
    vf_status status = VF_OK;
    if (frame->exchange.k == 0)
        status = vf_diagram_warp(diagram, (vf_points){&at.x, 1, 0}, &ruling->moved);
    if (status == VF_OK) status = rank(diagram, &asked, ruling);
    if (status != VF_OK) return status;
    list_near_sites(frame, is_a_site ? agent : VF_NO_REGION, ruling);
    return explain_losses(context, &asked, ruling);
}
