// A crowd that never leaves the GPU: voroflood finds each agent's flag, and the game's own kernel
// walks the agent towards it.
#include <voroflood/opencl.h>

#include <stdio.h>

enum {
    AGENTS = 4096,
    FLAGS = 3,
    FRAMES = 40
};

static const char *walk_source =
    "__kernel void walk(__global float2 *agents, __global const float2 *flags,\n"
    "                   __global const uint *regions)\n"
    "{\n"
    "    const size_t i = get_global_id(0);\n"
    "    agents[i] += (flags[regions[i]] - agents[i]) * 0.25f;\n"
    "}\n";

typedef struct game {
    cl_context gpu;
    cl_command_queue queue;
    cl_program program;
    cl_kernel walk;
    cl_mem agents, flags, regions, distances;
} game;

static bool open_game(game *own)
{
    static vf_point agents[AGENTS], flags[FLAGS] = {{200, 300}, {800, 250}, {500, 850}};
    for (int row = 0; row < 64; row++)
        for (int column = 0; column < 64; column++)
            agents[row * 64 + column] = (vf_point){(float)column * 16, (float)row * 16};

    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count && i < 16 && !device; i++)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    if (!device) return false;
    own->gpu = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    own->queue = clCreateCommandQueue(own->gpu, device, 0, NULL);
    own->program = clCreateProgramWithSource(own->gpu, 1, &walk_source, NULL, NULL);
    clBuildProgram(own->program, 0, NULL, NULL, NULL, NULL);
    own->walk = clCreateKernel(own->program, "walk", NULL);
    own->agents = clCreateBuffer(own->gpu, CL_MEM_COPY_HOST_PTR, sizeof agents, agents, NULL);
    own->flags = clCreateBuffer(own->gpu, CL_MEM_COPY_HOST_PTR, sizeof flags, flags, NULL);
    own->regions = clCreateBuffer(own->gpu, 0, AGENTS * sizeof(uint32_t), NULL, NULL);
    own->distances = clCreateBuffer(own->gpu, 0, AGENTS * sizeof(float), NULL, NULL);
    return !clSetKernelArg(own->walk, 0, sizeof(cl_mem), &own->agents) &&
           !clSetKernelArg(own->walk, 1, sizeof(cl_mem), &own->flags) &&
           !clSetKernelArg(own->walk, 2, sizeof(cl_mem), &own->regions);
}

static void close_game(const game *own)
{
    cl_mem buffers[] = {own->agents, own->flags, own->regions, own->distances};
    for (size_t i = 0; i < 4; i++) clReleaseMemObject(buffers[i]);
    clReleaseKernel(own->walk);
    clReleaseProgram(own->program);
    clReleaseCommandQueue(own->queue);
    clReleaseContext(own->gpu);
}

// Everything is on one queue, so it runs in order, and nothing waits until the frames are over.
static vf_status play(const game *own, vf_diagram *diagram)
{
    const vf_cl_points flags = {.buffer = own->flags, .count = FLAGS};
    const vf_cl_points agents = {.buffer = own->agents, .count = AGENTS};
    const vf_cl_fields out = {.regions = own->regions, .distances = own->distances};
    vf_request *setting;
    vf_status status = vf_diagram_enqueue_set_sites(diagram, flags, NULL, &setting);
    for (int frame = 0; frame < FRAMES && status == VF_OK; frame++) {
        status = vf_diagram_enqueue_locate(diagram, agents, &out, NULL);
        if (status == VF_OK && clEnqueueNDRangeKernel(own->queue, own->walk, 1, NULL, &agents.count,
                                                      NULL, 0, NULL, NULL))
            status = VF_ERROR_DEVICE;
    }
    const vf_status setting_status = vf_request_wait(setting);
    return status == VF_OK ? setting_status : status;
}

static void report(const game *own)
{
    static float distances[AGENTS];
    if (clEnqueueReadBuffer(own->queue, own->distances, CL_TRUE, 0, sizeof distances, distances, 0,
                            NULL, NULL))
        return;
    int arrived = 0;
    for (size_t i = 0; i < AGENTS; i++) arrived += distances[i] < 1;
    printf("%d of %d agents are at a flag\n", arrived, AGENTS);
}

int main(void)
{
    game own;
    if (!open_game(&own)) {
        fprintf(stderr, "this example needs a working OpenCL device\n");
        return 1;
    }

    vf_context *context = NULL;
    vf_diagram *diagram = NULL;
    vf_status status = vf_context_create_on_queue(NULL, own.queue, &context);
    if (status == VF_OK) status = vf_diagram_create(context, NULL, &diagram);
    if (status == VF_OK) status = play(&own, diagram);
    if (status == VF_OK) report(&own);

    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    close_game(&own);
    return status != VF_OK;
}
