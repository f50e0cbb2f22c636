#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>

const char *vf_status_text(vf_status status)
{
    switch (status) {
    case VF_OK: return "done";
    case VF_ERROR_ARGUMENT: return "an argument is missing or makes no sense";
    case VF_ERROR_SITE:
        return "a site is not finite, is beyond 2^50, is in a wall or has a bad team";
    case VF_ERROR_LIMIT: return "a count or a size is past its limit";
    case VF_ERROR_MEMORY: return "out of memory";
    case VF_ERROR_NO_DEVICE: return "the back end that was asked for is not available";
    case VF_ERROR_DEVICE: return "the OpenCL device failed";
    }
    return "unknown status";
}

void vf_report(const vf_log *log, vf_log_level level, const char *format, ...)
{
    if (!log->write) return;

    char message[VF_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log->write(log->user, level, message);
}
