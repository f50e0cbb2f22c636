// Lays out places for one squad after another, from the largest agents to the smallest.
#ifndef VF_FORMATION_PLACES_H
#define VF_FORMATION_PLACES_H

#include "formation/assignment.h"
#include "formation/rally.h"

#include <voroflood/formation.h>

/// No agent is spaced as if it were more than 2 to this power smaller than the largest.
#define VF_SIZE_OCTAVES 6

/// Agents of about one size that have one rally point. Any of them can take any of their places.
typedef struct vf_squad {
    uint32_t count;
    double padded_radius; ///< Half the distance to keep between two of them.
    vf_point rally_point;
    uint32_t rally_node; ///< VF_NO_CELL on open ground.
} vf_squad;

/// The caller sets the first five members, and zeroes the rest.
typedef struct vf_formation_layout {
    const vf_host *host;
    vf_rally_search *ground; ///< The map, if any, with its marks and the squad's radius.
    vf_formation_shape shape;
    vf_vec2 facing; ///< A unit vector.
    double largest_radius;

    double frontage;  ///< Of all the places so far, if they stood abreast.
    uint32_t octaves; ///< The set of those that have places.
    vf_array discs, nodes;
    vf_buffer open;
    vf_buffer disc_table, node_table; ///< Hash tables with chaining. Links are indexes plus 1.
    uint32_t table_size;
} vf_formation_layout;

vf_status vf_reserve_layout(vf_formation_layout *layout, uint32_t agent_count);
void vf_release_layout(vf_formation_layout *layout);

/// Writes a squad's places, and sets `*found` to how many there was room for.
vf_status vf_find_places(vf_formation_layout *layout, const vf_squad *squad, vf_walk_end *places,
                         uint32_t *found);

#endif
