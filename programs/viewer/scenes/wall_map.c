#include "viewer/scenes/wall_map.h"

#include "draw/canvas.h"
#include "viewer/demo/demo.h"

#include <math.h>

static const vf_map_options demo_map = {.width = 300, .height = 240};

bool wall_map_load(wall_map *self, history *edits, const document *file)
{
    const vf_map_options map = file->kind == DOCUMENT_MAP ? file->map.grid : demo_map;
    const size_t count = (size_t)map.width * map.height;
    const bool is_resized = map.width != self->width || map.height != self->height;
    if (is_resized)
        history_clear(edits);
    else
        history_push(edits);
    vf_map_destroy(self->map);
    self->map = NULL;
    self->width = map.width;
    self->height = map.height;
    if (is_resized) self->brush = ceilf(longer_side(wall_map_bounds(self)) / 128);
    if (file->kind == DOCUMENT_MAP)
        list_assign(&self->cells, file->map.walls, count);
    else
        demo_caves(list_resize(&self->cells, count), map.width, map.height);
    return is_resized;
}

static vf_status create_map(wall_map *self, vf_context *context)
{
    vf_map_options options = vf_map_options_default();
    options.width = self->width;
    options.height = self->height;
    options.walls = self->cells.items;
    return vf_map_create(context, &options, &self->map);
}

// Comparing the cells finds a brush stroke, an undo and a redo alike.
static vf_window changed_cells(const wall_map *self)
{
    const uint8_t *cell = self->cells.items, *mapped = self->mapped_cells.items;
    uint32_t left = self->width, top = self->height, right = 0, bottom = 0;
    for (uint32_t y = 0; y < self->height; y++) {
        for (uint32_t x = 0; x < self->width; x++) {
            if (*cell++ == *mapped++) continue;
            if (x < left) left = x;
            if (y < top) top = y;
            if (x >= right) right = x + 1;
            bottom = y + 1;
        }
    }
    return bottom > 0 ? (vf_window){left, top, right - left, bottom - top} : (vf_window){0};
}

static vf_status edit_map(wall_map *self)
{
    const vf_window changed = changed_cells(self);
    if (changed.width == 0) return VF_OK;
    const uint8_t *const cells = self->cells.items;
    float *cost = LIST_RESIZE(self->patch, float, (size_t)changed.width *changed.height);
    for (size_t y = changed.y; y < changed.y + changed.height; y++)
        for (size_t x = changed.x; x < changed.x + changed.width; x++)
            *cost++ = cells[y * self->width + x] ? INFINITY : 1;
    const vf_edit edit = {.kind = VF_SET_GROUND, .cells = changed, .costs = self->patch.items};
    return vf_map_edit(self->map, &edit, 1);
}

vf_status wall_map_update(wall_map *self, vf_context *context)
{
    const vf_status status = self->map ? edit_map(self) : create_map(self, context);
    if (status == VF_OK) list_assign(&self->mapped_cells, self->cells.items, self->cells.size);
    return status;
}

void wall_map_free(wall_map *self)
{
    vf_map_destroy(self->map);
    list_free(&self->patch);
    list_free(&self->mapped_cells);
    list_free(&self->cells);
}

vf_rect wall_map_bounds(const wall_map *self)
{
    return (vf_rect){0, 0, (float)self->width, (float)self->height};
}

size_t wall_map_cell(const wall_map *self, vf_point point)
{
    const vf_rect bounds = wall_map_bounds(self);
    if (!(point.x >= 0 && point.x < bounds.max_x && point.y >= 0 && point.y < bounds.max_y))
        return SIZE_MAX;
    return (size_t)point.y * self->width + (size_t)point.x;
}

bool wall_map_is_open(const wall_map *self, vf_point point)
{
    const size_t cell = wall_map_cell(self, point);
    return cell != SIZE_MAX && !((const uint8_t *)self->cells.items)[cell];
}

void wall_map_brush_control(wall_map *self)
{
    ui_slider("Brush", 'w', (range){0.5f, 16, 0.5f}, &self->brush);
}

static uint32_t side_within(float coordinate, uint32_t cells)
{
    return (uint32_t)fminf(fmaxf(coordinate, 0), (float)cells);
}

void wall_map_paint(wall_map *self, scene *base, const event *input)
{
    if (input->kind == EVENT_CLICK || input->is_first) history_push(&base->edits);
    scene_mark_changed(base);
    const vf_point from = camera_to_world(&base->cam, input->before),
                   to = camera_to_world(&base->cam, input->at);
    const float reach = fmaxf(self->brush, 0.71f); // The smallest brush still takes a cell.
    const uint32_t left = side_within(fminf(from.x, to.x) - reach, self->width),
                   right = side_within(fmaxf(from.x, to.x) + reach + 1, self->width),
                   top = side_within(fminf(from.y, to.y) - reach, self->height),
                   bottom = side_within(fmaxf(from.y, to.y) + reach + 1, self->height);

    uint8_t *const cells = self->cells.items;
    for (uint32_t y = top; y < bottom; y++)
        for (uint32_t x = left; x < right; x++)
            if (draw_distance_to_segment((vf_point){(float)x + 0.5f, (float)y + 0.5f}, from, to) <=
                reach)
                cells[(size_t)y * self->width + x] = input->held == BUTTON_LEFT;
}

void wall_map_show(const wall_map *self, const scene *base)
{
    scene_host *const host = base->host;
    host->layers.walls = (wall_layer){
        self->cells.items, {self->width, self->height, wall_map_bounds(self), base->revision}};
    overlay_ring(&host->shapes, host->pointer, self->brush * base->cam.zoom, 1,
                 faded(COLOUR_WHITE, 0.6));
}
