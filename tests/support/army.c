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

void give_reaches(army all, float scale, rng *seeded)
{
    for (unit *one = all.units; one < all.units + all.count; one++)
        one->reach = one->is_alive ? scale * (float)rng_below(seeded, 5) / 4 : NAN;
}

void give_sizes(army all, float scale, rng *seeded)
{
    for (unit *one = all.units; one < all.units + all.count; one++) {
        const uint32_t kind = rng_below(seeded, 100);
        const float share = kind == 0   ? 9
                            : kind < 20 ? rng_between(seeded, 0, 1)
                                        : 0.1f * (float)(kind % 4);
        one->size = one->is_alive ? fminf(share * scale, VF_MAX_COORDINATE) : -1;
    }
}

vf_points army_points(army all)
{
    return (vf_points){&all.units->at.x, all.count, sizeof(unit)};
}

void set_army(vf_diagram *diagram, army all)
{
    const vf_roster roster = {.teams = VF_COLUMN(all.units, team),
                              .active = VF_COLUMN(all.units, is_alive),
                              .radii = VF_FLOAT_COLUMN(all.units, radius),
                              .sizes = VF_FLOAT_COLUMN(all.units, size)};
    assert_ok(vf_diagram_set_units(diagram, army_points(all), &roster));
}

vf_query query_of(army agents)
{
    vf_query query = vf_query_from(army_points(agents));
    query.agent_teams = (vf_column)VF_COLUMN(agents.units, accepts);
    query.skips = (vf_column)VF_COLUMN(agents.units, skips);
    return query;
}

static float as_it_counts(float length)
{
    return length < VF_MIN_COORDINATE ? 0 : length;
}

static float distance_to_rim(vf_point point, const unit *site)
{
    return fmaxf(oracle_distance(point, site->at) - as_it_counts(site->size), 0);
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
    float reach = query->reach;
    if (query->reaches.first)
        reach = fminf(reach, query->reaches.first[agent * query->reaches.stride / sizeof(float)]);
    return distance_to_rim(from->at, site) <= as_it_counts(reach);
}

// What one diagram says.
typedef struct findings {
    uint32_t *ranked, *counts, *listed;
    float *distances;
    size_t *starts, pair_count;
    vf_site_pair *pairs;
} findings;

// With no reach, the lists would hold every pair.
static findings findings_of(vf_diagram *diagram, const vf_query *query, size_t count, uint32_t k)
{
    findings found = {.ranked = new_array(count * k, sizeof(uint32_t)),
                      .distances = new_array(count * k, sizeof(float)),
                      .counts = new_array(count, sizeof(uint32_t)),
                      .starts = new_array(count + 1, sizeof(size_t))};
    assert_ok(vf_diagram_nearest(diagram, query, k, found.ranked, found.distances));
    if (isinf(query->reach) && !query->reaches.first) return found;

    assert_ok(vf_diagram_count_within(diagram, query, found.counts));
    size_t listed;
    assert_ok(vf_diagram_within(diagram, query, found.starts, NULL, 0, &listed));
    assert_int_equal(listed, found.starts[count]);
    found.listed = new_array(listed, sizeof(uint32_t));
    assert_ok(vf_diagram_within(diagram, query, found.starts, found.listed, listed, &listed));
    if (query->relation == VF_UNRELATED) return found;

    found.pairs = new_array(listed, sizeof(vf_site_pair));
    assert_ok(vf_diagram_pairs_within(diagram, query, found.pairs, listed, &found.pair_count));
    return found;
}

static void findings_free(findings *found)
{
    free(found->ranked);
    free(found->distances);
    free(found->counts);
    free(found->listed);
    free(found->starts);
    free(found->pairs);
}

static bool has_sizes(army sites)
{
    for (size_t id = 0; id < sites.count; id++)
        if (sites.units[id].is_alive && as_it_counts(sites.units[id].size) > 0) return true;
    return false;
}

static bool is_nearer(vf_point point, const unit *a, const unit *b, bool is_sized)
{
    if (is_sized && distance_to_rim(point, a) != distance_to_rim(point, b))
        return distance_to_rim(point, a) < distance_to_rim(point, b);
    return oracle_compare(point, a->at, b->at) < 0;
}

// Takes the nearest out of `ids`, which are in order.
static uint32_t take_nearest(army sites, vf_point point, uint32_t *ids, size_t count)
{
    const bool is_sized = has_sizes(sites);
    uint32_t *best = NULL;
    for (uint32_t *id = ids; id < ids + count; id++)
        if (*id != VF_NO_REGION &&
            (!best || is_nearer(point, &sites.units[*id], &sites.units[*best], is_sized)))
            best = id;
    if (!best) return VF_NO_REGION;
    const uint32_t nearest = *best;
    *best = VF_NO_REGION;
    return nearest;
}

static void check_pairs(army sites, size_t a, const vf_query *query, const findings *found)
{
    const vf_site_pair *next = found->pairs, *end = next + found->pair_count;
    while (next < end && next->a < a) next++;
    for (size_t b = a + 1; b < sites.count; b++) {
        const unit *first = &sites.units[a], *second = &sites.units[b];
        if (!finds(query, first, a, second, b) && !finds(query, second, b, first, a)) continue;
        assert_true(next < end && next->a == a && next->b == b);
        next++;
    }
    assert_true(next == end || next->a > a);
}

static void check_agent(army sites, const unit *from, size_t agent, const vf_query *query,
                        uint32_t k, const findings *found)
{
    uint32_t *ids = new_array(sites.count, sizeof *ids), count = 0;
    for (uint32_t id = 0; id < sites.count; id++)
        if (finds(query, from, agent, &sites.units[id], id)) ids[count++] = id;
    if (found->pairs) check_pairs(sites, agent, query, found);
    if (found->listed) {
        assert_int_equal(found->counts[agent], count);
        assert_int_equal(found->starts[agent + 1] - found->starts[agent], count);
        assert_memory_equal(found->listed + found->starts[agent], ids, count * sizeof *ids);
    }

    for (size_t rank = agent * k; rank < (agent + 1) * k; rank++) {
        const uint32_t id = take_nearest(sites, from->at, ids, count);
        assert_int_equal(found->ranked[rank], id);
        assert_true(found->distances[rank] ==
                    (id == VF_NO_REGION ? INFINITY : distance_to_rim(from->at, &sites.units[id])));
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
        assert_int_equal(other.pair_count, first.pair_count);
        if (first.pairs)
            assert_memory_equal(other.pairs, first.pairs, first.pair_count * sizeof(vf_site_pair));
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

static void check_own_reaches(vf_diagram *const *diagrams, army sites, army agents, float scale,
                              uint32_t k)
{
    vf_query query = query_of(agents);
    query.reaches = (vf_float_column)VF_FLOAT_COLUMN(agents.units, reach);
    query.reach = 0.8f * scale;
    assert_true_nearby(diagrams, sites, agents, &query, k);
    query = vf_query_among_sites(VF_ENEMIES);
    query.agent_teams = (vf_column)VF_COLUMN(sites.units, accepts);
    query.reaches = (vf_float_column)VF_FLOAT_COLUMN(sites.units, reach);
    assert_true_nearby(diagrams, sites, agents, &query, 2);
}

static void check_sizes(vf_diagram *const *diagrams, army sites, army agents)
{
    vf_query query = vf_query_from(army_points(agents));
    assert_true_nearby(diagrams, sites, agents, &query, 70);
    query = vf_query_among_sites(VF_FRIENDS);
    assert_true_nearby(diagrams, sites, agents, &query, 1);
    query.relation = VF_OTHERS;
    query.reaches = (vf_float_column)VF_FLOAT_COLUMN(sites.units, size);
    assert_true_nearby(diagrams, sites, agents, &query, 6);
}

void assert_exact_nearby(const scene *world, uint32_t team_count)
{
    rng seeded = {world->count + team_count};
    const size_t agent_count = 40 + world->count / 8;
    vf_point *points = awkward_agents(world, agent_count);
    const army sites = army_at(world->sites, world->count, team_count, &seeded);
    for (size_t id = 0; world->radii && id < world->count; id++)
        sites.units[id].radius = world->radii[id];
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

    const float scale = query.reach;
    give_reaches(sites, scale, &seeded);
    give_reaches(agents, scale, &seeded);
    check_own_reaches(diagrams, sites, agents, scale, 9);
    give_sizes(sites, scale > 0 ? scale / 2 : 1, &seeded);
    for (size_t b = 0; b < BACKEND_COUNT; b++) set_army(diagrams[b], sites);
    check_own_reaches(diagrams, sites, agents, scale, 3);
    check_sizes(diagrams, sites, agents);

    for (size_t b = 0; b < BACKEND_COUNT; b++) vf_diagram_destroy(diagrams[b]);
    free(agents.units);
    free(sites.units);
    free(points);
}
