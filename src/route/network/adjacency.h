// Checking and reading an adjacency that a caller passes in.
#ifndef VF_ROUTE_NETWORK_ADJACENCY_H
#define VF_ROUTE_NETWORK_ADJACENCY_H

#include "base/host.h"
#include "shared/plane.h"

#include <voroflood/adjacency.h>

/// Checks the arrays, and every position and link in them.
vf_status vf_check_adjacency(const vf_host *host, const vf_adjacency *adjacency);

/// What a region's position counts as. It is blank for an unused id.
static inline vf_point vf_position_in(const vf_adjacency *adjacency, size_t id)
{
    const vf_point at = adjacency->positions[id];
    return isnan(at.x) ? vf_no_site().point : vf_canonical_point(at);
}

#endif
