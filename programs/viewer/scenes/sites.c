// A diagram and nothing else: the scene for a table of the user's.
#include "viewer/demo/demo.h"
#include "viewer/editor/editor.h"

static void start(void *state)
{
    board_start(state, (board_layers){.regions = true, .borders = true, .sites = true}, 0.66f);
}

static bool load(void *state, const document *file)
{
    return board_load(state, file, setup_random_sites, 240);
}

static void controls(void *state, form *panel)
{
    board_raster_controls(state, panel);
    board_edit_controls(state, panel);
    board_layer_controls(state, panel);
}

static bool show(void *state)
{
    if (!board_show_ground(state)) return false;
    board_draw_sites(state);
    return board_show_pointed_region(state);
}

const scene_kind sites_scene = {
    .name = "sites",
    .hint = "Click adds a site, drag moves it, and right click deletes it. Drop a file here to "
            "open it.",
    .size = sizeof(board),
    .documents = 1u << DOCUMENT_SITES,
    .start = start,
    .load = load,
    .controls = controls,
    .point = board_point,
    .show = show,
    .close = board_close,
};
