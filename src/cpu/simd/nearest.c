// The nearest sites that each agent accepts.
#include "cpu/simd/packet_search.h"
#include "cpu/simd/packets.h"
#include "cpu/simd/ranking.h"
#include "cpu/simd/variant.h"

typedef struct nearest_call {
    vf_team_tree index;
    const uint8_t *site_teams;
    const vf_query *query;
    vf_ranks out;
    const vf_occluder *occluder;
} nearest_call;

static void write_rank(vf_ranks out, size_t agent, uint32_t rank, uint32_t id, float distance)
{
    if (out.sites) out.sites[agent * out.k + rank] = id;
    if (out.distances) out.distances[agent * out.k + rank] = distance;
}

static void refuse(const void *data, size_t agent)
{
    const nearest_call *call = data;
    for (uint32_t rank = 0; rank < call->out.k; rank++)
        write_rank(call->out, agent, rank, VF_NO_REGION, INFINITY);
}

// This and rank_packet are never inlined, as both their frames would not fit in a job's stack.
VF_OUT_OF_LINE void rank_alone(const nearest_call *call, const vf_packet *packet, uint32_t lane)
{
    const vf_query_agent agent = vf_packet_agent(packet, lane, call->query, call->site_teams);
    uint32_t ids[VF_MAX_NEAREST];
    vf_rank_nearest(&call->index, agent, call->occluder, ids, call->out.k);
    for (uint32_t rank = 0; rank < call->out.k; rank++)
        write_rank(call->out, packet->agents[lane], rank, ids[rank],
                   ids[rank] == VF_NO_REGION
                       ? INFINITY
                       : vf_distance_to_rim(agent.point, vf_body_of(&call->index, ids[rank])));
}

// Returns false if the agents are better ranked alone.
VF_INLINE bool rank_together(const nearest_call *call, const vf_packet *packet, uint32_t k,
                             bool is_sized)
{
    const vf_ranks out = {k, call->out.sites, call->out.distances};
    for (uint32_t lane = 0; lane < VF_LANES; lane++) {
        if (out.sites) vf_prefetch(out.sites + (size_t)packet->agents[lane] * k);
        if (out.distances) vf_prefetch(out.distances + (size_t)packet->agents[lane] * k);
    }
    uint32_t teams[VF_LANES], skips[VF_LANES], any_teams = 0;
    for (uint32_t lane = 0; lane < VF_LANES; lane++) {
        const vf_site_filter filter =
            vf_site_filter_of(call->query, call->site_teams, packet->agents[lane]);
        teams[lane] = filter.teams;
        any_teams |= filter.teams;
        skips[lane] = filter.skip;
    }
    const vf_query_packet agents = {
        packet, teams, skips, any_teams, vf_packet_reaches(packet, call->query), k, is_sized};
    vf_packet_ranks result;
    if (!vf_search_packet(&agents, &call->index, packet->hints, &result)) return false;

    for (uint32_t rank = 0; rank < k; rank++) {
        uint32_t ids[VF_LANES];
        float distances[VF_LANES];
        const vf_floats roots = vf_sqrt(vf_max(vf_load(result.squares[rank]), vf_splat(0)));
        const vf_uints are_within = vf_at_most(roots, agents.reaches);
        vf_store_uints(ids, vf_select_uints(are_within, vf_load_uints(result.ids[rank]),
                                            vf_splat_uint(VF_NO_REGION)));
        vf_store(distances, vf_select(are_within, roots, vf_splat(INFINITY)));
        for (uint32_t lane = 0; lane < packet->count; lane++)
            write_rank(out, packet->agents[lane], rank, ids[lane], distances[lane]);
    }
    return true;
}

// Each of these calls is compiled for what is constant in it.
VF_OUT_OF_LINE bool rank_packet(const nearest_call *call, const vf_packet *packet)
{
    const uint32_t k = call->out.k;
    if (call->index.sizes)
        return k == 1 ? rank_together(call, packet, 1, true) : rank_together(call, packet, k, true);
    return k == 1 ? rank_together(call, packet, 1, false) : rank_together(call, packet, k, false);
}

static void answer(const void *data, const vf_packet *packet)
{
    const nearest_call *call = data;
    if (!call->occluder && call->out.k <= VF_PACKET_RANKS && rank_packet(call, packet)) return;
    for (uint32_t lane = 0; lane < packet->count; lane++) rank_alone(call, packet, lane);
}

vf_status VF_VARIANT(vf_nearest)(const vf_snapshot *snapshot, const vf_nearby *nearby)
{
    const nearest_call call = {vf_cpu_team_tree(snapshot), snapshot->teams.data, &nearby->query,
                               nearby->ranks, nearby->occluder};
    return VF_VARIANT(vf_for_query_packets)(snapshot, call.query,
                                            &(vf_packet_handler){&call, answer, refuse});
}
