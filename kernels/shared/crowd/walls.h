// A map's walls as one agent sees them, in world units.
#ifndef VF_SHARED_CROWD_WALLS_H
#define VF_SHARED_CROWD_WALLS_H

#include "shared/bits.h"
#include "shared/crowd/layout.h"

/// An agent in a wall looks this many cells each way for open ground.
#define VF_MAX_WALL_DEPTH 64

/// An offset this small gives a direction to a wall that the agent's centre touches.
#define VF_LEAST_OFFSET 0x1p-60f

typedef struct vf_walls {
    vf_wall_layout layout;
    VF_GLOBAL const uint32_t *words; ///< NULL on open ground.
} vf_walls;

typedef struct vf_wall_cell {
    int32_t x, y;
} vf_wall_cell;

VF_INLINE float vf_cell_size_of(vf_wall_layout map)
{
    return map.coarse_size + map.fine_size;
}

/// The low edge of a column or a row, to within an ulp.
VF_INLINE float vf_edge_of(vf_wall_layout map, float origin, int32_t cell)
{
    return origin + (float)cell * map.coarse_size + (float)cell * map.fine_size;
}

VF_INLINE int32_t vf_cell_along(vf_wall_layout map, float origin, int32_t count, float coordinate)
{
    const float estimate = (coordinate - origin) * map.inverse_size;
    const int32_t cell = (int32_t)vf_clamped(estimate, 0, (float)(count - 1));
    return cell - (coordinate < vf_edge_of(map, origin, cell)) +
           (coordinate >= vf_edge_of(map, origin, cell + 1));
}

/// The cell that holds a point, or one just off the map.
VF_INLINE vf_wall_cell vf_wall_cell_at(vf_wall_layout map, vf_point point)
{
    return (vf_wall_cell){vf_cell_along(map, map.origin.x, map.width, point.x),
                          vf_cell_along(map, map.origin.y, map.height, point.y)};
}

VF_INLINE bool vf_holds_cell(vf_wall_layout map, vf_wall_cell cell)
{
    return (uint32_t)cell.x < (uint32_t)map.width && (uint32_t)cell.y < (uint32_t)map.height;
}

/// Which of the quarters of its cell a point is in: 1 for the east half, plus 2 for the north.
VF_INLINE uint32_t vf_quarter_at(vf_wall_layout map, vf_wall_cell cell, vf_point point)
{
    const float middle = 0.5f * vf_cell_size_of(map);
    return (uint32_t)(point.x - vf_edge_of(map, map.origin.x, cell.x) > middle) +
           2 * (uint32_t)(point.y - vf_edge_of(map, map.origin.y, cell.y) > middle);
}

/// How many open cells lie north or south from one, itself included, up to `enough` at least.
VF_INLINE int32_t vf_open_cells(vf_walls walls, vf_wall_cell from, bool is_north, int32_t enough)
{
    const vf_wall_layout map = walls.layout;
    if (!vf_holds_cell(map, from)) return 0;
    const uint32_t column = (is_north ? map.north : map.south) + map.stride * (uint32_t)from.x;
    return vf_run_of_zeros(walls.words + column, is_north ? from.y : map.height - 1 - from.y,
                           enough);
}

VF_INLINE bool vf_is_open_cell(vf_walls walls, vf_wall_cell cell)
{
    return vf_open_cells(walls, cell, true, 0) > 0;
}

/// Whether a box lies on open cells alone. It may say no to a large one that does.
VF_INLINE bool vf_is_open_box(vf_walls walls, vf_rect box)
{
    const vf_wall_cell low = vf_wall_cell_at(walls.layout, (vf_point){box.min_x, box.min_y});
    const vf_wall_cell high = vf_wall_cell_at(walls.layout, (vf_point){box.max_x, box.max_y});
    if (high.x - low.x > VF_WORD_BITS) return false;
    for (vf_wall_cell foot = low; foot.x <= high.x; foot.x++)
        if (vf_open_cells(walls, foot, true, 0) <= high.y - low.y) return false;
    return true;
}

/// From a point in a wall to just inside the nearest open cell, or (0, 0) if none is near.
VF_INLINE vf_point vf_way_out(vf_walls walls, vf_wall_cell own, vf_point point)
{
    const vf_wall_layout map = walls.layout;
    const float size = vf_cell_size_of(map), inset = 0.0625f * size;
    vf_point best = {0, 0};
    float least = VF_HORIZON;
    // Each square ring of cells is a cell farther off than the one before.
    for (int32_t ring = 1; ring <= VF_MAX_WALL_DEPTH; ring++) {
        for (int32_t i = 0; i < 8 * ring; i++) {
            const int32_t sign = i & 1 ? -1 : 1, along = sign * (i / 4 - ring), out = sign * ring;
            const vf_wall_cell cell = {own.x + (i & 2 ? along : out),
                                       own.y + (i & 2 ? -out : along)};
            if (!vf_is_open_cell(walls, cell)) continue;
            const float x = vf_edge_of(map, map.origin.x, cell.x) - point.x;
            const float y = vf_edge_of(map, map.origin.y, cell.y) - point.y;
            const vf_point way = {vf_clamped(0, x + inset, x + size - inset),
                                  vf_clamped(0, y + inset, y + size - inset)};
            const float square = way.x * way.x + way.y * way.y;
            if (square >= least) continue;
            least = square;
            best = way;
        }
        if (least <= (float)(ring * ring) * size * size) break;
    }
    return best;
}

/// Goes out along an agent's row, to the west and then to the east. In each quadrant a wall counts
/// only if it is nearer to the row than all before it, as the others lie behind those.
typedef struct vf_wall_scan {
    vf_point agent;
    vf_wall_cell own; ///< It is open.
    float range;
    int32_t quadrant; ///< 1 for the north, plus 2 for the east.
    int32_t column;
    int32_t run; ///< The fewest open cells in a column of the quadrant so far.
} vf_wall_scan;

VF_INLINE vf_wall_scan vf_begin_wall_scan(vf_point agent, vf_wall_cell own, float range)
{
    return (vf_wall_scan){agent, own, range, 0, own.x, INT_MAX};
}

// From a coordinate to the near side of a cell that is `steps` cells on.
VF_INLINE float vf_offset_to(vf_wall_layout map, float origin, float coordinate, int32_t own,
                             int32_t steps)
{
    const float offset = vf_edge_of(map, origin, own + steps + (steps < 0)) - coordinate;
    if (steps == 0) return 0;
    return steps > 0 ? vf_greater(offset, VF_LEAST_OFFSET) : vf_lesser(offset, -VF_LEAST_OFFSET);
}

/// Gives the offset to the next wall's nearest point, or returns false if no more are in range.
VF_INLINE bool vf_next_wall(vf_walls walls, vf_wall_scan *scan, vf_point *offset)
{
    const vf_wall_layout map = walls.layout;
    const vf_wall_cell own = scan->own;
    const int32_t enough =
        (int32_t)vf_lesser(scan->range * map.inverse_size + 2, (float)map.height);
    while (scan->quadrant < 4) {
        const bool is_north = scan->quadrant & 1, is_east = scan->quadrant & 2;
        const int32_t column = scan->column;
        offset->x = vf_offset_to(map, map.origin.x, scan->agent.x, own.x, column - own.x);
        if (scan->run == 0 || fabsf(offset->x) >= scan->range) {
            *scan =
                (vf_wall_scan){scan->agent, own, scan->range, scan->quadrant + 1, own.x, INT_MAX};
            continue;
        }
        scan->column += is_east ? 1 : -1;
        const int32_t run = vf_open_cells(walls, (vf_wall_cell){column, own.y}, is_north, enough);
        if (run >= scan->run) continue;
        scan->run = run;
        offset->y = vf_offset_to(map, map.origin.y, scan->agent.y, own.y, is_north ? run : -run);
        // Two quadrants share each wall that is straight across or straight up from the agent.
        const bool is_repeat = (is_east && column == own.x) || (is_north && run == 0);
        const float square = offset->x * offset->x + offset->y * offset->y;
        if (!is_repeat && square < scan->range * scan->range) return true;
    }
    return false;
}

#endif
