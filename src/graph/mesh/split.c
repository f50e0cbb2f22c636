#include "graph/mesh/split.h"

#include "base/numbers.h"

enum {
    SAMPLES = 16
};

static vf_axis longer_axis(const vf_vertex *vertices, uint32_t count)
{
    vf_rect box = vf_no_box();
    for (uint32_t i = 0; i < count; i += count / SAMPLES + 1)
        box = vf_box_with(box, vertices[i].site.point);
    return box.max_x - box.min_x >= box.max_y - box.min_y ? VF_AXIS_X : VF_AXIS_Y;
}

VF_INLINE uint32_t median_of_three(const vf_vertex *vertices, uint32_t count, vf_axis axis)
{
    const uint32_t a = count / 6, b = count / 2, c = count - 1 - count / 6;
    const bool ab = vf_precedes_along(axis, vertices[a].site.point, vertices[b].site.point);
    const bool bc = vf_precedes_along(axis, vertices[b].site.point, vertices[c].site.point);
    const bool ac = vf_precedes_along(axis, vertices[a].site.point, vertices[c].site.point);
    const uint32_t outer = ab == ac ? c : a;
    return ab == bc ? b : outer;
}

// Returns the place of the pivot, which those before it precede. Every vertex is swapped, as a
// branch here would be mispredicted half of the time.
VF_INLINE uint32_t partition(vf_vertex *vertices, uint32_t count, vf_axis axis)
{
    vf_vertex *last = &vertices[count - 1];
    vf_swap_vertices(&vertices[median_of_three(vertices, count, axis)], last);
    const vf_point pivot = last->site.point;
    uint32_t before = 0;
    for (vf_vertex *vertex = vertices; vertex < last; vertex++) {
        const bool precedes = vf_precedes_along(axis, vertex->site.point, pivot);
        vf_swap_vertices(vertex, &vertices[before]);
        before += precedes;
    }
    vf_swap_vertices(&vertices[before], last);
    return before;
}

vf_split vf_split_vertices(vf_vertex *vertices, uint32_t count, uint32_t slack)
{
    const vf_axis axis = longer_axis(vertices, count);
    const uint32_t least = (uint32_t)vf_larger(2, count / 2 - slack), most = count - least;
    for (uint32_t begin = 0, end = count;;) {
        const uint32_t pivot =
            begin + (axis == VF_AXIS_X ? partition(vertices + begin, end - begin, VF_AXIS_X)
                                       : partition(vertices + begin, end - begin, VF_AXIS_Y));
        if (pivot + 1 < least)
            begin = pivot + 1;
        else if (pivot > most)
            end = pivot;
        else
            return (vf_split){axis, pivot < count / 2 ? pivot + 1 : pivot};
    }
}
