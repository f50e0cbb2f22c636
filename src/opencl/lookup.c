// Launches lookups and rasters: kernels/lookup.cl and kernels/jump_flood.cl.
#include "opencl/backend.h"
#include "opencl/parts.h"
#include "operation/grids.h"

enum {
    CELLS_PER_SITE = 32, // Most cells then lie inside one region.
    POINTS_TO_REPAY_A_CELL = 8,
    FEWEST_CELLS = 16,
    MOST_CELLS = 1025 * 1025, // The bounds' far sides take one more row and column.
    LIST_BYTES = VF_LIST_SIZE * sizeof(uint32_t),
    SEARCHES_FOR_A_CELL = 4,
    SEARCHES_FOR_A_BORDER = 4,
};

// What the launches of one call share.
typedef struct call {
    vf_run *run;
    const vf_snapshot *snapshot;
    vf_device_index index;
    const vf_device_fields *out;
    vf_array_view agents;
    cl_mem xs, ys, counts;
    vf_grid grid;
    cl_mem cells, lists, neighbours;
    vf_pixel_transform frame;
    cl_mem flooded; ///< NULL unless the regions come from a jump flood.
} call;

static size_t cell_limit(const call *job, size_t point_count)
{
    const size_t useful = CELLS_PER_SITE * (size_t)job->index.site_count + FEWEST_CELLS;
    const size_t affordable =
        vf_smaller(MOST_CELLS, job->run->device->max_buffer_size / LIST_BYTES);
    return vf_smaller(vf_smaller(useful, affordable), point_count / POINTS_TO_REPAY_A_CELL);
}

static double searches_per_point(const call *job)
{
    return vf_search_cost(job->index.site_count) *
           (vf_is_given(job->out->borders) ? SEARCHES_FOR_A_BORDER : 1);
}

static void fill_cells(const call *job, uint32_t count)
{
    const float unit = 1 / job->grid.scale;
    vf_parts parts = {count, 1,
                      .limit =
                          vf_launch_limit(job->run, SEARCHES_FOR_A_CELL * searches_per_point(job))};
    for (vf_part part; vf_next_part(job->run, &parts, &part);) {
#define CELL_ARGS                                                                                  \
    VF_TREE_ARGS(job->index, lookup_boxes), VF_ARG(job->grid), VF_ARG(unit), VF_ARG(part),         \
        VF_BUFFER(job->cells), VF_BUFFER(job->lists)
        if (job->neighbours)
            VF_LAUNCH(job->run, vf_kernel_for(&job->index, VF_FILL_BORDER_CELLS), part.count,
                      CELL_ARGS, VF_BUFFER(job->neighbours));
        else
            VF_LAUNCH(job->run, vf_kernel_for(&job->index, VF_FILL_CELLS), part.count, CELL_ARGS);
    }
}

// With no grid, every point asks the tree. Sites that stand still keep theirs from call to call.
static void require_grid(call *job, vf_rect area, size_t most_cells)
{
    if (most_cells < FEWEST_CELLS) return;
    job->grid = vf_grid_over(area, most_cells);
    const size_t count = (size_t)job->grid.columns * job->grid.rows;
    job->cells = vf_run_work_buffer(job->run, VF_CELLS, count * sizeof(cl_uint[4]));
    job->lists = vf_run_work_buffer(job->run, VF_LISTS, count * LIST_BYTES);
    if (vf_is_given(job->out->borders))
        job->neighbours = vf_run_work_buffer(job->run, VF_NEIGHBOURS, count * LIST_BYTES);

    vf_kept_grid *kept = &job->run->stream->grid;
    if (kept->snapshot == job->snapshot && (kept->has_neighbours || !job->neighbours) &&
        memcmp((const char *)&kept->layout, (const char *)&job->grid, sizeof job->grid) == 0)
        return;
    fill_cells(job, (uint32_t)count);
    *kept = (vf_kept_grid){job->snapshot, job->grid, job->neighbours != NULL};
}

#define FLOOD_ARGS(job)                                                                            \
    VF_BUFFER((job)->flooded), VF_ARG((job)->frame), VF_BUFFER((job)->index.sites),                \
        VF_ARG((job)->index.site_count)

static void jump_flood(call *job, const vf_canvas *canvas)
{
    vf_run *run = job->run;
    const size_t size = (size_t)canvas->width * canvas->height * sizeof(uint32_t);
    job->frame = canvas->flood_transform;
    job->flooded = vf_run_work_buffer(run, VF_PING, size);
    cl_mem next = vf_run_work_buffer(run, VF_PONG, size);
    vf_run_fill(run, job->flooded, VF_NO_REGION, size);
    VF_LAUNCH(run, VF_SEED_PIXELS, job->index.site_count, FLOOD_ARGS(job));

    uint32_t passes = canvas->flood_passes;
    for (int32_t step = vf_first_step(&job->frame); step > 0 && passes > 0; step /= 2, passes--) {
        vf_parts parts = {canvas->width, canvas->height, .limit = vf_launch_limit(run, 1)};
        for (vf_part part; vf_next_part(run, &parts, &part);)
            VF_LAUNCH(run, VF_FLOOD_PASS, part.count, FLOOD_ARGS(job), VF_ARG(part),
                      VF_BUFFER(job->xs), VF_BUFFER(job->ys), VF_ARG(step), VF_BUFFER(next));
        cl_mem flooded = next;
        next = job->flooded;
        job->flooded = flooded;
    }
}

static void answer_part(const call *job, vf_part part, vf_placement place)
{
    vf_run *run = job->run;
    const vf_device_fields *out = job->out;
    const vf_device_column agents =
        vf_run_input(run, VF_AGENTS, job->agents, part.left, part.count);
    cl_mem regions = vf_run_output(run, VF_REGIONS, out->regions, part.count);
    cl_mem distances = vf_run_output(run, VF_DISTANCES, out->distances, part.count);
    cl_mem borders = vf_run_output(run, VF_BORDERS, out->borders, part.count);
    cl_mem owners = vf_run_output(run, VF_OWNERS, out->owners, part.count);

#define TREE_ARGS VF_TREE_ARGS(job->index, lookup_boxes)
#define POINTS_ARGS                                                                                \
    VF_ARG(part), VF_COLUMN_ARGS(agents), VF_BUFFER(job->xs), VF_BUFFER(job->ys),                  \
        VF_BUFFER(job->index.noise)
#define FIELDS_ARGS                                                                                \
    VF_BUFFER(regions), VF_BUFFER(distances), VF_BUFFER(borders), VF_BUFFER(job->counts),          \
        VF_BUFFER(owners), VF_BUFFER(job->index.teams), VF_ARG(out->reach)

    if (job->flooded) {
        VF_LAUNCH(run, VF_READ_FLOOD, part.count, FLOOD_ARGS(job), POINTS_ARGS, FIELDS_ARGS);
    } else {
        const size_t tie_items = vf_groups(part.count, VF_MARKS_PER_ITEM);
        cl_mem marks = vf_run_work_buffer(run, VF_MARKS, tie_items * VF_MARKS_PER_ITEM);
        VF_LAUNCH(run, vf_kernel_for(&job->index, VF_LOCATE_POINTS), part.count, TREE_ARGS,
                  POINTS_ARGS, FIELDS_ARGS, VF_ARG(job->grid), VF_BUFFER(job->cells),
                  VF_BUFFER(job->lists), VF_BUFFER(marks));
        VF_LAUNCH(run, vf_kernel_for(&job->index, VF_SETTLE_POINTS), tie_items, TREE_ARGS,
                  POINTS_ARGS, FIELDS_ARGS, VF_BUFFER(marks));
    }
    if (borders)
        VF_LAUNCH(run, vf_kernel_for(&job->index, VF_MEASURE_BORDERS), part.count, TREE_ARGS,
                  POINTS_ARGS, VF_ARG(job->grid), VF_BUFFER(job->neighbours), VF_BUFFER(borders));

    vf_run_deliver(run, out->regions, regions, place);
    vf_run_deliver(run, out->distances, distances, place);
    vf_run_deliver(run, out->borders, borders, place);
    vf_run_deliver(run, out->owners, owners, place);
}

static void answer(const call *job, uint32_t width, uint32_t height, size_t pitch)
{
    vf_run *run = job->run;
    const vf_device_fields *out = job->out;
    const vf_array_view arrays[] = {job->agents, out->regions, out->distances, out->borders,
                                    out->owners};
    size_t bytes = 0;
    for (size_t i = 0; i < VF_COUNT_OF(arrays); i++) bytes += vf_bytes_moved(run, arrays[i]);

    vf_parts parts = {width, height, pitch,
                      .limit = vf_chunk_limit(run, searches_per_point(job), bytes)};
    for (vf_part part; vf_next_part(run, &parts, &part);) {
        if (!job->counts) vf_run_next_chunk(run); // Two queues may not write one buffer at once.
        answer_part(job, part, vf_placement_of(&parts, part));
    }
}

void vf_opencl_locate(vf_run *run, vf_snapshot *snapshot, vf_array_view agents, size_t count,
                      const vf_device_fields *out)
{
    call job = {run, snapshot, vf_require_index(run, snapshot), out, agents, .grid.scale = 1};
    const uint32_t site_count = job.index.site_count;
    job.counts = vf_run_output(run, VF_COUNTS, out->counts, site_count);
    if (job.counts) vf_run_fill(run, job.counts, 0, site_count * sizeof(uint32_t));
    // The lists of cells that hold several sites each would be no faster than the tree.
    const size_t most_cells = cell_limit(&job, count);
    if (most_cells >= site_count / 2) require_grid(&job, snapshot->busy_area, most_cells);

    answer(&job, (uint32_t)count, 1, count);
    vf_run_deliver(run, out->counts, job.counts, (vf_placement){0, site_count, 1, site_count});
}

void vf_opencl_rasterize(vf_run *run, vf_snapshot *snapshot, const vf_canvas *canvas,
                         const vf_device_fields *out)
{
    const uint32_t width = canvas->width, height = canvas->height;
    call job = {run, snapshot, vf_require_index(run, snapshot), out, .grid.scale = 1};
    job.xs = vf_run_upload(run, &run->channel->buffers[VF_XS], canvas->xs, width * sizeof(float));
    job.ys = vf_run_upload(run, &run->channel->buffers[VF_YS], canvas->ys, height * sizeof(float));
    if (canvas->method == VF_METHOD_JUMP_FLOOD) {
        jump_flood(&job, canvas);
    } else {
        const vf_rect area = {canvas->xs[0], canvas->ys[0], canvas->xs[width - 1],
                              canvas->ys[height - 1]};
        require_grid(&job, vf_grown_box(area, vf_noise_margin(&snapshot->noise)),
                     cell_limit(&job, (size_t)width * height));
    }
    answer(&job, width, height, canvas->row_stride);
}
