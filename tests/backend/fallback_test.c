// What auto and OpenCL do when a device fails, or is too small.
#include "backend/faults.h"
#include "support/crowds.h"
#include "terrain/world.h"

#include <string.h>

static void auto_takes_a_gpu_that_passes_its_test(void **state)
{
    (void)state;
    vf_context *context = prepared_context(options_with(PLAN(0), VF_BACKEND_AUTO));
    size_t count;
    vf_device_info devices[1];
    assert_int_equal(vf_context_devices(context, devices, 0, &count), VF_ERROR_LIMIT);
    assert_ok(vf_context_devices(context, devices, 1, &count));
    assert_true(count == 1 && devices->is_gpu && devices->is_chosen);
    assert_string_equal(devices->name, vf_context_backend(context).name);

    faults->launches = 0;
    assert_works(context);
    assert_true(faults->launches > 0);
    assert_runs_on(context, VF_BACKEND_OPENCL, "passed the known-answer test");
    destroy_without_leaks(context);
}

static void auto_keeps_a_small_batch_on_the_cpu(void **state)
{
    (void)state;
    vf_context_options options = options_with(PLAN(0), VF_BACKEND_AUTO);
    options.gpu_latency = 12; // Between the two batches' times, with or without a sanitizer.
    vf_context *context = prepared_context(options);
    vf_diagram *diagram = diagram_of(context, &world, bends);
    assert_answers_as_the_cpu_does(diagram, LOOKUP);
    assert_ok(vf_diagram_set_sites(diagram, packed(world.sites, 5)));
    uint32_t region;
    faults->calls = 0;
    const uint32_t calls_before = vf_context_device_calls(context);
    assert_ok(
        vf_diagram_locate(diagram, packed(&world.sites[3], 1), &(vf_fields){.regions = &region}));
    assert_int_equal(faults->calls, 0);
    assert_int_equal(vf_context_device_calls(context), calls_before);

    assert_ok(vf_diagram_set_sites(diagram, packed(world.sites, world.count)));
    assert_answers_as_the_cpu_does(diagram, LOOKUP);
    assert_true(faults->calls > 0);
    assert_int_equal(vf_context_device_calls(context), calls_before + 1);
    vf_diagram_destroy(diagram);
    destroy_without_leaks(context);
}

static void auto_weighs_terrain_tiles_and_runs_large_ones_in_chunks(void **state)
{
    (void)state;
    vf_context *context =
        prepared_context(options_with(PLAN(.max_buffer_size = 800000), VF_BACKEND_AUTO));
    vf_terrain_options options = small_world(1);
    options.plan_size = 32;
    options.region_size = 6000;
    vf_terrain *on_device = terrain_of(context, &options), *on_cpu = terrain_of(cpu, &options);
    static float given[500 * 500], known[500 * 500];
    const vf_tile small = {.grid = {.width = 2, .height = 2}},
                  large = {.grid = {.width = 500, .height = 500}};
    faults->launches = 0;
    assert_ok(vf_terrain_tile(on_device, &small, &(vf_terrain_layers){.heights = given}));
    assert_int_equal(faults->launches, 0);

    assert_ok(vf_terrain_tile(on_device, &large, &(vf_terrain_layers){.heights = given}));
    assert_ok(vf_terrain_tile(on_cpu, &large, &(vf_terrain_layers){.heights = known}));
    assert_true(faults->launches >= 2 && record.warnings == 0);
    assert_memory_equal(given, known, sizeof known);
    vf_terrain_destroy(on_cpu);
    vf_terrain_destroy(on_device);
    destroy_without_leaks(context);
}

static void without_a_good_device_auto_takes_the_cpu_and_opencl_fails(void **state)
{
    (void)state;
    const struct {
        const char *loader;
        loader_faults planned;
        const char *reason;
    } cases[] = {
        {"no-such-loader", {0}, "no-such-loader could not be opened"},
        {"libm.so.6", {0}, "has no clGetPlatformIDs"},
        {FAULTY_LOADER, {.has_no_platform = true}, "no OpenCL platform"},
        {FAULTY_LOADER, {.failing_call = 1}, "clCreateContext returned OpenCL error -5"},
        {FAULTY_LOADER, {.cannot_build = true}, "the kernels did not build"},
        {FAULTY_LOADER,
         {.garbles_results = true},
         "the known-answer test failed: it got the lookups"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vf_context_options options = options_with(&cases[i].planned, VF_BACKEND_AUTO);
        options.opencl_loader = cases[i].loader;
        vf_context *context = prepared_context(options);
        assert_runs_on(context, VF_BACKEND_CPU, cases[i].reason);
        assert_works(context);
        assert_int_equal(record.errors, 0);
        destroy_without_leaks(context);

        options = options_with(&cases[i].planned, VF_BACKEND_OPENCL);
        options.opencl_loader = cases[i].loader;
        assert_int_equal(vf_context_create(&options, &context), VF_ERROR_NO_DEVICE);
        assert_error_says(&record, cases[i].reason);
        assert_null(context);
        destroy_without_leaks(context);
    }
}

static void auto_passes_over_a_cpu_device_and_opencl_takes_it(void **state)
{
    (void)state;
    vf_context *context = prepared_context(options_with(PLAN(.is_a_cpu = true), VF_BACKEND_AUTO));
    assert_runs_on(context, VF_BACKEND_CPU, "no GPU");
    size_t count;
    vf_device_info device;
    assert_ok(vf_context_devices(context, &device, 1, &count));
    assert_non_null(strstr(device.verdict, "not a GPU"));
    destroy_without_leaks(context);

    context = prepared_context(options_with(PLAN(.is_a_cpu = true), VF_BACKEND_OPENCL));
    assert_runs_on(context, VF_BACKEND_OPENCL, "chosen");
    destroy_without_leaks(context);
}

// How many OpenCL calls a query makes on a new diagram, in a new context.
static size_t calls_made_by(query asked)
{
    vf_context *context = prepared_context(options_with(PLAN(0), VF_BACKEND_OPENCL));
    vf_diagram *diagram = diagram_of(context, &world, bends);
    faults->calls = 0;
    assert_answers_as_the_cpu_does(diagram, asked);
    const size_t calls = faults->calls;
    vf_diagram_destroy(diagram);
    destroy_without_leaks(context);
    return calls;
}

static void auto_finishes_on_the_cpu_when_the_gpu_fails_in_a_call(void **state)
{
    (void)state;
    for (query asked = 0; asked < QUERY_COUNT; asked++) {
        const size_t calls = calls_made_by(asked);
        const size_t failing[] = {1, calls / 2, calls - 1};
        for (size_t i = 0; i < COUNT_OF(failing); i++) {
            vf_context *context = prepared_context(options_with(PLAN(0), VF_BACKEND_AUTO));
            vf_diagram *diagram = diagram_of(context, &world, bends);
            faults->failing_call = faults->calls + failing[i];
            assert_answers_as_the_cpu_does(diagram, asked);
            assert_runs_on(context, VF_BACKEND_CPU, "OpenCL error -5");

            faults->launches = 0;
            assert_works(context);
            assert_true(faults->launches == 0 && record.warnings == 1 && record.errors == 0);
            vf_diagram_destroy(diagram);
            destroy_without_leaks(context);
        }
    }
}

static void opencl_reports_each_failed_call_and_then_works_again(void **state)
{
    (void)state;
    // Small buffers make two chunks of a call, and so use both queues.
    vf_context *context =
        prepared_context(options_with(PLAN(.max_buffer_size = 30000), VF_BACKEND_OPENCL));
    answers given = answers_new(AGENTS);
    for (query asked = 0; asked < QUERY_COUNT; asked++) {
        size_t failing = 1;
        for (vf_status status = VF_ERROR_DEVICE; status != VF_OK; failing++) {
            vf_diagram *diagram = diagram_of(context, &world, bends);
            faults->failing_call = faults->calls + failing;
            status = ask(diagram, asked, &given);
            faults->failing_call = 0;
            if (status != VF_OK) {
                assert_int_equal(status, VF_ERROR_DEVICE);
                assert_error_says(&record, "returned OpenCL error -5");
                assert_answers_as_the_cpu_does(diagram, asked);
            }
            vf_diagram_destroy(diagram);
        }
        assert_true(failing > 50);
    }
    answers_free(&given);
    destroy_without_leaks(context);
}

static void work_larger_than_the_devices_buffers_runs_in_chunks(void **state)
{
    (void)state;
    vf_context *context =
        prepared_context(options_with(PLAN(.max_buffer_size = 7000), VF_BACKEND_OPENCL));
    vf_diagram *diagram = diagram_of(context, &world, bends);
    assert_answers_as_the_cpu_does(diagram, LOOKUP);
    assert_answers_as_the_cpu_does(diagram, EXACT_RASTER);
    assert_answers_as_the_cpu_does(diagram, NEAREST);

    answers given = answers_new(AGENTS);
    assert_int_equal(ask(diagram, JUMP_FLOOD, &given), VF_ERROR_LIMIT);
    assert_error_says(&record, "the device's limit is 7000");
    answers_free(&given);
    vf_diagram_destroy(diagram);
    destroy_without_leaks(context);
}

static void a_family_that_fails_later_loses_auto_its_gpu_and_fails_the_call_of_opencl(void **state)
{
    (void)state;
    for (vf_backend backend = VF_BACKEND_AUTO; backend <= VF_BACKEND_OPENCL; backend += 2) {
        const vf_context_options options = options_with(PLAN(0), backend);
        vf_context *context;
        assert_ok(vf_context_create(&options, &context));
        assert_ok(vf_context_prepare(context, VF_LOOKUP_KERNELS));
        faults->garbles_results = true;
        const vf_status status = vf_context_prepare(context, VF_NEARBY_KERNELS);
        faults->garbles_results = false;
        if (backend == VF_BACKEND_AUTO) {
            assert_true(status == VF_OK && record.warnings == 1);
            assert_runs_on(context, VF_BACKEND_CPU, "it got the nearest enemy wrong");
        } else {
            assert_int_equal(status, VF_ERROR_DEVICE);
            assert_error_says(&record, "it got the nearest enemy wrong");
        }
        assert_works(context);
        destroy_without_leaks(context);
    }
}

static void the_known_answers_catch_a_fault_in_the_paths_that_many_sites_take(void **state)
{
    (void)state;
    const char *const faults_in_source[][2] = {
        {"try_site(&nearest, index, point, cell.y);", "//"},
        {"(low - other)]", "(low - low  )]"},
        {"site_by_id(TREE, list[i])", "site_by_id(TREE, list[0])"},
    };
    for (size_t i = 0; i < COUNT_OF(faults_in_source); i++) {
        const vf_context_options options = options_with(
            PLAN(.miscompiles = {faults_in_source[i][0], faults_in_source[i][1]}), VF_BACKEND_AUTO);
        vf_context *context;
        assert_ok(vf_context_create(&options, &context));
        assert_ok(vf_context_prepare(context, VF_BORDER_KERNELS));
        assert_runs_on(context, VF_BACKEND_CPU, "the known-answer test failed: it got");
        destroy_without_leaks(context);
    }
}

static void the_cpu_takes_over_a_step_that_fails_and_nobody_moves_twice(void **state)
{
    (void)state;
    vf_context *context = prepared_context(options_with(PLAN(0), VF_BACKEND_AUTO));
    assert_ok(vf_context_prepare(context, VF_CROWD_KERNELS));
    scenario given = leave_by_door(2000, 4), known = leave_by_door(2000, 4);
    simulation on_device = simulation_new(context, &given), on_cpu = simulation_new(cpu, &known);
    faults->launches = 0;
    for (int i = 0; i < 3; i++) {
        if (i == 1) faults->failing_call = faults->calls + 20;
        assert_ok(step_simulation(&on_device, 0.1f));
        assert_ok(step_simulation(&on_cpu, 0.1f));
        assert_memory_equal(given.walkers, known.walkers, given.count * sizeof(walker));
    }
    assert_true(faults->launches > 0 && record.warnings == 1);
    simulation_free(&on_device);
    simulation_free(&on_cpu);
    scenario_free(&given);
    scenario_free(&known);
    destroy_without_leaks(context);
}

static void auto_keeps_its_gpu_after_a_call_that_is_too_large_for_it(void **state)
{
    (void)state;
    vf_context *context =
        prepared_context(options_with(PLAN(.max_buffer_size = 800000), VF_BACKEND_AUTO));
    vf_diagram *on_device = diagram_of(context, &world, NO_WARP),
               *on_cpu = diagram_of(cpu, &world, NO_WARP);
    vf_raster_options raster = raster_of(500, 500);
    raster.method = VF_METHOD_JUMP_FLOOD;
    answers given = answers_of_raster(on_device, &raster),
            known = answers_of_raster(on_cpu, &raster);
    assert_same_bytes(&given, &known);
    answers_free(&known);
    answers_free(&given);
    vf_diagram_destroy(on_cpu);
    vf_diagram_destroy(on_device);
    assert_true(record.warnings == 1 && record.errors == 0);
    assert_runs_on(context, VF_BACKEND_OPENCL, "chosen");
    destroy_without_leaks(context);
}

static void a_device_that_rounds_loosely_gives_the_same_bytes(void **state)
{
    (void)state;
    vf_context *context =
        prepared_context(options_with(PLAN(.rounds_loosely = true), VF_BACKEND_OPENCL));
    assert_works(context);

    scene tiny = scene_from_case("tiny_scale.csv");
    const vf_raster_options raster = raster_of(40, 40);
    vf_diagram *on_device = diagram_of(context, &tiny, NO_WARP);
    vf_diagram *on_cpu = diagram_of(cpu, &tiny, NO_WARP);
    answers given = answers_of_raster(on_device, &raster),
            known = answers_of_raster(on_cpu, &raster);
    assert_same_bytes(&given, &known);
    answers_free(&known);
    answers_free(&given);
    vf_diagram_destroy(on_cpu);
    vf_diagram_destroy(on_device);
    scene_free(&tiny);
    destroy_without_leaks(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_takes_a_gpu_that_passes_its_test),
        cmocka_unit_test(auto_keeps_a_small_batch_on_the_cpu),
        cmocka_unit_test(auto_weighs_terrain_tiles_and_runs_large_ones_in_chunks),
        cmocka_unit_test(without_a_good_device_auto_takes_the_cpu_and_opencl_fails),
        cmocka_unit_test(auto_passes_over_a_cpu_device_and_opencl_takes_it),
        cmocka_unit_test(auto_finishes_on_the_cpu_when_the_gpu_fails_in_a_call),
        cmocka_unit_test(opencl_reports_each_failed_call_and_then_works_again),
        cmocka_unit_test(work_larger_than_the_devices_buffers_runs_in_chunks),
        cmocka_unit_test(a_family_that_fails_later_loses_auto_its_gpu_and_fails_the_call_of_opencl),
        cmocka_unit_test(the_known_answers_catch_a_fault_in_the_paths_that_many_sites_take),
        cmocka_unit_test(the_cpu_takes_over_a_step_that_fails_and_nobody_moves_twice),
        cmocka_unit_test(auto_keeps_its_gpu_after_a_call_that_is_too_large_for_it),
        cmocka_unit_test(a_device_that_rounds_loosely_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, set_up_group, tear_down_group);
}
