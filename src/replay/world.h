// A game's objects, built again by making its changes in order.
#ifndef VF_REPLAY_WORLD_H
#define VF_REPLAY_WORLD_H

#include "backend/context.h"
#include "base/array.h"
#include "record/draft.h"
#include "replay/parts.h"

/// All zero but for its context is one with no objects.
typedef struct vf_replay {
    vf_context *context;
    vf_array objects; ///< In order of id.
    vf_array names;
    uint64_t revision;
    bool has_just_built; ///< The last record of an object was of a new one.
    vf_buffer scratch;

    // What a vf_recorded_world points to.
    vf_buffer lent_objects, lent_names;
    vf_flood *lent_floods[VF_MAX_CROWD_FLOODS];
} vf_replay;

void vf_replay_clear(vf_replay *replay);
void vf_replay_release(vf_replay *replay);

/// Makes a record's change, if it has one. What is slow waits for vf_replay_finish.
vf_status vf_replay_record(vf_replay *replay, const vf_record_header *record);
vf_status vf_replay_finish(vf_replay *replay, const vf_record_header *next,
                           vf_recorded_world *world);

/// Drafts the whole of an object once the replay is finished, or nothing if there is none with that
/// id. Returns the id of a flood's map, or else 0.
uint32_t vf_describe_replayed(const vf_replay *replay, uint32_t id, vf_draft *draft);

/// Drafts what a double-buffered flood shows in each cell, or nothing for any other object. The
/// draft lasts until the replay goes on.
vf_status vf_describe_shown_cells(vf_replay *replay, uint32_t id, vf_draft *draft);

#endif
