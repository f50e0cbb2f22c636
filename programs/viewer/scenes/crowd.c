// Moving agents among wandering sites, each coloured by this frame's lookup.
#include "viewer/demo/demo.h"
#include "viewer/editor/editor.h"

#include <stdlib.h>

typedef struct crowd {
    site_editor editor;
    agent_streams *streams;
    list agents, regions;
    uint64_t lookup_revision;
    double seconds;
    bool shows_agents, moves_sites;
} crowd;

static void start(void *state)
{
    crowd *const self = state;
    editor_start(&self->editor, (editor_layers){.regions = true, .borders = true, .sites = true},
                 0.07f);
    self->shows_agents = true;
}

static bool load(void *state, const document *file)
{
    crowd *const self = state;
    app_call *const call = self->editor.base.host->call;
    const size_t count = (size_t)app_number_or(call, &agent_count_option, 1000000);
    const bool is_demo = file->kind == DOCUMENT_NONE;
    agent_streams *const streams =
        demo_streams(is_demo ? DEMO_BOUNDS : file->world.frame.bounds, count);
    if (!streams) return IO_FAIL(&call->error, "not enough memory for %zu agents", count);
    free(self->streams);
    self->streams = streams;
    LIST_RESIZE(self->agents, vf_point, count);
    LIST_RESIZE(self->regions, uint32_t, count);
    self->moves_sites = is_demo;
    return editor_load(&self->editor, file, demo_even_sites, 160);
}

static void controls(void *state, form *panel)
{
    crowd *const self = state;
    editor_raster_controls(&self->editor, panel);
    editor_edit_controls(&self->editor, panel);
    editor_layer_controls(&self->editor, panel);
    form_switch(panel, "Agents", 'a', &self->shows_agents);
    form_switch(panel, "Moving sites", 'g', &self->moves_sites);
}

// Sites move by offsets, so that they go on from wherever the user drags them.
static void move_sites(site_editor *editor, double from, double to)
{
    const float reach = 0.4f * editor_spacing(editor);
    for (uint32_t id = 0; id < editor_site_count(editor); id++) {
        const vf_point before = demo_wander(id, from), after = demo_wander(id, to);
        vf_point *const at = &editor_site(editor, id)->at;
        *at =
            (vf_point){at->x + reach * (after.x - before.x), at->y + reach * (after.y - before.y)};
    }
}

static void advance(crowd *self, scene_host *host)
{
    if (host->time_step == 0) return;
    if (self->moves_sites)
        move_sites(&self->editor, self->seconds, self->seconds + host->time_step);
    self->seconds += host->time_step;
    scene_mark_changed(&self->editor.base);
    host->wants_frame = true;
}

static bool look_up(crowd *self, scene_host *host)
{
    if (!scene_needs_update(&self->editor.base, &self->lookup_revision)) return true;
    demo_place_agents(self->streams, self->seconds, self->agents.items);
    const vf_points agents = {self->agents.items, LIST_COUNT(self->agents, vf_point), 0};
    const vf_fields out = {.regions = self->regions.items};
    return TIMED(host, STAGE_LOOKUP, vf_diagram_locate(self->editor.diagram, agents, &out));
}

static bool show(void *state)
{
    crowd *const self = state;
    site_editor *const editor = &self->editor;
    scene_host *const host = editor->base.host;
    advance(self, host);
    if (!editor_update_diagram(editor) || !look_up(self, host)) return false;

    const size_t count = LIST_COUNT(self->agents, vf_point);
    host_add_fact(host, "", COLOUR_TEXT, "%zu agents among %zu sites", count,
                  editor_site_count(editor));
    if (self->shows_agents)
        host->layers.agents = (agent_layer){self->agents.items, self->regions.items, count,
                                            self->lookup_revision, editor->options.bounds};
    if (!editor_show_diagram(editor)) return false;
    editor_draw_sites(editor);
    return editor_show_pointed_region(editor);
}

static void close_scene(void *state)
{
    crowd *const self = state;
    list_free(&self->regions);
    list_free(&self->agents);
    free(self->streams);
    editor_close(&self->editor);
}

const scene_kind crowd_scene = {
    .name = "crowd",
    .hint = "Each agent has the colour of its nearest site. Scroll to zoom in on them, and drag to "
            "pan.",
    .size = sizeof(crowd),
    .documents = 1u << DOCUMENT_SITES,
    .start = start,
    .load = load,
    .controls = controls,
    .point = editor_handle_pointer,
    .show = show,
    .close = close_scene,
};
