// Calls on the host's own queue and buffers.
#include "backend/faults.h"
#include "support/army.h"
#include "support/crowds.h"

#include <voroflood/opencl.h>

#include <math.h>
#include <string.h>

enum {
    SITES = 200, // Those of the world.
    WIDTH = 21,
    HEIGHT = 11,
    COUNT = WIDTH * HEIGHT
};

static cl_device_id device;
static cl_context gpu;
static cl_command_queue queue;
static vf_context *adopted;
static unit units[COUNT];
static vf_cl_points sites, agents;
static vf_cl_fields out;

static cl_mem buffer_of(const void *contents, size_t size)
{
    return clCreateBuffer(gpu, contents ? CL_MEM_COPY_HOST_PTR : 0, size, (void *)contents, NULL);
}

static vf_status adopt(cl_command_queue host_queue, vf_context **context)
{
    vf_context_options options = watched_by(&record);
    options.opencl_loader = FAULTY_LOADER;
    return vf_context_create_on_queue(&options, host_queue, context);
}

static int set_up(void **state)
{
    if (set_up_group(state)) return -1;
    cl_platform_id platforms[16];
    cl_uint count = 0;
    clGetPlatformIDs(COUNT_OF(platforms), platforms, &count);
    for (cl_uint i = 0; i < count && !device; i++)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    assert_non_null(device);
    gpu = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(gpu, device, 0, NULL);
    assert_ok(adopt(queue, &adopted));

    vf_point *points = awkward_agents(&world, COUNT);
    for (size_t i = 0; i < COUNT; i++) units[i].at = points[i];
    free(points);
    sites = (vf_cl_points){buffer_of(world.sites, SITES * sizeof(vf_point)), 0, SITES, 0};
    agents = (vf_cl_points){buffer_of(units, sizeof units), sizeof(unit), COUNT - 1, sizeof(unit)};
    const size_t size = COUNT * sizeof(uint32_t);
    out = (vf_cl_fields){buffer_of(NULL, size), buffer_of(NULL, size), buffer_of(NULL, size)};
    return 0;
}

static int tear_down(void **state)
{
    vf_context_destroy(adopted);
    cl_mem buffers[] = {sites.buffer, agents.buffer, out.regions, out.distances, out.borders};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) clReleaseMemObject(buffers[i]);
    return tear_down_group(state) || clReleaseCommandQueue(queue) || clReleaseContext(gpu);
}

static void assert_buffers_hold(answers *expected)
{
    answers given = answers_new(expected->count);
    const size_t size = given.count * sizeof(uint32_t);
    clEnqueueReadBuffer(queue, out.regions, CL_TRUE, 0, size, given.fields.regions, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, out.distances, CL_TRUE, 0, size, given.fields.distances, 0, NULL,
                        NULL);
    clEnqueueReadBuffer(queue, out.borders, CL_TRUE, 0, size, given.fields.borders, 0, NULL, NULL);
    assert_same_bytes(&given, expected);
    answers_free(&given);
    answers_free(expected);
}

static void assert_lookup_is_that_of(const scene *truth)
{
    vf_diagram *known = diagram_of(cpu, truth, bends);
    answers expected = answers_new(COUNT - 1);
    assert_ok(
        vf_diagram_locate(known, army_points((army){units + 1, COUNT - 1}), &expected.fields));
    assert_buffers_hold(&expected);
    vf_diagram_destroy(known);
}

static scene first_sites(size_t count)
{
    return (scene){.bounds = world.bounds, .sites = world.sites, .count = count};
}

static vf_diagram *diagram_of_first(size_t count)
{
    const scene few = first_sites(count);
    return diagram_of(adopted, &few, bends);
}

static void buffers_get_the_bytes_of_the_cpu(void **state)
{
    (void)state;
    vf_diagram *diagram = diagram_of_first(9), *known = diagram_of(cpu, &world, bends);
    const scene few = first_sites(9);
    assert_ok(vf_diagram_enqueue_locate(diagram, agents, &out, NULL));
    assert_lookup_is_that_of(&few);

    vf_request *request;
    assert_ok(vf_diagram_enqueue_set_sites(diagram, sites, NULL, &request));
    assert_ok(vf_diagram_enqueue_locate(diagram, agents, &out, NULL));
    assert_lookup_is_that_of(&world);
    assert_true(vf_request_is_done(request));
    assert_ok(vf_request_wait(request));

    vf_raster_options raster = raster_of(WIDTH, HEIGHT);
    for (raster.method = 0; raster.method <= VF_METHOD_JUMP_FLOOD; raster.method++) {
        answers expected = answers_of_raster(known, &raster),
                in_memory = answers_of_raster(diagram, &raster);
        assert_same_bytes(&in_memory, &expected);
        assert_ok(vf_diagram_enqueue_rasterize(diagram, &raster, &out, NULL));
        assert_buffers_hold(&expected);
        answers_free(&in_memory);
    }
    vf_diagram_destroy(known);
    vf_diagram_destroy(diagram);
}

static void radii_in_a_buffer_weigh_the_sites_and_a_bad_one_is_named(void **state)
{
    (void)state;
    scene weighted = first_sites(SITES);
    give_radii(&weighted, RADII_WITH_GIANTS, 200);
    vf_diagram *diagram = diagram_of_first(0);
    for (int round = 0; round < 3; round++) {
        for (size_t id = 0; round == 1 && id < SITES; id++) weighted.radii[id] = 77;
        if (round == 2) weighted.radii[31] = -1;
        const vf_cl_roster roster = {.radii.buffer =
                                         buffer_of(weighted.radii, SITES * sizeof(float))};
        vf_request *request;
        assert_ok(vf_diagram_enqueue_set_units(diagram, sites, &roster, NULL, &request));
        assert_ok(vf_diagram_enqueue_locate(diagram, agents, &out, NULL));
        if (round < 2) assert_lookup_is_that_of(&weighted);
        assert_int_equal(vf_request_wait(request), round < 2 ? VF_OK : VF_ERROR_SITE);
        clReleaseMemObject(roster.radii.buffer);
    }
    assert_error_says(&record, "site 31 is active, but its radius");
    vf_diagram_destroy(diagram);
    free(weighted.radii);
}

static void assert_buffer_holds(cl_mem buffer, const void *expected, size_t size)
{
    void *given = new_array(size, 1);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, given, 0, NULL, NULL);
    assert_memory_equal(given, expected, size);
    free(given);
}

#define CL_COLUMN(buffer, member)                                                                  \
    {                                                                                              \
        buffer, offsetof(unit, member), sizeof units->member, sizeof(unit)                         \
    }

// An army in a buffer, and the same one in memory on the CPU.
typedef struct armies {
    army all;
    vf_cl_points points;
    vf_diagram *on_device, *on_cpu;
} armies;

static armies raise_armies(layout kind, size_t count, vf_status status)
{
    scene field = scene_from_layout(kind, count);
    armies both = {army_at(field.sites, count, 4, &(rng){7}), .on_device = diagram_of_first(0)};
    scene_free(&field);
    give_reaches(both.all, 300, &(rng){8});
    both.on_cpu = diagram_of(cpu, &world, bends);
    set_army(both.on_cpu, both.all);
    if (status != VF_OK) both.all.units[count - 1] = (unit){.team = 32, .is_alive = true};

    cl_mem buffer = buffer_of(both.all.units, count * sizeof(unit));
    both.points = (vf_cl_points){buffer, 0, count, sizeof(unit)};
    const vf_cl_roster roster = {.teams = CL_COLUMN(buffer, team),
                                 .active = CL_COLUMN(buffer, is_alive)};
    vf_request *request;
    assert_ok(vf_diagram_enqueue_set_units(both.on_device, both.points, &roster, NULL, &request));
    assert_int_equal(vf_request_wait(request), status);
    return both;
}

static void disband(armies both)
{
    clReleaseMemObject(both.points.buffer);
    vf_diagram_destroy(both.on_cpu);
    vf_diagram_destroy(both.on_device);
    free(both.all.units);
}

static void assert_same_nearest(armies both, vf_relation relation, float reach, uint32_t k)
{
    vf_query in_memory = relation ? vf_query_among_sites(relation) : query_of(both.all);
    vf_cl_query in_buffers =
        relation ? vf_cl_query_among_sites(relation) : vf_cl_query_from(both.points);
    in_memory.reach = in_buffers.reach = reach;
    if (relation == VF_UNRELATED)
        in_buffers.skips = (vf_cl_column)CL_COLUMN(both.points.buffer, skips);
    if (k > 2) {
        in_memory.reaches = (vf_float_column)VF_FLOAT_COLUMN(both.all.units, reach);
        in_buffers.reaches =
            (vf_cl_floats){both.points.buffer, offsetof(unit, reach), sizeof(unit)};
    }
    if (relation <= VF_OTHERS) {
        in_memory.agent_teams = (vf_column)VF_COLUMN(both.all.units, accepts);
        in_buffers.agent_teams = (vf_cl_column)CL_COLUMN(both.points.buffer, accepts);
    }

    const size_t size = both.all.count * k * sizeof(uint32_t);
    answers known = answers_new(both.all.count * k), given = answers_new(known.count);
    cl_mem ids = buffer_of(NULL, size), distances = buffer_of(NULL, size);
    assert_ok(vf_diagram_nearest(both.on_cpu, &in_memory, k, known.fields.regions,
                                 known.fields.distances));
    assert_ok(vf_diagram_enqueue_nearest(both.on_device, &in_buffers, k, ids, NULL, NULL));
    assert_ok(vf_diagram_enqueue_nearest(both.on_device, &in_buffers, k, NULL, distances, NULL));
    assert_buffer_holds(ids, known.fields.regions, size);
    assert_buffer_holds(distances, known.fields.distances, size);
    assert_ok(vf_diagram_nearest(both.on_device, &in_memory, k, given.fields.regions,
                                 given.fields.distances));
    assert_same_bytes(&given, &known);
    clReleaseMemObject(distances);
    clReleaseMemObject(ids);
    answers_free(&given);
    answers_free(&known);
}

static void armies_in_buffers_find_whom_the_cpu_finds(void **state)
{
    (void)state;
    const layout kinds[] = {LAYOUT_CLUSTERED, LAYOUT_LATTICE, LAYOUT_REPEATS};
    const uint32_t ranks[] = {1, 2, 8, 9};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const armies both = raise_armies(kinds[i], 1024, VF_OK);
        for (vf_relation relation = VF_UNRELATED; relation <= VF_ENEMIES; relation++)
            for (size_t j = 0; j < COUNT_OF(ranks); j++)
                assert_same_nearest(both, relation, (j + relation) % 2 ? 128 : INFINITY, ranks[j]);
        disband(both);
    }
}

static void buffers_get_the_counts_and_the_owners_of_the_cpu(void **state)
{
    (void)state;
    const armies both = raise_armies(LAYOUT_LATTICE, 100, VF_OK);
    uint32_t counts[100];
    assert_ok(vf_diagram_count_agents(both.on_cpu, army_points((army){units + 1, COUNT - 1}), NULL,
                                      counts));
    assert_ok(vf_diagram_enqueue_count_agents(both.on_device, agents, NULL, out.regions, NULL));
    assert_buffer_holds(out.regions, counts, sizeof counts);

    // The bytes between the rows are left as they are.
    uint8_t owners[(WIDTH + 3) * HEIGHT];
    vf_raster_options raster = raster_of(WIDTH, HEIGHT);
    raster.row_stride = WIDTH + 3;
    for (raster.method = 0; raster.method <= VF_METHOD_JUMP_FLOOD; raster.method++) {
        cl_mem minimap = buffer_of(memset(owners, 77, sizeof owners), sizeof owners);
        assert_ok(vf_diagram_rasterize_teams(both.on_cpu, &raster, 200, owners));
        assert_ok(vf_diagram_enqueue_rasterize_teams(both.on_device, &raster, 200, minimap, NULL));
        assert_buffer_holds(minimap, owners, sizeof owners);
        clReleaseMemObject(minimap);
    }
    disband(both);
}

static void in_buffers_a_bad_reach_finds_nothing_and_sizes_are_refused(void **state)
{
    (void)state;
    const vf_point points[] = {{0, 0}, {1, 0}, {2, 0}};
    const float reaches[] = {NAN, 1, -1}, sizes[] = {0, 0, 0.5f};
    vf_diagram *diagram = diagram_of_first(0);
    assert_ok(vf_diagram_set_sites(diagram, packed(points, 3)));
    vf_cl_query others = vf_cl_query_among_sites(VF_OTHERS);
    others.reaches.buffer = buffer_of(reaches, sizeof reaches);
    assert_ok(vf_diagram_enqueue_nearest(diagram, &others, 1, out.regions, NULL, NULL));
    assert_buffer_holds(out.regions, (uint32_t[]){VF_NO_REGION, 0, VF_NO_REGION}, 12);

    assert_ok(vf_diagram_set_roster(diagram, &(vf_roster){.sizes = {sizes, 0}}));
    assert_int_equal(vf_diagram_enqueue_nearest(diagram, &others, 1, out.regions, NULL, NULL),
                     VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the sites have sizes");
    clReleaseMemObject(others.reaches.buffer);
    vf_diagram_destroy(diagram);
}

static void a_bad_team_and_a_short_column_are_named(void **state)
{
    (void)state;
    const armies both = raise_armies(LAYOUT_UNIFORM, 1000, VF_ERROR_SITE);
    assert_error_says(&record, "site 999 is active, but its team");
    vf_cl_query enemies = vf_cl_query_among_sites(VF_ENEMIES);
    assert_int_equal(
        vf_diagram_enqueue_nearest(both.on_device, &enemies, 1, out.regions, NULL, NULL),
        VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the nearest sites need 4000 bytes");
    enemies.agent_teams = (vf_cl_column){out.regions, 0, 4, 0};
    assert_int_equal(vf_diagram_enqueue_nearest(both.on_device, &enemies, 1, NULL, NULL, NULL),
                     VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the agents' teams need 4000 bytes");
    assert_int_equal(
        vf_diagram_enqueue_nearest(both.on_device, &(vf_cl_query){0}, 1, NULL, NULL, NULL),
        VF_ERROR_ARGUMENT);
    assert_error_says(&record, "reach is 0");
    disband(both);
}

static void a_frame_is_at_most_eight_launches_and_reads_nothing_back(void **state)
{
    (void)state;
    const size_t site_counts[] = {10000, 300000}, agent_count = 1000000;
    vf_point *points = new_array(agent_count, sizeof *points);
    layout_fill(LAYOUT_CLUSTERED, 1, points, agent_count);
    cl_mem crowd = buffer_of(points, agent_count * sizeof *points);
    const vf_cl_fields fields = {.regions = buffer_of(NULL, agent_count * sizeof(uint32_t))};
    uint32_t *known = new_array(agent_count, sizeof *known);
    vf_diagram *on_device = diagram_of_first(0), *on_cpu = diagram_of(cpu, &world, bends);
    for (size_t i = 0; i < COUNT_OF(site_counts); i++) {
        faults->launches = faults->bytes_moved = 0;
        vf_request *request;
        assert_ok(vf_diagram_enqueue_set_sites(
            on_device, (vf_cl_points){crowd, 0, site_counts[i], 0}, NULL, &request));
        assert_ok(vf_diagram_enqueue_locate(on_device, (vf_cl_points){crowd, 0, agent_count, 0},
                                            &fields, NULL));
        assert_in_range(faults->launches, 1, 7); // Border distances take one more.
        assert_int_equal(faults->bytes_moved, 0);
        assert_ok(vf_request_wait(request));

        assert_ok(vf_diagram_set_sites(on_cpu, packed(points, site_counts[i])));
        assert_ok(
            vf_diagram_locate(on_cpu, packed(points, agent_count), &(vf_fields){.regions = known}));
        assert_buffer_holds(fields.regions, known, agent_count * sizeof *known);
    }
    vf_diagram_destroy(on_cpu);
    vf_diagram_destroy(on_device);
    clReleaseMemObject(fields.regions);
    clReleaseMemObject(crowd);
    free(known);
    free(points);
}

static void calls_return_while_their_events_are_pending(void **state)
{
    (void)state;
    vf_diagram *diagram = diagram_of_first(0);
    cl_event gate = clCreateUserEvent(gpu, NULL), done;
    vf_request *request;
    assert_ok(
        vf_diagram_enqueue_set_sites(diagram, sites, &(vf_cl_order){1, &gate, NULL}, &request));
    assert_ok(vf_diagram_enqueue_locate(diagram, agents, &out, &(vf_cl_order){.done = &done}));
    assert_false(vf_request_is_done(request));

    clSetUserEventStatus(gate, CL_COMPLETE);
    assert_int_equal(clWaitForEvents(1, &done), CL_SUCCESS);
    assert_ok(vf_request_wait(request));
    assert_lookup_is_that_of(&world);
    clReleaseEvent(done);
    clReleaseEvent(gate);
    vf_diagram_destroy(diagram);
}

static void a_bad_site_is_reported_by_the_wait_and_is_inactive(void **state)
{
    (void)state;
    vf_point points[] = {world.sites[0], world.sites[1], {0, NAN}, {0x1p51f, 0}};
    const vf_cl_points bad = {buffer_of(points, sizeof points), 0, 4, 0};
    vf_diagram *diagram = diagram_of_first(9);
    vf_request *request;
    assert_ok(vf_diagram_enqueue_set_sites(diagram, bad, NULL, &request));
    assert_int_equal(vf_request_wait(request), VF_ERROR_SITE);
    assert_error_says(&record, "site 2 is not finite");

    const scene good = first_sites(2);
    assert_ok(vf_diagram_enqueue_locate(diagram, agents, &out, NULL));
    assert_lookup_is_that_of(&good);

    vf_graph *graph;
    assert_int_equal(vf_graph_create(diagram, &graph), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the sites were set from an OpenCL buffer");
    clReleaseMemObject(bad.buffer);
    vf_diagram_destroy(diagram);
}

static void a_region_raster_cannot_be_measured_from_sites_in_a_buffer(void **state)
{
    (void)state;
    vf_diagram *diagram = diagram_of_first(9);
    vf_request *request;
    assert_ok(vf_diagram_enqueue_set_sites(diagram, sites, NULL, &request));
    assert_ok(vf_request_wait(request));

    const uint32_t region = SITES - 1;
    const vf_region_raster raster = {.regions = &region, .grid = {.width = 1, .height = 1}};
    float distance;
    assert_int_equal(vf_regions_distances(diagram, &raster, &distance), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the sites were set from an OpenCL buffer");
    vf_diagram_destroy(diagram);
}

static void mistakes_are_refused_at_once(void **state)
{
    (void)state;
    vf_diagram *diagram = diagram_of_first(9);
    vf_cl_points wrong = agents;
    wrong.count = COUNT;
    assert_int_equal(vf_diagram_enqueue_locate(diagram, wrong, &out, NULL), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the agents need");
    wrong = (vf_cl_points){agents.buffer, 2, 1, 0};
    assert_int_equal(vf_diagram_enqueue_locate(diagram, wrong, &out, NULL), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "an offset of 2");
    const vf_raster_options raster = raster_of(WIDTH + 1, HEIGHT);
    assert_int_equal(vf_diagram_enqueue_rasterize(diagram, &raster, &out, NULL), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the regions need 968 bytes");
    vf_diagram_destroy(diagram);

    diagram = diagram_of(cpu, &world, NO_WARP);
    assert_int_equal(vf_diagram_enqueue_locate(diagram, agents, &out, NULL), VF_ERROR_NO_DEVICE);
    vf_diagram_destroy(diagram);

    cl_command_queue unordered =
        clCreateCommandQueue(gpu, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    vf_context *context;
    assert_int_equal(adopt(unordered, &context), VF_ERROR_NO_DEVICE);
    assert_error_says(&record, "runs out of order");
    clReleaseCommandQueue(unordered);
}

static void a_failed_call_keeps_the_old_sites(void **state)
{
    (void)state;
    const scene few = first_sites(9);
    vf_request *request = NULL;
    vf_diagram *diagram = diagram_of_first(9);
    size_t failing = 1;
    for (; !request; failing++) {
        faults->failing_call = faults->calls + failing;
        const vf_status status = vf_diagram_enqueue_set_sites(diagram, sites, NULL, &request);
        faults->failing_call = 0;
        if (status == VF_OK) continue;
        assert_error_says(&record, "returned OpenCL error -5");
        assert_ok(vf_diagram_enqueue_locate(diagram, agents, &out, NULL));
        assert_lookup_is_that_of(&few);
    }
    assert_true(failing > 20);
    assert_ok(vf_request_wait(request));

    for (failing = 1;; failing++) {
        faults->failing_call = faults->calls + failing;
        if (vf_diagram_enqueue_locate(diagram, agents, &out, NULL) == VF_OK) break;
        assert_error_says(&record, "returned OpenCL error -5");
    }
    faults->failing_call = 0;
    assert_lookup_is_that_of(&world);
    vf_diagram_destroy(diagram);
}

static void assert_wait_finds_a_failure(vf_request *request)
{
    faults->failing_call = faults->calls + 1;
    assert_int_equal(vf_request_wait(request), VF_ERROR_DEVICE);
    assert_error_says(&record,
                      "setting the sites failed: clWaitForEvents returned OpenCL error -5");
}

static void sites_that_the_device_lost_give_no_answers_until_they_are_set_again(void **state)
{
    (void)state;
    vf_diagram *diagram = diagram_of_first(9);
    vf_request *request;
    assert_ok(vf_diagram_enqueue_set_sites(diagram, sites, NULL, &request));
    assert_wait_finds_a_failure(request);

    uint32_t regions[COUNT];
    const vf_fields in_memory = {.regions = regions};
    assert_int_equal(vf_diagram_locate(diagram, packed(world.sites, SITES), &in_memory),
                     VF_ERROR_DEVICE);
    assert_error_says(&record, "set them again");
    assert_int_equal(vf_diagram_enqueue_locate(diagram, agents, &out, NULL), VF_ERROR_DEVICE);
    assert_error_says(&record, "set them again");
    vf_raster_options raster = raster_of(WIDTH, HEIGHT);
    for (raster.method = 0; raster.method <= VF_METHOD_JUMP_FLOOD; raster.method++) {
        assert_int_equal(vf_diagram_rasterize(diagram, &raster, &in_memory), VF_ERROR_DEVICE);
        assert_error_says(&record, "set them again");
        assert_int_equal(vf_diagram_enqueue_rasterize(diagram, &raster, &out, NULL),
                         VF_ERROR_DEVICE);
        assert_error_says(&record, "set them again");
    }

    assert_ok(vf_diagram_set_sites(diagram, packed(world.sites, SITES)));
    assert_ok(vf_diagram_enqueue_locate(diagram, agents, &out, NULL));
    assert_lookup_is_that_of(&world);
    vf_diagram_destroy(diagram);
}

// The third sites take the memory of the first.
static void a_failure_of_earlier_sites_spares_those_set_since(void **state)
{
    (void)state;
    vf_diagram *diagram = diagram_of_first(9);
    vf_request *requests[3];
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        assert_ok(vf_diagram_enqueue_set_sites(diagram, sites, NULL, &requests[i]));
    assert_wait_finds_a_failure(requests[0]);
    assert_wait_finds_a_failure(requests[1]);
    assert_ok(vf_request_wait(requests[2]));

    assert_ok(vf_diagram_enqueue_locate(diagram, agents, &out, NULL));
    assert_lookup_is_that_of(&world);
    vf_diagram_destroy(diagram);
}

static vf_cl_crowd crowd_in(cl_mem walkers, const simulation *run)
{
    const size_t size = sizeof(walker);
    return (vf_cl_crowd){.count = run->plan->count,
                         .positions = {walkers, offsetof(walker, at), size},
                         .velocities = {walkers, offsetof(walker, velocity), size},
                         .radii = {walkers, offsetof(walker, radius), size},
                         .speed = 1,
                         .goals = {walkers, offsetof(walker, goal), size},
                         .active = {walkers, offsetof(walker, is_active), 1, size},
                         .holding = {walkers, offsetof(walker, is_holding), 1, size},
                         .map = run->map,
                         .floods = run->floods,
                         .flood_count = run->flood_count,
                         .flood_ids = {walkers, offsetof(walker, flood), 2, size}};
}

static void assert_buffer_holds_walkers(cl_mem buffer, const scenario *plan)
{
    const size_t size = plan->count * sizeof(walker);
    walker *given = new_array(plan->count, sizeof(walker));
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, given, 0, NULL, NULL);
    assert_memory_equal(given, plan->walkers, size);
    free(given);
}

static void a_crowd_steps_in_its_buffer_as_on_the_cpu_unless_an_agent_is_bad(void **state)
{
    (void)state;
    scenario plan = leave_by_door(50, 2);
    simulation here = simulation_new(cpu, &plan), there = simulation_new(adopted, &plan);
    plan.walkers[3].is_holding = true;
    plan.walkers[4].flood = -1;
    plan.walkers[5] = (walker){.at = {NAN, 0}};
    cl_mem buffer = buffer_of(plan.walkers, plan.count * sizeof(walker));
    const vf_crowd in_memory = crowd_of(&here, plan.walkers);
    vf_cl_crowd in_buffer = crowd_in(buffer, &there);
    const vf_edit hut = {VF_PLACE_OBSTACLE, 1, .area = {11, 5, 12, 8}};
    for (int i = 0; i < 20; i++) {
        const float seconds = i == 5 ? 0 : 0.2f;
        assert_ok(vf_crowd_step(cpu, &in_memory, i, seconds));
        assert_ok(vf_crowd_enqueue_step(adopted, &in_buffer, i, seconds, NULL, NULL));
        if (i == 9) assert_ok(vf_map_edit(here.map, &hut, 1) | vf_map_edit(there.map, &hut, 1));
    }
    assert_buffer_holds_walkers(buffer, &plan);

    vf_request *request;
    in_buffer.active = (vf_cl_column){0};
    assert_ok(vf_crowd_enqueue_step(adopted, &in_buffer, 0, 0.1f, NULL, &request));
    assert_int_equal(vf_request_wait(request), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "agent 5 has a position");
    in_buffer.count++;
    assert_int_equal(vf_crowd_enqueue_step(adopted, &in_buffer, 0, 0.1f, NULL, &request),
                     VF_ERROR_ARGUMENT);
    assert_error_says(&record, "the positions need");
    assert_buffer_holds_walkers(buffer, &plan);

    clReleaseMemObject(buffer);
    simulation_free(&here);
    simulation_free(&there);
    scenario_free(&plan);
}

static void nothing_is_left_behind(void **state)
{
    (void)state;
    vf_context_destroy(adopted);
    adopted = NULL;
    assert_int_equal(record.bytes, 0);
    assert_int_equal(faults->live_objects, 1); // The event that a test released for itself.
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_get_the_bytes_of_the_cpu),
        cmocka_unit_test(radii_in_a_buffer_weigh_the_sites_and_a_bad_one_is_named),
        cmocka_unit_test(armies_in_buffers_find_whom_the_cpu_finds),
        cmocka_unit_test(buffers_get_the_counts_and_the_owners_of_the_cpu),
        cmocka_unit_test(in_buffers_a_bad_reach_finds_nothing_and_sizes_are_refused),
        cmocka_unit_test(a_bad_team_and_a_short_column_are_named),
        cmocka_unit_test(a_frame_is_at_most_eight_launches_and_reads_nothing_back),
        cmocka_unit_test(calls_return_while_their_events_are_pending),
        cmocka_unit_test(a_bad_site_is_reported_by_the_wait_and_is_inactive),
        cmocka_unit_test(a_region_raster_cannot_be_measured_from_sites_in_a_buffer),
        cmocka_unit_test(mistakes_are_refused_at_once),
        cmocka_unit_test(a_failed_call_keeps_the_old_sites),
        cmocka_unit_test(sites_that_the_device_lost_give_no_answers_until_they_are_set_again),
        cmocka_unit_test(a_failure_of_earlier_sites_spares_those_set_since),
        cmocka_unit_test(a_crowd_steps_in_its_buffer_as_on_the_cpu_unless_an_agent_is_bad),
        cmocka_unit_test(nothing_is_left_behind),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
