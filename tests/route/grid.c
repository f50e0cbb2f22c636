#include "route/grid.h"

#define TINY 1e-9

typedef struct cell {
    int x, y;
} cell;

static bool is_wall(const grid *map, int x, int y)
{
    return x < 0 || y < 0 || x >= map->width || y >= map->height || map->cells[y * map->width + x];
}

vf_rect grid_bounds(const grid *map)
{
    return (vf_rect){0, 0, (float)map->width, (float)map->height};
}

void grid_fill(const grid *map, vf_rect area, bool value)
{
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (x + 1.0 > area.min_x && (float)x < area.max_x && y + 1.0 > area.min_y &&
                (float)y < area.max_y)
                map->cells[y * map->width + x] = value;
}

grid random_grid(int width, int height, uint64_t seed)
{
    const grid map = {width, height, new_array((size_t)width * (size_t)height, 1)};
    rng seeded = {seed};
    const uint32_t percent = 2 + rng_below(&seeded, 38);
    const int pitch = 2 + (int)rng_below(&seeded, 8);
    for (int i = 0; i < width * height; i++) {
        const int x = i % width, y = i / width;
        const uint32_t roll = rng_below(&seeded, 100);
        if (seed % 4 == 0) map.cells[i] = roll < percent;
        if (seed % 4 == 1) map.cells[i] = (x % pitch == 0 || y % pitch == 0) && roll > percent;
        if (seed % 4 == 2 && x % pitch == 0 && y % pitch == 0)
            for (int step = 0; step < pitch && x + step < width && y + step < height; step++)
                map.cells[i + step * (roll % 2 ? width : 1)] = 1;
    }
    for (uint32_t i = 0; seed % 4 == 3 && i < percent; i++) {
        const vf_point at = rng_point(&seeded, grid_bounds(&map));
        const vf_point size = rng_point(&seeded, (vf_rect){0, 0, (float)pitch, (float)pitch});
        grid_fill(&map, (vf_rect){at.x, at.y, at.x + size.x, at.y + size.y}, true);
    }
    return map;
}

static double distance_to_cell(cell wall, vf_point a, vf_point b)
{
    const vf_point middle = {(float)wall.x + 0.5f, (float)wall.y + 0.5f};
    if (distance_to_segment(middle, a, b) <= 0.5) return 0;

    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        const vf_point corner = {(float)(wall.x + (i & 1)), (float)(wall.y + (i >> 1))};
        const vf_point end = i & 1 ? a : b;
        const double dx = fmax(fabs((double)end.x - middle.x) - 0.5, 0);
        const double dy = fmax(fabs((double)end.y - middle.y) - 0.5, 0);
        least = fmin(least, fmin(distance_to_segment(corner, a, b), sqrt(dx * dx + dy * dy)));
    }
    return least;
}

// A line that cuts a corner is not caught here, but by grid_allows.
double grid_clearance(const grid *map, const vf_point *points, size_t count)
{
    double least = map->width;
    for (size_t i = 0; i < count; i++) {
        const vf_point a = points[i], b = points[i + (i + 1 < count)];
        for (int y = (int)fmax(fminf(a.y, b.y) - least - 1, -1);
             y <= map->height && y < fmaxf(a.y, b.y) + least; y++)
            for (int x = (int)fmax(fminf(a.x, b.x) - least - 1, -1);
                 x <= map->width && x < fmaxf(a.x, b.x) + least; x++)
                if (is_wall(map, x, y)) least = fmin(least, distance_to_cell((cell){x, y}, a, b));
    }
    return least;
}

// Lists the open cells that a point touches.
static size_t open_cells_at(const grid *map, double x, double y, cell found[4])
{
    size_t count = 0;
    for (int row = (int)floor(y - TINY); row <= (int)floor(y + TINY); row++)
        for (int column = (int)floor(x - TINY); column <= (int)floor(x + TINY); column++)
            if (!is_wall(map, column, row)) found[count++] = (cell){column, row};
    return count;
}

// Nobody may stand where two walls touch at a corner.
static bool can_stand_at(const grid *map, vf_point point)
{
    cell open[4];
    const size_t count = open_cells_at(map, point.x, point.y, open);
    return count > 0 && !(count == 2 && open[0].x != open[1].x && open[0].y != open[1].y);
}

// The share of the way from `start` to `end` at which it next crosses a whole number.
static double next_crossing(double start, double end, double share)
{
    if (start == end) return 1;
    const double at = start + (end - start) * share;
    return ((end > start ? floor(at + TINY) + 1 : ceil(at - TINY) - 1) - start) / (end - start);
}

// The grid's lines cut the route into pieces. Each must touch an open cell, and no two in a row may
// lie across a pinch.
bool grid_allows(const grid *map, const vf_point *points, size_t count)
{
    cell now[4], before = {0, 0};
    bool has_begun = false;
    for (size_t i = 0; i + 1 < count; i++) {
        const double x = points[i].x, y = points[i].y, to_x = points[i + 1].x,
                     to_y = points[i + 1].y;
        for (double share = 0; share < 1 - TINY;) {
            const double next =
                fmin(1, fmin(next_crossing(x, to_x, share), next_crossing(y, to_y, share)));
            const double middle = (share + next) / 2;
            if (open_cells_at(map, x + (to_x - x) * middle, y + (to_y - y) * middle, now) == 0)
                return false;
            if (has_begun && abs(now->x - before.x) == 1 && abs(now->y - before.y) == 1 &&
                is_wall(map, now->x, before.y) && is_wall(map, before.x, now->y))
                return false;
            before = now[0];
            has_begun = true;
            share = next;
        }
    }
    return can_stand_at(map, points[0]) && can_stand_at(map, points[count - 1]);
}

static bool cells_join(const grid *map, vf_route_query query)
{
    const size_t size = (size_t)map->width * (size_t)map->height;
    cell *queue = new_array(4 * size + 4, sizeof *queue), goals[4];
    bool *is_reached = new_array(size, sizeof(bool)), is_joined = false;
    for (size_t count = open_cells_at(map, query.from.x, query.from.y, queue); count > 0;) {
        const cell at = queue[--count];
        if (is_wall(map, at.x, at.y) || is_reached[at.y * map->width + at.x]) continue;
        is_reached[at.y * map->width + at.x] = true;
        for (int step = -1; step <= 1; step += 2) {
            queue[count++] = (cell){at.x + step, at.y};
            queue[count++] = (cell){at.x, at.y + step};
        }
    }
    for (size_t i = open_cells_at(map, query.to.x, query.to.y, goals); i-- > 0;)
        is_joined |= is_reached[goals[i].y * map->width + goals[i].x];
    free(is_reached);
    free(queue);
    return is_joined;
}

// No gap is narrower than a cell. For a wider unit, discs on the outline's lattice points overlap.
bool grid_joins(const grid *map, vf_route_query query)
{
    if (query.clearance <= 0.5f) return cells_join(map, query);

    scene discs = {.bounds = grid_bounds(map)};
    discs.sites = new_array((size_t)(map->width + 1) * (size_t)(map->height + 1), sizeof(vf_point));
    for (int y = 0; y <= map->height; y++) {
        for (int x = 0; x <= map->width; x++) {
            const size_t open = open_cells_at(map, x, y, (cell[4]){{0}});
            if (open > 0 && open < 4) discs.sites[discs.count++] = (vf_point){(float)x, (float)y};
        }
    }
    const bool is_joined = !are_parted(&discs, query.clearance, query);
    free(discs.sites);
    return is_joined;
}
