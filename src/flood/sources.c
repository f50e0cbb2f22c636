// Where sites lie on the map, and which cells they start in.
#include "flood/flood.h"

#include <math.h>

#define BAD_SITE(flood, id, site, fault)                                                           \
    VF_FAIL((flood)->host, VF_ERROR_SITE, "site %zu at (%.9g, %.9g) %s", id, (site)->position.x,   \
            (site)->position.y, fault)

// Finds the cells that a site covers along one axis, unless it misses the map.
static bool cover(double from, double to, uint32_t side, int32_t *first, int32_t *last)
{
    if (!(from <= side && to >= 0)) return false;
    *first = (int32_t)fmin(fmax(from, 0), side - 1);
    *last = vf_max_int(*first, (int32_t)ceil(fmin(to, side)) - 1);
    return true;
}

static bool starts_in(const vf_flood *flood, const vf_source *source, vf_cell_xy place)
{
    const vf_cell_xy nearest = vf_cell_rect_clamp(source->footprint, place);
    return (nearest.x == place.x || nearest.y == place.y) &&
           vf_cell_at(flood, place)->ground != VF_GROUND_CLOSED;
}

static bool has_a_start(const vf_flood *flood, const vf_source *source)
{
    const vf_cell_rect start_area = vf_around(flood, source->footprint, source->margin);
    VF_FOR_EACH_CELL (place, start_area)
        if (starts_in(flood, source, place)) return true;
    return false;
}

vf_status vf_place_site(const vf_flood *flood, const vf_flood_site *site, size_t id,
                        vf_source *source)
{
    const vf_map map = flood->map;
    const vf_point at = vf_flushed_point(site->position), size = vf_flushed_point(site->size);
    const double head_start = (double)site->head_start / map.cell_size;
    if (!isfinite(at.x) || !isfinite(at.y)) return BAD_SITE(flood, id, site, "is not finite");
    if (!(size.x >= 0 && size.y >= 0))
        return BAD_SITE(flood, id, site, "has a size that is negative or NaN");
    if (!(fabs(head_start) <= VF_MAX_HEAD_START))
        return BAD_SITE(flood, id, site, "has a head start that is NaN or beyond 2^30 cells");

    vf_cell_rect footprint;
    if (!cover(vf_cells_along(at.x, map.origin.x, map.cell_size),
               vf_cells_along((double)at.x + size.x, map.origin.x, map.cell_size), map.width,
               &footprint.min.x, &footprint.max.x) ||
        !cover(vf_cells_along(at.y, map.origin.y, map.cell_size),
               vf_cells_along((double)at.y + size.y, map.origin.y, map.cell_size), map.height,
               &footprint.min.y, &footprint.max.y))
        return BAD_SITE(flood, id, site, "is off the map");

    // A wall inside the margin closes every cell from there to its edge, so no start is behind a
    // wall.
    const bool is_point = size.x == 0 && size.y == 0;
    *source = (vf_source){
        .footprint = footprint,
        .target = vf_around(flood, footprint, is_point ? 0 : flood->radius_cells),
        .seen = vf_no_cells(),
        .start_cost = (int64_t)floor(0.5 - head_start * VF_TICKS_PER_CELL),
        .margin = is_point ? 0 : flood->radius_cells + 1,
        .is_active = true,
    };
    if (has_a_start(flood, source)) return VF_OK;
    if (!is_point) return BAD_SITE(flood, id, site, "has no open cell in it or beside it");
    const bool is_in_wall = *vf_cost_at(flood, footprint.min) == INFINITY;
    return BAD_SITE(flood, id, site,
                    is_in_wall ? "is in a wall" : "is in a cell with no room for the radius");
}

void vf_seed_site(vf_flood *flood, uint32_t id, vf_cell_rect within)
{
    const vf_source *source = vf_source_of(flood, id);
    const vf_cell_rect start_area =
        vf_cell_rect_intersection(vf_around(flood, source->footprint, source->margin), within);
    if (!source->is_active || vf_cell_rect_is_empty(start_area)) return;
    VF_FOR_EACH_CELL (place, start_area)
        if (starts_in(flood, source, place))
            vf_relax_cell(flood, vf_cell_index(flood, place), source->start_cost, id, VF_NO_STEP);
}
