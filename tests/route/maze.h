// A grid as the library's map, with a search of it.
#ifndef TESTS_ROUTE_MAZE_H
#define TESTS_ROUTE_MAZE_H

#include "route/grid.h"

typedef struct maze {
    grid cells;
    vf_map *map;
    vf_search *search;
} maze;

maze maze_at(grid cells, vf_point origin, float cell_size);
maze maze_of(grid cells);

/// A maze with no walls but its border.
maze open_maze(int width, int height, float cell_size);

/// The second also frees the grid.
void close_maze(maze *built);
void free_maze(maze *built);

void edit_maze(const maze *built, vf_edit edit);

/// Half of the ends are on the lattice, or midway between its lines.
vf_point random_end(rng *seeded, const grid *map);

/// Its clearance is often exactly half of some gap.
vf_route_query random_query(rng *seeded, const grid *map);

bool fits(const grid *map, vf_point point, float clearance);

/// Checks each part of a route between its links.
void assert_keeps_off_walls(const maze *built, vf_route route, float clearance);

/// Of the answers to some queries of every kind.
uint64_t hash_of_maze(const maze *built);

#endif
