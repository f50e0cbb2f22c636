// An exact distance transform in integers (Meijster, Roerdink and Hesselink, 2000). For each pixel
// it finds the nearest source in its column, and then the nearest of those along its row.
//
// Rows are taken in bands. A band needs only the nearest source beyond each of its ends, so bands
// are independent and their columns stay in the cache.
#include "backend/context.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "flood/envelope.h"

#include <voroflood/shapes.h>

#include <math.h>
#include <string.h>

enum {
    BAND_ROWS = 32
};

typedef enum pass {
    TO_SHAPES,
    SIGNED_OUTSIDE,
    SIGNED_INSIDE, ///< The sources are the pixels that are not painted.
} pass;

typedef struct transform {
    vf_region_raster shapes;
    vf_shape_fields out;
    vf_envelope_routine *find_envelope;
    pass kind;
    float pixel_size;
    size_t band_count;
    int32_t *lasts;  ///< For each band and column, the row of the last source up to the band's end,
    int32_t *firsts; ///< and of the first from its start on.
    int32_t *workspaces; ///< For each worker: the envelope's, a row of firsts, and a band of lasts.
    size_t envelope_size, workspace_size;
} transform;

// Updates each column's nearest source row: `y` if that row has a source there, and otherwise the
// value in `before`.
static void sweep(const transform *work, size_t y, const int32_t *before, int32_t *after)
{
    const uint32_t *labels = vf_region_row(&work->shapes, y);
    const bool wants_blanks = work->kind == SIGNED_INSIDE;
    const size_t width = work->shapes.grid.width;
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
static void scan_band(void *data, vf_range band)
{
    const transform *work = data;
    const size_t width = work->shapes.grid.width, index = band.begin / BAND_ROWS;
    int32_t *lasts = work->lasts + (index + 1) * width, *firsts = work->firsts + index * width;
    fill_row(lasts, width, -VF_FAR_ROW);
    fill_row(firsts, width, VF_FAR_ROW);
    for (size_t y = band.begin; y < band.end; y++) sweep(work, y, lasts, lasts);
    for (size_t y = band.end; y-- > band.begin;) sweep(work, y, firsts, firsts);
}

static void join_band_scans(const transform *work)
{
    const size_t width = work->shapes.grid.width, count = work->band_count * width;
    int32_t *lasts = work->lasts, *firsts = work->firsts;
    fill_row(lasts, width, -VF_FAR_ROW);
    fill_row(firsts + count, width, VF_FAR_ROW);
    for (size_t i = 0; i < count; i++)
        lasts[i + width] = lasts[i] > lasts[i + width] ? lasts[i] : lasts[i + width];
    for (size_t i = count; i-- > 0;)
        firsts[i] = firsts[i] < firsts[i + width] ? firsts[i] : firsts[i + width];
}

// The inside pass of a signed field needs a scratch row, and reuses one that is finished with.
static void transform_row(const transform *work, vf_envelope_row row, void *spare_row)
{
    const size_t width = work->shapes.grid.width, start = (size_t)row.y * width;
    float *distances = work->out.distances ? work->out.distances + start : NULL;
    row.labels = work->out.labels ? work->out.labels + start : NULL;
    row.distances = work->kind == SIGNED_INSIDE ? spare_row : distances;
    work->find_envelope(&row);
    if (work->kind == SIGNED_OUTSIDE || !distances) return;

    if (work->kind == SIGNED_INSIDE)
        for (size_t x = 0; x < width; x++)
            distances[x] = distances[x] > 0 ? distances[x] - 0.5f : 0.5f - row.distances[x];
    const float pixel_size = work->pixel_size;
    if (pixel_size != 1)
        for (size_t x = 0; x < width; x++) distances[x] *= pixel_size;
}

static void transform_band(void *data, vf_range band)
{
    const transform *work = data;
    const size_t width = work->shapes.grid.width, index = band.begin / BAND_ROWS;
    int32_t *workspace = work->workspaces + band.worker * work->workspace_size;
    int32_t *firsts = workspace + work->envelope_size, *lasts = firsts + width;

    memcpy(lasts, work->lasts + index * width, width * sizeof *lasts);
    for (size_t y = band.begin; y < band.end; y++, lasts += width)
        sweep(work, y, lasts, lasts + width);

    memcpy(firsts, work->firsts + (index + 1) * width, width * sizeof *firsts);
    for (size_t y = band.end; y-- > band.begin; lasts -= width) {
        sweep(work, y, firsts, firsts);
        transform_row(
            work,
            (vf_envelope_row){&work->shapes, (int32_t)y, lasts, firsts, .workspace = workspace},
            firsts + width);
    }
}

static vf_status measure_pixel(const vf_host *host, vf_pixel_grid grid, float *size)
{
    const double width = ((double)grid.area.max_x - grid.area.min_x) / grid.width;
    const double height = ((double)grid.area.max_y - grid.area.min_y) / grid.height;
    *size = (float)width;
    if (fabs(width - height) <= width / 1000) return VF_OK;
    return VF_FAIL(host, VF_ERROR_ARGUMENT,
                   "the raster's area makes its pixels %g by %g, but they must be square", width,
                   height);
}

// Runs the passes from `first` to `last`.
static vf_status run(vf_context *context, const vf_region_raster *shapes, vf_shape_fields out,
                     pass first, pass last)
{
    vf_host *host = &context->host;
    transform work = {.out = out,
                      .find_envelope = VF_CHOOSE_VARIANT(vf_find_envelope, context->simd)};
    VF_TRY(vf_check_regions(host, shapes, &work.shapes));
    VF_TRY(measure_pixel(host, work.shapes.grid, &work.pixel_size));
    const size_t width = shapes->grid.width, height = shapes->grid.height;
    work.band_count = vf_groups(height, BAND_ROWS);
    work.envelope_size = VF_ENVELOPE_WORDS * vf_padded_columns(width);
    work.workspace_size =
        vf_round_up(work.envelope_size + (vf_smaller(height, BAND_ROWS) + 2) * width,
                    VF_CACHE_LINE / sizeof(int32_t));

    const size_t workspaces_size = vf_worker_count(host, height, BAND_ROWS) * work.workspace_size;
    const size_t scan_size = (work.band_count + 1) * width;
    vf_scratch *scratch;
    VF_TRY(vf_scratch_borrow(host, workspaces_size + 2 * scan_size, sizeof(int32_t), &scratch));
    work.workspaces = scratch->data;
    work.lasts = work.workspaces + workspaces_size;
    work.firsts = work.lasts + scan_size;

    for (work.kind = first; work.kind <= last; work.kind++) {
        vf_parallel_for(host, height, BAND_ROWS, scan_band, &work);
        join_band_scans(&work);
        vf_parallel_for(host, height, BAND_ROWS, transform_band, &work);
    }
    vf_scratch_return(host, scratch);
    return VF_OK;
}

vf_status vf_regions_nearest(vf_context *context, const vf_region_raster *shapes,
                             const vf_shape_fields *out)
{
    if (!context) return VF_FAIL_NULL("context");
    if (!out) return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the shapes' fields are NULL");
    if (shapes && out->labels && out->labels == shapes->regions)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT,
                       "the nearest labels need an array of their own, not the raster's");
    return run(context, shapes, *out, TO_SHAPES, TO_SHAPES);
}

vf_status vf_regions_signed_distances(vf_context *context, const vf_region_raster *shapes,
                                      float *distances)
{
    if (!context) return VF_FAIL_NULL("context");
    if (!distances)
        return VF_FAIL(&context->host, VF_ERROR_ARGUMENT, "the place for the distances is NULL");
    return run(context, shapes, (vf_shape_fields){.distances = distances}, SIGNED_OUTSIDE,
               SIGNED_INSIDE);
}
