#include "opencl/device_list.h"

#include "base/numbers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PLATFORMS = 16
};

static bool is_gpu(const vf_opencl *api, cl_device_id id)
{
    cl_device_type type = 0;
    api->clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    return type & CL_DEVICE_TYPE_GPU;
}

static void add_device(vf_device_list *list, cl_platform_id platform, cl_device_id id,
                       cl_command_queue host_queue)
{
    vf_found_device *found = &list->found[list->count];
    *found = (vf_found_device){platform, id, host_queue, "unnamed device", "unnamed platform", ""};
    list->api.clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof found->name, found->name, NULL);
    list->api.clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof found->platform, found->platform,
                                NULL);
    list->infos[list->count++] = (vf_device_info){.name = found->name,
                                                  .platform = found->platform,
                                                  .is_gpu = is_gpu(&list->api, id),
                                                  .verdict = found->verdict};
}

static void add_devices(vf_device_list *list, cl_platform_id platform, bool wants_gpus)
{
    const vf_opencl *api = &list->api;
    cl_device_id ids[VF_MAX_DEVICES];
    cl_uint count = 0;
    if (api->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, VF_MAX_DEVICES, ids, &count)) return;

    for (size_t i = 0; i < count && i < VF_MAX_DEVICES && list->count < VF_MAX_DEVICES; i++)
        if (is_gpu(api, ids[i]) == wants_gpus) add_device(list, platform, ids[i], NULL);
}

static void add_device_of(vf_device_list *list, cl_command_queue queue, char *cause)
{
    const vf_opencl *api = &list->api;
    cl_device_id id = NULL;
    cl_command_queue_properties properties = 0;
    const cl_int error =
        api->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, NULL);
    if (error != CL_SUCCESS) {
        vf_opencl_explain("clGetCommandQueueInfo", error, cause);
        return;
    }
    api->clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
        snprintf(cause, VF_MESSAGE_SIZE,
                 "the queue runs out of order; make an in-order one beside it");
        return;
    }
    cl_platform_id platform = NULL;
    api->clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    add_device(list, platform, id, queue);
}

void vf_list_devices(const char *loader, cl_command_queue queue, vf_device_list *list, char *cause)
{
    if (!vf_opencl_load(loader, &list->api, cause)) return;
    if (queue) {
        add_device_of(list, queue, cause);
        return;
    }

    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint found = 0;
    const cl_int error = list->api.clGetPlatformIDs(MAX_PLATFORMS, platforms, &found);
    if (error != CL_SUCCESS && error != CL_PLATFORM_NOT_FOUND_KHR) {
        vf_opencl_explain("clGetPlatformIDs", error, cause);
        return;
    }

    const size_t count = vf_smaller(found, MAX_PLATFORMS);
    for (size_t i = 0; i < count; i++) add_devices(list, platforms[i], true);
    for (size_t i = 0; i < count; i++) add_devices(list, platforms[i], false);
    if (list->count == 0)
        snprintf(cause, VF_MESSAGE_SIZE, "no OpenCL %s was found", count ? "device" : "platform");
}

static bool starts_with(const char *name, const char *text)
{
    while (*text && tolower((unsigned char)*name) == tolower((unsigned char)*text)) name++, text++;
    return *text == '\0';
}

bool vf_device_matches(const vf_device_list *list, size_t number, const char *text)
{
    // A longer number is a model's, such as 4090.
    const size_t digits = strspn(text, "0123456789");
    if (digits > 0 && digits <= 2 && text[digits] == '\0') return strtoul(text, NULL, 10) == number;

    for (const char *name = list->found[number].name; *name; name++)
        if (starts_with(name, text)) return true;
    return false;
}
