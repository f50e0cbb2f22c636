// A recording's file, which may still be growing.
#ifndef PROGRAMS_VIEWER_RECORDING_TAPE_H
#define PROGRAMS_VIEWER_RECORDING_TAPE_H

#include "viewer/core/host.h"

#include <limits.h>

/// All zero is none.
typedef struct tape {
    char path[PATH_MAX];
    vf_context *context;
    vf_recording *recording;
    uint64_t size; ///< Of what has been read.
    /// The last bytes of that, by which a file that has grown is told from one written anew.
    char tail[256];
    size_t tail_size;
    bool is_damaged;
} tape;

/// Reads what has been added to the tape's file, or else the whole file at `path`, which sets
/// `*is_new`. A failure keeps the frames that it had.
bool tape_read(tape *self, scene_host *host, const char *path, bool *is_new);

void tape_close(tape *self);

static inline size_t tape_last_frame(const tape *self)
{
    return vf_recording_frame_count(self->recording) - 1;
}

static inline uint64_t tape_number(const tape *self, size_t frame)
{
    return vf_recording_frame(self->recording, frame).number;
}

/// The first frame with that number or a greater one, or else the last.
size_t tape_find(const tape *self, uint64_t number);

/// What makes calls in different frames the same call of the game's.
typedef struct call_key {
    vf_call_kind kind;
    uint32_t object;
    size_t rank; ///< Among the frame's calls of that kind and object.
} call_key;

call_key tape_key_of(const tape *self, size_t frame, size_t call);

/// The index of a frame's call with that key, or SIZE_MAX.
size_t tape_find_call(const tape *self, size_t frame, call_key key);

#endif
