#include "bake/settings.h"

#include "io/number.h"

#include <voroflood/map.h>

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

bake_settings bake_default_settings(void)
{
    return (bake_settings){.world = vf_terrain_options_default(), .preview = 2048};
}

void bake_free_settings(bake_settings *settings)
{
    free((void *)settings->world.land_mask.land);
    free((void *)settings->world.mountain_mask.uplift);
    free((void *)settings->world.heightmap.heights);
    free((void *)settings->world.sites);
    free((void *)settings->world.town_sites);
    *settings = bake_default_settings();
}

void bake_keep_derived(bake_settings *settings, const vf_terrain *terrain)
{
    vf_terrain_options *world = &settings->world;
    const vf_terrain_options settled = vf_terrain_contents(terrain).options;
    settings->has_scaled_relief |= isnan(world->min_height);
    world->min_height = settled.min_height;
    world->max_height = settled.max_height;
    world->mountain_level = settled.mountain_level;
    world->region_size = settled.region_size;
}

static bool is_among(const char *names, const char *name)
{
    return io_index_in(names, io_text_of(name)) >= 0;
}

void bake_reset_derived(bake_settings *settings, const char *name)
{
    vf_terrain_options *world = &settings->world;
    if (settings->has_scaled_relief &&
        is_among("extent|heights|shape|mask|heightmap|sites", name)) {
        world->min_height = world->max_height = world->mountain_level = NAN;
        settings->has_scaled_relief = false;
    }
    if (is_among("extent", name)) world->region_size = 0;
    if (is_among("heights|sea_level", name)) world->mountain_level = NAN;
    if (is_among("preset|width|height", name)) settings->tile = 0;
    if (is_among("preset", name)) settings->layers = 0;
}

bool bake_parse_layers(const char *list, uint32_t *layers, io_error *reason)
{
    *layers = 1u << BAKE_HEIGHT;
    for (io_text rest = io_text_of(list); rest.length > 0;) {
        const int layer = io_index_in(BAKE_LAYERS, io_trim(io_take_item(&rest, ',')));
        if (layer < 0) return IO_FAIL(reason, "must be some of " BAKE_LAYERS ", between commas");
        *layers |= 1u << layer;
    }
    return true;
}

bool bake_parse_biome(const char *name, vf_biome *biome, io_error *reason)
{
    char names[256] = "";
    for (*biome = 0; *biome < VF_BIOME_COUNT; ++*biome) {
        if (strcasecmp(name, vf_biome_name(*biome)) == 0) return true;
        const size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "|%s", vf_biome_name(*biome));
    }
    return IO_FAIL(reason, "must be one of %s", names + 1);
}

void bake_flip_rows(void *pixels, vf_pixel_grid grid, size_t pixel_size)
{
    const size_t row_size = grid.width * pixel_size;
    for (size_t y = 0; y < grid.height / 2; y++) {
        uint8_t *low = (uint8_t *)pixels + y * row_size;
        uint8_t *high = (uint8_t *)pixels + (grid.height - 1 - y) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            const uint8_t kept = low[i];
            low[i] = high[i];
            high[i] = kept;
        }
    }
}

// Settings to and from JSON. The library checks their ranges.

_Static_assert(VF_SOME_TOWNS == VF_SOME_REALMS && VF_MAX_TOWNS == VF_MAX_REALMS, "one kind");

#define AT(member) offsetof(bake_settings, member)

const bake_field bake_fields[] = {
    {"seed", BAKE_FIELD_WHOLE, AT(world.seed), NULL},
    {"extent", BAKE_FIELD_PAIR, AT(world.extent), NULL},
    {"heights", BAKE_FIELD_PAIR, AT(world.min_height), NULL},
    {"relief", BAKE_FIELD_SWITCH, AT(has_scaled_relief), BAKE_RELIEFS},
    {"sea_level", BAKE_FIELD_NUMBER, AT(world.sea_level), NULL},
    {"mountain_level", BAKE_FIELD_NUMBER, AT(world.mountain_level), NULL},
    {"region_size", BAKE_FIELD_NUMBER, AT(world.region_size), NULL},
    {"shape", BAKE_FIELD_CHOICE, AT(world.landmass), BAKE_LANDMASSES},
    {"borders", BAKE_FIELD_SWITCH, AT(world.has_organic_borders), BAKE_BORDERS},
    {"tops", BAKE_FIELD_SWITCH, AT(world.has_flat_tops), BAKE_TOPS},
    {"variation", BAKE_FIELD_NUMBER, AT(world.variation), NULL},
    {"towns", BAKE_FIELD_COUNT, AT(world.town_count), NULL},
    {"realms", BAKE_FIELD_COUNT, AT(world.realm_count), NULL},
    {"plan_size", BAKE_FIELD_WHOLE, AT(world.plan_size), NULL},
    {"preset", BAKE_FIELD_CHOICE, AT(preset), BAKE_PRESETS},
    {"width", BAKE_FIELD_WHOLE, AT(width), NULL},
    {"height", BAKE_FIELD_WHOLE, AT(height), NULL},
    {"tile", BAKE_FIELD_WHOLE, AT(tile), NULL},
    {"layers", BAKE_FIELD_LAYERS, AT(layers), NULL},
    {"preview", BAKE_FIELD_WHOLE, AT(preview), NULL},
    {"mask", BAKE_FIELD_MASK, AT(world.land_mask), NULL},
    {"heightmap", BAKE_FIELD_CHECKSUM, AT(heightmap_checksum), NULL},
    {"mountains", BAKE_FIELD_CHECKSUM, AT(mountains_checksum), NULL},
    {"sites", BAKE_FIELD_SITES, AT(world), NULL},
    {"town_sites", BAKE_FIELD_TOWN_SITES, AT(world), NULL},
};
const bake_field *const bake_fields_end = bake_fields + sizeof bake_fields / sizeof *bake_fields;

json_t *bake_json_float(float value)
{
    if (isnan(value)) return json_null();
    char digits[IO_NUMBER_SIZE];
    *io_format_float(digits, value) = '\0';
    return json_real(strtod(digits, NULL));
}

static json_t *word_of(const char *words, unsigned index)
{
    const io_text word = io_item_at(words, index);
    return json_stringn(word.start, word.length);
}

json_t *bake_json_append(json_t *array, json_t *element)
{
    if (json_array_append_new(array, element) == 0) return array;
    json_decref(array);
    return NULL;
}

static json_t *layers_to_json(uint32_t layers)
{
    json_t *names = json_array();
    for (unsigned layer = 0; layer < BAKE_LAYER_COUNT; layer++)
        if (layers >> layer & 1) names = bake_json_append(names, word_of(BAKE_LAYERS, layer));
    return names;
}

// Run-length encoding from the top row down: runs of sea and land alternate, starting with sea.
static json_t *mask_to_json(const vf_land_mask *mask)
{
    if (!mask->land) return json_null();
    json_t *runs = json_array();
    json_int_t length = 0;
    for (size_t y = mask->grid.height; y-- > 0;)
        for (size_t x = 0; x < mask->grid.width && runs; x++, length++) {
            if (mask->land[y * mask->grid.width + x] == json_array_size(runs) % 2) continue;
            runs = bake_json_append(runs, json_integer(length));
            length = 0;
        }
    if (runs && length > 0) runs = bake_json_append(runs, json_integer(length));
    return json_pack("{sisiso}", "width", (int)mask->grid.width, "height", (int)mask->grid.height,
                     "runs", runs);
}

static json_t *sites_to_json(const vf_terrain_options *world)
{
    json_t *sites = json_array();
    for (size_t id = 0; id < world->site_count; id++) {
        const vf_terrain_site *site = &world->sites[id];
        sites = bake_json_append(sites,
                                 json_pack("{sosososs?ss}", "x", bake_json_float(site->position.x),
                                           "y", bake_json_float(site->position.y), "height",
                                           bake_json_float(site->height), "biome",
                                           vf_biome_name(site->biome), "name", site->name));
    }
    return sites;
}

static json_t *town_sites_to_json(const vf_terrain_options *world)
{
    json_t *towns = json_array();
    for (size_t i = 0; i < world->town_site_count; i++) {
        const vf_town_site *town = &world->town_sites[i];
        towns =
            bake_json_append(towns, json_pack("{sosossss}", "x", bake_json_float(town->position.x),
                                              "y", bake_json_float(town->position.y), "name",
                                              town->name, "realm", town->realm));
    }
    return towns;
}

static json_t *value_of(const bake_field *entry, const void *at)
{
    const float *number = at;
    const uint32_t *whole = at;
    switch (entry->kind) {
    case BAKE_FIELD_WHOLE: return json_integer(*whole);
    case BAKE_FIELD_COUNT: return *whole == VF_SOME_TOWNS ? json_null() : json_integer(*whole);
    case BAKE_FIELD_NUMBER: return bake_json_float(*number);
    case BAKE_FIELD_PAIR:
        return json_pack("[oo]", bake_json_float(number[0]), bake_json_float(number[1]));
    case BAKE_FIELD_CHOICE: return word_of(entry->words, *whole);
    case BAKE_FIELD_SWITCH: return word_of(entry->words, *(const bool *)at);
    case BAKE_FIELD_LAYERS: return *whole == 0 ? json_null() : layers_to_json(*whole);
    case BAKE_FIELD_MASK: return mask_to_json(at);
    case BAKE_FIELD_CHECKSUM: return *(const char *)at ? json_string(at) : json_null();
    case BAKE_FIELD_SITES: return sites_to_json(at);
    default: return town_sites_to_json(at);
    }
}

json_t *bake_settings_to_json(const bake_settings *settings)
{
    json_t *object = json_object();
    for (const bake_field *entry = bake_fields; entry < bake_fields_end; entry++) {
        json_t *value = value_of(entry, (const char *)settings + entry->offset);
        if (json_object_set_new(object, entry->name, value) == 0) continue;
        json_decref(object);
        return NULL;
    }
    return object;
}

static bool read_whole(const json_t *value, uint32_t max, uint32_t *whole, io_error *reason)
{
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number > max || number != floor(number))
        return IO_FAIL(reason, "must be a whole number from 0 to %u", max);
    *whole = (uint32_t)number;
    return true;
}

static bool read_number(const json_t *value, float *number, io_error *reason)
{
    *number = json_is_null(value) ? NAN : (float)json_number_value(value);
    return json_is_number(value) || json_is_null(value) || IO_FAIL(reason, "must be a number");
}

static bool read_word(const json_t *value, const char *words, uint32_t *index, io_error *reason)
{
    const int found =
        json_is_string(value) ? io_index_in(words, io_text_of(json_string_value(value))) : -1;
    *index = (uint32_t)found;
    return found >= 0 || IO_FAIL(reason, "must be one of %s", words);
}

static bool read_layers(const json_t *names, uint32_t *layers, io_error *reason)
{
    *layers = 1u << BAKE_HEIGHT;
    for (size_t i = 0; i < json_array_size(names); i++) {
        uint32_t layer;
        if (!read_word(json_array_get(names, i), BAKE_LAYERS, &layer, reason)) return false;
        *layers |= 1u << layer;
    }
    return json_is_array(names) || IO_FAIL(reason, "must be a list of some of " BAKE_LAYERS);
}

// Whether the runs are whole numbers that add up to `count`.
static bool check_runs(const json_t *runs, uint32_t count, io_error *reason)
{
    for (size_t i = 0; i < json_array_size(runs); i++) {
        uint32_t run = 0;
        if (!read_whole(json_array_get(runs, i), count, &run, reason)) return false;
        count -= run;
    }
    return count == 0;
}

static bool read_mask(const json_t *value, vf_land_mask *mask, io_error *reason)
{
    if (json_is_null(value)) return true;
    const json_t *runs = json_object_get(value, "runs");
    if (!read_whole(json_object_get(value, "width"), VF_MAX_MAP_SIDE, &mask->grid.width, reason) ||
        !read_whole(json_object_get(value, "height"), VF_MAX_MAP_SIDE, &mask->grid.height,
                    reason) ||
        !check_runs(runs, mask->grid.width * mask->grid.height, reason))
        return IO_FAIL(reason, "must have a width and a height up to %u, and runs that fill them",
                       VF_MAX_MAP_SIDE);

    uint8_t *land = calloc((size_t)mask->grid.width * mask->grid.height + 1, 1);
    mask->land = land;
    if (!land) return IO_FAIL(reason, "does not fit in memory");
    for (size_t i = 0, first = 0; i < json_array_size(runs); i++) {
        const size_t run = (size_t)json_number_value(json_array_get(runs, i));
        memset(land + first, (int)(i % 2), run);
        first += run;
    }
    bake_flip_rows(land, mask->grid, 1);
    return true;
}

static bool read_checksum(const json_t *value, bake_checksum *checksum, io_error *reason)
{
    if (json_is_null(value)) return true;
    if (json_string_length(value) != sizeof checksum->digits - 1)
        return IO_FAIL(reason, "must be null, or the checksum that a bake wrote");
    memcpy(checksum->digits, json_string_value(value), sizeof checksum->digits);
    return true;
}

static bool read_site(json_t *value, vf_terrain_site *site)
{
    double x, y;
    json_t *height = json_null(), *biome = json_null();
    const char *name = "";
    io_error reason;
    if (json_unpack(value, "{sFsFs?os?os?s!}", "x", &x, "y", &y, "height", &height, "biome", &biome,
                    "name", &name) != 0 ||
        strlen(name) >= sizeof site->name)
        return false;
    *site = (vf_terrain_site){
        .position = {(float)x, (float)y}, .biome = VF_BIOME_ANY, .allows_zeros = true};
    memcpy(site->name, name, strlen(name));
    return read_number(height, &site->height, &reason) &&
           (json_is_null(biome) ||
            (json_is_string(biome) &&
             bake_parse_biome(json_string_value(biome), &site->biome, &reason)));
}

static bool read_sites(const json_t *list, vf_terrain_options *world, io_error *reason)
{
    if (!json_is_array(list)) return IO_FAIL(reason, "must be a list");
    vf_terrain_site *sites = calloc(json_array_size(list) + 1, sizeof *sites);
    if (!sites) return IO_FAIL(reason, "does not fit in memory");
    world->sites = sites;
    world->site_count = json_array_size(list);
    for (size_t id = 0; id < world->site_count; id++)
        if (!read_site(json_array_get(list, id), &sites[id]))
            return IO_FAIL(reason,
                           "has a wrong site %zu: it must have x and y, and may have a "
                           "height, a biome's name and a name of up to %zu bytes",
                           id, sizeof sites->name - 1);
    return true;
}

static bool read_town_site(json_t *value, vf_town_site *town)
{
    double x, y;
    const char *name = "", *realm = "";
    if (json_unpack(value, "{sFsFs?ss?s!}", "x", &x, "y", &y, "name", &name, "realm", &realm) !=
            0 ||
        strlen(name) >= sizeof town->name || strlen(realm) >= sizeof town->realm)
        return false;
    *town = (vf_town_site){.position = {(float)x, (float)y}};
    memcpy(town->name, name, strlen(name));
    memcpy(town->realm, realm, strlen(realm));
    return true;
}

static bool read_town_sites(const json_t *list, vf_terrain_options *world, io_error *reason)
{
    if (!json_is_array(list)) return IO_FAIL(reason, "must be a list");
    vf_town_site *towns = calloc(json_array_size(list) + 1, sizeof *towns);
    if (!towns) return IO_FAIL(reason, "does not fit in memory");
    world->town_sites = towns;
    world->town_site_count = json_array_size(list);
    for (size_t i = 0; i < world->town_site_count; i++)
        if (!read_town_site(json_array_get(list, i), &towns[i]))
            return IO_FAIL(reason,
                           "has a wrong town %zu: it must have x and y, and may have a name and a "
                           "realm of up to %zu bytes",
                           i, sizeof towns->name - 1);
    return true;
}

static bool read_value(const bake_field *entry, const json_t *value, void *at, io_error *reason)
{
    float *number = at;
    uint32_t index;
    switch (entry->kind) {
    case BAKE_FIELD_WHOLE: return read_whole(value, UINT32_MAX, at, reason);
    case BAKE_FIELD_COUNT:
        return json_is_null(value) || read_whole(value, VF_MAX_TOWNS, at, reason);
    case BAKE_FIELD_NUMBER: return read_number(value, number, reason);
    case BAKE_FIELD_PAIR:
        return (json_array_size(value) == 2 &&
                read_number(json_array_get(value, 0), number, reason) &&
                read_number(json_array_get(value, 1), number + 1, reason)) ||
               IO_FAIL(reason, "must be a list of two numbers");
    case BAKE_FIELD_CHOICE: return read_word(value, entry->words, at, reason);
    case BAKE_FIELD_SWITCH:
        if (!read_word(value, entry->words, &index, reason)) return false;
        *(bool *)at = index;
        return true;
    case BAKE_FIELD_LAYERS: return json_is_null(value) || read_layers(value, at, reason);
    case BAKE_FIELD_MASK: return read_mask(value, at, reason);
    case BAKE_FIELD_CHECKSUM: return read_checksum(value, at, reason);
    case BAKE_FIELD_SITES: return read_sites(value, at, reason);
    default: return read_town_sites(value, at, reason);
    }
}

static bool refuse_unknown(const char *file, const char *key, io_error *error)
{
    char names[512] = "";
    for (const bake_field *entry = bake_fields; entry < bake_fields_end; entry++)
        snprintf(names + strlen(names), sizeof names - strlen(names), " %s", entry->name);
    return IO_FAIL(error, "%s: \"%s\" is not a setting; those are:%s", file,
                   io_excerpt_of(io_text_of(key)).string, names);
}

bool bake_settings_from_json(json_t *object, const char *name, bake_settings *settings,
                             io_error *error)
{
    *settings = bake_default_settings();
    if (!json_is_object(object)) return IO_FAIL(error, "%s has no object called settings", name);
    for (void *pair = json_object_iter(object); pair; pair = json_object_iter_next(object, pair)) {
        const char *key = json_object_iter_key(pair);
        const bake_field *entry = bake_fields;
        while (entry < bake_fields_end && strcmp(entry->name, key) != 0) entry++;
        if (entry == bake_fields_end) return refuse_unknown(name, key, error);

        io_error reason;
        if (!read_value(entry, json_object_iter_value(pair), (char *)settings + entry->offset,
                        &reason))
            return IO_FAIL(error, "%s: the setting %s %s", name, key, reason.message);
    }
    return true;
}
