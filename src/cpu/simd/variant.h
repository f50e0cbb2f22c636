// The routines, in the instruction set that is being compiled.
#ifndef VF_CPU_SIMD_VARIANT_H
#define VF_CPU_SIMD_VARIANT_H

#include "cpu/index.h"
#include "simd/lanes.h"

vf_fit_boxes_routine VF_VARIANT(vf_fit_boxes);
vf_fit_teams_routine VF_VARIANT(vf_fit_teams);
vf_move_routine VF_VARIANT(vf_move_points);
vf_locate_routine VF_VARIANT(vf_locate), VF_VARIANT(vf_locate_weighted);
vf_raster_routine VF_VARIANT(vf_rasterize), VF_VARIANT(vf_rasterize_weighted),
    VF_VARIANT(vf_jump_flood);
vf_nearest_routine VF_VARIANT(vf_nearest);
vf_within_routine VF_VARIANT(vf_within);
vf_ground_routine VF_VARIANT(vf_sample_ground);
vf_crowd_routine VF_VARIANT(vf_step_crowd);
vf_probe_routine VF_VARIANT(vf_probe_floats), VF_VARIANT(vf_probe_floats_weighted);

#endif
