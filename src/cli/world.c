#include "cli/world.h"

#include "io/number.h"

#include <float.h>
#include <stdlib.h>

static bool parse_bounds(const cli_option *option, cli_value *value, io_error *complaint)
{
    if (!cli_parse_numbers(option, value, complaint)) return false;
    const double *const sides = value->numbers;
    if (sides[0] < sides[2] && sides[1] < sides[3]) return true;
    return IO_FAIL(complaint, "are inverted or empty: X0 must be below X1, and Y0 below Y1");
}

static bool parse_columns(const cli_option *option, cli_value *value, io_error *complaint)
{
    io_text rest = io_text_of(value->text);
    const io_text x = io_trim(io_take_item(&rest, ',')), y = io_trim(rest);
    if (x.length == 0 || y.length == 0 || io_is_alike(x, y) || memchr(y.start, ',', y.length))
        return IO_FAIL(complaint, "must be %s: two different columns", option->placeholder);

    uint64_t x_number = 1, y_number = 1;
    const bool is_x_number = io_parse_whole(x, &x_number),
               is_y_number = io_parse_whole(y, &y_number);
    if (is_x_number != is_y_number || (is_x_number && (x_number == 0 || y_number == 0)))
        return IO_FAIL(complaint, "must be two names, or two numbers that count from 1");

    value->text[x.start + x.length - value->text] = '\0';
    value->text[y.start + y.length - value->text] = '\0';
    value->words[0] = x.start;
    value->words[1] = y.start;
    return true;
}

const cli_option cli_bounds_option = {
    .name = "bounds",
    .placeholder = "X0,Y0,X1,Y1",
    .help = "the world's corners (for SITES, by default their box with a margin)",
    .parse = parse_bounds,
    .least = -VF_MAX_COORDINATE,
    .most = VF_MAX_COORDINATE,
};

const cli_option cli_columns_option = {
    .name = "columns",
    .placeholder = "X,Y",
    .help = "the coordinates' columns, by name or by number from 1",
    .parse = parse_columns,
};

const cli_option cli_decimal_option = {
    .name = "decimal",
    .placeholder = "point|comma",
    .help = "the decimal mark, where a table leaves it in doubt",
    .parse = cli_parse_choice,
};

const cli_option cli_warp_option = {
    .name = "warp",
    .placeholder = "AMPLITUDE",
    .help = "bend the borders by up to this distance",
    .parse = cli_parse_numbers,
    .most = VF_MAX_COORDINATE,
};

const cli_option cli_wavelength_option = {
    .name = "wavelength",
    .placeholder = "L",
    .help = "the size of the largest bends",
    .parse = cli_parse_numbers,
    .least = VF_MIN_COORDINATE,
    .most = VF_MAX_COORDINATE,
};

const cli_option cli_octaves_option = {
    .name = "octaves",
    .placeholder = "N",
    .help = "layers of ever finer bends",
    .parse = cli_parse_whole,
    .least = 1,
    .most = VF_MAX_OCTAVES,
};

const cli_option cli_seed_option = {
    .name = "seed",
    .placeholder = "S",
    .help = "picks the pattern; the same seed gives the same result",
    .parse = cli_parse_whole,
    .most = UINT32_MAX,
};

const cli_option cli_reach_option = {
    .name = "reach",
    .placeholder = "R",
    .help = "the greatest distance to a site, rim included",
    .parse = cli_parse_numbers,
    .most = FLT_MAX,
};

char cli_decimal_mark(const cli_call *call)
{
    const cli_value *const decimal = cli_given(call, &cli_decimal_option);
    if (!decimal) return 0;
    return decimal->numbers[0] == 0 ? '.' : ',';
}

io_read_options cli_read_options(const cli_call *call)
{
    io_read_options options = {.decimal_mark = cli_decimal_mark(call)};
    const cli_value *const columns = cli_given(call, &cli_columns_option);
    if (columns) memcpy(options.columns, columns->words, sizeof options.columns);
    return options;
}

static bool round_points(cli_call *call, const io_frame *frame, const io_points *points,
                         cli_points *rounded)
{
    rounded->count = points->count;
    return io_round_points(points, frame, &rounded->at, &call->error);
}

bool cli_place_sites(cli_call *call, cli_world *world, const io_points *sites)
{
    const cli_value *const given = cli_given(call, &cli_bounds_option);
    io_box bounds = world->default_bounds;
    if (given)
        bounds = (io_box){{given->numbers[0], given->numbers[1]},
                          {given->numbers[2], given->numbers[3]}};

    const bool has_bounds = bounds.min.x < bounds.max.x;
    if (!io_choose_frame(sites, has_bounds ? &bounds : NULL, &world->frame, &call->error)) {
        call->failure = CLI_WRONG_USAGE;
        return false;
    }
    return round_points(call, &world->frame, sites, &world->sites);
}

bool cli_read_world(cli_call *call, cli_world *world, const char *sites_path,
                    const char *agents_path)
{
    if (agents_path && strcmp(sites_path, "-") == 0 && strcmp(agents_path, "-") == 0)
        return CLI_MISUSE(call, "only one of the sites and the agents can be standard input");

    const io_read_options options = cli_read_options(call);
    io_points sites = {.at = NULL}, agents = {.at = NULL};
    bool ok = io_read_points(sites_path, world->has_teams ? IO_UNITS : IO_SITES, &options, &sites,
                             &call->error) &&
              cli_place_sites(call, world, &sites);
    if (ok && agents_path)
        ok = io_read_points(agents_path, IO_AGENTS, &options, &agents, &call->error) &&
             round_points(call, &world->frame, &agents, &world->agents);

    // One file may do without the names given. If both do, the names are mistyped.
    if (ok && options.columns[0] && !sites.used_given_columns && !agents.used_given_columns)
        ok = IO_FAIL(&call->error, "%s has no columns named %s and %s", sites_path,
                     options.columns[0], options.columns[1]);
    world->teams = sites.teams;
    sites.teams = NULL;
    io_free_points(&sites);
    io_free_points(&agents);
    return ok;
}

bool cli_build_diagram(cli_call *call, cli_world *world, vf_warp warp)
{
    vf_diagram_options options = vf_diagram_options_default();
    options.bounds = world->frame.bounds;
    options.warp = (vf_warp){
        .amplitude = (float)cli_number_or(call, &cli_warp_option, warp.amplitude),
        .wavelength = (float)cli_number_or(call, &cli_wavelength_option, warp.wavelength),
        .octaves = (uint32_t)cli_number_or(call, &cli_octaves_option, warp.octaves),
        .seed = (uint32_t)cli_number_or(call, &cli_seed_option, warp.seed),
    };
    const vf_roster roster = {.teams = {world->teams, sizeof *world->teams, 0}};
    return cli_create_context(call, &world->context) &&
           cli_check(call, vf_diagram_create(world->context, &options, &world->diagram)) &&
           cli_check(call, vf_diagram_set_units(world->diagram, cli_view(world->sites), &roster));
}

bool cli_build_graph(cli_call *call, cli_world *world)
{
    return cli_build_diagram(call, world, vf_diagram_options_default().warp) &&
           cli_check(call, vf_graph_create(world->diagram, &world->graph));
}

void cli_destroy_world(cli_world *world)
{
    vf_graph_destroy(world->graph);
    vf_diagram_destroy(world->diagram);
    vf_context_destroy(world->context);
    free(world->teams);
    free(world->agents.at);
    free(world->sites.at);
}
