// The regions of a raster: which there are, how large, and where.
#ifndef VF_GRAPH_RASTER_CENSUS_H
#define VF_GRAPH_RASTER_CENSUS_H

#include "graph/raster/outlines.h"

typedef struct vf_census {
    vf_buffer tallies; ///< One a region, in order of id.
    uint32_t count;
} vf_census;

/// Lists and measures the regions. `id_count` is as in the graph's options, and `heap_room` holds
/// two items a line.
vf_status vf_take_census(const vf_host *host, const vf_region_raster *raster,
                         const vf_outlines *outlines, uint32_t id_count, uint64_t *heap_room,
                         vf_census *census);

/// Writes one element a region to each array.
void vf_write_census(const vf_census *census, const vf_region_raster *raster,
                     vf_raster_region *regions, vf_point *positions);

/// The index of an id in a list of records that are in order of id and start with it, or
/// VF_NO_REGION.
uint32_t vf_index_of_id(const void *records, size_t count, size_t record_size, uint32_t id);

#endif
