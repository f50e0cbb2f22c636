// String pulling with clearance: turns a path along Voronoi edges into the shortest line that stays
// a radius away from the sites.
//
// Each point of an edge is the centre of an empty disc that touches the edge's two sites. Shrunk by
// the radius, that disc is free space for the unit's centre. Its chord between the two points that
// face the sites is a portal. These portals only move forward along the path, so the plain funnel
// algorithm finds the line, and no other site has to be tested.
#ifndef VF_ROUTE_STRING_PULLING_H
#define VF_ROUTE_STRING_PULLING_H

#include "route/bisector.h"
#include "route/pathfinder.h"

static inline void vf_add_bisector(vf_pathfinder *finder, vf_bisector bisector)
{
    vf_bisector *last = vf_array_push(&finder->bisectors, sizeof bisector);
    if (last) *last = bisector;
}

/// Appends the corners of the shortest line through the pathfinder's bisectors. `from` must retract
/// onto the first bisector, and `to` onto the last.
void vf_pull_string(vf_pathfinder *finder, vf_vec2 from, vf_vec2 to, double radius);

#endif
