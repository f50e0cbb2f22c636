#include "cli/commands.h"
#include "cli/output.h"
#include "io/array.h"

#include <math.h>

enum {
    MAX_RELAX_STEPS = 10000
};

static const app_option count_option = {
    .name = "count",
    .placeholder = "N",
    .help = "how many sites to place",
    .parse = app_parse_whole,
    .max = VF_MAX_SITES,
};

// Choices are in the order of vf_layout.
static const app_option layout_option = {
    .name = "layout",
    .placeholder = "random|jitter|poisson",
    .help = "anywhere (the default), one in each cell of a grid, or kept apart",
    .parse = app_parse_choice,
};

static const app_option relax_option = {
    .name = "relax",
    .placeholder = "STEPS",
    .help = "then move each site to its cell's centroid this many times",
    .parse = app_parse_whole,
    .max = MAX_RELAX_STEPS,
};

// There are no sites yet, so choose the frame for two points just inside the bounds' corners that
// are not exact floats.
static bool choose_frame(app_call *call, const app_value *given, io_frame *frame)
{
    const double *const sides = given->numbers;
    const io_box bounds = {{sides[0], sides[1]}, {sides[2], sides[3]}};
    io_point ends[] = {{nextafter(sides[0], sides[2]), nextafter(sides[1], sides[3])},
                       {nextafter(sides[2], sides[0]), nextafter(sides[3], sides[1])}};
    if (io_choose_frame(&(io_points){.at = ends, .count = 2}, &bounds, frame, &call->error))
        return true;
    call->failure = APP_WRONG_USAGE;
    return false;
}

static bool lay_out(app_call *call, app_world *world)
{
    vf_layout_options options = vf_layout_options_default();
    options.bounds = world->frame.bounds;
    options.layout = (vf_layout)app_number_or(call, &layout_option, options.layout);
    options.relax_steps = (uint32_t)app_number_or(call, &relax_option, options.relax_steps);
    options.seed = (uint32_t)app_number_or(call, &app_seed_option, options.seed);

    app_points *const sites = &world->sites;
    sites->count = (size_t)app_number_or(call, &count_option, 0);
    sites->at = io_new_array(&call->error, sites->count, sizeof *sites->at);
    return sites->at && app_create_context(call, 0, 0, &world->context) &&
           app_check(call, vf_layout_sites(world->context, &options, sites->at, sites->count));
}

static io_feature site_at(void *source, size_t id)
{
    const vf_point *const site = (const vf_point *)source + id;
    return (io_feature){.values = {site->x, site->y}, .points = site, .point_count = 1};
}

static bool write_sites(app_call *call, const app_world *world)
{
    static const io_schema schema = {"x,y", {IO_X, IO_Y}, IO_POINT};
    const app_points sites = world->sites;
    return cli_write_features(call, world, (io_features){&schema, sites.count, site_at, sites.at});
}

static bool run(app_call *call)
{
    const app_value *const bounds = app_given(call, &app_bounds_option);
    if (!app_given(call, &count_option))
        return APP_USAGE_ERROR(call, "sites needs --count N, such as --count 100");
    if (!bounds)
        return APP_USAGE_ERROR(call,
                               "sites needs --bounds X0,Y0,X1,Y1, such as --bounds 0,0,1024,768");

    app_world world = {.context = NULL};
    const bool ok = cli_check_feature_path(call) && choose_frame(call, bounds, &world.frame) &&
                    lay_out(call, &world) && write_sites(call, &world);
    app_destroy_world(&world);
    return ok;
}

const app_command cli_sites = {
    .name = "sites",
    .synopsis = "--count N --bounds X0,Y0,X1,Y1 [OPTION...]",
    .summary = "Places sites in a seeded layout, as a table: x,y",
    .example = "voroflood sites --count 200 --bounds 0,0,1024,768 --layout poisson -o towers.csv",
    .options = {&count_option, &app_bounds_option, &layout_option, &relax_option, &app_seed_option,
                CLI_COMMON_OPTIONS},
    .run = run,
};
