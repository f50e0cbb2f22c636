#include "app/context.h"

// Choices are in the order of the library's enumerations.
const app_option app_backend_option = {
    .name = "backend",
    .placeholder = "auto|cpu|opencl",
    .help = "where the work runs (default: a GPU that works, or else the CPU)",
    .parse = app_parse_choice,
};

const app_option app_simd_option = {
    .name = "simd",
    .placeholder = "auto|portable|avx2|neon",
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
    options.log = (vf_log){on_log, call};
    return options;
}

bool app_create_context(app_call *call, vf_context **context)
{
    const vf_context_options options = app_context_options(call);
    return app_check(call, vf_context_create(&options, context));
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
