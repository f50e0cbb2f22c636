// How a call gets into its context's recorder:
//
//     vf_draft draft;
//     if (vf_begin_call(&draft, host, kind, &object->tracked)) add_its_parts(&draft);
//     return vf_end_call(&draft, do_the_work());
//
// The parts may also be added after the work.
#ifndef VF_RECORD_RECORDER_H
#define VF_RECORD_RECORDER_H

#include "record/draft.h"

#include <stdatomic.h>

typedef struct vf_tracked vf_tracked;

/// A member of each diagram, map and flood. From the first call that uses the object, the recorder
/// has it in a list, and copies it into every keyframe.
struct vf_tracked {
    /// Sets a draft's kind, and adds the parts that hold the whole object. NULL for an object of
    /// the library's own, whose calls are not recorded.
    void (*describe)(const vf_tracked *self, vf_draft *draft);
    /// Adds the parts of the buffer that the draft's kind names, or returns false if there is none.
    /// NULL but for a double-buffered flood.
    bool (*describe_buffer)(const vf_tracked *self, vf_draft *draft);
    vf_tracked *map; ///< A flood's.
    vf_tracked *next;
    atomic_uint id; ///< 0 while it is in no list.
};

bool vf_begin_recorded_call(vf_draft *draft, vf_recorder *recorder, vf_tracked *object);
void vf_end_recorded_call(vf_draft *draft, bool has_succeeded);

/// Starts the clock, and returns whether the call is recorded. `object` may be NULL.
static inline bool vf_begin_call(vf_draft *draft, const vf_host *host, vf_call_kind kind,
                                 vf_tracked *object)
{
    vf_draft_init(draft, kind, 0);
    return host->recorder && vf_begin_recorded_call(draft, host->recorder, object);
}

/// Records the call if it succeeded, and returns its status.
static inline vf_status vf_end_call(vf_draft *draft, vf_status status)
{
    if (draft->recorder) vf_end_recorded_call(draft, status == VF_OK);
    return status;
}

/// Takes the call's place in the ring before its work is done, once it has all its parts. Only the
/// first time counts. If there is no room, its `record` stays NULL.
void vf_open_call(vf_draft *draft);

/// The id of another object that a recorded call uses.
uint32_t vf_track(vf_recorder *recorder, vf_tracked *object);

/// Takes an object out of the list, before it is destroyed.
void vf_untrack(const vf_host *host, vf_tracked *object);

/// Ends a frame, as vf_recorder_end_frame does.
vf_status vf_end_frame(vf_recorder *recorder, uint64_t number, vf_backend_info backend);

/// As vf_recorder_create, and the way back to the host.
vf_status vf_recorder_start(vf_host *host, const vf_recorder_options *options,
                            vf_recorder **recorder);
vf_host *vf_recorded_host(const vf_recorder *recorder);

#endif
