// Triangulating a map's walls, and following its edits.
#include "route/walls/walls.h"

#include "base/numbers.h"
#include "base/tasks.h"

enum {
    HINT_SIDE = 8, ///< In cells.
    /// The mesh includes the corners of a frame around the map, so it is never empty or collinear.
    FRAME_VERTICES = 4,
    FIXED_ONE = 1 << 30,
};

// The walls in the two rows that meet at a lattice point, from the cells before it on.
typedef struct row_pair {
    uint32_t below, above;
} row_pair;

static row_pair rows_at(const vf_map_cells *cells, vf_cell_xy at)
{
    const uint32_t *line = vf_line_through(cells, at, VF_EAST);
    return (row_pair){vf_bits_from(line - cells->lines[VF_EAST].stride, at.x - 1),
                      vf_bits_from(line, at.x - 1)};
}

// A bit for each of the four cells round the lattice point `offset` along, set for a wall.
static uint8_t pattern_in(row_pair rows, int32_t offset)
{
    return (uint8_t)((rows.below >> offset & 3) | (rows.above >> offset & 3) << 2);
}

static bool is_on_outline(uint8_t pattern)
{
    return pattern != 0 && pattern != 0xf;
}

static uint8_t *stored_pattern(const vf_walls *walls, vf_cell_xy at)
{
    return (uint8_t *)walls->patterns.data + (ptrdiff_t)at.y * (walls->map->cells.width + 1) + at.x;
}

static vf_cell_rect corners_of(vf_cell_rect cells)
{
    return (vf_cell_rect){cells.min, {cells.max.x + 1, cells.max.y + 1}};
}

// Ids break ties between cocircular points, so they depend on the position alone.
static vf_vertex vertex_at(const vf_walls *walls, int32_t x, int32_t y)
{
    const uint32_t id = (uint32_t)((y + 1) * (walls->map->cells.width + 3) + x + 1);
    return (vf_vertex){{{(float)x, (float)y}, id}, VF_NONE};
}

static vf_status reserve(vf_walls *walls, size_t vertex_count)
{
    const vf_host *host = walls->world.host;
    const size_t edge_count = vertex_count * VF_HALF_EDGES_PER_VERTEX;
    VF_TRY(vf_mesh_reserve(host, &walls->mesh, &walls->vertices, &walls->edges, vertex_count));
    VF_TRY(vf_buffer_reserve(host, &walls->edge_infos, edge_count, sizeof(vf_edge_info)));
    VF_TRY(vf_buffer_reserve(host, &walls->junctions, edge_count / 3, sizeof(vf_junction)));
    return vf_vertex_set_reserve(host, &walls->touched, vertex_count);
}

static uint32_t *hint_at(const vf_walls *walls, int32_t x, int32_t y)
{
    const size_t columns = (size_t)walls->map->cells.width / HINT_SIDE + 1;
    return (uint32_t *)walls->hints.data + (size_t)(y / HINT_SIDE) * columns + x / HINT_SIDE;
}

// The squared distance from a point in units of 2^-30, but for a term and a factor that are the
// same for every vertex.
static int64_t remoteness(const vf_site *corner, int64_t x, int64_t y)
{
    const int64_t own_x = (int64_t)corner->point.x, own_y = (int64_t)corner->point.y;
    return own_x * (own_x * (FIXED_ONE / 2) - x) + own_y * (own_y * (FIXED_ONE / 2) - y);
}

// The greedy walk of vf_mesh_nearest. Ties are the rule on a lattice, and integers settle them far
// more cheaply.
static uint32_t walk_to_nearest(const vf_mesh *mesh, uint32_t best, vf_vec2 position)
{
    const int64_t x = (int64_t)(position.x * FIXED_ONE), y = (int64_t)(position.y * FIXED_ONE);
    int64_t least = remoteness(&mesh->vertices[best].site, x, y);
    for (uint32_t start = VF_NONE; start != best;) {
        start = best;
        const uint32_t first = mesh->vertices[start].edge;
        uint32_t edge = first;
        do {
            const vf_site *rival = vf_head(mesh, edge);
            const int64_t own = remoteness(rival, x, y);
            const bool wins = own - (rival->id < mesh->vertices[best].site.id) < least;
            best = wins ? vf_target(mesh, edge) : best;
            least = wins ? own : least;
        } while ((edge = vf_ccw(mesh, edge)) != first);
    }
    return best;
}

static void note_hints(vf_walls *walls, vf_cell_rect points, uint32_t near)
{
    for (int32_t y = points.min.y / HINT_SIDE * HINT_SIDE; y <= points.max.y; y += HINT_SIDE) {
        for (int32_t x = points.min.x / HINT_SIDE * HINT_SIDE; x <= points.max.x; x += HINT_SIDE) {
            const vf_vec2 middle = {x + HINT_SIDE / 2.0, y + HINT_SIDE / 2.0};
            if (x <= points.min.x && y > points.min.y) near = *hint_at(walls, x, y - HINT_SIDE);
            near = *hint_at(walls, x, y) = walk_to_nearest(&walls->mesh, near, middle);
        }
    }
}

// A stale hint only makes the walk longer.
uint32_t vf_nearest_corner(const vf_walls *walls, vf_vec2 position)
{
    const uint32_t hint = *hint_at(walls, (int32_t)position.x, (int32_t)position.y);
    const uint32_t start = vf_is_free_vertex(&walls->mesh, hint) ? walls->frame_vertex : hint;
    return walk_to_nearest(&walls->mesh, start, position);
}

// Returns how many lattice points lie on the walls' outlines.
static uint32_t store_patterns(vf_walls *walls)
{
    const vf_map_cells cells = walls->map->cells;
    uint8_t *pattern = walls->patterns.data;
    uint32_t count = 0;
    for (vf_cell_xy at = {0}; at.y <= cells.height; at.y++) {
        for (at.x = 0; at.x <= cells.width; at.x += VF_WORD_BITS - 1) {
            const row_pair rows = rows_at(&cells, at);
            const int32_t length = vf_min_int(VF_WORD_BITS - 1, cells.width + 1 - at.x);
            for (int32_t i = 0; i < length; i++)
                count += is_on_outline(*pattern++ = pattern_in(rows, i));
        }
    }
    return count;
}

static void update_world(vf_walls *walls)
{
    const vf_map *map = walls->map;
    vf_world *world = &walls->world;
    const size_t corridor_nodes =
        VF_FIRST_CORRIDOR_NODE + VF_JUNCTION_STRIDE * walls->junction_count;
    const bool has_cell_nodes = map->uneven_count > 0 || map->links.count > 0;
    world->node_count =
        (uint32_t)vf_larger(corridor_nodes, has_cell_nodes ? vf_cell_count(&map->cells) : 0);
    world->vertex_count = walls->mesh.vertex_count;
    world->link_count = map->links.count;
    world->revision++;
}

static vf_status build(vf_walls *walls)
{
    const vf_host *host = walls->world.host;
    const vf_cell_rect lattice = corners_of(walls->map->cells.whole);
    const size_t width = (size_t)lattice.max.x, height = (size_t)lattice.max.y;
    VF_TRY(vf_buffer_reserve(host, &walls->patterns, height + 1, width + 1));
    VF_TRY(vf_buffer_reserve(host, &walls->hints, height / HINT_SIDE + 1,
                             (width / HINT_SIDE + 1) * sizeof(uint32_t)));
    const uint32_t count = FRAME_VERTICES + store_patterns(walls);
    VF_TRY(reserve(walls, count));

    vf_vertex *next = walls->mesh.vertices;
    for (int32_t i = 0; i < FRAME_VERTICES; i++)
        *next++ = vertex_at(walls, i % 2 ? lattice.max.x + 1 : -1, i / 2 ? lattice.max.y + 1 : -1);
    const uint8_t *pattern = walls->patterns.data;
    VF_FOR_EACH_CELL (at, lattice)
        if (is_on_outline(*pattern++)) *next++ = vertex_at(walls, at.x, at.y);
    vf_mesh_triangulate(vf_threads_under_lock(host), &walls->mesh, count);
    walls->live_vertex_count = count;
    walls->frame_vertex = vf_mesh_nearest(&walls->mesh, 0, (vf_point){-1, -1});
    note_hints(walls, lattice, walls->frame_vertex);

    for (uint32_t vertex = 0; vertex < count; vertex++) vf_vertex_set_add(&walls->touched, vertex);
    vf_update_medial_axis(walls);
    update_world(walls);
    return VF_OK;
}

static vf_walls *walls_of(vf_map_observer *observer)
{
    return (vf_walls *)((char *)observer - offsetof(vf_walls, observer));
}

// Returns a live vertex near the point, to start the next walk at.
static uint32_t update_point(vf_walls *walls, vf_cell_xy at, uint8_t pattern, uint32_t near)
{
    vf_mesh *mesh = &walls->mesh;
    const bool was_vertex = is_on_outline(*stored_pattern(walls, at));
    *stored_pattern(walls, at) = pattern;
    if (was_vertex) {
        const uint32_t vertex = near =
            vf_mesh_nearest(mesh, near, (vf_point){(float)at.x, (float)at.y});
        vf_vertex_set_add_star(&walls->touched, mesh, vertex);
        if (is_on_outline(pattern)) return near;
        near = vf_mesh_remove(mesh, vertex);
        vf_mesh_free_vertex(mesh, vertex);
        walls->live_vertex_count--;
    } else if (is_on_outline(pattern)) {
        const uint32_t vertex = vf_mesh_allocate_vertex(mesh);
        mesh->vertices[vertex] = vertex_at(walls, at.x, at.y);
        near = vf_mesh_insert(mesh, vertex, near);
        vf_vertex_set_add_star(&walls->touched, mesh, vertex);
        walls->live_vertex_count++;
    }
    return near;
}

static void update_points(vf_walls *walls, vf_cell_rect points)
{
    uint32_t near = vf_nearest_corner(walls, (vf_vec2){points.min.x, points.min.y});
    vf_cell_rect changed = vf_no_cells();
    VF_FOR_EACH_CELL (at, points) {
        const uint8_t pattern = pattern_in(rows_at(&walls->map->cells, at), 0);
        if (pattern == *stored_pattern(walls, at)) continue;
        near = update_point(walls, at, pattern, near);
        changed = vf_cell_rect_with(changed, at);
    }
    note_hints(walls, changed, near);
}

static vf_status reserve_for_edit(vf_map_observer *self, const vf_change_bound *bound)
{
    return reserve(walls_of(self), walls_of(self)->live_vertex_count + bound->new_corner_count);
}

static void follow_edit(vf_map_observer *self, const vf_host *threads)
{
    (void)threads;
    vf_walls *walls = walls_of(self);
    const vf_cell_rect *changes = walls->map->changes.buffer.data;
    for (uint32_t i = 0; i < walls->map->changes.count; i++)
        update_points(walls, corners_of(changes[i]));
    if (walls->touched.count > 0) vf_update_medial_axis(walls);
    update_world(walls);
}

static void destroy(vf_map_observer *self)
{
    vf_walls *walls = walls_of(self);
    const vf_host *host = walls->world.host;
    vf_vertex_set_release(host, &walls->touched);
    vf_buffer_release(host, &walls->junctions);
    vf_buffer_release(host, &walls->edge_infos);
    vf_buffer_release(host, &walls->hints);
    vf_buffer_release(host, &walls->edges);
    vf_buffer_release(host, &walls->vertices);
    vf_buffer_release(host, &walls->patterns);
    vf_release(host, walls, sizeof *walls);
}

static vf_status triangulate(vf_map *map)
{
    vf_host *host = &map->context->host;
    vf_walls *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    *made = (vf_walls){.world = {&vf_walls_kind, host, .transform = map->cells.transform,
                                 .bounds = map->cells.bounds, .map = &map->tracked},
                       .observer = {reserve_for_edit, follow_edit, destroy},
                       .map = map,
                       .free_junction = VF_NONE};
    vf_status status = build(made);
    if (status == VF_OK) status = vf_add_observer(map, &made->observer);
    if (status == VF_OK)
        map->triangulation = &made->observer;
    else
        destroy(&made->observer);
    return status;
}

vf_status vf_map_create_search(vf_map *map, vf_search **search)
{
    if (search) *search = NULL;
    if (!map) return VF_FAIL_NULL("map");
    vf_mutex_lock(&map->lock);
    const vf_status status = map->triangulation ? VF_OK : triangulate(map);
    vf_mutex_unlock(&map->lock);
    return status == VF_OK ? vf_search_create(&walls_of(map->triangulation)->world, search)
                           : status;
}
