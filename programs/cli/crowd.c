#include "cli/commands.h"
#include "cli/navigation.h"
#include "cli/output.h"
#include "draw/tracks.h"
#include "io/agents.h"
#include "io/array.h"
#include "io/npy.h"

#include <math.h>

#define MAX_STEPS 0x1p24
#define MAX_POSITIONS 0x1p34

static const app_option map_option = {
    .name = "map",
    .placeholder = "MAP",
    .help = "the walls of a Moving AI .map or a PNG, or the costs of a .npy array",
    .file = APP_READS_FILE,
};

static const app_option seconds_option = {
    .name = "seconds",
    .placeholder = "T",
    .help = "how long the crowd walks, to the nearest whole step",
    .parse = app_parse_numbers,
    .max = MAX_STEPS * VF_MAX_CROWD_SCALE,
};

static const app_option step_option = {
    .name = "step",
    .placeholder = "DT",
    .help = "the seconds in a step (default: 0.1)",
    .parse = app_parse_numbers,
    .min = VF_MIN_CROWD_SCALE,
    .max = VF_MAX_CROWD_SCALE,
};

static const app_option leave_option = {
    .name = "leave",
    .help = "take an agent out once it is within its radius of its goal",
};

/// Zero-initialise it, and free its members even after a failure.
typedef struct crowd_job {
    double step_seconds;
    uint32_t step_count;
    io_agents table;
    io_frame frame;
    cli_map level; ///< On open ground it has only a context.
    cli_agent *agents;
    cli_navigation navigation;
    size_t left_count;
    uint32_t last_leaving_step;

    vf_point *row; ///< One step of an array, or NULL for a picture.
    draw_tracks tracks;
} crowd_job;

static bool is_picture(const char *path)
{
    return io_has_extension(path, ".png") || io_has_extension(path, ".svg");
}

static bool check_files(app_call *call)
{
    const char *const path = app_text_or(call, &cli_output_option, NULL);
    if (!path) return APP_USAGE_ERROR(call, "crowd needs -o FILE, ending in .npy, .png or .svg");
    const bool is_piped = strcmp(path, "-") == 0;
    if (!is_piped && !is_picture(path) && !io_has_extension(path, ".npy"))
        return APP_USAGE_ERROR(call, "-o \"%s\" must end in .npy, .png or .svg", path);
    return (!is_piped || cli_check_raster_path(call)) &&
           app_check_standard_input(call, call->operands[0], app_text_or(call, &map_option, NULL));
}

static bool count_steps(app_call *call, crowd_job *job)
{
    if (!app_given(call, &seconds_option)) return APP_USAGE_ERROR(call, "crowd needs --seconds T");
    job->step_seconds = app_number_or(call, &step_option, 0.1);
    const double count = round(app_number_or(call, &seconds_option, 0) / job->step_seconds);
    if (count > MAX_STEPS)
        return APP_USAGE_ERROR(call, "--seconds and --step make %.0f steps, past the limit of %.0f",
                               count, MAX_STEPS);
    job->step_count = (uint32_t)count;
    return true;
}

static bool open_ground(app_call *call, crowd_job *job)
{
    const double positions = (double)job->table.count * (job->step_count + 1);
    if (positions > MAX_POSITIONS)
        return APP_USAGE_ERROR(call, "%zu agents for %u steps are past the limit of 2^34 positions",
                               job->table.count, job->step_count);
    const char *const path = app_text_or(call, &map_option, NULL);
    if (path && !cli_read_map(call, &job->level, path)) return false;
    for (size_t id = 0; job->level.file.costs && id < job->table.count; id++)
        if (job->table.at[id].radius > VF_MAX_UNIT_RADIUS)
            return IO_FAIL(&call->error, "%s has a radius past the limit of %g on a map of costs",
                           io_name_agent(&job->table, id).message, VF_MAX_UNIT_RADIUS);
    return app_create_context(call, VF_CROWD_KERNELS, positions, &job->level.context) &&
           (!path || cli_build_map(call, &job->level));
}

// On open ground, the starts and the goals choose the frame as sites do.
static bool choose_frame(app_call *call, crowd_job *job)
{
    const vf_map_options grid = job->level.file.grid;
    job->frame.bounds = (vf_rect){0, 0, (float)grid.width, (float)grid.height};
    if (job->level.map) return true;

    const size_t count = 2 * job->table.count;
    io_points ends = {.at = io_new_array(&call->error, count, sizeof(io_point)), .count = count};
    for (size_t id = 0; ends.at && id < job->table.count; id++) {
        ends.at[2 * id] = job->table.at[id].start;
        ends.at[2 * id + 1] = job->table.at[id].goal;
    }
    const bool ok = ends.at && io_choose_frame(&ends, NULL, &job->frame, &call->error);
    io_free_points(&ends);
    return ok;
}

static bool place_agents(app_call *call, crowd_job *job)
{
    job->agents = io_new_array(&call->error, job->table.count, sizeof *job->agents);
    if (!job->agents) return false;
    for (size_t id = 0; id < job->table.count; id++) {
        const io_agent *const given = &job->table.at[id];
        const vf_point goal = io_round_point(given->goal, &job->frame);
        job->agents[id] = (cli_agent){.position = io_round_point(given->start, &job->frame),
                                      .goal = goal,
                                      .radius = (float)given->radius,
                                      .speed = (float)given->speed,
                                      .is_active = true,
                                      .flood = CLI_NO_FLOOD,
                                      .destination = goal};
    }
    job->navigation = (cli_navigation){&job->level, job->agents, .count = job->table.count};
    return !job->level.map || cli_start_navigation(call, &job->navigation);
}

static bool has_arrived(const cli_agent *agent)
{
    return cli_distance(agent->position, agent->goal) <= agent->radius;
}

static void take_out_arrivals(crowd_job *job, uint32_t step)
{
    for (size_t id = 0; id < job->table.count; id++) {
        cli_agent *const agent = &job->agents[id];
        if (!agent->is_active || !has_arrived(agent)) continue;
        agent->is_active = false;
        job->left_count++;
        job->last_leaving_step = step;
    }
}

static bool move_agents(app_call *call, crowd_job *job, uint32_t step)
{
    if (job->left_count == job->table.count) return true;
    cli_agent *const agents = job->agents;
    const vf_crowd crowd = {.count = job->table.count,
                            .positions = VF_FLOAT_COLUMN(agents, position.x),
                            .velocities = VF_FLOAT_COLUMN(agents, velocity.x),
                            .radii = VF_FLOAT_COLUMN(agents, radius),
                            .speeds = VF_FLOAT_COLUMN(agents, speed),
                            .wanted = VF_FLOAT_COLUMN(agents, wanted.x),
                            .goals = VF_FLOAT_COLUMN(agents, destination.x),
                            .active = VF_COLUMN(agents, is_active),
                            .map = job->navigation.flood_map,
                            .floods = job->navigation.floods,
                            .flood_count = job->navigation.flood_count,
                            .flood_ids = VF_COLUMN(agents, flood)};
    const float seconds = (float)job->step_seconds;
    return (!crowd.map || cli_navigate(call, &job->navigation, &crowd, seconds)) &&
           app_check(call,
                     vf_crowd_step(job->level.context, &crowd, step * job->step_seconds, seconds));
}

static bool write_row(app_call *call, const crowd_job *job, io_output *output)
{
    const io_point origin = job->frame.origin;
    for (size_t id = 0; id < job->table.count; id++) {
        const vf_point at = job->agents[id].position;
        job->row[id] = job->agents[id].is_active
                           ? (vf_point){(float)(origin.x + at.x), (float)(origin.y + at.y)}
                           : (vf_point){NAN, NAN};
    }
    return io_output_write(output, job->row, job->table.count * sizeof *job->row, &call->error);
}

static bool extend_tracks(app_call *call, crowd_job *job)
{
    for (size_t id = 0; id < job->table.count; id++)
        if (job->agents[id].is_active &&
            !draw_extend_track(&job->tracks, id, job->agents[id].position, &call->error))
            return false;
    return true;
}

static bool simulate(app_call *call, crowd_job *job, io_output *output)
{
    for (uint32_t step = 0; step <= job->step_count; step++) {
        io_progress_show(&output->progress, step / (job->step_count + 1.0));
        if (step > 0 && !move_agents(call, job, step)) return false;
        if (!(job->row ? write_row(call, job, output) : extend_tracks(call, job))) return false;
        if (app_given(call, &leave_option)) take_out_arrivals(job, step);
    }
    return true;
}

static bool write_array(app_call *call, crowd_job *job, io_output *output)
{
    job->row = io_new_array(&call->error, job->table.count, sizeof *job->row);
    return job->row &&
           io_npy_write_header(output, "<f4", job->step_count + 1, (uint32_t)job->table.count, 2,
                               &call->error) &&
           simulate(call, job, output);
}

static bool write_picture(app_call *call, crowd_job *job, bool is_png, io_output *output)
{
    const size_t count = job->table.count;
    draw_track *const at = io_new_array(&call->error, count, sizeof *at);
    if (!at) return false;
    for (size_t id = 0; id < count; id++)
        at[id] = (draw_track){.goal = job->agents[id].goal, .radius = job->agents[id].radius};
    job->tracks =
        (draw_tracks){job->level.map ? &job->level.file : NULL, job->frame.bounds, at, count};
    return simulate(call, job, output) &&
           draw_all_tracks(&job->tracks, is_png, output, &call->error);
}

static bool write_file(app_call *call, crowd_job *job)
{
    const char *const path = app_text_or(call, &cli_output_option, "-");
    io_output output;
    if (!io_output_open(&output, path, &call->error)) return false;
    const bool ok = is_picture(path)
                        ? write_picture(call, job, io_has_extension(path, ".png"), &output)
                        : write_array(call, job, &output);
    return io_output_close(&output, ok, &call->error);
}

static void report(const app_call *call, const crowd_job *job)
{
    size_t arrived_count = 0, barred_count = 0, first_barred = 0;
    for (size_t id = 0; id < job->table.count; id++) {
        const cli_agent *const agent = &job->agents[id];
        if (has_arrived(agent))
            arrived_count++;
        else if (cli_distance(agent->destination, agent->goal) > 0 && barred_count++ == 0)
            first_barred = id;
    }
    if (barred_count > 0)
        app_warn("%s has no route to its goal; such agents go as near as they can (%zu of %zu)",
                 io_name_agent(&job->table, first_barred).message, barred_count, job->table.count);

    fprintf(stderr, "After %g s, %zu of %zu agents %s", job->step_count * job->step_seconds,
            arrived_count, job->table.count,
            app_given(call, &leave_option) ? "have left" : "are within their radius of their goal");
    if (job->left_count > 0)
        fprintf(stderr, ", the last at %g s", job->last_leaving_step * job->step_seconds);
    fputs(".\n", stderr);
}

static bool run(app_call *call)
{
    crowd_job job = {.agents = NULL};
    const bool ok =
        check_files(call) && count_steps(call, &job) &&
        io_read_agents(call->operands[0], app_dialect(call), &job.table, &call->error) &&
        open_ground(call, &job) && choose_frame(call, &job) && place_agents(call, &job) &&
        write_file(call, &job);
    if (ok) report(call, &job);
    draw_free_tracks(&job.tracks);
    free(job.row);
    cli_destroy_navigation(&job.navigation);
    free(job.agents);
    cli_destroy_map(&job.level);
    io_free_agents(&job.table);
    return ok;
}

const app_command cli_crowd = {
    .name = "crowd",
    .synopsis = "AGENTS [--map MAP] --seconds T -o FILE [OPTION...]",
    .summary = "Walks a table of agents, x,y,goal_x,goal_y, to their goals without collisions, as "
               "an array or a picture",
    .example = "voroflood crowd people.csv --map hall.map --seconds 120 --leave -o tracks.png",
    .min_operands = 1,
    .max_operands = 1,
    .options = {&map_option, &seconds_option, &step_option, &leave_option, APP_DIALECT_OPTIONS,
                CLI_COMMON_OPTIONS},
    .run = run,
};
