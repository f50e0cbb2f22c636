// An agent's rally point is the ground nearest the goal that it can get to.
#ifndef VF_FORMATION_RALLY_H
#define VF_FORMATION_RALLY_H

#include "map/links.h"

/// Searches a map's graph of cells. The caller sets the first three members, and zeroes the rest.
typedef struct vf_rally_search {
    const vf_host *host;
    const vf_map *map;
    uint32_t *marks; ///< One a cell. Each search marks with a higher number than any before it.
    uint32_t last_mark;

    double radius;       ///< In cells.
    vf_vec2 goal;        ///< A position on the map.
    uint32_t target;     ///< The node nearest the goal.
    uint32_t first_mark; ///< Of the searches with this radius.
    vf_array answers;    ///< The node that each of those found.
    vf_link_table links;
    vf_buffer open; ///< The heap's items.
} vf_rally_search;

/// Sets what the searches that follow are for.
vf_status vf_aim_rally_search(vf_rally_search *search, vf_point goal, float radius, uint32_t team);
void vf_release_rally_search(vf_rally_search *search);

/// Finds the node of an agent's rally point, or VF_NO_CELL if it fits nowhere on the map. An agent
/// that does not fit where it stands starts from the nearest node.
vf_status vf_find_rally_node(vf_rally_search *search, vf_point agent, uint32_t *node);

/// The point itself, for an agent that has that node.
vf_point vf_rally_point(const vf_rally_search *search, vf_point agent, uint32_t node);

/// Where a unit can stand in a node that has moves.
vf_vec2 vf_foothold(const vf_map_cells *cells, double radius, vf_cell_xy place);

#endif
