// Reads the ends of routes from a table headed x0,y0,x1,y1, or from a Moving AI .scen file.
#ifndef PROGRAMS_IO_QUERIES_H
#define PROGRAMS_IO_QUERIES_H

#include "io/points.h"

#include <voroflood/map.h>

typedef struct io_query {
    io_point from, to; ///< Those of a .scen file are the centres of its cells.
    double optimum;    ///< A .scen file's best length in 8-neighbour steps, and otherwise 0.
} io_query;

typedef struct io_queries {
    io_query *at;
    size_t count, capacity;
} io_queries;

/// Reads `path`, or standard input for "-". If `map` is not NULL, a .scen file must be for a map of
/// its size. On failure there are no queries to free.
bool io_read_queries(const char *path, const vf_map_options *map, io_dialect dialect,
                     io_queries *queries, io_error *error);

void io_free_queries(io_queries *queries);

#endif
