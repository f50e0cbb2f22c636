// A feature is a row of a table that also has a shape on the plane.
#ifndef PROGRAMS_IO_FEATURE_H
#define PROGRAMS_IO_FEATURE_H

#include "io/frame.h"
#include "io/number.h"
#include "io/output.h"

enum {
    IO_MAX_PROPERTIES = 8
};

typedef enum io_property {
    IO_WHOLE,
    IO_FLOAT,
    IO_DOUBLE,
    IO_X, ///< With the IO_Y after it, a point, which is written in the file's coordinates.
    IO_Y,
} io_property;

typedef enum io_shape {
    IO_POINT,
    IO_DISC,
    IO_LINE,
    IO_POLYGON, ///< Counter-clockwise, with no corner repeated at the end.
} io_shape;

/// What all the features of a table share.
typedef struct io_schema {
    const char *header; ///< The properties' names, such as "x,y".
    io_property properties[IO_MAX_PROPERTIES];
    io_shape shape;
} io_schema;

typedef struct io_feature {
    double values[IO_MAX_PROPERTIES];
    const vf_point *points;
    size_t point_count;
    const float *heights;      ///< If not NULL, a third coordinate for each point.
    float radius;              ///< Of a disc.
    struct json_t *properties; ///< Its site's, or NULL.

    /// If not NULL, the feature is in the file's coordinates and not the library's: its values are,
    /// and these paths take the place of its points.
    const io_geometry *geometry;
    size_t first_path, path_count;
} io_feature;

/// Whether a feature has enough points for its shape, and all of them finite.
bool io_has_shape(const io_schema *schema, const io_feature *feature);

/// Features that are made one at a time, as they are written.
typedef struct io_features {
    const io_schema *schema;
    size_t count;
    /// The feature's points must last until the next call.
    io_feature (*feature_at)(void *source, size_t index);
    void *source;
} io_features;

/// Writes the properties as a table, without the shapes.
bool io_write_csv(io_output *output, const io_features *features, const io_frame *frame,
                  io_error *error);

/// Writes a FeatureCollection (RFC 7946), one feature a line. A disc becomes its centre. A missing
/// shape, or a value that is not finite, becomes null.
bool io_write_geojson(io_output *output, const io_features *features, const io_frame *frame,
                      io_error *error);

#endif
