// A sweep takes the rows or the columns that it crosses, whichever are fewer, and skips along each
// by its runs of open cells. So it tests only the walls that it comes near.
#include "map/sweep.h"

/// More than any rounding error, in cells, so that no wall that a sweep touches is skipped.
#define MARGIN 0x1p-20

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

// A wall reaches into the walls to its east and north, which closes the seams, and has the pinch
// points at its two northern corners.
static double hit_cell(const vf_map_cells *cells, vf_cell_xy wall, const vf_sweep *sweep)
{
    const int32_t x = wall.x, y = wall.y;
    const double slack = sweep->slack;
    const box own = {{x + slack, y + slack}, {x + 1 - slack, y + 1 - slack}};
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
    double end;             ///< Of the part that is still to search.
    vf_cell_xy first, step; ///< Cell `n` along the axis is `first + n * step`.
    vf_compass way;
} axis;

static axis axis_of(double from, double to, int32_t side, vf_compass way)
{
    const vf_cell_xy step = {way == VF_EAST, way == VF_NORTH};
    if (to >= from) return (axis){from, to - from, vf_min_double(to, side), {0, 0}, step, way};
    return (axis){side - from,
                  from - to,
                  vf_min_double(side - to, side),
                  {step.x * (side - 1), step.y * (side - 1)},
                  {-step.x, -step.y},
                  way == VF_EAST ? VF_WEST : VF_SOUTH};
}

// No cell before the one just off the map can matter.
static int32_t first_cell(double coordinate)
{
    return (int32_t)vf_max_double(coordinate + 1, 0) - 1;
}

double vf_first_hit(const vf_map_cells *cells, const vf_sweep *sweep)
{
    const axis x = axis_of(sweep->from.x, sweep->to.x, cells->width, VF_EAST);
    const axis y = axis_of(sweep->from.y, sweep->to.y, cells->height, VF_NORTH);
    axis major = x.length >= y.length ? x : y, minor = x.length >= y.length ? y : x;
    const double slope = minor.length > 0 ? major.length / minor.length : 0x1p900;
    const double reach = sweep->radius + sweep->slack + MARGIN;

    double first = INFINITY;
    for (int32_t line = first_cell(minor.from - reach); line <= minor.end + reach; line++) {
        const double enter = major.from + vf_max_double((line - reach - minor.from) * slope, 0);
        const double leave = major.from + (line + 1 + reach - minor.from) * slope;
        const vf_cell_xy start = {x.first.x + line * minor.step.x, y.first.y + line * minor.step.y};
        for (int32_t n = first_cell(vf_min_double(enter, major.end) - reach);
             n <= vf_min_double(leave, major.end) + reach;) {
            const vf_cell_xy place = {start.x + n * major.step.x, start.y + n * major.step.y};
            const uint8_t run = vf_runs_at(cells, place.x, place.y).towards[major.way];
            n += vf_max_int(run, 1);
            if (run > 0) continue;

            const double hit =
                sweep->radius > 0 ? hit_grown_cell(place, sweep) : hit_cell(cells, place, sweep);
            if (hit >= first) continue;
            first = hit;
            major.end = vf_min_double(major.end, major.from + hit * major.length);
            minor.end = vf_min_double(minor.end, minor.from + hit * minor.length);
        }
    }
    return first;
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
