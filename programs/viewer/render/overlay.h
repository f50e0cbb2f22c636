// A draw list of lines and circles, which is built each frame and drawn in one call. Text goes over
// them all.
#ifndef PROGRAMS_VIEWER_RENDER_OVERLAY_H
#define PROGRAMS_VIEWER_RENDER_OVERLAY_H

#include "draw/colour.h"
#include "viewer/base/list.h"
#include "viewer/ui/ui.h"

rgba rgba_of(draw_rgb colour);

/// A capsule, as one instance for shape.vert.
typedef struct overlay_shape {
    float ends[4];
    float radius, outline;
    rgba colour;
} overlay_shape;

typedef struct overlay {
    list items;
    list labels; ///< The box of each so far.
    box clip;    ///< Shapes wholly outside are left out.
} overlay;

void overlay_line(overlay *shapes, screen_point from, screen_point to, double width, rgba colour);
void overlay_disc(overlay *shapes, screen_point centre, double radius, rgba colour);
void overlay_ring(overlay *shapes, screen_point centre, double radius, double width, rgba colour);

/// Centred text with a dark outline, which is legible on any background. It is left out if it
/// would cross an earlier label or the edge of the view.
void overlay_label(overlay *shapes, screen_point centre, text_size size, rgba colour,
                   const char *text);

/// Dark text on a coloured box.
void overlay_tag(overlay *shapes, screen_point centre, rgba colour, const char *text);

/// A disc with a dark rim.
void overlay_marker(overlay *shapes, screen_point centre, double radius, rgba colour);

#endif
