// Writes features in the format that a file's name asks for: .geojson, .svg, or else a CSV table.
#ifndef VF_IO_FEATURE_FILE_H
#define VF_IO_FEATURE_FILE_H

#include "io/feature.h"

/// Features that are made one at a time, as they are written.
typedef struct io_features {
    const io_schema *schema;
    size_t count;
    /// The feature's points must last until the next call.
    io_feature (*feature_at)(void *source, size_t index);
    void *source;
} io_features;

/// Where features lie.
typedef struct io_setting {
    io_frame frame;
    const vf_point *sites; ///< A picture shows these too.
    size_t site_count;
} io_setting;

/// A `path` of "-" is standard output.
bool io_write_features(const char *path, const io_features *features, const io_setting *setting,
                       io_error *error);

#endif
