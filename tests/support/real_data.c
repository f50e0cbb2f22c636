#include "support/real_data.h"

#include "io/frame.h"
#include "support/unit.h"

#include <stdio.h>

scene scene_from_data(const char *file)
{
    char path[1024];
    scene world = {.sites = NULL};
    snprintf(path, sizeof path, "%s/%s", DATA_DIR, file);
    snprintf(world.name, sizeof world.name, "%s", file);

    io_points read = {.at = NULL};
    io_frame frame = {.origin = {0, 0}};
    io_error error;
    if (!io_read_points(path, IO_SITES, NULL, &read, &error) ||
        !io_choose_frame(&read, NULL, &frame, &error) ||
        !io_round_points(&read, &frame, &world.sites, &error))
        fail_msg("%s", error.message);
    world.count = read.count;
    world.bounds = frame.bounds;
    io_free_points(&read);
    return world;
}
