#include "cpu/index.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/radii.h"

#include <string.h>

enum {
    SLOT_GRAIN = 8192,
    SITES_PER_OVERFLOW_SLOT = 8,
};

vf_cpu_index *vf_cpu_index_create(const vf_host *host, vf_simd simd)
{
    vf_cpu_index *index = vf_allocate(host, sizeof *index);
    if (!index) return NULL;
    index->routines = vf_routines_for(simd);
    vf_mutex_init(&index->late_build);
    return index;
}

void vf_cpu_index_destroy(const vf_host *host, vf_cpu_index *index)
{
    if (!index) return;
    vf_buffer_release(host, &index->cache.arena);
    vf_buffer_release(host, &index->cache.table);
    vf_buffer_release(host, &index->minima);
    vf_buffer_release(host, &index->sizes);
    vf_buffer_release(host, &index->contents);
    vf_buffer_release(host, &index->block_teams);
    vf_buffer_release(host, &index->team_nodes);
    vf_buffer_release(host, &index->overflow.members);
    vf_buffer_release(host, &index->slots);
    vf_buffer_release(host, &index->radii);
    vf_buffer_release(host, &index->nodes);
    vf_buffer_release(host, &index->blocks);
    vf_mutex_destroy(&index->late_build);
    vf_release(host, index, sizeof *index);
}

void vf_cpu_index_keep_only(vf_cpu_index *index, vf_index_stage stage)
{
    if (atomic_load(&index->stage) > stage) atomic_store(&index->stage, stage);
    if (stage == VF_HAS_NOTHING) atomic_store(&index->cache.state, VF_CACHE_EMPTY);
}

vf_tree vf_cpu_tree(const vf_snapshot *snapshot)
{
    const vf_cpu_index *index = snapshot->cpu;
    return (vf_tree){snapshot->sites.data,
                     index->blocks.data,
                     index->nodes.data,
                     index->shape,
                     snapshot->is_weighted ? snapshot->radii.data : NULL,
                     snapshot->is_weighted ? index->radii.data : NULL};
}

vf_team_tree vf_cpu_team_tree(const vf_snapshot *snapshot)
{
    const vf_cpu_index *index = snapshot->cpu;
    vf_team_tree teams = {.tree = vf_cpu_tree(snapshot),
                          .block_teams = index->block_teams.data,
                          .contents = index->contents.data};
    teams.tree.nodes = index->team_nodes.data;
    if (snapshot->is_sized) {
        teams.site_sizes = snapshot->sizes.data;
        teams.sizes = index->sizes.data;
        teams.minima = index->minima.data;
    }
    return teams;
}

static vf_tree_shape largest_shape(uint32_t site_count)
{
    const uint32_t slots =
        (uint32_t)vf_round_up(site_count, VF_LANES) + site_count / SITES_PER_OVERFLOW_SLOT;
    return vf_tree_shape_for(site_count, slots, slots);
}

vf_status vf_cpu_index_reserve(vf_snapshot *snapshot, uint32_t site_count, bool has_radii,
                               vf_scratch **scratch)
{
    vf_host *host = snapshot->host;
    vf_cpu_index *index = snapshot->cpu;
    const vf_tree_shape shape = largest_shape(site_count);
    VF_TRY(vf_buffer_reserve(host, &index->blocks, shape.block_count, sizeof(vf_block)));
    VF_TRY(vf_buffer_reserve(host, &index->nodes, shape.node_count, sizeof(vf_node)));
    if (has_radii)
        VF_TRY(
            vf_buffer_reserve(host, &index->radii, vf_branch_and_slot_count(shape), sizeof(float)));
    VF_TRY(vf_buffer_reserve(host, &index->slots, site_count, sizeof(uint32_t)));
    VF_TRY(vf_buffer_reserve(host, &index->overflow.members, vf_id_words(site_count) + 1,
                             sizeof(uint32_t)));
    return vf_scratch_borrow(host, site_count, VF_SORT_BYTES, scratch);
}

typedef struct filling {
    vf_cpu_index *index;
    vf_block *blocks;
    const vf_ranked *order;
} filling;

static void fill_slots(void *data, vf_range range)
{
    const filling work = *(const filling *)data;
    vf_point previous = range.begin > 0 ? work.order[range.begin - 1].point : vf_no_site().point;
    bool has_repeats = false;
    for (size_t slot = range.begin; slot < range.end; slot++) {
        vf_site site = {work.order[slot].point, work.order[slot].id};
        if (vf_same_point(site.point, previous)) {
            site.point = vf_no_site().point;
            has_repeats = true;
        }
        vf_fill_slot(work.blocks, slot, site);
        previous = work.order[slot].point;
    }
    if (has_repeats) atomic_store(&work.index->has_repeats, true);
}

void vf_cpu_index_fill(vf_snapshot *snapshot, const vf_host *threads, uint32_t first_slot,
                       const vf_ranked *order, size_t count)
{
    vf_cpu_index *index = snapshot->cpu;
    const uint32_t end = first_slot + (uint32_t)count, first_block = first_slot / VF_LANES;
    index->shape = vf_tree_shape_for(snapshot->site_count, end,
                                     index->overflow.first_slot + index->overflow.capacity);

    vf_block *blocks = index->blocks.data;
    vf_parallel_for(threads, count, SLOT_GRAIN, fill_slots,
                    &(filling){index, blocks + first_block, order});
    for (uint32_t slot = end; slot < index->shape.block_count * VF_LANES; slot++)
        vf_fill_slot(blocks, slot, vf_no_site());

    const vf_tree tree = vf_cpu_tree(snapshot);
    index->routines->fit_boxes(threads, &tree, first_block, index->nodes.data);
    vf_fit_radii(threads, &tree, first_block, index->radii.data);
}

void vf_cpu_index_build(vf_snapshot *snapshot, const vf_host *threads, const vf_scratch *scratch)
{
    vf_cpu_index *index = snapshot->cpu;
    vf_ranked *order = scratch->data;
    const size_t count = vf_sort_active(threads, snapshot->sites.data, snapshot->site_count, order);
    const vf_tree tree = vf_cpu_tree(snapshot);
    vf_put_largest_first(threads, &tree, order, count);
    index->overflow.first_slot = (uint32_t)vf_round_up(count, VF_LANES);
    index->overflow.capacity = (uint32_t)count / SITES_PER_OVERFLOW_SLOT;
    memset(index->overflow.members.data, 0, vf_id_words(snapshot->site_count) * sizeof(uint32_t));
    index->has_slots = false;
    atomic_store(&index->has_repeats, false);
    vf_cpu_index_fill(snapshot, threads, 0, order, count);
    atomic_store(&index->stage, VF_HAS_TREE);
}

static void map_slots(void *data, vf_range range)
{
    const vf_cpu_index *index = data;
    uint32_t *slots = index->slots.data;
    for (size_t slot = range.begin; slot < range.end; slot++) {
        const uint32_t id = vf_slot_site(index->blocks.data, slot).id;
        if (id != VF_NO_REGION) slots[id] = (uint32_t)slot;
    }
}

uint32_t *vf_cpu_index_slots(const vf_snapshot *snapshot)
{
    vf_cpu_index *index = snapshot->cpu;
    if (!index->has_slots) {
        memset(index->slots.data, UINT8_MAX, snapshot->site_count * sizeof(uint32_t));
        vf_parallel_for(snapshot->host, index->overflow.first_slot, SLOT_GRAIN, map_slots, index);
        index->has_slots = true;
    }
    return index->slots.data;
}

static vf_status build_team_tree(vf_snapshot *snapshot)
{
    // With capacity for every site, so that nothing is allocated when more become active.
    const vf_tree_shape shape = largest_shape(snapshot->site_count);
    const vf_host *host = snapshot->host;
    vf_cpu_index *index = snapshot->cpu;
    VF_TRY(vf_buffer_reserve(host, &index->team_nodes, shape.node_count, sizeof(vf_node)));
    VF_TRY(vf_buffer_reserve(host, &index->block_teams, shape.block_count, sizeof(vf_block_teams)));
    VF_TRY(vf_buffer_reserve(host, &index->contents, shape.node_count, sizeof(vf_contents)));
    if (snapshot->has_sizes) {
        VF_TRY(
            vf_buffer_reserve(host, &index->sizes, vf_branch_and_slot_count(shape), sizeof(float)));
        VF_TRY(vf_buffer_reserve(host, &index->minima, vf_child(shape.node_count, 0),
                                 sizeof(vf_minima)));
    }

    snapshot->cpu->routines->fit_teams(snapshot);
    atomic_store(&index->stage, VF_HAS_TEAM_TREE);
    return VF_OK;
}

static vf_status build_late(vf_snapshot *snapshot, vf_index_stage stage)
{
    if (atomic_load(&snapshot->cpu->stage) == VF_HAS_NOTHING) {
        vf_scratch *scratch;
        VF_TRY(
            vf_cpu_index_reserve(snapshot, snapshot->site_count, snapshot->is_weighted, &scratch));
        vf_cpu_index_build(snapshot, vf_threads_under_lock(snapshot->host), scratch);
        vf_scratch_return(snapshot->host, scratch);
    }
    return atomic_load(&snapshot->cpu->stage) < stage ? build_team_tree(snapshot) : VF_OK;
}

vf_status vf_cpu_index_require(vf_snapshot *snapshot, vf_index_stage stage)
{
    vf_cpu_index *index = snapshot->cpu;
    if (atomic_load(&index->stage) >= stage) return VF_OK;

    vf_mutex_lock(&index->late_build);
    const vf_status status = build_late(snapshot, stage);
    vf_mutex_unlock(&index->late_build);
    return status;
}
