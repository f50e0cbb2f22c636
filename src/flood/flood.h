// A flood is a multi-source Dijkstra search over a grid, which gives a flow field.
//
// Each cell keeps the lexicographically least (cost, owner, step) that it can get from a neighbour
// or a site. That does not depend on the order of the work, so a repair agrees with a fresh flood.
#ifndef VF_FLOOD_FLOOD_H
#define VF_FLOOD_FLOOD_H

#include "base/cell_rect.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "cpu/instruction_set.h"
#include "flood/bucket_queue.h"
#include "shared/plane.h"

#include <voroflood/flood.h>

/// Costs are fixed-point numbers of ticks. A straight step between cells of cost 1 takes this many.
#define VF_TICKS_PER_CELL 0x1p20

/// More than the costliest path through every cell of the largest map, which is below 2^61.
#define VF_UNREACHED INT64_MAX

/// A reach that no path can use up.
#define VF_UNLIMITED_REACH ((int64_t)1 << 62)

/// Steps are numbered round the compass from +x, so the odd ones are diagonal.
enum {
    VF_STEP_COUNT = 8,
    VF_NO_STEP = VF_STEP_COUNT
};

static inline vf_cell_xy vf_step_offset(uint32_t step)
{
    static const vf_cell_xy offsets[VF_STEP_COUNT + 1] = {
        {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {0, 0}};
    return offsets[step];
}

static inline uint32_t vf_turned(uint32_t step, uint32_t eighths)
{
    return (step + eighths) % VF_STEP_COUNT;
}

static inline uint32_t vf_reversed(uint32_t step)
{
    return vf_turned(step, 4);
}

typedef enum vf_cell_ground {
    VF_GROUND_CLOSED, ///< A wall, or too near one for the radius.
    VF_GROUND_MIXED,
    VF_GROUND_UNIFORM,   ///< It costs the same as all its open neighbours.
    VF_GROUND_UNIT_COST, ///< Uniform, with a cost of 1.
} vf_cell_ground;

typedef enum vf_cell_state {
    VF_CELL_SETTLED,
    VF_CELL_QUEUED,   ///< Its neighbours have not been relaxed yet.
    VF_CELL_IN_SIGHT, ///< Settled, and its agents head straight for the site.
} vf_cell_state;

/// All that the flood and a lookup read of one cell, in a quarter of a cache line.
typedef struct vf_flood_cell {
    int64_t cost;
    uint32_t owner;
    uint8_t step;   ///< The step from its parent, or VF_NO_STEP.
    uint8_t state;  ///< A vf_cell_state.
    uint8_t moves;  ///< A bit for each step that may be taken from here.
    uint8_t ground; ///< A vf_cell_ground.
} vf_flood_cell;

/// A site, converted to cells.
typedef struct vf_source {
    vf_cell_rect footprint; ///< The cells that it covers.
    vf_cell_rect target;    ///< Agents in sight head for the nearest cell of this.
    vf_cell_rect seen;      ///< Bounds every cell that its shadowcasting has read.
    int64_t start_cost;
    int32_t margin; ///< It also starts in the cells up to this far straight out from `footprint`.
    bool is_active;
} vf_source;

struct vf_flood {
    const vf_host *host;
    vf_simd simd;
    vf_map map;
    vf_cell_rect whole;
    size_t cell_count;
    int64_t reach;
    float radius;         ///< In cells.
    int32_t radius_cells; ///< How many cells the radius closes beside a straight wall.

    vf_buffer cells; ///< vf_flood_cells, and then one that stands for all that is off the map.
    vf_buffer costs; ///< Floats.
    vf_buffer sources;
    uint32_t source_count;

    int32_t step_strides[VF_NO_STEP + 1]; ///< From one cell's index to another's.
    /// The canonical successors on uniform ground, by a cell's step and then by its moves.
    uint8_t onward_moves[VF_NO_STEP + 1][UINT8_MAX + 1];
    vf_buffer batches;
    vf_bucket_queue queue;
    uint32_t time_shift;  ///< The queue's unit of time is 2 to this power, in ticks.
    vf_cell_rect changes; ///< Bounds the cells that the current or last change touched.
};

static inline uint32_t vf_cell_index(const vf_flood *flood, vf_cell_xy place)
{
    return (uint32_t)place.y * flood->map.width + (uint32_t)place.x;
}

static inline vf_cell_xy vf_cell_position(const vf_flood *flood, uint32_t index)
{
    return (vf_cell_xy){(int32_t)(index % flood->map.width), (int32_t)(index / flood->map.width)};
}

static inline uint32_t vf_neighbour_index(const vf_flood *flood, uint32_t index, uint32_t step)
{
    return index + (uint32_t)flood->step_strides[step];
}

static inline vf_flood_cell *vf_cell_at(const vf_flood *flood, vf_cell_xy place)
{
    return (vf_flood_cell *)flood->cells.data + vf_cell_index(flood, place);
}

static inline float *vf_cost_at(const vf_flood *flood, vf_cell_xy place)
{
    return (float *)flood->costs.data + vf_cell_index(flood, place);
}

static inline vf_source *vf_source_of(const vf_flood *flood, size_t id)
{
    return (vf_source *)flood->sources.data + id;
}

/// The part of the map that is within `margin` of a rectangle.
static inline vf_cell_rect vf_around(const vf_flood *flood, vf_cell_rect rect, int32_t margin)
{
    return vf_cell_rect_intersection(vf_cell_rect_grow(rect, margin), flood->whole);
}

/// Where a coordinate lies, in cells from the map's origin.
static inline double vf_cells_along(double coordinate, float origin, float cell_size)
{
    return (coordinate - origin) / cell_size;
}

static inline int64_t vf_step_ticks(float from_cost, float to_cost, uint32_t step)
{
    const double length = step % 2 ? 1.4142135623730951 : 1;
    return (int64_t)(length * ((double)from_cost + to_cost) * (VF_TICKS_PER_CELL / 2) + 0.5);
}

/// A cell's cost by way of the neighbour that is `step` away.
static inline int64_t vf_cost_through(const vf_flood *flood, uint32_t index, uint32_t step)
{
    const float *costs = flood->costs.data;
    const uint32_t from = vf_neighbour_index(flood, index, step);
    const int64_t cost = ((const vf_flood_cell *)flood->cells.data)[from].cost;
    return cost == VF_UNREACHED ? cost : cost + vf_step_ticks(costs[from], costs[index], step);
}

static inline void vf_reset_cell(vf_flood_cell *cell)
{
    cell->cost = VF_UNREACHED;
    cell->owner = VF_NO_REGION;
    cell->step = VF_NO_STEP;
    cell->state = VF_CELL_SETTLED;
}

// walkable.c

vf_status vf_check_cost(const vf_flood *flood, vf_cell_xy place, float cost);
vf_status vf_check_cells(const vf_flood *flood, vf_window window);

/// Updates the cells' ground and moves after the costs in a rectangle have changed. Returns a
/// rectangle that holds both ends of every step that may differ.
vf_cell_rect vf_update_walkable(vf_flood *flood, vf_cell_rect changed);

// sources.c

/// Checks a site, and converts it to cells.
vf_status vf_place_site(const vf_flood *flood, const vf_flood_site *site, size_t id,
                        vf_source *source);

/// Relaxes the cells in which a site starts, of those in `within`.
void vf_seed_site(vf_flood *flood, uint32_t id, vf_cell_rect within);

// dijkstra.c

/// Fills in the tables of steps.
void vf_prepare_steps(vf_flood *flood);

/// Gives a cell this cost, owner and step if they beat its own, and then queues it.
void vf_relax_cell(vf_flood *flood, uint32_t index, int64_t cost, uint32_t owner, uint32_t step);

/// Runs Dijkstra's search until the queue is empty.
void vf_run_dijkstra(vf_flood *flood);

// reach.c

/// Updates the cells just past the reach that agents cross, in and beside the changes.
void vf_update_reach_border(vf_flood *flood);

// shadowcast.c

/// Updates which cells have line of sight, for each site that the changes could affect.
void vf_update_line_of_sight(vf_flood *flood);

// simd/read.c

/// The checked arguments of vf_flood_locate or vf_flood_read.
typedef struct vf_read_job {
    const vf_flood *flood;
    vf_points agents; ///< If its `xy` is NULL, `window` is read.
    vf_window window;
    vf_flood_fields out;
} vf_read_job;

/// Writes the fields of a range of a vf_read_job's agents or cells.
vf_task VF_VARIANTS(vf_read_flood);

#endif
