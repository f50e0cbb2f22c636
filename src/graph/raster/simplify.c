// Douglas-Peucker simplification: a run of corners that strays too far from its chord is split at
// the farthest corner.
#include "graph/raster/outlines.h"

#include "base/vec2.h"
#include "graph/bucket_grid.h"

typedef struct simplifier {
    vf_pixel *corners;
    uint32_t kept;  ///< Corners are packed in place, and never overtake those still to be read.
    uint32_t *ends; ///< A stack of the runs' last corners.
    double pixel_width, pixel_height, tolerance;
} simplifier;

static vf_vec2 offset_between(const simplifier *work, vf_pixel from, vf_pixel to)
{
    return (vf_vec2){((double)to.x - from.x) * work->pixel_width,
                     ((double)to.y - from.y) * work->pixel_height};
}

// The corner at which to split a run, or `last` if its chord is within the tolerance.
static uint32_t find_split(const simplifier *work, uint32_t first, uint32_t last)
{
    const vf_pixel start = work->corners[first];
    const vf_vec2 chord = offset_between(work, start, work->corners[last]);
    const bool is_loop = chord.x == 0 && chord.y == 0; // It must not shrink to a point.
    double worst = is_loop ? 0 : work->tolerance * work->tolerance;
    uint32_t split = last;
    for (uint32_t i = first + 1; i < last; i++) {
        const double square = vf_segment_distance_squared(
            offset_between(work, start, work->corners[i]), (vf_vec2){0, 0}, chord);
        // Ties go to the most central corner, or a regular zigzag would take quadratic time.
        const bool is_nearer_middle = split != last && i - first < last - split;
        if (square > worst || (square == worst && is_nearer_middle)) {
            worst = square;
            split = i;
        }
    }
    return split;
}

static void simplify_line(simplifier *work, vf_border_line *line)
{
    uint32_t first = line->first_point, depth = 0;
    work->ends[depth++] = first + line->point_count - 1;
    line->first_point = work->kept;
    work->corners[work->kept++] = work->corners[first];
    while (depth > 0) {
        const uint32_t last = work->ends[depth - 1], split = find_split(work, first, last);
        if (split != last) {
            work->ends[depth++] = split;
        } else {
            work->corners[work->kept++] = work->corners[last];
            first = last;
            depth--;
        }
    }
    line->point_count = work->kept - line->first_point;
}

vf_status vf_simplify_outlines(vf_host *host, const vf_region_raster *raster, float tolerance,
                               vf_outlines *outlines)
{
    vf_scratch *stack;
    VF_TRY(vf_scratch_borrow(host, outlines->corners.count, sizeof(uint32_t), &stack));
    simplifier work = {.corners = outlines->corners.buffer.data,
                       .ends = stack->data,
                       .pixel_width = vf_width(raster->grid.area) / raster->grid.width,
                       .pixel_height = vf_height(raster->grid.area) / raster->grid.height,
                       .tolerance = tolerance};
    vf_border_line *lines = outlines->lines.buffer.data;
    for (uint32_t i = 0; i < outlines->lines.count; i++) simplify_line(&work, &lines[i]);
    outlines->corners.count = work.kept;
    vf_scratch_return(host, stack);
    return VF_OK;
}
