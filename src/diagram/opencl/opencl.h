// A diagram's work on an OpenCL device. Failures are left in the run.
#ifndef VF_DIAGRAM_OPENCL_OPENCL_H
#define VF_DIAGRAM_OPENCL_OPENCL_H

#include "backend/opencl/run.h"
#include "diagram/canvas.h"
#include "diagram/query.h"
#include "shared/index.h"

#include <voroflood/opencl.h>

/// A vf_tree and a vf_team_tree in the device's memory.
typedef struct vf_device_index {
    unsigned stage; ///< A vf_index_stage.
    vf_device_buffer sites, blocks, nodes;
    vf_device_buffer site_teams, team_nodes, slot_teams, branch_teams;
    vf_tree_shape shape;
} vf_device_index;

/// `device` is NULL if the context never had one.
void vf_device_index_release(const vf_device *device, vf_device_index *index);

/// Agents in the caller's buffer if there is one, and otherwise in its memory.
typedef struct vf_device_points {
    vf_points points;
    cl_mem buffer;
    size_t offset;
} vf_device_points;

/// Where results go: to the caller's arrays, or to its buffers.
typedef struct vf_targets {
    vf_fields arrays;
    vf_cl_fields buffers;
} vf_targets;

void vf_opencl_locate(vf_run *run, vf_snapshot *snapshot, vf_device_points agents,
                      const vf_targets *out);
void vf_opencl_nearest(vf_run *run, vf_snapshot *snapshot, const vf_query *query, vf_ranks out);

/// Ignores the canvas's own `out`.
void vf_opencl_paint(vf_run *run, vf_snapshot *snapshot, const vf_canvas *canvas,
                     const vf_targets *out);

vf_program vf_opencl_program(void);

/// A vf_device_test that runs each kind of query on awkward input, and wants the CPU's bytes.
vf_status vf_opencl_test_known_answers(vf_context *context, vf_device *device);

#endif
