// The --clip option, and features that are cut to its shape.
#ifndef PROGRAMS_CLI_CLIPPING_H
#define PROGRAMS_CLI_CLIPPING_H

#include "app/world.h"
#include "clip/shape.h"
#include "io/feature.h"

extern const app_option cli_clip_option;

/// Reads the shape of --clip, and then the sites, whose default bounds it sets. Without the option
/// `*shape` is NULL. The caller places it, and frees it even after a failure.
bool cli_read_clipped_world(app_call *call, app_world *world, clip_shape **shape);

/// Sets the values of a feature that has been cut, in the file's coordinates.
typedef void cli_measurer(const app_world *world, io_feature *feature);

/// Writes features cut to a shape, unless that is NULL. A line has a row for each of its pieces. A
/// polygon that has none has a row only if `keeps_empty`. `measure` may be NULL.
bool cli_write_clipped(app_call *call, const app_world *world, clip_shape *shape,
                       io_features features, cli_measurer *measure, bool keeps_empty);

#endif
