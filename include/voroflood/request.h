/// Calls that return at once, so that the game can go on with its frame.
///
/// Each checks its arguments and answers as the blocking call would, for the sites as they were
/// when it was submitted, so the diagram may be changed right away. The agents, the columns and the
/// output arrays must be left alone until the request is done. The option structs are copied. A
/// query among the sites reads the diagram's copy of them, so the game's units may move meanwhile.
///
/// Requests run one after another on a thread of the context's, which starts with the first, and
/// shares their work as any caller does. So that thread also calls the allocator and the job
/// system. Many threads may submit at once. On failure `*request` is NULL, and there is nothing to
/// wait for.
#ifndef VOROFLOOD_REQUEST_H
#define VOROFLOOD_REQUEST_H

#include <voroflood/nearby.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vf_request vf_request;

VF_API vf_status vf_diagram_submit_locate(vf_diagram *diagram, vf_points agents,
                                          const vf_fields *out, vf_request **request);

VF_API vf_status vf_diagram_submit_rasterize(vf_diagram *diagram, const vf_raster_options *options,
                                             const vf_fields *out, vf_request **request);

VF_API vf_status vf_diagram_submit_nearest(vf_diagram *diagram, const vf_query *query, uint32_t k,
                                           uint32_t *sites, float *distances, vf_request **request);

/// Starts vf_context_prepare, for a loading screen to poll. Other requests do not wait for this
/// one.
VF_API vf_status vf_context_submit_prepare(vf_context *context, uint32_t kernels,
                                           vf_request **request);

/// Whether vf_request_wait would return at once. True for NULL.
VF_API bool vf_request_is_done(const vf_request *request);

/// Waits until a request is done, logs its messages on this thread, and returns its status. The
/// request is then gone, so wait for each exactly once, before its diagram is destroyed. NULL is
/// VF_OK.
VF_API vf_status vf_request_wait(vf_request *request);

#ifdef __cplusplus
}
#endif

#endif
