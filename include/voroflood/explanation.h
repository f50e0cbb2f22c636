/// Why one of a crowd's agents moves as it does, from the arithmetic of vf_crowd_step itself.
#ifndef VOROFLOOD_EXPLANATION_H
#define VOROFLOOD_EXPLANATION_H

#include <voroflood/crowd.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum vf_motive {
    VF_MOTIVE_IDLE = 0, ///< It wants to go nowhere, or its flood does not reach it.
    VF_MOTIVE_INACTIVE,
    VF_MOTIVE_HOLDING,
    VF_MOTIVE_GOAL,
    VF_MOTIVE_WANTED,
    VF_MOTIVE_FLOOD,
    VF_MOTIVE_IN_WALL, ///< It makes for the nearest open cell.
} vf_motive;

/// The moves are offsets from the agent's position, over the whole step.
typedef struct vf_explanation {
    vf_motive motive;
    vf_point aim;       ///< Its goal, or where its flood sends it next. Otherwise its position.
    vf_point preferred; ///< The move that it would like.
    vf_point proposed;  ///< The move once its neighbours and walls have pushed.
    vf_point moved;     ///< Its new position, as vf_crowd_step gives it.
} vf_explanation;

/// A neighbour or a wall that an agent heeds.
typedef struct vf_influence {
    uint32_t agent; ///< The neighbour, or VF_NO_REGION for a wall.
    vf_point point; ///< The neighbour's position, or the wall's nearest point.
    float gap;      ///< From the agent's rim to the other's, or to the wall.
    vf_point push;  ///< Its force, in units of the drive of an agent at top speed.
    /// The side that it gives to the agent's buffered cell: a move may go as far as `room` along
    /// this unit vector. The room is infinite if the two cannot touch in this step.
    vf_point normal;
    float room;
    bool holds; ///< The side cut the proposed move short or turned it.
} vf_influence;

/// Explains the step that vf_crowd_step would give one agent, and moves nobody. It lists the walls
/// and then the neighbours by id. This runs on the calling thread, and reads every agent.
VF_API vf_status vf_crowd_explain(vf_context *context, const vf_crowd *crowd, double time,
                                  float seconds, uint32_t agent, vf_explanation *explanation,
                                  vf_influence *influences, size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
