// The options that say how to read a file of points, and which of its columns to take.
#ifndef PROGRAMS_APP_READING_H
#define PROGRAMS_APP_READING_H

#include "app/command.h"
#include "io/points.h"

extern const app_option app_columns_option, app_plane_option, app_degrees_option;
extern const app_option app_decimal_option, app_first_row_option, app_hash_lines_option;
extern const app_option app_encoding_option;
extern const app_option app_radii_option, app_sizes_option, app_reaches_option, app_shares_option;

#define APP_DIALECT_OPTIONS                                                                        \
    &app_decimal_option, &app_first_row_option, &app_hash_lines_option, &app_encoding_option
#define APP_READING_OPTIONS                                                                        \
    &app_columns_option, &app_plane_option, &app_degrees_option, APP_DIALECT_OPTIONS

/// Refuses --plane with --degrees.
bool app_check_degrees(app_call *call);

io_dialect app_dialect(const app_call *call);

io_read_options app_read_options(const app_call *call);

#endif
