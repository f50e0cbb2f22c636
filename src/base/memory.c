#include "base/memory.h"

#include "base/numbers.h"

#include <string.h>

static size_t in_whole_lines(size_t size)
{
    return vf_round_up(vf_larger(size, 1), VF_CACHE_LINE);
}

static void *allocate_raw(const vf_host *host, size_t size)
{
    const vf_allocator *allocator = &host->allocator;
    void *memory = allocator->allocate(allocator->user, in_whole_lines(size), VF_CACHE_LINE);
    if (!memory) vf_report(&host->log, VF_LOG_ERROR, "out of memory: needed %zu more bytes", size);
    return memory;
}

void *vf_allocate(const vf_host *host, size_t size)
{
    void *memory = allocate_raw(host, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void vf_release(const vf_host *host, void *memory, size_t size)
{
    if (memory) host->allocator.release(host->allocator.user, memory, in_whole_lines(size));
}

static vf_status array_size(const vf_host *host, size_t count, size_t element_size, size_t *size)
{
    if (count > SIZE_MAX / 2 / element_size)
        return VF_FAIL(host, VF_ERROR_MEMORY, "out of memory: needed %zu times %zu bytes", count,
                       element_size);
    *size = count * element_size;
    return VF_OK;
}

// A first allocation is exact. Later ones add at least an eighth, so growth is geometric.
static size_t grown_size(size_t size, size_t needed)
{
    return vf_larger(needed, size + size / 8);
}

vf_status vf_buffer_reserve(const vf_host *host, vf_buffer *buffer, size_t count,
                            size_t element_size)
{
    size_t needed;
    VF_TRY(array_size(host, count, element_size, &needed));
    if (buffer->data && needed <= buffer->size) return VF_OK;

    const size_t size = grown_size(buffer->size, needed);
    void *data = allocate_raw(host, size);
    if (!data) return VF_ERROR_MEMORY;
    if (buffer->data) memcpy(data, buffer->data, buffer->size);
    vf_buffer_release(host, buffer);
    *buffer = (vf_buffer){data, size};
    return VF_OK;
}

void vf_buffer_release(const vf_host *host, vf_buffer *buffer)
{
    vf_release(host, buffer->data, buffer->size);
    *buffer = (vf_buffer){0};
}

// The vf_scratch header takes the first cache line of its own allocation.
static void release_scratch(const vf_host *host, vf_scratch *scratch)
{
    vf_release(host, scratch, VF_CACHE_LINE + scratch->size);
}

// Takes the smallest idle scratch that is large enough, or else the largest, or else nothing.
static vf_scratch *take_best_fit(vf_host *host, size_t needed)
{
    vf_mutex_lock(&host->scratch_lock);
    vf_scratch **link = &host->idle_scratch;
    while (*link && (*link)->size < needed && (*link)->next) link = &(*link)->next;
    vf_scratch *best = *link;
    if (best) *link = best->next;
    vf_mutex_unlock(&host->scratch_lock);
    return best;
}

vf_status vf_scratch_borrow(vf_host *host, size_t count, size_t element_size, vf_scratch **scratch)
{
    size_t needed;
    VF_TRY(array_size(host, count, element_size, &needed));

    vf_scratch *found = take_best_fit(host, needed);
    if (!found || found->size < needed) {
        const size_t size = grown_size(found ? found->size : 0, needed);
        if (found) release_scratch(host, found);
        found = allocate_raw(host, VF_CACHE_LINE + size);
        if (!found) return VF_ERROR_MEMORY;
        *found = (vf_scratch){.data = (char *)found + VF_CACHE_LINE, .size = size};
    }
    *scratch = found;
    return VF_OK;
}

vf_status vf_scratch_grow(vf_host *host, size_t count, size_t element_size, vf_scratch **scratch)
{
    vf_scratch *old = *scratch;
    if (count <= old->size / element_size) return VF_OK;

    VF_TRY(vf_scratch_borrow(host, count + count / 2, element_size, scratch));
    memcpy((*scratch)->data, old->data, old->size);
    vf_scratch_return(host, old);
    return VF_OK;
}

// The idle list is kept in order of size.
void vf_scratch_return(vf_host *host, vf_scratch *scratch)
{
    if (!scratch) return;

    vf_mutex_lock(&host->scratch_lock);
    vf_scratch **link = &host->idle_scratch;
    while (*link && (*link)->size < scratch->size) link = &(*link)->next;
    scratch->next = *link;
    *link = scratch;
    vf_mutex_unlock(&host->scratch_lock);
}

void vf_scratch_release_all(vf_host *host)
{
    while (host->idle_scratch) {
        vf_scratch *scratch = host->idle_scratch;
        host->idle_scratch = scratch->next;
        release_scratch(host, scratch);
    }
}
