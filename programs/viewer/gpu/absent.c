// Takes the place of this folder's other files in a build without OpenCL.
#include "viewer/gpu/shared_crowd.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static bool refuse(io_error *error)
{
    return IO_FAIL(error, "this build has no OpenCL");
}

sharing *sharing_open(const vf_context_options *options, vf_context **context, io_error *reason)
{
    refuse(reason);
    return NULL;
}

void sharing_close(sharing *self)
{
}

shared_crowd *shared_crowd_create(const sharing *gpu, const vf_point *agents,
                                  const orbiter *orbiters, size_t count, io_error *error)
{
    refuse(error);
    return NULL;
}

bool shared_crowd_read(const shared_crowd *self, vf_point *agents, orbiter *orbiters,
                       io_error *error)
{
    return refuse(error);
}

vf_status shared_crowd_step(const shared_crowd *self, vf_context *context, const vf_crowd *sizes,
                            double time, float seconds, io_error *error)
{
    return VF_ERROR_NO_DEVICE;
}

vf_status shared_crowd_locate(const shared_crowd *self, vf_diagram *diagram, io_error *error)
{
    return VF_ERROR_NO_DEVICE;
}

agent_buffers shared_crowd_buffers(const shared_crowd *self)
{
    return (agent_buffers){0};
}

void shared_crowd_destroy(shared_crowd *self)
{
}
