// What a flow field keeps of the map in each cell: the moves, and the flags of its ground.
#include "flood/field.h"

vf_cell_rect vf_affected_by(const vf_flow_field *field, vf_cell_rect changed)
{
    return vf_around(&field->map, changed, field->radius == 0 ? 1 : (int32_t)field->radius + 3);
}

static bool has_uniform_cost(const vf_map_cells *map, vf_cell_xy place)
{
    const vf_cell_rect block = vf_around(map, (vf_cell_rect){place, place}, 1);
    VF_FOR_EACH_CELL (other, block)
        if (*vf_cost_at(map, other) != *vf_cost_at(map, place) &&
            !vf_is_wall(map, other.x, other.y))
            return false;
    return true;
}

static void classify_cell(vf_flow_field *field, vf_cell_xy place)
{
    const vf_map_cells *map = &field->map;
    vf_flood_cell *cell = vf_cell_at(field, place);
    cell->moves = (uint8_t)vf_moves_from(map, field->radius, place);
    cell->ground = VF_OBSTRUCTED;
    if (vf_is_wall(map, place.x, place.y)) return;

    const float cost = *vf_cost_at(map, place);
    const bool has_plain_steps =
        vf_is_small_unit(field->radius) || vf_is_in_the_open(map, field->radius, place);
    if (has_plain_steps || cell->moves == VF_ALL_MOVES) cell->ground = 0;
    if (has_plain_steps && has_uniform_cost(map, place))
        cell->ground = cost == 1 ? VF_UNIFORM | VF_UNIT_COST : VF_UNIFORM;
    if (field->stand_offs.data)
        ((vf_stand_off *)field->stand_offs.data)[vf_cell_index(map, place)] =
            has_plain_steps ? (vf_stand_off){0, 0} : vf_stand_off_in(map, field->radius, place);
    const int32_t sliding_range = (int32_t)(field->radius + VF_WALL_MARGIN + VF_LOOK_AHEAD) + 1;
    if (field->radius > 0 && vf_is_near_wall(map, place, sliding_range))
        cell->ground |= VF_NEAR_WALL;

    // Keep buckets no wider than the shortest step, so that cells in one seldom improve each other.
    const int64_t shortest_step = vf_ticks_of(cost);
    while (shortest_step >> field->time_shift == 0) field->time_shift--;
}

void vf_update_ground(vf_flow_field *field)
{
    const vf_cell_rect *dirty = field->dirty.buffer.data;
    for (uint32_t i = 0; i < field->dirty.count; i++) {
        const vf_cell_rect affected = vf_affected_by(field, dirty[i]);
        field->changes = vf_cell_rect_union(field->changes, affected);
        VF_FOR_EACH_CELL (place, affected) classify_cell(field, place);
    }
    for (uint32_t rank = 0; rank < field->links.count; rank++) {
        vf_flood_cell *cell =
            (vf_flood_cell *)field->cells.data + vf_link_end_at(&field->links, rank)->cell;
        cell->ground = (uint8_t)((cell->ground & ~(VF_UNIFORM | VF_UNIT_COST)) | VF_HAS_LINK);
    }
}
