// A flow field is the result of a multi-source Dijkstra search over a map's graph of cells.
//
// Each cell keeps the lexicographically least (cost, owner, step) that it can get from a neighbour,
// a link or a site. That does not depend on the order of the work, so a repair agrees with a fresh
// flood.
#ifndef VF_FLOOD_FIELD_H
#define VF_FLOOD_FIELD_H

#include "base/tasks.h"
#include "cpu/instruction_set.h"
#include "flood/bucket_queue.h"
#include "map/links.h"
#include "operation/crowd.h"
#include "record/recorder.h"

#include <voroflood/flood.h>

/// Costs are fixed-point numbers of ticks. A straight step between cells of cost 1 takes this many.
#define VF_TICKS_PER_CELL 0x1p20

/// More than the costliest path through every cell and link of the largest map.
#define VF_UNREACHED INT64_MAX

/// A reach that no path can use up.
#define VF_UNLIMITED_REACH ((int64_t)1 << 62)

/// A direction is safe for a step this long, in cells.
#define VF_LOOK_AHEAD 0.5

/// Where they can, agents keep this much farther from walls than they must, so that rounding their
/// coordinates never puts them too near.
#define VF_WALL_MARGIN 0x1p-7

/// How a cell was reached, if not by one of the eight steps.
enum {
    VF_NO_STEP = VF_STEP_COUNT,
    VF_LINK_STEP,
};

/// The flags of a cell's ground.
enum {
    VF_UNIFORM =
        1, ///< It costs the same as its open neighbours, has no link, and its steps are plain.
    VF_UNIT_COST = 2,  ///< It is uniform, with a cost of 1.
    VF_OBSTRUCTED = 4, ///< It is a wall, or a large unit cannot take every step from it.
    VF_HAS_LINK = 8,
    VF_NEAR_WALL = 16, ///< It is open, but a unit in it may have to slide along a wall.
};

typedef enum vf_cell_state {
    VF_CELL_SETTLED,
    VF_CELL_QUEUED,   ///< Its neighbours have not been relaxed yet.
    VF_CELL_IN_SIGHT, ///< Settled, and its agents head straight for the site.
} vf_cell_state;

/// All that the flood and most lookups read of one cell, in a quarter of a cache line.
typedef struct vf_flood_cell {
    int64_t cost;
    uint32_t owner;
    uint8_t step;  ///< The step from its parent.
    uint8_t state; ///< A vf_cell_state.
    uint8_t moves;
    uint8_t ground;
} vf_flood_cell;

/// A site, converted to cells.
typedef struct vf_source {
    vf_cell_rect target;    ///< Agents in sight head for the nearest cell of this.
    vf_cell_rect footprint; ///< The cells that it covers.
    vf_cell_rect seen[4];   ///< Bound the cells that its shadowcasting has read in each quadrant.
    vf_cell_rect rescanned; ///< The same for what the last update cast again.
    vf_flood_site given;
    vf_vec2 position;
    int64_t start_cost;
    int32_t margin; ///< It starts no farther than this from `footprint`.
    bool is_point, is_active;
    bool has_changed; ///< It has been inserted or removed since the last update.
} vf_source;

typedef struct vf_flow_field {
    vf_map_cells map; ///< Shares the map's memory, unless the flood is double-buffered.
    vf_link_table links;
    double radius;
    int64_t reach;

    vf_buffer cells;      ///< vf_flood_cells, and then one that stands for all that is off the map.
    vf_buffer stand_offs; ///< By cell, but empty for a small unit.
    vf_buffer sources;
    uint32_t source_count;

    // The next update's work, or else the last one's.
    vf_array dirty;     ///< vf_cell_rects in which the map or the sites differ.
    bool has_new_sites; ///< All have been replaced.

    int32_t step_strides[VF_LINK_STEP + 1]; ///< From one cell's index to another's.
    /// The canonical successors on uniform ground, by a cell's step and then by its moves.
    uint8_t onward_moves[VF_LINK_STEP + 1][UINT8_MAX + 1];
    vf_buffer batches;
    vf_bucket_queue queue;
    uint32_t time_shift;  ///< The queue's unit of time is 2 to this power, in ticks.
    vf_cell_rect changes; ///< Bounds the cells that the current or last update touched.
} vf_flow_field;

static inline uint32_t vf_neighbour_index(const vf_flow_field *field, uint32_t index, uint32_t step)
{
    return index + (uint32_t)field->step_strides[step];
}

static inline vf_flood_cell *vf_cell_at(const vf_flow_field *field, vf_cell_xy place)
{
    return (vf_flood_cell *)field->cells.data + vf_cell_index(&field->map, place);
}

static inline vf_source *vf_source_of(const vf_flow_field *field, size_t id)
{
    return (vf_source *)field->sources.data + id;
}

static inline int64_t vf_ticks_of(double cost)
{
    return (int64_t)(cost * VF_TICKS_PER_CELL + 0.5);
}

static inline int64_t vf_step_ticks(const vf_flow_field *field, uint32_t index, uint32_t step)
{
    const float *costs = field->map.costs.data;
    const vf_stand_off *stand_offs = field->stand_offs.data;
    const uint32_t next = vf_neighbour_index(field, index, step);
    const double length = stand_offs ? vf_length_between(stand_offs[index], stand_offs[next], step)
                                     : vf_step_length(step);
    return vf_ticks_of(vf_step_cost(costs[index], costs[next], length));
}

/// At least 1, so that two cells cannot be each other's parents.
static inline int64_t vf_link_ticks(const vf_link_end *end)
{
    return (int64_t)vf_max_double(end->cost * VF_TICKS_PER_CELL + 0.5, 1);
}

/// A cell's cost by way of the neighbour that is `step` away.
static inline int64_t vf_cost_through(const vf_flow_field *field, uint32_t index, uint32_t step)
{
    const uint32_t from = vf_neighbour_index(field, index, step);
    const int64_t cost = ((const vf_flood_cell *)field->cells.data)[from].cost;
    return cost == VF_UNREACHED ? cost : cost + vf_step_ticks(field, index, step);
}

static inline void vf_reset_cell(vf_flood_cell *cell)
{
    cell->cost = VF_UNREACHED;
    cell->owner = VF_NO_REGION;
    cell->step = VF_NO_STEP;
    cell->state = VF_CELL_SETTLED;
}

// flood.c

/// The field that a flood's readers see.
const vf_flow_field *vf_shown_field(const vf_flood *flood);

const vf_map *vf_map_of(const vf_flood *flood);
vf_guide vf_guide_of(vf_flood *flood);

// field.c

/// Makes a field with no sites, of a map as it is now. It must be released even if this fails.
vf_status vf_field_create(const vf_map *map, const vf_flood_options *options, vf_flow_field *field);
void vf_field_release(const vf_host *host, vf_flow_field *field, bool has_own_map);

/// Brings the cells up to date with the field's map, links and sources.
void vf_update_field(vf_flow_field *field, const vf_host *threads);

// ground.c

/// The cells whose moves or ground can depend on a rectangle of the map.
vf_cell_rect vf_affected_by(const vf_flow_field *field, vf_cell_rect changed);

/// Updates the moves and the ground of the cells that the dirty rectangles affect.
void vf_update_ground(vf_flow_field *field);

// sources.c

/// Checks a site, and converts it to cells.
vf_status vf_place_site(const vf_host *host, const vf_flow_field *field, const vf_flood_site *site,
                        size_t id, vf_source *source);

bool vf_starts_in(const vf_flow_field *field, const vf_source *source, vf_cell_xy place);

/// Relaxes the cells in which the sites start, of those among the changes.
void vf_seed_sites(vf_flow_field *field);

// repair.c

/// Resets the cells whose paths the dirty rectangles break, and queues all that can improve.
void vf_prepare_repair(vf_flow_field *field);

// dijkstra.c

/// Fills in the tables of steps.
void vf_prepare_steps(vf_flow_field *field);

/// Gives a cell this cost, owner and step if they beat its own, and then queues it.
void vf_relax_cell(vf_flow_field *field, uint32_t index, int64_t cost, uint32_t owner,
                   uint32_t step);

/// Relaxes the cells whose links lead to one that is reached.
void vf_relax_links(vf_flow_field *field, uint32_t index);

/// The entry of the first link that accounts for a cell's cost and owner, or NULL.
const vf_link_end *vf_link_taken(const vf_flow_field *field, uint32_t index);

/// Runs Dijkstra's search until the queue is empty.
void vf_run_dijkstra(vf_flow_field *field);

// reach.c

/// Updates the cells just past the reach that agents cross, in and beside the changes.
void vf_update_reach_border(vf_flow_field *field);

// shadowcast.c

/// Updates which cells have line of sight, for each site that the changes could affect.
void vf_update_line_of_sight(vf_flow_field *field, const vf_host *threads);

// steering.c

typedef struct vf_guidance {
    vf_flood_cell cell; ///< The one whose owner and cost the agent gets.
    uint32_t link;
} vf_guidance;

/// Guides an agent in an open cell. `direction` holds the cell's and gets the agent's, or is NULL.
vf_guidance vf_guide_agent(const vf_flow_field *field, vf_point agent, vf_cell_xy place,
                           vf_point *direction);

/// For a vf_guide: where an agent heads from the middle of a quarter of a cell.
vf_aim vf_aim_from(const void *flow_field, vf_cell_xy place, uint32_t quarter);

/// The cells whose aims the field's last update may have changed.
vf_cell_rect vf_changed_aims(const vf_flow_field *field);

/// The first member of a flood, by which a recorder knows it.
static inline vf_tracked *vf_tracked_flood(const vf_flood *flood)
{
    return (vf_tracked *)flood;
}

/// As vf_flood_locate for one agent's region, which is not recorded.
uint32_t vf_flood_region_at(const vf_flood *flood, vf_point point);

// simd/read.c

/// The checked arguments of vf_flood_locate or vf_flood_read.
typedef struct vf_read_job {
    const vf_flow_field *field;
    vf_points agents; ///< If its `xy` is NULL, `window` is read.
    vf_cell_rect window;
    vf_flood_fields out;
    const vf_draft *draft; ///< The record into which the agents are copied, or NULL.
} vf_read_job;

/// Writes the fields of a range of a vf_read_job's agents or cells.
vf_task VF_VARIANTS(vf_read_flood);

#endif
