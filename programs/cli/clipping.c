#include "cli/clipping.h"

#include "cli/output.h"
#include "io/array.h"

const app_option cli_clip_option = {
    .name = "clip",
    .placeholder = "FILE.geojson",
    .help = "keep only what is inside these polygons",
    .file = APP_READS_FILE,
};

bool cli_read_clipped_world(app_call *call, app_world *world, clip_shape **shape)
{
    const char *const path = app_text_or(call, &cli_clip_option, NULL);
    *shape = NULL;
    if (!app_check_standard_input(call, call->operands[0], path)) return false;
    if (path) {
        *shape = clip_read_shape(path, &call->error);
        if (!*shape) return false;
        world->extent = clip_shape_outline(*shape);
    }
    const bool ok = app_read_world(call, world, call->operands[0], NULL);

    // A fault of the shape's comes first, as it may be why its bounds could not be projected.
    const bool is_on_globe = path && world->given_sites.coordinates == IO_DEGREES;
    return (!is_on_globe || clip_check_degrees(*shape, &call->error)) && ok;
}

typedef struct clipped_row {
    size_t index; ///< Of the whole feature.
    size_t first_path, path_count;
    bool is_whole;
} clipped_row;

typedef struct clipped_features {
    const app_world *world;
    io_features whole;
    cli_measurer *measure;
    io_geometry pieces;
    clipped_row *rows;
    size_t count, capacity;
} clipped_features;

static bool add_row(clipped_features *clipped, clipped_row row)
{
    clipped_row *const rows =
        io_reserve(clipped->rows, &clipped->capacity, clipped->count, sizeof row);
    if (!rows) return false;
    rows[clipped->count++] = row;
    clipped->rows = rows;
    return true;
}

static bool add_rows(clipped_features *clipped, clip_shape *shape, size_t index, bool keeps_empty)
{
    const io_feature feature = clipped->whole.feature_at(clipped->whole.source, index);
    const bool is_polygon = clipped->whole.schema->shape == IO_POLYGON;
    io_geometry *const pieces = &clipped->pieces;
    const size_t first = pieces->path_count;
    if (clip_keeps_whole(shape, feature.points, feature.point_count, is_polygon, pieces))
        return add_row(clipped, (clipped_row){index, .is_whole = true});

    bool ok = !pieces->is_out_of_memory;
    if (is_polygon && (keeps_empty || pieces->path_count > first))
        return ok &&
               add_row(clipped, (clipped_row){index, first, pieces->path_count - first, false});
    for (size_t path = first; path < pieces->path_count && ok; path++)
        ok = add_row(clipped, (clipped_row){index, path, 1, false});
    return ok;
}

static io_feature clipped_at(void *source, size_t index)
{
    const clipped_features *const clipped = source;
    const clipped_row row = clipped->rows[index];
    io_feature feature = clipped->whole.feature_at(clipped->whole.source, row.index);
    if (row.is_whole) return feature;
    feature.geometry = &clipped->pieces;
    feature.first_path = row.first_path;
    feature.path_count = row.path_count;
    if (clipped->measure) clipped->measure(clipped->world, &feature);
    return feature;
}

bool cli_write_clipped(app_call *call, const app_world *world, clip_shape *shape,
                       io_features features, cli_measurer *measure, bool keeps_empty)
{
    if (!shape) return cli_write_features(call, world, features);

    clipped_features clipped = {world, features, .measure = measure};
    bool ok = true;
    for (size_t i = 0; i < features.count && ok; i++)
        ok = add_rows(&clipped, shape, i, keeps_empty) ||
             IO_FAIL(&call->error, "not enough memory to clip");
    ok = ok && clip_check(shape, &call->error) &&
         cli_write_features(call, world,
                            (io_features){features.schema, clipped.count, clipped_at, &clipped});
    io_free_geometry(&clipped.pieces);
    free(clipped.rows);
    return ok;
}
