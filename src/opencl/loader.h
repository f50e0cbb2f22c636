// The OpenCL loader is opened at run time, so that a machine without one still runs on the CPU.
#ifndef VF_OPENCL_LOADER_H
#define VF_OPENCL_LOADER_H

#include "opencl/api.h"

#include <stdbool.h>

/// Opens `file`, or the system's loader for NULL. A failure writes its cause, in VF_MESSAGE_SIZE.
bool vf_opencl_load(const char *file, vf_opencl *api, char *cause);

/// Writes what an OpenCL function returned as a message, in VF_MESSAGE_SIZE.
void vf_opencl_explain(const char *function, cl_int error, char *cause);

#endif
