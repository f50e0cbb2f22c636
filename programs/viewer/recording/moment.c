// Finds the call to show, and gathers its agents and its diagram.
#include "io/number.h"
#include "viewer/recording/player.h"

#include <stdio.h>
#include <string.h>

const vf_recorded_object *player_object(const player *self, uint32_t id)
{
    const vf_recorded_world *const world = &self->now.world;
    for (size_t i = 0; i < world->object_count; i++)
        if (world->objects[i].id == id) return &world->objects[i];
    return NULL;
}

static const vf_point *agents_of(const vf_recorded_call *call)
{
    return (const vf_point *)(call->moved ? call->crowd.positions.first
                                          : call->exchange.query.agents.xy);
}

bool position_in(const vf_recorded_call *call, uint32_t agent, vf_point *position)
{
    const uint8_t *const active = call->crowd.active.first;
    if (!agents_of(call) || agent >= call->count || (active && !active[agent])) return false;
    *position = agents_of(call)[agent];
    return true;
}

const char *player_name(const player *self, uint32_t agent)
{
    const moment *const now = &self->now;
    const char *const name = app_recorded_name(&now->world, VF_NAME_AGENT, agent);
    const char *const site_name = app_recorded_name(&now->world, VF_NAME_SITE, agent);
    if (now->is_of_routes) return NULL;
    return now->are_units && site_name && (!name || app_is_among_sites(&now->call)) ? site_name
                                                                                    : name;
}

agent_title player_short_title(const player *self, uint32_t agent)
{
    const char *const name = player_name(self, agent), *const noun = self->now.is_of_routes
                                                                         ? "route"
                                                                         : "agent";
    agent_title title;
    snprintf(title.string, sizeof title.string, name ? "%s (%u)" : "%s %u",
             io_excerpt_of(io_text_of(name ? name : noun)).string, agent);
    return title;
}

agent_title player_title(const player *self, uint32_t agent)
{
    const site_editor *const editor = &self->editor;
    agent_title title = player_short_title(self, agent);
    const size_t length = strlen(title.string);
    if (self->now.are_units && editor_has_teams(editor) && editor_is_active(editor, agent))
        snprintf(title.string + length, sizeof title.string - length, ", team %s",
                 editor_team_name(editor, editor_site(editor, agent)->team).string);
    return title;
}

float player_radius(const player *self, uint32_t agent)
{
    const vf_crowd *const crowd = &self->now.call.crowd;
    return crowd->radii.first ? crowd->radii.first[agent] : crowd->radius;
}

// The user's call, or else the last crowd's step, or else the last call with agents or routes.
static size_t choose_call(const player *self)
{
    const vf_recording *const recording = player_tape(self)->recording;
    const size_t count = vf_recording_frame(recording, self->frame).call_count;
    size_t chosen =
        self->has_focus ? tape_find_call(player_tape(self), self->frame, self->focus) : SIZE_MAX;
    if (chosen != SIZE_MAX) return chosen;

    int best = 0;
    chosen = 0;
    for (size_t index = 0; index < count; index++) {
        const vf_recorded_call call = vf_recording_call(recording, self->frame, index);
        const int interest = call.moved ? 3
                             : call.exchange.query.agents.count > 0
                                 ? 2
                                 : call.kind == VF_CALL_FIND_ROUTES;
        if (interest < best) continue;
        best = interest;
        chosen = index;
    }
    return chosen;
}

// A call with no diagram of its own takes one whose sites may be its agents.
static void find_objects(player *self)
{
    moment *const now = &self->now;
    const vf_recorded_object *const own =
        player_object(self, now->call.map ? now->call.map : now->call.object);
    for (size_t i = now->world.object_count; i-- > 0;) {
        const vf_recorded_object *const each = &now->world.objects[i];
        const bool fits = now->diagram && now->diagram->sites.count == now->call.count;
        if (each->diagram && (each->id == now->call.object || !(now->is_of_diagram || fits))) {
            now->diagram = each;
            now->is_of_diagram = each->id == now->call.object;
        }
        if (each->map && !each->flood && (!own || !own->map || own->map == each->map))
            now->map = each;
    }
}

static void find_agents(player *self)
{
    moment *const now = &self->now;
    const vf_recorded_call *const call = &now->call;
    const bool matches = now->diagram && now->diagram->sites.count == call->count;
    now->agents = agents_of(call);
    now->active = call->crowd.active.first;
    now->are_units = matches && (app_is_among_sites(call) || (now->agents && !now->is_of_diagram));
    now->is_of_routes = call->kind == VF_CALL_FIND_ROUTES;
    if (now->are_units && app_is_among_sites(call)) {
        now->agents = (const vf_point *)now->diagram->sites.xy;
        now->active = now->diagram->roster.active.first;
        now->call.exchange.query.agents = now->diagram->sites;
    } else if (now->is_of_routes) {
        vf_point *const starts = LIST_RESIZE(self->starts, vf_point, call->count);
        for (size_t i = 0; i < call->count; i++) {
            vf_route_query query;
            vf_recording_route(player_tape(self)->recording, self->frame, now->index, i, &query);
            starts[i] = query.from;
        }
        now->agents = starts;
    }
    now->count = now->agents ? call->count : 0;
}

static void take_sites(player *self)
{
    site_editor *const editor = &self->editor;
    const moment *const now = &self->now;
    const vf_recorded_object diagram = now->diagram ? *now->diagram : (vf_recorded_object){0};
    const uint8_t *const teams = diagram.roster.teams.first, *const active =
                                                                 diagram.roster.active.first;
    site *const sites = LIST_RESIZE(editor->sites, site, diagram.sites.count);
    load_info loaded = {0};
    list_assign(&editor->names, "", 1);
    for (uint32_t id = 0; id < diagram.sites.count; id++) {
        const char *const name = now->are_units ? player_name(self, id)
                                                : app_recorded_name(&now->world, VF_NAME_SITE, id);
        sites[id] = (site){((const vf_point *)diagram.sites.xy)[id], teams ? teams[id] : 0,
                           !active || active[id], 0, name ? editor->names.size : 0};
        if (sites[id].is_active) loaded.teams |= 1u << sites[id].team;
        const io_excerpt text = io_excerpt_of(io_text_of(name ? name : ""));
        if (name)
            memcpy(list_grow(&editor->names, strlen(text.string) + 1), text.string,
                   strlen(text.string) + 1);
    }
    for (uint32_t team = 0; team < VF_MAX_TEAMS; team++) {
        const char *const name = app_recorded_name(&now->world, VF_NAME_TEAM, team);
        if (name) loaded.team_names[team] = io_excerpt_of(io_text_of(name));
    }
    if (loaded.teams == 1 && !loaded.team_names[0].string[0]) loaded.teams = 0;
    list_assign(&editor->loaded, &loaded, sizeof loaded);
    editor->colours.size = 0;
    editor->radii = diagram.roster.radii;
    editor->sizes = diagram.roster.sizes;
    if (now->diagram) editor->options = diagram.options;
    if (now->call.kind == VF_CALL_NEAREST || now->call.kind == VF_CALL_WITHIN)
        editor->options.warp.amplitude = 0; // Nearby queries ignore the warp.
}

// With neither a map nor a diagram, the world grows to hold every agent that has been shown.
static void frame_world(player *self)
{
    const moment *const now = &self->now;
    vf_rect *const world = &self->editor.base.cam.world;
    if (now->map) {
        const vf_map_options shape = now->map->shape;
        *world = (vf_rect){shape.origin.x, shape.origin.y,
                           shape.origin.x + (float)shape.width * shape.cell_size,
                           shape.origin.y + (float)shape.height * shape.cell_size};
    } else if (now->diagram) {
        *world = now->diagram->options.bounds;
    }
    for (uint32_t agent = 0; !now->map && !now->diagram && agent < now->count; agent++) {
        const vf_point at = now->agents[agent];
        if (!player_has_agent(self, agent) || !io_is_coordinate(at.x) || !io_is_coordinate(at.y))
            continue;
        const float margin =
            fmaxf(4 * player_radius(self, agent), 1e-3f * (1 + fabsf(at.x) + fabsf(at.y)));
        const vf_rect own = {at.x - margin, at.y - margin, at.x + margin, at.y + margin};
        *world = self->has_world
                     ? (vf_rect){fminf(world->min_x, own.min_x), fminf(world->min_y, own.min_y),
                                 fmaxf(world->max_x, own.max_x), fmaxf(world->max_y, own.max_y)}
                     : own;
        self->has_world = true;
    }
    camera_frame(&self->editor.base.cam, self->editor.base.cam.view);
}

static bool replay_call(player *self)
{
    const moment *const now = &self->now;
    scene_host *const host = self->editor.base.host;
    const vf_recorded_object *const own = player_object(self, now->call.object);
    self->again.wrong_agents.size = self->again.regions.size = 0;
    self->again.has_compared = false;
    if (now->count == 0) return true;
    if (now->call.moved)
        return replay_step(&self->again, host, player_tape(self)->context, now->world.crowd,
                           &now->call);
    if (now->call.kind == VF_CALL_FLOOD_LOCATE && own && own->flood)
        return replay_flow(&self->again, host, own->flood, &now->call);
    if (!now->is_of_diagram || now->call.kind == VF_CALL_WITHIN) return true;
    return editor_update_diagram(&self->editor) &&
           replay_query(&self->again, host, self->editor.diagram,
                        now->call.map && now->map ? now->map->map : NULL, &now->call.exchange);
}

// Units have their teams' colours. Other agents have their regions', or their floods'.
static uint32_t colour_of(const player *self, uint32_t agent)
{
    const site_editor *const editor = &self->editor;
    const vf_recorded_call *const call = &self->now.call;
    const uint16_t *const floods = call->crowd.flood_ids.first;
    if (self->now.are_units && editor_has_teams(editor)) return editor_site(editor, agent)->team;
    if (self->again.regions.size == 0)
        return floods && floods[agent] < self->now.world.crowd.flood_count ? floods[agent] + 1u : 0;
    const uint32_t region =
        ((const uint32_t *)self->again.regions.items)[agent * answers_each(&call->exchange)];
    return self->now.is_of_diagram && editor_has_teams(editor) && region < editor_site_count(editor)
               ? editor_site(editor, region)->team
               : region;
}

static void colour_agents(player *self)
{
    const uint32_t *const wrong = self->again.wrong_agents.items;
    self->dots.size = self->colours.size = 0;
    for (uint32_t agent = 0, next = 0; agent < self->now.count; agent++) {
        const bool is_wrong =
            next < LIST_COUNT(self->again.wrong_agents, uint32_t) && wrong[next] == agent;
        next += is_wrong;
        if (!player_has_agent(self, agent)) continue;
        LIST_PUSH(self->dots, vf_point) = self->now.agents[agent];
        LIST_PUSH(self->colours, uint32_t) = is_wrong ? WRONG_REGION : colour_of(self, agent);
    }
}

bool player_update(player *self)
{
    if (self->revision == self->editor.base.revision) return true;
    vf_recording *const recording = player_tape(self)->recording;
    const bool was_of_routes = self->now.is_of_routes;
    moment *const now = &self->now;
    *now = (moment){.index = choose_call(self)};
    const vf_recorded_call call = vf_recording_call(recording, self->frame, now->index);
    const bool is_there = vf_recording_frame(recording, self->frame).call_count > 0;
    const bool asks = call.exchange.query.allows_zeros || call.kind >= VF_CALL_FIND_ROUTES;
    if (vf_recording_seek(recording, self->frame, now->index + (is_there && !asks), &now->world) !=
        VF_OK)
        return false;
    now->call = call;
    find_objects(self);
    find_agents(self);
    if (now->is_of_routes != was_of_routes && !self->must_centre) self->picked = NOBODY;
    take_sites(self);
    frame_world(self);
    if (!replay_call(self)) return false;
    colour_agents(self);
    self->revision = self->editor.base.revision;
    return true;
}
