// Where sites lie on the map, and which cells they start in.
#include "flood/field.h"

static const char *fault_of(const vf_map_cells *map, vf_point at, vf_point size, double head_start)
{
    if (!isfinite(at.x) || !isfinite(at.y)) return "is not finite";
    if (!(size.x >= 0 && size.y >= 0)) return "has a size that is negative or NaN";
    if (!(fabs(head_start) <= VF_MAX_HEAD_START))
        return "has a head start that is NaN or beyond 2^30 cells";
    const vf_vec2 low = vf_position_of(map, at);
    const vf_vec2 high = vf_position_of(map, (vf_point){at.x + size.x, at.y + size.y});
    const bool meets_map =
        low.x <= map->width && low.y <= map->height && high.x >= 0 && high.y >= 0;
    return meets_map ? NULL : "is off the map";
}

// A rectangle with no width or height still takes a column or a row.
static vf_cell_rect footprint_of(const vf_map_cells *map, vf_point at, vf_point size)
{
    const vf_cell_rect cells = vf_cells_under(
        map, vf_to_vec2(at), (vf_vec2){(double)at.x + size.x, (double)at.y + size.y});
    const vf_cell_xy first = vf_cell_rect_clamp(map->whole, cells.min);
    return (vf_cell_rect){first,
                          {vf_max_int(first.x, cells.max.x), vf_max_int(first.y, cells.max.y)}};
}

vf_status vf_place_site(const vf_host *host, const vf_flow_field *field, const vf_flood_site *site,
                        size_t id, vf_source *source)
{
    const vf_map_cells *map = &field->map;
    const vf_point at = vf_flushed_point(site->position), size = vf_flushed_point(site->size);
    const double head_start = site->head_start / map->transform.scale;
    const char *fault = fault_of(map, at, size, head_start);
    if (fault)
        return VF_FAIL(host, VF_ERROR_SITE, "site %zu at (%.9g, %.9g) %s", id, site->position.x,
                       site->position.y, fault);

    // A unit that stands against a rectangle has this many whole cells between them.
    const bool is_point = size.x == 0 && size.y == 0;
    const int32_t between = is_point ? 0 : (int32_t)(field->radius + 2 * VF_WALL_MARGIN);
    const vf_cell_rect footprint = footprint_of(map, at, size);
    *source = (vf_source){.target = vf_around(map, footprint, between),
                          .footprint = footprint,
                          .given = *site,
                          .position = vf_position_of(map, at),
                          .start_cost = (int64_t)floor(0.5 - head_start * VF_TICKS_PER_CELL),
                          .margin = between + 1,
                          .is_point = is_point,
                          .is_active = true,
                          .has_changed = true};
    return VF_OK;
}

// A rectangle starts on itself, and straight out from its sides up to the first wall.
bool vf_starts_in(const vf_flow_field *field, const vf_source *source, vf_cell_xy place)
{
    const vf_map_cells *map = &field->map;
    if (source->is_point)
        return vf_node_at(map, field->radius, source->position) == vf_cell_index(map, place);

    const vf_cell_xy nearest = vf_cell_rect_clamp(source->footprint, place);
    const int32_t dx = nearest.x - place.x, dy = nearest.y - place.y;
    const vf_compass way = dx > 0 ? VF_EAST : dx < 0 ? VF_WEST : dy > 0 ? VF_NORTH : VF_SOUTH;
    const int32_t distance = vf_max_int(dx + dy, -dx - dy);
    return (dx == 0 || dy == 0) && distance <= source->margin &&
           vf_open_run(map, place.x, place.y, way, distance) >= vf_max_int(distance, 1) &&
           (vf_is_small_unit(field->radius) || vf_cell_at(field, place)->moves != 0);
}

static void seed_site(vf_flow_field *field, uint32_t id)
{
    const vf_map_cells *map = &field->map;
    const vf_source *source = vf_source_of(field, id);
    const vf_cell_rect area = vf_cell_rect_intersection(
        vf_around(map, source->footprint, source->margin), field->changes);
    if (!source->is_active || vf_cell_rect_is_empty(area)) return;

    if (source->is_point) {
        const uint32_t node = vf_node_at(map, field->radius, source->position);
        if (node != VF_NO_CELL) vf_relax_cell(field, node, source->start_cost, id, VF_NO_STEP);
        return;
    }
    VF_FOR_EACH_CELL (place, area)
        if (vf_starts_in(field, source, place))
            vf_relax_cell(field, vf_cell_index(map, place), source->start_cost, id, VF_NO_STEP);
}

void vf_seed_sites(vf_flow_field *field)
{
    for (uint32_t id = 0; id < field->source_count; id++) seed_site(field, id);
}
