// The library's A* (Hart, Nilsson and Raphael, 1968): the open list, the closed set and the parent
// links. A world numbers its nodes and pushes each path that it finds to one. This keeps the
// cheapest path to each node, and pops each node once, lowest priority first.
//
// Ties pop in the order that they were pushed. So a route does not depend on the numbers of the
// nodes, which vary with a world's history of edits.
#ifndef VF_ROUTE_ASTAR_H
#define VF_ROUTE_ASTAR_H

#include "base/array.h"
#include "base/heap.h"
#include "base/vec2.h"
#include "graph/mesh/mesh.h"

/// One path to a node. A node gets a new visit each time that a cheaper path is found.
typedef struct vf_visit {
    uint32_t node;
    uint32_t parent; ///< The visit that it came from, or VF_NONE.
    double cost;
} vf_visit;

/// A node's best visit, numbered from `first_serial`. Serials rise from search to search, so
/// starting a search does not have to clear the nodes.
typedef struct vf_node_state {
    uint32_t serial;
    float cost; ///< -INFINITY once the node is closed.
} vf_node_state;

typedef struct vf_astar {
    vf_buffer node_states;
    vf_array visits;
    /// Heap items for the open visits, in two parts. The first `heap_count` are at most
    /// `threshold`, and form a binary heap that stays small. The rest are unsorted, and many are
    /// never popped.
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

/// Reserves the state of this many nodes, and keeps that of a search in progress.
vf_status vf_astar_reserve(const vf_host *host, vf_astar *astar, uint32_t node_count);

void vf_astar_clear(vf_astar *astar);

static inline bool vf_astar_has_seen(const vf_astar *astar, uint32_t node)
{
    return vf_astar_node(astar, node)->serial >= astar->first_serial;
}

static inline bool vf_astar_is_closed(const vf_astar *astar, uint32_t node)
{
    const bool is_seen = vf_astar_has_seen(astar, node);
    return is_seen & (vf_astar_node(astar, node)->cost < -FLT_MAX);
}

/// Closes a node that is never pushed, and so serves as a mark.
static inline void vf_astar_close(vf_astar *astar, uint32_t node)
{
    *vf_astar_node(astar, node) = (vf_node_state){astar->first_serial, -INFINITY};
}

/// Whether this cost beats the node's best so far. Test it before working out the heuristic.
static inline bool vf_astar_improves(const vf_astar *astar, uint32_t node, double cost)
{
    const bool is_new = !vf_astar_has_seen(astar, node);
    const bool is_cheaper = (float)cost < vf_astar_node(astar, node)->cost;
    return is_new | is_cheaper;
}

/// The priority of a visit, from its cost plus its heuristic.
static inline uint32_t vf_astar_priority(double estimate)
{
    return vf_float_bits((float)estimate);
}

/// Opens a visit. vf_astar_improves must be true of it.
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

/// Raises the threshold and refills the empty heap from the unsorted items, of which there must be
/// some.
void vf_astar_refill(vf_astar *astar);

/// Closes the best open node and returns its visit, or VF_NONE if the open list is empty.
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

/// Appends the nodes of the path that ends at a visit, from the start on.
void vf_astar_trace_path(const vf_astar *astar, uint32_t visit, vf_array *nodes);

#endif
