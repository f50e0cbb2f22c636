#include "cpu/index.h"

#include "base/hilbert_sort.h"
#include "base/tasks.h"

enum {
    SLOT_GRAIN = 16384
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
    vf_buffer_release(host, &index->branch_teams);
    vf_buffer_release(host, &index->slot_teams);
    vf_buffer_release(host, &index->team_nodes);
    vf_buffer_release(host, &index->nodes);
    vf_buffer_release(host, &index->blocks);
    vf_mutex_destroy(&index->late_build);
    vf_release(host, index, sizeof *index);
}

void vf_cpu_index_keep_only(vf_cpu_index *index, vf_index_stage stage)
{
    if (atomic_load(&index->stage) > stage) atomic_store(&index->stage, stage);
    if (stage > VF_HAS_NOTHING) return;
    atomic_store(&index->cache.state, VF_CACHE_EMPTY);
    atomic_store(&index->cache.agents_seen, 0);
}

vf_tree vf_cpu_tree(const vf_snapshot *snapshot)
{
    return (vf_tree){snapshot->sites.data, snapshot->cpu->blocks.data, snapshot->cpu->nodes.data,
                     vf_tree_shape_for(snapshot->site_count, snapshot->active_count)};
}

vf_team_tree vf_cpu_team_tree(const vf_snapshot *snapshot)
{
    const vf_cpu_index *index = snapshot->cpu;
    vf_team_tree teams = {vf_cpu_tree(snapshot), index->slot_teams.data, index->branch_teams.data};
    teams.tree.nodes = index->team_nodes.data;
    return teams;
}

vf_status vf_cpu_index_reserve(vf_snapshot *snapshot, uint32_t site_count, vf_scratch **scratch)
{
    vf_host *host = snapshot->host;
    const vf_tree_shape shape = vf_tree_shape_for(site_count, site_count);
    VF_TRY(vf_buffer_reserve(host, &snapshot->cpu->blocks, shape.block_count, sizeof(vf_block)));
    VF_TRY(vf_buffer_reserve(host, &snapshot->cpu->nodes, shape.node_count, sizeof(vf_node)));
    return vf_scratch_borrow(host, site_count, VF_SORT_BYTES, scratch);
}

typedef struct slots {
    const vf_tree *tree;
    const vf_ranked *order;
    size_t active_count;
    vf_block *blocks;
} slots;

static vf_site site_in_slot(const slots *work, size_t slot)
{
    if (slot >= work->active_count) return vf_no_site();
    const uint32_t id = work->order[slot].id;
    return (vf_site){work->tree->sites[id], id};
}

static void fill_slots(void *data, vf_range range)
{
    const slots *work = data;
    vf_site previous = range.begin > 0 ? site_in_slot(work, range.begin - 1) : vf_no_site();
    for (size_t slot = range.begin; slot < range.end; slot++) {
        const vf_site site = site_in_slot(work, slot);
        vf_fill_slot(work->blocks, (uint32_t)slot, site, previous.point);
        previous = site;
    }
}

void vf_cpu_index_build(vf_snapshot *snapshot, const vf_host *threads, vf_scratch *scratch)
{
    const vf_tree tree = vf_cpu_tree(snapshot);
    vf_ranked *order = scratch->data;
    const size_t count = vf_sort_active(threads, tree.sites, snapshot->site_count, order);

    slots work = {&tree, order, count, snapshot->cpu->blocks.data};
    vf_parallel_for(threads, (size_t)tree.shape.block_count * VF_LANES, SLOT_GRAIN, fill_slots,
                    &work);
    snapshot->cpu->routines->fit_boxes(threads, &tree, snapshot->cpu->nodes.data);

    vf_scratch_return(snapshot->host, scratch);
    atomic_store(&snapshot->cpu->stage, VF_HAS_TREE);
}

static vf_status build_team_tree(vf_snapshot *snapshot)
{
    // With capacity for every site, so that nothing is allocated when more become active.
    const vf_tree_shape shape = vf_tree_shape_for(snapshot->site_count, snapshot->site_count);
    const vf_host *host = snapshot->host;
    vf_cpu_index *index = snapshot->cpu;
    VF_TRY(vf_buffer_reserve(host, &index->team_nodes, shape.node_count, sizeof(vf_node)));
    VF_TRY(vf_buffer_reserve(host, &index->slot_teams, shape.block_count, VF_LANES));
    VF_TRY(vf_buffer_reserve(host, &index->branch_teams, vf_branch_count(shape), sizeof(uint32_t)));

    snapshot->cpu->routines->fit_teams(snapshot);
    atomic_store(&index->stage, VF_HAS_TEAM_TREE);
    return VF_OK;
}

static vf_status build_late(vf_snapshot *snapshot, vf_index_stage stage)
{
    if (atomic_load(&snapshot->cpu->stage) == VF_HAS_NOTHING) {
        vf_scratch *scratch;
        VF_TRY(vf_cpu_index_reserve(snapshot, snapshot->site_count, &scratch));
        vf_cpu_index_build(snapshot, vf_threads_under_lock(snapshot->host), scratch);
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
