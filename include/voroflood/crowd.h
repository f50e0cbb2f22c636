/// A crowd is a game's agents, as discs that walk without touching each other or a wall. One call
/// moves them all by one tick, in straight lines. For any time step and any density:
///
/// - agents that were apart stay apart, all along the step;
/// - none comes nearer to a wall than its radius;
/// - none goes faster than its top speed.
///
/// The first two hold to within a thousandth of a radius plus 4 ulp of the coordinates, and that
/// does not add up over time. Agents that start in each other or in a wall are eased apart, and
/// never through a wall.
///
/// The library keeps nothing between steps, so a saved game goes on exactly as it would have.
#ifndef VOROFLOOD_CROWD_H
#define VOROFLOOD_CROWD_H

#include <voroflood/flood.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most agents in a crowd, 2^24, and the most floods that it follows.
#define VF_MAX_CROWD 16777216u
#define VF_MAX_CROWD_FLOODS 256u

/// The range of a radius and of a time step, 2^-20 to 2^20. The latter is also the greatest speed.
#define VF_MIN_CROWD_SCALE 9.5367431640625e-7f
#define VF_MAX_CROWD_SCALE 1048576.0f

/// An agent moves at most this many of its radii in one step, which bounds its neighbours.
#define VF_MAX_CROWD_STRIDE 64.0f

/// An x that its y follows in each of the caller's structs, which a call may write. It is otherwise
/// as a vf_float_column: `VF_FLOAT_COLUMN(units, position.x)`.
typedef struct vf_vector_column {
    float *first;
    size_t stride;
} vf_vector_column;

/// Where a crowd lies in the game's structs. Start from all zero. An agent's id is its index.
///
/// An agent goes by its flood if it has one, or else by its wanted velocity unless that is 0, or
/// else straight to its goal. One that wants to go nowhere is idle, and makes way for the others.
typedef struct vf_crowd {
    size_t count;
    /// The step reads and writes these two. Velocities start at 0, and are the last step's move
    /// over its time.
    vf_vector_column positions, velocities;

    vf_float_column radii, speeds; ///< The latter are top speeds, in world units a second.
    float radius, speed;           ///< Everyone's, where that column is left out.

    vf_vector_column wanted; ///< Velocities, which are cut down to the top speed.
    /// Where each agent is to stop. Agents that share a goal come to rest in a cluster round it,
    /// and one that is pushed off its goal goes back.
    vf_vector_column goals;

    /// An agent is active if its value is not 0, or if this is left out. Nothing else of an
    /// inactive agent is used or changed, and others walk through it.
    vf_column active;
    /// An agent holds its ground if its value is not 0, or its top speed is 0. Others walk round.
    vf_column holding;

    vf_map *map; ///< The walls, or NULL for open ground.
    /// Floods of that map. An agent walks to the site of its cell, which is then its goal, and is
    /// idle out of reach. It stops at a link, which vf_flood_locate then names, for the game to
    /// carry it over.
    vf_flood *const *floods;
    size_t flood_count;
    /// Each agent's index in `floods`. One past their end, such as -1, is no flood. If this is left
    /// out, all take the first.
    vf_column flood_ids;
} vf_crowd;

/// Moves a crowd on by `seconds`, or does nothing if they are 0. It takes under 120 bytes an
/// agent from the context, and allocates nothing once that has stepped a crowd as large. Many
/// threads may step crowds of their own on one map, but not while it or its floods change.
///
/// `time` is the game's clock in seconds, from any start. Agents that are stuck at a door take
/// turns by it, so players in lockstep must pass the same.
///
/// An active agent with a radius or a speed out of range, or a position, velocity or goal that is
/// not finite or is beyond VF_MAX_COORDINATE, is VF_ERROR_ARGUMENT. The message names the first,
/// and nothing moves.
VF_API vf_status vf_crowd_step(vf_context *context, const vf_crowd *crowd, double time,
                               float seconds);

/// Edits the crowd's map so that its floods lead round queues: ground on which their followers
/// stand and wait grows dearer, and the rest goes back towards its own cost. `own_costs` has that
/// for each cell, or is NULL if it is 1 everywhere. Agents near enough to their sites to be in a
/// cluster do not count. Call it about once in the time that an agent takes to walk ten radii.
VF_API vf_status vf_crowd_avoid_queues(const vf_crowd *crowd, const float *own_costs);

#ifdef __cplusplus
}
#endif

#endif
