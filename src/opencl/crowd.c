// Launches a crowd's step: kernels/crowd.cl.
#include "base/memory.h"
#include "base/tasks.h"
#include "opencl/backend.h"

enum {
    CELLS_PER_UPLOAD = 1 << 16,
    CELLS_PER_RANGE = 1 << 11,
    CELL_BYTES = VF_QUARTERS * sizeof(vf_aim),
    SEARCHES_PER_AGENT = 8, // As much work as an agent's step in a dense crowd.
};

// Some rows of a flood's stale cells.
typedef struct aims_job {
    const vf_guide *guide;
    vf_cell_xy first;
    size_t width;
    vf_aim *aims;
} aims_job;

static void find_aims(void *data, vf_range range)
{
    const aims_job *job = data;
    for (size_t i = range.begin; i < range.end; i++) {
        const vf_cell_xy place = {job->first.x + (int32_t)(i % job->width),
                                  job->first.y + (int32_t)(i / job->width)};
        for (uint32_t quarter = 0; quarter < VF_QUARTERS; quarter++)
            job->aims[VF_QUARTERS * i + quarter] =
                job->guide->aim_from(job->guide->field, place, quarter);
    }
}

static void upload_aims(vf_run *run, aims_job job, size_t rows, cl_mem table, size_t table_pitch)
{
    vf_parallel_for(run->threads, rows * job.width, CELLS_PER_RANGE, find_aims, &job);
    const size_t region[3] = {job.width * CELL_BYTES, rows, 1}, start[3] = {0, 0, 0};
    const size_t corner[3] = {(size_t)job.first.x * CELL_BYTES, (size_t)job.first.y, 0};
    cl_mem fresh = vf_run_upload(run, &run->channel->buffers[VF_AIMS], job.aims, rows * region[0]);
    VF_STEP(run, clEnqueueCopyBufferRect, run->channel->queue, fresh, table, start, corner, region,
            region[0], 0, table_pitch, 0, 0, NULL, NULL);
}

static cl_mem require_aims(vf_run *run, vf_host *host, const vf_guide *guide, vf_wall_layout map)
{
    const size_t pitch = (size_t)map.width * CELL_BYTES;
    cl_mem table = vf_run_reserve(run, guide->on_device->buffers, pitch * (size_t)map.height);
    if (guide->on_device->is_current || !table) return table;

    const vf_cell_rect stale = *guide->stale;
    const int32_t width = vf_cell_rect_width(stale), most_rows = CELLS_PER_UPLOAD / width;
    vf_scratch *scratch;
    const size_t most_cells = vf_smaller((size_t)map.width * (size_t)map.height, CELLS_PER_UPLOAD);
    if (vf_scratch_borrow(host, most_cells, CELL_BYTES, &scratch) != VF_OK) {
        VF_NOTE_FAILURE(&run->outcome, VF_ERROR_MEMORY, "out of memory for a flood's aims");
        return table;
    }
    for (vf_cell_xy first = stale.min; first.y <= stale.max.y; first.y += most_rows)
        upload_aims(run, (aims_job){guide, first, (size_t)width, scratch->data},
                    (size_t)vf_min_int(most_rows, stale.max.y + 1 - first.y), table, pitch);
    vf_scratch_return(host, scratch);
    vf_run_note_filled(run, guide->on_device);
    return table;
}

static cl_mem require_walls(vf_run *run, const vf_crowd_ground *ground)
{
    vf_device_copy *copy = ground->walls_on_device;
    if (!copy) return NULL;
    if (!copy->is_current) {
        vf_run_upload(run, copy->buffers, ground->walls.words,
                      ground->word_count * sizeof(uint32_t));
        vf_run_note_filled(run, copy);
    }
    return copy->buffers[0].memory;
}

// What the launches of one step share.
typedef struct step {
    vf_device_column columns[VF_CROWD_COLUMN_COUNT];
    uint32_t count, block_count, leaves;
    float seconds;
    cl_mem blocks, boxes, first_fault;
} step;

static void gather_agents(vf_run *run, const step *work, const vf_device_crowd *crowd)
{
    const vf_device_column *columns = work->columns;
    const uint32_t places = work->block_count * VF_AGENTS_PER_BLOCK;
    cl_mem records = vf_sort_points(
        run, (vf_device_sites){columns[VF_POSITIONS], .active = columns[VF_ACTIVE], work->count});
    VF_LAUNCH(run, VF_GATHER_AGENTS, places, VF_BUFFER(records), VF_ARG(work->count),
              VF_ARG(places), VF_COLUMN_ARGS(columns[VF_POSITIONS]),
              VF_COLUMN_ARGS(columns[VF_VELOCITIES]), VF_COLUMN_ARGS(columns[VF_WANTED]),
              VF_COLUMN_ARGS(columns[VF_GOALS]), VF_COLUMN_ARGS(columns[VF_RADII]),
              VF_COLUMN_ARGS(columns[VF_SPEEDS]), VF_COLUMN_ARGS(columns[VF_ACTIVE]),
              VF_COLUMN_ARGS(columns[VF_HOLDING]), VF_ARG(crowd->radius), VF_ARG(crowd->speed),
              VF_ARG(crowd->time), VF_ARG(work->seconds), VF_BUFFER(work->blocks),
              VF_BUFFER(work->first_fault));
}

static void follow_floods(vf_run *run, const step *work, const vf_crowd_ground *ground)
{
    for (uint32_t flood = 0; flood < ground->guide_count; flood++) {
        cl_mem aims = require_aims(run, ground->host, &ground->guides[flood], ground->walls.layout);
        VF_LAUNCH(run, VF_FOLLOW_FLOOD, work->count, VF_BUFFER(work->blocks), VF_ARG(work->count),
                  VF_COLUMN_ARGS(work->columns[VF_FLOOD_IDS]), VF_ARG(flood),
                  VF_ARG(ground->walls.layout), VF_BUFFER(aims), VF_ARG(work->seconds));
    }
}

static void fit_tree(vf_run *run, const step *work)
{
    uint32_t width = work->leaves;
    do {
        const uint32_t span = (uint32_t)vf_smaller(width, run->stream->tile_size / 2);
        VF_LAUNCH_GROUPS(run, VF_FIT_AGENT_TREE, width / span, VF_BUFFER(work->blocks),
                         VF_ARG(work->block_count), VF_ARG(work->leaves), VF_ARG(width),
                         VF_ARG(span), VF_ARG(work->seconds), VF_BUFFER(work->boxes));
        width /= span;
    } while (width > 1);
}

static void move_agents(vf_run *run, const step *work, const vf_crowd_ground *ground,
                        vf_device_column positions, vf_device_column velocities)
{
    cl_mem walls = require_walls(run, ground);
    const float inverse_seconds = 1 / work->seconds;
    const uint32_t limit = (uint32_t)vf_launch_limit(run, SEARCHES_PER_AGENT);
    for (uint32_t first = 0; first < work->count; first += limit) {
        const uint32_t end = (uint32_t)vf_smaller(first + limit, work->count);
        VF_LAUNCH(run, VF_MOVE_AGENTS, end - first, VF_BUFFER(work->blocks), VF_ARG(first),
                  VF_ARG(end), VF_BUFFER(work->boxes), VF_ARG(work->leaves),
                  VF_ARG(ground->walls.layout), VF_BUFFER(walls), VF_ARG(work->seconds),
                  VF_ARG(inverse_seconds), VF_BUFFER(work->first_fault), VF_COLUMN_ARGS(positions),
                  VF_COLUMN_ARGS(velocities));
    }
}

void vf_opencl_step_crowd(vf_run *run, const vf_device_crowd *crowd, cl_mem first_fault)
{
    if (!first_fault) first_fault = vf_run_work_buffer(run, VF_MARKS, sizeof(uint32_t));
    vf_run_fill(run, first_fault, VF_NO_FAULT, sizeof(uint32_t));
    const uint32_t count = crowd->count;
    if (count == 0) return;

    step work = {.count = count,
                 (uint32_t)vf_groups(count, VF_AGENTS_PER_BLOCK),
                 vf_leaves_for(count, VF_AGENTS_PER_BLOCK),
                 crowd->seconds,
                 .first_fault = first_fault};
    for (vf_crowd_column i = 0; i < VF_CROWD_COLUMN_COUNT; i++)
        work.columns[i] = vf_run_input(run, (vf_work_buffer)(VF_CROWD_COLUMNS + (int)i),
                                       crowd->columns[i], 0, count);
    work.blocks = vf_run_work_buffer(run, VF_BLOCKS, work.block_count * sizeof(vf_agent_block));
    work.boxes = vf_run_work_buffer(run, VF_BOXES, 2 * sizeof(vf_rect) * work.leaves);

    gather_agents(run, &work, crowd);
    follow_floods(run, &work, &crowd->ground);
    fit_tree(run, &work);
    if (!crowd->motions) {
        move_agents(run, &work, &crowd->ground, work.columns[VF_POSITIONS],
                    work.columns[VF_VELOCITIES]);
        return;
    }
    const vf_array_view motions = vf_results_in(crowd->motions, NULL, sizeof(vf_motion));
    cl_mem results = vf_run_output(run, VF_MOTIONS, motions, count);
    vf_device_column positions = {results, {0, sizeof(vf_motion), sizeof(vf_point)}},
                     velocities = positions;
    velocities.span.start = offsetof(vf_motion, velocity);
    move_agents(run, &work, &crowd->ground, positions, velocities);
    vf_run_deliver(run, motions, results, (vf_placement){0, count, 1, count});
}
