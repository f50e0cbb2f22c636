#include "map/records.h"

static vf_stored_edit stored_edit(const vf_edit *edit)
{
    const vf_map_link *link = &edit->link;
    switch (edit->kind) {
    case VF_PLACE_OBSTACLE: return (vf_stored_edit){edit->kind, edit->id, .area = edit->area};
    case VF_FILL_GROUND:
        return (vf_stored_edit){edit->kind, .area = edit->area, .cost = edit->cost};
    case VF_SET_GROUND: return (vf_stored_edit){edit->kind, .cells = edit->cells};
    case VF_PLACE_LINK:
        return (vf_stored_edit){edit->kind,         edit->id,        .cost = link->cost,
                                .from = link->from, link->to,        link->max_radius,
                                link->teams,        link->is_one_way};
    default: return (vf_stored_edit){edit->kind, .id = edit->id};
    }
}

vf_edit vf_edit_from_stored(const vf_stored_edit *stored)
{
    const vf_map_link link = {stored->from,  stored->to,         stored->cost, stored->max_radius,
                              stored->teams, stored->is_one_way, true};
    return (vf_edit){(vf_edit_kind)stored->kind,
                     stored->id,
                     stored->area,
                     stored->cost,
                     stored->cells,
                     NULL,
                     link};
}

static void write_edits(const void *source, size_t count, void *elements)
{
    for (size_t i = 0; i < count; i++)
        ((vf_stored_edit *)elements)[i] = stored_edit((const vf_edit *)source + i);
}

static size_t cost_count(const vf_edit *edit)
{
    return edit->kind == VF_SET_GROUND ? (size_t)edit->cells.width * edit->cells.height : 0;
}

static void write_costs(const void *source, size_t count, void *elements)
{
    size_t written = 0;
    for (const vf_edit *edit = source; written < count; written += cost_count(edit++))
        if (cost_count(edit) > 0)
            memcpy((float *)elements + written, edit->costs, cost_count(edit) * sizeof(float));
}

void vf_add_edits(vf_draft *draft, const vf_edit *edits, size_t count)
{
    size_t costs = 0;
    for (size_t i = 0; i < count; i++) costs += cost_count(&edits[i]);
    vf_add_written(draft, VF_FIELD_EDITS, write_edits, edits, count);
    if (costs > 0) vf_add_written(draft, VF_FIELD_EDIT_COSTS, write_costs, edits, costs);
}

// An obstacle that covers no cell lies beyond the map's corner.
static vf_rect area_of(const vf_map_cells *map, vf_cell_rect cells)
{
    if (vf_cell_rect_is_empty(cells)) cells = (vf_cell_rect){{-map->width, -map->height}, {-1, -1}};
    const vf_point min = vf_to_world(map->transform, (vf_vec2){cells.min.x, cells.min.y});
    const vf_point max = vf_to_world(map->transform, (vf_vec2){cells.max.x + 1, cells.max.y + 1});
    return (vf_rect){min.x, min.y, max.x, max.y};
}

vf_edit vf_placed_at(const vf_map *map, size_t index)
{
    if (index < map->obstacles.count) {
        const vf_placed_obstacle *obstacle =
            (const vf_placed_obstacle *)map->obstacles.buffer.data + index;
        return (vf_edit){VF_PLACE_OBSTACLE, obstacle->id,
                         .area = area_of(&map->cells, obstacle->cells)};
    }
    const vf_placed_link *link =
        (const vf_placed_link *)map->links.buffer.data + (index - map->obstacles.count);
    return (vf_edit){VF_PLACE_LINK, link->id, .link = link->link};
}

static void write_placed(const void *map, size_t count, void *elements)
{
    for (size_t i = 0; i < count; i++) {
        const vf_edit edit = vf_placed_at(map, i);
        ((vf_stored_edit *)elements)[i] = stored_edit(&edit);
    }
}

// The map's own bits have its obstacles in them too.
static void write_walls(const void *source, size_t count, void *elements)
{
    const vf_map *map = source;
    const vf_map_cells *cells = &map->cells;
    const size_t row_words = count / (size_t)cells->height;
    uint32_t *words = elements;
    for (int32_t y = 0; y < cells->height; y++)
        memcpy(words + (size_t)y * row_words, vf_line_through(cells, (vf_cell_xy){0, y}, VF_EAST),
               row_words * sizeof *words);

    const vf_placed_obstacle *obstacles = map->obstacles.buffer.data;
    for (size_t i = 0; i < map->obstacles.count; i++) {
        if (vf_cell_rect_is_empty(obstacles[i].cells)) continue;
        VF_FOR_EACH_CELL (place, obstacles[i].cells)
            if (*vf_cost_at(cells, place) != INFINITY)
                words[(size_t)place.y * row_words + (size_t)place.x / 32] &= ~(1u << place.x % 32);
    }
}

void vf_add_map(vf_draft *draft, const vf_map *map, bool has_costs)
{
    const vf_map_cells *cells = &map->cells;
    draft->kind = VF_RECORD_MAP;
    draft->own.map = (vf_stored_map){(uint32_t)cells->width,
                                     (uint32_t)cells->height,
                                     {cells->bounds.min_x, cells->bounds.min_y},
                                     (float)cells->transform.scale};
    vf_add_own(draft, VF_FIELD_MAP);
    if (!has_costs)
        vf_add_written(draft, VF_FIELD_WALLS, write_walls, map,
                       vf_words_in_row(draft->own.map.width) * draft->own.map.height);
    else
        vf_add_array(draft, VF_FIELD_GROUND, cells->costs.data, vf_cell_count(cells));
    vf_add_written(draft, VF_FIELD_PLACED, write_placed, map, vf_placed_count(map));
}

void vf_describe_map(const vf_tracked *tracked, vf_draft *draft)
{
    const vf_map *map = (const vf_map *)tracked;
    vf_add_map(draft, map, map->uneven_count > 0);
}
