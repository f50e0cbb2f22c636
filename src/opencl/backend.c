#include "opencl/backend.h"

unsigned vf_kernels_for_index(bool is_weighted)
{
    return is_weighted ? VF_WEIGHTED_LOOKUP_KERNELS : VF_LOOKUP_KERNELS;
}

unsigned vf_kernels_for_fields(const vf_snapshot *snapshot, vf_raster_method method,
                               bool has_borders)
{
    const unsigned borders = snapshot->is_weighted ? VF_WEIGHTED_BORDER_KERNELS : VF_BORDER_KERNELS;
    return (method == VF_METHOD_EXACT ? vf_kernels_for_index(snapshot->is_weighted)
                                      : VF_JUMP_FLOOD_KERNELS) |
           (has_borders ? borders : 0);
}

unsigned vf_kernels_for_nearest(const vf_snapshot *snapshot)
{
    return snapshot->is_sized ? 0 : VF_NEARBY_KERNELS | vf_kernels_for_index(snapshot->is_weighted);
}

unsigned vf_kernels_for(const vf_operation *operation)
{
    const vf_snapshot *snapshot = operation->snapshot;
    switch (operation->kind) {
    case VF_LOCATE:
        return vf_kernels_for_fields(snapshot, VF_METHOD_EXACT, operation->lookup.out.borders);
    case VF_RASTERIZE:
        return vf_kernels_for_fields(snapshot, operation->canvas.method,
                                     operation->canvas.out.borders);
    case VF_FIND_NEAREST: return vf_kernels_for_nearest(snapshot);
    case VF_SAMPLE_GROUND: return operation->sampling.on_device ? VF_TERRAIN_KERNELS : 0;
    case VF_STEP_CROWD: return VF_CROWD_KERNELS;
    default: return 0;
    }
}

static vf_array_view words_in(void *memory)
{
    return vf_results_in(memory, NULL, sizeof(uint32_t));
}

static vf_array_view points_in(vf_points points)
{
    return (vf_array_view){points.xy, NULL, 0, sizeof(vf_point), vf_stride_of(points)};
}

static vf_array_view column_in(vf_column column)
{
    return (vf_array_view){column.first, NULL, 0, column.size,
                           column.stride ? column.stride : column.size};
}

static vf_device_fields fields_in(vf_fields out)
{
    return (vf_device_fields){.regions = words_in(out.regions),
                              .distances = words_in(out.distances),
                              .borders = words_in(out.borders)};
}

static void locate(vf_run *run, vf_snapshot *snapshot, const vf_lookup *lookup)
{
    vf_device_fields out = fields_in(lookup->out);
    out.counts = words_in(lookup->counts);
    vf_opencl_locate(run, snapshot, points_in(lookup->agents), lookup->agents.count, &out);
}

static void rasterize(vf_run *run, vf_snapshot *snapshot, const vf_canvas *canvas)
{
    vf_device_fields out = fields_in(canvas->out);
    out.owners = vf_results_in(canvas->owners, NULL, sizeof *canvas->owners);
    out.reach = canvas->reach;
    vf_opencl_rasterize(run, snapshot, canvas, &out);
}

static void find_nearest(vf_run *run, vf_snapshot *snapshot, const vf_query *query, vf_ranks out)
{
    vf_device_query asked = {.agent_teams = column_in(query->agent_teams),
                             .skips = column_in(query->skips),
                             .reaches = column_in(vf_column_of_floats(query->reaches)),
                             .count = query->agents.count,
                             .relation = query->relation,
                             .teams = query->teams,
                             .reach = query->reach};
    if (query->relation == VF_UNRELATED) asked.agents = points_in(query->agents);
    vf_opencl_nearest(run, snapshot, &asked, out.k, words_in(out.sites), words_in(out.distances));
}

static void step_crowd(vf_run *run, const vf_stepping *stepping)
{
    const vf_crowd *crowd = stepping->crowd;
    vf_device_crowd given = {.count = (uint32_t)crowd->count,
                             crowd->radius,
                             crowd->speed,
                             stepping->time,
                             stepping->seconds,
                             stepping->ground,
                             stepping->motions};
    for (vf_crowd_column i = 0; i < VF_CROWD_COLUMN_COUNT; i++)
        given.columns[i] = column_in(vf_column_of(crowd, i));
    vf_opencl_step_crowd(run, &given, NULL);
}

void vf_opencl_run(vf_run *run, const vf_operation *operation)
{
    vf_snapshot *snapshot = operation->snapshot;
    switch (operation->kind) {
    case VF_LOCATE: locate(run, snapshot, &operation->lookup); break;
    case VF_RASTERIZE: rasterize(run, snapshot, &operation->canvas); break;
    case VF_FIND_NEAREST:
        find_nearest(run, snapshot, &operation->nearby.query, operation->nearby.ranks);
        break;
    case VF_SAMPLE_GROUND: vf_opencl_sample_ground(run, &operation->sampling); break;
    case VF_STEP_CROWD: step_crowd(run, &operation->stepping); break;
    default: VF_NOTE_FAILURE(&run->outcome, VF_ERROR_LIMIT, "only the CPU runs this call");
    }
}
