// Draws a frame with OpenGL 3.3. Only Dear ImGui also calls OpenGL.
#ifndef PROGRAMS_VIEWER_RENDER_RENDERER_H
#define PROGRAMS_VIEWER_RENDER_RENDERER_H

#include "io/error.h"
#include "viewer/render/layers.h"

/// Needs a current OpenGL context, which takes the objects with it when it goes.
bool renderer_start(io_error *error);

/// Sends OpenGL whatever has changed since the last frame. Fails if it cannot hold a layer.
bool renderer_upload(const scene_layers *layers, const overlay *shapes, io_error *error);

/// Draws what was uploaded and the last pass of the panels, and waits until they are drawn.
void renderer_draw(const scene_layers *layers, const camera *cam, screen window);

/// Buffers for another API to share. The points are copied in, unless they are NULL.
agent_buffers renderer_create_buffers(const vf_point *points, size_t count);
void renderer_destroy_buffers(agent_buffers buffers);

/// Waits until OpenGL has done all that it was asked to.
void renderer_finish(void);

/// Writes the frame that was just drawn as a PNG.
bool renderer_save(screen window, const char *path, io_error *error);

#endif
