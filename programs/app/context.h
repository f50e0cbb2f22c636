// The options that choose the back end, and the library context that they ask for.
#ifndef PROGRAMS_APP_CONTEXT_H
#define PROGRAMS_APP_CONTEXT_H

#include "app/command.h"

#include <voroflood/voroflood.h>

extern const app_option app_backend_option, app_device_option, app_threads_option, app_simd_option;

#define APP_CONTEXT_OPTIONS                                                                        \
    &app_backend_option, &app_device_option, &app_threads_option, &app_simd_option

/// The context that the options ask for. Its errors become the call's, and its warnings go to
/// standard error. Built kernels are kept in the user's cache folder.
vf_context_options app_context_options(app_call *call);

/// For a command that runs a set of vf_kernels on `points` agents or pixels, which may be none.
/// Starting a GPU takes longer than most commands do. So `auto` stays on the CPU and loads no
/// driver, unless there are very many points or a device is named, and then it waits for the GPU.
bool app_create_context(app_call *call, uint32_t kernels, double points, vf_context **context);

/// The same, with options that the command has changed.
bool app_create_context_with(app_call *call, vf_context_options options, uint32_t kernels,
                             double points, vf_context **context);

/// Whether a library call on that context succeeded.
bool app_check(app_call *call, vf_status status);

/// The word that --backend takes for the back end in use.
const char *app_backend_name(vf_backend_info info);

#endif
