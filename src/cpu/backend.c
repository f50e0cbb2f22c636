#include "cpu/backend.h"

#include "cpu/index.h"

static vf_status locate_and_count(vf_locate_routine *routine, vf_snapshot *snapshot,
                                  vf_lookup lookup)
{
    vf_scratch *scratch = NULL;
    if (!lookup.out.regions) {
        VF_TRY(vf_scratch_borrow(snapshot->host, lookup.agents.count, sizeof(uint32_t), &scratch));
        lookup.out.regions = scratch->data;
    }
    const vf_status status = routine(snapshot, &lookup);
    if (status == VF_OK) {
        const uint32_t *regions = lookup.out.regions;
        memset(lookup.counts, 0, snapshot->site_count * sizeof *lookup.counts);
        for (size_t i = 0; i < lookup.agents.count; i++)
            if (regions[i] != VF_NO_REGION) lookup.counts[regions[i]]++;
    }
    vf_scratch_return(snapshot->host, scratch);
    return status;
}

static vf_status locate(const vf_routines *routines, vf_snapshot *snapshot, const vf_lookup *lookup)
{
    VF_TRY(vf_cpu_index_require(snapshot, VF_HAS_TREE));
    vf_locate_routine *routine =
        snapshot->is_weighted ? routines->locate_weighted : routines->locate;
    if (lookup->counts) return locate_and_count(routine, snapshot, *lookup);
    return routine(snapshot, lookup);
}

static vf_status rasterize(const vf_routines *routines, vf_snapshot *snapshot,
                           const vf_canvas *canvas)
{
    VF_TRY(vf_cpu_index_require(snapshot, VF_HAS_TREE));
    if (canvas->method == VF_METHOD_JUMP_FLOOD) return routines->jump_flood(snapshot, canvas);
    return (snapshot->is_weighted ? routines->rasterize_weighted : routines->rasterize)(snapshot,
                                                                                        canvas);
}

vf_status vf_cpu_run(vf_host *host, vf_simd simd, const vf_operation *operation)
{
    const vf_routines *routines = vf_routines_for(simd);
    vf_snapshot *snapshot = operation->snapshot;
    switch (operation->kind) {
    case VF_LOCATE: return locate(routines, snapshot, &operation->lookup);
    case VF_RASTERIZE: return rasterize(routines, snapshot, &operation->canvas);
    case VF_FIND_NEAREST:
    case VF_FIND_IN_SIGHT:
        VF_TRY(vf_cpu_index_require(snapshot, VF_HAS_TEAM_TREE));
        return routines->nearest(snapshot, &operation->nearby);
    case VF_FIND_WITHIN:
        VF_TRY(vf_cpu_index_require(snapshot, VF_HAS_TEAM_TREE));
        return routines->within(snapshot, &operation->nearby.query, operation->nearby.lists);
    case VF_WARP:
        routines->move(host, &snapshot->noise, operation->warping.points, (vf_point){NAN, NAN},
                       operation->warping.moved);
        break;
    case VF_SAMPLE_GROUND:
        routines->sample_ground(host, operation->sampling.ground, &operation->sampling.samples);
        break;
    case VF_STEP_CROWD: return routines->step_crowd(host, &operation->stepping);
    }
    return VF_OK;
}
