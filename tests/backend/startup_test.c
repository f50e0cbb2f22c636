// How a context finds its device and builds its kernels, without holding a game up.
#include "backend/faults.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static vf_context *context_from(vf_context_options options)
{
    vf_context *context;
    assert_ok(vf_context_create(&options, &context));
    return context;
}

static void ignore_signal(int number)
{
    (void)number;
}

static void exit_with_whether_the_build_ended(void)
{
    _exit(faults->launches == 0);
}

// This comes first, since a driver's threads do not survive a fork.
static void a_program_that_exits_during_a_build_waits_for_it(void **state)
{
    (void)state;
    const pid_t child = fork();
    if (child == 0) {
        atexit(exit_with_whether_the_build_ended);
        vf_request *loading;
        vf_context *context =
            context_from(options_with(PLAN(.holds_builds = true), VF_BACKEND_AUTO));
        assert_ok(vf_context_submit_prepare(context, VF_LOOKUP_KERNELS, &loading));
        while (faults->source_builds == 0 && !vf_request_is_done(loading)) usleep(1000);
        faults->holds_builds = false;
        exit(EXIT_FAILURE);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

// This comes next, since drivers install their handlers once in a process.
static void drivers_replace_no_signal_handler_and_the_host_still_can(void **state)
{
    (void)state;
    struct sigaction before[NSIG] = {0}, after;
    for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &before[number]);

    vf_context *context = context_from(options_with(PLAN(.holds_builds = true), VF_BACKEND_AUTO));
    vf_request *loading;
    assert_ok(vf_context_submit_prepare(context, VF_LOOKUP_KERNELS, &loading));
    while (faults->source_builds == 0 && !vf_request_is_done(loading)) usleep(1000);
    before[SIGUSR1].sa_handler = ignore_signal;
    sigaction(SIGUSR1, &before[SIGUSR1], NULL);
    faults->holds_builds = false;
    assert_ok(vf_request_wait(loading));

    assert_runs_on(context, VF_BACKEND_OPENCL, "chosen");
    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &after) == 0 && after.sa_handler != before[number].sa_handler)
            fail_msg("the handler of signal %d was replaced", number);
    destroy_without_leaks(context);
}

static void small_calls_and_calls_for_the_cpu_load_no_driver(void **state)
{
    (void)state;
    vf_context *context = context_from(options_with(PLAN(0), VF_BACKEND_AUTO));
    vf_diagram *diagram = diagram_of(context, &world, bends);
    uint32_t regions[10];
    assert_ok(
        vf_diagram_locate(diagram, packed(world.sites, 10), &(vf_fields){.regions = regions}));
    vf_graph *graph;
    assert_ok(vf_graph_create(diagram, &graph));
    assert_runs_on(context, VF_BACKEND_CPU, "no call has been large enough");
    vf_graph_destroy(graph);
    vf_diagram_destroy(diagram);
    destroy_without_leaks(context);
    assert_int_equal(faults->listings, 0);
}

static void auto_answers_on_the_cpu_while_it_builds_and_then_on_the_gpu(void **state)
{
    (void)state;
    vf_context *context = context_from(options_with(PLAN(.holds_builds = true), VF_BACKEND_AUTO));
    vf_diagram *diagram = diagram_of(context, &world, bends);
    assert_answers_as_the_cpu_does(diagram, LOOKUP);
    assert_runs_on(context, VF_BACKEND_CPU, "being looked for");
    vf_request *loading;
    assert_ok(vf_context_submit_prepare(context, VF_ALL_KERNELS, &loading));
    assert_works(context);
    assert_false(vf_request_is_done(loading));
    assert_int_equal(faults->launches, 0);

    faults->holds_builds = false;
    while (!vf_request_is_done(loading)) assert_works(context);
    assert_ok(vf_request_wait(loading));
    faults->launches = faults->source_builds = 0;
    assert_answers_as_the_cpu_does(diagram, LOOKUP);
    assert_true(faults->launches > 0);
    assert_works(context);
    assert_int_equal(faults->source_builds, 0);
    vf_diagram_destroy(diagram);
    destroy_without_leaks(context);
}

static void each_family_is_built_when_it_is_first_wanted(void **state)
{
    (void)state;
    vf_context *context = context_from(options_with(PLAN(0), VF_BACKEND_OPENCL));
    vf_diagram *diagram = diagram_of(context, &world, bends);
    assert_int_equal(faults->source_builds, 1);
    // The first question also wants border distances.
    const size_t builds[QUERY_COUNT] = {
        [LOOKUP] = 2, [EXACT_RASTER] = 2, [JUMP_FLOOD] = 3, [NEAREST] = 4};
    for (query asked = 0; asked < QUERY_COUNT; asked++) {
        assert_answers_as_the_cpu_does(diagram, asked);
        assert_int_equal(faults->source_builds, builds[asked]);
    }
    assert_int_equal(vf_context_prepare(context, 256), VF_ERROR_ARGUMENT);
    assert_error_says(&record, "256 is not a set of vf_kernels");
    vf_diagram_destroy(diagram);
    destroy_without_leaks(context);
}

static void assert_starts_from(const char *folder, const loader_faults *planned, size_t sources)
{
    vf_context_options options = options_with(planned, VF_BACKEND_OPENCL);
    options.cache_folder = folder;
    vf_context *context = context_from(options);
    assert_int_equal(faults->source_builds, sources);
    assert_int_equal(faults->binary_builds, 1 - sources);
    assert_runs_on(context, VF_BACKEND_OPENCL, "passed the known-answer test");
    destroy_without_leaks(context);
}

static void find_only_file(const char *folder, char *path, size_t capacity)
{
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    size_t count = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing)) != NULL;)
        if (entry->d_name[0] != '.' && ++count)
            snprintf(path, capacity, "%s/%s", folder, entry->d_name);
    if (listing) closedir(listing);
    assert_int_equal(count, 1);
}

static void the_cache_spares_a_build_unless_it_is_stale_or_damaged(void **state)
{
    (void)state;
    char top[] = "cache-XXXXXX", folder[64], path[512];
    snprintf(folder, sizeof folder, "%s/kernels", mkdtemp(top));
    assert_starts_from(folder, PLAN(0), 1);
    assert_starts_from(folder, PLAN(0), 0);
    assert_starts_from(folder, PLAN(.driver_version = "newer"), 1);
    assert_starts_from(folder, PLAN(0), 1);

    find_only_file(folder, path, sizeof path);
    FILE *file = fopen(path, "r+b");
    assert_true(file && fseek(file, 500, SEEK_SET) == 0 && fputs("damage", file) >= 0 &&
                fclose(file) == 0);
    assert_starts_from(folder, PLAN(0), 1);
    assert_int_equal(truncate(path, 100), 0);
    assert_starts_from(folder, PLAN(0), 1);
    assert_starts_from(folder, PLAN(0), 0);
    assert_int_equal(record.warnings, 0);

    assert_starts_from(path, PLAN(0), 1); // A file is in the folder's way.
    assert_true(record.warnings == 1 && strstr(record.message, "could not be saved in cache-"));
    assert_true(remove(path) == 0 && remove(folder) == 0 && remove(top) == 0);
}

static size_t device_chosen_by(const char *name, uint32_t offset)
{
    vf_context_options options = options_with(PLAN(.extra_devices = 2), VF_BACKEND_AUTO);
    options.device = name;
    options.device_offset = offset;
    vf_context *context = context_from(options);
    size_t count, chosen = 0;
    vf_device_info devices[3];
    assert_ok(vf_context_devices(context, devices, COUNT_OF(devices), &count));
    while (chosen < count && !devices[chosen].is_chosen) chosen++;
    destroy_without_leaks(context);
    return chosen;
}

static void the_host_picks_a_gpu_by_number_name_or_offset(void **state)
{
    (void)state;
    vf_context *context = context_from(options_with(PLAN(0), VF_BACKEND_OPENCL));
    char part[6];
    snprintf(part, sizeof part, "%s", vf_context_backend(context).name + 1);
    destroy_without_leaks(context);

    assert_int_equal(device_chosen_by("2", 1), 2);
    assert_int_equal(device_chosen_by(part, 0), 0);
    assert_int_equal(device_chosen_by(NULL, 4), 1);

    const char *const missing[] = {"3", "Voodoo"};
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        vf_context_options options = options_with(PLAN(.extra_devices = 2), VF_BACKEND_AUTO);
        options.device = missing[i];
        assert_int_equal(vf_context_create(&options, &context), VF_ERROR_NO_DEVICE);
        assert_error_says(&record, ", 2 is ");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_that_exits_during_a_build_waits_for_it),
        cmocka_unit_test(drivers_replace_no_signal_handler_and_the_host_still_can),
        cmocka_unit_test(small_calls_and_calls_for_the_cpu_load_no_driver),
        cmocka_unit_test(auto_answers_on_the_cpu_while_it_builds_and_then_on_the_gpu),
        cmocka_unit_test(each_family_is_built_when_it_is_first_wanted),
        cmocka_unit_test(the_cache_spares_a_build_unless_it_is_stale_or_damaged),
        cmocka_unit_test(the_host_picks_a_gpu_by_number_name_or_offset),
    };
    return cmocka_run_group_tests(tests, set_up_group, tear_down_group);
}
