#include "cpu/simd/packets.h"

#include "base/hilbert_sort.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/simd/batch.h"
#include "cpu/simd/variant.h"

enum {
    PACKET_GRAIN = 128,
    BATCH_GRAIN = 8 * VF_BATCH,
    FEW_SITES = 64, // Any packet would meet most of them, so its agents need not be close.
    SHORTEST_ROUND = 1 << 17,
    SCATTERED_SITES_PER_AGENT = 12,
};

// Some of the agents, sorted.
typedef struct sorted_round {
    const vf_packet_handler *handler;
    const vf_ranked *order;
    size_t first_agent, count;
    bool is_scattered; ///< Many sites lie between the agents, so each is best searched alone.
} sorted_round;

static void answer_packets(void *data, vf_range range)
{
    const sorted_round *round = data;
    vf_packet_hints hints = {.packets_to_split = round->is_scattered ? UINT32_MAX : 0};
    vf_packet packet = {.hints = &hints};
    for (size_t first = range.begin * VF_LANES; first < range.end * VF_LANES; first += VF_LANES) {
        packet.count = (uint32_t)vf_smaller(VF_LANES, round->count - first);
        const void *places[VF_LANES];
        for (size_t lane = 0; lane < VF_LANES; lane++) {
            const vf_ranked *agent = &round->order[vf_smaller(first + lane, round->count - 1)];
            places[lane] = &agent->point;
            packet.agents[lane] = (uint32_t)round->first_agent + agent->id;
        }
        vf_point_lanes points;
        vf_load_pairs(places, &points.x, &points.y);
        vf_store(packet.x, points.x);
        vf_store(packet.y, points.y);
        round->handler->answer(round->handler->call, &packet);
    }
}

static void refuse_blanks(const vf_packet_handler *handler, const vf_point *points,
                          size_t first_agent, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (vf_is_blank(points[i])) handler->refuse(handler->call, first_agent + i);
}

static vf_status answer_sorted(const vf_snapshot *snapshot, const vf_noise *noise, vf_points agents,
                               const vf_packet_handler *handler)
{
    // With more agents in a round than there are sites, packets would be little better.
    vf_host *host = snapshot->host;
    const size_t capacity =
        vf_smaller(agents.count, vf_larger(snapshot->site_count, SHORTEST_ROUND));
    const size_t rounds = vf_groups(agents.count, capacity);
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, capacity, sizeof(vf_point) + VF_SORT_BYTES, &scratch));
    vf_point *points = scratch->data;
    vf_ranked *order = (vf_ranked *)(points + capacity);

    for (size_t first = 0, count; first < agents.count; first += count) {
        count = vf_smaller(vf_groups(agents.count, rounds), agents.count - first);
        const vf_points part = vf_points_from(agents, first, count);
        VF_VARIANT(vf_move_points)(host, noise, part, vf_no_site().point, points);
        sorted_round round = {handler, order, first,
                              vf_sort_active(host, points, (uint32_t)count, order),
                              count * SCATTERED_SITES_PER_AGENT < snapshot->active_count};
        vf_parallel_for(host, vf_groups(round.count, VF_LANES), PACKET_GRAIN, answer_packets,
                        &round);
        if (round.count < count) refuse_blanks(handler, points, first, count);
    }
    vf_scratch_return(host, scratch);
    return VF_OK;
}

typedef struct as_given {
    const vf_packet_handler *handler;
    const vf_noise *noise;
    vf_points agents;
} as_given;

static void answer_alone(const vf_packet_handler *handler, uint32_t agent, vf_point point)
{
    vf_packet packet = {.count = 1, .hints = &(vf_packet_hints){0}};
    vf_store(packet.x, vf_splat(point.x));
    vf_store(packet.y, vf_splat(point.y));
    vf_store_uints(packet.agents, vf_splat_uint(agent));
    handler->answer(handler->call, &packet);
}

static void answer_batch(const vf_packet_handler *handler, const vf_batch *batch)
{
    vf_packet packet = {.hints = &(vf_packet_hints){0}};
    for (uint32_t i = 0; i < batch->count; i += VF_LANES) {
        const uint32_t first = (uint32_t)batch->first + i;
        packet.count = (uint32_t)vf_smaller(VF_LANES, batch->count - i);
        vf_store(packet.x, vf_load(batch->x + i));
        vf_store(packet.y, vf_load(batch->y + i));
        const vf_uints lanes = vf_min_uints(vf_lane_numbers(), vf_splat_uint(packet.count - 1));
        vf_store_uints(packet.agents, vf_add_uints(vf_splat_uint(first), lanes));
        if (vf_lane_set(vf_load_uints(batch->admitted + i)) == VF_ALL_LANES) {
            handler->answer(handler->call, &packet);
            continue;
        }
        for (uint32_t lane = 0; lane < packet.count; lane++) {
            if (batch->admitted[i + lane])
                answer_alone(handler, first + lane, vf_packet_point(&packet, lane));
            else
                handler->refuse(handler->call, first + lane);
        }
    }
}

static void answer_batches(void *data, vf_range range)
{
    const as_given *given = data;
    vf_batch batch;
    for (size_t first = range.begin; first < range.end; first += VF_BATCH) {
        VF_VARIANT(vf_load_batch)(given->noise, given->agents, first, range.end, &batch);
        answer_batch(given->handler, &batch);
    }
}

vf_status VF_VARIANT(vf_for_agent_packets)(const vf_snapshot *snapshot, const vf_noise *noise,
                                           vf_points agents, const vf_packet_handler *handler)
{
    atomic_fetch_add(&snapshot->cpu->agents_searched, agents.count);
    if (snapshot->active_count > FEW_SITES) return answer_sorted(snapshot, noise, agents, handler);
    as_given given = {handler, noise, agents};
    vf_parallel_for(snapshot->host, agents.count, BATCH_GRAIN, answer_batches, &given);
    return VF_OK;
}

typedef struct own_sites {
    const vf_packet_handler *handler;
    vf_tree tree;
} own_sites;

// The index's blocks are packets already.
static void answer_blocks(void *data, vf_range range)
{
    const own_sites *own = data;
    vf_packet packet = {.hints = &(vf_packet_hints){0}};
    for (size_t i = range.begin; i < range.end; i++) {
        const vf_block *block = &own->tree.blocks[i];
        const vf_point_lanes points = vf_all_points(&own->tree, block);
        const uint32_t used = vf_lane_set(vf_are_real(points));
        if (!used) continue;
        vf_store_set(packet.x, points.x, used);
        vf_store_set(packet.y, points.y, used);
        vf_store_uint_set(packet.agents, vf_load_uints(block->id), used);
        packet.count = vf_set_size(used);
        for (uint32_t lane = packet.count; lane < VF_LANES; lane++) {
            packet.x[lane] = packet.x[lane - 1];
            packet.y[lane] = packet.y[lane - 1];
            packet.agents[lane] = packet.agents[lane - 1];
        }
        own->handler->answer(own->handler->call, &packet);
    }
}

vf_status VF_VARIANT(vf_for_query_packets)(const vf_snapshot *snapshot, const vf_query *query,
                                           const vf_packet_handler *handler)
{
    static const vf_noise no_warp;
    if (query->relation == VF_UNRELATED)
        return VF_VARIANT(vf_for_agent_packets)(snapshot, &no_warp, query->agents, handler);

    atomic_fetch_add(&snapshot->cpu->agents_searched, snapshot->active_count);
    own_sites own = {handler, vf_cpu_tree(snapshot)};
    vf_parallel_for(snapshot->host, own.tree.shape.block_count, PACKET_GRAIN, answer_blocks, &own);
    if (snapshot->active_count < snapshot->site_count)
        refuse_blanks(handler, own.tree.sites, 0, snapshot->site_count);
    return VF_OK;
}
