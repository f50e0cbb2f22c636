// The nearest sites in sight: a map's walls as the occluder of a nearby query.
//
// No ray crosses a chain of wall cells, even where they touch only at their corners. So all that
// lies behind one, between the directions of its two ends, is in shadow.
#include "base/numbers.h"
#include "diagram/diagram.h"
#include "map/map.h"
#include "map/moves.h"
#include "map/sweep.h"

#include <voroflood/sight.h>

/// Room for rounding, in cells.
#define MARGIN 0x1p-10

enum {
    MAX_CHAIN_STEPS = 512, ///< Each way from the wall that a ray hit.
};

typedef enum side {
    RIGHT = -1,
    LEFT = 1,
} side;

// Walls that run along an axis, give or take 45 degrees, as seen from a position.
typedef struct chain {
    const vf_map_cells *cells;
    vf_vec2 eye;
    vf_cell_xy start;
    uint32_t axis; ///< A step along it.
} chain;

typedef struct chain_end {
    vf_vec2 centre;
    double depth; ///< The greatest of any cell on the way there, along some normal.
} chain_end;

static bool is_on_side(const chain *walls, side which, vf_cell_xy place)
{
    return (int)which * vf_cross(walls->eye, vf_cell_centre(walls->start), vf_cell_centre(place)) >
           MARGIN;
}

// Each half keeps to its own side of the line of sight, so the chain never passes behind the eye.
static bool extend(const chain *walls, side which, uint32_t heading, vf_cell_xy *place)
{
    static const uint32_t turns[] = {0, 1, VF_STEP_COUNT - 1};
    for (size_t i = 0; i < VF_COUNT_OF(turns); i++) {
        const vf_cell_xy next = vf_neighbour(*place, vf_turned(heading, turns[i]));
        if (!vf_is_wall(walls->cells, next.x, next.y) || !is_on_side(walls, which, next)) continue;
        *place = next;
        return true;
    }
    return false;
}

static chain_end follow(const chain *walls, side which, vf_vec2 normal)
{
    vf_cell_xy place = walls->start;
    const uint32_t heading = is_on_side(walls, which, vf_neighbour(place, walls->axis))
                                 ? walls->axis
                                 : vf_reversed(walls->axis);
    double depth = vf_dot(normal, vf_cell_centre(place));
    for (uint32_t steps = 0; steps < MAX_CHAIN_STEPS && extend(walls, which, heading, &place);
         steps++) {
        depth = vf_max_double(depth, vf_dot(normal, vf_cell_centre(place)));
        if (!vf_cell_rect_contains(walls->cells->whole, place)) break;
    }
    return (chain_end){vf_cell_centre(place), depth};
}

static vf_vec2 normal_to_left(vf_vec2 from, vf_vec2 to)
{
    return (vf_vec2){from.y - to.y, to.x - from.x};
}

// From cells to the world. It leaves out what rounding could move across its edge.
static vf_half_plane half_plane(const vf_map_cells *cells, vf_vec2 normal, double offset)
{
    const double margin =
        (2 * vf_rounding_slack(cells) + MARGIN) * (fabs(normal.x) + fabs(normal.y));
    return (vf_half_plane){normal, (offset + margin) * cells->transform.scale +
                                       vf_dot(normal, cells->transform.origin)};
}

// Of the two chains through a wall, this takes the one that makes the larger triangle with the eye.
static vf_shadow shadow_of(const vf_map_cells *cells, vf_vec2 eye, vf_cell_xy wall)
{
    const chain chains[] = {{cells, eye, wall, 0}, {cells, eye, wall, VF_STEP_COUNT / 4}};
    vf_vec2 left[2], right[2];
    for (size_t i = 0; i < 2; i++) {
        left[i] = follow(&chains[i], LEFT, (vf_vec2){0, 0}).centre;
        right[i] = follow(&chains[i], RIGHT, (vf_vec2){0, 0}).centre;
    }
    const size_t best = vf_cross(eye, right[1], left[1]) > vf_cross(eye, right[0], left[0]);

    const vf_vec2 away = normal_to_left(left[best], right[best]);
    const double depth = vf_max_double(follow(&chains[best], LEFT, away).depth,
                                       follow(&chains[best], RIGHT, away).depth);
    const vf_vec2 from_left = normal_to_left(left[best], eye);
    const vf_vec2 from_right = normal_to_left(eye, right[best]);
    return (vf_shadow){half_plane(cells, from_left, vf_dot(from_left, eye)),
                       half_plane(cells, from_right, vf_dot(from_right, eye)),
                       half_plane(cells, away, vf_max_double(depth, vf_dot(away, eye)))};
}

static vf_shadow shadow_at_hit(const vf_map_cells *cells, const vf_sweep *ray, double hit)
{
    const double beyond = hit + MARGIN / vf_distance_between(ray->from, ray->to);
    const vf_vec2 inside = vf_lerp(ray->from, ray->to, vf_min_double(beyond, 1));
    const vf_cell_xy place = {(int32_t)floor(inside.x), (int32_t)floor(inside.y)};
    return vf_is_wall(cells, place.x, place.y) ? shadow_of(cells, ray->from, place)
                                               : (vf_shadow){0};
}

static bool hides(const void *walls, vf_point agent, vf_point site, vf_shadow *shadow)
{
    const vf_map_cells *cells = walls;
    const vf_sweep ray = {vf_position_of(cells, agent), vf_position_of(cells, site), 0, 0};
    if (!vf_fits(cells, ray.from, 0)) {
        const vf_half_plane everywhere = {.offset = -1};
        if (shadow) *shadow = (vf_shadow){everywhere, everywhere, everywhere};
        return true;
    }
    double hit;
    vf_first_hits(cells, &ray, 1, &hit);
    if (hit != INFINITY && shadow) *shadow = shadow_at_hit(cells, &ray, hit);
    return hit != INFINITY;
}

vf_status vf_map_nearest_in_sight(const vf_map *map, vf_diagram *diagram, const vf_query *query,
                                  uint32_t k, uint32_t *sites, float *distances)
{
    if (!map) return VF_FAIL_NULL("map");
    const bool shares_context = diagram && diagram->context == map->context;
    return vf_find_in_sight(diagram, query, &(vf_occluder){&map->cells, hides},
                            shares_context ? (vf_tracked *)&map->tracked : NULL,
                            (vf_ranks){k, sites, distances});
}
