// The k nearest sites that each agent accepts. As in a lookup, a first pass ranks them in float and
// marks near-ties for an exact second pass. More ranks than fit in registers take only the second.
#include "tree.cl"

typedef struct query {
    vf_query_part part;
    column agents, agent_teams, skips, reaches;
    __global const uchar *teams; ///< The sites', by id.
    __global uint *ids;
    __global float *distances;
} query;

#define QUERY_PARAMETERS                                                                           \
    vf_query_part part, COLUMN_PARAMETERS(agent), COLUMN_PARAMETERS(agent_team),                   \
        COLUMN_PARAMETERS(skip), COLUMN_PARAMETERS(reach), __global const uchar *teams,            \
        __global uint *ids, __global float *distances
#define QUERY                                                                                      \
    ((query){part, COLUMN(agent), COLUMN(agent_team), COLUMN(skip), COLUMN(reach), teams, ids,     \
             distances})

/// Reads the launch's agent `i`, and finds the element of its first result. Sites that ask in
/// sorted order are close to their neighbours in the launch, and so take the same way through the
/// tree.
VF_INLINE vf_query_agent read_agent(query from, tree index, uint i, size_t *element)
{
    const vf_query_part part = from.part;
    const uint id = part.is_in_sorted_order ? index.records[part.first + i].id : part.first + i;
    const uint row = part.is_in_sorted_order ? id : i;
    *element = (part.first_row + row) * part.k;

    vf_query_agent agent = {.teams = part.teams & (uint)column_value(from.agent_teams, row, ~0u),
                            .skip = id,
                            .reach = part.reach};
    if (from.agents.bytes) {
        agent.point = column_point(from.agents, i);
        agent.skip = (uint)column_value(from.skips, i, VF_NO_REGION);
    } else {
        const uint own = 1u << from.teams[id];
        agent.point = site_at(index.sites, id);
        agent.teams &= (own & part.accepts_own_team) | (~own & part.accepts_other_teams);
    }
    const float own_reach = as_float((uint)column_value(from.reaches, row, as_uint(part.reach)));
    if (!vf_is_point_in_range(agent.point) || !(own_reach >= 0))
        return (vf_query_agent){.teams = 0};
    agent.reach = vf_narrowed_reach(part.reach, own_reach);
    agent.point = vf_canonical_point(agent.point);
    return agent;
}

VF_INLINE void rank_in_registers(query from, tree index, uint ranks, __global uchar *marks)
{
    if (item_index() >= from.part.count) return;
    size_t element;
    const vf_query_agent agent = read_agent(from, index, item_index(), &element);
    nearest_list list = empty_list(ranks, from.part.k);
    search(index, agent, true, ranks, &list);

    marks[item_index()] = has_near_tie(&list, ranks);
#pragma unroll
    for (uint i = 0; i < VF_REGISTER_RANKS; i++) {
        if (i >= ranks || list.squares[i] < 0) continue;
        const float distance = list.ids[i] != VF_NO_REGION ? vf_sqrt(list.squares[i]) : INFINITY;
        const bool is_within = distance <= agent.reach;
        if (from.ids) from.ids[element] = is_within ? list.ids[i] : VF_NO_REGION;
        if (from.distances) from.distances[element] = is_within ? distance : INFINITY;
        element++;
    }
}

__kernel void rank_one(TREE_PARAMETERS, QUERY_PARAMETERS, __global uchar *marks)
{
    rank_in_registers(QUERY, TREE, 1, marks);
}

__kernel void rank_few(TREE_PARAMETERS, QUERY_PARAMETERS, __global uchar *marks)
{
    rank_in_registers(QUERY, TREE, VF_REGISTER_RANKS, marks);
}

VF_INLINE void search_exactly(tree index, vf_ranking *ranking)
{
    const vf_query_agent agent = ranking->agent;
    for (traversal at = at_root(index); at.node != 0;) {
        const uint2 contents = index.contents[at.node];
        const float gap = square_to_box(at.box, agent.point);
        const bool is_wanted = gap <= ranking->bound && (contents.x & agent.teams) &&
                               !(vf_is_near_bound(ranking, gap) &&
                                 vf_ranking_rules_out(ranking, at.box, 0, contents.y));
        if (is_wanted && at.node < index.leaves) {
            descend(&at, index, agent.point, ranking->bound, true);
            continue;
        }
        FOR_ROLLED (uint i = 0; is_wanted && i < VF_LEAF_SIZE; i++) {
            const vf_record site = leaf_records(index, at.node)[i];
            if (vf_square_between(agent.point, site.point) <= ranking->bound &&
                accepts_site(agent, site))
                vf_ranking_insert(ranking, (vf_body){{site.point, site.id}, 0});
        }
        advance(&at, index);
    }
    vf_ranking_finish(ranking);
}

/// An item takes one agent, unless there was a first pass and it is not marked.
__kernel void rank_exactly(TREE_PARAMETERS, QUERY_PARAMETERS, __global const uchar *marks)
{
    if (item_index() >= part.count || (marks && !marks[item_index()])) return;
    size_t element;
    const vf_query_agent agent = read_agent(QUERY, TREE, item_index(), &element);
    // If only distances are wanted, the heap of ids borrows their place.
    __global uint *heap = (ids ? ids : (__global uint *)distances) + element;
    vf_ranking ranking = vf_ranking_start(sites, 0, agent, heap, part.k);
    search_exactly(TREE, &ranking);

    for (uint i = 0; distances && i < part.k; i++) {
        const float square = vf_square_to_site(sites, agent.point, heap[i]);
        ((__global uint *)distances)[element + i] =
            as_uint(square < INFINITY ? vf_sqrt(square) : INFINITY);
    }
}
