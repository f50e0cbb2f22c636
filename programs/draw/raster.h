// Draws a raster, a band of rows at a time: a field in colour, with the borders and the sites over
// it.
#ifndef PROGRAMS_DRAW_RASTER_H
#define PROGRAMS_DRAW_RASTER_H

#include "draw/colour.h"

#include <voroflood/raster.h>

typedef enum draw_field {
    DRAW_FIELD_REGIONS,
    DRAW_FIELD_DISTANCE,
    DRAW_FIELD_BORDER,
    DRAW_FIELD_TEAMS, ///< Each pixel's team stands in for its region.
} draw_field;

static inline bool draw_is_distance(draw_field field)
{
    return field == DRAW_FIELD_DISTANCE || field == DRAW_FIELD_BORDER;
}

typedef struct draw_raster {
    uint32_t width, height;
    vf_rect bounds;
    const vf_point *sites;
    size_t site_count;
    draw_field field;
    float full_scale; ///< The distance at the far end of the colour scale.
} draw_raster;

/// Some whole rows of the raster.
typedef struct draw_band {
    uint32_t first_row, row_count;
    /// Regions, borders and the picture's field, each from `first_row`. The row before the band and
    /// the row after it are read too, where the raster has them.
    vf_fields fields;
} draw_band;

/// Paints a band's pixels in the raster's order, in which y rises from row to row.
void draw_raster_band(const draw_raster *picture, const draw_band *band, draw_rgb *pixels);

#endif
