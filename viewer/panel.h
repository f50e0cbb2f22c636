// All that is drawn around the world: the controls, the times, the facts and the notices.
#ifndef VIEWER_PANEL_H
#define VIEWER_PANEL_H

#include "app.h"

/// The part of the window that is left for the world.
box panel_view(const app *viewer);

/// Keys work even while the panel is hidden.
void panel_handle_event(app *viewer, const event *input);

void panel_draw(app *viewer);

#endif
