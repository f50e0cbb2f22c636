// Shows routes, and why an agent of a crowd moved as it did.
#include "viewer/recording/player.h"

#include <stdlib.h>

enum {
    TRAIL_FRAMES = 200,
    ROUTE_MEMORY = 1000, // How many frames back an agent's route is looked for.
    MAX_NAMED = 6,       // Of the neighbours and walls that hold an agent, or that push it.
};

// A push of less than this part of an agent's own drive is not worth naming.
static const float least_push = 0.02f;

static void draw_route(const player *self, const vf_route *route, double width, rgba colour)
{
    for (uint32_t i = 1; i < route->count; i++)
        overlay_line(&self->editor.base.host->shapes, player_to_screen(self, route->points[i - 1]),
                     player_to_screen(self, route->points[i]), width,
                     route->links && route->links[i - 1] != VF_NO_LINK ? COLOUR_LINK : colour);
}

void moves_draw_routes(const player *self)
{
    const vf_recording *const recording = player_tape(self)->recording;
    for (size_t index = 0; index < vf_recording_frame(recording, self->frame).call_count; index++) {
        const vf_recorded_call call = vf_recording_call(recording, self->frame, index);
        for (size_t i = 0; call.kind == VF_CALL_FIND_ROUTES && i < call.count; i++) {
            const vf_route route = vf_recording_route(recording, self->frame, index, i, NULL);
            draw_route(self, &route, 1, faded(COLOUR_SKY, index == self->now.index ? 0.9 : 0.4));
        }
    }
}

static void show_route(const player *self, size_t frame, size_t call, size_t index)
{
    scene_host *const host = self->editor.base.host;
    vf_route_query query;
    const vf_route route =
        vf_recording_route(player_tape(self)->recording, frame, call, index, &query);
    draw_route(self, &route, 2.5, COLOUR_SKY);
    overlay_marker(&host->shapes, player_to_screen(self, query.to), 4.5, COLOUR_SKY);
    host_add_fact(host, "route", COLOUR_SKY, "to %s, asked in frame %llu",
                  editor_point_text(&self->editor, query.to).string,
                  (unsigned long long)tape_number(player_tape(self), frame));
    if (route.outcome == VF_OUTCOME_FOUND)
        host_add_fact(host, "found", COLOUR_SKY, "%u waypoints, %.5g long, with a clearance of %g",
                      route.count, route.length, route.clearance);
    else
        host_add_fact(host, "not found", COLOUR_RED, "%s", vf_outcome_text(route.outcome));
}

// Where the picked agent was in an earlier frame, in the same call of the game's.
static bool position_then(const player *self, call_key key, size_t frame, vf_point *position)
{
    const tape *const source = player_tape(self);
    const vf_recorded_call call =
        vf_recording_call(source->recording, frame, tape_find_call(source, frame, key));
    return position_in(&call, self->picked, position);
}

// Shows the frame's last route from a disc, and returns whether it has one.
static bool show_route_from(const player *self, size_t frame, vf_point centre, float radius)
{
    const vf_recording *const recording = player_tape(self)->recording;
    for (size_t index = vf_recording_frame(recording, frame).call_count; index-- > 0;) {
        const vf_recorded_call call = vf_recording_call(recording, frame, index);
        for (size_t i = call.kind == VF_CALL_FIND_ROUTES ? call.count : 0; i-- > 0;) {
            vf_route_query query;
            const vf_route route = vf_recording_route(recording, frame, index, i, &query);
            if (route.outcome == VF_OUTCOME_SEARCHING ||
                !(hypotf(query.from.x - centre.x, query.from.y - centre.y) <= radius))
                continue;
            show_route(self, frame, index, i);
            return true;
        }
    }
    return false;
}

// A search is not told whose route it finds, so an agent's is the last that began where it stood.
static void show_past(const player *self)
{
    const call_key key = tape_key_of(player_tape(self), self->frame, self->now.index);
    vf_point later = self->now.agents[self->picked];
    bool has_route = false;
    for (size_t age = 0; age <= self->frame && age < (has_route ? TRAIL_FRAMES : ROUTE_MEMORY);
         age++) {
        vf_point at;
        if (!position_then(self, key, self->frame - age, &at)) continue;
        if (age < TRAIL_FRAMES)
            overlay_line(&self->editor.base.host->shapes, player_to_screen(self, at),
                         player_to_screen(self, later), 1.5,
                         faded(COLOUR_WHITE, 0.6 * (1 - (double)age / TRAIL_FRAMES)));
        later = at;
        has_route = has_route ||
                    show_route_from(self, self->frame - age, at, player_radius(self, self->picked));
    }
}

const vf_recorded_object *moves_flood(const player *self)
{
    const vf_crowd *const crowd = &self->now.world.crowd;
    const vf_recorded_object *const own = player_object(self, self->now.call.object);
    if (own && own->flood) return own;
    if (!self->now.call.moved || !player_has_agent(self, self->picked)) return NULL;

    const uint16_t *const ids = crowd->flood_ids.first;
    const size_t id = ids ? ids[self->picked] : 0;
    for (size_t i = 0; id < crowd->flood_count && i < self->now.world.object_count; i++)
        if (self->now.world.objects[i].flood == crowd->floods[id])
            return &self->now.world.objects[i];
    return NULL;
}

// A step is far shorter than an agent, so a move at top speed is drawn as three radii.
static void draw_move(const player *self, vf_point move, rgba colour)
{
    const vf_recorded_call *const call = &self->now.call;
    const float speed =
        call->crowd.speeds.first ? call->crowd.speeds.first[self->picked] : call->crowd.speed;
    const float scale = 3 * player_radius(self, self->picked) / (speed * call->step);
    if (!isfinite(scale)) return;
    const vf_point at = self->now.agents[self->picked];
    const screen_point head =
        player_to_screen(self, (vf_point){at.x + scale * move.x, at.y + scale * move.y});
    overlay_line(&self->editor.base.host->shapes, player_to_screen(self, at), head, 2.5, colour);
    overlay_marker(&self->editor.base.host->shapes, head, 3, colour);
}

// A side is drawn where the agent's rim would stop.
static void draw_influence(const player *self, const vf_influence *each, rgba colour)
{
    overlay *const shapes = &self->editor.base.host->shapes;
    const screen_point other = player_to_screen(self, each->point);
    if (each->agent == VF_NO_REGION)
        overlay_marker(shapes, other, 3.5, colour);
    else
        overlay_ring(shapes, other, player_radius(self, each->agent) * self->editor.base.cam.zoom,
                     2, colour);
    if (!each->holds) return;

    const float radius = player_radius(self, self->picked), reach = radius + each->room;
    const vf_point at = self->now.agents[self->picked], normal = each->normal;
    const vf_point middle = {at.x + reach * normal.x, at.y + reach * normal.y};
    overlay_line(shapes,
                 player_to_screen(
                     self, (vf_point){middle.x - radius * normal.y, middle.y + radius * normal.x}),
                 player_to_screen(
                     self, (vf_point){middle.x + radius * normal.y, middle.y - radius * normal.x}),
                 2, colour);
}

static float strength_of(const vf_influence *each)
{
    return hypotf(each->push.x, each->push.y);
}

// Those that hold come first, and then the strongest.
static int compare_influences(const void *a, const void *b)
{
    const vf_influence *const first = a, *const second = b;
    if (first->holds != second->holds) return second->holds - first->holds;
    return (strength_of(first) < strength_of(second)) - (strength_of(first) > strength_of(second));
}

static void show_influences(const player *self, vf_influence *influences, size_t count)
{
    scene_host *const host = self->editor.base.host;
    if (count > 0) qsort(influences, count, sizeof *influences, compare_influences);
    size_t shown = 0;
    for (; shown < count &&
           (influences[shown].holds || strength_of(&influences[shown]) >= least_push);
         shown++) {
        const vf_influence *const each = &influences[shown];
        const rgba colour = each->holds ? COLOUR_RED : COLOUR_GOLD;
        draw_influence(self, each, colour);
        if (shown < MAX_NAMED)
            host_add_fact(host, each->holds ? "held by" : "pushed by", colour, "%s",
                          each->agent == VF_NO_REGION
                              ? "a wall"
                              : player_short_title(self, each->agent).string);
    }
    if (shown > MAX_NAMED)
        host_add_fact(host, "and by", COLOUR_GOLD, "%zu more", shown - MAX_NAMED);
}

static bool explain_step(player *self)
{
    static const char *const motives[] = {[VF_MOTIVE_IDLE] = "nothing: it is idle",
                                          [VF_MOTIVE_INACTIVE] = "nothing: it is inactive",
                                          [VF_MOTIVE_HOLDING] = "to hold its ground",
                                          [VF_MOTIVE_GOAL] = "its goal",
                                          [VF_MOTIVE_WANTED] = "the game's velocity",
                                          [VF_MOTIVE_FLOOD] = "to follow its flood",
                                          [VF_MOTIVE_IN_WALL] = "to get out of a wall"};
    scene_host *const host = self->editor.base.host;
    const vf_recorded_call *const call = &self->now.call;
    vf_explanation why;
    vf_influence *influences = NULL;
    size_t count = 0;
    for (int pass = 0; pass < 2; pass++) {
        if (vf_crowd_explain(player_tape(self)->context, &self->now.world.crowd, call->time,
                             call->step, self->picked, &why, influences, count, &count) != VF_OK)
            return false;
        influences = LIST_RESIZE(self->influences, vf_influence, count);
    }
    const vf_point at = self->now.agents[self->picked], moved = call->moved[self->picked];
    const vf_point move = {moved.x - at.x, moved.y - at.y};
    host_add_fact(host, "wants", COLOUR_GREEN, "%s", motives[why.motive]);
    if (why.motive == VF_MOTIVE_GOAL) {
        host_add_fact(host, "goal", COLOUR_GREEN, "%s",
                      editor_point_text(&self->editor, why.aim).string);
        overlay_line(&host->shapes, player_to_screen(self, at), player_to_screen(self, why.aim), 1,
                     COLOUR_GREEN);
        overlay_marker(&host->shapes, player_to_screen(self, why.aim), 4, COLOUR_GREEN);
    }
    if (moves_flood(self)) map_show_flow(self, moves_flood(self), at);
    show_past(self);
    host_add_fact(host, "speed", COLOUR_TEXT, "%.3g, wanting %.3g",
                  hypotf(move.x, move.y) / call->step,
                  hypotf(why.preferred.x, why.preferred.y) / call->step);
    if (why.moved.x != moved.x || why.moved.y != moved.y)
        host_add_fact(host, "the game had", COLOUR_RED, "%s, for %s",
                      editor_point_text(&self->editor, moved).string,
                      editor_point_text(&self->editor, why.moved).string);
    show_influences(self, influences, count);
    draw_move(self, why.preferred, COLOUR_GREEN);
    draw_move(self, move, COLOUR_WHITE);
    return true;
}

bool moves_explain(player *self)
{
    if (self->now.call.moved) return explain_step(self);
    if (self->now.is_of_routes) {
        show_route(self, self->frame, self->now.index, self->picked);
    } else if (moves_flood(self)) {
        map_show_flow(self, moves_flood(self), self->now.agents[self->picked]);
        show_past(self);
    }
    return true;
}
