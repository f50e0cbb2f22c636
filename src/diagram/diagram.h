// What a diagram holds: a copy of its sites, and an index of them for each back end.
#ifndef VF_DIAGRAM_DIAGRAM_H
#define VF_DIAGRAM_DIAGRAM_H

#include "backend/context.h"
#include "diagram/cpu/index.h"
#include "shared/frames.h"

#ifdef VF_HAS_OPENCL
#include "diagram/opencl/opencl.h"
#endif

struct vf_diagram {
    vf_context *context;
    vf_rect bounds;
    vf_noise noise;

    vf_buffer sites; ///< Canonical vf_points by id, blank if inactive, and then one more blank.
    uint32_t site_count;
    vf_rect busy_area; ///< Where lookups are expected to land, and so are made fast.

    vf_cpu_index cpu;
#ifdef VF_HAS_OPENCL
    vf_device_index device;
#endif
};

/// Sets sites that are known to be good. A blank one is inactive.
vf_status vf_diagram_adopt_sites(vf_diagram *diagram, vf_points sites);

#endif
