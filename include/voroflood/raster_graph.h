/// The graph of a region raster: which regions touch, how large they are, and their borders as
/// lines. This is how warped, grown and painted regions get neighbours, routes and geometry.
///
/// Regions touch where their pixels share a side; a corner is not enough. The lists name a region
/// by its index in `regions`, which is in order of id, so sparse ids cost nothing.
///
/// Many threads may read one graph at once. A rebuild must be alone with it.
#ifndef VOROFLOOD_RASTER_GRAPH_H
#define VOROFLOOD_RASTER_GRAPH_H

#include <voroflood/adjacency.h>
#include <voroflood/regions.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vf_raster_graph vf_raster_graph;

typedef struct vf_raster_graph_options {
    /// How far a line may stray from the pixels' sides, in world units. With 0 it follows them.
    /// Each line is simplified by itself, so two may cross where a region is narrower than twice
    /// this.
    float tolerance;
    /// With 0, only the ids that have pixels are listed. Otherwise every id below this is, so that
    /// an index equals its id, and a pixel with a larger id is an error. At most VF_MAX_SITES.
    uint32_t id_count;
} vf_raster_graph_options;

/// All the pixels of one id, in however many pieces.
typedef struct vf_raster_region {
    uint32_t id, pixel_count;
    double area; ///< In world units.
} vf_raster_region;

/// A stretch of border from one junction to the next, or a loop that ends on its first point. A
/// junction is a corner of the raster, or where three or four lines meet.
typedef struct vf_border_line {
    /// `left` is the lower index, and lies to the left with y pointing up. `right` is VF_NO_REGION
    /// along the raster's edge and along pixels with no region, so every outline closes.
    uint32_t left, right;
    uint32_t first_point, point_count;
    uint32_t side_count; ///< How many sides of pixels it stands for.
} vf_border_line;

/// Everywhere that two regions touch.
typedef struct vf_border {
    uint32_t region_a, region_b; ///< `region_a` is the lower index.
    uint32_t first_line, line_count;
    uint32_t side_count; ///< How many sides of pixels they share.
    float length;        ///< Of the lines after simplifying, in world units.
} vf_border;

/// A graph's contents. The arrays are the graph's, and last until it is rebuilt or destroyed.
typedef struct vf_raster_lists {
    const vf_raster_region *regions;
    const vf_border *borders;    ///< In order of `region_a`, and then of `region_b`.
    const vf_border_line *lines; ///< In order of `left`, and then of `right`.
    const vf_point *points;
    size_t region_count, border_count, line_count, point_count;
    /// For route searches, with each region's links in order of index. A region's position is the
    /// centre of its pixel that is nearest to its centroid, so it is never in a hole. A region in
    /// several pieces is one node: give pieces ids of their own if routes must not jump.
    vf_adjacency adjacency;
} vf_raster_lists;

/// Lines that follow the pixels, and only the ids that have any.
VF_API vf_raster_graph_options vf_raster_graph_options_default(void);

/// Reads a raster on the calling thread, in time that grows with its pixels, and with a byte a
/// pixel of scratch memory. NULL options are the defaults. On failure `*graph` is NULL.
VF_API vf_status vf_raster_graph_create(vf_context *context, const vf_region_raster *raster,
                                        const vf_raster_graph_options *options,
                                        vf_raster_graph **graph);

/// Accepts NULL.
VF_API void vf_raster_graph_destroy(vf_raster_graph *graph);

/// Starts again from a raster. Allocates nothing once the graph has held one as intricate.
VF_API vf_status vf_raster_graph_rebuild(vf_raster_graph *graph, const vf_region_raster *raster,
                                         const vf_raster_graph_options *options);

/// Costs nothing, and gives all zero for NULL.
VF_API vf_raster_lists vf_raster_graph_lists(const vf_raster_graph *graph);

/// The index of the region with an id, or VF_NO_REGION if it is not listed.
VF_API uint32_t vf_raster_graph_find(const vf_raster_graph *graph, uint32_t id);

#ifdef __cplusplus
}
#endif

#endif
