#include "diagram/opencl/tiles.h"

#include "diagram/frames.h"

cl_mem vf_queue_flood(vf_run *run, const vf_device_index *index, vf_frame frame, uint32_t pitch,
                      vf_centres centres, uint32_t passes)
{
    const size_t count = (size_t)pitch * frame.height;
    cl_mem known = vf_run_work_buffer(run, VF_PING, count * sizeof(uint32_t));
    cl_mem next = vf_run_work_buffer(run, VF_PONG, count * sizeof(uint32_t));
    vf_run_fill(run, known, VF_NO_REGION, count * sizeof(uint32_t));
    VF_LAUNCH(run, VF_PLANT_SITES, vf_items_for(index->shape.site_count), VF_TREE_ARGS(index),
              VF_BUFFER(known), VF_ARG(pitch), VF_ARG(frame));

    for (int32_t step = vf_first_step(&frame); step > 0 && passes > 0; step /= 2, passes--) {
        VF_LAUNCH(run, VF_FLOOD_PASS, vf_items_for(count / VF_LANES), VF_TREE_ARGS(index),
                  VF_BUFFER(known), VF_ARG(pitch), VF_ARG(frame), VF_BUFFER(centres.xs),
                  VF_BUFFER(centres.ys), VF_ARG(centres.first_y), VF_ARG(step), VF_BUFFER(next));
        cl_mem flooded = next;
        next = known;
        known = flooded;
    }
    return known;
}

// The lines are the columns' centres, padded to whole lanes, the rows' centres, and then the edges.
static size_t centre_count(size_t columns, size_t rows)
{
    return vf_round_up(columns, VF_LANES) + rows;
}

size_t vf_tile_lines_size(size_t columns, size_t rows)
{
    return centre_count(columns, rows) + columns + 1 + rows + 1;
}

float *vf_tile_edges_x(const vf_tiles *tiles, float *lines)
{
    return lines + centre_count(tiles->columns, tiles->rows);
}

float *vf_tile_edges_y(const vf_tiles *tiles, float *lines)
{
    return vf_tile_edges_x(tiles, lines) + tiles->columns + 1;
}

static void place_centres(const float *edges, size_t count, size_t padded, float *centres)
{
    for (size_t i = 0; i < padded; i++)
        centres[i] = i < count ? vf_canonical(0.5f * (edges[i] + edges[i + 1])) : 0;
}

void vf_queue_tiles(vf_run *run, const vf_device_index *index, float *lines, vf_tiles *tiles)
{
    const uint32_t columns = tiles->columns, rows = tiles->rows;
    const uint32_t pitch = (uint32_t)vf_round_up(columns, VF_LANES);
    const float *xs = vf_tile_edges_x(tiles, lines), *ys = vf_tile_edges_y(tiles, lines);
    place_centres(xs, columns, pitch, lines);
    place_centres(ys, rows, rows, lines + pitch);
    const size_t lines_size = vf_tile_lines_size(columns, rows) * sizeof(float);
    cl_mem uploaded = vf_run_work_buffer(run, VF_TILE_LINES, lines_size);
    vf_run_upload(run, uploaded, lines, lines_size);

    const vf_frame frame =
        vf_frame_over((vf_rect){xs[0], ys[0], xs[columns], ys[rows]}, columns, rows);
    cl_mem anchors = vf_queue_flood(run, index, frame, pitch,
                                    (vf_centres){uploaded, uploaded, pitch}, VF_ALL_PASSES);

    const size_t count = (size_t)columns * rows;
    tiles->lists = vf_run_work_buffer(run, VF_TILE_LISTS, count * 3 * tiles->room * sizeof(float));
    tiles->counts = vf_run_work_buffer(run, VF_TILE_COUNTS, count * sizeof(uint32_t));
    const uint32_t first_edge = (uint32_t)(xs - lines);
    VF_LAUNCH(run, VF_GATHER_TILES, vf_items_for(count), VF_TREE_ARGS(index), VF_BUFFER(anchors),
              VF_ARG(pitch), VF_ARG(frame), VF_BUFFER(uploaded), VF_ARG(first_edge),
              VF_ARG(tiles->margin), VF_BUFFER(tiles->lists), VF_BUFFER(tiles->counts),
              VF_ARG(tiles->room));
}
