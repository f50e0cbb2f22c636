// A bound on how many sites a disc covers, which is tight for a rank of them, straight or curved.
#ifndef VF_GRAPH_DENSITY_STRIP_H
#define VF_GRAPH_DENSITY_STRIP_H

#include "base/vec2.h"

/// The line between two sites that are about as far apart as any.
typedef struct vf_strip {
    vf_vec2 start, along; ///< The second is a unit vector.
    double length;
} vf_strip;

/// Returns whether the sites stay near such a line, to within a fraction of its length.
bool vf_fit_strip(const vf_point *sites, size_t count, double fraction, vf_strip *strip);

/// No disc of this diameter covers more. `scratch` has a word for each site.
size_t vf_strip_bound(const vf_point *sites, size_t count, vf_strip strip, double diameter,
                      uint64_t *scratch);

#endif
