// What the tests of routes share. The geometry here is plain and slow, and is not the library's.
#ifndef TESTS_ROUTE_CHECKS_H
#define TESTS_ROUTE_CHECKS_H

#include "graph/tables.h"

#include <math.h>

/// Multiplies the number of random trials. Build with a larger one for a long run.
#ifndef ROUNDS
#define ROUNDS 1
#endif

vf_route_query query_between(vf_point from, vf_point to, vf_route_kind kind);

vf_route route_for(vf_search *search, vf_route_query query);

double distance_between(vf_point a, vf_point b);
double distance_to_segment(vf_point point, vf_point a, vf_point b);

/// How far under its clearance a route may come: a thousandth, and 4 ulp of the coordinates.
double allowance_for(float clearance, vf_rect bounds);

/// The route runs from the query's start to its goal inside the bounds, and is as long as it says.
void assert_line_arrives(vf_route route, vf_route_query query, vf_rect bounds);

/// A square lattice that reaches past its bounds, so that four cells meet at each of their corners.
scene scene_with_tied_corners(void);

/// There is a line from each corner of the bounds to each other.
void assert_corners_are_joined(vf_search *search, vf_rect bounds, float clearance);

/// Whether open discs round the sites, and all that is out of bounds, keep a query's ends apart.
/// They do if some loop through them crosses the line between the ends an odd number of times.
bool are_parted(const scene *discs, double radius, vf_route_query ends);

/// Of all that a route holds, going on from `hash`.
uint64_t hash_route(uint64_t hash, vf_route route);

/// The hash of the routes for some queries. They must be the same at once, in slices of a few nodes
/// and in a batch.
uint64_t hash_of_answers(vf_search *search, const vf_route_query *queries, size_t count);

#endif
