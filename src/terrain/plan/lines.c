// Cuts rivers and roads into segments (strokes), and sorts those into a grid of bins for the tiles
// to look up.
#include "terrain/plan/planner.h"

static float smoothed(float before, float at, float after)
{
    return (before + after) / 4 + at / 2;
}

void vf_smooth_line(vf_waypoint *points, size_t count, uint32_t passes)
{
    for (uint32_t pass = 0; pass < passes; pass++) {
        vf_waypoint before = points[0];
        for (size_t i = 1; i + 1 < count; i++) {
            const vf_waypoint at = points[i], after = points[i + 1];
            points[i].position.x = smoothed(before.position.x, at.position.x, after.position.x);
            points[i].position.y = smoothed(before.position.y, at.position.y, after.position.y);
            points[i].width = smoothed(before.width, at.width, after.width);
            before = at;
        }
    }
}

vf_status vf_add_stroke(vf_planner *planner, const vf_waypoint *from, const vf_waypoint *to,
                        vf_stroke style)
{
    vf_terrain *terrain = planner->terrain;
    vf_stroke *stroke = vf_array_append(planner->host, &terrain->strokes, 1, sizeof *stroke);
    if (!stroke) return VF_ERROR_MEMORY;
    const vf_point start = from->position, end = to->position;
    const float length = vf_greater(vf_site_distance(start, end), terrain->cell_size / 1024);
    *stroke = style;
    stroke->start = start;
    stroke->step = (vf_point){end.x - start.x, end.y - start.y};
    stroke->inverse_square = 1 / (length * length);
    stroke->half_width = from->width / 2;
    stroke->inverse_half_width = 2 / from->width;
    stroke->bed = from->height;
    stroke->fall = from->height - to->height;
    stroke->depth = from->depth;
    return VF_OK;
}

// The bins of all points that a stroke can reach. A point's bin is that of the cell half a cell to
// its south-west, where its spline starts.
static vf_window bins_of(const vf_planner *planner, vf_stroke stroke)
{
    const float cell = planner->terrain->cell_size;
    const vf_point end = {stroke.start.x + stroke.step.x, stroke.start.y + stroke.step.y};
    const vf_rect box =
        vf_grown_box(vf_box_with(vf_box_at(stroke.start), end),
                     VF_MOST_SWELL * stroke.half_width + stroke.reach + 0.01f * cell);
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

vf_status vf_bin_strokes(vf_planner *planner)
{
    vf_array *list = &planner->terrain->bins;
    const vf_ground_shape *shape = &planner->terrain->shape;
    const size_t bin_count = shape->bin_columns * (size_t)(((shape->rows - 1) >> VF_BIN_BITS) + 1);
    list->count = 0;
    uint32_t *bins = vf_array_append(planner->host, list, bin_count + 1, sizeof *bins);
    if (!bins) return VF_ERROR_MEMORY;
    visit_bins(planner, false);
    uint32_t end = list->count;
    for (size_t i = 0; i < list->count; i++) bins[i] = end += bins[i];
    if (!vf_array_append(planner->host, list, end - list->count, sizeof *bins))
        return VF_ERROR_MEMORY;
    visit_bins(planner, true);
    return VF_OK;
}
