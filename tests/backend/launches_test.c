// How calls are cut into launches and transfers.
#include "backend/faults.h"
#include "support/army.h"

#include <string.h>

static void kernels_work_in_groups_of_any_size_that_the_device_allows(void **state)
{
    (void)state;
    vf_context *context =
        prepared_context(options_with(PLAN(.max_group_size = 24), VF_BACKEND_OPENCL));
    assert_works(context);
    assert_int_equal(faults->largest_group, 16);
    destroy_without_leaks(context);
}

static void a_small_gpu_gets_short_launches_and_the_same_bytes(void **state)
{
    (void)state;
    vf_context *context =
        prepared_context(options_with(PLAN(.compute_units = 1), VF_BACKEND_OPENCL));
    vf_diagram *on_device = diagram_of(context, &world, NO_WARP),
               *on_cpu = diagram_of(cpu, &world, NO_WARP);
    vf_raster_options raster = raster_of(1500, 1000);
    raster.flood_passes = 2;
    const size_t count = (size_t)raster.width * raster.height;
    uint32_t *given = new_array(count, sizeof *given), *known = new_array(count, sizeof *known);
    for (raster.method = 0; raster.method <= VF_METHOD_JUMP_FLOOD; raster.method++) {
        assert_ok(vf_diagram_rasterize(on_device, &raster, &(vf_fields){.regions = given}));
        assert_ok(vf_diagram_rasterize(on_cpu, &raster, &(vf_fields){.regions = known}));
        assert_memory_equal(given, known, count * sizeof *known);
    }
    assert_in_range(faults->most_items, 1 << 19, 1 << 20);
    free(known);
    free(given);
    vf_diagram_destroy(on_cpu);
    vf_diagram_destroy(on_device);
    destroy_without_leaks(context);
}

static void sites_that_stand_still_keep_their_index_and_their_grid(void **state)
{
    (void)state;
    vf_context *context = prepared_context(options_with(PLAN(0), VF_BACKEND_OPENCL));
    vf_diagram *diagram = diagram_of(context, &world, bends);
    assert_answers_as_the_cpu_does(diagram, LOOKUP);
    faults->launches = 0;
    assert_answers_as_the_cpu_does(diagram, LOOKUP);
    assert_int_equal(faults->launches, 3); // Two passes, and the borders.

    answers other = answers_new(AGENTS);
    assert_ok(vf_diagram_set_sites(diagram, packed(world.sites + 1, world.count - 1)));
    assert_ok(ask(diagram, LOOKUP, &other));
    assert_ok(vf_diagram_set_sites(diagram, packed(world.sites, world.count)));
    assert_answers_as_the_cpu_does(diagram, LOOKUP);
    answers_free(&other);
    vf_diagram_destroy(diagram);
    destroy_without_leaks(context);
}

// The bytes of a frame: agents in structs, their regions, the counts, and a window of a texture.
typedef struct frame {
    unit agents[AGENTS];
    uint32_t regions[AGENTS], counts[200];
    float texture[40][64];
} frame;

static void play(vf_context *context, frame *state)
{
    memset(state, 0, sizeof *state);
    rng seeded = {3};
    for (size_t i = 0; i < AGENTS; i++) state->agents[i].at = rng_point(&seeded, world.bounds);
    vf_diagram *diagram = diagram_of(context, &world, bends);
    assert_ok(vf_diagram_count_agents(diagram, army_points((army){state->agents, AGENTS}),
                                      &(vf_fields){.regions = state->regions}, state->counts));
    vf_raster_options raster = raster_of(50, 40);
    raster.row_stride = 64;
    assert_ok(vf_diagram_rasterize(diagram, &raster, &(vf_fields){.distances = state->texture[0]}));
    vf_diagram_destroy(diagram);
}

static void calls_on_pinned_memory_move_it_straight_over_the_bus(void **state)
{
    (void)state;
    static frame known;
    play(cpu, &known);
    vf_context *context = prepared_context(options_with(PLAN(0), VF_BACKEND_OPENCL));
    void *pinned;
    assert_ok(vf_context_allocate_pinned(context, sizeof known, &pinned));
    faults->watched = pinned;
    faults->watched_size = sizeof known;
    play(context, pinned);
    assert_memory_equal(pinned, &known, sizeof known);
    assert_int_equal(faults->watched_bytes_moved, (AGENTS - 1) * sizeof(unit) + sizeof(vf_point) +
                                                      sizeof known.regions + sizeof known.counts +
                                                      sizeof(float[40][50]));
    vf_context_release_pinned(context, pinned, sizeof known);
    destroy_without_leaks(context);
}

static void memory_that_cannot_be_pinned_still_works(void **state)
{
    (void)state;
    static frame known;
    play(cpu, &known);
    // Such small buffers also make many chunks, and wrap the staging ring round.
    for (vf_backend backend = VF_BACKEND_CPU; backend <= VF_BACKEND_OPENCL; backend++) {
        vf_context *context =
            prepared_context(options_with(PLAN(.max_buffer_size = 7001), backend));
        void *memory;
        assert_ok(vf_context_allocate_pinned(context, sizeof known, &memory));
        assert_int_equal(record.warnings, backend == VF_BACKEND_OPENCL);
        play(context, memory);
        assert_memory_equal(memory, &known, sizeof known);
        vf_context_release_pinned(context, memory, sizeof known);
        destroy_without_leaks(context);
    }
}

typedef struct nesting_jobs {
    vf_diagram *diagram; ///< Gets a lookup in the middle of the next call that has jobs.
    size_t runs;
} nesting_jobs;

static void run_jobs(void *user, vf_job *job, void *data, uint32_t count)
{
    nesting_jobs *system = user;
    vf_diagram *diagram = system->diagram;
    system->diagram = NULL;
    system->runs++;
    if (diagram) assert_answers_as_the_cpu_does(diagram, LOOKUP);
    for (uint32_t i = 0; i < count; i++) job(data, i);
}

static void the_hosts_jobs_stage_other_memory_and_may_start_a_call_meanwhile(void **state)
{
    (void)state;
    enum {
        COUNT = 200000
    };
    nesting_jobs system = {0};
    vf_context_options options = options_with(PLAN(0), VF_BACKEND_OPENCL);
    options.threads = 4;
    options.jobs = (vf_job_system){run_jobs, &system};
    vf_context *context = prepared_context(options);
    vf_diagram *on_device = diagram_of(context, &world, bends),
               *on_cpu = diagram_of(cpu, &world, bends);
    vf_point *crowd = awkward_agents(&world, COUNT);
    static uint32_t given[COUNT], known[COUNT];
    system = (nesting_jobs){on_device, 0};
    assert_ok(vf_diagram_locate(on_device, packed(crowd, COUNT), &(vf_fields){.regions = given}));
    assert_ok(vf_diagram_locate(on_cpu, packed(crowd, COUNT), &(vf_fields){.regions = known}));
    assert_memory_equal(given, known, sizeof known);
    assert_true(system.runs >= 2 && !system.diagram);
    free(crowd);
    vf_diagram_destroy(on_cpu);
    vf_diagram_destroy(on_device);
    destroy_without_leaks(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_work_in_groups_of_any_size_that_the_device_allows),
        cmocka_unit_test(a_small_gpu_gets_short_launches_and_the_same_bytes),
        cmocka_unit_test(sites_that_stand_still_keep_their_index_and_their_grid),
        cmocka_unit_test(calls_on_pinned_memory_move_it_straight_over_the_bus),
        cmocka_unit_test(memory_that_cannot_be_pinned_still_works),
        cmocka_unit_test(the_hosts_jobs_stage_other_memory_and_may_start_a_call_meanwhile),
    };
    return cmocka_run_group_tests(tests, set_up_group, tear_down_group);
}
