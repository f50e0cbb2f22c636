// A bake's settings, which decide every byte of it, and their form in JSON.
#ifndef PROGRAMS_BAKE_SETTINGS_H
#define PROGRAMS_BAKE_SETTINGS_H

#include "io/error.h"

#include <voroflood/terrain.h>

// The words for the enumerations, in their order.
#define BAKE_PRESETS "plain|unity|unreal|godot"
#define BAKE_LANDMASSES "island|continents|archipelago"
#define BAKE_BORDERS "warped|organic"
#define BAKE_TOPS "natural|flat"
#define BAKE_RELIEFS "given|scaled"
#define BAKE_LAYERS "height|biome|region|weights|colour|slope|normals|flow|depth|control|geotiff"

typedef enum bake_preset {
    BAKE_PLAIN,
    BAKE_UNITY,
    BAKE_UNREAL,
    BAKE_GODOT,
} bake_preset;

typedef enum bake_layer {
    BAKE_HEIGHT,
    BAKE_BIOME,
    BAKE_REGION,
    BAKE_WEIGHTS,
    BAKE_COLOUR,
    BAKE_SLOPE,
    BAKE_NORMALS,
    BAKE_FLOW,
    BAKE_DEPTH,
    BAKE_CONTROL,
    BAKE_GEOTIFF, ///< One file for the whole picture.
    BAKE_LAYER_COUNT
} bake_layer;

enum {
    BAKE_MAX_PREVIEW = 8192
};

/// Sixteen hexadecimal digits, or empty for none.
typedef struct bake_checksum {
    char digits[17];
} bake_checksum;

typedef struct bake_settings {
    vf_terrain_options world; ///< The settings own all of its arrays.
    bool has_scaled_relief;   ///< The range of heights followed from the world, and was not given.
    /// These two pictures are too large for JSON, so a bake keeps them in files of their own.
    bake_checksum heightmap_checksum, mountains_checksum;
    uint32_t width, height;
    bake_preset preset;
    uint32_t tile;    ///< A tile's side, or 0 for the preset's choice.
    uint32_t layers;  ///< A bit for each bake_layer, or 0 for the preset's choice.
    uint32_t preview; ///< The longer side of the preview, or 0 for none.
    bool is_outdated; ///< Read from a bake by an earlier generator, which made another world.
} bake_settings;

typedef enum bake_field_kind {
    BAKE_FIELD_WHOLE,
    BAKE_FIELD_COUNT, ///< A whole number, or VF_SOME_TOWNS for the library to choose.
    BAKE_FIELD_NUMBER,
    BAKE_FIELD_PAIR,   ///< Two floats side by side.
    BAKE_FIELD_CHOICE, ///< An enumeration.
    BAKE_FIELD_SWITCH, ///< A bool, with a word for each value.
    BAKE_FIELD_LAYERS,
    BAKE_FIELD_MASK,
    BAKE_FIELD_CHECKSUM,
    BAKE_FIELD_SITES,
    BAKE_FIELD_TOWN_SITES,
} bake_field_kind;

/// A setting: its name in JSON, and its place in a bake_settings.
typedef struct bake_field {
    const char *name;
    bake_field_kind kind;
    size_t offset;
    const char *words;
} bake_field;

extern const bake_field bake_fields[], *const bake_fields_end;

struct json_t;

/// The width and height are left at 0.
bake_settings bake_default_settings(void);

void bake_free_settings(bake_settings *settings);

/// Copies in the defaults that the library derived for the terrain, so that they are stored.
void bake_keep_derived(bake_settings *settings, const vf_terrain *terrain);

/// Call this before changing the setting of this name, so that those that follow from it do so
/// again.
void bake_reset_derived(bake_settings *settings, const char *name);

/// Files hold a picture top row first, and the library takes it bottom row first.
void bake_flip_rows(void *pixels, vf_pixel_grid grid, size_t pixel_size);

/// Reads a list such as "height,biome", or says what it must be.
bool bake_parse_layers(const char *list, uint32_t *layers, io_error *reason);

/// The biome with a name in any letter case, or says what the name must be.
bool bake_parse_biome(const char *name, vf_biome *biome, io_error *reason);

/// An object with every setting, the mask and the sites included; NULL if memory runs out.
struct json_t *bake_settings_to_json(const bake_settings *settings);

/// Settings that the object lacks keep their defaults. `name` is the file's, for messages. Free the
/// settings even if this fails.
bool bake_settings_from_json(struct json_t *object, const char *name, bake_settings *settings,
                             io_error *error);

/// The shortest number that reads back as the same float, or null for NaN.
struct json_t *bake_json_float(float value);

/// Appends to an array and returns it. On failure it releases the array and returns NULL.
struct json_t *bake_json_append(struct json_t *array, struct json_t *element);

#endif
