/// A roadmap is the world of routes that keep away from sites, such as towers or pillars. Its paths
/// are the edges of a graph's cells and the border of its bounds, and each knows how near it comes
/// to a site. So one roadmap serves every clearance, and finds a route whenever there is one.
///
/// Many searches may read one roadmap at once. A call that changes it must be alone with it.
#ifndef VOROFLOOD_ROADMAP_H
#define VOROFLOOD_ROADMAP_H

#include <voroflood/graph.h>
#include <voroflood/route.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vf_roadmap vf_roadmap;

/// Takes about 400 bytes an id. The graph must outlive the roadmap, and is read by its searches.
/// On failure `*roadmap` is NULL. A graph whose radii differ is VF_ERROR_ARGUMENT, here and in an
/// update, since its edges are not the safest ways between its sites.
VF_API vf_status vf_roadmap_create(const vf_graph *graph, vf_roadmap **roadmap);

/// Accepts NULL.
VF_API void vf_roadmap_destroy(vf_roadmap *roadmap);

/// Catches up with any changes to the graph; until then, a search is VF_ERROR_ARGUMENT. It reads
/// the whole graph, so call it once after a frame's edits. It allocates only for more ids.
VF_API vf_status vf_roadmap_update(vf_roadmap *roadmap);

/// Takes about 750 bytes an id, of which most queries touch little. On failure `*search` is NULL.
VF_API vf_status vf_roadmap_create_search(const vf_roadmap *roadmap, vf_search **search);

#ifdef __cplusplus
}
#endif

#endif
