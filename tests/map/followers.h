// Units that follow a flood, checked against the routes of the same map.
#ifndef TESTS_MAP_FOLLOWERS_H
#define TESTS_MAP_FOLLOWERS_H

#include "route/maze.h"

typedef struct fields {
    uint32_t region, link;
    float cost;
    vf_point direction;
} fields;

vf_flood *flood_to(const maze *built, vf_flood_site site, float radius, uint32_t team);
fields fields_at(const vf_flood *flood, vf_point agent);

/// Tries some random points for one where a unit fits, and gives the last.
vf_point place_for(rng *seeded, const maze *built, float radius);

/// Checks that an agent has a region exactly when it has a route to the site, and returns whether.
bool assert_agree(const maze *built, const vf_flood *flood, vf_route_query query);

/// Walks an agent along the flow, taking any of these links by id, until it arrives. Returns the
/// most by which it came too near a wall.
float follow_flow(const maze *built, const vf_flood *flood, vf_route_query query, float stride,
                  const vf_map_link *links);

#endif
