// Contour tracing: marks the pixel sides between different regions, and then follows the marks,
// clearing each one.
#include "graph/raster/outlines.h"

// A corner has a bit for each side that leaves it and is not yet part of a line.
enum {
    EAST = 1,
    NORTH = 2,
    WEST = 4,
    SOUTH = 8,
    ANY_SIDE = 15,
    JUNCTION = 16,
};

typedef struct tracer {
    const vf_host *host;
    const vf_region_raster *raster;
    uint8_t *marks;
    vf_outlines *outlines;
} tracer;

// A column or row of -1 wraps round, and is outside too.
static uint32_t region_at(const vf_region_raster *raster, uint32_t x, uint32_t y)
{
    return x < raster->grid.width && y < raster->grid.height ? vf_region_row(raster, y)[x]
                                                             : VF_NO_REGION;
}

static uint8_t *marks_at(const tracer *trace, vf_pixel corner)
{
    return &trace->marks[(size_t)corner.y * (trace->raster->grid.width + 1) + corner.x];
}

static void mark_row(const tracer *trace, uint32_t y)
{
    const vf_region_raster raster = *trace->raster;
    uint8_t *marks = marks_at(trace, (vf_pixel){0, y});
    uint32_t north_west = VF_NO_REGION, south_west = VF_NO_REGION;
    for (uint32_t x = 0; x <= raster.grid.width; x++) {
        const uint32_t north_east = region_at(&raster, x, y);
        const uint32_t south_east = region_at(&raster, x, y - 1);
        const int east = north_east != south_east, north = north_west != north_east;
        const int west = north_west != south_west, south = south_west != south_east;
        marks[x] = (uint8_t)(east * EAST | north * NORTH | west * WEST | south * SOUTH |
                             (east + north + west + south > 2) * JUNCTION);
        north_west = north_east;
        south_west = south_east;
    }

    // Lines end at the raster's corners, so that simplifying cannot cut those off.
    if (y == 0 || y == raster.grid.height) {
        marks[0] |= JUNCTION;
        marks[raster.grid.width] |= JUNCTION;
    }
}

static unsigned first_side(unsigned marks)
{
    return marks & (0 - marks) & ANY_SIDE;
}

static unsigned opposite(unsigned side)
{
    return (side << 2 | side >> 2) & ANY_SIDE;
}

// The region on the left of a side that leaves a corner.
static uint32_t region_left_of(const vf_region_raster *raster, vf_pixel corner, unsigned side)
{
    return region_at(raster, corner.x - (side == NORTH || side == WEST),
                     corner.y - (side == WEST || side == SOUTH));
}

static vf_pixel far_end(vf_pixel corner, unsigned side)
{
    return (vf_pixel){corner.x + (side == EAST) - (side == WEST),
                      corner.y + (side == NORTH) - (side == SOUTH)};
}

static vf_status add_corner(const tracer *trace, vf_pixel corner)
{
    vf_pixel *last = vf_array_append(trace->host, &trace->outlines->corners, 1, sizeof corner);
    if (!last) return VF_ERROR_MEMORY;
    *last = corner;
    return VF_OK;
}

static vf_status trace_line(const tracer *trace, vf_pixel corner)
{
    vf_outlines *outlines = trace->outlines;
    uint8_t *marks = marks_at(trace, corner);
    unsigned side = first_side(*marks);
    vf_border_line line = {
        .left = region_left_of(trace->raster, corner, side),
        .right = region_left_of(trace->raster, far_end(corner, side), opposite(side)),
        .first_point = outlines->corners.count,
    };
    VF_TRY(add_corner(trace, corner));
    while (side) {
        *marks ^= (uint8_t)side;
        corner = far_end(corner, side);
        marks = marks_at(trace, corner);
        *marks ^= (uint8_t)opposite(side);
        line.side_count++;

        const unsigned next = *marks & JUNCTION ? 0 : first_side(*marks);
        if (next != side) VF_TRY(add_corner(trace, corner));
        side = next;
    }
    line.point_count = outlines->corners.count - line.first_point;

    vf_border_line *last = vf_array_append(trace->host, &outlines->lines, 1, sizeof line);
    if (!last) return VF_ERROR_MEMORY;
    *last = line;
    return VF_OK;
}

// Traces the lines that leave each corner that has the `required` marks.
static vf_status trace_lines(const tracer *trace, unsigned required)
{
    const uint32_t width = trace->raster->grid.width, height = trace->raster->grid.height;
    const uint8_t *marks = trace->marks;
    for (uint32_t y = 0; y <= height; y++)
        for (uint32_t x = 0; x <= width; x++, marks++)
            while ((*marks & ANY_SIDE) && (*marks & required) == required)
                VF_TRY(trace_line(trace, (vf_pixel){x, y}));
    return VF_OK;
}

vf_status vf_trace_outlines(vf_host *host, const vf_region_raster *raster, vf_outlines *outlines)
{
    vf_scratch *marks;
    VF_TRY(vf_scratch_borrow(host, raster->grid.height + 1, raster->grid.width + 1, &marks));
    const tracer trace = {host, raster, marks->data, outlines};
    for (uint32_t y = 0; y <= raster->grid.height; y++) mark_row(&trace, y);

    outlines->lines.count = outlines->corners.count = 0;
    vf_status status = trace_lines(&trace, JUNCTION);
    if (status == VF_OK) status = trace_lines(&trace, 0); // Only loops are left.
    vf_scratch_return(host, marks);
    return status;
}
