// Memory from the host's allocator. Only the thread that called the library may use these.
#ifndef VF_BASE_MEMORY_H
#define VF_BASE_MEMORY_H

#include "base/host.h"

/// Every allocation starts on a cache line.
#define VF_CACHE_LINE 64

/// Returns zeroed memory for an object, or logs the failure and returns NULL.
void *vf_allocate(const vf_host *host, size_t size);

/// Accepts NULL.
void vf_release(const vf_host *host, void *memory, size_t size);

/// A block of memory that grows on demand and never shrinks, so work of a steady size allocates
/// nothing. All zero is an empty one. A vf_array adds a count of elements to it.
typedef struct vf_buffer {
    void *data;
    size_t size;
} vf_buffer;

/// Grows the buffer to hold `count` elements and keeps the contents. A failure leaves it as it was.
vf_status vf_buffer_reserve(const vf_host *host, vf_buffer *buffer, size_t count,
                            size_t element_size);
void vf_buffer_release(const vf_host *host, vf_buffer *buffer);

/// Memory that one call borrows from the host's pool, with unspecified contents.
typedef struct vf_scratch {
    void *data;
    size_t size;
    struct vf_scratch *next;
} vf_scratch;

vf_status vf_scratch_borrow(vf_host *host, size_t count, size_t element_size, vf_scratch **scratch);

/// Swaps a scratch that is too small for a larger one with the same contents. A failure keeps it.
vf_status vf_scratch_grow(vf_host *host, size_t count, size_t element_size, vf_scratch **scratch);

/// Accepts NULL.
void vf_scratch_return(vf_host *host, vf_scratch *scratch);
void vf_scratch_release_all(vf_host *host);

#endif
