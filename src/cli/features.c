#include "cli/features.h"

bool cli_check_feature_path(cli_call *call)
{
    return cli_check_table_path(call, "CSV, .geojson or .svg");
}

bool cli_write_features(cli_call *call, const cli_world *world, io_features features)
{
    const io_setting setting = {world->frame, world->sites.at, world->sites.count};
    return io_write_features(cli_text_or(call, &cli_output_option, "-"), &features, &setting,
                             &call->error);
}
