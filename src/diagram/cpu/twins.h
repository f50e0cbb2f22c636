// The CPU twins of the kernels. Their files, in twins/, are compiled once for each instruction set.
#ifndef VF_DIAGRAM_CPU_TWINS_H
#define VF_DIAGRAM_CPU_TWINS_H

#include "backend/context.h"
#include "backend/cpu/simd.h"
#include "diagram/canvas.h"
#include "diagram/cpu/index.h"
#include "diagram/query.h"

/// Gives every node of a tree its boxes, once the blocks are filled. `threads` may be NULL.
typedef void vf_fit_boxes_twin(const vf_host *threads, const vf_tree *tree, vf_node *nodes);
typedef void vf_fit_teams_twin(vf_snapshot *snapshot);
/// Writes where a warp moves each point, and `refused` for those out of range.
typedef void vf_move_twin(const vf_host *host, const vf_noise *noise, vf_points points,
                          vf_point refused, vf_point *moved);
typedef vf_status vf_locate_twin(vf_snapshot *snapshot, vf_points agents, const vf_fields *out);
typedef vf_status vf_raster_twin(const vf_snapshot *snapshot, const vf_canvas *canvas);
typedef vf_status vf_nearest_twin(const vf_snapshot *snapshot, const vf_query *query, vf_ranks out);
typedef vf_status vf_within_twin(const vf_snapshot *snapshot, const vf_query *query, vf_lists out);

typedef struct vf_twins {
    vf_fit_boxes_twin *fit_boxes;
    vf_fit_teams_twin *fit_teams;
    vf_move_twin *move;
    vf_locate_twin *locate;
    vf_raster_twin *rasterize, *jump_flood;
    vf_nearest_twin *nearest;
    vf_within_twin *within;
} vf_twins;

extern const vf_twins VF_TWINS(vf_twins);

static inline const vf_twins *vf_twins_of(const vf_context *context)
{
    return VF_CHOOSE_TWIN(vf_twins, context->simd);
}

#endif
