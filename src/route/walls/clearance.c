// Clearance of points, and collision tests for stored routes, against the grid of cells.
#include "route/walls/walls.h"

#include "base/cell_rect.h"
#include "base/input.h"

/// In cells: too small for the map's floats to show, but large enough for doubles.
#define NUDGE 0x1p-30

typedef struct box {
    vf_vec2 low, high;
} box;

vf_vec2 vf_in_cells(const vf_walls *walls, vf_point point)
{
    const vf_transform transform = walls->world.transform;
    return (vf_vec2){
        vf_in_cells_along(point.x, transform.origin.x, transform.scale, walls->width),
        vf_in_cells_along(point.y, transform.origin.y, transform.scale, walls->height)};
}

uint32_t vf_nudge_into_open_cells(const vf_walls *walls, vf_vec2 position, vf_vec2 insides[2])
{
    const int32_t x = (int32_t)position.x, y = (int32_t)position.y;
    const uint32_t most = x == position.x && y == position.y && vf_is_pinch(walls, x, y) ? 2 : 1;
    uint32_t count = 0;
    for (int32_t row = y; row + 1 >= position.y; row--)
        for (int32_t column = x; column + 1 >= position.x; column--)
            if (count < most && !vf_is_wall(walls, column, row))
                insides[count++] =
                    (vf_vec2){vf_clamp_double(position.x, column + NUDGE, column + 1 - NUDGE),
                              vf_clamp_double(position.y, row + NUDGE, row + 1 - NUDGE)};
    return count;
}

// The nearest part of a wall is a lattice point, or else a face straight along an axis.
float vf_clearance_in(const vf_walls *walls, vf_point point)
{
    const vf_vec2 position = vf_in_cells(walls, point);
    vf_vec2 insides[2];
    if (vf_nudge_into_open_cells(walls, position, insides) == 0) return -1;

    const vf_point corner = walls->mesh.vertices[vf_nearest_corner(walls, position)].site.point;
    double least = sqrt(vf_distance_squared_to(position, corner));
    const int32_t x = (int32_t)insides[0].x, y = (int32_t)insides[0].y;
    for (int32_t step = 1; step - 1 < least; step++) {
        if (vf_is_wall(walls, x + step, y)) least = vf_min_double(least, x + step - position.x);
        if (vf_is_wall(walls, x - step, y))
            least = vf_min_double(least, position.x - (x - step + 1));
        if (vf_is_wall(walls, x, y + step)) least = vf_min_double(least, y + step - position.y);
        if (vf_is_wall(walls, x, y - step))
            least = vf_min_double(least, position.y - (y - step + 1));
    }
    return vf_rounded(least * walls->world.transform.scale);
}

float vf_walls_clearance(const vf_walls *walls, vf_point point)
{
    if (!walls || !vf_is_point_in_range(point)) return -1;
    point = vf_canonical_point(point);
    return vf_box_holds(walls->world.bounds, point) ? vf_clearance_in(walls, point) : -1;
}

static bool meets(box area, vf_vec2 a, vf_vec2 b)
{
    if (vf_max_double(a.x, b.x) < area.low.x || vf_min_double(a.x, b.x) > area.high.x ||
        vf_max_double(a.y, b.y) < area.low.y || vf_min_double(a.y, b.y) > area.high.y)
        return false;
    const bool rises = (b.x > a.x) == (b.y > a.y); // Picks the box's two corners to test.
    const double one = vf_cross(a, b, (vf_vec2){area.low.x, rises ? area.high.y : area.low.y});
    const double other = vf_cross(a, b, (vf_vec2){area.high.x, rises ? area.low.y : area.high.y});
    return one * other <= 0;
}

// A cell that is grown by a radius is two boxes and four discs.
static bool comes_within(int32_t x, int32_t y, double radius, vf_vec2 a, vf_vec2 b)
{
    for (int32_t corner = 0; corner < 4; corner++)
        if (sqrt(vf_segment_distance_squared((vf_vec2){x + (corner & 1), y + (corner >> 1)}, a,
                                             b)) < radius)
            return true;
    return meets((box){{x - radius, y}, {x + 1 + radius, y + 1}}, a, b) ||
           meets((box){{x, y - radius}, {x + 1, y + 1 + radius}}, a, b);
}

// Whether a segment enters a wall cell that is shrunk by `slack`. It is not shrunk towards a
// neighbouring wall, so the seam between the two stays closed.
static bool enters(const vf_walls *walls, int32_t x, int32_t y, double slack, vf_vec2 a, vf_vec2 b)
{
    const vf_vec2 low = {x + slack, y + slack}, high = {x + 1 - slack, y + 1 - slack};
    return meets((box){low, {high.x + vf_is_wall(walls, x + 1, y), high.y}}, a, b) ||
           meets((box){low, {high.x, high.y + vf_is_wall(walls, x, y + 1)}}, a, b);
}

// One segment of a route, and how near to a wall it may come, all in cells.
typedef struct segment {
    vf_vec2 from, to;
    double radius, slack;
    bool ends_route;
} segment;

// Whether a segment passes between two walls that touch at a corner, or stops between them.
static bool slips_through(const vf_walls *walls, int32_t x, int32_t y, const segment *piece)
{
    if (!vf_is_pinch(walls, x, y)) return false;
    const vf_vec2 pinch = {x, y}, in_wall = {x + 1, vf_is_wall(walls, x, y) ? y + 1 : y - 1};
    const double before = vf_cross(pinch, in_wall, piece->from);
    const double after = vf_cross(pinch, in_wall, piece->to);
    const bool crosses = before * after < 0 || (before != 0 && after == 0 && !piece->ends_route);
    return crosses && sqrt(vf_segment_distance_squared(pinch, piece->from, piece->to)) < 0.5;
}

static bool is_blocked_at(const vf_walls *walls, int32_t x, int32_t y, const segment *piece)
{
    if (piece->radius > 0)
        return vf_is_wall(walls, x, y) && comes_within(x, y, piece->radius, piece->from, piece->to);
    return (vf_is_wall(walls, x, y) && enters(walls, x, y, piece->slack, piece->from, piece->to)) ||
           slips_through(walls, x, y, piece);
}

static int32_t cell_index(double coordinate, uint32_t cell_count)
{
    return (int32_t)floor(vf_clamp_double(coordinate, -1, cell_count));
}

static bool is_segment_clear(const vf_walls *walls, const segment *piece)
{
    const vf_vec2 low = piece->from.y <= piece->to.y ? piece->from : piece->to;
    const vf_vec2 high = piece->from.y <= piece->to.y ? piece->to : piece->from;
    const double reach = vf_max_double(piece->radius, 0) + 1, rise = high.y - low.y;
    const int32_t last_row = cell_index(high.y + reach, walls->height);
    for (int32_t y = cell_index(low.y - reach, walls->height); y <= last_row; y++) {
        const double enter = rise > 0 ? vf_clamp_double((y - reach - low.y) / rise, 0, 1) : 0;
        const double leave = rise > 0 ? vf_clamp_double((y + 1 + reach - low.y) / rise, 0, 1) : 1;
        const double one = vf_lerp(low, high, enter).x, other = vf_lerp(low, high, leave).x;
        const int32_t last = cell_index(vf_max_double(one, other) + reach, walls->width);
        for (int32_t x = cell_index(vf_min_double(one, other) - reach, walls->width); x <= last;
             x++)
            if (is_blocked_at(walls, x, y, piece)) return false;
    }
    return true;
}

bool vf_walls_is_clear(const vf_walls *walls, vf_points route, float clearance)
{
    if (!walls || !(clearance >= 0 && clearance <= VF_MAX_COORDINATE) ||
        vf_check_points(walls->world.host, "waypoints", route, SIZE_MAX) != VF_OK)
        return false;

    const vf_rect bounds = walls->world.bounds;
    const double largest = vf_max_double(vf_max_double(-bounds.min_x, bounds.max_x),
                                         vf_max_double(-bounds.min_y, bounds.max_y));
    const double slack = 4 * FLT_EPSILON * largest / walls->world.transform.scale;
    segment piece = {.radius = 0.999 * clearance / walls->world.transform.scale - slack,
                     .slack = vf_min_double(slack, 0.25)};
    for (size_t i = 0; i < route.count; i++) {
        const vf_point point = vf_point_at(route, i);
        if (!vf_box_holds(bounds, point)) return false;
        piece.from = i > 0 ? piece.to : vf_in_cells(walls, point);
        piece.to = vf_in_cells(walls, point);
        piece.ends_route = i + 1 == route.count;
        if (!is_segment_clear(walls, &piece)) return false;
    }
    return true;
}
