// The library's A*. A world numbers its nodes, and offers the frontier each way that it finds to
// one. The frontier keeps the cheapest, and hands each node back once, the most promising first.
//
// Equal ranks come back in the order of their offers. So a route does not depend on the numbers of
// the nodes, which do depend on the edits that a world has been through.
#ifndef VF_ROUTE_FRONTIER_H
#define VF_ROUTE_FRONTIER_H

#include "base/array.h"
#include "base/heap.h"
#include "graph/mesh/mesh.h"

/// A way to a node.
typedef struct vf_visit {
    uint32_t node;
    uint32_t parent; ///< The visit that it came from, or VF_NONE.
    double cost;
} vf_visit;

/// A node's best visit. Serials rise from search to search, so no search has to clear the marks.
typedef struct vf_mark {
    uint32_t serial;
    float cost; ///< -INFINITY once the node has been handed back.
} vf_mark;

typedef struct vf_frontier {
    vf_buffer marks;
    vf_array visits;
    /// The items of the visits that wait. Those up to the horizon come first, as a heap that is
    /// quick because it is small. The rest are in no order, and many are never looked at again.
    vf_array queue;
    uint32_t heap_count;
    uint64_t horizon;
    uint32_t first_serial;
} vf_frontier;

static inline vf_visit vf_visit_at(const vf_frontier *frontier, uint32_t visit)
{
    return ((const vf_visit *)frontier->visits.buffer.data)[visit];
}

static inline vf_mark *vf_mark_of(const vf_frontier *frontier, uint32_t node)
{
    return (vf_mark *)frontier->marks.data + node;
}

/// Makes sure that there are marks for this many nodes.
vf_status vf_frontier_reserve(const vf_host *host, vf_frontier *frontier, uint32_t node_count);

void vf_frontier_clear(vf_frontier *frontier);

static inline bool vf_was_offered(const vf_frontier *frontier, uint32_t node)
{
    return vf_mark_of(frontier, node)->serial >= frontier->first_serial;
}

static inline bool vf_is_settled(const vf_frontier *frontier, uint32_t node)
{
    return vf_was_offered(frontier, node) && vf_mark_of(frontier, node)->cost == -INFINITY;
}

/// Whether a node could be offered at this cost. Ask first, as the rank is dearer to work out.
static inline bool vf_improves(const vf_frontier *frontier, uint32_t node, double cost)
{
    const bool is_new = !vf_was_offered(frontier, node);
    const bool is_cheaper = (float)cost < vf_mark_of(frontier, node)->cost;
    return is_new | is_cheaper;
}

/// The rank of a visit through which a whole route would cost about this much.
static inline uint32_t vf_rank_of(double estimate)
{
    return vf_float_bits((float)estimate);
}

/// Takes a visit that improves on its node's.
static inline void vf_offer(vf_frontier *frontier, vf_visit visit, uint32_t rank)
{
    if (!vf_array_can_push(&frontier->visits, sizeof visit) ||
        !vf_array_can_push(&frontier->queue, sizeof(uint64_t)))
        return;

    const uint32_t index = frontier->visits.count++;
    ((vf_visit *)frontier->visits.buffer.data)[index] = visit;
    *vf_mark_of(frontier, visit.node) =
        (vf_mark){frontier->first_serial + index, (float)visit.cost};

    uint64_t *items = frontier->queue.buffer.data;
    const uint64_t item = items[frontier->queue.count++] = vf_heap_item(rank, index);
    if (item > frontier->horizon) return;
    items[frontier->queue.count - 1] = items[frontier->heap_count];
    vf_heap_push(&(vf_heap){items, frontier->heap_count++}, item);
}

/// Moves the horizon on, and fills the empty heap from a queue that is not empty.
void vf_frontier_refill(vf_frontier *frontier);

/// Settles the most promising node and returns its visit, or VF_NONE if there is none left.
static inline uint32_t vf_settle_next(vf_frontier *frontier)
{
    uint64_t *items = frontier->queue.buffer.data;
    while (frontier->queue.count > 0) {
        if (frontier->heap_count == 0) vf_frontier_refill(frontier);
        const uint32_t visit =
            vf_item_index(vf_heap_pop(&(vf_heap){items, frontier->heap_count--}));
        items[frontier->heap_count] = items[--frontier->queue.count];
        vf_mark *mark = vf_mark_of(frontier, vf_visit_at(frontier, visit).node);
        if (mark->serial != frontier->first_serial + visit) continue;
        mark->cost = -INFINITY;
        return visit;
    }
    return VF_NONE;
}

/// Appends the nodes on the way to a visit, first to last.
void vf_trace_nodes(const vf_frontier *frontier, uint32_t visit, vf_array *nodes);

#endif
