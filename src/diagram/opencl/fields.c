// The ways in and out: the caller's points and results, in its memory or in its buffers.
#include "diagram/opencl/program.h"

static bool wants_distances(const vf_targets *out)
{
    return out->arrays.distances || out->buffers.distances;
}

static bool wants_borders(const vf_targets *out)
{
    return out->arrays.borders || out->buffers.borders;
}

vf_cl_fields vf_result_buffers(vf_run *run, const vf_targets *out, size_t count)
{
    const size_t size = count * sizeof(uint32_t);
    vf_cl_fields results = {.regions = vf_run_work_buffer(run, VF_REGIONS, size)};
    if (wants_distances(out)) results.distances = vf_run_work_buffer(run, VF_DISTANCES, size);
    if (wants_borders(out)) results.borders = vf_run_work_buffer(run, VF_BORDERS, size);
    return results;
}

size_t vf_result_size(const vf_targets *out)
{
    return sizeof(uint32_t) * (1u + wants_distances(out) + wants_borders(out));
}

static void send_field(vf_run *run, cl_mem field, void *array, cl_mem buffer, size_t offset,
                       vf_rows rows)
{
    if (array) vf_run_download(run, (uint32_t *)array + offset, field, rows);
    if (buffer) vf_run_copy(run, buffer, offset, field, rows);
}

void vf_send_results(vf_run *run, vf_cl_fields results, const vf_targets *out, size_t offset,
                     vf_rows rows)
{
    send_field(run, results.regions, out->arrays.regions, out->buffers.regions, offset, rows);
    send_field(run, results.distances, out->arrays.distances, out->buffers.distances, offset, rows);
    send_field(run, results.borders, out->arrays.borders, out->buffers.borders, offset, rows);
}

void vf_queue_packing(vf_run *run, vf_device_points points, size_t first, uint32_t count,
                      cl_mem packed)
{
    const cl_ulong stride = vf_stride_of(points.points) / sizeof(float);
    const cl_ulong start = points.offset / sizeof(float) + first * stride;
    VF_LAUNCH(run, VF_PACK_POINTS, vf_items_for(count), VF_BUFFER(points.buffer), VF_ARG(start),
              VF_ARG(stride), VF_ARG(count), VF_BUFFER(packed));
}
