// An agent of the crowd scene, and how it steers. This is compiled both as C and as OpenCL C.
#ifndef PROGRAMS_VIEWER_DEMO_ORBITER_H
#define PROGRAMS_VIEWER_DEMO_ORBITER_H

#ifdef __OPENCL_VERSION__
#pragma OPENCL FP_CONTRACT OFF
#define sqrtf sqrt
#define fmaxf fmax
typedef struct vf_point {
    float x, y;
} vf_point;
#else
#include <voroflood/crowd.h>

#include <math.h>
#endif

/// A circle for an agent to walk round. Those of many agents make wide rings that meet.
typedef struct orbit {
    vf_point centre;
    float radius;
    int is_clockwise;
} orbit;

typedef struct orbiter {
    vf_point velocity, wanted, goal;
    orbit path;
    int has_order; ///< It then goes to its goal, and not round its path.
} orbiter;

/// The velocity that leads onto its orbit and round it, which is at least `speed`; or else 0.
static inline vf_point orbiter_steer(orbiter agent, vf_point at, float speed)
{
    const orbit path = agent.path;
    const vf_point out = {at.x - path.centre.x, at.y - path.centre.y};
    const float distance = sqrtf(out.x * out.x + out.y * out.y);
    if (agent.has_order) return (vf_point){0, 0};
    if (distance == 0) return (vf_point){speed, 0};
    const float along = (path.is_clockwise ? -speed : speed) / distance;
    const float outward = 4 * fmaxf(1 - distance / path.radius, -1.0f) * speed / distance;
    return (vf_point){outward * out.x - along * out.y, outward * out.y + along * out.x};
}

#endif
