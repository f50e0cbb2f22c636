// Writes features as a GeoJSON FeatureCollection (RFC 7946), one a line.
#ifndef VF_IO_GEOJSON_H
#define VF_IO_GEOJSON_H

#include "io/feature.h"
#include "io/output.h"

/// After a failure io_geojson_add does nothing, and io_geojson_finish reports it.
typedef struct io_geojson {
    io_output *output;
    io_error *error;
    bool ok;
    const io_frame *frame;
    bool has_features;
} io_geojson;

void io_geojson_start(io_geojson *json, io_output *output, const io_frame *frame, io_error *error);

/// A disc becomes its centre. A missing shape, or a value that is not finite, becomes null.
void io_geojson_add(io_geojson *json, const io_schema *schema, const io_feature *feature);

/// Ends the collection, and returns whether all of it was written.
bool io_geojson_finish(io_geojson *json);

#endif
