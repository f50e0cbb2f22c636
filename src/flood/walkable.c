// Finds the cells in which a unit fits, by dilating the walls by its radius, and the steps that it
// can take from each.
#include "flood/flood.h"

#include <math.h>

vf_status vf_check_cost(const vf_flood *flood, vf_cell_xy place, float cost)
{
    if ((cost >= VF_MIN_CELL_COST && cost <= VF_MAX_CELL_COST) || cost == INFINITY) return VF_OK;
    return VF_FAIL(
        flood->host, VF_ERROR_ARGUMENT,
        "cell (%d, %d) costs %.9g, but must cost from 1/64 to 4096, or infinity for a wall",
        place.x, place.y, cost);
}

vf_status vf_check_cells(const vf_flood *flood, vf_window window)
{
    const vf_map map = flood->map;
    if ((uint64_t)window.x + window.width <= map.width &&
        (uint64_t)window.y + window.height <= map.height)
        return VF_OK;
    return VF_FAIL(flood->host, VF_ERROR_ARGUMENT,
                   "a window of %u by %u at (%u, %u) is not a part of a map of %u by %u",
                   window.width, window.height, window.x, window.y, map.width, map.height);
}

static bool is_wall(const vf_flood *flood, vf_cell_xy place)
{
    return *vf_cost_at(flood, place) == INFINITY;
}

// Whether a wall this many cells away along each axis is nearer than the radius to a cell's centre.
static bool is_too_near(const vf_flood *flood, int32_t across, int32_t along)
{
    const double x = fmax(across - 0.5, 0), y = fmax(along - 0.5, 0);
    return x * x + y * y < (double)flood->radius * flood->radius;
}

// Closes the cells in `within` that are too near to a run of walls in one row.
static void close_beside(vf_flood *flood, vf_cell_rect walls, vf_cell_rect within)
{
    int32_t across = flood->radius_cells;
    for (int32_t along = 0; along <= flood->radius_cells; along++) {
        while (!is_too_near(flood, across, along)) across--;
        for (int32_t side = -1; side <= 1; side += 2) {
            const int32_t y = walls.min.y + side * along;
            const vf_cell_rect row = {{walls.min.x - across, y}, {walls.max.x + across, y}};
            const vf_cell_rect tight = vf_cell_rect_intersection(row, within);
            VF_FOR_EACH_CELL (place, tight) vf_cell_at(flood, place)->ground = VF_GROUND_CLOSED;
        }
    }
}

static void find_open_cells(vf_flood *flood, vf_cell_rect rect)
{
    const vf_cell_rect interior = vf_cell_rect_grow(flood->whole, -flood->radius_cells);
    VF_FOR_EACH_CELL (place, rect) {
        const bool is_open = vf_cell_rect_contains(interior, place) && !is_wall(flood, place);
        vf_cell_at(flood, place)->ground = is_open ? VF_GROUND_MIXED : VF_GROUND_CLOSED;
    }
    if (flood->radius_cells == 0) return;

    const vf_cell_rect nearby = vf_around(flood, rect, flood->radius_cells);
    VF_FOR_EACH_CELL (place, nearby) {
        if (!is_wall(flood, place)) continue;
        const vf_cell_xy first = place;
        while (place.x < nearby.max.x && is_wall(flood, (vf_cell_xy){place.x + 1, place.y}))
            place.x++;
        close_beside(flood, (vf_cell_rect){first, place}, rect);
    }
}

static void classify_cell(vf_flood *flood, vf_cell_xy place)
{
    vf_flood_cell *cell = vf_cell_at(flood, place);
    cell->moves = 0;
    if (cell->ground == VF_GROUND_CLOSED) return;

    const float cost = *vf_cost_at(flood, place);
    uint32_t open = 0;
    bool is_uniform = true;
    for (uint32_t step = 0; step < VF_STEP_COUNT; step++) {
        const vf_cell_xy offset = vf_step_offset(step);
        const vf_cell_xy next = {place.x + offset.x, place.y + offset.y};
        if (!vf_cell_rect_contains(flood->whole, next) ||
            vf_cell_at(flood, next)->ground == VF_GROUND_CLOSED)
            continue;
        open |= 1u << step;
        is_uniform = is_uniform && *vf_cost_at(flood, next) == cost;
    }
    const uint32_t straight_steps = 0x55, flanked = (open << 1) & (open >> 1 | open << 7);
    cell->moves = (uint8_t)(open & (straight_steps | flanked));
    cell->ground = !is_uniform ? VF_GROUND_MIXED
                   : cost == 1 ? VF_GROUND_UNIT_COST
                               : VF_GROUND_UNIFORM;

    // Keep buckets no wider than the shortest step, so that cells in one cannot improve each other.
    const int64_t shortest_step = vf_step_ticks(cost, cost, 0);
    while (shortest_step >> flood->time_shift == 0) flood->time_shift--;
}

vf_cell_rect vf_update_walkable(vf_flood *flood, vf_cell_rect changed)
{
    find_open_cells(flood, vf_around(flood, changed, flood->radius_cells));
    const vf_cell_rect affected = vf_around(flood, changed, flood->radius_cells + 1);
    VF_FOR_EACH_CELL (place, affected) classify_cell(flood, place);
    return affected;
}
