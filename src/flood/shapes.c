// An exact distance transform in integers (Meijster, Roerdink and Hesselink, 2000). For each pixel
// it finds the nearest source in its column. Along a row the squared distances to those are
// parabolas, and the lowest at each pixel is the answer.
//
// Rows are taken in bands. A band needs only the nearest source beyond each of its ends, so bands
// are independent and their columns stay in the cache.
#include "backend/context.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "diagram/regions.h"

#include <voroflood/shapes.h>

#include <string.h>

enum {
    BAND_ROWS = 32,
    FAR = 1 << 29, ///< A row this far before or after row 0 stands for no source.
};

typedef enum pass {
    TO_SHAPES,
    SIGNED_OUTSIDE,
    SIGNED_INSIDE, ///< The sources are the pixels that are not painted.
} pass;

/// The nearest source in one column, as seen from one row.
typedef struct parabola {
    int64_t height; ///< Its squared distance from the row's pixel 0.
    int32_t column, rise;
    int32_t start; ///< The first pixel at which it is the lowest.
    uint32_t label;
} parabola;

typedef struct transform {
    vf_region_raster shapes;
    vf_shape_fields out;
    pass kind;
    size_t band_count, band_rows;
    int32_t *lasts, *firsts; ///< For each band and column, the last source up to it, and so on.
    int32_t *worker_rows;    ///< For each worker, `band_rows + 2` rows.
    parabola *envelopes;     ///< For each worker, one a column and one more.
} transform;

// Writes each column's latest source, which is in row `y` or else is as `before` has it.
static void sweep(const transform *work, size_t y, const int32_t *before, int32_t *after)
{
    const uint32_t *labels = vf_region_row(&work->shapes, y);
    const bool wants_blanks = work->kind == SIGNED_INSIDE;
    const size_t width = work->shapes.width;
    for (size_t x = 0; x < width; x++) {
        const int32_t earlier = before[x];
        after[x] = (labels[x] == VF_NO_REGION) == wants_blanks ? (int32_t)y : earlier;
    }
}

static void fill_row(int32_t *row, size_t width, int32_t value)
{
    for (size_t x = 0; x < width; x++) row[x] = value;
}

// There is one more row of lasts before the first band's, and of firsts after the last band's.
static void survey_band(void *data, vf_share band)
{
    const transform *work = data;
    const size_t width = work->shapes.width, index = band.begin / BAND_ROWS;
    int32_t *lasts = work->lasts + (index + 1) * width, *firsts = work->firsts + index * width;
    fill_row(lasts, width, -FAR);
    fill_row(firsts, width, FAR);
    for (size_t y = band.begin; y < band.end; y++) sweep(work, y, lasts, lasts);
    for (size_t y = band.end; y-- > band.begin;) sweep(work, y, firsts, firsts);
}

static void join_surveys(const transform *work)
{
    const size_t width = work->shapes.width, count = work->band_count * width;
    int32_t *lasts = work->lasts, *firsts = work->firsts;
    fill_row(lasts, width, -FAR);
    fill_row(firsts + count, width, FAR);
    for (size_t i = 0; i < count; i++)
        lasts[i + width] = lasts[i] > lasts[i + width] ? lasts[i] : lasts[i + width];
    for (size_t i = count; i-- > 0;)
        firsts[i] = firsts[i] < firsts[i + width] ? firsts[i] : firsts[i + width];
}

static parabola parabola_of(const transform *work, int32_t x, int32_t y, int32_t last,
                            int32_t first)
{
    const int32_t row = y - last < first - y ? last : first;
    uint32_t label = vf_region_row(&work->shapes, (size_t)row)[x];
    if (y - last == first - y)
        label = (uint32_t)vf_smaller(label, vf_region_row(&work->shapes, (size_t)last)[x]);
    return (parabola){(int64_t)x * x + (int64_t)(row - y) * (row - y), x, row - y, 0, label};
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

static void write_span(const transform *work, size_t row_start, parabola lowest, int32_t end)
{
    if (work->out.labels) {
        uint32_t *labels = work->out.labels + row_start;
        for (int32_t x = lowest.start; x < end; x++) labels[x] = lowest.label;
    }
    if (!work->out.distances) return;

    float *distances = work->out.distances + row_start;
    const float dy = lowest.rise == FAR ? INFINITY : (float)lowest.rise;
    for (int32_t x = lowest.start; x < end; x++) {
        const float dx = (float)(x - lowest.column), distance = sqrtf(dx * dx + dy * dy);
        if (work->kind == TO_SHAPES)
            distances[x] = distance;
        else if (work->kind == SIGNED_OUTSIDE)
            distances[x] = distance - 0.5f;
        else if (distance > 0)
            distances[x] = 0.5f - distance;
    }
}

static void transform_row(const transform *work, int32_t y, const int32_t *lasts,
                          const int32_t *firsts, parabola *envelope)
{
    const int32_t width = (int32_t)work->shapes.width;
    size_t count = 0;
    for (int32_t x = 0; x < width; x++)
        if (lasts[x] != -FAR || firsts[x] != FAR)
            count = extend_envelope(envelope, count, parabola_of(work, x, y, lasts[x], firsts[x]),
                                    width);
    if (count == 0) envelope[count++] = (parabola){.rise = FAR, .label = VF_NO_REGION};

    envelope[count].start = width;
    for (size_t i = 0; i < count; i++)
        write_span(work, (size_t)y * (size_t)width, envelope[i], envelope[i + 1].start);
}

static void transform_band(void *data, vf_share band)
{
    const transform *work = data;
    const size_t width = work->shapes.width, index = band.begin / BAND_ROWS;
    int32_t *firsts = work->worker_rows + band.worker * (work->band_rows + 2) * width;
    int32_t *lasts = firsts + width;

    memcpy(lasts, work->lasts + index * width, width * sizeof *lasts);
    for (size_t y = band.begin; y < band.end; y++, lasts += width)
        sweep(work, y, lasts, lasts + width);

    memcpy(firsts, work->firsts + (index + 1) * width, width * sizeof *firsts);
    for (size_t y = band.end; y-- > band.begin; lasts -= width) {
        sweep(work, y, firsts, firsts);
        transform_row(work, (int32_t)y, lasts, firsts, work->envelopes + band.worker * (width + 1));
    }
}

// Runs the passes from `first` to `last`.
static vf_status run(vf_host *host, const vf_region_raster *shapes, vf_shape_fields out, pass first,
                     pass last)
{
    transform work = {.out = out};
    VF_TRY(vf_check_regions(host, shapes, &work.shapes));
    const size_t width = shapes->width, height = shapes->height;
    const size_t workers = vf_worker_count(host, height, BAND_ROWS);
    work.band_count = vf_groups(height, BAND_ROWS);
    work.band_rows = vf_smaller(height, BAND_ROWS);

    const size_t survey_size = (work.band_count + 1) * width;
    const size_t row_sizes = 2 * survey_size + workers * (work.band_rows + 2) * width;
    const size_t envelope_size = workers * (width + 1);
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, envelope_size * sizeof(parabola) + row_sizes * sizeof(int32_t),
                             1, &scratch));
    work.envelopes = scratch->data;
    work.lasts = (int32_t *)(work.envelopes + envelope_size);
    work.firsts = work.lasts + survey_size;
    work.worker_rows = work.firsts + survey_size;

    for (work.kind = first; work.kind <= last; work.kind++) {
        vf_parallel_for(host, height, BAND_ROWS, survey_band, &work);
        join_surveys(&work);
        vf_parallel_for(host, height, BAND_ROWS, transform_band, &work);
    }
    vf_scratch_return(host, scratch);
    return VF_OK;
}

vf_status vf_shapes_nearest(vf_context *context, const vf_region_raster *shapes,
                            const vf_shape_fields *out)
{
    if (!context) return VF_ERROR_ARGUMENT;
    if (!out) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the shapes' fields are NULL");
    if (shapes && out->labels && out->labels == shapes->regions)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                       "the nearest labels need an array of their own, not the raster's");
    return run(&context->host, shapes, *out, TO_SHAPES, TO_SHAPES);
}

vf_status vf_shapes_signed_distances(vf_context *context, const vf_region_raster *shapes,
                                     float *distances)
{
    if (!context) return VF_ERROR_ARGUMENT;
    if (!distances)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the place for the distances is NULL");
    return run(&context->host, shapes, (vf_shape_fields){.distances = distances}, SIGNED_OUTSIDE,
               SIGNED_INSIDE);
}
