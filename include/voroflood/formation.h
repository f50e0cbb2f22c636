/// A group order gives some of a crowd's agents a place each, in a formation round one goal.
///
/// - No two places overlap, and each keeps its agent's radius from every wall.
/// - An agent can get to its place. One that cannot get to the goal, which may be in a wall or off
///   the map, gathers with its fellows on the nearest ground that it can get to.
/// - Where walls leave no room for the shape, it spills along open ground.
/// - Agents of one size share out their places so that the sum of their squared distances is least.
///   So they keep their order, and their straight walks seldom cross. That is exact for up to
///   VF_EXACT_FORMATION agents, and close for more. Radii within a fifth may count as one size.
///
/// The largest agents stand in the middle. Agents outside the selection are not in the way.
#ifndef VOROFLOOD_FORMATION_H
#define VOROFLOOD_FORMATION_H

#include <voroflood/crowd.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most agents of one size whose places are shared out exactly.
#define VF_EXACT_FORMATION 128u

/// The widest gap, in radii.
#define VF_MAX_FORMATION_GAP 1024.0f

typedef enum vf_formation_shape {
    VF_FORMATION_BLOB, ///< A disc, packed as a honeycomb.
    VF_FORMATION_LINE, ///< One rank, abreast. Between walls it forms more.
    VF_FORMATION_BOX,  ///< A square of ranks and files. Only the rear rank may be short.
} vf_formation_shape;

typedef struct vf_formation_options {
    vf_point goal;            ///< The formation's middle.
    vf_formation_shape shape; ///< A blob by default.
    /// A vector of any length. (0, 0), the default, is from the selection's centroid to the goal.
    vf_point facing;
    float gap;     ///< The least room between two agents, over their mean radius. 0.5 by default.
    uint32_t team; ///< Decides which of the map's links lead to the goal. 0 by default.
    /// Without this, a gap of 0 is refused. vf_formation_options_default sets it.
    bool allows_zeros;
} vf_formation_options;

VF_API vf_formation_options vf_formation_options_default(void);

/// Writes a place to the crowd's `goals` for each active agent of the `count` whose ids are in
/// `selection`, in any order. NULL selects the first `count`. Besides the goals, it uses only the
/// crowd's positions, radii, `active` and map, and it keeps nothing.
///
/// It borrows 200 to 1,500 bytes an agent from the context, and 4 for each of the map's cells. A
/// goal that is cut off costs a search of all the ground that the selection can reach. Many threads
/// may give orders on one map, but not while it changes.
///
/// An id that is repeated or past the crowd's end, a position or a radius out of range, or a radius
/// of over VF_MAX_UNIT_RADIUS cells is VF_ERROR_ARGUMENT. Too little room is VF_ERROR_LIMIT. The
/// message names an agent, and no goal is written.
VF_API vf_status vf_crowd_form_up(vf_context *context, const vf_crowd *crowd,
                                  const uint32_t *selection, size_t count,
                                  const vf_formation_options *options);

#ifdef __cplusplus
}
#endif

#endif
