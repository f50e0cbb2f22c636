#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef _MSC_VER
static __declspec(thread) char last_error[VF_MESSAGE_SIZE];
#else
static _Thread_local char last_error[VF_MESSAGE_SIZE];
#endif

const char *vf_last_error(void)
{
    return last_error;
}

const char *vf_status_text(vf_status status)
{
    switch (status) {
    case VF_OK: return "done";
    case VF_ERROR_ARGUMENT: return "an argument is missing or makes no sense";
    case VF_ERROR_SITE:
        return "a site is not finite, is beyond 2^50, is off its map or has a bad team";
    case VF_ERROR_LIMIT: return "a count or a size is past its limit";
    case VF_ERROR_MEMORY: return "out of memory";
    case VF_ERROR_NO_DEVICE: return "the back end that was asked for is not available";
    case VF_ERROR_DEVICE: return "the OpenCL device failed";
    }
    return "unknown status";
}

void vf_report(const vf_log *log, vf_log_level level, const char *format, ...)
{
    char message[VF_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (log->write) log->write(log->user, level, message);
    // This comes last, because the log function may make calls that fail.
    if (level == VF_LOG_ERROR) memcpy(last_error, message, strlen(message) + 1);
}
