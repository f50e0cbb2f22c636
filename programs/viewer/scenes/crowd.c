// Agents on the march among wandering sites, each coloured by this frame's lookup.
#include "viewer/demo/demo.h"
#include "viewer/editor/editor.h"

#include <stdlib.h>

typedef struct crowd {
    board ground;
    march *streams;
    list agents, regions;
    uint64_t lookup_revision;
    double seconds;
    bool shows_agents, moves_sites;
} crowd;

static void start(void *state)
{
    crowd *const self = state;
    board_start(&self->ground, (board_layers){.regions = true, .borders = true, .sites = true},
                0.07f);
    self->shows_agents = true;
}

static bool load(void *state, const document *file)
{
    crowd *const self = state;
    app_call *const call = self->ground.base.table->call;
    const size_t count = (size_t)app_number_or(call, &agent_count_option, 1000000);
    const bool is_made_up = file->kind == DOCUMENT_NONE;
    march *const streams = setup_march(is_made_up ? SETUP_BOUNDS : file->table.frame.bounds, count);
    if (!streams) return IO_FAIL(&call->error, "not enough memory for %zu agents", count);
    free(self->streams);
    self->streams = streams;
    LIST_RESIZE(self->agents, vf_point, count);
    LIST_RESIZE(self->regions, uint32_t, count);
    self->moves_sites = is_made_up;
    return board_load(&self->ground, file, setup_even_sites, 160);
}

static void controls(void *state, form *panel)
{
    crowd *const self = state;
    board_raster_controls(&self->ground, panel);
    board_edit_controls(&self->ground, panel);
    board_layer_controls(&self->ground, panel);
    form_switch(panel, "Agents", 'a', &self->shows_agents);
    form_switch(panel, "Moving sites", 'g', &self->moves_sites);
}

// Sites move by steps, so that they go on from wherever the user puts them.
static void move_sites(board *ground, double from, double to)
{
    const float reach = 0.4f * board_spacing(ground);
    for (uint32_t id = 0; id < board_site_count(ground); id++) {
        const vf_point before = setup_wander(id, from), after = setup_wander(id, to);
        vf_point *const at = &board_site(ground, id)->at;
        *at =
            (vf_point){at->x + reach * (after.x - before.x), at->y + reach * (after.y - before.y)};
    }
}

static void advance(crowd *self, desk *table)
{
    if (table->time_step == 0) return;
    if (self->moves_sites)
        move_sites(&self->ground, self->seconds, self->seconds + table->time_step);
    self->seconds += table->time_step;
    scene_revise(&self->ground.base);
    table->wants_frame = true;
}

static bool look_up(crowd *self, desk *table)
{
    if (!scene_is_due(&self->ground.base, &self->lookup_revision)) return true;
    march_place(self->streams, self->seconds, self->agents.items);
    const vf_points agents = {self->agents.items, LIST_COUNT(self->agents, vf_point), 0};
    const vf_fields out = {.regions = self->regions.items};
    return TIMED(table, STAGE_LOOKUP, vf_diagram_locate(self->ground.diagram, agents, &out));
}

static bool show(void *state)
{
    crowd *const self = state;
    board *const ground = &self->ground;
    desk *const table = ground->base.table;
    advance(self, table);
    if (!board_update_diagram(ground) || !look_up(self, table)) return false;

    const size_t count = LIST_COUNT(self->agents, vf_point);
    desk_fact(table, "", INK_TEXT, "%zu agents among %zu sites", count, board_site_count(ground));
    if (self->shows_agents)
        table->layers.agents = (agent_layer){self->agents.items, self->regions.items, count,
                                             self->lookup_revision, ground->options.bounds};
    if (!board_show_ground(ground)) return false;
    board_draw_sites(ground);
    return board_show_pointed_region(ground);
}

static void close_scene(void *state)
{
    crowd *const self = state;
    list_free(&self->regions);
    list_free(&self->agents);
    free(self->streams);
    board_close(&self->ground);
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
    .point = board_point,
    .show = show,
    .close = close_scene,
};
