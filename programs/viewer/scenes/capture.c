// A captured frame of a game: compares its answers with a replay's, and explains any one of them.
#include "io/number.h"
#include "viewer/editor/editor.h"
#include "viewer/scenes/replay.h"

#include <math.h>
#include <stdio.h>

enum {
    NOBODY = -1,
    MAX_RINGS = 2000
};

static const double pick_radius = 12; // In points.

typedef struct capture_view {
    site_editor editor;
    vf_capture *capture;
    vf_captured_frame frame;
    bool shows_agents, shows_teams;
    int64_t picked;

    uint64_t revision;
    replay again;
    list agent_colours;
    explanation why;
    uint64_t why_revision;
} capture_view;

static void start(void *state)
{
    capture_view *const self = state;
    editor_start(&self->editor, (editor_layers){.regions = true, .borders = true, .sites = true},
                 0.2f);
    self->editor.base.edits.edited[0] = NULL;
    self->shows_agents = self->shows_teams = true;
    self->picked = NOBODY;
}

static size_t agent_count(const capture_view *self)
{
    return self->frame.exchange.query.agents.count;
}

static const vf_point *agents_of(const capture_view *self)
{
    return (const vf_point *)self->frame.exchange.query.agents.xy;
}

static void take_sites(capture_view *self)
{
    const vf_captured_frame *const frame = &self->frame;
    const uint32_t *const teams = frame->roster.teams.first;
    const uint32_t *const active = frame->roster.active.first;
    site *const sites = LIST_RESIZE(self->editor.sites, site, frame->sites.count);
    bool has_teams = false;
    for (size_t id = 0; id < frame->sites.count; id++) {
        sites[id] = (site){.at = ((const vf_point *)frame->sites.xy)[id],
                           .team = (uint8_t)teams[id],
                           .is_active = active[id]};
        has_teams |= active[id] && teams[id] != 0;
    }
    self->editor.radii = frame->roster.radii;
    self->editor.sizes = frame->roster.sizes;
    list_assign(&self->editor.colours, teams,
                has_teams && self->shows_teams ? frame->sites.count * sizeof *teams : 0);
    scene_mark_changed(&self->editor.base);
}

static bool load(void *state, const document *file)
{
    capture_view *const self = state;
    scene_host *const host = self->editor.base.host;
    vf_capture *capture = NULL;
    if (vf_capture_open(host->context, file->bytes.items, file->bytes.size, &capture) != VF_OK) {
        const io_error cause = host->call->error;
        return IO_FAIL(&host->call->error, "%s: %s", file->path, cause.message);
    }
    vf_capture_destroy(self->capture);
    self->capture = capture;
    self->frame = vf_capture_frame(capture);
    self->editor.options = self->frame.options;
    self->editor.base.cam.world = self->frame.options.bounds;
    if (self->frame.exchange.k > 0)
        self->editor.options.warp.amplitude = 0; // Nearby queries ignore the warp.
    take_sites(self);
    return true;
}

static void pick(capture_view *self, int64_t agent)
{
    self->picked = agent;
    self->why_revision = 0;
}

static void pick_and_find(capture_view *self, uint32_t agent)
{
    pick(self, agent);
    const vf_point at = agents_of(self)[agent];
    if (!io_is_coordinate(at.x) || !io_is_coordinate(at.y)) return;
    camera *const cam = &self->editor.base.cam;
    cam->centre_x = at.x;
    cam->centre_y = at.y;
    cam->is_placed = true;
}

static void on_index_answer(void *user, const char *answer)
{
    capture_view *const self = user;
    uint64_t agent = 0;
    if (io_parse_whole(io_trim(io_text_of(answer)), &agent) && agent < agent_count(self))
        pick_and_find(self, (uint32_t)agent);
    else
        host_notify(self->editor.base.host, "\"%s\" is not an index below %zu", answer,
                    agent_count(self));
}

static void pick_next_wrong(capture_view *self)
{
    const uint32_t *const wrong = self->again.wrong_agents.items;
    const size_t count = LIST_COUNT(self->again.wrong_agents, uint32_t);
    size_t next = 0;
    while (next < count && wrong[next] <= self->picked) next++;
    if (count > 0 && wrong[next % count] < agent_count(self))
        pick_and_find(self, wrong[next % count]);
}

static void controls(void *state)
{
    capture_view *const self = state;
    scene_host *const host = self->editor.base.host;
    ui_heading("REPLAY");
    host_backend_control(host);
    if (ui_button("By index", 'g')) ui_ask_text("The agent's index:", "", on_index_answer, self);
    if (ui_button("Next wrong", 'n')) pick_next_wrong(self);
    editor_layer_controls(&self->editor);
    ui_switch("Agents", 'a', &self->shows_agents);
    if (ui_switch("Teams", 'c', &self->shows_teams)) take_sites(self);
}

static bool point(void *state, const event *input)
{
    capture_view *const self = state;
    if (input->kind != EVENT_CLICK) return false;
    pick(self, NOBODY);
    double nearest = pick_radius;
    for (size_t agent = 0; agent < agent_count(self); agent++) {
        const screen_point at = camera_to_screen(&self->editor.base.cam, agents_of(self)[agent]);
        if (!(screen_distance(at, input->at) < nearest)) continue;
        nearest = screen_distance(at, input->at);
        pick(self, (int64_t)agent);
    }
    return false;
}

static bool run_replay(capture_view *self, scene_host *host)
{
    if (!scene_needs_update(&self->editor.base, &self->revision)) return true;
    const vf_exchange *const asked = &self->frame.exchange;
    uint32_t *const colours = LIST_RESIZE(self->agent_colours, uint32_t, agent_count(self));
    if (!replay_run(&self->again, host, self->editor.diagram, asked)) {
        self->revision = 0;
        return false;
    }
    const uint32_t *const regions = self->again.regions.items;
    const uint32_t *const teams = self->editor.colours.items;
    for (size_t agent = 0; agent < agent_count(self); agent++) {
        const uint32_t region = regions[agent * answers_each(asked)];
        colours[agent] =
            region < LIST_COUNT(self->editor.colours, uint32_t) ? teams[region] : region;
    }
    const uint32_t *const wrong = self->again.wrong_agents.items;
    for (size_t i = 0; i < LIST_COUNT(self->again.wrong_agents, uint32_t); i++)
        colours[wrong[i]] = WRONG_REGION;
    return true;
}

static void show_summary(const capture_view *self, scene_host *host)
{
    static const char *const sought[] = {"sites", "others", "friends", "enemies"};
    const vf_exchange *const asked = &self->frame.exchange;
    const vf_backend_info info = self->frame.backend;
    const uint32_t *const wrong = self->again.wrong_agents.items;
    const size_t wrong_count = LIST_COUNT(self->again.wrong_agents, uint32_t);
    host_add_fact(host, "", COLOUR_GOLD, "%zu agents among %zu sites", agent_count(self),
                  self->frame.sites.count);
    if (asked->k == 0)
        host_add_fact(host, "asked", COLOUR_TEXT, "regions, with a warp of %g",
                      self->frame.options.warp.amplitude);
    else
        host_add_fact(host, "asked", COLOUR_TEXT, "%s within %g, k = %u",
                      sought[asked->query.relation], asked->query.reach, asked->k);
    host_add_fact(host, "ran on", COLOUR_TEXT, "%s: %s", app_backend_name(info), info.name);
    if (!asked->answers.regions && !asked->answers.distances && !asked->answers.borders)
        host_add_fact(host, "replay", COLOUR_FAINT, "no answers were captured");
    else
        host_add_fact(host, "replay", wrong_count ? COLOUR_RED : COLOUR_GREEN,
                      "differs for %zu of them", wrong_count);

    const camera *const cam = &self->editor.base.cam;
    for (size_t i = 0; i < wrong_count && i < MAX_RINGS; i++)
        overlay_ring(&host->shapes, camera_to_screen(cam, agents_of(self)[wrong[i]]), 8, 2,
                     COLOUR_RED);
}

static void draw_inactive_sites(const site_editor *editor, overlay *shapes)
{
    for (size_t id = 0; id < editor_site_count(editor); id++)
        if (!editor_site(editor, id)->is_active)
            overlay_ring(shapes, camera_to_screen(&editor->base.cam, editor_site(editor, id)->at),
                         3, 1, COLOUR_FAINT);
}

static void draw_link_to_site(const site_editor *editor, vf_point from, uint32_t id, rgba colour)
{
    overlay *const shapes = &editor->base.host->shapes;
    const screen_point to = camera_to_screen(&editor->base.cam, editor_site(editor, id)->at);
    char name[16];
    snprintf(name, sizeof name, "%u", id);
    overlay_line(shapes, camera_to_screen(&editor->base.cam, from), to, 2, colour);
    overlay_marker(shapes, to, 4.5, colour);
    overlay_tag(shapes, (screen_point){to.x, to.y - 18}, colour, name);
}

static void show_game_answer(const capture_view *self, scene_host *host)
{
    const vf_exchange *const asked = &self->frame.exchange;
    const size_t each = answers_each(asked), first = (size_t)self->picked * each;
    const uint32_t *const given = asked->answers.regions;
    const uint32_t *const replayed = self->again.regions.items;
    if (((const uint32_t *)self->agent_colours.items)[self->picked] != WRONG_REGION) return;

    size_t at = first;
    while (given && at < first + each && given[at] == replayed[at]) at++;
    if (!given || at == first + each)
        host_add_fact(host, "the game had", COLOUR_RED, "another distance");
    else
        host_add_fact(host, "the game had", COLOUR_RED, "site %d at rank %zu, for site %d",
                      (int32_t)given[at], at - first + 1, (int32_t)replayed[at]);
}

static void show_explanation(const capture_view *self, scene_host *host)
{
    const site_editor *const editor = &self->editor;
    const explanation *const why = &self->why;
    const screen_point at = camera_to_screen(&editor->base.cam, why->agent);
    host_add_fact(host, "", COLOUR_GOLD, "Agent %u", (uint32_t)self->picked);
    host_add_fact(host, "at", COLOUR_TEXT, "%s", editor_point_text(editor, why->agent).string);
    if (editor->options.warp.amplitude > 0)
        host_add_fact(host, "moved to", COLOUR_TEXT, "%s",
                      editor_point_text(editor, why->moved).string);
    if (self->frame.exchange.query.reaches.first)
        host_add_fact(host, "reach", COLOUR_TEXT, "%.7g", why->reach);
    if (why->winner == VF_NO_REGION)
        host_add_fact(host, "winner", COLOUR_TEXT, "none");
    else
        host_add_fact(host, "winner", COLOUR_GREEN, "site %u, at %.7g", why->winner,
                      why->winning_distance);
    if (why->runner_up != VF_NO_REGION)
        host_add_fact(host, "runner-up", COLOUR_SKY, "site %u, at %.7g%s", why->runner_up,
                      why->runner_up_distance, why->is_runner_up_in_reach ? "" : ", out of reach");
    show_game_answer(self, host);

    for (size_t i = 0; i < why->rejected_count; i++) {
        const rejected_site each = why->rejected[i];
        host_add_fact(host, "lost", COLOUR_GOLD, "site %u, at %.7g: %s", each.site, each.distance,
                      rejection_texts[each.cause]);
        draw_link_to_site(editor, why->agent, each.site, COLOUR_GOLD);
    }
    if (why->runner_up != VF_NO_REGION)
        draw_link_to_site(editor, why->moved, why->runner_up, COLOUR_SKY);
    if (why->winner != VF_NO_REGION)
        draw_link_to_site(editor, why->moved, why->winner, COLOUR_GREEN);

    const screen_point moved = camera_to_screen(&editor->base.cam, why->moved);
    overlay_ring(&host->shapes, at, why->reach * editor->base.cam.zoom, 1, COLOUR_TEXT);
    overlay_line(&host->shapes, at, moved, 2, COLOUR_WHITE);
    overlay_marker(&host->shapes, moved, 3, COLOUR_WHITE);
    overlay_marker(&host->shapes, at, 5, COLOUR_WHITE);
}

static bool show(void *state)
{
    capture_view *const self = state;
    site_editor *const editor = &self->editor;
    scene_host *const host = editor->base.host;
    if (!editor_show_diagram(editor) || !run_replay(self, host)) return false;
    if (self->shows_agents)
        host->layers.agents =
            (agent_layer){agents_of(self), self->agent_colours.items, agent_count(self),
                          self->revision, .bounds = editor->options.bounds};
    show_summary(self, host);
    if (editor->shown.sites) draw_inactive_sites(editor, &host->shapes);

    const bool has_pick = self->picked != NOBODY && (size_t)self->picked < agent_count(self);
    editor_draw_sites(editor);
    if (!has_pick) return editor_show_pointed_region(editor);
    if (scene_needs_update(&editor->base, &self->why_revision) &&
        explain_answer(host->context, editor->diagram, &self->frame, (uint32_t)self->picked,
                       &self->why) != VF_OK)
        return false;
    show_explanation(self, host);
    return true;
}

static void close_scene(void *state)
{
    capture_view *const self = state;
    list_free(&self->agent_colours);
    replay_free(&self->again);
    vf_capture_destroy(self->capture);
    editor_close(&self->editor);
}

const scene_kind capture_scene = {
    .name = "capture",
    .hint = "Click an agent to see why it gets its answer. Red ones differ on replay. Pause holds "
            "a frame.",
    .size = sizeof(capture_view),
    .documents = 1u << DOCUMENT_CAPTURE,
    .needs_file = true,
    .start = start,
    .load = load,
    .controls = controls,
    .point = point,
    .show = show,
    .close = close_scene,
};
