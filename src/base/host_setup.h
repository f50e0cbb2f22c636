// Starting and stopping a host's services.
#ifndef VF_BASE_HOST_SETUP_H
#define VF_BASE_HOST_SETUP_H

#include "base/host.h"

/// Checks the options' services, and fills in those that are left out. The result can allocate and
/// log, and can do the rest once it is started in its final place.
vf_status vf_host_prepare(const vf_context_options *options, vf_host *host);

/// The host must be stopped even if this fails.
vf_status vf_host_start(vf_host *host);
void vf_host_stop(vf_host *host);

#endif
