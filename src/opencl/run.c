#include "opencl/run.h"

#include <string.h>

enum {
    /// Some drivers allow only 65,535 in a dimension, and PoCL compiles a kernel again beyond that.
    ITEMS_PER_ROW = 1 << 15,
    CHUNK_BYTES = 1 << 24,
    LARGEST_LAUNCH = 1 << 26,

    // Windows resets a GPU that is busy for two seconds. This many searches take one CPU core
    // about a tenth of that, and the narrowest compute units, of 8 lanes, are about as fast.
    SEARCHES_PER_UNIT = 1 << 17,
    FEWEST_UNITS = 8,
    FEWEST_ITEMS_PER_UNIT = 32,
};

void vf_stream_open(vf_stream *stream, vf_device *device, cl_command_queue host_queue,
                    size_t staging_size, vf_device_status *outcome)
{
    stream->device = device;
    stream->tile_size = VF_SORT_TILE;
    if (host_queue) VF_CALL(outcome, device, clRetainCommandQueue, host_queue);
    if (outcome->status != VF_OK) return;
    stream->channels[0].queue = host_queue ? host_queue : vf_device_create_queue(device, outcome);
    stream->channels[1].queue = vf_device_create_queue(device, outcome);
    vf_device_pin(device, vf_smaller(staging_size, device->max_buffer_size), &stream->staging.ring,
                  outcome);
}

static vf_bus bus_of(vf_run *run)
{
    return (vf_bus){run->device, &run->stream->staging, run->channel->queue, run->threads,
                    &run->outcome};
}

void vf_stream_close(vf_stream *stream)
{
    if (!stream->device) return;
    vf_run run = vf_run_begin(stream, NULL);
    vf_drain_staging(bus_of(&run));
    for (size_t i = 0; i < VF_COUNT_OF(stream->channels); i++) {
        vf_device_release_queue(stream->device, stream->channels[i].queue);
        vf_device_release_buffers(stream->device, stream->channels[i].buffers,
                                  VF_WORK_BUFFER_COUNT);
    }
    vf_device_unpin(stream->device, stream->staging.ring.memory);
    memset(stream, 0, sizeof *stream);
}

vf_run vf_run_begin(vf_stream *stream, const vf_host *threads)
{
    return (vf_run){.stream = stream,
                    .device = stream->device,
                    .channel = stream->channels,
                    .threads = threads};
}

vf_status vf_run_end(vf_run *run)
{
    if (!run->is_detached) {
        // Even after a failure, nothing may be left that uses the caller's memory.
        VF_STEP(run, clFlush, run->channel->queue);
        vf_drain_staging(bus_of(run));
        for (size_t i = 0; i < (run->chunk_count > 1 ? 2 : 1); i++)
            vf_check(&run->outcome, "clFinish",
                     vf_device_finish(run->device, run->stream->channels[i].queue));
        if (run->prepared) run->device->api->clReleaseEvent(run->prepared);
    }
    if (run->outcome.status != VF_OK) run->stream->grid.snapshot = NULL;
    for (vf_device_copy *copy = run->filled; copy; copy = copy->next_filled)
        copy->is_current = run->outcome.status == VF_OK;
    return run->outcome.status;
}

void vf_run_note_filled(vf_run *run, vf_device_copy *copy)
{
    for (const vf_device_copy *noted = run->filled; noted; noted = noted->next_filled)
        if (noted == copy) return;
    copy->next_filled = run->filled;
    run->filled = copy;
}

void vf_run_detach(vf_run *run, cl_uint after_count, const cl_event *after)
{
    run->is_detached = true;
    if (after_count > 0)
        VF_STEP(run, clEnqueueBarrierWithWaitList, run->channel->queue, after_count, after, NULL);
}

cl_event vf_run_mark(vf_run *run)
{
    cl_event event = NULL;
    VF_STEP(run, clEnqueueMarkerWithWaitList, run->channel->queue, 0, NULL, &event);
    VF_STEP(run, clFlush, run->channel->queue); // Or another queue might wait for it for ever.
    if (run->outcome.status == VF_OK) return event;
    if (event) run->device->api->clReleaseEvent(event);
    return NULL;
}

void vf_run_next_chunk(vf_run *run)
{
    if (run->is_detached) return;

    const size_t chunk = run->chunk_count++;
    if (chunk == 0) {
        run->prepared = vf_run_mark(run);
        return;
    }
    VF_STEP(run, clFlush, run->channel->queue);
    run->channel = &run->stream->channels[chunk % 2];
    if (chunk == 1)
        VF_STEP(run, clEnqueueBarrierWithWaitList, run->channel->queue, 1, &run->prepared, NULL);
}

size_t vf_launch_limit(const vf_run *run, double searches)
{
    const vf_device *device = run->device;
    const size_t most = vf_smaller(LARGEST_LAUNCH, device->max_buffer_size / sizeof(uint32_t));
    if (device->compute_units == 0) return most;
    const size_t each = vf_larger((size_t)(SEARCHES_PER_UNIT / searches), FEWEST_ITEMS_PER_UNIT);
    return vf_smaller(most, each * vf_larger(device->compute_units, FEWEST_UNITS));
}

size_t vf_chunk_limit(const vf_run *run, double searches, size_t bytes)
{
    const size_t launch = vf_launch_limit(run, searches);
    if (bytes == 0) return launch;
    const size_t transfer = vf_smaller(CHUNK_BYTES, run->device->max_buffer_size) / bytes;
    return vf_smaller(launch, vf_larger(transfer, 1));
}

cl_mem vf_run_reserve(vf_run *run, vf_device_buffer *buffer, size_t size)
{
    return vf_device_reserve(run->device, buffer, size, &run->outcome);
}

cl_mem vf_run_work_buffer(vf_run *run, vf_work_buffer slot, size_t size)
{
    return vf_run_reserve(run, &run->channel->buffers[slot], size);
}

void vf_run_fill(vf_run *run, cl_mem buffer, uint32_t word, size_t size)
{
    if (size > 0)
        VF_STEP(run, clEnqueueFillBuffer, run->channel->queue, buffer, &word, sizeof word, 0, size,
                0, NULL, NULL);
}

cl_mem vf_run_upload(vf_run *run, vf_device_buffer *to, const void *from, size_t size)
{
    cl_mem buffer = vf_run_reserve(run, to, size);
    vf_stage_upload(bus_of(run), buffer, (vf_rows){(char *)from, size, size, 1});
    return buffer;
}

// Pinned structs cross the bus whole, if the kernels can read their floats in place.
static bool is_read_in_place(const vf_run *run, vf_array_view array, size_t size)
{
    const bool is_aligned = array.size < sizeof(float) || array.stride % sizeof(float) == 0;
    return is_aligned && array.stride <= UINT32_MAX &&
           vf_device_has_pinned(run->device, array.memory, size);
}

size_t vf_bytes_moved(const vf_run *run, vf_array_view array)
{
    if (!array.memory) return 0;
    return is_read_in_place(run, array, array.size) ? array.stride : array.size;
}

vf_device_column vf_run_input(vf_run *run, vf_work_buffer slot, vf_array_view from, size_t first,
                              size_t count)
{
    if (!from.memory || count == 0) return vf_column_in_buffer(from, first);

    from.memory = (const char *)from.memory + first * from.stride;
    const size_t size = (count - 1) * from.stride + from.size;
    if (is_read_in_place(run, from, size)) {
        from.buffer = vf_run_work_buffer(run, slot, size);
        VF_STEP(run, clEnqueueWriteBuffer, run->channel->queue, from.buffer, CL_FALSE, 0, size,
                from.memory, 0, NULL, NULL);
    } else {
        from.buffer = vf_run_work_buffer(run, slot, count * from.size);
        vf_stage_upload(bus_of(run), from.buffer,
                        (vf_rows){(char *)from.memory, from.size, from.stride, count});
        from.stride = from.size;
    }
    return vf_column_in_buffer(from, 0);
}

cl_mem vf_run_output(vf_run *run, vf_work_buffer slot, vf_array_view to, size_t count)
{
    return to.memory ? vf_run_work_buffer(run, slot, count * to.size) : to.buffer;
}

void vf_run_deliver(vf_run *run, vf_array_view to, cl_mem from, vf_placement place)
{
    if (!to.memory) return;
    const vf_rows rows = {(char *)to.memory + place.first * to.size, place.width * to.size,
                          place.pitch * to.size, place.height};
    const size_t size = (rows.count - 1) * rows.pitch + rows.size;
    cl_command_queue queue = run->channel->queue;
    if (!vf_device_has_pinned(run->device, rows.first, size)) {
        vf_stage_download(bus_of(run), rows, from);
    } else if (size == rows.count * rows.size) {
        VF_STEP(run, clEnqueueReadBuffer, queue, from, CL_FALSE, 0, size, rows.first, 0, NULL,
                NULL);
    } else {
        const size_t corner[3] = {0, 0, 0}, region[3] = {rows.size, rows.count, 1};
        VF_STEP(run, clEnqueueReadBufferRect, queue, from, CL_FALSE, corner, corner, region,
                rows.size, 0, rows.pitch, 0, rows.first, 0, NULL, NULL);
    }
}

void vf_run_launch(vf_run *run, vf_kernel kernel, size_t items, const vf_argument *arguments,
                   size_t argument_count)
{
    if (items == 0 || run->outcome.status != VF_OK) return;
    vf_device *device = run->device;
    const size_t group[2] = {device->group_sizes[kernel], 1};
    const size_t size[2] = {vf_smaller(vf_round_up(items, group[0]), ITEMS_PER_ROW),
                            vf_groups(items, ITEMS_PER_ROW)};

    vf_mutex_lock(&device->lock);
    for (cl_uint i = 0; i < argument_count; i++)
        VF_STEP(run, clSetKernelArg, device->kernels[kernel], i, arguments[i].size,
                arguments[i].value);
    VF_STEP(run, clEnqueueNDRangeKernel, run->channel->queue, device->kernels[kernel], 2, NULL,
            size, group, 0, NULL, NULL);
    vf_mutex_unlock(&device->lock);
}
