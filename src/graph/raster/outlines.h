// The steps that build a raster's graph: tracing the lines between its regions along the pixels'
// sides, simplifying them, and measuring the regions.
#ifndef VF_GRAPH_RASTER_OUTLINES_H
#define VF_GRAPH_RASTER_OUTLINES_H

#include "base/array.h"
#include "diagram/regions.h"

#include <voroflood/raster_graph.h>

typedef struct vf_outlines {
    vf_array lines;   ///< vf_border_lines that name regions by id, with either on the left.
    vf_array corners; ///< Each turn of each line, as the vf_pixel whose lowest corner it is.
} vf_outlines;

/// Replaces the outlines with a raster's. Their order depends only on the raster.
vf_status vf_trace_outlines(vf_host *host, const vf_region_raster *raster, vf_outlines *outlines);

/// Drops corners while each line stays within `tolerance` of them all. Lines keep their ends.
vf_status vf_simplify_outlines(vf_host *host, const vf_region_raster *raster, float tolerance,
                               vf_outlines *outlines);

/// Fills `stats` with an element a region, in order of id. `id_count` is as in the graph's options,
/// and `heap_items` holds two items a line.
vf_status vf_measure_regions(const vf_host *host, const vf_region_raster *raster,
                             const vf_outlines *outlines, uint32_t id_count, uint64_t *heap_items,
                             vf_array *stats);

/// Writes one element a region to each array.
void vf_write_regions(const vf_array *stats, const vf_region_raster *raster,
                      vf_raster_region *regions, vf_point *positions);

/// The index of an id in a list of records that are in order of id and start with it, or
/// VF_NO_REGION.
uint32_t vf_index_of_id(const void *records, size_t count, size_t record_size, uint32_t id);

#endif
