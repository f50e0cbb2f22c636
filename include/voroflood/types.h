/// What every call shares: statuses, points and the limits on them.
#ifndef VOROFLOOD_TYPES_H
#define VOROFLOOD_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(VF_BUILDING_SHARED) && defined(_WIN32)
#define VF_API __declspec(dllexport)
#elif defined(VF_BUILDING_SHARED)
#define VF_API __attribute__((visibility("default")))
#elif defined(__GNUC__) && !defined(__clang__)
// Inlined at link time, the library's arithmetic would be fused as the caller's is.
#define VF_API __attribute__((noinline))
#else
#define VF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The answer where there is no site to name.
#define VF_NO_REGION UINT32_MAX

/// The largest magnitude of a coordinate, 2^50.
#define VF_MAX_COORDINATE 1125899906842624.0f

/// A coordinate of smaller magnitude than this, 2^-40, counts as 0.
#define VF_MIN_COORDINATE 9.094947017729282379150390625e-13f

/// How a call ended. One that fails leaves the objects it was given as they were. vf_last_error
/// then gives the cause, which also goes to the context's log function.
typedef enum vf_status {
    VF_OK = 0,
    VF_ERROR_ARGUMENT,  ///< An argument or an option is missing, or makes no sense.
    VF_ERROR_SITE,      ///< A site is not finite, too far out, on no team, or off a flood's map.
    VF_ERROR_LIMIT,     ///< A count or a size is past its stated limit.
    VF_ERROR_MEMORY,    ///< The allocator, or the system, had no more to give.
    VF_ERROR_NO_DEVICE, ///< This machine or this build lacks the back end that was asked for.
    VF_ERROR_DEVICE,    ///< The OpenCL device failed, and the options allow no fallback.
} vf_status;

/// A point on the plane, in world units.
typedef struct vf_point {
    float x, y;
} vf_point;

/// An upright rectangle in world units, its sides included.
typedef struct vf_rect {
    float min_x, min_y, max_x, max_y;
} vf_rect;

/// Points that are read in place from the caller's structs. No call keeps the pointer.
typedef struct vf_points {
    const float *xy; ///< The first point's x, which its y follows. May be NULL if `count` is 0.
    size_t count;
    size_t stride; ///< Bytes from one point to the next; 0 means packed, 8 bytes a point.
} vf_points;

/// A short sentence for a status. The text is static.
VF_API const char *vf_status_text(vf_status status);

/// Why the calling thread's last failed call failed, as one line that names the argument and the
/// index. It is empty if none has. A request's failure counts as that of its vf_request_wait. Each
/// thread has its own text, which lasts until that thread's next call that returns a vf_status.
VF_API const char *vf_last_error(void);

/// The library's version, as "major.minor.patch". The text is static.
VF_API const char *vf_version(void);

#ifdef __cplusplus
}
#endif

#endif
