// The recording's scene: its files, its place in time, and what the user has picked.
#include "io/number.h"
#include "viewer/recording/player.h"
#include "viewer/scenes/wall_map.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_RINGS = 2000,
    MAX_LABELS = 400
};

/// In a search, marks an agent's id from a site's.
#define AGENT_MATCH 0x80000000u

static const double pick_radius = 12; // In points.

static void start(void *state)
{
    player *const self = state;
    editor_start(&self->editor, (editor_layers){.regions = true, .borders = true, .sites = true},
                 0.2f);
    self->editor.base.edits.edited[0] = NULL;
    self->editor.base.files[0] = NULL;
    self->editor.base.cam.world = self->editor.options.bounds;
    self->picked = NOBODY;
}

static bool is_comparing(const player *self)
{
    return self->tapes[1].recording;
}

static void go_to(player *self, size_t frame)
{
    if (frame == self->frame) return;
    self->frame = frame;
    scene_mark_changed(&self->editor.base);
}

// The moment points into a recording, so it goes when that is replaced or has moved.
static void forget_moment(player *self)
{
    self->now = (moment){.is_of_routes = self->now.is_of_routes};
    self->land.map_revision = self->land.flood_revision = 0;
    scene_mark_changed(&self->editor.base);
}

static void pick(player *self, uint32_t agent, bool must_centre)
{
    self->picked = agent;
    self->must_centre = must_centre;
    self->why_revision = 0;
}

// Files

static bool go_to_difference(player *self)
{
    vf_difference *const found = &self->difference;
    forget_moment(self);
    if (vf_recording_compare(self->tapes[0].recording, self->tapes[1].recording, found) != VF_OK) {
        *found = (vf_difference){0};
        return false;
    }
    self->difference_text = app_describe_difference(self->tapes[0].recording, found);
    if (found->kind == VF_NO_DIFFERENCE) return true;

    self->side =
        found->a.call == vf_recording_frame(self->tapes[0].recording, found->a.frame).call_count;
    const vf_difference_place place = self->side ? found->b : found->a;
    self->frame = place.frame;
    self->focus = tape_key_of(player_tape(self), place.frame, place.call);
    self->has_focus = self->editor.base.host->is_paused = true;
    const bool is_agent =
        strcmp(found->subject, "agent") == 0 || strcmp(found->subject, "route") == 0;
    pick(self, is_agent ? found->index : NOBODY, true);
    if (strcmp(found->subject, "site") == 0) self->editor.selected = found->index;
    return true;
}

// A crowd's step tells how fast the game ran.
static float rate_of(const tape *source)
{
    for (size_t i = 0;
         i < vf_recording_frame(source->recording, tape_last_frame(source)).call_count; i++) {
        const float step = vf_recording_call(source->recording, tape_last_frame(source), i).step;
        if (step > 0) return fminf(fmaxf(roundf(1 / step), 1), 240);
    }
    return 30;
}

// A file that grows while its last frame is shown is shown live.
static bool read_tape(player *self, int side, const char *path)
{
    tape *const source = &self->tapes[side];
    const bool is_live = source->recording && self->frame == tape_last_frame(source);
    const bool is_same_file = strcmp(source->path, path) == 0;
    bool is_new;
    if (!tape_read(source, self->editor.base.host, path, &is_new)) return false;
    if (side == self->side)
        self->frame = is_live && is_same_file ? tape_last_frame(source) : is_new ? 0 : self->frame;
    if (!is_new) return true;

    forget_moment(self);
    self->difference = (vf_difference){0};
    if (side == 0 && !is_same_file) {
        tape_close(&self->tapes[1]);
        self->side = 0;
        self->frame = 0;
        self->has_focus = self->has_world = false;
        self->rate = rate_of(source);
    }
    return !is_comparing(self) || go_to_difference(self);
}

// Only one file is watched, so the other is read on whenever that changes.
static bool load(void *state, const document *file)
{
    player *const self = state;
    const char *const *const operands = self->editor.base.host->call->operands;
    const bool is_second = strcmp(file->path, self->tapes[1].path) == 0 ||
                           (operands[1] && strcmp(file->path, operands[1]) == 0 &&
                            strcmp(self->tapes[0].path, operands[0]) == 0);
    if (!read_tape(self, is_second, file->path)) return false;
    return !is_comparing(self) || read_tape(self, !is_second, self->tapes[!is_second].path);
}

static void on_path_answer(void *user, const char *answer)
{
    player *const self = user;
    if (!read_tape(self, 1, answer)) host_show_error(self->editor.base.host);
}

// Controls

static void on_index_answer(void *user, const char *answer)
{
    player *const self = user;
    uint64_t agent = 0;
    if (io_parse_whole(io_trim(io_text_of(answer)), &agent) && agent < self->now.count)
        pick(self, (uint32_t)agent, true);
    else
        host_notify(self->editor.base.host, "\"%s\" is not an index below %zu", answer,
                    self->now.count);
}

static void pick_next_wrong(player *self)
{
    const uint32_t *const wrong = self->again.wrong_agents.items;
    const size_t count = LIST_COUNT(self->again.wrong_agents, uint32_t);
    size_t next = 0;
    while (next < count && wrong[next] <= self->picked) next++;
    if (count > 0) pick(self, wrong[next % count], true);
}

// The call that is shown, in a frame of the other recording, whose calls may be in another order.
// Its objects may have other ids too, which leaves only the index to go by.
static size_t same_call_in_other(const player *self, size_t frame)
{
    const size_t call =
        tape_find_call(&self->tapes[!self->side], frame,
                       tape_key_of(player_tape(self), self->frame, self->now.index));
    return call != SIZE_MAX ? call : self->now.index;
}

static void switch_sides(player *self)
{
    const size_t frame =
        tape_find(&self->tapes[!self->side], tape_number(player_tape(self), self->frame));
    self->focus = tape_key_of(&self->tapes[!self->side], frame, same_call_in_other(self, frame));
    self->side = !self->side;
    self->frame = frame;
    forget_moment(self);
}

static void hide_switch(const char *label, unsigned key, bool *is_hidden)
{
    bool is_shown = !*is_hidden;
    if (ui_switch(label, key, &is_shown)) *is_hidden = !is_shown;
}

static void controls(void *state)
{
    player *const self = state;
    scene_host *const host = self->editor.base.host;
    ui_heading("RECORDING");
    ui_slider("Frames a second", 'p', (range){1, 240, 5}, &self->rate);
    if (ui_button("Pick by id", 'g')) ui_ask_text("The agent's index:", "", on_index_answer, self);
    ui_switch("Follow", 'l', &self->follows);
    if (ui_button("Next wrong", 'n')) pick_next_wrong(self);
    if (ui_button("Compare", 'c'))
        ui_ask_text("The other recording:", self->tapes[1].path, on_path_answer, self);
    if (is_comparing(self) && ui_button("Difference", 'x') && !go_to_difference(self))
        host_show_error(host);
    if (is_comparing(self) && ui_button("Other file", 'w')) switch_sides(self);
    times_list_calls(self);
    if (self->now.is_of_diagram) {
        host_backend_control(host);
        editor_layer_controls(&self->editor);
    } else {
        ui_heading("LAYERS");
    }
    hide_switch("Agents", 'a', &self->hides_agents);
    hide_switch("Routes", 'u', &self->hides_routes);
    times_plot(self);
}

// The slider counts the game's frames, and a step of it may have to cross some that are missing.
static void timeline(void *state)
{
    player *const self = state;
    scene_host *const host = self->editor.base.host;
    const tape *const source = player_tape(self);
    const size_t last = tape_last_frame(source);
    if (ui_button("First", GLFW_KEY_HOME)) go_to(self, 0);
    if (ui_button("Latest", GLFW_KEY_END)) {
        go_to(self, last);
        host->is_paused = false;
    }
    const bool is_by_index = tape_number(source, last) > INT64_MAX / 4; // Past what a slider takes.
    const size_t marked = self->side ? self->difference.b.frame : self->difference.a.frame;
    const int64_t before = (int64_t)(is_by_index ? self->frame : tape_number(source, self->frame));
    const ui_mark mark = {(int64_t)(is_by_index ? marked : tape_number(source, marked)),
                          COLOUR_RED};
    int64_t at = before;
    if (!ui_timeline(is_by_index ? 0 : (int64_t)tape_number(source, 0),
                     (int64_t)(is_by_index ? last : tape_number(source, last)), &at, &mark,
                     self->difference.kind != VF_NO_DIFFERENCE))
        return;
    const size_t frame = is_by_index ? (size_t)at : tape_find(source, (uint64_t)at);
    go_to(self, frame - (at < before && frame == self->frame));
    host->is_paused = true;
}

static uint32_t agent_near(const player *self, screen_point pointer)
{
    uint32_t found = NOBODY;
    double nearest = INFINITY;
    for (uint32_t agent = 0; agent < self->now.count && !self->hides_agents; agent++) {
        if (!player_has_agent(self, agent)) continue;
        const double distance =
            screen_distance(player_to_screen(self, self->now.agents[agent]), pointer);
        if (!(distance < nearest && distance < fmax(pick_radius, player_radius(self, agent) *
                                                                     self->editor.base.cam.zoom)))
            continue;
        nearest = distance;
        found = agent;
    }
    return found;
}

static bool point(void *state, const event *input)
{
    player *const self = state;
    if (input->kind == EVENT_CLICK) pick(self, agent_near(self, input->at), false);
    return false;
}

static void search(void *state, const char *query)
{
    const player *const self = state;
    scene_host *const host = self->editor.base.host;
    uint64_t number;
    bool has_room = true;
    if (!io_parse_whole(io_trim(io_text_of(query)), &number)) number = UINT64_MAX;
    if (number < self->now.count)
        host_add_match(host, AGENT_MATCH | (uint32_t)number, "%s",
                       player_title(self, (uint32_t)number).string);
    for (uint32_t agent = 0; agent < self->now.count && has_room; agent++)
        if (agent != number && player_name(self, agent) &&
            name_contains(player_name(self, agent), query))
            has_room =
                host_add_match(host, AGENT_MATCH | agent, "%s", player_title(self, agent).string);
    if (has_room && !self->now.are_units) editor_search(state, query);
}

static void pick_match(void *state, uint32_t id)
{
    if (id & AGENT_MATCH)
        pick(state, id & ~AGENT_MATCH, true);
    else
        editor_pick(state, id);
}

static void legend(void *state)
{
    const player *const self = state;
    if (self->now.is_of_diagram) editor_legend(state);
    for (uint8_t team = 0; team < VF_MAX_TEAMS && !self->now.is_of_diagram && self->now.are_units;
         team++) {
        if (!(((const load_info *)self->editor.loaded.items)->teams >> team & 1)) continue;
        char text[sizeof(io_excerpt) + 8];
        snprintf(text, sizeof text, "team %s", editor_team_name(&self->editor, team).string);
        ui_swatch(region_rgba(team), text);
    }
    if (self->now.map && self->land.has_costs) wall_map_legend();
    if (!self->now.call.moved || !player_has_agent(self, self->picked)) return;
    ui_swatch(COLOUR_GREEN, "where it wants to go");
    ui_swatch(COLOUR_WHITE, "where it goes, and has been");
}

// Showing

// A step while paused is one frame.
static void play(player *self, scene_host *host)
{
    const size_t last = tape_last_frame(player_tape(self));
    self->due += host->is_paused ? host->time_step > 0 : (double)host->time_step * self->rate;
    const size_t frames = (size_t)self->due;
    self->due -= (double)frames;
    go_to(self, self->frame + frames < last ? self->frame + frames : last);
    host->wants_frame |= !host->is_paused && self->frame < last;
}

static void follow(player *self)
{
    camera *const cam = &self->editor.base.cam;
    const bool must_centre = self->must_centre || self->follows;
    self->must_centre = false;
    if (!must_centre || !player_has_agent(self, self->picked)) return;
    const vf_point at = self->now.agents[self->picked];
    if (!io_is_coordinate(at.x) || !io_is_coordinate(at.y)) return;
    if (!self->follows && !cam->is_placed && box_contains(cam->view, camera_to_screen(cam, at)))
        return;
    cam->centre_x = at.x;
    cam->centre_y = at.y;
    cam->is_placed = true;
}

static void show_difference(const player *self, scene_host *host)
{
    const vf_difference *const found = &self->difference;
    const app_difference_text *const text = &self->difference_text;
    const size_t frame = self->side ? found->b.frame : found->a.frame;
    if (found->kind == VF_NO_DIFFERENCE) {
        host_add_fact(host, "", found->frames_compared ? COLOUR_GREEN : COLOUR_RED,
                      found->frames_compared ? "The files agree in the %zu frames compared."
                                             : "The files share no frame.",
                      found->frames_compared);
    } else if (frame != self->frame) {
        host_add_fact(host, "", COLOUR_RED, "First difference: frame %llu",
                      (unsigned long long)tape_number(player_tape(self), frame));
    } else {
        host_add_fact(host, "", COLOUR_RED, "First difference: %s%s%s: %s", text->call,
                      *text->subject ? ", " : "", text->subject, text->verdict);
        host_add_fact(host, "this file", COLOUR_TEXT, "%s %s", found->field,
                      self->side ? found->b.value : found->a.value);
        host_add_fact(host, "the other", COLOUR_TEXT, "%s %s", found->field,
                      self->side ? found->a.value : found->b.value);
    }
}

// Rings the places of the agents that stand elsewhere in the other recording.
static void show_strays(const player *self, scene_host *host)
{
    const tape *const other = &self->tapes[!self->side];
    const uint64_t number = tape_number(player_tape(self), self->frame);
    const size_t frame = tape_find(other, number);
    const vf_recorded_call call =
        vf_recording_call(other->recording, frame, same_call_in_other(self, frame));
    if (tape_number(other, frame) != number || call.kind != self->now.call.kind) return;
    size_t count = 0;
    for (uint32_t agent = 0; agent < self->now.count; agent++) {
        vf_point there;
        if (!player_has_agent(self, agent) || !position_in(&call, agent, &there)) continue;
        const vf_point here = self->now.agents[agent];
        if (!(here.x < there.x || here.x > there.x || here.y < there.y || here.y > there.y) ||
            count++ >= MAX_RINGS)
            continue;
        overlay_line(&host->shapes, player_to_screen(self, here), player_to_screen(self, there), 1,
                     COLOUR_LINK);
        overlay_ring(&host->shapes, player_to_screen(self, there),
                     fmax(player_radius(self, agent) * self->editor.base.cam.zoom, 4), 1,
                     COLOUR_LINK);
    }
    if (count > 0)
        host_add_fact(host, "elsewhere", COLOUR_LINK, "%zu agents, in the other file", count);
}

static void show_summary(const player *self, scene_host *host)
{
    static const char *const sought[] = {"sites", "others", "friends", "enemies"};
    const moment *const now = &self->now;
    const vf_recorded_frame frame = vf_recording_frame(player_tape(self)->recording, self->frame);
    const vf_exchange *const asked = &now->call.exchange;
    const char *const path = player_tape(self)->path, *const slash = strrchr(path, '/');
    host_add_fact(host, "", COLOUR_GOLD, "Frame %llu of %s", (unsigned long long)frame.number,
                  slash ? slash + 1 : path);
    if (frame.call_count == 0) return;

    if (now->is_of_diagram && now->call.kind != VF_CALL_SET_SITES)
        host_add_fact(host, "call", COLOUR_TEXT, "%s, for %zu agents among %zu sites",
                      vf_call_text(now->call.kind), now->count, now->diagram->sites.count);
    else
        host_add_fact(host, "call", COLOUR_TEXT, "%s (%zu)", vf_call_text(now->call.kind),
                      now->call.count);
    if (now->call.kind == VF_CALL_NEAREST || now->call.kind == VF_CALL_WITHIN)
        host_add_fact(host, "asked", COLOUR_TEXT,
                      asked->k ? "%s within %g, k = %u" : "%s within %g",
                      sought[asked->query.relation], asked->query.reach, asked->k);
    const bool is_named = now->call.backend == frame.backend.backend;
    host_add_fact(host, "ran on", COLOUR_TEXT, "%s%s%s",
                  app_backend_name((vf_backend_info){.backend = now->call.backend}),
                  is_named ? ": " : "",
                  is_named ? io_excerpt_of(io_text_of(frame.backend.name)).string : "");
    if (now->call.seconds > 0)
        host_add_fact(host, "took", COLOUR_TEXT, "%.3g ms", 1e3 * now->call.seconds);

    const uint32_t *const wrong = self->again.wrong_agents.items;
    const size_t wrong_count = LIST_COUNT(self->again.wrong_agents, uint32_t);
    if (self->again.has_compared)
        host_add_fact(host, "replay", wrong_count ? COLOUR_RED : COLOUR_GREEN,
                      "differs for %zu of them", wrong_count);
    for (size_t i = 0; i < wrong_count && i < MAX_RINGS; i++)
        overlay_ring(&host->shapes, player_to_screen(self, now->agents[wrong[i]]), 8, 2,
                     COLOUR_RED);
}

// The layer has one size for all, so agents with radii of their own are discs.
static void draw_agents(const player *self, scene_host *host)
{
    const moment *const now = &self->now;
    const uint32_t *const colours = self->colours.items;
    if (!now->call.crowd.radii.first)
        host->layers.agents = (agent_layer){self->dots.items,
                                            colours,
                                            LIST_COUNT(self->dots, vf_point),
                                            self->revision,
                                            self->editor.base.cam.world,
                                            .radius = now->call.crowd.radius};
    for (uint32_t agent = 0, drawn = 0, labels = 0; agent < now->count; agent++) {
        if (!player_has_agent(self, agent)) continue;
        const screen_point at = player_to_screen(self, now->agents[agent]);
        const double radius = player_radius(self, agent) * self->editor.base.cam.zoom;
        const uint32_t colour = colours[drawn++];
        if (now->call.crowd.radii.first)
            overlay_disc(&host->shapes, at, fmax(radius, 1),
                         colour == WRONG_REGION ? COLOUR_RED : region_rgba(colour));
        const bool is_labelled = agent == self->picked || (now->are_units && now->is_of_diagram);
        if (!is_labelled && labels < MAX_LABELS && box_contains(self->editor.base.cam.view, at) &&
            player_name(self, agent) && ++labels)
            overlay_label(&host->shapes,
                          (screen_point){at.x, at.y + (radius < 12 ? radius + 10 : 0)}, TEXT_SMALL,
                          COLOUR_WHITE, io_excerpt_of(io_text_of(player_name(self, agent))).string);
    }
}

static void draw_sites(const player *self, overlay *shapes)
{
    const site_editor *const editor = &self->editor;
    if (self->now.are_units && !self->now.is_of_diagram) return;
    for (size_t id = 0; id < editor_site_count(editor) && editor->shown.sites; id++)
        if (!editor_site(editor, id)->is_active)
            overlay_ring(shapes, player_to_screen(self, editor_site(editor, id)->at), 3, 1,
                         COLOUR_FAINT);
    editor_draw_sites(editor);
}

static void tag_agent(const player *self, uint32_t agent, rgba colour)
{
    overlay *const shapes = &self->editor.base.host->shapes;
    const screen_point at = player_to_screen(self, self->now.agents[agent]);
    const double radius = player_radius(self, agent) * self->editor.base.cam.zoom;
    const vf_point *const moved = self->now.call.moved;
    const bool goes_up =
        moved && moved[agent].y > self->now.agents[agent].y; // The tag stays behind.
    if (radius > 0) overlay_ring(shapes, at, radius, 2, colour);
    overlay_tag(shapes, (screen_point){at.x, at.y + (goes_up ? 1 : -1) * (radius + 16)}, colour,
                player_title(self, agent).string);
}

static bool show_picked(player *self, scene_host *host)
{
    host_add_fact(host, "", COLOUR_GOLD, "%s", player_title(self, self->picked).string);
    if (!player_has_agent(self, self->picked)) {
        host_add_fact(host, "", COLOUR_TEXT, "It is inactive.");
        return true;
    }
    host_add_fact(host, "at", COLOUR_TEXT, "%s",
                  editor_point_text(&self->editor, self->now.agents[self->picked]).string);
    if (self->now.is_of_diagram) return answers_explain(self);
    tag_agent(self, self->picked, COLOUR_WHITE);
    return moves_explain(self);
}

static bool show(void *state)
{
    player *const self = state;
    scene_host *const host = self->editor.base.host;
    play(self, host);
    const bool was_of_diagram = self->now.is_of_diagram;
    const size_t listed = self->now.index;
    if (!player_update(self)) return false;
    host->wants_frame |=
        was_of_diagram != self->now.is_of_diagram || listed != self->now.index; // For the controls.
    follow(self);

    if (self->now.is_of_diagram && !editor_show_diagram(&self->editor)) return false;
    if (!map_show(self, moves_flood(self))) return false;
    if (!self->hides_routes) moves_draw_routes(self);
    if (!self->hides_agents) draw_agents(self, host);
    draw_sites(self, &host->shapes);
    if (is_comparing(self)) show_difference(self, host);
    const bool has_pick = self->picked < self->now.count;
    if (has_pick && !show_picked(self, host)) return false;
    show_summary(self, host);
    if (is_comparing(self)) show_strays(self, host);

    const uint32_t pointed = host->is_pointing ? agent_near(self, host->pointer) : NOBODY;
    if (pointed != NOBODY && pointed != self->picked) {
        tag_agent(self, pointed, COLOUR_TEXT);
        host_add_fact(host, "pointing at", COLOUR_TEXT, "%s", player_title(self, pointed).string);
    }
    if (pointed != NOBODY || map_tag_obstacle(self) || has_pick) return true;
    if (self->now.is_of_diagram) return editor_show_pointed_region(&self->editor);
    if (editor_is_active(&self->editor, self->editor.selected))
        editor_tag_site(&self->editor, self->editor.selected, COLOUR_GOLD);
    return true;
}

static void close_scene(void *state)
{
    player *const self = state;
    list_free(&self->influences);
    list_free(&self->colours);
    list_free(&self->dots);
    list_free(&self->starts);
    map_free(&self->land);
    replay_free(&self->again);
    tape_close(&self->tapes[1]);
    tape_close(&self->tapes[0]);
    editor_close(&self->editor);
}

const scene_kind recording_scene = {
    .name = "recording",
    .hint = "Click an agent to see why it moves, or gets its answer. Left and Right step through "
            "frames, and Up and Down through a frame's calls.",
    .size = sizeof(player),
    .documents = 1u << DOCUMENT_RECORDING,
    .needs_file = true,
    .start = start,
    .load = load,
    .controls = controls,
    .show = show,
    .close = close_scene,
    .point = point,
    .timeline = timeline,
    .legend = legend,
    .search = search,
    .pick = pick_match,
};
