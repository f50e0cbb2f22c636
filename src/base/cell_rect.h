// Integer rectangles of a grid's cells.
#ifndef VF_BASE_CELL_RECT_H
#define VF_BASE_CELL_RECT_H

#include <voroflood/raster.h>

typedef struct vf_cell_xy {
    int32_t x, y;
} vf_cell_xy;

/// Its last column and row are included.
typedef struct vf_cell_rect {
    vf_cell_xy min, max;
} vf_cell_rect;

static inline int32_t vf_min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t vf_max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/// An empty rectangle that stays empty under vf_cell_rect_grow.
static inline vf_cell_rect vf_no_cells(void)
{
    return (vf_cell_rect){{1 << 30, 1 << 30}, {-(1 << 30), -(1 << 30)}};
}

static inline bool vf_cell_rect_is_empty(vf_cell_rect rect)
{
    return rect.min.x > rect.max.x || rect.min.y > rect.max.y;
}

static inline vf_cell_rect vf_cell_rect_of(vf_window window)
{
    return (vf_cell_rect){
        {(int32_t)window.x, (int32_t)window.y},
        {(int32_t)(window.x + window.width) - 1, (int32_t)(window.y + window.height) - 1}};
}

/// These two are for a rectangle that is not empty.
static inline int32_t vf_cell_rect_width(vf_cell_rect rect)
{
    return rect.max.x - rect.min.x + 1;
}

static inline int32_t vf_cell_rect_height(vf_cell_rect rect)
{
    return rect.max.y - rect.min.y + 1;
}

static inline vf_window vf_window_of(vf_cell_rect rect)
{
    return (vf_window){(uint32_t)rect.min.x, (uint32_t)rect.min.y,
                       (uint32_t)vf_cell_rect_width(rect), (uint32_t)vf_cell_rect_height(rect)};
}

static inline vf_cell_rect vf_cell_rect_union(vf_cell_rect a, vf_cell_rect b)
{
    return (vf_cell_rect){{vf_min_int(a.min.x, b.min.x), vf_min_int(a.min.y, b.min.y)},
                          {vf_max_int(a.max.x, b.max.x), vf_max_int(a.max.y, b.max.y)}};
}

static inline vf_cell_rect vf_cell_rect_with(vf_cell_rect rect, vf_cell_xy place)
{
    return vf_cell_rect_union(rect, (vf_cell_rect){place, place});
}

static inline vf_cell_rect vf_cell_rect_intersection(vf_cell_rect a, vf_cell_rect b)
{
    return (vf_cell_rect){{vf_max_int(a.min.x, b.min.x), vf_max_int(a.min.y, b.min.y)},
                          {vf_min_int(a.max.x, b.max.x), vf_min_int(a.max.y, b.max.y)}};
}

static inline bool vf_cell_rects_overlap(vf_cell_rect a, vf_cell_rect b)
{
    return !vf_cell_rect_is_empty(vf_cell_rect_intersection(a, b));
}

static inline vf_cell_rect vf_cell_rect_grow(vf_cell_rect rect, int32_t margin)
{
    return (vf_cell_rect){{rect.min.x - margin, rect.min.y - margin},
                          {rect.max.x + margin, rect.max.y + margin}};
}

static inline vf_cell_xy vf_cell_rect_clamp(vf_cell_rect rect, vf_cell_xy place)
{
    return (vf_cell_xy){vf_min_int(vf_max_int(place.x, rect.min.x), rect.max.x),
                        vf_min_int(vf_max_int(place.y, rect.min.y), rect.max.y)};
}

static inline bool vf_cell_rect_contains(vf_cell_rect rect, vf_cell_xy place)
{
    return vf_cell_rects_overlap(rect, (vf_cell_rect){place, place});
}

/// Runs the statement that follows for each cell of a rectangle, row by row.
#define VF_FOR_EACH_CELL(place, rect)                                                              \
    for (vf_cell_xy place = (rect).min; (place).y <= (rect).max.y; (place).y++)                    \
        for ((place).x = (rect).min.x; (place).x <= (rect).max.x; (place).x++)

#endif
