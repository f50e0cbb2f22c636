// The one window, whose input goes to Dear ImGui. GLFW's own calls do the rest.
#ifndef PROGRAMS_VIEWER_UI_WINDOW_H
#define PROGRAMS_VIEWER_UI_WINDOW_H

#include "viewer/ui/ui.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Must run a pass of the panels, which takes the input. `dropped` is a file's path, or NULL.
typedef void input_handler(const char *dropped);

/// Opens a window of a size in points, and makes its OpenGL context current. Ctrl+Q sets its flag
/// for closing. On failure it returns NULL, and names what the system lacks.
GLFWwindow *window_open(int width, int height, input_handler *handle_input, const char **lack);

/// Its width is 0 while the window is minimised.
screen window_screen(GLFWwindow *window);

#ifdef __cplusplus
}
#endif

#endif
