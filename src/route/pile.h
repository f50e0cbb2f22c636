// The arrays that a search fills. Their sizes can only be guessed, and only the calling thread may
// allocate. So a pile grows if it may, and otherwise notes that the search must be run again.
#ifndef VF_ROUTE_PILE_H
#define VF_ROUTE_PILE_H

#include "base/memory.h"

/// What the piles of one search share.
typedef struct vf_supply {
    const vf_host *host; ///< NULL on a worker thread.
    bool has_run_out;
} vf_supply;

/// An empty pile always has room for a few elements.
typedef struct vf_pile {
    vf_buffer memory;
    uint32_t count, room;
    uint32_t wanted_room; ///< More than `room` if it could not grow.
    uint32_t element_size;
    vf_supply *supply;
} vf_pile;

vf_status vf_pile_reserve(const vf_host *host, vf_pile *pile, uint32_t room);

bool vf_pile_grow(vf_pile *pile);

/// Whether one more element fits, if need be after growing.
static inline bool vf_pile_has_room(vf_pile *pile)
{
    return pile->count < pile->room || vf_pile_grow(pile);
}

/// A new element at the end, or NULL if the supply has run out. The others may have moved.
static inline void *vf_pile_add(vf_pile *pile, size_t element_size)
{
    if (!vf_pile_has_room(pile)) return NULL;
    return (char *)pile->memory.data + pile->count++ * element_size;
}

static inline void vf_pile_add_index(vf_pile *pile, uint32_t index)
{
    uint32_t *last = vf_pile_add(pile, sizeof index);
    if (last) *last = index;
}

/// Turns the elements from `first` onwards back to front.
void vf_pile_reverse(vf_pile *pile, uint32_t first);

#endif
