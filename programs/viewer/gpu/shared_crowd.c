// The agents, in buffers that pass between OpenGL and OpenCL.
#include "viewer/gpu/opencl.h"
#include "viewer/render/renderer.h"

enum {
    GROUP_SIZE = 256 // A launch is a multiple of this, so that the driver can choose large groups.
};

void sharing_drop_agents(sharing *self)
{
    for (size_t i = 0; i < BUFFER_COUNT; i++) {
        if (self->buffers[i]) self->clReleaseMemObject(self->buffers[i]);
        self->buffers[i] = NULL;
    }
    renderer_destroy_buffers(self->drawn);
    self->drawn = (agent_buffers){0};
}

static cl_mem upload(const sharing *self, const void *data, size_t size, cl_int *code)
{
    return self->clCreateBuffer(self->context, CL_MEM_COPY_HOST_PTR, size, (void *)data, code);
}

agent_buffers sharing_put(sharing *self, const vf_point *agents, const orbiter *orbiters,
                          size_t count)
{
    sharing_drop_agents(self);
    self->count = (cl_uint)count;
    self->drawn = renderer_create_buffers(agents, count);
    renderer_finish();
    cl_int code;
    self->buffers[ORBITERS] = upload(self, orbiters, count * sizeof *orbiters, &code);
    const cl_GLuint names[] = {[POINTS] = self->drawn.points, [REGIONS] = self->drawn.regions};
    for (size_t i = 0; i < SHARED_COUNT && code == CL_SUCCESS; i++)
        self->buffers[i] =
            self->clCreateFromGLBuffer(self->context, CL_MEM_READ_WRITE, names[i], &code);
    if (!opencl_check(self, code, "hold the agents")) sharing_drop_agents(self);
    return self->drawn;
}

// Neither API may touch the buffers while the other has them. The only way to ensure that on every
// driver is to finish the one before starting the other.
static bool acquire(sharing *self)
{
    renderer_finish();
    const cl_int code =
        self->clEnqueueAcquireGLObjects(self->queue, SHARED_COUNT, self->buffers, 0, NULL, NULL);
    if (code != CL_SUCCESS) sharing_drop_agents(self);
    return opencl_check(self, code, "take the agents from OpenGL");
}

// `ok` is whether the work since they were acquired succeeded.
static vf_status release(sharing *self, bool ok)
{
    const cl_int released =
        self->clEnqueueReleaseGLObjects(self->queue, SHARED_COUNT, self->buffers, 0, NULL, NULL);
    const cl_int finished = self->clFinish(self->queue);
    if (ok && opencl_check(self, released ? released : finished, "give the agents to OpenGL"))
        return VF_OK;
    sharing_drop_agents(self);
    return VF_ERROR_DEVICE;
}

static bool download(const sharing *self, cl_mem buffer, void *to, size_t size_of_one)
{
    const cl_int code = self->clEnqueueReadBuffer(self->queue, buffer, CL_TRUE, 0,
                                                  self->count * size_of_one, to, 0, NULL, NULL);
    return opencl_check(self, code, "read the agents");
}

void sharing_take(sharing *self, vf_point *agents, orbiter *orbiters)
{
    if (!acquire(self)) return;
    release(self, download(self, self->buffers[POINTS], agents, sizeof *agents) &&
                      download(self, self->buffers[ORBITERS], orbiters, sizeof *orbiters));
    sharing_drop_agents(self);
}

// Each kernel takes the count of agents, two buffers and a number of four bytes.
static cl_int launch(const sharing *self, cl_kernel kernel, cl_mem to, cl_mem from,
                     const void *number)
{
    const void *const values[] = {&self->count, &to, &from, number};
    const size_t sizes[] = {sizeof self->count, sizeof(cl_mem), sizeof(cl_mem), 4};
    for (cl_uint i = 0; i < COUNT_OF(values); i++) {
        const cl_int code = self->clSetKernelArg(kernel, i, sizes[i], values[i]);
        if (code != CL_SUCCESS) return code;
    }
    const size_t items = ((size_t)self->count + GROUP_SIZE - 1) / GROUP_SIZE * GROUP_SIZE;
    return self->clEnqueueNDRangeKernel(self->queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

vf_status sharing_step(sharing *self, const vf_crowd *sizes, double time, float seconds)
{
    cl_mem points = self->buffers[POINTS], orbiters = self->buffers[ORBITERS];
    const vf_cl_crowd crowd = {
        .count = self->count,
        .positions = {.buffer = points},
        .velocities = {orbiters, offsetof(orbiter, velocity), sizeof(orbiter)},
        .wanted = {orbiters, offsetof(orbiter, wanted), sizeof(orbiter)},
        .goals = {orbiters, offsetof(orbiter, goal), sizeof(orbiter)},
        .radius = sizes->radius,
        .speed = sizes->speed};
    if (!acquire(self)) return VF_ERROR_DEVICE;
    const cl_int code = launch(self, self->steer, orbiters, points, &sizes->speed);
    vf_request *step = NULL;
    return release(self, opencl_check(self, code, "steer the agents") &&
                             library_check(self, vf_crowd_enqueue_step(self->library, &crowd, time,
                                                                       seconds, NULL, &step)) &&
                             library_check(self, vf_request_wait(step)));
}

static bool recolour(const sharing *self, const list *colours)
{
    const cl_uint site_count = (cl_uint)LIST_COUNT(*colours, uint32_t);
    cl_int code;
    cl_mem table = upload(self, colours->items, colours->size, &code);
    if (table) {
        code = launch(self, self->recolour, self->buffers[REGIONS], table, &site_count);
        self->clReleaseMemObject(table);
    }
    return opencl_check(self, code, "colour the agents");
}

vf_status sharing_locate(sharing *self, vf_diagram *diagram, const list *colours)
{
    const vf_cl_points agents = {.buffer = self->buffers[POINTS], .count = self->count};
    const vf_cl_fields out = {.regions = self->buffers[REGIONS]};
    if (!acquire(self)) return VF_ERROR_DEVICE;
    const bool ok = library_check(self, vf_diagram_enqueue_locate(diagram, agents, &out, NULL));
    return release(self, ok && (colours->size == 0 || recolour(self, colours)));
}
