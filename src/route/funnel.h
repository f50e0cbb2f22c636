// The funnel algorithm, which pulls a line taut through a row of portals. Its knots form a tree of
// shortest ways from the start and never change, so a funnel is three numbers and forks for free.
#ifndef VF_ROUTE_FUNNEL_H
#define VF_ROUTE_FUNNEL_H

#include "base/array.h"
#include "graph/mesh/mesh.h"
#include "graph/vec2.h"

/// A line to cross, with its ends as one who crosses it sees them.
typedef struct vf_portal {
    vf_vec2 left, right;
} vf_portal;

/// A point at which a taut line may bend.
typedef struct vf_knot {
    vf_vec2 at;
    double distance; ///< Along the line from the start.
    uint32_t parent;
} vf_knot;

typedef enum vf_hand {
    VF_LEFT,
    VF_RIGHT,
} vf_hand;

static inline vf_hand vf_other_hand(vf_hand side)
{
    return side == VF_LEFT ? VF_RIGHT : VF_LEFT;
}

/// The taut lines to the two ends of the last portal, and the knot at which they part.
typedef struct vf_funnel {
    uint32_t tips[2];
    uint32_t apex;
} vf_funnel;

static inline const vf_knot *vf_knot_at(const vf_array *knots, uint32_t knot)
{
    return (const vf_knot *)knots->buffer.data + knot;
}

/// Drops all knots, and opens a funnel at a point.
static inline vf_funnel vf_funnel_from(vf_array *knots, vf_vec2 start)
{
    knots->count = 1;
    *(vf_knot *)knots->buffer.data = (vf_knot){start, 0, VF_NONE};
    return (vf_funnel){{0, 0}, 0};
}

/// The last knot on one side that a line to `spot` has to bend round, or else the apex.
static inline uint32_t vf_last_bend(const vf_array *knots, vf_funnel funnel, vf_hand side,
                                    vf_vec2 spot)
{
    uint32_t last = funnel.tips[side];
    while (last != funnel.apex) {
        const vf_knot *knot = vf_knot_at(knots, last);
        const double turn = vf_cross(vf_knot_at(knots, knot->parent)->at, knot->at, spot);
        if (side == VF_LEFT ? turn > 0 : turn < 0) break;
        last = knot->parent;
    }
    return last;
}

/// The knot from which the taut line runs straight to a point that is not behind the last portal.
static inline uint32_t vf_knot_before(const vf_array *knots, vf_funnel funnel, vf_vec2 spot)
{
    const uint32_t left = vf_last_bend(knots, funnel, VF_LEFT, spot);
    return left != funnel.apex ? left : vf_last_bend(knots, funnel, VF_RIGHT, spot);
}

static inline double vf_distance_through(const vf_array *knots, uint32_t knot, vf_vec2 spot)
{
    return vf_knot_at(knots, knot)->distance +
           vf_distance_between(vf_knot_at(knots, knot)->at, spot);
}

/// Moves one end of the last portal forward to a point, unless it is there.
static inline void vf_funnel_extend(vf_array *knots, vf_funnel *funnel, vf_hand side, vf_vec2 spot)
{
    if (vf_same_spot(vf_knot_at(knots, funnel->tips[side])->at, spot)) return;
    vf_knot *knot = vf_array_push(knots, sizeof *knot);
    if (!knot) return;

    uint32_t parent = vf_last_bend(knots, *funnel, side, spot);
    if (parent == funnel->apex)
        parent = funnel->apex = vf_last_bend(knots, *funnel, vf_other_hand(side), spot);
    *knot = (vf_knot){spot, vf_distance_through(knots, parent, spot), parent};
    funnel->tips[side] = knots->count - 1;
}

/// Goes on to a portal that shares an end with the last, or makes a convex shape with it.
static inline void vf_funnel_pass(vf_array *knots, vf_funnel *funnel, vf_portal portal)
{
    vf_funnel_extend(knots, funnel, VF_LEFT, portal.left);
    vf_funnel_extend(knots, funnel, VF_RIGHT, portal.right);
}

/// Positive if a point is ahead of a portal's line, and negative if it is behind.
static inline double vf_ahead_of(vf_portal portal, vf_vec2 spot)
{
    return vf_cross(spot, portal.left, portal.right);
}

/// The least length of a line that goes through the funnel, and then to `goal` over open ground.
static inline double vf_funnel_estimate(const vf_array *knots, vf_funnel funnel, vf_vec2 goal)
{
    // To cross the portal and come back is as far as to go on to the goal's mirror image.
    const vf_portal last = {vf_knot_at(knots, funnel.tips[VF_LEFT])->at,
                            vf_knot_at(knots, funnel.tips[VF_RIGHT])->at};
    const double ahead = vf_ahead_of(last, goal);
    if (ahead < 0) {
        const vf_vec2 forward = {last.left.y - last.right.y, last.right.x - last.left.x};
        goal = vf_moved(goal, forward, -2 * ahead / vf_dot(forward, forward));
    }
    return vf_distance_through(knots, vf_knot_before(knots, funnel, goal), goal);
}

#endif
