// Seeded maps to flood, with their origin at (0, 0) and cells of size 1.
#ifndef TESTS_FLOOD_LAND_H
#define TESTS_FLOOD_LAND_H

#include "support/answers.h"

enum {
    LAND_SITES = 8
};

typedef struct land {
    int width, height;
    float *costs;
    float radius, reach;
    vf_flood_site sites[LAND_SITES];
    size_t site_count;
} land;

typedef enum terrain {
    TERRAIN_ROOMS,   ///< Blocks of wall on plain ground.
    TERRAIN_RUBBLE,  ///< Single cells of wall.
    TERRAIN_PATCHES, ///< Blocks of walls and of a few costs, which make many ties.
    TERRAIN_WILD,    ///< Any cost in every cell.
    TERRAIN_COUNT
} terrain;

/// Open ground that costs 1, with no sites.
land land_new(int width, int height);
void land_free(land *ground);

/// Some have a radius, a reach, rectangles and head starts.
land land_random(rng *seeded, terrain kind, int longest_side);

float random_cost(rng *seeded, terrain kind);
vf_window random_window(rng *seeded, const land *ground, uint32_t longest_side);

/// Picks a random position in an open cell, or beside one. It may fail to find one.
bool random_site(rng *seeded, const land *ground, vf_flood_site *site);

void land_fill(land *ground, vf_window cells, float cost);

/// Infinite off the map.
float land_cost(const land *ground, int x, int y);

bool land_is_open(const land *ground, int x, int y);

/// A land as the library's map, and a flood of it.
typedef struct flooded {
    vf_map *map;
    vf_flood *flood;
} flooded;

flooded flood_of(vf_context *context, const land *ground);
void flooded_free(flooded *both);

vf_flood_fields fields_new(size_t count);
void fields_free(vf_flood_fields *fields);
vf_flood_fields fields_of(const vf_flood *flood, const land *ground);
uint64_t hash_of_flood(const vf_flood *flood, const land *ground);

#endif
