#include "graph/hints.h"

#include "base/numbers.h"
#include "shared/exact.h"

#include <string.h>

enum {
    VERTICES_PER_CELL = 4,
    VERTICES_PER_SAMPLE = 32,
    SHORT_WALK = 5,      ///< In vertices.
    SHORT_APPROACH = 24, ///< In edges.
};

static size_t cells_for(size_t vertex_count)
{
    return vertex_count / VERTICES_PER_CELL + 1;
}

vf_status vf_hints_reserve(const vf_host *host, vf_hints *hints, size_t vertex_count)
{
    VF_TRY(vf_buffer_reserve(host, &hints->cells, cells_for(vertex_count), sizeof(uint32_t)));
    for (size_t height = 0; height < VF_HIERARCHY_LEVELS; height++) {
        vf_sample_level *level = &hints->levels[height];
        vertex_count = vf_groups(vertex_count, VERTICES_PER_SAMPLE);
        VF_TRY(vf_mesh_reserve(host, &level->mesh, &level->vertices, &level->edges, vertex_count));
        VF_TRY(vf_buffer_reserve(host, &level->samples, vertex_count, sizeof(uint32_t)));
    }
    return VF_OK;
}

void vf_hints_release(const vf_host *host, vf_hints *hints)
{
    for (size_t height = 0; height < VF_HIERARCHY_LEVELS; height++) {
        vf_buffer_release(host, &hints->levels[height].samples);
        vf_buffer_release(host, &hints->levels[height].edges);
        vf_buffer_release(host, &hints->levels[height].vertices);
    }
    vf_buffer_release(host, &hints->cells);
}

static uint32_t *sample_of(const vf_sample_level *level, uint32_t below)
{
    return (uint32_t *)level->samples.data + below / VERTICES_PER_SAMPLE;
}

// The vertex of a level that is nearest to a point, or VF_NONE.
static uint32_t nearest_sample(const vf_hints *hints, size_t height, vf_point point)
{
    if (height == VF_HIERARCHY_LEVELS || hints->levels[height].recent == VF_NONE) return VF_NONE;
    const vf_sample_level *level = &hints->levels[height];
    const uint32_t above = nearest_sample(hints, height + 1, point);
    const uint32_t start = above == VF_NONE ? level->recent : level[1].mesh.vertices[above].site.id;
    return vf_mesh_nearest(&level->mesh, start, point);
}

void vf_hints_move(vf_hints *hints, const vf_mesh *mesh, uint32_t vertex)
{
    uint32_t *cells = hints->cells.data;
    cells[vf_bucket_of(hints->grid, mesh->vertices[vertex].site.point)] = vertex;
    hints->recent = vertex;
}

static void fill_grid(vf_hints *hints, const vf_mesh *mesh, vf_rect bounds)
{
    hints->grid = vf_bucket_grid_over(bounds, cells_for(mesh->vertex_count));
    hints->recent = VF_NONE;
    memset(hints->cells.data, 0, vf_bucket_count(hints->grid) * sizeof(uint32_t));
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        if (vf_is_in_mesh(mesh, vertex)) vf_hints_move(hints, mesh, vertex);
}

void vf_hints_build(const vf_host *threads, vf_hints *hints, const vf_mesh *mesh, vf_rect bounds)
{
    fill_grid(hints, mesh, bounds);
    for (size_t height = 0; height < VF_HIERARCHY_LEVELS; height++) {
        vf_sample_level *level = &hints->levels[height];
        uint32_t count = 0;
        for (uint32_t below = 0; below < mesh->vertex_count; below += VERTICES_PER_SAMPLE)
            if (!vf_is_hidden(mesh, below))
                level->mesh.vertices[count++].site =
                    (vf_site){mesh->vertices[below].site.point, below};
        vf_mesh_triangulate(threads, &level->mesh, count);
        for (uint32_t sample = 0; sample < count; sample++)
            *sample_of(level, level->mesh.vertices[sample].site.id) = sample;
        level->recent = count > 0 ? 0 : VF_NONE;
        mesh = &level->mesh;
    }
}

void vf_hints_add(vf_hints *hints, const vf_mesh *mesh, vf_rect bounds, uint32_t vertex)
{
    if (cells_for(mesh->vertex_count) > 4 * vf_bucket_count(hints->grid))
        fill_grid(hints, mesh, bounds);
    vf_hints_move(hints, mesh, vertex);

    const vf_point point = mesh->vertices[vertex].site.point;
    for (size_t height = 0; height < VF_HIERARCHY_LEVELS; height++) {
        if (vertex % VERTICES_PER_SAMPLE != 0) return;
        vf_sample_level *level = &hints->levels[height];
        const uint32_t sample = vf_mesh_allocate_vertex(&level->mesh);
        level->mesh.vertices[sample].site = (vf_site){point, vertex};
        if (vf_mesh_insert(&level->mesh, sample, nearest_sample(hints, height, point)) != sample) {
            vf_mesh_free_vertex(&level->mesh, sample);
            *sample_of(level, vertex) = VF_NONE;
            return;
        }
        *sample_of(level, vertex) = level->recent = sample;
        vertex = sample;
    }
}

void vf_hints_remove(vf_hints *hints, uint32_t vertex)
{
    for (size_t height = 0; height < VF_HIERARCHY_LEVELS; height++) {
        vf_sample_level *level = &hints->levels[height];
        if (vertex % VERTICES_PER_SAMPLE != 0 || *sample_of(level, vertex) == VF_NONE) return;
        vertex = *sample_of(level, vertex);
        level->recent = vf_mesh_remove(&level->mesh, vertex);
        vf_mesh_free_vertex(&level->mesh, vertex);
    }
}

// The squared distance in cells. It is huge for a free vertex, whose point is blank.
static double cells_to(const vf_hints *hints, const vf_mesh *mesh, uint32_t vertex, vf_point point)
{
    const vf_point there = mesh->vertices[vertex].site.point;
    const double columns = (there.x - point.x) * hints->grid.columns_per_unit;
    const double rows = (there.y - point.y) * hints->grid.rows_per_unit;
    return columns * columns + rows * rows;
}

// Also says whether the vertex is near enough for a short walk to be worth trying.
static uint32_t hint_for(const vf_hints *hints, const vf_mesh *mesh, vf_point point, bool *is_near)
{
    uint32_t best = hints->recent;

    // A cell may be empty or stale, so its four neighbours are tried too.
    const uint32_t *cells = hints->cells.data;
    const size_t count = vf_bucket_count(hints->grid), own = vf_bucket_of(hints->grid, point);
    const size_t columns = hints->grid.columns;
    const size_t asked[] = {own, own + 1, own - 1, own + columns, own - columns};
    double least = cells_to(hints, mesh, best, point);
    for (size_t i = 0; i < VF_COUNT_OF(asked) && least > 2; i++) {
        if (asked[i] >= count) continue;
        const double square = cells_to(hints, mesh, cells[asked[i]], point);
        if (square < least && !vf_is_hidden(mesh, cells[asked[i]])) {
            least = square;
            best = cells[asked[i]];
        }
    }
    *is_near = least < 3 * 3;
    return best;
}

// Goes on with a walk that has become long, from the nearest sample if that is better.
static uint32_t finish_walk(const vf_hints *hints, const vf_mesh *mesh, uint32_t vertex,
                            vf_point point)
{
    const uint32_t sample = nearest_sample(hints, 0, point);
    if (sample != VF_NONE) {
        const uint32_t sampled = hints->levels[0].mesh.vertices[sample].site.id;
        if (vf_compare_distances(point, mesh->vertices[sampled].site.point,
                                 mesh->vertices[vertex].site.point) < 0)
            vertex = sampled;
    }
    return vf_mesh_nearest(mesh, vertex, point);
}

uint32_t vf_start_for(const vf_hints *hints, vf_mesh *mesh, vf_point point)
{
    if (hints->recent == VF_NONE) return VF_NONE;
    bool is_near;
    uint32_t vertex = hint_for(hints, mesh, point, &is_near);
    return is_near && vf_mesh_approach(mesh, &vertex, point, SHORT_APPROACH)
               ? vertex
               : finish_walk(hints, mesh, vertex, point);
}

uint32_t vf_locate_vertex(const vf_hints *hints, const vf_mesh *mesh, vf_point point)
{
    if (hints->recent == VF_NONE) return VF_NONE;
    bool is_near;
    uint32_t vertex = hint_for(hints, mesh, point, &is_near);
    return is_near && vf_mesh_walk(mesh, &vertex, point, SHORT_WALK)
               ? vertex
               : finish_walk(hints, mesh, vertex, point);
}
