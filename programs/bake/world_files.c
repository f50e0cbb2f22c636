#include "bake/world_files.h"

#include "bake/geojson.h"
#include "bake/geotiff.h"
#include "bake/preview.h"
#include "bake/sketch.h"

// The files in importers/, which the build embeds.
extern const unsigned char bake_godot_scene[], bake_godot_script[], bake_unity_script[];

static bool write_godot_scene(io_output *output, const bake_world *world, io_error *error)
{
    (void)world;
    return io_output_print(output, error, "%s", bake_godot_scene);
}

static bool write_godot_script(io_output *output, const bake_world *world, io_error *error)
{
    (void)world;
    return io_output_print(output, error, "%s", bake_godot_script);
}

static bool write_unity_script(io_output *output, const bake_world *world, io_error *error)
{
    (void)world;
    return io_output_print(output, error, "%s", bake_unity_script);
}

static void add_if(bake_world_files *list, bool is_wanted, const char *name, bake_writer *write)
{
    if (is_wanted) list->files[list->count++] = (bake_world_file){name, write};
}

bake_world_files bake_list_world_files(const bake_settings *settings)
{
    const vf_terrain_options *world = &settings->world;
    bake_world_files list = {.count = 0};
    add_if(&list, settings->layers >> BAKE_GEOTIFF & 1, "height.tif", bake_write_geotiff);
    add_if(&list, settings->preview > 0, BAKE_PREVIEW_NAME, bake_write_preview);
    add_if(&list, true, "regions.geojson", bake_write_regions);
    add_if(&list, true, "rivers.geojson", bake_write_rivers);
    add_if(&list, true, "roads.geojson", bake_write_roads);
    add_if(&list, true, "towns.geojson", bake_write_towns);
    add_if(&list, world->heightmap.heights, BAKE_KEPT_HEIGHTMAP, bake_write_heightmap);
    add_if(&list, world->mountain_mask.uplift, BAKE_KEPT_MOUNTAINS, bake_write_mountains);
    add_if(&list, settings->preset == BAKE_GODOT, BAKE_GODOT_SCENE, write_godot_scene);
    add_if(&list, settings->preset == BAKE_GODOT, "world.gd", write_godot_script);
    add_if(&list, settings->preset == BAKE_UNITY, BAKE_UNITY_SCRIPT, write_unity_script);
    return list;
}
