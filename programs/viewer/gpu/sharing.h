// A crowd that is steered, stepped, looked up and drawn without leaving the GPU, by OpenCL's
// extension cl_khr_gl_sharing. The loader is opened at run time, as the library's is.
#ifndef PROGRAMS_VIEWER_GPU_SHARING_H
#define PROGRAMS_VIEWER_GPU_SHARING_H

#include "io/error.h"
#include "viewer/demo/orbiter.h"
#include "viewer/render/layers.h"

typedef struct sharing sharing;

/// Creates a context of the library's on the GPU of the current OpenGL context, which must outlive
/// the result, or returns NULL. `reason` is empty until this or a call below fails, which also
/// drops the agents.
sharing *sharing_open(const vf_context_options *options, vf_context **context, io_error *reason);

/// Copies one or more agents over any on the GPU, and returns the buffers to draw, or else zeros.
agent_buffers sharing_put(sharing *self, const vf_point *agents, const orbiter *orbiters,
                          size_t count);

/// Copies them back, and drops them.
void sharing_take(sharing *self, vf_point *agents, orbiter *orbiters);

/// Only the radius and the speed of `sizes` count.
vf_status sharing_step(sharing *self, const vf_crowd *sizes, double time, float seconds);

/// Gives each agent its region, or if there are `colours`, the uint32_t of that region.
vf_status sharing_locate(sharing *self, vf_diagram *diagram, const list *colours);

/// Call it after the library's context is destroyed. Accepts NULL.
void sharing_close(sharing *self);

#endif
