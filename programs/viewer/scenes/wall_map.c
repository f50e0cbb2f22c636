#include "viewer/scenes/wall_map.h"

#include "draw/canvas.h"
#include "viewer/demo/demo.h"

#include <math.h>

static const vf_map demo_map = {.width = 300, .height = 240, .cell_size = 1};

bool wall_map_load(wall_map *self, history *edits, const document *file)
{
    const vf_map map = file->kind == DOCUMENT_MAP ? file->map.grid : demo_map;
    const size_t count = (size_t)map.width * map.height;
    const bool is_resized = map.width != self->map.width || map.height != self->map.height;
    if (is_resized)
        history_clear(edits);
    else
        history_push(edits);
    self->map = map;
    if (is_resized) self->brush = ceilf(longer_side(wall_map_bounds(self)) / 128);
    if (file->kind == DOCUMENT_MAP)
        list_assign(&self->cells, file->map.walls, count);
    else
        demo_caves(list_resize(&self->cells, count), map.width, map.height);
    return is_resized;
}

vf_rect wall_map_bounds(const wall_map *self)
{
    return (vf_rect){0, 0, (float)self->map.width, (float)self->map.height};
}

size_t wall_map_cell(const wall_map *self, vf_point point)
{
    const vf_rect bounds = wall_map_bounds(self);
    if (!(point.x >= 0 && point.x < bounds.max_x && point.y >= 0 && point.y < bounds.max_y))
        return SIZE_MAX;
    return (size_t)point.y * self->map.width + (size_t)point.x;
}

bool wall_map_is_open(const wall_map *self, vf_point point)
{
    const size_t cell = wall_map_cell(self, point);
    return cell != SIZE_MAX && !((const uint8_t *)self->cells.items)[cell];
}

void wall_map_brush_control(wall_map *self, form *panel)
{
    form_slider(panel, "Brush", 'w', (range){0.5f, 16, 0.5f}, &self->brush);
}

static uint32_t side_within(float coordinate, uint32_t cells)
{
    return (uint32_t)fminf(fmaxf(coordinate, 0), (float)cells);
}

vf_window wall_map_paint(wall_map *self, scene *base, const event *input)
{
    if (input->kind == EVENT_CLICK || input->is_first) history_push(&base->edits);
    scene_mark_changed(base);
    const vf_point from = camera_to_world(&base->cam, input->before),
                   to = camera_to_world(&base->cam, input->at);
    const float reach = fmaxf(self->brush, 0.71f); // The smallest brush still takes a cell.
    const uint32_t left = side_within(fminf(from.x, to.x) - reach, self->map.width),
                   right = side_within(fmaxf(from.x, to.x) + reach + 1, self->map.width),
                   top = side_within(fminf(from.y, to.y) - reach, self->map.height),
                   bottom = side_within(fmaxf(from.y, to.y) + reach + 1, self->map.height);

    uint8_t *const cells = self->cells.items;
    for (uint32_t y = top; y < bottom; y++)
        for (uint32_t x = left; x < right; x++)
            if (draw_distance_to_segment((vf_point){(float)x + 0.5f, (float)y + 0.5f}, from, to) <=
                reach)
                cells[(size_t)y * self->map.width + x] = input->held == BUTTON_LEFT;
    return (vf_window){left, top, right - left, bottom - top};
}

void wall_map_show(const wall_map *self, const scene *base)
{
    scene_host *const host = base->host;
    host->layers.walls =
        (wall_layer){self->cells.items,
                     {self->map.width, self->map.height, wall_map_bounds(self), base->revision}};
    overlay_ring(&host->shapes, host->pointer, self->brush * base->cam.zoom, 1,
                 faded(COLOUR_WHITE, 0.6));
}
