// Checks an adjacency that a caller passes in.
#include "route/network/network.h"

#include "diagram/distance.h"

#include <voroflood/diagram.h>

/// The most links in an adjacency. Zones need as many edges again, and the total must fit 32 bits.
#define MAX_LINKS 0x7fffffffu

static vf_status check_arrays(const vf_host *host, const vf_adjacency *adjacency)
{
    if (!adjacency || !adjacency->starts || (!adjacency->positions && adjacency->region_count > 0))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the adjacency, its starts or its positions are NULL");
    if (adjacency->region_count > VF_MAX_SITES)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%zu regions are more than the limit of %u",
                       adjacency->region_count, VF_MAX_SITES);

    const uint32_t link_count = adjacency->starts[adjacency->region_count];
    if (link_count > MAX_LINKS)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%u links are more than the limit of %u", link_count,
                       MAX_LINKS);
    if (link_count > 0 && !adjacency->links)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "there are %u links, but they are NULL",
                       link_count);
    return VF_OK;
}

static vf_status check_region(const vf_host *host, const vf_adjacency *adjacency, uint32_t id)
{
    const vf_point at = adjacency->positions[id];
    if (!isnan(at.x) && !vf_is_point_in_range(at))
        return VF_FAIL(host, VF_ERROR_SITE,
                       "region %u is at (%.9g, %.9g), which is not finite or is beyond 2^50", id,
                       at.x, at.y);
    if (adjacency->starts[id] > adjacency->starts[id + 1])
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "region %u's links end before they start", id);
    return VF_OK;
}

// The heuristic is admissible only if no link is shorter than the straight line, within rounding.
static vf_status check_link(const vf_host *host, const vf_adjacency *adjacency, uint32_t id,
                            vf_link link)
{
    const vf_point from = vf_position_in(adjacency, id);
    const vf_point to =
        link.to < adjacency->region_count ? vf_position_in(adjacency, link.to) : vf_no_site().point;
    if (vf_is_blank(from) || vf_is_blank(to))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "region %u has a link to %u, but they do not both have positions", id,
                       link.to);
    const float distance = vf_site_distance(from, to);
    if (link.length >= distance * (1 - 0x1p-20f) && link.length <= 4 * VF_MAX_COORDINATE)
        return VF_OK;
    return VF_FAIL(host, VF_ERROR_ARGUMENT,
                   "the link from region %u to %u is %.9g long, but they are %.9g apart", id,
                   link.to, link.length, distance);
}

// No link is read until all the starts are known to be in order, and so inside the array.
vf_status vf_check_adjacency(const vf_host *host, const vf_adjacency *adjacency)
{
    VF_TRY(check_arrays(host, adjacency));
    for (uint32_t id = 0; id < adjacency->region_count; id++)
        VF_TRY(check_region(host, adjacency, id));
    for (uint32_t id = 0; id < adjacency->region_count; id++)
        for (uint32_t i = adjacency->starts[id]; i < adjacency->starts[id + 1]; i++)
            VF_TRY(check_link(host, adjacency, id, adjacency->links[i]));
    return VF_OK;
}
