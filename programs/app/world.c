#include "app/world.h"

#include <float.h>
#include <stdlib.h>

static bool parse_bounds(const app_option *option, app_value *value, io_error *reason)
{
    if (!app_parse_numbers(option, value, reason)) return false;
    const double *const sides = value->numbers;
    if (sides[0] < sides[2] && sides[1] < sides[3]) return true;
    return IO_FAIL(reason, "are inverted or empty: X0 must be below X1, and Y0 below Y1");
}

const app_option app_bounds_option = {
    .name = "bounds",
    .placeholder = "X0,Y0,X1,Y1",
    .help = "the world's corners (for SITES, by default their box with a margin)",
    .parse = parse_bounds,
    .min = -VF_MAX_COORDINATE,
    .max = VF_MAX_COORDINATE,
};

const app_option app_warp_option = {
    .name = "warp",
    .placeholder = "AMPLITUDE",
    .help = "bend the borders by up to this distance",
    .parse = app_parse_numbers,
    .max = VF_MAX_COORDINATE,
};

const app_option app_wavelength_option = {
    .name = "wavelength",
    .placeholder = "L",
    .help = "the size of the largest bends",
    .parse = app_parse_numbers,
    .min = VF_MIN_COORDINATE,
    .max = VF_MAX_COORDINATE,
};

const app_option app_octaves_option = {
    .name = "octaves",
    .placeholder = "N",
    .help = "layers of ever finer bends",
    .parse = app_parse_whole,
    .min = 1,
    .max = VF_MAX_OCTAVES,
};

const app_option app_seed_option = {
    .name = "seed",
    .placeholder = "S",
    .help = "picks the pattern; the same seed gives the same result",
    .parse = app_parse_whole,
    .max = UINT32_MAX,
};

const app_option app_reach_option = {
    .name = "reach",
    .placeholder = "R",
    .help = "the greatest distance to a site, rim included",
    .parse = app_parse_numbers,
    .max = FLT_MAX,
};

static bool round_points(app_call *call, const io_frame *frame, const io_points *points,
                         app_points *rounded)
{
    rounded->count = points->count;
    return io_round_points(points, frame, &rounded->at, &call->error);
}

// Lengths on the projection are up to 10% too long at the first of these, and 0.8% at the second.
static const double max_degrees_for_cells = 35, max_degrees_for_lengths = 10;

static bool check_reach(app_call *call, app_world *world, const io_points *sites)
{
    const io_frame *const frame = &world->frame;
    const bool minds_all = world->degrees_use != APP_DRAWS_CELLS;
    double reach = minds_all || sites->count == 0 ? 0 : INFINITY; // Of the farthest or the nearest.
    for (size_t i = 0; i < sites->count; i++) {
        const double distance = io_distance_on_sphere(frame->projection.centre, sites->at[i]);
        reach = minds_all ? fmax(reach, distance) : fmin(reach, distance);
    }
    const double degrees = fmax(reach, frame->reach) / IO_EARTH_RADIUS / IO_RADIANS_PER_DEGREE;
    world->greatest_scale = pow(cos(degrees / 2 * IO_RADIANS_PER_DEGREE), -2);
    const double limit = world->degrees_use == APP_MEASURES_LENGTHS ? max_degrees_for_lengths
                                                                    : max_degrees_for_cells;
    return degrees <= limit ||
           IO_FAIL(&call->error,
                   "the span of longitude and latitude is too wide to project: it reaches %.0f "
                   "degrees from its middle, and the limit is %.0f; %s, or give --plane",
                   ceil(degrees), limit,
                   minds_all || reach > frame->reach ? "keep the sites and bounds of one region"
                                                     : "choose a region with --bounds");
}

static bool project(app_call *call, app_world *world, const io_points *sites, io_box bounds)
{
    if (world->degrees_use == APP_NEEDS_PLANE)
        return IO_FAIL(&call->error,
                       "the sites are in longitude and latitude, but %s needs a plane; give "
                       "--plane to take them as one",
                       call->command->name);
    if (!io_is_place(bounds.min) || !io_is_place(bounds.max) || bounds.max.x - bounds.min.x > 360)
        return APP_USAGE_ERROR(call, "the sites are in longitude and latitude, but --bounds are "
                                     "not on the globe; give them in degrees, or give --plane");
    world->frame = io_projected_frame(bounds);
    return check_reach(call, world, sites);
}

static bool choose_frame(app_call *call, app_world *world, const io_points *sites)
{
    const bool is_in_degrees = sites->coordinates == IO_DEGREES;
    const app_value *const given = app_given(call, &app_bounds_option);
    const io_geometry *const extent = world->extent;
    io_box bounds = world->default_bounds;
    if (given)
        bounds = (io_box){{given->numbers[0], given->numbers[1]},
                          {given->numbers[2], given->numbers[3]}};
    else if (extent)
        bounds = is_in_degrees ? io_default_degrees(extent)
                               : io_default_bounds(extent->vertices, extent->vertex_count);

    const bool has_bounds = bounds.min.x < bounds.max.x;
    const io_geometry places = {.vertices = sites->at, .vertex_count = sites->count};
    if (is_in_degrees)
        return project(call, world, sites, has_bounds ? bounds : io_default_degrees(&places));
    if (io_choose_frame(sites, has_bounds ? &bounds : NULL, &world->frame, &call->error)) {
        world->frame.crs = sites->crs;
        return true;
    }
    call->failure = APP_WRONG_USAGE;
    return false;
}

bool app_set_sites(app_call *call, app_world *world, const io_points *sites)
{
    return choose_frame(call, world, sites) &&
           round_points(call, &world->frame, sites, &world->sites);
}

static bool check_coordinates(app_call *call, const app_world *world, const char *sites_path,
                              const char *agents_path)
{
    const bool sites_in_degrees = world->given_sites.coordinates == IO_DEGREES;
    return sites_in_degrees == (world->given_agents.coordinates == IO_DEGREES) ||
           IO_FAIL(&call->error,
                   "%s is in degrees of longitude and latitude, and %s is not; give --degrees if "
                   "both are, with the longitude as x, or --plane if neither is",
                   io_input_name(sites_in_degrees ? sites_path : agents_path),
                   io_input_name(sites_in_degrees ? agents_path : sites_path));
}

// One agent, or a level row of them, has no spread by which to tell its height. It is in doubt if
// it is far from the sites in z but not in y. Sites that have no z count as being at the origin.
static bool check_agent_height(app_call *call, const app_world *world, const char *agents_path)
{
    const io_box agents = world->given_agents.y_and_z, sites = world->given_sites.y_and_z;
    if (!world->given_agents.has_z || agents.min.x != agents.max.x) return true;
    const double y_span = fmax(agents.max.x, sites.max.x) - fmin(agents.min.x, sites.min.x);
    const double z_span = fmax(agents.max.y, sites.max.y) - fmin(agents.min.y, sites.min.y);
    return z_span <= 8 * y_span ||
           IO_FAIL(&call->error,
                   "%s: z is far greater than y, so either could be the height; give --columns x,z "
                   "if y is up, or --columns x,y",
                   io_input_name(agents_path));
}

static bool read_files(app_call *call, app_world *world, const char *sites_path,
                       const char *agents_path)
{
    io_read_options options = app_read_options(call);
    io_read_options site_options = options;
    site_options.keeps_lines = world->keeps_lines;
    site_options.keeps_names = world->keeps_names;
    site_options.keeps_properties = world->keeps_properties;
    site_options.quantities[IO_RADIUS] = app_text_or(call, &app_radii_option, world->default_radii);
    site_options.quantities[IO_SIZE] = app_text_or(call, &app_sizes_option, NULL);
    site_options.quantities[IO_SHARE] = app_text_or(call, &app_shares_option, NULL);
    (agents_path ? &options : &site_options)->quantities[IO_REACH] =
        app_text_or(call, &app_reaches_option, NULL);
    io_points *const sites = &world->given_sites, *const agents = &world->given_agents;
    if (!io_read_points(sites_path, world->has_teams ? IO_UNITS : IO_SITES, &site_options, sites,
                        &call->error) ||
        (agents_path && !io_read_points(agents_path, IO_AGENTS, &options, agents, &call->error)))
        return false;

    // One of the two files may lack the given column names. If both do, they are mistyped.
    if (options.columns[0] && !sites->used_given_columns && !agents->used_given_columns)
        return IO_FAIL(&call->error, "%s has no columns named %s and %s", sites_path,
                       options.columns[0], options.columns[1]);
    return !agents_path || (check_coordinates(call, world, sites_path, agents_path) &&
                            check_agent_height(call, world, agents_path));
}

bool app_read_world(app_call *call, app_world *world, const char *sites_path,
                    const char *agents_path)
{
    if (agents_path && strcmp(sites_path, "-") == 0 && strcmp(agents_path, "-") == 0)
        return APP_USAGE_ERROR(call, "only one of the sites and the agents can be standard input");
    if (!app_check_degrees(call) || !read_files(call, world, sites_path, agents_path)) return false;
    if (world->degrees_use == APP_STAYS_ON_GLOBE && world->given_sites.coordinates == IO_DEGREES)
        return true;
    return app_set_sites(call, world, &world->given_sites) &&
           round_points(call, &world->frame, &world->given_agents, &world->agents);
}

static bool set_units(app_call *call, app_world *world)
{
    const io_points *const given = &world->given_sites;
    vf_roster roster = {.teams = {given->teams, sizeof *given->teams, 0},
                        .radii = {given->quantities[IO_RADIUS], 0},
                        .sizes = {given->quantities[IO_SIZE], 0}};
    float *projected = NULL;
    if (roster.radii.first && world->frame.is_projected) {
        roster.radii.first = projected =
            io_convert_radii(world->sites.at, given->quantities[IO_RADIUS], given->count,
                             IO_TO_PROJECTION, &call->error);
        if (!projected) return false;
    }
    const vf_status status =
        vf_diagram_set_units(world->diagram, app_as_points(world->sites), &roster);
    free(projected);
    return app_check(call, status);
}

static uint32_t kernels_for(const app_world *world)
{
    if (!world->given_sites.quantities[IO_RADIUS] || !(world->kernels & VF_LOOKUP_KERNELS))
        return world->kernels;
    return VF_WEIGHTED_LOOKUP_KERNELS |
           (world->kernels & VF_BORDER_KERNELS ? VF_WEIGHTED_BORDER_KERNELS : 0);
}

bool app_build_diagram(app_call *call, app_world *world, vf_warp warp)
{
    vf_diagram_options options = vf_diagram_options_default();
    options.bounds = world->frame.bounds;
    options.warp = (vf_warp){
        .amplitude = (float)app_number_or(call, &app_warp_option, warp.amplitude),
        .wavelength = (float)app_number_or(call, &app_wavelength_option, warp.wavelength),
        .octaves = (uint32_t)app_number_or(call, &app_octaves_option, warp.octaves),
        .seed = (uint32_t)app_number_or(call, &app_seed_option, warp.seed),
    };
    world->is_warped = options.warp.amplitude > 0;
    return app_create_context(call, kernels_for(world), world->point_count, &world->context) &&
           app_check(call, vf_diagram_create(world->context, &options, &world->diagram)) &&
           set_units(call, world);
}

bool app_build_graph(app_call *call, app_world *world)
{
    return app_build_diagram(call, world, vf_diagram_options_default().warp) &&
           app_check(call, vf_graph_create(world->diagram, &world->graph));
}

void app_destroy_world(app_world *world)
{
    vf_graph_destroy(world->graph);
    vf_diagram_destroy(world->diagram);
    vf_context_destroy(world->context);
    io_free_points(&world->given_sites);
    io_free_points(&world->given_agents);
    free(world->agents.at);
    free(world->sites.at);
}
