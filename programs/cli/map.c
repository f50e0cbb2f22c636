#include "cli/map.h"

#include "io/input.h"

bool cli_read_map(app_call *call, cli_map *level, const char *path)
{
    level->path = path;
    return io_read_map_or_costs(path, &level->file, &call->error);
}

bool cli_build_map(app_call *call, cli_map *level)
{
    if (!level->context && !app_create_context(call, 0, 0, &level->context)) return false;
    const vf_status status = vf_map_create(level->context, &level->file.grid, &level->map);
    if (status != VF_ERROR_ARGUMENT) return app_check(call, status);

    // The library has named the cell with a bad cost, but does not know the file.
    const io_error cause = call->error;
    return IO_FAIL(&call->error, "%s: %s", io_input_name(level->path), cause.message);
}

bool cli_check_unit_radius(app_call *call, const cli_map *level, float radius)
{
    return radius / level->file.grid.cell_size <= VF_MAX_UNIT_RADIUS ||
           APP_USAGE_ERROR(call, "--clearance is past the limit of %g cells", VF_MAX_UNIT_RADIUS);
}

void cli_destroy_map(cli_map *level)
{
    vf_map_destroy(level->map);
    vf_context_destroy(level->context);
    io_free_map(&level->file);
}
