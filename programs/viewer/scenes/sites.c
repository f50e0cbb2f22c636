// A diagram and nothing else: the scene for a table of the user's.
#include "viewer/demo/demo.h"
#include "viewer/editor/editor.h"

static void start(void *state)
{
    editor_start(state, (editor_layers){.regions = true, .borders = true, .sites = true}, 0.66f);
    ((site_editor *)state)->uses_weights = true;
}

static bool load(void *state, const document *file)
{
    return editor_load(state, file, demo_random_sites, 240);
}

static void controls(void *state)
{
    editor_raster_controls(state);
    editor_edit_controls(state);
    editor_layer_controls(state);
}

static bool show(void *state)
{
    if (!editor_show_diagram(state)) return false;
    editor_draw_sites(state);
    return editor_show_pointed_region(state);
}

const scene_kind sites_scene = {
    .name = "sites",
    .hint = "Click adds a site, drag moves it, and right click deletes it. Drop a file here to "
            "open it.",
    .size = sizeof(site_editor),
    .documents = 1u << DOCUMENT_SITES,
    .start = start,
    .load = load,
    .controls = controls,
    .point = editor_handle_pointer,
    .show = show,
    .save = scene_save,
    .search = editor_search,
    .pick = editor_pick,
    .legend = editor_legend,
    .close = editor_close,
};
