// The lines between a raster's regions, through the corners of its pixels.
#ifndef VF_GRAPH_RASTER_OUTLINES_H
#define VF_GRAPH_RASTER_OUTLINES_H

#include "base/memory.h"
#include "diagram/regions.h"

#include <voroflood/raster_graph.h>

typedef struct vf_outlines {
    vf_buffer lines;   ///< vf_border_lines that name regions by id, with either on the left.
    vf_buffer corners; ///< Each turn of each line, as the vf_pixel whose lowest corner it is.
    uint32_t line_count, corner_count;
} vf_outlines;

/// Replaces the outlines with a raster's. Their order depends only on the raster.
vf_status vf_trace_outlines(vf_host *host, const vf_region_raster *raster, vf_outlines *outlines);

/// Drops corners while each line stays within `tolerance` of them all. Lines keep their ends.
vf_status vf_simplify_outlines(vf_host *host, const vf_region_raster *raster, float tolerance,
                               vf_outlines *outlines);

#endif
