#include "flood/checker.h"

#include "map/map.h"
#include "map/moves.h"

#include <math.h>

typedef struct label {
    int64_t cost;
    uint32_t owner;
    bool is_final;
} label;

static bool is_better(label a, label b)
{
    return a.cost < b.cost || (a.cost == b.cost && a.owner < b.owner);
}

static label offer_of(const land *ground, const vf_map *map, label from, int x, int y, int i, int j)
{
    const double mean = ((double)land_cost(ground, x, y) + land_cost(ground, i, j)) / 2;
    const double radius = vf_radius_of(&map->cells, ground->radius);
    const vf_stand_off a = vf_stand_off_in(&map->cells, radius, (vf_cell_xy){x, y}),
                       b = vf_stand_off_in(&map->cells, radius, (vf_cell_xy){i, j});
    const double dx = i - x + (b.x - a.x) / 128.0, dy = j - y + (b.y - a.y) / 128.0;
    const double length = sqrt(fmax(abs(i - x) + abs(j - y), dx * dx + dy * dy));
    return (label){from.cost + llround(length * mean * 1048576), from.owner, false};
}

static uint32_t wide_moves(const land *ground, const vf_map *map, int x, int y)
{
    return vf_moves_from(&map->cells, vf_radius_of(&map->cells, ground->radius),
                         (vf_cell_xy){x, y});
}

static bool can_step(const land *ground, const vf_map *map, int x, int y, int i, int j)
{
    const uint32_t steps[3][3] = {{5, 6, 7}, {4, VF_STEP_COUNT, 0}, {3, 2, 1}};
    if (ground->radius > 0.5f)
        return wide_moves(ground, map, x, y) >> steps[j - y + 1][i - x + 1] & 1;
    return land_is_open(ground, x, y) && land_is_open(ground, i, j) && land_is_open(ground, i, y) &&
           land_is_open(ground, x, j);
}

static void relax_from(const land *ground, const vf_map *map, label *labels, int x, int y)
{
    const label from = labels[y * ground->width + x];
    for (int j = y - 1; j <= y + 1; j++) {
        for (int i = x - 1; i <= x + 1; i++) {
            if (!can_step(ground, map, x, y, i, j)) continue;
            const label offer = offer_of(ground, map, from, x, y, i, j);
            label *to = &labels[j * ground->width + i];
            if (is_better(offer, *to)) *to = offer;
        }
    }
}

// How many cells a cell lies beyond those that a span covers.
static int cells_beyond(int cell, float from, float size)
{
    return (int)fmaxf(fmaxf(floorf(from) - (float)cell, (float)cell + 1 - ceilf(from + size)), 0);
}

static bool is_beside(const land *ground, const vf_flood_site *site, int x, int y)
{
    const vf_point at = site->position, size = site->size;
    const int dx = cells_beyond(x, at.x, size.x), dy = cells_beyond(y, at.y, size.y);
    if (dx * dy != 0 || dx + dy - 1.0 > ground->radius) return false;
    for (int i = 1; i < dx + dy; i++)
        if (!land_is_open(ground, dx ? (x < at.x + 0.0 ? x + i : x - i) : x,
                          dy ? (y < at.y + 0.0 ? y + i : y - i) : y))
            return false;
    return land_is_open(ground, x, y);
}

static bool starts_in(const land *ground, const vf_map *map, const vf_flood_site *site, int x,
                      int y)
{
    if (site->size.x > 0 || site->size.y > 0)
        return is_beside(ground, site, x, y) &&
               (ground->radius <= 0.5f || wide_moves(ground, map, x, y) != 0);
    const double radius = vf_radius_of(&map->cells, ground->radius);
    return vf_node_at(&map->cells, radius, vf_to_vec2(site->position)) ==
           (uint32_t)(y * ground->width + x);
}

static label start_of(const land *ground, const vf_map *map, int x, int y)
{
    label best = {INT64_MAX, VF_NO_REGION, false};
    for (uint32_t id = 0; id < ground->site_count; id++) {
        const label start = {llround(-ground->sites[id].head_start * 1048576.0), id, false};
        if (starts_in(ground, map, &ground->sites[id], x, y) && is_better(start, best))
            best = start;
    }
    return best;
}

static bool is_within_reach(const land *ground, label cell)
{
    return cell.owner != VF_NO_REGION && (double)cell.cost / 1048576 <= ground->reach;
}

// A cell past the reach gets its cheapest straight step if agents from within the reach enter it.
static label label_past_reach(const land *ground, const vf_map *map, const vf_flood_fields *fields,
                              const label *labels, int x, int y)
{
    const label none = {INT64_MAX, VF_NO_REGION, false};
    label best = none;
    bool is_entered = false;
    for (int k = 1; k < 9; k += 2) {
        const int i = x + k % 3 - 1, j = y + k / 3 - 1, from = j * ground->width + i;
        if (!can_step(ground, map, x, y, i, j) || !is_within_reach(ground, labels[from])) continue;
        const vf_point way = fields->directions[from];
        is_entered = is_entered || way.x * (float)(x - i) + way.y * (float)(y - j) > 0;
        const label offer = offer_of(ground, map, labels[from], i, j, x, y);
        if (is_better(offer, best)) best = offer;
    }
    return is_entered ? best : none;
}

void assert_cheapest(const land *ground, const vf_map *map, const vf_flood_fields *fields)
{
    const int width = ground->width, count = width * ground->height;
    label *labels = new_array((size_t)count, sizeof *labels);
    for (int i = 0; i < count; i++) labels[i] = start_of(ground, map, i % width, i / width);
    for (int round = 0; round < count; round++) {
        int next = -1;
        for (int i = 0; i < count; i++)
            if (!labels[i].is_final && (next < 0 || is_better(labels[i], labels[next]))) next = i;
        labels[next].is_final = true;
        if (is_within_reach(ground, labels[next]))
            relax_from(ground, map, labels, next % width, next / width);
    }
    for (int i = 0; i < count; i++) {
        const label cell =
            is_within_reach(ground, labels[i])
                ? labels[i]
                : label_past_reach(ground, map, fields, labels, i % width, i / width);
        const float cost = (float)((double)cell.cost / 1048576);
        assert_int_equal(fields->regions[i], cell.owner);
        assert_true(fields->costs[i] == (cell.owner == VF_NO_REGION ? INFINITY : cost));
    }
    free(labels);
}

// Lists the cells that an agent can enter from one, and returns how many.
static size_t exits_of(const land *ground, const vf_flood_fields *fields, int cell, int exits[3])
{
    const vf_point way = fields->directions[cell];
    const int x = cell % ground->width, y = cell / ground->width;
    const int dx = (way.x > 0) - (way.x < 0), dy = (way.y > 0) - (way.y < 0);
    if (dx == 0 && dy == 0) {
        const uint32_t owner = fields->regions[cell];
        assert_true(owner == VF_NO_REGION ||
                    fields->costs[cell] == -ground->sites[owner].head_start);
        return 0;
    }
    assert_true(fields->regions[cell] != VF_NO_REGION && fabsf(hypotf(way.x, way.y) - 1) < 1e-6f);
    assert_true(land_is_open(ground, x + dx, y) && land_is_open(ground, x, y + dy) &&
                land_is_open(ground, x + dx, y + dy));
    exits[0] = cell + dy * ground->width + dx;
    exits[1] = cell + dx;
    exits[2] = cell + dy * ground->width;
    for (size_t k = 0; k < 3; k++) assert_true(fields->regions[exits[k]] != VF_NO_REGION);
    return dx != 0 && dy != 0 ? 3 : 1;
}

// Kahn's topological sort: removes the cells that nothing leads to, until only cycles could be
// left.
void assert_always_arrives(const land *ground, const vf_flood_fields *fields)
{
    const int count = ground->width * ground->height;
    int *entrances = new_array((size_t)count, sizeof(int)),
        *order = new_array((size_t)count, sizeof(int));
    int exits[3], ordered = 0;
    for (int cell = 0; cell < count; cell++)
        for (size_t k = exits_of(ground, fields, cell, exits); k-- > 0;) entrances[exits[k]]++;
    for (int cell = 0; cell < count; cell++)
        if (entrances[cell] == 0) order[ordered++] = cell;
    for (int i = 0; i < ordered; i++)
        for (size_t k = exits_of(ground, fields, order[i], exits); k-- > 0;)
            if (--entrances[exits[k]] == 0) order[ordered++] = exits[k];
    assert_int_equal(ordered, count);
    free(order);
    free(entrances);
}
