#include "record/ring.h"

#include "base/memory.h"
#include "shared/language.h"

#include <string.h>

enum {
    PREFETCHED_BYTES = 512
};

// No position is 0, which is a cursor's start.
void vf_ring_init(vf_ring *ring)
{
    ring->head = ring->frames_end = ring->segments[0].start = ring->capacity;
    ring->output_start = UINT64_MAX;
    vf_mutex_init(&ring->output_lock);
}

static vf_record_header *record_at(const vf_ring *ring, uint64_t position)
{
    return (vf_record_header *)(ring->bytes + position % ring->capacity);
}

static bool drop_oldest(vf_ring *ring)
{
    if (vf_segment_of(ring, ring->oldest)->open_calls > 0) return false;
    if (ring->output_start < vf_segment_of(ring, ++ring->oldest)->start) {
        vf_mutex_lock(&ring->output_lock);
        vf_mutex_unlock(&ring->output_lock);
    }
    return true;
}

vf_record_header *vf_ring_reserve(vf_ring *ring, uint64_t size)
{
    const size_t rest = ring->capacity - ring->offset, gap = size > rest ? rest : 0;
    const uint64_t end = ring->head + gap + size;
    if (size > UINT32_MAX || end - vf_segment_of(ring, ring->newest)->start > ring->capacity)
        return NULL;
    while (end - vf_segment_of(ring, ring->oldest)->start > ring->capacity)
        if (!drop_oldest(ring)) return NULL;

    if (size > rest) {
        const vf_record_header filler = {.size = (uint32_t)gap, .kind = VF_RECORD_GAP};
        if (gap > 0) memcpy(ring->bytes + ring->offset, &filler, VF_RECORD_ALIGNMENT);
        ring->offset = 0;
    }
    vf_record_header *record = (vf_record_header *)(ring->bytes + ring->offset);
    ring->offset += (size_t)size;
    ring->head = end;
    // The next call may be a short one, to which waiting for these lines would add much.
    for (size_t ahead = 0; ahead < PREFETCHED_BYTES && ring->offset + ahead < ring->capacity;
         ahead += VF_CACHE_LINE)
        vf_prefetch(ring->bytes + ring->offset + ahead);
    return record;
}

bool vf_ring_start_segment(vf_ring *ring)
{
    const vf_ring_segment *last = vf_segment_of(ring, ring->newest);
    if (ring->head != ring->frames_end && last->open_calls > 0) return false;
    const bool is_empty = last->start == ring->frames_end;
    if (!is_empty && ring->newest + 1 - ring->oldest == VF_MAX_SEGMENTS && !drop_oldest(ring))
        return false;

    ring->head = ring->frames_end;
    ring->offset = (size_t)(ring->head % ring->capacity);
    if (!is_empty) *vf_segment_of(ring, ++ring->newest) = (vf_ring_segment){ring->head, 0};
    return true;
}

// A gap may have only the first words of a header.
static vf_record_header header_at(const vf_ring *ring, uint64_t position)
{
    vf_record_header header = {0};
    memcpy(&header, ring->bytes + position % ring->capacity, VF_RECORD_ALIGNMENT);
    return header;
}

vf_ring_span vf_ring_pin(vf_ring *ring, uint64_t start)
{
    const uint64_t oldest = vf_segment_of(ring, ring->oldest)->start;
    vf_ring_span span = {start > oldest ? start : oldest, 0};
    span.end = span.start;
    for (uint64_t at = span.start; at < ring->frames_end;) {
        const vf_record_header header = header_at(ring, at);
        if (header.kind == VF_RECORD_OPEN) break;
        at += header.size;
        if (header.kind == VF_RECORD_FRAME) span.end = at;
    }
    vf_mutex_lock(&ring->output_lock);
    ring->output_start = span.start;
    return span;
}

// Sums the records up to a gap or the ring's end, and returns where they stop.
static uint64_t seal_run(const vf_ring *ring, vf_ring_span span)
{
    uint64_t at = span.start;
    while (at < span.end && header_at(ring, at).kind != VF_RECORD_GAP) {
        vf_record_header *record = record_at(ring, at);
        record->checksum = vf_checksum_of(record);
        at += record->size;
        if (at % ring->capacity == 0) break;
    }
    return at;
}

bool vf_ring_output(vf_ring *ring, vf_ring_span span, bool starts_file, const vf_writer *writer)
{
    vf_file_header header = {.format = VF_RECORDING_FORMAT};
    memcpy(header.signature, VF_RECORDING_SIGNATURE, sizeof header.signature);
    bool is_taken = !starts_file || writer->write(writer->user, &header, sizeof header);
    while (is_taken && span.start < span.end) {
        const size_t size = (size_t)(seal_run(ring, span) - span.start);
        if (size > 0) is_taken = writer->write(writer->user, record_at(ring, span.start), size);
        span.start += size > 0 ? size : header_at(ring, span.start).size;
    }
    vf_mutex_unlock(&ring->output_lock);
    return is_taken;
}
