#include "support/army.h"

#include "support/oracle.h"

#include <math.h>

enum {
    CHECKED_PAIRS = 30000,
    FEWEST_CHECKED = 12
};

army army_at(const vf_point *points, size_t count, uint32_t team_count, rng *seeded)
{
    const army all = {new_array(count, sizeof(unit)), count};
    for (size_t i = 0; i < count; i++) {
        unit *one = &all.units[i];
        one->is_alive = rng_below(seeded, 8) > 0;
        one->at = one->is_alive ? points[i] : (vf_point){NAN, NAN};
        one->team = one->is_alive ? (int)rng_below(seeded, team_count) : -1;
        one->accepts = rng_below(seeded, UINT32_MAX);
        one->skips = i % 3 ? rng_below(seeded, count) : VF_NO_REGION;
    }
    return all;
}

vf_points army_points(army all)
{
    return (vf_points){&all.units->at.x, all.count, sizeof(unit)};
}

void set_army(vf_diagram *diagram, army all)
{
    const vf_roster roster = {.teams = VF_COLUMN(all.units, team),
                              .active = VF_COLUMN(all.units, is_alive)};
    assert_ok(vf_diagram_set_units(diagram, army_points(all), &roster));
}

vf_query query_of(army agents)
{
    vf_query query = vf_query_from(army_points(agents));
    query.agent_teams = (vf_column)VF_COLUMN(agents.units, accepts);
    query.skips = (vf_column)VF_COLUMN(agents.units, skips);
    return query;
}

static bool finds(const vf_query *query, const unit *from, size_t agent, const unit *site,
                  size_t id)
{
    if (!site->is_alive || !(query->teams >> site->team & 1)) return false;
    if (!(fabsf(from->at.x) <= VF_MAX_COORDINATE && fabsf(from->at.y) <= VF_MAX_COORDINATE))
        return false;
    if (query->agent_teams.first && !(from->accepts >> site->team & 1)) return false;
    if (query->skips.first && from->skips == id) return false;
    if (query->relation != VF_UNRELATED && (!from->is_alive || id == agent)) return false;
    if (query->relation == (from->team == site->team ? VF_ENEMIES : VF_FRIENDS)) return false;
    return oracle_is_within(from->at, site->at, query->reach);
}

// What one diagram says.
typedef struct findings {
    uint32_t *ranked, *counts, *listed;
    float *distances;
    size_t *starts;
} findings;

// With no reach, the lists would hold every pair.
static findings findings_of(vf_diagram *diagram, const vf_query *query, size_t count, uint32_t k)
{
    findings found = {.ranked = new_array(count * k, sizeof(uint32_t)),
                      .distances = new_array(count * k, sizeof(float)),
                      .counts = new_array(count, sizeof(uint32_t)),
                      .starts = new_array(count + 1, sizeof(size_t))};
    assert_ok(vf_diagram_nearest(diagram, query, k, found.ranked, found.distances));
    if (isinf(query->reach)) return found;

    assert_ok(vf_diagram_count_within(diagram, query, found.counts));
    size_t listed;
    assert_ok(vf_diagram_within(diagram, query, found.starts, NULL, 0, &listed));
    assert_int_equal(listed, found.starts[count]);
    found.listed = new_array(listed, sizeof(uint32_t));
    assert_ok(vf_diagram_within(diagram, query, found.starts, found.listed, listed, &listed));
    return found;
}

static void findings_free(findings *found)
{
    free(found->ranked);
    free(found->distances);
    free(found->counts);
    free(found->listed);
    free(found->starts);
}

// Takes the nearest out of `ids`, which are in order.
static uint32_t take_nearest(army sites, vf_point point, uint32_t *ids, size_t count)
{
    uint32_t *best = NULL;
    for (uint32_t *id = ids; id < ids + count; id++)
        if (*id != VF_NO_REGION &&
            (!best || oracle_compare(point, sites.units[*id].at, sites.units[*best].at) < 0))
            best = id;
    if (!best) return VF_NO_REGION;
    const uint32_t nearest = *best;
    *best = VF_NO_REGION;
    return nearest;
}

static void check_agent(army sites, const unit *from, size_t agent, const vf_query *query,
                        uint32_t k, const findings *found)
{
    uint32_t *ids = new_array(sites.count, sizeof *ids), count = 0;
    for (uint32_t id = 0; id < sites.count; id++)
        if (finds(query, from, agent, &sites.units[id], id)) ids[count++] = id;
    if (found->listed) {
        assert_int_equal(found->counts[agent], count);
        assert_int_equal(found->starts[agent + 1] - found->starts[agent], count);
        assert_memory_equal(found->listed + found->starts[agent], ids, count * sizeof *ids);
    }

    for (size_t rank = agent * k; rank < (agent + 1) * k; rank++) {
        const uint32_t id = take_nearest(sites, from->at, ids, count);
        assert_int_equal(found->ranked[rank], id);
        assert_true(
            found->distances[rank] ==
            (id == VF_NO_REGION ? INFINITY : oracle_distance(from->at, sites.units[id].at)));
    }
    free(ids);
}

void assert_true_nearby(vf_diagram *const *diagrams, army sites, army agents, const vf_query *query,
                        uint32_t k)
{
    if (query->relation != VF_UNRELATED) agents = sites;
    const size_t count = agents.count;
    findings first = findings_of(diagrams[0], query, count, k);
    const size_t checked = FEWEST_CHECKED + CHECKED_PAIRS / (sites.count * k + 1);
    for (size_t agent = 0; agent < count; agent += 1 + count / checked)
        check_agent(sites, &agents.units[agent], agent, query, k, &first);

    for (size_t b = 1; b < BACKEND_COUNT; b++) {
        findings other = findings_of(diagrams[b], query, count, k);
        assert_memory_equal(other.ranked, first.ranked, count * k * sizeof(uint32_t));
        assert_memory_equal(other.distances, first.distances, count * k * sizeof(float));
        assert_memory_equal(other.starts, first.starts, (count + 1) * sizeof(size_t));
        if (first.listed)
            assert_memory_equal(other.listed, first.listed, first.starts[count] * sizeof(uint32_t));
        findings_free(&other);
    }
    findings_free(&first);
}

// How far some site's tenth neighbour is, so that it lies on the rim or an ulp to one side.
static float telling_reach(vf_diagram *diagram, const scene *world, rng *seeded)
{
    float distances[10], reach = 1;
    if (world->count == 0) return reach;
    const vf_query query = vf_query_from(packed(&world->sites[rng_below(seeded, world->count)], 1));
    assert_ok(vf_diagram_nearest(diagram, &query, COUNT_OF(distances), NULL, distances));
    for (size_t i = 0; i < COUNT_OF(distances) && isfinite(distances[i]); i++) reach = distances[i];
    return reach;
}

void assert_exact_nearby(const scene *world, uint32_t team_count)
{
    rng seeded = {world->count + team_count};
    const size_t agent_count = 40 + world->count / 8;
    vf_point *points = awkward_agents(world, agent_count);
    const army sites = army_at(world->sites, world->count, team_count, &seeded);
    const army agents = army_at(points, agent_count, 1, &seeded);
    vf_diagram *diagrams[BACKEND_COUNT];
    for (size_t b = 0; b < BACKEND_COUNT; b++) {
        diagrams[b] = diagram_of(backends[b], world, (vf_warp){3, 20, 1, 1}); // To be ignored.
        set_army(diagrams[b], sites);
    }

    vf_query query = query_of(agents);
    assert_true_nearby(diagrams, sites, agents, &query, 1);
    query.reach = telling_reach(diagrams[0], world, &seeded);
    assert_true_nearby(diagrams, sites, agents, &query, 5);
    query = vf_query_from(army_points(agents));
    query.teams = ~2u;
    assert_true_nearby(diagrams, sites, agents, &query, 40);

    query = vf_query_among_sites(VF_ENEMIES);
    assert_true_nearby(diagrams, sites, agents, &query, 1);
    query.relation = VF_FRIENDS;
    assert_true_nearby(diagrams, sites, agents, &query, 3);
    query.relation = VF_OTHERS;
    query.reach = telling_reach(diagrams[0], world, &seeded);
    assert_true_nearby(diagrams, sites, agents, &query, 1);

    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
    free(agents.units);
    free(sites.units);
    free(points);
}
