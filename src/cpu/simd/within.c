// The sites within each agent's reach: their number, their ids, or the pairs that they make. A
// packet goes down the tree together, and each lane leaves off where its agent has nothing to find.
#include "base/sort.h"
#include "base/tasks.h"
#include "cpu/simd/packets.h"
#include "cpu/simd/variant.h"

#include <string.h>

enum {
    SHORT_LIST = 64, // Up to this many ids are sorted by counting those below each.
    LEAF_GRAIN = 1024,
};

// Bounds on the sites' own queries, by branch and slot: the greatest reach, and the teams that any
// accepts. They tell which sites may find an agent, as a reverse range query does.
typedef struct query_bounds {
    float *reaches;
    uint32_t *teams;
} query_bounds;

typedef struct within_call {
    vf_team_tree index;
    const uint8_t *site_teams;
    const vf_query *query;
    vf_lists out;
    query_bounds reverse; ///< Only for pairs in which one may find the other without being found.
} within_call;

// The ids that one agent has found. The latest wait here, where a whole vector can be stored.
typedef struct id_list {
    uint32_t *ids;
    uint32_t count, waiting_count;
    uint32_t waiting[SHORT_LIST + 2 * VF_LANES];
} id_list;

typedef struct search {
    vf_point_lanes points;
    vf_box_lanes box;               ///< Around them all.
    vf_floats bounds, widest_bound; ///< The greatest squares within reach.
    vf_uints teams, skips;
    vf_floats sizes, greatest_size; ///< The agents' own, like the next, for the reverse query.
    vf_uints own_teams;
    vf_uints counts;
    id_list lists[VF_LANES];
} search;

VF_INLINE vf_uints share_teams(vf_uints a, vf_uints b)
{
    return vf_not(vf_equal_uints(vf_and(a, b), vf_splat_uint(0)));
}

// The mask of the agents that may have a match in a branch, or do in a slot, given its teams and
// its squared distances.
VF_INLINE vf_uints match(const within_call *call, const search *at, uint32_t branch, uint32_t teams,
                         vf_floats squares)
{
    const float *sizes = call->index.sizes;
    const vf_floats to_rims =
        sizes ? vf_squares_to_rims(squares, vf_splat(sizes[branch])) : squares;
    const vf_uints find =
        vf_and(vf_at_most(to_rims, at->bounds), share_teams(at->teams, vf_splat_uint(teams)));
    if (!call->reverse.reaches) return find;

    const vf_uints are_in_reach =
        vf_at_most(vf_sub(vf_sqrt(squares), at->sizes), vf_splat(call->reverse.reaches[branch]));
    return vf_or(find,
                 vf_and(are_in_reach,
                        share_teams(at->own_teams, vf_splat_uint(call->reverse.teams[branch]))));
}

static void flush(id_list *list)
{
    memcpy(list->ids + list->count, list->waiting, list->waiting_count * sizeof *list->ids);
    list->count += list->waiting_count;
    list->waiting_count = 0;
}

VF_INLINE void list_sets(search *at, vf_uints ids, vf_uints lane_sets)
{
    uint32_t sets[VF_LANES];
    vf_store_uints(sets, lane_sets);
    for (uint32_t lane = 0; lane < VF_LANES; lane++) {
        id_list *list = &at->lists[lane];
        vf_store_uint_set(list->waiting + list->waiting_count, ids, sets[lane]);
        list->waiting_count += vf_set_size(sets[lane]);
        if (list->waiting_count > SHORT_LIST) flush(list);
    }
}

static void search_leaf(const within_call *call, search *at, uint32_t leaf, vf_uints lanes)
{
    const vf_team_tree *index = &call->index;
    const vf_block *block = vf_leaf_block(&index->tree, leaf);
    const vf_point_lanes sites = vf_all_points(&index->tree, block);
    float x[VF_LANES], y[VF_LANES];
    vf_store(x, sites.x);
    vf_store(y, sites.y);

    vf_uints sets = vf_splat_uint(0), counts = sets;
    for (uint32_t i = VF_LANES; i-- > 0;) {
        const vf_floats squares = vf_squares(at->points, vf_splat_point((vf_point){x[i], y[i]}));
        const vf_uints matches =
            match(call, at, vf_child(leaf, i), 1u << vf_leaf_teams(index, leaf)->teams[i], squares);
        const vf_uints id = vf_splat_uint(block->id[i]);
        const vf_uints ones =
            vf_and(matches, call->out.are_pairs ? vf_ones_where_below(at->skips, id)
                                                : vf_add_uints(vf_equal_uints(at->skips, id),
                                                               vf_splat_uint(1))); // A mask is -1.
        sets = vf_add_uints(vf_add_uints(sets, sets), ones);
        counts = vf_add_uints(counts, ones);
    }
    if (call->out.counts)
        at->counts = vf_add_uints(at->counts, vf_and(counts, lanes));
    else
        list_sets(at, vf_load_uints(block->id), vf_and(sets, lanes));
}

// The set of a node's children that are near enough to the box around the agents.
VF_INLINE uint32_t near_children(const within_call *call, const search *at, uint32_t node)
{
    const vf_team_tree *index = &call->index;
    const vf_floats gaps = vf_squares_between_boxes(at->box, vf_child_boxes(&index->tree, node));
    vf_uints are_near =
        vf_at_most(index->sizes ? vf_squares_to_rims(gaps, vf_child_sizes(index, node)) : gaps,
                   at->widest_bound);
    if (call->reverse.reaches)
        are_near = vf_or(are_near, vf_at_most(vf_sub(vf_sqrt(gaps), at->greatest_size),
                                              vf_load(call->reverse.reaches + vf_child(node, 0))));
    return vf_lane_set(are_near);
}

// The mask of the agents that accept all of a branch's teams, and have all of its box within reach.
VF_INLINE vf_uints take_whole(const within_call *call, const search *at, uint32_t branch,
                              vf_box_lanes box, uint32_t teams)
{
    const vf_point_lanes farthest = {
        vf_max(vf_sub(at->points.x, box.min.x), vf_sub(box.max.x, at->points.x)),
        vf_max(vf_sub(at->points.y, box.min.y), vf_sub(box.max.y, at->points.y))};
    vf_floats squares = vf_dots(farthest, farthest);
    if (call->index.sizes)
        squares = vf_squares_to_rims(squares, vf_splat(call->index.minima[branch].size));
    return vf_and(vf_at_most(squares, at->bounds), vf_lack_teams(vf_not(at->teams), teams));
}

static void search_node(const within_call *call, search *at, uint32_t node, vf_uints lanes)
{
    const vf_team_tree *index = &call->index;
    const vf_contents *below = &index->contents[node];
    for (uint32_t left = near_children(call, at, node); left; left &= left - 1) {
        const uint32_t i = vf_first_member(left), child = vf_child(node, i);
        const vf_box_lanes box = vf_splat_box(vf_branch_box(&index->tree, child));
        const vf_floats squares = vf_squares(at->points, vf_nearest_in_boxes(box, at->points));
        vf_uints going_on = vf_and(lanes, match(call, at, child, below->teams[i], squares));
        if (call->out.counts && !call->out.are_pairs) {
            const vf_uints whole =
                vf_and(going_on, take_whole(call, at, child, box, below->teams[i]));
            at->counts = vf_add_uints(at->counts, vf_and(whole, vf_splat_uint(below->counts[i])));
            going_on = vf_xor(going_on, whole);
        }
        if (!vf_lane_set(going_on)) continue;
        if (vf_is_leaf(&index->tree, child))
            search_leaf(call, at, child, going_on);
        else
            search_node(call, at, child, going_on);
    }
}

static void start_search(const within_call *call, const vf_packet *packet, search *at)
{
    uint32_t teams[VF_LANES], skips[VF_LANES], own_teams[VF_LANES] = {0};
    float sizes[VF_LANES] = {0};
    for (uint32_t lane = 0; lane < VF_LANES; lane++) {
        const uint32_t agent = packet->agents[lane];
        const vf_site_filter filter = vf_site_filter_of(call->query, call->site_teams, agent);
        teams[lane] = filter.teams;
        skips[lane] = filter.skip;
        if (!call->reverse.reaches) continue;
        own_teams[lane] = 1u << call->site_teams[agent];
        sizes[lane] = vf_body_of(&call->index, agent).size;
    }
    at->points = vf_packet_points(packet);
    at->box = vf_splat_box(vf_box_around((vf_box_lanes){at->points, at->points}));
    at->bounds = vf_greatest_squares_within(vf_packet_reaches(packet, call->query));
    at->widest_bound = vf_splat(vf_greatest_of(at->bounds));
    at->teams = vf_load_uints(teams);
    at->skips = vf_load_uints(skips);
    at->sizes = vf_load(sizes);
    at->greatest_size = vf_splat(vf_greatest_of(at->sizes));
    at->own_teams = vf_load_uints(own_teams);
    at->counts = vf_splat_uint(0);
}

// The mask of the lanes that do not repeat the last agent.
VF_INLINE vf_uints lanes_in_use(const vf_packet *packet)
{
    return vf_less(vf_from_ints(vf_lane_numbers()), vf_splat((float)packet->count));
}

static bool would_find_its_skip(const within_call *call, const vf_packet *packet, uint32_t lane)
{
    const vf_tree *tree = &call->index.tree;
    const vf_query_agent agent = vf_packet_agent(packet, lane, call->query, call->site_teams);
    const uint32_t skip = agent.skip;
    return skip < tree->shape.site_count && !vf_is_blank(tree->sites[skip]) &&
           (agent.teams >> call->site_teams[skip] & 1) &&
           vf_distance_to_rim(agent.point, vf_body_of(&call->index, skip)) <= agent.reach;
}

// Except for pairs, whole branches are counted without a visit. So the site to skip is counted too,
// and then taken off.
static void count_packet(const void *data, const vf_packet *packet)
{
    const within_call *call = data;
    const bool counts_skips = !call->out.are_pairs;
    search at;
    start_search(call, packet, &at);
    if (counts_skips) at.skips = vf_splat_uint(VF_NO_REGION);
    search_node(call, &at, 0, lanes_in_use(packet));

    uint32_t counts[VF_LANES];
    vf_store_uints(counts, at.counts);
    for (uint32_t lane = 0; lane < packet->count; lane++)
        call->out.counts[packet->agents[lane]] =
            counts[lane] - (counts_skips && would_find_its_skip(call, packet, lane));
}

static void finish_list(id_list *list)
{
    if (list->count > 0) {
        flush(list);
        vf_sort_ids(list->ids, list->count);
        return;
    }
    const uint32_t count = list->count = list->waiting_count;
    uint32_t places[SHORT_LIST];
    for (uint32_t first = 0; first < count; first += VF_LANES) {
        const vf_uints ids = vf_load_uints(list->waiting + first);
        vf_uints below = vf_splat_uint(0);
        for (uint32_t i = 0; i < count; i++)
            below = vf_add_uints(below, vf_ones_where_below(vf_splat_uint(list->waiting[i]), ids));
        vf_store_uints(places + first, below);
    }
    for (uint32_t i = 0; i < count; i++) list->ids[places[i]] = list->waiting[i];
}

// The ids of a site's partners are gathered in the first half of the room for its pairs.
static void list_packet(const void *data, const vf_packet *packet)
{
    const within_call *call = data;
    const vf_lists out = call->out;
    search at;
    start_search(call, packet, &at);
    for (uint32_t lane = 0; lane < VF_LANES; lane++) {
        id_list *list = &at.lists[lane];
        const size_t start = out.starts[packet->agents[lane]];
        list->ids = out.are_pairs ? (uint32_t *)(out.pairs + start) : out.sites + start;
        list->count = list->waiting_count = 0;
        vf_prefetch(list->ids);
    }
    search_node(call, &at, 0, lanes_in_use(packet));

    for (uint32_t lane = 0; lane < packet->count; lane++) {
        id_list *list = &at.lists[lane];
        finish_list(list);
        for (uint32_t i = list->count; out.are_pairs && i-- > 0;)
            ((vf_site_pair *)list->ids)[i] = (vf_site_pair){packet->agents[lane], list->ids[i]};
    }
}

static void refuse(const void *data, size_t agent)
{
    const within_call *call = data;
    if (call->out.counts) call->out.counts[agent] = 0;
}

static void bound_branch(query_bounds bounds, uint32_t branch)
{
    uint32_t teams = 0;
    for (uint32_t i = 0; i < VF_LANES; i++) teams |= bounds.teams[vf_child(branch, i)];
    bounds.teams[branch] = teams;
    bounds.reaches[branch] = vf_greatest_of(vf_load(bounds.reaches + vf_child(branch, 0)));
}

static void bound_leaves(void *data, vf_range range)
{
    const within_call *call = data;
    const vf_tree *tree = &call->index.tree;
    for (size_t block = range.begin; block < range.end; block++) {
        const uint32_t leaf = tree->shape.first_leaf + (uint32_t)block;
        for (uint32_t i = 0; i < VF_LANES; i++) {
            const uint32_t id = tree->blocks[block].id[i], slot = vf_child(leaf, i);
            if (id == VF_NO_REGION) continue;
            call->reverse.reaches[slot] = vf_reach_of(call->query, id);
            call->reverse.teams[slot] = vf_site_filter_of(call->query, call->site_teams, id).teams;
        }
        bound_branch(call->reverse, leaf);
    }
}

static vf_status bound_queries(vf_host *host, within_call *call, vf_scratch **scratch)
{
    const vf_tree_shape shape = call->index.tree.shape;
    const size_t count = vf_branch_and_slot_count(shape), each = sizeof(float) + sizeof(uint32_t);
    VF_TRY(vf_scratch_borrow(host, count, each, scratch));
    float *reaches = memset((*scratch)->data, 0, count * each);
    call->reverse = (query_bounds){reaches, (uint32_t *)(reaches + count)};
    vf_parallel_for(host, shape.block_count, LEAF_GRAIN, bound_leaves, call);
    for (uint32_t node = shape.node_count; node-- > 0;) bound_branch(call->reverse, node);
    return VF_OK;
}

// Whether each site is found by all those that it finds.
static bool is_mutual(const vf_snapshot *snapshot, const vf_query *query)
{
    return !snapshot->is_sized && !query->reaches.first && !query->agent_teams.first &&
           query->teams == VF_ALL_TEAMS;
}

vf_status VF_VARIANT(vf_within)(const vf_snapshot *snapshot, const vf_query *query, vf_lists out)
{
    within_call call = {vf_cpu_team_tree(snapshot), snapshot->teams.data, query, out, {NULL, NULL}};
    vf_scratch *scratch = NULL;
    if (out.are_pairs && !is_mutual(snapshot, query))
        VF_TRY(bound_queries(snapshot->host, &call, &scratch));
    const vf_packet_handler handler = {&call, out.counts ? count_packet : list_packet, refuse};
    const vf_status status = VF_VARIANT(vf_for_query_packets)(snapshot, query, &handler);
    vf_scratch_return(snapshot->host, scratch);
    return status;
}
