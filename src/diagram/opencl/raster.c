// Rasters on the device, exact or by the classic jump flood.
#include "diagram/frames.h"
#include "diagram/opencl/tiles.h"
#include "diagram/snapshot.h"

// A part of the canvas as the device holds it, padded to whole tiles.
typedef struct sheet {
    vf_window part;
    uint32_t pitch, rows;
    cl_mem xs, ys;
} sheet;

static sheet upload_sheet(vf_run *run, const vf_canvas *canvas, vf_window part)
{
    sheet made = {.part = part,
                  .pitch = (uint32_t)vf_round_up(part.width, VF_TILE_SIDE),
                  .rows = (uint32_t)vf_round_up(part.height, VF_TILE_SIDE)};
    made.xs = vf_run_work_buffer(run, VF_XS, made.pitch * sizeof(float));
    made.ys = vf_run_work_buffer(run, VF_YS, made.rows * sizeof(float));
    vf_run_upload(run, made.xs, canvas->xs + part.x, made.pitch * sizeof(float));
    vf_run_upload(run, made.ys, canvas->ys + part.y, made.rows * sizeof(float));
    return made;
}

// One raster call.
typedef struct painting {
    vf_run *run;
    const vf_snapshot *snapshot;
    const vf_canvas *canvas;
    const vf_targets *out;
} painting;

static void measure_and_send(const painting *call, const sheet *pixels, vf_cl_fields results)
{
    const vf_window part = pixels->part;
    const size_t stride = call->canvas->row_stride;
    if (results.distances || results.borders)
        VF_LAUNCH(call->run, VF_MEASURE_PIXELS,
                  vf_items_for((size_t)pixels->pitch * part.height / VF_LANES),
                  VF_TREE_ARGS(&call->snapshot->device), VF_ARG(call->snapshot->noise),
                  VF_BUFFER(pixels->xs), VF_BUFFER(pixels->ys), VF_ARG(pixels->pitch),
                  VF_ARG(part.height), VF_BUFFER(results.regions), VF_BUFFER(results.distances),
                  VF_BUFFER(results.borders));
    vf_send_results(call->run, results, call->out, part.y * stride + part.x,
                    (vf_rows){part.width, part.height, pixels->pitch, stride});
}

// Room for the lists of nearly all tiles, if the sites are spread evenly. The rest use the tree.
static uint32_t list_room(const vf_snapshot *snapshot, const vf_canvas *canvas)
{
    const vf_rect area = snapshot->busy_area;
    const double margins = 2.0 * vf_noise_margin(&snapshot->noise);
    const double tile_area = (margins + canvas->xs[VF_TILE_SIDE] - canvas->xs[0]) *
                             (margins + canvas->ys[VF_TILE_SIDE] - canvas->ys[0]);
    const double whole_area = ((double)area.max_x - area.min_x) * ((double)area.max_y - area.min_y);
    const double sites_a_tile =
        snapshot->site_count * (tile_area < whole_area ? tile_area / whole_area : 1);
    return (uint32_t)vf_round_up((size_t)fmin(32 + 10 * sites_a_tile, VF_MAX_TILE_ROOM), VF_LANES);
}

static void rasterize_part(const painting *call, vf_window part, uint32_t room, float *lines)
{
    vf_run *run = call->run;
    const vf_snapshot *snapshot = call->snapshot;
    const vf_canvas *canvas = call->canvas;
    vf_run_next_chunk(run);
    const sheet pixels = upload_sheet(run, canvas, part);
    vf_tiles tiles = {.columns = pixels.pitch / VF_TILE_SIDE,
                      .rows = pixels.rows / VF_TILE_SIDE,
                      .margin = vf_noise_margin(&snapshot->noise),
                      .room = room};
    float *xs = vf_tile_edges_x(&tiles, lines), *ys = vf_tile_edges_y(&tiles, lines);
    for (size_t i = 0; i <= tiles.columns; i++) xs[i] = canvas->xs[part.x + i * VF_TILE_SIDE];
    for (size_t i = 0; i <= tiles.rows; i++) ys[i] = canvas->ys[part.y + i * VF_TILE_SIDE];
    vf_queue_tiles(run, &snapshot->device, lines, &tiles);

    const size_t count = (size_t)pixels.pitch * pixels.rows;
    const vf_cl_fields results = vf_result_buffers(run, call->out, count);
    const vf_items items = {count / VF_LANES, VF_TILE_ITEMS};
    VF_LAUNCH(run, VF_SCAN_TILES, items, VF_TREE_ARGS(&snapshot->device), VF_ARG(snapshot->noise),
              VF_BUFFER(pixels.xs), VF_BUFFER(pixels.ys), VF_ARG(pixels.pitch),
              VF_BUFFER(tiles.lists), VF_BUFFER(tiles.counts), VF_ARG(room),
              VF_BUFFER(results.regions));
    measure_and_send(call, &pixels, results);
}

static void rasterize(const painting *call)
{
    vf_run *run = call->run;
    const vf_canvas *canvas = call->canvas;
    const uint32_t room = list_room(call->snapshot, canvas);
    const size_t tile_pixels = VF_TILE_SIDE * VF_TILE_SIDE;
    const size_t most_pixels =
        vf_smaller(vf_launch_limit(run, sizeof(float) * vf_groups(3 * room, tile_pixels)),
                   vf_run_chunk_limit(run, vf_result_size(call->out)));
    const size_t most_tiles = vf_larger(most_pixels / tile_pixels, 1);
    const size_t columns =
        vf_larger(vf_smaller(vf_groups(canvas->width, VF_TILE_SIDE), most_tiles), 1);
    const size_t rows = vf_smaller(vf_groups(canvas->height, VF_TILE_SIDE), most_tiles / columns);
    float *lines = vf_run_staging(run, vf_tile_lines_size(columns, rows), sizeof(float));

    const uint32_t width = (uint32_t)columns * VF_TILE_SIDE, height = (uint32_t)rows * VF_TILE_SIDE;
    for (uint32_t y = 0; y < canvas->height; y += height) {
        for (uint32_t x = 0; x < canvas->width && run->status == VF_OK; x += width) {
            const vf_window part = {x, y, (uint32_t)vf_smaller(width, canvas->width - x),
                                    (uint32_t)vf_smaller(height, canvas->height - y)};
            rasterize_part(call, part, room, lines);
        }
    }
}

static void jump_flood(const painting *call)
{
    vf_run *run = call->run;
    const vf_snapshot *snapshot = call->snapshot;
    const vf_canvas *canvas = call->canvas;
    const sheet pixels =
        upload_sheet(run, canvas, (vf_window){0, 0, canvas->width, canvas->height});
    cl_mem known = vf_queue_flood(run, &snapshot->device, canvas->flood_frame, pixels.pitch,
                                  (vf_centres){pixels.xs, pixels.ys, 0}, canvas->flood_passes);

    const size_t count = (size_t)pixels.pitch * canvas->height;
    vf_cl_fields results = vf_result_buffers(run, call->out, count);
    if (snapshot->noise.octave_count == 0)
        results.regions = known;
    else
        VF_LAUNCH(run, VF_SAMPLE_FLOOD, vf_items_for(count / VF_LANES),
                  VF_TREE_ARGS(&snapshot->device), VF_BUFFER(known), VF_ARG(pixels.pitch),
                  VF_ARG(canvas->flood_frame), VF_ARG(snapshot->noise), VF_BUFFER(pixels.xs),
                  VF_BUFFER(pixels.ys), VF_BUFFER(results.regions));
    measure_and_send(call, &pixels, results);
}

void vf_opencl_paint(vf_run *run, vf_snapshot *snapshot, const vf_canvas *canvas,
                     const vf_targets *out)
{
    vf_device_index_require(run, snapshot, VF_HAS_TREE);
    (canvas->method == VF_METHOD_EXACT ? rasterize
                                       : jump_flood)(&(painting){run, snapshot, canvas, out});
}
