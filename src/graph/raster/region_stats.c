// Lists a raster's regions, and finds each one's area and its pixel nearest to the centroid.
#include "graph/raster/outlines.h"

#include "base/heap.h"
#include "graph/bucket_grid.h"

#include <stdlib.h>

typedef struct region_stats {
    uint32_t id, pixel_count;
    uint64_t column_sum, row_sum;
    vf_pixel middle;      ///< The pixel nearest to the centroid so far,
    double middle_square; ///< and its squared distance from there.
} region_stats;

/// Pixels of one region, side by side in a row.
typedef struct run {
    uint32_t first, last, row;
} run;

static int compare_ids(const void *a, const void *b)
{
    const uint32_t id_a = *(const uint32_t *)a, id_b = *(const uint32_t *)b;
    return (id_a > id_b) - (id_a < id_b);
}

uint32_t vf_index_of_id(const void *records, size_t count, size_t record_size, uint32_t id)
{
    const char *found = bsearch(&id, records, count, record_size, compare_ids);
    return found ? (uint32_t)((size_t)(found - (const char *)records) / record_size) : VF_NO_REGION;
}

static vf_status add_region(const vf_host *host, vf_array *stats, uint32_t id)
{
    region_stats *last = vf_array_append(host, stats, 1, sizeof *last);
    if (!last) return VF_ERROR_MEMORY;
    *last = (region_stats){.id = id, .middle_square = INFINITY};
    return VF_OK;
}

// Every region that has a pixel has an outline.
static vf_status list_ids_in_use(const vf_host *host, const vf_outlines *outlines, vf_heap ids,
                                 vf_array *stats)
{
    const vf_border_line *lines = outlines->lines.buffer.data;
    for (uint32_t i = 0; i < outlines->lines.count; i++) {
        if (lines[i].left != VF_NO_REGION) vf_heap_push(&ids, lines[i].left);
        if (lines[i].right != VF_NO_REGION) vf_heap_push(&ids, lines[i].right);
    }
    for (uint32_t previous = VF_NO_REGION; ids.count > 0;) {
        const uint32_t id = (uint32_t)vf_heap_pop(&ids);
        if (id != previous) VF_TRY(add_region(host, stats, id));
        previous = id;
    }
    return VF_OK;
}

static void count_run(region_stats *region, run pixels)
{
    const uint64_t length = pixels.last - pixels.first + 1;
    region->pixel_count += (uint32_t)length;
    region->column_sum += length * (pixels.first + pixels.last) / 2;
    region->row_sum += length * pixels.row;
}

static void seek_middle(region_stats *region, run pixels)
{
    const double x = (double)region->column_sum / region->pixel_count;
    const double y = (double)region->row_sum / region->pixel_count;
    const vf_pixel nearest = {vf_clamp_to_uint(x + 0.5, pixels.first, pixels.last), pixels.row};
    const double square = (nearest.x - x) * (nearest.x - x) + (nearest.y - y) * (nearest.y - y);
    if (square >= region->middle_square) return;
    region->middle = nearest;
    region->middle_square = square;
}

static vf_status visit_runs(const vf_host *host, const vf_region_raster *raster,
                            const vf_array *stats, void (*visit)(region_stats *region, run pixels))
{
    region_stats *all_stats = stats->buffer.data;
    for (uint32_t y = 0; y < raster->grid.height; y++) {
        const uint32_t *row = vf_region_row(raster, y);
        for (uint32_t first = 0, end = 0; first < raster->grid.width; first = end) {
            const uint32_t id = row[first];
            while (end < raster->grid.width && row[end] == id) end++;
            if (id == VF_NO_REGION) continue;

            const uint32_t index = vf_index_of_id(all_stats, stats->count, sizeof *all_stats, id);
            if (index == VF_NO_REGION)
                return VF_FAIL(host, VF_ERROR_ARGUMENT,
                               "pixel (%u, %u) has the id %u, but the id_count is %u", first, y, id,
                               stats->count);
            visit(&all_stats[index], (run){first, end - 1, y});
        }
    }
    return VF_OK;
}

vf_status vf_measure_regions(const vf_host *host, const vf_region_raster *raster,
                             const vf_outlines *outlines, uint32_t id_count, uint64_t *heap_items,
                             vf_array *stats)
{
    stats->count = 0;
    VF_TRY(vf_array_reserve(host, stats, id_count, sizeof(region_stats)));
    for (uint32_t id = 0; id < id_count; id++) VF_TRY(add_region(host, stats, id));
    if (id_count == 0) VF_TRY(list_ids_in_use(host, outlines, (vf_heap){heap_items, 0}, stats));

    VF_TRY(visit_runs(host, raster, stats, count_run));
    return visit_runs(host, raster, stats, seek_middle);
}

void vf_write_regions(const vf_array *stats, const vf_region_raster *raster,
                      vf_raster_region *regions, vf_point *positions)
{
    const double pixel_area = (vf_width(raster->grid.area) / raster->grid.width) *
                              (vf_height(raster->grid.area) / raster->grid.height);
    for (uint32_t i = 0; i < stats->count; i++) {
        const region_stats region = ((const region_stats *)stats->buffer.data)[i];
        regions[i] =
            (vf_raster_region){region.id, region.pixel_count, region.pixel_count * pixel_area};
        positions[i] = region.pixel_count > 0
                           ? vf_raster_point(raster, region.middle.x + 0.5, region.middle.y + 0.5)
                           : (vf_point){NAN, NAN};
    }
}
