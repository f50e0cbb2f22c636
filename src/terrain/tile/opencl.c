#include "terrain/tile/opencl.h"

// Rows that an item walks. More would share more work, but leave a GPU with too few items.
enum {
    RUN = 8
};

// The device's work buffers, which belong to whichever run has it.
enum {
    XS,
    YS,
    HEIGHTS,
    WEIGHTS,
};

vf_status vf_device_ground_create(vf_context *context, vf_device_ground **ground)
{
    *ground = context->device ? vf_allocate(&context->host, sizeof **ground) : NULL;
    return context->device && !*ground ? VF_ERROR_MEMORY : VF_OK;
}

void vf_device_ground_destroy(const vf_context *context, vf_device_ground *ground)
{
    if (!ground) return;
    vf_device_release_buffer(context->device, &ground->cells);
    vf_device_release_buffer(context->device, &ground->strokes);
    vf_device_release_buffer(context->device, &ground->bins);
    vf_release(&context->host, ground, sizeof *ground);
}

static void upload_list(vf_run *run, vf_device_buffer *to, const vf_list *list, size_t element_size)
{
    cl_mem memory = vf_run_reserve(run, to, list->count * element_size);
    if (list->count > 0) vf_run_upload(run, memory, list->buffer.data, list->count * element_size);
}

static cl_mem upload_floats(vf_run *run, unsigned slot, const float *from, size_t count)
{
    cl_mem memory = vf_run_work_buffer(run, slot, count * sizeof *from);
    vf_run_upload(run, memory, from, count * sizeof *from);
    return memory;
}

static void probe_rows(vf_run *run, const vf_terrain *terrain, const vf_sheet *sheet,
                       uint32_t first, uint32_t height)
{
    const vf_device_ground *ground = terrain->on_device;
    const uint32_t pitch = (uint32_t)vf_round_up(sheet->width, VF_LANES);
    const uint32_t are_scattered = sheet->are_scattered, run_length = RUN;
    const size_t count = (size_t)pitch * height, offset = (size_t)first * sheet->width;
    vf_run_next_chunk(run);
    cl_mem xs = upload_floats(run, XS, sheet->xs, pitch);
    cl_mem ys = upload_floats(run, YS, sheet->ys + first, are_scattered ? pitch : height);
    cl_mem heights = vf_run_work_buffer(run, HEIGHTS, count * sizeof(float));
    cl_mem weights =
        sheet->weights ? vf_run_work_buffer(run, WEIGHTS, count * sizeof(vf_weights)) : NULL;

    VF_LAUNCH(run, VF_PROBE_GROUND, vf_items_for(pitch / VF_LANES * vf_groups(height, RUN)),
              VF_ARG(terrain->shape), VF_BUFFER(ground->cells.memory),
              VF_BUFFER(ground->strokes.memory), VF_BUFFER(ground->bins.memory), VF_BUFFER(xs),
              VF_BUFFER(ys), VF_ARG(are_scattered), VF_ARG(pitch), VF_ARG(height),
              VF_ARG(run_length), VF_BUFFER(heights), VF_BUFFER(weights));
    const size_t width = sheet->width;
    vf_run_download(run, sheet->heights + offset, heights, (vf_rows){width, height, pitch, width});
    if (weights)
        vf_run_download(run, sheet->weights + offset, weights,
                        (vf_rows){2 * width, height, 2 * (size_t)pitch, 2 * width});
}

static size_t bytes_a_point(const vf_sheet *sheet)
{
    return sizeof(float) + (sheet->weights ? sizeof(vf_weights) : 0) +
           (sheet->are_scattered ? sizeof(vf_point) : 0);
}

// The nanoseconds are rounded from the benchmarks.
vf_workload vf_probe_workload(const vf_sheet *sheet)
{
    const double points = (double)sheet->width * sheet->height;
    const double each = (sheet->are_scattered ? 110 : 18) + (sheet->weights ? 8 : 0);
    return (vf_workload){points * each, points * (double)bytes_a_point(sheet)};
}

void vf_opencl_probe(vf_run *run, const vf_terrain *terrain, const vf_sheet *sheet)
{
    vf_device_ground *ground = terrain->on_device;
    if (!ground->is_uploaded) {
        upload_list(run, &ground->cells, &terrain->cells, sizeof(vf_pair));
        upload_list(run, &ground->strokes, &terrain->strokes, sizeof(vf_stroke));
        upload_list(run, &ground->bins, &terrain->bins, sizeof(uint32_t));
        vf_run_vouch(run, &ground->is_uploaded, 1);
    }

    const size_t pitch = vf_round_up(sheet->width, VF_LANES);
    const size_t most_points = vf_smaller(vf_launch_limit(run, sizeof(vf_weights)),
                                          vf_run_chunk_limit(run, bytes_a_point(sheet)));
    const size_t most_rows = vf_larger(most_points / pitch, 1);
    for (size_t y = 0; y < sheet->height && run->status == VF_OK; y += most_rows)
        probe_rows(run, terrain, sheet, (uint32_t)y,
                   (uint32_t)vf_smaller(most_rows, sheet->height - y));
}
