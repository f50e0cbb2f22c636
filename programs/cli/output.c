#include "cli/output.h"

#include "draw/figure.h"

const app_option cli_output_option = {
    .name = "output",
    .letter = 'o',
    .placeholder = "FILE",
    .help = "where to write the result",
    .file = APP_WRITES_FILE,
};

bool cli_check_raster_path(app_call *call)
{
    const char *const path = app_text_or(call, &cli_output_option, NULL);
    if (!path)
        return APP_USAGE_ERROR(call, "%s needs -o FILE, ending in .png or .npy",
                               call->command->name);
    if (strcmp(path, "-") == 0)
        return !io_is_terminal(stdout) ||
               APP_USAGE_ERROR(call, "-o - writes a .npy array, which is not for a terminal");
    return io_has_extension(path, ".png") || io_has_extension(path, ".npy") ||
           APP_USAGE_ERROR(call, "-o \"%s\" must end in .png or .npy", path);
}

bool cli_check_table_path(app_call *call, const char *formats)
{
    static const char *const extensions[] = {".png", ".svg", ".npy", ".json", ".geojson"};
    const char *const path = app_text_or(call, &cli_output_option, "-");
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (io_has_extension(path, extensions[i]) && !strstr(formats, extensions[i]))
            return APP_USAGE_ERROR(call, "%s writes %s, which -o \"%s\" would misname",
                                   call->command->name, formats, path);
    return true;
}

bool cli_check_feature_path(app_call *call)
{
    return cli_check_table_path(call, "CSV, .geojson or .svg");
}

bool cli_writes_shapes(const app_call *call)
{
    const char *const path = app_text_or(call, &cli_output_option, "-");
    return io_has_extension(path, ".geojson") || io_has_extension(path, ".svg");
}

bool cli_write_features(app_call *call, const app_world *world, io_features features)
{
    const char *const path = app_text_or(call, &cli_output_option, "-");
    io_error *const error = &call->error;
    io_output output;
    if (!io_output_open(&output, path, error)) return false;
    bool ok;
    if (io_has_extension(path, ".svg"))
        ok = draw_features_as_svg(&output, &features, &world->frame, world->sites.at,
                                  world->sites.count, error);
    else if (io_has_extension(path, ".geojson"))
        ok = io_write_geojson(&output, &features, &world->frame, error);
    else
        ok = io_write_csv(&output, &features, &world->frame, error);
    return io_output_close(&output, ok, error);
}
