// How failures travel: the cause is reported where it is found, and the status is passed up.
#ifndef VF_BASE_STATUS_H
#define VF_BASE_STATUS_H

#include <voroflood/context.h>

/// The size of one log message.
#define VF_MESSAGE_SIZE 512

#define VF_TRY(call)                                                                               \
    do {                                                                                           \
        const vf_status tried = (call);                                                            \
        if (tried != VF_OK) return tried;                                                          \
    } while (0)

/// Reports the cause of a failure, as printf would write it, and has `status` as its value.
#define VF_FAIL(host, status, ...) (vf_report(&(host)->log, VF_LOG_ERROR, __VA_ARGS__), (status))

/// The same for a NULL object, which leaves no way to reach a log.
#define VF_FAIL_NULL(name)                                                                         \
    (vf_report(&(vf_log){0}, VF_LOG_ERROR, "the %s is NULL", name), VF_ERROR_ARGUMENT)

/// Sends a message to the log, and keeps an error for vf_last_error.
#if defined(__MINGW32__) && !defined(__clang__)
__attribute__((format(gnu_printf, 3, 4)))
#elif defined(__GNUC__) || defined(__clang__)
__attribute__((format(printf, 3, 4)))
#endif
void vf_report(const vf_log *log, vf_log_level level, const char *format, ...);

#endif
