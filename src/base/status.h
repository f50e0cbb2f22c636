// How failures travel: the cause goes to the log where it is found, and the status is passed up.
#ifndef VF_BASE_STATUS_H
#define VF_BASE_STATUS_H

#include <voroflood/context.h>

/// The bytes of one log message.
#define VF_MESSAGE_SIZE 512

#define VF_TRY(call)                                                                               \
    do {                                                                                           \
        const vf_status tried = (call);                                                            \
        if (tried != VF_OK) return tried;                                                          \
    } while (0)

/// Logs the cause of a failure, as printf would write it, and has `status` as its value.
#define VF_FAIL(host, status, ...) (vf_report(&(host)->log, VF_LOG_ERROR, __VA_ARGS__), (status))

#if defined(__MINGW32__)
__attribute__((format(gnu_printf, 3, 4)))
#elif defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
void vf_report(const vf_log *log, vf_log_level level, const char *format, ...);

#endif
