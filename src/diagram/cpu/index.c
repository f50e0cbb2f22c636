#include "diagram/cpu/index.h"

#include "base/tasks.h"
#include "diagram/cpu/twins.h"
#include "diagram/diagram.h"
#include "diagram/order.h"

enum {
    SLOT_GRAIN = 16384
};

void vf_cpu_index_init(vf_cpu_index *index)
{
    vf_mutex_init(&index->late_build);
}

void vf_cpu_index_release(const vf_host *host, vf_cpu_index *index)
{
    vf_buffer_release(host, &index->cache.arena);
    vf_buffer_release(host, &index->cache.table);
    vf_buffer_release(host, &index->nodes);
    vf_buffer_release(host, &index->blocks);
    vf_mutex_destroy(&index->late_build);
}

void vf_cpu_index_forget(vf_cpu_index *index)
{
    atomic_store(&index->is_built, false);
    atomic_store(&index->cache.state, VF_CACHE_EMPTY);
    atomic_store(&index->cache.agents_seen, 0);
}

vf_tree vf_cpu_tree(const vf_diagram *diagram)
{
    return (vf_tree){diagram->sites.data, diagram->cpu.blocks.data, diagram->cpu.nodes.data,
                     vf_tree_shape_for(diagram->site_count)};
}

vf_status vf_cpu_index_reserve(vf_diagram *diagram, uint32_t site_count, vf_scratch **scratch)
{
    vf_host *host = &diagram->context->host;
    const vf_tree_shape shape = vf_tree_shape_for(site_count);
    VF_TRY(vf_buffer_reserve(host, &diagram->cpu.blocks, shape.block_count, sizeof(vf_block)));
    VF_TRY(vf_buffer_reserve(host, &diagram->cpu.nodes, shape.node_count, sizeof(vf_node)));
    return vf_scratch_borrow(host, site_count, 2 * sizeof(vf_ranked), scratch);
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

static void fill_slots(void *data, vf_share share)
{
    const slots *work = data;
    vf_site previous = share.begin > 0 ? site_in_slot(work, share.begin - 1) : vf_no_site();
    for (size_t slot = share.begin; slot < share.end; slot++) {
        const vf_site site = site_in_slot(work, slot);
        vf_fill_slot(work->blocks, (uint32_t)slot, site, previous.point);
        previous = site;
    }
}

void vf_cpu_index_build(vf_diagram *diagram, const vf_host *threads, vf_scratch *scratch)
{
    const vf_tree tree = vf_cpu_tree(diagram);
    vf_ranked *order = scratch->data;
    size_t count = 0;
    for (uint32_t id = 0; id < diagram->site_count; id++)
        if (!vf_is_blank(tree.sites[id])) order[count++] = (vf_ranked){.id = id};
    vf_sort_spatially(threads, tree.sites, order, order + count, count);

    slots work = {&tree, order, count, diagram->cpu.blocks.data};
    vf_parallel_for(threads, (size_t)tree.shape.block_count * VF_LANES, SLOT_GRAIN, fill_slots,
                    &work);
    vf_twins_of(diagram->context)->fit_boxes(threads, &tree, diagram->cpu.nodes.data);

    vf_scratch_return(&diagram->context->host, scratch);
    atomic_store(&diagram->cpu.is_built, true);
}

vf_status vf_cpu_index_require(vf_diagram *diagram)
{
    vf_cpu_index *index = &diagram->cpu;
    if (atomic_load(&index->is_built)) return VF_OK;

    vf_status status = VF_OK;
    vf_mutex_lock(&index->late_build);
    if (!atomic_load(&index->is_built)) {
        // With no threads: while it waits, a job system may start another query on this one.
        vf_scratch *scratch;
        status = vf_cpu_index_reserve(diagram, diagram->site_count, &scratch);
        if (status == VF_OK) vf_cpu_index_build(diagram, NULL, scratch);
    }
    vf_mutex_unlock(&index->late_build);
    return status;
}
