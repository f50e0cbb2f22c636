#include "bake/preview.h"

#include "bake/labels.h"
#include "draw/relief.h"
#include "io/png.h"

#include <math.h>
#include <stdlib.h>

enum {
    BAND = 128, ///< Rows that are shaded at once.
    PENS_ACROSS = 2048,
};

// A band has a row to spare on each side, which its slopes are measured with.
static vf_status shade(const bake_atlas *atlas, const vf_terrain *terrain,
                       const vf_terrain_layers *band)
{
    const draw_canvas *canvas = &atlas->canvas;
    const vf_terrain_options *options = &atlas->plan->options;
    const vf_point pixel = {options->extent.x / (float)canvas->width,
                            options->extent.y / (float)canvas->height};
    for (uint32_t first = 0; first < canvas->height; first += BAND) {
        const uint32_t end = first + BAND < canvas->height ? first + BAND : canvas->height;
        const uint32_t low = first - (first > 0), rows = end + (end < canvas->height) - low;
        const vf_tile tile = {canvas->width, canvas->height,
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

// A line is drawn `pens` wider than it is, so that the narrowest still show.
static void mark_way(const bake_atlas *atlas, uint32_t first, uint32_t count, float pens)
{
    const float scale = (float)atlas->canvas.width / atlas->plan->options.extent.x;
    const vf_waypoint *points = atlas->plan->points + first;
    for (size_t i = 0; i + 1 < count; i++)
        draw_mark_line(&atlas->canvas, bake_pixel_of(atlas, points[i].position),
                       bake_pixel_of(atlas, points[i + 1].position),
                       points[i].width * scale + pens * atlas->pen);
}

static void draw_roads(const bake_atlas *atlas, float pens, draw_rgb colour, float opacity)
{
    const vf_terrain_plan *plan = atlas->plan;
    for (size_t i = 0; i < plan->road_count; i++)
        mark_way(atlas, plan->roads[i].first_point, plan->roads[i].point_count, pens);
    draw_ink(&atlas->canvas, colour, opacity);
}

static void draw_frame(const bake_atlas *atlas, float inset, float pens)
{
    const float near = inset * atlas->pen;
    const float right = (float)atlas->canvas.width - near,
                bottom = (float)atlas->canvas.height - near;
    const vf_point corners[] = {{near, near}, {right, near}, {right, bottom}, {near, bottom}};
    for (size_t i = 0; i < 4; i++)
        draw_mark_line(&atlas->canvas, corners[i], corners[(i + 1) % 4], pens * atlas->pen);
}

static void draw(const bake_atlas *atlas, const bake_recipe *recipe)
{
    const vf_terrain_plan *plan = atlas->plan;
    for (size_t i = 0; i < plan->river_count; i++)
        mark_way(atlas, plan->rivers[i].first_point, plan->rivers[i].point_count, 1.1f);
    draw_ink(&atlas->canvas, draw_river_colour(), 1);
    draw_roads(atlas, 3.2f, (draw_rgb){248, 236, 204}, 0.38f);
    draw_roads(atlas, 0.9f, (draw_rgb){140, 66, 40}, 0.95f);

    draw_frame(atlas, 12, 2.5f);
    draw_frame(atlas, 18, 1);
    draw_ink(&atlas->canvas, (draw_rgb){232, 242, 246}, 0.7f);
    bake_label_atlas(atlas, recipe->world.sites, recipe->world.site_count);
}

bool bake_write_preview(io_output *output, const vf_terrain *terrain, const bake_recipe *recipe,
                        io_error *error)
{
    const vf_terrain_plan plan = vf_terrain_get_plan(terrain);
    const vf_point extent = plan.options.extent;
    const float longer = fmaxf(extent.x, extent.y), side = (float)recipe->preview;
    const uint32_t width = (uint32_t)ceilf(extent.x / longer * side);
    const uint32_t height = (uint32_t)ceilf(extent.y / longer * side);
    const size_t count = (size_t)width * height, band_count = (size_t)width * (BAND + 2);

    // Letters shrink with the map only for as long as they can be read.
    const bake_atlas atlas = {{width, height, calloc(count, sizeof(draw_rgb)), calloc(count, 1)},
                              &plan,
                              fmaxf(side / PENS_ACROSS, 0.55f)};
    const vf_terrain_layers band = {.heights = calloc(band_count, sizeof(float)),
                                    .weights = calloc(band_count, sizeof(vf_weights))};
    const bool has_room =
        atlas.canvas.pixels && atlas.canvas.stencil && band.heights && band.weights;
    const vf_status status = has_room ? shade(&atlas, terrain, &band) : VF_ERROR_MEMORY;
    if (status == VF_OK) draw(&atlas, recipe);
    const io_png_image image = {width, height, .is_fast = true};
    const bool ok = status == VF_OK ? io_write_png(output, image, atlas.canvas.pixels, error)
                                    : IO_FAIL(error, "cannot draw %s: %s", output->name,
                                              vf_status_text(status));
    free(atlas.canvas.pixels);
    free(atlas.canvas.stencil);
    free(band.heights);
    free(band.weights);
    return ok;
}
