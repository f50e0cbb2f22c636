// The OpenCL back end. Each function queues its work on a run, and leaves any failure there.
#ifndef VF_OPENCL_BACKEND_H
#define VF_OPENCL_BACKEND_H

#include "opencl/index.h"
#include "operation/operation.h"

/// The set of vf_kernels that an operation needs, which is empty if this back end does not have it.
unsigned vf_kernels_for(const vf_operation *operation);
unsigned vf_kernels_for_index(bool is_weighted);
unsigned vf_kernels_for_fields(const vf_snapshot *snapshot, vf_raster_method method,
                               bool has_borders);
unsigned vf_kernels_for_nearest(const vf_snapshot *snapshot);

void vf_opencl_run(vf_run *run, const vf_operation *operation);

// What follows also takes the host's own buffers.

/// Where a lookup or a raster writes. A run's arrays are all in memory, or all in buffers.
typedef struct vf_device_fields {
    vf_array_view regions, distances, borders;
    vf_array_view counts; ///< Of a lookup's agents in each region.
    vf_array_view owners; ///< The teams within reach of a raster's pixels.
    float reach;
} vf_device_fields;

/// A vf_query whose columns may be in buffers.
typedef struct vf_device_query {
    vf_array_view agents, agent_teams, skips, reaches;
    size_t count;
    vf_relation relation;
    uint32_t teams;
    float reach;
} vf_device_query;

/// A checked crowd whose columns may be in buffers.
typedef struct vf_device_crowd {
    vf_array_view columns[VF_CROWD_COLUMN_COUNT];
    uint32_t count;
    float radius, speed, time, seconds;
    vf_crowd_ground ground;
    vf_motion *motions; ///< If this is NULL, the results go to the columns' buffers.
} vf_device_crowd;

void vf_opencl_locate(vf_run *run, vf_snapshot *snapshot, vf_array_view agents, size_t count,
                      const vf_device_fields *out);

/// Ignores the canvas's own arrays.
void vf_opencl_rasterize(vf_run *run, vf_snapshot *snapshot, const vf_canvas *canvas,
                         const vf_device_fields *out);

void vf_opencl_nearest(vf_run *run, vf_snapshot *snapshot, const vf_device_query *query, uint32_t k,
                       vf_array_view sites, vf_array_view distances);

void vf_opencl_sample_ground(vf_run *run, const vf_sampling *sampling);

/// Writes the first agent that is not sound, or VF_NO_FAULT, to a buffer of one word unless that
/// is NULL. That is its id times VF_AGENT_FAULT_COUNT plus its fault, and then no agent moves.
void vf_opencl_step_crowd(vf_run *run, const vf_device_crowd *crowd, cl_mem first_fault);

static inline vf_array_view vf_results_in(void *memory, cl_mem buffer, size_t size)
{
    return (vf_array_view){memory, buffer, 0, size, size};
}

#endif
