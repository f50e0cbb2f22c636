// Segments of Voronoi edges, and the portals across them.
#ifndef VF_ROUTE_BISECTOR_H
#define VF_ROUTE_BISECTOR_H

#include "route/funnel.h"

/// A segment of the bisector of two sites. An offset along it is the signed distance from the
/// sites' midpoint, in the direction of `heading`.
typedef struct vf_bisector {
    vf_portal sites;
    vf_vec2 middle, heading;
    double half_gap;
    double start, end;
} vf_bisector;

/// The bisector of two sites, with `start` and `end` at 0.
static inline vf_bisector vf_bisector_of(vf_portal sites)
{
    const double gap = vf_distance_between(sites.left, sites.right);
    return (vf_bisector){
        .sites = sites,
        .middle = vf_lerp(sites.left, sites.right, 0.5),
        .heading = {(sites.left.y - sites.right.y) / gap, (sites.right.x - sites.left.x) / gap},
        .half_gap = gap / 2};
}

/// The offset of a point's projection onto the bisector.
static inline double vf_bisector_offset(const vf_bisector *bisector, vf_vec2 point)
{
    return vf_dot(vf_vector_to(bisector->middle, point), bisector->heading);
}

static inline vf_vec2 vf_bisector_point(const vf_bisector *bisector, double offset)
{
    return vf_add_scaled(bisector->middle, bisector->heading, offset);
}

/// The distance to the two sites from the point at an offset.
static inline double vf_bisector_clearance(const vf_bisector *bisector, double offset)
{
    return sqrt(bisector->half_gap * bisector->half_gap + offset * offset);
}

static inline double vf_narrowest_offset(const vf_bisector *bisector)
{
    return vf_clamp_double(0, bisector->start, bisector->end);
}

/// The portal at an offset. It shrinks to a point where the clearance is less than the radius.
static inline vf_portal vf_portal_at(const vf_bisector *bisector, double offset, double radius)
{
    const vf_vec2 centre = vf_bisector_point(bisector, offset);
    const double share = vf_min_double(radius / vf_bisector_clearance(bisector, offset), 1);
    return (vf_portal){vf_lerp(bisector->sites.left, centre, share),
                       vf_lerp(bisector->sites.right, centre, share)};
}

/// Positive if a point is ahead of the portal at an offset, negative if it is behind, and 0 if it
/// is too close to tell after rounding.
static inline int vf_side_of_portal(const vf_bisector *bisector, double offset, double radius,
                                    vf_vec2 point)
{
    const double clearance = vf_bisector_clearance(bisector, offset);
    const double lead =
        vf_bisector_offset(bisector, point) - offset * vf_min_double(radius / clearance, 1);
    return (lead > clearance * 0x1p-26) - (lead < clearance * -0x1p-26);
}

#endif
