// From a file of sites to a diagram, for the commands that read SITES.
#ifndef PROGRAMS_APP_WORLD_H
#define PROGRAMS_APP_WORLD_H

#include "app/context.h"
#include "io/frame.h"

extern const app_option app_bounds_option, app_columns_option, app_decimal_option;
extern const app_option app_warp_option, app_wavelength_option, app_octaves_option, app_seed_option;
extern const app_option app_reach_option;

#define APP_SITES_OPTIONS &app_bounds_option, &app_columns_option, &app_decimal_option
#define APP_WARP_OPTIONS                                                                           \
    &app_warp_option, &app_wavelength_option, &app_octaves_option, &app_seed_option

/// Points as the library takes them, in the world's frame.
typedef struct app_points {
    vf_point *at;
    size_t count;
} app_points;

/// Zero-initialise it, and destroy it even after a failure.
typedef struct app_world {
    io_box default_bounds; ///< If it has an area, it takes the place of the sites' box.
    bool has_teams;        ///< Set this to read the sites as units.
    bool keeps_lines;      ///< Set this to learn the lines of the sites.
    io_frame frame;
    uint8_t *teams;
    size_t *site_lines; ///< NULL for an array.
    app_points sites, agents;
    /// What the command will ask of the diagram, for app_create_context.
    uint32_t kernels;
    double point_count;
    vf_context *context;
    vf_diagram *diagram;
    vf_graph *graph;
} app_world;

/// The decimal mark that --decimal gives, or 0.
char app_decimal_mark(const app_call *call);

/// What --columns and --decimal say.
io_read_options app_read_options(const app_call *call);

/// Reads the sites, which set the frame, and then the agents unless their path is NULL.
bool app_read_world(app_call *call, app_world *world, const char *sites_path,
                    const char *agents_path);

/// Chooses the frame for sites that are already in memory, and rounds them into it.
bool app_set_sites(app_call *call, app_world *world, const io_points *sites);

/// Creates the context, and the diagram of the sites. Options that were given override `warp`.
bool app_build_diagram(app_call *call, app_world *world, vf_warp warp);

/// Creates the context, the diagram with no warp, and its graph.
bool app_build_graph(app_call *call, app_world *world);

void app_destroy_world(app_world *world);

static inline vf_points app_as_points(app_points points)
{
    return (vf_points){.xy = (const float *)points.at, .count = points.count};
}

#endif
