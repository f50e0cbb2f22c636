// Shows routes, and why an agent of a crowd moved as it did.
#include "viewer/recording/player.h"

#include <stdlib.h>

enum {
    TRAIL_FRAMES = 200,
    ROUTE_MEMORY = 1000, // How many frames back an agent's route is looked for.
    MAX_NAMED = 6,       // Of the neighbours and walls that hold an agent, or that push it.
};

typedef struct route_place {
    size_t frame, call, index;
} route_place;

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

static void show_route(const player *self, route_place place)
{
    scene_host *const host = self->editor.base.host;
    vf_route_query query;
    const vf_route route = vf_recording_route(player_tape(self)->recording, place.frame, place.call,
                                              place.index, &query);
    draw_route(self, &route, 2.5, COLOUR_SKY);
    overlay_marker(&host->shapes, player_to_screen(self, query.to), 4.5, COLOUR_SKY);
    host_add_fact(host, "route", COLOUR_SKY, "to %s, asked in frame %llu",
                  editor_point_text(&self->editor, query.to).string,
                  (unsigned long long)tape_number(player_tape(self), place.frame));
    if (route.outcome == VF_OUTCOME_FOUND)
        host_add_fact(host, "found", COLOUR_SKY, "%u waypoints, %.5g long, with a clearance of %g",
                      route.count, route.length, route.clearance);
    else
        host_add_fact(host, "not found", COLOUR_RED, "%s", vf_outcome_text(route.outcome));
}

static bool are_same(vf_point a, vf_point b)
{
    return a.x == b.x && a.y == b.y;
}

// Finds the last route from a point among the calls of `place->frame` from `first` up to `end`.
static bool find_route(const player *self, vf_point from, size_t first, size_t end,
                       route_place *place)
{
    const vf_recording *const recording = player_tape(self)->recording;
    for (size_t call = end; call-- > first;) {
        const vf_recorded_call asked = vf_recording_call(recording, place->frame, call);
        for (size_t i = asked.kind == VF_CALL_FIND_ROUTES ? asked.count : 0; i-- > 0;) {
            vf_route_query query;
            vf_recording_route(recording, place->frame, call, i, &query);
            if (!are_same(query.from, from)) continue;
            *place = (route_place){place->frame, call, i};
            return true;
        }
    }
    return false;
}

// Of a frame's calls, those that have been made by the moment that is shown.
static size_t calls_made(const player *self, size_t frame)
{
    return frame == self->frame
               ? self->now.index
               : vf_recording_frame(player_tape(self)->recording, frame).call_count;
}

// A search in slices goes on in later frames, while its agent walks away from the start.
static route_place last_slice(const player *self, vf_point from, route_place place)
{
    const vf_recording *const recording = player_tape(self)->recording;
    for (route_place next = place;
         ++next.frame <= self->frame &&
         vf_recording_route(recording, place.frame, place.call, place.index, NULL).outcome ==
             VF_OUTCOME_SEARCHING;)
        if (find_route(self, from, 0, calls_made(self, next.frame), &next)) place = next;
    return place;
}

static bool is_shared(const player *self, const vf_recorded_call *step, const vf_point *positions)
{
    const uint8_t *const active = step->crowd.active.first;
    for (size_t other = 0; other < step->count; other++)
        if (other != self->picked && (!active || active[other]) &&
            are_same(positions[other], positions[self->picked]))
            return true;
    return false;
}

// A search is not told whose route it finds. So an agent's is one that began exactly where it then
// stood, and where no other did. Returns whether the frame of that step has a route from there.
static bool show_route_beside(const player *self, size_t frame, size_t index)
{
    const vf_recorded_call step = vf_recording_call(player_tape(self)->recording, frame, index);
    const vf_point *positions = step.moved;
    route_place place = {.frame = frame};
    if (!find_route(self, positions[self->picked], index, calls_made(self, frame), &place)) {
        positions = (const vf_point *)step.crowd.positions.first;
        if (!find_route(self, positions[self->picked], 0, index, &place)) return false;
    }
    if (is_shared(self, &step, positions))
        host_add_fact(self->editor.base.host, "route", COLOUR_TEXT,
                      "unknown: another agent stood at its start");
    else
        show_route(self, last_slice(self, positions[self->picked], place));
    return true;
}

// The trail and the route. Before the agent was inactive or jumped, its index may be another
// unit's.
static void show_past(const player *self)
{
    const tape *const source = player_tape(self);
    const call_key key = tape_key_of(source, self->frame, self->now.index);
    vf_point later = self->now.call.moved[self->picked], at;
    bool has_route = false;
    for (size_t age = 0; age <= self->frame && age < (has_route ? TRAIL_FRAMES : ROUTE_MEMORY);
         age++) {
        const size_t frame = self->frame - age, index = tape_find_call(source, frame, key);
        if (index == SIZE_MAX) continue;
        const vf_recorded_call step = vf_recording_call(source->recording, frame, index);
        if (!position_in(&step, self->picked, &at)) break;
        const vf_point left = step.moved[self->picked];
        if (hypotf(left.x - later.x, left.y - later.y) > player_radius(self, self->picked)) break;
        if (age > 0 && age < TRAIL_FRAMES)
            overlay_line(&self->editor.base.host->shapes, player_to_screen(self, at),
                         player_to_screen(self, later), 1.5,
                         faded(COLOUR_WHITE, 0.6 * (1 - (double)age / TRAIL_FRAMES)));
        later = at;
        has_route = has_route || show_route_beside(self, frame, index);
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
    if (!are_same(why.moved, moved))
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
    if (self->now.is_of_routes)
        show_route(self, (route_place){self->frame, self->now.index, self->picked});
    else if (moves_flood(self))
        map_show_flow(self, moves_flood(self), self->now.agents[self->picked]);
    return true;
}
