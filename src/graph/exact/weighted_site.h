// The weight of a site with a radius.
#ifndef VF_GRAPH_EXACT_WEIGHTED_SITE_H
#define VF_GRAPH_EXACT_WEIGHTED_SITE_H

#include "shared/plane.h"

/// This is exact.
static inline double vf_weight_of(vf_weighted_site site)
{
    return (double)site.radius * site.radius;
}

#endif
