#include "opencl/staging.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/tasks.h"

#include <string.h>

enum {
    PIECES_PER_RING = 8,
    BYTES_PER_RANGE = 1 << 17,
};

static void copy_range(void *data, vf_range range)
{
    const vf_transfer piece = *(const vf_transfer *)data;
    const size_t start = piece.offset + range.begin;
    size_t row = start / piece.rows.size, column = start % piece.rows.size;
    for (size_t done = range.begin, size; done < range.end; done += size, row++, column = 0) {
        size = vf_smaller(piece.rows.size - column, range.end - done);
        char *in_rows = piece.rows.first + row * piece.rows.pitch + column;
        if (!piece.is_upload)
            memcpy(in_rows, piece.staged + done, size);
        else if (size == sizeof(vf_point)) // A constant size makes this one instruction.
            memcpy(piece.staged + done, in_rows, sizeof(vf_point));
        else
            memcpy(piece.staged + done, in_rows, size);
    }
}

static vf_transfer *transfer_at(vf_staging *staging, size_t age)
{
    return &staging->transfers[(staging->oldest + age) % VF_MAX_TRANSFERS];
}

static void retire_oldest(vf_bus bus)
{
    vf_transfer *piece = transfer_at(bus.staging, 0);
    const cl_int error = bus.device->api->clWaitForEvents(1, &piece->event);
    bus.device->api->clReleaseEvent(piece->event);
    if (vf_check(bus.outcome, "clWaitForEvents", error) && !piece->is_upload)
        vf_parallel_for(bus.threads, piece->size, BYTES_PER_RANGE, copy_range, piece);
    bus.staging->oldest++;
    bus.staging->count--;
}

// Returns NULL if older transfers are in the way.
static char *find_space(vf_staging *staging, size_t size)
{
    char *ring = staging->ring.memory;
    if (staging->count == 0) return ring;
    if (staging->count == VF_MAX_TRANSFERS) return NULL;

    const vf_transfer *newest = transfer_at(staging, staging->count - 1);
    const size_t head = (size_t)(newest->staged - ring) + vf_round_up(newest->size, VF_CACHE_LINE);
    const size_t tail = (size_t)(transfer_at(staging, 0)->staged - ring);
    if (head <= tail) return head + size <= tail ? ring + head : NULL;
    if (head + size <= staging->ring.size) return ring + head;
    return size <= tail ? ring : NULL;
}

static void stage(vf_bus bus, vf_rows rows, cl_mem buffer, bool is_upload)
{
    const size_t total = rows.size * rows.count, largest = bus.staging->ring.size / PIECES_PER_RING;
    if (rows.pitch == rows.size) rows = (vf_rows){rows.first, total, total, 1};

    for (size_t offset = 0; offset < total && bus.outcome->status == VF_OK; offset += largest) {
        vf_transfer piece = {rows, offset,    vf_smaller(largest, total - offset),
                             NULL, is_upload, NULL};
        while (!(piece.staged = find_space(bus.staging, piece.size))) retire_oldest(bus);
        if (is_upload) {
            vf_parallel_for(bus.threads, piece.size, BYTES_PER_RANGE, copy_range, &piece);
            VF_CALL(bus.outcome, bus.device, clEnqueueWriteBuffer, bus.queue, buffer, CL_FALSE,
                    offset, piece.size, piece.staged, 0, NULL, &piece.event);
        } else {
            VF_CALL(bus.outcome, bus.device, clEnqueueReadBuffer, bus.queue, buffer, CL_FALSE,
                    offset, piece.size, piece.staged, 0, NULL, &piece.event);
        }
        if (piece.event) *transfer_at(bus.staging, bus.staging->count++) = piece;
        if (piece.size == largest) VF_CALL(bus.outcome, bus.device, clFlush, bus.queue);
    }
}

void vf_stage_upload(vf_bus bus, cl_mem to, vf_rows from)
{
    stage(bus, from, to, true);
}

void vf_stage_download(vf_bus bus, vf_rows to, cl_mem from)
{
    stage(bus, to, from, false);
}

void vf_drain_staging(vf_bus bus)
{
    while (bus.staging->count > 0) retire_oldest(bus);
}
