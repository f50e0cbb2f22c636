/// A context says where work runs and whose memory, log and threads it uses. The library has no
/// other state but each thread's vf_last_error, and never prints or exits. Any thread may use a
/// context, and many may at once.
#ifndef VOROFLOOD_CONTEXT_H
#define VOROFLOOD_CONTEXT_H

#include <voroflood/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most threads that one call is split between.
#define VF_MAX_THREADS 1024u

typedef struct vf_context vf_context;

/// Where lookups and rasters run. Every back end gives the same bytes.
typedef enum vf_backend {
    /// For each call, whichever of the CPU and a GPU is measured to be faster. No call waits for
    /// the GPU: the first large one starts it on another thread, and calls run on the CPU until it
    /// has passed a known-answer test. If it fails, that call and all that follow run on the CPU.
    VF_BACKEND_AUTO = 0,
    /// Threads and SIMD. OpenCL is never loaded.
    VF_BACKEND_CPU,
    /// Any OpenCL 1.2 device that passes the test, GPUs first. A failure is an error. The first
    /// call that needs a family of kernels waits for its build.
    VF_BACKEND_OPENCL,
} vf_backend;

/// The instruction set of the CPU back end. Every one gives the same bytes.
typedef enum vf_simd {
    VF_SIMD_AUTO = 0, ///< The fastest that this processor has.
    VF_SIMD_PORTABLE, ///< Plain C, for any processor.
    VF_SIMD_AVX2,
    VF_SIMD_NEON,
    VF_SIMD_AVX512,
} vf_simd;

/// The families of kernels, which are built one by one when first wanted. Join them with `|`.
typedef enum vf_kernels {
    VF_LOOKUP_KERNELS = 1, ///< Setting sites, lookups and exact rasters. The others bring it along.
    VF_BORDER_KERNELS = 2, ///< Border distances.
    VF_NEARBY_KERNELS = 4, ///< vf_diagram_nearest.
    VF_JUMP_FLOOD_KERNELS = 8,
    VF_TERRAIN_KERNELS = 16,
    VF_CROWD_KERNELS = 32,
    /// These two take the place of the first two for sites with radii.
    VF_WEIGHTED_LOOKUP_KERNELS = 64,
    VF_WEIGHTED_BORDER_KERNELS = 128,
    VF_ALL_KERNELS = 255,
} vf_kernels;

/// The host's memory. Set both functions or neither. They are called by threads that are inside a
/// voroflood call, and by the one that runs submitted requests, but never by workers. The thread
/// that builds kernels takes what it needs meanwhile from the C library, as drivers do.
typedef struct vf_allocator {
    /// Returns `size` bytes aligned to `alignment`, a power of two that divides `size`, or NULL.
    void *(*allocate)(void *user, size_t size, size_t alignment);
    /// Takes back what `allocate` returned, with the size that was asked for.
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} vf_allocator;

typedef enum vf_log_level {
    VF_LOG_ERROR,   ///< Why the call in progress fails.
    VF_LOG_WARNING, ///< The call succeeds, but by a slower way: the GPU was lost, say.
} vf_log_level;

/// The host's log. A message is one line with no line end, and is valid only during the call, which
/// comes from the thread that called voroflood.
typedef struct vf_log {
    void (*write)(void *user, vf_log_level level, const char *message);
    void *user;
} vf_log;

/// One share of a call's work.
typedef void vf_job(void *data, uint32_t index);

/// The host's job system, which takes the place of the context's own threads.
typedef struct vf_job_system {
    /// Calls `job(data, i)` once for each `i` below `count`, on any threads and in any order, and
    /// returns when all have returned. Jobs never block or wait for each other, so it may also run
    /// them one after another. Each needs less than 32 KB of stack.
    void (*run)(void *user, vf_job *job, void *data, uint32_t count);
    void *user;
} vf_job_system;

typedef struct vf_context_options {
    vf_backend backend;
    vf_simd simd;
    /// How many threads share a call, the caller's included; 0 means one per core. With a job
    /// system, this is the most jobs that it is given at once.
    uint32_t threads;
    /// 0, the default, has `auto` measure the GPU. Otherwise it expects a call there to take this
    /// many microseconds besides its transfers, so 1 spares the CPU and a large value spares the
    /// GPU.
    uint32_t gpu_latency;
    vf_allocator allocator; ///< The C library's by default.
    vf_log log;             ///< None by default.
    vf_job_system jobs;     ///< By default the context has threads of its own.
    /// The file of the OpenCL loader, or NULL for the system's.
    const char *opencl_loader;
    /// A folder that keeps built kernels from one run to the next, or NULL for none. It is created
    /// if it is missing, and a stale or damaged entry is built again.
    const char *cache_folder;
    /// The OpenCL device to use: its number among vf_context_devices, from 0, or part of its name
    /// in any case. One that matches none is VF_ERROR_NO_DEVICE. NULL, the default, allows any.
    const char *device;
    /// Of the GPUs that are allowed, the one to try first, counted round. Processes on one machine
    /// that pass 0, 1, 2 and so on spread over its GPUs.
    uint32_t device_offset;
} vf_context_options;

/// Where a context's work runs now. The texts live as long as the context.
typedef struct vf_backend_info {
    vf_backend backend; ///< VF_BACKEND_CPU or VF_BACKEND_OPENCL.
    vf_simd simd;       ///< What the CPU's share of the work uses; never VF_SIMD_AUTO.
    uint32_t threads;
    const char *name;   ///< The OpenCL device's name, or the instruction set's.
    const char *reason; ///< Why this back end is the one in use.
} vf_backend_info;

/// An OpenCL device that the context found. The texts live as long as the context.
typedef struct vf_device_info {
    const char *name;
    const char *platform;
    bool is_gpu;
    bool is_chosen;
    const char *verdict; ///< Why it was chosen or passed over.
} vf_device_info;

/// Options for the best back end, one thread per core and no log.
VF_API vf_context_options vf_context_options_default(void);

/// Starts the threads. Under `auto` that is all, but for listing the devices if the options name
/// one. VF_BACKEND_OPENCL also chooses its device and builds the lookup kernels, which can take
/// seconds. NULL options are the defaults, and their texts are copied. On failure `*context` is
/// NULL.
VF_API vf_status vf_context_create(const vf_context_options *options, vf_context **context);

/// Destroys a context, after everything that was created from it. It waits for a family of kernels
/// that is being built. Accepts NULL.
VF_API void vf_context_destroy(vf_context *context);

/// Waits until a set of vf_kernels is built, tested and warm, so that no later call compiles
/// anything. Under `auto` it succeeds with no GPU too. vf_context_submit_prepare does not wait.
VF_API vf_status vf_context_prepare(vf_context *context, uint32_t kernels);

/// Gives memory that the device reads and writes at the bus's speed, with no copy by the CPU. Any
/// call's arrays may lie in it. Its contents are unspecified, and it is ordinary memory where there
/// is no device. This waits for the lookup kernels, and is slow, so keep the memory.
VF_API vf_status vf_context_allocate_pinned(vf_context *context, size_t size, void **memory);

/// Takes that memory back, with the size that was asked for, before the context is destroyed.
/// Accepts NULL.
VF_API void vf_context_release_pinned(vf_context *context, void *memory, size_t size);

/// Says which back end is in use, and why, and never waits. Under `auto` the answer changes once
/// the GPU is ready, and if it is lost.
VF_API vf_backend_info vf_context_backend(const vf_context *context);

/// How many calls a device has run or been given so far, modulo 2^32. If that grows across a call,
/// and no other thread is calling, that call ran on OpenCL; if not, it ran on the CPU.
VF_API uint32_t vf_context_device_calls(const vf_context *context);

/// Lists the OpenCL devices, GPUs first. This waits until one is chosen, as preparing the lookup
/// kernels does. A context for VF_BACKEND_CPU looks for none.
VF_API vf_status vf_context_devices(const vf_context *context, vf_device_info *devices,
                                    size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
