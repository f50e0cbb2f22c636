/// A network is the world of routes that go from region to region, over ground that costs more or
/// less to cross. A step costs its link's length times the mean of the two regions' costs.
///
/// Many searches may read one network at once. A call that changes it must be alone with it.
#ifndef VOROFLOOD_NETWORK_H
#define VOROFLOOD_NETWORK_H

#include <voroflood/graph.h>
#include <voroflood/route.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The greatest cost of a region that is not blocked, 2^40. One below 2^-40 counts as 0.
#define VF_MAX_REGION_COST 1099511627776.0f

typedef struct vf_network vf_network;

typedef struct vf_network_options {
    /// A cost for each id, which is copied; INFINITY blocks a region. NULL, the default, is 1 for
    /// all. Searches are quickest where no region is much cheaper than most.
    const float *costs;
    /// How wide a zone is, in world units; about 16 regions is good. 0, the default, is no zones.
    float zone_size;
} vf_network_options;

VF_API vf_network_options vf_network_options_default(void);

/// Creates the network of a graph's cells. The graph must outlive it, and is read by its searches.
/// NULL options are the defaults. On failure `*network` is NULL.
VF_API vf_status vf_network_create(const vf_graph *graph, const vf_network_options *options,
                                   vf_network **network);

/// Creates a network from a copy of any adjacency, such as a raster's. A link may be longer than
/// the distance between its regions' positions, but not shorter.
VF_API vf_status vf_network_create_from_adjacency(vf_context *context,
                                                  const vf_adjacency *adjacency,
                                                  const vf_network_options *options,
                                                  vf_network **network);

/// Accepts NULL.
VF_API void vf_network_destroy(vf_network *network);

/// Catches up with the graph; until then, a search is VF_ERROR_ARGUMENT. After one edit, this
/// updates only the regions and zones that it touched, and after more it reads all again. Ids keep
/// their costs, and a new one costs 1. Its memory depends only on the number of ids.
VF_API vf_status vf_network_update(vf_network *network);

/// Changes one region's cost, and updates the zones around it.
VF_API vf_status vf_network_set_cost(vf_network *network, uint32_t region, float cost);

/// The lowest id in a region's zone, or VF_NO_REGION if it is in none, as a blocked region is.
VF_API uint32_t vf_network_zone(const vf_network *network, uint32_t region);

/// Whether a unit should finish the leg that ends at `leg_end`, although its goal has moved: the
/// goal's zone is the same as before or borders on it, and the leg does not end at the old goal.
VF_API bool vf_network_keeps_leg(const vf_network *network, uint32_t leg_end, uint32_t old_goal,
                                 uint32_t new_goal);

/// Takes about 160 bytes an id, of which most queries touch little. On failure `*search` is NULL.
VF_API vf_status vf_network_create_search(const vf_network *network, vf_search **search);

#ifdef __cplusplus
}
#endif

#endif
