#include "bake/preview.h"

#include "bake/labels.h"
#include "draw/relief.h"
#include "io/png.h"

#include <math.h>
#include <stdlib.h>

enum {
    BAND = 128, ///< Rows that are shaded at once.
    UNITS_ACROSS = 2048,
};

// A band has one extra row on each side, for its slopes.
static vf_status shade(const bake_map *map, const vf_terrain *terrain,
                       const vf_terrain_layers *band)
{
    const draw_canvas *canvas = &map->canvas;
    const vf_terrain_options *options = &map->plan->options;
    const vf_point pixel = {options->extent.x / (float)canvas->width,
                            options->extent.y / (float)canvas->height};
    for (uint32_t first = 0; first < canvas->height; first += BAND) {
        const uint32_t end = first + BAND < canvas->height ? first + BAND : canvas->height;
        const uint32_t low = first - (first > 0), rows = end + (end < canvas->height) - low;
        const vf_tile tile = {{.width = canvas->width, .height = canvas->height},
                              .window = {0, low, canvas->width, rows}};
        const vf_status status = vf_terrain_tile(terrain, &tile, band);
        if (status != VF_OK) return status;

        const draw_relief relief = {options,       band->heights, band->weights,
                                    canvas->width, rows,          pixel};
        for (uint32_t y = first; y < end; y++)
            draw_shade_row(&relief, y - low,
                           canvas->pixels + (size_t)(canvas->height - 1 - y) * canvas->width);
    }
    return VF_OK;
}

// A line is drawn `units` units wider than it is, so that the narrowest still show.
static void mask_polyline(const bake_map *map, uint32_t first, uint32_t count, float units)
{
    const float scale = (float)map->canvas.width / map->plan->options.extent.x;
    const vf_waypoint *points = map->plan->points + first;
    for (size_t i = 0; i + 1 < count; i++)
        draw_mask_line(&map->canvas, bake_pixel_of(map, points[i].position),
                       bake_pixel_of(map, points[i + 1].position),
                       points[i].width * scale + units * map->unit);
}

static void draw_roads(const bake_map *map, float units, draw_rgb colour, float opacity)
{
    const vf_terrain_plan *plan = map->plan;
    for (size_t i = 0; i < plan->road_count; i++)
        mask_polyline(map, plan->roads[i].first_point, plan->roads[i].point_count, units);
    draw_fill_mask(&map->canvas, colour, opacity);
}

static void draw_frame(const bake_map *map, float inset, float units)
{
    const float near = inset * map->unit;
    const float right = (float)map->canvas.width - near, bottom = (float)map->canvas.height - near;
    const vf_point corners[] = {{near, near}, {right, near}, {right, bottom}, {near, bottom}};
    for (size_t i = 0; i < 4; i++)
        draw_mask_line(&map->canvas, corners[i], corners[(i + 1) % 4], units * map->unit);
}

static void draw(const bake_map *map, const bake_settings *settings)
{
    const vf_terrain_plan *plan = map->plan;
    for (size_t i = 0; i < plan->river_count; i++)
        mask_polyline(map, plan->rivers[i].first_point, plan->rivers[i].point_count, 1.1f);
    draw_fill_mask(&map->canvas, draw_river_colour(), 1);
    draw_roads(map, 3.2f, (draw_rgb){248, 236, 204}, 0.38f);
    draw_roads(map, 0.9f, (draw_rgb){140, 66, 40}, 0.95f);

    draw_frame(map, 12, 2.5f);
    draw_frame(map, 18, 1);
    draw_fill_mask(&map->canvas, (draw_rgb){232, 242, 246}, 0.7f);
    bake_draw_labels(map, settings->world.sites, settings->world.site_count);
}

bool bake_write_preview(io_output *output, const bake_world *world, io_error *error)
{
    const vf_terrain *terrain = world->terrain;
    const bake_settings *settings = world->tiling->settings;
    const vf_terrain_plan plan = vf_terrain_contents(terrain);
    const vf_point extent = plan.options.extent;
    const float longer = fmaxf(extent.x, extent.y), side = (float)settings->preview;
    const uint32_t width = (uint32_t)ceilf(extent.x / longer * side);
    const uint32_t height = (uint32_t)ceilf(extent.y / longer * side);
    const size_t count = (size_t)width * height, band_count = (size_t)width * (BAND + 2);

    // Text scales with the map, down to the smallest size that can be read.
    const bake_map map = {{width, height, calloc(count, sizeof(draw_rgb)), calloc(count, 1)},
                          &plan,
                          fmaxf(side / UNITS_ACROSS, 0.55f)};
    const vf_terrain_layers band = {.heights = calloc(band_count, sizeof(float)),
                                    .weights = calloc(band_count, sizeof(vf_weights))};
    const bool has_memory = map.canvas.pixels && map.canvas.mask && band.heights && band.weights;
    const vf_status status = has_memory ? shade(&map, terrain, &band) : VF_ERROR_MEMORY;
    if (status == VF_OK) draw(&map, settings);
    const io_png_image image = {width, height, .is_fast = true};
    const bool ok = status == VF_OK ? io_write_png(output, image, map.canvas.pixels, error)
                                    : IO_FAIL(error, "cannot draw %s: %s", output->name,
                                              vf_status_text(status));
    free(map.canvas.pixels);
    free(map.canvas.mask);
    free(band.heights);
    free(band.weights);
    return ok;
}
