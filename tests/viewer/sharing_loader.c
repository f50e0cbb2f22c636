// An OpenCL loader that adds cl_khr_gl_sharing to the system's drivers by copying, and ends the
// program if that breaks the extension's rules. An acquired buffer stays mapped until its release
// has been waited for, so OpenGL refuses to use it meanwhile. On standard error, it reports what a
// context has done with shared buffers. The variable REFUSED names something for it to refuse.
#define GL_GLEXT_PROTOTYPES
#include <CL/cl_gl.h>
#include <GL/glcorearb.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BUFFERS = 8,
    MAX_BINDINGS = 256
};

typedef enum owner {
    OPENGL,
    OPENCL,
    RELEASED ///< But not yet waited for.
} owner;

typedef struct shared_buffer {
    cl_mem copy;
    GLuint name;
    size_t size;
    owner user;
    void *mapped;
} shared_buffer;

// An argument of a kernel that is a shared buffer.
typedef struct binding {
    cl_kernel kernel;
    cl_uint index;
    const shared_buffer *buffer;
} binding;

static shared_buffer buffers[MAX_BUFFERS];
static binding bindings[MAX_BINDINGS];
static cl_context shared_context;
static size_t created, launches, reads;

static void *find(const char *library, const char *name)
{
    void *const handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    return handle ? dlsym(handle, name) : NULL;
}

#define REAL(name) (__extension__(__typeof__(&(name))) find("libOpenCL.so.1", #name))
#define GL(name) (__extension__(__typeof__(&(name))) find("libGL.so.1", #name))

static void require(bool holds, const char *rule)
{
    if (holds) return;
    fprintf(stderr, "a rule is broken: %s\n", rule);
    _Exit(EXIT_FAILURE);
}

static bool refuses(const char *what)
{
    const char *const refused = getenv("REFUSED");
    if (!refused || strcmp(refused, what) != 0) return false;
    fprintf(stderr, "refused: %s\n", what);
    return true;
}

static cl_context_properties current(const char *library, const char *name)
{
    void *(*const get)(void) = __extension__(void *(*)(void)) find(library, name);
    return get ? (cl_context_properties)get() : 0;
}

static cl_context_properties property(const cl_context_properties *list, cl_context_properties name)
{
    for (; list && *list; list += 2)
        if (*list == name) return list[1];
    return 0;
}

static void require_current_context(const cl_context_properties *list)
{
    const bool is_egl = property(list, CL_EGL_DISPLAY_KHR);
    const char *const library = is_egl ? "libEGL.so.1" : "libGL.so.1";
    require(is_egl != !!property(list, CL_GLX_DISPLAY_KHR), "give one display, of GLX or EGL");
    require(property(list, is_egl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR) ==
                    current(library, is_egl ? "eglGetCurrentDisplay" : "glXGetCurrentDisplay") &&
                property(list, CL_GL_CONTEXT_KHR) ==
                    current(library, is_egl ? "eglGetCurrentContext" : "glXGetCurrentContext"),
            "give a valid OpenGL context and its display");
}

static shared_buffer *shared(cl_mem copy)
{
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        if (buffers[i].copy == copy) return &buffers[i];
    return NULL;
}

static void require_acquired(const shared_buffer *buffer)
{
    require(!buffer || buffer->user == OPENCL, "OpenCL uses a buffer only while it is acquired");
}

static cl_int get_gl_context_info(const cl_context_properties *list, cl_gl_context_info what,
                                  size_t capacity, void *device, size_t *size)
{
    require_current_context(list);
    require(what == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && capacity >= sizeof(cl_device_id),
            "ask for the current device");
    *size = refuses("device") ? 0 : sizeof(cl_device_id);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    cl_platform_id platform = (cl_platform_id)property(list, CL_CONTEXT_PLATFORM);
    return *size ? clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, device, NULL) : CL_SUCCESS;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
    (void)platform;
    return strcmp(name, "clGetGLContextInfoKHR") == 0 ? __extension__(void *) get_gl_context_info
                                                      : NULL;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info what, size_t capacity, void *to,
                       size_t *size)
{
    if (what != CL_DEVICE_EXTENSIONS) return REAL(clGetDeviceInfo)(id, what, capacity, to, size);
    char names[8192] = "cl_khr_gl_sharing ";
    const size_t added = strlen(names);
    const cl_int error = REAL(clGetDeviceInfo)(id, what, sizeof names - added, names + added, NULL);
    if (size) *size = strlen(names) + 1;
    if (to && capacity <= strlen(names)) return CL_INVALID_VALUE;
    if (to) memcpy(to, names, strlen(names) + 1);
    return error;
}

cl_context clCreateContext(const cl_context_properties *list, cl_uint count,
                           const cl_device_id *devices,
                           void (*notify)(const char *, const void *, size_t, void *), void *user,
                           cl_int *error)
{
    if (!property(list, CL_GL_CONTEXT_KHR))
        return REAL(clCreateContext)(list, count, devices, notify, user, error);
    require_current_context(list);
    return shared_context = REAL(clCreateContext)(NULL, count, devices, notify, user, error);
}

cl_int clReleaseContext(cl_context context)
{
    if (context == shared_context) {
        require(GL(glGetString)(GL_VERSION), "the OpenGL context outlives the OpenCL context");
        fprintf(stderr, "shared: %zu buffers, %zu reads, %zu launches\n", created, reads, launches);
    }
    return REAL(clReleaseContext)(context);
}

static size_t bind_and_measure(GLuint name)
{
    require(GL(glIsBuffer)(name), "an OpenGL buffer outlives its OpenCL buffer");
    GLint size = 0;
    GL(glBindBuffer)(GL_COPY_READ_BUFFER, name);
    GL(glGetBufferParameteriv)(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
    return (size_t)size;
}

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int *error)
{
    shared_buffer *const buffer = shared(NULL);
    const size_t size = bind_and_measure(name);
    require(context == shared_context, "share only in a context that was made to");
    require(size > 0 && buffer, "share a few buffers, which have data stores");
    *error = CL_INVALID_GL_OBJECT;
    if (created > 0 && refuses("second buffer")) return NULL;
    *buffer = (shared_buffer){clCreateBuffer(context, flags, size, NULL, error), name, size, OPENGL,
                              NULL};
    created++;
    return buffer->copy;
}

cl_int clReleaseMemObject(cl_mem copy)
{
    shared_buffer *const buffer = shared(copy);
    if (buffer) {
        require(buffer->user == OPENGL, "give a buffer back before dropping it");
        bind_and_measure(buffer->name);
        *buffer = (shared_buffer){0};
    }
    return REAL(clReleaseMemObject)(copy);
}

cl_int clEnqueueAcquireGLObjects(cl_command_queue queue, cl_uint count, const cl_mem *copies,
                                 cl_uint after_count, const cl_event *after, cl_event *event)
{
    if (refuses("acquisition")) return CL_OUT_OF_RESOURCES;
    for (cl_uint i = 0; i < count; i++) {
        shared_buffer *const buffer = shared(copies[i]);
        require(buffer && buffer->user == OPENGL, "acquire only a buffer that OpenGL has");
        require(bind_and_measure(buffer->name) == buffer->size, "a data store does not change");
        buffer->user = OPENCL;
        buffer->mapped = GL(glMapBuffer)(GL_COPY_READ_BUFFER, GL_READ_WRITE);
        require(clEnqueueWriteBuffer(queue, buffer->copy, CL_TRUE, 0, buffer->size, buffer->mapped,
                                     after_count, after, NULL) == CL_SUCCESS,
                "the copy succeeds");
        memset(buffer->mapped, 0xff, buffer->size);
    }
    return clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

cl_int clEnqueueReleaseGLObjects(cl_command_queue queue, cl_uint count, const cl_mem *copies,
                                 cl_uint after_count, const cl_event *after, cl_event *event)
{
    for (cl_uint i = 0; i < count; i++) {
        shared_buffer *const buffer = shared(copies[i]);
        require(buffer && buffer->user == OPENCL, "release only a buffer that is acquired");
        buffer->user = RELEASED;
    }
    if (refuses("release")) return CL_OUT_OF_RESOURCES;
    return clEnqueueMarkerWithWaitList(queue, after_count, after, event);
}

cl_int clFinish(cl_command_queue queue)
{
    for (shared_buffer *buffer = buffers; buffer < buffers + MAX_BUFFERS; buffer++) {
        if (buffer->user != RELEASED) continue;
        REAL(clEnqueueReadBuffer)
        (queue, buffer->copy, CL_TRUE, 0, buffer->size, buffer->mapped, 0, NULL, NULL);
        bind_and_measure(buffer->name);
        GL(glUnmapBuffer)(GL_COPY_READ_BUFFER);
        buffer->user = OPENGL;
    }
    return REAL(clFinish)(queue);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_mem copy = NULL;
    if (value && size == sizeof(cl_mem)) memcpy(&copy, value, size);
    const shared_buffer *buffer = copy ? shared(copy) : NULL;
    for (binding *at = bindings; at < bindings + MAX_BINDINGS; at++)
        if (at->kernel == kernel && at->index == index) *at = (binding){0};
    for (binding *at = bindings; at < bindings + MAX_BINDINGS && buffer; at++) {
        if (at->kernel) continue;
        *at = (binding){kernel, index, buffer};
        break;
    }
    return REAL(clSetKernelArg)(kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *items, const size_t *group,
                              cl_uint count, const cl_event *after, cl_event *event)
{
    for (const binding *at = bindings; at < bindings + MAX_BINDINGS; at++) {
        if (at->kernel != kernel) continue;
        require_acquired(at->buffer);
        if (launches++ > 0 && refuses("second launch")) return CL_OUT_OF_RESOURCES;
    }
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, group, count,
                                        after, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem from, cl_bool waits, size_t offset,
                           size_t size, void *to, cl_uint count, const cl_event *after,
                           cl_event *event)
{
    require_acquired(shared(from));
    if (shared(from) && refuses("read")) return CL_OUT_OF_RESOURCES;
    reads += shared(from) != NULL;
    return REAL(clEnqueueReadBuffer)(queue, from, waits, offset, size, to, count, after, event);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
