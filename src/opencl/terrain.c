// Launches the sampling of a terrain's ground: kernels/terrain.cl.
#include "opencl/backend.h"
#include "opencl/parts.h"

// The buffers of a terrain's copy on the device.
enum {
    CELLS,
    STROKES,
    BINS,
};

// Rows that an item walks. More would share more work, but leave a GPU with too few items.
enum {
    ROWS_PER_ITEM = 8
};

static void upload_ground(vf_run *run, const vf_sampling *sampling)
{
    const vf_ground *ground = sampling->ground;
    const size_t cells = (size_t)VF_PLANE_COUNT * ground->shape.columns * ground->shape.rows;
    vf_device_buffer *buffers = sampling->on_device->buffers;
    vf_run_upload(run, &buffers[CELLS], ground->cells, cells * sizeof(vf_pair));
    vf_run_upload(run, &buffers[STROKES], ground->strokes,
                  sampling->stroke_count * sizeof(vf_stroke));
    vf_run_upload(run, &buffers[BINS], ground->bins, sampling->bins_size * sizeof(uint32_t));
    vf_run_note_filled(run, sampling->on_device);
}

void vf_opencl_sample_ground(vf_run *run, const vf_sampling *sampling)
{
    if (!sampling->on_device->is_current) upload_ground(run, sampling);
    const vf_device_buffer *ground = sampling->on_device->buffers;
    const vf_sample_points *samples = &sampling->samples;
    const uint32_t are_scattered = samples->are_scattered, rows = ROWS_PER_ITEM;
    cl_mem xs = vf_run_upload(run, &run->channel->buffers[VF_XS], samples->xs,
                              samples->width * sizeof(float));
    cl_mem ys = vf_run_upload(run, &run->channel->buffers[VF_YS], samples->ys,
                              (are_scattered ? samples->width : samples->height) * sizeof(float));

    const vf_array_view all_heights = vf_results_in(samples->heights, NULL, sizeof(float));
    const vf_array_view all_weights = vf_results_in(samples->weights, NULL, sizeof(vf_weights));
    const vf_array_view all_flows = vf_results_in(samples->flows, NULL, sizeof(float));
    const vf_array_view all_depths = vf_results_in(samples->water_depths, NULL, sizeof(float));
    const size_t bytes = vf_bytes_moved(run, all_heights) + vf_bytes_moved(run, all_weights) +
                         vf_bytes_moved(run, all_flows) + vf_bytes_moved(run, all_depths);
    vf_parts parts = {samples->width, samples->height, samples->width,
                      .limit = vf_chunk_limit(run, 1, bytes)};
    for (vf_part part; vf_next_part(run, &parts, &part);) {
        vf_run_next_chunk(run);
        const vf_placement place = vf_placement_of(&parts, part);
        cl_mem heights = vf_run_output(run, VF_HEIGHTS, all_heights, part.count);
        cl_mem weights = vf_run_output(run, VF_WEIGHTS, all_weights, part.count);
        cl_mem flows = vf_run_output(run, VF_FLOWS, all_flows, part.count);
        cl_mem depths = vf_run_output(run, VF_WATER_DEPTHS, all_depths, part.count);
        VF_LAUNCH(run, VF_PROBE_GROUND, place.width * vf_groups(place.height, rows),
                  VF_ARG(sampling->ground->shape), VF_BUFFER(ground[CELLS].memory),
                  VF_BUFFER(ground[STROKES].memory), VF_BUFFER(ground[BINS].memory), VF_ARG(part),
                  VF_BUFFER(xs), VF_BUFFER(ys), VF_ARG(are_scattered), VF_ARG(rows),
                  VF_BUFFER(heights), VF_BUFFER(weights), VF_BUFFER(flows), VF_BUFFER(depths));
        vf_run_deliver(run, all_heights, heights, place);
        vf_run_deliver(run, all_weights, weights, place);
        vf_run_deliver(run, all_flows, flows, place);
        vf_run_deliver(run, all_depths, depths, place);
    }
}
