// Turns a walk along the edges of a Voronoi diagram into a taut line that keeps a radius from the
// sites.
//
// Around each point of an edge is a disc that just touches its two sites. Shrink the disc by the
// radius, and the unit may be anywhere in it. The chord between the points where it then faces the
// two sites is a portal. Portals only ever move forward along a walk, and the shortest line crosses
// each of them. So a funnel for points finds that line, and no other site needs a look.
#ifndef VF_ROUTE_STRING_PULLING_H
#define VF_ROUTE_STRING_PULLING_H

#include "route/pathfinder.h"

/// A stretch of the bisector of two sites. A place on it is its distance ahead of their middle.
typedef struct vf_bisector {
    vf_portal sites;
    vf_vec2 middle, heading;
    double half_gap;
    double start, end;
} vf_bisector;

/// The lane between two sites, with no length yet.
static inline vf_bisector vf_bisector_of(vf_portal sites)
{
    const double gap = vf_distance_between(sites.left, sites.right);
    return (vf_bisector){
        .sites = sites,
        .middle = vf_lerp(sites.left, sites.right, 0.5),
        .heading = {(sites.left.y - sites.right.y) / gap, (sites.right.x - sites.left.x) / gap},
        .half_gap = gap / 2};
}

/// The place that a point is level with.
static inline double vf_bisector_offset(const vf_bisector *bisector, vf_vec2 point)
{
    return vf_dot(vf_vector_to(bisector->middle, point), bisector->heading);
}

static inline vf_vec2 vf_bisector_point(const vf_bisector *bisector, double offset)
{
    return vf_add_scaled(bisector->middle, bisector->heading, offset);
}

/// The distance from a place to the sites.
static inline double vf_bisector_clearance(const vf_bisector *bisector, double offset)
{
    return sqrt(bisector->half_gap * bisector->half_gap + offset * offset);
}

static inline double vf_narrowest_offset(const vf_bisector *bisector)
{
    return vf_clamp_double(0, bisector->start, bisector->end);
}

/// With less room than the radius, a portal is just the place itself.
static inline vf_portal vf_portal_at(const vf_bisector *bisector, double offset, double radius)
{
    const vf_vec2 centre = vf_bisector_point(bisector, offset);
    const double share = vf_min_double(radius / vf_bisector_clearance(bisector, offset), 1);
    return (vf_portal){vf_lerp(bisector->sites.left, centre, share),
                       vf_lerp(bisector->sites.right, centre, share)};
}

/// Positive if a point is ahead of that portal, negative if it is behind, and 0 if it is so near
/// that rounding could have a funnel take it for either.
static inline int vf_side_of_portal(const vf_bisector *bisector, double offset, double radius,
                                    vf_vec2 point)
{
    const double clearance = vf_bisector_clearance(bisector, offset);
    const double lead =
        vf_bisector_offset(bisector, point) - offset * vf_min_double(radius / clearance, 1);
    return (lead > clearance * 0x1p-26) - (lead < clearance * -0x1p-26);
}

static inline void vf_add_bisector(vf_pathfinder *finder, vf_bisector bisector)
{
    vf_bisector *last = vf_array_push(&finder->bisectors, sizeof bisector);
    if (last) *last = bisector;
}

/// Appends the bends of the taut line through the seeker's lanes. Moving straight away from its
/// nearest site must take `from` to the first lane, and `to` to the last.
void vf_pull_string(vf_pathfinder *finder, vf_vec2 from, vf_vec2 to, double radius);

#endif
