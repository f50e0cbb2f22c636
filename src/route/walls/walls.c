// Creating a wall map, and editing its cells and its mesh.
#include "route/walls/walls.h"

#include "base/cell_rect.h"
#include "base/input.h"

enum {
    HINT_SIDE = 16, ///< In cells.
    /// The mesh includes the corners of a frame around the map, so it is never empty or collinear.
    FRAME_VERTICES = 4,
};

static bool is_on_outline(const uint8_t *cell_after, const uint8_t *cell_before)
{
    return (cell_after[0] + cell_after[-1] + cell_before[0] + cell_before[-1]) % 4 != 0;
}

// Ids break ties between cocircular points, so they depend on the position alone.
static vf_vertex vertex_at(const vf_walls *walls, int32_t x, int32_t y)
{
    const uint32_t id = (uint32_t)(y + 1) * (walls->width + 3) + (uint32_t)(x + 1);
    return (vf_vertex){{{(float)x, (float)y}, id}, VF_NONE};
}

static vf_status reserve(vf_walls *walls, size_t vertex_count)
{
    const vf_host *host = walls->world.host;
    const size_t edge_count = vertex_count * VF_HALF_EDGES_PER_VERTEX;
    VF_TRY(vf_buffer_reserve(host, &walls->vertices, vertex_count, sizeof(vf_vertex)));
    walls->mesh.vertices = walls->vertices.data;
    VF_TRY(vf_buffer_reserve(host, &walls->edges, edge_count, sizeof(vf_half_edge)));
    walls->mesh.edges = walls->edges.data;
    VF_TRY(vf_buffer_reserve(host, &walls->edge_infos, edge_count, sizeof(vf_edge_info)));
    VF_TRY(vf_buffer_reserve(host, &walls->junctions, edge_count / 3, sizeof(vf_junction)));
    return vf_vertex_set_reserve(host, &walls->touched, vertex_count);
}

static uint32_t *hint_at(const vf_walls *walls, int32_t x, int32_t y)
{
    const size_t columns = walls->width / HINT_SIDE + 1;
    return (uint32_t *)walls->hints.data + (size_t)(y / HINT_SIDE) * columns + x / HINT_SIDE;
}

static void note_hints(vf_walls *walls, vf_cell_rect points, uint32_t near)
{
    for (int32_t y = points.min.y / HINT_SIDE * HINT_SIDE; y <= points.max.y; y += HINT_SIDE) {
        for (int32_t x = points.min.x / HINT_SIDE * HINT_SIDE; x <= points.max.x; x += HINT_SIDE) {
            const vf_point middle = {(float)x + HINT_SIDE / 2.0f, (float)y + HINT_SIDE / 2.0f};
            if (x <= points.min.x && y > points.min.y) near = *hint_at(walls, x, y - HINT_SIDE);
            near = *hint_at(walls, x, y) = vf_mesh_nearest(&walls->mesh, near, middle);
        }
    }
}

// A stale hint only makes the walk longer.
uint32_t vf_nearest_corner(const vf_walls *walls, vf_vec2 position)
{
    const uint32_t hint = *hint_at(walls, (int32_t)position.x, (int32_t)position.y);
    const uint32_t start = vf_is_free_vertex(&walls->mesh, hint) ? walls->frame_vertex : hint;
    return vf_mesh_nearest(&walls->mesh, start, vf_canonical_point(vf_round_to_point(position)));
}

static void copy_cells(vf_walls *walls, const uint8_t *cells)
{
    memset(walls->cells.data, 1, walls->cells.size);
    const uint32_t width = walls->width;
    for (uint32_t row = 0; row < walls->height; row++) {
        uint8_t *own = vf_map_cell(walls, 0, (int32_t)row);
        for (uint32_t i = 0; i < width; i++) own[i] = cells[(size_t)row * width + i] != 0;
    }
}

// Counts the lattice points on the walls' outlines, and writes them unless `vertices` is NULL.
static uint32_t list_outline(const vf_walls *walls, vf_vertex *vertices)
{
    const int32_t width = (int32_t)walls->width;
    uint32_t count = 0;
    for (int32_t y = 0; y <= (int32_t)walls->height; y++) {
        const uint8_t *after = vf_map_cell(walls, 0, y), *before = vf_map_cell(walls, 0, y - 1);
        for (int32_t x = 0; x <= width; x++) {
            const bool is_vertex = is_on_outline(after + x, before + x);
            if (vertices && is_vertex) vertices[count] = vertex_at(walls, x, y);
            count += is_vertex;
        }
    }
    return count;
}

static vf_status build(vf_walls *walls, const uint8_t *cells)
{
    const vf_host *host = walls->world.host;
    const int32_t width = (int32_t)walls->width, height = (int32_t)walls->height;
    VF_TRY(vf_buffer_reserve(host, &walls->cells, walls->height + 2 * VF_WALL_MARGIN,
                             walls->width + 2 * VF_WALL_MARGIN));
    VF_TRY(vf_buffer_reserve(host, &walls->hints, walls->height / HINT_SIDE + 1,
                             (walls->width / HINT_SIDE + 1) * sizeof(uint32_t)));
    copy_cells(walls, cells);
    const uint32_t count = FRAME_VERTICES + list_outline(walls, NULL);
    VF_TRY(reserve(walls, count));

    vf_vertex *vertices = walls->mesh.vertices;
    for (int32_t i = 0; i < FRAME_VERTICES; i++)
        vertices[i] = vertex_at(walls, i % 2 ? width + 1 : -1, i / 2 ? height + 1 : -1);
    list_outline(walls, vertices + FRAME_VERTICES);
    vf_mesh_triangulate(host, &walls->mesh, count);
    walls->live_vertex_count = count;
    walls->frame_vertex = vf_mesh_nearest(&walls->mesh, 0, (vf_point){-1, -1});
    note_hints(walls, (vf_cell_rect){{0, 0}, {width, height}}, walls->frame_vertex);

    for (uint32_t vertex = 0; vertex < count; vertex++) vf_vertex_set_add(&walls->touched, vertex);
    vf_update_medial_axis(walls);
    return VF_OK;
}

vf_status vf_walls_create(vf_context *context, const vf_map *map, const uint8_t *cells,
                          vf_walls **walls)
{
    if (walls) *walls = NULL;
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    VF_TRY(vf_check_map(host, map));
    if (!walls) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the wall map is NULL");
    if (!cells) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the map's cells are NULL");

    vf_walls *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    const vf_point low = vf_canonical_point(map->origin);
    const vf_transform transform = {vf_to_vec2(low), map->cell_size};
    const vf_point high = vf_to_world(transform, (vf_vec2){map->width, map->height});
    *made = (vf_walls){.world = {&vf_walls_kind, &context->host, .transform = transform,
                                 .bounds = {low.x, low.y, high.x, high.y}},
                       .width = map->width,
                       .height = map->height,
                       .free_junction = VF_NONE};
    const vf_status status = build(made, cells);
    if (status == VF_OK)
        *walls = made;
    else
        vf_walls_destroy(made);
    return status;
}

void vf_walls_destroy(vf_walls *walls)
{
    if (!walls) return;

    const vf_host *host = walls->world.host;
    vf_vertex_set_release(host, &walls->touched);
    vf_buffer_release(host, &walls->junctions);
    vf_buffer_release(host, &walls->edge_infos);
    vf_buffer_release(host, &walls->hints);
    vf_buffer_release(host, &walls->edges);
    vf_buffer_release(host, &walls->vertices);
    vf_buffer_release(host, &walls->cells);
    vf_release(host, walls, sizeof *walls);
}

// This and insert_outline return a live vertex near the last one edited, to start the next walk at.

static uint32_t remove_outline(vf_walls *walls, vf_cell_rect points, uint32_t near)
{
    vf_mesh *mesh = &walls->mesh;
    VF_FOR_EACH_CELL (at, points) {
        if (!is_on_outline(vf_map_cell(walls, at.x, at.y), vf_map_cell(walls, at.x, at.y - 1)))
            continue;
        const uint32_t vertex = vf_mesh_nearest(mesh, near, (vf_point){(float)at.x, (float)at.y});
        vf_vertex_set_add_star(&walls->touched, mesh, vertex);
        near = vf_mesh_remove(mesh, vertex);
        vf_mesh_free_vertex(mesh, vertex);
        walls->live_vertex_count--;
    }
    return near;
}

static uint32_t insert_outline(vf_walls *walls, vf_cell_rect points, uint32_t near)
{
    vf_mesh *mesh = &walls->mesh;
    VF_FOR_EACH_CELL (at, points) {
        if (!is_on_outline(vf_map_cell(walls, at.x, at.y), vf_map_cell(walls, at.x, at.y - 1)))
            continue;
        const uint32_t vertex = vf_mesh_allocate_vertex(mesh);
        mesh->vertices[vertex] = vertex_at(walls, at.x, at.y);
        near = vf_mesh_insert(mesh, vertex, near);
        vf_vertex_set_add_star(&walls->touched, mesh, vertex);
        walls->live_vertex_count++;
    }
    return near;
}

// The lattice points of the cells that share some area with a rectangle.
static vf_cell_rect lattice_points_of(const vf_walls *walls, vf_rect area)
{
    const vf_rect bounds = walls->world.bounds;
    const vf_vec2 low =
        vf_in_cells(walls, vf_nearest_in_box(bounds, (vf_point){area.min_x, area.min_y}));
    const vf_vec2 high =
        vf_in_cells(walls, vf_nearest_in_box(bounds, (vf_point){area.max_x, area.max_y}));
    return (vf_cell_rect){{(int32_t)low.x, (int32_t)low.y},
                          {(int32_t)ceil(high.x), (int32_t)ceil(high.y)}};
}

static vf_status fill(vf_walls *walls, vf_rect area, bool is_wall)
{
    if (!walls) return VF_FAIL_NULL("wall map");
    VF_TRY(vf_check_rect(walls->world.host, "an area", area));
    const vf_cell_rect points = lattice_points_of(walls, area);
    const size_t width = (size_t)(points.max.x - points.min.x);
    const size_t height = (size_t)(points.max.y - points.min.y);
    if (width == 0 || height == 0) return VF_OK;
    VF_TRY(reserve(walls, walls->live_vertex_count +
                              2 * (width + height))); // Only its perimeter adds vertices.

    uint32_t near = vf_nearest_corner(walls, (vf_vec2){points.min.x, points.min.y});
    near = remove_outline(walls, points, near);
    for (int32_t row = points.min.y; row < points.max.y; row++)
        memset(vf_map_cell(walls, points.min.x, row), is_wall, width);
    note_hints(walls, points, insert_outline(walls, points, near));
    vf_update_medial_axis(walls);
    return VF_OK;
}

vf_status vf_walls_block(vf_walls *walls, vf_rect area)
{
    return fill(walls, area, true);
}

vf_status vf_walls_clear(vf_walls *walls, vf_rect area)
{
    return fill(walls, area, false);
}

vf_status vf_walls_create_search(const vf_walls *walls, vf_search **search)
{
    return vf_search_create(walls ? &walls->world : NULL, search);
}
