// Rectangles of a map's cells, and the steps between cells.
#ifndef VF_BASE_CELL_RECT_H
#define VF_BASE_CELL_RECT_H

#include <voroflood/raster.h>

typedef struct vf_place {
    int32_t x, y;
} vf_place;

/// Its last column and row are included.
typedef struct vf_plot {
    vf_place min, max;
} vf_plot;

static inline int32_t vf_min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t vf_max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/// It stays empty however it is grown.
static inline vf_plot vf_no_plot(void)
{
    return (vf_plot){{1 << 30, 1 << 30}, {-(1 << 30), -(1 << 30)}};
}

static inline bool vf_is_empty_plot(vf_plot plot)
{
    return plot.min.x > plot.max.x || plot.min.y > plot.max.y;
}

static inline vf_plot vf_plot_of(vf_window window)
{
    return (vf_plot){
        {(int32_t)window.x, (int32_t)window.y},
        {(int32_t)(window.x + window.width) - 1, (int32_t)(window.y + window.height) - 1}};
}

static inline vf_plot vf_joined_plots(vf_plot a, vf_plot b)
{
    return (vf_plot){{vf_min_int(a.min.x, b.min.x), vf_min_int(a.min.y, b.min.y)},
                     {vf_max_int(a.max.x, b.max.x), vf_max_int(a.max.y, b.max.y)}};
}

static inline vf_plot vf_plot_with(vf_plot plot, vf_place place)
{
    return vf_joined_plots(plot, (vf_plot){place, place});
}

static inline vf_plot vf_common_plot(vf_plot a, vf_plot b)
{
    return (vf_plot){{vf_max_int(a.min.x, b.min.x), vf_max_int(a.min.y, b.min.y)},
                     {vf_min_int(a.max.x, b.max.x), vf_min_int(a.max.y, b.max.y)}};
}

static inline bool vf_plots_meet(vf_plot a, vf_plot b)
{
    return !vf_is_empty_plot(vf_common_plot(a, b));
}

static inline vf_plot vf_grown_plot(vf_plot plot, int32_t margin)
{
    return (vf_plot){{plot.min.x - margin, plot.min.y - margin},
                     {plot.max.x + margin, plot.max.y + margin}};
}

static inline vf_place vf_nearest_in_plot(vf_plot plot, vf_place place)
{
    return (vf_place){vf_min_int(vf_max_int(place.x, plot.min.x), plot.max.x),
                      vf_min_int(vf_max_int(place.y, plot.min.y), plot.max.y)};
}

static inline bool vf_plot_holds(vf_plot plot, vf_place place)
{
    return vf_plots_meet(plot, (vf_plot){place, place});
}

/// Runs the statement that follows for each place in a plot, row by row.
#define VF_FOR_EACH_PLACE(place, plot)                                                             \
    for (vf_place place = (plot).min; (place).y <= (plot).max.y; (place).y++)                      \
        for ((place).x = (plot).min.x; (place).x <= (plot).max.x; (place).x++)

#endif
