#include "route/pile.h"

#include <string.h>

enum {
    MOST_ROOM = 1 << 30,
    LARGEST_REVERSED = 8, ///< A point.
};

vf_status vf_pile_reserve(const vf_host *host, vf_pile *pile, uint32_t room)
{
    if (room <= pile->room) return VF_OK;
    if (room > MOST_ROOM)
        return VF_FAIL(host, VF_ERROR_MEMORY, "out of memory: a search needed over 2^30 entries");
    VF_TRY(vf_buffer_reserve(host, &pile->memory, room, pile->element_size));
    pile->room = room;
    return VF_OK;
}

bool vf_pile_grow(vf_pile *pile)
{
    vf_supply *supply = pile->supply;
    if (supply->has_run_out) return false;
    if (!supply->host) pile->wanted_room = 2 * pile->room;
    supply->has_run_out =
        !supply->host || vf_pile_reserve(supply->host, pile, 2 * pile->room) != VF_OK;
    return !supply->has_run_out;
}

void vf_pile_reverse(vf_pile *pile, uint32_t first)
{
    const size_t size = pile->element_size;
    char *elements = pile->memory.data;
    for (size_t low = first, high = pile->count; low + 1 < high; low++, high--) {
        char held[LARGEST_REVERSED];
        memcpy(held, elements + low * size, size);
        memcpy(elements + low * size, elements + (high - 1) * size, size);
        memcpy(elements + (high - 1) * size, held, size);
    }
}
