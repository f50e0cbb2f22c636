#include "diagram/cpu/twins/table.h"

const vf_twins VF_TWIN(vf_twins) = {
    .fit_boxes = VF_TWIN(vf_fit_boxes),
    .fit_teams = VF_TWIN(vf_fit_teams),
    .move = VF_TWIN(vf_move_points),
    .locate = VF_TWIN(vf_locate),
    .rasterize = VF_TWIN(vf_rasterize),
    .jump_flood = VF_TWIN(vf_jump_flood),
    .nearest = VF_TWIN(vf_nearest),
    .within = VF_TWIN(vf_within),
};
