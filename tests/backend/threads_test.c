#include "base/platform.h"
#include "support/answers.h"

enum {
    SITES = 5000,
    AGENTS = 20000,
    CALLERS = 4
};

static const vf_warp bends = {.amplitude = 30, .wavelength = 300, .octaves = 2, .seed = 1};

static scene world;
static vf_point agents[AGENTS];

// The regions of a lookup and of a raster.
typedef struct frame {
    vf_diagram *diagram;
    vf_status status;
    uint32_t located[AGENTS], pixels[AGENTS], nearest[AGENTS];
} frame;

static frame expected;

static void run_frame(void *data)
{
    frame *work = data;
    const vf_raster_options raster = raster_of(1000, AGENTS / 1000);
    work->status = vf_diagram_locate(work->diagram, packed(agents, AGENTS),
                                     &(vf_fields){.regions = work->located});
    if (work->status == VF_OK)
        work->status =
            vf_diagram_rasterize(work->diagram, &raster, &(vf_fields){.regions = work->pixels});
    const vf_query query = vf_query_from(packed(agents, AGENTS));
    if (work->status == VF_OK)
        work->status = vf_diagram_nearest(work->diagram, &query, 1, work->nearest, NULL);
}

static void assert_as_expected(const frame *work)
{
    assert_ok(work->status);
    assert_memory_equal(work->located, expected.located, sizeof expected.located);
    assert_memory_equal(work->pixels, expected.pixels, sizeof expected.pixels);
    assert_memory_equal(work->nearest, expected.nearest, sizeof expected.nearest);
}

static void run_frame_with(vf_context_options options, frame *work)
{
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    work->diagram = diagram_of(context, &world, bends);
    run_frame(work);
    vf_diagram_destroy(work->diagram);
    vf_context_destroy(context);
}

static int set_up(void **state)
{
    (void)state;
    world = scene_from_layout(LAYOUT_CLUSTERED, SITES);
    layout_fill(LAYOUT_CLUSTERED, 9, agents, AGENTS);
    run_frame_with((vf_context_options){.backend = VF_BACKEND_CPU, .threads = 1}, &expected);
    return (int)expected.status;
}

static int tear_down(void **state)
{
    (void)state;
    scene_free(&world);
    return 0;
}

// Threads share the sort of this many, and must keep equal sites in order of id.
static void many_repeated_sites_give_their_regions_to_the_lowest_ids(void **state)
{
    (void)state;
    enum {
        MANY = 40000,
        ASKED = 200
    };
    scene repeats = scene_from_layout(LAYOUT_REPEATS, MANY);
    vf_context *context;
    assert_ok(vf_context_create(&(vf_context_options){.backend = VF_BACKEND_CPU, .threads = 4},
                                &context));
    vf_diagram *diagram = diagram_of(context, &repeats, NO_WARP);
    const vf_point *last = repeats.sites + MANY - ASKED;
    answers given = answers_of_lookup(diagram, last, ASKED);
    assert_true_answers(&repeats, last, &given);
    answers_free(&given);
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
    scene_free(&repeats);
}

static void the_thread_count_changes_no_byte(void **state)
{
    (void)state;
    const uint32_t counts[] = {0, 2, 3, 16};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        static frame work;
        work = (frame){0};
        run_frame_with((vf_context_options){.backend = VF_BACKEND_CPU, .threads = counts[i]},
                       &work);
        assert_as_expected(&work);
    }
}

static void run_jobs_backwards(void *user, vf_job *job, void *data, uint32_t count)
{
    uint32_t *most_jobs = user;
    if (count > *most_jobs) *most_jobs = count;
    while (count-- > 0) job(data, count);
}

static void the_hosts_job_system_takes_the_place_of_threads(void **state)
{
    (void)state;
    static frame work;
    uint32_t most_jobs = 0;
    run_frame_with((vf_context_options){.backend = VF_BACKEND_CPU,
                                        .threads = 6,
                                        .jobs = {run_jobs_backwards, &most_jobs}},
                   &work);
    assert_as_expected(&work);
    assert_int_equal(most_jobs, 6);
}

static void assert_callers_can_share_a_diagram(vf_backend backend, int rounds)
{
    vf_context *context;
    assert_ok(vf_context_create(&(vf_context_options){.backend = backend, .threads = 3}, &context));
    vf_diagram *diagram = diagram_of(context, &world, bends);
    for (int round = 0; round < rounds; round++) {
        // Each starts with no cache, so they race for it.
        assert_ok(vf_diagram_set_sites(diagram, packed(world.sites, world.count)));
        static frame work[CALLERS];
        vf_thread callers[CALLERS];
        for (size_t i = 0; i < CALLERS; i++) {
            work[i] = (frame){.diagram = diagram};
            callers[i] = (vf_thread){.main = run_frame, .data = &work[i]};
            assert_true(vf_thread_start(&callers[i]));
        }
        for (size_t i = 0; i < CALLERS; i++) vf_thread_join(&callers[i]);
        for (size_t i = 0; i < CALLERS; i++) assert_as_expected(&work[i]);
    }
    vf_diagram_destroy(diagram);
    vf_context_destroy(context);
}

static void many_threads_can_query_one_diagram(void **state)
{
    (void)state;
    assert_callers_can_share_a_diagram(VF_BACKEND_CPU, 8);
    if (TESTS_OPENCL) assert_callers_can_share_a_diagram(VF_BACKEND_OPENCL, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_repeated_sites_give_their_regions_to_the_lowest_ids),
        cmocka_unit_test(the_thread_count_changes_no_byte),
        cmocka_unit_test(the_hosts_job_system_takes_the_place_of_threads),
        cmocka_unit_test(many_threads_can_query_one_diagram),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
