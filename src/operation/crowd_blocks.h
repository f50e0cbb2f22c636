// Puts a crowd's agents into blocks on the CPU, in the lanes of the file that includes this.
#ifndef VF_OPERATION_CROWD_BLOCKS_H
#define VF_OPERATION_CROWD_BLOCKS_H

#include "operation/crowd.h"
#include "shared/crowd/tree.h"

/// Stores an active agent, and returns its flood's aim, which is blank if it follows none.
static inline vf_aim vf_enter_agent(const vf_stepping *stepping, vf_agent_block *block, uint32_t i,
                                    uint32_t id)
{
    const vf_aim none = {vf_no_site().point, VF_NO_GOAL};
    vf_store_agent(block, i, vf_agent_of(stepping->crowd, id), id, stepping->time,
                   stepping->seconds);
    const uint64_t flood = vf_flood_id_of(stepping->crowd, id);
    if (flood >= stepping->ground.guide_count) return none;

    const vf_guide *guide = &stepping->ground.guides[flood];
    const vf_wall_layout map = stepping->ground.walls.layout;
    const vf_point position = {block->x[i], block->y[i]};
    const vf_wall_cell cell = vf_wall_cell_at(map, position);
    if (!vf_holds_cell(map, cell)) return none;
    const vf_aim next = guide->aim_from(guide->field, (vf_cell_xy){cell.x, cell.y},
                                        vf_quarter_at(map, cell, position));
    vf_head_for(block, i, next, vf_cell_size_of(map), stepping->seconds);
    return next;
}

/// Fits the boxes above those of the blocks.
static inline void vf_fit_agent_tree(vf_rect *boxes, size_t leaves, size_t block_count)
{
    for (size_t node = leaves + block_count; node < 2 * leaves; node++) boxes[node] = vf_no_box();
    for (size_t node = leaves - 1; node > 0; node--)
        boxes[node] = vf_box_around_both(boxes[2 * node], boxes[2 * node + 1]);
}

#endif
