#include "viewer/scenes/wall_map.h"

#include "draw/canvas.h"
#include "io/npy.h"
#include "io/png.h"
#include "viewer/demo/demo.h"

#include <math.h>
#include <string.h>

static const vf_map_options demo_map = {.width = 300, .height = 240};

static bool has_costs(const wall_map *self)
{
    for (size_t cell = 0; cell < self->cells.size; cell++)
        if (*wall_map_cost(self, cell) != 1 && *wall_map_cost(self, cell) != INFINITY) return true;
    return false;
}

static bool write_map(void *user, const char *path, io_output *output, io_error *error)
{
    const wall_map *const self = user;
    if (io_has_extension(path, ".npy"))
        return io_npy_write_header(output, "<f4", self->height, self->width, 1, error) &&
               io_output_write(output, self->costs.items, self->costs.size, error);
    if (has_costs(self))
        return IO_FAIL(error,
                       "%s could hold only the walls; give a name that ends in .npy to save costs",
                       path);

    const bool is_png = io_has_extension(path, ".png");
    list bytes = {0};
    for (size_t cell = 0; cell < self->cells.size; cell++) {
        const bool is_wall = *wall_map_cost(self, cell) == INFINITY;
        LIST_PUSH(bytes, uint8_t) = is_png ? (is_wall ? 0 : 255) : (is_wall ? '@' : '.');
        if (!is_png && (cell + 1) % self->width == 0) LIST_PUSH(bytes, char) = '\n';
    }
    const io_png_image image = {
        .width = self->width, .height = self->height, .format = IO_PNG_GREY};
    const bool ok = is_png
                        ? io_write_png(output, image, bytes.items, error)
                        : io_output_print(output, error, "type octile\nheight %u\nwidth %u\nmap\n",
                                          self->height, self->width) &&
                              io_output_write(output, bytes.items, bytes.size, error);
    list_free(&bytes);
    return ok;
}

void wall_map_start(wall_map *self, scene *base)
{
    self->file = (scene_file){
        .noun = "map", .data = &self->costs, .write = write_map, .user = self, .path = "map.npy"};
    self->cost = 4;
    base->files[1] = &self->file;
    base->edits.edited[HISTORY_LISTS - 1] = &self->costs;
}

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
    uint8_t *const cells = list_resize(&self->cells, count);
    if (!map.walls) demo_caves(cells, map.width, map.height);
    float *const costs = LIST_RESIZE(self->costs, float, count);
    for (size_t cell = 0; cell < count; cell++)
        costs[cell] = (map.walls ? map.walls : cells)[cell] ? INFINITY
                      : map.costs                           ? map.costs[cell]
                                                            : 1;
    scene_file_loaded(&self->file, map.walls ? file->path : NULL);
    return is_resized;
}

static vf_status create_map(wall_map *self, vf_context *context)
{
    vf_map_options options = vf_map_options_default();
    options.width = self->width;
    options.height = self->height;
    options.costs = self->costs.items;
    return vf_map_create(context, &options, &self->map);
}

// Comparing the cells finds a brush stroke, an undo and a redo alike.
static vf_window changed_cells(const wall_map *self)
{
    const float *cell = self->costs.items, *mapped = self->mapped_costs.items;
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
    float *cost = LIST_RESIZE(self->patch, float, (size_t)changed.width *changed.height);
    for (size_t y = changed.y; y < changed.y + changed.height; y++)
        for (size_t x = changed.x; x < changed.x + changed.width; x++)
            *cost++ = *wall_map_cost(self, y * self->width + x);
    const vf_edit edit = {.kind = VF_SET_GROUND, .cells = changed, .costs = self->patch.items};
    return vf_map_edit(self->map, &edit, 1);
}

vf_status wall_map_update(wall_map *self, vf_context *context)
{
    const vf_status status = self->map ? edit_map(self) : create_map(self, context);
    if (status != VF_OK) return status;
    list_assign(&self->mapped_costs, self->costs.items, self->costs.size);
    uint8_t *const cells = self->cells.items;
    for (size_t cell = 0; cell < self->cells.size; cell++)
        cells[cell] = wall_layer_cell(*wall_map_cost(self, cell));
    return VF_OK;
}

void wall_map_free(wall_map *self)
{
    vf_map_destroy(self->map);
    list_free(&self->patch);
    list_free(&self->mapped_costs);
    list_free(&self->file.saved);
    list_free(&self->costs);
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
    return cell != SIZE_MAX && *wall_map_cost(self, cell) != INFINITY;
}

void wall_map_controls(wall_map *self)
{
    static const char *const paints[] = {"wall", "cost"};
    ui_heading("PAINT");
    ui_choice('p', paints, COUNT_OF(paints), &self->paints_cost);
    ui_slider("Brush", 'w', (range){0.5f, 16, 0.5f}, &self->brush);
    if (self->paints_cost) ui_slider("Cost", 'e', (range){0.25f, 16, 0.25f}, &self->cost);
}

// The colours are those of walls.frag.
void wall_map_legend(void)
{
    ui_swatch(0x6b7894ffu, "wall");
    ui_swatch(0xd97829ffu, "ground that costs over 1");
    ui_swatch(0xbfe6ffffu, "ground that costs under 1");
}

static uint32_t side_within(float coordinate, uint32_t cells)
{
    return (uint32_t)fminf(fmaxf(coordinate, 0), (float)cells);
}

// Only an array can hold costs.
static void suggest_array(wall_map *self)
{
    char *const path = self->file.path;
    if (io_has_extension(path, ".map") || io_has_extension(path, ".png"))
        memcpy(path + strlen(path) - 3, "npy", sizeof "npy");
}

void wall_map_paint(wall_map *self, scene *base, const event *input)
{
    scene_begin_edit(base);
    const vf_point from = camera_to_world(&base->cam, input->before),
                   to = camera_to_world(&base->cam, input->at);
    const float reach = fmaxf(self->brush, 0.71f); // The smallest brush still takes a cell.
    const uint32_t left = side_within(fminf(from.x, to.x) - reach, self->width),
                   right = side_within(fmaxf(from.x, to.x) + reach + 1, self->width),
                   top = side_within(fminf(from.y, to.y) - reach, self->height),
                   bottom = side_within(fmaxf(from.y, to.y) + reach + 1, self->height);

    const float cost = input->held != BUTTON_LEFT ? 1 : self->paints_cost ? self->cost : INFINITY;
    for (uint32_t y = top; y < bottom; y++)
        for (uint32_t x = left; x < right; x++)
            if ((input->held != BUTTON_LEFT ||
                 *wall_map_cost(self, (size_t)y * self->width + x) != INFINITY) &&
                draw_distance_to_segment((vf_point){(float)x + 0.5f, (float)y + 0.5f}, from, to) <=
                    reach)
                *wall_map_cost(self, (size_t)y * self->width + x) = cost;
    if (self->paints_cost) suggest_array(self);
}

void wall_map_show(const wall_map *self, const scene *base)
{
    scene_host *const host = base->host;
    host->layers.walls = (wall_layer){
        self->cells.items, {self->width, self->height, wall_map_bounds(self), base->revision}};
    overlay_ring(&host->shapes, host->pointer, self->brush * base->cam.zoom, 1,
                 faded(COLOUR_WHITE, 0.6));
}
