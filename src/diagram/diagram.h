// What a diagram holds.
#ifndef VF_DIAGRAM_DIAGRAM_H
#define VF_DIAGRAM_DIAGRAM_H

#include "backend/dispatch.h"

struct vf_diagram {
    vf_tracked tracked;
    vf_context *context;
    vf_rect bounds;
    vf_warp warp;
    /// The sites as they were last set. Older snapshots follow it, for the requests that still read
    /// them, and then to be filled again.
    vf_snapshot *snapshot;
};

/// As vf_diagram_create, for a diagram of the library's own, which is not recorded.
vf_status vf_create_private_diagram(vf_context *context, const vf_diagram_options *options,
                                    vf_diagram **diagram);

/// Finds a snapshot that no request reads, from `first` on, or adds one to the diagram.
vf_status vf_diagram_find_idle(vf_diagram *diagram, vf_snapshot *first, vf_snapshot **idle);

/// Makes one of the diagram's snapshots the one that queries read.
void vf_diagram_publish(vf_diagram *diagram, vf_snapshot *snapshot);

/// Checks a query, and copies it in the form that vf_nearby has.
vf_status vf_check_query(const vf_diagram *diagram, const vf_query *given, vf_query *query);
vf_status vf_check_rank_count(const vf_host *host, uint32_t k);

/// As vf_diagram_nearest, among the sites that are not hidden by a map.
vf_status vf_find_in_sight(vf_diagram *diagram, const vf_query *query, const vf_occluder *occluder,
                           vf_tracked *map, vf_ranks out);

/// Checks a raster's options and places its pixels, in memory that the caller returns.
vf_status vf_canvas_open(const vf_diagram *diagram, const vf_raster_options *options,
                         vf_canvas *canvas, vf_scratch **centres);

/// How many bytes vf_capture_open needs, as far as the first `size` of them tell.
uint64_t vf_capture_size(const void *bytes, size_t size);

/// Fails if the sites are weighted, and names the method that cannot take that.
vf_status vf_check_unweighted(const vf_diagram *diagram, const char *method);

/// Fails if the sites are only on a device. The two functions below need them here.
vf_status vf_check_host_sites(const vf_diagram *diagram);

/// For a recorder.
void vf_describe_diagram(const vf_tracked *tracked, vf_draft *draft);

/// The sites and the roster. `change_count` is the snapshot's own, or 0 if no site has changed, or
/// UINT32_MAX if any may have. Teams that are all 0 may be left out.
void vf_add_sites(vf_draft *draft, const vf_snapshot *snapshot, uint32_t change_count,
                  bool has_teams);

/// Canonical points by id, blank if inactive.
static inline const vf_point *vf_sites_of(const vf_diagram *diagram)
{
    return diagram->snapshot->sites.data;
}

static inline uint32_t vf_site_count_of(const vf_diagram *diagram)
{
    return diagram->snapshot->site_count;
}

#endif
