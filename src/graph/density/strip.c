#include "graph/density/strip.h"

#include "base/heap.h"
#include "shared/plane.h"

static vf_vec2 farthest_from(vf_vec2 place, const vf_point *sites, size_t count)
{
    vf_vec2 farthest = place;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const double square = vf_distance_squared_to(place, sites[i]);
        if (square <= most) continue;
        farthest = vf_to_vec2(sites[i]);
        most = square;
    }
    return farthest;
}

bool vf_fit_strip(const vf_point *sites, size_t count, double fraction, vf_strip *strip)
{
    if (count == 0) return false;
    const vf_vec2 end = farthest_from(vf_to_vec2(sites[0]), sites, count);
    const vf_vec2 start = farthest_from(end, sites, count);
    const double square = vf_distance_squared(start, end);
    for (size_t i = 0; i < count; i++)
        if (fabs(vf_cross(start, end, vf_to_vec2(sites[i]))) >= fraction * square) return false;
    const double length = sqrt(square);
    *strip = (vf_strip){start, {(end.x - start.x) / length, (end.y - start.y) / length}, length};
    return true;
}

// In order along the strip, the sites in a disc all lie between two that are within a diameter.
size_t vf_strip_bound(const vf_point *sites, size_t count, vf_strip strip, double diameter,
                      uint64_t *scratch)
{
    // No site is over a length behind the start or two ahead, so ranks are from 0 to 3 * 2^30.
    const double scale = 0x1p30 / strip.length;
    for (size_t i = 0; i < count; i++) {
        const double ahead = vf_dot(vf_vector_to(strip.start, vf_to_vec2(sites[i])), strip.along);
        scratch[i] = vf_heap_item((uint32_t)((ahead + strip.length) * scale), (uint32_t)i);
    }
    vf_sort_descending(scratch, count);

    size_t most = 0;
    for (size_t first = 0; first < count; first++) {
        const vf_vec2 site = vf_to_vec2(sites[vf_item_index(scratch[first])]);
        const double limit = vf_item_rank(scratch[first]) - (diameter * scale + 2);
        for (size_t last = first + most; last < count && vf_item_rank(scratch[last]) >= limit;
             last++)
            if (vf_distance_squared_to(site, sites[vf_item_index(scratch[last])]) <=
                diameter * diameter)
                most = last - first + 1;
    }
    return most;
}
