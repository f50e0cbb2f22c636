#include "support/fixture.h"

#include "base/platform.h"

#include <stdio.h>
#include <string.h>

vf_context *backends[BACKEND_COUNT];

static void print_message_of_library(void *user, vf_log_level level, const char *message)
{
    (void)user;
    (void)level;
    fprintf(stderr, "voroflood: %s\n", message);
}

int open_backends(void **state)
{
    (void)state;
    vf_context_options options[] = {
        {.backend = VF_BACKEND_CPU, .simd = VF_SIMD_PORTABLE, .threads = 1},
        {.backend = VF_BACKEND_CPU,
         .simd = getenv("VOROFLOOD_TEST_AVX2") ? VF_SIMD_AVX2 : VF_SIMD_AUTO,
         .threads = 3},
        {.backend = VF_BACKEND_OPENCL},
    };
    for (size_t i = 0; i < BACKEND_COUNT; i++) {
        options[i].log.write = print_message_of_library;
        if (vf_context_create(&options[i], &backends[i]) != VF_OK) return -1;
    }
    return 0;
}

int close_backends(void **state)
{
    (void)state;
    for (size_t i = 0; i < BACKEND_COUNT; i++) vf_context_destroy(backends[i]);
    return 0;
}

void set_scene(vf_diagram *diagram, const scene *world)
{
    assert_ok(vf_diagram_set_units(diagram, packed(world->sites, world->count),
                                   &(vf_roster){.radii = {world->radii, 0}}));
}

vf_diagram *diagram_of(vf_context *context, const scene *world, vf_warp warp)
{
    vf_diagram *diagram;
    assert_ok(vf_diagram_create(context, &(vf_diagram_options){world->bounds, warp}, &diagram));
    set_scene(diagram, world);
    return diagram;
}

static void note_message(void *user, vf_log_level level, const char *message)
{
    recorder *record = user;
    snprintf(record->message, sizeof record->message, "%s", message);
    ++*(level == VF_LOG_ERROR ? &record->errors : &record->warnings);
}

static void *note_allocation(void *user, size_t size, size_t alignment)
{
    recorder *record = user;
    if (++record->allocations == record->failing_allocation) return NULL;
    record->bytes += size;
    if (record->bytes > record->peak_bytes) record->peak_bytes = record->bytes;
    return vf_system_allocate(size, alignment);
}

static void note_release(void *user, void *memory, size_t size)
{
    recorder *record = user;
    record->bytes -= size;
    vf_system_release(memory);
}

vf_context_options watched_by(recorder *record)
{
    vf_context_options options = vf_context_options_default();
    options.backend = VF_BACKEND_CPU;
    options.log = (vf_log){note_message, record};
    options.allocator = (vf_allocator){note_allocation, note_release, record};
    return options;
}

void assert_error_says(recorder *record, const char *words)
{
    if (!strstr(record->message, words)) fail_msg("\"%s\" lacks \"%s\"", record->message, words);
    assert_int_equal(record->errors, 1);
    record->errors = 0;
}
