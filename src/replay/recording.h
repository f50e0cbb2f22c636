// What a recording holds.
#ifndef VF_REPLAY_RECORDING_H
#define VF_REPLAY_RECORDING_H

#include "replay/values.h"
#include "replay/world.h"

typedef struct vf_frame {
    vf_record_header *records;
    size_t size;
    const vf_record_header *end; ///< The last of them.
    const vf_stored_frame *stored;
    size_t first_call, call_count;
    bool follows;    ///< No frame is missing between the one before and this one.
    size_t keyframe; ///< The last frame so far that starts with one.
} vf_frame;

struct vf_recording {
    vf_context *context;
    vf_array frames;
    vf_array calls; ///< Pointers to their records.

    // The bytes that are not yet in a frame.
    vf_buffer pending;
    size_t pending_size, checked_size;
    uint64_t bytes_before;
    enum {
        VF_AT_SIGNATURE,
        VF_IN_RECORDS,
        VF_IN_CAPTURE,
        VF_AT_END
    } stage;

    vf_replay replay;
    size_t replayed_frame;
    const vf_record_header *next_record; ///< In that frame, or NULL if a replay must start afresh.

    vf_difference_texts texts;
};

static inline const vf_frame *vf_frame_at(const vf_recording *recording, size_t frame)
{
    return (const vf_frame *)recording->frames.buffer.data + frame;
}

/// The frame's last record stands for the call after its last.
static inline const vf_record_header *vf_call_at(const vf_recording *recording, size_t frame,
                                                 size_t call)
{
    const vf_frame *holder = vf_frame_at(recording, frame);
    const vf_record_header *const *calls = recording->calls.buffer.data;
    return call < holder->call_count ? calls[holder->first_call + call] : holder->end;
}

#endif
