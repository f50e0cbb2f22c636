// Integrals of a population over polygons and along their sides, as fractions of the whole.
#ifndef VF_GRAPH_SHARES_POPULATION_H
#define VF_GRAPH_SHARES_POPULATION_H

#include "graph/layout_density.h"

/// In a counter-clockwise polygon inside the bounds.
double vf_population_in(const vf_density_sampler *sampler, const vf_point *corners, size_t count);

/// The mean along a segment inside the bounds, for each square unit.
double vf_population_along(const vf_density_sampler *sampler, vf_point from, vf_point to);

#endif
