// What a recorder keeps of a flood's sites, and of the buffers of a double-buffered one.
#ifndef VF_FLOOD_RECORDS_H
#define VF_FLOOD_RECORDS_H

#include "flood/field.h"

static inline vf_stored_flood_site vf_stored_site(const vf_source *source, uint32_t id)
{
    return source->is_active ? (vf_stored_flood_site){id, true, source->given}
                             : (vf_stored_flood_site){.id = id};
}

void vf_add_flood_sites(vf_draft *draft, const vf_source *sources, size_t count);

/// A buffer was flooded from an earlier map, which differs from the present one only in `cells` and
/// in its links. This adds its sites, and the edits that give those to a map with no links.
void vf_add_flood_buffer(vf_draft *draft, const vf_flow_field *field, vf_cell_rect cells);

/// As vf_flood_submit, but from another map of the same shape.
vf_status vf_flood_submit_from(vf_flood *flood, vf_map *map);

#endif
