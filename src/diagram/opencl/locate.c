// Lookups on the device: lists for the cells of a grid, then the agents in chunks.
#include "base/input.h"
#include "diagram/frames.h"
#include "diagram/opencl/tiles.h"
#include "diagram/snapshot.h"

enum {
    LIST_ROOM = 24,
    LIST_SIZE = 3 * LIST_ROOM * sizeof(float),
    AGENTS_TO_REPAY_A_CELL = 4,
    FEWEST_CELLS = 16
};

// A grid with no cells sends every agent to the tree.
static vf_grid grid_for(const vf_run *run, const vf_snapshot *snapshot, size_t agent_count)
{
    const size_t sites = snapshot->site_count;
    const size_t affordable =
        vf_smaller((128 * sites + (3800u << 10)) / LIST_SIZE, vf_launch_limit(run, LIST_SIZE));
    const size_t useful =
        vf_smaller(4 * sites + FEWEST_CELLS, agent_count / AGENTS_TO_REPAY_A_CELL);
    const size_t cells = vf_smaller(affordable, useful);
    if (cells < vf_larger(sites / 2, FEWEST_CELLS)) return (vf_grid){.scale = 1};
    return vf_grid_over(snapshot->busy_area, cells);
}

static vf_tiles queue_cells(vf_run *run, const vf_device_index *index, const vf_grid *grid,
                            float *lines)
{
    vf_tiles cells = {.columns = grid->columns, .rows = grid->rows, .room = LIST_ROOM};
    if (grid->columns == 0) return cells;

    float *xs = vf_tile_edges_x(&cells, lines), *ys = vf_tile_edges_y(&cells, lines);
    for (int64_t i = 0; i <= grid->columns; i++)
        xs[i] = vf_grid_line(grid, grid->origin_x, i << grid->cell_bits);
    for (int64_t i = 0; i <= grid->rows; i++)
        ys[i] = vf_grid_line(grid, grid->origin_y, i << grid->cell_bits);
    vf_queue_tiles(run, index, lines, &cells);
    return cells;
}

// `staged` has room for the agents if they are in memory and not packed already.
static cl_mem bring_agents(vf_run *run, vf_device_points agents, size_t first, uint32_t count,
                           vf_point *staged)
{
    cl_mem buffer = vf_run_work_buffer(run, VF_AGENTS, count * sizeof(vf_point));
    if (agents.buffer) {
        vf_queue_packing(run, agents, first, count, buffer);
        return buffer;
    }
    const vf_points part = vf_points_from(agents.points, first, count);
    for (size_t i = 0; staged && i < count; i++) staged[i] = vf_point_at(part, i);
    vf_run_upload(run, buffer, staged ? &staged->x : part.xy, count * sizeof(vf_point));
    return buffer;
}

void vf_opencl_locate(vf_run *run, vf_snapshot *snapshot, vf_device_points agents,
                      const vf_targets *out)
{
    const size_t agent_count = agents.points.count;
    const vf_grid grid = grid_for(run, snapshot, agent_count);
    const size_t limit =
        vf_smaller(vf_launch_limit(run, sizeof(vf_point)),
                   vf_run_chunk_limit(run, sizeof(vf_point) + vf_result_size(out)));
    const size_t chunk = vf_smaller(agent_count, limit / VF_LANES * VF_LANES);
    const bool needs_staging = !agents.buffer && vf_stride_of(agents.points) != sizeof(vf_point);
    const size_t line_count = vf_tile_lines_size(grid.columns, grid.rows);
    float *lines = vf_run_staging(run, line_count + (needs_staging ? 2 * chunk : 0), sizeof(float));
    if (!lines) return;
    vf_point *staged = needs_staging ? (vf_point *)(lines + line_count) : NULL;

    const vf_device_index *index = vf_device_index_require(run, snapshot, VF_HAS_TREE);
    const vf_tiles cells = queue_cells(run, index, &grid, lines);
    for (size_t first = 0; first < agent_count && run->status == VF_OK; first += chunk) {
        vf_run_next_chunk(run);
        const uint32_t count = (uint32_t)vf_smaller(chunk, agent_count - first);
        const vf_items items = vf_items_for(vf_groups(count, VF_LANES));
        cl_mem points = bring_agents(run, agents, first, count, staged);
        const vf_cl_fields results = vf_result_buffers(run, out, vf_round_up(count, VF_LANES));
        VF_LAUNCH(run, VF_LOCATE_AGENTS, items, VF_TREE_ARGS(index), VF_ARG(snapshot->noise),
                  VF_BUFFER(points), VF_ARG(count), VF_ARG(grid), VF_BUFFER(cells.lists),
                  VF_BUFFER(cells.counts), VF_ARG(cells.room), VF_BUFFER(results.regions));
        if (results.distances || results.borders)
            VF_LAUNCH(run, VF_MEASURE_AGENTS, items, VF_TREE_ARGS(index), VF_ARG(snapshot->noise),
                      VF_BUFFER(points), VF_ARG(count), VF_BUFFER(results.regions),
                      VF_BUFFER(results.distances), VF_BUFFER(results.borders));
        vf_send_results(run, results, out, first, (vf_rows){count, 1, count, chunk});
    }
}
