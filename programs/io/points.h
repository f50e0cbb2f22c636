// Reads sites or agents from a text table or a .npy array, as doubles. frame.h rounds them to the
// floats that the library takes.
#ifndef PROGRAMS_IO_POINTS_H
#define PROGRAMS_IO_POINTS_H

#include "io/table.h"

#include <stddef.h>
#include <stdint.h>

typedef struct io_point {
    double x, y;
} io_point;

typedef struct io_points {
    io_point *at;
    uint8_t *teams; ///< Only for units.
    size_t *lines;  ///< Each point's line, if the options ask and the file is a table.
    size_t count, capacity;
    bool used_given_columns; ///< Whether the file had the options' `columns`.
} io_points;

typedef enum io_role {
    IO_SITES,  ///< A point that the library would refuse is an error.
    IO_UNITS,  ///< Sites, in a table that has a column named team.
    IO_AGENTS, ///< Such a point is kept, and gets no region.
} io_role;

/// How to read a file. All zero is the default.
typedef struct io_read_options {
    /// The columns of x and y, as two names or as two numbers that count from 1. A file without
    /// these names is read by the usual ones: x and y, longitude and latitude, easting and
    /// northing.
    const char *columns[2];
    char decimal_mark; ///< '.', ',', or 0 to go by the numbers.
    bool keeps_lines;
} io_read_options;

/// Reads `path`, or standard input for "-". NULL options are the default. On failure there are no
/// points to free.
bool io_read_points(const char *path, io_role role, const io_read_options *options,
                    io_points *points, io_error *error);

void io_free_points(io_points *points);

/// A text table whose two wanted columns are x and y. For units, its label is the team.
typedef struct io_point_table {
    io_table rows;
    io_column_names namings[4]; ///< Its layout points at one of these.
} io_point_table;

/// Opens a table as io_read_points does. Close its rows even if this fails.
bool io_open_point_table(io_point_table *table, io_input *input, io_role role,
                         const io_read_options *options, io_error *error);

/// Whether a value rounds to a float that the library takes.
bool io_is_coordinate(double value);

#endif
