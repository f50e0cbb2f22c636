// Reads sites or agents from a text table, GeoJSON or a .npy array, as doubles. frame.h rounds them
// to the floats that the library takes.
#ifndef PROGRAMS_IO_POINTS_H
#define PROGRAMS_IO_POINTS_H

#include "io/geometry.h"
#include "io/table.h"

#include <voroflood/teams.h>

#include <stdint.h>

typedef enum io_coordinates {
    IO_UNNAMED, ///< The file does not say, as an array cannot.
    IO_PLANE,
    IO_DEGREES, ///< Longitude and latitude.
} io_coordinates;

/// The numbers that a point may have in columns of their own.
typedef enum io_quantity {
    IO_RADIUS,
    IO_SIZE,
    IO_REACH,
    IO_SHARE,
    IO_QUANTITY_COUNT
} io_quantity;

typedef struct io_points {
    io_point *at;
    size_t count, capacity;
    io_coordinates coordinates;
    bool used_given_columns; ///< Whether the file had the options' `columns`.
    char *crs;      ///< GeoJSON's name for its coordinate system, as a JSON string, or NULL.
    bool has_z;     ///< Whether a table has a z, and it was not told which columns to read.
    io_box y_and_z; ///< If so their ranges, with y first.

    // Each of these is NULL unless it was asked for.
    uint8_t *teams;
    size_t *lines; ///< Only in a table.
    float *quantities[IO_QUANTITY_COUNT];
    /// From a column or a property called name, one after another, each with a NUL. A file with no
    /// such column has none.
    char *names;
    size_t names_size;
    io_excerpt team_names[VF_MAX_TEAMS]; ///< As first written. A number has none.
    struct json_t *properties;           ///< An array with an object, or null, for each point.
} io_points;

typedef enum io_role {
    IO_SITES,  ///< A point that the library would refuse is an error.
    IO_UNITS,  ///< Sites, with a column or a property named team.
    IO_AGENTS, ///< Such a point is kept, and gets no region.
} io_role;

/// How to read a file. All zero is the default.
typedef struct io_read_options {
    /// The columns of x and y, as two names or as two numbers that count from 1. A file without
    /// these names is read by the usual ones: x and y, longitude and latitude, easting and
    /// northing.
    const char *columns[2];
    const char *quantities[IO_QUANTITY_COUNT]; ///< Their columns, each a name or such a number.
    io_coordinates coordinates;                ///< Overrides what the file says.
    io_dialect dialect;
    bool keeps_lines, keeps_names, keeps_properties;
} io_read_options;

/// Reads `path`, or standard input for "-". NULL options are the default. On failure there are no
/// points to free.
bool io_read_points(const char *path, io_role role, const io_read_options *options,
                    io_points *points, io_error *error);

void io_free_points(io_points *points);

/// A text table whose two wanted columns are x and y.
typedef struct io_point_table {
    io_table rows;
    io_column_names namings[4]; ///< Its layout points at one of these.
} io_point_table;

/// Opens a table as io_read_points does. Close its rows even if this fails.
bool io_open_point_table(io_point_table *table, io_input *input, const io_read_options *options,
                         io_error *error);

/// Whether a value rounds to a float that the library takes.
bool io_is_coordinate(double value);

#endif
