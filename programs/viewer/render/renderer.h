// Draws a frame with OpenGL 3.3. Nothing else in the viewer calls OpenGL.
#ifndef PROGRAMS_VIEWER_RENDER_RENDERER_H
#define PROGRAMS_VIEWER_RENDER_RENDERER_H

#include "io/error.h"
#include "viewer/render/layers.h"

/// The window's pixels.
typedef struct screen {
    int width, height;
    double density; ///< Pixels to a point.
} screen;

typedef struct painter painter;

/// Needs a current OpenGL context. On failure it returns NULL.
painter *painter_create(io_error *error);

/// Accepts NULL. The context takes the OpenGL objects with it when it goes.
void painter_destroy(painter *brush);

/// Sends OpenGL whatever has changed since the last frame. Fails if it cannot hold a layer.
bool painter_upload(painter *brush, const picture *layers, const sketch *page, io_error *error);

/// Draws what was uploaded, and waits until it is drawn.
void painter_draw(painter *brush, const picture *layers, const camera *eye, screen window);

/// Writes the frame that was just drawn as a PNG.
bool painter_save(screen window, const char *path, io_error *error);

#endif
