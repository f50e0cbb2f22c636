// The part of OpenCL 1.2 that the library uses, so that it builds without OpenCL's headers.
// tests/backend/api_test.c holds each line to the headers of Khronos.
#ifndef VF_OPENCL_API_H
#define VF_OPENCL_API_H

#include <stddef.h>
#include <stdint.h>

#define VF_OPENCL_IS_DECLARED

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;

typedef int32_t cl_int;
typedef uint32_t cl_uint, cl_bool;
typedef uint64_t cl_ulong, cl_device_type, cl_device_fp_config, cl_command_queue_properties,
    cl_mem_flags, cl_map_flags;
typedef intptr_t cl_context_properties;

// What a function returns.
#define CL_SUCCESS 0
#define CL_DEVICE_NOT_AVAILABLE -2
#define CL_COMPILER_NOT_AVAILABLE -3
#define CL_MEM_OBJECT_ALLOCATION_FAILURE -4
#define CL_OUT_OF_RESOURCES -5
#define CL_OUT_OF_HOST_MEMORY -6
#define CL_BUILD_PROGRAM_FAILURE -11
#define CL_INVALID_BINARY -42
#define CL_PLATFORM_NOT_FOUND_KHR -1001

// The names of queries and properties.
#define CL_DEVICE_TYPE 0x1000
#define CL_DEVICE_VENDOR_ID 0x1001
#define CL_DEVICE_MAX_COMPUTE_UNITS 0x1002
#define CL_DEVICE_MAX_WORK_ITEM_SIZES 0x1005
#define CL_DEVICE_MAX_MEM_ALLOC_SIZE 0x1010
#define CL_DEVICE_SINGLE_FP_CONFIG 0x101B
#define CL_DEVICE_NAME 0x102B
#define CL_DRIVER_VERSION 0x102D
#define CL_DEVICE_PLATFORM 0x1031
#define CL_CONTEXT_PLATFORM 0x1084
#define CL_QUEUE_CONTEXT 0x1090
#define CL_QUEUE_DEVICE 0x1091
#define CL_QUEUE_PROPERTIES 0x1093
#define CL_MEM_SIZE 0x1102
#define CL_PROGRAM_DEVICES 0x1163
#define CL_PROGRAM_BINARY_SIZES 0x1165
#define CL_PROGRAM_BINARIES 0x1166
#define CL_PROGRAM_BUILD_LOG 0x1183
#define CL_KERNEL_WORK_GROUP_SIZE 0x11B0
#define CL_EVENT_COMMAND_EXECUTION_STATUS 0x11D3

// Values and flags.
#define CL_FALSE 0
#define CL_TRUE 1
#define CL_PLATFORM_VERSION 0x0901
#define CL_PLATFORM_NAME 0x0902
#define CL_DEVICE_TYPE_GPU (1 << 2)
#define CL_DEVICE_TYPE_ALL 0xFFFFFFFF
#define CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT (1 << 7)
#define CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE (1 << 0)
#define CL_MEM_READ_WRITE (1 << 0)
#define CL_MEM_READ_ONLY (1 << 2)
#define CL_MEM_ALLOC_HOST_PTR (1 << 4)
#define CL_MEM_COPY_HOST_PTR (1 << 5)
#define CL_MAP_READ (1 << 0)
#define CL_MAP_WRITE (1 << 1)
#define CL_COMPLETE 0x0

#ifdef _WIN32
#define VF_CL_CALL __stdcall
#else
#define VF_CL_CALL
#endif

typedef void VF_CL_CALL vf_cl_context_callback(const char *, const void *, size_t, void *);
typedef void VF_CL_CALL vf_cl_build_callback(cl_program, void *);

// The last parameters of a query: its name, the room for the answer, the answer, and its size.
#define VF_CL_QUERY cl_uint, size_t, void *, size_t *
// Those of a command: the events that it waits for, and its own.
#define VF_CL_EVENTS cl_uint, const cl_event *, cl_event *
// Two origins and a region, and then the pitches of the rows and the slices on each side.
#define VF_CL_RECT const size_t *, const size_t *, const size_t *, size_t, size_t, size_t, size_t

/// Each function as F(result, name, parameters...).
// clang-format off
#define VF_OPENCL_FUNCTIONS(F) \
    F(cl_int, clGetPlatformIDs, cl_uint, cl_platform_id *, cl_uint *) \
    F(cl_int, clGetPlatformInfo, cl_platform_id, VF_CL_QUERY) \
    F(cl_int, clGetDeviceIDs, cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *) \
    F(cl_int, clGetDeviceInfo, cl_device_id, VF_CL_QUERY) \
    F(cl_context, clCreateContext, const cl_context_properties *, cl_uint, const cl_device_id *, \
      vf_cl_context_callback *, void *, cl_int *) \
    F(cl_int, clRetainContext, cl_context) \
    F(cl_int, clReleaseContext, cl_context) \
    F(cl_command_queue, clCreateCommandQueue, cl_context, cl_device_id, \
      cl_command_queue_properties, cl_int *) \
    F(cl_int, clGetCommandQueueInfo, cl_command_queue, VF_CL_QUERY) \
    F(cl_int, clRetainCommandQueue, cl_command_queue) \
    F(cl_int, clReleaseCommandQueue, cl_command_queue) \
    F(cl_program, clCreateProgramWithSource, cl_context, cl_uint, const char **, const size_t *, \
      cl_int *) \
    F(cl_program, clCreateProgramWithBinary, cl_context, cl_uint, const cl_device_id *, \
      const size_t *, const unsigned char **, cl_int *, cl_int *) \
    F(cl_int, clBuildProgram, cl_program, cl_uint, const cl_device_id *, const char *, \
      vf_cl_build_callback *, void *) \
    F(cl_int, clGetProgramInfo, cl_program, VF_CL_QUERY) \
    F(cl_int, clGetProgramBuildInfo, cl_program, cl_device_id, VF_CL_QUERY) \
    F(cl_int, clReleaseProgram, cl_program) \
    F(cl_kernel, clCreateKernel, cl_program, const char *, cl_int *) \
    F(cl_int, clGetKernelWorkGroupInfo, cl_kernel, cl_device_id, VF_CL_QUERY) \
    F(cl_int, clSetKernelArg, cl_kernel, cl_uint, size_t, const void *) \
    F(cl_int, clReleaseKernel, cl_kernel) \
    F(cl_mem, clCreateBuffer, cl_context, cl_mem_flags, size_t, void *, cl_int *) \
    F(cl_int, clGetMemObjectInfo, cl_mem, VF_CL_QUERY) \
    F(cl_int, clReleaseMemObject, cl_mem) \
    F(void *, clEnqueueMapBuffer, cl_command_queue, cl_mem, cl_bool, cl_map_flags, size_t, size_t, \
      VF_CL_EVENTS, cl_int *) \
    F(cl_int, clEnqueueUnmapMemObject, cl_command_queue, cl_mem, void *, VF_CL_EVENTS) \
    F(cl_int, clEnqueueWriteBuffer, cl_command_queue, cl_mem, cl_bool, size_t, size_t, \
      const void *, VF_CL_EVENTS) \
    F(cl_int, clEnqueueCopyBufferRect, cl_command_queue, cl_mem, cl_mem, VF_CL_RECT, VF_CL_EVENTS) \
    F(cl_int, clEnqueueFillBuffer, cl_command_queue, cl_mem, const void *, size_t, size_t, size_t, \
      VF_CL_EVENTS) \
    F(cl_int, clEnqueueNDRangeKernel, cl_command_queue, cl_kernel, cl_uint, const size_t *, \
      const size_t *, const size_t *, VF_CL_EVENTS) \
    F(cl_int, clEnqueueReadBufferRect, cl_command_queue, cl_mem, cl_bool, VF_CL_RECT, void *, \
      VF_CL_EVENTS) \
    F(cl_int, clEnqueueReadBuffer, cl_command_queue, cl_mem, cl_bool, size_t, size_t, void *, \
      VF_CL_EVENTS) \
    F(cl_int, clEnqueueMarkerWithWaitList, cl_command_queue, VF_CL_EVENTS) \
    F(cl_int, clEnqueueBarrierWithWaitList, cl_command_queue, VF_CL_EVENTS) \
    F(cl_int, clGetEventInfo, cl_event, VF_CL_QUERY) \
    F(cl_int, clWaitForEvents, cl_uint, const cl_event *) \
    F(cl_int, clReleaseEvent, cl_event) \
    F(cl_int, clFlush, cl_command_queue) \
    F(cl_int, clFinish, cl_command_queue)
// clang-format on

#define VF_CL_MEMBER(result, name, ...) result(VF_CL_CALL *name)(__VA_ARGS__);
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

typedef struct vf_opencl {
    VF_OPENCL_FUNCTIONS(VF_CL_MEMBER)
} vf_opencl;

#endif
