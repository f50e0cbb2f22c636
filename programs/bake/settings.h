// All that decides a bake's bytes, and how it is stored as JSON.
#ifndef PROGRAMS_BAKE_SETTINGS_H
#define PROGRAMS_BAKE_SETTINGS_H

#include "io/error.h"

#include <voroflood/terrain.h>

// The words for the enumerations, in their order.
#define BAKE_PRESETS "plain|unity|unreal|godot"
#define BAKE_LANDMASSES "island|continents|archipelago"
#define BAKE_BORDERS "warped|organic"
#define BAKE_TOPS "natural|flat"
#define BAKE_LAYERS "height|biome|region|weights|colour"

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
    BAKE_LAYER_COUNT
} bake_layer;

enum {
    BAKE_MAX_PREVIEW = 8192
};

typedef struct bake_recipe {
    vf_terrain_options world; ///< The recipe owns its mask and its sites.
    uint32_t width, height;
    bake_preset preset;
    uint32_t tile;    ///< A tile's side, or 0 for the preset's choice.
    uint32_t layers;  ///< A bit for each bake_layer, or 0 for the preset's choice.
    uint32_t preview; ///< The longer side of the preview, or 0 for none.
    bool is_dated;    ///< Read from an earlier generator's bake, whose world was another.
} bake_recipe;

struct json_t;

/// It has no size yet.
bake_recipe bake_default_recipe(void);

void bake_free_recipe(bake_recipe *recipe);

/// Replaces the mask with a picture's: white is land.
bool bake_read_mask(const char *path, bake_recipe *recipe, io_error *error);

/// Reads a list such as "height,biome", or says what it must be.
bool bake_parse_layers(const char *list, uint32_t *layers, io_error *complaint);

/// The biome with a name in any letter case, or says what the name must be.
bool bake_parse_biome(const char *name, vf_biome *biome, io_error *complaint);

/// An object with every setting, the mask and the sites included; NULL if memory runs out.
struct json_t *bake_recipe_to_json(const bake_recipe *recipe);

/// Settings that the object lacks keep their defaults. `name` is its file's, for messages. Free the
/// recipe even if this fails.
bool bake_recipe_from_json(struct json_t *object, const char *name, bake_recipe *recipe,
                           io_error *error);

/// The shortest number that reads back as the same float, or null for NaN.
struct json_t *bake_json_float(float value);

/// Appends to an array and returns it. On failure it releases the array and returns NULL.
struct json_t *bake_json_append(struct json_t *array, struct json_t *element);

#endif
