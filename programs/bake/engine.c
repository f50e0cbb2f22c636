#include "bake/engine.h"

// Unreal works in centimetres. At a Z scale of 1, one height step is 1/128 cm, and the height code
// 32768 is at Z = 0.
#define CENTIMETRES 100.0
#define UNREAL_STEPS 128
#define UNREAL_ZERO 32768

static double height_step(const vf_terrain_options *world)
{
    return ((double)world->max_height - world->min_height) / BAKE_TOP_HEIGHT_CODE;
}

// The picture's corner, such that its regions lie evenly around Godot's origin.
static json_int_t godot_corner(const bake_tiling *tiling, uint32_t side)
{
    const json_int_t region = tiling->godot_region;
    return -((side + region - 1) / region / 2 * region);
}

json_t *bake_engine_position(const bake_tiling *tiling, uint32_t index)
{
    const bake_settings *settings = tiling->settings;
    const vf_terrain_options *world = &settings->world;
    const vf_window tile = bake_tile_window(tiling, index);
    const uint32_t from_south = settings->height - tile.y - tile.height;
    if (settings->preset == BAKE_PLAIN)
        return json_pack("[ff]", (double)world->extent.x * tile.x / settings->width,
                         (double)world->extent.y * from_south / settings->height);
    if (settings->preset == BAKE_GODOT)
        return json_pack("[II]", godot_corner(tiling, settings->width) + tile.x,
                         godot_corner(tiling, settings->height) + tile.y);

    const io_point spacing = bake_spacing_of(settings);
    const double east = tile.x * spacing.x, row = spacing.y;
    if (settings->preset == BAKE_UNITY)
        return json_pack("[fff]", east, world->min_height, from_south * row);
    return json_pack("[fff]", CENTIMETRES * east, CENTIMETRES * tile.y * row,
                     CENTIMETRES * (world->min_height + UNREAL_ZERO * height_step(world)));
}

json_t *bake_engine_numbers(const bake_tiling *tiling)
{
    const bake_settings *settings = tiling->settings;
    const vf_terrain_options *world = &settings->world;
    const vf_point extent = world->extent;
    const int width = (int)settings->width, height = (int)settings->height;
    switch (settings->preset) {
    case BAKE_UNITY:
        return json_pack("{sfsfsf so sisi sisi sf}", "total_terrain_width", extent.x,
                         "total_terrain_length", extent.y, "terrain_height",
                         (double)world->max_height - world->min_height, "start_position",
                         bake_engine_position(tiling, tiling->count - tiling->columns), "tiles_x",
                         (int)tiling->columns, "tiles_z", (int)tiling->rows, "heightmap_resolution",
                         (int)settings->tile, "control_texture_resolution", (int)settings->tile - 1,
                         "water_y", world->sea_level);
    case BAKE_UNREAL:
        return json_pack("{s[fff] so s[ii] sb sf}", "scale",
                         CENTIMETRES * bake_spacing_of(settings).x,
                         CENTIMETRES * bake_spacing_of(settings).y,
                         CENTIMETRES * UNREAL_STEPS * height_step(world), "location",
                         bake_engine_position(tiling, 0), "overall_resolution", width, height,
                         "tiles_share_edges", tiling->step < settings->tile, "water_z",
                         CENTIMETRES * world->sea_level);
    case BAKE_GODOT:
        return json_pack("{si s[ff] s[ii] so sf sf}", "region_size", (int)tiling->godot_region,
                         "r16_range", world->min_height, world->max_height, "r16_size",
                         (int)bake_tile_window(tiling, 0).width,
                         (int)bake_tile_window(tiling, 0).height, "import_position",
                         bake_engine_position(tiling, 0), "vertex_spacing",
                         bake_godot_spacing(settings), "water_y", world->sea_level);
    default:
        return json_pack("{s[ff] sf sf}", "pixel_size", (double)extent.x / width,
                         (double)extent.y / height, "height_offset", world->min_height,
                         "height_step", height_step(world));
    }
}
