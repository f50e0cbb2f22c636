#include "flood/records.h"

static void write_sites(const void *sources, size_t count, void *elements)
{
    for (uint32_t id = 0; id < count; id++)
        ((vf_stored_flood_site *)elements)[id] =
            vf_stored_site((const vf_source *)sources + id, id);
}

void vf_add_flood_sites(vf_draft *draft, const vf_source *sources, size_t count)
{
    vf_add_written(draft, VF_FIELD_FLOOD_SITES, write_sites, sources, count);
}

// Counts the links that a field knows, and writes them too unless `edits` is NULL.
static size_t list_links(const vf_flow_field *field, vf_stored_edit *edits)
{
    size_t count = 0;
    for (uint32_t rank = 0; rank < field->links.count; rank++) {
        const vf_link_end *end = vf_link_end_at(&field->links, rank);
        const vf_link_end *other = vf_other_end(&field->links, end);
        if (other < end && other->cell != VF_NO_CELL) continue;
        const vf_link_end *from = end < other ? end : other, *to = end < other ? other : end;
        if (edits)
            edits[count] = (vf_stored_edit){VF_PLACE_LINK,
                                            end->id,
                                            .cost = (float)(end->cost * field->map.transform.scale),
                                            .from = from->point,
                                            .to = to->point,
                                            .max_radius = INFINITY,
                                            .teams = VF_ALL_TEAMS,
                                            .is_one_way = !to->is_entry};
        count++;
    }
    return count;
}

static void write_edits(const void *source, size_t count, void *elements)
{
    const vf_draft *draft = source;
    vf_stored_edit *edits = elements;
    list_links(draft->own.buffer.field, edits);
    edits[count - 1] = (vf_stored_edit){VF_SET_GROUND, .cells = draft->own.buffer.cells};
}

static void write_costs(const void *source, size_t count, void *elements)
{
    const vf_draft *draft = source;
    const vf_map_cells *map = &((const vf_flow_field *)draft->own.buffer.field)->map;
    float *costs = elements;
    if (count == 0) return;
    const vf_cell_rect cells = vf_cell_rect_of(draft->own.buffer.cells);
    VF_FOR_EACH_CELL (place, cells)
        *costs++ = vf_is_wall(map, place.x, place.y) ? INFINITY : *vf_cost_at(map, place);
}

void vf_add_flood_buffer(vf_draft *draft, const vf_flow_field *field, vf_cell_rect cells)
{
    const vf_window window = vf_cell_rect_is_empty(cells) ? (vf_window){0} : vf_window_of(cells);
    draft->own.buffer.field = field;
    draft->own.buffer.cells = window;
    vf_add_written(draft, VF_FIELD_EDITS, write_edits, draft, list_links(field, NULL) + 1);
    vf_add_written(draft, VF_FIELD_EDIT_COSTS, write_costs, draft,
                   (size_t)window.width * window.height);
    vf_add_flood_sites(draft, field->sources.data, field->source_count);
}
