#include "diagram/opencl/program.h"

/// The files in kernels/, joined by the build.
extern const char vf_kernel_source[];

static const char *const kernel_names[VF_KERNEL_COUNT] = {
    [VF_PACK_POINTS] = "pack_points",       [VF_ADMIT_SITES] = "admit_sites",
    [VF_SORT_GROUPS] = "sort_groups",       [VF_MERGE_RUNS] = "merge_runs",
    [VF_FILL_SLOTS] = "fill_slots",         [VF_FIT_LEVEL] = "fit_level",
    [VF_FIT_TEAM_LEVEL] = "fit_team_level", [VF_PLANT_SITES] = "plant_sites",
    [VF_FLOOD_PASS] = "flood_pass",         [VF_SAMPLE_FLOOD] = "sample_flood",
    [VF_GATHER_TILES] = "gather_tiles",     [VF_SCAN_TILES] = "scan_tiles",
    [VF_MEASURE_PIXELS] = "measure_pixels", [VF_LOCATE_AGENTS] = "locate_agents",
    [VF_MEASURE_AGENTS] = "measure_agents", [VF_RANK_NEAREST] = "rank_nearest",
};

vf_program vf_opencl_program(void)
{
    return (vf_program){vf_kernel_source, kernel_names, VF_KERNEL_COUNT};
}
