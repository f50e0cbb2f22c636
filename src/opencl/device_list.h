// The OpenCL devices of this machine.
#ifndef VF_OPENCL_DEVICE_LIST_H
#define VF_OPENCL_DEVICE_LIST_H

#include "base/status.h"
#include "opencl/loader.h"

#define VF_MAX_DEVICES 32
#define VF_NAME_SIZE 256

typedef struct vf_found_device {
    cl_platform_id platform_id;
    cl_device_id id;
    cl_command_queue host_queue; ///< If the host brought its own.
    char name[VF_NAME_SIZE], platform[VF_NAME_SIZE], verdict[VF_MESSAGE_SIZE];
} vf_found_device;

typedef struct vf_device_list {
    vf_opencl api;
    size_t count;
    vf_found_device found[VF_MAX_DEVICES];
    vf_device_info infos[VF_MAX_DEVICES]; ///< The public view of `found`.
} vf_device_list;

/// Fills a zeroed list, GPUs first, or with just the device of `queue` if that is not NULL. If it
/// finds nothing it writes why, in VF_MESSAGE_SIZE.
void vf_list_devices(const char *loader, cl_command_queue queue, vf_device_list *list, char *cause);

/// Whether `text` is a device's number in the list, or part of its name in any case.
bool vf_device_matches(const vf_device_list *list, size_t number, const char *text);

#endif
