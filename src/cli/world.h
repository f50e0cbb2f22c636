// From a file of sites to a diagram, for the commands that read SITES.
#ifndef VF_CLI_WORLD_H
#define VF_CLI_WORLD_H

#include "cli/common.h"
#include "io/frame.h"

extern const cli_option cli_bounds_option, cli_columns_option, cli_decimal_option;
extern const cli_option cli_warp_option, cli_wavelength_option, cli_octaves_option, cli_seed_option;
extern const cli_option cli_reach_option;

#define CLI_SITES_OPTIONS &cli_bounds_option, &cli_columns_option, &cli_decimal_option
#define CLI_WARP_OPTIONS                                                                           \
    &cli_warp_option, &cli_wavelength_option, &cli_octaves_option, &cli_seed_option

/// Points as the library takes them, in the world's frame.
typedef struct cli_points {
    vf_point *at;
    size_t count;
} cli_points;

/// Start with all zero, and destroy it however far it got.
typedef struct cli_world {
    io_box default_bounds; ///< If it has an area, it takes the place of the sites' box.
    bool has_teams;        ///< Set this to read the sites as units.
    io_frame frame;
    uint8_t *teams;
    cli_points sites, agents;
    vf_context *context;
    vf_diagram *diagram;
    vf_graph *graph;
} cli_world;

/// The one that --decimal gives, or 0.
char cli_decimal_mark(const cli_call *call);

/// What --columns and --decimal say.
io_read_options cli_read_options(const cli_call *call);

/// Reads the sites, which set the frame, and then the agents unless their path is NULL.
bool cli_read_world(cli_call *call, cli_world *world, const char *sites_path,
                    const char *agents_path);

/// Takes sites that come from no file.
bool cli_place_sites(cli_call *call, cli_world *world, const io_points *sites);

/// Creates the context, and the diagram of the sites. Options that were given override `warp`.
bool cli_build_diagram(cli_call *call, cli_world *world, vf_warp warp);

/// Creates the context, the diagram with no warp, and its graph.
bool cli_build_graph(cli_call *call, cli_world *world);

void cli_destroy_world(cli_world *world);

static inline vf_points cli_view(cli_points points)
{
    return (vf_points){.xy = (const float *)points.at, .count = points.count};
}

#endif
