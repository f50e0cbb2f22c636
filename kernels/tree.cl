// The index on a device: a bounding volume hierarchy over the sorted sites, and searches in it.
//
// The tree is binary and complete, so it needs no links: the root is node 1, the children of node n
// are 2n and 2n + 1, and leaf i is node `leaves + i`.
#include "items.cl"
#include "shared/power.h"
#include "shared/ranking.h"

typedef struct tree {
    __global const vf_point *sites; ///< By id, and then a blank.
    __global const vf_record *records;
    /// A lookup's boxes leave out repeated sites, which own no ground. A nearby query's hold them.
    __global const float4 *boxes;
    /// For a nearby query, the set of teams and the lowest id below each node.
    __global const uint2 *contents;
    /// If the sites are weighted, their radii by id, and the greatest below each node. The nodes'
    /// are followed by the records'.
    __global const float *site_radii, *radii;
    uint leaves;
} tree;

#define TREE_PARAMETERS                                                                            \
    __global const vf_point *sites, __global const vf_record *records,                             \
        __global const float4 *boxes, __global const uint2 *contents,                              \
        __global const float *site_radii, __global const float *radii, uint leaves
#define TREE ((tree){sites, records, boxes, contents, site_radii, radii, leaves})

VF_INLINE vf_rect node_box(tree index, uint node)
{
    const float4 box = index.boxes[node];
    return (vf_rect){box.x, box.y, box.z, box.w};
}

VF_INLINE float square_to_box(vf_rect box, vf_point point)
{
    return vf_square_between(point, vf_nearest_in_box(box, point));
}

/// The sites of a leaf, which blanks fill up.
VF_INLINE __global const vf_record *leaf_records(tree index, uint node)
{
    return index.records + (node - index.leaves) * VF_LEAF_SIZE;
}

VF_INLINE vf_weighted_site leaf_site(tree index, uint node, uint i)
{
    const uint slot = (node - index.leaves) * VF_LEAF_SIZE + i;
    const vf_record record = leaf_records(index, node)[i];
    return (vf_weighted_site){record.point, record.id,
                              vf_radius_at(index.radii, 2 * index.leaves + slot)};
}

VF_INLINE bool is_repeat(tree index, uint node, uint i)
{
    return leaf_records(index, node)[i].tag & VF_REPEAT;
}

VF_INLINE vf_weighted_site site_by_id(tree index, uint id)
{
    return (vf_weighted_site){site_at(index.sites, id), id, vf_radius_at(index.site_radii, id)};
}

/// For a traversal that goes by distance alone.
VF_INLINE tree without_radii(tree index)
{
    index.radii = 0;
    return index;
}

VF_INLINE vf_weighted_site best_in_node(tree index, uint node, vf_rect box, vf_point point)
{
    return vf_best_in_box(box, index.radii ? vf_radius_at(index.radii, node) : 0, point);
}

/// A depth-first traversal that needs no stack. Bit i of the trail says that the sibling of the
/// ancestor i levels up is still to be visited (Áfra and Szirmay-Kalos, "Stackless multi-BVH
/// traversal"). The node is 0 at the end.
typedef struct traversal {
    uint node, trail;
    vf_rect box;
} traversal;

VF_INLINE traversal at_root(tree index)
{
    return (traversal){1, 0, node_box(index, 1)};
}

/// Leaves the node's subtree for the next one.
VF_INLINE void advance(traversal *at, tree index)
{
    if (at->trail == 0) {
        at->node = 0;
        return;
    }
    const uint levels = vf_first_member(at->trail);
    at->node = at->node >> levels ^ 1;
    at->trail = at->trail >> levels ^ 1;
    at->box = node_box(index, at->node);
}

/// Goes to the child of less power at `point`, and leaves the other for later unless its power
/// is past `bound`. An exact search settles near-ties here too, or from afar it might take
/// a row of sites from the wrong end.
VF_INLINE void descend(traversal *at, tree index, vf_point point, float bound, bool is_exact)
{
    const vf_rect left = node_box(index, 2 * at->node), right = node_box(index, 2 * at->node + 1);
    const vf_weighted_site in_left = best_in_node(index, 2 * at->node, left, point);
    const vf_weighted_site in_right = best_in_node(index, 2 * at->node + 1, right, point);
    const float to_left = vf_power(point, in_left), to_right = vf_power(point, in_right);
    const float nearer = vf_lesser(to_left, to_right), farther = vf_greater(to_left, to_right);
    bool takes_right = to_right < to_left;
    if (is_exact && farther <= bound &&
        farther <= vf_tie_bound(nearer, takes_right ? in_right.radius : in_left.radius))
        takes_right = vf_power_order(point, in_right, in_left) < 0;
    at->node = 2 * at->node + takes_right;
    at->trail = at->trail << 1 | (farther <= bound);
    at->box = takes_right ? right : left;
}

/// The nearest sites so far by their squared distances or powers in float, and the next square,
/// which shows whether the last is in a near-tie. The number of ranks is a constant wherever it is
/// used, so the loops unroll and the arrays stay in registers.
typedef struct nearest_list {
    float squares[VF_REGISTER_RANKS + 1];
    uint ids[VF_REGISTER_RANKS + 1];
    float radius; ///< Of the first. Weighted sites have only one rank.
} nearest_list;

/// The ranks before the last `k` are taken from the start, so the worst is always in one place.
VF_INLINE nearest_list empty_list(uint ranks, uint k)
{
    nearest_list list;
    list.radius = 0;
#pragma unroll
    for (uint i = 0; i <= VF_REGISTER_RANKS; i++) {
        list.squares[i] = i + k < ranks ? -1 : INFINITY;
        list.ids[i] = VF_NO_REGION;
    }
    return list;
}

VF_INLINE void insert(nearest_list *list, uint ranks, float square, vf_weighted_site site)
{
    if (square < list->squares[0]) list->radius = site.radius;
    uint id = site.id;
#pragma unroll
    for (uint i = 0; i <= VF_REGISTER_RANKS; i++) {
        if (i > ranks) continue;
        const float held = list->squares[i];
        const uint holder = list->ids[i];
        list->squares[i] = vf_lesser(square, held);
        list->ids[i] = square < held ? id : holder;
        id = square < held ? holder : id;
        square = vf_greater(square, held);
    }
}

VF_INLINE bool has_near_tie(const nearest_list *list, uint ranks)
{
    bool is_tied = false;
#pragma unroll
    for (uint i = 0; i < VF_REGISTER_RANKS; i++)
        is_tied |= i < ranks && list->ids[i] != VF_NO_REGION &&
                   list->squares[i + 1] <= vf_tie_bound(list->squares[i], list->radius);
    return is_tied;
}

VF_INLINE bool accepts_site(vf_query_agent agent, vf_record site)
{
    return (agent.teams >> site.tag % VF_MAX_TEAMS & 1) && site.id != agent.skip;
}

/// Ranks sites in float, and gives up at the first near-tie. A lookup, which is not `is_nearby`,
/// accepts every site but the repeated ones.
VF_INLINE void search(tree index, vf_query_agent agent, bool is_nearby, uint ranks,
                      nearest_list *list)
{
    float bound = agent.reach * agent.reach * VF_TIE_MARGIN;
    for (traversal at = at_root(index); at.node != 0;) {
        const bool is_wanted =
            vf_power(agent.point, best_in_node(index, at.node, at.box, agent.point)) <= bound &&
            (!is_nearby || (index.contents[at.node].x & agent.teams));
        if (is_wanted && at.node < index.leaves) {
            descend(&at, index, agent.point, bound, false);
            continue;
        }
        if (is_wanted) {
            FOR_ROLLED (uint i = 0; i < VF_LEAF_SIZE; i++) {
                const vf_weighted_site site = leaf_site(index, at.node, i);
                const float square = vf_power(agent.point, site);
                if (square <= bound &&
                    (is_nearby ? accepts_site(agent, leaf_records(index, at.node)[i])
                               : !is_repeat(index, at.node, i)))
                    insert(list, ranks, square, site);
            }
            if (has_near_tie(list, ranks)) return;
            bound = vf_lesser(bound, vf_tie_bound(list->squares[ranks - 1], list->radius));
        }
        advance(&at, index);
    }
}
