// A world in shaded relief, sampled again for each view.
#include "bake/manifest.h"
#include "draw/relief.h"
#include "viewer/core/scene.h"
#include "viewer/scenes/stored_bake.h"
#include "viewer/scenes/terrain_features.h"

#include <math.h>

// While the view moves, a pixel of the relief is this many points wide.
static const double draft_points = 3;

typedef struct terrain_view {
    scene base;
    bake_settings settings; // It owns the options' mask and sites.
    vf_terrain_options options;
    int landmass;
    bool is_out_of_date; // The options have changed since the terrain was planned.
    bool shows_names, shows_rivers, shows_roads;

    vf_terrain *terrain; // NULL while a stored bake is shown.
    stored_bake stored;
    uint64_t relief_revision;
    texture_grid grid;
    double shaded_zoom;
    bool is_draft;
    list heights, weights, pixels;
} terrain_view;

static void start(void *state)
{
    terrain_view *const self = state;
    self->shows_names = self->shows_rivers = self->shows_roads = true;
}

static vf_terrain_plan contents_of(const terrain_view *self)
{
    return self->terrain ? vf_terrain_contents(self->terrain) : self->stored.places.plan;
}

static void adopt_options(terrain_view *self, const vf_terrain_options *options)
{
    self->options = *options;
    // The heights would otherwise follow the sea level, and the sea would never rise.
    self->options.min_height = contents_of(self).options.min_height;
    self->options.max_height = contents_of(self).options.max_height;
    self->landmass = (int)options->landmass;
    self->base.cam.world = (vf_rect){0, 0, options->extent.x, options->extent.y};
    scene_mark_changed(&self->base);
}

static bool plan(terrain_view *self, const vf_terrain_options *options)
{
    scene_host *const host = self->base.host;
    vf_terrain *terrain = NULL;
    if (vf_terrain_create(host->context, options, &terrain) != VF_OK) return false;
    profiler_resume(&host->timings); // Planning is not part of a frame.
    vf_terrain_destroy(self->terrain);
    self->terrain = terrain;
    stored_bake_free(&self->stored);
    adopt_options(self, options);
    return true;
}

static bool open_stored(terrain_view *self, const char *path, const bake_settings *settings)
{
    stored_bake stored;
    const bool ok = stored_bake_read(&stored, path, settings, &self->base.host->call->error);
    stored_bake_free(ok ? &self->stored : &stored);
    if (!ok) return false;
    self->stored = stored;
    vf_terrain_destroy(self->terrain);
    self->terrain = NULL;
    adopt_options(self, &settings->world);
    return true;
}

static bool load(void *state, const document *file)
{
    terrain_view *const self = state;
    bake_settings settings = bake_default_settings();
    io_error *const error = &self->base.host->call->error;
    const bool ok =
        (file->kind == DOCUMENT_NONE || bake_read_manifest(file->path, &settings, error)) &&
        (settings.is_outdated ? open_stored(self, file->path, &settings)
                              : plan(self, &settings.world));
    bake_free_settings(ok ? &self->settings : &settings);
    if (ok) self->settings = settings;
    return ok;
}

static void controls(void *state)
{
    static const char *const landmasses[] = {"island", "continents", "archipelago"};
    terrain_view *const self = state;
    vf_terrain_options *const options = &self->options;
    const vf_terrain_options shown = contents_of(self).options;
    const float step = (shown.max_height - shown.min_height) / 40;
    const range levels = {shown.min_height + step, shown.min_height + 20 * step, step};
    ui_heading("WORLD");
    if (self->terrain) { // Either would put other land in a stored bake's place.
        self->is_out_of_date |= ui_choice('k', landmasses, COUNT_OF(landmasses), &self->landmass);
        self->is_out_of_date |= ui_slider("Sea level", 'u', levels, &options->sea_level);
    }
    if (ui_button("New seed", 'n')) {
        options->seed++;
        self->is_out_of_date = true;
    }
    ui_heading("LAYERS");
    ui_switch("Names", 'a', &self->shows_names);
    ui_switch("Rivers", 'v', &self->shows_rivers);
    ui_switch("Roads", 'r', &self->shows_roads);
}

static vf_rect area_in_view(const camera *cam)
{
    const vf_rect view = camera_area(cam), world = cam->world;
    return (vf_rect){fmaxf(view.min_x, world.min_x), fmaxf(view.min_y, world.min_y),
                     fminf(view.max_x, world.max_x), fminf(view.max_y, world.max_y)};
}

static void resample_stored(const stored_bake *stored, vf_pixel_grid grid,
                            const vf_terrain_layers *out)
{
    const vf_rect area = grid.area;
    const vf_point pixel = {(area.max_x - area.min_x) / (float)grid.width,
                            (area.max_y - area.min_y) / (float)grid.height};
    for (size_t y = 0, i = 0; y < grid.height; y++)
        for (size_t x = 0; x < grid.width; x++, i++) {
            const vf_point centre = {area.min_x + ((float)x + 0.5f) * pixel.x,
                                     area.min_y + ((float)y + 0.5f) * pixel.y};
            const stored_ground ground = stored_bake_at(stored, centre);
            out->heights[i] = ground.height;
            out->weights[i] = ground.weights;
        }
}

static bool shade(terrain_view *self, scene_host *host, vf_rect area, double pixels_per_metre)
{
    const vf_point size = {area.max_x - area.min_x, area.max_y - area.min_y};
    const vf_pixel_grid grid = {.width = (uint32_t)ceil(size.x * pixels_per_metre) + 1,
                                .height = (uint32_t)ceil(size.y * pixels_per_metre) + 1,
                                .area = area};
    const size_t count = (size_t)grid.width * grid.height;
    const vf_terrain_layers out = {.heights = LIST_RESIZE(self->heights, float, count),
                                   .weights = LIST_RESIZE(self->weights, vf_weights, count)};
    if (!self->terrain)
        resample_stored(&self->stored, grid, &out);
    else if (!TIMED(host, STAGE_TERRAIN,
                    vf_terrain_tile(self->terrain, &(vf_tile){.grid = grid}, &out)))
        return false;

    const vf_terrain_options options = contents_of(self).options;
    const draw_relief relief = {
        &options,   out.heights, out.weights,
        grid.width, grid.height, {size.x / (float)grid.width, size.y / (float)grid.height}};
    draw_rgb *const pixels = LIST_RESIZE(self->pixels, draw_rgb, count);
    for (uint32_t row = 0; row < grid.height; row++)
        draw_shade_row(&relief, row, pixels + (size_t)row * grid.width);
    self->grid = (texture_grid){grid.width, grid.height, area, host_next_version(host)};
    return true;
}

// While the view moves the relief is drawn at low resolution, and in full once it stops.
static bool update_relief(terrain_view *self, scene_host *host)
{
    const camera *const cam = &self->base.cam;
    const vf_rect area = area_in_view(cam);
    if (area.min_x >= area.max_x || area.min_y >= area.max_y) return true;
    const bool is_new = scene_needs_update(&self->base, &self->relief_revision);
    const bool has_moved = !same_rect(area, self->grid.area) || self->shaded_zoom != cam->zoom;
    if (!is_new && !has_moved && !self->is_draft) return true;

    host->wants_frame = self->is_draft = has_moved && !is_new;
    self->shaded_zoom = cam->zoom;
    return shade(self, host, area,
                 cam->zoom * (self->is_draft ? 1 / draft_points : host->window.density));
}

static bool show_pointed_ground(const terrain_view *self, scene_host *host,
                                const vf_terrain_plan *world)
{
    const vf_point at = camera_to_world(&self->base.cam, host->pointer);
    stored_ground ground = {0};
    const vf_terrain_layers out = {
        .heights = &ground.height, .regions = &ground.region, .biomes = &ground.biome};
    if (!self->terrain)
        ground = stored_bake_at(&self->stored, at);
    else if (vf_terrain_sample(self->terrain, (vf_points){&at.x, 1, 0}, &out) != VF_OK)
        return false;

    const vf_terrain_region *const region =
        ground.region < world->region_count ? &world->regions[ground.region] : NULL;
    if (region) host_add_fact(host, "", COLOUR_GOLD, "%s, region %u", region->name, ground.region);
    host_add_fact(host, "at", COLOUR_TEXT, "%.0f m east, %.0f m north", at.x, at.y);
    host_add_fact(host, "height", COLOUR_TEXT, "%.1f m", ground.height);
    if (ground.biome < VF_BIOME_COUNT)
        host_add_fact(host, "biome", COLOUR_TEXT, "%s", vf_biome_name((vf_biome)ground.biome));
    if (region && region->feature != VF_NO_REGION)
        host_add_fact(host, "part of", COLOUR_TEXT, "%s", world->features[region->feature].name);
    host_add_fact(host, "seed", COLOUR_TEXT, "%u", world->options.seed);
    return true;
}

static bool show(void *state)
{
    terrain_view *const self = state;
    scene_host *const host = self->base.host;
    if (self->is_out_of_date) {
        self->is_out_of_date = false;
        vf_terrain_options options = self->options;
        if (options.landmass != (vf_landmass)self->landmass) {
            options.landmass = (vf_landmass)self->landmass;
            options.min_height = self->settings.world.min_height;
            options.max_height = self->settings.world.max_height;
        }
        if (!plan(self, &options)) host_show_error(host);
    }
    if (!update_relief(self, host)) return false;
    host->layers.image = (image_layer){self->pixels.items, self->grid};

    const vf_terrain_plan world = contents_of(self);
    const camera *const cam = &self->base.cam;
    if (self->shows_rivers) terrain_draw_rivers(&host->shapes, cam, &world);
    if (self->shows_roads) terrain_draw_roads(&host->shapes, cam, &world);
    if (self->shows_names) terrain_draw_names(&host->shapes, cam, &world);
    return !host->is_pointing || show_pointed_ground(self, host, &world);
}

static void close_scene(void *state)
{
    terrain_view *const self = state;
    list_free(&self->pixels);
    list_free(&self->weights);
    list_free(&self->heights);
    stored_bake_free(&self->stored);
    bake_free_settings(&self->settings);
    vf_terrain_destroy(self->terrain);
}

const scene_kind terrain_scene = {
    .name = "terrain",
    .hint = "The ground is sampled again for each view, so there is more to see as you zoom in.",
    .size = sizeof(terrain_view),
    .documents = 1u << DOCUMENT_WORLD,
    .start = start,
    .load = load,
    .controls = controls,
    .show = show,
    .close = close_scene,
};
