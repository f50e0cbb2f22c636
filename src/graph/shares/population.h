// Integrals of a population over polygons and along their sides, as fractions of the whole.
#ifndef VF_GRAPH_SHARES_POPULATION_H
#define VF_GRAPH_SHARES_POPULATION_H

#include "base/memory.h"
#include "graph/bucket_grid.h"

#include <voroflood/shares.h>

typedef struct vf_population_table {
    vf_bucket_grid grid;
    vf_scratch *sums; ///< For each row, a double for each line between columns: all to its left.
} vf_population_table;

/// Checks the population. If this succeeds, `sums` must be returned.
vf_status vf_tabulate_population(vf_host *host, const vf_population *population, vf_rect bounds,
                                 vf_population_table *table);

/// In a counter-clockwise polygon inside the bounds.
double vf_population_in(const vf_population_table *table, const vf_point *corners, size_t count);

/// The mean along a segment inside the bounds, for each square unit.
double vf_population_along(const vf_population_table *table, vf_point from, vf_point to);

#endif
