#include "io/geojson.h"

typedef struct geojson_reader {
    io_geojson_visitor *visit;
    void *user;
    io_error *error;
    io_geojson_part common; ///< What all parts share.
} geojson_reader;

// A table may start with a brace too, but no quote follows it.
bool io_is_json(const io_input *input)
{
    if (io_has_extension(input->name, ".geojson")) return true;
    io_text text = input->unread;
    io_take_prefix(&text, io_text_of(IO_BYTE_ORDER_MARK));
    for (const char *mark = "{\""; *mark; mark++) {
        while (io_starts_with_any(text, " \t\r\n")) text = io_skip(text, 1);
        if (!io_take_prefix(&text, (io_text){mark, 1})) return false;
    }
    return true;
}

bool io_read_position(const json_t *position, io_point *point, io_error *error)
{
    const json_t *const x = json_array_get(position, 0), *const y = json_array_get(position, 1);
    *point = (io_point){json_number_value(x), json_number_value(y)};
    return (json_is_number(x) && json_is_number(y)) ||
           IO_FAIL(error, "a position is not two numbers, such as [8.5, 47.4]");
}

static const char *type_of(const json_t *object)
{
    const char *const type = json_string_value(json_object_get(object, "type"));
    return type ? type : "";
}

static bool read_geometry(const geojson_reader *reader, const json_t *geometry, json_t *properties)
{
    io_geojson_part part = reader->common;
    part.coordinates = json_object_get(geometry, "coordinates");
    part.properties = properties;
    if (json_is_null(geometry)) return reader->visit(reader->user, &part, reader->error);

    const char *const type = type_of(geometry);
    const bool is_collection = strcmp(type, "GeometryCollection") == 0;
    const bool is_multiple = strncmp(type, "Multi", strlen("Multi")) == 0;
    json_t *const items =
        is_collection ? json_object_get(geometry, "geometries") : part.coordinates;
    if (!json_is_array(items) || !*type)
        return IO_FAIL(reader->error, "it is not GeoJSON: a geometry needs a type and coordinates");
    if (json_array_size(items) == 0) return read_geometry(reader, json_null(), properties);

    part.type = is_multiple ? type + strlen("Multi") : type;
    if (!is_collection && !is_multiple) return reader->visit(reader->user, &part, reader->error);
    for (size_t i = 0; i < json_array_size(items); i++) {
        part.coordinates = json_array_get(items, i);
        if (is_collection ? !read_geometry(reader, part.coordinates, properties)
                          : !reader->visit(reader->user, &part, reader->error))
            return false;
    }
    return true;
}

// A feature's id counts as a property, as it does to GDAL.
static bool read_feature(const geojson_reader *reader, json_t *feature)
{
    if (!json_object_get(feature, "geometry")) return read_geometry(reader, feature, NULL);
    json_t *const id = json_object_get(feature, "id");
    if (id && !json_is_object(json_object_get(feature, "properties")))
        json_object_set_new(feature, "properties", json_object());
    json_t *const properties = json_object_get(feature, "properties");
    if (id && !json_object_get(properties, "id") && json_object_set(properties, "id", id) != 0)
        return IO_FAIL(reader->error, "not enough memory");
    return read_geometry(reader, json_object_get(feature, "geometry"), properties);
}

// RFC 7946 dropped the member `crs`, but GDAL still writes and reads it.
static io_geojson_part describe_file(const json_t *root)
{
    const json_t *const name =
        json_object_get(json_object_get(json_object_get(root, "crs"), "properties"), "name");
    if (!json_is_string(name))
        return (io_geojson_part){.is_plane = json_is_true(json_object_get(root, "plane"))};
    io_text text = io_text_of(json_string_value(name));
    return (io_geojson_part){.crs = name,
                             .is_plane = io_take_prefix(&text, io_text_of("LOCAL_CS"))};
}

bool io_read_geojson(io_input *input, io_geojson_visitor *visit, void *user, io_error *error)
{
    if (!io_input_read_all(input, error)) return false;
    io_take_prefix(&input->unread, io_text_of(IO_BYTE_ORDER_MARK));
    json_error_t syntax;
    json_t *const root = json_loadb(input->unread.start, input->unread.length, 0, &syntax);
    if (!root)
        return IO_FAIL(error, "%s, line %d, column %d: it is not JSON: %s", input->name,
                       syntax.line, syntax.column, syntax.text);

    io_error reason;
    const geojson_reader reader = {visit, user, &reason, describe_file(root)};
    const json_t *const features = json_object_get(root, "features");
    bool ok = json_is_array(features) || read_feature(&reader, root) ||
              IO_FAIL(error, "%s: %s", input->name, reason.message);
    for (size_t i = 0; i < json_array_size(features) && ok; i++)
        ok = read_feature(&reader, json_array_get(features, i)) ||
             IO_FAIL(error, "%s, feature %zu: %s", input->name, i, reason.message);
    json_decref(root);
    return ok;
}
