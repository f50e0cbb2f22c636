// From a file of sites to a diagram, for the commands that read SITES.
#ifndef PROGRAMS_APP_WORLD_H
#define PROGRAMS_APP_WORLD_H

#include "app/context.h"
#include "app/reading.h"
#include "io/frame.h"

extern const app_option app_bounds_option, app_reach_option;
extern const app_option app_warp_option, app_wavelength_option, app_octaves_option, app_seed_option;

#define APP_SITES_OPTIONS &app_bounds_option, APP_READING_OPTIONS
#define APP_WARP_OPTIONS                                                                           \
    &app_warp_option, &app_wavelength_option, &app_octaves_option, &app_seed_option

/// Points as the library takes them, in the world's frame.
typedef struct app_points {
    vf_point *at;
    size_t count;
} app_points;

/// What a command does with longitude and latitude.
typedef enum app_degrees_use {
    APP_DRAWS_CELLS,      ///< It projects them, and minds only the sites near the bounds.
    APP_DRAWS_TRIANGLES,  ///< It minds all of them.
    APP_MEASURES_LENGTHS, ///< It minds all, and allows the projection less distortion.
    APP_STAYS_ON_GLOBE,   ///< It takes them as they are, so the world has no frame.
    APP_NEEDS_PLANE,
} app_degrees_use;

/// Zero-initialise it, and destroy it even after a failure.
typedef struct app_world {
    // What a command may set before it reads the world.
    io_box default_bounds;     ///< If it has an area, it takes the place of the sites' box.
    const io_geometry *extent; ///< Or else they lie about these paths, if not NULL.
    const char *default_radii; ///< The column that is read without --radii, if not NULL.
    bool has_teams, keeps_lines, keeps_names, keeps_properties;
    app_degrees_use degrees_use;

    io_points given_sites, given_agents; ///< As their files have them.
    io_frame frame;
    /// If that is projected, lengths within the bounds and among the sites that the command minds
    /// are at most this many times too long.
    double greatest_scale;
    app_points sites, agents;
    /// What the command will ask of the diagram, for app_create_context.
    uint32_t kernels;
    double point_count;
    vf_context *context;
    vf_diagram *diagram;
    bool is_warped;
    vf_graph *graph;
} app_world;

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
