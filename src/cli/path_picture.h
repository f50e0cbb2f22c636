// Draws routes over the sites or the walls that they go between.
#ifndef VF_CLI_PATH_PICTURE_H
#define VF_CLI_PATH_PICTURE_H

#include "cli/world.h"
#include "io/map.h"
#include "io/output.h"

typedef struct cli_path_picture {
    const cli_world *world;
    const io_map *map; ///< NULL for routes among the world's sites.
    const vf_route *routes;
    size_t route_count;
    bool is_png;
} cli_path_picture;

bool cli_draw_paths(cli_call *call, const cli_path_picture *picture, io_output *output);

#endif
