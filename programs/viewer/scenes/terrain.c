// A world in 3D, with the settings that bake it.
#include "bake/folder.h"
#include "bake/manifest.h"
#include "bake/sketch.h"
#include "viewer/core/saving.h"
#include "viewer/editor/editor.h"
#include "viewer/terrain/baker.h"
#include "viewer/terrain/names.h"
#include "viewer/terrain/settings_panel.h"

#include <math.h>

enum {
    QUAD_STEP = 256, // So that a window that is being resized keeps its levels.
    MAX_QUADS = 2048
};

static const double clearance = 0.03; // Of the eye over the ground, in distances to the focus.

typedef struct terrain_view {
    scene base;
    list source; // One world_source, in a list so that undo brings it back.
    list loaded; // The bake_settings of every file so far, which own the arrays that others share.
    scene_file file;
    preview shown;
    orbit_camera orbit;
    bool shows_names, shows_rivers, shows_roads;
    baker baking;
    uint64_t baked_revision;
} terrain_view;

static const world_source *source_of(const terrain_view *self)
{
    return self->source.items;
}

static bool write_sketches(void *state, const char *path, io_error *error)
{
    return bake_keep_sketches(path, &source_of(state)->settings, error);
}

static bool write_settings(void *state, const char *path, io_output *output, io_error *error)
{
    const bake_settings *const settings = &source_of(state)->settings;
    return settings->is_outdated
               ? IO_FAIL(error,
                         "cannot write %s: no settings now give this earlier generator's land",
                         path)
               : bake_write_settings(output, settings, error);
}

static void start(void *state)
{
    terrain_view *const self = state;
    self->base.edits.edited[0] = &self->source;
    self->base.cam.world = (vf_rect){0, 0, 1, 1};
    self->orbit.flat = &self->base.cam;
    self->shows_names = self->shows_rivers = self->shows_roads = true;
    self->file = (scene_file){"settings", &self->source,  write_settings,
                              self,       write_sketches, .path = "terrain.json"};
    self->base.files[0] = &self->file;
    self->base.is_in_metres = self->base.is_in_3d = true;
}

static void replace_source(terrain_view *self, world_source source, bool has_new_land)
{
    if (self->source.items) history_push(&self->base.edits);
    if (has_new_land) source.version = host_next_version(self->base.host);
    list_assign(&self->source, &source, sizeof source);
    scene_mark_changed(&self->base);
}

static bool load(void *state, const document *file)
{
    terrain_view *const self = state;
    world_source source = {.settings = panel_default_settings(BAKE_PLAIN)};
    memcpy(source.path, file->path, sizeof source.path);
    if (file->kind != DOCUMENT_NONE &&
        !bake_read_manifest(file->path, &source.settings, &self->base.host->call->error)) {
        bake_free_settings(&source.settings);
        return false;
    }
    LIST_PUSH(self->loaded, bake_settings) = source.settings;
    replace_source(self, source, true);

    // Saving is not to suggest replacing a bake's own files.
    const char *const slash = strrchr(file->path, '/');
    const char *const name = slash ? slash + 1 : file->path;
    const bool is_own =
        *name && strcmp(name, BAKE_MANIFEST_NAME) != 0 && strcmp(name, BAKE_CLAIM_NAME) != 0;
    scene_file_loaded(&self->file, is_own ? file->path : NULL);
    return true;
}

// Baking

static void on_folder(void *state, const char *folder)
{
    terrain_view *const self = state;
    scene_host *const host = self->base.host;
    self->baked_revision = self->base.revision;
    host_notify(host, "%s", "");
    if (!baker_start(&self->baking, host, &source_of(self)->settings, folder))
        host_show_error(host);
}

// A bake holds its settings, so they are then saved.
static void collect_bake(terrain_view *self, scene_host *host)
{
    if (!task_collect(&self->baking.thread, false)) return;
    if (self->baking.thread.has_failed) {
        host->call->error = self->baking.thread.error;
        host_show_error(host);
        return;
    }
    if (self->baked_revision == self->base.revision) scene_file_loaded(&self->file, NULL);
    host_notify(host, "The bake is complete. %s/world.json lists its tiles.", self->baking.folder);
}

static void bake_controls(terrain_view *self)
{
    baker *const baking = &self->baking;
    if (baking->thread.is_busy) {
        if (ui_button("Stop", 'x')) baking->is_stopped = true;
        ui_progress(baking->progress);
    } else if (!source_of(self)->settings.is_outdated && ui_button("Bake", 'b')) {
        ui_ask_text("Bake into the folder:", *baking->folder ? baking->folder : "world", on_folder,
                    self);
    }
}

static void controls(void *state)
{
    terrain_view *const self = state;
    scene_host *const host = self->base.host;
    ui_heading("VIEW");
    ui_switch("Overhead", 't', &self->orbit.is_overhead);
    self->base.is_in_3d = !self->orbit.is_overhead;
    ui_switch("Names", 'a', &self->shows_names);
    ui_switch("Rivers", 'v', &self->shows_rivers);
    ui_switch("Roads", 'r', &self->shows_roads);

    world_source source = *source_of(self);
    const bool takes_seed = ui_button("New seed", 'n');
    bake_controls(self);
    settings_change change = SETTINGS_KEPT;
    if (source.settings.is_outdated)
        ui_text(COLOUR_FAINT, "This bake is an earlier generator's, and is shown from its tiles. A "
                              "new seed makes other land with its settings.");
    else
        change = settings_panel(host, &source.settings, self->shown.land.terrain);
    if (takes_seed) {
        source.settings.world.seed++;
        source.settings.is_outdated = false;
        change = SETTINGS_NEW_LAND;
    }
    if (change == SETTINGS_KEPT) return;
    replace_source(self, source, change == SETTINGS_NEW_LAND);
    host_notify(host, "%s", "");
}

// The view

// Returns whether a place in the window shows the world. The open sea round it sets `found` too.
static bool find_ground(const terrain_view *self, screen_point at, vec3 *found)
{
    const projection view = orbit_projection(&self->orbit);
    const ray line = ray_through(&view, at);
    const double depth = clipmap_cast(&self->shown.detail, line);
    if (!isfinite(depth)) return false;
    *found = ray_point(line, depth);
    return clipmap_has(&self->shown.detail, *found);
}

static void navigate(void *state, const event *input)
{
    terrain_view *const self = state;
    const camera *const cam = &self->base.cam;
    if (!self->shown.has_land) return;
    orbit_frame(&self->orbit, self->shown.detail.world.sea_level);
    vec3 point = {cam->centre_x, cam->centre_y, self->orbit.focus_height};
    if (input->kind == EVENT_SCROLL) {
        find_ground(self, input->at, &point);
        orbit_zoom(&self->orbit, point, pow(ZOOM_PER_NOTCH, input->scroll));
    } else if (self->orbit.is_overhead || (input->held != BUTTON_RIGHT && !input->has_shift)) {
        orbit_pan(&self->orbit, input->before, input->at);
    } else {
        orbit_turn(&self->orbit, input->before, input->at);
        return;
    }
    const screen_point middle = {(cam->view.left + cam->view.right) / 2,
                                 (cam->view.top + cam->view.bottom) / 2};
    if (find_ground(self, middle, &point)) orbit_focus_on(&self->orbit, point);
}

static projection frame_view(terrain_view *self)
{
    camera *const cam = &self->base.cam;
    const vf_terrain_options *const world = &self->shown.detail.world;
    const vf_rect bounds = {0, 0, world->extent.x, world->extent.y};
    if (!same_rect(bounds, cam->world)) cam->is_placed = false;
    cam->world = bounds;
    camera_frame(cam, cam->view);
    orbit_frame(&self->orbit, world->sea_level);

    const projection view = orbit_projection(&self->orbit);
    const double lowest =
        clipmap_height_at(&self->shown.detail, view.eye) + clearance * view.distance;
    self->orbit.focus_height += fmax(lowest - view.eye.z, 0);
    return orbit_projection(&self->orbit);
}

static clipmap_demand demand_of(const terrain_view *self, screen window)
{
    const camera *const cam = &self->base.cam;
    const double points = fmax(cam->view.right - cam->view.left, cam->view.bottom - cam->view.top);
    const double quads =
        fmin(ceil(1.25 * points * window.density / QUAD_STEP) * QUAD_STEP, MAX_QUADS);
    // The foreground needs the most detail.
    const projection view = orbit_projection(&self->orbit);
    const vec3 nearer = ray_point((ray){view.eye, view.forward}, 0.72 * view.distance);
    return (clipmap_demand){{(float)nearer.x, (float)nearer.y},
                            cam->is_placed ? (float)(points / cam->zoom) : INFINITY,
                            (uint32_t)quads,
                            (float)fmax(ceil(2.5 * quads / points) / 2, 1),
                            self->shows_rivers,
                            self->shows_roads};
}

// A draft's places are not those of the bake, so they go unnamed.
static bool has_names(const terrain_view *self)
{
    return !self->shown.is_draft;
}

static void show_progress(const preview *shown, scene_host *host)
{
    const vf_terrain_plan *const plan = &shown->land.plan;
    const char *const state = shown->shown_request != shown->request ? "Earlier settings"
                              : shown->is_draft                      ? "A draft"
                              : shown->is_behind                     ? "Adding detail"
                                                                     : "In full";
    host_add_fact(host, "", COLOUR_TEXT, "%s: seed %u, %zu towns", state, plan->options.seed,
                  plan->town_count);
    if (shown->draft_seconds > 0)
        host_add_fact(host, "draft after", COLOUR_TEXT, "%.2f s", shown->draft_seconds);
    if (shown->full_seconds > 0)
        host_add_fact(host, "plan after", COLOUR_TEXT, "%.2f s", shown->full_seconds);
}

static bool show_pointed_ground(const terrain_view *self, scene_host *host)
{
    vec3 point;
    if (!find_ground(self, host->pointer, &point)) return true;
    const vf_point at = {(float)point.x, (float)point.y};
    ground_sample found;
    if (!TIMED(host, STAGE_TERRAIN, ground_at(&self->shown.land, at, &found)))
        return IO_FAIL(&host->call->error, "%s", vf_last_error());

    const vf_terrain_plan *const plan = &self->shown.land.plan;
    const vf_terrain_region *const region =
        has_names(self) && found.region < plan->region_count ? &plan->regions[found.region] : NULL;
    if (region) host_add_fact(host, "", COLOUR_GOLD, "%s, region %u", region->name, found.region);
    host_add_fact(host, "at", COLOUR_TEXT, "%.0f m E, %.0f m N", at.x, at.y);
    host_add_fact(host, "height", COLOUR_TEXT, "%.1f m", found.height);
    if (found.water_depth > 0)
        host_add_fact(host, "water", COLOUR_TEXT, "%.1f m deep", found.water_depth);
    if (found.biome < VF_BIOME_COUNT)
        host_add_fact(host, "biome", COLOUR_TEXT, "%s", vf_biome_name((vf_biome)found.biome));
    // A region on the coast has one feature, which is only that of its site.
    const vf_terrain_feature *const feature =
        region && region->feature != VF_NO_REGION ? &plan->features[region->feature] : NULL;
    if (feature && (feature->kind == VF_FEATURE_ISLAND) == (found.water_depth == 0))
        host_add_fact(host, "part of", COLOUR_TEXT, "%s", feature->name);
    if (region && region->realm < plan->realm_count)
        host_add_fact(host, "realm", COLOUR_TEXT, "%s", plan->realms[region->realm].name);
    return true;
}

static bool show(void *state)
{
    terrain_view *const self = state;
    scene_host *const host = self->base.host;
    preview *const shown = &self->shown;
    collect_bake(self, host);
    const bool ok = preview_update(shown, host, source_of(self), demand_of(self, host->window));
    if (host->is_measuring) profiler_resume(&host->timings); // Planning is no part of a frame.
    if (!shown->has_land) {
        if (shown->is_behind) host_add_fact(host, "", COLOUR_TEXT, "Planning the world");
        return ok;
    }

    const projection view = frame_view(self);
    host->layers.terrain = clipmap_layer(&shown->detail, &view);
    draw_places(&host->shapes, &view, shown, self->shows_roads,
                self->shows_names && has_names(self));
    show_progress(shown, host);
    return (!host->is_pointing || show_pointed_ground(self, host)) && ok;
}

static void legend(void *state)
{
    (void)state;
    for (vf_cover cover = 0; cover < VF_COVER_COUNT; cover++)
        ui_swatch(rgba_of(level_cover_colour(cover)), vf_cover_name(cover));
    ui_swatch(rgba_of(LEVEL_TOWN), "town");
    const rgba water[] = {rgba_of(LEVEL_SHALLOW_WATER), rgba_of(LEVEL_DEEP_WATER)};
    ui_ramp(water, COUNT_OF(water), "shallow", "deep");
}

static void search(void *state, const char *query)
{
    const terrain_view *const self = state;
    named_place found;
    for (uint32_t id = 0; has_names(self) && place_at(&self->shown.land.plan, id, &found); id++)
        if (name_contains(found.name, query) &&
            !host_add_match(self->base.host, id, "%s, %s", found.name, found.kind))
            return;
}

static void pick(void *state, uint32_t id)
{
    terrain_view *const self = state;
    camera *const cam = &self->base.cam;
    named_place found;
    if (!has_names(self) || !place_at(&self->shown.land.plan, id, &found)) return;
    cam->centre_x = found.at.x;
    cam->centre_y = found.at.y;
    cam->zoom = (cam->view.bottom - cam->view.top) / found.span;
    cam->is_placed = true;
    self->orbit.focus_height =
        clipmap_height_at(&self->shown.detail, (vec3){found.at.x, found.at.y, 0});
}

static void close_scene(void *state)
{
    terrain_view *const self = state;
    self->baking.is_stopped = true;
    task_collect(&self->baking.thread, true);
    preview_free(&self->shown);
    for (size_t i = 0; i < LIST_COUNT(self->loaded, bake_settings); i++)
        bake_free_settings((bake_settings *)self->loaded.items + i);
    list_free(&self->file.saved);
    list_free(&self->loaded);
    list_free(&self->source);
}

const scene_kind terrain_scene = {
    .name = "terrain",
    .hint = "Drag to move, drag with the right button or Shift to turn, and scroll to come near.",
    .size = sizeof(terrain_view),
    .documents = 1u << DOCUMENT_WORLD,
    .start = start,
    .load = load,
    .controls = controls,
    .show = show,
    .close = close_scene,
    .navigate = navigate,
    .legend = legend,
    .search = search,
    .pick = pick,
    .save = scene_save,
};
