// The data of a crowd's step, on which the host and the kernels agree.
#ifndef VF_SHARED_CROWD_LAYOUT_H
#define VF_SHARED_CROWD_LAYOUT_H

#include "shared/plane.h"

/// What the caller says of one agent. What is left out is 0.
typedef struct vf_agent {
    vf_point position, velocity, wanted, goal;
    float radius, speed;
    bool has_goal, is_holding;
} vf_agent;

/// The first thing that is wrong with an agent.
typedef enum vf_agent_fault {
    VF_SOUND_AGENT,
    VF_BAD_POSITION,
    VF_BAD_VELOCITY,
    VF_BAD_WANTED,
    VF_BAD_GOAL,
    VF_BAD_RADIUS,
    VF_BAD_SPEED,
    VF_AGENT_FAULT_COUNT
} vf_agent_fault;

VF_INLINE vf_agent_fault vf_fault_of(vf_agent agent)
{
    if (!vf_is_point_in_range(agent.position)) return VF_BAD_POSITION;
    if (!vf_is_point_in_range(agent.velocity)) return VF_BAD_VELOCITY;
    if (!vf_is_point_in_range(agent.wanted)) return VF_BAD_WANTED;
    if (!vf_is_point_in_range(agent.goal)) return VF_BAD_GOAL;
    if (!(agent.radius >= VF_MIN_CROWD_SCALE && agent.radius <= VF_MAX_CROWD_SCALE))
        return VF_BAD_RADIUS;
    const bool is_in_range = agent.speed > -VF_MIN_COORDINATE && agent.speed <= VF_MAX_CROWD_SCALE;
    return is_in_range ? VF_SOUND_AGENT : VF_BAD_SPEED;
}

/// Fills the places of a block that have no agent.
VF_INLINE vf_agent vf_blank_agent(void)
{
    return (vf_agent){.position = {VF_BLANK, VF_BLANK}, .radius = 1};
}

#define VF_AGENTS_PER_BLOCK 8

typedef struct vf_agent_block {
    float x[VF_AGENTS_PER_BLOCK], y[VF_AGENTS_PER_BLOCK];
    float radius[VF_AGENTS_PER_BLOCK];
    float speed[VF_AGENTS_PER_BLOCK]; ///< 0 if the agent holds its ground.
    float velocity_x[VF_AGENTS_PER_BLOCK], velocity_y[VF_AGENTS_PER_BLOCK];
    /// The preferred velocity over the top speed.
    float heading_x[VF_AGENTS_PER_BLOCK], heading_y[VF_AGENTS_PER_BLOCK];
    /// From 0 for an agent that is idle or has arrived, to 1 for one that walks or holds its
    /// ground.
    float urgency[VF_AGENTS_PER_BLOCK];
    float rank[VF_AGENTS_PER_BLOCK];    ///< From -1 to 1. At a door the lower tends to go first.
    uint32_t goal[VF_AGENTS_PER_BLOCK]; ///< Its key.
    uint32_t id[VF_AGENTS_PER_BLOCK];
} vf_agent_block;

#define VF_NO_GOAL 0u
#define VF_IS_LAST 1u

/// A hash by which agents tell that they share a goal. It is even, and is not VF_NO_GOAL.
VF_INLINE uint32_t vf_goal_key(vf_point goal)
{
    const uint64_t bits = (uint64_t)vf_float_bits(goal.x) << 32 | vf_float_bits(goal.y);
    const uint64_t mixed = (bits ^ bits >> 43) * 0x9e3779b97f4a7c15u;
    return (uint32_t)((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15u >> 32) << 2 | 2;
}

/// A flood has an aim for each quarter of a cell.
#define VF_QUARTERS 4u

/// Where an agent heads next.
typedef struct vf_aim {
    vf_point point; ///< Blank if it stays where it is.
    uint32_t goal;  ///< Its goal's key, plus VF_IS_LAST if it is to stop at the point.
} vf_aim;

/// A map's geometry, and where its columns of wall bits lie among its words.
typedef struct vf_wall_layout {
    vf_point origin;
    /// The cell size is the sum of these. The first has so few bits that its multiples are exact.
    float coarse_size, fine_size;
    float inverse_size;
    int32_t width, height;
    /// The first words of column 0, going north and going south, and the words to the next column.
    uint32_t north, south, stride;
} vf_wall_layout;

/// One agent's result.
typedef struct vf_motion {
    vf_point position, velocity;
} vf_motion;

#endif
