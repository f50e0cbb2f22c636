#include "draw/raster.h"

#include <math.h>

// A prime, so that neighbours in a lattice seldom get the same colour.
enum {
    PALETTE_SIZE = 251
};

static const draw_rgb line_colour = {34, 32, 52};
static const draw_rgb background = {246, 244, 238};

typedef struct painter {
    const draw_raster *picture;
    const draw_band *band;
    draw_rgb palette[PALETTE_SIZE];
    float line_opacity;
    double dot_radius; ///< In pixels.
} painter;

static draw_rgb fill_colour(const painter *paint, ptrdiff_t pixel)
{
    const vf_fields *const fields = &paint->band->fields;
    const uint32_t region = fields->regions[pixel];
    if (region == VF_NO_REGION) return background;

    // The square root gives more of the colour scale to short distances, where the detail is.
    const float full_scale = paint->picture->full_scale;
    switch (paint->picture->field) {
    case DRAW_FIELD_DISTANCE:
        return draw_ramp_colour(1 - sqrtf(fields->distances[pixel] / full_scale));
    case DRAW_FIELD_BORDER: return draw_ramp_colour(sqrtf(fields->borders[pixel] / full_scale));
    default: return paint->palette[region % PALETTE_SIZE];
    }
}

// How much of a pixel is covered by a border between it and a neighbour. The two border distances
// tell where between their centres it passes, however a warp or the pixels' shape stretches them.
static float border_coverage(const vf_fields *fields, ptrdiff_t pixel, ptrdiff_t neighbour)
{
    const uint32_t here = fields->regions[pixel], there = fields->regions[neighbour];
    if (here == there || here == VF_NO_REGION || there == VF_NO_REGION) return 0;
    const float gap = fields->borders[pixel] + fields->borders[neighbour];
    const float offset = gap > 0 && isfinite(gap) ? fields->borders[pixel] / gap : 0.5f;
    return 1 - offset * offset;
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static void paint_row(const painter *paint, uint32_t row, draw_rgb *pixels)
{
    const vf_fields *const fields = &paint->band->fields;
    const ptrdiff_t width = paint->picture->width;
    const ptrdiff_t start = (row - paint->band->first_row) * width, end = start + width;

    // At the raster's edge a pixel stands in for its missing neighbour.
    const ptrdiff_t down = row > 0 ? -width : 0;
    const ptrdiff_t up = row + 1 < paint->picture->height ? width : 0;
    for (ptrdiff_t pixel = start; pixel < end; pixel++) {
        const float across = larger(border_coverage(fields, pixel, pixel - (pixel > start)),
                                    border_coverage(fields, pixel, pixel + (pixel + 1 < end)));
        const float along = larger(border_coverage(fields, pixel, pixel + down),
                                   border_coverage(fields, pixel, pixel + up));
        const float coverage = larger(across, along);
        pixels[pixel] = fill_colour(paint, pixel);
        if (coverage > 0)
            pixels[pixel] = draw_mix(pixels[pixel], line_colour, coverage * paint->line_opacity);
    }
}

// The pixels' centres are at whole numbers.
static double to_pixels(double coordinate, double min, double max, uint32_t pixel_count)
{
    return (coordinate - min) / (max - min) * pixel_count - 0.5;
}

static void paint_site(const painter *paint, vf_point site, draw_rgb *pixels)
{
    const draw_raster *const picture = paint->picture;
    const vf_rect box = picture->bounds;
    const double x = to_pixels(site.x, box.min_x, box.max_x, picture->width);
    const double y =
        to_pixels(site.y, box.min_y, box.max_y, picture->height) - paint->band->first_row;
    const double reach = paint->dot_radius + 0.5;
    const double last_column = picture->width - 1, last_row = paint->band->row_count - 1;
    if (y < -reach || y > last_row + reach || x < -reach || x > last_column + reach) return;

    const size_t left = (size_t)fmax(x - reach, 0), right = (size_t)fmin(x + reach, last_column);
    const size_t bottom = (size_t)fmax(y - reach, 0), top = (size_t)fmin(y + reach, last_row);
    for (size_t row = bottom; row <= top; row++) {
        for (size_t column = left; column <= right; column++) {
            const double coverage = reach - hypot((double)column - x, (double)row - y);
            draw_rgb *const pixel = &pixels[row * picture->width + column];
            if (coverage > 0) *pixel = draw_mix(*pixel, line_colour, (float)fmin(coverage, 1));
        }
    }
}

// About how many pixels lie between the sites in view.
static double typical_spacing(const draw_raster *picture)
{
    const vf_rect box = picture->bounds;
    size_t in_view = 0;
    for (size_t i = 0; i < picture->site_count; i++) {
        const vf_point site = picture->sites[i];
        in_view += site.x >= box.min_x && site.x <= box.max_x && site.y >= box.min_y &&
                   site.y <= box.max_y;
    }
    return sqrt((double)picture->width * picture->height / fmax((double)in_view, 1));
}

void draw_raster_band(const draw_raster *picture, const draw_band *band, draw_rgb *pixels)
{
    // Lines and dots fade as regions shrink, or they would cover a crowded picture.
    const double spacing = typical_spacing(picture);
    const double full_opacity = draw_is_distance(picture->field) ? 0.35 : 0.8;
    const double fading = picture->field == DRAW_FIELD_TEAMS ? 1 : fmin(spacing / 24, 1);
    painter paint = {
        .picture = picture,
        .band = band,
        .line_opacity = (float)(full_opacity * fading),
        .dot_radius = fmin(sqrt(spacing) / 3.5 - 0.5, 4),
    };
    for (uint32_t i = 0; i < PALETTE_SIZE; i++) paint.palette[i] = draw_distinct_colour(i);

    for (uint32_t i = 0; i < band->row_count; i++) paint_row(&paint, band->first_row + i, pixels);
    if (paint.dot_radius < 0.25) return;
    for (size_t i = 0; i < picture->site_count; i++) paint_site(&paint, picture->sites[i], pixels);
}
