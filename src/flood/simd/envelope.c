#include "flood/envelope.h"

#include "simd/lanes.h"

#include <string.h>

#define NO_SQUARE 0x1p50f // Above any real squared distance, and below that to VF_FAR_ROW.

/// The nearest source in one column.
typedef struct parabola {
    int64_t height; ///< Its squared distance from the row's pixel 0.
    int32_t column, rise;
    int32_t start; ///< The first pixel at which it is the lowest.
    uint32_t label;
} parabola;

typedef struct workspace {
    parabola *envelope;
    float *squares;
    int32_t *columns;
    uint32_t *labels;
} workspace;

_Static_assert(sizeof(parabola) / sizeof(float) + 3 == VF_ENVELOPE_WORDS, "the workspace fits");

static workspace workspace_of(const vf_envelope_row *row)
{
    const size_t count = vf_padded_columns(row->shapes->grid.width);
    parabola *envelope = row->workspace;
    float *squares = (float *)(envelope + count);
    int32_t *columns = (int32_t *)(squares + count);
    return (workspace){envelope, squares + VF_ENVELOPE_PADDING, columns,
                       (uint32_t *)columns + count};
}

static void square_rises(const vf_envelope_row *row, float *squares)
{
    const int32_t width = (int32_t)row->shapes->grid.width, y = row->y;
    for (int32_t x = 0; x < width; x++) {
        const float rise = vf_lesser((float)(y - row->lasts[x]), (float)(row->firsts[x] - y));
        squares[x] = rise * rise;
    }
    for (int32_t i = 0; i < VF_ENVELOPE_PADDING; i++)
        squares[-1 - i] = squares[width + i] = NO_SQUARE;
}

// A parabola is not on the lower envelope if it is above the mean of two that lie equally far to
// each side. Filtering with SIMD here saves most of the envelope's branches. This also prefetches
// the output.
static size_t list_candidates(const vf_envelope_row *row, const float *squares, int32_t *columns)
{
    const int32_t width = (int32_t)row->shapes->grid.width;
    const float margin = 1 - 0x1p-20f; // So that rounding cannot rule out the nearest.
    size_t count = 0;
    for (int32_t x = 0; x < width; x += VF_LANES) {
        if (row->labels) vf_prefetch(row->labels + x);
        if (row->distances) vf_prefetch(row->distances + x);
        const vf_floats own = vf_load(squares + x);
        vf_floats neighbours = vf_splat(NO_SQUARE);
        for (int32_t apart = 1; apart + VF_LANES <= VF_ENVELOPE_PADDING; apart *= 2) {
            const vf_floats both =
                vf_add(vf_load(squares + x - apart), vf_load(squares + x + apart));
            neighbours = vf_min(neighbours, vf_add(both, vf_splat((float)(2 * apart * apart))));
        }
        const uint32_t set = vf_lane_set(vf_at_most(vf_mul(own, vf_splat(2 * margin)), neighbours));
        const vf_uints lanes = vf_load_uints((const uint32_t[VF_LANES]){0, 1, 2, 3, 4, 5, 6, 7});
        vf_store_uint_set((uint32_t *)columns + count,
                          vf_add_uints(lanes, vf_splat_uint((uint32_t)x)), set);
        count += vf_set_size(set);
    }
    return count;
}

static parabola parabola_of(const vf_envelope_row *row, int32_t x)
{
    const int32_t last = row->lasts[x], first = row->firsts[x], y = row->y;
    const int32_t nearest = y - last < first - y ? last : first, rise = nearest - y;
    const int32_t also_nearest = y - last <= first - y ? last : first;
    const size_t label = vf_smaller(vf_region_row(row->shapes, (size_t)nearest)[x],
                                    vf_region_row(row->shapes, (size_t)also_nearest)[x]);
    return (parabola){(int64_t)x * x + (int64_t)rise * rise, x, rise, 0, (uint32_t)label};
}

// Adds a parabola from a later column than all the others, and returns how many are left.
static size_t extend_envelope(parabola *envelope, size_t count, parabola next, int32_t width)
{
    for (; count > 0; count--) {
        // `next` wins at the pixels x for which x * slope > gap.
        const parabola *last = &envelope[count - 1];
        const int64_t slope = 2 * (int64_t)(next.column - last->column);
        const int64_t gap = next.height - last->height - (next.label < last->label);
        if (last->start * slope > gap) continue;
        if ((width - 1) * slope <= gap) return count;
        next.start = (int32_t)(gap / slope) + 1;
        break;
    }
    envelope[count] = next;
    return count + 1;
}

// Writes whole lanes, and leaves what it writes past the end to the next parabola.
static void draw_parabola(const workspace *own, parabola lowest, int32_t end)
{
    const vf_floats lanes = vf_load((const float[VF_LANES]){0, 1, 2, 3, 4, 5, 6, 7});
    const vf_floats dy = vf_splat(lowest.rise == VF_FAR_ROW ? INFINITY : (float)lowest.rise);
    for (int32_t x = lowest.start; x < end; x += VF_LANES) {
        const vf_floats dx = vf_add(lanes, vf_splat((float)(x - lowest.column)));
        vf_store(own->squares + x, vf_add(vf_mul(dx, dx), vf_mul(dy, dy)));
        vf_store_uints(own->labels + x, vf_splat_uint(lowest.label));
    }
}

void VF_VARIANT(vf_find_envelope)(const vf_envelope_row *row)
{
    const int32_t width = (int32_t)row->shapes->grid.width;
    const workspace own = workspace_of(row);
    square_rises(row, own.squares);
    const size_t candidate_count = list_candidates(row, own.squares, own.columns);

    parabola *envelope = own.envelope;
    for (size_t i = 0; i < candidate_count; i++) envelope[i] = parabola_of(row, own.columns[i]);
    size_t count = 0;
    for (size_t i = 0; i < candidate_count; i++)
        count = extend_envelope(envelope, count, envelope[i], width);
    if (count == 0) envelope[count++] = (parabola){.rise = VF_FAR_ROW, .label = VF_NO_REGION};

    envelope[count].start = width;
    for (size_t i = 0; i < count; i++) draw_parabola(&own, envelope[i], envelope[i + 1].start);
    if (row->labels) memcpy(row->labels, own.labels, (size_t)width * sizeof *row->labels);
    if (row->distances)
        for (int32_t x = 0; x < width; x++) row->distances[x] = sqrtf(own.squares[x]);
}
