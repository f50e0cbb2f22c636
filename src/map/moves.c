#include "map/moves.h"

enum {
    LEFT = 1, ///< Turns, in eighths of a circle.
    RIGHT = VF_STEP_COUNT - 1,
};

// Both of these read the nearest wall in each column, since a line of bits gives that at once.

// The gap in the side from a lattice point to the next one east.
static vf_gap level_gap(const vf_map_cells *cells, double radius, vf_cell_xy start)
{
    double low = 0, high = 1;
    const int32_t reach = (int32_t)radius + 1;
    for (int32_t dx = -reach; dx <= reach; dx++) {
        const int32_t away =
            vf_min_int(vf_open_run(cells, start.x + dx, start.y, VF_NORTH, radius),
                       vf_open_run(cells, start.x + dx, start.y - 1, VF_SOUTH, radius));
        if (away >= radius) continue;
        const double half_chord = sqrt(radius * radius - away * away);
        if (dx <= 0) low = vf_max_double(low, dx + 1 + half_chord);
        if (dx >= 0) high = vf_min_double(high, dx - half_chord);
    }
    return (vf_gap){{start.x + low, start.y}, {start.x + high, start.y}};
}

// The gap in the side from a lattice point to the next one north.
static vf_gap upright_gap(const vf_map_cells *cells, double radius, vf_cell_xy start)
{
    double low = 0, high = 1;
    for (int32_t away = 0; away < radius; away++) {
        const int32_t east = start.x + away, west = start.x - 1 - away;
        const int32_t below = vf_min_int(vf_open_run(cells, east, start.y, VF_SOUTH, radius + 1),
                                         vf_open_run(cells, west, start.y, VF_SOUTH, radius + 1));
        const int32_t above = vf_min_int(vf_open_run(cells, east, start.y, VF_NORTH, radius + 1),
                                         vf_open_run(cells, west, start.y, VF_NORTH, radius + 1));
        const double half_chord = sqrt(radius * radius - away * away);
        low = vf_max_double(low, 1 - below + half_chord);
        high = vf_min_double(high, above - half_chord);
    }
    return (vf_gap){{start.x, start.y + low}, {start.x, start.y + high}};
}

vf_gap vf_side_gap(const vf_map_cells *cells, double radius, vf_cell_xy place, uint32_t step)
{
    const vf_cell_xy offset = vf_step_offset(step);
    const vf_cell_xy start = {place.x + (offset.x > 0), place.y + (offset.y > 0)};
    return offset.x == 0 ? level_gap(cells, radius, start) : upright_gap(cells, radius, start);
}

vf_stand_off vf_stand_off_in(const vf_map_cells *cells, double radius, vf_cell_xy place)
{
    const vf_vec2 centre = vf_cell_centre(place);
    if (vf_is_small_unit(radius) || vf_fits(cells, centre, radius)) return (vf_stand_off){0, 0};
    vf_vec2 nearest = {1, 1};
    for (uint32_t step = 0; step < VF_STEP_COUNT; step += 2) {
        const vf_gap gap = vf_side_gap(cells, radius, place, step);
        const vf_vec2 way = vf_vector_to(centre, vf_nearest_in_gap(gap, centre));
        if (vf_is_gap_open(gap) && vf_dot(way, way) < vf_dot(nearest, nearest)) nearest = way;
    }
    return (vf_stand_off){(int8_t)(127 * nearest.x), (int8_t)(127 * nearest.y)};
}

// Whether walls' corners in two opposite quadrants are within the radius of a cell's centre.
static bool is_split(const vf_map_cells *cells, double radius, vf_cell_xy place)
{
    bool above[2] = {false, false}, below[2] = {false, false}; // To the west, and to the east.
    for (int32_t dx = -(int32_t)(radius + 0.5); dx <= (int32_t)(radius + 0.5); dx++) {
        const double across = fabs(fabs((double)dx) - 0.5);
        const double up = vf_open_run(cells, place.x + dx, place.y, VF_NORTH, radius + 1) - 0.5;
        const double down = vf_open_run(cells, place.x + dx, place.y, VF_SOUTH, radius + 1) - 0.5;
        const double rest = radius * radius - across * across;
        for (int32_t side = dx > 0; side <= (dx >= 0); side++) {
            above[side] |= up * up < rest;
            below[side] |= down * down < rest;
        }
    }
    return (above[0] && below[1]) || (above[1] && below[0]);
}

static vf_vec2 corner_of(vf_cell_xy place, uint32_t diagonal)
{
    return (vf_vec2){place.x + (vf_step_offset(diagonal).x > 0),
                     place.y + (vf_step_offset(diagonal).y > 0)};
}

// Whether a gap reaches into the half of its side that is at a corner.
static bool is_at_corner(vf_gap gap, vf_vec2 corner)
{
    return vf_is_gap_open(gap) &&
           vf_distance_squared(vf_nearest_in_gap(gap, corner), corner) < 0.25;
}

static bool holds_corner(vf_gap gap, vf_vec2 corner)
{
    return vf_is_gap_open(gap) && vf_same_vec2(vf_nearest_in_gap(gap, corner), corner);
}

// Whether a diagonal step can be made through the split cell on one side of it.
static bool leads_round(const vf_map_cells *cells, double radius, vf_cell_xy place,
                        uint32_t diagonal, uint32_t turn, vf_gap first)
{
    const vf_vec2 corner = corner_of(place, diagonal);
    const vf_cell_xy beside = vf_neighbour(place, vf_turned(diagonal, turn));
    const uint32_t onward = vf_turned(diagonal, VF_STEP_COUNT - turn);
    return is_at_corner(first, corner) && is_split(cells, radius, beside) &&
           is_at_corner(vf_side_gap(cells, radius, beside, onward), corner);
}

// A diagonal step needs both cells beside it to be open.
static uint32_t small_unit_moves(const vf_map_cells *cells, vf_cell_xy place)
{
    uint32_t rows[3], open = 0;
    for (int32_t i = 0; i < 3; i++)
        rows[i] = ~vf_bits_from(vf_line_through(cells, (vf_cell_xy){0, place.y - 1 + i}, VF_EAST),
                                place.x - 1);
    for (uint32_t step = 0; step < VF_STEP_COUNT; step++)
        open |= (rows[vf_step_offset(step).y + 1] >> (vf_step_offset(step).x + 1) & 1) << step;
    const uint32_t straight_steps = 0x55, flanked = (open << 1) & (open >> 1 | open << 7);
    return open & (straight_steps | flanked);
}

uint32_t vf_moves_from(const vf_map_cells *cells, double radius, vf_cell_xy place)
{
    if (vf_is_wall(cells, place.x, place.y)) return 0;
    if (vf_is_small_unit(radius)) return small_unit_moves(cells, place);
    if (vf_is_in_the_open(cells, radius, place)) return VF_ALL_MOVES;
    if (is_split(cells, radius, place)) return 0;

    vf_gap sides[4];
    for (uint32_t side = 0; side < 4; side++)
        sides[side] = vf_side_gap(cells, radius, place, 2 * side);
    uint32_t moves = 0;
    for (uint32_t step = 0; step < VF_STEP_COUNT; step++) {
        const vf_gap right = sides[step / 2], left = sides[vf_turned(step, LEFT) / 2];
        const bool can_cross = step % 2 == 0
                                   ? vf_is_gap_open(right)
                                   : holds_corner(right, corner_of(place, step)) ||
                                         leads_round(cells, radius, place, step, RIGHT, right) ||
                                         leads_round(cells, radius, place, step, LEFT, left);
        if (can_cross && !is_split(cells, radius, vf_neighbour(place, step))) moves |= 1u << step;
    }
    return moves;
}

vf_gap vf_crossing(const vf_map_cells *cells, double radius, vf_cell_xy place, uint32_t step)
{
    if (step % 2 == 0) return vf_side_gap(cells, radius, place, step);
    const vf_vec2 corner = corner_of(place, step);
    const vf_gap right = vf_side_gap(cells, radius, place, vf_turned(step, RIGHT));
    if (holds_corner(right, corner)) return (vf_gap){corner, corner};
    if (leads_round(cells, radius, place, step, RIGHT, right)) return right;
    return vf_side_gap(cells, radius, place, vf_turned(step, LEFT));
}

// Goes one way round a corner through split cells, and returns whether it came to a node. It keeps
// the first cell, in the order of rows, that it has passed.
static bool walk_round(const vf_map_cells *cells, double radius, uint32_t diagonal, uint32_t turn,
                       vf_node *node, vf_cell_xy *first)
{
    const vf_vec2 corner = corner_of(node->place, diagonal);
    for (uint32_t crossed = 0; crossed < 3; crossed++) {
        const uint32_t step = vf_turned(diagonal, turn);
        const vf_gap gap = vf_side_gap(cells, radius, node->place, step);
        if (!is_at_corner(gap, corner)) return false;
        *node = (vf_node){vf_neighbour(node->place, step), true, crossed == 0 ? gap : node->exit};
        if (!is_split(cells, radius, node->place)) return true;
        if (vf_cell_index(cells, node->place) < vf_cell_index(cells, *first)) *first = node->place;
        diagonal = vf_turned(diagonal, 2 * (VF_STEP_COUNT - turn));
    }
    return false;
}

uint32_t vf_nodes_in(const vf_map_cells *cells, double radius, vf_cell_xy place, vf_vec2 position,
                     vf_node nodes[2])
{
    uint32_t count = 0;
    vf_cell_xy first = place;
    if (!vf_is_small_unit(radius) && is_split(cells, radius, place)) {
        const bool is_east = position.x > place.x + 0.5, is_north = position.y > place.y + 0.5;
        const uint32_t diagonal = is_north ? (is_east ? 1 : 3) : (is_east ? 7 : 5);
        for (uint32_t turn = LEFT; turn <= RIGHT; turn += RIGHT - LEFT) {
            nodes[count] = (vf_node){.place = place};
            count += walk_round(cells, radius, diagonal, turn, &nodes[count], &first);
        }
    }
    // A pocket that lies wholly in split cells goes by the first of them, which has no moves.
    if (count == 0) nodes[count++] = (vf_node){.place = first};
    return count;
}

uint32_t vf_node_at(const vf_map_cells *cells, double radius, vf_vec2 position)
{
    vf_cell_xy place;
    if (!vf_find_open_cell(cells, position, &place) || !vf_fits(cells, position, radius))
        return VF_NO_CELL;
    vf_node nodes[2];
    vf_nodes_in(cells, radius, place, position, nodes);
    return vf_cell_index(cells, nodes[0].place);
}
