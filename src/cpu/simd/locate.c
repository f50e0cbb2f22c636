// Lookups. Once enough agents repay the cache, they go a batch at a time: move them, find their
// lists, then scan the lists. Each step is a tight loop, and the lists and the next agents are on
// their way from memory before they are needed. Fewer agents are sorted, and search the tree in
// packets.
#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/simd/batch.h"
#include "cpu/simd/cache.h"
#include "cpu/simd/fields.h"
#include "cpu/simd/packet_search.h"
#include "cpu/simd/packets.h"
#include "cpu/simd/variant.h"
#include "record/draft.h"
#include "shared/grid.h"

enum {
    LOOKAHEAD = 24,
    BATCH_GRAIN = 32 * VF_BATCH
};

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
    uint32_t deeper[VF_BATCH + VF_LANES], left = 0;
    for (uint32_t i = 0; i < count; i += VF_LANES) {
        const uint32_t set = splits_among(entries + i);
        vf_store_uint_set(deeper + left, vf_add_uints(vf_splat_uint(i), vf_lane_numbers()), set);
        left += vf_set_size(set);
    }

    void *arena = cache->arena.data;
    for (uint32_t bit = cache->grid.cell_bits - 1; left > 0; bit--) {
        uint32_t found[VF_BATCH + VF_LANES];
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

static void find_entries(const vf_cache *cache, const vf_batch *batch, uint32_t *entries)
{
    const vf_grid grid = cache->grid;
    const uint32_t count = batch->padded;
    uint32_t x[VF_BATCH], y[VF_BATCH];
    for (uint32_t i = 0; i < count; i += VF_LANES) {
        const vf_point_lanes points = {vf_load(batch->x + i), vf_load(batch->y + i)};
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
    const vf_draft *draft;
} lookup;

// The short cut for what most agents meet: eight candidates, and no near-tie for the winner.
VF_INLINE bool has_clear_winner_of_eight(const vf_candidates *list, vf_point agent,
                                         uint32_t *winner)
{
    const vf_site_lanes sites = vf_candidate_sites(list, 0);
    const vf_floats powers = vf_powers(vf_splat_point(agent), sites);
    const uint32_t front =
        vf_lane_set(vf_at_most(powers, vf_least(vf_tie_bounds(powers, sites.radii))));
    *winner = list->id[vf_first_member(front)];
    return (front & (front - 1)) == 0;
}

// Among very many sites, the cache has space only for lists this long.
VF_INLINE bool has_clear_winner_of_sixteen(const vf_candidates *list, vf_point agent,
                                           uint32_t *winner)
{
    const vf_site_lanes sites[2] = {vf_candidate_sites(list, 0),
                                    vf_candidate_sites(list, VF_LANES)};
    const vf_floats low = vf_powers(vf_splat_point(agent), sites[0]);
    const vf_floats high = vf_powers(vf_splat_point(agent), sites[1]);
    const vf_floats reach =
        vf_least(vf_min(vf_tie_bounds(low, sites[0].radii), vf_tie_bounds(high, sites[1].radii)));
    const uint32_t front =
        vf_lane_set(vf_at_most(low, reach)) | vf_lane_set(vf_at_most(high, reach)) << VF_LANES;
    *winner = list->id[vf_first_member(front)];
    return (front & (front - 1)) == 0;
}

static uint32_t scan_blocks(const vf_tree *tree, const uint32_t *runs, vf_point agent)
{
    // With the least power known, only the winner's block gets more than a glance.
    const uint32_t first_leaf = tree->shape.first_leaf;
    vf_floats bounds = vf_splat(VF_HORIZON);
    for (const uint32_t *run = runs; *run; run++) {
        for (uint32_t i = 0; i < *run % VF_RUN_FACTOR; i++) {
            const vf_site_lanes sites = vf_leaf_sites(tree, first_leaf + *run / VF_RUN_FACTOR + i);
            bounds =
                vf_min(bounds, vf_tie_bounds(vf_powers(vf_splat_point(agent), sites), sites.radii));
        }
    }
    vf_search search = vf_search_from(agent, vf_unweighted(vf_no_site()));
    search.reach = vf_least_of(bounds);
    for (const uint32_t *run = runs; *run; run++)
        for (uint32_t i = 0; i < *run % VF_RUN_FACTOR; i++)
            vf_search_leaf(&search, tree, first_leaf + *run / VF_RUN_FACTOR + i);
    return search.best.site.id;
}

VF_INLINE uint32_t scan_list(const vf_tree *tree, void *arena, uint32_t entry, vf_point agent)
{
    const uint32_t kind = vf_entry_kind(entry);
    const vf_candidates eight = vf_candidates_in(vf_entry_contents(arena, entry), VF_LANES);
    uint32_t region;
    if (kind == VF_ENTRY_EIGHT && has_clear_winner_of_eight(&eight, agent, &region)) return region;
    if (kind == VF_ENTRY_TREE) return vf_nearest_in_tree(tree, agent).id;
    if (kind == VF_ENTRY_BLOCKS) return scan_blocks(tree, vf_entry_contents(arena, entry), agent);
    const vf_candidates list = vf_entry_list(arena, entry);
    if (kind == VF_ENTRY_SIXTEEN && has_clear_winner_of_sixteen(&list, agent, &region))
        return region;
    return vf_region_at(tree, &list, agent);
}

// A second pass over the agents would add much to their few nanoseconds, so a recorded lookup
// copies each batch at once, into lines that it has fetched while it answered that batch.
typedef struct record_lines {
    const char *agents; ///< NULL if the lookup is not recorded.
    const char *answers[2];
} record_lines;

static record_lines lines_for(const vf_draft *draft, size_t first)
{
    if (!draft) return (record_lines){0};
    record_lines lines = {.agents = draft->parts[0].elements + first * sizeof(vf_point)};
    for (uint32_t i = 1; i <= 2; i++)
        lines.answers[i - 1] = i < draft->part_count && draft->parts[i].is_by_agent
                                   ? draft->parts[i].elements + first * sizeof(float)
                                   : lines.agents;
    return lines;
}

static void ask_cache(const lookup *call, const vf_batch *batch, uint32_t *regions)
{
    const size_t count = batch->padded;
    uint32_t entries[VF_BATCH + LOOKAHEAD];
    find_entries(call->cache, batch, entries);
    memset(entries + count, 0, LOOKAHEAD * sizeof *entries);

    void *arena = call->cache->arena.data;
    const vf_points agents = call->agents;
    const record_lines record = lines_for(call->draft, batch->first);
    for (size_t first = 0; first < count; first += VF_LANES) {
        const size_t coming = vf_smaller(batch->first + VF_BATCH + first, agents.count - 1);
        vf_prefetch((const char *)agents.xy + coming * vf_stride_of(agents));
        if (record.agents) {
            vf_prefetch(record.agents + first * sizeof(vf_point));
            vf_prefetch(record.answers[0] + first * sizeof(float));
            vf_prefetch(record.answers[1] + first * sizeof(float));
        }
        for (size_t lane = 0; lane < VF_LANES; lane++) {
            const size_t i = first + lane;
            const float *ahead = (float *)arena + entries[i + LOOKAHEAD]; // Within its first line.
            for (size_t line = 0; line < VF_CANDIDATE_WORDS - 1; line++)
                vf_prefetch(ahead + line * VF_CACHE_LINE / sizeof *ahead);
            regions[i] =
                scan_list(&call->tree, arena, entries[i], (vf_point){batch->x[i], batch->y[i]});
        }
    }
    for (size_t i = 0; i < count; i++) regions[i] |= ~batch->admitted[i];
}

static void locate_batches(void *data, vf_range range)
{
    const lookup *call = data;
    const vf_fields *out = &call->out;
    vf_batch batch;
    uint32_t regions[VF_BATCH];
    float distances[VF_BATCH];
    for (size_t first = range.begin; first < range.end; first += VF_BATCH) {
        VF_VARIANT(vf_load_batch)(call->noise, call->agents, first, range.end, &batch);
        ask_cache(call, &batch, regions);
        if (out->regions) memcpy(out->regions + first, regions, batch.count * sizeof *regions);
        if (out->distances) {
            vf_measure_distances(&call->tree,
                                 &(vf_located){batch.x, batch.y, regions, batch.padded}, distances);
            memcpy(out->distances + first, distances, batch.count * sizeof *distances);
        }
        if (call->draft) vf_copy_agents(call->draft, first, first + batch.count);
    }
}

static void ask_tree(const vf_tree *tree, const vf_packet *packet, uint32_t *regions)
{
    const vf_query_packet agents = {
        .agents = packet, .reaches = vf_splat(VF_MAX_REACH), .ranks = 1};
    vf_packet_ranks result;
    if (vf_search_packet(&agents, &(vf_team_tree){.tree = *tree}, packet->hints, &result)) {
        vf_store_uints(regions, vf_load_uints(result.ids[0]));
        return;
    }
    vf_store_uints(regions, vf_splat_uint(VF_NO_REGION));
    vf_descent ways[VF_LANES];
    for (uint32_t lane = 0; lane < VF_LANES; lane++)
        vf_descent_start(&ways[lane], vf_packet_point(packet, lane));
    const uint32_t depth = vf_descend_greedily(tree, ways, packet->count);
    vf_weighted_site last = vf_unweighted(vf_no_site());
    for (uint32_t lane = 0; lane < packet->count; lane++) {
        last = vf_backtrack(tree, &ways[lane], depth, last);
        regions[lane] = last.id;
    }
}

static void write_agent(vf_fields out, size_t agent, uint32_t region, float distance, float border)
{
    if (out.regions) out.regions[agent] = region;
    if (out.distances) out.distances[agent] = distance;
    if (out.borders) out.borders[agent] = border;
}

static void locate_packet(const void *data, const vf_packet *packet)
{
    const lookup *call = data;
    for (uint32_t i = 0; call->out.regions && i < VF_LANES; i++)
        vf_prefetch(call->out.regions + packet->agents[i]);
    uint32_t regions[VF_LANES];
    ask_tree(&call->tree, packet, regions);

    float distances[VF_LANES] = {0}, borders[VF_LANES] = {0};
    const vf_located located = {packet->x, packet->y, regions, VF_LANES};
    if (call->out.distances) vf_measure_distances(&call->tree, &located, distances);
    if (call->out.borders) vf_measure_borders(&call->tree, &located, borders);
    for (uint32_t i = 0; i < packet->count; i++)
        write_agent(call->out, packet->agents[i], regions[i], distances[i], borders[i]);
}

static void refuse(const void *data, size_t agent)
{
    const lookup *call = data;
    write_agent(call->out, agent, VF_NO_REGION, INFINITY, INFINITY);
}

vf_status VF_TERRITORY_VARIANT(vf_locate)(vf_snapshot *snapshot, const vf_lookup *asked)
{
    const vf_points agents = asked->agents;
    lookup call = {vf_cpu_tree(snapshot), NULL, &snapshot->noise, agents, asked->out, asked->draft};
    // Borders take a walk through the tree, which a packet shares.
    if (!call.out.borders)
        VF_TRY(VF_TERRITORY_VARIANT(vf_cache_for_batch)(snapshot, agents.count, &call.cache));
    if (!call.cache)
        return VF_VARIANT(vf_for_agent_packets)(snapshot, call.noise, agents,
                                                &(vf_packet_handler){&call, locate_packet, refuse});

    vf_parallel_for(snapshot->host, agents.count, BATCH_GRAIN, locate_batches, &call);
    if (asked->draft) asked->draft->are_agents_copied = true;
    return VF_OK;
}
