// What a recorder keeps of a map and its edits.
#ifndef VF_MAP_RECORDS_H
#define VF_MAP_RECORDS_H

#include "map/map.h"

/// The obstacles and then the links, as the edits that would place them.
static inline size_t vf_placed_count(const vf_map *map)
{
    return (size_t)map->obstacles.count + map->links.count;
}

vf_edit vf_placed_at(const vf_map *map, size_t index);

/// The whole map. Without costs its ground has only walls.
void vf_add_map(vf_draft *draft, const vf_map *map, bool has_costs);

/// Edits that are checked.
void vf_add_edits(vf_draft *draft, const vf_edit *edits, size_t count);

/// The way back. The costs of VF_SET_GROUND are the caller's to find.
vf_edit vf_edit_from_stored(const vf_stored_edit *stored);

#endif
