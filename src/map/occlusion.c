// The nearest sites in sight: a map's walls as the occluder of a nearby query.
//
// A box is culled if a chain of wall cells lies in front of it, from one side of its outline to the
// other. No ray gets through such a chain, since none passes where two walls meet at a corner.
#include "diagram/diagram.h"
#include "map/map.h"
#include "map/moves.h"
#include "map/sweep.h"

#include <voroflood/sight.h>

/// Room for rounding, in cells.
#define MARGIN 0x1p-10

typedef enum turn {
    RIGHT = -1,
    LEFT = 1,
} turn;

// A box as an agent sees it, in cells.
typedef struct view {
    const vf_map_cells *cells;
    vf_vec2 eye, low, high;
    vf_vec2 nearest; ///< The box's nearest point to the eye.
} view;

// A bit for each side of the box that a position is outside, as in Cohen-Sutherland clipping.
static uint32_t outcode(const view *seen, vf_vec2 position)
{
    return (uint32_t)((position.x < seen->low.x) | (position.x > seen->high.x) << 1 |
                      (position.y < seen->low.y) << 2 | (position.y > seen->high.y) << 3);
}

// The sides of the box that have both the eye and a wall outside them. There are none if the cell
// is open, or is behind the eye.
static uint32_t sides_screened(const view *seen, vf_cell_xy place)
{
    const vf_vec2 centre = vf_cell_centre(place);
    if (!vf_is_wall(seen->cells, place.x, place.y) ||
        vf_dot(vf_vector_to(seen->eye, centre), vf_vector_to(seen->eye, seen->nearest)) <= 0)
        return 0;
    return outcode(seen, centre) & outcode(seen, seen->eye);
}

// Positive if the eye turns this way from one position to another.
static double turning(const view *seen, turn way, vf_vec2 from, vf_vec2 to)
{
    return way * vf_cross(seen->eye, from, to);
}

static vf_vec2 outermost_corner(const view *seen, turn way)
{
    const vf_vec2 others[] = {{seen->low.x, seen->high.y}, {seen->high.x, seen->low.y}, seen->high};
    vf_vec2 outermost = seen->low;
    for (size_t i = 0; i < 3; i++)
        if (turning(seen, way, outermost, others[i]) > 0) outermost = others[i];
    return outermost;
}

// How far a step takes a chain across the view, or 0 if it cannot be part of one.
static double progress(const view *seen, turn way, vf_cell_xy place, uint32_t step)
{
    const vf_cell_xy next = vf_neighbour(place, step);
    if (!(sides_screened(seen, next) & outcode(seen, vf_cell_centre(place)))) return 0;
    return turning(seen, way, vf_cell_centre(place), vf_cell_centre(next));
}

// Follows walls from a cell, straight on where it can, and returns whether they lead past the box.
static bool screens_to_edge(const view *seen, turn way, vf_cell_xy place)
{
    const vf_vec2 edge = outermost_corner(seen, way);
    const vf_cell_rect limits = vf_cell_rect_grow(seen->cells->whole, 1);
    for (uint32_t heading = 0; vf_cell_rect_contains(limits, place);
         place = vf_neighbour(place, heading)) {
        if (turning(seen, way, edge, vf_cell_centre(place)) > 0) return true;
        if (progress(seen, way, place, heading) > MARGIN) continue;

        double best = MARGIN;
        for (uint32_t step = 0; step < VF_STEP_COUNT; step++) {
            const double gain = progress(seen, way, place, step);
            if (gain <= best) continue;
            best = gain;
            heading = step;
        }
        if (best == MARGIN) break;
    }
    return false;
}

// The chain starts at the wall that hides the box's nearest point.
static bool is_screened(const view *seen)
{
    const double hit = vf_first_hit(seen->cells, &(vf_sweep){seen->eye, seen->nearest, 0, 0});
    if (hit == INFINITY) return false;
    const double beyond = hit + MARGIN / vf_distance_between(seen->eye, seen->nearest);
    const vf_vec2 inside = vf_lerp(seen->eye, seen->nearest, vf_min_double(beyond, 1));
    const vf_cell_xy wall = {(int32_t)floor(inside.x), (int32_t)floor(inside.y)};
    return sides_screened(seen, wall) && screens_to_edge(seen, LEFT, wall) &&
           screens_to_edge(seen, RIGHT, wall);
}

static bool hides(const void *walls, vf_point agent, vf_rect box)
{
    const vf_map_cells *cells = walls;
    const vf_vec2 eye = vf_position_of(cells, agent);
    if (!vf_fits(cells, eye, 0)) return true;
    const vf_vec2 low = vf_position_of(cells, (vf_point){box.min_x, box.min_y});
    if (vf_same_point((vf_point){box.min_x, box.min_y}, (vf_point){box.max_x, box.max_y}))
        return !vf_can_slide(cells, eye, low, 0);

    // All that is off the map is hidden anyway.
    const vf_vec2 high = vf_position_of(cells, (vf_point){box.max_x, box.max_y});
    view seen = {cells, eye,
                 .low = {vf_max_double(low.x, 0) - MARGIN, vf_max_double(low.y, 0) - MARGIN},
                 .high = {vf_min_double(high.x, cells->width) + MARGIN,
                          vf_min_double(high.y, cells->height) + MARGIN}};
    if (seen.low.x > seen.high.x || seen.low.y > seen.high.y) return true;
    seen.nearest = (vf_vec2){vf_clamp_double(eye.x, seen.low.x, seen.high.x),
                             vf_clamp_double(eye.y, seen.low.y, seen.high.y)};
    return outcode(&seen, eye) != 0 && is_screened(&seen);
}

vf_status vf_map_nearest_in_sight(const vf_map *map, vf_diagram *diagram, const vf_query *query,
                                  uint32_t k, uint32_t *sites, float *distances)
{
    if (!map) return VF_FAIL_NULL("map");
    return vf_find_in_sight(diagram, query, &(vf_occluder){&map->cells, hides},
                            (vf_ranks){k, sites, distances});
}
