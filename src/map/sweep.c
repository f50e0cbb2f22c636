// A sweep takes the rows or the columns that it crosses, whichever are fewer, and scans the bits of
// each. So it tests only the walls that it comes near.
#include "map/sweep.h"

/// More than any rounding error, in cells, so that no wall that a sweep touches is skipped.
#define MARGIN 0x1p-20

enum {
    SHORT_SWEEP = 14, ///< In cells along each axis.
    FRACTION_BITS = 26,
    MAX_SLOPE = 1 << 14, ///< So that the cell of any span fits 32 bits.
};

typedef struct box {
    vf_vec2 low, high;
} box;

// Positive if a segment enters a box, and 0 if it only touches it, by the separating axis test.
static double overlap(box area, vf_vec2 a, vf_vec2 b)
{
    const double across =
        vf_min_double(vf_max_double(a.x, b.x) - area.low.x, area.high.x - vf_min_double(a.x, b.x));
    const double along =
        vf_min_double(vf_max_double(a.y, b.y) - area.low.y, area.high.y - vf_min_double(a.y, b.y));
    if (vf_same_vec2(a, b)) return vf_min_double(across, along);
    const vf_vec2 leftmost = {b.y > a.y ? area.low.x : area.high.x,
                              b.x > a.x ? area.high.y : area.low.y};
    const vf_vec2 rightmost = {b.y > a.y ? area.high.x : area.low.x,
                               b.x > a.x ? area.low.y : area.high.y};
    return vf_min_double(vf_min_double(across, along),
                         vf_min_double(vf_cross(a, b, leftmost), -vf_cross(a, b, rightmost)));
}

static double entry_along(double low, double high, double from, double to)
{
    return from < low ? (low - from) / (to - from) : from > high ? (high - from) / (to - from) : 0;
}

// The fraction at which a sweep's centre reaches a box that it overlaps.
static double entry(box area, const vf_sweep *sweep)
{
    return vf_max_double(entry_along(area.low.x, area.high.x, sweep->from.x, sweep->to.x),
                         entry_along(area.low.y, area.high.y, sweep->from.y, sweep->to.y));
}

static double hit_box(box area, const vf_sweep *sweep)
{
    return overlap(area, sweep->from, sweep->to) > 0 ? entry(area, sweep) : INFINITY;
}

static double hit_disc(vf_vec2 centre, const vf_sweep *sweep)
{
    const double square = sweep->radius * sweep->radius;
    if (vf_distance_squared(sweep->from, centre) < square) return 0;
    const vf_vec2 way = vf_vector_to(sweep->from, sweep->to);
    const double length_squared = vf_dot(way, way),
                 aside = vf_cross(sweep->from, sweep->to, centre);
    const double ahead = vf_dot(way, vf_vector_to(sweep->from, centre));
    const double discriminant = square * length_squared - aside * aside;
    if (ahead <= 0 || discriminant <= 0) return INFINITY;
    const double fraction = (ahead - sqrt(discriminant)) / length_squared;
    return fraction < 1 ? vf_max_double(fraction, 0) : INFINITY;
}

// A cell that is grown by a radius is two boxes and four discs.
static double hit_grown_cell(vf_cell_xy wall, const vf_sweep *sweep)
{
    const double x = wall.x, y = wall.y, radius = sweep->radius;
    if (overlap((box){{x - radius, y - radius}, {x + 1 + radius, y + 1 + radius}}, sweep->from,
                sweep->to) <= 0)
        return INFINITY;
    double first = vf_min_double(hit_box((box){{x - radius, y}, {x + 1 + radius, y + 1}}, sweep),
                                 hit_box((box){{x, y - radius}, {x + 1, y + 1 + radius}}, sweep));
    for (int32_t corner = 0; corner < 4; corner++)
        first = vf_min_double(first, hit_disc((vf_vec2){x + corner % 2, y + (corner > 1)}, sweep));
    return first;
}

static box core_of(vf_cell_xy wall, const vf_sweep *sweep)
{
    const double slack = sweep->slack;
    return (box){{wall.x + slack, wall.y + slack}, {wall.x + 1 - slack, wall.y + 1 - slack}};
}

// A wall reaches into the walls to its east and north, which closes the seams, and has the pinch
// points at its two northern corners.
static double hit_seams(const vf_map_cells *cells, vf_cell_xy wall, const vf_sweep *sweep)
{
    const int32_t x = wall.x, y = wall.y;
    const double slack = sweep->slack;
    const box own = core_of(wall, sweep);
    const bool east = vf_is_wall(cells, x + 1, y), north = vf_is_wall(cells, x, y + 1);
    const bool north_east = vf_is_wall(cells, x + 1, y + 1);
    double first = hit_box((box){own.low, {own.high.x + east, own.high.y}}, sweep);
    if (north)
        return vf_min_double(
            first,
            hit_box((box){own.low, {own.high.x + (east && north_east), own.high.y + 1}}, sweep));

    for (int32_t corner = x; corner <= x + 1; corner++) {
        if (!vf_is_pinch_point(cells, corner, y + 1)) continue;
        const vf_vec2 pinch = {corner, y + 1}, middle = vf_cell_centre(wall);
        const box near = {{pinch.x - slack, pinch.y - slack}, {pinch.x + slack, pinch.y + slack}};
        const bool crosses =
            vf_cross(middle, pinch, sweep->from) * vf_cross(middle, pinch, sweep->to) <= 0;
        if (crosses && overlap(near, sweep->from, sweep->to) >= 0)
            first = vf_min_double(first, entry(near, sweep));
    }
    return first;
}

// One axis of a sweep, mirrored if need be so that the sweep goes up it.
typedef struct axis {
    double from, length;
    int32_t first, last; ///< The cells that are still to search, from the one before the map on.
    int32_t is_mirrored, mirror; ///< The latter is the map's side if it is, and otherwise 0.
} axis;

static axis axis_of(double from, double to, int32_t side, double reach)
{
    const int32_t is_mirrored = to < from, mirror = is_mirrored * side;
    const double start = fabs(from - mirror), length = fabs(to - from);
    return (axis){start,
                  length,
                  vf_max_int((int32_t)(start - reach + 1), 0) - 1,
                  (int32_t)vf_min_double(start + length + reach, side),
                  is_mirrored,
                  mirror};
}

static int32_t unmirrored(const axis *along, int32_t cell)
{
    return along->mirror + (cell ^ -along->is_mirrored);
}

// The part of a line that a sweep comes near, and how far that moves from one line to the next.
// These are fixed-point numbers, so that stepping takes only integers.
typedef struct span {
    int64_t enter, leave, step;
} span;

// A sweep that is nearly level may come near any part of its few lines.
static span first_span(const axis *major, const axis *minor, double reach)
{
    const double one = 1 << FRACTION_BITS;
    if (!(major->length < minor->length * MAX_SLOPE))
        return (span){-(1 << FRACTION_BITS), (int64_t)VF_MAX_MAP_SIDE << FRACTION_BITS, 0};
    const double slope = major->length / minor->length,
                 margin = reach * (slope + 1) + 1 / one * VF_MAX_MAP_SIDE * 2;
    const double enter = major->from + (minor->first - minor->from) * slope;
    return (span){(int64_t)((enter - margin) * one), (int64_t)((enter + slope + margin) * one),
                  (int64_t)(slope * one)};
}

typedef struct scan {
    axis axes[2];
    size_t major; ///< The axis along which the sweep goes farther, and so the lines run.
    double reach, first_hit;
    span near;
} scan;

VF_INLINE void plan_scan(const vf_map_cells *cells, const vf_sweep *sweep, scan *plan)
{
    const double reach = plan->reach =
        vf_min_double(sweep->radius + sweep->slack + MARGIN, VF_MAX_MAP_SIDE);
    plan->axes[0] = axis_of(sweep->from.x, sweep->to.x, cells->width, reach);
    plan->axes[1] = axis_of(sweep->from.y, sweep->to.y, cells->height, reach);
    plan->major = plan->axes[1].length > plan->axes[0].length;
    plan->near = first_span(&plan->axes[plan->major], &plan->axes[!plan->major], reach);
    plan->first_hit = INFINITY;
}

// Tests a wall that the scan has come to, and returns whether no other can be hit sooner.
static bool test_wall(const vf_map_cells *cells, const vf_sweep *sweep, scan *plan, int32_t line,
                      int32_t cell)
{
    const int32_t found[] = {cell, line};
    const vf_cell_xy wall = {unmirrored(&plan->axes[0], found[plan->major]),
                             unmirrored(&plan->axes[1], found[!plan->major])};
    const bool is_entered =
        sweep->radius == 0 && overlap(core_of(wall, sweep), sweep->from, sweep->to) > 0;
    const double hit = is_entered          ? entry(core_of(wall, sweep), sweep)
                       : sweep->radius > 0 ? hit_grown_cell(wall, sweep)
                                           : hit_seams(cells, wall, sweep);
    if (hit >= plan->first_hit) return is_entered;
    plan->first_hit = hit;
    if (is_entered || hit == 0) return true;
    for (axis *along = plan->axes; along < plan->axes + 2; along++)
        along->last =
            (int32_t)vf_min_double(along->last, along->from + hit * along->length + plan->reach);
    return false;
}

static double run_scan(const vf_map_cells *cells, const vf_sweep *sweep, scan *plan)
{
    const axis *major = &plan->axes[plan->major], *minor = &plan->axes[!plan->major];
    const vf_bit_lines lines = cells->lines[plan->major + 2 * (size_t)major->is_mirrored];
    const uint32_t *bits = lines.words + lines.stride * unmirrored(minor, minor->first);
    const ptrdiff_t stride = lines.stride * (1 - 2 * minor->is_mirrored);
    span near = plan->near;
    for (int32_t line = minor->first; line <= minor->last; line++, bits += stride) {
        const int32_t last = vf_min_int((int32_t)(near.leave >> FRACTION_BITS), major->last);
        for (int32_t cell = vf_max_int((int32_t)(near.enter >> FRACTION_BITS), major->first);
             cell <= last; cell++) {
            const uint32_t walls = vf_bits_from(bits, cell);
            cell += (int32_t)vf_first_member(walls | 1u << (VF_WORD_BITS - 1));
            if (cell > last) break;
            if (walls && test_wall(cells, sweep, plan, line, cell)) return plan->first_hit;
        }
        near.enter += near.step;
        near.leave += near.step;
    }
    return plan->first_hit;
}

// Most short sweeps have no wall in their bounding box, which is quick to tell.
static bool is_box_open(const vf_map_cells *cells, const vf_sweep *sweep)
{
    const double reach = sweep->radius + sweep->slack + MARGIN;
    const vf_vec2 low = {vf_min_double(sweep->from.x, sweep->to.x) - reach,
                         vf_min_double(sweep->from.y, sweep->to.y) - reach};
    const vf_vec2 high = {vf_max_double(sweep->from.x, sweep->to.x) + reach,
                          vf_max_double(sweep->from.y, sweep->to.y) + reach};
    const double size = vf_max_double(high.x - low.x, high.y - low.y);
    if (size > SHORT_SWEEP || !vf_is_on_map(cells, low) || !vf_is_on_map(cells, high)) return false;

    uint32_t walls = 0;
    for (vf_cell_xy first = {(int32_t)low.x, (int32_t)low.y}; first.y <= (int32_t)high.y; first.y++)
        walls |= vf_bits_from(vf_line_through(cells, first, VF_EAST), first.x);
    return walls << (VF_WORD_BITS - 1 - ((int32_t)high.x - (int32_t)low.x)) == 0;
}

// Planning the scans before running any lets the processor overlap their divisions.
void vf_first_hits(const vf_map_cells *cells, const vf_sweep *sweeps, size_t count, double *hits)
{
    scan plans[VF_MAX_SWEEPS];
    size_t chosen[VF_MAX_SWEEPS], chosen_count = 0;
    for (size_t i = 0; i < count; i++) {
        hits[i] = INFINITY;
        chosen[chosen_count] = i;
        chosen_count += !is_box_open(cells, &sweeps[i]);
    }
    for (size_t i = 0; i < chosen_count; i++) plan_scan(cells, &sweeps[chosen[i]], &plans[i]);
    for (size_t i = 0; i < chosen_count; i++)
        hits[chosen[i]] = run_scan(cells, &sweeps[chosen[i]], &plans[i]);
}

static double least_cost_at(const vf_map_cells *cells, vf_vec2 position)
{
    double least = VF_MAX_CELL_COST;
    for (int32_t y = (int32_t)position.y; y + 1 >= position.y; y--)
        for (int32_t x = (int32_t)position.x; x + 1 >= position.x; x--)
            if (!vf_is_wall(cells, x, y))
                least = vf_min_double(least, *vf_cost_at(cells, (vf_cell_xy){x, y}));
    return least;
}

// The fraction at which a segment crosses the next line of the lattice along an axis.
static double next_crossing(double from, double to, int32_t crossed)
{
    if (from == to) return INFINITY;
    return ((to > from ? floor(from) + 1 + crossed : ceil(from) - 1 - crossed) - from) /
           (to - from);
}

double vf_cost_along(const vf_map_cells *cells, vf_vec2 from, vf_vec2 to)
{
    double sum = 0, at_column = next_crossing(from.x, to.x, 0),
           at_row = next_crossing(from.y, to.y, 0);
    int32_t columns = 0, rows = 0;
    for (double done = 0; done < 1;) {
        const double next = vf_min_double(vf_min_double(at_column, at_row), 1);
        sum += (next - done) * least_cost_at(cells, vf_lerp(from, to, (done + next) / 2));
        done = next;
        if (at_column == next) at_column = next_crossing(from.x, to.x, ++columns);
        if (at_row == next) at_row = next_crossing(from.y, to.y, ++rows);
    }
    return sum * vf_distance_between(from, to);
}
