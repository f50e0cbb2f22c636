// From a MAP file to the library's map, for the commands that take one.
#ifndef PROGRAMS_CLI_MAP_H
#define PROGRAMS_CLI_MAP_H

#include "app/context.h"
#include "io/map.h"

/// Zero-initialise it, and destroy it even after a failure.
typedef struct cli_map {
    const char *path;
    io_map file;
    vf_context *context;
    vf_map *map;
} cli_map;

/// Reads walls or costs. The file's origin and cell size may be changed before cli_build_map.
bool cli_read_map(app_call *call, cli_map *level, const char *path);

/// Creates the map, and the context if there is none yet.
bool cli_build_map(app_call *call, cli_map *level);

/// Refuses a --clearance that is too wide for a flood, or for a route over costs.
bool cli_check_unit_radius(app_call *call, const cli_map *level, float radius);

void cli_destroy_map(cli_map *level);

#endif
