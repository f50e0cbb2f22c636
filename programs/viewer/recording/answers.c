// Shows why an agent got its answer from a diagram.
#include "viewer/recording/player.h"

#include <stdio.h>

enum {
    MAX_LINES = 200
};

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

static void show_game_answer(const player *self, scene_host *host)
{
    const vf_exchange *const asked = &self->now.call.exchange;
    const size_t each = answers_each(asked), first = (size_t)self->picked * each;
    const uint32_t *const given = asked->answers.regions;
    const uint32_t *const replayed = self->again.regions.items;
    if (!replay_is_wrong(&self->again, self->picked)) return;

    size_t at = first;
    while (given && at < first + each && given[at] == replayed[at]) at++;
    if (!given || at == first + each)
        host_add_fact(host, "the game had", COLOUR_RED, "another distance");
    else
        host_add_fact(host, "the game had", COLOUR_RED, "site %d at rank %zu, for site %d",
                      (int32_t)given[at], at - first + 1, (int32_t)replayed[at]);
}

static void show_explanation(const player *self, scene_host *host)
{
    const site_editor *const editor = &self->editor;
    const explanation *const why = &self->why;
    const screen_point at = camera_to_screen(&editor->base.cam, why->agent);
    if (editor->options.warp.amplitude > 0)
        host_add_fact(host, "moved to", COLOUR_TEXT, "%s",
                      editor_point_text(editor, why->moved).string);
    if (self->now.call.exchange.query.reaches.first)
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

static void show_within(const player *self, scene_host *host)
{
    const vf_recorded_call *const call = &self->now.call;
    const vf_point at = self->now.agents[self->picked];
    size_t first = 0, count = call->counts ? call->counts[self->picked] : 0;
    for (size_t agent = 0; call->counts && agent < self->picked; agent++)
        first += call->counts[agent];
    for (size_t i = first; call->within && i < first + count && i < first + MAX_LINES; i++)
        if (call->within[i] < editor_site_count(&self->editor))
            draw_link_to_site(&self->editor, at, call->within[i], COLOUR_GREEN);

    for (size_t i = 0; i < call->pair_count; i++) {
        const vf_site_pair pair = call->pairs[i];
        const uint32_t other = pair.a == self->picked   ? pair.b
                               : pair.b == self->picked ? pair.a
                                                        : NOBODY;
        if (other < editor_site_count(&self->editor) && count++ < MAX_LINES)
            draw_link_to_site(&self->editor, at, other, COLOUR_GREEN);
    }
    if (call->counts || call->pairs)
        host_add_fact(host, "within reach", COLOUR_GREEN, "%zu sites", count);
}

bool answers_explain(player *self)
{
    const moment *const now = &self->now;
    scene_host *const host = self->editor.base.host;
    if (now->call.kind == VF_CALL_WITHIN) {
        show_within(self, host);
        return true;
    }
    const question asked = {now->diagram->sites, now->diagram->roster, now->call.exchange,
                            now->call.map && now->map ? now->map->map : NULL};
    if (scene_needs_update(&self->editor.base, &self->why_revision) &&
        explain_answer(host->context, self->editor.diagram, &asked, self->picked, &self->why) !=
            VF_OK) {
        self->why_revision = 0;
        return false;
    }
    show_explanation(self, host);
    return true;
}
