#include "support/army.h"

#include <stdatomic.h>

enum {
    SITES = 500,
    AGENTS = 6000,
    FRAMES = 4
};

// A job system that holds every job back while it is shut, and so keeps requests in flight.
static atomic_bool is_shut;

static void run_when_open(void *user, vf_job *job, void *data, uint32_t count)
{
    (void)user;
    while (atomic_load(&is_shut)) {
    }
    for (uint32_t i = 0; i < count; i++) job(data, i);
}

typedef struct frame {
    uint32_t located[AGENTS], pixels[AGENTS], enemies[SITES];
    vf_request *requests[3];
} frame;

static vf_point agents[AGENTS];

// Odd frames change only the teams.
static void start_frame(vf_diagram *diagram, uint64_t number)
{
    vf_point sites[SITES];
    layout_fill(LAYOUT_UNIFORM, number / 2, sites, SITES);
    const army all = army_at(sites, SITES, 3, &(rng){number / 2});
    for (size_t id = 0; id < SITES && number % 2; id++) all.units[id].team = (int)(id % 2);
    if (number % 2)
        assert_ok(
            vf_diagram_set_roster(diagram, &(vf_roster){.teams = VF_COLUMN(all.units, team)}));
    else
        set_army(diagram, all);
    free(all.units);
}

static void submit_frame(vf_diagram *diagram, frame *work)
{
    const vf_raster_options raster = raster_of(1000, AGENTS / 1000);
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    assert_ok(vf_diagram_submit_locate(diagram, packed(agents, AGENTS),
                                       &(vf_fields){.regions = work->located}, &work->requests[0]));
    assert_ok(vf_diagram_submit_rasterize(diagram, &raster, &(vf_fields){.regions = work->pixels},
                                          &work->requests[1]));
    assert_ok(
        vf_diagram_submit_nearest(diagram, &query, 1, work->enemies, NULL, &work->requests[2]));
}

static void assert_as_if_blocking(vf_diagram *diagram, const frame *work)
{
    static frame known;
    const vf_raster_options raster = raster_of(1000, AGENTS / 1000);
    const vf_query query = vf_query_among_sites(VF_ENEMIES);
    assert_ok(
        vf_diagram_locate(diagram, packed(agents, AGENTS), &(vf_fields){.regions = known.located}));
    assert_ok(vf_diagram_rasterize(diagram, &raster, &(vf_fields){.regions = known.pixels}));
    assert_ok(vf_diagram_nearest(diagram, &query, 1, known.enemies, NULL));
    assert_memory_equal(work, &known, offsetof(frame, requests));
}

static void check_frames_in_flight(vf_context *context, bool is_held)
{
    static frame frames[FRAMES];
    layout_fill(LAYOUT_UNIFORM, 9, agents, AGENTS);
    vf_diagram *diagram;
    assert_ok(
        vf_diagram_create(context, &(vf_diagram_options){.bounds = {0, 0, 4096, 4096}}, &diagram));

    atomic_store(&is_shut, is_held);
    for (size_t i = 0; i < FRAMES; i++) {
        start_frame(diagram, i);
        submit_frame(diagram, &frames[i]);
    }
    if (is_held) assert_false(vf_request_is_done(frames[0].requests[0]));
    atomic_store(&is_shut, false);

    while (!vf_request_is_done(frames[0].requests[0])) {
    }
    for (size_t i = FRAMES; i-- > 0;)
        for (size_t r = 0; r < COUNT_OF(frames[i].requests); r++)
            assert_ok(vf_request_wait(frames[i].requests[r]));
    for (size_t i = 0; i < FRAMES; i++) {
        start_frame(diagram, i);
        assert_as_if_blocking(diagram, &frames[i]);
    }
    vf_diagram_destroy(diagram);
}

static void each_request_answers_for_the_sites_that_it_was_submitted_with(void **state)
{
    (void)state;
    vf_context *context;
    const vf_context_options options = {
        .backend = VF_BACKEND_CPU, .threads = 2, .jobs.run = run_when_open};
    assert_ok(vf_context_create(&options, &context));
    check_frames_in_flight(context, true);
    vf_context_destroy(context);
}

static void requests_run_on_every_back_end(void **state)
{
    (void)state;
    for (size_t b = 0; b < BACKEND_COUNT; b++) check_frames_in_flight(backends[b], false);
}

static void a_failure_is_logged_by_the_thread_that_waits(void **state)
{
    (void)state;
    recorder record = {0};
    const vf_context_options options = watched_by(&record);
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    scene world = scene_from_layout(LAYOUT_UNIFORM, SITES);
    vf_diagram *diagram = diagram_of(context, &world, NO_WARP);

    static uint32_t regions[AGENTS];
    const vf_fields out = {.regions = regions};
    vf_request *request;
    assert_int_equal(vf_diagram_submit_locate(diagram, (vf_points){.count = 1}, &out, &request),
                     VF_ERROR_ARGUMENT);
    assert_error_says(&record, "their xy is NULL");
    assert_null(request);

    record.failing_allocation = record.allocations + 2; // The first is the request's own.
    assert_ok(vf_diagram_submit_locate(diagram, packed(agents, AGENTS), &out, &request));
    while (!vf_request_is_done(request)) {
    }
    assert_int_equal(record.errors, 0);
    assert_int_equal(vf_request_wait(request), VF_ERROR_MEMORY);
    assert_error_says(&record, "out of memory");

    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    assert_int_equal(record.bytes, 0);
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_request_answers_for_the_sites_that_it_was_submitted_with),
        cmocka_unit_test(requests_run_on_every_back_end),
        cmocka_unit_test(a_failure_is_logged_by_the_thread_that_waits),
    };
    return cmocka_run_group_tests(tests, open_backends, close_backends);
}
