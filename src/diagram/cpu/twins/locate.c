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
    LOOKAHEAD = 24,
    CACHED_GRAIN = 32 * BATCH,
    TREE_GRAIN = 2 * BATCH
};

// The lanes past the last agent repeat it.
typedef struct batch {
    size_t first;
    uint32_t count;  ///< Of agents.
    uint32_t padded; ///< The same in whole lanes.
    _Alignas(32) float x[BATCH], y[BATCH];
    uint32_t admitted[BATCH]; ///< A mask of the agents that are in range.
    uint32_t regions[BATCH];
} batch;

VF_INLINE void move_eight(const vf_noise *noise, const char *agents, size_t stride, size_t last,
                          batch *work, uint32_t to)
{
    const void *places[VF_LANES];
    for (size_t i = 0; i < VF_LANES; i++) places[i] = agents + vf_smaller(i, last) * stride;
    vf_points8 points;
    vf_load_pairs(places, &points.x, &points.y);

    vf_store_uints(work->admitted + to, vf_admit(&points));
    points = vf_warped(noise, points);
    vf_store(work->x + to, points.x);
    vf_store(work->y + to, points.y);
}

static void move_agents(const vf_noise *noise, vf_points agents, size_t first, size_t end,
                        batch *work)
{
    const uint32_t count = (uint32_t)vf_smaller(BATCH, end - first);
    work->first = first;
    work->count = count;
    work->padded = (uint32_t)vf_round_up(count, VF_LANES);

    const size_t stride = vf_stride_of(agents);
    const char *from = (const char *)agents.xy + first * stride;
    uint32_t i = 0;
    for (; i + VF_LANES <= count; i += VF_LANES)
        move_eight(noise, from + i * stride, stride, VF_LANES - 1, work, i);
    if (i < count) move_eight(noise, from + i * stride, stride, count - i - 1, work, i);
}

VF_INLINE uint32_t splits_among(const uint32_t *entries)
{
    const vf_uints split = vf_splat_uint(VF_ENTRY_SPLIT);
    return vf_lane_set(vf_equal_uints(vf_and(vf_load_uints(entries), split), split));
}

// Whether a cell is split is a coin toss. So the agents that go deeper are listed and taken down a
// level together, and there is no branch to mispredict.
static void descend(const vf_cache *cache, const uint32_t *x, const uint32_t *y, uint32_t count,
                    uint32_t *entries)
{
    uint32_t deeper[BATCH + VF_LANES], left = 0;
    for (uint32_t i = 0; i < count; i += VF_LANES) {
        const uint32_t set = splits_among(entries + i);
        vf_store_uint_set(deeper + left, vf_add_uints(vf_splat_uint(i), vf_lane_numbers()), set);
        left += vf_set_size(set);
    }

    void *arena = cache->arena.data;
    for (uint32_t bit = cache->grid.cell_bits - 1; left > 0; bit--) {
        uint32_t found[BATCH + VF_LANES];
        for (uint32_t k = 0; k < left; k++) {
            const uint32_t i = deeper[k];
            const uint32_t *quarters = vf_entry_contents(arena, entries[i]);
            found[k] = entries[i] = quarters[(x[i] >> bit & 1) + 2 * (y[i] >> bit & 1)];
        }
        vf_store_uints(found + left, vf_splat_uint(VF_ENTRY_TREE));

        const uint32_t taken = left;
        left = 0;
        for (uint32_t k = 0; k < taken; k += VF_LANES) {
            const uint32_t set = splits_among(found + k);
            vf_store_uint_set(deeper + left, vf_load_uints(deeper + k), set);
            left += vf_set_size(set);
        }
    }
}

static void find_entries(const vf_cache *cache, const batch *work, uint32_t *entries)
{
    const vf_grid grid = cache->grid;
    const uint32_t count = work->padded;
    uint32_t x[BATCH], y[BATCH];
    for (uint32_t i = 0; i < count; i += VF_LANES) {
        const vf_points8 points = {vf_load(work->x + i), vf_load(work->y + i)};
        const vf_grid_places places = vf_grid_places_of(&grid, points);
        vf_store_uints(x + i, places.x);
        vf_store_uints(y + i, places.y);
        vf_store_uints(entries + i, places.cell);
    }
    const uint32_t *table = cache->table.data;
    for (uint32_t i = 0; i < count; i++) entries[i] = table[entries[i]];
    descend(cache, x, y, count, entries);
}

typedef struct lookup {
    vf_tree tree;
    const vf_cache *cache;
    const vf_noise *noise;
    vf_points agents;
    vf_fields out;
} lookup;

static void ask_cache(const lookup *call, batch *work)
{
    const uint32_t count = work->padded;
    uint32_t entries[BATCH + LOOKAHEAD];
    find_entries(call->cache, work, entries);
    memset(entries + count, 0, LOOKAHEAD * sizeof *entries);

    void *arena = call->cache->arena.data;
    for (uint32_t i = 0; i < count; i++) {
        const char *ahead = vf_entry_contents(arena, entries[i + LOOKAHEAD]);
        vf_prefetch(ahead);
        vf_prefetch(ahead + VF_CACHE_LINE);

        const vf_point agent = {work->x[i], work->y[i]};
        const vf_block *block = vf_entry_contents(arena, entries[i]);
        if (vf_entry_kind(entries[i]) == 1) {
            const uint32_t front =
                vf_front_runners(vf_squares(vf_splat_point(agent), vf_block_points(block)));
            work->regions[i] = block->id[vf_first_member(front)];
            if ((front & (front - 1)) == 0) continue;
        }
        const vf_candidates list = vf_entry_list(arena, entries[i]);
        work->regions[i] = vf_region_at(&call->tree, &list, (vf_point){work->x[i], work->y[i]});
    }
}

static void ask_tree(const lookup *call, batch *work)
{
    for (uint32_t i = 0; i < work->count; i++)
        work->regions[i] = vf_nearest_in_tree(&call->tree, (vf_point){work->x[i], work->y[i]}).id;
    for (uint32_t i = work->count; i < work->padded; i++) work->regions[i] = VF_NO_REGION;
}

static void find_regions(const lookup *call, batch *work)
{
    (call->cache ? ask_cache : ask_tree)(call, work);
    for (uint32_t i = 0; i < work->padded; i++) work->regions[i] |= ~work->admitted[i];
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
