#include "app/context.h"
#include "bake/manifest.h"
#include "bake/ranks.h"
#include "bake/workers.h"
#include "cli/bake_options.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "io/number.h"

// A pixel of terrain is as much work as this many lookups.
#define POINTS_PER_PIXEL 4

static bool parse_shard(const app_option *option, app_value *value, io_error *reason)
{
    io_text rest = io_text_of(value->text);
    uint64_t index = 0, count = 0;
    if (!io_parse_whole(io_take_item(&rest, '/'), &index) || !io_parse_whole(rest, &count) ||
        index >= count || (double)count > option->max)
        return IO_FAIL(reason, "must be I/N, with N from 1 to %.0f and I from 0 to N - 1",
                       option->max);
    value->numbers[0] = (double)index;
    value->numbers[1] = (double)count;
    return true;
}

static const app_option shard_option = {
    .name = "shard",
    .placeholder = "I/N",
    .help = "bake only share I of N, counted from 0",
    .parse = parse_shard,
    .max = BAKE_MAX_TILES,
};

typedef struct bake {
    app_call *call;
    bake_settings settings;
    bake_tiling tiling;
    bake_folder folder;
    vf_context *context;
    vf_terrain *terrain;
} bake;

static bake_world world_of(const bake *job)
{
    return (bake_world){&job->tiling, job->context, job->terrain};
}

// Settings that the engine cannot take are wrong usage.
static bool suits_engine(bake *job, bool is_suitable)
{
    if (!is_suitable) job->call->failure = APP_WRONG_USAGE;
    return is_suitable;
}

static bool plan_world(bake *job)
{
    if (!app_check(job->call, vf_terrain_create(job->context, &job->settings.world, &job->terrain)))
        return false;
    bake_keep_derived(&job->settings, job->terrain);
    return true;
}

// Ranks split their shard's tiles between them.
static bake_shard shard_of(const app_call *call, bake_ranks ranks)
{
    const app_value *shard = app_given(call, &shard_option);
    const uint64_t index = shard ? (uint64_t)shard->numbers[0] : 0;
    const uint64_t count = shard ? (uint64_t)shard->numbers[1] : 1;
    return (bake_shard){index + count * ranks.own, count * ranks.count,
                        .shows_progress = ranks.own == 0};
}

// The ranks on one machine, and shards that may be, spread over its GPUs.
static bool create_context(bake *job, bake_ranks ranks)
{
    const app_value *shard = app_given(job->call, &shard_option);
    vf_context_options options = app_context_options(job->call);
    options.device_offset = ranks.local + (shard ? (uint32_t)shard->numbers[0] : 0);
    const double pixels = (double)job->settings.width * job->settings.height;
    return app_create_context_with(
        job->call, options, VF_TERRAIN_KERNELS,
        pixels * POINTS_PER_PIXEL / (double)shard_of(job->call, ranks).step, &job->context);
}

static bool bake_own_shard(bake *job, bake_ranks ranks)
{
    app_call *call = job->call;
    if (!cli_read_bake_settings(call, &job->settings) ||
        !suits_engine(job, bake_plan_tiles(&job->settings, &job->tiling, &call->error)) ||
        !create_context(job, ranks) || !plan_world(job) ||
        !suits_engine(job, bake_check_scale(&job->tiling, &call->error)))
        return false;
    const bake_world world = world_of(job);
    return bake_claim_folder(&job->folder, &call->error) &&
           bake_write_shard(&job->folder, &world, shard_of(call, ranks),
                            vf_context_backend(job->context).threads, &call->error);
}

static const char *const import_advice[] = {
    [BAKE_PLAIN] = "To import them",
    [BAKE_UNITY] =
        "Copy " BAKE_UNITY_SCRIPT " into Assets/Editor, and use Tools > Import Voroflood "
        "Bake. Or, by hand",
    [BAKE_UNREAL] = "To import them",
    [BAKE_GODOT] = "Put the folder in a project, and open " BAKE_GODOT_SCENE ". Or, by hand",
};

// The process that finds every tile present finishes the bake. If two do, they write the same
// bytes.
static bool finish(bake *job)
{
    uint32_t missing = 0;
    for (uint32_t index = 0; index < job->tiling.count; index++)
        missing += !bake_folder_has_tile(&job->folder, index);
    if (missing > 0) {
        fprintf(stderr, "This shard is done. %u of %u tiles are left to the others.\n", missing,
                job->tiling.count);
        return true;
    }
    const bake_world world = world_of(job);
    if (!bake_finish_folder(&job->folder, &world, &job->call->error)) return false;

    fprintf(stderr,
            "The bake is complete: %s/" BAKE_MANIFEST_NAME " lists its %u by %u tiles. %s:\n",
            job->folder.path, job->tiling.columns, job->tiling.rows,
            import_advice[job->settings.preset]);
    fflush(stderr);
    io_error *error = &job->call->error;
    io_output output;
    return io_output_open(&output, NULL, error) &&
           io_output_close(&output, bake_print_import(&output, &job->tiling, error), error);
}

static bool run(app_call *call)
{
    bake job = {.call = call, .settings = bake_default_settings()};
    job.folder = (bake_folder){app_text_or(call, &cli_output_option, NULL), &job.tiling};
    if (!job.folder.path)
        return APP_USAGE_ERROR(call, "bake needs -o DIR, the folder for its files");

    bake_ranks ranks;
    if (!bake_join_ranks(app_given(call, &shard_option), &ranks, &call->error)) return false;
    const bool is_baked = bake_own_shard(&job, ranks);
    const bool are_all_baked = bake_leave_ranks(ranks, is_baked);
    bool ok = is_baked;
    if (is_baked && (ranks.own == 0 || !ranks.mpi))
        ok = are_all_baked ? finish(&job) : IO_FAIL(&call->error, "another rank has failed");

    vf_terrain_destroy(job.terrain);
    vf_context_destroy(job.context);
    bake_free_settings(&job.settings);
    return ok;
}

const app_command cli_bake = {
    .name = "bake",
    .synopsis = "-o DIR --size WxH [OPTION...]",
    .summary = "Bakes a terrain into tiles for a game engine, with a map of it",
    .example = "voroflood bake -o world --size 4097x4097 --seed 7 --preset unity",
    .options = {CLI_BAKE_SETTINGS, &shard_option, CLI_COMMON_OPTIONS},
    .run = run,
};
