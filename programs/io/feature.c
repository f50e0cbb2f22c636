#include "io/feature.h"

#include "io/csv_writer.h"
#include "io/properties.h"

#include <stdlib.h>

bool io_has_shape(const io_schema *schema, const io_feature *feature)
{
    static const size_t least_points[] = {
        [IO_POINT] = 1, [IO_DISC] = 1, [IO_LINE] = 2, [IO_POLYGON] = 3};
    if (feature->geometry)
        return feature->path_count > 0 &&
               feature->geometry->paths[feature->first_path].count >= least_points[schema->shape];
    for (size_t i = 0; i < feature->point_count; i++)
        if (!isfinite(feature->points[i].x) || !isfinite(feature->points[i].y)) return false;
    return feature->point_count >= least_points[schema->shape] && isfinite(feature->radius);
}

static io_feature feature_in_file(const io_features *features, size_t index, const io_frame *frame)
{
    io_feature feature = features->feature_at(features->source, index);
    double *const values = feature.values;
    for (size_t i = 0; i + 1 < IO_MAX_PROPERTIES && !feature.geometry; i++) {
        if (features->schema->properties[i] != IO_X) continue;
        const io_point at =
            io_file_point((vf_point){(float)values[i], (float)values[i + 1]}, frame);
        values[i] = at.x;
        values[i + 1] = at.y;
    }
    return feature;
}

// `digits` has IO_NUMBER_SIZE bytes.
static io_text format_property(char *digits, io_property property, double value)
{
    const char *const end = property == IO_WHOLE   ? io_format_integer(digits, (int64_t)value)
                            : property == IO_FLOAT ? io_format_float(digits, (float)value)
                                                   : io_format_double(digits, value);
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
        const io_feature feature = feature_in_file(features, row, frame);
        char digits[IO_NUMBER_SIZE];
        for (size_t i = 0; i < column_count; i++)
            io_csv_digits(&table,
                          format_property(digits, schema->properties[i], feature.values[i]));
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
    put_text(json, isfinite(value) ? format_property(digits, property, value) : io_text_of("null"));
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
    if (json_object_size(feature->properties) > 0) {
        char *const members = io_dump_properties(feature->properties, schema->header);
        json->ok =
            json->ok && (members || IO_FAIL(json->error, "not enough memory for properties"));
        put(json, ",");
        if (members) put(json, members);
        free(members);
    }
    put(json, "}");
}

static void put_position(geojson_writer *json, const io_feature *feature, size_t index)
{
    const io_point at = feature->geometry ? feature->geometry->vertices[index]
                                          : io_file_point(feature->points[index], json->frame);
    put(json, "[");
    put_value(json, IO_X, at.x);
    put(json, ",");
    put_value(json, IO_Y, at.y);
    if (feature->heights) {
        put(json, ",");
        put_value(json, IO_FLOAT, feature->heights[index]);
    }
    put(json, "]");
}

// A ring ends where it starts.
static void put_path(geojson_writer *json, const io_feature *feature, io_path path, bool is_ring)
{
    for (size_t i = 0; i < path.count + is_ring; i++) {
        put(json, i == 0 ? "[" : ",");
        put_position(json, feature, path.first + i % path.count);
    }
    put(json, "]");
}

static void put_polygons(geojson_writer *json, const io_feature *feature, const io_path *rings,
                         size_t count)
{
    bool is_multiple = false;
    for (size_t i = 1; i < count; i++) is_multiple |= !rings[i].is_hole;
    put(json, is_multiple ? "\"MultiPolygon\",\"coordinates\":[" : "\"Polygon\",\"coordinates\":");
    for (size_t i = 0; i < count; i++) {
        put(json, i == 0 ? "[" : rings[i].is_hole ? "," : "],[");
        put_path(json, feature, rings[i], true);
    }
    put(json, is_multiple ? "]]" : "]");
}

static void put_geometry(geojson_writer *json, io_shape shape, const io_feature *feature)
{
    const io_path whole = {.count = feature->point_count};
    const io_path *const paths =
        feature->geometry ? &feature->geometry->paths[feature->first_path] : &whole;
    put(json, "{\"type\":");
    if (shape == IO_POLYGON) {
        put_polygons(json, feature, paths, feature->geometry ? feature->path_count : 1);
    } else if (shape == IO_LINE) {
        put(json, "\"LineString\",\"coordinates\":");
        put_path(json, feature, paths[0], false);
    } else {
        put(json, "\"Point\",\"coordinates\":");
        put_position(json, feature, paths[0].first);
    }
    put(json, "}");
}

bool io_write_geojson(io_output *output, const io_features *features, const io_frame *frame,
                      io_error *error)
{
    const io_schema *const schema = features->schema;
    geojson_writer json = {output, frame, error, .ok = true};
    put(&json, "{\"type\":\"FeatureCollection\",");
    if (frame->crs) {
        put(&json, "\"crs\":{\"type\":\"name\",\"properties\":{\"name\":");
        put(&json, frame->crs);
        put(&json, "}},");
    } else if (!frame->is_projected && (schema->shape == IO_POINT || schema->shape == IO_DISC)) {
        put(&json, "\"plane\":true,"); // Or they would be read back as degrees.
    }
    put(&json, "\"features\":[");
    for (size_t i = 0; i < features->count && json.ok; i++) {
        const io_feature feature = feature_in_file(features, i, frame);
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
