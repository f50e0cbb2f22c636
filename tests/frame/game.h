// A small game that makes every kind of call in the library, one to a step.
#ifndef TESTS_FRAME_GAME_H
#define TESTS_FRAME_GAME_H

#include "support/army.h"

enum {
    GAME_UNITS = 120,
    GAME_SIDE = 32, ///< Of its maps and rasters, in cells.
    GAME_CELLS = GAME_SIDE * GAME_SIDE,
};

/// Start with all zero but for the options.
typedef struct game {
    vf_context_options options;
    unit units[GAME_UNITS];
    uint32_t pixels[GAME_CELLS];

    vf_context *context;
    vf_diagram *diagram;
    vf_graph *graph;
    vf_raster_graph *raster_graph;
    vf_network *network;
    vf_roadmap *roadmap;
    vf_map *map;
    vf_search *searches[3]; ///< Of those three worlds.
    vf_flood *flood, *buffered_flood;
    vf_terrain *terrain;
    vf_capture *capture;
} game;

typedef struct game_step {
    const char *name;
    vf_status (*take)(game *state);
} game_step;

/// Each list ends with a step that has no name.
extern const game_step opening_steps[], frame_steps[], editing_steps[];

void place_units(game *state, layout kind, uint64_t seed);

/// A route across the world, for one of the searches.
vf_route_query game_query(size_t search);

/// A hash of all that can be read from the game's objects.
uint64_t fingerprint(game *state);

void close_game(game *state);

#endif
