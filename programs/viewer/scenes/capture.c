// A frame from a running game: its answers beside a replay's, and the reasons for any one of them.
#include "io/number.h"
#include "viewer/editor/editor.h"
#include "viewer/scenes/explanation.h"
#include "viewer/scenes/replay.h"

#include <math.h>
#include <stdio.h>

enum {
    NOBODY = -1,
    MOST_RINGS = 2000
};

static const double grip = 12; // In points.

typedef struct inspection {
    board ground;
    vf_capture *capture;
    vf_captured_frame frame;
    bool shows_agents, shows_teams;
    int64_t picked;

    uint64_t revision;
    replay again;
    list agent_colours;
    verdict ruling;
    uint64_t ruling_revision;
} inspection;

static void start(void *state)
{
    inspection *const self = state;
    board_start(&self->ground, (board_layers){.regions = true, .borders = true, .sites = true},
                0.2f);
    self->ground.base.past.edited[0] = NULL;
    self->shows_agents = self->shows_teams = true;
    self->picked = NOBODY;
}

static size_t agent_count(const inspection *self)
{
    return self->frame.exchange.query.agents.count;
}

static const vf_point *agents_of(const inspection *self)
{
    return (const vf_point *)self->frame.exchange.query.agents.xy;
}

static void take_sites(inspection *self)
{
    const vf_captured_frame *const frame = &self->frame;
    const uint32_t *const teams = frame->roster.teams.first;
    const uint32_t *const active = frame->roster.active.first;
    site *const sites = LIST_RESIZE(self->ground.sites, site, frame->sites.count);
    bool has_teams = false;
    for (size_t id = 0; id < frame->sites.count; id++) {
        sites[id] = (site){((const vf_point *)frame->sites.xy)[id], (uint8_t)teams[id], active[id]};
        has_teams |= active[id] && teams[id] != 0;
    }
    list_assign(&self->ground.colours, teams,
                has_teams && self->shows_teams ? frame->sites.count * sizeof *teams : 0);
    scene_revise(&self->ground.base);
}

static bool load(void *state, const document *file)
{
    inspection *const self = state;
    desk *const table = self->ground.base.table;
    vf_capture *capture = NULL;
    if (vf_capture_open(table->context, file->bytes.items, file->bytes.size, &capture) != VF_OK) {
        const io_error cause = table->call->error;
        return IO_FAIL(&table->call->error, "%s: %s", file->path, cause.message);
    }
    vf_capture_destroy(self->capture);
    self->capture = capture;
    self->frame = vf_capture_frame(capture);
    self->ground.options = self->frame.options;
    self->ground.base.eye.world = self->frame.options.bounds;
    if (self->frame.exchange.k > 0) self->ground.options.warp.amplitude = 0; // As its query did.
    take_sites(self);
    return true;
}

static void pick(inspection *self, int64_t agent)
{
    self->picked = agent;
    self->ruling_revision = 0;
}

static void pick_and_find(inspection *self, uint32_t agent)
{
    pick(self, agent);
    const vf_point at = agents_of(self)[agent];
    if (!io_is_coordinate(at.x) || !io_is_coordinate(at.y)) return;
    camera *const eye = &self->ground.base.eye;
    eye->centre_x = at.x;
    eye->centre_y = at.y;
    eye->is_placed = true;
}

static void take_index(void *asker, const char *answer)
{
    inspection *const self = asker;
    uint64_t agent = 0;
    if (io_parse_whole(io_trim(io_text_of(answer)), &agent) && agent < agent_count(self))
        pick_and_find(self, (uint32_t)agent);
    else
        desk_notify(self->ground.base.table, "\"%s\" is not an index below %zu", answer,
                    agent_count(self));
}

static void pick_next_wrong(inspection *self)
{
    const uint32_t *const wrong = self->again.wrong_agents.items;
    const size_t count = LIST_COUNT(self->again.wrong_agents, uint32_t);
    size_t next = 0;
    while (next < count && wrong[next] <= self->picked) next++;
    if (count > 0 && wrong[next % count] < agent_count(self))
        pick_and_find(self, wrong[next % count]);
}

static void controls(void *state, form *panel)
{
    inspection *const self = state;
    desk *const table = self->ground.base.table;
    form_heading(panel, "REPLAY");
    desk_backend_control(table, panel);
    if (form_button(panel, "Pick by index", 'g'))
        prompt_ask(&table->line, "The agent's index:", "", take_index, self);
    if (form_button(panel, "Next difference", 'n')) pick_next_wrong(self);
    board_layer_controls(&self->ground, panel);
    form_switch(panel, "Agents", 'a', &self->shows_agents);
    if (form_switch(panel, "Teams", 'c', &self->shows_teams)) take_sites(self);
}

static bool point(void *state, const event *input)
{
    inspection *const self = state;
    if (input->kind != EVENT_CLICK) return false;
    pick(self, NOBODY);
    double nearest = grip;
    for (size_t agent = 0; agent < agent_count(self); agent++) {
        const spot at = camera_spot(&self->ground.base.eye, agents_of(self)[agent]);
        if (!(spot_distance(at, input->at) < nearest)) continue;
        nearest = spot_distance(at, input->at);
        pick(self, (int64_t)agent);
    }
    return false;
}

static bool run_replay(inspection *self, desk *table)
{
    if (!scene_is_due(&self->ground.base, &self->revision)) return true;
    const vf_exchange *const asked = &self->frame.exchange;
    uint32_t *const colours = LIST_RESIZE(self->agent_colours, uint32_t, agent_count(self));
    if (!replay_run(&self->again, table, self->ground.diagram, asked)) {
        self->revision = 0;
        return false;
    }
    const uint32_t *const regions = self->again.regions.items;
    const uint32_t *const teams = self->ground.colours.items;
    for (size_t agent = 0; agent < agent_count(self); agent++) {
        const uint32_t region = regions[agent * answers_each(asked)];
        colours[agent] =
            region < LIST_COUNT(self->ground.colours, uint32_t) ? teams[region] : region;
    }
    const uint32_t *const wrong = self->again.wrong_agents.items;
    for (size_t i = 0; i < LIST_COUNT(self->again.wrong_agents, uint32_t); i++)
        colours[wrong[i]] = WRONG_REGION;
    return true;
}

static void show_summary(const inspection *self, desk *table)
{
    static const char *const sought[] = {"sites", "others", "friends", "enemies"};
    const vf_exchange *const asked = &self->frame.exchange;
    const vf_backend_info info = self->frame.backend;
    const uint32_t *const wrong = self->again.wrong_agents.items;
    const size_t wrong_count = LIST_COUNT(self->again.wrong_agents, uint32_t);
    desk_fact(table, "", INK_GOLD, "%zu agents among %zu sites", agent_count(self),
              self->frame.sites.count);
    if (asked->k == 0)
        desk_fact(table, "asked", INK_TEXT, "regions, with a warp of %g",
                  self->frame.options.warp.amplitude);
    else
        desk_fact(table, "asked", INK_TEXT, "%s within %g, k = %u", sought[asked->query.relation],
                  asked->query.reach, asked->k);
    desk_fact(table, "ran on", INK_TEXT, "%s: %s", app_backend_name(info), info.name);
    if (!asked->answers.regions && !asked->answers.distances && !asked->answers.borders)
        desk_fact(table, "replay", INK_FAINT, "no answers were captured");
    else
        desk_fact(table, "replay", wrong_count ? INK_RED : INK_GREEN, "differs for %zu of them",
                  wrong_count);

    const camera *const eye = &self->ground.base.eye;
    for (size_t i = 0; i < wrong_count && i < MOST_RINGS; i++)
        sketch_ring(&table->page, camera_spot(eye, agents_of(self)[wrong[i]]), 8, 2, INK_RED);
}

static void draw_inactive_sites(const board *ground, sketch *page)
{
    for (size_t id = 0; id < board_site_count(ground); id++)
        if (!board_site(ground, id)->is_active)
            sketch_ring(page, camera_spot(&ground->base.eye, board_site(ground, id)->at), 3, 1,
                        INK_FAINT);
}

static void draw_claim(const board *ground, vf_point from, uint32_t id, ink colour)
{
    sketch *const page = &ground->base.table->page;
    const spot to = camera_spot(&ground->base.eye, board_site(ground, id)->at);
    char name[16];
    snprintf(name, sizeof name, "%u", id);
    sketch_line(page, camera_spot(&ground->base.eye, from), to, 2, colour);
    sketch_pin(page, to, 4.5, colour);
    sketch_tag(page, (spot){to.x, to.y - 18}, colour, name);
}

static void show_game_answer(const inspection *self, desk *table)
{
    const vf_exchange *const asked = &self->frame.exchange;
    const size_t each = answers_each(asked), first = (size_t)self->picked * each;
    const uint32_t *const given = asked->answers.regions;
    const uint32_t *const replayed = self->again.regions.items;
    if (((const uint32_t *)self->agent_colours.items)[self->picked] != WRONG_REGION) return;

    size_t at = first;
    while (given && at < first + each && given[at] == replayed[at]) at++;
    if (!given || at == first + each)
        desk_fact(table, "the game had", INK_RED, "another distance");
    else
        desk_fact(table, "the game had", INK_RED, "site %d at rank %zu, for site %d",
                  (int32_t)given[at], at - first + 1, (int32_t)replayed[at]);
}

static void show_ruling(const inspection *self, desk *table)
{
    const board *const ground = &self->ground;
    const verdict *const ruling = &self->ruling;
    const spot at = camera_spot(&ground->base.eye, ruling->agent);
    desk_fact(table, "", INK_GOLD, "Agent %u", (uint32_t)self->picked);
    desk_fact(table, "at", INK_TEXT, "%s", board_point_text(ground, ruling->agent).string);
    if (ground->options.warp.amplitude > 0)
        desk_fact(table, "moved to", INK_TEXT, "%s",
                  board_point_text(ground, ruling->moved).string);
    if (ruling->winner == VF_NO_REGION)
        desk_fact(table, "winner", INK_TEXT, "none");
    else
        desk_fact(table, "winner", INK_GREEN, "site %u, at %.7g", ruling->winner,
                  ruling->winning_distance);
    if (ruling->runner_up != VF_NO_REGION)
        desk_fact(table, "runner-up", INK_SKY, "site %u, at %.7g%s", ruling->runner_up,
                  ruling->runner_up_distance,
                  ruling->is_runner_up_in_reach ? "" : ", out of reach");
    show_game_answer(self, table);

    for (size_t i = 0; i < ruling->loser_count; i++) {
        const loser each = ruling->losers[i];
        desk_fact(table, "lost", INK_GOLD, "site %u, at %.7g: %s", each.site, each.distance,
                  loss_texts[each.cause]);
        draw_claim(ground, ruling->agent, each.site, INK_GOLD);
    }
    if (ruling->runner_up != VF_NO_REGION)
        draw_claim(ground, ruling->moved, ruling->runner_up, INK_SKY);
    if (ruling->winner != VF_NO_REGION)
        draw_claim(ground, ruling->moved, ruling->winner, INK_GREEN);

    const spot moved = camera_spot(&ground->base.eye, ruling->moved);
    sketch_ring(&table->page, at, self->frame.exchange.query.reach * ground->base.eye.zoom, 1,
                INK_TEXT);
    sketch_line(&table->page, at, moved, 2, INK_WHITE);
    sketch_pin(&table->page, moved, 3, INK_WHITE);
    sketch_pin(&table->page, at, 5, INK_WHITE);
}

static bool show(void *state)
{
    inspection *const self = state;
    board *const ground = &self->ground;
    desk *const table = ground->base.table;
    if (!board_show_ground(ground) || !run_replay(self, table)) return false;
    if (self->shows_agents)
        table->layers.agents =
            (agent_layer){agents_of(self), self->agent_colours.items, agent_count(self),
                          self->revision, ground->options.bounds};
    show_summary(self, table);
    if (ground->shown.sites) draw_inactive_sites(ground, &table->page);

    const bool has_pick = self->picked != NOBODY && (size_t)self->picked < agent_count(self);
    board_draw_sites(ground);
    if (!has_pick) return board_show_pointed_region(ground);
    if (scene_is_due(&ground->base, &self->ruling_revision) &&
        judge(table->context, ground->diagram, &self->frame, (uint32_t)self->picked,
              &self->ruling) != VF_OK)
        return false;
    show_ruling(self, table);
    return true;
}

static void close_scene(void *state)
{
    inspection *const self = state;
    list_free(&self->agent_colours);
    replay_free(&self->again);
    vf_capture_destroy(self->capture);
    board_close(&self->ground);
}

const scene_kind capture_scene = {
    .name = "capture",
    .hint = "Click an agent to see why it gets its answer. Red ones differ on replay. Pause holds "
            "a frame.",
    .size = sizeof(inspection),
    .documents = 1u << DOCUMENT_CAPTURE,
    .start = start,
    .load = load,
    .controls = controls,
    .point = point,
    .show = show,
    .close = close_scene,
};
