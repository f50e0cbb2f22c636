// How agents steer: a social force model (Helbing and Molnar, 1995). The forces of an agent's
// neighbours and walls are summed, and added to its heading. That only proposes a move.
#ifndef VF_SHARED_CROWD_FORCES_H
#define VF_SHARED_CROWD_FORCES_H

#include "shared/crowd/encounter.h"

/// An agent heeds the walls within this many radii of its rim.
#define VF_WALL_SIGHT 2.5f

/// Sums are in fixed point, with this many steps to 1.
#define VF_FORCE_STEPS 4096.0f
#define VF_STIFFNESS_STEPS 256.0f
#define VF_MAX_STIFFNESS 1000.0f

typedef struct vf_forces {
    vf_uints x, y;
    vf_uints xx, xy, yy; ///< The stiffness matrix.
    /// 0 if the agent is idle or makes fair progress, and up to about a half if it makes none.
    vf_floats hindrance;
    /// Up to 1 if it is held up, and a wall is ahead or to that side. With both it is at a door.
    vf_floats left_wall, right_wall;
} vf_forces;

VF_INLINE vf_forces vf_no_forces(vf_agent_lanes own)
{
    const float fair_shortfall = 0.47f;
    const vf_floats speed = vf_max(own.speed, vf_splat(VF_MIN_COORDINATE));
    const vf_floats progress = vf_mul(vf_dots(own.velocity, own.heading), vf_inverse(speed));
    const vf_floats shortfall = vf_mul(own.urgency, vf_saturate(vf_linear(1, -1, progress)));
    const vf_floats hindrance = vf_saturate(vf_sub(shortfall, vf_splat(fair_shortfall)));
    const vf_uints zero = vf_splat_uint(0);
    return (vf_forces){zero, zero, zero, zero, zero, hindrance, vf_splat(0), vf_splat(0)};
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
    const vf_floats steps =
        vf_scale(vf_min(stiffness, vf_splat(VF_MAX_STIFFNESS)), VF_STIFFNESS_STEPS);
    const vf_point_lanes row = vf_mul_points(contact.normal, vf_keep(contact.is_real, steps));
    sum->xx = vf_plus_steps(sum->xx, vf_mul(row.x, contact.normal.x));
    sum->xy = vf_plus_steps(sum->xy, vf_mul(row.x, contact.normal.y));
    sum->yy = vf_plus_steps(sum->yy, vf_mul(row.y, contact.normal.y));
}

/// `gap` is in radii.
VF_INLINE void vf_note_wall(vf_forces *sum, vf_agent_lanes own, vf_contact contact, vf_floats gap)
{
    const float sharpness = 2.3f, angle_sharpness = 2.6f;
    const float least_hindrance = 0.22f, hindrance_sharpness = 5.5f;
    const vf_floats closeness =
        vf_saturate(vf_scale(vf_linear(1, -1 / VF_WALL_SIGHT, gap), sharpness));
    const vf_floats held_up = vf_saturate(
        vf_scale(vf_sub(sum->hindrance, vf_splat(least_hindrance)), hindrance_sharpness));
    const vf_floats weight = vf_keep(contact.is_real, vf_mul(closeness, held_up));

    const vf_point_lanes heading = vf_mul_points(own.heading, vf_splat(angle_sharpness));
    const vf_floats ahead = vf_dots(heading, contact.normal);
    const vf_floats aside = vf_dots(vf_to_the_right(heading), contact.normal);
    const vf_floats on_left = vf_saturate(vf_max(ahead, vf_scale(aside, -1)));
    sum->left_wall = vf_max(sum->left_wall, vf_mul(weight, on_left));
    sum->right_wall = vf_max(sum->right_wall, vf_mul(weight, vf_saturate(vf_max(ahead, aside))));
}

/// A wall pushes only lightly, unless the agent overlaps it: then it outweighs any heading. Walls
/// must be added before agents.
VF_INLINE void vf_add_wall_force(vf_forces *sum, vf_agent_lanes own, vf_contact contact,
                                 float seconds)
{
    const vf_floats margin = vf_splat(0.125f), overlapping = vf_splat(2.5f), none = vf_splat(0);
    const vf_floats per_radius = vf_inverse(own.radius), gap = vf_mul(contact.gap, per_radius);
    vf_note_wall(sum, own, contact, gap);

    const vf_floats push = vf_clamp(vf_sub(margin, gap), none, margin);
    const vf_floats force = vf_select(vf_less(gap, vf_splat(-VF_TRUE_OVERLAP)), overlapping, push);
    const vf_floats stiffness = vf_mul(vf_scale(own.speed, seconds), per_radius);
    vf_add_force(sum, contact, vf_mul_points(contact.normal, vf_scale(force, -1)),
                 vf_keep(vf_less(none, push), stiffness));
}

VF_INLINE void vf_add_agent_force(vf_forces *sum, vf_agent_lanes own, vf_agent_lanes other,
                                  vf_contact contact, float seconds)
{
    const vf_encounter pair =
        vf_encounter_of(own, other, contact, vf_min(sum->left_wall, sum->right_wall));
    const vf_spring spring = vf_repulsion(own, other, pair, seconds);
    vf_point_lanes force =
        vf_mul_points(vf_source_of_repulsion(own, other, pair), vf_scale(spring.force, -1));
    if (vf_lane_set(vf_and(contact.is_real, vf_not(pair.shares_goal)))) {
        const vf_point_lanes aside = vf_avoidance(own, other, pair, spring.force, sum->hindrance);
        force = vf_select_points(pair.shares_goal, force, vf_add_points(force, aside));
    }
    vf_add_force(sum, contact, force, spring.stiffness);
}

/// Solves `(1 + stiffness) * change = wanted` for the change of velocity. That is one Jacobi
/// iteration of an implicit Euler step, so stiff contacts stay stable and a free agent turns at
/// once.
VF_INLINE vf_point_lanes vf_damped(vf_point_lanes wanted, vf_forces sum, vf_floats trace)
{
    const float unit = 1 / VF_STIFFNESS_STEPS, sideways = 0.22f;
    const vf_floats diagonal = vf_linear(1, sideways, trace), most = vf_scale(trace, 0.5f);
    // The clamps only matter if a great heap has made the sums wrap round.
    const vf_floats xx = vf_clamp(vf_scale(vf_from_ints(sum.xx), unit), vf_splat(0), trace);
    const vf_floats xy = vf_clamp(vf_scale(vf_from_ints(sum.xy), unit), vf_scale(most, -1), most);
    const vf_floats a = vf_add(diagonal, xx), b = vf_add(diagonal, vf_sub(trace, xx));
    const vf_point_lanes adjugate = {vf_sub(vf_mul(b, wanted.x), vf_mul(xy, wanted.y)),
                                     vf_sub(vf_mul(a, wanted.y), vf_mul(xy, wanted.x))};
    return vf_mul_points(adjugate, vf_inverse(vf_sub(vf_mul(a, b), vf_mul(xy, xy))));
}

/// Agents differ a little in how they feel forces, so that no ring of them is in perfect balance.
VF_INLINE vf_point_lanes vf_drive_of(vf_agent_lanes own, vf_forces sum)
{
    const float variation = 0.2f;
    const vf_floats hash = vf_from_ints(vf_mul_uints(own.id, vf_splat_uint(0x9e3779b9u)));
    const vf_floats sensitivity = vf_linear(1, variation * 0x1p-31f, hash);
    const vf_point_lanes force = {vf_from_ints(sum.x), vf_from_ints(sum.y)};
    return vf_add_points(own.heading,
                         vf_mul_points(force, vf_scale(sensitivity, 1 / VF_FORCE_STEPS)));
}

/// The velocity that the forces give. In a crush there is friction, which brings it to a full stop.
VF_INLINE vf_point_lanes vf_steer(vf_agent_lanes own, vf_forces sum)
{
    const float friction_per_stiffness = 0.003f, most_friction = 0.04f, creep_per_friction = 0.44f;
    const vf_floats trace =
        vf_scale(vf_abs(vf_from_ints(vf_add_uints(sum.xx, sum.yy))), 1 / VF_STIFFNESS_STEPS);
    const vf_floats friction =
        vf_min(vf_scale(trace, friction_per_stiffness), vf_splat(most_friction));

    const vf_point_lanes drive = vf_drive_of(own, sum);
    const vf_floats strength = vf_sqrt(vf_add(vf_dots(drive, drive), vf_splat(0x1p-100f)));
    const vf_floats left = vf_saturate(vf_linear(1, -1, vf_mul(friction, vf_inverse(strength))));
    const vf_point_lanes wanted = vf_mul_points(drive, vf_mul(own.speed, left));
    const vf_point_lanes velocity =
        vf_add_points(own.velocity, vf_damped(vf_sub_points(wanted, own.velocity), sum, trace));

    const vf_floats creep = vf_mul(vf_scale(friction, creep_per_friction), own.speed);
    const vf_uints goes = vf_or(vf_less(friction, strength),
                                vf_less(vf_mul(creep, creep), vf_dots(velocity, velocity)));
    return (vf_point_lanes){vf_keep(goes, velocity.x), vf_keep(goes, velocity.y)};
}

#endif
