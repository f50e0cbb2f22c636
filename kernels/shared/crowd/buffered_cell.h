// The promise. An agent moves only within its buffered Voronoi cell (Zhou, Wang, Bandyopadhyay and
// Schwager, 2017): the gap to each neighbour is split in two, and each keeps to its own part. A
// wall leaves it the whole gap. The cell is convex and holds the agent, so the straight way to any
// point of it is safe, and standing still always is.
#ifndef VF_SHARED_CROWD_BUFFERED_CELL_H
#define VF_SHARED_CROWD_BUFFERED_CELL_H

#include "shared/crowd/agents.h"

/// How many sides of a cell are kept. One that has more is found again for each sweep.
#define VF_KEPT_SIDES (VF_LANES > 1 ? 96 : 10)

/// An agent and a neighbour or a wall, in each lane.
typedef struct vf_contact {
    vf_uints is_real;      ///< The mask of the lanes that have one.
    vf_point_lanes normal; ///< A unit vector, from the agent to the other.
    vf_floats distance;    ///< From centre to centre, or to the wall.
    vf_floats gap;         ///< From rim to rim, which is negative if they overlap.
} vf_contact;

/// A half-plane of moves.
typedef struct vf_cell_side {
    vf_point_lanes normal;
    vf_floats room;  ///< A move that hits the side stops this far along the normal.
    vf_floats limit; ///< None may go farther than this, which leaves a little for rounding.
    float order;     ///< Breaks ties, so that they do not depend on how the agents were sorted.
} vf_cell_side;

/// A straight move, as offsets from the agent, and the first side that it hits.
typedef struct vf_sweep {
    vf_point_lanes from, to;
    vf_floats fraction; ///< Of the way, or VF_NO_HIT.
    vf_floats order;
    vf_point_lanes normal;
} vf_sweep;

#define VF_NO_HIT 2.0f

typedef struct vf_buffered_cell {
    uint32_t count; ///< Of all its sides, kept or not.
    vf_cell_side sides[VF_KEPT_SIDES];
} vf_buffered_cell;

/// At least an ulp of either coordinate, and less than two of the larger.
VF_INLINE vf_floats vf_ulp_of(vf_point_lanes point)
{
    return vf_scale(vf_max(vf_abs(point.x), vf_abs(point.y)), 0x1p-23f);
}

/// How far rounding may take an agent into something. At that depth it may go no farther at all.
VF_INLINE vf_floats vf_tolerance_of(vf_point_lanes position, vf_floats radius)
{
    return vf_add(vf_scale(radius, 0x1p-11f), vf_scale(vf_ulp_of(position), 1.25f));
}

VF_INLINE vf_cell_side vf_side_where(vf_uints is_real, vf_point_lanes normal, vf_floats room,
                                     vf_floats limit, float order)
{
    // The least limit is above the denormals, which some processors take for 0.
    return (vf_cell_side){
        normal, room, vf_select(is_real, vf_max(limit, vf_splat(0x1p-100f)), vf_splat(VF_BLANK)),
        order};
}

/// The mask of the contacts that could touch within a step. Agents that are deep in each other may
/// pass through, or else a heap of them could only come apart from the outside in.
VF_INLINE vf_uints vf_could_touch(vf_agent_lanes own, vf_agent_lanes other, vf_contact contact,
                                  float seconds)
{
    const vf_floats deep = vf_add(vf_scale(vf_min(own.radius, other.radius), -0.5f),
                                  vf_scale(vf_ulp_of(own.position), -8));
    const vf_floats strides = vf_scale(vf_add(own.speed, other.speed), seconds);
    return vf_and(contact.is_real,
                  vf_and(vf_less(deep, contact.gap), vf_less(contact.gap, strides)));
}

/// The two split the gap where they would be halfway apart if both kept their velocities, so that a
/// file can walk close together. Neither takes more than it can use.
VF_INLINE vf_cell_side vf_side_towards(vf_agent_lanes own, vf_agent_lanes other, vf_contact contact,
                                       vf_uints is_real, float order, float seconds)
{
    const vf_floats gap = contact.gap, none = vf_splat(0);
    const vf_floats drift = vf_dots(vf_add_points(own.velocity, other.velocity), contact.normal);
    const vf_floats fair = vf_scale(vf_add(gap, vf_scale(drift, seconds)), 0.5f);
    const vf_floats usable =
        vf_clamp(fair, vf_sub(gap, vf_scale(other.speed, seconds)), vf_scale(own.speed, seconds));
    const vf_floats room = vf_max(vf_min(usable, gap), none);
    const vf_floats tolerance = vf_tolerance_of(own.position, vf_min(own.radius, other.radius));
    const vf_floats spare = vf_max(vf_add(vf_min(gap, none), tolerance), none);
    return vf_side_where(is_real, contact.normal, room, vf_add(room, vf_scale(spare, 0.5f)), order);
}

/// The side along a wall whose nearest point is at `offset`. If that is a corner, the line of one
/// of its faces keeps the agent clear too, and is taken if it hinders `move` less. That lets an
/// agent through a door that is exactly as wide as it is.
VF_INLINE vf_cell_side vf_side_along_wall(vf_agent_lanes own, vf_contact contact, vf_point offset,
                                          vf_point_lanes move, float order)
{
    const float across = vf_greater(fabsf(offset.x), fabsf(offset.y));
    const vf_point axis = across == fabsf(offset.x) ? (vf_point){offset.x < 0 ? -1 : 1, 0}
                                                    : (vf_point){0, offset.y < 0 ? -1 : 1};
    const vf_point_lanes face = vf_splat_point(axis);
    const vf_floats face_gap = vf_sub(vf_splat(across), own.radius);
    const vf_floats tolerance =
        vf_min(vf_tolerance_of(own.position, own.radius), vf_scale(own.radius, 0.5f));
    const vf_uints takes_face = vf_and(vf_less(vf_scale(tolerance, -0.5f), face_gap),
                                       vf_less(vf_sub(vf_dots(move, face), face_gap),
                                               vf_sub(vf_dots(move, contact.normal), contact.gap)));
    const vf_floats gap = vf_select(takes_face, face_gap, contact.gap);
    return vf_side_where(contact.is_real, vf_select_points(takes_face, face, contact.normal),
                         vf_max(vf_sub(gap, vf_scale(tolerance, 0.25f)), vf_splat(0)),
                         vf_add(gap, tolerance), order);
}

/// A move that rounding has made longer than `stride` counts as a hit halfway.
VF_INLINE vf_sweep vf_begin_sweep(vf_point_lanes from, vf_point_lanes to, vf_floats stride)
{
    const vf_floats none = vf_splat(0), most = vf_scale(vf_mul(stride, stride), 1 - 0x1p-21f);
    const vf_uints is_too_long = vf_less(most, vf_dots(to, to));
    return (vf_sweep){
        from, to, vf_select(is_too_long, vf_splat(0.5f), vf_splat(VF_NO_HIT)), none, {none, none}};
}

VF_INLINE void vf_sweep_against(vf_sweep *sweep, const vf_cell_side *side)
{
    const vf_floats end = vf_dots(sweep->to, side->normal);
    const vf_uints hits = vf_less(side->limit, end);
    if (!vf_lane_set(hits)) return;

    const vf_floats start = vf_min(vf_dots(sweep->from, side->normal), side->room);
    const vf_floats length = vf_max(vf_sub(end, start), vf_splat(0x1p-60f));
    const vf_floats fraction = vf_mul(vf_sub(side->room, start), vf_inverse(length));
    const vf_floats order = vf_splat(side->order);
    const vf_uints wins_tie =
        vf_and(vf_at_most(fraction, sweep->fraction), vf_less(order, sweep->order));
    const vf_uints is_first = vf_and(hits, vf_or(vf_less(fraction, sweep->fraction), wins_tie));
    sweep->fraction = vf_select(is_first, fraction, sweep->fraction);
    sweep->order = vf_select(is_first, order, sweep->order);
    sweep->normal = vf_select_points(is_first, side->normal, sweep->normal);
}

/// Keeps a side, or else sweeps against it at once.
VF_INLINE void vf_add_side(vf_buffered_cell *cell, vf_sweep *sweep, vf_cell_side side)
{
    if (cell->count < VF_KEPT_SIDES)
        cell->sides[cell->count] = side;
    else
        vf_sweep_against(sweep, &side);
    cell->count++;
}

VF_INLINE void vf_sweep_kept_sides(const vf_buffered_cell *cell, vf_sweep *sweep)
{
    for (uint32_t i = 0; i < cell->count && i < VF_KEPT_SIDES; i++)
        vf_sweep_against(sweep, &cell->sides[i]);
}

#endif
