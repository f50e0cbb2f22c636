// A world in shaded relief, sampled again for each view.
#include "bake/manifest.h"
#include "draw/relief.h"
#include "viewer/core/scene.h"
#include "viewer/scenes/terrain_features.h"

#include <math.h>

// While the view moves, a pixel of the relief is this many points wide.
static const double draft_points = 3;

typedef struct land {
    scene base;
    bake_recipe recipe; // It owns the options' mask and sites.
    vf_terrain_options options;
    int landmass;
    bool is_out_of_date; // The options have changed since the terrain was planned.
    bool shows_names, shows_rivers, shows_roads;

    vf_terrain *terrain;
    uint64_t relief_revision;
    sheet grid;
    double shaded_zoom;
    bool is_draft;
    list heights, weights, pixels;
} land;

static void start(void *state)
{
    land *const self = state;
    self->shows_names = self->shows_rivers = self->shows_roads = true;
}

static bool plan(land *self, const vf_terrain_options *options)
{
    desk *const table = self->base.table;
    vf_terrain *terrain = NULL;
    if (vf_terrain_create(table->context, options, &terrain) != VF_OK) return false;
    stopwatch_resume(&table->watch); // Planning is not part of a frame.
    vf_terrain_destroy(self->terrain);
    self->terrain = terrain;
    self->options = *options;
    self->landmass = (int)options->landmass;
    self->base.eye.world = (vf_rect){0, 0, options->extent.x, options->extent.y};
    scene_revise(&self->base);
    return true;
}

static bool load(void *state, const document *file)
{
    land *const self = state;
    bake_recipe recipe = bake_default_recipe();
    io_error *const error = &self->base.table->call->error;
    const bool ok =
        (file->kind == DOCUMENT_NONE || bake_read_manifest(file->path, &recipe, error)) &&
        plan(self, &recipe.world);
    bake_free_recipe(ok ? &self->recipe : &recipe);
    if (ok) self->recipe = recipe;
    return ok;
}

static void controls(void *state, form *panel)
{
    static const char *const landmasses[] = {"island", "continents", "archipelago"};
    land *const self = state;
    vf_terrain_options *const options = &self->options;
    const float step = (options->max_height - options->min_height) / 40;
    const range levels = {options->min_height + step, options->min_height + 20 * step, step};
    form_heading(panel, "WORLD");
    self->is_out_of_date |=
        form_choice(panel, 'k', landmasses, COUNT_OF(landmasses), &self->landmass);
    self->is_out_of_date |= form_slider(panel, "Sea level", 'u', levels, &options->sea_level);
    if (form_button(panel, "New seed", 'n')) {
        options->seed++;
        self->is_out_of_date = true;
    }
    form_heading(panel, "LAYERS");
    form_switch(panel, "Names", 'a', &self->shows_names);
    form_switch(panel, "Rivers", 'v', &self->shows_rivers);
    form_switch(panel, "Roads", 'r', &self->shows_roads);
}

static vf_rect area_in_view(const camera *eye)
{
    const vf_rect view = camera_area(eye), world = eye->world;
    return (vf_rect){fmaxf(view.min_x, world.min_x), fmaxf(view.min_y, world.min_y),
                     fminf(view.max_x, world.max_x), fminf(view.max_y, world.max_y)};
}

static bool shade(land *self, desk *table, vf_rect area, double pixels_per_metre)
{
    const vf_point size = {area.max_x - area.min_x, area.max_y - area.min_y};
    const vf_tile tile = {.width = (uint32_t)ceil(size.x * pixels_per_metre) + 1,
                          .height = (uint32_t)ceil(size.y * pixels_per_metre) + 1,
                          .area = area};
    const size_t count = (size_t)tile.width * tile.height;
    const vf_terrain_layers out = {.heights = LIST_RESIZE(self->heights, float, count),
                                   .weights = LIST_RESIZE(self->weights, vf_weights, count)};
    if (!TIMED(table, STAGE_TERRAIN, vf_terrain_tile(self->terrain, &tile, &out))) return false;

    const vf_terrain_options options = vf_terrain_get_plan(self->terrain).options;
    const draw_relief relief = {
        &options,   out.heights, out.weights,
        tile.width, tile.height, {size.x / (float)tile.width, size.y / (float)tile.height}};
    draw_rgb *const pixels = LIST_RESIZE(self->pixels, draw_rgb, count);
    for (uint32_t row = 0; row < tile.height; row++)
        draw_shade_row(&relief, row, pixels + (size_t)row * tile.width);
    self->grid = (sheet){tile.width, tile.height, area, desk_stamp(table)};
    return true;
}

// A view that has moved gets a draft, and full detail in the first frame that it rests.
static bool update_relief(land *self, desk *table)
{
    const camera *const eye = &self->base.eye;
    const vf_rect area = area_in_view(eye);
    if (area.min_x >= area.max_x || area.min_y >= area.max_y) return true;
    const bool is_new = scene_is_due(&self->base, &self->relief_revision);
    const bool has_moved = !same_rect(area, self->grid.area) || self->shaded_zoom != eye->zoom;
    if (!is_new && !has_moved && !self->is_draft) return true;

    table->wants_frame = self->is_draft = has_moved && !is_new;
    self->shaded_zoom = eye->zoom;
    return shade(self, table, area,
                 eye->zoom * (self->is_draft ? 1 / draft_points : table->window.density));
}

static bool show_pointed_ground(const land *self, desk *table, const vf_terrain_plan *world)
{
    const vf_point at = camera_point(&self->base.eye, table->pointer);
    float height;
    uint32_t id;
    uint8_t biome;
    if (vf_terrain_sample(self->terrain, (vf_points){&at.x, 1, 0},
                          &(vf_terrain_layers){&height, &id, &biome, NULL}) != VF_OK)
        return false;

    const vf_terrain_region *const region = &world->regions[id];
    desk_fact(table, "", INK_GOLD, "%s, region %u", region->name, id);
    desk_fact(table, "at", INK_TEXT, "%.0f m east, %.0f m north", at.x, at.y);
    desk_fact(table, "height", INK_TEXT, "%.1f m", height);
    desk_fact(table, "biome", INK_TEXT, "%s", vf_biome_name((vf_biome)biome));
    if (region->feature != VF_NO_REGION)
        desk_fact(table, "part of", INK_TEXT, "%s", world->features[region->feature].name);
    desk_fact(table, "seed", INK_TEXT, "%u", world->options.seed);
    return true;
}

static bool show(void *state)
{
    land *const self = state;
    desk *const table = self->base.table;
    if (self->is_out_of_date) {
        self->is_out_of_date = false;
        vf_terrain_options options = self->options;
        options.landmass = (vf_landmass)self->landmass;
        if (!plan(self, &options)) desk_complain(table);
    }
    if (!update_relief(self, table)) return false;
    table->layers.image = (image_layer){self->pixels.items, self->grid};

    const vf_terrain_plan world = vf_terrain_get_plan(self->terrain);
    const camera *const eye = &self->base.eye;
    if (self->shows_rivers) atlas_draw_rivers(&table->page, eye, &world);
    if (self->shows_roads) atlas_draw_roads(&table->page, eye, &world);
    if (self->shows_names) atlas_draw_names(&table->page, eye, &world);
    return !table->is_pointing || show_pointed_ground(self, table, &world);
}

static void close_scene(void *state)
{
    land *const self = state;
    list_free(&self->pixels);
    list_free(&self->weights);
    list_free(&self->heights);
    bake_free_recipe(&self->recipe);
    vf_terrain_destroy(self->terrain);
}

const scene_kind terrain_scene = {
    .name = "terrain",
    .hint = "The ground is sampled again for each view, so there is more to see as you zoom in.",
    .size = sizeof(land),
    .documents = 1u << DOCUMENT_WORLD,
    .start = start,
    .load = load,
    .controls = controls,
    .show = show,
    .close = close_scene,
};
