// Turns a walk along the edges of a Voronoi diagram into a taut line that keeps a radius from the
// sites.
//
// Around each point of an edge is a disc that just touches its two sites. Shrink the disc by the
// radius, and the unit may be anywhere in it. The chord between the points where it then faces the
// two sites is a portal. Portals only ever move forward along a walk, and the shortest line crosses
// each of them. So a funnel for points finds that line, and no other site needs a look.
#ifndef VF_ROUTE_CORRIDOR_H
#define VF_ROUTE_CORRIDOR_H

#include "route/seeker.h"

/// A stretch of the bisector of two sites. A place on it is its distance ahead of their middle.
typedef struct vf_lane {
    vf_portal sites;
    vf_vec2 middle, heading;
    double half_gap;
    double start, end;
} vf_lane;

/// The lane between two sites, with no length yet.
static inline vf_lane vf_lane_between(vf_portal sites)
{
    const double gap = vf_distance_between(sites.left, sites.right);
    return (vf_lane){
        .sites = sites,
        .middle = vf_towards(sites.left, sites.right, 0.5),
        .heading = {(sites.left.y - sites.right.y) / gap, (sites.right.x - sites.left.x) / gap},
        .half_gap = gap / 2};
}

/// The place that a point is level with.
static inline double vf_place_of(const vf_lane *lane, vf_vec2 spot)
{
    return vf_dot(vf_from_to(lane->middle, spot), lane->heading);
}

static inline vf_vec2 vf_spot_on(const vf_lane *lane, double place)
{
    return vf_moved(lane->middle, lane->heading, place);
}

/// The distance from a place to the sites.
static inline double vf_room_at(const vf_lane *lane, double place)
{
    return sqrt(lane->half_gap * lane->half_gap + place * place);
}

static inline double vf_narrowest_place(const vf_lane *lane)
{
    return vf_within(0, lane->start, lane->end);
}

/// With less room than the radius, a portal is just the place itself.
static inline vf_portal vf_portal_at(const vf_lane *lane, double place, double radius)
{
    const vf_vec2 centre = vf_spot_on(lane, place);
    const double share = vf_least(radius / vf_room_at(lane, place), 1);
    return (vf_portal){vf_towards(lane->sites.left, centre, share),
                       vf_towards(lane->sites.right, centre, share)};
}

/// Positive if a point is ahead of that portal, negative if it is behind, and 0 if it is so near
/// that rounding could have a funnel take it for either.
static inline int vf_side_of_portal(const vf_lane *lane, double place, double radius, vf_vec2 spot)
{
    const double room = vf_room_at(lane, place);
    const double lead = vf_place_of(lane, spot) - place * vf_least(radius / room, 1);
    return (lead > room * 0x1p-26) - (lead < room * -0x1p-26);
}

static inline void vf_add_lane(vf_seeker *seeker, vf_lane lane)
{
    vf_lane *last = vf_array_push(&seeker->lanes, sizeof lane);
    if (last) *last = lane;
}

/// Appends the bends of the taut line through the seeker's lanes. Moving straight away from its
/// nearest site must take `from` to the first lane, and `to` to the last.
void vf_pull_taut(vf_seeker *seeker, vf_vec2 from, vf_vec2 to, double radius);

#endif
