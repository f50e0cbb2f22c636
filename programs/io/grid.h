// Reads a .npy array of shape (H, W) that has a value for each pixel or cell.
#ifndef PROGRAMS_IO_GRID_H
#define PROGRAMS_IO_GRID_H

#include "io/input.h"

#include <stdint.h>

typedef enum io_grid_kind {
    IO_GRID_REGIONS, ///< uint32_t ids, with -1 read as VF_NO_REGION.
    IO_GRID_COSTS,   ///< Floats.
} io_grid_kind;

typedef struct io_grid {
    void *values; ///< Row by row, for the caller to free.
    uint32_t width, height;
} io_grid;

/// On failure there are no values to free.
bool io_read_grid(io_input *input, io_grid_kind kind, io_grid *grid, io_error *error);

#endif
