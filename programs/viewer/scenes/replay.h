// Runs a capture's query again, and compares the answers.
#ifndef PROGRAMS_VIEWER_SCENES_REPLAY_H
#define PROGRAMS_VIEWER_SCENES_REPLAY_H

#include "viewer/core/host.h"

typedef struct replay {
    list regions, distances, borders;
    list wrong_agents; ///< The indices of those with an answer that is not the game's, bit for bit.
} replay;

/// How many answers each agent has.
static inline size_t answers_each(const vf_exchange *asked)
{
    return asked->k > 0 ? asked->k : 1;
}

bool replay_run(replay *again, scene_host *host, vf_diagram *diagram, const vf_exchange *asked);

void replay_free(replay *again);

#endif
