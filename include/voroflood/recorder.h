/// A recorder keeps a game's latest frames in a ring of bounded size: what each call on its context
/// was asked, what it answered, how long it took and on which back end. Saved to a file, they are a
/// recording, which voroflood-viewer plays, `voroflood diff` compares and recording.h reads.
///
/// It records the calls of vf_call_kind that succeed, on any thread, and the diagrams, maps and
/// floods that they use. A request counts where it is submitted. Calls on OpenCL buffers, and
/// queries of sites that were set from one, are left out.
///
/// Whole frames leave the ring, and the oldest that stays has all those objects as they then were.
#ifndef VOROFLOOD_RECORDER_H
#define VOROFLOOD_RECORDER_H

#include <voroflood/context.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most bytes that a name keeps. A longer one is cut after a whole UTF-8 character.
#define VF_MAX_NAME_LENGTH 39u

typedef struct vf_recorder vf_recorder;

typedef enum vf_call_kind {
    VF_CALL_SET_SITES = 0,   ///< Any call that changes a diagram's sites or roster.
    VF_CALL_LOCATE,          ///< Also vf_diagram_count_agents.
    VF_CALL_NEAREST,         ///< Also vf_map_nearest_in_sight.
    VF_CALL_WITHIN,          ///< Counts, lists or pairs.
    VF_CALL_EDIT_MAP,        ///< Its time includes the repair of floods and routes.
    VF_CALL_SET_FLOOD_SITES, ///< Replaces them all.
    VF_CALL_EDIT_FLOOD,      ///< Inserts or removes one.
    VF_CALL_SUBMIT_FLOOD,
    VF_CALL_SWAP_FLOOD,
    VF_CALL_FLOOD_LOCATE,
    VF_CALL_FIND_ROUTES, ///< One, a batch or a slice. Of their worlds, only a map is recorded.
    VF_CALL_STEP_CROWD,
} vf_call_kind;

typedef enum vf_name_kind {
    VF_NAME_AGENT = 0, ///< By its index in a crowd or a query.
    VF_NAME_SITE,      ///< By its id in a diagram.
    VF_NAME_TEAM,
} vf_name_kind;

typedef struct vf_recorder_options {
    /// The ring's size in bytes, from 4 KB up; 64 MB by default. Each quarter of it starts with a
    /// copy of every diagram, map and flood, and a map takes a bit a cell, or 4 bytes if it has
    /// costs.
    size_t capacity;
} vf_recorder_options;

/// Where a recording goes, such as a file or a socket.
typedef struct vf_writer {
    /// Takes the next bytes, or returns false if it cannot. It must not use the recorder's context.
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
} vf_writer;

VF_API vf_recorder_options vf_recorder_options_default(void);

/// A few words for a kind of call, such as "crowd step". The text is static.
VF_API const char *vf_call_text(vf_call_kind kind);

/// Starts to record a context, which may have one recorder. No call or request may be under way on
/// it. This takes the whole ring, and afterwards only new names allocate. NULL options are the
/// defaults. On failure `*recorder` is NULL.
VF_API vf_status vf_recorder_create(vf_context *context, const vf_recorder_options *options,
                                    vf_recorder **recorder);

/// Stops recording, before the context is destroyed, and while no call or request is under way on
/// it. Accepts NULL.
VF_API void vf_recorder_destroy(vf_recorder *recorder);

/// Makes a frame of the calls since the last one. `number` is the game's tick, by which two
/// players' recordings are lined up, and must be greater than the last. Other threads may be in
/// calls meanwhile, and no call waits for them.
///
/// A frame that is too large for the ring is left out, which is VF_ERROR_LIMIT. Recording goes on.
VF_API vf_status vf_recorder_end_frame(vf_recorder *recorder, uint64_t number);

/// Gives a UTF-8 name from this frame on, which is copied. An empty one takes the name away.
VF_API vf_status vf_recorder_set_name(vf_recorder *recorder, vf_name_kind kind, uint32_t id,
                                      const char *name);

/// Writes the ring's whole frames as a recording. To stream, pass a `cursor` that starts at 0: each
/// call then adds only the frames that are new. Any that have left the ring meanwhile are missed,
/// with a warning in the log. A frame with a request that is not yet done waits for the next call.
///
/// Any thread may write while others record, which wait only if they need the part of the ring that
/// it reads. A writer that refuses is VF_ERROR_LIMIT, and leaves the cursor as it was.
VF_API vf_status vf_recorder_write(vf_recorder *recorder, const vf_writer *writer,
                                   uint64_t *cursor);

#ifdef __cplusplus
}
#endif

#endif
