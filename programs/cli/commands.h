// The commands. To add one, define it in a file of its own and list it here and in main.c.
#ifndef PROGRAMS_CLI_COMMANDS_H
#define PROGRAMS_CLI_COMMANDS_H

#include "app/command.h"

extern const app_command cli_locate, cli_raster, cli_sites, cli_graph, cli_density, cli_path,
    cli_flood, cli_sight, cli_crowd, cli_bake, cli_diff, cli_devices, cli_demo;

#endif
