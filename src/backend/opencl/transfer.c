// Moving data to and from a device, by way of the shelves of pinned memory.
#include "backend/opencl/run.h"

#include <string.h>

enum {
    SMALLEST_SHELF = 1 << 16,
    LARGEST_SHELF = 1 << 24,
    WORD_SIZE = sizeof(uint32_t),
};

static size_t largest_shelf(const vf_run *run)
{
    return vf_smaller(LARGEST_SHELF, run->device->max_buffer_size) / VF_CACHE_LINE * VF_CACHE_LINE;
}

size_t vf_run_chunk_limit(const vf_run *run, size_t bytes_moved)
{
    // Half a shelf is left for the chunk's small uploads.
    return run->is_detached ? SIZE_MAX : vf_larger(largest_shelf(run) / 2 / bytes_moved, 1);
}

void vf_run_clear_shelf(vf_run *run, vf_shelf *shelf)
{
    for (size_t i = 0; i < shelf->delivery_count && run->status == VF_OK; i++) {
        const vf_delivery *parcel = &shelf->deliveries[i];
        const vf_rows rows = parcel->rows;
        for (size_t row = 0; row < rows.count; row++)
            memcpy(parcel->to + row * rows.to_pitch, parcel->from + row * rows.from_pitch,
                   rows.width * WORD_SIZE);
    }
    if (shelf->last_use) run->device->api->clReleaseEvent(shelf->last_use);
    shelf->last_use = NULL;
    shelf->used = shelf->delivery_count = 0;
}

void vf_run_turn_shelves(vf_run *run)
{
    vf_device *device = run->device;
    vf_shelf *next = &device->shelves[!device->shelf];
    if (next->last_use) VF_STEP(run, clWaitForEvents, 1, &next->last_use);
    cl_event last_use = vf_run_mark(run);
    if (!last_use) return;

    device->shelves[device->shelf].last_use = last_use;
    device->shelf = !device->shelf;
    vf_run_clear_shelf(run, next);
}

// The mapping goes on the second queue, since the host's own may be waiting for the host.
static void enlarge(vf_run *run, vf_shelf *shelf, size_t size)
{
    const vf_device *device = run->device;
    vf_device_release_shelf(device, shelf);
    cl_int error;
    shelf->buffer.memory =
        device->api->clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, size, NULL, &error);
    vf_run_check(run, "clCreateBuffer", error);
    if (error != CL_SUCCESS) return;

    shelf->memory =
        device->api->clEnqueueMapBuffer(device->channels[1].queue, shelf->buffer.memory, CL_TRUE,
                                        CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &error);
    vf_run_check(run, "clEnqueueMapBuffer", error);
    if (error == CL_SUCCESS) shelf->buffer.size = size;
}

// Room for at most the largest shelf's size, or NULL if the run has failed. A shelf that overflows
// is followed by a larger one, so they soon hold a whole chunk.
static void *take_room(vf_run *run, size_t size)
{
    vf_device *device = run->device;
    vf_shelf *shelf = &device->shelves[device->shelf];
    if (shelf->used + size > shelf->buffer.size ||
        shelf->delivery_count == VF_COUNT_OF(shelf->deliveries)) {
        const size_t wanted =
            vf_smaller(vf_larger(4 * (shelf->used + size), SMALLEST_SHELF), largest_shelf(run));
        if (shelf->used > 0) vf_run_turn_shelves(run);
        shelf = &device->shelves[device->shelf];
        if (run->status == VF_OK && shelf->buffer.size < wanted) enlarge(run, shelf, wanted);
    }
    if (run->status != VF_OK) return NULL;

    void *room = shelf->memory + shelf->used;
    shelf->used += vf_round_up(size, VF_CACHE_LINE);
    return room;
}

void vf_run_upload(vf_run *run, cl_mem to, const void *from, size_t size)
{
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = vf_smaller(size - done, largest_shelf(run));
        void *room = take_room(run, piece);
        if (!room) return;
        memcpy(room, (const char *)from + done, piece);
        VF_STEP(run, clEnqueueWriteBuffer, run->channel->queue, to, CL_FALSE, done, piece, room, 0,
                NULL, NULL);
    }
}

static void download_piece(vf_run *run, uint32_t *to, cl_mem from, size_t x, size_t y, vf_rows rows)
{
    uint32_t *room = take_room(run, rows.width * rows.count * WORD_SIZE);
    if (!room) return;
    const size_t start[3] = {x * WORD_SIZE, y, 0}, corner[3] = {0, 0, 0};
    const size_t region[3] = {rows.width * WORD_SIZE, rows.count, 1};
    VF_STEP(run, clEnqueueReadBufferRect, run->channel->queue, from, CL_FALSE, start, corner,
            region, rows.from_pitch * WORD_SIZE, 0, rows.width * WORD_SIZE, 0, room, 0, NULL, NULL);

    vf_shelf *shelf = &run->device->shelves[run->device->shelf];
    rows.from_pitch = rows.width;
    shelf->deliveries[shelf->delivery_count++] =
        (vf_delivery){room, to + y * rows.to_pitch + x, rows};
}

void vf_run_download(vf_run *run, void *to, cl_mem from, vf_rows rows)
{
    const size_t most = largest_shelf(run) / WORD_SIZE;
    const size_t width = vf_smaller(rows.width, most), count = most / width;
    for (size_t y = 0; y < rows.count; y += count)
        for (size_t x = 0; x < rows.width; x += width)
            download_piece(run, to, from, x, y,
                           (vf_rows){vf_smaller(width, rows.width - x),
                                     vf_smaller(count, rows.count - y), rows.from_pitch,
                                     rows.to_pitch});
}

void vf_run_copy(vf_run *run, cl_mem to, size_t offset, cl_mem from, vf_rows rows)
{
    const size_t corner[3] = {0, 0, 0},
                 start[3] = {offset % rows.to_pitch * WORD_SIZE, offset / rows.to_pitch, 0};
    const size_t region[3] = {rows.width * WORD_SIZE, rows.count, 1};
    VF_STEP(run, clEnqueueCopyBufferRect, run->channel->queue, from, to, corner, start, region,
            rows.from_pitch * WORD_SIZE, 0, rows.to_pitch * WORD_SIZE, 0, 0, NULL, NULL);
}

cl_event vf_run_read_word(vf_run *run, uint32_t *to, cl_mem from)
{
    cl_event arrival = NULL;
    const size_t corner[3] = {0, 0, 0}, region[3] = {WORD_SIZE, 1, 1};
    VF_STEP(run, clEnqueueReadBufferRect, run->channel->queue, from, CL_FALSE, corner, corner,
            region, 0, 0, 0, 0, to, 0, NULL, &arrival);
    VF_STEP(run, clFlush, run->channel->queue);
    return arrival;
}

void vf_run_abandon(const vf_run *run, cl_event arrival)
{
    run->device->api->clWaitForEvents(1, &arrival);
    run->device->api->clReleaseEvent(arrival);
}
