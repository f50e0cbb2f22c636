// Advice to the system on memory.
#ifndef VF_BASE_PAGES_H
#define VF_BASE_PAGES_H

#include <stddef.h>

/// Asks for large pages, where there are any, for memory that has not been touched yet. A run
/// through it then waits far less often for the page tables.
void vf_prefer_large_pages(void *memory, size_t size);

#endif
