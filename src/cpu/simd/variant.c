#include "cpu/simd/variant.h"

const vf_routines VF_VARIANT(vf_routines) = {
    .fit_boxes = VF_VARIANT(vf_fit_boxes),
    .fit_teams = VF_VARIANT(vf_fit_teams),
    .move = VF_VARIANT(vf_move_points),
    .locate = VF_VARIANT(vf_locate),
    .locate_weighted = VF_VARIANT(vf_locate_weighted),
    .rasterize = VF_VARIANT(vf_rasterize),
    .rasterize_weighted = VF_VARIANT(vf_rasterize_weighted),
    .jump_flood = VF_VARIANT(vf_jump_flood),
    .nearest = VF_VARIANT(vf_nearest),
    .within = VF_VARIANT(vf_within),
    .sample_ground = VF_VARIANT(vf_sample_ground),
    .step_crowd = VF_VARIANT(vf_step_crowd),
    .probe_floats = VF_VARIANT(vf_probe_floats),
    .probe_floats_weighted = VF_VARIANT(vf_probe_floats_weighted),
};
