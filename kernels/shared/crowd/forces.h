// How agents steer.
#ifndef VF_SHARED_CROWD_FORCES_H
#define VF_SHARED_CROWD_FORCES_H

#include "shared/crowd/buffered_cell.h"

#define VF_WALL_COMFORT 0.125f

typedef struct vf_forces {
    vf_uints x, y, stiffness;
} vf_forces;

VF_INLINE vf_forces vf_no_forces(void)
{
    return (vf_forces){vf_splat_uint(0), vf_splat_uint(0), vf_splat_uint(0)};
}

VF_INLINE void vf_feel_agent(vf_forces *sum, vf_agent_lanes own, vf_agent_lanes other,
                             vf_contact contact, float seconds)
{
    (void)sum, (void)own, (void)other, (void)contact, (void)seconds;
}

VF_INLINE void vf_feel_wall(vf_forces *sum, vf_agent_lanes own, vf_contact contact, float seconds)
{
    (void)sum, (void)own, (void)contact, (void)seconds;
}

VF_INLINE vf_point_lanes vf_steer(vf_agent_lanes own, vf_forces sum, float seconds)
{
    (void)sum, (void)seconds;
    return vf_mul_points(own.heading, own.speed);
}

#endif
