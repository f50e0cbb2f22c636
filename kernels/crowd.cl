// A crowd's step, after its positions are sorted. An item takes one agent.
#include "items.cl"
#include "shared/crowd/step.h"

VF_INLINE vf_point point_or_zero(column from, uint i)
{
    return from.bytes ? column_point(from, i) : (vf_point){0, 0};
}

VF_INLINE void store_point(column to, uint i, vf_point point)
{
    vstore2((float2)(point.x, point.y), 0, (__global float *)column_address(to, i));
}

/// Fills whole blocks in sorted order, and lowers `first_fault` for each agent that is not sound.
__kernel void gather_agents(__global const vf_record *records, uint count, uint places,
                            COLUMN_PARAMETERS(position), COLUMN_PARAMETERS(velocity),
                            COLUMN_PARAMETERS(wanted), COLUMN_PARAMETERS(goal),
                            COLUMN_PARAMETERS(radius), COLUMN_PARAMETERS(speed),
                            COLUMN_PARAMETERS(active), COLUMN_PARAMETERS(holding), float radius,
                            float speed, float time, float seconds, __global vf_agent_block *blocks,
                            __global uint *first_fault)
{
    const uint place = item_index();
    if (place >= places) return;
    const uint id = place < count ? records[place].id : VF_NO_REGION;
    vf_agent agent = vf_blank_agent();
    if (place < count && column_value(COLUMN(active), id, 1)) {
        const vf_agent given = {column_point(COLUMN(position), id),
                                column_point(COLUMN(velocity), id),
                                point_or_zero(COLUMN(wanted), id),
                                point_or_zero(COLUMN(goal), id),
                                column_float(COLUMN(radius), id, radius),
                                column_float(COLUMN(speed), id, speed),
                                goal_bytes != 0,
                                column_value(COLUMN(holding), id, 0) != 0};
        const vf_agent_fault fault = vf_fault_of(given);
        if (fault == VF_SOUND_AGENT)
            agent = given;
        else
            atomic_min(first_fault, id * VF_AGENT_FAULT_COUNT + fault);
    }
    vf_store_agent(&blocks[place / VF_AGENTS_PER_BLOCK], place % VF_AGENTS_PER_BLOCK, agent,
                   vf_is_blank(agent.position) ? VF_NO_REGION : id, time, seconds);
}

/// Heads the agents of one flood for the aims in its table.
__kernel void follow_flood(__global vf_agent_block *blocks, uint count, COLUMN_PARAMETERS(flood_id),
                           uint flood, vf_wall_layout map, __global const vf_aim *aims,
                           float seconds)
{
    const uint place = item_index(), i = place % VF_AGENTS_PER_BLOCK;
    __global vf_agent_block *block = &blocks[place / VF_AGENTS_PER_BLOCK];
    if (place >= count || block->id[i] == VF_NO_REGION) return;
    if (column_value(COLUMN(flood_id), block->id[i], 0) != flood) return;

    const vf_point position = {block->x[i], block->y[i]};
    const vf_wall_cell cell = vf_wall_cell_at(map, position);
    if (!vf_holds_cell(map, cell)) return;
    const uint index = VF_QUARTERS * (cell.y * map.width + cell.x);
    vf_head_for(block, i, aims[index + vf_quarter_at(map, cell, position)], vf_cell_size_of(map),
                seconds);
}

/// A group fits the subtree above `span` nodes of the level that is `width` wide. If that level is
/// the leaves, it fits those first.
__kernel void fit_agent_tree(__global const vf_agent_block *blocks, uint block_count, uint leaves,
                             uint width, uint span, float seconds, __global vf_rect *boxes)
{
    const uint first = width + group_index() * span;
    FOR_GROUP (i, width == leaves ? span : 0) {
        const uint block = first + i - leaves;
        boxes[first + i] =
            block < block_count ? vf_box_of_block(&blocks[block], seconds) : vf_no_box();
    }
    for (uint level = 1; span >> level > 0; level++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        FOR_GROUP (i, span >> level) {
            const uint node = (first >> level) + i;
            boxes[node] = vf_box_around_both(boxes[2 * node], boxes[2 * node + 1]);
        }
    }
}

/// Steps the agents in the places from `first` up to `end`, unless any agent is at fault.
__kernel void move_agents(__global const vf_agent_block *blocks, uint first, uint end,
                          __global const vf_rect *boxes, uint leaves, vf_wall_layout map,
                          __global const uint *wall_words, float seconds, float inverse_seconds,
                          __global const uint *first_fault, COLUMN_PARAMETERS(position),
                          COLUMN_PARAMETERS(velocity))
{
    const uint place = first + item_index(), i = place % VF_AGENTS_PER_BLOCK;
    __global const vf_agent_block *block = &blocks[place / VF_AGENTS_PER_BLOCK];
    if (place >= end || block->id[i] == VF_NO_REGION || *first_fault != VF_NO_FAULT) return;

    const vf_scene scene = {{blocks, boxes, leaves}, {map, wall_words}, seconds};
    const vf_point_lanes moved = vf_step_agents(&scene, block, i);
    const vf_motion motion = vf_motion_between((vf_point){block->x[i], block->y[i]},
                                               (vf_point){moved.x, moved.y}, inverse_seconds);
    store_point(COLUMN(position), block->id[i], motion.position);
    store_point(COLUMN(velocity), block->id[i], motion.velocity);
}
