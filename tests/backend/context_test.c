#include "support/answers.h"

#include <fenv.h>

static void a_cpu_context_says_what_it_runs_on(void **state)
{
    (void)state;
    const vf_context_options options = {VF_BACKEND_CPU, VF_SIMD_PORTABLE, .threads = 5};
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    const vf_backend_info info = vf_context_backend(context);
    assert_true(info.backend == VF_BACKEND_CPU && info.simd == VF_SIMD_PORTABLE);
    assert_int_equal(info.threads, 5);
    size_t count = 1;
    assert_ok(vf_context_devices(context, NULL, 0, &count));
    assert_int_equal(count, 0);
    vf_context_destroy(context);
}

static void an_instruction_set_can_be_forced_only_where_it_exists(void **state)
{
    (void)state;
#if defined(__aarch64__)
    const vf_simd native = VF_SIMD_NEON;
#elif defined(__x86_64__)
    const vf_simd native = __builtin_cpu_supports("avx512vl") ? VF_SIMD_AVX512
                           : __builtin_cpu_supports("avx2")   ? VF_SIMD_AVX2
                                                              : VF_SIMD_PORTABLE;
#else
    const vf_simd native = VF_SIMD_PORTABLE;
#endif
    for (vf_simd simd = VF_SIMD_AUTO; simd <= VF_SIMD_AVX512; simd++) {
        recorder record = {0};
        vf_context_options options = watched_by(&record);
        options.simd = simd;
        vf_context *context;
        const vf_status status = vf_context_create(&options, &context);
        if (simd == VF_SIMD_AUTO || simd == VF_SIMD_PORTABLE || simd == native ||
            (simd == VF_SIMD_AVX2 && native == VF_SIMD_AVX512)) {
            assert_ok(status);
            assert_int_equal(vf_context_backend(context).simd,
                             simd == VF_SIMD_AUTO ? native : simd);
        } else {
            assert_int_equal(status, VF_ERROR_NO_DEVICE);
            assert_error_says(&record, "this processor has no");
        }
        vf_context_destroy(context);
    }
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    recorder record = {0};
    vf_context_options options[4];
    for (size_t i = 0; i < COUNT_OF(options); i++) options[i] = watched_by(&record);
    options[0].threads = VF_MAX_THREADS + 1;
    options[1].backend = (vf_backend)7;
    options[2].simd = (vf_simd)7;
    options[3].allocator.release = NULL;
    const char *const words[] = {"threads", "vf_backend", "vf_simd", "allocator"};

    for (size_t i = 0; i < COUNT_OF(options); i++) {
        vf_context *context;
        assert_int_equal(vf_context_create(&options[i], &context),
                         i == 0 ? VF_ERROR_LIMIT : VF_ERROR_ARGUMENT);
        assert_error_says(&record, words[i]);
        assert_true(context == NULL && record.bytes == 0);
    }
}

static vf_status run_a_frame(vf_diagram *diagram, const scene *world)
{
    static uint32_t regions[4096];
    const vf_fields out = {.regions = regions};
    vf_raster_options raster = raster_of(64, 64);
    vf_status status = vf_diagram_set_sites(diagram, packed(world->sites, world->count / 4));
    if (status == VF_OK)
        status = vf_diagram_locate(diagram, packed(world->sites, world->count), &out);
    if (status == VF_OK) status = vf_diagram_rasterize(diagram, &raster, &out);
    raster.method = VF_METHOD_JUMP_FLOOD;
    if (status == VF_OK) status = vf_diagram_rasterize(diagram, &raster, &out);
    return status;
}

static void any_allocation_may_fail_and_nothing_leaks(void **state)
{
    (void)state;
    scene world = scene_from_layout(LAYOUT_UNIFORM, 2000);
    size_t failing = 1;
    for (vf_status status = VF_ERROR_MEMORY; status != VF_OK; failing++) {
        recorder record = {.failing_allocation = failing};
        vf_context_options options = watched_by(&record);
        options.threads = 2;
        vf_context *context;
        vf_diagram *diagram = NULL;
        status = vf_context_create(&options, &context);
        if (status == VF_OK) status = vf_diagram_create(context, NULL, &diagram);
        if (status == VF_OK) status = run_a_frame(diagram, &world);
        if (status != VF_OK) {
            assert_int_equal(status, VF_ERROR_MEMORY);
            assert_error_says(&record, "out of memory");
            if (diagram) assert_ok(run_a_frame(diagram, &world));
        }
        vf_diagram_destroy(diagram);
        vf_context_destroy(context);
        assert_int_equal(record.bytes, 0);
    }
    assert_true(failing > 10);
    scene_free(&world);
}

static void a_thread_that_does_not_round_to_nearest_is_refused(void **state)
{
    (void)state;
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        recorder record = {0};
        const vf_context_options options = watched_by(&record);
        vf_context *context;
        fesetround(modes[i]);
        const vf_status status = vf_context_create(&options, &context);
        fesetround(FE_TONEAREST);
        assert_int_equal(status, VF_ERROR_NO_DEVICE);
        assert_error_says(&record, "round to nearest");
    }
}

static void every_status_has_a_text_of_its_own(void **state)
{
    (void)state;
    for (vf_status a = VF_OK; a <= VF_ERROR_DEVICE; a++)
        for (vf_status b = a + 1; b <= VF_ERROR_DEVICE + 1; b++)
            assert_string_not_equal(vf_status_text(a), vf_status_text(b));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cpu_context_says_what_it_runs_on),
        cmocka_unit_test(an_instruction_set_can_be_forced_only_where_it_exists),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
        cmocka_unit_test(a_thread_that_does_not_round_to_nearest_is_refused),
        cmocka_unit_test(every_status_has_a_text_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
