#include "backend/self_test.h"

#include "backend/snapshots.h"
#include "base/host_setup.h"
#include "base/random.h"
#include "cpu/backend.h"
#include "opencl/backend.h"
#include "operation/grids.h"

enum {
    SITE_COUNT = 400, // Enough for several groups to sort.
    TESTED_SIDE = 20, // Of the square of pixels, and of as many agents.
    TILE_SIZE = 64,
    TIMED_SIDE = 256,
    TIMINGS = 3,
    RESULT_SIZE = 3 * sizeof(float), // Of a pixel or an agent.
    STAGING_SIZE = 1 << 16,
    GROUND_SIDE = 1 << VF_BIN_BITS, // In cells, so there is one bin.
    LONG_LOOP = 70000,              // Mesa's llvmpipe ends every loop after 65,535 turns in all.
};

typedef enum test_case {
    LOOKUP,
    RASTER,
    TEAM_RASTER,
    BORDERS,
    NEAREST_ENEMY,
    NEAREST_ENEMIES,
    JUMP_FLOOD,
    GROUND,
    CROWD,
    CASE_COUNT
} test_case;

// The first case of each family is also timed.
static const struct {
    const char *name;
    vf_family family;
} test_cases[CASE_COUNT] = {
    [LOOKUP] = {"lookups", VF_LOOKUP_FAMILY},
    [RASTER] = {"exact raster", VF_LOOKUP_FAMILY},
    [TEAM_RASTER] = {"team raster", VF_LOOKUP_FAMILY},
    [BORDERS] = {"border distances", VF_BORDER_FAMILY},
    [NEAREST_ENEMY] = {"nearest enemy", VF_NEARBY_FAMILY},
    [NEAREST_ENEMIES] = {"nearest enemies", VF_NEARBY_FAMILY},
    [JUMP_FLOOD] = {"jump flood", VF_JUMP_FLOOD_FAMILY},
    [GROUND] = {"terrain", VF_TERRAIN_FAMILY},
    [CROWD] = {"crowd's step", VF_CROWD_FAMILY},
};

typedef struct self_test {
    vf_host host;
    vf_simd simd;
    vf_family family;
    vf_stream stream;
    vf_device_status *outcome;

    // The scene, which lies in the square from 0 to `side`.
    uint32_t side;
    vf_snapshot *snapshot;
    vf_pinned agents, results;
    float centres[TIMED_SIDE + 2 * VF_CANVAS_PADDING];
    vf_pair cells[VF_PLANE_COUNT * GROUND_SIDE * GROUND_SIDE];
    vf_ground ground;
    vf_device_copy ground_on_device, walls_on_device, aims_on_device;
    vf_crowd crowd;
    vf_guide guide;
} self_test;

static const vf_stroke strokes[] = {
    {{0, 0}, {1, 3}, 0.1f, 0.25f, 4, 1.5f, 0.2f, 0.1f, 0.05f, 0.1f, 0.1f, VF_STROKE_RIVER},
    {{4, 1}, {-4, 2}, 0.05f, 0.2f, 5, 1, 0.4f, 0.3f, 0.1f, 0, 0, VF_STROKE_ROAD}};
static const uint32_t bins[] = {2, 4, 0, 1};

// A weighted family has the cases of its plain one, in scenes with radii.
static bool has_case(const self_test *test, test_case which)
{
    const vf_family first =
        vf_is_weighted_family(test->family) ? VF_WEIGHTED_LOOKUP_FAMILY : VF_LOOKUP_FAMILY;
    return test_cases[which].family == test->family - first;
}

static bool is_sound(const self_test *test)
{
    return test->outcome->status == VF_OK;
}

static void check_memory(self_test *test, bool is_there)
{
    if (!is_there) VF_NOTE_FAILURE(test->outcome, VF_ERROR_MEMORY, "out of memory");
}

// Whole numbers make true ties and repeats, and the floats beside them make near-ties.
static void scatter(vf_random *random, uint32_t side, vf_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float x = vf_random_fraction(random) * (float)side;
        const float y = vf_random_fraction(random) * (float)side;
        if (i % 4 == 0 || side == TIMED_SIDE)
            points[i] = (vf_point){x, y};
        else if (i % 4 == 3)
            points[i] = (vf_point){points[i - 1].x * (1 + 0x1p-23f), points[i - 1].y};
        else
            points[i] = (vf_point){floorf(x), floorf(y)};
    }
    points[count - 1] = (vf_point){VF_MAX_COORDINATE, VF_MIN_COORDINATE};
}

static void make_ground(self_test *test, vf_random *random)
{
    for (size_t i = 0; i < VF_COUNT_OF(test->cells); i++) {
        test->cells[i].first = vf_random_fraction(random);
        test->cells[i].second = vf_random_fraction(random);
    }
    const float cells_per_metre = (float)GROUND_SIDE / (float)test->side;
    const vf_ground_shape shape = {GROUND_SIDE,       GROUND_SIDE,      1,
                                   cells_per_metre,   .min_height = -1, .max_height = 2,
                                   .inverse_beach = 3};
    test->ground = (vf_ground){shape, test->cells, strokes, bins};
    for (uint32_t i = 0; i < VF_DETAIL_OCTAVES; i++)
        test->ground.shape.octaves[i] = (vf_octave){0.1f * (float)(1 << i), {0.1f, 0.7f}, i};
}

static void open_scene(self_test *test, uint32_t side, uint32_t site_count, float amplitude)
{
    const size_t count = (size_t)side * side;
    vf_device *device = test->stream.device;
    vf_device_pin(device, count * sizeof(vf_point), &test->agents, test->outcome);
    vf_device_pin(device, count * RESULT_SIZE, &test->results, test->outcome);
    vf_noise noise;
    vf_noise_for(&test->host, (vf_warp){amplitude, 7, 2, 1}, &noise);
    test->snapshot = vf_snapshot_create(&test->host, test->simd, &noise);
    check_memory(test, test->snapshot);
    if (!is_sound(test)) return;

    test->side = side;
    for (size_t i = 0; i < VF_COUNT_OF(test->centres); i++)
        test->centres[i] = vf_clamped((float)i - VF_CANVAS_PADDING, 0, (float)side - 1) + 0.5f;
    vf_random random = {1};
    vf_point sites[SITE_COUNT], *agents = (vf_point *)test->agents.memory;
    uint8_t teams[SITE_COUNT];
    for (size_t id = 0; id < SITE_COUNT; id++) teams[id] = (uint8_t)(id % 3);
    float radii[SITE_COUNT]; // Whole numbers tie again, and hide some sites.
    for (size_t id = 0; id < SITE_COUNT; id++)
        radii[id] = id % 4 ? (float)(id % 3) : (float)id / SITE_COUNT;
    radii[site_count - 1] = VF_MAX_COORDINATE / 2;
    const vf_roster roster = {.teams = {teams, 1, 0},
                              .radii = {vf_is_weighted_family(test->family) ? radii : NULL, 0}};
    scatter(&random, side, sites, site_count);
    scatter(&random, side, agents, count);
    agents[0].x = NAN;
    make_ground(test, &random);
    check_memory(
        test, vf_snapshot_set_sites(test->snapshot, (vf_rect){0, 0, (float)side, (float)side},
                                    (vf_points){&sites->x, site_count, 0}, roster, true) == VF_OK);
}

static void release_copy(const self_test *test, vf_device_copy *copy)
{
    vf_device_release_buffers(test->stream.device, copy->buffers, VF_COUNT_OF(copy->buffers));
    copy->is_current = false;
}

static void close_scene(self_test *test)
{
    if (test->snapshot) release_copy(test, &test->snapshot->device);
    release_copy(test, &test->ground_on_device);
    release_copy(test, &test->walls_on_device);
    release_copy(test, &test->aims_on_device);
    vf_snapshot_destroy(test->snapshot);
    vf_device_unpin(test->stream.device, test->results.memory);
    vf_device_unpin(test->stream.device, test->agents.memory);
}

static vf_aim aim_from(const void *field, vf_cell_xy place, uint32_t quarter)
{
    (void)field;
    return (vf_aim){{(float)place.y * 7, (float)quarter * 5}, 2 + (uint32_t)place.x};
}

// As many agents as the results hold, after the first, which is NaN. Each has the next as its
// velocity. Their map has two by two cells, of which one is a wall.
static vf_operation crowd_step_for(self_test *test, size_t count, void *results)
{
    static const uint32_t columns[] = {~0u, ~3u, ~0u, ~1u, ~0u, ~3u, ~0u, ~2u, ~0u};
    static const vf_cell_rect cells = {{0, 0}, {1, 1}};
    vf_point *points = (vf_point *)test->agents.memory;
    const float size = 0.5f * (float)test->side;
    test->crowd = (vf_crowd){count * RESULT_SIZE / sizeof(vf_motion),
                             {&points[1].x, 0},
                             {&points[2].x, 0},
                             .radius = 0.4f,
                             .speed = 2};
    test->guide = (vf_guide){NULL, aim_from, &test->aims_on_device, &cells};
    const vf_walls walls = {{{0, 0}, size, 0, 1 / size, 2, 2, 1, 5, 2}, columns};
    const vf_crowd_ground ground = {
        &test->host, walls, VF_COUNT_OF(columns), &test->walls_on_device, &test->guide, 1};
    return (vf_operation){VF_STEP_CROWD,
                          .stepping = {&test->crowd, points + 1, ground, 7, 0.1f, results}};
}

// The case, about the scene's first `rows` of pixels or as many agents.
static vf_operation operation_for(self_test *test, test_case which, uint32_t rows, void *results)
{
    const size_t count = (size_t)test->side * rows;
    const vf_fields out = {results, (float *)results + count,
                           which == BORDERS ? (float *)results + 2 * count : NULL};
    const vf_points agents = {(const float *)test->agents.memory, count, 0};
    const float *centres = test->centres + VF_CANVAS_PADDING;
    const vf_rect area = {0, 0, (float)test->side, (float)rows};
    vf_canvas canvas = {test->side,
                        rows,
                        centres,
                        centres,
                        test->side,
                        out,
                        .flood_transform = vf_pixel_transform_for(area, test->side, rows),
                        .flood_passes = VF_ALL_PASSES};
    vf_nearby nearby = {.query = {agents, .reach = VF_MAX_REACH, .teams = VF_ALL_TEAMS - 1},
                        .ranks = {1, out.regions, out.distances}};

    switch (which) {
    case LOOKUP:
        return (vf_operation){VF_LOCATE, test->snapshot,
                              .lookup = {agents, out,
                                         .counts = test->side == TESTED_SIDE
                                                       ? (uint32_t *)results + 2 * count
                                                       : NULL}};
    case RASTER:
    case BORDERS: break;
    case TEAM_RASTER:
        canvas.out = (vf_fields){0};
        canvas.owners = results;
        canvas.reach = 0.5f;
        break;
    case JUMP_FLOOD: canvas.method = VF_METHOD_JUMP_FLOOD; break;
    case NEAREST_ENEMIES:
        nearby.query = (vf_query){{test->snapshot->sites.data, test->snapshot->site_count, 0},
                                  VF_ENEMIES,
                                  .reach = 2,
                                  .teams = VF_ALL_TEAMS};
        nearby.ranks = (vf_ranks){3, results, NULL};
        return (vf_operation){VF_FIND_NEAREST, test->snapshot, .nearby = nearby};
    case NEAREST_ENEMY: return (vf_operation){VF_FIND_NEAREST, test->snapshot, .nearby = nearby};
    case CROWD: return crowd_step_for(test, count, results);
    default:
        return (vf_operation){VF_SAMPLE_GROUND,
                              .sampling = {&test->ground,
                                           VF_COUNT_OF(strokes),
                                           VF_COUNT_OF(bins),
                                           &test->ground_on_device,
                                           {centres, centres, test->side, rows, false, results,
                                            (vf_weights *)out.distances, NULL, NULL}}};
    }
    return (vf_operation){VF_RASTERIZE, test->snapshot, .canvas = canvas};
}

_Static_assert(SITE_COUNT <= TESTED_SIDE * TESTED_SIDE, "three ranks a site fit in the results");

static void end_run(self_test *test, vf_run *run)
{
    if (vf_run_end(run) != VF_OK && is_sound(test)) *test->outcome = run->outcome;
}

// As in a frame, the sites are indexed first.
static void run_on_device(self_test *test, const vf_operation *operation)
{
    test->snapshot->device.is_current = false;
    vf_run run = vf_run_begin(&test->stream, NULL);
    vf_opencl_run(&run, operation);
    end_run(test, &run);
}

static void run_on_cpu(self_test *test, const vf_operation *operation)
{
    check_memory(test, vf_cpu_run(&test->host, test->simd, operation) == VF_OK);
}

static void compare_answers(self_test *test, test_case which)
{
    _Alignas(float) char known[TESTED_SIDE * TESTED_SIDE * RESULT_SIZE] = {0};
    char *given = memset(test->results.memory, 0, sizeof known);
    const vf_operation on_cpu = operation_for(test, which, TESTED_SIDE, known);
    const vf_operation on_device = operation_for(test, which, TESTED_SIDE, given);
    run_on_cpu(test, &on_cpu);
    run_on_device(test, &on_device);
    if (memcmp(known, given, sizeof known) != 0)
        VF_NOTE_FAILURE(test->outcome, VF_ERROR_DEVICE, "it got the %s wrong",
                        test_cases[which].name);
}

// A search among hard sites can take any number of steps, so no bound on loops is safe.
static void run_long_loop(self_test *test)
{
    const uint32_t turns = LONG_LOOP;
    uint32_t known = 1, given = 0;
    for (uint32_t i = 0; i < turns; i++) known = vf_loop_step(known);

    vf_run run = vf_run_begin(&test->stream, NULL);
    const vf_array_view result = vf_results_in(&given, NULL, sizeof given);
    cl_mem buffer = vf_run_output(&run, VF_REGIONS, result, 1);
    VF_LAUNCH(&run, VF_RUN_LONG_LOOP, 1, VF_ARG(turns), VF_BUFFER(buffer));
    vf_run_deliver(&run, result, buffer, (vf_placement){0, 1, 1, 1});
    end_run(test, &run);
    if (given != known)
        VF_NOTE_FAILURE(test->outcome, VF_ERROR_DEVICE, "its driver cuts long loops short");
}

static void test_family(self_test *test)
{
    if (test->family == VF_LOOKUP_FAMILY) run_long_loop(test);
    // The first scene asks the tree, the second has long lists, and the third has short ones.
    static const uint32_t site_counts[] = {SITE_COUNT, 60, 12};
    for (size_t i = 0; i < VF_COUNT_OF(site_counts) && is_sound(test); i++) {
        open_scene(test, TESTED_SIDE, site_counts[i], (float)(i % 2));
        for (test_case which = 0; which < CASE_COUNT && is_sound(test); which++)
            if (has_case(test, which)) compare_answers(test, which);
        close_scene(test);
    }
}

// Moves the timed scene's agents to the device, and nothing else.
static void upload_agents(self_test *test, const vf_operation *unused)
{
    (void)unused;
    vf_run run = vf_run_begin(&test->stream, NULL);
    vf_run_input(&run, VF_AGENTS, vf_results_in(test->agents.memory, NULL, 1), 0,
                 test->agents.size);
    end_run(test, &run);
}

static double least_time(self_test *test, void (*run)(self_test *, const vf_operation *),
                         const vf_operation *operation)
{
    double least = INFINITY;
    for (int i = 0; i < TIMINGS; i++) {
        const double start = vf_nanoseconds();
        run(test, operation);
        least = fmin(least, vf_nanoseconds() - start);
    }
    return least;
}

static void measure_rates(self_test *test, test_case which, vf_rates *rates)
{
    const vf_operation small = operation_for(test, which, 1, test->results.memory);
    const vf_operation large = operation_for(test, which, TIMED_SIDE, test->results.memory);
    const double on_cpu = least_time(test, run_on_cpu, &large);
    const double on_device = least_time(test, run_on_device, &large);
    const vf_workload work = vf_workload_of(&large);

    rates->cpu_unit = on_cpu / work.cpu_work;
    rates->device_call = least_time(test, run_on_device, &small);
    rates->device_byte = least_time(test, upload_agents, NULL) / (double)test->agents.size;
    rates->device_unit = fmax(on_device - rates->device_call - work.bytes * rates->device_byte, 0) /
                         work.device_work;
    rates->cpu_drift = 1;
    rates->device_drift = 1;
}

static void time_family(self_test *test, vf_rates *rates)
{
    test_case first = 0;
    while (!has_case(test, first)) first++;
    open_scene(test, TIMED_SIDE, SITE_COUNT, 1);
    if (is_sound(test)) measure_rates(test, first, rates);
    close_scene(test);
}

void vf_run_self_test(vf_device *device, vf_family family, vf_simd simd, vf_rates *rates,
                      vf_device_status *outcome)
{
    self_test test = {.simd = simd, .family = family, .outcome = outcome};
    vf_host_prepare(&(vf_context_options){.threads = 1}, &test.host);
    vf_host_start(&test.host);
    vf_stream_open(&test.stream, device, NULL, STAGING_SIZE, outcome);
    test.stream.tile_size = TILE_SIZE;
    if (is_sound(&test)) test_family(&test);
    test.stream.tile_size = VF_SORT_TILE;
    if (is_sound(&test) && rates) time_family(&test, rates);
    vf_stream_close(&test.stream);
    vf_host_stop(&test.host);
}
