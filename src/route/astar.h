// The library's A*. A world numbers its nodes, and offers the frontier each way that it finds to
// one. The frontier keeps the cheapest, and hands each node back once, the most promising first.
//
// Equal ranks come back in the order of their offers. So a route does not depend on the numbers of
// the nodes, which do depend on the edits that a world has been through.
#ifndef VF_ROUTE_ASTAR_H
#define VF_ROUTE_ASTAR_H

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
typedef struct vf_node_state {
    uint32_t serial;
    float cost; ///< -INFINITY once the node has been handed back.
} vf_node_state;

typedef struct vf_astar {
    vf_buffer node_states;
    vf_array visits;
    /// The items of the visits that wait. Those up to the horizon come first, as a heap that is
    /// quick because it is small. The rest are in no order, and many are never looked at again.
    vf_array open_list;
    uint32_t heap_count;
    uint64_t threshold;
    uint32_t first_serial;
} vf_astar;

static inline vf_visit vf_astar_visit(const vf_astar *astar, uint32_t visit)
{
    return ((const vf_visit *)astar->visits.buffer.data)[visit];
}

static inline vf_node_state *vf_astar_node(const vf_astar *astar, uint32_t node)
{
    return (vf_node_state *)astar->node_states.data + node;
}

/// Makes sure that there are marks for this many nodes.
vf_status vf_astar_reserve(const vf_host *host, vf_astar *astar, uint32_t node_count);

void vf_astar_clear(vf_astar *astar);

static inline bool vf_astar_has_seen(const vf_astar *astar, uint32_t node)
{
    return vf_astar_node(astar, node)->serial >= astar->first_serial;
}

static inline bool vf_astar_is_closed(const vf_astar *astar, uint32_t node)
{
    return vf_astar_has_seen(astar, node) && vf_astar_node(astar, node)->cost == -INFINITY;
}

/// Whether a node could be offered at this cost. Ask first, as the rank is dearer to work out.
static inline bool vf_astar_improves(const vf_astar *astar, uint32_t node, double cost)
{
    const bool is_new = !vf_astar_has_seen(astar, node);
    const bool is_cheaper = (float)cost < vf_astar_node(astar, node)->cost;
    return is_new | is_cheaper;
}

/// The rank of a visit through which a whole route would cost about this much.
static inline uint32_t vf_astar_priority(double estimate)
{
    return vf_float_bits((float)estimate);
}

/// Takes a visit that improves on its node's.
static inline void vf_astar_push(vf_astar *astar, vf_visit visit, uint32_t priority)
{
    if (!vf_array_can_push(&astar->visits, sizeof visit) ||
        !vf_array_can_push(&astar->open_list, sizeof(uint64_t)))
        return;

    const uint32_t index = astar->visits.count++;
    ((vf_visit *)astar->visits.buffer.data)[index] = visit;
    *vf_astar_node(astar, visit.node) =
        (vf_node_state){astar->first_serial + index, (float)visit.cost};

    uint64_t *items = astar->open_list.buffer.data;
    const uint64_t item = items[astar->open_list.count++] = vf_heap_item(priority, index);
    if (item > astar->threshold) return;
    items[astar->open_list.count - 1] = items[astar->heap_count];
    vf_heap_push(&(vf_heap){items, astar->heap_count++}, item);
}

/// Moves the horizon on, and fills the empty heap from a queue that is not empty.
void vf_astar_refill(vf_astar *astar);

/// Settles the most promising node and returns its visit, or VF_NONE if there is none left.
static inline uint32_t vf_astar_pop(vf_astar *astar)
{
    uint64_t *items = astar->open_list.buffer.data;
    while (astar->open_list.count > 0) {
        if (astar->heap_count == 0) vf_astar_refill(astar);
        const uint32_t visit = vf_item_index(vf_heap_pop(&(vf_heap){items, astar->heap_count--}));
        items[astar->heap_count] = items[--astar->open_list.count];
        vf_node_state *state = vf_astar_node(astar, vf_astar_visit(astar, visit).node);
        if (state->serial != astar->first_serial + visit) continue;
        state->cost = -INFINITY;
        return visit;
    }
    return VF_NONE;
}

/// Appends the nodes on the way to a visit, first to last.
void vf_astar_trace_path(const vf_astar *astar, uint32_t visit, vf_array *nodes);

#endif
