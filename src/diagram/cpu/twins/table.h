// The twins, in the instruction set that is being compiled.
#ifndef VF_DIAGRAM_CPU_TWINS_TABLE_H
#define VF_DIAGRAM_CPU_TWINS_TABLE_H

#include "backend/cpu/lanes.h"
#include "diagram/cpu/twins.h"

vf_fit_boxes_twin VF_TWIN(vf_fit_boxes);
vf_fit_teams_twin VF_TWIN(vf_fit_teams);
vf_move_twin VF_TWIN(vf_move_points);
vf_locate_twin VF_TWIN(vf_locate);
vf_raster_twin VF_TWIN(vf_rasterize), VF_TWIN(vf_jump_flood);
vf_nearest_twin VF_TWIN(vf_nearest);
vf_within_twin VF_TWIN(vf_within);

#endif
