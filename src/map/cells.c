#include "map/cells.h"

#include <string.h>

vf_map_cells vf_cells_for(const vf_map_options *options)
{
    const vf_point low = vf_canonical_point(options->origin);
    const vf_transform transform = {vf_to_vec2(low), options->cell_size};
    const vf_point high = vf_to_world(transform, (vf_vec2){options->width, options->height});
    int exponent;
    return (vf_map_cells){.width = (int32_t)options->width,
                          .height = (int32_t)options->height,
                          .whole =
                              vf_cell_rect_of((vf_window){0, 0, options->width, options->height}),
                          .transform = transform,
                          .bounds = {low.x, low.y, high.x, high.y},
                          .has_exact_edges = frexp(transform.scale, &exponent) == 0.5 &&
                                             fmod(low.x, transform.scale / 2) == 0 &&
                                             fmod(low.y, transform.scale / 2) == 0};
}

vf_status vf_cells_reserve(const vf_host *host, vf_map_cells *cells)
{
    const ptrdiff_t sides[] = {cells->width, cells->height};
    ptrdiff_t firsts[4], count = 0;
    for (vf_compass way = 0; way < 4; way++) {
        const ptrdiff_t stride = cells->lines[way].stride = sides[way % 2] / VF_WORD_BITS + 3;
        firsts[way] = count + stride + 1;
        count += stride * (sides[1 - way % 2] + 2);
    }
    cells->costs = cells->bits = (vf_buffer){0};
    VF_TRY(vf_buffer_reserve(host, &cells->costs, vf_cell_count(cells), sizeof(float)));
    VF_TRY(vf_buffer_reserve(host, &cells->bits, (size_t)count, sizeof(uint32_t)));
    uint32_t *words = memset(cells->bits.data, 0xff, cells->bits.size);
    for (vf_compass way = 0; way < 4; way++) cells->lines[way].words = words + firsts[way];
    return VF_OK;
}

void vf_cells_release(const vf_host *host, vf_map_cells *cells)
{
    vf_buffer_release(host, &cells->bits);
    vf_buffer_release(host, &cells->costs);
}

void vf_set_wall(vf_map_cells *cells, vf_cell_xy place, bool is_wall)
{
    if (vf_is_wall(cells, place.x, place.y) == is_wall) return;
    for (vf_compass way = 0; way < 4; way++) {
        const uint32_t bit = (uint32_t)vf_place_in_line(cells, place, way);
        vf_line_through(cells, place, way)[bit / VF_WORD_BITS] ^= 1u << bit % VF_WORD_BITS;
    }
}

void vf_copy_cells(vf_map_cells *to, const vf_map_cells *from, vf_cell_rect changed)
{
    for (vf_cell_xy first = changed.min; first.y <= changed.max.y; first.y++)
        memcpy(vf_cost_at(to, first), vf_cost_at(from, first),
               (size_t)vf_cell_rect_width(changed) * sizeof(float));
    for (vf_compass way = 0; way < 4; way++) {
        const uint32_t *first = vf_line_through(from, changed.min, way);
        const uint32_t *end = vf_line_through(from, changed.max, way) + from->lines[way].stride - 1;
        memcpy(vf_line_through(to, changed.min, way), first, (size_t)(end - first) * sizeof *first);
    }
}

double vf_rounding_slack(const vf_map_cells *cells)
{
    const vf_rect bounds = cells->bounds;
    const double largest = vf_max_double(vf_max_double(-bounds.min_x, bounds.max_x),
                                         vf_max_double(-bounds.min_y, bounds.max_y));
    return 4 * FLT_EPSILON * largest / cells->transform.scale;
}

// A decimal edge is off by the rounding of the coordinate, of the origin and of the cell size,
// which come to under 4 ulp. Far from 0 that could be much of a cell, so it is capped, though never
// below the coordinate's own rounding.
static double cells_along(double coordinate, double origin, double cell_size)
{
    const double cells = (coordinate - origin) / cell_size;
    if (!(cells > -1 && cells < VF_MAX_MAP_SIDE + 1)) return cells;

    const double capped =
        vf_min_double(0x1p-22 * (fabs(coordinate) + fabs(origin)), cell_size / 64);
    const double tolerance = vf_max_double(capped, 0x1p-24 * fabs(coordinate));
    const double edge = (int32_t)(cells + 1.5) - 1, middle = (int32_t)cells + 0.5;
    if (fabs(cells - edge) * cell_size <= tolerance) return edge;
    return fabs(cells - middle) * cell_size <= tolerance ? middle : cells;
}

vf_vec2 vf_snapped_position(const vf_map_cells *cells, vf_vec2 point)
{
    const vf_transform transform = cells->transform;
    return (vf_vec2){cells_along(point.x, transform.origin.x, transform.scale),
                     cells_along(point.y, transform.origin.y, transform.scale)};
}

// A rectangle's far corner is often a sum, such as 0.7 + 1.3, so it is snapped on any map.
vf_cell_rect vf_cells_under(const vf_map_cells *cells, vf_vec2 low, vf_vec2 high)
{
    low = vf_snapped_position(cells, low);
    high = vf_snapped_position(cells, high);
    return (vf_cell_rect){{(int32_t)vf_clamp_double(low.x, 0, cells->width),
                           (int32_t)vf_clamp_double(low.y, 0, cells->height)},
                          {(int32_t)ceil(vf_clamp_double(high.x, 0, cells->width)) - 1,
                           (int32_t)ceil(vf_clamp_double(high.y, 0, cells->height)) - 1}};
}

double vf_radius_of(const vf_map_cells *cells, float clearance)
{
    clearance = vf_canonical(clearance);
    if (clearance == 0) return 0;
    double least = ((double)clearance + nextafterf(clearance, 0)) / 2;
    if ((float)least != clearance) least *= 1 + 0x1p-50;
    const double scale = cells->transform.scale;
    const double snapped = cells_along(clearance, 0, scale);
    return vf_min_double(least / scale,
                         cells->has_exact_edges ? INFINITY : snapped * (1 - 0x1p-26));
}

bool vf_find_open_cell(const vf_map_cells *cells, vf_vec2 position, vf_cell_xy *place)
{
    if (!vf_is_on_map(cells, position)) return false;
    const int32_t x = (int32_t)position.x, y = (int32_t)position.y;
    if (x == position.x && y == position.y && vf_is_pinch_point(cells, x, y)) return false;
    for (place->y = y; place->y + 1 >= position.y; place->y--)
        for (place->x = x; place->x + 1 >= position.x; place->x--)
            if (!vf_is_wall(cells, place->x, place->y)) return true;
    return false;
}

double vf_wall_distance(const vf_map_cells *cells, vf_vec2 position, double limit)
{
    const vf_cell_xy own = vf_cell_holding(cells, position);
    double least = limit;
    for (int32_t offset = 0; offset - 1 < least; offset++) {
        for (int32_t x = own.x - offset; x <= own.x + offset; x += vf_max_int(2 * offset, 1)) {
            const double across = position.x - vf_clamp_double(position.x, x, x + 1);
            const double above = own.y + vf_open_run(cells, x, own.y, VF_NORTH, least + 1);
            const double below = own.y + 1 - vf_open_run(cells, x, own.y, VF_SOUTH, least + 1);
            const double along =
                vf_max_double(vf_min_double(above - position.y, position.y - below), 0);
            const double square = across * across + along * along;
            if (square < least * least) least = sqrt(square);
        }
    }
    return least;
}

bool vf_fits(const vf_map_cells *cells, vf_vec2 position, double radius)
{
    if (radius == 0) return vf_find_open_cell(cells, position, &(vf_cell_xy){0});
    return vf_is_on_map(cells, position) && vf_wall_distance(cells, position, radius) >= radius;
}

bool vf_is_near_wall(const vf_map_cells *cells, vf_cell_xy place, int32_t margin)
{
    const int32_t side = 2 * margin + 1;
    for (int32_t y = place.y - margin; y <= place.y + margin; y++)
        if (vf_open_run(cells, place.x - margin, y, VF_EAST, side) < side) return true;
    return false;
}
