// What an agent makes of one neighbour: how hard it is repelled, and which way it steps aside. A
// force is in units of the agent's top speed. The weights come from a numerical search over
// crossings, doors and clusters, and none of them can break the promise.
//
// Repulsion is mutual wherever it can be. A crowd then has a pressure, like a fluid, which makes a
// cluster round and lets it come to rest. The rules of precedence break the arches that it builds.
#ifndef VF_SHARED_CROWD_ENCOUNTER_H
#define VF_SHARED_CROWD_ENCOUNTER_H

#include "shared/crowd/buffered_cell.h"

/// An overlap deeper than this many radii is more than rounding.
#define VF_TRUE_OVERLAP 0.002f

typedef struct vf_encounter {
    vf_contact contact;
    vf_uints shares_goal;
    vf_floats least_urgency;
    /// If their goals differ: by how much the other is the more urgent.
    vf_floats deference;
    /// Near a goal that they share: up to 1 if the agent is nearer to it, and to -1 if it is not.
    vf_floats lead;
    /// At a door: up to 1 if the agent is to wait for the other, and to -1 if it goes first.
    vf_floats queueing;
    vf_floats inverse_radii; ///< Of the sum of their radii.
} vf_encounter;

/// 1 if the agent is behind the other on their way, and -1 if it is in front. Of two that face each
/// other, the one with the higher id counts as behind. Their ranks may tip either case.
VF_INLINE vf_floats vf_place_behind(vf_agent_lanes own, vf_agent_lanes other, vf_point_lanes normal)
{
    const float sharpness = 4.2f;
    const vf_floats towards = vf_dots(own.heading, normal), away = vf_dots(other.heading, normal);
    const vf_floats facing = vf_saturate(vf_min(towards, vf_scale(away, -1)));
    const vf_floats later = vf_limit(vf_sub(vf_from_ints(own.id), vf_from_ints(other.id)), 1);
    const vf_floats behind = vf_add(vf_add(towards, away), vf_mul(facing, later));
    return vf_limit(vf_scale(vf_add(behind, vf_sub(own.rank, other.rank)), sharpness), 1);
}

/// `confinement` is up to 1 if the agent is held up between walls.
VF_INLINE vf_encounter vf_encounter_of(vf_agent_lanes own, vf_agent_lanes other, vf_contact contact,
                                       vf_floats confinement)
{
    const float lead_per_urgency = 6;
    const vf_uints has_goal = vf_not(vf_equal_uints(own.goal, vf_splat_uint(VF_NO_GOAL)));
    const vf_uints shares_goal = vf_and(has_goal, vf_equal_uints(own.goal, other.goal));
    const vf_floats least = vf_min(own.urgency, other.urgency);
    const vf_floats difference = vf_sub(other.urgency, own.urgency);
    const vf_floats behind = vf_place_behind(own, other, contact.normal);
    return (vf_encounter){contact,
                          shares_goal,
                          least,
                          vf_keep(vf_not(shares_goal), difference),
                          vf_keep(shares_goal, vf_limit(vf_scale(difference, lead_per_urgency), 1)),
                          vf_mul(behind, vf_mul(confinement, least)),
                          vf_inverse(vf_add(own.radius, other.radius))};
}

/// The gap at which repulsion begins, in diameters of the smaller agent. Walkers keep their
/// distance, but those who have arrived may stand close, and one may brush past what holds ground.
VF_INLINE vf_floats vf_personal_space(vf_agent_lanes other, vf_encounter pair, vf_floats diameter)
{
    const float at_goal = 0.086f, bound_for_goal = 0.226f, lost_by_leader = 0.2f;
    const float idle = 0.04f, walking = 0.46f, making_way = 0.19f;
    const float beside_holder = 0.11f, overlapping = 0.15f;

    const vf_floats in_cluster =
        vf_sub(vf_linear(at_goal, bound_for_goal - at_goal, pair.least_urgency),
               vf_scale(vf_saturate(pair.lead), lost_by_leader));
    const vf_floats in_passing = vf_add(vf_linear(idle, walking - idle, pair.least_urgency),
                                        vf_scale(vf_abs(pair.deference), making_way - idle));
    const vf_floats space =
        vf_select(vf_less(vf_splat(0), other.speed),
                  vf_select(pair.shares_goal, in_cluster, in_passing), vf_splat(beside_holder));
    const vf_uints overlaps = vf_less(pair.contact.gap, vf_scale(diameter, -VF_TRUE_OVERLAP));
    return vf_max(space, vf_keep(overlaps, vf_splat(overlapping)));
}

/// How strongly the agent is repelled, where 1 is as strongly as the other. The idle yield to those
/// that walk, the small to the large, and the later in a queue or at a goal to the earlier.
VF_INLINE vf_floats vf_yielding(vf_agent_lanes other, vf_encounter pair)
{
    const float when_idle = 0.86f, in_queue = 3, at_goal = 1, least = 0.06f;
    const vf_floats precedence =
        vf_sub(vf_scale(pair.queueing, in_queue), vf_scale(pair.lead, at_goal));
    const vf_floats weight = vf_add(vf_linear(1, when_idle, pair.deference), precedence);
    return vf_mul(vf_max(weight, vf_splat(least)),
                  vf_mul(vf_scale(other.radius, 2), pair.inverse_radii));
}

typedef struct vf_spring {
    vf_floats force;
    vf_floats stiffness; ///< By how much that would fall if the agent backed off at its top speed.
} vf_spring;

/// A stiffening spring across the gap that the two are about to have, which damps it too.
VF_INLINE vf_spring vf_repulsion(vf_agent_lanes own, vf_agent_lanes other, vf_encounter pair,
                                 float seconds)
{
    const float steps_ahead = 0.74f, diameters_ahead = 0.079f;
    const vf_floats diameter = vf_scale(vf_min(own.radius, other.radius), 2);
    const vf_floats fastest = vf_max(vf_max(own.speed, other.speed), vf_splat(VF_MIN_COORDINATE));
    const vf_floats foresight =
        vf_linear(steps_ahead * seconds, diameters_ahead, vf_mul(diameter, vf_inverse(fastest)));
    const vf_floats closing =
        vf_dots(vf_sub_points(own.velocity, other.velocity), pair.contact.normal);
    const vf_floats gap = vf_sub(pair.contact.gap, vf_mul(foresight, closing));

    // The spring is steeper across a small space, so that a push passes along a row of idle agents.
    const float part_of_space = 0.81f, narrowest = 0.03f, widest = 0.3f, most_compression = 1.9f;
    const vf_floats space = vf_personal_space(other, pair, diameter);
    const vf_floats width =
        vf_clamp(vf_scale(space, part_of_space), vf_splat(narrowest), vf_splat(widest));
    const vf_floats per_length = vf_inverse(vf_mul(diameter, width));
    const vf_floats x = vf_clamp(vf_mul(vf_sub(vf_mul(space, diameter), gap), per_length),
                                 vf_splat(0), vf_splat(most_compression));

    // The force goes as x^2 + 7x^4. Its derivative is overstated, as the other agent moves too.
    const float strength = 3.9f, extra_steps = 0.28f, overstatement = 1.2f;
    const vf_floats scale = vf_mul(vf_scale(vf_yielding(other, pair), strength), x);
    const vf_floats square = vf_mul(x, x);
    const vf_floats travel =
        vf_mul(vf_linear(extra_steps * seconds, overstatement, foresight), own.speed);
    return (vf_spring){vf_mul(vf_mul(scale, x), vf_linear(1, 7, square)),
                       vf_mul(vf_mul(scale, vf_linear(2, 28, square)), vf_mul(travel, per_length))};
}

/// The direction from which the agent is repelled. One that waits in a queue backs away too, since
/// a wall may leave it no room at the side.
VF_INLINE vf_point_lanes vf_source_of_repulsion(vf_agent_lanes own, vf_agent_lanes other,
                                                vf_encounter pair)
{
    const float retreat = 0.4f;
    const vf_point_lanes onward = vf_add_points(own.heading, other.heading);
    return vf_add_points(pair.contact.normal,
                         vf_mul_points(onward, vf_scale(vf_saturate(pair.queueing), retreat)));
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
    const float sharpness = 2.1f, safe_miss = 2.1f, more_if_hindered = 0.64f;
    const vf_floats side = vf_limit(vf_linear(1, sharpness, miss), 1);
    const vf_floats danger =
        vf_saturate(vf_sub(vf_linear(safe_miss, more_if_hindered, hindrance), vf_abs(miss)));
    const vf_floats closeness =
        vf_saturate(vf_linear(1, -1 / VF_SIGHT, vf_mul(contact.gap, pair.inverse_radii)));
    const vf_floats weight = vf_mul(closeness, closeness);

    const float sidestep_gain = 2.3f, shear_gain = 0.53f, bearing_gain = 1.1f;
    const vf_floats approach = vf_max(vf_dots(course, contact.normal), vf_splat(0));
    const vf_floats sidestep = vf_mul(vf_mul(danger, weight), vf_scale(approach, sidestep_gain));
    const vf_floats opposition = vf_saturate(vf_scale(vf_dots(own.heading, other.heading), -1));
    const vf_floats shear =
        vf_mul(vf_scale(repulsion, shear_gain), vf_mul(opposition, pair.least_urgency));
    const vf_floats ahead = vf_saturate(vf_dots(own.heading, contact.normal));
    const vf_floats bearing = vf_mul(vf_mul(vf_scale(hindrance, bearing_gain), weight),
                                     vf_mul(pair.least_urgency, ahead));
    return vf_add_points(vf_mul_points(right, vf_mul(side, vf_add(sidestep, shear))),
                         vf_mul_points(vf_to_the_right(own.heading), bearing));
}

#endif
