#include "base/pages.h"

#ifdef __linux__
#include <stdint.h>
#include <sys/mman.h>
#endif

void vf_prefer_large_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20, head = (size_t)(0 - (uintptr_t)memory) % page;
    if (size >= head + page)
        madvise((char *)memory + head, (size - head) / page * page, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}
