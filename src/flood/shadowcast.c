// Line of sight by recursive shadowcasting: finds the cells that can see their site over uniform
// ground, one octant at a time. Cells in the site's own row or column are skipped, since their
// steps already lead straight to it.
#include "flood/field.h"

#include "base/tasks.h"

enum {
    MAX_SECTORS = 512,   ///< Further sectors are dropped, and their cells keep their steps.
    FEW_CELLS = 1 << 16, ///< A change of fewer is not worth waking threads for.
    RANGE_COUNT = 64,
};

typedef struct slope {
    int32_t rise, run;
} slope;

/// The rays from the origin's centre strictly between two slopes, which are unblocked up to
/// `depth`.
typedef struct sector {
    slope low, high;
    int32_t depth;
} sector;

/// In an octant, cells lie `depth` steps out from the origin and then `rise` steps aside, where
/// the rise is from 0 to the depth.
typedef struct octant {
    vf_flood_cell *cells; ///< Points at the origin, as `costs` does.
    const float *costs;
    ptrdiff_t out, aside;          ///< The two steps' strides.
    int32_t last_depth, last_rise; ///< On the map.
    uint32_t step_to_origin;       ///< The diagonal step towards the origin.
    uint32_t owner;
    float ground_cost;
    int32_t depth_seen, rise_seen;
} octant;

static bool is_less(slope a, slope b)
{
    return (int64_t)a.rise * b.run < (int64_t)b.rise * a.run;
}

// Another site's cell casts a shadow too, or each site would scan the whole map. One that borders
// this site's cells does not, since a line to those may cross it.
static bool casts_shadow(const octant *view, ptrdiff_t at, int32_t rise)
{
    const vf_flood_cell *cell = &view->cells[at];
    if (cell->ground & VF_OBSTRUCTED) return true;
    if (!(cell->ground & VF_UNIFORM) && view->costs[at] != view->ground_cost) return true;
    return cell->owner != view->owner && !(rise > 0 && cell[-view->aside].owner == view->owner) &&
           !(rise < view->last_rise && cell[view->aside].owner == view->owner);
}

// An agent that heads for the site from anywhere in a cell can enter three others. They must all be
// open and cheaper, so that it meets no wall and never goes round in circles.
static bool is_safe_to_cross(const octant *view, const vf_flood_cell *cell)
{
    return cell->owner == view->owner && cell->ground & VF_UNIFORM &&
           cell->moves >> view->step_to_origin & 1 && cell[-view->out].cost < cell->cost &&
           cell[-view->aside].cost < cell->cost && cell[-view->out - view->aside].cost < cell->cost;
}

// Marks the visible cells at a sector's depth, up to the first that casts a shadow. Writes the
// sectors that remain, and returns how many: the part beyond that shadow, and then the next depth.
static size_t scan_row(octant *view, sector visible, sector *onward)
{
    const int32_t depth = visible.depth;
    if (depth > view->last_depth) return 0;

    // The sector overlaps the cells from `first` to `last`. Those whose centres it holds are
    // visible.
    const slope low = visible.low, high = visible.high;
    const int32_t first = (low.rise * (2 * depth - 1) + low.run) / (2 * low.run);
    const int32_t last = vf_min_int((high.rise * (2 * depth + 1) + high.run - 1) / (2 * high.run),
                                    vf_min_int(depth, view->last_rise));
    if (first > last) return 0;
    const int32_t first_lit = low.rise * depth / low.run + 1;
    const int32_t last_lit = (high.rise * depth - 1) / high.run;

    int32_t rise = first;
    ptrdiff_t at = depth * view->out + rise * view->aside;
    for (; rise <= last && !casts_shadow(view, at, rise); rise++, at += view->aside)
        if (rise >= first_lit && rise <= last_lit && is_safe_to_cross(view, &view->cells[at]))
            view->cells[at].state = VF_CELL_IN_SIGHT;
    view->depth_seen = vf_max_int(view->depth_seen, depth);
    view->rise_seen = vf_max_int(view->rise_seen, rise);

    size_t count = 0;
    if (rise <= last) {
        const slope below = {2 * rise - 1, 2 * depth + 1}, above = {2 * rise + 1, 2 * depth - 1};
        if (is_less(above, high)) onward[count++] = (sector){above, high, depth};
        if (is_less(below, high)) visible.high = below;
    }
    visible.depth++;
    if (is_less(visible.low, visible.high)) onward[count++] = visible;
    return count;
}

// Returns false if it had to drop a sector.
static bool cast_shadows(octant *view)
{
    // The first sector is just wide enough to hold the diagonal.
    sector sectors[MAX_SECTORS];
    sectors[0] = (sector){{0, 1}, {VF_MAX_MAP_SIDE + 1, VF_MAX_MAP_SIDE}, 1};
    bool is_whole = true;
    for (size_t count = 1; count-- > 0;) {
        is_whole &= count + 2 <= MAX_SECTORS;
        if (count + 2 <= MAX_SECTORS) count += scan_row(view, sectors[count], &sectors[count]);
    }
    return is_whole;
}

// How many times a straight step can be taken before it leaves the map.
static int32_t steps_to_edge(const vf_flow_field *field, vf_cell_xy from, vf_cell_xy offset)
{
    if (offset.x != 0) return offset.x > 0 ? field->map.whole.max.x - from.x : from.x;
    return offset.y > 0 ? field->map.whole.max.y - from.y : from.y;
}

static vf_cell_xy corner_of(vf_cell_rect rect, uint32_t diagonal)
{
    const vf_cell_xy offset = vf_step_offset(diagonal);
    return (vf_cell_xy){offset.x > 0 ? rect.max.x : rect.min.x,
                        offset.y > 0 ? rect.max.y : rect.min.y};
}

// The octant lies between a diagonal step and the straight one that is `turn` eighths from it.
// This adds the cells that it reads to those that the site has seen.
static bool scan_octant(const vf_flow_field *field, uint32_t id, uint32_t diagonal, uint32_t turn)
{
    const vf_cell_xy origin = corner_of(vf_source_of(field, id)->target, diagonal);
    const uint32_t out_step = vf_turned(diagonal, turn);
    const uint32_t aside_step = vf_turned(diagonal, VF_STEP_COUNT - turn);
    const vf_cell_xy out = vf_step_offset(out_step), aside = vf_step_offset(aside_step);
    octant view = {
        .cells = vf_cell_at(field, origin),
        .costs = vf_cost_at(&field->map, origin),
        .out = field->step_strides[out_step],
        .aside = field->step_strides[aside_step],
        .last_depth = steps_to_edge(field, origin, out),
        .last_rise = steps_to_edge(field, origin, aside),
        .step_to_origin = vf_reversed(diagonal),
        .owner = id,
    };
    if (view.last_depth == 0 || view.last_rise == 0) return true;
    view.ground_cost = view.costs[view.out];
    const bool is_whole = cast_shadows(&view);

    const vf_cell_xy farthest = {
        origin.x + out.x * view.depth_seen + aside.x * (view.rise_seen + 1),
        origin.y + out.y * view.depth_seen + aside.y * (view.rise_seen + 1)};
    vf_cell_rect *seen = &vf_source_of(field, id)->seen[diagonal / 2];
    *seen = vf_around(&field->map, vf_cell_rect_with(*seen, farthest), 0);
    return is_whole;
}

// Unmarks some of a site's cells, and scans the two octants beside a diagonal.
static bool rescan(const vf_flow_field *field, uint32_t id, uint32_t diagonal, vf_cell_rect stale)
{
    VF_FOR_EACH_CELL (place, stale) {
        vf_flood_cell *cell = vf_cell_at(field, place);
        if (cell->owner == id) cell->state = VF_CELL_SETTLED;
    }
    vf_source *source = vf_source_of(field, id);
    const vf_cell_xy origin = corner_of(source->target, diagonal);
    source->seen[diagonal / 2] = (vf_cell_rect){origin, origin};
    const bool is_whole = scan_octant(field, id, diagonal, 1);
    return scan_octant(field, id, diagonal, VF_STEP_COUNT - 1) && is_whole;
}

// Only the cells beyond a change can lose sight of the site, unless a sector is dropped.
static void scan_quadrant(const vf_flow_field *field, uint32_t id, uint32_t diagonal)
{
    vf_source *source = vf_source_of(field, id);
    const vf_cell_rect seen = source->has_changed ? vf_no_cells() : source->seen[diagonal / 2];
    if (!source->has_changed && !vf_cell_rects_overlap(seen, field->changes)) return;

    const vf_cell_xy near = corner_of(vf_cell_rect_grow(field->changes, 1), vf_reversed(diagonal));
    const vf_cell_rect beyond =
        vf_cell_rect_with((vf_cell_rect){near, near}, corner_of(field->map.whole, diagonal));
    if (!rescan(field, id, diagonal, vf_cell_rect_intersection(seen, beyond)))
        rescan(field, id, diagonal, seen);
    source->rescanned =
        vf_cell_rect_union(source->rescanned, vf_cell_rect_union(seen, source->seen[diagonal / 2]));
}

// Each site writes only to its own cells.
static void scan_from_sites(void *data, vf_range range)
{
    const vf_flow_field *field = data;
    for (uint32_t id = (uint32_t)range.begin; id < range.end; id++) {
        vf_source *source = vf_source_of(field, id);
        source->rescanned = vf_no_cells();
        for (uint32_t diagonal = 1; diagonal < VF_STEP_COUNT && source->is_active; diagonal += 2)
            scan_quadrant(field, id, diagonal);
        source->has_changed = false;
    }
}

void vf_update_line_of_sight(vf_flow_field *field, const vf_host *threads)
{
    const vf_cell_rect changes = field->changes;
    const bool is_small = vf_cell_rect_width(changes) * vf_cell_rect_height(changes) < FEW_CELLS;
    vf_parallel_for(is_small ? NULL : threads, field->source_count,
                    field->source_count / RANGE_COUNT + 1, scan_from_sites, field);
    for (uint32_t id = 0; id < field->source_count; id++)
        field->changes = vf_cell_rect_union(field->changes, vf_source_of(field, id)->rescanned);
}
