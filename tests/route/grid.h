// Maps to test with, and checks of routes on them by brute force. Cells are 1 wide, from (0, 0).
#ifndef TESTS_ROUTE_GRID_H
#define TESTS_ROUTE_GRID_H

#include "route/checks.h"

typedef struct grid {
    int width, height;
    uint8_t *cells;
} grid;

/// Noise, blocks, rooms or a maze, by the seed. The caller frees the cells.
grid random_grid(int width, int height, uint64_t seed);

void grid_fill(const grid *map, vf_rect area, bool value);
vf_rect grid_bounds(const grid *map);

/// The least distance from a line to a wall.
double grid_clearance(const grid *map, const vf_point *points, size_t count);

/// Whether a line keeps out of walls, seams and pinches.
bool grid_allows(const grid *map, const vf_point *points, size_t count);

/// Whether a unit can get between ends that fit it.
bool grid_joins(const grid *map, vf_route_query query);

#endif
