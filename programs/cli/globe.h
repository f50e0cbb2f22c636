// Nearest sites on the globe. No plane holds a whole sphere, so these are found in a k-d tree of
// the sites' directions from the Earth's centre, and ranked by their great-circle distances.
#ifndef PROGRAMS_CLI_GLOBE_H
#define PROGRAMS_CLI_GLOBE_H

#include "io/points.h"

typedef struct cli_globe cli_globe;

/// The sites are in degrees, and must outlast it. NULL on failure.
cli_globe *cli_new_globe(const io_points *sites, io_error *error);

void cli_free_globe(cli_globe *globe);

/// As a vf_query, for one agent. Lengths are in metres.
typedef struct cli_globe_query {
    io_point agent;
    float reach;
    uint32_t teams, skip;
    bool is_nearby; ///< It heeds the sites' sizes. Otherwise it is a lookup, and heeds their radii.
} cli_globe_query;

/// A lookup, in which the agent accepts every site.
cli_globe_query cli_globe_query_from(io_point agent);

/// As vf_diagram_nearest. An agent that is not on the globe finds nothing.
void cli_globe_nearest(cli_globe *globe, const cli_globe_query *query, uint32_t k, uint32_t *sites,
                       float *distances);

#endif
