// Recognises sites that stand on a lattice, at any angle and to within rounding.
#ifndef VF_GRAPH_DENSITY_LATTICE_H
#define VF_GRAPH_DENSITY_LATTICE_H

#include "base/vec2.h"

/// The points `origin + i * u + j * v`, for whole numbers `i` and `j`.
typedef struct vf_lattice {
    vf_vec2 origin, u, v;
    double error; ///< How far any site is from its point.
} vf_lattice;

/// Returns whether each site, in the order of a curve, is near a point of its own on some lattice.
/// `scratch` has a word for each site.
bool vf_fit_lattice(const vf_point *sites, size_t count, uint64_t *scratch, vf_lattice *lattice);

/// A box round (0, 0) that holds one period.
vf_rect vf_lattice_period(const vf_lattice *lattice);

/// Writes the offsets from the origin of the points within a reach of that box. Returns how many
/// there are, or 0 if they may not fit.
size_t vf_lattice_points(const vf_lattice *lattice, double reach, vf_point *points,
                         size_t capacity);

/// The point of the lattice that is about nearest to a place.
vf_vec2 vf_snap_to_lattice(const vf_lattice *lattice, vf_point place);

#endif
