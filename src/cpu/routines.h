// The CPU's hot loops. Their files, in simd/, are compiled once for each instruction set, and
// those for territory once more, with VF_WEIGHTED.
#ifndef VF_CPU_ROUTINES_H
#define VF_CPU_ROUTINES_H

#include "cpu/instruction_set.h"
#include "cpu/tree.h"
#include "operation/operation.h"

/// Fits the boxes above the blocks from `first_block` on, once they are filled. `threads` may be
/// NULL.
typedef void vf_fit_boxes_routine(const vf_host *threads, const vf_tree *tree, uint32_t first_block,
                                  vf_node *nodes);
typedef void vf_fit_teams_routine(vf_snapshot *snapshot);
/// Writes where a warp moves each point, and `refused` for those out of range.
typedef void vf_move_routine(const vf_host *host, const vf_noise *noise, vf_points points,
                             vf_point refused, vf_point *moved);
typedef vf_status vf_locate_routine(vf_snapshot *snapshot, const vf_lookup *asked);
typedef vf_status vf_raster_routine(const vf_snapshot *snapshot, const vf_canvas *canvas);
typedef vf_status vf_nearest_routine(const vf_snapshot *snapshot, const vf_nearby *nearby);
typedef vf_status vf_within_routine(const vf_snapshot *snapshot, const vf_query *query,
                                    vf_lists out);
typedef void vf_ground_routine(const vf_host *host, const vf_ground *ground,
                               const vf_sample_points *samples);
typedef vf_status vf_crowd_routine(vf_host *host, const vf_stepping *stepping);
/// vf_probe_floats, with the options of a variant.
typedef const char *vf_probe_routine(void);

typedef struct vf_routines {
    vf_fit_boxes_routine *fit_boxes;
    vf_fit_teams_routine *fit_teams;
    vf_move_routine *move;
    vf_locate_routine *locate, *locate_weighted;
    vf_raster_routine *rasterize, *rasterize_weighted, *jump_flood;
    vf_nearest_routine *nearest;
    vf_within_routine *within;
    vf_ground_routine *sample_ground;
    vf_crowd_routine *step_crowd;
    vf_probe_routine *probe_floats, *probe_floats_weighted;
} vf_routines;

extern const vf_routines VF_VARIANTS(vf_routines);

static inline const vf_routines *vf_routines_for(vf_simd simd)
{
    return VF_CHOOSE_VARIANT(vf_routines, simd);
}

#endif
