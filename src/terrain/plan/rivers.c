// Traces rivers along the cells of greatest flow. At a confluence the larger branch continues the
// river.
#include "terrain/plan/planner.h"

#include "base/numbers.h"

#include <voroflood/shapes.h>

// As shares of the world's side: a river's least length, and the width of one that drained it all.
#define MIN_LENGTH 0.02f
#define FULL_WIDTH 0.008f

#define POINTS_PER_CELL 2
#define MOST_CELLS_TO_OPEN_WATER 5

// How far along either river a confluence may move.
#define CONFLUENCE_POINTS 24

typedef struct tracer {
    vf_planner *planner;
    uint32_t *main_donors; ///< For each cell, the largest river cell that drains to it.
    uint32_t *points;      ///< For each cell, the point that its river has there.
    float *ceilings; ///< For each cell, the level of the lowest lake whose outlet runs through it.
} tracer;

static uint32_t lake_at(const vf_planner *planner, uint32_t cell)
{
    return cell == VF_NO_CELL ? VF_NO_REGION : planner->lakes[cell];
}

static bool has_lake_water(const tracer *trace, uint32_t cell)
{
    return trace->ceilings[cell] < INFINITY;
}

static bool carries_river(const tracer *trace, uint32_t cell)
{
    const vf_planner *planner = trace->planner;
    const uint32_t receiver = planner->drainage.receivers[cell];
    if (planner->lakes[cell] != VF_NO_REGION)
        return has_lake_water(trace, cell) && lake_at(planner, receiver) == VF_NO_REGION;
    // Water spills out of depressions, but a river does not climb onto a higher flat top.
    if (planner->options->has_flat_tops && receiver != VF_NO_CELL &&
        planner->regions[planner->owners[cell]].height <
            planner->regions[planner->owners[receiver]].height)
        return false;
    return has_lake_water(trace, cell) ||
           planner->drainage.accumulation[cell] >= vf_river_catchment(planner);
}

// Every lake has a river out of it, from the cell that carries the most water.
static vf_status follow_lakes(const tracer *trace)
{
    vf_planner *planner = trace->planner;
    const vf_drainage *drainage = &planner->drainage;
    const vf_terrain_feature *lakes = planner->terrain->features.buffer.data;
    const size_t count = planner->terrain->features.count;
    uint32_t *sources = vf_planner_allocate(planner, count, sizeof *sources);
    if (!sources) return VF_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) sources[i] = VF_NO_CELL;
    for (uint32_t cell = 0; cell < planner->grid.count; cell++) {
        trace->ceilings[cell] = INFINITY;
        if (planner->lakes[cell] == VF_NO_REGION) continue;
        uint32_t *source = &sources[planner->lakes[cell]];
        if (*source == VF_NO_CELL || drainage->accumulation[cell] > drainage->accumulation[*source])
            *source = cell;
    }
    for (size_t i = 0; i < count; i++) {
        for (uint32_t cell = sources[i]; cell != VF_NO_CELL;) {
            trace->ceilings[cell] = vf_lesser(trace->ceilings[cell], lakes[i].level);
            cell = drainage->receivers[cell];
            if (lake_at(planner, cell) != VF_NO_REGION) break;
        }
    }
    return VF_OK;
}

static void find_main_donors(const tracer *trace)
{
    const vf_drainage *drainage = &trace->planner->drainage;
    for (size_t i = 0; i < trace->planner->grid.count; i++)
        trace->main_donors[i] = trace->points[i] = VF_NO_CELL;
    for (size_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i], receiver = drainage->receivers[cell];
        if (receiver == VF_NO_CELL || trace->planner->lakes[receiver] != VF_NO_REGION) continue;
        uint32_t *donor = &trace->main_donors[receiver];
        if (carries_river(trace, cell) &&
            (*donor == VF_NO_CELL || drainage->accumulation[cell] > drainage->accumulation[*donor]))
            *donor = cell;
    }
}

// Goes a cell out to sea; or down into a lake until there is water all round, since the ground's
// blend may close a narrow arm.
static vf_point open_water_at(const vf_planner *planner, uint32_t cell)
{
    const uint32_t lake = planner->lakes[cell];
    bool is_open = false;
    for (int step = 0; step < (lake == VF_NO_REGION ? 1 : MOST_CELLS_TO_OPEN_WATER) && !is_open;
         step++) {
        const vf_neighbourhood adjacent = vf_neighbourhood_of(planner->grid, cell);
        uint32_t lowest = cell;
        is_open = true;
        for (uint32_t i = 0; i < 8; i++) {
            const uint32_t next = adjacent.cells[i];
            if (next == VF_NO_CELL) continue;
            const bool is_water =
                lake == VF_NO_REGION ? planner->heights[next] < 0 : planner->lakes[next] == lake;
            is_open &= is_water;
            if (is_water && planner->heights[next] < planner->heights[lowest]) lowest = next;
        }
        if (!is_open) cell = lowest;
    }
    return vf_metres_of(planner, cell);
}

static vf_point edge_near(const vf_planner *planner, uint32_t cell)
{
    const vf_neighbourhood adjacent = vf_neighbourhood_of(planner->grid, cell);
    const vf_point at = vf_metres_of(planner, cell), extent = planner->options->extent;
    if (adjacent.cells[0] == VF_NO_CELL) return (vf_point){0, at.y};
    if (adjacent.cells[1] == VF_NO_CELL) return (vf_point){extent.x, at.y};
    return (vf_point){at.x, adjacent.cells[2] == VF_NO_CELL ? 0 : extent.y};
}

static uint32_t river_of_point(const vf_planner *planner, uint32_t point)
{
    const vf_river *rivers = planner->terrain->rivers.buffer.data;
    uint32_t index = 0;
    while (point >= rivers[index].first_point + rivers[index].point_count) index++;
    return index;
}

// Places all points but the last, going upstream from the river's last cell. For now their
// heights are their ceilings.
static void lay_course(const tracer *trace, const vf_river *river, uint32_t last)
{
    const vf_planner *planner = trace->planner;
    vf_waypoint *line = vf_waypoints_of(planner) + river->first_point;
    bool is_from_lake = false;
    for (uint32_t i = river->point_count - 1, cell = last; i > 0; cell = trace->main_donors[cell]) {
        i -= POINTS_PER_CELL;
        is_from_lake = planner->lakes[cell] != VF_NO_REGION;
        const vf_point at =
            is_from_lake ? open_water_at(planner, cell) : vf_metres_of(planner, cell);
        const vf_point next = line[i + 2].position;
        const float cells =
            vf_greater(planner->drainage.accumulation[cell], vf_river_catchment(planner));
        line[i].position = at;
        line[i + 1].position = (vf_point){(at.x + next.x) / 2, (at.y + next.y) / 2};
        line[i].width = line[i + 1].width = FULL_WIDTH * planner->terrain->cell_size * sqrtf(cells);
        line[i].height = line[i + 1].height = trace->ceilings[cell];
        trace->points[cell] = river->first_point + i;
    }
    line[river->point_count - 1].width = line[river->point_count - 2].width;
    for (uint32_t i = 0; i < river->point_count && !is_from_lake; i++)
        line[i].width *= vf_lesser((float)(i + 4) / 24, 1); // A spring starts as a trickle.
    vf_smooth_line(line, river->point_count, 12);
}

// Smoothing moves rivers, so a tributary may touch its river before their cells meet. It then ends
// there. Returns the point where it joins.
static uint32_t join_early(const tracer *trace, vf_river *river, uint32_t last, uint32_t junction)
{
    vf_terrain *terrain = trace->planner->terrain;
    vf_waypoint *points = vf_waypoints_of(trace->planner);
    const vf_river *larger = (const vf_river *)terrain->rivers.buffer.data + river->joins;
    const uint32_t first =
        junction - (uint32_t)vf_smaller(junction - larger->first_point, CONFLUENCE_POINTS);
    const size_t end =
        vf_smaller(junction + CONFLUENCE_POINTS, larger->first_point + larger->point_count);
    const uint32_t mouth = terrain->points.count - 1;
    uint32_t at = mouth - (uint32_t)vf_smaller(river->point_count - 2, CONFLUENCE_POINTS);
    for (; at < mouth; at++) {
        float least = 0.6f * (terrain->cell_size + points[at].width + points[junction].width);
        bool touches = false;
        for (uint32_t i = first; i < end; i++) {
            const float distance = vf_site_distance(points[at].position, points[i].position);
            if (distance >= least || points[i].height + points[i].depth > trace->ceilings[last])
                continue;
            least = distance;
            junction = i;
            touches = true;
        }
        if (touches) break;
    }
    if (at < mouth) at++;
    points[at].position = points[junction].position;
    terrain->points.count = at + 1;
    river->point_count = at + 1 - river->first_point;
    for (uint32_t cell = last; cell != VF_NO_CELL && trace->points[cell] >= at;
         cell = trace->main_donors[cell])
        trace->points[cell] = junction;
    return junction;
}

// Adds the river whose last cell of its own is `last`, if it is long enough or drains a lake.
static vf_status trace_river(const tracer *trace, uint32_t last)
{
    vf_planner *planner = trace->planner;
    vf_terrain *terrain = planner->terrain;
    uint32_t length = 1, source = last;
    for (; trace->main_donors[source] != VF_NO_CELL; source = trace->main_donors[source]) length++;
    if ((float)length < vf_greater(MIN_LENGTH * planner->side, 3) && !has_lake_water(trace, last))
        return VF_OK;

    vf_terrain_feature *lakes = terrain->features.buffer.data;
    const uint32_t outlet = planner->drainage.receivers[last];
    vf_river made = {terrain->points.count, POINTS_PER_CELL * length + 1, VF_NO_REGION,
                     .lake = lake_at(planner, outlet)};
    float source_level = NAN, mouth_level = NAN;
    vf_point end;
    if (outlet == VF_NO_CELL) {
        end = edge_near(planner, last);
    } else if (made.lake != VF_NO_REGION) {
        end = open_water_at(planner, outlet);
        mouth_level = lakes[made.lake].level;
    } else if (trace->points[outlet] != VF_NO_CELL) {
        end = vf_waypoints_of(planner)[trace->points[outlet]].position;
        made.joins = river_of_point(planner, trace->points[outlet]);
    } else {
        end = open_water_at(planner, outlet);
        mouth_level = planner->options->sea_level;
    }
    if (planner->lakes[source] != VF_NO_REGION) {
        lakes[planner->lakes[source]].outlet = terrain->rivers.count;
        source_level = lakes[planner->lakes[source]].level;
    }

    vf_river *river = vf_array_append(planner->host, &terrain->rivers, 1, sizeof *river);
    vf_waypoint *line =
        river ? vf_array_append(planner->host, &terrain->points, made.point_count, sizeof *line)
              : NULL;
    if (!line) return VF_ERROR_MEMORY;
    *river = made;
    line[made.point_count - 1].position = end;
    lay_course(trace, river, last);
    if (made.joins != VF_NO_REGION) {
        const vf_waypoint *junction =
            vf_waypoints_of(planner) + join_early(trace, river, last, trace->points[outlet]);
        mouth_level = junction->height + junction->depth;
    }
    return vf_cut_river(planner, river, source_level, mouth_level);
}

static vf_status measure_fresh_water(const vf_planner *planner)
{
    const vf_lattice grid = planner->grid;
    uint32_t *wet = planner->labels[0];
    for (size_t i = 0; i < grid.count; i++)
        wet[i] = planner->lakes[i] == VF_NO_REGION ? VF_NO_REGION : 0;
    const vf_waypoint *points = vf_waypoints_of(planner);
    for (size_t i = 0; i < planner->terrain->points.count; i++) {
        const vf_window bed = vf_cells_around(planner, points[i].position, points[i].width / 2);
        for (uint32_t k = 0; k < bed.width * bed.height; k++) wet[vf_cell_in(planner, bed, k)] = 0;
    }
    const vf_region_raster raster = {.regions = wet,
                                     .grid = {.width = grid.columns, .height = grid.rows}};
    return vf_regions_signed_distances(planner->context, &raster, planner->fresh_water);
}

vf_status vf_plan_rivers(vf_planner *planner)
{
    const vf_drainage *drainage = &planner->drainage;
    const tracer trace = {planner, planner->labels[0], planner->labels[1], planner->scratch[0]};
    VF_TRY(follow_lakes(&trace));
    find_main_donors(&trace);

    // Downstream first, so that a river is there before its tributaries.
    for (size_t i = 0; i < drainage->land_count; i++) {
        const uint32_t cell = drainage->order[i], outlet = drainage->receivers[cell];
        const bool has_outlet = outlet == VF_NO_CELL || planner->heights[outlet] < 0 ||
                                planner->lakes[outlet] != VF_NO_REGION ||
                                trace.points[outlet] != VF_NO_CELL;
        if (has_outlet && trace.points[cell] == VF_NO_CELL && carries_river(&trace, cell))
            VF_TRY(trace_river(&trace, cell));
    }
    VF_TRY(measure_fresh_water(planner));
    return vf_bin_strokes(planner);
}
