// Reads a map of walls from a Moving AI .map or a PNG, or one of costs from a .npy array, whatever
// the file's name.
#ifndef PROGRAMS_IO_MAP_H
#define PROGRAMS_IO_MAP_H

#include "io/error.h"

#include <voroflood/map.h>

typedef struct io_map {
    vf_map_options grid; ///< Ready for vf_map_create, with its origin at (0, 0) and cells of 1.
    uint8_t *walls;      ///< 1 for a wall and 0 for an open cell, with the file's first row first.
    float *costs;        ///< NULL for a map of walls.
} io_map;

/// Reads walls from `path`, or standard input for "-". On failure there is no map to free.
bool io_read_map(const char *path, io_map *map, io_error *error);

/// As io_read_map, but also takes an array of costs. vf_map_create checks their range.
bool io_read_map_or_costs(const char *path, io_map *map, io_error *error);

void io_free_map(io_map *map);

#endif
