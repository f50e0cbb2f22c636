// Runs a capture's query again, compares the answers, and explains why an agent gets its answer.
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

enum {
    MAX_REJECTED = 5
};

typedef enum rejection {
    REJECTED_INACTIVE,
    REJECTED_SKIPPED,
    REJECTED_TEAM,
    REJECTED_REACH,
    REJECTED_TIE,
    REJECTED_WARP,
    REJECTED_RADIUS,
} rejection;

extern const char *const rejection_texts[];

typedef struct rejected_site {
    uint32_t site;
    double distance; ///< From the agent itself.
    rejection cause;
} rejected_site;

typedef struct explanation {
    vf_point agent, moved;
    float reach;
    /// Either may be VF_NO_REGION. The runner-up is who would win next, with no limit on reach.
    uint32_t winner, runner_up;
    float winning_distance, runner_up_distance;
    bool is_runner_up_in_reach;
    /// The nearest sites that are at least as near to the agent as the winner, nearest first.
    rejected_site rejected[MAX_REJECTED];
    size_t rejected_count;
} explanation;

/// `diagram` has the frame's options, sites and roster.
vf_status explain_answer(vf_context *context, vf_diagram *diagram, const vf_captured_frame *frame,
                         uint32_t agent, explanation *why);

#endif
