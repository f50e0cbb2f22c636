// How agents steer: a social force model (Helbing and Molnar, 1995). A force is in units of the
// agent's top speed, and is added to its heading. Forces only propose a move, so no weight here can
// break the promise. The weights come from a search over the scenarios in the tests.
//
// Repulsion is mutual wherever it can be. A crowd then has a pressure, like a fluid, which makes a
// cluster round and lets it come to rest. The rules of precedence break the arches that it builds.
#ifndef VF_SHARED_CROWD_FORCES_H
#define VF_SHARED_CROWD_FORCES_H

#include "shared/crowd/buffered_cell.h"

/// An agent heeds the walls within this many radii of its rim.
#define VF_WALL_SIGHT 2.5f

/// Forces are summed in fixed point, with this many steps to 1. A stiffness has a sixteenth of
/// them.
#define VF_FORCE_STEPS 4096.0f

typedef struct vf_forces {
    vf_uints x, y;
    /// The stiffness matrix: by how much the force would fall if the agent went faster.
    vf_uints xx, xy, yy;
    vf_floats hindrance; ///< 0 if the agent is idle or makes fair progress, and up to 1 if not.
    /// Up to 1 if it is held up, and a wall is ahead or to that side. With both it is at a door.
    vf_floats left_wall, right_wall;
} vf_forces;

VF_INLINE vf_forces vf_no_forces(vf_agent_lanes own)
{
    const vf_floats speed = vf_max(own.speed, vf_splat(VF_MIN_COORDINATE));
    const vf_floats progress = vf_mul(vf_dots(own.velocity, own.heading), vf_inverse(speed));
    const vf_floats shortfall = vf_mul(own.urgency, vf_saturate(vf_linear(1, -1, progress)));
    const vf_uints zero = vf_splat_uint(0);
    return (vf_forces){zero,        zero,       zero,
                       zero,        zero,       vf_saturate(vf_sub(shortfall, vf_splat(0.48f))),
                       vf_splat(0), vf_splat(0)};
}

VF_INLINE vf_uints vf_plus_steps(vf_uints sum, vf_floats steps)
{
    return vf_add_uints(sum, vf_to_ints(steps));
}

VF_INLINE void vf_add_force(vf_forces *sum, vf_contact contact, vf_point_lanes force,
                            vf_floats stiffness)
{
    sum->x = vf_plus_steps(sum->x, vf_keep(contact.is_real, vf_scale(force.x, VF_FORCE_STEPS)));
    sum->y = vf_plus_steps(sum->y, vf_keep(contact.is_real, vf_scale(force.y, VF_FORCE_STEPS)));
    const vf_floats steps = vf_scale(vf_min(stiffness, vf_splat(1000)), VF_FORCE_STEPS / 16);
    const vf_point_lanes row = vf_mul_points(contact.normal, vf_keep(contact.is_real, steps));
    sum->xx = vf_plus_steps(sum->xx, vf_mul(row.x, contact.normal.x));
    sum->xy = vf_plus_steps(sum->xy, vf_mul(row.x, contact.normal.y));
    sum->yy = vf_plus_steps(sum->yy, vf_mul(row.y, contact.normal.y));
}

/// What the rules below ask about an agent and its neighbour.
typedef struct vf_encounter {
    vf_contact contact;
    vf_uints shares_goal;
    vf_floats least_urgency;
    vf_floats deference; ///< By how much the other is the more urgent.
    /// Near a goal that they share: up to 1 if the agent is nearer to it, and to -1 if it is not.
    vf_floats lead;
    /// Where walls hold the agent up: up to 1 if it is to wait for the other, and to -1 if not.
    vf_floats queueing;
    vf_floats inverse_radii; ///< Of the sum of their radii.
} vf_encounter;

/// 1 if the agent is behind the other on their way, and -1 if it is in front. Of two that face each
/// other, the one with the higher id counts as behind.
VF_INLINE vf_floats vf_place_behind(vf_agent_lanes own, vf_agent_lanes other, vf_point_lanes normal)
{
    const vf_floats towards = vf_dots(own.heading, normal), away = vf_dots(other.heading, normal);
    const vf_floats facing = vf_saturate(vf_min(towards, vf_scale(away, -1)));
    const vf_floats rank = vf_limit(vf_sub(vf_from_ints(own.id), vf_from_ints(other.id)), 1);
    return vf_limit(vf_scale(vf_add(vf_add(towards, away), vf_mul(facing, rank)), 4.2f), 1);
}

VF_INLINE vf_encounter vf_encounter_of(vf_agent_lanes own, vf_agent_lanes other, vf_contact contact,
                                       vf_floats confinement)
{
    const vf_uints has_goal = vf_not(vf_equal_uints(own.goal, vf_splat_uint(VF_NO_GOAL)));
    const vf_uints shares_goal = vf_and(has_goal, vf_equal_uints(own.goal, other.goal));
    const vf_floats least = vf_min(own.urgency, other.urgency);
    const vf_floats difference = vf_sub(other.urgency, own.urgency);
    return (vf_encounter){
        contact,
        shares_goal,
        least,
        vf_keep(vf_not(shares_goal), difference),
        vf_keep(shares_goal, vf_limit(vf_scale(difference, 24), 1)),
        vf_mul(vf_place_behind(own, other, contact.normal), vf_mul(confinement, least)),
        vf_inverse(vf_add(own.radius, other.radius))};
}

/// The gap at which repulsion begins, in diameters of the smaller agent. Walkers keep their
/// distance, but those who have arrived may stand close, and one may brush past what holds ground.
VF_INLINE vf_floats vf_personal_space(vf_agent_lanes other, vf_encounter pair, vf_floats diameter)
{
    const vf_floats in_cluster = vf_sub(vf_linear(0.086f, 0.14f, pair.least_urgency),
                                        vf_scale(vf_saturate(pair.lead), 0.3f));
    const vf_floats in_passing = vf_add(vf_linear(0.04f, 0.42f, pair.least_urgency),
                                        vf_scale(vf_abs(pair.deference), 0.54f));
    const vf_floats space =
        vf_select(vf_less(vf_splat(0), other.speed),
                  vf_select(pair.shares_goal, in_cluster, in_passing), vf_splat(0.11f));
    const vf_uints overlaps = vf_less(pair.contact.gap, vf_scale(diameter, -0.002f));
    return vf_max(space, vf_keep(overlaps, vf_splat(0.15f)));
}

/// How strongly the agent is repelled, where 1 is as strongly as the other. The idle yield to those
/// that walk, the small to the large, and the later in a queue or at a goal to the earlier.
VF_INLINE vf_floats vf_yielding(vf_agent_lanes other, vf_encounter pair)
{
    const vf_floats precedence = vf_sub(vf_scale(pair.queueing, 3.0f), vf_scale(pair.lead, 1.6f));
    const vf_floats weight = vf_add(vf_linear(1, 1.0f, pair.deference), precedence);
    return vf_mul(vf_max(weight, vf_splat(0.06f)),
                  vf_mul(vf_scale(other.radius, 2), pair.inverse_radii));
}

typedef struct vf_spring {
    vf_floats force, stiffness;
} vf_spring;

/// A stiffening spring across the gap that the two are about to have, which damps it too.
VF_INLINE vf_spring vf_repulsion(vf_agent_lanes own, vf_agent_lanes other, vf_encounter pair,
                                 float seconds)
{
    const vf_floats diameter = vf_scale(vf_min(own.radius, other.radius), 2);
    const vf_floats fastest = vf_max(vf_max(own.speed, other.speed), vf_splat(VF_MIN_COORDINATE));
    const vf_floats foresight =
        vf_linear(0.74f * seconds, 0.079f, vf_mul(diameter, vf_inverse(fastest)));
    const vf_floats closing =
        vf_dots(vf_sub_points(own.velocity, other.velocity), pair.contact.normal);
    const vf_floats gap = vf_sub(pair.contact.gap, vf_mul(foresight, closing));
    const vf_floats space = vf_personal_space(other, pair, diameter);
    // The spring is steeper across a small space, so that a push passes along a row of idle agents.
    const vf_floats width = vf_clamp(vf_scale(space, 0.81f), vf_splat(0.03f), vf_splat(0.3f));
    const vf_floats per_length = vf_inverse(vf_mul(diameter, width));
    const vf_floats x = vf_clamp(vf_mul(vf_sub(vf_mul(space, diameter), gap), per_length),
                                 vf_splat(0), vf_splat(1.9f));

    // The force is x^2 + 7x^4, and the stiffness comes from its derivative.
    const vf_floats scale = vf_mul(vf_scale(vf_yielding(other, pair), 3.9f), x);
    const vf_floats square = vf_mul(x, x);
    const vf_floats travel = vf_mul(vf_linear(0.28f * seconds, 1.2f, foresight), own.speed);
    return (vf_spring){vf_mul(vf_mul(scale, x), vf_linear(1, 7, square)),
                       vf_mul(vf_mul(scale, vf_linear(2, 28, square)), vf_mul(travel, per_length))};
}

/// Agents with different goals step aside if they are on course to meet, and head-on they pass on
/// the right. Opposed ones also turn part of their repulsion that way, so that lanes form under any
/// pressure. One that is held up by another walker bears right.
VF_INLINE vf_point_lanes vf_avoidance(vf_agent_lanes own, vf_agent_lanes other, vf_encounter pair,
                                      vf_floats repulsion, vf_floats hindrance)
{
    const vf_contact contact = pair.contact;
    const vf_point_lanes right = vf_to_the_right(contact.normal);
    const vf_point_lanes course = vf_sub_points(vf_mul_points(own.heading, own.urgency),
                                                vf_mul_points(other.heading, other.urgency));
    const vf_floats length = vf_sqrt(vf_add(vf_dots(course, course), vf_splat(0x1p-20f)));
    // How far to the right of the other it would pass, where 1 just misses.
    const vf_floats miss = vf_mul(vf_mul(vf_dots(course, right), vf_inverse(length)),
                                  vf_mul(contact.distance, pair.inverse_radii));
    const vf_floats side = vf_limit(vf_linear(0.71f, 2.6f, miss), 1);
    const vf_floats danger = vf_saturate(vf_sub(vf_linear(2.5f, 0.8f, hindrance), vf_abs(miss)));
    const vf_floats closeness =
        vf_saturate(vf_linear(1, -1 / VF_SIGHT, vf_mul(contact.gap, pair.inverse_radii)));
    const vf_floats weight = vf_mul(closeness, closeness);

    const vf_floats approach = vf_max(vf_dots(course, contact.normal), vf_splat(0));
    const vf_floats sidestep = vf_mul(vf_mul(danger, weight), vf_scale(approach, 1.6f));
    const vf_floats opposition = vf_saturate(vf_scale(vf_dots(own.heading, other.heading), -1));
    const vf_floats shear =
        vf_mul(vf_scale(repulsion, 0.56f), vf_mul(opposition, pair.least_urgency));
    const vf_floats bearing =
        vf_mul(vf_mul(vf_scale(hindrance, 0.63f), weight),
               vf_mul(pair.least_urgency, vf_saturate(vf_dots(own.heading, contact.normal))));
    return vf_add_points(vf_mul_points(right, vf_mul(side, vf_add(sidestep, shear))),
                         vf_mul_points(vf_to_the_right(own.heading), bearing));
}

VF_INLINE void vf_feel_agent(vf_forces *sum, vf_agent_lanes own, vf_agent_lanes other,
                             vf_contact contact, float seconds)
{
    const vf_encounter pair =
        vf_encounter_of(own, other, contact, vf_min(sum->left_wall, sum->right_wall));
    const vf_spring spring = vf_repulsion(own, other, pair, seconds);
    // One that waits backs away too, since a wall may leave it no room at the side.
    const vf_point_lanes onward = vf_mul_points(vf_add_points(own.heading, other.heading),
                                                vf_scale(vf_saturate(pair.queueing), 0.4f));
    vf_point_lanes force =
        vf_mul_points(vf_add_points(contact.normal, onward), vf_scale(spring.force, -1));
    if (vf_lane_set(vf_and(contact.is_real, vf_not(pair.shares_goal)))) {
        const vf_point_lanes aside = vf_avoidance(own, other, pair, spring.force, sum->hindrance);
        force = vf_select_points(pair.shares_goal, force, vf_add_points(force, aside));
    }
    vf_add_force(sum, contact, force, spring.stiffness);
}

/// A wall pushes only lightly, and within an eighth of a radius, unless the agent overlaps it. This
/// must be called before vf_feel_agent.
VF_INLINE void vf_feel_wall(vf_forces *sum, vf_agent_lanes own, vf_contact contact, float seconds)
{
    const vf_floats per_radius = vf_inverse(own.radius), gap = vf_mul(contact.gap, per_radius);
    const vf_floats closeness = vf_saturate(vf_scale(vf_linear(1, -1 / VF_WALL_SIGHT, gap), 2.3f));
    const vf_floats held_up = vf_saturate(vf_linear(-1.2f, 5.5f, sum->hindrance));
    const vf_floats weight = vf_keep(contact.is_real, vf_mul(closeness, held_up));
    const vf_floats ahead = vf_dots(own.heading, contact.normal);
    const vf_floats aside = vf_dots(vf_to_the_right(own.heading), contact.normal);
    const vf_floats on_left = vf_saturate(vf_scale(vf_max(ahead, vf_scale(aside, -1)), 2.6f));
    const vf_floats on_right = vf_saturate(vf_scale(vf_max(ahead, aside), 2.6f));
    sum->left_wall = vf_max(sum->left_wall, vf_mul(weight, on_left));
    sum->right_wall = vf_max(sum->right_wall, vf_mul(weight, on_right));

    const vf_floats push = vf_clamp(vf_sub(vf_splat(0.125f), gap), vf_splat(0), vf_splat(0.125f));
    const vf_floats force = vf_select(vf_less(gap, vf_splat(-0.002f)), vf_splat(1), push);
    const vf_floats stiffness = vf_mul(vf_scale(own.speed, seconds), per_radius);
    vf_add_force(sum, contact, vf_mul_points(contact.normal, vf_scale(force, -1)),
                 vf_keep(vf_less(vf_splat(0), push), stiffness));
}

/// Solves `(1 + stiffness) * change = wanted` for the change of velocity. That is one Jacobi
/// iteration of an implicit Euler step, so stiff contacts stay stable and a free agent turns at
/// once.
VF_INLINE vf_point_lanes vf_damped(vf_point_lanes wanted, vf_forces sum, vf_floats total)
{
    const float unit = 16 / VF_FORCE_STEPS;
    const vf_floats diagonal = vf_linear(1, 0.22f, total), most_xy = vf_scale(total, 0.5f);
    // The clamps only matter if a great heap has made the sums wrap round.
    const vf_floats xx = vf_clamp(vf_scale(vf_from_ints(sum.xx), unit), vf_splat(0), total);
    const vf_floats xy =
        vf_clamp(vf_scale(vf_from_ints(sum.xy), unit), vf_scale(most_xy, -1), most_xy);
    const vf_floats a = vf_add(diagonal, xx), b = vf_add(diagonal, vf_sub(total, xx));
    const vf_point_lanes adjugate = {vf_sub(vf_mul(b, wanted.x), vf_mul(xy, wanted.y)),
                                     vf_sub(vf_mul(a, wanted.y), vf_mul(xy, wanted.x))};
    return vf_mul_points(adjugate, vf_inverse(vf_sub(vf_mul(a, b), vf_mul(xy, xy))));
}

/// The velocity that the forces give. Agents differ a little in how they feel them, so that no ring
/// of them is in perfect balance. In a crush there is friction, which brings it to a full stop.
VF_INLINE vf_point_lanes vf_steer(vf_agent_lanes own, vf_forces sum)
{
    const vf_floats hash = vf_from_ints(vf_mul_uints(own.id, vf_splat_uint(0x9e3779b9u)));
    const vf_floats sensitivity = vf_scale(vf_linear(1, 0.2f * 0x1p-31f, hash), 1 / VF_FORCE_STEPS);
    const vf_point_lanes force = {vf_from_ints(sum.x), vf_from_ints(sum.y)};
    const vf_point_lanes drive = vf_add_points(own.heading, vf_mul_points(force, sensitivity));
    const vf_floats strength = vf_sqrt(vf_add(vf_dots(drive, drive), vf_splat(0x1p-100f)));

    const vf_floats stiffness =
        vf_scale(vf_abs(vf_from_ints(vf_add_uints(sum.xx, sum.yy))), 16 / VF_FORCE_STEPS);
    const vf_floats friction = vf_min(vf_scale(stiffness, 0.003f), vf_splat(0.04f));
    const vf_floats left = vf_saturate(vf_linear(1, -1, vf_mul(friction, vf_inverse(strength))));
    const vf_point_lanes wanted = vf_mul_points(drive, vf_mul(own.speed, left));
    const vf_point_lanes velocity =
        vf_add_points(own.velocity, vf_damped(vf_sub_points(wanted, own.velocity), sum, stiffness));

    const vf_floats creep = vf_mul(vf_scale(friction, 0.44f), own.speed);
    const vf_uints goes = vf_or(vf_less(friction, strength),
                                vf_less(vf_mul(creep, creep), vf_dots(velocity, velocity)));
    return (vf_point_lanes){vf_keep(goes, velocity.x), vf_keep(goes, velocity.y)};
}

#endif
