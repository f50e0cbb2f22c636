// Creating and reading a map.
#include "map/map.h"

#include "backend/dispatch.h"
#include "base/input.h"
#include "shared/language.h"

vf_map_options vf_map_options_default(void)
{
    return (vf_map_options){.cell_size = 1};
}

vf_status vf_check_cost(const vf_host *host, vf_cell_xy place, float cost)
{
    if ((cost >= VF_MIN_CELL_COST && cost <= VF_MAX_CELL_COST) || cost == INFINITY) return VF_OK;
    return VF_FAIL(
        host, VF_ERROR_ARGUMENT,
        "cell (%d, %d) costs %.9g, but must cost from 1/64 to 4096, or infinity for a wall",
        place.x, place.y, cost);
}

vf_status vf_check_window(const vf_host *host, const vf_map *map, const vf_window *window,
                          vf_cell_rect *cells)
{
    const uint32_t width = (uint32_t)map->cells.width, height = (uint32_t)map->cells.height;
    if (window && ((uint64_t)window->x + window->width > width ||
                   (uint64_t)window->y + window->height > height))
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "a window of %u by %u at (%u, %u) is not a part of a map of %u by %u",
                       window->width, window->height, window->x, window->y, width, height);
    *cells = window ? vf_cell_rect_of(*window) : map->cells.whole;
    return VF_OK;
}

static uint32_t bin_of(float cost)
{
    return (vf_float_bits(cost) - vf_float_bits(VF_MIN_CELL_COST)) >> 20;
}

void vf_count_cost(vf_map *map, float cost, int32_t change)
{
    if (cost == INFINITY) return;
    map->cost_counts[bin_of(cost)] += (uint32_t)change;
    if (cost != 1) map->uneven_count += (uint32_t)change;
}

float vf_least_cost(const vf_map *map)
{
    int bin = 0;
    while (bin + 1 < VF_COST_BIN_COUNT && map->cost_counts[bin] == 0) bin++;
    return ldexpf(VF_MIN_CELL_COST * (1 + (float)(bin % 8) / 8), bin / 8);
}

static vf_status check_options(const vf_host *host, const vf_map_options *options)
{
    if (!options) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the map's options are NULL");
    const uint32_t width = options->width, height = options->height;
    if (width == 0 || height == 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "a map of %u by %u has no cells", width, height);
    if (width > VF_MAX_MAP_SIDE || height > VF_MAX_MAP_SIDE)
        return VF_FAIL(host, VF_ERROR_LIMIT, "a map of %u by %u is past the limit of %u a side",
                       width, height, VF_MAX_MAP_SIDE);
    if (!(options->cell_size >= VF_MIN_COORDINATE))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "a map's cell size is %.9g, but must be above 0",
                       options->cell_size);

    const vf_point origin = options->origin;
    return vf_check_rect(host, "a map",
                         (vf_rect){origin.x, origin.y, origin.x + (float)width * options->cell_size,
                                   origin.y + (float)height * options->cell_size});
}

static vf_status copy_ground(vf_map *map, const vf_map_options *options)
{
    vf_map_cells *cells = &map->cells;
    VF_TRY(vf_cells_reserve(&map->context->host, cells));
    VF_FOR_EACH_CELL (place, cells->whole) {
        const uint32_t i = vf_cell_index(cells, place);
        const bool is_wall = options->walls && options->walls[i];
        const float cost = is_wall ? INFINITY : options->costs ? options->costs[i] : 1;
        *vf_cost_at(cells, place) = cost;
        if (cost == INFINITY) continue; // Every cell starts as a wall.
        VF_TRY(vf_check_cost(&map->context->host, place, cost));
        vf_count_cost(map, cost, 1);
        vf_set_wall(cells, place, false);
    }
    return VF_OK;
}

vf_status vf_create_private_map(vf_context *context, const vf_map_options *options, vf_map **map)
{
    if (map) *map = NULL;
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    if (!map) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the map is NULL");
    VF_TRY(check_options(host, options));

    vf_map *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->context = context;
    made->cells = vf_cells_for(options);
    vf_mutex_init(&made->lock);
    const vf_status status = copy_ground(made, options);
    if (status == VF_OK)
        *map = made;
    else
        vf_map_destroy(made);
    return status;
}

vf_status vf_map_create(vf_context *context, const vf_map_options *options, vf_map **map)
{
    VF_TRY(vf_create_private_map(context, options, map));
    (*map)->tracked.describe = vf_describe_map;
    if (context->host.recorder) vf_track(context->host.recorder, &(*map)->tracked);
    return VF_OK;
}

void vf_map_destroy(vf_map *map)
{
    if (!map) return;

    const vf_host *host = &map->context->host;
    vf_untrack(host, &map->tracked);
    if (map->triangulation) map->triangulation->destroy(map->triangulation);
    vf_buffer_release(host, &map->observers.buffer);
    vf_buffer_release(host, &map->changes.buffer);
    vf_buffer_release(host, &map->links.buffer);
    vf_buffer_release(host, &map->obstacles.buffer);
    vf_cells_release(host, &map->cells);
    vf_release_device_copy(map->context, &map->on_device);
    vf_mutex_destroy(&map->lock);
    vf_release(host, map, sizeof *map);
}

vf_status vf_add_observer(vf_map *map, vf_map_observer *observer)
{
    void **last = vf_array_append(&map->context->host, &map->observers, 1, sizeof(void *));
    if (!last) return VF_ERROR_MEMORY;
    *last = observer;
    return VF_OK;
}

void vf_remove_observer(vf_map *map, const vf_map_observer *observer)
{
    void **observers = map->observers.buffer.data;
    for (uint32_t i = 0; i < map->observers.count; i++)
        if (observers[i] == observer) observers[i] = observers[--map->observers.count];
}

vf_status vf_map_read(const vf_map *map, const vf_window *cells, float *costs)
{
    if (!map) return VF_FAIL_NULL("map");
    if (!costs)
        return VF_FAIL(&map->context->host, VF_ERROR_ARGUMENT, "the place for the costs is NULL");
    vf_cell_rect rect;
    VF_TRY(vf_check_window(&map->context->host, map, cells, &rect));
    VF_FOR_EACH_CELL (place, rect)
        *costs++ =
            vf_is_wall(&map->cells, place.x, place.y) ? INFINITY : *vf_cost_at(&map->cells, place);
    return VF_OK;
}

float vf_map_clearance_at(const vf_map *map, vf_point point)
{
    if (!map) return -1;
    const vf_map_cells *cells = &map->cells;
    const vf_vec2 position = vf_position_of(cells, point);
    if (!vf_fits(cells, position, 0)) return -1;
    return vf_rounded(vf_wall_distance(cells, position, INFINITY) * cells->transform.scale);
}
