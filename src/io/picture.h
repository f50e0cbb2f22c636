// Paints a raster for people to look at, a band of rows at a time: a field in colour, with the
// borders and the sites drawn over it.
#ifndef VF_IO_PICTURE_H
#define VF_IO_PICTURE_H

#include "io/colour.h"

#include <voroflood/raster.h>

typedef enum io_field {
    IO_FIELD_REGIONS,
    IO_FIELD_DISTANCE,
    IO_FIELD_BORDER,
    IO_FIELD_TEAMS, ///< Each pixel's team stands in for its region.
} io_field;

static inline bool io_is_distance(io_field field)
{
    return field == IO_FIELD_DISTANCE || field == IO_FIELD_BORDER;
}

typedef struct io_picture {
    uint32_t width, height;
    vf_rect bounds;
    const vf_point *sites;
    size_t site_count;
    io_field field;
    float full_scale; ///< The distance at the far end of the colour scale.
} io_picture;

/// Some whole rows of the raster.
typedef struct io_band {
    uint32_t first_row, row_count;
    /// Regions, borders and the picture's field, each from `first_row`. The row before the band and
    /// the row after it are read too, where the raster has them.
    vf_fields fields;
} io_band;

/// Paints a band's pixels in the raster's order, in which y rises from row to row.
void io_paint_band(const io_picture *picture, const io_band *band, io_rgb *pixels);

#endif
