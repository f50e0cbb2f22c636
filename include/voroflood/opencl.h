/// Lookups, rasters, armies and crowds on data that stay in the host's own OpenCL buffers. This is
/// the one header that needs OpenCL's, so voroflood.h leaves it out.
///
/// An enqueue call puts its work on the host's queue and returns without waiting. Nothing is copied
/// to the host, and there is no fallback to the CPU. The bytes are those of the blocking calls.
///
/// A call does wait for a blocking call on another thread, for kernels that vf_context_prepare has
/// not built yet, and for a queue that is a hundred rasters behind, or is yet to upload megabytes
/// of sites. So do not hold the queue back with a user event that the calling thread has yet to
/// set.
#ifndef VOROFLOOD_OPENCL_H
#define VOROFLOOD_OPENCL_H

#include <voroflood/crowd.h>
#include <voroflood/request.h>

// Define VF_OPENCL_IS_DECLARED if OpenCL's types come from another header, included before this.
#if defined(VF_OPENCL_IS_DECLARED)
#elif defined(__APPLE__)
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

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

/// One member of each struct in a buffer, as a vf_column is in memory. All zero is a column that is
/// left out.
typedef struct vf_cl_column {
    cl_mem buffer;
    size_t offset; ///< Of the first value, in bytes.
    size_t size;   ///< Of one value: 1, 2, 4 or 8 bytes.
    size_t stride; ///< 0 means packed.
} vf_cl_column;

/// A column of floats or vectors in a buffer. The offset and the stride count bytes, and are
/// multiples of 4.
typedef struct vf_cl_floats {
    cl_mem buffer;
    size_t offset;
    size_t stride; ///< 0 means packed.
} vf_cl_floats;

/// A vf_roster in buffers.
typedef struct vf_cl_roster {
    vf_cl_column teams, active;
    vf_cl_floats radii; ///< With these a jump flood is refused, even if they are all equal.
} vf_cl_roster;

/// A vf_query in buffers. Start from one of the two functions below.
typedef struct vf_cl_query {
    vf_cl_points agents;
    vf_relation relation;
    float reach;
    uint32_t teams;
    vf_cl_column agent_teams, skips;
    vf_cl_floats reaches; ///< An agent whose reach is negative or NaN finds nothing.
    /// As in vf_query.
    bool allows_zeros;
} vf_cl_query;

VF_API vf_cl_query vf_cl_query_from(vf_cl_points agents);
VF_API vf_cl_query vf_cl_query_among_sites(vf_relation relation);

/// Buffers in the place of the arrays of vf_fields, each filled from its start.
typedef struct vf_cl_fields {
    cl_mem regions, distances, borders;
} vf_cl_fields;

/// A vf_crowd in buffers. Start from all zero.
typedef struct vf_cl_crowd {
    size_t count;
    vf_cl_floats positions, velocities;
    vf_cl_floats radii, speeds;
    float radius, speed;
    vf_cl_floats wanted, goals;
    vf_cl_column active, holding;
    vf_map *map;
    vf_flood *const *floods;
    size_t flood_count;
    vf_cl_column flood_ids;
} vf_cl_crowd;

/// How a call is ordered with work on other queues. On its own queue it is in order anyway, so NULL
/// will do there.
typedef struct vf_cl_order {
    cl_uint after_count;
    const cl_event *after; ///< The events that the call waits for.
    cl_event *done;        ///< If not NULL, gets the call's own event, which the host releases.
} vf_cl_order;

/// Creates a context on the device and in the OpenCL context of an in-order queue, which it
/// retains. The options' back end and device are ignored. This builds and tests the lookup kernels,
/// on queues of its own.
VF_API vf_status vf_context_create_on_queue(const vf_context_options *options,
                                            cl_command_queue queue, vf_context **context);

/// Replaces the sites, and indexes them on the device. Waiting for `*request` gives VF_ERROR_SITE
/// if one is not finite, or is beyond VF_MAX_COORDINATE. The old sites are gone by then, and the
/// bad ones are inactive. The host has no copy of these sites, so they do not serve calls
/// that run on the CPU, such as graphs and radius queries.
///
/// If the wait gives VF_ERROR_DEVICE, the diagram has no sites to answer from. Discard the results
/// of the calls made since this one. Further calls give VF_ERROR_DEVICE until sites
/// are set again.
VF_API vf_status vf_diagram_enqueue_set_sites(vf_diagram *diagram, vf_cl_points sites,
                                              const vf_cl_order *order, vf_request **request);

/// The same with a roster, as vf_diagram_set_units. An active site with a team or a radius out of
/// range is a bad one too.
VF_API vf_status vf_diagram_enqueue_set_units(vf_diagram *diagram, vf_cl_points sites,
                                              const vf_cl_roster *roster, const vf_cl_order *order,
                                              vf_request **request);

/// For this call and those below, the sites may have been set from memory or from a buffer. Each
/// fills its buffers from their starts, as the blocking call of the same name fills its arrays.
VF_API vf_status vf_diagram_enqueue_locate(vf_diagram *diagram, vf_cl_points agents,
                                           const vf_cl_fields *out, const vf_cl_order *order);

VF_API vf_status vf_diagram_enqueue_rasterize(vf_diagram *diagram, const vf_raster_options *options,
                                              const vf_cl_fields *out, const vf_cl_order *order);

/// `counts` gets a uint32_t a site. `out` may be NULL.
VF_API vf_status vf_diagram_enqueue_count_agents(vf_diagram *diagram, vf_cl_points agents,
                                                 const vf_cl_fields *out, cl_mem counts,
                                                 const vf_cl_order *order);

/// `owners` gets a byte a pixel.
VF_API vf_status vf_diagram_enqueue_rasterize_teams(vf_diagram *diagram,
                                                    const vf_raster_options *options, float reach,
                                                    cl_mem owners, const vf_cl_order *order);

/// Either buffer may be NULL. Sites that have sizes are refused, as only the CPU measures to rims.
VF_API vf_status vf_diagram_enqueue_nearest(vf_diagram *diagram, const vf_cl_query *query,
                                            uint32_t k, cl_mem sites, cl_mem distances,
                                            const vf_cl_order *order);

/// As vf_crowd_step. The device keeps the map's walls, and 48 bytes a cell of each flood. This call
/// first works out and sends what has changed of those, so they may change again once it returns.
/// If an agent is bad, nothing moves, and waiting for `*request` names it. `request` may be NULL.
VF_API vf_status vf_crowd_enqueue_step(vf_context *context, const vf_cl_crowd *crowd, double time,
                                       float seconds, const vf_cl_order *order,
                                       vf_request **request);

#ifdef __cplusplus
}
#endif

#endif
