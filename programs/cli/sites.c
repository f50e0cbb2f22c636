#include "cli/clipping.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/site_density.h"
#include "io/array.h"

#include <math.h>

enum {
    MAX_RELAX_STEPS = 10000,
    PIXELS_PER_SITE = 32, ///< In the raster of a shape.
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

static const app_option density_option = {
    .name = "density",
    .placeholder = "FILE",
    .help = "a PNG or a .npy array over the bounds: the brighter or greater, the more sites",
    .file = APP_READS_FILE,
};

/// Zero-initialise it, and free its members even after a failure.
typedef struct sites_job {
    app_world world;
    io_grid density;
    clip_shape *shape;
} sites_job;

static bool read_files(app_call *call, sites_job *job)
{
    const char *const density = app_text_or(call, &density_option, NULL);
    const char *const shape = app_text_or(call, &cli_clip_option, NULL);
    if (!app_check_standard_input(call, density, shape) ||
        (density && !cli_read_density(density, &job->density, &call->error)))
        return false;
    const bool is_in_degrees = app_given(call, &app_degrees_option);
    if (!shape && !is_in_degrees) return true;
    job->shape = clip_read_shape(shape, &call->error);
    return job->shape && (!is_in_degrees || clip_check_degrees(job->shape, &call->error));
}

static io_box bounds_of(const app_call *call, const sites_job *job)
{
    const app_value *const given = app_given(call, &app_bounds_option);
    if (given)
        return (io_box){{given->numbers[0], given->numbers[1]},
                        {given->numbers[2], given->numbers[3]}};
    if (!app_given(call, &cli_clip_option))
        return (io_box){.max = {job->density.width, job->density.height}};

    const io_geometry *const outline = clip_shape_outline(job->shape);
    const io_box box = io_box_of(outline->vertices, outline->vertex_count);
    const bool spans_date_line =
        app_given(call, &app_degrees_option) && box.max.x - box.min.x > 180;
    return spans_date_line ? io_default_degrees(outline) : box;
}

// There are no sites yet, so choose the frame for two points just inside the bounds' corners that
// are not exact floats.
static bool choose_frame(app_call *call, io_box bounds, app_world *world)
{
    if (app_given(call, &app_degrees_option)) {
        world->default_bounds = bounds;
        return app_set_sites(call, world, &(io_points){.coordinates = IO_DEGREES});
    }
    const io_point low = bounds.min, high = bounds.max;
    io_point ends[] = {{nextafter(low.x, high.x), nextafter(low.y, high.y)},
                       {nextafter(high.x, low.x), nextafter(high.y, low.y)}};
    if (io_choose_frame(&(io_points){.at = ends, .count = 2}, &bounds, &world->frame, &call->error))
        return true;
    call->failure = APP_WRONG_USAGE;
    return false;
}

static bool lay_out(app_call *call, app_world *world, io_grid density, size_t count)
{
    vf_layout_options options = vf_layout_options_default();
    options.bounds = world->frame.bounds;
    options.layout = (vf_layout)app_number_or(call, &layout_option, options.layout);
    options.relax_steps = (uint32_t)app_number_or(call, &relax_option, options.relax_steps);
    options.seed = (uint32_t)app_number_or(call, &app_seed_option, options.seed);
    options.density = (vf_layout_density){density.values, density.width, density.height};

    app_points *const sites = &world->sites;
    free(sites->at);
    sites->count = count;
    sites->at = io_new_array(&call->error, sites->count, sizeof *sites->at);
    return sites->at && app_create_context(call, 0, 0, &world->context) &&
           app_check(call, vf_layout_sites(world->context, &options, sites->at, sites->count));
}

static bool place_sites(app_call *call, sites_job *job)
{
    const size_t count = (size_t)app_number_or(call, &count_option, 0);
    if (!job->shape) return lay_out(call, &job->world, job->density, count);

    const io_frame *const frame = &job->world.frame;
    return clip_place_shape(job->shape, frame, true, &call->error) &&
           cli_clip_density(job->shape, frame, PIXELS_PER_SITE * count, &job->density,
                            &call->error) &&
           lay_out(call, &job->world, job->density, count) &&
           cli_move_inside(job->shape, frame, job->density, job->world.sites, &call->error);
}

static io_feature site_at(void *source, size_t id)
{
    const vf_point *const site = (const vf_point *)source + id;
    return (io_feature){.values = {site->x, site->y}, .points = site, .point_count = 1};
}

static bool write_sites(app_call *call, const app_world *world)
{
    const io_schema schema = {
        world->frame.is_projected ? "longitude,latitude" : "x,y", {IO_X, IO_Y}, IO_POINT};
    const app_points sites = world->sites;
    return cli_write_features(call, world, (io_features){&schema, sites.count, site_at, sites.at});
}

static bool run(app_call *call)
{
    if (!app_given(call, &count_option))
        return APP_USAGE_ERROR(call, "sites needs --count N, such as --count 100");
    const bool is_in_degrees = app_given(call, &app_degrees_option);
    if (!app_given(call, &app_bounds_option) && !app_given(call, &cli_clip_option) &&
        (is_in_degrees || !app_given(call, &density_option)))
        return APP_USAGE_ERROR(call,
                               "sites needs --bounds X0,Y0,X1,Y1, such as --bounds 0,0,1024,768");

    sites_job job = {.shape = NULL};
    const bool ok = cli_check_feature_path(call) && app_check_degrees(call) &&
                    read_files(call, &job) &&
                    choose_frame(call, bounds_of(call, &job), &job.world) &&
                    place_sites(call, &job) && write_sites(call, &job.world);
    clip_free_shape(job.shape);
    free(job.density.values);
    app_destroy_world(&job.world);
    return ok;
}

const app_command cli_sites = {
    .name = "sites",
    .synopsis = "--count N --bounds X0,Y0,X1,Y1 [OPTION...]",
    .summary = "Places sites in a seeded layout, as a table: x,y",
    .example = "voroflood sites --count 200 --bounds 0,0,1024,768 --layout poisson -o towers.csv",
    .options = {&count_option, &app_bounds_option, &layout_option, &relax_option, &density_option,
                &cli_clip_option, &app_degrees_option, &app_plane_option, &app_seed_option,
                CLI_COMMON_OPTIONS},
    .run = run,
};
