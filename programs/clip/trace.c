#include "clip/trace.h"

// How far a traced side may stray from the true one, as a share of the bounds' reach.
static const double tolerance = 1e-5;

enum {
    MAX_HALVINGS = 20
};

typedef struct traced_point {
    io_point plane, place;
} traced_point;

static io_point last_of(const io_geometry *traced)
{
    return traced->vertices[traced->vertex_count - 1];
}

// The same place, with a longitude within 180 of another's.
static io_point beside(io_point place, io_point other)
{
    return (io_point){io_round_degrees(other.x + remainder(place.x - other.x, 360)), place.y};
}

// Adds the vertices after `from`, up to `to`.
static void trace_side(const io_frame *frame, traced_point from, traced_point to, int halvings,
                       io_geometry *traced)
{
    const io_point middle = io_midpoint(from.plane, to.plane);
    const io_point drawn =
        io_to_plane(io_midpoint(from.place, beside(to.place, from.place)), frame);
    const double stray = hypot(drawn.x - middle.x, drawn.y - middle.y);
    if (halvings == MAX_HALVINGS || stray <= tolerance * frame->reach + 0.001) {
        io_add_vertex(traced, beside(to.place, last_of(traced)));
        return;
    }
    const traced_point halfway = {middle, io_from_plane(middle, frame)};
    trace_side(frame, from, halfway, halvings + 1, traced);
    trace_side(frame, halfway, to, halvings + 1, traced);
}

static void close_through_pole(io_geometry *traced)
{
    const io_point first = traced->vertices[0], last = last_of(traced);
    const io_box box = io_box_of(traced->vertices, traced->vertex_count);
    const double pole = copysign(90, box.min.y + box.max.y);
    io_add_vertex(traced, (io_point){last.x, pole});
    io_add_vertex(traced, (io_point){first.x, pole});
    io_add_vertex(traced, first);
}

void clip_trace(const io_frame *frame, const vf_point *points, size_t count, bool is_ring,
                io_geometry *traced)
{
    traced->path_count = traced->vertex_count = 0;
    io_start_path(traced, false);
    traced_point previous = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < count + is_ring && !traced->is_out_of_memory; i++) {
        const vf_point point = points[i % count];
        const traced_point next = {{point.x, point.y}, io_file_point(point, frame)};
        if (frame->is_projected && i > 0)
            trace_side(frame, previous, next, 0, traced);
        else
            io_add_vertex(traced, next.place);
        previous = next;
    }
    if (is_ring && !traced->is_out_of_memory && last_of(traced).x != traced->vertices[0].x)
        close_through_pole(traced);
}
