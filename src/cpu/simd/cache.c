#include "cpu/simd/cache.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/simd/narrow.h"
#include "operation/grids.h"

#include <string.h>

enum {
    ROOT_BITS = 3, // A root is 8 by 8 cells, which share one gather from the tree.
    ROOT_GRAIN = 8,
    MAX_DEPTH = 34,    // Halvings from the largest root down to one unit.
    CHUNK_WORDS = 2048 // What a worker takes from the arena at a time.
};

// What the cache may use for a number of sites. With the tree and the sort's scratch, a diagram
// stays under 200 bytes a site plus 4 MB.
typedef struct budget {
    size_t cells, arena_words;
    uint32_t list_length; ///< A cell with more candidates is split.
} budget;

static budget budget_for(size_t sites)
{
    const size_t per_site = VF_WEIGHTED ? 108 : 120; // Radii take the rest.
    const size_t bytes = vf_smaller(per_site * sites + (3u << 20), 1024 * sites + (64u << 10));
    return (budget){.cells = vf_larger(3 * sites, vf_smaller(16 * sites + 64, 80000)),
                    .arena_words = vf_smaller(bytes / sizeof(float), 1u << 30),
                    .list_length = bytes >= 300 * sites ? VF_LANES : 2 * VF_LANES};
}

static size_t agents_to_repay(size_t sites)
{
    return 4 * sites + 256;
}

typedef struct worker {
    vf_list_memory lists[MAX_DEPTH];
    size_t front,
        back; ///< What is free of its chunk. Candidates take the front, and the rest the back.
} worker;

typedef struct construction {
    vf_tree tree;
    const uint32_t *slots; ///< By id.
    vf_grid grid;
    budget budget;
    uint32_t *table;
    float *arena;
    atomic_size_t arena_used;
    worker *workers;
} construction;

// A square of the grid, in units from its origin.
typedef struct square {
    int64_t x, y;
    uint32_t side_bits;
} square;

// A node of the quadtree: its candidates, and whether it is split into quarters.
typedef struct node {
    vf_candidates list;
    bool should_split;
} node;

static square quarter_of(square whole, uint32_t quarter)
{
    const uint32_t bits = whole.side_bits - 1;
    return (square){whole.x + ((int64_t)(quarter & 1) << bits),
                    whole.y + ((int64_t)(quarter >> 1) << bits), bits};
}

// Counted up from a cell. A long list would still be long in the quarters, and one that did not fit
// takes a search of the tree for each.
static uint32_t least_level_to_split(const construction *build, uint32_t candidates)
{
    return candidates == VF_TOO_MANY ? 2 : candidates > 3 * build->budget.list_length / 2;
}

VF_INLINE node make_node(const construction *build, worker *self, square place,
                         const vf_candidates *outer)
{
    const vf_grid *grid = &build->grid;
    const int64_t side = (int64_t)1 << place.side_bits;
    const vf_rect box = {vf_grid_line(grid, grid->origin_x, place.x),
                         vf_grid_line(grid, grid->origin_y, place.y),
                         vf_grid_line(grid, grid->origin_x, place.x + side),
                         vf_grid_line(grid, grid->origin_y, place.y + side)};
    const vf_weighted_site anchor = vf_anchor_for(&build->tree, outer, box);
    const vf_candidates list =
        vf_narrow(&build->tree, outer, box, anchor, &self->lists[place.side_bits]);
    if (list.count <= build->budget.list_length || place.side_bits == 0) return (node){list, false};

    // Agents are spread evenly or gather where the sites are, so small squares far from any site
    // see few of them. In a ring of sites, splitting those would go on for ever.
    const bool is_large =
        place.side_bits >= grid->cell_bits + least_level_to_split(build, list.count);
    return (node){list,
                  is_large || vf_box_holds(vf_grown_box(box, box.max_x - box.min_x), anchor.point)};
}

static bool has_space(construction *build, worker *self, size_t words)
{
    if (self->back - self->front >= words) return true;
    if (atomic_load(&build->arena_used) + CHUNK_WORDS > build->budget.arena_words) return false;

    const size_t chunk = atomic_fetch_add(&build->arena_used, CHUNK_WORDS);
    if (chunk + CHUNK_WORDS > build->budget.arena_words) return false;
    self->front = chunk;
    self->back = chunk + CHUNK_WORDS;
    return true;
}

// Far from a line of sites, many thin regions cross each cell. Their sites are neighbours, and so
// are in few blocks. Inlined, the runs would take up the stack at each level of the quadtree.
VF_OUT_OF_LINE uint32_t store_blocks(construction *build, worker *self, const vf_candidates *list)
{
    uint32_t runs[VF_LIST_CAPACITY + 1], count = 0;
    for (uint32_t i = 0, last = 0; i < list->count; i++) {
        const uint32_t block = build->slots[list->id[i]] / VF_LANES;
        if (count == 0 || block - last > 1 || runs[count - 1] % VF_RUN_FACTOR == VF_RUN_FACTOR - 1)
            runs[count++] = block * VF_RUN_FACTOR + 1;
        else
            runs[count - 1] += block - last;
        last = block;
    }
    runs[count] = 0;
    const size_t size = vf_round_up(1 + count, VF_ENTRY_ALIGNMENT);
    if (!has_space(build, self, size)) return VF_ENTRY_TREE;
    self->back -= size;
    memcpy(build->arena + self->back, runs, (1 + count) * sizeof *runs);
    return (uint32_t)self->back + VF_ENTRY_BLOCKS;
}

VF_INLINE uint32_t store_list(construction *build, worker *self, const vf_candidates *list)
{
    if (list->count == VF_TOO_MANY) return VF_ENTRY_TREE;
    // Lists with radii may not all fit. Blocks are slower to scan, but take so little memory that
    // the last of it goes a long way.
    const bool is_nearly_full =
        VF_WEIGHTED && atomic_load(&build->arena_used) > build->budget.arena_words / 16 * 15;
    if (list->count > build->budget.list_length || is_nearly_full)
        return store_blocks(build, self, list);
    const size_t capacity = vf_round_up(list->count, VF_LANES);
    if (!has_space(build, self, VF_CANDIDATE_WORDS * capacity)) return VF_ENTRY_TREE;

    const uint32_t entry = (uint32_t)(self->front + capacity / VF_LANES);
    self->front += VF_CANDIDATE_WORDS * capacity;
    const vf_candidates stored = vf_entry_list(build->arena, entry);
    for (uint32_t i = 0; i < capacity; i += VF_LANES)
        vf_candidates_put(&stored, i, vf_candidate_sites(list, i), vf_load_uints(list->id + i));
    return entry;
}

static uint32_t store(construction *build, worker *self, square place, const node *found)
{
    if (!found->should_split) return store_list(build, self, &found->list);
    if (!has_space(build, self, VF_ENTRY_ALIGNMENT)) return VF_ENTRY_TREE;

    self->back -= VF_ENTRY_ALIGNMENT;
    const uint32_t entry = (uint32_t)self->back + VF_ENTRY_SPLIT;
    uint32_t *entries = vf_entry_contents(build->arena, entry);
    for (uint32_t i = 0; i < 4; i++) {
        const square quarter = quarter_of(place, i);
        const node inner = make_node(build, self, quarter, &found->list);
        entries[i] = store(build, self, quarter, &inner);
    }
    return entry;
}

// Fills the table's part of a square of one or more cells.
static void cover(construction *build, worker *self, square place, const vf_candidates *outer)
{
    const vf_grid *grid = &build->grid;
    const size_t left = (size_t)(place.x >> grid->cell_bits);
    const size_t top = (size_t)(place.y >> grid->cell_bits);
    if (left >= grid->columns || top >= grid->rows) return;

    const node found = make_node(build, self, place, outer);
    if (found.should_split && place.side_bits > grid->cell_bits) {
        for (uint32_t i = 0; i < 4; i++) cover(build, self, quarter_of(place, i), &found.list);
        return;
    }
    const uint32_t entry = store(build, self, place, &found);
    const size_t cells = (size_t)1 << (place.side_bits - grid->cell_bits);
    const size_t right = vf_smaller(left + cells, grid->columns);
    for (size_t row = top; row < vf_smaller(top + cells, grid->rows); row++)
        for (size_t column = left; column < right; column++)
            build->table[row * grid->columns + column] = entry;
}

static size_t roots_along(uint32_t cells)
{
    return vf_groups(cells, 1 << ROOT_BITS);
}

static void cover_roots(void *data, vf_range range)
{
    construction *build = data;
    const uint32_t bits = build->grid.cell_bits + ROOT_BITS;
    const size_t across = roots_along(build->grid.columns);
    const vf_candidates everything = {.count = VF_TOO_MANY};
    for (size_t i = range.begin; i < range.end; i++) {
        const square root = {(int64_t)(i % across) << bits, (int64_t)(i / across) << bits, bits};
        cover(build, &build->workers[range.worker], root, &everything);
    }
}

// Sites that spill a little way over the busy area have agents round them too.
static vf_rect area_to_cover(const vf_tree *tree, vf_rect busy)
{
    const vf_rect sites = vf_box_around(vf_child_boxes(tree, 0));
    const vf_rect limit = vf_grown_box(busy, (busy.max_x - busy.min_x) / 16);
    return vf_box_with(
        vf_box_with(busy, vf_nearest_in_box(limit, (vf_point){sites.min_x, sites.min_y})),
        vf_nearest_in_box(limit, (vf_point){sites.max_x, sites.max_y}));
}

static vf_status build_cache(vf_snapshot *snapshot, vf_cache *cache)
{
    vf_host *host = snapshot->host;
    const budget allowed = budget_for(snapshot->site_count);
    VF_TRY(vf_buffer_reserve(host, &cache->table, allowed.cells + 1, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &cache->arena, allowed.arena_words, sizeof(float)));

    const vf_tree tree = vf_cpu_tree(snapshot);
    const vf_grid grid = cache->grid =
        vf_grid_over(area_to_cover(&tree, snapshot->busy_area), allowed.cells);
    const size_t roots = roots_along(grid.columns) * roots_along(grid.rows);
    const uint32_t worker_count = vf_worker_count(host, roots, ROOT_GRAIN);
    vf_scratch *workers;
    VF_TRY(vf_scratch_borrow(host, worker_count, sizeof(worker), &workers));

    construction build = {.tree = tree,
                          .slots = vf_cpu_index_slots(snapshot),
                          .grid = grid,
                          .budget = allowed,
                          .table = cache->table.data,
                          .arena = cache->arena.data,
                          .workers = workers->data};
    for (uint32_t i = 0; i < worker_count; i++) build.workers[i].front = build.workers[i].back = 0;
    build.table[(size_t)grid.columns * grid.rows] = VF_ENTRY_TREE;
    vf_parallel_for(host, roots, ROOT_GRAIN, cover_roots, &build);
    vf_scratch_return(host, workers);
    return VF_OK;
}

vf_status VF_TERRITORY_VARIANT(vf_cache_for_batch)(vf_snapshot *snapshot, size_t agent_count,
                                                   const vf_cache **cache)
{
    vf_cache *own = &snapshot->cpu->cache;
    vf_cache_state state = atomic_load(&own->state);
    if (state == VF_CACHE_EMPTY && snapshot->active_count > 0) {
        const size_t seen = atomic_fetch_add(&own->agents_seen, agent_count) + agent_count;
        if (seen >= agents_to_repay(snapshot->active_count) &&
            atomic_compare_exchange_strong(&own->state, &state, VF_CACHE_BUILDING)) {
            const vf_status status = build_cache(snapshot, own);
            state = status == VF_OK ? VF_CACHE_READY : VF_CACHE_EMPTY;
            atomic_store(&own->state, state);
            VF_TRY(status);
        }
    }
    *cache = state == VF_CACHE_READY ? own : NULL;
    return VF_OK;
}
