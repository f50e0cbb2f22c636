// Finds the OpenCL device that draws the window, and opens a queue on it.
#include "viewer/gpu/opencl.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LISTED = 16 // Platforms, and the devices of each.
};

// The build embeds demo/orbiter.h and crowd.cl.
extern const unsigned char embedded_orbiter_h[], embedded_crowd_cl[];

// The properties of an OpenCL context that shares with the current OpenGL context.
typedef struct share_group {
    cl_context_properties properties[7];
} share_group;

#define LOOK_UP(library, type, name) (__extension__(type) dlsym(library, name))

// GLFW has loaded EGL or GLX, and its functions for asking depend on how it was built.
static bool find_share_group(share_group *group, io_error *reason)
{
    static const struct {
        const char *library, *context, *display;
        cl_context_properties display_property;
    } bindings[] = {
        {"libEGL.so.1", "eglGetCurrentContext", "eglGetCurrentDisplay", CL_EGL_DISPLAY_KHR},
        {"libGLX.so.0", "glXGetCurrentContext", "glXGetCurrentDisplay", CL_GLX_DISPLAY_KHR},
        {"libGL.so.1", "glXGetCurrentContext", "glXGetCurrentDisplay", CL_GLX_DISPLAY_KHR}};
    typedef void *getter(void);
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        void *const library = dlopen(bindings[i].library, RTLD_LAZY | RTLD_NOLOAD);
        if (!library) continue;
        const void *const context = LOOK_UP(library, getter *, bindings[i].context)();
        const void *const display = LOOK_UP(library, getter *, bindings[i].display)();
        dlclose(library);
        *group = (share_group){{CL_CONTEXT_PLATFORM, 0, CL_GL_CONTEXT_KHR,
                                (cl_context_properties)context, bindings[i].display_property,
                                (cl_context_properties)display, 0}};
        if (context) return true;
    }
    return IO_FAIL(reason, "the window has neither a GLX nor an EGL context");
}

// Drivers start threads that outlive their contexts, so the loader stays open.
static bool load(sharing *self, const char *file)
{
    void *const loader = dlopen(file ? file : "libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    bool ok = loader;
#define LOAD(name) ok = ok && (self->name = LOOK_UP(loader, __typeof__(self->name), #name));
    OPENCL_FUNCTIONS(LOAD)
#undef LOAD
    return ok || IO_FAIL(self->reason, "OpenCL cannot be loaded: %s", dlerror());
}

static bool has_extension(const sharing *self, cl_platform_id platform)
{
    cl_device_id devices[MAX_LISTED];
    cl_uint count = 0;
    if (self->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_LISTED, devices, &count)) count = 0;
    bool has = false;
    for (cl_uint i = 0; i < count && i < MAX_LISTED && !has; i++) {
        size_t size = 0;
        self->clGetDeviceInfo(devices[i], CL_DEVICE_EXTENSIONS, 0, NULL, &size);
        char *const names = new_object(size + 1);
        self->clGetDeviceInfo(devices[i], CL_DEVICE_EXTENSIONS, size, names, NULL);
        has = strstr(names, "cl_khr_gl_sharing");
        free(names);
    }
    return has;
}

// A loader may offer the query for a platform that lacks it, so the extension is checked first. A
// platform with no such device succeeds, and gives a size of 0.
static bool find_device(const sharing *self, share_group *group, cl_device_id *device)
{
    cl_platform_id platforms[MAX_LISTED];
    cl_uint count = 0;
    if (self->clGetPlatformIDs(MAX_LISTED, platforms, &count)) count = 0;
    const char *reason = "no OpenCL driver has cl_khr_gl_sharing";
    for (cl_uint i = 0; i < count && i < MAX_LISTED; i++) {
        if (!has_extension(self, platforms[i])) continue;
        reason = "no OpenCL device draws this window";
        group->properties[1] = (cl_context_properties)platforms[i];
        __typeof__(clGetGLContextInfoKHR) *const query =
            __extension__(__typeof__(query)) self->clGetExtensionFunctionAddressForPlatform(
                platforms[i], "clGetGLContextInfoKHR");
        size_t size = 0;
        if (query &&
            query(group->properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id),
                  device, &size) == CL_SUCCESS &&
            size > 0)
            return true;
    }
    return IO_FAIL(self->reason, "%s", reason);
}

// Agents steer just as they do on the CPU if the device rounds roots and quotients correctly.
static bool build_kernels(sharing *self, cl_device_id device)
{
    cl_device_fp_config floats = 0;
    self->clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    const char *const flags = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                                  ? "-cl-fp32-correctly-rounded-divide-sqrt"
                                  : "";
    const char *sources[] = {(const char *)embedded_orbiter_h, (const char *)embedded_crowd_cl};
    cl_int code;
    cl_program program = self->clCreateProgramWithSource(self->context, 2, sources, NULL, &code);
    if (program) code = self->clBuildProgram(program, 1, &device, flags, NULL, NULL);
    if (code == CL_SUCCESS) self->steer = self->clCreateKernel(program, "steer", &code);
    if (code == CL_SUCCESS) self->recolour = self->clCreateKernel(program, "recolour", &code);
    if (program) self->clReleaseProgram(program);
    return opencl_check(self, code, "build the viewer's kernels");
}

static bool open_queue(sharing *self, const char *loader)
{
    share_group group;
    cl_device_id device = NULL;
    if (!find_share_group(&group, self->reason) || !load(self, loader) ||
        !find_device(self, &group, &device))
        return false;
    cl_int code;
    self->context = self->clCreateContext(group.properties, 1, &device, NULL, NULL, &code);
    if (self->context) self->queue = self->clCreateCommandQueue(self->context, device, 0, &code);
    return opencl_check(self, code, "share with this window") && build_kernels(self, device);
}

sharing *sharing_open(const vf_context_options *options, vf_context **context, io_error *reason)
{
    sharing *const self = new_object(sizeof *self);
    self->reason = reason;
    *reason->message = '\0';
    if (open_queue(self, options->opencl_loader) &&
        library_check(self, vf_context_create_on_queue(options, self->queue, &self->library))) {
        *context = self->library;
        return self;
    }
    sharing_close(self);
    return NULL;
}

void sharing_close(sharing *self)
{
    if (!self) return;
    sharing_drop_agents(self);
    if (self->recolour) self->clReleaseKernel(self->recolour);
    if (self->steer) self->clReleaseKernel(self->steer);
    if (self->queue) self->clReleaseCommandQueue(self->queue);
    if (self->context) self->clReleaseContext(self->context);
    free(self);
}
