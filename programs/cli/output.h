// The -o option: checks of its file name, and writing features in the format that it names.
#ifndef PROGRAMS_CLI_OUTPUT_H
#define PROGRAMS_CLI_OUTPUT_H

#include "app/world.h"
#include "io/feature.h"

extern const app_option cli_output_option;

#define CLI_COMMON_OPTIONS &cli_output_option, APP_CONTEXT_OPTIONS

/// Requires an -o that names a picture or an array, or sends an array down a pipe.
bool cli_check_raster_path(app_call *call);

/// Refuses an -o whose extension is not among `formats`, such as "CSV, .png or .svg".
bool cli_check_table_path(app_call *call, const char *formats);

/// Refuses an -o whose extension is not a format for features.
bool cli_check_feature_path(app_call *call);

/// Whether -o asks for shapes, as .geojson or .svg.
bool cli_writes_shapes(const app_call *call);

/// Writes features to the -o file: as .geojson, as .svg, or else as CSV.
bool cli_write_features(app_call *call, const app_world *world, io_features features);

#endif
