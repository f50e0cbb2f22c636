// Gives a river a smooth fall from its source to its mouth, and cuts its bed into the ground.
#include "terrain/plan/planner.h"

#include "base/numbers.h"

#define DEPTH_PER_WIDTH 0.08f

// Only this many points from its mouth may a bed lie below the sea level.
#define ESTUARY_POINTS 8

typedef struct end_levels {
    float source, mouth;
    uint32_t last_in_lake; ///< The last point at the source's level.
} end_levels;

// Turns the ground's heights into the water's: a little lower, never rising, and smooth.
static void settle_water(const vf_waypoint *line, uint32_t count, end_levels ends, float *levels)
{
    const uint32_t last = count - 1;
    for (uint32_t i = 0; i < count; i++) levels[i] -= line[i].depth / 2;
    for (uint32_t i = 0; i < last; i++) levels[i] = vf_lesser(levels[i], line[i].height);
    for (uint32_t i = 0; i <= ends.last_in_lake && !isnan(ends.source); i++)
        levels[i] = ends.source;
    for (uint32_t i = 1; i < count; i++) levels[i] = vf_lesser(levels[i], levels[i - 1]);
    if (!isnan(ends.mouth)) levels[last] = ends.mouth;
    for (uint32_t i = 0; i < last; i++) levels[i] = vf_greater(levels[i], levels[last]);

    for (int pass = 0; pass < 24; pass++) {
        float before = levels[0];
        for (uint32_t i = ends.last_in_lake + 1; i < last; i++) {
            const float at = levels[i];
            levels[i] = vf_lesser((before + levels[i + 1]) / 4 + at / 2,
                                  vf_greater(line[i].height, levels[last]));
            before = at;
        }
    }
    // A trace of an even fall keeps the water moving over level ground.
    for (uint32_t i = ends.last_in_lake + 1; i < last; i++) {
        const float along = (float)(i - ends.last_in_lake) / (float)(last - ends.last_in_lake);
        const float even = vf_blend(levels[i], vf_blend(levels[0], levels[last], along), 0.004f);
        levels[i] = vf_lesser(even, vf_greater(line[i].height, levels[last]));
    }
}

// Whether a lake's level holds within a cell of a point.
static bool is_near_lake(const vf_planner *planner, vf_point at, float level)
{
    const vf_window around = vf_cells_around(planner, at, planner->terrain->cell_size);
    for (uint32_t k = 0; k < around.width * around.height; k++)
        if (vf_plane_of(planner, VF_WATER)[vf_cell_in(planner, around, k)].second == level)
            return true;
    return false;
}

// The level of the sea or the lake that a point is in, or NaN.
static float still_level_at(const vf_planner *planner, vf_point at)
{
    const vf_terrain_feature *lakes = planner->terrain->features.buffer.data;
    const uint32_t cell = vf_cell_under(planner, at);
    if (planner->lakes[cell] != VF_NO_REGION) return lakes[planner->lakes[cell]].level;
    return planner->heights[cell] < 0 ? planner->options->sea_level : NAN;
}

static vf_status lay_bed(vf_planner *planner, const vf_river *river, end_levels ends)
{
    vf_waypoint *line = vf_waypoints_of(planner) + river->first_point;
    const uint32_t count = river->point_count;
    float *levels;
    VF_TRY(vf_measure_ground(planner, vf_positions_of(line, count), &levels));
    for (uint32_t i = 0; i < count; i++)
        line[i].depth = DEPTH_PER_WIDTH * vf_lesser(vf_exaggeration(planner), 1) * line[i].width;
    while (ends.last_in_lake + 3 < count &&
           is_near_lake(planner, line[ends.last_in_lake].position, ends.source))
        ends.last_in_lake++;
    for (uint32_t i = count - 2; i > ends.last_in_lake && river->joins == VF_NO_REGION; i--) {
        if (still_level_at(planner, line[i].position) != ends.mouth) break;
        line[i].height = ends.mouth;
    }
    settle_water(line, count, ends, levels);

    const float sea = planner->options->sea_level;
    const bool has_estuary = ends.mouth == sea && river->joins == VF_NO_REGION;
    for (uint32_t i = 0; i < count; i++) {
        const float tide =
            has_estuary ? vf_greater(1 - (float)(count - 1 - i) / ESTUARY_POINTS, 0) : 0;
        const float level = vf_greater(levels[i], sea);
        const float depth = vf_lesser(line[i].depth, 0.7f * (level - sea) + tide * line[i].depth);
        line[i].height = vf_greater(level - depth, planner->options->min_height);
        if (i > 0) line[i].height = vf_lesser(line[i].height, line[i - 1].height);
        line[i].depth = level - line[i].height;
    }
    return VF_OK;
}

static vf_status add_strokes(vf_planner *planner, const vf_river *river)
{
    const vf_waypoint *line = vf_waypoints_of(planner) + river->first_point;
    const float cell = planner->terrain->cell_size;
    for (uint32_t i = 0; i + 1 < river->point_count; i++) {
        vf_stroke style = {.kind = VF_STROKE_RIVER, .reach = 1.5f * cell + line[i].width};
        for (uint32_t k = i - (uint32_t)vf_smaller(i, 6); k <= i; k++) {
            const float run = vf_site_distance(line[k].position, line[k + 1].position);
            const float fall = line[k].height - line[k + 1].height;
            style.grade =
                vf_greater(style.grade, VF_MOST_SWELL * fall / vf_greater(run, cell / 16));
        }
        // Levees would reach out into the sea or a lake, and in those not even the bed is filled.
        const uint32_t under = vf_cell_under(planner, line[i].position);
        const bool is_inland =
            planner->coast[under] > 2 + line[i].width / cell &&
            vf_plane_of(planner, VF_WATER)[under].second == planner->options->sea_level;
        const bool is_in_water = line[i].height <= still_level_at(planner, line[i].position);
        style.levee = is_in_water ? -VF_SKY : is_inland ? line[i].depth : 0;
        VF_TRY(vf_add_stroke(planner, &line[i], &line[i + 1], style));
    }
    return VF_OK;
}

vf_status vf_cut_river(vf_planner *planner, const vf_river *river, float source, float mouth)
{
    VF_TRY(lay_bed(planner, river, (end_levels){source, mouth, 0}));
    return add_strokes(planner, river);
}
