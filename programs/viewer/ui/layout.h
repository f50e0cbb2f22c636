// Panels, the rows in them, and drawing at a place.
#ifndef PROGRAMS_VIEWER_UI_LAYOUT_H
#define PROGRAMS_VIEWER_UI_LAYOUT_H

#include "viewer/ui/style.h"

struct panel_state {
    bool is_open, is_bar, is_row_half_full;
};

/// The panel or dialog that widgets now go in.
extern panel_state panel;

/// Places a widget that takes a column's whole row, and returns the width that is left.
float start_row();

/// That of the open panel, or else the one over the world.
ImDrawList *canvas();

/// `middle` is that of the text's left side.
void put_text(ImVec2 middle, text_size size, rgba colour, const char *text);

#endif
