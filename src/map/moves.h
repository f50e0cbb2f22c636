// The graph of cells that floods and routes over costs search. For any radius, it joins two
// positions exactly when a unit can slide from one to the other.
//
// Walls have their corners on the lattice, so each takes one corner off a cell's free space. What
// is left of a side is therefore one segment, and what is left of the cell is connected, unless
// walls close in on its centre from opposite corners. Such a "split" cell is not a node of the
// graph: each of its two parts lies round one corner, and belongs to the cells that it opens onto.
#ifndef VF_MAP_MOVES_H
#define VF_MAP_MOVES_H

#include "map/cells.h"

/// Steps are numbered round the compass from +x, so the odd ones are diagonal.
enum {
    VF_STEP_COUNT = 8,
    VF_ALL_MOVES = 0xff, ///< A set of moves has a bit for each step.
};

static inline vf_cell_xy vf_step_offset(uint32_t step)
{
    static const vf_cell_xy offsets[2 * VF_STEP_COUNT] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                          {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    return offsets[step]; // Zero for the numbers that floods give to what is not a step.
}

static inline vf_cell_xy vf_neighbour(vf_cell_xy place, uint32_t step)
{
    return (vf_cell_xy){place.x + vf_step_offset(step).x, place.y + vf_step_offset(step).y};
}

static inline uint32_t vf_turned(uint32_t step, uint32_t eighths)
{
    return (step + eighths) % VF_STEP_COUNT;
}

static inline uint32_t vf_reversed(uint32_t step)
{
    return vf_turned(step, 4);
}

static inline double vf_step_length(uint32_t step)
{
    return step % 2 ? 1.4142135623730951 : 1;
}

/// In cells: a step's length times the mean of the two cells' costs.
static inline double vf_step_cost(float from_cost, float to_cost, double length)
{
    return length * ((double)from_cost + to_cost) / 2;
}

/// The way from a cell's centre to where a unit can stand in it, in 128ths of a cell.
typedef struct vf_stand_off {
    int8_t x, y;
} vf_stand_off;

/// A unit that has to keep off two cells' centres may have farther to go between them.
static inline double vf_length_between(vf_stand_off from, vf_stand_off to, uint32_t step)
{
    const double dx = vf_step_offset(step).x + (to.x - from.x) / 128.0;
    const double dy = vf_step_offset(step).y + (to.y - from.y) / 128.0;
    return vf_max_double(sqrt(dx * dx + dy * dy), vf_step_length(step));
}

/// Whether a unit fits every open cell's middle, and so has the moves of a unit with no radius.
static inline bool vf_is_small_unit(double radius)
{
    return radius <= 0.5;
}

/// The part of a cell's side on which a unit's centre can lie. It is empty if `low` is past `high`.
typedef struct vf_gap {
    vf_vec2 low, high;
} vf_gap;

static inline bool vf_is_gap_open(vf_gap gap)
{
    return gap.low.x <= gap.high.x && gap.low.y <= gap.high.y;
}

static inline vf_vec2 vf_nearest_in_gap(vf_gap gap, vf_vec2 position)
{
    return (vf_vec2){vf_clamp_double(position.x, gap.low.x, gap.high.x),
                     vf_clamp_double(position.y, gap.low.y, gap.high.y)};
}

/// Takes up to `inset` off each end of an open gap.
static inline vf_gap vf_narrowed(vf_gap gap, double inset)
{
    const double width = vf_distance_between(gap.low, gap.high);
    const double fraction = width > 2 * inset ? inset / width : 0.5;
    return (vf_gap){vf_lerp(gap.low, gap.high, fraction), vf_lerp(gap.high, gap.low, fraction)};
}

/// The gap in the side that a straight step crosses. The radius must not be 0.
vf_gap vf_side_gap(const vf_map_cells *cells, double radius, vf_cell_xy place, uint32_t step);

/// Whether a unit can take every step from a cell, and stand on its centre and its neighbours'.
static inline bool vf_is_in_the_open(const vf_map_cells *cells, double radius, vf_cell_xy place)
{
    return !vf_is_near_wall(cells, place, (int32_t)(radius + 0.5) + 1);
}

/// Zero if the unit fits at the cell's centre, and otherwise to the nearest gap in its sides.
vf_stand_off vf_stand_off_in(const vf_map_cells *cells, double radius, vf_cell_xy place);

/// The steps that a unit can take from a cell. Each can be taken back too.
uint32_t vf_moves_from(const vf_map_cells *cells, double radius, vf_cell_xy place);

/// Where a unit leaves a cell by one of those steps. For a diagonal one that is the corner, or else
/// the side of the split cell that leads round it.
vf_gap vf_crossing(const vf_map_cells *cells, double radius, vf_cell_xy place, uint32_t step);

/// A node that a position belongs to. If that is another cell, `exit` leads towards it.
typedef struct vf_node {
    vf_cell_xy place;
    bool is_elsewhere;
    vf_gap exit;
} vf_node;

/// Finds the nodes of a position in an open cell, and returns how many: 1, or 2 that are joined.
uint32_t vf_nodes_in(const vf_map_cells *cells, double radius, vf_cell_xy place, vf_vec2 position,
                     vf_node nodes[2]);

/// The index of one node of a position, or VF_NO_CELL if the unit does not fit there.
uint32_t vf_node_at(const vf_map_cells *cells, double radius, vf_vec2 position);

#define VF_NO_CELL UINT32_MAX

#endif
