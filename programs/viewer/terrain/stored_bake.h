// A bake as its files hold it. The settings of an earlier generator now give another world, so
// such a bake is shown from its tiles and from the places in its world.json.
#ifndef PROGRAMS_VIEWER_TERRAIN_STORED_BAKE_H
#define PROGRAMS_VIEWER_TERRAIN_STORED_BAKE_H

#include "bake/settings.h"
#include "viewer/terrain/stored_places.h"

/// A longer side keeps only every second or third sample, and so on.
enum {
    STORED_MAX_SIDE = 4097
};

/// All zero is none.
typedef struct stored_bake {
    stored_places places;
    uint32_t columns, rows;
    vf_point north_west, spacing; ///< The first sample's place, and the metres to the next.
    list samples;
} stored_bake;

typedef struct ground_sample {
    float height, water_depth;
    vf_weights weights;
    uint32_t region; ///< VF_NO_REGION if the bake has no such layer.
    uint8_t biome;   ///< VF_BIOME_ANY if it has none.
} ground_sample;

/// Reads the bake whose world.json is at `path` and has these settings. Free it even if this fails.
bool stored_bake_read(stored_bake *bake, const char *path, const bake_settings *settings,
                      io_error *error);

/// The height is interpolated, and the rest is the nearest sample's.
ground_sample stored_bake_at(const stored_bake *bake, vf_point at);

void stored_bake_free(stored_bake *bake);

#endif
