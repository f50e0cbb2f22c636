#include "cli/commands.h"
#include "cli/globe_density.h"
#include "cli/output.h"
#include "io/array.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

typedef enum density_table {
    DROPS,
    SITES,
    SPAWN,
} density_table;

static const app_option table_option = {
    .name = "table",
    .placeholder = "drops|sites|spawn",
    .help = "where the sites are thickest (the default), each site's density, or the largest "
            "empty circle",
    .parse = app_parse_choice,
};

static const app_option drops_option = {
    .name = "drops",
    .placeholder = "K",
    .help = "how many discs to find, at most (default: 1)",
    .parse = app_parse_whole,
    .max = UINT32_MAX,
};

static const app_option radius_option = {
    .name = "radius",
    .placeholder = "R",
    .help = "cover the most sites with discs of this radius (default: find the smallest "
            "circumcircles)",
    .parse = app_parse_numbers,
    .max = VF_MAX_COORDINATE,
};

static io_feature disc_at(void *source, size_t index)
{
    const vf_disc *const disc = (const vf_disc *)source + index;
    return (io_feature){.values = {disc->centre.x, disc->centre.y, disc->radius, disc->count},
                        .points = &disc->centre,
                        .point_count = 1,
                        .radius = disc->radius};
}

static bool write_discs(app_call *call, const app_world *world, vf_disc *discs, size_t count)
{
    static const io_schema schema = {"x,y,radius,count", {IO_X, IO_Y, IO_FLOAT, IO_WHOLE}, IO_DISC};
    return cli_write_features(call, world, (io_features){&schema, count, disc_at, discs});
}

static bool find_drops(app_call *call, const app_world *world, vf_disc *discs, size_t *count)
{
    const app_value *const radius = app_given(call, &radius_option);
    const bool is_on_globe = world->frame.is_projected;
    if (radius)
        return app_check(call, vf_graph_best_discs(world->graph, (float)radius->numbers[0], discs,
                                                   *count, count)) &&
               (!is_on_globe || cli_count_on_globe(call, world, discs, count));

    if (!app_check(call, vf_graph_smallest_circles(world->graph, discs, *count, count)))
        return false;
    if (is_on_globe) cli_measure_circles_on_globe(discs, *count);
    return true;
}

static bool write_drops(app_call *call, const app_world *world)
{
    // Every disc covers at least one site, so there are no more discs than sites.
    size_t count = (size_t)fmin(app_number_or(call, &drops_option, 1), (double)world->sites.count);
    vf_disc *const discs = io_new_array(&call->error, count, sizeof *discs);
    const bool ok =
        discs && find_drops(call, world, discs, &count) && write_discs(call, world, discs, count);
    free(discs);
    return ok;
}

typedef struct density_list {
    const app_world *world;
    float *densities;
} density_list;

static io_feature density_at(void *source, size_t id)
{
    const density_list *const list = source;
    return (io_feature){.values = {(double)id, list->densities[id]},
                        .points = &list->world->sites.at[id],
                        .point_count = 1,
                        .properties = json_array_get(list->world->given_sites.properties, id)};
}

static bool write_densities(app_call *call, const app_world *world)
{
    static const io_schema schema = {"site,density", {IO_WHOLE, IO_FLOAT}, IO_POINT};
    const size_t count = world->sites.count;
    density_list list = {world, io_new_array(&call->error, count, sizeof(float))};
    const bool ok =
        list.densities &&
        (world->frame.is_projected
             ? cli_densities_on_globe(call, world, list.densities)
             : app_check(call, vf_graph_densities(world->graph, list.densities))) &&
        cli_write_features(call, world, (io_features){&schema, count, density_at, &list});
    free(list.densities);
    return ok;
}

static bool write_spawn(app_call *call, const app_world *world)
{
    vf_disc disc;
    const bool ok = world->frame.is_projected && world->sites.count > 0
                        ? cli_empty_circle_on_globe(call, world, &disc)
                        : app_check(call, vf_graph_largest_empty_circle(world->graph, &disc));
    return ok && write_discs(call, world, &disc, 1);
}

static bool (*const table_writers[])(app_call *, const app_world *) = {
    [DROPS] = write_drops, [SITES] = write_densities, [SPAWN] = write_spawn};

static bool run(app_call *call)
{
    const density_table table = (density_table)app_number_or(call, &table_option, DROPS);
    if (table != DROPS && (app_given(call, &drops_option) || app_given(call, &radius_option)))
        return APP_USAGE_ERROR(call, "--drops and --radius need --table drops");

    app_world world = {.degrees_use = APP_MEASURES_LENGTHS,
                       .keeps_properties = table == SITES && cli_writes_shapes(call)};
    const bool ok = cli_check_feature_path(call) &&
                    app_read_world(call, &world, call->operands[0], NULL) &&
                    app_build_graph(call, &world) && table_writers[table](call, &world);
    app_destroy_world(&world);
    return ok;
}

const app_command cli_density = {
    .name = "density",
    .synopsis = "SITES [--drops K] [--radius R] [OPTION...]",
    .summary = "Finds where the sites are thickest, as a table: x,y,radius,count",
    .example = "voroflood density units.csv --drops 3 --radius 50",
    .min_operands = 1,
    .max_operands = 1,
    .options = {&drops_option, &radius_option, &table_option, APP_SITES_OPTIONS,
                CLI_COMMON_OPTIONS},
    .run = run,
};
