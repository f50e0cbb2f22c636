// Packet traversal: eight agents find their nearest sites together, one agent to a lane. Floats
// decide. Among weighted sites, each agent finds one, and the squares here are powers.
//
// Most packets need a little more or less ground than the last one did. A range query finds that
// with few branches to mispredict. The others walk the tree, nearest branch first.
#ifndef VF_CPU_SIMD_PACKET_WALK_H
#define VF_CPU_SIMD_PACKET_WALK_H

#include "base/numbers.h"
#include "cpu/simd/packets.h"

/// The most ranks that a packet finds.
#define VF_PACKET_RANKS 64

/// A search that would open more leaves than this is given up, as the agents have little in common.
/// Those with a filter pass many sites by, so their limit is wider.
#define VF_MAX_PLAIN_LEAVES 32
#define VF_MAX_FILTERED_LEAVES 256

/// A range query that meets more nodes, or more leaves, is given up.
#define VF_MAX_RANGE 48

/// A packet's first range is this many times as wide a margin as the last packet needed.
#define VF_MARGIN_GROWTH 1.25f

/// What is the same throughout a search. Where it is constant, the compiler drops what it can.
typedef struct vf_query_packet {
    const vf_packet *agents;
    /// For each lane. NULL in a lookup, where all accept any site that is no repeat.
    const uint32_t *teams, *skips;
    uint32_t any_teams; ///< The union of `teams`.
    vf_floats reaches;
    uint32_t ranks;
    bool is_sized; ///< Then the squares here are those of vf_rank_keys, and may be negative.
} vf_query_packet;

/// The sites so far. One square more than the ranks shows whether the last is in a near-tie.
typedef struct vf_nearest_lists {
    vf_floats squares[VF_PACKET_RANKS + 1];
    vf_uints ids[VF_PACKET_RANKS];
    vf_floats radii; ///< Of the first sites.
} vf_nearest_lists;

typedef struct vf_opened_leaves {
    uint32_t count;
    uint32_t leaves[VF_MAX_FILTERED_LEAVES];
} vf_opened_leaves;

/// The greatest square that is in a near-tie with each of these. A negative key grows by being
/// scaled down.
VF_INLINE vf_floats vf_packet_widened(const vf_query_packet *packet, const vf_nearest_lists *best,
                                      vf_floats squares)
{
    const vf_floats widened = vf_tie_bounds(squares, best->radii);
    return packet->is_sized ? vf_max(widened, vf_scale(squares, 1 - 0x1p-19f)) : widened;
}

/// The distance that holds all the bounds.
VF_INLINE float vf_packet_radius(vf_floats bounds)
{
    return sqrtf(vf_greater(vf_greatest_of(bounds), 0));
}

/// For each lane: a site with a larger squared distance cannot get a rank.
VF_INLINE vf_floats vf_packet_bounds(const vf_query_packet *packet, const vf_nearest_lists *best)
{
    return vf_packet_widened(
        packet, best,
        vf_min(best->squares[packet->ranks - 1], vf_mul(packet->reaches, packet->reaches)));
}

VF_INLINE void vf_nearest_lists_insert(vf_nearest_lists *best, uint32_t ranks, vf_floats squares,
                                       vf_uints id)
{
    for (uint32_t rank = 0; rank < ranks; rank++) {
        const vf_floats held = best->squares[rank];
        const vf_uints holder = best->ids[rank], is_nearer = vf_less(squares, held);
        best->squares[rank] = vf_min(squares, held);
        best->ids[rank] = vf_select_uints(is_nearer, id, holder);
        squares = vf_max(squares, held);
        id = vf_select_uints(is_nearer, holder, id);
    }
    best->squares[ranks] = vf_min(squares, best->squares[ranks]);
}

/// A leaf's sites as the packet sees them. `spare` takes them if that is not as they are stored.
VF_INLINE const vf_block *vf_packet_block(const vf_query_packet *packet, const vf_team_tree *index,
                                          uint32_t leaf, vf_block *spare)
{
    const vf_block *block = vf_leaf_block(&index->tree, leaf);
    if (!packet->teams || vf_lane_set(vf_are_real(vf_block_points(block))) == VF_ALL_LANES)
        return block;
    for (uint32_t i = 0; i < VF_LANES; i++) {
        const bool counts = vf_leaf_teams(index, leaf)->depths[i] <= packet->ranks;
        vf_fill_slot(spare, i,
                     counts ? (vf_site){index->tree.sites[block->id[i]], block->id[i]}
                            : vf_no_site());
    }
    return spare;
}

/// The squared distances to a branch or a slot, given its nearest points.
VF_INLINE vf_floats vf_packet_measure(const vf_query_packet *packet, const vf_team_tree *index,
                                      uint32_t branch, vf_point_lanes nearest)
{
    const vf_floats squares = vf_squares(vf_packet_points(packet->agents), nearest);
    return packet->is_sized
               ? vf_rank_keys(squares, vf_splat(index->sizes[branch]))
               : vf_less_weights(squares, vf_splat(vf_radius_at(index->tree.radii, branch)));
}

/// The squared distances to one of a leaf's sites. They are infinite for agents that pass it over.
VF_INLINE vf_floats vf_packet_squares(const vf_query_packet *packet, const vf_team_tree *index,
                                      uint32_t leaf, const vf_block *block, uint32_t i)
{
    const vf_floats squares = vf_packet_measure(
        packet, index, vf_child(leaf, i), vf_splat_point((vf_point){block->x[i], block->y[i]}));
    if (!packet->teams) return squares;
    const vf_uints passed_over = vf_or(
        vf_lack_teams(vf_load_uints(packet->teams), 1u << vf_leaf_teams(index, leaf)->teams[i]),
        vf_equal_uints(vf_splat_uint(block->id[i]), vf_load_uints(packet->skips)));
    return packet->is_sized ? vf_select(passed_over, vf_splat(INFINITY), squares)
                            : vf_infinite_where(passed_over, squares);
}

VF_INLINE void vf_packet_offer(const vf_query_packet *packet, vf_nearest_lists *best,
                               const vf_team_tree *index, uint32_t leaf)
{
    vf_block spare;
    const vf_block *block = vf_packet_block(packet, index, leaf, &spare);
    for (uint32_t i = 0; i < VF_LANES; i++) {
        const vf_floats squares = vf_packet_squares(packet, index, leaf, block, i);
        if (VF_WEIGHTED)
            best->radii = vf_select(vf_less(squares, best->squares[0]),
                                    vf_splat(index->tree.radii[vf_child(leaf, i)]), best->radii);
        if (packet->ranks == 1 || vf_lane_set(vf_at_most(squares, vf_packet_bounds(packet, best))))
            vf_nearest_lists_insert(best, packet->ranks, squares, vf_splat_uint(block->id[i]));
    }
}

VF_INLINE bool vf_packet_wants(const vf_query_packet *packet, const vf_nearest_lists *best,
                               const vf_team_tree *index, uint32_t branch)
{
    const vf_point_lanes points = vf_packet_points(packet->agents);
    const vf_box_lanes box = vf_splat_box(vf_branch_box(&index->tree, branch));
    const uint32_t near = vf_lane_set(
        vf_at_most(vf_packet_measure(packet, index, branch, vf_nearest_in_boxes(box, points)),
                   vf_packet_bounds(packet, best)));
    if (!packet->teams) return near;
    const uint32_t below = index->contents[vf_parent(branch)].teams[vf_lane_in_parent(branch)];
    return near & ~vf_lane_set(vf_lack_teams(vf_load_uints(packet->teams), below));
}

/// Returns false if that would be one leaf too many.
VF_INLINE bool vf_packet_open(const vf_query_packet *packet, vf_nearest_lists *best,
                              const vf_team_tree *index, uint32_t leaf, vf_opened_leaves *opened)
{
    if (opened->count == (packet->teams ? VF_MAX_FILTERED_LEAVES : VF_MAX_PLAIN_LEAVES))
        return false;
    opened->leaves[opened->count++] = leaf;
    vf_packet_offer(packet, best, index, leaf);
    return true;
}

VF_INLINE void vf_packet_start(const vf_query_packet *packet, vf_nearest_lists *best,
                               vf_opened_leaves *opened)
{
    for (uint32_t rank = 0; rank < packet->ranks; rank++)
        best->ids[rank] = vf_splat_uint(VF_NO_REGION);
    for (uint32_t rank = 0; rank <= packet->ranks; rank++) best->squares[rank] = vf_splat(INFINITY);
    best->radii = vf_splat(0);
    opened->count = 0;
}

/// The mask of a node's children that may have a site for one of the agents, if they are near
/// enough.
VF_INLINE vf_uints vf_packet_children(const vf_query_packet *packet, const vf_team_tree *index,
                                      uint32_t node)
{
    if (!packet->teams) return vf_splat_uint(UINT32_MAX);
    return vf_and(vf_children_with(index, node, packet->any_teams),
                  vf_children_to_depth(index, node, packet->ranks));
}

/// The boxes of a node's children, grown to hold their bodies or their circles.
VF_INLINE vf_box_lanes vf_packet_boxes(const vf_query_packet *packet, const vf_team_tree *index,
                                       uint32_t node)
{
    const vf_box_lanes boxes = vf_child_boxes(&index->tree, node);
    if (!packet->is_sized && !VF_WEIGHTED) return boxes;
    const vf_floats sizes =
        vf_scale(VF_WEIGHTED ? vf_child_radii(&index->tree, node) : vf_child_sizes(index, node),
                 VF_TIE_MARGIN);
    const vf_point_lanes corner = {sizes, sizes};
    return (vf_box_lanes){vf_sub_points(boxes.min, corner), vf_add_points(boxes.max, corner)};
}

VF_INLINE vf_uints vf_overlap(vf_box_lanes a, vf_box_lanes b)
{
    return vf_and(vf_and(vf_at_most(b.min.x, a.max.x), vf_at_most(a.min.x, b.max.x)),
                  vf_and(vf_at_most(b.min.y, a.max.y), vf_at_most(a.min.y, b.max.y)));
}

/// A range query's nodes or leaves, with room to store a whole vector past the most.
typedef struct vf_branch_queue {
    uint32_t head, tail;
    uint32_t branches[VF_MAX_RANGE + VF_LANES];
} vf_branch_queue;

VF_INLINE void vf_push_children(vf_branch_queue *queue, uint32_t node, uint32_t set)
{
    vf_store_uint_set(queue->branches + queue->tail, vf_children_of(node), set);
    queue->tail += vf_set_size(set);
}

/// The set of a node's children that meet an area, and may have a site for one of the agents.
VF_INLINE uint32_t vf_children_in(const vf_query_packet *packet, const vf_team_tree *index,
                                  uint32_t node, vf_box_lanes area)
{
    return vf_lane_set(vf_and(vf_overlap(area, vf_packet_boxes(packet, index, node)),
                              vf_packet_children(packet, index, node)));
}

/// Goes breadth first down to the level that starts at `first`. Returns false if it gives up.
VF_INLINE bool vf_descend(const vf_query_packet *packet, const vf_team_tree *index, vf_rect area,
                          uint32_t first, vf_branch_queue *queue)
{
    while (queue->head < queue->tail && queue->branches[queue->head] < first) {
        const uint32_t node = queue->branches[queue->head++];
        vf_push_children(queue, node, vf_children_in(packet, index, node, vf_splat_box(area)));
        if (queue->tail > VF_MAX_RANGE) return false;
    }
    return true;
}

/// Finds where range queries start in and around an area: two levels above the leaves, or else at
/// the root. They serve the next packets too, whatever teams those accept.
VF_INLINE vf_entry_nodes vf_entry_nodes_for(const vf_team_tree *index, vf_rect area, bool is_sized)
{
    const float side = vf_greater(area.max_x - area.min_x, area.max_y - area.min_y);
    vf_entry_nodes entry = {.area = vf_grown_box(area, side), .count = 1};
    const uint32_t first = index->tree.shape.first_leaf / (VF_LANES * VF_LANES);
    vf_branch_queue queue;
    queue.head = queue.branches[0] = 0;
    queue.tail = 1;
    if (!vf_descend(&(vf_query_packet){.is_sized = is_sized}, index, entry.area, first, &queue) ||
        queue.tail - queue.head > VF_LANES)
        return entry;
    entry.count = queue.tail - queue.head;
    vf_store_uints(entry.nodes, vf_load_uints(queue.branches + queue.head));
    return entry;
}

/// Lists the leaves that meet `area` but not `done`: in `inner` if they meet `core`, and else in
/// `outer`. Returns false if it gives up.
VF_INLINE bool vf_leaves_in_range(const vf_query_packet *packet, const vf_team_tree *index,
                                  vf_rect core, vf_rect area, vf_rect done, vf_branch_queue *inner,
                                  vf_branch_queue *outer)
{
    vf_entry_nodes *entry = &packet->agents->hints->entry;
    if (entry->count == 0 || area.min_x < entry->area.min_x || area.min_y < entry->area.min_y ||
        area.max_x > entry->area.max_x || area.max_y > entry->area.max_y)
        *entry = vf_entry_nodes_for(index, area, packet->is_sized);
    vf_branch_queue queue;
    queue.head = inner->tail = outer->tail = 0;
    queue.tail = entry->count;
    vf_store_uints(queue.branches, vf_load_uints(entry->nodes));
    if (!vf_descend(packet, index, area, vf_parent(index->tree.shape.first_leaf), &queue))
        return false;

    for (; queue.head < queue.tail; queue.head++) {
        const uint32_t node = queue.branches[queue.head];
        const uint32_t set =
            vf_children_in(packet, index, node, vf_splat_box(area)) &
            ~vf_lane_set(vf_overlap(vf_splat_box(done), vf_packet_boxes(packet, index, node)));
        const uint32_t in_core =
            vf_lane_set(vf_overlap(vf_splat_box(core), vf_child_boxes(&index->tree, node)));
        vf_push_children(inner, node, set & in_core);
        vf_push_children(outer, node, set & ~in_core);
        if (inner->tail + outer->tail > VF_MAX_RANGE) return false;
    }
    return true;
}

/// Opens those of the leaves that an agent wants. They are all tested first, which leaves no branch
/// to mispredict. Returns false if it gives up.
VF_INLINE bool vf_packet_open_wanted(const vf_query_packet *packet, vf_nearest_lists *best,
                                     const vf_team_tree *index, vf_branch_queue *leaves,
                                     bool wants_all, vf_opened_leaves *opened)
{
    uint32_t count = wants_all ? leaves->tail : 0;
    for (uint32_t i = count; i < leaves->tail; i++) {
        leaves->branches[count] = leaves->branches[i];
        count += vf_packet_wants(packet, best, index, leaves->branches[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!vf_packet_open(packet, best, index, leaves->branches[i], opened)) return false;
    return true;
}

/// The box around each agent's bound.
VF_INLINE vf_box_lanes vf_packet_needs(const vf_query_packet *packet, const vf_nearest_lists *best)
{
    const vf_point_lanes points = vf_packet_points(packet->agents);
    const vf_floats bounds = vf_max(vf_packet_bounds(packet, best), vf_splat(0));
    const vf_floats reaches = vf_scale(vf_sqrt(bounds), VF_TIE_MARGIN);
    const vf_point_lanes corner = {reaches, reaches};
    return (vf_box_lanes){vf_sub_points(points, corner), vf_add_points(points, corner)};
}

/// Searches the agents' box and a margin, and then whatever else they prove to need. Returns false
/// if it gives up.
VF_INLINE bool vf_packet_scan(const vf_query_packet *packet, const vf_team_tree *index, vf_rect box,
                              float margin, vf_nearest_lists *best, vf_opened_leaves *opened)
{
    vf_packet_start(packet, best, opened);
    vf_rect area = vf_grown_box(box, margin), done = vf_no_box();
    for (int round = 0; round < 2; round++) {
        vf_branch_queue inner, outer;
        if (!vf_leaves_in_range(packet, index, box, area, done, &inner, &outer) ||
            !vf_packet_open_wanted(packet, best, index, &inner, true, opened) ||
            !vf_packet_open_wanted(packet, best, index, &outer, false, opened))
            return false;

        const vf_box_lanes needs = vf_packet_needs(packet, best);
        // A box holds another if it overlaps that one with its corners swapped.
        const vf_box_lanes reversed = {needs.max, needs.min};
        if (vf_lane_set(vf_overlap(vf_splat_box(area), reversed)) == VF_ALL_LANES) break;
        done = area;
        area = vf_box_around(needs);
    }
    return true;
}

/// Leaves the walk those children of its node that may have a site for one of the agents.
VF_INLINE void vf_packet_narrow(const vf_query_packet *packet, const vf_team_tree *index,
                                vf_walk *walk)
{
    vf_floats *gaps = vf_walk_gaps(walk);
    if (packet->is_sized) *gaps = vf_rank_keys(*gaps, vf_child_sizes(index, walk->node));
    *gaps = vf_less_weights(*gaps, vf_child_radii(&index->tree, walk->node));
    vf_walk_keep(walk, vf_packet_children(packet, index, walk->node));
}

/// Returns false if it gives up.
VF_INLINE bool vf_packet_walk(const vf_query_packet *packet, const vf_team_tree *index, vf_rect box,
                              vf_nearest_lists *best, vf_opened_leaves *opened)
{
    vf_packet_start(packet, best, opened);
    vf_walk walk;
    vf_walk_start(&walk, &index->tree, box);
    vf_packet_narrow(packet, index, &walk);
    float bound = VF_HORIZON, gap;
    for (uint32_t branch; (branch = vf_walk_next(&walk, bound, &gap)) != 0;) {
        if (!vf_packet_wants(packet, best, index, branch)) continue;
        if (vf_is_leaf(&index->tree, branch)) {
            if (!vf_packet_open(packet, best, index, branch, opened)) return false;
            bound = vf_greatest_of(vf_packet_bounds(packet, best));
        } else {
            vf_walk_enter(&walk, &index->tree, branch);
            vf_packet_narrow(packet, index, &walk);
        }
    }
    return true;
}

#endif
