// Points, lines and polygons in a file's coordinates, as doubles.
#ifndef PROGRAMS_IO_GEOMETRY_H
#define PROGRAMS_IO_GEOMETRY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct io_point {
    double x, y;
} io_point;

typedef struct io_box {
    io_point min, max;
} io_box;

/// A run of vertices: a line, or a polygon's ring with no vertex repeated at the end. An outer ring
/// is counter-clockwise, and its holes follow it and are clockwise.
typedef struct io_path {
    size_t first, count;
    bool is_hole;
} io_path;

/// A list of paths. All zero is empty.
typedef struct io_geometry {
    io_point *vertices;
    io_path *paths;
    size_t vertex_count, vertex_capacity, path_count, path_capacity;
    bool is_out_of_memory; ///< If so, something was not added.
} io_geometry;

void io_start_path(io_geometry *geometry, bool is_hole);

/// Adds to the last path, unless that already ends there.
void io_add_vertex(io_geometry *geometry, io_point vertex);

void io_free_geometry(io_geometry *geometry);

/// The box of no points is the point (0, 0).
io_box io_box_of(const io_point *points, size_t count);

static inline io_point io_midpoint(io_point a, io_point b)
{
    const io_point middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    return middle;
}

#endif
