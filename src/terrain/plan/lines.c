// Cuts rivers and roads into segments (strokes), and sorts those into a grid of bins for the tiles
// to look up.
#include "terrain/plan/planner.h"

void vf_smooth_line(vf_waypoint *points, size_t count, uint32_t passes)
{
    for (uint32_t pass = 0; pass < passes; pass++) {
        vf_point before = points[0].position;
        for (size_t i = 1; i + 1 < count; i++) {
            const vf_point at = points[i].position, after = points[i + 1].position;
            points[i].position = (vf_point){(before.x + after.x) / 4 + at.x / 2,
                                            (before.y + after.y) / 4 + at.y / 2};
            before = at;
        }
    }
}

vf_status vf_drape_points(vf_planner *planner, size_t first)
{
    const size_t count = planner->terrain->points.count - first;
    if (count == 0) return VF_OK;
    vf_waypoint *points = (vf_waypoint *)planner->terrain->points.buffer.data + first;
    float *heights = vf_planner_allocate(planner, count, sizeof *heights);
    if (!heights) return VF_ERROR_MEMORY;
    VF_TRY(vf_terrain_sample(planner->terrain,
                             (vf_points){&points->position.x, count, sizeof *points},
                             &(vf_terrain_layers){.heights = heights}));
    for (size_t i = 0; i < count; i++) points[i].height = heights[i];
    return VF_OK;
}

static vf_status add_strokes(vf_planner *planner, uint32_t first, uint32_t count, bool is_road)
{
    vf_terrain *terrain = planner->terrain;
    const vf_waypoint *line = (const vf_waypoint *)terrain->points.buffer.data + first;
    vf_stroke *strokes =
        vf_array_append(planner->host, &terrain->strokes, count - 1, sizeof *strokes);
    if (!strokes) return VF_ERROR_MEMORY;
    for (size_t i = 0; i + 1 < count; i++) {
        const vf_point start = line[i].position, end = line[i + 1].position;
        const float length = vf_greater(vf_site_distance(start, end), terrain->cell_size / 1024);
        strokes[i] = (vf_stroke){.start = start,
                                 .step = {end.x - start.x, end.y - start.y},
                                 .inverse_square = 1 / (length * length),
                                 .half_width = line[i].width / 2,
                                 .bed = line[i].height,
                                 .fall = line[i].height - line[i + 1].height,
                                 .is_road = is_road};
    }
    return VF_OK;
}

// The bins of all points that a stroke can reach. A point's bin is that of the cell half a cell to
// its south-west, where its spline starts.
static vf_window bins_of(const vf_planner *planner, vf_stroke stroke)
{
    const float cell = planner->terrain->cell_size;
    const vf_point end = {stroke.start.x + stroke.step.x, stroke.start.y + stroke.step.y};
    const vf_rect box = vf_grown_box(vf_box_with(vf_box_at(stroke.start), end),
                                     VF_MOST_SWELL * stroke.half_width + (VF_VERGE + 0.01f) * cell);
    const uint32_t low =
        vf_cell_under(planner, (vf_point){box.min_x - cell / 2, box.min_y - cell / 2});
    const uint32_t high =
        vf_cell_under(planner, (vf_point){box.max_x - cell / 2, box.max_y - cell / 2});
    const uint32_t columns = planner->grid.columns;
    const uint32_t x = low % columns >> VF_BIN_BITS, y = low / columns >> VF_BIN_BITS;
    return (vf_window){x, y, (high % columns >> VF_BIN_BITS) + 1 - x,
                       (high / columns >> VF_BIN_BITS) + 1 - y};
}

// One pass of a counting sort: counts each bin's strokes, or else writes them from the bin's end.
static void visit_bins(const vf_planner *planner, bool is_listing)
{
    const vf_terrain *terrain = planner->terrain;
    const vf_stroke *strokes = terrain->strokes.buffer.data;
    uint32_t *bins = terrain->bins.buffer.data;
    for (uint32_t i = 0; i < terrain->strokes.count; i++) {
        const vf_window reach = bins_of(planner, strokes[i]);
        for (uint32_t k = 0; k < reach.width * reach.height; k++) {
            const uint32_t x = reach.x + k % reach.width, y = reach.y + k / reach.width;
            uint32_t *bin = &bins[y * terrain->shape.bin_columns + x];
            if (is_listing)
                bins[--*bin] = i;
            else
                ++*bin;
        }
    }
}

static vf_status fill_bins(vf_planner *planner)
{
    vf_array *list = &planner->terrain->bins;
    visit_bins(planner, false);
    uint32_t *bins = list->buffer.data, end = list->count;
    for (size_t i = 0; i < list->count; i++) bins[i] = end += bins[i];
    if (!vf_array_append(planner->host, list, end - list->count, sizeof *bins))
        return VF_ERROR_MEMORY;
    visit_bins(planner, true);
    return VF_OK;
}

// A river or a road may have moved the ground at a site.
static vf_status finish_regions(vf_planner *planner)
{
    float *heights = vf_planner_allocate(planner, planner->region_count, sizeof *heights);
    if (!heights) return VF_ERROR_MEMORY;
    VF_TRY(vf_terrain_sample(planner->terrain, vf_sites_in(planner),
                             &(vf_terrain_layers){.heights = heights}));
    for (size_t id = 0; id < planner->region_count; id++) {
        vf_terrain_region *region = &planner->regions[id];
        if (!planner->terrain->is_levelled) region->height = heights[id];
        region->biome = vf_biome_at(planner->terrain, id, region->height);
    }
    return VF_OK;
}

vf_status vf_plan_lines(vf_planner *planner)
{
    const vf_terrain_plan plan = vf_terrain_contents(planner->terrain);
    for (size_t i = 0; i < plan.river_count; i++)
        VF_TRY(add_strokes(planner, plan.rivers[i].first_point, plan.rivers[i].point_count, false));
    for (size_t i = 0; i < plan.road_count; i++)
        VF_TRY(add_strokes(planner, plan.roads[i].first_point, plan.roads[i].point_count, true));
    VF_TRY(fill_bins(planner));
    if (plan.road_count > 0) VF_TRY(vf_drape_points(planner, plan.roads[0].first_point));
    return finish_regions(planner);
}
