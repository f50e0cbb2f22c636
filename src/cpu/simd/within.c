// The sites within each agent's reach: their number, or their ids.
#include "base/sort.h"
#include "cpu/simd/packets.h"
#include "cpu/simd/variant.h"
#include "shared/exact.h"

typedef struct within_call {
    vf_team_tree index;
    const uint8_t *site_teams;
    const vf_query *query;
    vf_lists out;
} within_call;

// What one agent has found. With no `ids` it only counts.
typedef struct matches {
    vf_query_agent agent;
    uint32_t *ids;
    uint32_t count;
} matches;

VF_INLINE uint32_t lanes_within(const vf_query_agent *agent, vf_floats squares, float margin)
{
    return vf_lane_set(vf_at_most(squares, vf_splat(agent->reach * agent->reach * margin)));
}

static void search_leaf(const vf_team_tree *index, uint32_t leaf, matches *found)
{
    const vf_query_agent *agent = &found->agent;
    const vf_block *block = vf_leaf_block(&index->tree, leaf);
    const vf_floats squares =
        vf_squares(vf_splat_point(agent->point), vf_all_points(&index->tree, block));
    const vf_uints are_within = vf_at_most(vf_sqrt(squares), vf_splat(agent->reach));
    for (uint32_t left = vf_lane_set(are_within); left; left &= left - 1) {
        const uint32_t lane = vf_first_member(left), id = block->id[lane];
        if (!vf_accepts(agent, index, leaf, lane)) continue;
        if (found->ids) found->ids[found->count] = id;
        found->count++;
    }
}

// The set of a node's children that lie wholly within reach, and hold only accepted teams.
VF_INLINE uint32_t children_taken_whole(const vf_team_tree *index, uint32_t node,
                                        const vf_query_agent *agent)
{
    const vf_box_lanes boxes = vf_child_boxes(&index->tree, node);
    const vf_point_lanes from = vf_splat_point(agent->point);
    const vf_floats dx = vf_max(vf_sub(from.x, boxes.min.x), vf_sub(boxes.max.x, from.x));
    const vf_floats dy = vf_max(vf_sub(from.y, boxes.min.y), vf_sub(boxes.max.y, from.y));
    return lanes_within(agent, vf_add(vf_mul(dx, dx), vf_mul(dy, dy)), 1 / VF_TIE_MARGIN) &
           ~vf_lane_set(vf_children_with(index, node, ~agent->teams));
}

static void search_node(const within_call *call, uint32_t node, matches *found)
{
    const vf_team_tree *index = &call->index;
    const vf_query_agent *agent = &found->agent;
    const vf_point_lanes from = vf_splat_point(agent->point);
    const vf_floats gaps =
        vf_squares(from, vf_nearest_in_boxes(vf_child_boxes(&index->tree, node), from));
    const uint32_t whole = found->ids ? 0 : children_taken_whole(index, node, agent);
    uint32_t left = lanes_within(agent, gaps, VF_TIE_MARGIN) &
                    vf_lane_set(vf_children_with(index, node, agent->teams));
    for (; left; left &= left - 1) {
        const uint32_t lane = vf_first_member(left), child = vf_child(node, lane);
        if (whole >> lane & 1)
            found->count += index->contents[node].counts[lane];
        else if (vf_is_leaf(&index->tree, child))
            search_leaf(index, child, found);
        else
            search_node(call, child, found);
    }
}

// Whole branches are counted without a visit, so the site to skip is counted too, and then taken
// off.
static uint32_t count_within(const within_call *call, vf_query_agent agent)
{
    const vf_tree *tree = &call->index.tree;
    const uint32_t skip = agent.skip;
    matches found = {.agent = agent};
    found.agent.skip = VF_NO_REGION;
    search_node(call, 0, &found);
    return found.count - (skip < tree->shape.site_count && !vf_is_blank(tree->sites[skip]) &&
                          (agent.teams >> call->site_teams[skip] & 1) &&
                          vf_is_within(agent.point, tree->sites[skip], agent.reach));
}

static void answer(const void *data, const vf_packet *packet)
{
    const within_call *call = data;
    for (uint32_t lane = 0; lane < packet->count; lane++) {
        const uint32_t row = packet->agents[lane];
        const vf_query_agent agent = vf_packet_agent(packet, lane, call->query, call->site_teams);
        if (call->out.counts) {
            call->out.counts[row] = count_within(call, agent);
        } else {
            matches found = {agent, call->out.sites + call->out.starts[row], 0};
            search_node(call, 0, &found);
            vf_sort_ids(found.ids, found.count);
        }
    }
}

static void refuse(const void *data, size_t agent)
{
    const within_call *call = data;
    if (call->out.counts) call->out.counts[agent] = 0;
}

vf_status VF_VARIANT(vf_within)(const vf_snapshot *snapshot, const vf_query *query, vf_lists out)
{
    const within_call call = {vf_cpu_team_tree(snapshot), snapshot->teams.data,
                              query, out};
    return VF_VARIANT(vf_for_query_packets)(snapshot, query,
                                            &(vf_packet_handler){&call, answer, refuse});
}
