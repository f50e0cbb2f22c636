#include "viewer/terrain/baker.h"

#include "bake/workers.h"

static bool report(void *user, double fraction)
{
    baker *const self = user;
    self->progress = fraction;
    host_wake(self->thread.host);
    return !self->is_stopped;
}

static bool run(void *data, io_error *error)
{
    baker *const self = data;
    vf_context *context = NULL;
    vf_terrain *terrain = NULL;
    bool ok = task_check(vf_context_create(&self->setup, &context), error) &&
              task_check(vf_terrain_create(context, &self->settings.world, &terrain), error);
    if (ok) bake_keep_derived(&self->settings, terrain);

    const bake_folder folder = {self->folder, &self->tiling};
    const bake_world world = {&self->tiling, context, terrain};
    const bake_shard all = {0, 1, .report = report, .user = self};
    ok = ok && bake_check_scale(&self->tiling, error) && bake_claim_folder(&folder, error) &&
         bake_write_shard(&folder, &world, all, vf_context_backend(context).threads, error) &&
         bake_finish_folder(&folder, &world, error);
    vf_terrain_destroy(terrain);
    vf_context_destroy(context);
    return ok;
}

bool baker_start(baker *self, scene_host *host, const bake_settings *settings, const char *folder)
{
    self->setup = task_context_options(host);
    self->settings = *settings;
    self->progress = 0;
    self->is_stopped = false;
    snprintf(self->folder, sizeof self->folder, "%s", folder);
    if (!bake_plan_tiles(&self->settings, &self->tiling, &host->call->error)) return false;
    task_start(&self->thread, host, run, self);
    return true;
}
