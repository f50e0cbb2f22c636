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
    VF_TRY(vf_buffer_reserve(host, &cells->costs, vf_cell_count(cells), sizeof(float)));
    return vf_buffer_reserve(host, &cells->runs, vf_cell_count(cells), sizeof(vf_open_runs));
}

void vf_cells_release(const vf_host *host, vf_map_cells *cells)
{
    vf_buffer_release(host, &cells->runs);
    vf_buffer_release(host, &cells->costs);
}

static vf_open_runs *row_of(const vf_map_cells *cells, int32_t y)
{
    return (vf_open_runs *)cells->runs.data + (ptrdiff_t)y * cells->width;
}

// A cell's run, from its old one and that of the next cell in the same direction.
static uint8_t extended(uint8_t old, uint8_t next)
{
    return old == 0 ? 0 : (uint8_t)(next + (next < VF_LONGEST_RUN));
}

static void count_along_rows(vf_map_cells *cells, vf_cell_rect changed)
{
    const vf_cell_rect affected = vf_around(cells, changed, VF_LONGEST_RUN);
    for (int32_t y = changed.min.y; y <= changed.max.y; y++) {
        vf_open_runs *row = row_of(cells, y);
        uint8_t run = vf_runs_at(cells, changed.min.x - 1, y).towards[VF_WEST];
        for (int32_t x = changed.min.x; x <= affected.max.x; x++)
            run = row[x].towards[VF_WEST] = extended(row[x].towards[VF_WEST], run);
        run = vf_runs_at(cells, changed.max.x + 1, y).towards[VF_EAST];
        for (int32_t x = changed.max.x; x >= affected.min.x; x--)
            run = row[x].towards[VF_EAST] = extended(row[x].towards[VF_EAST], run);
    }
}

// Goes row by row against the direction of the runs, until a row past the change stays the same.
static void count_along_columns(vf_map_cells *cells, vf_cell_rect changed, vf_compass way)
{
    const int32_t step = way == VF_SOUTH ? 1 : -1;
    const int32_t first = way == VF_SOUTH ? changed.min.y : changed.max.y;
    const int32_t edge = way == VF_SOUTH ? 0 : cells->height - 1;
    bool differs = true;
    for (int32_t y = first; differs && y >= 0 && y < cells->height; y += step) {
        vf_open_runs *row = row_of(cells, y);
        const vf_open_runs *next = y == edge ? NULL : row_of(cells, y - step);
        differs = y >= changed.min.y && y <= changed.max.y;
        for (int32_t x = changed.min.x; x <= changed.max.x; x++) {
            const uint8_t run = extended(row[x].towards[way], next ? next[x].towards[way] : 0);
            differs |= run != row[x].towards[way];
            row[x].towards[way] = run;
        }
    }
}

void vf_update_runs(vf_map_cells *cells, vf_cell_rect changed)
{
    count_along_rows(cells, changed);
    count_along_columns(cells, changed, VF_SOUTH);
    count_along_columns(cells, changed, VF_NORTH);
}

void vf_copy_cells(vf_map_cells *to, const vf_map_cells *from, vf_cell_rect changed)
{
    const vf_cell_rect affected = vf_around(from, changed, VF_LONGEST_RUN);
    for (int32_t y = affected.min.y; y <= affected.max.y; y++) {
        const bool is_changed = y >= changed.min.y && y <= changed.max.y;
        const vf_cell_rect columns = is_changed ? affected : changed;
        const vf_cell_xy first = {columns.min.x, y};
        const size_t count = (size_t)vf_cell_rect_width(columns);
        memcpy(row_of(to, y) + first.x, row_of(from, y) + first.x, count * sizeof(vf_open_runs));
        if (is_changed)
            memcpy(vf_cost_at(to, first), vf_cost_at(from, first), count * sizeof(float));
    }
}

double vf_rounding_slack(const vf_map_cells *cells)
{
    const vf_rect bounds = cells->bounds;
    const double largest = vf_max_double(vf_max_double(-bounds.min_x, bounds.max_x),
                                         vf_max_double(-bounds.min_y, bounds.max_y));
    return 4 * FLT_EPSILON * largest / cells->transform.scale;
}

// A decimal edge is off by the rounding of the coordinate, of the origin and of the cell size. Far
// from 0 that could be much of a cell, so there only the first counts in full.
static double cells_along(double coordinate, double origin, double cell_size, bool snaps)
{
    const double cells = (coordinate - origin) / cell_size;
    if (!snaps || !(cells > -1 && cells < VF_MAX_MAP_SIDE + 1)) return cells;

    const double all_three =
        vf_min_double(0x1p-22 * (fabs(coordinate) + fabs(origin)), cell_size / 64);
    const double tolerance = vf_max_double(all_three, 0x1p-24 * fabs(coordinate));
    const double edge = (int32_t)(cells + 1.5) - 1, middle = (int32_t)cells + 0.5;
    if (fabs(cells - edge) * cell_size <= tolerance) return edge;
    return fabs(cells - middle) * cell_size <= tolerance ? middle : cells;
}

static vf_vec2 in_cells(const vf_map_cells *cells, vf_vec2 point, bool snaps)
{
    const vf_transform transform = cells->transform;
    return (vf_vec2){cells_along(point.x, transform.origin.x, transform.scale, snaps),
                     cells_along(point.y, transform.origin.y, transform.scale, snaps)};
}

vf_vec2 vf_position_of(const vf_map_cells *cells, vf_point point)
{
    return in_cells(cells, vf_to_vec2(vf_flushed_point(point)), !cells->has_exact_edges);
}

// A rectangle's far corner is often a sum, such as 0.7 + 1.3, so it is snapped on any map.
vf_cell_rect vf_cells_under(const vf_map_cells *cells, vf_vec2 low, vf_vec2 high)
{
    low = in_cells(cells, low, true);
    high = in_cells(cells, high, true);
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
    const double snapped = cells_along(clearance, 0, scale, true);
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

// The open cells from one on, up or down its column. It may stop counting after `enough`.
static int32_t run_length(const vf_map_cells *cells, int32_t x, int32_t y, vf_compass way,
                          double enough)
{
    int32_t length = 0;
    for (uint8_t run = VF_LONGEST_RUN; run == VF_LONGEST_RUN && length <= enough; length += run)
        run = vf_runs_at(cells, x, way == VF_NORTH ? y + length : y - length).towards[way];
    return length;
}

double vf_wall_distance(const vf_map_cells *cells, vf_vec2 position, double limit)
{
    const vf_cell_xy own = vf_cell_holding(cells, position);
    double least = limit;
    for (int32_t offset = 0; offset - 1 < least; offset++) {
        for (int32_t x = own.x - offset; x <= own.x + offset; x += vf_max_int(2 * offset, 1)) {
            const double across = position.x - vf_clamp_double(position.x, x, x + 1);
            const double above = own.y + run_length(cells, x, own.y, VF_NORTH, least + 1);
            const double below = own.y + 1 - run_length(cells, x, own.y, VF_SOUTH, least + 1);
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
    for (int32_t x = place.x - margin; x <= place.x + margin; x++) {
        const vf_open_runs runs = vf_runs_at(cells, x, place.y);
        if (runs.towards[VF_NORTH] <= margin || runs.towards[VF_SOUTH] <= margin) return true;
    }
    return false;
}
