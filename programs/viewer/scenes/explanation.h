// Why one agent of a captured frame gets the answer that it does.
#ifndef PROGRAMS_VIEWER_SCENES_EXPLANATION_H
#define PROGRAMS_VIEWER_SCENES_EXPLANATION_H

#include <voroflood/voroflood.h>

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
} rejection;

extern const char *const rejection_texts[];

typedef struct rejected_site {
    uint32_t site;
    double distance; ///< From the agent itself.
    rejection cause;
} rejected_site;

typedef struct explanation {
    vf_point agent, moved;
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
