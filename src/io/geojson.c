#include "io/geojson.h"

#include <math.h>

static void put_text(io_geojson *json, io_text text)
{
    json->ok = json->ok && io_output_write(json->output, text.start, text.length, json->error);
}

static void put(io_geojson *json, const char *string)
{
    put_text(json, io_text_of(string));
}

static void put_value(io_geojson *json, io_property property, double value)
{
    char room[IO_NUMBER_SIZE];
    put_text(json, isfinite(value) ? io_format_property(room, property, value, json->frame)
                                   : io_text_of("null"));
}

static void put_properties(io_geojson *json, const io_schema *schema, const io_feature *feature)
{
    io_text names = io_text_of(schema->header);
    for (size_t i = 0; names.length > 0; i++) {
        put(json, i == 0 ? "{\"" : ",\"");
        put_text(json, io_take_item(&names, ','));
        put(json, "\":");
        put_value(json, schema->properties[i], feature->values[i]);
    }
    put(json, "}");
}

static void put_geometry(io_geojson *json, io_shape shape, const io_feature *feature)
{
    static const struct {
        const char *opening, *closing;
    } forms[] = {
        [IO_POINT] = {"{\"type\":\"Point\",\"coordinates\":", "}"},
        [IO_DISC] = {"{\"type\":\"Point\",\"coordinates\":", "}"},
        [IO_LINE] = {"{\"type\":\"LineString\",\"coordinates\":[", "]}"},
        [IO_POLYGON] = {"{\"type\":\"Polygon\",\"coordinates\":[[", "]]}"},
    };
    put(json, forms[shape].opening);

    // A ring ends where it starts.
    const size_t positions = feature->point_count + (shape == IO_POLYGON);
    for (size_t i = 0; i < positions; i++) {
        const vf_point point = feature->points[i < feature->point_count ? i : 0];
        put(json, i == 0 ? "[" : ",[");
        put_value(json, IO_X, point.x);
        put(json, ",");
        put_value(json, IO_Y, point.y);
        put(json, "]");
    }
    put(json, forms[shape].closing);
}

void io_geojson_start(io_geojson *json, io_output *output, const io_frame *frame, io_error *error)
{
    *json = (io_geojson){output, error, .ok = true, .frame = frame};
    put(json, "{\"type\":\"FeatureCollection\",\"features\":[");
}

void io_geojson_add(io_geojson *json, const io_schema *schema, const io_feature *feature)
{
    put(json, json->has_features ? ",\n" : "\n");
    json->has_features = true;
    put(json, "{\"type\":\"Feature\",\"properties\":");
    put_properties(json, schema, feature);
    put(json, ",\"geometry\":");
    if (io_has_shape(schema, feature))
        put_geometry(json, schema->shape, feature);
    else
        put(json, "null");
    put(json, "}");
}

bool io_geojson_finish(io_geojson *json)
{
    put(json, "\n]}\n");
    return json->ok;
}
