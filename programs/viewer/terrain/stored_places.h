// The places that a world.json lists, as a terrain's plan.
#ifndef PROGRAMS_VIEWER_TERRAIN_STORED_PLACES_H
#define PROGRAMS_VIEWER_TERRAIN_STORED_PLACES_H

#include "viewer/base/list.h"

#include <voroflood/terrain.h>

struct json_t;

typedef struct stored_places {
    vf_terrain_plan plan; ///< It has only the names and shapes that a map shows.
    list regions, features, towns, rivers, roads, points;
} stored_places;

/// `all` must start zeroed. What a place lacks is 0 or empty.
void stored_places_read(stored_places *all, const struct json_t *root,
                        const vf_terrain_options *options);

void stored_places_free(stored_places *all);

#endif
