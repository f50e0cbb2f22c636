// Builds the route searches for the towers of an editor, or for a map of walls.
#ifndef PROGRAMS_VIEWER_SCENES_PLANNER_H
#define PROGRAMS_VIEWER_SCENES_PLANNER_H

#include "viewer/editor/editor.h"
#include "viewer/scenes/wall_map.h"

/// All zero is one with no world.
typedef struct planner {
    vf_roadmap *roadmap;
    vf_network *network;
    vf_search *line_search, *chain_search;
    list roads; ///< The vf_edges that run midway between obstacles.
} planner;

/// Each replaces the planner's world.
bool planner_use_towers(planner *self, site_editor *towers);
bool planner_use_walls(planner *self, wall_map *walls, scene_host *host);

/// The route's arrays last until the planner's next call.
bool planner_find(planner *self, scene_host *host, const vf_route_query *query, vf_route *route);

void planner_free(planner *self);

static inline bool is_chain(vf_route_kind kind)
{
    return kind == VF_ROUTE_CELLS || kind == VF_ROUTE_ZONED || kind == VF_ROUTE_LEG;
}

#endif
