// Sorting in place, without allocating.
#ifndef VF_BASE_SORT_H
#define VF_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

/// Shellsort, with gaps that shrink by a factor of 2.2.
static inline void vf_sort_ids(uint32_t *ids, size_t count)
{
    for (size_t gap = count; gap > 1;) {
        gap = gap < 12 ? 1 : (gap * 5 / 11) | 1;
        for (size_t i = gap; i < count; i++) {
            const uint32_t moving = ids[i];
            size_t place = i;
            for (; place >= gap && moving < ids[place - gap]; place -= gap)
                ids[place] = ids[place - gap];
            ids[place] = moving;
        }
    }
}

#endif
