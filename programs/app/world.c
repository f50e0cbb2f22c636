#include "app/world.h"

#include "io/number.h"

#include <float.h>
#include <stdlib.h>

static bool parse_bounds(const app_option *option, app_value *value, io_error *reason)
{
    if (!app_parse_numbers(option, value, reason)) return false;
    const double *const sides = value->numbers;
    if (sides[0] < sides[2] && sides[1] < sides[3]) return true;
    return IO_FAIL(reason, "are inverted or empty: X0 must be below X1, and Y0 below Y1");
}

static bool parse_columns(const app_option *option, app_value *value, io_error *reason)
{
    io_text rest = io_text_of(value->text);
    const io_text x = io_trim(io_take_item(&rest, ',')), y = io_trim(rest);
    if (x.length == 0 || y.length == 0 || io_equals_ignoring_case(x, y) ||
        memchr(y.start, ',', y.length))
        return IO_FAIL(reason, "must be %s: two different columns", option->placeholder);

    uint64_t x_number = 1, y_number = 1;
    const bool is_x_number = io_parse_whole(x, &x_number),
               is_y_number = io_parse_whole(y, &y_number);
    if (is_x_number != is_y_number || (is_x_number && (x_number == 0 || y_number == 0)))
        return IO_FAIL(reason, "must be two names, or two numbers that count from 1");

    value->text[x.start + x.length - value->text] = '\0';
    value->text[y.start + y.length - value->text] = '\0';
    value->words[0] = x.start;
    value->words[1] = y.start;
    return true;
}

const app_option app_bounds_option = {
    .name = "bounds",
    .placeholder = "X0,Y0,X1,Y1",
    .help = "the world's corners (for SITES, by default their box with a margin)",
    .parse = parse_bounds,
    .min = -VF_MAX_COORDINATE,
    .max = VF_MAX_COORDINATE,
};

const app_option app_columns_option = {
    .name = "columns",
    .placeholder = "X,Y",
    .help = "the coordinates' columns, by name or by number from 1",
    .parse = parse_columns,
};

const app_option app_decimal_option = {
    .name = "decimal",
    .placeholder = "point|comma",
    .help = "the decimal mark, where a table leaves it in doubt",
    .parse = app_parse_choice,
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

char app_decimal_mark(const app_call *call)
{
    const app_value *const decimal = app_given(call, &app_decimal_option);
    if (!decimal) return 0;
    return decimal->numbers[0] == 0 ? '.' : ',';
}

io_read_options app_read_options(const app_call *call)
{
    io_read_options options = {.decimal_mark = app_decimal_mark(call)};
    const app_value *const columns = app_given(call, &app_columns_option);
    if (columns) memcpy(options.columns, columns->words, sizeof options.columns);
    return options;
}

static bool round_points(app_call *call, const io_frame *frame, const io_points *points,
                         app_points *rounded)
{
    rounded->count = points->count;
    return io_round_points(points, frame, &rounded->at, &call->error);
}

bool app_set_sites(app_call *call, app_world *world, const io_points *sites)
{
    const app_value *const given = app_given(call, &app_bounds_option);
    io_box bounds = world->default_bounds;
    if (given)
        bounds = (io_box){{given->numbers[0], given->numbers[1]},
                          {given->numbers[2], given->numbers[3]}};

    const bool has_bounds = bounds.min.x < bounds.max.x;
    if (!io_choose_frame(sites, has_bounds ? &bounds : NULL, &world->frame, &call->error)) {
        call->failure = APP_WRONG_USAGE;
        return false;
    }
    return round_points(call, &world->frame, sites, &world->sites);
}

bool app_read_world(app_call *call, app_world *world, const char *sites_path,
                    const char *agents_path)
{
    if (agents_path && strcmp(sites_path, "-") == 0 && strcmp(agents_path, "-") == 0)
        return APP_USAGE_ERROR(call, "only one of the sites and the agents can be standard input");

    const io_read_options options = app_read_options(call);
    io_read_options site_options = options;
    site_options.keeps_lines = world->keeps_lines;
    io_points sites = {.at = NULL}, agents = {.at = NULL};
    bool ok = io_read_points(sites_path, world->has_teams ? IO_UNITS : IO_SITES, &site_options,
                             &sites, &call->error) &&
              app_set_sites(call, world, &sites);
    if (ok && agents_path)
        ok = io_read_points(agents_path, IO_AGENTS, &options, &agents, &call->error) &&
             round_points(call, &world->frame, &agents, &world->agents);

    // One of the two files may lack the given column names. If both do, they are mistyped.
    if (ok && options.columns[0] && !sites.used_given_columns && !agents.used_given_columns)
        ok = IO_FAIL(&call->error, "%s has no columns named %s and %s", sites_path,
                     options.columns[0], options.columns[1]);
    world->teams = sites.teams;
    world->site_lines = sites.lines;
    sites.teams = NULL;
    sites.lines = NULL;
    io_free_points(&sites);
    io_free_points(&agents);
    return ok;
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
    const vf_roster roster = {.teams = {world->teams, sizeof *world->teams, 0}};
    return app_create_context(call, world->kernels, world->point_count, &world->context) &&
           app_check(call, vf_diagram_create(world->context, &options, &world->diagram)) &&
           app_check(call,
                     vf_diagram_set_units(world->diagram, app_as_points(world->sites), &roster));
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
    free(world->site_lines);
    free(world->teams);
    free(world->agents.at);
    free(world->sites.at);
}
