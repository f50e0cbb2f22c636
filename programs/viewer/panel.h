// All that is laid out around the world: the bars, the controls and the inspector.
#ifndef PROGRAMS_VIEWER_PANEL_H
#define PROGRAMS_VIEWER_PANEL_H

#include "viewer/viewer.h"

/// The part of the window that is left for the world.
box panel_view(const viewer_state *viewer);

/// The panels that change the scene, which come before it is shown.
void panel_controls(viewer_state *viewer);

/// Those that describe the last frame that was shown.
void panel_readouts(viewer_state *viewer);

#endif
