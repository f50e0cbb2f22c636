// Checks a flood's fields by means that share nothing with it, but for the moves of units that are
// wider than a cell. The tests of maps check those against routes.
#ifndef TESTS_FLOOD_CHECKER_H
#define TESTS_FLOOD_CHECKER_H

#include "flood/land.h"

/// Regions and costs equal those of a textbook Dijkstra, bit for bit.
void assert_cheapest(const land *ground, const vf_map *map, const vf_flood_fields *fields);

/// Wherever an agent with no radius stands in a cell, the direction leads it only into cells in
/// reach, and no chain of such cells comes back on itself. So every agent arrives, however long its
/// strides.
void assert_always_arrives(const land *ground, const vf_flood_fields *fields);

#endif
