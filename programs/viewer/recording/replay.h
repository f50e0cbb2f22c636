// Runs a recorded call again, compares the answers, and explains why an agent gets its answer.
#ifndef PROGRAMS_VIEWER_RECORDING_REPLAY_H
#define PROGRAMS_VIEWER_RECORDING_REPLAY_H

#include "viewer/core/host.h"

typedef struct replay {
    list regions;
    list others[3];
    bool has_compared; ///< The call had answers.
    list wrong_agents; ///< The indices of those with an answer that is not the game's, bit for bit.
} replay;

/// How many answers each agent has.
static inline size_t answers_each(const vf_exchange *asked)
{
    return asked->k > 0 ? asked->k : 1;
}

/// Each adds to the wrong agents. `walls` block a query's view, and may be NULL.
bool replay_query(replay *again, scene_host *host, vf_diagram *diagram, const vf_map *walls,
                  const vf_exchange *asked);
bool replay_flow(replay *again, scene_host *host, const vf_flood *flood,
                 const vf_recorded_call *call);
bool replay_step(replay *again, scene_host *host, vf_context *context, vf_crowd crowd,
                 const vf_recorded_call *call);

bool replay_is_wrong(const replay *again, uint32_t agent);

void replay_free(replay *again);

enum {
    MAX_REJECTED = 5
};

typedef enum rejection {
    REJECTED_INACTIVE,
    REJECTED_SKIPPED,
    REJECTED_TEAM,
    REJECTED_HIDDEN,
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

/// A lookup or a nearest query, with all that it was asked of.
typedef struct question {
    vf_points sites;
    vf_roster roster; ///< Its teams and active flags are bytes, or are left out.
    vf_exchange exchange;
    const vf_map *walls;
} question;

/// `diagram` has those sites and that roster.
vf_status explain_answer(vf_context *context, vf_diagram *diagram, const question *whole,
                         uint32_t agent, explanation *why);

#endif
