#include "io/geometry.h"

#include "io/array.h"

void io_start_path(io_geometry *geometry, bool is_hole)
{
    io_path *const paths =
        io_reserve(geometry->paths, &geometry->path_capacity, geometry->path_count, sizeof *paths);
    geometry->is_out_of_memory |= !paths;
    if (!paths) return;
    paths[geometry->path_count++] = (io_path){geometry->vertex_count, 0, is_hole};
    geometry->paths = paths;
}

void io_add_vertex(io_geometry *geometry, io_point vertex)
{
    if (geometry->is_out_of_memory) return;
    const size_t count = geometry->vertex_count;
    io_point *const vertices =
        io_reserve(geometry->vertices, &geometry->vertex_capacity, count, sizeof *vertices);
    geometry->is_out_of_memory = !vertices;
    if (!vertices) return;
    geometry->vertices = vertices;

    io_path *const path = &geometry->paths[geometry->path_count - 1];
    if (path->count > 0 && vertices[count - 1].x == vertex.x && vertices[count - 1].y == vertex.y)
        return;
    vertices[geometry->vertex_count++] = vertex;
    path->count++;
}

void io_free_geometry(io_geometry *geometry)
{
    free(geometry->vertices);
    free(geometry->paths);
}

io_box io_box_of(const io_point *points, size_t count)
{
    io_box box = {{0, 0}, {0, 0}};
    if (count > 0) box.min = box.max = points[0];
    for (size_t i = 1; i < count; i++) {
        if (points[i].x < box.min.x) box.min.x = points[i].x;
        if (points[i].x > box.max.x) box.max.x = points[i].x;
        if (points[i].y < box.min.y) box.min.y = points[i].y;
        if (points[i].y > box.max.y) box.max.y = points[i].y;
    }
    return box;
}
