// A widget for each of a bake's settings, from their table in bake/settings.c.
#ifndef PROGRAMS_VIEWER_TERRAIN_SETTINGS_PANEL_H
#define PROGRAMS_VIEWER_TERRAIN_SETTINGS_PANEL_H

#include "bake/settings.h"
#include "viewer/core/host.h"

typedef enum settings_change {
    SETTINGS_KEPT,
    SETTINGS_NEW_FILES, ///< The land is the same.
    SETTINGS_NEW_LAND,
} settings_change;

/// Those of the command line, and a size that the preset's engine takes.
bake_settings panel_default_settings(bake_preset preset);

/// An empty field stands for the default, and shows what that came to in `terrain`, which may be
/// NULL.
settings_change settings_panel(scene_host *host, bake_settings *settings,
                               const vf_terrain *terrain);

#endif
