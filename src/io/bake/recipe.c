#include "io/bake/recipe.h"

#include "io/map.h"
#include "io/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

io_recipe io_default_recipe(void)
{
    return (io_recipe){.world = vf_terrain_options_default(), .preview = 2048};
}

void io_free_recipe(io_recipe *recipe)
{
    free((void *)recipe->world.mask.land);
    free((void *)recipe->world.sites);
    *recipe = io_default_recipe();
}

bool io_parse_layers(const char *list, uint32_t *layers, io_error *complaint)
{
    *layers = 1u << IO_HEIGHT;
    for (io_text rest = io_text_of(list); rest.length > 0;) {
        const int layer = io_index_in(IO_LAYERS, io_trim(io_take_item(&rest, ',')));
        if (layer < 0) return IO_FAIL(complaint, "must be some of " IO_LAYERS ", between commas");
        *layers |= 1u << layer;
    }
    return true;
}

bool io_parse_biome(const char *name, vf_biome *biome, io_error *complaint)
{
    char names[256] = "";
    for (*biome = 0; *biome < VF_BIOME_COUNT; ++*biome) {
        if (strcasecmp(name, vf_biome_name(*biome)) == 0) return true;
        const size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "|%s", vf_biome_name(*biome));
    }
    return IO_FAIL(complaint, "must be one of %s", names + 1);
}

bool io_read_mask(const char *path, io_recipe *recipe, io_error *error)
{
    io_map map;
    if (!io_read_map(path, &map, error)) return false;
    for (size_t i = 0; i < (size_t)map.grid.width * map.grid.height; i++) map.walls[i] ^= 1;
    free((void *)recipe->world.mask.land);
    recipe->world.mask = (vf_mask){map.walls, map.grid.width, map.grid.height};
    return true;
}
