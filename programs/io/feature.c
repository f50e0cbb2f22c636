#include "io/feature.h"

#include "io/csv_writer.h"

#include <math.h>

bool io_has_shape(const io_schema *schema, const io_feature *feature)
{
    static const size_t least_points[] = {
        [IO_POINT] = 1, [IO_DISC] = 1, [IO_LINE] = 2, [IO_POLYGON] = 3};
    for (size_t i = 0; i < feature->point_count; i++)
        if (!isfinite(feature->points[i].x) || !isfinite(feature->points[i].y)) return false;
    return feature->point_count >= least_points[schema->shape] && isfinite(feature->radius);
}

// `digits` has IO_NUMBER_SIZE bytes.
static io_text format_property(char *digits, io_property property, double value,
                               const io_frame *frame)
{
    const char *end = digits;
    switch (property) {
    case IO_WHOLE: end = io_format_integer(digits, (int64_t)value); break;
    case IO_FLOAT: end = io_format_float(digits, (float)value); break;
    case IO_DOUBLE: end = io_format_double(digits, value); break;
    case IO_X: end = io_format_coordinate(digits, (float)value, frame->origin.x); break;
    case IO_Y: end = io_format_coordinate(digits, (float)value, frame->origin.y); break;
    }
    return (io_text){digits, (size_t)(end - digits)};
}

bool io_write_csv(io_output *output, const io_features *features, const io_frame *frame,
                  io_error *error)
{
    const io_schema *const schema = features->schema;
    size_t column_count = 0;
    for (io_text names = io_text_of(schema->header); names.length > 0; column_count++)
        io_take_item(&names, ',');

    io_csv_writer table;
    bool ok = io_csv_start(&table, output, schema->header, error);
    for (size_t row = 0; row < features->count && ok; row++) {
        const io_feature feature = features->feature_at(features->source, row);
        char digits[IO_NUMBER_SIZE];
        for (size_t i = 0; i < column_count; i++)
            io_csv_digits(&table,
                          format_property(digits, schema->properties[i], feature.values[i], frame));
        ok = io_csv_end_row(&table, error);
        io_progress_count(&output->progress, row, features->count);
    }
    return ok && io_csv_flush(&table, error);
}

// After a write fails, `ok` is false and later writes do nothing.
typedef struct geojson_writer {
    io_output *output;
    const io_frame *frame;
    io_error *error;
    bool ok;
} geojson_writer;

static void put_text(geojson_writer *json, io_text text)
{
    json->ok = json->ok && io_output_write(json->output, text.start, text.length, json->error);
}

static void put(geojson_writer *json, const char *string)
{
    put_text(json, io_text_of(string));
}

static void put_value(geojson_writer *json, io_property property, double value)
{
    char digits[IO_NUMBER_SIZE];
    put_text(json, isfinite(value) ? format_property(digits, property, value, json->frame)
                                   : io_text_of("null"));
}

static void put_properties(geojson_writer *json, const io_schema *schema, const io_feature *feature)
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

static void put_geometry(geojson_writer *json, io_shape shape, const io_feature *feature)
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

bool io_write_geojson(io_output *output, const io_features *features, const io_frame *frame,
                      io_error *error)
{
    const io_schema *const schema = features->schema;
    geojson_writer json = {output, frame, error, .ok = true};
    put(&json, "{\"type\":\"FeatureCollection\",\"features\":[");
    for (size_t i = 0; i < features->count && json.ok; i++) {
        const io_feature feature = features->feature_at(features->source, i);
        put(&json, i > 0 ? ",\n" : "\n");
        put(&json, "{\"type\":\"Feature\",\"properties\":");
        put_properties(&json, schema, &feature);
        put(&json, ",\"geometry\":");
        if (io_has_shape(schema, &feature))
            put_geometry(&json, schema->shape, &feature);
        else
            put(&json, "null");
        put(&json, "}");
        io_progress_count(&output->progress, i, features->count);
    }
    put(&json, "\n]}\n");
    return json.ok;
}
