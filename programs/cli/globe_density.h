// Density on the globe. The library searches a projection, whose lengths are a little too long and
// whose bounds are a little too wide, so its answers are measured again on the sphere.
#ifndef PROGRAMS_CLI_GLOBE_DENSITY_H
#define PROGRAMS_CLI_GLOBE_DENSITY_H

#include "app/world.h"

#include <voroflood/density.h>

/// Counts the sites that each disc newly covers, and drops the discs that cover none.
bool cli_count_on_globe(app_call *call, const app_world *world, vf_disc *discs, size_t *count);

/// Gives circumcircles their true centres and radii, smallest first.
void cli_measure_circles_on_globe(vf_disc *circles, size_t count);

/// As vf_graph_densities.
bool cli_densities_on_globe(app_call *call, const app_world *world, float *densities);

/// As vf_graph_largest_empty_circle, for a world that has a site.
bool cli_empty_circle_on_globe(app_call *call, const app_world *world, vf_disc *circle);

#endif
