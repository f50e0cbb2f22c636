// The theme and the fonts, and the change from points to the screen's pixels.
#ifndef PROGRAMS_VIEWER_UI_STYLE_H
#define PROGRAMS_VIEWER_UI_STYLE_H

#include "viewer/ui/ui.h"

#include <imgui.h>

/// The width of a dialog, and the most that a tooltip takes.
constexpr double popup_width = 440;

/// Makes the fonts and the style again if the number of pixels to a point has changed.
void set_density(double pixels_per_point);

/// ImGui is given pixels, since it rounds text to its whole units.
float pixels(double points);
ImVec2 pixels(double x, double y);
double points(double pixels);

ImColor tint(rgba colour);
ImFont *font_of(text_size size);
float width_of(text_size size, const char *text);

#endif
