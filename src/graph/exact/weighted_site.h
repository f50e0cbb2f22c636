// A site with a radius. Its weight is the square of that.
#ifndef VF_GRAPH_EXACT_WEIGHTED_SITE_H
#define VF_GRAPH_EXACT_WEIGHTED_SITE_H

#include "shared/plane.h"

typedef struct vf_weighted_site {
    vf_point point;
    uint32_t id;
    float radius;
} vf_weighted_site;

/// This is exact.
static inline double vf_weight_of(vf_weighted_site site)
{
    return (double)site.radius * site.radius;
}

#endif
