// The options that choose the back end, and the library context that they ask for.
#ifndef PROGRAMS_APP_CONTEXT_H
#define PROGRAMS_APP_CONTEXT_H

#include "app/command.h"

#include <voroflood/voroflood.h>

extern const app_option app_backend_option, app_threads_option, app_simd_option;

#define APP_CONTEXT_OPTIONS &app_backend_option, &app_threads_option, &app_simd_option

/// The context that the options ask for. Its errors become the call's, and its warnings go to
/// standard error.
vf_context_options app_context_options(app_call *call);

bool app_create_context(app_call *call, vf_context **context);

/// Whether a library call on that context succeeded.
bool app_check(app_call *call, vf_status status);

/// The word that --backend takes for the back end in use.
const char *app_backend_name(vf_backend_info info);

#endif
