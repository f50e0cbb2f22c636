#include "app/context.h"

#include "cli/commands.h"
#include "cli/output.h"
#include "io/array.h"
#include "io/output.h"

#include <math.h>

static bool list_devices(app_call *call, const vf_context *context, io_output *output)
{
    static const char *const instruction_sets[] = {[VF_SIMD_PORTABLE] = "portable",
                                                   [VF_SIMD_AVX2] = "avx2",
                                                   [VF_SIMD_NEON] = "neon",
                                                   [VF_SIMD_AVX512] = "avx512"};
    io_error *const error = &call->error;
    const vf_backend_info info = vf_context_backend(context);
    bool ok =
        io_output_print(output, error, "cpu     %s, %u thread%s\n", instruction_sets[info.simd],
                        info.threads, info.threads == 1 ? "" : "s");

    size_t count = 0;
    if (!ok || !app_check(call, vf_context_devices(context, NULL, 0, &count))) return false;
    vf_device_info *const devices = io_new_array(error, count, sizeof *devices);
    ok = devices && app_check(call, vf_context_devices(context, devices, count, &count));
    for (size_t i = 0; i < count && ok; i++)
        ok = io_output_print(output, error, "opencl  %zu: %s (%s, %s)\n        %s\n", i,
                             devices[i].name, devices[i].is_gpu ? "a GPU" : "not a GPU",
                             devices[i].platform, devices[i].verdict);
    free(devices);

    return ok && io_output_print(output, error, "\n--backend %s takes %s (%s): %s\n",
                                 app_text_or(call, &app_backend_option, "auto"),
                                 app_backend_name(info), info.name, info.reason);
}

static bool run(app_call *call)
{
    vf_context *context = NULL;
    io_output output;
    const bool ok =
        cli_check_table_path(call, "plain text") &&
        app_create_context(call, VF_LOOKUP_KERNELS, INFINITY, &context) &&
        io_output_open(&output, app_text_or(call, &cli_output_option, "-"), &call->error) &&
        io_output_close(&output, list_devices(call, context, &output), &call->error);
    vf_context_destroy(context);
    return ok;
}

const app_command cli_devices = {
    .name = "devices",
    .synopsis = "[OPTION...]",
    .summary = "Lists the back ends and devices, and says which is taken and why",
    .example = "voroflood devices --backend opencl",
    .options = {CLI_COMMON_OPTIONS},
    .run = run,
};
