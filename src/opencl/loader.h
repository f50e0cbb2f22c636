// The OpenCL loader is opened at run time, so that a machine without one still runs on the CPU.
#ifndef VF_OPENCL_LOADER_H
#define VF_OPENCL_LOADER_H

#define CL_TARGET_OPENCL_VERSION 120
#define NOMINMAX
#include <CL/cl_icd.h>

// On Windows that brings in the system's headers, which take some plain words for macros.
#undef far
#undef near
#undef small

#include <stdbool.h>

/// Only the functions that the library calls are filled in.
typedef cl_icd_dispatch vf_opencl;

/// Opens `file`, or the system's loader for NULL. A failure writes its cause, in VF_MESSAGE_SIZE.
bool vf_opencl_load(const char *file, vf_opencl *api, char *cause);

/// Writes what an OpenCL function returned as a message, in VF_MESSAGE_SIZE.
void vf_opencl_explain(const char *function, cl_int error, char *cause);

#endif
