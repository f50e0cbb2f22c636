// One agent's step, or eight at once. Forces propose a move, and the agent slides along the sides
// of its buffered cell as far as that allows.
//
// Agents read only where the others were, and sum their forces as integers. So the order in which
// neighbours are met changes nothing, and each back end may sort them as it likes.
#ifndef VF_SHARED_CROWD_STEP_H
#define VF_SHARED_CROWD_STEP_H

#include "shared/crowd/forces.h"
#include "shared/crowd/tree.h"
#include "shared/crowd/walls.h"

/// How often a move may be turned along a side.
#define VF_MAX_SLIDES 2

typedef struct vf_scene {
    vf_agent_tree tree;
    vf_walls walls;
    float seconds;
} vf_scene;

/// All that agents find around them.
typedef struct vf_surroundings {
    vf_forces forces;
    vf_uints is_in_wall;
    vf_point_lanes way_out;
    vf_sweep sweep;
    vf_buffered_cell cell;
} vf_surroundings;

VF_INLINE vf_contact vf_contact_at(vf_uints is_real, vf_point_lanes offset, vf_floats radii)
{
    const vf_floats distance = vf_sqrt(vf_max(vf_dots(offset, offset), vf_splat(0x1p-120f)));
    return (vf_contact){is_real, vf_mul_points(offset, vf_inverse(distance)), distance,
                        vf_sub(distance, radii)};
}

/// Agents that are on one point part as if each stood a little off it, by a hash of its id.
VF_INLINE vf_point_lanes vf_scatter_of(vf_uints id)
{
    const vf_floats x = vf_from_ints(vf_mul_uints(id, vf_splat_uint(0xc13fa9a9u)));
    const vf_floats y = vf_from_ints(vf_mul_uints(id, vf_splat_uint(0x91e10da5u)));
    return (vf_point_lanes){vf_scale(x, 0x1p-64f), vf_scale(y, 0x1p-64f)};
}

VF_INLINE void vf_visit_agent(vf_agent_lanes own, VF_GLOBAL const vf_agent_block *block, uint32_t i,
                              float seconds, vf_surroundings *around)
{
    const vf_agent_lanes other = vf_splat_agent(block, i);
    vf_point_lanes offset = vf_sub_points(other.position, own.position);
    const vf_floats square = vf_dots(offset, offset);
    const vf_floats range = vf_add(vf_reach_of(own, seconds), vf_reach_of(other, seconds));
    const vf_uints is_other = vf_not(vf_equal_uints(own.id, other.id));
    const vf_uints is_near = vf_and(is_other, vf_less(square, vf_mul(range, range)));
    if (!vf_lane_set(is_near)) return;

    const vf_uints coincides = vf_and(is_near, vf_less(square, vf_splat(0x1p-80f)));
    if (vf_lane_set(coincides))
        offset = vf_select_points(
            coincides, vf_sub_points(vf_scatter_of(other.id), vf_scatter_of(own.id)), offset);
    const vf_contact contact = vf_contact_at(is_near, offset, vf_add(own.radius, other.radius));
    vf_add_agent_force(&around->forces, own, other, contact, seconds);

    const vf_uints could_touch = vf_could_touch(own, other, contact, seconds);
    if (vf_lane_set(could_touch))
        vf_add_side(
            &around->cell, &around->sweep,
            vf_side_towards(own, other, contact, could_touch, (float)block->id[i], seconds));
}

VF_INLINE void vf_visit_agents(const vf_scene *scene, vf_agent_lanes own, vf_surroundings *around)
{
    const vf_agent_tree tree = scene->tree;
    const float seconds = scene->seconds;
    const vf_rect centres = vf_box_near(own, vf_splat(0)), reached = vf_box_in_reach(own, seconds);
    const float reach = vf_greatest_of(vf_keep(vf_are_present(own), vf_reach_of(own, seconds)));
    for (uint32_t leaf = 1; (leaf = vf_find_leaf(tree, leaf, reached)) != 0;
         leaf = vf_node_after(leaf)) {
        VF_GLOBAL const vf_agent_block *block = &tree.blocks[leaf - tree.leaves];
        for (uint32_t set = vf_candidates_in(block, centres, reach, seconds); set; set &= set - 1)
            vf_visit_agent(own, block, vf_first_member(set), seconds, around);
    }
}

// The walls near the one agent whose lane is in the mask.
VF_INLINE void vf_visit_walls_of(const vf_scene *scene, vf_agent_lanes own, vf_uints lane,
                                 vf_point position, float range, vf_surroundings *around)
{
    const vf_wall_cell cell = vf_wall_cell_at(scene->walls.layout, position);
    if (!vf_is_open_cell(scene->walls, cell)) {
        const vf_point_lanes way_out = vf_splat_point(vf_way_out(scene->walls, cell, position));
        around->is_in_wall = vf_or(around->is_in_wall, lane);
        around->way_out = vf_select_points(lane, way_out, around->way_out);
        return;
    }
    const vf_point_lanes move = vf_mul_points(own.heading, vf_scale(own.speed, scene->seconds));
    vf_wall_scan scan = vf_begin_wall_scan(position, cell, range);
    int32_t order = -1; // Below every agent's id.
    for (vf_point offset; vf_next_wall(scene->walls, &scan, &offset); order--) {
        const vf_contact contact = vf_contact_at(lane, vf_splat_point(offset), own.radius);
        vf_add_wall_force(&around->forces, own, contact, scene->seconds);
        vf_add_side(&around->cell, &around->sweep,
                    vf_side_along_wall(own, contact, offset, move, (float)order));
    }
}

VF_INLINE vf_floats vf_wall_range_of(vf_agent_lanes own, float seconds)
{
    return vf_add(vf_scale(own.radius, 1 + VF_WALL_SIGHT), vf_scale(own.speed, seconds));
}

VF_INLINE void vf_visit_walls(const vf_scene *scene, vf_agent_lanes own,
                              VF_GLOBAL const vf_agent_block *block, uint32_t first,
                              vf_surroundings *around)
{
    const vf_floats range = vf_wall_range_of(own, scene->seconds);
    if (!scene->walls.words || vf_is_open_box(scene->walls, vf_box_near(own, range))) return;

    float ranges[VF_LANES];
    vf_store(ranges, range);
    for (uint32_t i = first; i < first + VF_LANES; i++)
        if (block->speed[i] > 0)
            vf_visit_walls_of(scene, own, vf_equal_uints(own.id, vf_splat_uint(block->id[i])),
                              (vf_point){block->x[i], block->y[i]}, ranges[i - first], around);
}

/// The move that the agents would make if nothing stopped them. Rounding it cannot take it past
/// the top speed.
VF_INLINE vf_point_lanes vf_proposed_move(vf_agent_lanes own, const vf_surroundings *around,
                                          float seconds)
{
    const vf_point_lanes steered = vf_mul_points(vf_steer(own, around->forces), vf_splat(seconds));
    const vf_point_lanes move = vf_select_points(around->is_in_wall, around->way_out, steered);
    const vf_floats stride = vf_sub(vf_scale(own.speed, seconds * (1 - 0x1p-20f)),
                                    vf_scale(vf_ulp_of(own.position), 0.75f));
    const vf_floats length = vf_sqrt(vf_max(vf_dots(move, move), vf_splat(0x1p-120f)));
    return vf_mul_points(move, vf_saturate(vf_mul(stride, vf_inverse(length))));
}

VF_INLINE vf_point_lanes vf_moved(vf_point_lanes position, vf_point_lanes move)
{
    const vf_point_lanes sum = vf_add_points(position, move);
    return (vf_point_lanes){vf_canonicals(sum.x), vf_canonicals(sum.y)};
}

/// Gives the new positions of the agents from place `first` of a block on. Each try is tested as it
/// is after rounding. The last goes only as far as the hit before it, and else the agent stands.
VF_INLINE vf_point_lanes vf_step_agents(const vf_scene *scene,
                                        VF_GLOBAL const vf_agent_block *block, uint32_t first)
{
    const vf_agent_lanes own = vf_load_agents(block, first);
    const vf_point_lanes zero = vf_splat_point((vf_point){0, 0});
    vf_point_lanes from = zero, tried = own.position, safe = own.position;
    vf_surroundings around;
    around.is_in_wall = vf_splat_uint(0);
    around.way_out = zero;
    around.cell.count = 0;

    // The first round tries no move, and only looks around.
    vf_uints is_trying = vf_less(vf_splat(0), own.speed);
    for (uint32_t round = 0; round <= VF_MAX_SLIDES + 2 && vf_lane_set(is_trying); round++) {
        around.sweep = vf_begin_sweep(from, vf_sub_points(tried, own.position),
                                      vf_scale(own.speed, scene->seconds));
        if (round == 0 || around.cell.count > VF_KEPT_SIDES) {
            around.forces = vf_no_forces(own);
            around.cell.count = 0;
            vf_visit_walls(scene, own, block, first, &around);
            vf_visit_agents(scene, own, &around);
        }
        if (round == 0) {
            tried = vf_moved(own.position, vf_proposed_move(own, &around, scene->seconds));
            continue;
        }
        vf_sweep_kept_sides(&around.cell, &around.sweep);

        const vf_sweep sweep = around.sweep;
        const vf_uints is_clear = vf_at_most(vf_splat(VF_NO_HIT), sweep.fraction);
        safe = vf_select_points(vf_and(is_trying, is_clear), tried, safe);
        is_trying = vf_and(is_trying, vf_less(sweep.fraction, vf_splat(VF_NO_HIT)));

        const vf_point_lanes way = vf_sub_points(sweep.to, from);
        from = vf_add_points(from, vf_mul_points(way, sweep.fraction));
        const vf_point_lanes side = vf_to_the_right(sweep.normal);
        const vf_floats slide = vf_dots(vf_sub_points(sweep.to, from), side);
        const vf_point_lanes rest = round <= VF_MAX_SLIDES ? vf_mul_points(side, slide) : zero;
        tried = vf_moved(own.position, vf_add_points(from, rest));
    }
    return safe;
}

/// An agent's result, from its old and its new position.
VF_INLINE vf_motion vf_motion_between(vf_point from, vf_point to, float inverse_seconds)
{
    return (vf_motion){to, vf_canonical_point((vf_point){(to.x - from.x) * inverse_seconds,
                                                         (to.y - from.y) * inverse_seconds})};
}

#endif
