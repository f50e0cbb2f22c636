// Checking and reading region rasters, for the layers that make them or take them apart.
#ifndef VF_DIAGRAM_REGIONS_H
#define VF_DIAGRAM_REGIONS_H

#include "base/host.h"
#include "base/input.h"
#include "base/numbers.h"
#include "shared/plane.h"

#include <voroflood/regions.h>

typedef struct vf_pixel {
    uint32_t x, y;
} vf_pixel;

/// Checks a raster, and copies it with its defaults filled in.
vf_status vf_check_regions(const vf_host *host, const vf_region_raster *given,
                           vf_region_raster *raster);

static inline const uint32_t *vf_region_row(const vf_region_raster *raster, size_t y)
{
    return raster->regions + y * raster->row_stride;
}

/// Where a coordinate lies between `min` and `max`, in pixels.
static inline double vf_in_pixels(float coordinate, double min, double max, uint32_t pixels)
{
    return (vf_canonical(coordinate) - min) * pixels / (max - min);
}

/// Finds the pixel that holds a point, unless that is outside the area or not finite.
static inline bool vf_find_pixel(const vf_region_raster *raster, vf_point point, vf_pixel *pixel)
{
    const vf_rect area = raster->grid.area;
    const double x = vf_in_pixels(point.x, area.min_x, area.max_x, raster->grid.width);
    const double y = vf_in_pixels(point.y, area.min_y, area.max_y, raster->grid.height);
    if (!vf_is_point_in_range(point) || !vf_box_holds(area, vf_canonical_point(point)))
        return false;
    *pixel = (vf_pixel){(uint32_t)vf_smaller((size_t)x, raster->grid.width - 1),
                        (uint32_t)vf_smaller((size_t)y, raster->grid.height - 1)};
    return true;
}

/// The point that lies `x` and `y` pixels from the area's lowest corner.
static inline vf_point vf_raster_point(const vf_region_raster *raster, double x, double y)
{
    const vf_rect area = raster->grid.area;
    const double width = (double)area.max_x - area.min_x, height = (double)area.max_y - area.min_y;
    return (vf_point){vf_canonical((float)(area.min_x + x * width / raster->grid.width)),
                      vf_canonical((float)(area.min_y + y * height / raster->grid.height))};
}

#endif
