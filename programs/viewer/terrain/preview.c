#include "viewer/terrain/preview.h"

#include "io/progress.h"

#include <math.h>

enum {
    DRAFT_PLAN_SIZE = 160,
    DRAFT_REGIONS = 48, // Along a side, at most.
    DRAFT_TOWNS = 64,   // Their roads take most of the time.
    DRAFT_QUADS = 640,
};

static clipmap_demand for_draft(clipmap_demand demand)
{
    if (demand.quads <= DRAFT_QUADS) return demand;
    demand.least_line = fmaxf(demand.least_line * DRAFT_QUADS / (float)demand.quads, 1);
    demand.quads = DRAFT_QUADS;
    return demand;
}

// The new land comes with every level, so that it replaces the old in one frame.
static bool run_plan(void *data, io_error *error)
{
    plan_job *const job = data;
    bool ok =
        ground_create(&job->land, &job->setup, &job->source.settings, job->source.path, error);
    job->detail.world = job->land.plan.options;
    level_spec spec;
    for (level *next; ok && (next = clipmap_next_level(&job->detail, job->demand, &spec));)
        ok = level_fill(next, &job->land, spec, error);
    return ok;
}

static bool run_level(void *data, io_error *error)
{
    level_job *const job = data;
    return level_fill(&job->made, job->land, job->made.spec, error);
}

static void start_plan(preview *self, plan_job *job, scene_host *host, const world_source *source,
                       clipmap_demand demand)
{
    *job = (plan_job){.setup = task_context_options(host),
                      .source = *source,
                      .request = self->request,
                      .demand = demand};
    if (job == &self->draft) {
        vf_terrain_options *const world = &job->source.settings.world;
        world->plan_size = DRAFT_PLAN_SIZE;
        if (world->town_count != VF_SOME_TOWNS && world->town_count > DRAFT_TOWNS)
            world->town_count = DRAFT_TOWNS;
        if (world->region_size > 0)
            world->region_size =
                fmaxf(world->region_size, sqrtf(world->extent.x * world->extent.y) / DRAFT_REGIONS);
        job->demand = for_draft(demand);
    }
    task_start(&job->thread, host, run_plan, job);
}

static void discard(ground *land, clipmap *detail)
{
    clipmap_free(detail);
    ground_free(land);
}

static void adopt(preview *self, plan_job *job, scene_host *host)
{
    discard(&self->land, &self->detail);
    self->land = job->land;
    self->detail = job->detail;
    job->land = (ground){0};
    job->detail = (clipmap){0};
    for (size_t i = 0; i < TERRAIN_LEVELS; i++)
        self->detail.levels[i].version = host_next_version(host);
    self->has_land = true;
    self->is_draft = job == &self->draft;
    self->shown_request = job->request;
    if (job->request == self->request)
        *(self->is_draft ? &self->draft_seconds : &self->full_seconds) =
            io_seconds_now() - self->request_time;
}

static bool report(const task *thread, scene_host *host)
{
    if (thread->has_failed) host->call->error = thread->error;
    return !thread->has_failed;
}

// A draft may fail where the full plan does not, as when its coarse coast drowns a town.
static bool collect_plan(preview *self, plan_job *job, scene_host *host)
{
    if (!task_collect(&job->thread, host->is_measuring)) return true;
    if (!job->thread.has_failed && job->request >= self->shown_request) adopt(self, job, host);
    discard(&job->land, &job->detail);
    return job == &self->draft || job->request != self->request || report(&job->thread, host);
}

static bool collect_level(level_job *job, scene_host *host)
{
    if (!task_collect(&job->thread, host->is_measuring)) return true;
    if (!report(&job->thread, host)) return false;
    const level replaced = *job->place;
    *job->place = job->made;
    job->place->version = host_next_version(host);
    job->made = replaced;
    return true;
}

static void start_work(preview *self, scene_host *host, const world_source *source,
                       clipmap_demand demand)
{
    const bake_settings *const settings = &source->settings;
    const bool wants_draft = self->draft.request != self->request && !host->is_measuring &&
                             !settings->is_outdated && settings->world.plan_size > DRAFT_PLAN_SIZE;
    if (self->draft.thread.is_busy) return; // It has the processor to itself, as far as it can.
    if (wants_draft) {
        start_plan(self, &self->draft, host, source, demand);
        return;
    }
    if (self->full.request != self->request && !self->full.thread.is_busy)
        start_plan(self, &self->full, host, source, demand);

    level_job *const job = &self->refining;
    if (!self->has_land || job->thread.is_busy) return;
    job->land = &self->land;
    job->place = clipmap_next_level(&self->detail, self->is_draft ? for_draft(demand) : demand,
                                    &job->made.spec);
    if (job->place) task_start(&job->thread, host, run_level, job);
}

bool preview_update(preview *self, scene_host *host, const world_source *source,
                    clipmap_demand demand)
{
    if (self->version != source->version) {
        self->version = source->version;
        self->request++;
        self->request_time = io_seconds_now();
        self->draft_seconds = self->full_seconds = 0;
    }
    bool ok = true;
    do {
        // The land cannot be replaced while a level is being filled from it.
        ok = collect_level(&self->refining, host) &&
             (self->refining.thread.is_busy ||
              (collect_plan(self, &self->draft, host) && collect_plan(self, &self->full, host)));
        if (ok) start_work(self, host, source, demand);
        self->is_behind = self->draft.thread.is_busy || self->full.thread.is_busy ||
                          self->refining.thread.is_busy;
    } while (ok && self->is_behind && host->is_measuring);
    return ok;
}

void preview_free(preview *self)
{
    task_collect(&self->refining.thread, true);
    task_collect(&self->draft.thread, true);
    task_collect(&self->full.thread, true);
    level_free(&self->refining.made);
    discard(&self->draft.land, &self->draft.detail);
    discard(&self->full.land, &self->full.detail);
    discard(&self->land, &self->detail);
}
