// The one check of a graph against its sites, in exact arithmetic and through public calls only.
#ifndef TESTS_GRAPH_VALIDATOR_H
#define TESTS_GRAPH_VALIDATOR_H

#include "graph/tables.h"

/// Checks that the triangles are the Delaunay triangulation, that the edges are exactly the borders
/// with length in the bounds, correctly rounded, and that the cells tile the bounds and agree with
/// lookups, for which it uses the context.
void assert_valid_graph(vf_context *context, const vf_graph *graph, const scene *world);

/// The last of those three, which the validator calls.
void assert_true_cells(vf_context *context, const vf_graph *graph, const scene *world,
                       const tables *all);

/// Fails the test with the name of the scene, which must be in scope as `world`.
#define expect(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) fail_msg("%s: %s", world->name, #condition);                             \
    } while (0)

#endif
