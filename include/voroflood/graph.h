/// A graph is the geometry of a diagram: its cells, the edges between them, and the Delaunay
/// triangles of its sites. It ignores the warp, and always runs on the CPU.
///
/// What touches what is decided in exact arithmetic, and a corner is the true point rounded to the
/// nearest float, so neighbouring cells share their corners bit for bit. Every output depends only
/// on the sites and their ids, and not on the threads or the edits that led to them.
///
/// If the diagram's sites have radii, the graph is that of the power diagram, and its triangles are
/// the regular triangulation. A site may then be outside its cell, or hidden: active, but with no
/// cell, neighbours or triangles. Equal radii give the same graph as none.
///
/// Lists are returned as voroflood.h says, and vf_graph_capacities gives sizes that fit them.
///
/// Many threads may read one graph at once. A call that changes it must be alone with it.
#ifndef VOROFLOOD_GRAPH_H
#define VOROFLOOD_GRAPH_H

#include <voroflood/adjacency.h>
#include <voroflood/diagram.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vf_graph vf_graph;

/// The border between two cells, clipped to the bounds. Two sites are neighbours if theirs has
/// some length, which may be less than floats can show.
typedef struct vf_edge {
    uint32_t site_a, site_b; ///< `site_a` is the lower id, and lies left of the edge.
    vf_point start, end;
    float site_distance; ///< From one site to the other.
    float clearance;     ///< The least distance from the clipped edge to either of its sites.
} vf_edge;

/// A region clipped to the bounds. An inactive site's is empty, and so is that of a site which
/// is hidden, or repeats one with a lower id. A cell narrower than floats can show may have under
/// three corners.
typedef struct vf_cell {
    double area;       ///< Of the true cell, before its corners are rounded.
    vf_point centroid; ///< If the cell is empty, its site; NaN if that is inactive.
    uint32_t first_corner, corner_count; ///< Its polygon in the array of corners.
} vf_cell;

/// A Delaunay triangle and its circumcircle, which has no site inside. Where more than three sites
/// lie on one circle, the triangles fan out from the lowest id. With radii, the centre is where the
/// three cells meet, and the circle goes through the first site.
typedef struct vf_triangle {
    uint32_t sites[3]; ///< Counter-clockwise from the lowest id.
    vf_point centre;   ///< A sliver's centre and radius may be too large for floats, and infinite.
    float radius;
} vf_triangle;

/// The lengths of arrays that are sure to hold a graph's lists until it changes.
typedef struct vf_graph_sizes {
    size_t ids; ///< Exactly the number of ids, inactive ones included. The hull fits in this too.
    size_t links, edges, corners, triangles;
} vf_graph_sizes;

/// Copies the diagram's sites, radii and bounds, and triangulates them on the context's threads in
/// O(n log n) time and about 115 bytes a site, or 135 with radii. On failure `*graph` is NULL.
VF_API vf_status vf_graph_create(const vf_diagram *diagram, vf_graph **graph);

/// Accepts NULL.
VF_API void vf_graph_destroy(vf_graph *graph);

/// Starts again from a diagram's sites and bounds. Allocates nothing once the graph has held as
/// many sites.
VF_API vf_status vf_graph_rebuild(vf_graph *graph, const vf_diagram *diagram);

// Edits. Each costs about as much as the site has neighbours, and hidden sites among them, and
// changes no other site's id. An id that is not an active site's is VF_ERROR_ARGUMENT, and a point
// out of range is VF_ERROR_SITE.

/// Adds a site with a radius of 0 and the id `*id`, which must not be active. Ids that it skips are
/// inactive. If `*id` is VF_NO_REGION, the site takes the id after all others, which is written
/// there.
VF_API vf_status vf_graph_insert(vf_graph *graph, vf_point point, uint32_t *id);

/// Makes a site inactive. If others repeat it, the lowest id of those with the greatest radius
/// takes its place.
VF_API vf_status vf_graph_remove(vf_graph *graph, uint32_t id);

VF_API vf_status vf_graph_move(vf_graph *graph, uint32_t id, vf_point point);

/// Sets a site's radius, from 0 to VF_MAX_COORDINATE. The first edit that makes the radii differ
/// also takes a few nanoseconds and 20 bytes for every site.
VF_API vf_status vf_graph_set_radius(vf_graph *graph, uint32_t id, float radius);

/// Lists, in order of id, the sites whose cells the last edit may have changed: its own, those that
/// it hid or brought back, and those that shared a triangle with any of them before or after. All
/// others are the same bit for bit. The list is empty after a rebuild.
VF_API vf_status vf_graph_changes(const vf_graph *graph, uint32_t *ids, size_t capacity,
                                  size_t *count);

/// Gives a diagram the graph's sites and radii under the same ids, so that lookups and rasters
/// follow edits. They are all on team 0 until vf_diagram_set_roster says otherwise.
VF_API vf_status vf_diagram_set_sites_from_graph(vf_diagram *diagram, const vf_graph *graph);

// One site, at local cost. An id that is not an active site's is VF_ERROR_ARGUMENT.

VF_API bool vf_graph_is_active(const vf_graph *graph, uint32_t id);

VF_API vf_status vf_graph_site(const vf_graph *graph, uint32_t id, vf_point *point);

/// Lists a site's neighbours, counter-clockwise from the lowest id.
VF_API vf_status vf_graph_neighbours(const vf_graph *graph, uint32_t id, vf_link *links,
                                     size_t capacity, size_t *count);

/// Describes a site's cell, and lists its corners counter-clockwise.
VF_API vf_status vf_graph_cell(const vf_graph *graph, uint32_t id, vf_cell *cell, vf_point *corners,
                               size_t capacity, size_t *count);

/// The id of the site that owns a point, or VF_NO_REGION, as a lookup with no warp would give it.
VF_API uint32_t vf_graph_region_at(const vf_graph *graph, vf_point point);

// The whole graph, as flat arrays that are written on the context's threads.

/// Costs nothing, and gives all zero for NULL.
VF_API vf_graph_sizes vf_graph_capacities(const vf_graph *graph);

/// Writes one point an id, with NaN for an inactive site.
VF_API vf_status vf_graph_sites(const vf_graph *graph, vf_point *sites);

/// Writes one radius an id, with 0 for an inactive site.
VF_API vf_status vf_graph_radii(const vf_graph *graph, float *radii);

/// Writes every site's position, and lists the links to their neighbours in `out->links`.
/// `region_count` must be the number of ids.
VF_API vf_status vf_graph_adjacency(const vf_graph *graph, const vf_adjacency *out, size_t *count);

/// Lists the edges in order of `site_a`, and then in the order of that site's neighbours.
VF_API vf_status vf_graph_edges(const vf_graph *graph, vf_edge *edges, size_t capacity,
                                size_t *count);

/// Writes one cell an id, and lists their corners, one polygon after another.
VF_API vf_status vf_graph_cells(const vf_graph *graph, vf_cell *cells, vf_point *corners,
                                size_t capacity, size_t *count);

/// Lists the triangles in order of their first site, and then counter-clockwise around it. The
/// bounds do not clip them, and equal sites appear under their lowest id.
VF_API vf_status vf_graph_triangles(const vf_graph *graph, vf_triangle *triangles, size_t capacity,
                                    size_t *count);

/// Lists the sites on the convex hull's outline, counter-clockwise from the lowest id. If all sites
/// are on one line, it lists them from the end with the lower id to the other.
VF_API vf_status vf_graph_hull(const vf_graph *graph, uint32_t *ids, size_t capacity,
                               size_t *count);

#ifdef __cplusplus
}
#endif

#endif
