#include "graph/shares/population.h"

#include "base/status.h"
#include "base/vec2.h"

static vf_status check_population(const vf_host *host, const vf_population *population,
                                  double *total)
{
    if (!population->amounts || population->width == 0 || population->height == 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the population's amounts are NULL, or its width or height is 0");
    const float *amount = population->amounts;
    *total = 0;
    for (uint32_t row = 0; row < population->height; row++) {
        for (uint32_t column = 0; column < population->width; column++, amount++) {
            if (!(*amount >= 0 && *amount <= FLT_MAX))
                return VF_FAIL(
                    host, VF_ERROR_ARGUMENT,
                    "the population at (%u, %u) is %.9g, but must be finite and at least 0", column,
                    row, *amount);
            *total += vf_rounded(*amount);
        }
    }
    return *total > 0 ? VF_OK : VF_FAIL(host, VF_ERROR_ARGUMENT, "the population is 0 everywhere");
}

vf_status vf_tabulate_population(vf_host *host, const vf_population *population, vf_rect bounds,
                                 vf_population_table *table)
{
    double total;
    VF_TRY(check_population(host, population, &total));
    const uint32_t columns = population->width, rows = population->height;
    VF_TRY(vf_scratch_borrow(host, rows, ((size_t)columns + 1) * sizeof(double), &table->sums));
    table->grid = (vf_bucket_grid){{bounds.min_x, bounds.min_y},
                                   columns,
                                   rows,
                                   columns / vf_width(bounds),
                                   rows / vf_height(bounds)};

    const float *amount = population->amounts;
    double *sum = table->sums->data;
    for (uint32_t row = 0; row < rows; row++) {
        *sum++ = 0;
        for (uint32_t column = 0; column < columns; column++, sum++)
            *sum = sum[-1] + vf_rounded(*amount++) / total;
    }
    return VF_OK;
}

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

static means means_along(const vf_population_table *table, vf_vec2 from, vf_vec2 to)
{
    const vf_bucket_grid grid = table->grid;
    crossings x = crossings_of(from.x, to.x), y = crossings_of(from.y, to.y);
    means found = {0, 0};
    for (double start = 0, end; start < 1; start = end) {
        crossings *first = x.next < y.next ? &x : &y;
        end = vf_min_double(first->next, 1);
        first->next += first->gap;

        const vf_vec2 middle = vf_lerp(from, to, (start + end) / 2);
        const uint32_t column = vf_clamp_to_uint(middle.x, 0, grid.columns - 1);
        const size_t row = vf_clamp_to_uint(middle.y, 0, grid.rows - 1);
        const double *sum =
            (const double *)table->sums->data + row * ((size_t)grid.columns + 1) + column;
        found.in_cell += (end - start) * (sum[1] - sum[0]);
        found.to_left += (end - start) * (sum[0] + (sum[1] - sum[0]) * (middle.x - column));
    }
    return found;
}

// By Green's theorem.
double vf_population_in(const vf_population_table *table, const vf_point *corners, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const vf_vec2 from = in_cells(table->grid, corners[i]);
        const vf_vec2 to = in_cells(table->grid, corners[(i + 1) % count]);
        sum += (to.y - from.y) * means_along(table, from, to).to_left;
    }
    return sum;
}

double vf_population_along(const vf_population_table *table, vf_point from, vf_point to)
{
    const vf_bucket_grid grid = table->grid;
    return means_along(table, in_cells(grid, from), in_cells(grid, to)).in_cell *
           grid.columns_per_unit * grid.rows_per_unit;
}
