// Why one agent of a captured frame gets the answer that it does.
#ifndef PROGRAMS_VIEWER_SCENES_EXPLANATION_H
#define PROGRAMS_VIEWER_SCENES_EXPLANATION_H

#include <voroflood/voroflood.h>

enum {
    MOST_LOSERS = 5
};

typedef enum loss {
    LOSS_INACTIVE,
    LOSS_SKIPPED,
    LOSS_TEAM,
    LOSS_REACH,
    LOSS_TIE,
    LOSS_WARP,
} loss;

extern const char *const loss_texts[];

typedef struct loser {
    uint32_t site;
    double distance; ///< From the agent itself.
    loss cause;
} loser;

typedef struct verdict {
    vf_point agent, moved;
    /// Either may be VF_NO_REGION. The runner-up is who would win next, with no limit on reach.
    uint32_t winner, runner_up;
    float winning_distance, runner_up_distance;
    bool is_runner_up_in_reach;
    /// The nearest sites that are at least as near to the agent as the winner, nearest first.
    loser losers[MOST_LOSERS];
    size_t loser_count;
} verdict;

/// `diagram` has the frame's options, sites and roster.
vf_status judge(vf_context *context, vf_diagram *diagram, const vf_captured_frame *frame,
                uint32_t agent, verdict *ruling);

#endif
