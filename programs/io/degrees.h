// Tells whether a table's coordinates are longitude and latitude.
#ifndef PROGRAMS_IO_DEGREES_H
#define PROGRAMS_IO_DEGREES_H

#include "io/geometry.h"
#include "io/table.h"

#define IO_LONGITUDE "longitude|long|lon|lng"
#define IO_LATITUDE "latitude|lat"

bool io_are_named_as_degrees(io_text x, io_text y);

/// Whether the current row has this point as its longitude and latitude too. GIS programs export a
/// point as X and Y, beside the columns that it was made from.
bool io_repeats_degrees(const io_table *table, io_point point);

#endif
