#include "viewer/core/host.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_MATCHES = 8,
    AGENTS_TO_REPAY_SHARING = 100000 // Setting it up holds the window back for seconds.
};

const app_option agent_count_option = {
    .name = "agents",
    .placeholder = "N",
    .help = "how many agents move in the crowd and the flow",
    .parse = app_parse_whole,
    .max = VF_MAX_CROWD,
};

const app_option loader_option = {
    .name = "opencl-loader",
    .placeholder = "FILE",
    .help = "the OpenCL loader (default: the system's)",
};

const app_option site_count_option = {
    .name = "sites",
    .placeholder = "N",
    .help = "how many sites a scene makes up",
    .parse = app_parse_whole,
    .max = 10000000,
};

// A scene's map may be of another context than the one in use.
static uint32_t count_device_calls(const scene_host *host)
{
    return vf_context_device_calls(host->contexts[VF_BACKEND_AUTO]) +
           vf_context_device_calls(host->contexts[VF_BACKEND_OPENCL]);
}

void host_split_time(scene_host *host, stage done)
{
    const uint32_t calls = count_device_calls(host);
    profiler_split(&host->timings, done, done < STAGE_SCENE && calls != host->device_calls);
    host->device_calls = calls;
}

bool host_end_call(scene_host *host, stage timed_stage, vf_status status)
{
    host_split_time(host, timed_stage);
    return status == VF_OK;
}

void host_wake(scene_host *host)
{
    host->has_news = true;
    glfwPostEmptyEvent();
}

uint64_t host_next_version(scene_host *host)
{
    return ++host->last_version;
}

void host_add_fact(scene_host *host, const char *label, rgba colour, const char *format, ...)
{
    fact *const row = &LIST_PUSH(host->facts, fact);
    row->colour = colour;
    snprintf(row->label, sizeof row->label, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->text, sizeof row->text, format, arguments);
    va_end(arguments);
}

bool host_add_match(scene_host *host, uint32_t id, const char *format, ...)
{
    match *const row = &LIST_PUSH(host->matches, match);
    row->id = id;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->text, sizeof row->text, format, arguments);
    va_end(arguments);
    return LIST_COUNT(host->matches, match) < MAX_MATCHES;
}

void host_notify(scene_host *host, const char *format, ...)
{
    host->is_error_notice = false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(host->notice.message, sizeof host->notice.message, format, arguments);
    va_end(arguments);
}

void host_show_error(scene_host *host)
{
    const io_error *const error = &host->call->error;
    if (strcmp(host->notice.message, error->message) != 0)
        fprintf(stderr, "voroflood: %s\n", error->message);
    host->notice = *error;
    host->is_error_notice = true;
}

static vf_context_options context_options(scene_host *host)
{
    vf_context_options options = app_context_options(host->call);
    options.opencl_loader = app_text_or(host->call, &loader_option, NULL);
    return options;
}

static bool open_shared_context(scene_host *host, const vf_context_options *options)
{
    if (options->device) return IO_FAIL(&host->why_unshared, "--device chooses the device");
    host->gpu = sharing_open(options, &host->contexts[VF_BACKEND_OPENCL], &host->why_unshared);
    return host->gpu;
}

bool host_open_context(scene_host *host)
{
    const vf_context_options options = context_options(host);
    const bool is_large =
        app_number_or(host->call, &agent_count_option, 0) >= AGENTS_TO_REPAY_SHARING;
    const bool is_shared = (options.backend == VF_BACKEND_OPENCL ||
                            (options.backend == VF_BACKEND_AUTO && is_large)) &&
                           open_shared_context(host, &options);
    vf_context **first = &host->contexts[is_shared ? VF_BACKEND_OPENCL : options.backend];
    const bool ok = is_shared || app_create_context_with(host->call, options, 0, INFINITY, first);
    host->context = *first;
    return ok;
}

bool host_is_sharing(const scene_host *host)
{
    return host->context == host->contexts[VF_BACKEND_OPENCL] && !*host->why_unshared.message;
}

void host_backend_control(scene_host *host)
{
    static const char *const names[] = {"CPU", "OpenCL"};
    int is_opencl = vf_context_backend(host->context).backend == VF_BACKEND_OPENCL;
    if (!ui_choice('o', names, COUNT_OF(names), &is_opencl)) return;

    vf_context_options options = context_options(host);
    options.backend = is_opencl ? VF_BACKEND_OPENCL : VF_BACKEND_CPU;
    vf_context **other = &host->contexts[options.backend];
    if (*other || (is_opencl && open_shared_context(host, &options)) ||
        vf_context_create(&options, other) == VF_OK)
        host->context = *other;
    else
        host_show_error(host);
}

void legend_ramp(float from, float to, const char *low, const char *high)
{
    rgba colours[9];
    for (int i = 0; i < 9; i++)
        colours[i] = rgba_of(draw_ramp_colour(from + (to - from) * (float)i / 8));
    ui_ramp(colours, 9, low, high);
}

void host_close(scene_host *host)
{
    list_free(&host->facts);
    list_free(&host->matches);
    list_free(&host->shapes.labels);
    list_free(&host->shapes.items);
    for (size_t i = 0; i <= VF_BACKEND_OPENCL; i++) vf_context_destroy(host->contexts[i]);
    sharing_close(host->gpu);
}
