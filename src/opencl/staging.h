// A ring buffer of pinned memory, through which the caller's ordinary memory goes to a device and
// comes back. The threads copy one piece while the bus and the kernels work on others.
#ifndef VF_OPENCL_STAGING_H
#define VF_OPENCL_STAGING_H

#include "base/host.h"
#include "opencl/device.h"

#define VF_MAX_TRANSFERS 256

/// Rows in the caller's memory, which a device's buffer holds with no gaps. All counts bytes.
typedef struct vf_rows {
    char *first;
    size_t size, pitch, count;
} vf_rows;

/// A piece of some rows, in the ring.
typedef struct vf_transfer {
    vf_rows rows;
    size_t offset, size; ///< In the device's buffer.
    char *staged;
    bool is_upload;
    cl_event event;
} vf_transfer;

typedef struct vf_staging {
    vf_pinned ring;
    vf_transfer
        transfers[VF_MAX_TRANSFERS]; ///< Those in flight: `count` of them, from `oldest` on.
    size_t oldest, count;
} vf_staging;

/// What the transfers of one call share.
typedef struct vf_bus {
    vf_device *device;
    vf_staging *staging;
    cl_command_queue queue;
    const vf_host *threads; ///< May be NULL.
    vf_device_status *outcome;
} vf_bus;

/// The rows may change once this returns.
void vf_stage_upload(vf_bus bus, cl_mem to, vf_rows from);

/// The rows arrive by the end of vf_drain_staging.
void vf_stage_download(vf_bus bus, vf_rows to, cl_mem from);

/// Waits for every transfer. After a failure it delivers nothing.
void vf_drain_staging(vf_bus bus);

#endif
