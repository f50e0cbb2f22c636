// The part of the graph command that reads a raster in place of sites.
#ifndef VF_CLI_GRAPH_RASTER_H
#define VF_CLI_GRAPH_RASTER_H

#include "cli/command.h"

extern const cli_option cli_raster_option, cli_tolerance_option;

bool cli_write_raster_graph(cli_call *call);

#endif
