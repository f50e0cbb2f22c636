#include "graph/hints.h"

#include "base/numbers.h"

#include <string.h>

enum {
    VERTICES_PER_CELL = 4
};

static size_t cells_for(size_t vertex_count)
{
    return vertex_count / VERTICES_PER_CELL + 1;
}

vf_status vf_hints_reserve(const vf_host *host, vf_hints *hints, size_t vertex_count)
{
    return vf_buffer_reserve(host, &hints->cells, cells_for(vertex_count), sizeof(uint32_t));
}

void vf_hints_reset(vf_hints *hints, const vf_mesh *mesh, vf_rect bounds)
{
    hints->grid = vf_bucket_grid_over(bounds, cells_for(mesh->vertex_count));
    hints->recent = VF_NONE;
    memset(hints->cells.data, 0, vf_bucket_count(hints->grid) * sizeof(uint32_t));
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        if (!vf_is_free_vertex(mesh, vertex)) vf_hints_note(hints, mesh, vertex);
}

bool vf_hints_are_outgrown(const vf_hints *hints, const vf_mesh *mesh)
{
    return cells_for(mesh->vertex_count) > 4 * vf_bucket_count(hints->grid);
}

void vf_hints_note(vf_hints *hints, const vf_mesh *mesh, uint32_t vertex)
{
    uint32_t *cells = hints->cells.data;
    cells[vf_bucket_of(hints->grid, mesh->vertices[vertex].site.point)] = vertex;
    hints->recent = vertex;
}

// The squared distance in cells. It is huge for a free vertex, whose point is blank.
static double cells_to(const vf_hints *hints, const vf_mesh *mesh, uint32_t vertex, vf_point point)
{
    const vf_point there = mesh->vertices[vertex].site.point;
    const double columns = (there.x - point.x) * hints->grid.columns_per_unit;
    const double rows = (there.y - point.y) * hints->grid.rows_per_unit;
    return columns * columns + rows * rows;
}

uint32_t vf_hint_for(const vf_hints *hints, const vf_mesh *mesh, vf_point point)
{
    uint32_t best = hints->recent;
    if (best == VF_NONE) return best;

    // A cell may be empty or stale, so its four neighbours are tried too.
    const uint32_t *cells = hints->cells.data;
    const size_t count = vf_bucket_count(hints->grid), own = vf_bucket_of(hints->grid, point);
    const size_t columns = hints->grid.columns;
    const size_t asked[] = {own, own + 1, own - 1, own + columns, own - columns};
    double least = cells_to(hints, mesh, best, point);
    for (size_t i = 0; i < VF_COUNT_OF(asked) && least > 2; i++) {
        if (asked[i] >= count) continue;
        const double square = cells_to(hints, mesh, cells[asked[i]], point);
        if (square < least) {
            least = square;
            best = cells[asked[i]];
        }
    }
    return best;
}
