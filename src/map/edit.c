// Editing a map. A batch is checked, and all its memory is reserved, before anything changes.
#include "base/input.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "map/records.h"

#include <stdio.h>

enum {
    RECTS_PER_EDIT = 4 ///< At most: the two ends of an old link, and of the new.
};

vf_map_link vf_map_link_between(vf_point from, vf_point to)
{
    const float length = vf_rounded(vf_distance_between(vf_to_vec2(from), vf_to_vec2(to)));
    return (vf_map_link){from, to, length, INFINITY, VF_ALL_TEAMS, .allows_zeros = true};
}

static bool is_of_obstacle(const vf_edit *edit)
{
    return edit->kind == VF_PLACE_OBSTACLE || edit->kind == VF_REMOVE_OBSTACLE;
}

static bool is_of_link(const vf_edit *edit)
{
    return edit->kind == VF_PLACE_LINK || edit->kind == VF_REMOVE_LINK;
}

// An array whose elements start with an id, and are in order of it.
typedef struct id_list {
    vf_array *array;
    size_t element_size;
} id_list;

static id_list list_for(vf_map *map, const vf_edit *edit)
{
    return is_of_obstacle(edit) ? (id_list){&map->obstacles, sizeof(vf_placed_obstacle)}
                                : (id_list){&map->links, sizeof(vf_placed_link)};
}

static void *element_at(id_list list, size_t index)
{
    return (char *)list.array->buffer.data + index * list.element_size;
}

// How many ids are less than this one.
static size_t rank_of(id_list list, uint32_t id)
{
    size_t low = 0;
    for (size_t high = list.array->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (*(const uint32_t *)element_at(list, middle) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void *find(id_list list, uint32_t id)
{
    const size_t rank = rank_of(list, id);
    uint32_t *element = rank < list.array->count ? element_at(list, rank) : NULL;
    return element && *element == id ? element : NULL;
}

const vf_map_link *vf_link_by_id(const vf_map *map, uint32_t id)
{
    vf_array links = map->links;
    return &((const vf_placed_link *)find((id_list){&links, sizeof(vf_placed_link)}, id))->link;
}

static void *insert(id_list list, uint32_t id)
{
    const size_t rank = rank_of(list, id), later = list.array->count++ - rank;
    memmove(element_at(list, rank + 1), element_at(list, rank), later * list.element_size);
    return element_at(list, rank);
}

static void erase(id_list list, uint32_t id)
{
    const size_t rank = rank_of(list, id), later = --list.array->count - rank;
    memmove(element_at(list, rank), element_at(list, rank + 1), later * list.element_size);
}

static vf_cell_rect cells_of(const vf_map *map, const vf_edit *edit)
{
    if (edit->kind == VF_SET_GROUND) return vf_cell_rect_of(edit->cells);
    const vf_rect area = vf_canonical_rect(edit->area);
    return vf_cells_under(&map->cells, (vf_vec2){area.min_x, area.min_y},
                          (vf_vec2){area.max_x, area.max_y});
}

static float new_cost(const vf_edit *edit, vf_cell_xy place)
{
    if (edit->kind == VF_FILL_GROUND) return edit->cost;
    return edit->costs[((uint32_t)place.y - edit->cells.y) * edit->cells.width +
                       ((uint32_t)place.x - edit->cells.x)];
}

static vf_status check_link(const vf_host *host, const vf_map *map, const vf_map_link *link)
{
    const vf_vec2 from = vf_position_of(&map->cells, link->from);
    const vf_vec2 to = vf_position_of(&map->cells, link->to);
    if (!vf_is_on_map(&map->cells, from) || !vf_is_on_map(&map->cells, to) ||
        vf_same_vec2(from, to))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "a link from (%.9g, %.9g) to (%.9g, %.9g) must join two points of the map",
                       link->from.x, link->from.y, link->to.x, link->to.y);
    if (!(link->cost >= 0 && link->cost <= VF_MAX_LINK_COST * map->cells.transform.scale))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "a link costs %g, not from 0 to 2^24 cells",
                       link->cost);
    if (!(link->max_radius >= 0))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "a link's max_radius is %g, but must be 0 or more",
                       link->max_radius);
    VF_TRY(vf_check_zero(host, "cost", link->cost, link->allows_zeros, "vf_map_link_between"));
    VF_TRY(vf_check_zero(host, "max_radius", link->max_radius, link->allows_zeros,
                         "vf_map_link_between"));
    return vf_check_zero(host, "teams", link->teams, link->allows_zeros, "vf_map_link_between");
}

// Whether an edit's id is on the map once the edits before it are made.
static bool is_placed(vf_map *map, const vf_edit *edits, const vf_edit *edit)
{
    for (size_t i = (size_t)(edit - edits); i-- > 0;)
        if (edits[i].id == edit->id &&
            (is_of_link(edit) ? is_of_link(&edits[i]) : is_of_obstacle(&edits[i])))
            return edits[i].kind != edit->kind;
    return find(list_for(map, edit), edit->id);
}

static vf_status check_removal(const vf_host *host, vf_map *map, const vf_edit *edits, size_t index)
{
    const vf_edit *edit = &edits[index];
    if (is_placed(map, edits, edit)) return VF_OK;
    return VF_FAIL(host, VF_ERROR_ARGUMENT, "the map has no %s %u to remove",
                   is_of_link(edit) ? "link" : "obstacle", edit->id);
}

static vf_status check_edit(const vf_host *host, vf_map *map, const vf_edit *edits, size_t index)
{
    const vf_edit *edit = &edits[index];
    vf_cell_rect cells;
    switch (edit->kind) {
    case VF_PLACE_OBSTACLE: return vf_check_rect(host, "an obstacle", edit->area);
    case VF_REMOVE_OBSTACLE:
    case VF_REMOVE_LINK: return check_removal(host, map, edits, index);
    case VF_PLACE_LINK:
        if (edit->id == VF_NO_LINK)
            return VF_FAIL(host, VF_ERROR_ARGUMENT, "VF_NO_LINK is not an id");
        return check_link(host, map, &edit->link);
    case VF_FILL_GROUND:
        VF_TRY(vf_check_rect(host, "an area", edit->area));
        return vf_check_cost(host, cells_of(map, edit).min, edit->cost);
    case VF_SET_GROUND:
        VF_TRY(vf_check_window(host, map, &edit->cells, &cells));
        if (!edit->costs && !vf_cell_rect_is_empty(cells))
            return VF_FAIL(host, VF_ERROR_ARGUMENT, "the new costs are NULL");
        VF_FOR_EACH_CELL (place, cells) VF_TRY(vf_check_cost(host, place, new_cost(edit, place)));
        return VF_OK;
    }
    return VF_FAIL(host, VF_ERROR_ARGUMENT, "%d is not a vf_edit_kind", (int)edit->kind);
}

// The checks report to a silent log, so that the one message can name the edit too.
static vf_status check_edits(vf_map *map, const vf_edit *edits, size_t count)
{
    const vf_host *host = &map->context->host;
    const vf_host silent = {0};
    if (count > 0 && !edits)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "there are %zu edits, but they are NULL", count);
    for (size_t i = 0; i < count; i++) {
        const vf_status status = check_edit(&silent, map, edits, i);
        if (status == VF_OK) continue;
        char cause[VF_MESSAGE_SIZE];
        snprintf(cause, sizeof cause, "%s", vf_last_error());
        return VF_FAIL(host, status, "edit %zu: %s", i, cause);
    }
    return VF_OK;
}

// An outline can gain points round a rectangle, and round each cell in it that may open or close.
static size_t bound_corners(vf_cell_rect cells, size_t flips)
{
    if (vf_cell_rect_is_empty(cells)) return 0;
    const size_t width = (size_t)vf_cell_rect_width(cells),
                 height = (size_t)vf_cell_rect_height(cells);
    return vf_smaller(2 * (width + height) + 4 * flips, (width + 1) * (height + 1));
}

static size_t count_flips(const vf_map *map, const vf_edit *edit)
{
    if (edit->kind == VF_FILL_GROUND && edit->cost == INFINITY) return 0;
    const vf_cell_rect cells = cells_of(map, edit);
    size_t flips = 0;
    VF_FOR_EACH_CELL (place, cells)
        flips +=
            (new_cost(edit, place) == INFINITY) != (*vf_cost_at(&map->cells, place) == INFINITY);
    return flips;
}

static vf_status reserve(vf_map *map, const vf_edit *edits, size_t count)
{
    const vf_host *host = &map->context->host;
    vf_change_bound bound = {.link_count = map->links.count};
    size_t obstacle_count = map->obstacles.count;
    for (const vf_edit *edit = edits; edit < edits + count; edit++) {
        if (!is_of_obstacle(edit) && !is_of_link(edit)) {
            bound.new_corner_count += bound_corners(cells_of(map, edit), count_flips(map, edit));
            continue;
        }
        const void *old = find(list_for(map, edit), edit->id);
        bound.link_count += !old && edit->kind == VF_PLACE_LINK;
        obstacle_count += !old && edit->kind == VF_PLACE_OBSTACLE;
        if (edit->kind == VF_PLACE_OBSTACLE)
            bound.new_corner_count += bound_corners(cells_of(map, edit), 0);
        if (old && is_of_obstacle(edit)) // Any of its cells may open.

            bound.new_corner_count +=
                bound_corners(((const vf_placed_obstacle *)old)->cells, vf_cell_count(&map->cells));
    }
    if (bound.link_count > VF_MAX_LINKS)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%zu links are more than the limit of %u",
                       bound.link_count, VF_MAX_LINKS);

    VF_TRY(vf_array_reserve(host, &map->obstacles, obstacle_count, sizeof(vf_placed_obstacle)));
    VF_TRY(vf_array_reserve(host, &map->links, bound.link_count, sizeof(vf_placed_link)));
    VF_TRY(vf_array_reserve(host, &map->changes, RECTS_PER_EDIT * count, sizeof(vf_cell_rect)));
    vf_map_observer **observers = map->observers.buffer.data;
    for (uint32_t i = 0; i < map->observers.count; i++)
        VF_TRY(observers[i]->reserve(observers[i], &bound));
    return VF_OK;
}

static void note_change(vf_map *map, vf_cell_rect cells)
{
    ((vf_cell_rect *)map->changes.buffer.data)[map->changes.count++] = cells;
}

static void cover(vf_map *map, vf_cell_rect cells)
{
    VF_FOR_EACH_CELL (place, cells) vf_set_wall(&map->cells, place, true);
}

// Works out the walls of a rectangle afresh, from the ground and every obstacle.
static void refresh_walls(vf_map *map, vf_cell_rect cells)
{
    if (vf_cell_rect_is_empty(cells)) return;
    VF_FOR_EACH_CELL (place, cells)
        vf_set_wall(&map->cells, place, *vf_cost_at(&map->cells, place) == INFINITY);
    const vf_placed_obstacle *obstacles = map->obstacles.buffer.data;
    for (uint32_t i = 0; i < map->obstacles.count; i++)
        if (vf_cell_rects_overlap(obstacles[i].cells, cells))
            cover(map, vf_cell_rect_intersection(obstacles[i].cells, cells));
    note_change(map, cells);
}

static void edit_obstacle(vf_map *map, const vf_edit *edit)
{
    const id_list list = list_for(map, edit);
    const vf_placed_obstacle *old = find(list, edit->id);
    if (old) {
        const vf_cell_rect freed = old->cells;
        erase(list, edit->id);
        refresh_walls(map, freed);
    }
    if (edit->kind == VF_REMOVE_OBSTACLE) return;

    const vf_cell_rect cells = cells_of(map, edit);
    *(vf_placed_obstacle *)insert(list, edit->id) = (vf_placed_obstacle){edit->id, cells};
    if (vf_cell_rect_is_empty(cells)) return;
    cover(map, cells);
    note_change(map, cells);
}

static void note_ends(vf_map *map, const vf_map_link *link)
{
    const vf_point ends[] = {link->from, link->to};
    for (size_t i = 0; i < 2; i++) {
        const vf_cell_xy place = vf_cell_holding(&map->cells, vf_position_of(&map->cells, ends[i]));
        note_change(map, (vf_cell_rect){place, place});
    }
}

static void edit_link(vf_map *map, const vf_edit *edit)
{
    const id_list list = list_for(map, edit);
    const vf_placed_link *old = find(list, edit->id);
    if (old) {
        note_ends(map, &old->link);
        erase(list, edit->id);
    }
    if (edit->kind == VF_REMOVE_LINK) return;
    *(vf_placed_link *)insert(list, edit->id) = (vf_placed_link){edit->id, edit->link};
    note_ends(map, &edit->link);
}

static void edit_ground(vf_map *map, const vf_edit *edit)
{
    const vf_cell_rect cells = cells_of(map, edit);
    VF_FOR_EACH_CELL (place, cells) {
        float *cost = vf_cost_at(&map->cells, place);
        vf_count_cost(map, *cost, -1);
        *cost = new_cost(edit, place);
        vf_count_cost(map, *cost, 1);
    }
    refresh_walls(map, cells);
}

// Several observers take a thread each, and a lone one may share its work between them all.
static void update_observers(void *data, vf_range range)
{
    const vf_map *map = data;
    vf_map_observer **observers = map->observers.buffer.data;
    const vf_host *threads = map->observers.count == 1 ? &map->context->host : NULL;
    for (size_t i = range.begin; i < range.end; i++) observers[i]->update(observers[i], threads);
}

static vf_status make_edits(vf_map *map, const vf_edit *edits, size_t count)
{
    VF_TRY(reserve(map, edits, count));

    map->changes.count = 0;
    map->on_device.is_current = false;
    for (const vf_edit *edit = edits; edit < edits + count; edit++) {
        if (is_of_obstacle(edit))
            edit_obstacle(map, edit);
        else if (is_of_link(edit))
            edit_link(map, edit);
        else
            edit_ground(map, edit);
    }
    vf_parallel_for(&map->context->host, map->observers.count, 1, update_observers, map);
    return VF_OK;
}

vf_status vf_map_edit(vf_map *map, const vf_edit *edits, size_t count)
{
    if (!map) return VF_FAIL_NULL("map");
    VF_TRY(check_edits(map, edits, count));
    if (count == 0) return VF_OK;
    vf_draft draft;
    if (vf_begin_call(&draft, &map->context->host, VF_CALL_EDIT_MAP, &map->tracked))
        vf_add_edits(&draft, edits, count);
    return vf_end_call(&draft, make_edits(map, edits, count));
}
