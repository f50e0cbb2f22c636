// The interface between the subjects and the back ends. A subject checks a call, and describes it
// as an operation. The CPU and OpenCL each have one function that runs operations, and
// backend/dispatch.c chooses between them.
#ifndef VF_OPERATION_OPERATION_H
#define VF_OPERATION_OPERATION_H

#include "base/input.h"
#include "base/vec2.h"
#include "operation/crowd.h"
#include "operation/snapshot.h"
#include "shared/ground.h"

#include <voroflood/nearby.h>
#include <voroflood/terrain.h>

typedef struct vf_lookup {
    vf_points agents;
    vf_fields out;
    uint32_t *counts; ///< Of the agents in each region, or NULL.
    /// The record that has room for this lookup, or NULL. A back end may copy the agents into it.
    struct vf_draft *draft;
} vf_lookup;

/// How far a canvas's coordinates can be read past each end, where they go on in step.
#define VF_CANVAS_PADDING 64

/// The pixels to fill, which may be a window of the raster.
typedef struct vf_canvas {
    uint32_t width, height;
    const float *xs, *ys; ///< The canonical x of each column and y of each row.
    size_t row_stride;
    vf_fields out;
    uint8_t *owners; ///< If not NULL, it takes the place of `out`, and gets the teams within reach.
    float reach;

    vf_raster_method method;
    vf_pixel_transform flood_transform;
    uint32_t flood_passes;
} vf_canvas;

/// The caller's arrays for `k` ranks an agent. Either may be NULL.
typedef struct vf_ranks {
    uint32_t k;
    uint32_t *sites;
    float *distances;
} vf_ranks;

/// Where a radius query writes: to `counts` if it is not NULL, or else to each agent's list.
typedef struct vf_lists {
    uint32_t *counts;
    const size_t *starts;
    uint32_t *sites;
    /// Each site lists those of higher id that it finds or that find it, in `pairs` and not
    /// `sites`.
    bool are_pairs;
    vf_site_pair *pairs;
} vf_lists;

/// The points whose dot product with `normal` is above `offset`.
typedef struct vf_half_plane {
    vf_vec2 normal;
    double offset;
} vf_half_plane;

/// All that is in these three is hidden from some agent. A zeroed shadow is empty.
typedef struct vf_shadow {
    vf_half_plane left, right, front;
} vf_shadow;

/// What blocks the agents' view. If `hides` is true, it also writes the shadow of what is in the
/// way, unless `shadow` is NULL.
typedef struct vf_occluder {
    const void *walls;
    bool (*hides)(const void *walls, vf_point agent, vf_point site, vf_shadow *shadow);
} vf_occluder;

/// The query's reach is canonical. If it has a relation, its agents are the snapshot's own sites.
typedef struct vf_nearby {
    vf_query query;
    vf_ranks ranks;
    vf_lists lists;
    const vf_occluder *occluder; ///< NULL but for VF_FIND_IN_SIGHT.
} vf_nearby;

typedef struct vf_warping {
    vf_points points;
    vf_point *moved;
} vf_warping;

/// Points whose ground is wanted: rows of pixels, or else one row of scattered points with a y for
/// each x. Each row of each array is padded to a whole number of SIMD vectors.
typedef struct vf_sample_points {
    const float *xs, *ys;
    uint32_t width, height;
    bool are_scattered;
    float *heights;
    vf_weights *weights; ///< May be NULL, as may the rest.
    float *flows, *water_depths;
} vf_sample_points;

typedef struct vf_sampling {
    const vf_ground *ground;
    size_t stroke_count, bins_size; ///< The latter counts words.
    vf_device_copy
        *on_device; ///< NULL while the ground still changes, and so is not worth copying.
    vf_sample_points samples;
} vf_sampling;

typedef enum vf_operation_kind {
    VF_LOCATE,
    VF_RASTERIZE,
    VF_FIND_NEAREST,
    VF_FIND_IN_SIGHT, ///< Only the CPU has this,
    VF_FIND_WITHIN,   ///< this,
    VF_WARP,          ///< and this.
    VF_SAMPLE_GROUND,
    VF_STEP_CROWD,
} vf_operation_kind;

typedef struct vf_operation {
    vf_operation_kind kind;
    vf_snapshot *snapshot; ///< NULL for the ground and for a crowd.
    union {
        vf_lookup lookup;
        vf_canvas canvas;
        vf_nearby nearby;
        vf_warping warping;
        vf_sampling sampling;
        vf_stepping stepping;
    };
    vf_backend *ran_on; ///< If not NULL, it is set when a device has run the operation.
} vf_operation;

#endif
