#include "viewer/gpu/shared_crowd.h"

#include "viewer/gpu/opencl.h"
#include "viewer/render/renderer.h"

#include <stdlib.h>

enum {
    POINTS,
    REGIONS,
    SHARED_COUNT,
    GROUP_SIZE = 256 // A launch is a multiple of this, so that the driver can choose large groups.
};

struct shared_crowd {
    const sharing *gpu;
    size_t count;
    agent_buffers drawn;
    cl_mem shared[SHARED_COUNT]; // The same buffers, as OpenCL has them.
    cl_mem orbiters;
};

shared_crowd *shared_crowd_create(const sharing *gpu, const vf_point *agents,
                                  const orbiter *orbiters, size_t count, io_error *error)
{
    shared_crowd *const self = new_object(sizeof *self);
    *self = (shared_crowd){gpu, count, .drawn = renderer_create_buffers(agents, count)};
    renderer_finish();
    cl_int code;
    self->shared[POINTS] =
        gpu->clCreateFromGLBuffer(gpu->context, CL_MEM_READ_WRITE, self->drawn.points, &code);
    if (code == CL_SUCCESS)
        self->shared[REGIONS] =
            gpu->clCreateFromGLBuffer(gpu->context, CL_MEM_READ_WRITE, self->drawn.regions, &code);
    if (code == CL_SUCCESS)
        self->orbiters = gpu->clCreateBuffer(gpu->context, CL_MEM_COPY_HOST_PTR,
                                             count * sizeof *orbiters, (void *)orbiters, &code);
    if (opencl_check(code, "hold the agents", error)) return self;
    shared_crowd_destroy(self);
    return NULL;
}

// Neither API may touch the buffers while the other has them. Finishing the one before starting the
// other is the only way to ensure that which every driver has.
static bool acquire(const shared_crowd *self, io_error *error)
{
    const sharing *const gpu = self->gpu;
    renderer_finish();
    return opencl_check(
        gpu->clEnqueueAcquireGLObjects(gpu->queue, SHARED_COUNT, self->shared, 0, NULL, NULL),
        "take the agents from OpenGL", error);
}

// `ok` is whether the work since they were acquired succeeded.
static bool release(const shared_crowd *self, bool ok, io_error *error)
{
    const sharing *const gpu = self->gpu;
    const cl_int released =
        gpu->clEnqueueReleaseGLObjects(gpu->queue, SHARED_COUNT, self->shared, 0, NULL, NULL);
    const cl_int finished = gpu->clFinish(gpu->queue);
    return ok && opencl_check(released ? released : finished, "give the agents to OpenGL", error);
}

static bool read_buffer(const sharing *gpu, cl_mem buffer, void *to, size_t size, io_error *error)
{
    return opencl_check(
        gpu->clEnqueueReadBuffer(gpu->queue, buffer, CL_TRUE, 0, size, to, 0, NULL, NULL),
        "read the agents", error);
}

bool shared_crowd_read(const shared_crowd *self, vf_point *agents, orbiter *orbiters,
                       io_error *error)
{
    if (!acquire(self, error)) return false;
    const bool ok =
        read_buffer(self->gpu, self->shared[POINTS], agents, self->count * sizeof *agents, error) &&
        read_buffer(self->gpu, self->orbiters, orbiters, self->count * sizeof *orbiters, error);
    return release(self, ok, error);
}

static bool steer(const shared_crowd *self, float speed, io_error *error)
{
    const sharing *const gpu = self->gpu;
    const cl_uint count = (cl_uint)self->count;
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {{sizeof(cl_mem), &self->orbiters},
                     {sizeof(cl_mem), &self->shared[POINTS]},
                     {sizeof count, &count},
                     {sizeof speed, &speed}};
    cl_int code = CL_SUCCESS;
    for (cl_uint i = 0; i < COUNT_OF(arguments) && code == CL_SUCCESS; i++)
        code = gpu->clSetKernelArg(gpu->steer, i, arguments[i].size, arguments[i].value);
    const size_t items = (self->count + GROUP_SIZE - 1) / GROUP_SIZE * GROUP_SIZE;
    if (code == CL_SUCCESS)
        code = gpu->clEnqueueNDRangeKernel(gpu->queue, gpu->steer, 1, NULL, &items, NULL, 0, NULL,
                                           NULL);
    return opencl_check(code, "steer the agents", error);
}

vf_status shared_crowd_step(const shared_crowd *self, vf_context *context, const vf_crowd *sizes,
                            double time, float seconds, io_error *error)
{
    const vf_cl_crowd crowd = {
        .count = self->count,
        .positions = {.buffer = self->shared[POINTS]},
        .velocities = {self->orbiters, offsetof(orbiter, velocity), sizeof(orbiter)},
        .wanted = {self->orbiters, offsetof(orbiter, wanted), sizeof(orbiter)},
        .goals = {self->orbiters, offsetof(orbiter, goal), sizeof(orbiter)},
        .radius = sizes->radius,
        .speed = sizes->speed};
    if (!acquire(self, error)) return VF_ERROR_DEVICE;
    vf_request *step = NULL;
    const bool ok =
        release(self,
                steer(self, sizes->speed, error) &&
                    vf_crowd_enqueue_step(context, &crowd, time, seconds, NULL, &step) == VF_OK,
                error);
    const vf_status status = vf_request_wait(step);
    return ok ? status : VF_ERROR_DEVICE;
}

vf_status shared_crowd_locate(const shared_crowd *self, vf_diagram *diagram, io_error *error)
{
    const vf_cl_points agents = {.buffer = self->shared[POINTS], .count = self->count};
    const vf_cl_fields out = {.regions = self->shared[REGIONS]};
    const bool ok =
        acquire(self, error) &&
        release(self, vf_diagram_enqueue_locate(diagram, agents, &out, NULL) == VF_OK, error);
    return ok ? VF_OK : VF_ERROR_DEVICE;
}

agent_buffers shared_crowd_buffers(const shared_crowd *self)
{
    return self->drawn;
}

void shared_crowd_destroy(shared_crowd *self)
{
    if (!self) return;
    if (self->orbiters) self->gpu->clReleaseMemObject(self->orbiters);
    for (size_t i = 0; i < SHARED_COUNT; i++)
        if (self->shared[i]) self->gpu->clReleaseMemObject(self->shared[i]);
    renderer_destroy_buffers(self->drawn);
    free(self);
}
