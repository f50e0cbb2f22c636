#include "cli/raster_file.h"

#include "cli/commands.h"
#include "cli/output.h"
#include "io/output.h"
#include "io/progress.h"
#include "io/text.h"

#include <math.h>
#include <stdlib.h>

enum {
    BUILT_IN_SITES = 420,
    AGENTS = 1000000,
    PICTURE_SIDE = 1600, ///< The longer one.
    FRAMES = 5,
};

// The least time that each step of a frame took, in milliseconds.
typedef struct frame_times {
    double index, locate, raster;
} frame_times;

static double milliseconds(void)
{
    return 1000 * io_seconds_now();
}

// From 0 to below 1, by the generator of Knuth's MMIX.
static double random_unit(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return ldexp((double)(*state >> 32), -32);
}

// Mitchell's best-candidate sampling: each site is the candidate farthest from the earlier sites.
// Distances are scaled so that regions are small near a capital and large at the frontier.
static bool place_built_in_sites(app_call *call, app_world *world)
{
    static const io_point extent = {4096, 2560}, capital = {1650, 1400};
    io_point sites[BUILT_IN_SITES];
    uint64_t state = 1;
    for (size_t count = 0; count < BUILT_IN_SITES; count++) {
        double best_score = -1;
        for (int candidate = 0; candidate < 6; candidate++) {
            const double x = extent.x * random_unit(&state);
            const double y = extent.y * random_unit(&state);
            double score = extent.x;
            for (size_t i = 0; i < count; i++)
                score = fmin(score, hypot(x - sites[i].x, y - sites[i].y));
            score /= 400 + hypot(x - capital.x, y - capital.y);
            if (score > best_score) sites[count] = (io_point){x, y};
            best_score = fmax(best_score, score);
        }
    }
    return app_set_sites(call, world, &(io_points){.at = sites, .count = BUILT_IN_SITES});
}

static io_point size_of(vf_rect bounds)
{
    return (io_point){(double)bounds.max_x - bounds.min_x, (double)bounds.max_y - bounds.min_y};
}

static bool scatter_agents(app_call *call, app_world *world)
{
    free(world->agents.at);
    world->agents = (app_points){malloc(AGENTS * sizeof(vf_point)), AGENTS};
    if (!world->agents.at) return IO_FAIL(&call->error, "not enough memory for the agents");

    const vf_rect bounds = world->frame.bounds;
    uint64_t state = 2;
    for (size_t i = 0; i < AGENTS; i++) {
        world->agents.at[i].x = (float)(bounds.min_x + size_of(bounds).x * random_unit(&state));
        world->agents.at[i].y = (float)(bounds.min_y + size_of(bounds).y * random_unit(&state));
    }
    return true;
}

// A warp that is scaled to the size of the regions, whatever the sites' units are.
static vf_warp fitting_warp(const app_world *world)
{
    const io_point size = size_of(world->frame.bounds);
    const double spacing = sqrt(size.x * size.y / fmax((double)world->sites.count, 16));
    const double wavelength = fmax(spacing, 1024 * VF_MIN_COORDINATE);
    return (vf_warp){.amplitude = (float)(0.4 * spacing),
                     .wavelength = (float)wavelength,
                     .octaves = 4,
                     .seed = 7};
}

// A raster of the bounds' shape, unless that would be too thin to see.
static vf_raster_options fitting_raster(vf_rect bounds)
{
    const io_point size = size_of(bounds);
    const double scale = PICTURE_SIDE / fmax(size.x, size.y);
    vf_raster_options raster = vf_raster_options_default();
    raster.width = (uint32_t)lround(fmax(size.x * scale, PICTURE_SIDE / 8.0));
    raster.height = (uint32_t)lround(fmax(size.y * scale, PICTURE_SIDE / 8.0));
    return raster;
}

// Keeps the time since `*clock` if it is the least so far, and restarts the clock.
static void lap(double *clock, double *min)
{
    const double now = milliseconds();
    *min = fmin(*min, now - *clock);
    *clock = now;
}

// Does what a game might do each frame: index the sites, locate the agents and redraw the map.
static bool time_frames(app_call *call, const app_world *world, const vf_raster_options *raster,
                        frame_times *times)
{
    _Static_assert(AGENTS <= PICTURE_SIDE * PICTURE_SIDE, "one array serves agents and pixels");
    const vf_fields out = {.regions = malloc(sizeof(uint32_t) * PICTURE_SIDE * PICTURE_SIDE)};
    if (!out.regions) return IO_FAIL(&call->error, "not enough memory for the regions");

    *times = (frame_times){INFINITY, INFINITY, INFINITY};
    vf_status status = VF_OK;
    for (int frame = 0; frame < FRAMES && status == VF_OK; frame++) {
        // A diagram does not index the sites that it already has.
        status = vf_diagram_set_sites(world->diagram, (vf_points){0});
        double clock = milliseconds();
        if (status == VF_OK)
            status = vf_diagram_set_sites(world->diagram, app_as_points(world->sites));
        lap(&clock, &times->index);
        if (status == VF_OK)
            status = vf_diagram_locate(world->diagram, app_as_points(world->agents), &out);
        lap(&clock, &times->locate);
        if (status == VF_OK) status = vf_diagram_rasterize(world->diagram, raster, &out);
        lap(&clock, &times->raster);
    }
    free(out.regions);
    return app_check(call, status);
}

static bool report(const app_world *world, const cli_raster_file *picture, frame_times times,
                   io_error *error)
{
    const vf_backend_info info = vf_context_backend(world->context);
    io_output output;
    if (!io_output_open(&output, "-", error)) return false;
    const bool is_complete = io_output_print(
        &output, error,
        "Back end: %s (%s), %u thread%s\n"
        "A warped diagram, best of %d frames:\n"
        "%9.2f ms  index %zu sites\n"
        "%9.2f ms  locate %d agents\n"
        "%9.2f ms  rasterize %ux%u pixels\n"
        "Picture: %s\n",
        app_backend_name(info), info.name, info.threads, info.threads == 1 ? "" : "s", FRAMES,
        times.index, world->sites.count, times.locate, AGENTS, times.raster, picture->options.width,
        picture->options.height, picture->path);
    return io_output_close(&output, is_complete, error);
}

static bool show_world(app_call *call, app_world *world, const char *path)
{
    const cli_raster_file picture = {path, DRAW_FIELD_REGIONS,
                                     .options = fitting_raster(world->frame.bounds)};
    frame_times times;
    return app_build_diagram(call, world, fitting_warp(world)) && scatter_agents(call, world) &&
           time_frames(call, world, &picture.options, &times) &&
           cli_render(call, world, &picture) && report(world, &picture, times, &call->error);
}

static bool run(app_call *call)
{
    const char *const path = app_text_or(call, &cli_output_option, "voroflood-demo.png");
    if (!io_has_extension(path, ".png"))
        return APP_USAGE_ERROR(call, "-o \"%s\" must end in .png", path);

    const char *const sites_path = call->operands[0];
    // The demo shows what a game would get, and a game keeps its GPU for long.
    app_world world = {.kernels = VF_LOOKUP_KERNELS, .point_count = INFINITY};
    const bool ok = (sites_path ? app_read_world(call, &world, sites_path, NULL)
                                : place_built_in_sites(call, &world)) &&
                    show_world(call, &world, path);
    app_destroy_world(&world);
    return ok;
}

const app_command cli_demo = {
    .name = "demo",
    .synopsis = "[SITES] [OPTION...]",
    .summary = "Draws a warped diagram, locates a million agents and prints the times",
    .example = "voroflood demo -o provinces.png",
    .max_operands = 1,
    .options = {APP_SITES_OPTIONS, APP_WARP_OPTIONS, CLI_COMMON_OPTIONS},
    .run = run,
};
