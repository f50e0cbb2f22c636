// Routes roads between neighbouring towns, by A* over a lattice with moves in 32 directions (Galin
// and others, 2010). Climbing and turning both cost, so a road follows the contours, and takes a
// steep side in long legs with hairpins. A network's search would not do, as it knows no headings.
#include "terrain/plan/planner.h"

#include "base/heap.h"
#include "base/numbers.h"

#define MOVE_COUNT 32
#define LONGEST_MOVE 3

// The grade at which a road gains height most cheaply, and that beyond which it needs earthworks.
#define EASY_GRADE 0.07f
#define STEEP_GRADE 0.085f

// Costs, in steps over level ground. A road that is there costs a share, so new roads merge with
// it.
#define ROAD_SHARE 0.6f
#define RIVER_COST 14.0f
#define TURN_COST 10.0f
#define HAIRPIN_COST 20.0f
#define EARTHWORK_COST 200.0f

// In road widths.
#define HAIRPIN_RADIUS 1.7f

typedef struct move {
    int32_t x, y;
    int32_t offsets[3]; ///< To the nodes a third and two thirds of the way, and to the end.
    float length;
} move;

typedef struct node {
    float height;    ///< In steps.
    float toll;      ///< For rough or wet ground. Infinite in the sea or a lake.
    uint32_t island; ///< The first town that can be reached from it.
    uint32_t roads;  ///< A bit for each move from it that a road makes.
    uint32_t search; ///< The last to reach it, which set the members below.
    float cost;
    float level;     ///< The road's own height, which lags behind ground that is too steep.
    uint8_t arrival; ///< The move that reached it.
    bool is_settled;
} node;

typedef struct router {
    vf_planner *planner;
    vf_lattice grid; ///< Has a margin of LONGEST_MOVE nodes that are blocked.
    float step;
    move moves[MOVE_COUNT]; ///< The reverse of move `i` is MOVE_COUNT - 1 - `i`.
    node *nodes;
    uint32_t *gates; ///< Each town's node, or VF_NO_CELL.
    uint32_t search;
    vf_array open;
} router;

static vf_point position_of(const router *roads, uint32_t at)
{
    const vf_point centre = vf_cell_centre(roads->grid, at);
    return (vf_point){(centre.x - LONGEST_MOVE) * roads->step,
                      (centre.y - LONGEST_MOVE) * roads->step};
}

static int32_t rounded_third(int32_t value)
{
    return (value + (value > 0) - (value < 0)) / 3;
}

static void list_moves(router *roads)
{
    const int32_t columns = (int32_t)roads->grid.columns;
    move *next = roads->moves;
    for (int32_t y = -LONGEST_MOVE; y <= LONGEST_MOVE; y++) {
        for (int32_t x = -LONGEST_MOVE; x <= LONGEST_MOVE; x++) {
            if ((x % 2 == 0 && y % 2 == 0) || (x % 3 == 0 && y % 3 == 0)) continue;
            *next = (move){x, y, .length = sqrtf((float)(x * x + y * y))};
            for (int32_t i = 1; i <= 3; i++)
                next->offsets[i - 1] = rounded_third(i * y) * columns + rounded_third(i * x);
            next++;
        }
    }
}

static void survey_nodes(const router *roads)
{
    const vf_planner *planner = roads->planner;
    const float cell = planner->terrain->cell_size, step = roads->step / cell;
    for (uint32_t i = 0; i < roads->grid.count; i++) {
        const vf_point at = position_of(roads, i), in_cells = {at.x / cell, at.y / cell};
        const uint32_t under = vf_cell_under(planner, at);
        const bool is_dry =
            vf_box_holds(vf_bounds_of(planner), at) && planner->coast[under] > 0.5f + 0.7f * step &&
            vf_plane_of(planner, VF_WATER)[under].second == planner->options->sea_level;
        // Uneven going keeps roads over plains from running along the lattice.
        const float going = vf_smoothstep(-0.3f, 0.3f, planner->noise[under].x);
        const float wet = vf_clamped(1.6f - planner->fresh_water[under] / step, 0, 1);
        roads->nodes[i] =
            (node){vf_sample_bilinear(planner->grid, planner->heights, in_cells) / roads->step,
                   is_dry ? RIVER_COST * wet * wet + going : INFINITY, .island = VF_NO_REGION};
    }
}

// The nearest dry node, since the caller's town may stand right on the shore.
static uint32_t gate_of(const router *roads, vf_point town)
{
    const uint32_t x = (uint32_t)(town.x / roads->step), y = (uint32_t)(town.y / roads->step);
    uint32_t gate = VF_NO_CELL;
    float least = INFINITY;
    for (uint32_t row = y; row <= y + 2 * LONGEST_MOVE; row++) {
        for (uint32_t column = x; column <= x + 2 * LONGEST_MOVE; column++) {
            const uint32_t at = row * roads->grid.columns + column;
            const float distance = vf_site_distance(town, position_of(roads, at));
            if (roads->nodes[at].toll == INFINITY || distance >= least) continue;
            least = distance;
            gate = at;
        }
    }
    return gate;
}

static void label_island(const router *roads, uint32_t town, uint32_t *stack)
{
    size_t count = 0;
    if (roads->gates[town] != VF_NO_CELL && roads->nodes[roads->gates[town]].island == VF_NO_REGION)
        roads->nodes[stack[count++] = roads->gates[town]].island = town;
    while (count > 0) {
        const vf_neighbourhood adjacent = vf_neighbourhood_of(roads->grid, stack[--count]);
        for (size_t i = 0; i < 8; i++) {
            node *next = &roads->nodes[adjacent.cells[i]];
            if (next->island != VF_NO_REGION || next->toll == INFINITY) continue;
            next->island = town;
            stack[count++] = adjacent.cells[i];
        }
    }
}

static uint32_t island_of(const router *roads, size_t town)
{
    return roads->gates[town] == VF_NO_CELL ? VF_NO_REGION
                                            : roads->nodes[roads->gates[town]].island;
}

// Two towns get a road unless a third is nearer to both. That joins all the towns of an island,
// with a few loops (the relative neighbourhood graph).
static bool need_road(const router *roads, size_t a, size_t b)
{
    const vf_town *towns = roads->planner->terrain->towns.buffer.data;
    const uint32_t island = island_of(roads, a);
    if (island == VF_NO_REGION || island != island_of(roads, b)) return false;
    const float apart = vf_site_distance(towns[a].position, towns[b].position);
    for (size_t c = 0; c < roads->planner->terrain->towns.count; c++)
        if (vf_site_distance(towns[a].position, towns[c].position) < apart &&
            vf_site_distance(towns[b].position, towns[c].position) < apart &&
            island_of(roads, c) == island)
            return false;
    return true;
}

// From 0 for going straight on to 2 for turning back.
static float turn_between(const move *before, const move *after)
{
    const float dot = (float)(before->x * after->x + before->y * after->y);
    return vf_greater(1 - dot / (before->length * after->length), 0);
}

// The cost of a move, and the road's height at its end. A bend is cut short and laid flatter, and
// so climbs less. Earthworks are paid for as they grow, lest a path that has put them off win a
// node.
static float cost_of(const router *roads, const node *from, uint32_t index, float turn,
                     float *level)
{
    const move *way = &roads->moves[index];
    const node *first = from + way->offsets[0], *second = from + way->offsets[1],
               *end = from + way->offsets[2];
    const float most = STEEP_GRADE * vf_greater(way->length - 1.5f * turn, 0);
    *level = vf_clamped(end->height, from->level - most, from->level + most);
    const float effort = (*level - from->level) / (way->length * EASY_GRADE);
    const float travel = way->length * (1 + effort * effort);

    const float before = fabsf(from->level - from->height), after = fabsf(*level - end->height);
    const float hump = fabsf(first->height + second->height - from->height - end->height) / 2;
    const float earthwork = EARTHWORK_COST * vf_greater(after - before, 0) * (1 + 8 * after) +
                            20 * way->length * (after + hump);
    const float tolls = way->length * (first->toll + second->toll + end->toll) / 3;
    const float bend = turn * (TURN_COST + HAIRPIN_COST * turn);
    return from->roads >> index & 1 ? ROAD_SHARE * (travel + bend)
                                    : travel + bend + earthwork + tolls;
}

// A node keeps only the heading and the height of its cheapest path, which is much quicker than a
// state for each.
static vf_status find_path(router *roads, uint32_t start, uint32_t goal)
{
    const vf_point target = position_of(roads, goal);
    node *first = &roads->nodes[start];
    first->search = ++roads->search;
    first->cost = 0;
    first->level = first->height;
    first->is_settled = false;
    vf_heap heap = {NULL, 0};
    for (uint32_t at = start; at != goal; at = vf_item_index(vf_heap_pop(&heap))) {
        node *from = &roads->nodes[at];
        if (from->is_settled) continue;
        from->is_settled = true;
        roads->open.count = (uint32_t)heap.count;
        if (!vf_array_append(roads->planner->host, &roads->open, MOVE_COUNT, sizeof *heap.items))
            return VF_ERROR_MEMORY;
        heap.items = roads->open.buffer.data;

        for (uint32_t i = 0; i < MOVE_COUNT; i++) {
            const uint32_t next = at + (uint32_t)roads->moves[i].offsets[2];
            node *to = &roads->nodes[next];
            const bool is_new = to->search != roads->search;
            if (!is_new && to->is_settled) continue;
            const float turn =
                at == start ? 0 : turn_between(&roads->moves[from->arrival], &roads->moves[i]);
            float level;
            const float cost = from->cost + cost_of(roads, from, i, turn, &level);
            if (cost >= (is_new ? INFINITY : to->cost)) continue;
            to->search = roads->search;
            to->cost = cost;
            to->level = level;
            to->arrival = (uint8_t)i;
            to->is_settled = false;
            const float left = vf_site_distance(position_of(roads, next), target) / roads->step;
            vf_heap_push(&heap, vf_heap_item(vf_float_bits(cost + left), next));
        }
    }
    return VF_OK;
}

// Adds a parabola's points, from the terrain's last one round a corner to `to`.
static vf_status extend_road(vf_planner *planner, vf_point corner, vf_point to)
{
    vf_array *points = &planner->terrain->points;
    const vf_point from = vf_waypoints_of(planner)[points->count - 1].position;
    const float length = vf_site_distance(from, corner) + vf_site_distance(corner, to);
    const uint32_t count = (uint32_t)vf_greater(length / vf_road_spacing(planner) + 0.3f, 1);
    vf_waypoint *line = vf_array_append(planner->host, points, count, sizeof *line);
    if (!line) return VF_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        const float left = (float)(count - 1 - i) / (float)count;
        line[i].position =
            vf_between(vf_between(to, corner, left), vf_between(corner, from, left), left);
    }
    return VF_OK;
}

// A parabola leaves a hairpin pointed. Pushing its legs apart rounds it.
static vf_status round_bends(vf_planner *planner, vf_waypoint *line, uint32_t count)
{
    vf_point *moved = vf_planner_allocate(planner, count, sizeof *moved);
    if (!moved) return VF_ERROR_MEMORY;
    const float spacing = vf_road_spacing(planner), per_step = vf_road_step(planner) / spacing;
    const float diameter = 2 * vf_greater(HAIRPIN_RADIUS * vf_road_width(planner), spacing);
    const uint32_t span = (uint32_t)(1.5f * diameter / spacing) + 1;
    for (uint32_t pass = 0; pass < (uint32_t)(per_step * per_step / 3) + 2; pass++) {
        for (uint32_t i = 0; i < count; i++) moved[i] = line[i].position;
        for (uint32_t apart = span; apart <= 2 * span; apart++) {
            for (uint32_t i = 0; i + apart < count; i++) {
                const vf_point a = line[i].position, b = line[i + apart].position;
                const float distance = vf_site_distance(a, b);
                if (distance >= diameter || distance < diameter / 64) continue;
                const float push = (diameter / distance - 1) / (float)span;
                const vf_point shift = {(b.x - a.x) * push, (b.y - a.y) * push};
                moved[i] = (vf_point){moved[i].x - shift.x, moved[i].y - shift.y};
                moved[i + apart] =
                    (vf_point){moved[i + apart].x + shift.x, moved[i + apart].y + shift.y};
            }
        }
        for (uint32_t i = 1; i + 1 < count; i++)
            line[i].position = vf_nearest_in_box(vf_bounds_of(planner), moved[i]);
        vf_smooth_line(line, count, 1);
    }
    return VF_OK;
}

// The search runs backwards, so that its trail leads forwards.
static vf_status add_road(router *roads, uint32_t from, uint32_t to)
{
    vf_planner *planner = roads->planner;
    vf_terrain *terrain = planner->terrain;
    const vf_town *towns = terrain->towns.buffer.data;
    VF_TRY(find_path(roads, roads->gates[to], roads->gates[from]));

    const uint32_t first = terrain->points.count;
    vf_waypoint *start = vf_array_append(planner->host, &terrain->points, 1, sizeof *start);
    if (!start) return VF_ERROR_MEMORY;
    start->position = towns[from].position;
    for (uint32_t at = roads->gates[from]; at != roads->gates[to];) {
        const uint32_t arrival = roads->nodes[at].arrival;
        roads->nodes[at].roads |= 1u << (MOVE_COUNT - 1 - arrival);
        const vf_point corner = position_of(roads, at);
        at -= (uint32_t)roads->moves[arrival].offsets[2];
        roads->nodes[at].roads |= 1u << arrival;
        VF_TRY(extend_road(planner, corner, vf_between(corner, position_of(roads, at), 0.5f)));
    }
    VF_TRY(extend_road(planner, position_of(roads, roads->gates[to]), towns[to].position));

    vf_road *road = vf_array_append(planner->host, &terrain->roads, 1, sizeof *road);
    if (!road) return VF_ERROR_MEMORY;
    *road = (vf_road){first, terrain->points.count - first, from, to};
    vf_waypoint *line = vf_waypoints_of(planner) + first;
    for (uint32_t i = 0; i < road->point_count; i++) line[i].width = vf_road_width(planner);
    return round_bends(planner, line, road->point_count);
}

static vf_status join_towns(router *roads)
{
    vf_planner *planner = roads->planner;
    const vf_array *towns = &planner->terrain->towns;
    roads->nodes = vf_planner_allocate(planner, roads->grid.count, sizeof *roads->nodes);
    roads->gates =
        roads->nodes ? vf_planner_allocate(planner, towns->count, sizeof *roads->gates) : NULL;
    if (!roads->gates) return VF_ERROR_MEMORY;
    list_moves(roads);
    VF_TRY(vf_generate_noise(planner, 16 * roads->step / planner->terrain->cell_size, 2));
    survey_nodes(roads);
    for (uint32_t i = 0; i < towns->count; i++) {
        roads->gates[i] = gate_of(roads, ((const vf_town *)towns->buffer.data)[i].position);
        label_island(roads, i, planner->labels[0]);
    }
    for (uint32_t to = 0; to < towns->count; to++)
        for (uint32_t from = 0; from < to; from++)
            if (need_road(roads, from, to)) VF_TRY(add_road(roads, from, to));
    return VF_OK;
}

vf_status vf_plan_roads(vf_planner *planner)
{
    if (planner->terrain->towns.count < 2) return VF_OK;
    const float step = vf_road_step(planner);
    const uint32_t columns = (uint32_t)(planner->options->extent.x / step) + 1 + 2 * LONGEST_MOVE;
    const uint32_t rows = (uint32_t)(planner->options->extent.y / step) + 1 + 2 * LONGEST_MOVE;
    router roads = {planner, {columns, rows, columns * rows}, .step = step};
    const vf_status status = join_towns(&roads);
    vf_buffer_release(planner->host, &roads.open.buffer);
    return status;
}
