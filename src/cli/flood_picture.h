// Paints a flood for people to look at, with the map's first row at the top.
#ifndef VF_CLI_FLOOD_PICTURE_H
#define VF_CLI_FLOOD_PICTURE_H

#include "cli/world.h"
#include "io/output.h"

typedef enum cli_flood_field {
    CLI_FLOOD_REGIONS,
    CLI_FLOOD_COST,
    CLI_FLOOD_DIRECTION,
} cli_flood_field;

typedef struct cli_flood_picture {
    const cli_world *world;
    const vf_flood_options *ground;
    vf_flood_fields cells; ///< All three, for the whole map.
    cli_flood_field field;
    uint32_t scale; ///< Pixels along a cell's side.
} cli_flood_picture;

bool cli_paint_flood(cli_call *call, const cli_flood_picture *picture, io_output *output);

#endif
