// What both programs say of recordings.
#ifndef PROGRAMS_APP_RECORDING_H
#define PROGRAMS_APP_RECORDING_H

#include "app/command.h"

#include <voroflood/voroflood.h>

/// Adds a file's next bytes. Damage after some whole frames is no failure: it sets `*is_damaged`,
/// with the cause in the call's error, and the rest of the file is of no use.
bool app_append_recording(app_call *call, vf_recording *recording, const char *name, io_text bytes,
                          bool *is_damaged);

/// Fails if a recording has no whole frame.
bool app_require_frames(app_call *call, const vf_recording *recording, const char *name);

/// The name that the game gave, or NULL.
const char *app_recorded_name(const vf_recorded_world *world, vf_name_kind kind, uint32_t id);

/// Whether a call's agents are its diagram's sites.
bool app_is_among_sites(const vf_recorded_call *call);

typedef struct app_difference_text {
    char call[64];     ///< Such as "call 3 (crowd step)".
    char subject[128]; ///< Such as "agent 17 (Boris)", or empty.
    const char *verdict;
} app_difference_text;

/// Seeks in the first recording, for the subject's name.
app_difference_text app_describe_difference(vf_recording *a, const vf_difference *difference);

#endif
