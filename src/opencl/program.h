// Building a family of kernels, from its source or from a binary in the host's cache folder.
#ifndef VF_OPENCL_PROGRAM_H
#define VF_OPENCL_PROGRAM_H

#include "opencl/device.h"

/// The bytes of the longest path that the options may name, with its NUL.
#define VF_PATH_SIZE 4096

void vf_build_from_source(vf_device *device, vf_family family, vf_device_status *outcome);

/// Fails if the folder has no binary for this device, or one that is stale or damaged.
void vf_build_from_cache(vf_device *device, vf_family family, const char *folder,
                         vf_device_status *outcome);

/// Creates the folder if it is missing. Returns false if the binary could not be written.
bool vf_save_to_cache(const vf_device *device, vf_family family, const char *folder);

/// Accepts a family that is not built, or only in part.
void vf_release_family(vf_device *device, vf_family family);

#endif
