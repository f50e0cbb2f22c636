// NumPy's .npy arrays.
#ifndef PROGRAMS_IO_NPY_H
#define PROGRAMS_IO_NPY_H

#include "io/input.h"
#include "io/output.h"

#include <stdint.h>

/// A two-dimensional array that is being read. The shape is only what the header claims, so
/// allocate as the elements arrive.
typedef struct io_npy {
    uint64_t rows, columns;

    io_input *input;
    char kind; ///< 'f', 'i' or 'u'.
    size_t element_size;
    bool is_big_endian, is_fortran_order;
    uint64_t next_row, next_column;
} io_npy;

typedef struct io_npy_element {
    uint64_t row, column;
    double value;
} io_npy_element;

/// Whether the input starts as a .npy file does, whatever its name.
bool io_is_npy(const io_input *input);

/// Reads the header.
bool io_npy_open(io_npy *array, io_input *input, io_error *error);

bool io_npy_has_next(const io_npy *array);

/// Reads an element. They come in the file's order, which is by rows or by columns.
bool io_npy_next(io_npy *array, io_npy_element *element, io_error *error);

/// Starts an array whose rows follow as they lie in memory. `type` is "<i4" or "<f4".
/// `depth` numbers in each element make a third dimension, unless it is 1.
bool io_npy_write_header(io_output *output, const char *type, uint32_t rows, uint32_t columns,
                         uint32_t depth, io_error *error);

typedef enum io_grid_kind {
    IO_GRID_REGIONS, ///< uint32_t ids, with -1 read as VF_NO_REGION.
    IO_GRID_COSTS,   ///< Floats.
} io_grid_kind;

/// An array of shape (H, W), with a value for each pixel or cell.
typedef struct io_grid {
    void *values; ///< Row by row, for the caller to free.
    uint32_t width, height;
} io_grid;

/// Reads a whole array. On failure there are no values to free.
bool io_read_grid(io_input *input, io_grid_kind kind, io_grid *grid, io_error *error);

#endif
