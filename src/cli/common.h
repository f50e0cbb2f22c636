// What every command shares: where its work runs, and where its result goes.
#ifndef VF_CLI_COMMON_H
#define VF_CLI_COMMON_H

#include "cli/command.h"

#include <voroflood/voroflood.h>

extern const cli_option cli_output_option, cli_backend_option, cli_threads_option, cli_simd_option;

#define CLI_COMMON_OPTIONS                                                                         \
    &cli_output_option, &cli_backend_option, &cli_threads_option, &cli_simd_option

/// The context that the options ask for. Its errors become the call's, and its warnings go to
/// standard error.
vf_context_options cli_context_options(cli_call *call);

bool cli_create_context(cli_call *call, vf_context **context);

/// Whether a library call on that context succeeded.
bool cli_check(cli_call *call, vf_status status);

/// Requires an -o that names a picture or an array, or sends an array down a pipe.
bool cli_check_raster_path(cli_call *call);

/// Refuses an -o that promises another format than `formats`, such as "CSV, .png or .svg".
bool cli_check_table_path(cli_call *call, const char *formats);

/// A zeroed array for the caller to free, or else NULL, and the call's error says so.
void *cli_new_array(cli_call *call, size_t count, size_t element_size);

/// The system grants more memory than it has, and would end the program on its use.
bool cli_fits_in_memory(size_t size);

/// The word that --backend takes for the back end in use.
const char *cli_backend_name(vf_backend_info info);

#endif
