// The memory that holds a recorder's records. A position counts bytes from the ring's creation, and
// never wraps. Each segment starts with a keyframe, and the oldest leaves as a whole.
#ifndef VF_RECORD_RING_H
#define VF_RECORD_RING_H

#include "base/platform.h"
#include "record/format.h"

/// A segment is full once its calls take this part of the ring.
#define VF_SEGMENTS_PER_RING 4u
#define VF_MAX_SEGMENTS 8u

typedef struct vf_ring_segment {
    uint64_t start;
    uint32_t open_calls; ///< Those that may still write to it.
} vf_ring_segment;

/// The recorder's lock guards all of it.
typedef struct vf_ring {
    char *bytes;
    size_t capacity;
    uint64_t head;       ///< Where the next record goes,
    size_t offset;       ///< and where that is in `bytes`.
    uint64_t frames_end; ///< Of the last frame that has ended.

    vf_ring_segment segments[VF_MAX_SEGMENTS];
    uint64_t oldest, newest; ///< Serial numbers of segments.

    vf_mutex output_lock;  ///< Held while the ring is written out.
    uint64_t output_start; ///< Of the last such output.
} vf_ring;

static inline vf_ring_segment *vf_segment_of(vf_ring *ring, uint64_t serial)
{
    return &ring->segments[serial % VF_MAX_SEGMENTS];
}

/// `bytes` and `capacity` are set, and the rest is zero.
void vf_ring_init(vf_ring *ring);

/// Room for one record in the newest segment, or NULL if older ones cannot make way for it.
vf_record_header *vf_ring_reserve(vf_ring *ring, uint64_t size);

/// Starts a segment after the last frame that has ended, and drops what follows that. Returns false
/// if calls are still writing there.
bool vf_ring_start_segment(vf_ring *ring);

/// The positions from `start` up to `end`.
typedef struct vf_ring_span {
    uint64_t start, end;
} vf_ring_span;

/// The finished frames from a position on, or from the oldest if that has left. They stay until
/// vf_ring_output has ended, which must follow, and needs no other lock.
vf_ring_span vf_ring_pin(vf_ring *ring, uint64_t start);
bool vf_ring_output(vf_ring *ring, vf_ring_span span, bool starts_file, const vf_writer *writer);

#endif
