// A snapshot's index on the device. kernels/sort.cl and kernels/tree.cl describe it.
#ifndef VF_OPENCL_INDEX_H
#define VF_OPENCL_INDEX_H

#include "opencl/run.h"
#include "operation/snapshot.h"

typedef struct vf_device_index {
    cl_mem sites, teams, records, lookup_boxes, nearby_boxes, contents, noise;
    cl_mem site_radii, radii; ///< NULL unless the sites are weighted.
    uint32_t site_count, leaves;
} vf_device_index;

/// A kernel of the first two families, as it is built for the index's sites.
static inline vf_kernel vf_kernel_for(const vf_device_index *index, vf_kernel kernel)
{
    return index->radii ? VF_WEIGHTED_COPY + kernel : kernel;
}

/// A kernel's TREE_PARAMETERS, with one of the two sets of boxes.
#define VF_TREE_ARGS(index, boxes)                                                                 \
    VF_BUFFER((index).sites), VF_BUFFER((index).records), VF_BUFFER((index).boxes),                \
        VF_BUFFER((index).contents), VF_BUFFER((index).site_radii), VF_BUFFER((index).radii),      \
        VF_ARG((index).leaves)

typedef struct vf_device_sites {
    vf_device_column points, teams, active;
    uint32_t count;
    vf_device_column radii;
} vf_device_sites;

/// Gives a work buffer of the sites' vf_records, sorted along a curve.
cl_mem vf_sort_points(vf_run *run, vf_device_sites sites);

/// Indexes sites in three or four launches, with nothing read back. It writes their first fault, or
/// VF_NO_FAULT, to a buffer of one word, unless that is NULL.
void vf_build_index(vf_run *run, vf_snapshot *snapshot, vf_device_sites sites, cl_mem first_fault);

/// Uploads and indexes the snapshot's own sites, unless that is done. Fails the run if the sites
/// were only on the device, and are lost.
vf_device_index vf_require_index(vf_run *run, vf_snapshot *snapshot);

/// The work of one search, for vf_launch_limit. Among hard layouts, such as a ring, it grows with
/// the square root of the sites.
double vf_search_cost(uint32_t site_count);

#endif
