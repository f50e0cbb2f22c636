#include "bake/manifest.h"

#include "bake/engine.h"
#include "bake/places.h"
#include "bake/preview.h"
#include "bake/sketch.h"
#include "bake/world_files.h"
#include "draw/relief.h"
#include "io/input.h"

#include <stdlib.h>

// Nine digits round-trip any float.
#define DUMP_FLAGS (JSON_ENCODE_ANY | JSON_REAL_PRECISION(9))

// Lists are made and written one element at a time, a line each.
typedef struct writer {
    io_output *output;
    io_error *error;
    const bake_tiling *tiling;
    const vf_terrain_plan *plan;
} writer;

typedef json_t *element_maker(const writer *from, size_t index);

// Takes ownership of the value.
static bool put(const writer *to, const char *before, json_t *value)
{
    char *text = json_dumps(value, DUMP_FLAGS);
    const bool ok = text ? io_output_print(to->output, to->error, "%s%s", before, text)
                         : IO_FAIL(to->error, "not enough memory to write %s", to->output->name);
    free(text);
    json_decref(value);
    return ok;
}

static bool put_member(const writer *to, const char *key, json_t *value)
{
    char before[64];
    snprintf(before, sizeof before, ",\n  \"%s\": ", key);
    return put(to, before, value);
}

static bool put_list(const writer *to, const char *key, size_t count, element_maker *make)
{
    bool ok = io_output_print(to->output, to->error, ",\n  \"%s\": [", key);
    for (size_t i = 0; i < count && ok; i++)
        ok = put(to, i > 0 ? ",\n    " : "\n    ", make(to, i));
    return ok && io_output_print(to->output, to->error, "\n  ]");
}

static json_t *make_biome(const writer *from, size_t index)
{
    (void)from;
    return json_string(vf_biome_name((vf_biome)index));
}

static json_t *make_cover(const writer *from, size_t index)
{
    (void)from;
    return json_string(vf_cover_name((vf_cover)index));
}

static json_t *make_cover_colour(const writer *from, size_t index)
{
    (void)from;
    vf_weights only = {{0}};
    only.of[index] = UINT8_MAX;
    const draw_rgb colour = draw_cover_colour(only);
    return json_sprintf("#%02x%02x%02x", colour.red, colour.green, colour.blue);
}

static json_t *make_file(const writer *from, size_t index)
{
    return json_string(bake_list_world_files(from->tiling->settings).files[index].name);
}

static json_t *make_region(const writer *from, size_t id)
{
    json_t *region = json_pack("{si}", "id", (int)id);
    if (json_object_update_new(region, bake_describe_region(from->plan, id)) == 0) return region;
    json_decref(region);
    return NULL;
}

static json_t *make_realm(const writer *from, size_t index)
{
    return bake_describe_realm(from->plan, index);
}

static json_t *make_feature(const writer *from, size_t index)
{
    return bake_describe_feature(from->plan, index);
}

static json_t *make_town(const writer *from, size_t index)
{
    return bake_describe_town(from->plan, index);
}

// Takes ownership of the object.
static json_t *with_points(json_t *object, const vf_waypoint *points, uint32_t count)
{
    json_t *line = json_array();
    for (const vf_waypoint *at = points; at < points + count; at++) {
        json_t *point =
            json_pack("[oooo]", bake_json_float(at->position.x), bake_json_float(at->position.y),
                      bake_json_float(at->height), bake_json_float(at->width));
        line = bake_json_append(line, point);
    }
    if (json_object_set_new(object, "points", line) == 0) return object;
    json_decref(object);
    return NULL;
}

static json_t *make_river(const writer *from, size_t index)
{
    const vf_river *river = &from->plan->rivers[index];
    return with_points(bake_describe_river(from->plan, index),
                       from->plan->points + river->first_point, river->point_count);
}

static json_t *make_road(const writer *from, size_t index)
{
    const vf_road *road = &from->plan->roads[index];
    return with_points(bake_describe_road(from->plan, index),
                       from->plan->points + road->first_point, road->point_count);
}

static json_t *make_tile(const writer *from, size_t index)
{
    const bake_tiling *tiling = from->tiling;
    json_t *files = json_object();
    for (const bake_tile_file *file = tiling->files; file < tiling->files + tiling->file_count;
         file++) {
        const bake_tile_path path = bake_path_of(tiling, (uint32_t)index, file);
        if (json_object_set_new(files, file->layer, json_string(path.text)) == 0) continue;
        json_decref(files);
        return NULL;
    }
    const vf_window tile = bake_tile_window(tiling, (uint32_t)index);
    return json_pack("{si si si si so so}", "x", (int)tile.x, "y", (int)tile.y, "width",
                     (int)tile.width, "height", (int)tile.height, "position",
                     bake_engine_position(tiling, (uint32_t)index), "files", files);
}

static bool put_settings(const writer *to, const bake_settings *settings)
{
    return put(to, "{\n  \"format\": ", json_integer(BAKE_MANIFEST_FORMAT)) &&
           put_member(to, "generator", json_integer(VF_TERRAIN_VERSION)) &&
           put_member(to, "settings", bake_settings_to_json(settings));
}

bool bake_write_settings(io_output *output, const bake_settings *settings, io_error *error)
{
    return put_settings(&(writer){output, error, NULL, NULL}, settings) &&
           io_output_print(output, error, "\n}\n");
}

bool bake_write_manifest(io_output *output, const bake_world *world, io_error *error)
{
    const bake_tiling *tiling = world->tiling;
    const vf_terrain_plan contents = vf_terrain_contents(world->terrain), *plan = &contents;
    const writer *to = &(writer){output, error, tiling, plan};
    const bake_settings *settings = tiling->settings;
    return put_settings(to, settings) && put_member(to, "width", json_integer(settings->width)) &&
           put_member(to, "height", json_integer(settings->height)) &&
           put_member(to, "import", bake_engine_numbers(tiling)) &&
           put_member(to, "coast_roughness", bake_json_float(plan->coast_roughness)) &&
           put_member(to, "preview",
                      settings->preview ? json_string(BAKE_PREVIEW_NAME) : json_null()) &&
           put_list(to, "biomes", VF_BIOME_COUNT, make_biome) &&
           put_list(to, "covers", VF_COVER_COUNT, make_cover) &&
           put_list(to, "cover_colours", VF_COVER_COUNT, make_cover_colour) &&
           put_list(to, "files", bake_list_world_files(settings).count, make_file) &&
           put_list(to, "tiles", tiling->count, make_tile) &&
           put_list(to, "features", plan->feature_count, make_feature) &&
           put_list(to, "towns", plan->town_count, make_town) &&
           put_list(to, "realms", plan->realm_count, make_realm) &&
           put_list(to, "regions", plan->region_count, make_region) &&
           put_list(to, "rivers", plan->river_count, make_river) &&
           put_list(to, "roads", plan->road_count, make_road) &&
           io_output_print(output, error, "\n}\n");
}

bool bake_print_import(io_output *output, const bake_tiling *tiling, io_error *error)
{
    json_t *numbers = bake_engine_numbers(tiling);
    bool ok = numbers || IO_FAIL(error, "not enough memory to write %s", output->name);
    for (void *pair = json_object_iter(numbers); pair && ok;
         pair = json_object_iter_next(numbers, pair)) {
        char before[64];
        snprintf(before, sizeof before, "%-27s ", json_object_iter_key(pair));
        ok = put(&(writer){output, error, NULL, NULL}, before,
                 json_incref(json_object_iter_value(pair))) &&
             io_output_print(output, error, "\n");
    }
    json_decref(numbers);
    return ok;
}

static size_t read_bytes(void *buffer, size_t capacity, void *input)
{
    size_t size = 0;
    return io_input_read(input, buffer, capacity, &size, &(io_error){""}) ? size : (size_t)-1;
}

static bool check_version(const json_t *root, const char *name, const char *key, unsigned known,
                          io_error *error)
{
    const json_t *version = json_object_get(root, key);
    if (!json_is_number(version))
        return IO_FAIL(error, "%s is not a bake's: it has no number called %s", name, key);
    return json_number_value(version) <= known ||
           IO_FAIL(error, "%s is from a later version: its %s is %g, and this program's is %u",
                   name, key, json_number_value(version), known);
}

bool bake_load_manifest(const char *path, json_t **root, io_error *error)
{
    io_input input;
    bool ok = io_input_open(&input, path, error);
    if (ok) io_take_prefix(&input.unread, io_text_of(IO_BYTE_ORDER_MARK));
    json_error_t json_error = {.line = 0};
    *root = ok ? json_load_callback(read_bytes, &input, JSON_REJECT_DUPLICATES, &json_error) : NULL;
    ok = ok &&
         (*root || IO_FAIL(error, "%s, line %d, is not JSON: %s", input.name, json_error.line,
                           json_error.text)) &&
         check_version(*root, input.name, "format", BAKE_MANIFEST_FORMAT, error) &&
         check_version(*root, input.name, "generator", VF_TERRAIN_VERSION, error);
    io_input_close(&input);
    return ok;
}

static bool is_earlier(const json_t *root, const char *key, unsigned known)
{
    return json_number_value(json_object_get(root, key)) < known;
}

bool bake_read_manifest(const char *path, bake_settings *settings, io_error *error)
{
    *settings = bake_default_settings();
    json_t *root;
    const bool ok =
        bake_load_manifest(path, &root, error) &&
        bake_settings_from_json(json_object_get(root, "settings"), path, settings, error) &&
        bake_read_kept_sketches(path, settings, error);
    settings->is_outdated = is_earlier(root, "generator", VF_TERRAIN_VERSION);
    json_decref(root);
    return ok;
}

static bool refuse_difference(const char *path, const char *key, const json_t *theirs,
                              const json_t *ours, io_error *error)
{
    char texts[2][64] = {"", ""};
    const size_t capacity = sizeof *texts - 1;
    if (!theirs || json_dumpb(theirs, texts[0], capacity, DUMP_FLAGS) > capacity ||
        json_dumpb(ours, texts[1], capacity, DUMP_FLAGS) > capacity)
        return IO_FAIL(error, "%s is of a different bake: it differs in its %s", path, key);
    return IO_FAIL(error, "%s is of a different bake: its %s is %s, not %s", path, key, texts[0],
                   texts[1]);
}

static bool has_settings(const char *path, const json_t *stored, const bake_settings *settings,
                         io_error *error)
{
    json_t *ours = bake_settings_to_json(settings);
    bool ok = ours || IO_FAIL(error, "not enough memory to read %s", path);
    for (void *pair = json_object_iter(ours); pair && ok;
         pair = json_object_iter_next(ours, pair)) {
        const char *key = json_object_iter_key(pair);
        const json_t *theirs = json_object_get(stored, key), *value = json_object_iter_value(pair);
        ok = json_equal(theirs, value) || refuse_difference(path, key, theirs, value, error);
    }
    json_decref(ours);
    return ok;
}

bake_match bake_match_settings(const char *path, const bake_settings *settings, io_error *error)
{
    json_t *root;
    bake_match match = BAKE_DIFFERENT;
    if (bake_load_manifest(path, &root, error)) {
        if (is_earlier(root, "format", BAKE_MANIFEST_FORMAT) ||
            is_earlier(root, "generator", VF_TERRAIN_VERSION))
            match = BAKE_EARLIER_VERSION;
        else if (has_settings(path, json_object_get(root, "settings"), settings, error))
            match = BAKE_SAME;
    }
    json_decref(root);
    return match;
}
