#include "viewer/editor/editor.h"

#include <math.h>

enum {
    FLOOD_SIDE = 1 << RASTER_PASSES,
    ORGANIC_SIDE = 768,
    MAX_RINGS = 2000, // With more wrong pixels than this, none gets a ring.
};

static const float growth_seconds = 4;

static uint32_t whole_pixels(double length)
{
    return (uint32_t)fmax(round(length), 1);
}

static texture_grid wanted_grid(const site_editor *self)
{
    const camera *const cam = &self->base.cam;
    if (self->raster.method == RASTER_EXACT) {
        const double density = self->base.host->window.density;
        return (texture_grid){.width = whole_pixels((cam->view.right - cam->view.left) * density),
                              .height = whole_pixels((cam->view.bottom - cam->view.top) * density),
                              .area = camera_area(cam)};
    }
    const vf_rect bounds = self->options.bounds;
    const double side = self->raster.method == RASTER_ORGANIC ? ORGANIC_SIDE : FLOOD_SIDE;
    const double scale = side / longer_side(bounds);
    return (texture_grid){.width = whole_pixels((bounds.max_x - bounds.min_x) * scale),
                          .height = whole_pixels((bounds.max_y - bounds.min_y) * scale),
                          .area = bounds};
}

static size_t pixel_count(const editor_raster *raster)
{
    return (size_t)raster->grid.width * raster->grid.height;
}

static void *field_if(bool is_wanted, list *field, size_t count)
{
    list_resize(field, is_wanted ? count * sizeof(uint32_t) : 0);
    return is_wanted ? field->items : NULL;
}

static void *items_or_null(const list *field)
{
    return field->size > 0 ? field->items : NULL;
}

static bool rasterize(site_editor *self, vf_raster_method method, vf_fields out)
{
    const editor_raster *const raster = &self->raster;
    vf_raster_options options = vf_raster_options_default();
    options.width = raster->grid.width;
    options.height = raster->grid.height;
    options.area = raster->grid.area;
    options.method = method;
    if (method == VF_METHOD_JUMP_FLOOD) options.flood_passes = (uint32_t)raster->passes;
    return TIMED(self->base.host, STAGE_RASTER,
                 vf_diagram_rasterize(self->diagram, &options, &out));
}

static vf_point pixel_point(texture_grid grid, size_t pixel)
{
    const size_t column = pixel % grid.width, row = pixel / grid.width;
    const vf_rect area = grid.area;
    return (vf_point){
        area.min_x + ((float)column + 0.5f) * (area.max_x - area.min_x) / (float)grid.width,
        area.min_y + ((float)row + 0.5f) * (area.max_y - area.min_y) / (float)grid.height};
}

// Copies the regions to the colours, and marks the pixels that differ from the exact raster.
static bool compare_with_exact(site_editor *self)
{
    editor_raster *const raster = &self->raster;
    const uint32_t *const regions = raster->regions.items;
    uint32_t *const colours = LIST_RESIZE(raster->colours, uint32_t, pixel_count(raster));
    if (!rasterize(self, VF_METHOD_EXACT, (vf_fields){.regions = colours})) return false;

    raster->wrong_count = raster->reached_count = 0;
    for (size_t pixel = 0; pixel < pixel_count(raster); pixel++) {
        const bool is_reached = regions[pixel] != VF_NO_REGION;
        const bool is_wrong = is_reached && regions[pixel] != colours[pixel];
        const bool is_marked = is_wrong && raster->passes == RASTER_PASSES;
        raster->reached_count += is_reached;
        raster->wrong_count += is_wrong;
        colours[pixel] = is_marked ? WRONG_REGION : regions[pixel];
        if (is_marked) LIST_PUSH(raster->wrong_points, vf_point) = pixel_point(raster->grid, pixel);
    }
    return true;
}

static bool grow(site_editor *self, vf_fields out)
{
    editor_raster *const raster = &self->raster;
    vf_growth_options options = vf_growth_options_default();
    options.grid.width = raster->grid.width;
    options.grid.height = raster->grid.height;
    options.seed = raster->seed;
    if (!TIMED(self->base.host, STAGE_GROWTH,
               vf_diagram_grow(self->diagram, &options, out.regions, out.distances)))
        return false;

    raster->last_arrival = 0;
    for (size_t pixel = 0; pixel < pixel_count(raster); pixel++)
        if (out.distances[pixel] > raster->last_arrival && isfinite(out.distances[pixel]))
            raster->last_arrival = out.distances[pixel];
    return true;
}

static void recolour(editor_raster *raster, const list *by_id)
{
    if (raster->colours.size == 0)
        list_assign(&raster->colours, raster->regions.items, raster->regions.size);
    uint32_t *const colours = raster->colours.items;
    for (size_t pixel = 0; pixel < pixel_count(raster); pixel++)
        if (colours[pixel] < LIST_COUNT(*by_id, uint32_t))
            colours[pixel] = ((const uint32_t *)by_id->items)[colours[pixel]];
}

static bool fill(site_editor *self)
{
    editor_raster *const raster = &self->raster;
    const size_t count = pixel_count(raster);
    const bool is_exact = raster->method == RASTER_EXACT,
               is_organic = raster->method == RASTER_ORGANIC;
    const vf_fields out = {field_if(true, &raster->regions, count),
                           field_if(self->shown.distance || is_organic, &raster->distances, count),
                           field_if(self->shown.borders && is_exact, &raster->borders, count)};
    raster->colours.size = raster->wrong_points.size = 0;

    const bool ok = is_exact ? rasterize(self, VF_METHOD_EXACT, out)
                    : is_organic
                        ? grow(self, out)
                        : rasterize(self, VF_METHOD_JUMP_FLOOD, out) && compare_with_exact(self);
    if (ok && self->colours.size > 0) recolour(raster, &self->colours);
    return ok;
}

static bool update(site_editor *self)
{
    editor_raster *const raster = &self->raster;
    const texture_grid grid = wanted_grid(self);
    if (!scene_needs_update(&self->base, &raster->revision) &&
        same_rect(grid.area, raster->grid.area) && grid.width == raster->grid.width &&
        grid.height == raster->grid.height)
        return true;

    raster->grid = grid;
    raster->grid.version = host_next_version(self->base.host);
    if (fill(self)) return true;
    raster->revision = raster->regions.size = 0;
    return false;
}

static void show_flood(site_editor *self)
{
    const editor_raster *const raster = &self->raster;
    scene_host *const host = self->base.host;
    host_add_fact(host, "", COLOUR_GOLD, "Jump flood, pass %.0f of %d", raster->passes,
                  RASTER_PASSES);
    host_add_fact(host, "reached", COLOUR_TEXT, "%zu of %zu pixels", raster->reached_count,
                  pixel_count(raster));
    host_add_fact(host, "not nearest", raster->wrong_count > 0 ? COLOUR_RED : COLOUR_TEXT,
                  "%zu pixels", raster->wrong_count);

    host->layers.field.brightness /= 2; // So that the red stands out.
    const vf_point *const points = raster->wrong_points.items;
    const size_t count = LIST_COUNT(raster->wrong_points, vf_point);
    const double pixel = self->base.cam.zoom * longer_side(raster->grid.area) / FLOOD_SIDE;
    for (size_t i = 0; count <= MAX_RINGS && i < count; i++)
        overlay_ring(&host->shapes, camera_to_screen(&self->base.cam, points[i]), 6 + pixel, 2,
                     COLOUR_RED);
}

// The animation runs past the last arrival, so that the bright front has faded when it ends.
static void show_growth(editor_raster *raster, scene_host *host)
{
    raster->growth = fminf(raster->growth + host->time_step / growth_seconds, 1);
    if (raster->growth == 1) return;
    host->layers.field.growth = 1.4f * raster->last_arrival * fmaxf(raster->growth, 0.001f);
    host->wants_frame |= host->time_step > 0;
}

bool editor_show_raster(site_editor *self)
{
    const editor_layers shown = self->shown;
    if (!shown.regions && !shown.distance && !shown.borders) return true;
    if (!update(self)) return false;

    editor_raster *const raster = &self->raster;
    scene_host *const host = self->base.host;
    const float spacing = editor_spacing(self);
    host->layers.field = (field_layer){
        .regions = raster->colours.size > 0 ? raster->colours.items : raster->regions.items,
        .distances = items_or_null(&raster->distances),
        .borders = items_or_null(&raster->borders),
        .grid = raster->grid,
        .brightness = shown.regions ? self->brightness : 0,
        .full_scale = shown.distance ? FULL_SCALE_SPACINGS * spacing : 0,
        .glow = spacing / 10,
        .has_lines = shown.borders,
        .highlight = VF_NO_REGION,
    };
    if (raster->method == RASTER_JUMP_FLOOD) show_flood(self);
    if (raster->method == RASTER_ORGANIC) show_growth(raster, host);
    return true;
}

uint32_t editor_region_at(site_editor *self, vf_point point)
{
    const editor_raster *const raster = &self->raster;
    const vf_points asked = {&point.x, 1, 0};
    uint32_t region = VF_NO_REGION;
    if (raster->method == RASTER_EXACT || raster->revision != self->base.revision) {
        vf_diagram_locate(self->diagram, asked, &(vf_fields){.regions = &region});
    } else {
        const vf_region_raster pixels = {
            raster->regions.items, {raster->grid.width, raster->grid.height, raster->grid.area}, 0};
        vf_regions_locate(self->base.host->context, &pixels, asked, &region);
    }
    return region;
}

void editor_free_raster(editor_raster *raster)
{
    list_free(&raster->wrong_points);
    list_free(&raster->colours);
    list_free(&raster->borders);
    list_free(&raster->distances);
    list_free(&raster->regions);
}
