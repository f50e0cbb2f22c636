#include "terrain/plan/grid.h"

#include "base/numbers.h"

enum {
    LINES_AT_ONCE = 16, ///< Columns that are blurred together, to use whole cache lines.
    LEVELS = 4096,
};

// Some lines side by side, each of `length` values that are `step` apart.
typedef struct lines {
    size_t count, length, step;
} lines;

static inline void average_lines(const float *from, float *to, lines along, size_t radius)
{
    const size_t last = along.length - 1;
    const double scale = 1.0 / (double)(2 * radius + 1);
    double sums[LINES_AT_ONCE];
    for (size_t k = 0; k < along.count; k++) {
        sums[k] = from[k] * (double)radius;
        for (size_t i = 0; i <= radius; i++) sums[k] += from[vf_smaller(i, last) * along.step + k];
    }
    for (size_t i = 0; i <= last; i++) {
        const float *entering = from + vf_smaller(i + radius + 1, last) * along.step;
        const float *leaving = from + (i - vf_smaller(i, radius)) * along.step;
        for (size_t k = 0; k < along.count; k++) {
            to[i * along.step + k] = (float)(sums[k] * scale);
            sums[k] += (double)entering[k] - leaving[k];
        }
    }
}

void vf_blur(vf_lattice grid, float *field, uint32_t radius, float *scratch)
{
    for (int pass = 0; pass < 2 && radius > 0; pass++) {
        for (size_t first = 0; first < grid.count; first += grid.columns)
            average_lines(field + first, scratch + first, (lines){1, grid.columns, 1}, radius);
        for (size_t x = 0; x < grid.columns; x += LINES_AT_ONCE) {
            const size_t count = vf_smaller(LINES_AT_ONCE, grid.columns - x);
            average_lines(scratch + x, field + x, (lines){count, grid.rows, grid.columns}, radius);
        }
    }
}

float vf_sample_bilinear(vf_lattice grid, const float *field, vf_point position)
{
    const float x = vf_clamped(position.x - 0.5f, 0, (float)(grid.columns - 1));
    const float y = vf_clamped(position.y - 0.5f, 0, (float)(grid.rows - 1));
    const uint32_t column = (uint32_t)x, row = (uint32_t)y;
    const float *below = field + (size_t)row * grid.columns + column;
    const float *above = row + 1 < grid.rows ? below + grid.columns : below;
    const size_t east = column + 1 < grid.columns;
    return vf_blend(vf_blend(below[0], below[east], x - (float)column),
                    vf_blend(above[0], above[east], x - (float)column), y - (float)row);
}

float vf_slope_at(vf_lattice grid, const float *field, uint32_t cell)
{
    const vf_neighbourhood adjacent = vf_neighbourhood_of(grid, cell);
    float sides[4];
    for (size_t i = 0; i < 4; i++)
        sides[i] = field[adjacent.cells[i] == VF_NO_CELL ? cell : adjacent.cells[i]];
    const float across = sides[0] - sides[1], up = sides[2] - sides[3];
    return sqrtf(across * across + up * up) / 2;
}

float vf_upper_quantile(const float *values, size_t count, float share, float limit)
{
    uint32_t counts[LEVELS] = {0};
    const float step = 2 * limit / LEVELS;
    for (size_t i = 0; i < count; i++)
        counts[(uint32_t)vf_clamped((values[i] + limit) / step, 0, LEVELS - 1)]++;

    uint32_t level = LEVELS;
    for (size_t above = 0; level > 0 && (float)above < share * (float)count;)
        above += counts[--level];
    return (float)level * step - limit;
}
