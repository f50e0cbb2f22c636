// A network is a two-level graph for hierarchical A*: one level of regions, and one of zones.
//
// Regions are stored in slots, in Hilbert order, so that a search stays in the cache. A zone is a
// connected component of the open regions in one tile, and uses the slot of its lowest id.
#ifndef VF_ROUTE_NETWORK_NETWORK_H
#define VF_ROUTE_NETWORK_NETWORK_H

#include "route/pathfinder.h"

#include <voroflood/network.h>

/// A region or a zone.
typedef struct vf_network_node {
    vf_point position; ///< Blank for an unused id.
    float cost;
    uint32_t first_edge;
} vf_network_node;

/// A directed edge, in the linked list of those that leave a node.
typedef struct vf_network_edge {
    uint32_t to;
    float length;
    uint32_t next;
} vf_network_edge;

typedef struct vf_zone_state {
    uint32_t tile, zone; ///< The zone is VF_NONE for a region that is not open.
    bool is_visited;     ///< Marks a region while its component is collected.
    bool is_rezoned;     ///< Marks a region whose zone this update has made.
    bool is_queued;      ///< Marks a zone whose edges must be rebuilt.
} vf_zone_state;

struct vf_network {
    vf_world world;
    uint32_t slot_count;  ///< Above the id count if a rebuild has dropped ids.
    vf_buffer slots, ids; ///< Each id's slot, and each slot's id.
    vf_buffer regions;

    vf_buffer edges; ///< For both levels.
    uint32_t free_edge, unused_edge;

    float least_cost;
    uint32_t cheapest_count; ///< How many regions have that cost.

    float zone_size;
    vf_buffer zones, zone_states;
    vf_buffer members, queue; ///< Scratch for updating zones.
    uint32_t queue_count;
};

extern const vf_world_kind vf_network_kind;

static inline uint32_t vf_slot_of(const vf_network *network, uint32_t id)
{
    return ((const uint32_t *)network->slots.data)[id];
}

static inline uint32_t vf_id_in(const vf_network *network, uint32_t slot)
{
    return ((const uint32_t *)network->ids.data)[slot];
}

static inline vf_network_node *vf_region_in(const vf_network *network, uint32_t slot)
{
    return (vf_network_node *)network->regions.data + slot;
}

static inline vf_network_node *vf_zone_in(const vf_network *network, uint32_t slot)
{
    return (vf_network_node *)network->zones.data + slot;
}

static inline vf_zone_state *vf_zone_state_of(const vf_network *network, uint32_t slot)
{
    return (vf_zone_state *)network->zone_states.data + slot;
}

static inline vf_network_edge *vf_network_edge_at(const vf_network *network, uint32_t edge)
{
    return (vf_network_edge *)network->edges.data + edge;
}

static inline bool vf_is_open(const vf_network_node *node)
{
    return node->cost < INFINITY && !vf_is_blank(node->position);
}

/// Inserts an edge into a list at `link`, and returns the new edge's own link.
uint32_t *vf_network_add_edge(vf_network *network, uint32_t *link, uint32_t to, float length);

/// Frees all the edges that leave a node.
void vf_network_remove_edges(vf_network *network, vf_network_node *node);

// To update zones: invalidate every changed region, then rezone each, then join the zones.

void vf_invalidate_zone(vf_network *network, uint32_t slot);
void vf_rezone_region(vf_network *network, uint32_t slot);
void vf_join_zones(vf_network *network);

/// Checks the arrays, and every position and link in them.
vf_status vf_check_adjacency(const vf_host *host, const vf_adjacency *adjacency);

/// What a region's position counts as. It is blank for an unused id.
static inline vf_point vf_position_in(const vf_adjacency *adjacency, size_t id)
{
    const vf_point at = adjacency->positions[id];
    return isnan(at.x) ? vf_no_site().point : vf_canonical_point(at);
}

#endif
