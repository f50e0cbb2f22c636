// Takes agents eight at a time, in an order that keeps each packet of them close together, and
// near the packet before. Their searches then share one walk, through memory that is in the cache.
#ifndef VF_CPU_SIMD_PACKETS_H
#define VF_CPU_SIMD_PACKETS_H

#include "cpu/index.h"
#include "cpu/simd/teams.h"
#include "operation/operation.h"

/// Nodes of one level that between them hold every site near an area. All zero is none.
typedef struct vf_entry_nodes {
    vf_rect area;
    uint32_t count, nodes[VF_LANES];
} vf_entry_nodes;

/// What one packet's search leaves for the next.
typedef struct vf_packet_hints {
    float margin;              ///< How far round its agents to look first.
    uint32_t packets_to_split; ///< The next so many have their agents searched one by one.
    vf_entry_nodes entry;
} vf_packet_hints;

/// The lanes past the last agent repeat it.
typedef struct vf_packet {
    _Alignas(32) float x[VF_LANES], y[VF_LANES];
    uint32_t agents[VF_LANES];
    uint32_t count;
    vf_packet_hints *hints;
} vf_packet;

/// What a call does with its agents, on any threads.
typedef struct vf_packet_handler {
    const void *call;
    void (*answer)(const void *call, const vf_packet *packet);
    /// For an agent that is out of range, or is an inactive site.
    void (*refuse)(const void *call, size_t agent);
} vf_packet_handler;

vf_status VF_VARIANT(vf_for_agent_packets)(const vf_snapshot *snapshot, const vf_noise *noise,
                                           vf_points agents, const vf_packet_handler *handler);

vf_status VF_VARIANT(vf_for_query_packets)(const vf_snapshot *snapshot, const vf_query *query,
                                           const vf_packet_handler *handler);

/// The set of teams that an agent accepts, and the site that it passes over.
typedef struct vf_site_filter {
    uint32_t teams, skip;
} vf_site_filter;

/// `site_teams` are the snapshot's. An agent with a relation must be active.
static inline vf_site_filter vf_site_filter_of(const vf_query *query, const uint8_t *site_teams,
                                               size_t agent)
{
    vf_site_filter filter = {query->teams, VF_NO_REGION};
    if (query->agent_teams.first) filter.teams &= (uint32_t)vf_value_at(query->agent_teams, agent);
    if (query->skips.first) filter.skip = (uint32_t)vf_value_at(query->skips, agent);
    if (query->relation != VF_UNRELATED) filter.skip = (uint32_t)agent;
    if (query->relation == VF_FRIENDS) filter.teams &= 1u << site_teams[agent];
    if (query->relation == VF_ENEMIES) filter.teams &= ~(1u << site_teams[agent]);
    return filter;
}

static inline float vf_reach_of(const vf_query *query, size_t agent)
{
    return vf_narrowed_reach(query->reach, vf_float_in(query->reaches, agent, query->reach));
}

VF_INLINE vf_floats vf_packet_reaches(const vf_packet *packet, const vf_query *query)
{
    if (!query->reaches.first) return vf_splat(query->reach);
    float reaches[VF_LANES];
    for (uint32_t lane = 0; lane < VF_LANES; lane++)
        reaches[lane] = vf_reach_of(query, packet->agents[lane]);
    return vf_load(reaches);
}

VF_INLINE vf_point_lanes vf_packet_points(const vf_packet *packet)
{
    return (vf_point_lanes){vf_load(packet->x), vf_load(packet->y)};
}

VF_INLINE vf_point vf_packet_point(const vf_packet *packet, uint32_t lane)
{
    return (vf_point){packet->x[lane], packet->y[lane]};
}

VF_INLINE vf_query_agent vf_packet_agent(const vf_packet *packet, uint32_t lane,
                                         const vf_query *query, const uint8_t *site_teams)
{
    const vf_site_filter filter = vf_site_filter_of(query, site_teams, packet->agents[lane]);
    return (vf_query_agent){vf_packet_point(packet, lane), filter.teams, filter.skip,
                            vf_reach_of(query, packet->agents[lane])};
}

#endif
