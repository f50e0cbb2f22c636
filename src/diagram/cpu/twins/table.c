#include "diagram/cpu/twins/table.h"

const vf_twins VF_TWIN(vf_twins) = {
    .fit_boxes = VF_TWIN(vf_fit_boxes),
    .warp = VF_TWIN(vf_warp_points),
    .locate = VF_TWIN(vf_locate),
    .rasterize = VF_TWIN(vf_rasterize),
    .jump_flood = VF_TWIN(vf_jump_flood),
};
