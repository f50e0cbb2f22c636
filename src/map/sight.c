// Ray casts, swept discs, and the test of a stored route.
#include "base/input.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "map/map.h"
#include "map/sweep.h"

#include <voroflood/sight.h>

enum {
    RAYS_PER_RANGE = 512,
    WHOLE_WAY = 1 << 26, ///< In the least steps by which a stop backs off.
};

typedef struct cast_job {
    const vf_map_cells *cells;
    vf_points starts, ends;
    double radius;
    vf_hits out;
} cast_job;

// The hit itself may round into the wall, or be a pinch point. So this backs off by doubling steps.
static vf_point stop_before(const cast_job *job, const vf_sweep *sweep, double hit, vf_point start)
{
    const vf_map_cells *cells = job->cells;
    for (uint32_t back = 0; back < WHOLE_WAY && hit > 0; back = back ? 2 * back : 1) {
        const vf_vec2 position = vf_lerp(sweep->from, sweep->to, hit - hit * back / WHOLE_WAY);
        const vf_point stop = vf_to_world(cells->transform, position);
        if (vf_fits(cells, vf_position_of(cells, stop), job->radius)) return stop;
    }
    return start;
}

// A ray that cannot be cast is swapped for one that is blocked at once, by the map's corner.
static vf_sweep sweep_of(const cast_job *job, size_t i)
{
    const vf_point end = vf_point_at(job->ends, i);
    const vf_vec2 from = vf_position_of(job->cells, vf_point_at(job->starts, i));
    if (!isfinite(end.x) || !isfinite(end.y) || !vf_is_on_map(job->cells, from))
        return (vf_sweep){.radius = 1};
    return (vf_sweep){from, vf_position_of(job->cells, end), job->radius, 0};
}

static void cast_rays(void *data, vf_range range)
{
    const cast_job job = *(const cast_job *)data;
    for (size_t first = range.begin; first < range.end; first += VF_MAX_SWEEPS) {
        const size_t count = vf_smaller(range.end - first, VF_MAX_SWEEPS);
        vf_sweep sweeps[VF_MAX_SWEEPS];
        double hits[VF_MAX_SWEEPS];
        for (size_t i = 0; i < count; i++) sweeps[i] = sweep_of(&job, first + i);
        vf_first_hits(job.cells, sweeps, count, hits);
        for (size_t i = 0; i < count && job.out.are_clear; i++)
            job.out.are_clear[first + i] = hits[i] == INFINITY;
        for (size_t i = 0; i < count && job.out.stops; i++)
            job.out.stops[first + i] =
                hits[i] == INFINITY
                    ? vf_point_at(job.ends, first + i)
                    : stop_before(&job, &sweeps[i], hits[i], vf_point_at(job.starts, first + i));
    }
}

static bool is_radius(float radius)
{
    return radius >= 0 && radius <= VF_MAX_COORDINATE;
}

vf_status vf_map_cast(const vf_map *map, vf_points starts, vf_points ends, float radius,
                      const vf_hits *out)
{
    if (!map) return VF_FAIL_NULL("map");
    const vf_host *host = &map->context->host;
    VF_TRY(vf_check_points(host, "starts", starts, VF_MAX_AGENTS));
    VF_TRY(vf_check_points(host, "ends", ends, VF_MAX_AGENTS));
    if (starts.count != ends.count)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "there are %zu starts, but %zu ends", starts.count,
                       ends.count);
    if (!is_radius(radius))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the radius is %g, but must be from 0 to 2^50",
                       radius);
    if (!out) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the hits is NULL");

    cast_job job = {&map->cells, starts, ends, vf_radius_of(&map->cells, radius), *out};
    vf_parallel_for(host, starts.count, RAYS_PER_RANGE, cast_rays, &job);
    return VF_OK;
}

bool vf_map_is_clear(const vf_map *map, vf_points route, float clearance)
{
    if (!map || !is_radius(clearance) ||
        vf_check_points(&map->context->host, "waypoints", route, SIZE_MAX) != VF_OK)
        return false;

    const vf_map_cells *cells = &map->cells;
    const double slack = vf_rounding_slack(cells);
    const double radius = vf_max_double(0.999 * vf_radius_of(cells, clearance) - slack, 0);
    if (2 * radius > vf_min_int(cells->width, cells->height)) return route.count == 0;
    vf_sweep sweep = {.radius = radius, .slack = vf_min_double(slack, 0.25)};
    for (size_t i = 0; i < route.count; i++) {
        const vf_vec2 position = vf_position_of(cells, vf_point_at(route, i));
        if (!vf_is_on_map(cells, position)) return false;
        sweep.from = i > 0 ? sweep.to : position;
        sweep.to = position;
        if ((i > 0 || route.count == 1) && !vf_is_sweep_clear(cells, &sweep)) return false;
    }
    return true;
}
