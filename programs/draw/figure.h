// Draws lines, discs and boxes in world units, as an SVG or a PNG, with y pointing up.
#ifndef PROGRAMS_DRAW_FIGURE_H
#define PROGRAMS_DRAW_FIGURE_H

#include "draw/colour.h"
#include "io/feature.h"

/// The picture's longer side, in pixels.
#define DRAW_FIGURE_SIDE 1024

typedef struct draw_pen {
    draw_rgb colour;
    double width; ///< In pixels.
} draw_pen;

/// After a write fails the drawing calls do nothing, and draw_figure_finish reports it.
typedef struct draw_figure {
    io_output *output;
    io_error *error;
    bool ok;
    vf_rect bounds;
    double scale; ///< Pixels per world unit.
    draw_pen pen;
    draw_rgb *pixels; ///< NULL for an SVG.
    uint32_t width, height;
} draw_figure;

/// Starts a blank picture. If this succeeds, draw_figure_finish must be called.
bool draw_figure_start(draw_figure *figure, io_output *output, vf_rect bounds, bool is_png,
                       io_error *error);

void draw_figure_set_pen(draw_figure *figure, draw_pen pen);

void draw_figure_line(draw_figure *figure, const vf_point *points, size_t count);

/// A box that is filled with the pen's colour.
void draw_figure_box(draw_figure *figure, vf_rect box);

/// A circle, tinted inside.
void draw_figure_disc(draw_figure *figure, vf_point centre, float radius);

/// A dot as wide as the pen for each point.
void draw_figure_dots(draw_figure *figure, const vf_point *points, size_t count);

/// Ends the picture, and returns whether all of it was written.
bool draw_figure_finish(draw_figure *figure);

/// Writes a whole SVG of the features, with a dot for each site. A polygon's properties are its
/// title.
bool draw_features_as_svg(io_output *output, const io_features *features, const io_frame *frame,
                          const vf_point *sites, size_t site_count, io_error *error);

#endif
