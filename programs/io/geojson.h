// Reads GeoJSON (RFC 7946), with jansson.
#ifndef PROGRAMS_IO_GEOJSON_H
#define PROGRAMS_IO_GEOJSON_H

#include "io/geometry.h"
#include "io/input.h"

#include <jansson.h>

/// Whether the input starts as a JSON object does, or is named .geojson.
bool io_is_json(const io_input *input);

/// A single geometry. One of several parts, such as a MultiPolygon, comes a part at a time.
typedef struct io_geojson_part {
    const char *type; ///< "Point", "LineString" or "Polygon"; NULL for a feature that has none.
    json_t *coordinates;
    json_t *properties; ///< Its feature's, or NULL.

    // These are the whole file's.
    const json_t *crs; ///< The string that names its coordinate system, or NULL.
    bool is_plane;     ///< Whether it says that it is not on the globe, as our own files do.
} io_geojson_part;

/// On failure the error says what is wrong with the part, and is then told which feature that is.
typedef bool io_geojson_visitor(void *user, const io_geojson_part *part, io_error *error);

/// Visits each part of a collection, a feature or a bare geometry.
bool io_read_geojson(io_input *input, io_geojson_visitor *visit, void *user, io_error *error);

/// Reads a position's first two numbers.
bool io_read_position(const json_t *position, io_point *point, io_error *error);

#endif
