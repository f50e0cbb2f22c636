// The border of a flood with a limited reach. An agent that takes a diagonal step crosses one of
// the two cells beside it, and on mixed ground that cell may cost more than the reach. It is kept,
// with a straight step back, so that the agent is not stranded. Being past the reach, it improves
// no other cell.
#include "flood/field.h"

static bool is_past_reach(const vf_flow_field *field, uint32_t index)
{
    return ((const vf_flood_cell *)field->cells.data)[index].cost > field->reach;
}

// Whether the cell that lies a straight step away was entered by a diagonal that passes this one.
static bool is_crossed_towards(const vf_flow_field *field, uint32_t index, uint32_t step)
{
    const vf_flood_cell *cells = field->cells.data;
    const uint32_t entry = cells[vf_neighbour_index(field, index, step)].step;
    return entry == vf_turned(step, 1) || entry == vf_turned(step, VF_STEP_COUNT - 1);
}

// The cheapest straight step leads to a cell that is cheaper than any whose diagonal crosses this
// one, so the directions form no cycle.
static void keep_if_crossed(vf_flow_field *field, uint32_t index)
{
    vf_flood_cell *cells = field->cells.data, kept = cells[index];
    bool is_crossed = false;
    for (uint32_t step = 0; step < VF_STEP_COUNT; step += 2) {
        const uint32_t from = vf_neighbour_index(field, index, step);
        if (!(kept.moves >> step & 1) || is_past_reach(field, from)) continue;
        is_crossed = is_crossed || is_crossed_towards(field, index, step);

        const int64_t cost = vf_cost_through(field, index, step);
        if (cost > kept.cost || (cost == kept.cost && cells[from].owner >= kept.owner)) continue;
        kept.cost = cost;
        kept.owner = cells[from].owner;
        kept.step = (uint8_t)vf_reversed(step);
    }
    if (is_crossed) cells[index] = kept;
}

void vf_update_reach_border(vf_flow_field *field)
{
    if (field->reach == VF_UNLIMITED_REACH) return;

    const vf_cell_rect nearby = field->changes = vf_around(&field->map, field->changes, 1);
    VF_FOR_EACH_CELL (place, nearby) {
        const uint32_t index = vf_cell_index(&field->map, place);
        if (!is_past_reach(field, index)) continue;
        vf_flood_cell *cell = vf_cell_at(field, place);
        vf_reset_cell(cell);
        if (!(cell->ground & VF_UNIFORM)) keep_if_crossed(field, index);
    }
}
