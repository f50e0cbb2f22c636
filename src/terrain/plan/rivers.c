// Traces the largest flows as rivers. At each fork the larger branch keeps the name.
#include "terrain/plan/draft.h"

// Shares of the world: the land that a river needs to drain, and its least length.
#define LEAST_CATCHMENT 4e-4f
#define LEAST_LENGTH 0.02f

typedef struct tracer {
    vf_draft *draft;
    uint32_t *feeders; ///< For each cell, the largest river cell that drains to it.
    uint32_t *points;  ///< For each cell, the point that its river has there.
} tracer;

static vf_waypoint *points_of(const vf_draft *draft)
{
    return draft->terrain->points.buffer.data;
}

// Water spills out of hollows, but a flat top is too deep a one to cut through.
static bool carries_river(const vf_draft *draft, uint32_t cell)
{
    const vf_drainage *drainage = &draft->drainage;
    const float least = vf_greater(LEAST_CATCHMENT * (float)draft->grid.count, 12);
    return drainage->flows[cell] >= least &&
           (!draft->options->has_flat_tops ||
            draft->regions[draft->owners[cell]].height >=
                draft->regions[draft->owners[drainage->receivers[cell]]].height);
}

static void find_feeders(const tracer *trace)
{
    const vf_drainage *drainage = &trace->draft->drainage;
    for (size_t i = 0; i < trace->draft->grid.count; i++)
        trace->feeders[i] = trace->points[i] = VF_NO_CELL;
    for (size_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i];
        uint32_t *feeder = &trace->feeders[drainage->receivers[cell]];
        if (carries_river(trace->draft, cell) &&
            (*feeder == VF_NO_CELL || drainage->flows[cell] > drainage->flows[*feeder]))
            *feeder = cell;
    }
}

// A river ends a little way out, where there is no doubt that it has reached the water.
static vf_point mouth_at(const vf_draft *draft, uint32_t cell)
{
    const vf_ring ring = vf_ring_of(draft->grid, cell);
    for (uint32_t i = 0; i < 8; i++)
        if (ring.cells[i] != VF_NO_CELL && draft->heights[ring.cells[i]] < draft->heights[cell])
            cell = ring.cells[i];
    return vf_metres_of(draft, cell);
}

static vf_waypoint waypoint_at(const vf_draft *draft, uint32_t cell)
{
    const float catchment = draft->drainage.flows[cell] / (float)draft->grid.count;
    const float world = draft->side * draft->terrain->cell_size;
    return (vf_waypoint){vf_metres_of(draft, cell), 0, world * 0.011f * sqrtf(catchment)};
}

static uint32_t river_of_point(const vf_draft *draft, uint32_t point)
{
    const vf_river *rivers = draft->terrain->rivers.buffer.data;
    uint32_t index = 0;
    while (point >= rivers[index].first_point + rivers[index].point_count) index++;
    return index;
}

// Adds the river whose last cell of its own is `last`, if it is long enough and ends in water.
static vf_status trace_river(const tracer *trace, uint32_t last)
{
    vf_draft *draft = trace->draft;
    vf_terrain *terrain = draft->terrain;
    const uint32_t outlet = draft->drainage.receivers[last], junction = trace->points[outlet];
    uint32_t length = 0;
    for (uint32_t cell = last; cell != VF_NO_CELL; cell = trace->feeders[cell]) length++;
    if ((float)length < vf_greater(LEAST_LENGTH * draft->side, 3)) return VF_OK;

    const bool is_tributary = junction != VF_NO_CELL;
    const vf_point end =
        is_tributary ? points_of(draft)[junction].position : mouth_at(draft, outlet);
    float end_height;
    VF_TRY(vf_terrain_sample(terrain, (vf_points){&end.x, 1, 0},
                             &(vf_terrain_layers){.heights = &end_height}));
    if (!is_tributary && end_height >= draft->options->sea_level) return VF_OK;

    const uint32_t first = terrain->points.count;
    const uint32_t joins = is_tributary ? river_of_point(draft, junction) : VF_NO_REGION;
    vf_river *river = vf_array_append(draft->host, &terrain->rivers, 1, sizeof *river);
    vf_waypoint *line =
        river ? vf_array_append(draft->host, &terrain->points, length + 1, sizeof *line) : NULL;
    if (!line) return VF_ERROR_MEMORY;
    *river = (vf_river){.first_point = first, .point_count = length + 1, .joins = joins};
    for (uint32_t i = length, cell = last; i-- > 0; cell = trace->feeders[cell]) {
        line[i] = waypoint_at(draft, cell);
        line[i].width *= vf_lesser((float)(i + 2) / 10, 1); // It starts as a trickle.
        trace->points[cell] = first + i;
    }
    line[length] = (vf_waypoint){end, 0, line[length - 1].width};
    vf_smooth_line(line, length + 1, 3);
    return VF_OK;
}

// A bed lies a little below the ground, and never climbs. Tributaries come later in the list and
// are cut first, so each can take the river that it joins down to its own level.
static void cut_beds(const vf_draft *draft)
{
    const vf_river *rivers = draft->terrain->rivers.buffer.data;
    const float sea = draft->options->sea_level, lowest = sea + vf_headroom(draft) / 8192;
    const float depth = vf_headroom(draft) / (draft->side * draft->terrain->cell_size);
    vf_waypoint *points = points_of(draft);
    for (size_t i = 0; i < draft->terrain->points.count; i++) {
        const float cut = vf_lesser(points[i].width * depth, (points[i].height - sea) / 2);
        points[i].height = vf_greater(points[i].height - cut, lowest);
    }

    for (size_t index = draft->terrain->rivers.count; index-- > 0;) {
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

vf_status vf_plan_rivers(vf_draft *draft)
{
    const vf_drainage *drainage = &draft->drainage;
    const tracer trace = {draft, draft->labels[0], draft->labels[1]};
    find_feeders(&trace);

    // Downstream first, so that a river is there before its tributaries.
    for (size_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i], outlet = drainage->receivers[cell];
        const bool has_outlet = draft->heights[outlet] < 0 || trace.points[outlet] != VF_NO_CELL;
        if (has_outlet && trace.points[cell] == VF_NO_CELL && carries_river(draft, cell))
            VF_TRY(trace_river(&trace, cell));
    }
    VF_TRY(vf_ground_points(draft, 0));
    cut_beds(draft);
    return VF_OK;
}
