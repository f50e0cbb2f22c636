#include "app/context.h"

#include "io/platform.h"

// The CPU takes a few tenths of a second for this many, which is what it takes to start a GPU.
#define POINTS_TO_REPAY_A_GPU 0x1p27

// Choices are in the order of the library's enumerations.
const app_option app_backend_option = {
    .name = "backend",
    .placeholder = "auto|cpu|opencl",
    .help = "where the work runs (default: the CPU, or for a large job a GPU that is faster)",
    .parse = app_parse_choice,
};

const app_option app_device_option = {
    .name = "device",
    .placeholder = "TEXT",
    .help = "the OpenCL device: its number in `voroflood devices`, or part of its name",
};

const app_option app_simd_option = {
    .name = "simd",
    .placeholder = "auto|portable|avx2|neon|avx512",
    .help = "the CPU's instruction set (default: its fastest)",
    .parse = app_parse_choice,
};

const app_option app_threads_option = {
    .name = "threads",
    .placeholder = "N",
    .help = "CPU threads (default: 0, one per core)",
    .parse = app_parse_whole,
    .max = VF_MAX_THREADS,
};

static void on_log(void *user, vf_log_level level, const char *message)
{
    app_call *const call = user;
    if (level == VF_LOG_ERROR)
        io_set_error(&call->error, "%s", message);
    else
        app_warn("%s", message);
}

vf_context_options app_context_options(app_call *call)
{
    vf_context_options options = vf_context_options_default();
    options.backend = (vf_backend)app_number_or(call, &app_backend_option, options.backend);
    options.simd = (vf_simd)app_number_or(call, &app_simd_option, options.simd);
    options.threads = (uint32_t)app_number_or(call, &app_threads_option, options.threads);
    options.device = app_text_or(call, &app_device_option, NULL);
    if (io_find_cache_folder(call->cache_folder, sizeof call->cache_folder))
        options.cache_folder = call->cache_folder;
    options.log = (vf_log){on_log, call};
    return options;
}

bool app_create_context_with(app_call *call, vf_context_options options, uint32_t kernels,
                             double points, vf_context **context)
{
    if (options.device && !*options.device)
        return APP_USAGE_ERROR(call, "--device needs a number or part of a name");
    if (options.device && options.backend == VF_BACKEND_CPU)
        return APP_USAGE_ERROR(call,
                               "--device names an OpenCL device, which --backend cpu does not use");
    if (options.backend == VF_BACKEND_AUTO && !options.device && points < POINTS_TO_REPAY_A_GPU)
        options.backend = VF_BACKEND_CPU;
    return app_check(call, vf_context_create(&options, context)) &&
           (kernels == 0 || app_check(call, vf_context_prepare(*context, kernels)));
}

bool app_create_context(app_call *call, uint32_t kernels, double points, vf_context **context)
{
    return app_create_context_with(call, app_context_options(call), kernels, points, context);
}

bool app_check(app_call *call, vf_status status)
{
    if (status == VF_ERROR_ARGUMENT) call->failure = APP_WRONG_USAGE;
    return status == VF_OK;
}

const char *app_backend_name(vf_backend_info info)
{
    return info.backend == VF_BACKEND_OPENCL ? "opencl" : "cpu";
}
