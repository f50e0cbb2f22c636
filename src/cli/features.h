// For the commands whose result is a table of things with shapes.
#ifndef VF_CLI_FEATURES_H
#define VF_CLI_FEATURES_H

#include "cli/world.h"
#include "io/feature_file.h"

/// Refuses an -o that promises a format in which features cannot be written.
bool cli_check_feature_path(cli_call *call);

/// Writes features that lie in a world to where -o says.
bool cli_write_features(cli_call *call, const cli_world *world, io_features features);

#endif
