// All that decides a bake's bytes, and how it is stored as JSON.
#ifndef VF_IO_BAKE_RECIPE_H
#define VF_IO_BAKE_RECIPE_H

#include "io/error.h"

#include <voroflood/terrain.h>

// The words for the enumerations, in their order.
#define IO_PRESETS "plain|unity|unreal|godot"
#define IO_LANDMASSES "island|continents|archipelago"
#define IO_BORDERS "warped|organic"
#define IO_TOPS "natural|flat"
#define IO_LAYERS "height|biome|region|weights|colour"

typedef enum io_preset {
    IO_PLAIN,
    IO_UNITY,
    IO_UNREAL,
    IO_GODOT,
} io_preset;

typedef enum io_layer {
    IO_HEIGHT,
    IO_BIOME,
    IO_REGION,
    IO_WEIGHTS,
    IO_COLOUR,
    IO_LAYER_COUNT
} io_layer;

enum {
    IO_MAX_PREVIEW = 8192
};

typedef struct io_recipe {
    vf_terrain_options world; ///< The recipe owns its mask and its sites.
    uint32_t width, height;
    io_preset preset;
    uint32_t tile;    ///< A tile's side, or 0 for the preset's choice.
    uint32_t layers;  ///< A bit for each io_layer, or 0 for the preset's choice.
    uint32_t preview; ///< The longer side of the preview, or 0 for none.
    bool is_dated;    ///< Read from an earlier generator's bake, whose world was another.
} io_recipe;

struct json_t;

/// It has no size yet.
io_recipe io_default_recipe(void);

void io_free_recipe(io_recipe *recipe);

/// Replaces the mask with a picture's: white is land.
bool io_read_mask(const char *path, io_recipe *recipe, io_error *error);

/// Reads a list such as "height,biome", or says what it must be.
bool io_parse_layers(const char *list, uint32_t *layers, io_error *complaint);

/// The biome with a name in any letter case, or says what the name must be.
bool io_parse_biome(const char *name, vf_biome *biome, io_error *complaint);

/// An object with every setting, the mask and the sites included; NULL if memory runs out.
struct json_t *io_recipe_to_json(const io_recipe *recipe);

/// Settings that the object lacks keep their defaults. `name` is its file's, for messages. Free the
/// recipe even if this fails.
bool io_recipe_from_json(struct json_t *object, const char *name, io_recipe *recipe,
                         io_error *error);

/// The shortest number that reads back as the same float, or null for NaN.
struct json_t *io_json_float(float value);

#endif
