// A host may run jobs on fibers, whose stacks are small.
#include "support/answers.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

enum {
    PROMISED_BYTES = 32 * 1024, // In context.h.
    STACK_BYTES = 256 * 1024,
    PAINT = 0xa5,
    SITES = 20000, // Enough for jobs to share the sort.
    FEW_SITES = 2000,
    RANKS = 6,
    SIDE = 130, // Of the raster.
};

static _Alignas(64) unsigned char stack[STACK_BYTES];

typedef struct jobs {
    vf_job *job;
    void *data;
    uint32_t count;
    size_t most_bytes;
} jobs;

static void *run_and_measure(void *data)
{
    jobs *work = data;
    for (uint32_t i = 0; i < work->count; i++) work->job(work->data, i);
    size_t untouched = 0;
    while (stack[untouched] == PAINT) untouched++;
    work->most_bytes = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)&stack[untouched];
    return NULL;
}

static void run_on_painted_stack(void *user, vf_job *job, void *data, uint32_t count)
{
    jobs *work = user;
    *work = (jobs){job, data, count, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, sizeof stack), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_and_measure, work), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
}

static void ask_everything(vf_diagram *diagram, const scene *world)
{
    static uint32_t ids[SITES * RANKS];
    static float borders[SIDE * SIDE];
    const vf_points sites = packed(world->sites, world->count);
    assert_ok(vf_diagram_locate(diagram, packed(world->sites, FEW_SITES),
                                &(vf_fields){.borders = borders}));
    for (int i = 0; i < 5; i++) // The last builds the cache.
        assert_ok(vf_diagram_locate(diagram, sites, &(vf_fields){.regions = ids}));

    const vf_raster_options raster = raster_of(SIDE, SIDE);
    assert_ok(vf_diagram_rasterize(diagram, &raster, &(vf_fields){.borders = borders}));
    const vf_query query = vf_query_among_sites(VF_OTHERS);
    assert_ok(vf_diagram_nearest(diagram, &query, RANKS, ids, NULL));
}

static void assert_jobs_fit(const scene *world)
{
    const vf_simd choices[] = {VF_SIMD_PORTABLE, VF_SIMD_AUTO};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        memset(stack, PAINT, sizeof stack);
        jobs work = {0};
        vf_context *context;
        assert_ok(vf_context_create(&(vf_context_options){.backend = VF_BACKEND_CPU,
                                                          .simd = choices[i],
                                                          .threads = 2,
                                                          .jobs = {run_on_painted_stack, &work}},
                                    &context));
        vf_diagram *diagram = diagram_of(context, world, NO_WARP);
        ask_everything(diagram, world);
        assert_in_range(work.most_bytes, 1, PROMISED_BYTES - 1);
        vf_diagram_destroy(diagram);
        vf_context_destroy(context);
    }
}

static void jobs_that_settle_ties_keep_to_the_promised_stack(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_DECIMAL_GRID, SITES);
    assert_jobs_fit(&world);
    scene_free(&world);
}

// Sites that close in on one point take the sort and the cache to their greatest depths.
static void jobs_that_recurse_keep_to_the_promised_stack(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, SITES);
    for (size_t i = 0; i < FEW_SITES; i++) {
        const int halvings = (int)i % 50;
        world.sites[i] =
            (vf_point){ldexpf(world.sites[i].x, -halvings), ldexpf(world.sites[i].y, -halvings)};
    }
    assert_jobs_fit(&world);
    scene_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_that_settle_ties_keep_to_the_promised_stack),
        cmocka_unit_test(jobs_that_recurse_keep_to_the_promised_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
