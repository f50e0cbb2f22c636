#include "route/funnel.h"

// A chain turns by less than half a turn, so the nodes that a line turns round all come first.
uint32_t vf_search_chain(const vf_funnel_node *nodes, uint32_t tip, uint32_t apex, vf_vec2 position)
{
    while (tip != apex && !vf_turns_round(&nodes[tip], position)) {
        const uint32_t jump = nodes[tip].jump;
        const bool is_too_far =
            nodes[jump].depth <= nodes[apex].depth || vf_turns_round(&nodes[jump], position);
        tip = is_too_far ? nodes[tip].parent : jump;
    }
    return tip;
}

// Two jumps of one length, and the step to the parent, make the next.
uint32_t vf_jump_after(const vf_funnel_node *nodes, uint32_t parent)
{
    const vf_funnel_node *middle = &nodes[nodes[parent].jump];
    const bool are_equal =
        nodes[parent].depth - middle->depth == middle->depth - nodes[middle->jump].depth;
    return are_equal ? middle->jump : parent;
}
