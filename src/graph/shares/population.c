#include "graph/shares/population.h"

static vf_vec2 in_cells(vf_bucket_grid grid, vf_point point)
{
    return (vf_vec2){((double)point.x - grid.origin.x) * grid.columns_per_unit,
                     ((double)point.y - grid.origin.y) * grid.rows_per_unit};
}

// The lines of the grid that a segment crosses along one axis, in fractions of its length.
typedef struct crossings {
    double next, gap;
} crossings;

static crossings crossings_of(double from, double to)
{
    if (from == to) return (crossings){1, 1};
    const double line = to > from ? floor(from) + 1 : ceil(from) - 1;
    return (crossings){(line - from) / (to - from), 1 / fabs(to - from)};
}

// Means along a segment.
typedef struct means {
    double in_cell, to_left;
} means;

static means means_along(const vf_density_sampler *sampler, vf_vec2 from, vf_vec2 to)
{
    const vf_bucket_grid grid = sampler->pixels;
    crossings x = crossings_of(from.x, to.x), y = crossings_of(from.y, to.y);
    means found = {0, 0};
    double end = 0;
    while (end < 1) {
        const double start = end;
        crossings *first = x.next < y.next ? &x : &y;
        end = vf_min_double(first->next, 1);
        first->next += first->gap;

        const vf_vec2 middle = vf_lerp(from, to, (start + end) / 2);
        const uint32_t column = vf_clamp_to_uint(middle.x, 0, grid.columns - 1);
        const size_t row = vf_clamp_to_uint(middle.y, 0, grid.rows - 1);
        const double *sum = &sampler->sums[row * grid.columns + column];
        const double before = column > 0 ? sum[-1] : 0, own = *sum - before;
        found.in_cell += (end - start) * own;
        found.to_left += (end - start) * (before + own * (middle.x - column));
    }
    const double total = sampler->row_sums[grid.rows - 1];
    return (means){found.in_cell / total, found.to_left / total};
}

// By Green's theorem.
double vf_population_in(const vf_density_sampler *sampler, const vf_point *corners, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const vf_vec2 from = in_cells(sampler->pixels, corners[i]);
        const vf_vec2 to = in_cells(sampler->pixels, corners[(i + 1) % count]);
        sum += (to.y - from.y) * means_along(sampler, from, to).to_left;
    }
    return sum;
}

double vf_population_along(const vf_density_sampler *sampler, vf_point from, vf_point to)
{
    const vf_bucket_grid grid = sampler->pixels;
    return means_along(sampler, in_cells(grid, from), in_cells(grid, to)).in_cell *
           grid.columns_per_unit * grid.rows_per_unit;
}
