// A terrain's work on an OpenCL device. Failures are left in the run.
#ifndef VF_TERRAIN_TILE_OPENCL_H
#define VF_TERRAIN_TILE_OPENCL_H

#include "diagram/opencl/program.h"
#include "terrain/tile/sheet.h"

/// These follow the diagram's kernels in the context's program.
enum {
    VF_PROBE_GROUND = VF_KERNEL_COUNT,
};
#define VF_TERRAIN_KERNELS "probe_ground"

/// A vf_ground in the device's memory. It goes there with the first sheet.
typedef struct vf_device_ground {
    unsigned is_uploaded;
    vf_device_buffer cells, strokes, bins;
} vf_device_ground;

/// Gives NULL if the context has no device.
vf_status vf_device_ground_create(vf_context *context, vf_device_ground **ground);

/// Accepts NULL.
void vf_device_ground_destroy(const vf_context *context, vf_device_ground *ground);

vf_workload vf_probe_workload(const vf_sheet *sheet);
void vf_opencl_probe(vf_run *run, const vf_terrain *terrain, const vf_sheet *sheet);

/// A vf_device_test that probes a small made-up ground, and wants the CPU's bytes.
vf_status vf_terrain_test_known_answers(vf_context *context, vf_device *device);

#endif
