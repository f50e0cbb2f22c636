/// A diagram holds sites, and tells which of them is nearest to any point.
///
/// A site's region is the part of the plane nearest to it, and has the site's index as its id.
/// Nearest means nearest in exact arithmetic on the floats given, and the lowest id wins a tie.
/// The `radii` of a vf_roster, in teams.h, let some sites hold more ground than others.
///
/// Many threads may query one diagram at once. A call that changes it must be alone with it.
#ifndef VOROFLOOD_DIAGRAM_H
#define VOROFLOOD_DIAGRAM_H

#include <voroflood/context.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most sites in a diagram, 2^27.
#define VF_MAX_SITES 134217728u

/// The most agents in one lookup, 2^31.
#define VF_MAX_AGENTS 2147483648u

/// The most octaves in a warp.
#define VF_MAX_OCTAVES 12u

typedef struct vf_diagram vf_diagram;

/// Gradient noise that distorts the borders: `region(p) = nearest(p + warp(p))`.
typedef struct vf_warp {
    float amplitude;  ///< The most that a point moves along each axis; 0, the default, is no warp.
    float wavelength; ///< The size of the largest bends in world units; 64 by default.
    uint32_t octaves; ///< Layers of noise, each half as large as the last; 3 by default.
    uint32_t seed;
} vf_warp;

typedef struct vf_diagram_options {
    /// The world: rasters cover it, and lookups are fastest inside it. Sites and agents outside
    /// still count and still get the true answer. From (0, 0) to (1024, 1024) by default.
    vf_rect bounds;
    vf_warp warp;
} vf_diagram_options;

/// The caller's output arrays, with one element for each agent or pixel. A NULL one is not
/// computed. Under a warp, distances are measured from the moved point.
typedef struct vf_fields {
    uint32_t *regions; ///< The nearest site's id, or VF_NO_REGION.
    float *distances;  ///< The distance to that site; infinite if there is none.
    /// The distance to the nearest border with another region; infinite if there is none. The
    /// bounds are not a border. This field costs several times as much as the others.
    float *borders;
} vf_fields;

VF_API vf_diagram_options vf_diagram_options_default(void);

/// Creates a diagram with no sites. NULL options are the defaults. On failure `*diagram` is NULL.
VF_API vf_status vf_diagram_create(vf_context *context, const vf_diagram_options *options,
                                   vf_diagram **diagram);

/// Accepts NULL.
VF_API void vf_diagram_destroy(vf_diagram *diagram);

/// Replaces the sites with a copy of `sites` and indexes them, which is cheap enough to do every
/// frame, and cheaper still if few have changed. Of equal sites the first takes the region, and the
/// others have none. A site that is not finite, or is beyond VF_MAX_COORDINATE, is VF_ERROR_SITE,
/// and the diagram keeps its old sites. The new sites are all active and on team 0, whatever the
/// last roster was.
VF_API vf_status vf_diagram_set_sites(vf_diagram *diagram, vf_points sites);

/// Finds the nearest site to each agent and writes one element an agent to each array in `out`.
/// Large batches cost least for each agent. An agent that is not finite, or is beyond
/// VF_MAX_COORDINATE, gets VF_NO_REGION, and the rest of the batch is answered.
VF_API vf_status vf_diagram_locate(vf_diagram *diagram, vf_points agents, const vf_fields *out);

/// Writes where the warp moves each point, which is where a lookup measures from. A point that is
/// not finite, or is beyond VF_MAX_COORDINATE, becomes NaN. This always runs on the CPU.
VF_API vf_status vf_diagram_warp(const vf_diagram *diagram, vf_points points, vf_point *moved);

#ifdef __cplusplus
}
#endif

#endif
