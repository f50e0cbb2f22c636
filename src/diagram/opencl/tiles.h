// Candidate lists on the device. A jump flood over a coarse grid of tiles gives each tile an
// anchor, and each then gathers its list from the tree. The flood's errors cost time, and never an
// answer.
#ifndef VF_DIAGRAM_OPENCL_TILES_H
#define VF_DIAGRAM_OPENCL_TILES_H

#include "diagram/opencl/program.h"

/// Where a flood's pixel centres are: runs of floats in device buffers.
typedef struct vf_centres {
    cl_mem xs, ys;
    uint32_t first_y; ///< The xs start at 0, and are padded to the flood's pitch.
} vf_centres;

/// Queues at most `passes` passes of a jump flood, and returns the buffer that it ends in.
cl_mem vf_queue_flood(vf_run *run, const vf_device_index *index, vf_frame frame, uint32_t pitch,
                      vf_centres centres, uint32_t passes);

/// Tiles and their lists. Tile (i, j) is the box from edge i to edge i + 1 along x, and so on.
typedef struct vf_tiles {
    uint32_t columns, rows;
    float margin;  ///< Added around each box.
    uint32_t room; ///< In each list.
    cl_mem lists, counts;
} vf_tiles;

/// How many floats of host memory a grid of tiles needs.
size_t vf_tile_lines_size(size_t columns, size_t rows);

/// Where in that memory the caller writes the `columns + 1` and `rows + 1` edges.
float *vf_tile_edges_x(const vf_tiles *tiles, float *lines);
float *vf_tile_edges_y(const vf_tiles *tiles, float *lines);

/// Queues the making of `tiles->lists` and `tiles->counts`.
void vf_queue_tiles(vf_run *run, const vf_device_index *index, float *lines, vf_tiles *tiles);

#endif
