#include "cli/globe_density.h"

#include "clip/shape.h"
#include "io/array.h"

#include <voroflood/nearby.h>

#include <stdlib.h>

static float distance_to_site(const app_world *world, vf_point point, size_t id)
{
    return (float)io_distance_on_sphere(io_file_point(point, &world->frame),
                                        world->given_sites.at[id]);
}

// Lists the sites that may be in a disc. A metre is more than rounding can move a projected point.
static bool list_candidates(app_call *call, const app_world *world, const vf_disc *disc,
                            uint32_t *ids, size_t *count)
{
    vf_query query = vf_query_from((vf_points){.xy = &disc->centre.x, .count = 1});
    query.reach = (float)(disc->radius * world->greatest_scale + 1);
    size_t starts[2];
    return app_check(
        call, vf_diagram_within(world->diagram, &query, starts, ids, world->sites.count, count));
}

bool cli_count_on_globe(app_call *call, const app_world *world, vf_disc *discs, size_t *count)
{
    uint32_t *const ids = io_new_array(&call->error, world->sites.count, sizeof *ids);
    bool *const is_covered = io_new_array(&call->error, world->sites.count, sizeof *is_covered);
    bool ok = ids && is_covered;
    size_t kept = 0;
    for (size_t i = 0; i < *count && ok; i++) {
        vf_disc disc = {.centre = discs[i].centre, .radius = discs[i].radius};
        size_t found = 0;
        ok = list_candidates(call, world, &disc, ids, &found);
        for (const uint32_t *id = ids; ok && id < ids + found; id++) {
            if (is_covered[*id] || distance_to_site(world, disc.centre, *id) > disc.radius)
                continue;
            is_covered[*id] = true;
            disc.count++;
        }
        if (disc.count > 0) discs[kept++] = disc;
    }
    *count = kept;
    free(is_covered);
    free(ids);
    return ok;
}

// The projection keeps circles, but not their centres. The diameter that points at the projection's
// centre is a great circle, on which a point t metres out lies at an arc of D atan(t / D).
static vf_disc circle_on_globe(vf_disc circle)
{
    const double diameter = 2 * IO_EARTH_RADIUS;
    const double out = hypot((double)circle.centre.x, (double)circle.centre.y);
    const double near = atan((out - circle.radius) / diameter);
    const double far = atan((out + circle.radius) / diameter);
    const double scale = out > 0 ? diameter * tan((near + far) / 2) / out : 1;
    circle.centre = (vf_point){(float)(circle.centre.x * scale), (float)(circle.centre.y * scale)};
    circle.radius = (float)(diameter * (far - near) / 2);
    return circle;
}

static int compare_circles(const void *one, const void *other)
{
    const vf_disc *const a = one, *const b = other;
    if (a->radius != b->radius) return a->radius < b->radius ? -1 : 1;
    if (a->centre.x != b->centre.x) return a->centre.x < b->centre.x ? -1 : 1;
    return (a->centre.y > b->centre.y) - (a->centre.y < b->centre.y);
}

void cli_measure_circles_on_globe(vf_disc *circles, size_t count)
{
    for (size_t i = 0; i < count; i++) circles[i] = circle_on_globe(circles[i]);
    qsort(circles, count, sizeof *circles, compare_circles);
}

// A cell's part within the bounds in degrees.
typedef struct globe_cell {
    double area;
    io_point farthest; ///< From its site.
    double reach;      ///< The distance to that point, or 0 if the part is empty.
} globe_cell;

static globe_cell measure_pieces(const io_geometry *pieces, io_point site)
{
    globe_cell cell = {.area = 0};
    for (size_t i = 0; i < pieces->path_count; i++)
        cell.area +=
            io_area_on_sphere(pieces->vertices + pieces->paths[i].first, pieces->paths[i].count);
    for (size_t i = 0; i < pieces->vertex_count; i++) {
        const double distance = io_distance_on_sphere(pieces->vertices[i], site);
        if (distance > cell.reach) cell = (globe_cell){cell.area, pieces->vertices[i], distance};
    }
    return cell;
}

// The caller frees the cells, and gets NULL on failure.
static globe_cell *measure_cells(app_call *call, const app_world *world)
{
    const size_t capacity = vf_graph_capacities(world->graph).corners;
    vf_point *const corners = io_new_array(&call->error, capacity, sizeof *corners);
    globe_cell *const cells = io_new_array(&call->error, world->sites.count, sizeof *cells);
    clip_shape *const bounds = clip_read_shape(NULL, &call->error);
    bool ok =
        corners && cells && bounds && clip_place_shape(bounds, &world->frame, true, &call->error);
    for (uint32_t id = 0; id < world->sites.count && ok; id++) {
        vf_cell cell;
        size_t count = 0;
        io_geometry pieces = {.vertices = NULL};
        ok = app_check(call, vf_graph_cell(world->graph, id, &cell, corners, capacity, &count));
        if (ok) clip_keeps_whole(bounds, corners, count, true, &pieces);
        ok = ok && (!pieces.is_out_of_memory || IO_FAIL(&call->error, "not enough memory to clip"));
        if (ok) cells[id] = measure_pieces(&pieces, world->given_sites.at[id]);
        io_free_geometry(&pieces);
    }
    ok = ok && clip_check(bounds, &call->error);
    clip_free_shape(bounds);
    free(corners);
    if (!ok) free(cells);
    return ok ? cells : NULL;
}

bool cli_densities_on_globe(app_call *call, const app_world *world, float *densities)
{
    const size_t count = world->sites.count;
    globe_cell *const cells = measure_cells(call, world);
    uint32_t *const owners = io_new_array(&call->error, count, sizeof *owners);
    uint32_t *const stacks = io_new_array(&call->error, count, sizeof *stacks);
    const bool ok = cells && owners && stacks;
    for (size_t id = 0; id < count && ok; id++) {
        owners[id] = vf_graph_region_at(world->graph, world->sites.at[id]);
        stacks[owners[id]]++;
    }
    for (size_t id = 0; id < count && ok; id++) {
        const double area = cells[owners[id]].area;
        densities[id] = area > 0 ? (float)(stacks[owners[id]] / area) : 0;
    }
    free(stacks);
    free(owners);
    free(cells);
    return ok;
}

bool cli_empty_circle_on_globe(app_call *call, const app_world *world, vf_disc *circle)
{
    globe_cell *const cells = measure_cells(call, world);
    if (!cells) return false;
    const globe_cell *widest = cells;
    for (size_t id = 1; id < world->sites.count; id++)
        if (cells[id].reach > widest->reach) widest = &cells[id];

    *circle = (vf_disc){io_round_point(widest->farthest, &world->frame), .radius = INFINITY};
    for (size_t id = 0; id < world->sites.count; id++)
        circle->radius = fminf(circle->radius, distance_to_site(world, circle->centre, id));
    free(cells);
    return true;
}
