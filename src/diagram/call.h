// A query once it is checked. It holds all that it needs, so it can run now or as a request.
#ifndef VF_DIAGRAM_CALL_H
#define VF_DIAGRAM_CALL_H

#include "diagram/canvas.h"
#include "diagram/diagram.h"
#include "diagram/query.h"

typedef struct vf_call {
    vf_snapshot *snapshot;
    vf_status (*run)(const struct vf_call *call);
    vf_scratch *scratch; ///< Goes back to the pool when the call is over.
    union {
        struct {
            vf_points agents;
            vf_fields out;
        } lookup;
        struct {
            vf_query query;
            vf_ranks out;
        } nearest;
        vf_canvas raster;
    };
} vf_call;

vf_status vf_call_now(const vf_call *call);

/// Keeps the call's snapshot as it is until the request has run.
vf_status vf_call_later(const vf_call *call, vf_request **request);

#endif
