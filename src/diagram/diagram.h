// What a diagram holds.
#ifndef VF_DIAGRAM_DIAGRAM_H
#define VF_DIAGRAM_DIAGRAM_H

#include "diagram/snapshot.h"

struct vf_diagram {
    vf_context *context;
    vf_rect bounds;
    vf_warp warp;
    vf_snapshot *snapshot; ///< The sites as they were last set.
};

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
