// All that is drawn around the world: the controls, the times, the facts and the notices.
#ifndef PROGRAMS_VIEWER_PANEL_H
#define PROGRAMS_VIEWER_PANEL_H

#include "viewer/viewer.h"

/// The part of the window that is left for the world.
box panel_view(const viewer_state *viewer);

/// Keys work even while the panel is hidden.
void panel_handle_event(viewer_state *viewer, const event *input);

void panel_draw(viewer_state *viewer);

#endif
