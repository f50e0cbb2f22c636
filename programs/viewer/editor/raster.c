#include "viewer/editor/editor.h"

#include <math.h>

enum {
    FLOOD_SIDE = 1 << CANVAS_PASSES,
    ORGANIC_SIDE = 768,
    MOST_RINGS = 2000, // More wrong pixels than this are plain enough without.
};

static const float growth_seconds = 4;

static uint32_t whole_pixels(double length)
{
    return (uint32_t)fmax(round(length), 1);
}

static sheet wanted_grid(const board *owner)
{
    const camera *const eye = &owner->base.eye;
    if (owner->raster.method == CANVAS_EXACT) {
        const double density = owner->base.table->window.density;
        return (sheet){.width = whole_pixels((eye->view.right - eye->view.left) * density),
                       .height = whole_pixels((eye->view.bottom - eye->view.top) * density),
                       .area = camera_area(eye)};
    }
    const vf_rect bounds = owner->options.bounds;
    const double side = owner->raster.method == CANVAS_ORGANIC ? ORGANIC_SIDE : FLOOD_SIDE;
    const double scale = side / longer_side(bounds);
    return (sheet){.width = whole_pixels((bounds.max_x - bounds.min_x) * scale),
                   .height = whole_pixels((bounds.max_y - bounds.min_y) * scale),
                   .area = bounds};
}

static size_t pixel_count(const canvas *raster)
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

static bool rasterize(board *owner, vf_raster_method method, vf_fields out)
{
    const canvas *const raster = &owner->raster;
    vf_raster_options options = vf_raster_options_default();
    options.width = raster->grid.width;
    options.height = raster->grid.height;
    options.area = raster->grid.area;
    options.method = method;
    if (method == VF_METHOD_JUMP_FLOOD) options.flood_passes = (uint32_t)raster->passes;
    return TIMED(owner->base.table, STAGE_RASTER,
                 vf_diagram_rasterize(owner->diagram, &options, &out));
}

static vf_point pixel_point(sheet grid, size_t pixel)
{
    const size_t column = pixel % grid.width, row = pixel / grid.width;
    const vf_rect area = grid.area;
    return (vf_point){
        area.min_x + ((float)column + 0.5f) * (area.max_x - area.min_x) / (float)grid.width,
        area.min_y + ((float)row + 0.5f) * (area.max_y - area.min_y) / (float)grid.height};
}

// Leaves the colours as the regions, but for those that differ from the exact ones.
static bool compare_with_exact(board *owner)
{
    canvas *const raster = &owner->raster;
    const uint32_t *const regions = raster->regions.items;
    uint32_t *const colours = LIST_RESIZE(raster->colours, uint32_t, pixel_count(raster));
    if (!rasterize(owner, VF_METHOD_EXACT, (vf_fields){.regions = colours})) return false;

    raster->wrong_count = raster->reached_count = 0;
    for (size_t pixel = 0; pixel < pixel_count(raster); pixel++) {
        const bool is_reached = regions[pixel] != VF_NO_REGION;
        const bool is_wrong = is_reached && regions[pixel] != colours[pixel];
        const bool is_marked = is_wrong && raster->passes == CANVAS_PASSES;
        raster->reached_count += is_reached;
        raster->wrong_count += is_wrong;
        colours[pixel] = is_marked ? WRONG_REGION : regions[pixel];
        if (is_marked) LIST_PUSH(raster->wrong_points, vf_point) = pixel_point(raster->grid, pixel);
    }
    return true;
}

static bool grow(board *owner, vf_fields out)
{
    canvas *const raster = &owner->raster;
    vf_growth_options options = vf_growth_options_default();
    options.width = raster->grid.width;
    options.height = raster->grid.height;
    options.seed = raster->seed;
    if (!TIMED(owner->base.table, STAGE_RASTER,
               vf_diagram_grow(owner->diagram, &options, out.regions, out.distances)))
        return false;

    raster->last_arrival = 0;
    for (size_t pixel = 0; pixel < pixel_count(raster); pixel++)
        if (out.distances[pixel] > raster->last_arrival && isfinite(out.distances[pixel]))
            raster->last_arrival = out.distances[pixel];
    return true;
}

static void recolour(canvas *raster, const list *by_id)
{
    if (raster->colours.size == 0)
        list_assign(&raster->colours, raster->regions.items, raster->regions.size);
    uint32_t *const colours = raster->colours.items;
    for (size_t pixel = 0; pixel < pixel_count(raster); pixel++)
        if (colours[pixel] < LIST_COUNT(*by_id, uint32_t))
            colours[pixel] = ((const uint32_t *)by_id->items)[colours[pixel]];
}

static bool fill(board *owner)
{
    canvas *const raster = &owner->raster;
    const size_t count = pixel_count(raster);
    const bool is_exact = raster->method == CANVAS_EXACT,
               is_organic = raster->method == CANVAS_ORGANIC;
    const vf_fields out = {field_if(true, &raster->regions, count),
                           field_if(owner->shown.distance || is_organic, &raster->distances, count),
                           field_if(owner->shown.borders && is_exact, &raster->borders, count)};
    raster->colours.size = raster->wrong_points.size = 0;

    const bool ok = is_exact ? rasterize(owner, VF_METHOD_EXACT, out)
                    : is_organic
                        ? grow(owner, out)
                        : rasterize(owner, VF_METHOD_JUMP_FLOOD, out) && compare_with_exact(owner);
    if (ok && owner->colours.size > 0) recolour(raster, &owner->colours);
    return ok;
}

static bool update(board *owner)
{
    canvas *const raster = &owner->raster;
    const sheet grid = wanted_grid(owner);
    if (!scene_is_due(&owner->base, &raster->revision) && same_rect(grid.area, raster->grid.area) &&
        grid.width == raster->grid.width && grid.height == raster->grid.height)
        return true;

    raster->grid = grid;
    raster->grid.stamp = desk_stamp(owner->base.table);
    if (fill(owner)) return true;
    raster->revision = raster->regions.size = 0;
    return false;
}

static void show_flood(board *owner)
{
    const canvas *const raster = &owner->raster;
    desk *const table = owner->base.table;
    desk_fact(table, "", INK_GOLD, "Jump flood, pass %.0f of %d", raster->passes, CANVAS_PASSES);
    desk_fact(table, "reached", INK_TEXT, "%zu of %zu pixels", raster->reached_count,
              pixel_count(raster));
    desk_fact(table, "not nearest", raster->wrong_count > 0 ? INK_RED : INK_TEXT, "%zu pixels",
              raster->wrong_count);

    table->layers.field.brightness /= 2; // So that the red stands out.
    const vf_point *const points = raster->wrong_points.items;
    const size_t count = LIST_COUNT(raster->wrong_points, vf_point);
    const double pixel = owner->base.eye.zoom * longer_side(raster->grid.area) / FLOOD_SIDE;
    for (size_t i = 0; count <= MOST_RINGS && i < count; i++)
        sketch_ring(&table->page, camera_spot(&owner->base.eye, points[i]), 6 + pixel, 2, INK_RED);
}

// The bright front runs on past the last pixel, so that the picture ends at rest.
static void show_growth(canvas *raster, desk *table)
{
    raster->growth = fminf(raster->growth + table->time_step / growth_seconds, 1);
    if (raster->growth == 1) return;
    table->layers.field.growth = 1.4f * raster->last_arrival * fmaxf(raster->growth, 0.001f);
    table->wants_frame |= table->time_step > 0;
}

bool canvas_show(board *owner)
{
    const board_layers shown = owner->shown;
    if (!shown.regions && !shown.distance && !shown.borders) return true;
    if (!update(owner)) return false;

    canvas *const raster = &owner->raster;
    desk *const table = owner->base.table;
    const float spacing = board_spacing(owner);
    table->layers.field = (field_layer){
        .regions = raster->colours.size > 0 ? raster->colours.items : raster->regions.items,
        .distances = items_or_null(&raster->distances),
        .borders = items_or_null(&raster->borders),
        .grid = raster->grid,
        .brightness = shown.regions ? owner->brightness : 0,
        .full_scale = shown.distance ? 1.5f * spacing : 0,
        .glow = spacing / 10,
        .has_lines = shown.borders,
        .highlight = VF_NO_REGION,
    };
    if (raster->method == CANVAS_JUMP_FLOOD) show_flood(owner);
    if (raster->method == CANVAS_ORGANIC) show_growth(raster, table);
    return true;
}

uint32_t canvas_region_at(board *owner, vf_point point)
{
    const canvas *const raster = &owner->raster;
    const vf_points asked = {&point.x, 1, 0};
    uint32_t region = VF_NO_REGION;
    if (raster->method == CANVAS_EXACT || raster->revision != owner->base.revision) {
        vf_diagram_locate(owner->diagram, asked, &(vf_fields){.regions = &region});
    } else {
        const vf_region_raster pixels = {raster->regions.items, raster->grid.width,
                                         raster->grid.height, raster->grid.area, 0};
        vf_regions_locate(owner->base.table->context, &pixels, asked, &region);
    }
    return region;
}

void canvas_free(canvas *raster)
{
    list_free(&raster->wrong_points);
    list_free(&raster->colours);
    list_free(&raster->borders);
    list_free(&raster->distances);
    list_free(&raster->regions);
}
