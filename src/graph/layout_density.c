#include "graph/layout_density.h"

#include "graph/table.h"

#include <float.h>

static vf_status sum_rows(const vf_host *host, vf_density_sampler *sampler)
{
    const size_t width = sampler->pixels.columns, height = sampler->pixels.rows;
    double total = 0, squares = 0;
    for (size_t row = 0; row < height; row++) {
        double sum = 0;
        for (size_t column = 0; column < width; column++) {
            const double value = sampler->values[row * width + column];
            if (!(value >= 0 && value <= FLT_MAX))
                return VF_FAIL(host, VF_ERROR_ARGUMENT,
                               "the density in row %zu, column %zu is %.9g, but must be finite and "
                               "not negative",
                               row, column, value);
            if (value >= FLT_MIN) sum += value;
            squares += value * value;
            sampler->sums[row * width + column] = sum;
        }
        sampler->row_sums[row] = total += sum;
    }
    if (total == 0) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the density is 0 everywhere");
    sampler->mean = total / (double)(width * height);
    sampler->concentration = squares / total / sampler->mean;
    return VF_OK;
}

vf_status vf_density_open(vf_host *host, vf_layout_density density, vf_rect bounds,
                          vf_density_sampler *sampler)
{
    const uint64_t count = (uint64_t)density.width * density.height;
    if (count == 0 || count > VF_MAX_DENSITY_PIXELS)
        return VF_FAIL(host, count ? VF_ERROR_LIMIT : VF_ERROR_ARGUMENT,
                       "the density is %u by %u, but must have from 1 to %u pixels", density.width,
                       density.height, VF_MAX_DENSITY_PIXELS);
    *sampler = (vf_density_sampler){.values = density.values,
                                    .pixels = {{bounds.min_x, bounds.min_y},
                                               density.width,
                                               density.height,
                                               density.width / vf_width(bounds),
                                               density.height / vf_height(bounds)}};
    VF_TRY(
        vf_scratch_borrow(host, (size_t)count + density.height, sizeof(double), &sampler->scratch));
    sampler->sums = sampler->scratch->data;
    sampler->row_sums = sampler->sums + count;
    const vf_status status = sum_rows(host, sampler);
    if (status != VF_OK) vf_density_close(host, sampler);
    return status;
}

void vf_density_close(vf_host *host, vf_density_sampler *sampler)
{
    vf_scratch_return(host, sampler->scratch);
}

// Finds the pixel in which running sums pass a share of their total, and how far along that is.
static uint32_t invert(const double *sums, uint32_t count, double share, double *fraction)
{
    const double wanted = fmin(share, 1 - DBL_EPSILON) * sums[count - 1];
    uint32_t low = 0, high = count - 1;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (sums[middle] > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    const double before = low > 0 ? sums[low - 1] : 0;
    *fraction = (low + (wanted - before) / (sums[low] - before)) / count;
    return low;
}

vf_vec2 vf_density_warp(const vf_density_sampler *sampler, vf_vec2 even)
{
    const uint32_t width = sampler->pixels.columns;
    vf_vec2 warped;
    const size_t row = invert(sampler->row_sums, sampler->pixels.rows, even.y, &warped.y);
    invert(sampler->sums + row * width, width, even.x, &warped.x);
    return warped;
}

// Relaxation. On a plane, sites settle as thickly as the square root of the centroids' weight (Du,
// Faber and Gunzburger, 1999), so the weight is the square of the density.

enum {
    MAX_HALVINGS = 8
};

typedef struct relaxation {
    const vf_density_sampler *sampler;
    const vf_cell *cells;
    const vf_point *corners;
    vf_point *sites;
} relaxation;

typedef struct moments {
    double mass, x, y;
} moments;

// Adds the part of a level line that is in a convex polygon, exactly, pixel by pixel.
static void add_scan_line(const vf_density_sampler *sampler, const vf_point *corners,
                          uint32_t count, double y, double height, moments *sum)
{
    double left = INFINITY, right = -INFINITY;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        const vf_vec2 from = vf_to_vec2(corners[before]), to = vf_to_vec2(corners[i]);
        if ((from.y < y) == (to.y < y)) continue;
        const double x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
        if (x < left) left = x;
        if (x > right) right = x;
    }
    if (left >= right) return;

    const vf_bucket_grid pixels = sampler->pixels;
    const float *row = sampler->values + (size_t)vf_bucket_row(pixels, y) * pixels.columns;
    const uint32_t last = vf_bucket_column(pixels, right);
    const double pixel_width = 1 / pixels.columns_per_unit;
    for (uint32_t column = vf_bucket_column(pixels, left); column <= last; column++) {
        const double end = column == last ? right : pixels.origin.x + (column + 1) * pixel_width;
        const double mass =
            row[column] >= FLT_MIN ? (end - left) * height * row[column] * row[column] : 0;
        *sum = (moments){sum->mass + mass, sum->x + mass * (left + end) / 2, sum->y + mass * y};
        left = end;
    }
}

// The polygon is cut into slabs at its corners and between rows of pixels. The two lines of
// Gauss-Legendre quadrature are exact for a slab whose ends each stay in one pixel.
static moments weigh_cell(const vf_density_sampler *sampler, const vf_point *corners,
                          uint32_t count)
{
    const vf_bucket_grid pixels = sampler->pixels;
    double bottom = corners[0].y;
    for (uint32_t i = 1; i < count; i++)
        if (corners[i].y < bottom) bottom = corners[i].y;

    moments sum = {0, 0, 0};
    for (uint32_t row = vf_bucket_row(pixels, bottom);;) {
        double corner = INFINITY;
        for (uint32_t i = 0; i < count; i++)
            if (corners[i].y > bottom && corners[i].y < corner) corner = corners[i].y;
        if (corner == INFINITY) return sum;

        const double row_top = pixels.origin.y + (row + 1) / pixels.rows_per_unit;
        const double top = row_top < corner ? row_top : corner;
        const double height = top - bottom, offset = height * 0.28867513459481288; // 1 / sqrt(12)
        add_scan_line(sampler, corners, count, (bottom + top) / 2 - offset, height, &sum);
        add_scan_line(sampler, corners, count, (bottom + top) / 2 + offset, height, &sum);
        row += top == row_top;
        bottom = top;
    }
}

// The centroid of a cell that lies round a bay may be at sea. The site then goes part of the way.
static void move_site(const vf_graph *graph, uint32_t vertex, void *data)
{
    const relaxation *step = data;
    const uint32_t id = vf_site_at(graph, vertex).id;
    const vf_cell cell = step->cells[id];
    if (cell.corner_count < 3) return;
    const moments sum =
        weigh_cell(step->sampler, step->corners + cell.first_corner, cell.corner_count);
    if (!(sum.mass > 0)) return;

    vf_point *site = &step->sites[id];
    vf_vec2 goal = {sum.x / sum.mass, sum.y / sum.mass};
    for (int halvings = 0; halvings < MAX_HALVINGS; halvings++) {
        const vf_point moved = vf_nearest_in_box(
            graph->bounds, vf_canonical_point((vf_point){(float)goal.x, (float)goal.y}));
        if (vf_density_at(step->sampler, moved) >= FLT_MIN) {
            *site = moved;
            return;
        }
        goal = (vf_vec2){(goal.x + site->x) / 2, (goal.y + site->y) / 2};
    }
}

vf_status vf_density_relax(const vf_density_sampler *sampler, const vf_graph *graph,
                           vf_point *sites)
{
    vf_graph_sizes sizes = vf_graph_capacities(graph);
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(vf_host_of(graph),
                             sizes.ids * (sizeof(vf_cell) / sizeof(vf_point)) + sizes.corners,
                             sizeof(vf_point), &scratch));
    vf_cell *cells = scratch->data;
    vf_point *corners = (vf_point *)(cells + sizes.ids);
    const vf_status status = vf_graph_cells(graph, cells, corners, sizes.corners, &sizes.corners);
    if (status == VF_OK)
        vf_visit_vertices(graph, move_site, &(relaxation){sampler, cells, corners, sites});
    vf_scratch_return(vf_host_of(graph), scratch);
    return status;
}
