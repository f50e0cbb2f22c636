/// Lookups and rasters on data that stay in the host's own OpenCL buffers. This is the one header
/// that needs OpenCL's, so voroflood.h leaves it out.
///
/// An enqueue call puts its work on the host's queue and returns without waiting. Nothing is copied
/// to the host, and there is no fallback to the CPU. The bytes are those of the blocking calls.
///
/// A call does wait for a blocking call on another thread, and for the queue once the uploads that
/// are still on it fill two blocks of pinned memory. So do not hold the queue back with a user
/// event that the calling thread has yet to set.
#ifndef VOROFLOOD_OPENCL_H
#define VOROFLOOD_OPENCL_H

#include <voroflood/request.h>

#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Points in a buffer, as vf_points are in memory. The offset and the stride count bytes, and are
/// multiples of 4.
typedef struct vf_cl_points {
    cl_mem buffer;
    size_t offset; ///< Of the first point's x, which its y follows.
    size_t count;
    size_t stride; ///< 0 means packed.
} vf_cl_points;

/// Buffers in the place of the arrays of vf_fields, each filled from its start.
typedef struct vf_cl_fields {
    cl_mem regions, distances, borders;
} vf_cl_fields;

/// How a call is ordered with work on other queues. On its own queue it is in order anyway, so NULL
/// will do there.
typedef struct vf_cl_order {
    cl_uint after_count;
    const cl_event *after; ///< The events that the call waits for.
    cl_event *done;        ///< If not NULL, gets the call's own event, which the host releases.
} vf_cl_order;

/// Creates a context on the device and in the OpenCL context of an in-order queue, which it
/// retains. The options' back end is ignored. This builds the kernels, and waits for the queue
/// while it runs the known-answer test there.
VF_API vf_status vf_context_create_on_queue(const vf_context_options *options,
                                            cl_command_queue queue, vf_context **context);

/// Replaces the sites, and indexes them on the device. Waiting for `*request` gives VF_ERROR_SITE
/// if one is not finite, or is beyond VF_MAX_COORDINATE. The old sites are gone by then, and the
/// bad ones are inactive. The host has no copy of these sites, so they serve only lookups and
/// rasters.
///
/// If the wait gives VF_ERROR_DEVICE, the diagram has no sites to answer from. Discard the results
/// of the calls made since this one. Further lookups and rasters give VF_ERROR_DEVICE until sites
/// are set again.
VF_API vf_status vf_diagram_enqueue_set_sites(vf_diagram *diagram, vf_cl_points sites,
                                              const vf_cl_order *order, vf_request **request);

/// The sites may have been set in either way.
VF_API vf_status vf_diagram_enqueue_locate(vf_diagram *diagram, vf_cl_points agents,
                                           const vf_cl_fields *out, const vf_cl_order *order);

VF_API vf_status vf_diagram_enqueue_rasterize(vf_diagram *diagram, const vf_raster_options *options,
                                              const vf_cl_fields *out, const vf_cl_order *order);

#ifdef __cplusplus
}
#endif

#endif
