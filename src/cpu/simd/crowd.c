// A crowd's step: sorts the agents into blocks, fits a tree to those, and steps a block at a time.
#include "base/hilbert_sort.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "cpu/simd/variant.h"
#include "operation/crowd_blocks.h"
#include "shared/crowd/step.h"

enum {
    BLOCKS_PER_RANGE = 64
};

_Static_assert(VF_AGENTS_PER_BLOCK == VF_LANES, "a block fills the lanes");

typedef struct step_job {
    const vf_stepping *stepping;
    const vf_ranked *order;
    size_t count; ///< Of the active agents.
    vf_agent_block *blocks;
    vf_rect *boxes;
    vf_scene scene;
} step_job;

static void fill_blocks(void *data, vf_range range)
{
    const step_job *job = data;
    const vf_stepping *stepping = job->stepping;
    for (size_t index = range.begin; index < range.end; index++) {
        vf_agent_block *block = &job->blocks[index];
        for (uint32_t i = 0; i < VF_AGENTS_PER_BLOCK; i++) {
            const size_t place = index * VF_AGENTS_PER_BLOCK + i;
            if (place < job->count)
                vf_enter_agent(stepping, block, i, job->order[place].id);
            else
                vf_store_agent(block, i, vf_blank_agent(), VF_NO_REGION, stepping->time,
                               stepping->seconds);
        }
        job->boxes[job->scene.tree.leaves + index] = vf_box_of_block(block, stepping->seconds);
    }
}

static void step_blocks(void *data, vf_range range)
{
    const step_job *job = data;
    const float inverse_seconds = 1 / job->scene.seconds;
    for (size_t index = range.begin; index < range.end; index++) {
        const vf_agent_block *block = &job->blocks[index];
        const vf_point_lanes moved = vf_step_agents(&job->scene, block, 0);
        float x[VF_LANES], y[VF_LANES];
        vf_store(x, moved.x);
        vf_store(y, moved.y);
        for (uint32_t i = 0; i < VF_LANES && block->id[i] != VF_NO_REGION; i++)
            job->stepping->motions[block->id[i]] = vf_motion_between(
                (vf_point){block->x[i], block->y[i]}, (vf_point){x[i], y[i]}, inverse_seconds);
    }
}

vf_status VF_VARIANT(vf_step_crowd)(vf_host *host, const vf_stepping *stepping)
{
    const size_t count = stepping->crowd->count;
    const size_t block_bytes = vf_groups(count, VF_AGENTS_PER_BLOCK) * sizeof(vf_agent_block);
    const size_t box_bytes = 2 * sizeof(vf_rect) * vf_leaves_for(count, VF_AGENTS_PER_BLOCK);
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, block_bytes + box_bytes + count * VF_SORT_BYTES, 1, &scratch));

    char *memory = scratch->data;
    vf_ranked *order = (vf_ranked *)(memory + block_bytes + box_bytes);
    step_job job = {stepping,
                    order,
                    vf_sort_active(host, stepping->positions, (uint32_t)count, order),
                    (vf_agent_block *)memory,
                    (vf_rect *)(memory + block_bytes),
                    .scene = {.walls = stepping->ground.walls, .seconds = stepping->seconds}};
    job.scene.tree =
        (vf_agent_tree){job.blocks, job.boxes, vf_leaves_for(job.count, VF_AGENTS_PER_BLOCK)};
    const size_t block_count = vf_groups(job.count, VF_AGENTS_PER_BLOCK);
    vf_parallel_for(host, block_count, BLOCKS_PER_RANGE, fill_blocks, &job);
    vf_fit_agent_tree(job.boxes, job.scene.tree.leaves, block_count);
    vf_parallel_for(host, block_count, BLOCKS_PER_RANGE, step_blocks, &job);
    vf_scratch_return(host, scratch);
    return VF_OK;
}
