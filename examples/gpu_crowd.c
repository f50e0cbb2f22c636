// A crowd that never leaves the GPU: it follows a flood round a wall to three flags, and each frame
// finds every agent's nearest flag.
#include <voroflood/opencl.h>

#include <math.h>
#include <stdio.h>

enum {
    ROWS = 32,
    AGENTS = ROWS * ROWS,
    SIDE = 2 * ROWS, // Of the map.
    FLAGS = 3,
    FRAMES = 400
};

static const float radius = 0.3f, camp_radius = 14;
static vf_point flag_points[FLAGS] = {{13, 19}, {51, 16}, {32, 52}};

typedef struct game {
    cl_context gpu;
    cl_command_queue queue;
    cl_mem agents, velocities, flags, regions, distances;
} game;

static bool open_game(game *own)
{
    static vf_point agents[AGENTS], at_rest[AGENTS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < ROWS; column++)
            agents[row * ROWS + column] =
                (vf_point){2 * (float)column + 0.5f, 2 * (float)row + 0.5f};

    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count && i < 16 && !device; i++)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    if (!device) return false;
    own->gpu = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    own->queue = clCreateCommandQueue(own->gpu, device, 0, NULL);
    own->agents = clCreateBuffer(own->gpu, CL_MEM_COPY_HOST_PTR, sizeof agents, agents, NULL);
    own->velocities = clCreateBuffer(own->gpu, CL_MEM_COPY_HOST_PTR, sizeof at_rest, at_rest, NULL);
    own->flags =
        clCreateBuffer(own->gpu, CL_MEM_COPY_HOST_PTR, sizeof flag_points, flag_points, NULL);
    own->regions = clCreateBuffer(own->gpu, 0, AGENTS * sizeof(uint32_t), NULL, NULL);
    own->distances = clCreateBuffer(own->gpu, 0, AGENTS * sizeof(float), NULL, NULL);
    return own->queue && own->agents && own->velocities && own->flags && own->regions &&
           own->distances;
}

static void close_game(const game *own)
{
    cl_mem buffers[] = {own->agents, own->velocities, own->flags, own->regions, own->distances};
    for (size_t i = 0; i < 5; i++) clReleaseMemObject(buffers[i]);
    clReleaseCommandQueue(own->queue);
    clReleaseContext(own->gpu);
}

static vf_status build_field(vf_context *context, vf_map **map, vf_flood **flood)
{
    const vf_map_options ground = {.width = SIDE, .height = SIDE, .cell_size = 1};
    const vf_edit wall = {VF_FILL_GROUND, .area = {8, 41, 40, 42}, .cost = INFINITY};
    vf_flood_options walkers = vf_flood_options_default();
    walkers.radius = radius;
    vf_flood_site sites[FLAGS];
    for (size_t i = 0; i < FLAGS; i++) sites[i] = (vf_flood_site){.position = flag_points[i]};

    vf_status status = vf_map_create(context, &ground, map);
    if (status == VF_OK) status = vf_map_edit(*map, &wall, 1);
    if (status == VF_OK) status = vf_flood_create(*map, &walkers, flood);
    if (status == VF_OK) status = vf_flood_set_sites(*flood, sites, FLAGS);
    return status;
}

// Everything is on one queue, so it runs in order, and no frame waits for the device.
static vf_status play(const game *own, vf_context *context, vf_diagram *diagram, vf_map *map,
                      vf_flood *flood)
{
    const vf_cl_crowd crowd = {
        .count = AGENTS,
        .positions = {.buffer = own->agents},
        .velocities = {.buffer = own->velocities},
        .radius = radius,
        .speed = 2.5f,
        .map = map,
        .floods = &flood,
        .flood_count = 1,
    };
    const vf_cl_points flags = {.buffer = own->flags, .count = FLAGS};
    const vf_cl_points agents = {.buffer = own->agents, .count = AGENTS};
    const vf_cl_fields out = {.regions = own->regions, .distances = own->distances};
    vf_request *setting;
    vf_status status = vf_diagram_enqueue_set_sites(diagram, flags, NULL, &setting);
    if (status == VF_OK) status = vf_request_wait(setting);
    for (int frame = 0; frame < FRAMES && status == VF_OK; frame++) {
        status = vf_diagram_enqueue_locate(diagram, agents, &out, NULL);
        if (status == VF_OK)
            status = vf_crowd_enqueue_step(context, &crowd, frame * 0.1, 0.1f, NULL, NULL);
    }
    return status;
}

static void report(const game *own)
{
    static float distances[AGENTS];
    if (clEnqueueReadBuffer(own->queue, own->distances, CL_TRUE, 0, sizeof distances, distances, 0,
                            NULL, NULL))
        return;
    int arrived = 0;
    for (size_t i = 0; i < AGENTS; i++) arrived += distances[i] < camp_radius;
    printf("%d of %d agents are camped round a flag\n", arrived, AGENTS);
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
    vf_map *map = NULL;
    vf_flood *flood = NULL;
    vf_status status = vf_context_create_on_queue(NULL, own.queue, &context);
    if (status == VF_OK) status = vf_diagram_create(context, NULL, &diagram);
    if (status == VF_OK) status = build_field(context, &map, &flood);
    if (status == VF_OK) status = play(&own, context, diagram, map, flood);
    if (status == VF_OK) report(&own);

    if (status != VF_OK) fprintf(stderr, "%s\n", vf_last_error());
    vf_flood_destroy(flood);
    vf_map_destroy(map);
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    close_game(&own);
    return status != VF_OK;
}
