// Traces rivers along the cells of greatest flow. At a confluence the larger branch continues the
// river.
#include "terrain/plan/planner.h"

// Shares of the world: the land that a river needs to drain, and its least length.
#define MIN_CATCHMENT 4e-4f
#define MIN_LENGTH 0.02f

typedef struct tracer {
    vf_planner *planner;
    uint32_t *main_donors; ///< For each cell, the largest river cell that drains to it.
    uint32_t *points;      ///< For each cell, the point that its river has there.
} tracer;

static vf_waypoint *points_of(const vf_planner *planner)
{
    return planner->terrain->points.buffer.data;
}

// Water spills out of depressions, but a river does not climb onto a higher flat top.
static bool carries_river(const vf_planner *planner, uint32_t cell)
{
    const vf_drainage *drainage = &planner->drainage;
    const float least = vf_greater(MIN_CATCHMENT * (float)planner->grid.count, 12);
    return drainage->accumulation[cell] >= least &&
           (!planner->options->has_flat_tops ||
            planner->regions[planner->owners[cell]].height >=
                planner->regions[planner->owners[drainage->receivers[cell]]].height);
}

static void find_main_donors(const tracer *trace)
{
    const vf_drainage *drainage = &trace->planner->drainage;
    for (size_t i = 0; i < trace->planner->grid.count; i++)
        trace->main_donors[i] = trace->points[i] = VF_NO_CELL;
    for (size_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i];
        uint32_t *donor = &trace->main_donors[drainage->receivers[cell]];
        if (carries_river(trace->planner, cell) &&
            (*donor == VF_NO_CELL || drainage->accumulation[cell] > drainage->accumulation[*donor]))
            *donor = cell;
    }
}

// A river ends a little way out, where there is no doubt that it has reached the water.
static vf_point mouth_at(const vf_planner *planner, uint32_t cell)
{
    const vf_neighbourhood adjacent = vf_neighbourhood_of(planner->grid, cell);
    for (uint32_t i = 0; i < 8; i++)
        if (adjacent.cells[i] != VF_NO_CELL &&
            planner->heights[adjacent.cells[i]] < planner->heights[cell])
            cell = adjacent.cells[i];
    return vf_metres_of(planner, cell);
}

static vf_waypoint waypoint_at(const vf_planner *planner, uint32_t cell)
{
    const float catchment = planner->drainage.accumulation[cell] / (float)planner->grid.count;
    const float world = planner->side * planner->terrain->cell_size;
    return (vf_waypoint){vf_metres_of(planner, cell), .width = world * 0.011f * sqrtf(catchment)};
}

static uint32_t river_of_point(const vf_planner *planner, uint32_t point)
{
    const vf_river *rivers = planner->terrain->rivers.buffer.data;
    uint32_t index = 0;
    while (point >= rivers[index].first_point + rivers[index].point_count) index++;
    return index;
}

// Adds the river whose last cell of its own is `last`, if it is long enough and ends in water.
static vf_status trace_river(const tracer *trace, uint32_t last)
{
    vf_planner *planner = trace->planner;
    vf_terrain *terrain = planner->terrain;
    const uint32_t outlet = planner->drainage.receivers[last], junction = trace->points[outlet];
    uint32_t length = 0;
    for (uint32_t cell = last; cell != VF_NO_CELL; cell = trace->main_donors[cell]) length++;
    if ((float)length < vf_greater(MIN_LENGTH * planner->side, 3)) return VF_OK;

    const bool is_tributary = junction != VF_NO_CELL;
    const vf_point end =
        is_tributary ? points_of(planner)[junction].position : mouth_at(planner, outlet);
    float end_height;
    VF_TRY(vf_terrain_sample(terrain, (vf_points){&end.x, 1, 0},
                             &(vf_terrain_layers){.heights = &end_height}));
    if (!is_tributary && end_height >= planner->options->sea_level) return VF_OK;

    const uint32_t first = terrain->points.count;
    const uint32_t joins = is_tributary ? river_of_point(planner, junction) : VF_NO_REGION;
    vf_river *river = vf_array_append(planner->host, &terrain->rivers, 1, sizeof *river);
    vf_waypoint *line =
        river ? vf_array_append(planner->host, &terrain->points, length + 1, sizeof *line) : NULL;
    if (!line) return VF_ERROR_MEMORY;
    *river = (vf_river){
        .first_point = first, .point_count = length + 1, .joins = joins, .lake = VF_NO_REGION};
    for (uint32_t i = length, cell = last; i-- > 0; cell = trace->main_donors[cell]) {
        line[i] = waypoint_at(planner, cell);
        line[i].width *= vf_lesser((float)(i + 2) / 10, 1); // It starts as a trickle.
        trace->points[cell] = first + i;
    }
    line[length] = (vf_waypoint){end, .width = line[length - 1].width};
    vf_smooth_line(line, length + 1, 3);
    return VF_OK;
}

// A bed lies a little below the ground, and never climbs. Tributaries come later in the list and
// are cut first, so each can take the river that it joins down to its own level.
static void cut_beds(const vf_planner *planner)
{
    const vf_river *rivers = planner->terrain->rivers.buffer.data;
    const float sea = planner->options->sea_level,
                lowest = sea + vf_land_height_range(planner) / 8192;
    const float depth =
        vf_land_height_range(planner) / (planner->side * planner->terrain->cell_size);
    vf_waypoint *points = points_of(planner);
    for (size_t i = 0; i < planner->terrain->points.count; i++) {
        const float cut = vf_lesser(points[i].width * depth, (points[i].height - sea) / 2);
        points[i].height = vf_greater(points[i].height - cut, lowest);
    }

    for (size_t index = planner->terrain->rivers.count; index-- > 0;) {
        const vf_river *river = &rivers[index];
        vf_waypoint *line = points + river->first_point, *end = line + river->point_count - 1;
        for (vf_waypoint *at = line; at < end; at++)
            at[1].height = vf_lesser(at[1].height, at->height);
        if (river->joins == VF_NO_REGION) continue;

        vf_waypoint *junction = points + rivers[river->joins].first_point;
        while (!vf_same_point(junction->position, end->position)) junction++;
        junction->height = vf_lesser(junction->height, end->height);
    }
}

vf_status vf_plan_rivers(vf_planner *planner)
{
    const vf_drainage *drainage = &planner->drainage;
    const tracer trace = {planner, planner->labels[0], planner->labels[1]};
    find_main_donors(&trace);

    // Downstream first, so that a river is there before its tributaries.
    for (size_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i], outlet = drainage->receivers[cell];
        const bool has_outlet = planner->heights[outlet] < 0 || trace.points[outlet] != VF_NO_CELL;
        if (has_outlet && trace.points[cell] == VF_NO_CELL && carries_river(planner, cell))
            VF_TRY(trace_river(&trace, cell));
    }
    VF_TRY(vf_drape_points(planner, 0));
    cut_beds(planner);
    return VF_OK;
}
