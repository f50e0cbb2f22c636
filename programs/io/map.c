#include "io/map.h"

#include "io/input.h"
#include "io/npy.h"
#include "io/number.h"
#include "io/picture.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// Checks the size that a header claims, and allocates the map.
static bool allocate_map(const io_input *input, uint64_t width, uint64_t height, io_map *map,
                         io_error *error)
{
    if (width == 0 || height == 0 || width > VF_MAX_MAP_SIDE || height > VF_MAX_MAP_SIDE)
        return IO_FAIL(error,
                       "%s is %" PRIu64 " by %" PRIu64 " cells, but a side must be from 1 to %u",
                       input->name, width, height, VF_MAX_MAP_SIDE);
    map->grid = vf_map_options_default();
    map->grid.width = (uint32_t)width;
    map->grid.height = (uint32_t)height;
    map->grid.walls = map->walls = malloc((size_t)(width * height));
    return map->walls || IO_FAIL(error, "not enough memory to read %s", input->name);
}

// Moving AI maps

static const char open_terrain[] = ".GS";

static bool is_word(io_text text, const char *word)
{
    return io_equals_ignoring_case(text, io_text_of(word));
}

static bool read_header(io_lines *lines, uint64_t *width, uint64_t *height, io_error *error)
{
    const char *const name = lines->input->name;
    bool has_width = false, has_height = false;
    while (io_lines_advance(lines, error)) {
        if (!lines->has_line) return IO_FAIL(error, "%s ends before its line \"map\"", name);
        if (is_word(lines->text, "map"))
            return (has_width && has_height) ||
                   IO_FAIL(error, "%s, line %zu: the map starts, but its %s is not given", name,
                           lines->number, has_width ? "height" : "width");

        io_text value = lines->text;
        const io_text key = io_take_word(&value);
        if (is_word(key, "width") && io_parse_whole(value, width))
            has_width = true;
        else if (is_word(key, "height") && io_parse_whole(value, height))
            has_height = true;
        else if (!is_word(key, "type"))
            return IO_FAIL(error,
                           "%s, line %zu: \"%s\" is not \"type\", \"height N\", \"width N\" or "
                           "\"map\"; a map is a Moving AI .map or a PNG",
                           name, lines->number, io_excerpt_of(lines->text).string);
    }
    return false;
}

// Rejects a header that claims far more cells than the file holds, before allocating them. A small
// truncated map is left to fail at its last row, which gives a better message.
static bool check_header_size(const io_input *input, uint64_t width, uint64_t height,
                              io_error *error)
{
    const bool is_in_range = width <= VF_MAX_MAP_SIDE && height <= VF_MAX_MAP_SIDE;
    const uint64_t left = io_input_max_remaining(input);
    if (!is_in_range || width * height <= IO_LOOKAHEAD || width * height <= left) return true;
    return IO_FAIL(error,
                   "%s is cut short: it should have %" PRIu64 " by %" PRIu64
                   " cells, but only %" PRIu64 " bytes follow its header",
                   input->name, width, height, left);
}

static bool read_row(const io_lines *lines, uint32_t width, uint8_t *walls, io_error *error)
{
    const io_text row = lines->text;
    for (size_t i = 0; i < row.length && i < width; i++) {
        walls[i] = !memchr(open_terrain, row.start[i], sizeof open_terrain - 1);
        if (!isgraph((unsigned char)row.start[i]))
            return IO_FAIL(error, "%s, line %zu: column %zu is blank or not plain ASCII",
                           lines->input->name, lines->number, i + 1);
    }
    return row.length == width ||
           IO_FAIL(error, "%s, line %zu: the row has %zu cells, but the map's width is %u",
                   lines->input->name, lines->number, row.length, width);
}

static bool read_text_map(io_input *input, io_map *map, io_error *error)
{
    if (memchr(input->unread.start, '\0', input->unread.length))
        return IO_FAIL(error, "%s is not a Moving AI .map or a PNG; save a picture as PNG",
                       input->name);

    io_lines lines = io_lines_of(input);
    uint64_t width = 0, height = 0;
    if (!read_header(&lines, &width, &height, error) ||
        !check_header_size(input, width, height, error) ||
        !allocate_map(input, width, height, map, error))
        return false;

    const vf_map_options grid = map->grid;
    for (uint32_t j = 0; j < grid.height; j++) {
        if (!io_lines_advance(&lines, error)) return false;
        if (!lines.has_line)
            return IO_FAIL(error, "%s is cut short: it ends after %u of its %u rows", input->name,
                           j, grid.height);
        if (!read_row(&lines, grid.width, map->walls + (size_t)j * grid.width, error)) return false;
    }
    return io_lines_advance(&lines, error) &&
           (!lines.has_line || IO_FAIL(error, "%s, line %zu: a row too many for the height of %u",
                                       input->name, lines.number, grid.height));
}

// PNG maps

static bool read_png_map(io_input *input, io_map *map, io_error *error)
{
    io_picture picture;
    if (!io_read_picture(input, true, &picture, error)) return false;
    map->grid = vf_map_options_default();
    map->grid.width = picture.width;
    map->grid.height = picture.height;
    map->grid.walls = map->walls = picture.brightness;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
        map->walls[i] = picture.brightness[i] < 128;
    return true;
}

// Arrays of costs

static bool read_cost_map(io_input *input, io_map *map, io_error *error)
{
    io_grid costs;
    if (!io_read_grid(input, IO_GRID_COSTS, &costs, error)) return false;
    if (!allocate_map(input, costs.width, costs.height, map, error)) {
        free(costs.values);
        return false;
    }
    map->grid.costs = map->costs = costs.values;
    for (size_t i = 0; i < (size_t)costs.width * costs.height; i++)
        map->walls[i] = map->costs[i] == INFINITY;
    return true;
}

// Any format

static bool read_walls(io_input *input, io_map *map, io_error *error)
{
    *map = (io_map){.walls = NULL};
    const bool ok =
        io_is_png(input) ? read_png_map(input, map, error) : read_text_map(input, map, error);
    if (!ok) io_free_map(map);
    return ok;
}

bool io_read_map(const char *path, io_map *map, io_error *error)
{
    *map = (io_map){.walls = NULL};
    io_input input;
    const bool ok = io_input_open(&input, path, error) && read_walls(&input, map, error);
    io_input_close(&input);
    return ok;
}

bool io_read_map_or_costs(const char *path, io_map *map, io_error *error)
{
    *map = (io_map){.walls = NULL};
    io_input input;
    const bool ok =
        io_input_open(&input, path, error) &&
        (io_is_npy(&input) ? read_cost_map(&input, map, error) : read_walls(&input, map, error));
    io_input_close(&input);
    return ok;
}

void io_free_map(io_map *map)
{
    free(map->costs);
    free(map->walls);
    *map = (io_map){.walls = NULL};
}
