// Gives roads and towns their heights, cuts and fills them into the ground, and marks the bridges.
//
// All heights are found together, since roads share stretches, cross, and double back on
// themselves. Places near each other are tied: their heights may differ by only so much.
#include "terrain/plan/planner.h"

#include "base/heap.h"
#include "base/numbers.h"

// Less than VF_MAX_ROAD_GRADE, which leaves room for the ground's blend where roads meet.
#define DESIGN_GRADE 0.1f

// Samples between two points of a road, when looking for a gap under it.
#define GAP_SAMPLES 32

// A point of a road, or a town.
typedef struct station {
    vf_point position;
    float radius; ///< Of the ground that is level with it.
    float ground;
    float floor;    ///< The least height that keeps it out of the water.
    bool is_shared; ///< An earlier road has the same point.
} station;

typedef struct tie {
    uint32_t a, b;
    float slack;  ///< The most that their heights may differ.
    float weight; ///< Of each in the other's smoothed height.
} tie;

typedef struct grader {
    vf_planner *planner;
    vf_waypoint *points; ///< The roads'. Those of the rivers come before them.
    uint32_t point_count, count;
    station *stations; ///< The points, and then the towns.
    float *heights, *scratch[2];
    float width, spacing, clearance;
    vf_array ties;
} grader;

static vf_status add_tie(grader *work, uint32_t a, uint32_t b)
{
    station *from = &work->stations[a], *to = &work->stations[b];
    const float distance = vf_site_distance(from->position, to->position);
    to->is_shared |= b > a + 1 && distance < work->spacing / 256;
    const float run = vf_greater(distance - from->radius - to->radius, 0);
    const float bank = vf_greater(run - work->width - work->spacing / 2, 0);
    tie *made = vf_array_append(work->planner->host, &work->ties, 1, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    *made = (tie){a, b, DESIGN_GRADE * run + VF_ROAD_BANK * bank,
                  vf_greater(1 - distance / (2 * work->spacing), 0)};
    return VF_OK;
}

// Each point is tied to the next without a bank between them, in the order that spreads limits
// fastest.
static vf_status tie_roads(grader *work)
{
    const vf_terrain_plan plan = vf_terrain_contents(work->planner->terrain);
    for (size_t i = 0; i < plan.road_count; i++) {
        const uint32_t first = plan.roads[i].first_point - plan.roads[0].first_point;
        const uint32_t count = plan.roads[i].point_count - 1;
        tie *ties = vf_array_append(work->planner->host, &work->ties, count, sizeof *ties);
        if (!ties) return VF_ERROR_MEMORY;
        for (uint32_t k = 0, at = first; k < count; k++, at++) {
            const float run =
                vf_site_distance(work->points[at].position, work->points[at + 1].position);
            ties[k] = (tie){at, at + 1, DESIGN_GRADE * run, 0};
        }
    }
    return VF_OK;
}

// A river's point stands for the river halfway to those before and after it. One that is far away
// is another river's.
static station river_station(const grader *work, uint32_t index)
{
    const vf_waypoint *points = vf_waypoints_of(work->planner), *at = &points[index];
    const float cell = work->planner->terrain->cell_size, level = at->height + at->depth;
    station made = {at->position, at->width / 2, .floor = level + work->clearance};
    const size_t end =
        vf_smaller(index + 2, work->planner->terrain->points.count - work->point_count);
    for (size_t i = index - (index > 0); i < end; i++) {
        const float distance = vf_site_distance(at->position, points[i].position);
        if (distance > 3 * cell) continue;
        made.radius = vf_greater(made.radius, (at->width + distance) / 2);
        made.floor = vf_greater(made.floor,
                                (level + points[i].height + points[i].depth) / 2 + work->clearance);
    }
    return made;
}

// A sweep from west to east over the stations, and over the rivers' points, which raise floors.
static vf_status tie_neighbours(grader *work)
{
    const uint32_t count = work->count + work->planner->terrain->points.count - work->point_count;
    station *all = work->stations;
    uint64_t *order = vf_planner_allocate(work->planner, count, sizeof *order);
    if (!order) return VF_ERROR_MEMORY;
    const float reach = 2 * work->width + 2 * work->spacing;
    float widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i >= work->count) all[i] = river_station(work, i - work->count);
        widest = vf_greater(widest, all[i].radius);
        order[i] = vf_heap_item(vf_float_bits(fabsf(all[i].position.x)), i);
    }
    vf_sort_descending(order, count);

    for (uint32_t i = 0; i < count; i++) {
        const station *at = &all[vf_item_index(order[i])];
        for (uint32_t k = i + 1; k < count; k++) {
            if (at->position.x - all[vf_item_index(order[k])].position.x >
                reach + at->radius + widest)
                break;
            const uint32_t a =
                (uint32_t)vf_smaller(vf_item_index(order[i]), vf_item_index(order[k]));
            const uint32_t b =
                (uint32_t)vf_larger(vf_item_index(order[i]), vf_item_index(order[k]));
            const float gap =
                vf_site_distance(all[a].position, all[b].position) - all[a].radius - all[b].radius;
            if (b < work->count && gap < reach) VF_TRY(add_tie(work, a, b));
            if (b >= work->count && a < work->count && gap < work->spacing)
                all[a].floor = vf_greater(all[a].floor, all[b].floor);
        }
    }
    return VF_OK;
}

// Lowers values as little as the ties allow, by Bellman and Ford's relaxation.
static void lower_to_ties(const grader *work, float *values)
{
    const tie *ties = work->ties.buffer.data;
    const size_t count = work->ties.count;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < 2 * count; i++) {
            const tie link = ties[i < count ? i : 2 * count - 1 - i];
            const float most = vf_lesser(values[link.a], values[link.b]) + link.slack;
            if (values[link.a] <= most && values[link.b] <= most) continue;
            values[values[link.a] > most ? link.a : link.b] = most;
            has_changed = true;
        }
    }
}

// The mean of a profile that only cuts and one that only fills keeps the ties too.
static void limit_grades(const grader *work)
{
    float *cut = work->scratch[0], *filled = work->scratch[1];
    for (size_t i = 0; i < work->count; i++) filled[i] = -(cut[i] = work->heights[i]);
    lower_to_ties(work, cut);
    lower_to_ties(work, filled);
    for (size_t i = 0; i < work->count; i++)
        filled[i] = -vf_greater((cut[i] - filled[i]) / 2, work->stations[i].floor);
    lower_to_ties(work, filled);
    for (size_t i = 0; i < work->count; i++)
        work->heights[i] = vf_lesser(-filled[i], work->planner->options->max_height);
}

static void smooth_heights(const grader *work, uint32_t passes)
{
    const tie *ties = work->ties.buffer.data;
    float *pulls = work->scratch[0], *weights = work->scratch[1];
    for (uint32_t pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < work->count; i++) {
            pulls[i] = 0;
            weights[i] = 1;
        }
        for (size_t i = 0; i < work->ties.count; i++) {
            const tie *link = &ties[i];
            const float pull = link->weight * (work->heights[link->b] - work->heights[link->a]);
            pulls[link->a] += pull;
            pulls[link->b] -= pull;
            weights[link->a] += link->weight;
            weights[link->b] += link->weight;
        }
        for (size_t i = 0; i < work->count; i++) work->heights[i] += pulls[i] / weights[i];
    }
}

static vf_status place_stations(grader *work)
{
    vf_planner *planner = work->planner;
    const vf_town *towns = planner->terrain->towns.buffer.data;
    for (size_t i = 0; i < work->point_count; i++)
        work->stations[i].position = work->points[i].position;
    for (size_t i = work->point_count; i < work->count; i++) {
        const vf_town *town = &towns[i - work->point_count];
        work->stations[i] = (station){town->position, .radius = town->radius + work->spacing};
    }
    VF_TRY(vf_measure_ground(planner,
                             (vf_points){&work->stations->position.x, work->count, sizeof(station)},
                             &work->heights));
    for (size_t i = 0; i < work->count; i++) {
        station *at = &work->stations[i];
        at->ground = work->heights[i];
        at->floor = planner->options->sea_level;
        const vf_window around =
            vf_cells_around(planner, at->position, work->spacing + planner->terrain->cell_size / 2);
        for (uint32_t k = 0; k < around.width * around.height; k++)
            at->floor = vf_greater(
                at->floor, vf_plane_of(planner, VF_WATER)[vf_cell_in(planner, around, k)].second);
        at->floor += work->clearance / 2;
    }
    return VF_OK;
}

// Far enough that the banks meet the ground before they grow steep.
static float reach_of(const grader *work, size_t i)
{
    const float earthwork = fabsf(work->heights[i] - work->stations[i].ground) / VF_ROAD_BANK;
    const float least = 3 * work->width + work->planner->terrain->cell_size / 2;
    return least + vf_lesser(4 * earthwork, 4 * least);
}

// Over water, or too high for an embankment.
static bool is_viaduct(const grader *work, size_t i)
{
    const station *at = &work->stations[i];
    return at->ground < work->planner->options->sea_level ||
           work->heights[i] - at->ground > 2 * work->width + work->spacing;
}

static vf_status add_strokes(const grader *work)
{
    vf_planner *planner = work->planner;
    const vf_terrain_plan plan = vf_terrain_contents(planner->terrain);
    vf_stroke style = {.kind = VF_STROKE_ROAD, .grade = 1.1f * DESIGN_GRADE};
    for (size_t i = 0; i < plan.road_count; i++) {
        const size_t first = plan.roads[i].first_point - plan.roads[0].first_point;
        for (size_t at = first; at + 1 < first + plan.roads[i].point_count; at++) {
            if (work->stations[at].is_shared && work->stations[at + 1].is_shared) continue;
            style.reach = vf_greater(reach_of(work, at), reach_of(work, at + 1));
            if (!planner->terrain->is_levelled && is_viaduct(work, at) && is_viaduct(work, at + 1))
                continue;
            VF_TRY(vf_add_stroke(planner, &work->points[at], &work->points[at + 1], style));
        }
    }
    style.kind = VF_STROKE_TOWN;
    for (size_t i = 0; i < plan.town_count; i++) {
        const vf_town *town = &plan.towns[i];
        const vf_waypoint centre = {town->position, town->height, .width = 2 * town->radius};
        style.reach = reach_of(work, work->point_count + i) + town->radius;
        VF_TRY(vf_add_stroke(planner, &centre, &centre, style));
    }
    return vf_bin_strokes(planner);
}

// Rivers have cut through the embankments. Both ends of a segment with a gap under it are on a
// bridge. Away from rivers, a slight dip is only where roads meet.
static vf_status mark_bridge(const grader *work, vf_waypoint *from, vf_waypoint *to)
{
    const vf_planner *planner = work->planner;
    vf_point samples[GAP_SAMPLES];
    float ground[GAP_SAMPLES];
    for (size_t i = 0; i < GAP_SAMPLES; i++)
        samples[i] = vf_between(from->position, to->position, (float)i / (GAP_SAMPLES - 1));
    VF_TRY(vf_terrain_sample(planner->terrain, (vf_points){&samples->x, GAP_SAMPLES, 0},
                             &(vf_terrain_layers){.heights = ground}));
    for (size_t i = 0; i < GAP_SAMPLES; i++) {
        const bool is_by_river = planner->fresh_water[vf_cell_under(planner, samples[i])] < 4;
        const float dip =
            vf_blend(from->height, to->height, (float)i / (GAP_SAMPLES - 1)) - ground[i];
        if (dip > (is_by_river ? work->spacing / 256 : work->width / 16))
            from->is_bridge = to->is_bridge = true;
    }
    return VF_OK;
}

static vf_status grade(grader *work)
{
    vf_planner *planner = work->planner;
    vf_terrain *terrain = planner->terrain;
    work->stations =
        vf_planner_allocate(planner, terrain->points.count + terrain->towns.count, sizeof(station));
    work->scratch[0] = work->stations
                           ? vf_planner_allocate(planner, 2 * (size_t)work->count, sizeof(float))
                           : NULL;
    if (!work->scratch[0]) return VF_ERROR_MEMORY;
    work->scratch[1] = work->scratch[0] + work->count;
    VF_TRY(place_stations(work));
    if (!terrain->is_levelled) {
        VF_TRY(tie_roads(work));
        VF_TRY(tie_neighbours(work));
        for (int round = 0; round < 4; round++) {
            smooth_heights(work, 3);
            limit_grades(work);
        }
    }
    vf_town *towns = terrain->towns.buffer.data;
    for (size_t i = 0; i < work->point_count; i++) work->points[i].height = work->heights[i];
    for (size_t i = 0; i < terrain->towns.count; i++)
        towns[i].height = work->heights[work->point_count + i];
    vf_terrace_towns(planner);
    VF_TRY(add_strokes(work));

    const vf_road *roads = terrain->roads.buffer.data;
    for (size_t i = 0; i < terrain->roads.count && !terrain->is_levelled; i++) {
        vf_waypoint *line = vf_waypoints_of(planner) + roads[i].first_point;
        for (size_t k = 1; k < roads[i].point_count; k++)
            VF_TRY(mark_bridge(work, &line[k - 1], &line[k]));
    }
    return VF_OK;
}

// A river or a road may have moved the ground at a site.
static vf_status finish_regions(vf_planner *planner)
{
    float *heights;
    VF_TRY(vf_measure_ground(planner, vf_sites_in(planner), &heights));
    for (size_t id = 0; id < planner->region_count; id++) {
        vf_terrain_region *region = &planner->regions[id];
        if (!planner->terrain->is_levelled) region->height = heights[id];
        region->biome = vf_biome_at(planner->terrain, id, region->height);
    }
    return VF_OK;
}

vf_status vf_plan_grading(vf_planner *planner)
{
    const vf_terrain_plan plan = vf_terrain_contents(planner->terrain);
    grader work = {planner, .width = vf_road_width(planner), .spacing = vf_road_spacing(planner)};
    if (plan.road_count > 0) {
        work.points = vf_waypoints_of(planner) + plan.roads[0].first_point;
        work.point_count = (uint32_t)plan.point_count - plan.roads[0].first_point;
    }
    work.count = work.point_count + (uint32_t)plan.town_count;
    work.clearance = vf_lesser(work.width / 4, vf_land_height_range(planner) / 100);
    const vf_status status = work.count > 0 ? grade(&work) : VF_OK;
    vf_buffer_release(planner->host, &work.ties.buffer);
    return status == VF_OK ? finish_regions(planner) : status;
}
