// A crowd's agents as a step holds them: checked, sorted along a curve, and in blocks of eight.
#ifndef VF_SHARED_CROWD_AGENTS_H
#define VF_SHARED_CROWD_AGENTS_H

#include "shared/crowd/layout.h"
#include "shared/lanes.h"

/// An agent slows down to this part of its speed, over the last this many radii to its goal.
#define VF_LEAST_PACE 0.05f
#define VF_BRAKING_DISTANCE 1.15f

/// Its urgency falls to 0 over the last this many.
#define VF_ARRIVAL_DISTANCE 2.6f

/// Two agents heed each other when the gap between them is under this many times both radii.
#define VF_SIGHT 1.5f

/// A block's agents, or one of them in every lane.
typedef struct vf_agent_lanes {
    vf_point_lanes position, velocity, heading;
    vf_floats radius, speed, urgency, rank;
    vf_uints goal, id;
} vf_agent_lanes;

// The agents from place `i` of a block on.
VF_INLINE vf_agent_lanes vf_load_agents(VF_GLOBAL const vf_agent_block *block, uint32_t i)
{
    return (vf_agent_lanes){{vf_load(&block->x[i]), vf_load(&block->y[i])},
                            {vf_load(&block->velocity_x[i]), vf_load(&block->velocity_y[i])},
                            {vf_load(&block->heading_x[i]), vf_load(&block->heading_y[i])},
                            vf_load(&block->radius[i]),
                            vf_load(&block->speed[i]),
                            vf_load(&block->urgency[i]),
                            vf_load(&block->rank[i]),
                            vf_load_uints(&block->goal[i]),
                            vf_load_uints(&block->id[i])};
}

VF_INLINE vf_agent_lanes vf_splat_agent(VF_GLOBAL const vf_agent_block *block, uint32_t i)
{
    return (vf_agent_lanes){{vf_splat(block->x[i]), vf_splat(block->y[i])},
                            {vf_splat(block->velocity_x[i]), vf_splat(block->velocity_y[i])},
                            {vf_splat(block->heading_x[i]), vf_splat(block->heading_y[i])},
                            vf_splat(block->radius[i]),
                            vf_splat(block->speed[i]),
                            vf_splat(block->urgency[i]),
                            vf_splat(block->rank[i]),
                            vf_splat_uint(block->goal[i]),
                            vf_splat_uint(block->id[i])};
}

/// The mask of the lanes that are not blanks.
VF_INLINE vf_uints vf_are_present(vf_agent_lanes agents)
{
    return vf_less(agents.position.x, vf_splat(VF_BLANK));
}

/// Two agents are neighbours if they are nearer than the sum of their reaches.
VF_INLINE vf_floats vf_reach_of(vf_agent_lanes agents, float seconds)
{
    const vf_floats stride = vf_scale(agents.speed, seconds);
    return vf_add(agents.radius, vf_max(vf_scale(agents.radius, VF_SIGHT), stride));
}

VF_INLINE float vf_length_of(vf_point vector)
{
    return vf_root(vector.x * vector.x + vector.y * vector.y);
}

// `pace` is the part of its top speed at which the agent would go along `way`.
VF_INLINE void vf_set_heading(VF_GLOBAL vf_agent_block *block, uint32_t i, vf_point way,
                              float length, float pace, float urgency)
{
    const float factor = length > 0 ? vf_quotient(vf_lesser(pace, 1), length) : 0;
    block->heading_x[i] = way.x * factor;
    block->heading_y[i] = way.y * factor;
    block->urgency[i] = vf_lesser(urgency, 1);
}

/// Heads an agent for a point. It may pass one that is not the last by half a cell in a step.
VF_INLINE void vf_head_for(VF_GLOBAL vf_agent_block *block, uint32_t i, vf_aim aim, float cell_size,
                           float seconds)
{
    if (block->speed[i] == 0) return;
    block->goal[i] = aim.goal & ~VF_IS_LAST;
    if (vf_is_blank(aim.point)) aim.point = (vf_point){block->x[i], block->y[i]};
    const vf_point way = {aim.point.x - block->x[i], aim.point.y - block->y[i]};
    const float distance = vf_length_of(way), stride = block->speed[i] * seconds;
    if (aim.goal & VF_IS_LAST) {
        const float radii = vf_quotient(distance, block->radius[i]);
        const float pace = vf_lesser(vf_quotient(distance, stride),
                                     VF_LEAST_PACE + radii * (1 / VF_BRAKING_DISTANCE));
        vf_set_heading(block, i, way, distance, pace, radii * (1 / VF_ARRIVAL_DISTANCE));
    } else {
        vf_set_heading(block, i, way, distance, vf_quotient(distance + 0.5f * cell_size, stride),
                       1);
    }
}

/// A rank is drawn anew in the time that the agent would take to walk a few radii. A fixed order
/// would leave some arches standing, where the one that is to yield has no room to.
VF_INLINE float vf_rank_of(uint32_t id, float radii_walked)
{
    const float radii_per_draw = 6;
    const uint32_t draw = (uint32_t)vf_lesser(radii_walked * (1 / radii_per_draw), 0x1p31f);
    const uint32_t mixed = (id + draw * 0x85ebca6bu) * 0x9e3779b9u;
    return (float)((mixed ^ mixed >> 15) * 0x2c1b3c6du >> 8) * 0x1p-23f - 1;
}

/// Puts a sound agent, or a blank, into a block.
VF_INLINE void vf_store_agent(VF_GLOBAL vf_agent_block *block, uint32_t i, vf_agent agent,
                              uint32_t id, float time, float seconds)
{
    const float speed = vf_lesser(vf_canonical(agent.speed),
                                  vf_quotient(VF_MAX_CROWD_STRIDE * agent.radius, seconds));
    const vf_point position = vf_flushed_point(agent.position);
    block->x[i] = position.x;
    block->y[i] = position.y;
    block->radius[i] = agent.radius;
    block->speed[i] = agent.is_holding ? 0 : speed;
    block->velocity_x[i] = vf_clamped(vf_canonical(agent.velocity.x), -speed, speed);
    block->velocity_y[i] = vf_clamped(vf_canonical(agent.velocity.y), -speed, speed);
    block->goal[i] = VF_NO_GOAL;
    block->id[i] = id;
    block->rank[i] = vf_rank_of(id, time * vf_quotient(speed, agent.radius));

    const vf_point wanted = vf_canonical_point(agent.wanted), goal = vf_canonical_point(agent.goal);
    if (block->speed[i] == 0) {
        block->velocity_x[i] = block->velocity_y[i] = 0;
        vf_set_heading(block, i, (vf_point){0, 0}, 0, 0, 1);
    } else if (agent.has_goal && wanted.x == 0 && wanted.y == 0) {
        vf_head_for(block, i, (vf_aim){goal, vf_goal_key(goal) | VF_IS_LAST}, 0, seconds);
    } else {
        const float length = vf_length_of(wanted), pace = vf_quotient(length, speed);
        vf_set_heading(block, i, wanted, length, pace, pace);
    }
}

#endif
