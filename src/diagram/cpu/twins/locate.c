// Lookups, a batch of agents at a time: move them, find their lists, then scan the lists. Each step
// is a tight loop, and the lists are on their way from memory before the scan needs them.
#include "base/numbers.h"
#include "base/tasks.h"
#include "diagram/cpu/twins/cache.h"
#include "diagram/cpu/twins/table.h"
#include "diagram/input.h"
#include "shared/fields.h"
#include "shared/grid.h"
#include "shared/noise.h"

enum {
    BATCH = 256,
    CACHED_GRAIN = 32 * BATCH,
    TREE_GRAIN = 2 * BATCH
};

typedef struct batch {
    size_t first;
    uint32_t count;  ///< Of agents.
    uint32_t padded; ///< The same in whole lanes, filled up with points at 0.
    float x[BATCH], y[BATCH];
    uint32_t admitted[BATCH]; ///< A mask of the agents that are in range.
    uint32_t regions[BATCH];
} batch;

static void move_agents(const vf_noise *noise, vf_points agents, size_t first, size_t end,
                        batch *work)
{
    const uint32_t count = (uint32_t)vf_smaller(BATCH, end - first);
    work->first = first;
    work->count = count;
    work->padded = (uint32_t)vf_round_up(count, VF_LANES);
    for (uint32_t i = 0; i < count; i++) {
        const vf_point agent = vf_point_at(agents, first + i);
        work->x[i] = agent.x;
        work->y[i] = agent.y;
    }
    for (uint32_t i = count; i < work->padded; i++) work->x[i] = work->y[i] = 0;

    for (uint32_t i = 0; i < count; i += VF_LANES) {
        vf_points8 points = {vf_load(work->x + i), vf_load(work->y + i)};
        vf_store_uints(work->admitted + i, vf_admit(&points));
        points = vf_warped(noise, points);
        vf_store(work->x + i, points.x);
        vf_store(work->y + i, points.y);
    }
}

static void find_entries(const vf_cache *cache, const batch *work, uint32_t *entries)
{
    const vf_grid grid = cache->grid;
    const uint32_t count = work->count;
    uint32_t x[BATCH], y[BATCH];
    for (uint32_t i = 0; i < count; i += VF_LANES) {
        const vf_points8 points = {vf_load(work->x + i), vf_load(work->y + i)};
        const vf_grid_places places = vf_grid_places_of(&grid, points);
        vf_store_uints(x + i, places.x);
        vf_store_uints(y + i, places.y);
        vf_store_uints(entries + i, places.cell);
    }

    // Whether a cell is split is a coin toss, so the agents that go deeper are listed, not branched
    // on.
    const uint32_t *table = cache->table.data;
    void *arena = cache->arena.data;
    uint32_t deeper[BATCH], deeper_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t entry = entries[i] = table[entries[i]];
        vf_prefetch(vf_entry_contents(arena, entry));
        deeper[deeper_count] = i;
        deeper_count += vf_entry_kind(entry) == VF_ENTRY_SPLIT;
    }
    for (uint32_t bit = grid.cell_bits - 1; deeper_count > 0; bit--) {
        const uint32_t left = deeper_count;
        deeper_count = 0;
        for (uint32_t k = 0; k < left; k++) {
            const uint32_t i = deeper[k];
            const uint32_t *quarters = vf_entry_contents(arena, entries[i]);
            const uint32_t entry = entries[i] = quarters[(x[i] >> bit & 1) + 2 * (y[i] >> bit & 1)];
            vf_prefetch(vf_entry_contents(arena, entry));
            deeper[deeper_count] = i;
            deeper_count += vf_entry_kind(entry) == VF_ENTRY_SPLIT;
        }
    }
}

typedef struct lookup {
    vf_tree tree;
    const vf_cache *cache;
    const vf_noise *noise;
    vf_points agents;
    vf_fields out;
} lookup;

static void find_regions(const lookup *call, batch *work)
{
    const uint32_t count = work->count;
    if (call->cache) {
        uint32_t entries[BATCH];
        find_entries(call->cache, work, entries);
        void *arena = call->cache->arena.data;
        for (uint32_t i = 0; i < count; i++)
            work->regions[i] = vf_agent_region(&call->tree, vf_entry_list(arena, entries[i]),
                                               (vf_point){work->x[i], work->y[i]});
    } else {
        for (uint32_t i = 0; i < count; i++)
            work->regions[i] =
                vf_nearest_in_tree(&call->tree, (vf_point){work->x[i], work->y[i]}).id;
    }

    for (uint32_t i = 0; i < count; i++)
        if (!work->admitted[i]) work->regions[i] = VF_NO_REGION;
    for (uint32_t i = count; i < work->padded; i++) work->regions[i] = VF_NO_REGION;
}

static void write_fields(const lookup *call, const batch *work)
{
    const vf_fields *out = &call->out;
    const size_t size = work->count * sizeof(uint32_t);
    if (out->regions) memcpy(out->regions + work->first, work->regions, size);

    float field[BATCH];
    if (out->distances) {
        const vf_located all = {work->x, work->y, work->regions, work->padded};
        vf_measure_distances(&call->tree, &all, field);
        memcpy(out->distances + work->first, field, size);
    }
    if (out->borders) {
        for (uint32_t i = 0; i < work->padded; i += VF_LANES) {
            const vf_located few = {work->x + i, work->y + i, work->regions + i, VF_LANES};
            vf_measure_borders(&call->tree, &few, field + i);
        }
        memcpy(out->borders + work->first, field, size);
    }
}

static void locate_share(void *data, vf_share share)
{
    const lookup *call = data;
    batch work;
    for (size_t first = share.begin; first < share.end; first += BATCH) {
        move_agents(call->noise, call->agents, first, share.end, &work);
        find_regions(call, &work);
        write_fields(call, &work);
    }
}

vf_status VF_TWIN(vf_locate)(vf_diagram *diagram, vf_points agents, const vf_fields *out)
{
    lookup call = {
        .tree = vf_cpu_tree(diagram), .noise = &diagram->noise, .agents = agents, .out = *out};
    VF_TRY(VF_TWIN(vf_cache_for_batch)(diagram, agents.count, &call.cache));
    const size_t grain = call.cache && !out->borders ? CACHED_GRAIN : TREE_GRAIN;
    vf_parallel_for(&diagram->context->host, agents.count, grain, locate_share, &call);
    return VF_OK;
}

typedef struct warping {
    const vf_noise *noise;
    vf_points points;
    vf_point *moved;
} warping;

static void warp_share(void *data, vf_share share)
{
    const warping *call = data;
    batch work;
    for (size_t first = share.begin; first < share.end; first += BATCH) {
        move_agents(call->noise, call->points, first, share.end, &work);
        for (uint32_t i = 0; i < work.count; i++)
            call->moved[first + i] =
                work.admitted[i] ? (vf_point){work.x[i], work.y[i]} : (vf_point){NAN, NAN};
    }
}

void VF_TWIN(vf_warp_points)(const vf_diagram *diagram, vf_points points, vf_point *moved)
{
    warping call = {&diagram->noise, points, moved};
    vf_parallel_for(&diagram->context->host, points.count, CACHED_GRAIN, warp_share, &call);
}
