#include "cli/common.h"

#include "io/text.h"

#include <stdlib.h>
#include <unistd.h>

const cli_option cli_output_option = {
    .name = "output",
    .letter = 'o',
    .placeholder = "FILE",
    .help = "where to write the result",
};

// Choices are in the order of the library's enumerations.
const cli_option cli_backend_option = {
    .name = "backend",
    .placeholder = "auto|cpu|opencl",
    .help = "where the work runs (default: a GPU that works, or else the CPU)",
    .parse = cli_parse_choice,
};

const cli_option cli_simd_option = {
    .name = "simd",
    .placeholder = "auto|portable|avx2|neon",
    .help = "the CPU's instruction set (default: its fastest)",
    .parse = cli_parse_choice,
};

const cli_option cli_threads_option = {
    .name = "threads",
    .placeholder = "N",
    .help = "CPU threads (default: 0, one per core)",
    .parse = cli_parse_whole,
    .most = VF_MAX_THREADS,
};

static void on_log(void *user, vf_log_level level, const char *message)
{
    cli_call *const call = user;
    if (level == VF_LOG_ERROR)
        io_describe(&call->error, "%s", message);
    else
        cli_warn("%s", message);
}

vf_context_options cli_context_options(cli_call *call)
{
    vf_context_options setup = vf_context_options_default();
    setup.backend = (vf_backend)cli_number_or(call, &cli_backend_option, setup.backend);
    setup.simd = (vf_simd)cli_number_or(call, &cli_simd_option, setup.simd);
    setup.threads = (uint32_t)cli_number_or(call, &cli_threads_option, setup.threads);
    setup.log = (vf_log){on_log, call};
    return setup;
}

bool cli_create_context(cli_call *call, vf_context **context)
{
    const vf_context_options setup = cli_context_options(call);
    return cli_check(call, vf_context_create(&setup, context));
}

bool cli_check(cli_call *call, vf_status status)
{
    if (status == VF_ERROR_ARGUMENT) call->failure = CLI_WRONG_USAGE;
    return status == VF_OK;
}

bool cli_check_raster_path(cli_call *call)
{
    const char *const path = cli_text_or(call, &cli_output_option, NULL);
    if (!path)
        return CLI_MISUSE(call, "%s needs -o FILE, ending in .png or .npy", call->command->name);
    if (strcmp(path, "-") == 0)
        return !isatty(STDOUT_FILENO) ||
               CLI_MISUSE(call, "-o - writes a .npy array, which is not for a terminal");
    return io_has_extension(path, ".png") || io_has_extension(path, ".npy") ||
           CLI_MISUSE(call, "-o \"%s\" must end in .png or .npy", path);
}

bool cli_check_table_path(cli_call *call, const char *formats)
{
    static const char *const extensions[] = {".png", ".svg", ".npy", ".json", ".geojson"};
    const char *const path = cli_text_or(call, &cli_output_option, "-");
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (io_has_extension(path, extensions[i]) && !strstr(formats, extensions[i]))
            return CLI_MISUSE(call, "%s writes %s, which -o \"%s\" would misname",
                              call->command->name, formats, path);
    return true;
}

void *cli_new_array(cli_call *call, size_t count, size_t element_size)
{
    void *const array = calloc(count + 1, element_size); // Never 0 bytes.
    if (!array)
        io_describe(&call->error, "not enough memory for %zu times %zu bytes", count, element_size);
    return array;
}

bool cli_fits_in_memory(size_t size)
{
    return size / (size_t)sysconf(_SC_PAGESIZE) < (size_t)sysconf(_SC_PHYS_PAGES);
}

const char *cli_backend_name(vf_backend_info info)
{
    return info.backend == VF_BACKEND_OPENCL ? "opencl" : "cpu";
}
