#include "cli/features.h"

bool cli_check_feature_path(cli_call *call)
{
    const char *const path = cli_text_or(call, &cli_output_option, "-");
    if (io_has_extension(path, ".png") || io_has_extension(path, ".npy") ||
        io_has_extension(path, ".json"))
        return CLI_MISUSE(call, "%s writes CSV, .geojson or .svg, which -o \"%s\" would misname",
                          call->command->name, path);
    return true;
}

bool cli_write_features(cli_call *call, const cli_world *world, io_features features)
{
    const io_setting setting = {world->frame, world->sites.at, world->sites.count};
    return io_write_features(cli_text_or(call, &cli_output_option, "-"), &features, &setting,
                             &call->error);
}
