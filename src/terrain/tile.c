// Tiles and samples. A back end gives heights, weights and water, and the diagram gives regions.
// Biomes, flat tops and slopes follow from those.
#include "terrain/tile.h"

#include "base/input.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "diagram/regions.h"

enum {
    BATCH = 1 << 16, ///< Points that are copied to scratch memory at once.
    FINISHED_PER_RANGE = 1 << 15,
    SLOPE_ROWS_PER_RANGE = 32,
    SLOPES_AT_ONCE = 256,
};

// How far to either side a sample's slope is measured, in cells.
#define SLOPE_CELLS 0.0625f

// One call's layers, with scratch memory for those that only other layers need.
typedef struct layer_job {
    const vf_terrain *terrain;
    vf_host *host;
    vf_terrain_layers layers;
    size_t count;
    float *places; ///< Holds a samples's xs and ys.
    vf_scratch *scratch;
} layer_job;

static vf_status reserve_layers(const vf_terrain *terrain, const vf_terrain_layers *out,
                                size_t count, size_t place_count, layer_job *opened)
{
    vf_host *host = &terrain->context->host;
    const bool lacks_heights =
        !out->heights && (out->biomes || out->weights || out->flows || out->water_depths);
    const bool lacks_regions =
        !out->regions &&
        (out->biomes || ((out->heights || out->water_depths) && terrain->is_levelled));

    *opened = (layer_job){.terrain = terrain, .host = host, .layers = *out, .count = count};
    const size_t words = place_count + (lacks_heights ? count : 0) + (lacks_regions ? count : 0);
    VF_TRY(vf_scratch_borrow(host, words, sizeof(float), &opened->scratch));
    opened->places = opened->scratch->data;
    if (lacks_heights) opened->layers.heights = opened->places + place_count;
    if (lacks_regions) opened->layers.regions = (uint32_t *)opened->scratch->data + words - count;
    return VF_OK;
}

static void finish_pixels(void *data, vf_range range)
{
    const layer_job *work = data;
    const vf_terrain *terrain = work->terrain;
    const vf_terrain_region *regions = terrain->regions.buffer.data;
    const vf_terrain_layers out = work->layers;
    if (terrain->is_levelled)
        for (size_t i = range.begin; i < range.end; i++)
            out.heights[i] = regions[out.regions[i]].height;
    if (terrain->is_levelled && out.water_depths)
        for (size_t i = range.begin; i < range.end; i++)
            out.water_depths[i] = vf_greater(terrain->options.sea_level - out.heights[i], 0);
    if (out.biomes)
        for (size_t i = range.begin; i < range.end; i++)
            out.biomes[i] = (uint8_t)vf_biome_at(terrain, out.regions[i], out.heights[i]);
}

static vf_status finish_layers(layer_job *work, vf_status status)
{
    if (status == VF_OK && work->layers.heights && work->layers.regions)
        vf_parallel_for(work->host, work->count, FINISHED_PER_RANGE, finish_pixels, work);
    vf_scratch_return(work->host, work->scratch);
    return status;
}

static vf_status probe(const vf_terrain *terrain, const vf_sample_points *samples)
{
    const vf_ground ground = vf_ground_of(terrain);
    // The device's copy is a cache, which the back end fills under its own lock.
    vf_device_copy *copy = terrain->is_planned ? (vf_device_copy *)&terrain->on_device : NULL;
    const vf_sampling sampling = {&ground, terrain->strokes.count, terrain->bins.count, copy,
                                  *samples};
    return vf_dispatch(terrain->context, &(vf_operation){VF_SAMPLE_GROUND, .sampling = sampling});
}

// Moving the points first hides the grown raster's pixels.
static vf_status locate_in_grown(const vf_terrain *terrain, vf_points points, vf_point *moved,
                                 uint32_t *regions)
{
    const vf_region_raster raster = {terrain->grown.data, vf_plan_grid(terrain), 0};
    const float inset = terrain->cell_size / 2;
    VF_TRY(vf_diagram_warp(terrain->diagram, points, moved));
    for (size_t i = 0; i < points.count; i++) {
        moved[i].x = vf_clamped(moved[i].x, inset, raster.grid.area.max_x - inset);
        moved[i].y = vf_clamped(moved[i].y, inset, raster.grid.area.max_y - inset);
    }
    return vf_regions_locate(terrain->context, &raster, (vf_points){&moved->x, points.count, 0},
                             regions);
}

vf_status vf_terrain_locate(const vf_terrain *terrain, vf_points points, uint32_t *regions)
{
    if (!terrain->options.has_organic_borders)
        return vf_diagram_locate(terrain->diagram, points, &(vf_fields){.regions = regions});

    vf_scratch *moved;
    VF_TRY(vf_scratch_borrow(&terrain->context->host, points.count, sizeof(vf_point), &moved));
    const vf_status status = locate_in_grown(terrain, points, moved->data, regions);
    vf_scratch_return(&terrain->context->host, moved);
    return status;
}

static vf_status locate_pixels(const layer_job *work, const vf_sample_points *samples,
                               vf_point *batch)
{
    uint32_t x = 0, y = 0;
    for (size_t first = 0; first < work->count; first += BATCH) {
        const size_t count = vf_smaller(BATCH, work->count - first);
        for (size_t i = 0; i < count; i++) {
            batch[i] = (vf_point){samples->xs[x], samples->ys[y]};
            if (++x < samples->width) continue;
            x = 0;
            y++;
        }
        VF_TRY(vf_terrain_locate(work->terrain, (vf_points){&batch->x, count, 0},
                                 work->layers.regions + first));
    }
    return VF_OK;
}

static bool is_rasterized(const vf_terrain *terrain, const vf_tile *tile)
{
    return !tile->is_at_vertices && !terrain->options.has_organic_borders;
}

static float place_of(const vf_tile *tile, double min, double max, size_t pixel, uint32_t size)
{
    const double i = (double)vf_smaller(pixel, size - 1);
    return vf_canonical((float)(tile->is_at_vertices ? min + i * (max - min) / (size - 1)
                                                     : min + (i + 0.5) * (max - min) / size));
}

static vf_status fill_tile(const layer_job *work, const vf_tile *tile)
{
    const vf_window window = tile->window;
    const vf_rect area = tile->grid.area;
    const size_t pitch = vf_round_up(window.width, VF_LANES);
    float *xs = work->places, *ys = xs + pitch;
    for (size_t i = 0; i < pitch; i++)
        xs[i] = place_of(tile, area.min_x, area.max_x, window.x + i, tile->grid.width);
    for (size_t i = 0; i < window.height; i++)
        ys[i] = place_of(tile, area.min_y, area.max_y, window.y + i, tile->grid.height);

    const vf_terrain_layers out = work->layers;
    const vf_sample_points samples = {
        xs,          ys,          window.width, window.height,   false,
        out.heights, out.weights, out.flows,    out.water_depths};
    if (out.heights) VF_TRY(probe(work->terrain, &samples));
    if (!out.regions) return VF_OK;
    if (!is_rasterized(work->terrain, tile))
        return locate_pixels(work, &samples, (vf_point *)(ys + window.height));

    vf_raster_options raster = vf_raster_options_default();
    raster.width = tile->grid.width;
    raster.height = tile->grid.height;
    raster.area = area;
    raster.window = window;
    return vf_diagram_rasterize(work->terrain->diagram, &raster,
                                &(vf_fields){.regions = out.regions});
}

// Checks a tile, and fills in its defaults.
static vf_status settle_tile(const vf_terrain *terrain, vf_tile *tile)
{
    const vf_host *host = &terrain->context->host;
    const uint32_t least = tile->is_at_vertices ? 2 : 1;
    if (vf_smaller(tile->grid.width, tile->grid.height) < least ||
        vf_larger(tile->grid.width, tile->grid.height) > VF_MAX_RASTER_SIDE)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the picture is %u by %u, but a side must be from %u to %u",
                       tile->grid.width, tile->grid.height, least, VF_MAX_RASTER_SIDE);

    if (vf_is_zero_rect(tile->grid.area))
        tile->grid.area = (vf_rect){0, 0, terrain->options.extent.x, terrain->options.extent.y};
    VF_TRY(vf_check_rect(host, "the tile's area", tile->grid.area));

    vf_window *window = &tile->window;
    if ((window->x | window->y | window->width | window->height) == 0)
        *window = (vf_window){0, 0, tile->grid.width, tile->grid.height};
    if (window->width == 0 || (uint64_t)window->x + window->width > tile->grid.width ||
        window->height == 0 || (uint64_t)window->y + window->height > tile->grid.height)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the window of %u by %u at (%u, %u) is empty or not inside %u by %u",
                       window->width, window->height, window->x, window->y, tile->grid.width,
                       tile->grid.height);
    if ((uint64_t)window->width * window->height > VF_MAX_PIXELS)
        return VF_FAIL(host, VF_ERROR_LIMIT, "the window of %u by %u has more than 2^32 pixels",
                       window->width, window->height);
    return VF_OK;
}

// All layers but the slopes and the normals.
static vf_status read_tile(const vf_terrain *terrain, const vf_tile *tile,
                           const vf_terrain_layers *out)
{
    const vf_window window = tile->window;
    const size_t count = (size_t)window.width * window.height;
    const size_t batch = is_rasterized(terrain, tile) ? 0 : vf_smaller(count, BATCH);
    const size_t places = vf_round_up(window.width, VF_LANES) + window.height + 2 * batch;
    layer_job work;
    VF_TRY(reserve_layers(terrain, out, count, places, &work));
    return finish_layers(&work, fill_tile(&work, tile));
}

static void store_gradient(const vf_terrain_layers *out, size_t i, float east, float north)
{
    const float square = east * east + north * north;
    if (out->slopes) out->slopes[i] = sqrtf(square);
    if (!out->normals) return;
    const float up = 1 / sqrtf(1 + square);
    out->normals[i] = (vf_normal){-east * up, -north * up, up};
}

// The heights of a window and of the pixels around it, as far as the picture has any.
typedef struct slope_job {
    vf_window window, padded;
    vf_point spacing;
    const float *heights;
    const vf_terrain_layers *out;
} slope_job;

// Central differences, which are one-sided at the picture's edge.
static void differentiate_rows(void *data, vf_range range)
{
    const slope_job *work = data;
    const vf_window window = work->window, padded = work->padded;
    const float across[] = {0, 1 / work->spacing.x, 0.5f / work->spacing.x};
    const float up[] = {0, 1 / work->spacing.y, 0.5f / work->spacing.y};
    for (size_t row = range.begin; row < range.end; row++) {
        const size_t y = row + window.y - padded.y, left = window.x - padded.x;
        const size_t south = y - (y > 0), north = y + (y + 1 < padded.height);
        const float *here = work->heights + y * padded.width;
        const float *below = work->heights + south * padded.width;
        const float *above = work->heights + north * padded.width;
        for (size_t x = left; x < left + window.width; x++) {
            const size_t west = x - (x > 0), east = x + (x + 1 < padded.width);
            store_gradient(work->out, row * window.width + x - left,
                           (here[east] - here[west]) * across[east - west],
                           (above[x] - below[x]) * up[north - south]);
        }
    }
}

static vf_status read_tile_slopes(const vf_terrain *terrain, const vf_tile *tile,
                                  const vf_terrain_layers *out)
{
    const vf_window window = tile->window;
    const vf_pixel_grid grid = tile->grid;
    vf_tile padded = *tile;
    padded.window.x -= window.x > 0;
    padded.window.y -= window.y > 0;
    padded.window.width += (uint32_t)((window.x > 0) + (window.x + window.width < grid.width));
    padded.window.height += (uint32_t)((window.y > 0) + (window.y + window.height < grid.height));
    const vf_point spacing = {
        (grid.area.max_x - grid.area.min_x) / (float)(grid.width - tile->is_at_vertices),
        (grid.area.max_y - grid.area.min_y) / (float)(grid.height - tile->is_at_vertices)};

    vf_host *host = &terrain->context->host;
    vf_scratch *heights;
    VF_TRY(vf_scratch_borrow(host, (size_t)padded.window.width * padded.window.height,
                             sizeof(float), &heights));
    const vf_status status =
        read_tile(terrain, &padded, &(vf_terrain_layers){.heights = heights->data});
    if (status == VF_OK)
        vf_parallel_for(host, window.height, SLOPE_ROWS_PER_RANGE, differentiate_rows,
                        &(slope_job){window, padded.window, spacing, heights->data, out});
    vf_scratch_return(host, heights);
    return status;
}

vf_status vf_terrain_tile(const vf_terrain *terrain, const vf_tile *tile,
                          const vf_terrain_layers *out)
{
    if (!terrain) return VF_FAIL_NULL("terrain");
    const vf_host *host = &terrain->context->host;
    if (!tile) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the tile is NULL");
    if (!out) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the layers to fill are NULL");
    vf_tile settled = *tile;
    VF_TRY(settle_tile(terrain, &settled));
    VF_TRY(read_tile(terrain, &settled, out));
    return out->slopes || out->normals ? read_tile_slopes(terrain, &settled, out) : VF_OK;
}

static vf_status fill_samples(const layer_job *work, vf_points points, size_t pitch)
{
    const vf_terrain_layers out = work->layers;
    float *xs = work->places, *ys = xs + pitch;
    for (size_t first = 0; out.heights && first < points.count; first += BATCH) {
        const size_t count = vf_smaller(BATCH, points.count - first);
        for (size_t i = 0; i < vf_round_up(count, VF_LANES); i++) {
            const vf_point point = vf_point_at(points, first + vf_smaller(i, count - 1));
            xs[i] = vf_canonical(point.x);
            ys[i] = vf_canonical(point.y);
        }
        VF_TRY(probe(work->terrain,
                     &(vf_sample_points){xs, ys, (uint32_t)count, 1, true, out.heights + first,
                                         out.weights ? out.weights + first : NULL,
                                         out.flows ? out.flows + first : NULL,
                                         out.water_depths ? out.water_depths + first : NULL}));
    }
    return out.regions ? vf_terrain_locate(work->terrain, points, out.regions) : VF_OK;
}

// All layers but the slopes and the normals.
static vf_status read_samples(const vf_terrain *terrain, vf_points points,
                              const vf_terrain_layers *out)
{
    const size_t pitch = vf_round_up(vf_smaller(points.count, BATCH), VF_LANES);
    layer_job work;
    VF_TRY(reserve_layers(terrain, out, points.count, 2 * pitch, &work));
    return finish_layers(&work, fill_samples(&work, points, pitch));
}

static vf_status read_sample_slopes(const vf_terrain *terrain, vf_points points,
                                    const vf_terrain_layers *out)
{
    const float step = SLOPE_CELLS * terrain->cell_size;
    for (size_t first = 0; first < points.count; first += SLOPES_AT_ONCE) {
        const size_t count = vf_smaller(SLOPES_AT_ONCE, points.count - first);
        vf_point around[4 * SLOPES_AT_ONCE];
        float heights[4 * SLOPES_AT_ONCE];
        for (size_t i = 0; i < count; i++) {
            const vf_point at = vf_point_at(points, first + i);
            around[4 * i] = (vf_point){at.x + step, at.y};
            around[4 * i + 1] = (vf_point){at.x - step, at.y};
            around[4 * i + 2] = (vf_point){at.x, at.y + step};
            around[4 * i + 3] = (vf_point){at.x, at.y - step};
        }
        VF_TRY(read_samples(terrain, (vf_points){&around->x, 4 * count, 0},
                            &(vf_terrain_layers){.heights = heights}));
        for (size_t i = 0; i < count; i++)
            store_gradient(out, first + i, (heights[4 * i] - heights[4 * i + 1]) / (2 * step),
                           (heights[4 * i + 2] - heights[4 * i + 3]) / (2 * step));
    }
    return VF_OK;
}

vf_status vf_terrain_sample(const vf_terrain *terrain, vf_points points,
                            const vf_terrain_layers *out)
{
    if (!terrain) return VF_FAIL_NULL("terrain");
    const vf_host *host = &terrain->context->host;
    VF_TRY(vf_check_points(host, "points", points, VF_MAX_AGENTS));
    for (size_t i = 0; i < points.count; i++) {
        const vf_point point = vf_point_at(points, i);
        if (!vf_is_point_in_range(point))
            return VF_FAIL(host, VF_ERROR_ARGUMENT,
                           "point %zu is (%g, %g), which is not finite or is beyond 2^50", i,
                           point.x, point.y);
    }
    if (points.count == 0) return VF_OK;
    if (!out) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the layers to fill are NULL");
    VF_TRY(read_samples(terrain, points, out));
    return out->slopes || out->normals ? read_sample_slopes(terrain, points, out) : VF_OK;
}
