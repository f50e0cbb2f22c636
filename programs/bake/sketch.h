// An artist's rough heightmap and painted mountains. A bake keeps a copy of each as it was read,
// and its settings have their checksums.
#ifndef PROGRAMS_BAKE_SKETCH_H
#define PROGRAMS_BAKE_SKETCH_H

#include "bake/world.h"

#define BAKE_SKETCH_FOLDER "sketch"
#define BAKE_KEPT_HEIGHTMAP BAKE_SKETCH_FOLDER "/heightmap.npy"
#define BAKE_KEPT_MOUNTAINS BAKE_SKETCH_FOLDER "/mountains.png"

/// Reads a .npy array in metres, or a grey PNG whose black and white are the ends of the settings'
/// heights. If those are not given yet, a PNG sets them to suit the extent.
bool bake_read_heightmap(const char *path, bake_settings *settings, io_error *error);

/// `warning` is empty unless the picture may be inverted.
bool bake_read_mountains(const char *path, bake_settings *settings, io_error *warning,
                         io_error *error);

/// Reads the copies beside a manifest that its settings have checksums for.
bool bake_read_kept_sketches(const char *manifest, bake_settings *settings, io_error *error);

/// Writes those copies where they are missing. It replaces none, and fails if one differs.
bool bake_keep_sketches(const char *manifest, const bake_settings *settings, io_error *error);

bake_writer bake_write_heightmap, bake_write_mountains;

#endif
