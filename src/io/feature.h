// A feature is a row of a table that also has a shape on the plane.
#ifndef VF_IO_FEATURE_H
#define VF_IO_FEATURE_H

#include "io/frame.h"
#include "io/number.h"

enum {
    IO_MAX_PROPERTIES = 8
};

typedef enum io_property {
    IO_WHOLE,
    IO_FLOAT,
    IO_DOUBLE,
    IO_X, ///< A library coordinate, which is written in the file's frame.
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
    float radius; ///< Of a disc.
} io_feature;

/// Whether a feature has enough points for its shape, and all of them finite.
bool io_has_shape(const io_schema *schema, const io_feature *feature);

/// Writes a value into `room`, which has IO_NUMBER_SIZE bytes.
io_text io_format_property(char *room, io_property property, double value, const io_frame *frame);

#endif
