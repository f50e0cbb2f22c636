// A crowd that is steered, stepped, looked up and drawn without leaving the GPU.
#ifndef PROGRAMS_VIEWER_GPU_SHARED_CROWD_H
#define PROGRAMS_VIEWER_GPU_SHARED_CROWD_H

#include "viewer/demo/orbiter.h"
#include "viewer/gpu/sharing.h"
#include "viewer/render/layers.h"

typedef struct shared_crowd shared_crowd;

/// Copies one or more agents to the GPU. On failure it returns NULL.
shared_crowd *shared_crowd_create(const sharing *gpu, const vf_point *agents,
                                  const orbiter *orbiters, size_t count, io_error *error);

/// Copies them back.
bool shared_crowd_read(const shared_crowd *self, vf_point *agents, orbiter *orbiters,
                       io_error *error);

/// `context` is the sharing's. Only the radius and the speed of `sizes` count.
vf_status shared_crowd_step(const shared_crowd *self, vf_context *context, const vf_crowd *sizes,
                            double time, float seconds, io_error *error);

/// The diagram must be of the sharing's context.
vf_status shared_crowd_locate(const shared_crowd *self, vf_diagram *diagram, io_error *error);

/// What to draw, with the regions of the last lookup.
agent_buffers shared_crowd_buffers(const shared_crowd *self);

/// Accepts NULL.
void shared_crowd_destroy(shared_crowd *self);

#endif
