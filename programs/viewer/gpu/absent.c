// Takes the place of this folder's other files in a build without OpenCL.
#include "viewer/gpu/sharing.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

sharing *sharing_open(const vf_context_options *options, vf_context **context, io_error *reason)
{
    io_set_error(reason, "this build has no OpenCL");
    return NULL;
}

agent_buffers sharing_put(sharing *self, const vf_point *agents, const orbiter *orbiters,
                          size_t count)
{
    return (agent_buffers){0};
}

void sharing_take(sharing *self, vf_point *agents, orbiter *orbiters)
{
}

vf_status sharing_step(sharing *self, const vf_crowd *sizes, double time, float seconds)
{
    return VF_ERROR_NO_DEVICE;
}

vf_status sharing_locate(sharing *self, vf_diagram *diagram, const list *colours)
{
    return VF_ERROR_NO_DEVICE;
}

void sharing_close(sharing *self)
{
}
