// A flood's ground as the feasible set of a density query.
//
// Within a quarter of a cell, either every place where a unit fits has a region, or none has. So a
// small box is trimmed to the quarters that are reached, less what is too near a wall. That leaves
// the line down the middle of a gap that is only just wide enough, which sampling would miss.
#include "flood/field.h"
#include "graph/density/feasible_set.h"

// A range of positions along one axis, ends included.
typedef struct span {
    double low, high;
} span;

typedef struct area {
    span x, y;
} area;

static area nowhere(void)
{
    return (area){{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
}

static bool is_empty(area part)
{
    return part.x.low > part.x.high || part.y.low > part.y.high;
}

static span clipped(span range, double low, double high)
{
    return (span){vf_max_double(range.low, low), vf_min_double(range.high, high)};
}

static span joined(span a, span b)
{
    return (span){vf_min_double(a.low, b.low), vf_max_double(a.high, b.high)};
}

static bool is_any_reached(const vf_flow_field *field, vf_cell_xy min, vf_cell_xy max)
{
    const vf_cell_rect rect = {min, max};
    VF_FOR_EACH_CELL (place, rect)
        if (vf_cell_at(field, place)->owner != VF_NO_REGION) return true;
    return false;
}

// Peels off rows and columns that are out of reach. It leaves a margin of one cell, since a split
// cell's agents belong to the cells beside it.
static area trim_to_cells(const vf_flow_field *field, area whole)
{
    const vf_cell_rect under = {{(int32_t)whole.x.low, (int32_t)whole.y.low},
                                {(int32_t)whole.x.high, (int32_t)whole.y.high}};
    const vf_cell_rect rect = vf_around(&field->map, under, 1);
    vf_cell_xy min = rect.min, max = rect.max;
    while (min.y <= max.y && !is_any_reached(field, min, (vf_cell_xy){max.x, min.y})) min.y++;
    if (min.y > max.y) return nowhere();
    while (!is_any_reached(field, (vf_cell_xy){min.x, max.y}, max)) max.y--;
    while (!is_any_reached(field, min, (vf_cell_xy){min.x, max.y})) min.x++;
    while (!is_any_reached(field, (vf_cell_xy){max.x, min.y}, max)) max.x--;
    return (area){clipped(whole.x, min.x - 1, max.x + 2), clipped(whole.y, min.y - 1, max.y + 2)};
}

// The greatest distance from a range to a row or a column.
static double farthest_from(span range, int32_t line)
{
    return vf_max_double(vf_max_double(line - range.low, range.high - (line + 1)), 0);
}

// Cuts off the end of a range in cell `own` that is too near a wall, which is `aside` off its axis.
static span kept_from(span range, int32_t own, int32_t wall, double aside, double radius)
{
    if (aside >= radius) return range;
    const double half_chord = sqrt(radius * radius - aside * aside);
    return wall < own ? clipped(range, wall + 1 + half_chord, INFINITY)
                      : clipped(range, -INFINITY, wall - half_chord);
}

// In each column, only the nearest wall to the north and to the south can matter.
static area trim_to_clearance(const vf_flow_field *field, vf_cell_xy place, area part)
{
    const double radius = field->radius;
    const int32_t reach = (int32_t)radius + 1;
    for (int32_t x = place.x - reach; x <= place.x + reach; x++) {
        const int32_t rows[] = {
            place.y + vf_open_run(&field->map, x, place.y, VF_NORTH, radius + 1),
            place.y - vf_open_run(&field->map, x, place.y, VF_SOUTH, radius + 1)};
        for (size_t i = 0; i < 2; i++) {
            part.x = kept_from(part.x, place.x, x, farthest_from(part.y, rows[i]), radius);
            part.y = kept_from(part.y, place.y, rows[i], farthest_from(part.x, x), radius);
            if (is_empty(part)) return nowhere();
        }
    }
    return part;
}

// Quarters are numbered as the cells of a grid that is twice as fine.
static area trim_to_quarter(const vf_flow_field *field, vf_cell_xy quarter, area whole)
{
    const vf_cell_xy place = {quarter.x / 2, quarter.y / 2};
    if (vf_is_wall(&field->map, place.x, place.y)) return nowhere();
    const vf_vec2 corner = {quarter.x / 2.0, quarter.y / 2.0};
    vf_node nodes[2];
    const uint32_t count = vf_nodes_in(&field->map, field->radius, place,
                                       (vf_vec2){corner.x + 0.25, corner.y + 0.25}, nodes);
    if (vf_cell_at(field, nodes[0].place)->owner == VF_NO_REGION &&
        vf_cell_at(field, nodes[count - 1].place)->owner == VF_NO_REGION)
        return nowhere();

    const area part = {clipped(whole.x, corner.x, corner.x + 0.5),
                       clipped(whole.y, corner.y, corner.y + 0.5)};
    return vf_cell_at(field, place)->ground & VF_NEAR_WALL ? trim_to_clearance(field, place, part)
                                                           : part;
}

static area trim_to_quarters(const vf_flow_field *field, area whole)
{
    const vf_cell_rect quarters = {{(int32_t)(2 * whole.x.low), (int32_t)(2 * whole.y.low)},
                                   {(int32_t)(2 * whole.x.high), (int32_t)(2 * whole.y.high)}};
    area kept = nowhere();
    VF_FOR_EACH_CELL (quarter, quarters) {
        const area part = trim_to_quarter(field, quarter, whole);
        kept = (area){joined(kept.x, part.x), joined(kept.y, part.y)};
    }
    return kept;
}

static bool trim(const void *flood, vf_rect *box)
{
    const vf_flow_field *field = vf_shown_field(flood);
    const vf_map_cells *map = &field->map;
    const vf_vec2 low = vf_position_of(map, (vf_point){box->min_x, box->min_y});
    const vf_vec2 high = vf_position_of(map, (vf_point){box->max_x, box->max_y});
    area kept = {clipped((span){low.x, high.x}, 0, map->width),
                 clipped((span){low.y, high.y}, 0, map->height)};
    if (is_empty(kept)) return false;
    const bool is_small = kept.x.high - kept.x.low <= 1 && kept.y.high - kept.y.low <= 1;
    kept = is_small ? trim_to_quarters(field, kept) : trim_to_cells(field, kept);
    if (is_empty(kept)) return false;

    const vf_point min =
        vf_nearest_in_box(*box, vf_to_world(map->transform, (vf_vec2){kept.x.low, kept.y.low}));
    const vf_point max =
        vf_nearest_in_box(*box, vf_to_world(map->transform, (vf_vec2){kept.x.high, kept.y.high}));
    *box = vf_canonical_rect((vf_rect){min.x, min.y, max.x, max.y});
    return true;
}

static bool has_region(const void *flood, vf_point point)
{
    return vf_flood_region_at(flood, point) != VF_NO_REGION;
}

vf_status vf_graph_smallest_circles_in_flood(const vf_graph *graph, const vf_flood *flood,
                                             vf_disc *discs, size_t capacity, size_t *count)
{
    if (!flood) return VF_FAIL_NULL("flood");
    const vf_feasible_set centres = {flood, has_region, trim};
    return vf_find_smallest_circles(graph, &centres, discs, capacity, count);
}

vf_status vf_graph_best_discs_in_flood(const vf_graph *graph, const vf_flood *flood, float radius,
                                       vf_disc *discs, size_t capacity, size_t *count)
{
    if (!flood) return VF_FAIL_NULL("flood");
    const vf_feasible_set centres = {flood, has_region, trim};
    return vf_find_best_discs(graph, &centres, radius, discs, capacity, count);
}

vf_status vf_graph_largest_empty_circle_in_flood(const vf_graph *graph, const vf_flood *flood,
                                                 vf_disc *disc)
{
    if (!flood) return VF_FAIL_NULL("flood");
    const vf_feasible_set centres = {flood, has_region, trim};
    return vf_find_empty_circle(graph, &centres, disc);
}
