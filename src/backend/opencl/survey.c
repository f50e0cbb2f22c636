#include "backend/opencl/survey.h"

#include "base/numbers.h"

#include <stdio.h>

enum {
    MAX_PLATFORMS = 16
};

static bool is_gpu(const vf_opencl *api, cl_device_id id)
{
    cl_device_type type = 0;
    api->clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    return type & CL_DEVICE_TYPE_GPU;
}

static void add_device(vf_device_survey *survey, cl_platform_id platform, cl_device_id id,
                       cl_command_queue host_queue)
{
    vf_found_device *found = &survey->found[survey->count];
    *found = (vf_found_device){platform, id, host_queue, "unnamed device", "unnamed platform", ""};
    survey->api.clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof found->name, found->name, NULL);
    survey->api.clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof found->platform,
                                  found->platform, NULL);
    survey->infos[survey->count++] = (vf_device_info){.name = found->name,
                                                      .platform = found->platform,
                                                      .is_gpu = is_gpu(&survey->api, id),
                                                      .verdict = found->verdict};
}

static void add_devices(vf_device_survey *survey, cl_platform_id platform, bool wants_gpus)
{
    const vf_opencl *api = &survey->api;
    cl_device_id ids[VF_MAX_DEVICES];
    cl_uint count = 0;
    if (api->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, VF_MAX_DEVICES, ids, &count)) return;

    for (size_t i = 0; i < count && i < VF_MAX_DEVICES && survey->count < VF_MAX_DEVICES; i++)
        if (is_gpu(api, ids[i]) == wants_gpus) add_device(survey, platform, ids[i], NULL);
}

static void add_device_of(vf_device_survey *survey, cl_command_queue queue, char *cause)
{
    const vf_opencl *api = &survey->api;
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
    add_device(survey, platform, id, queue);
}

void vf_survey_devices(const char *loader, cl_command_queue queue, vf_device_survey *survey,
                       char *cause)
{
    if (!vf_opencl_load(loader, &survey->api, cause)) return;
    if (queue) {
        add_device_of(survey, queue, cause);
        return;
    }

    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint found = 0;
    const cl_int error = survey->api.clGetPlatformIDs(MAX_PLATFORMS, platforms, &found);
    if (error != CL_SUCCESS && error != CL_PLATFORM_NOT_FOUND_KHR) {
        vf_opencl_explain("clGetPlatformIDs", error, cause);
        return;
    }

    const size_t count = vf_smaller(found, MAX_PLATFORMS);
    for (size_t i = 0; i < count; i++) add_devices(survey, platforms[i], true);
    for (size_t i = 0; i < count; i++) add_devices(survey, platforms[i], false);
    if (survey->count == 0)
        snprintf(cause, VF_MESSAGE_SIZE, "no OpenCL %s was found", count ? "device" : "platform");
}
