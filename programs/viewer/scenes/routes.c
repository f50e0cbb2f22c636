// A route between two ends that the user drags, among towers or between walls.
#include "viewer/demo/demo.h"
#include "viewer/scenes/planner.h"

#include <math.h>
#include <stdio.h>

enum {
    START,
    GOAL,
    NO_END
};

enum {
    TOWERS,
    WALLS
};

static const double pick_radius = 12; // In points.

// Walls have only the first two.
static const char *const kind_names[] = {"shortest", "patrol", "safest",
                                         "cells",    "zoned",  "first leg"};
static const vf_route_kind kinds[] = {VF_ROUTE_SHORTEST, VF_ROUTE_PATROL, VF_ROUTE_SAFEST,
                                      VF_ROUTE_CELLS,    VF_ROUTE_ZONED,  VF_ROUTE_LEG};

// The route's settings. Towers and walls each have their own.
typedef struct route_settings {
    vf_rect bounds;
    vf_point ends[2];
    float radius;
    float wide; // A clearance that counts as plenty.
    int kind;
} route_settings;

typedef struct routes {
    site_editor towers;
    wall_map walls;
    int world, held_end;
    route_settings by_world[2];
    uint32_t seed;
    bool shows_roads, shows_zones;

    planner plans;
    uint64_t plans_revision, route_revision;
    vf_route route;
} routes;

static void start(void *state)
{
    routes *const self = state;
    editor_start(&self->towers, (editor_layers){.sites = true}, 0.22f);
    wall_map_start(&self->walls, &self->towers.base);
    self->shows_roads = true;
}

static void enter_world(routes *self)
{
    camera *const cam = &self->towers.base.cam;
    cam->is_placed &= cam->is_y_down == (self->world == WALLS);
    cam->is_y_down = self->towers.file.is_hidden = self->world == WALLS;
    self->walls.file.is_hidden = self->world == TOWERS;
    self->towers.base.frame = self->world == TOWERS ? &self->towers.frame : NULL;
    cam->world = self->by_world[self->world].bounds;
    scene_mark_changed(&self->towers.base);
}

// The ends start at the top left and the bottom right.
static void fit_settings(route_settings *settings, vf_rect bounds, float wide, bool is_y_down)
{
    const vf_point edge = {(bounds.max_x - bounds.min_x) / 12, (bounds.max_y - bounds.min_y) / 10};
    const float rows[] = {bounds.max_y - edge.y, bounds.min_y + edge.y};
    if (settings->wide == 0 || longer_side(bounds) != longer_side(settings->bounds))
        *settings = (route_settings){.ends = {{bounds.min_x + edge.x, rows[is_y_down]},
                                              {bounds.max_x - edge.x, rows[!is_y_down]}},
                                     .radius = wide * 3 / 8,
                                     .wide = wide,
                                     .kind = settings->kind};
    settings->bounds = bounds;
}

static bool load(void *state, const document *file)
{
    routes *const self = state;
    const bool is_first = !self->walls.cells.items;
    if ((is_first || file->kind == DOCUMENT_SITES) &&
        !editor_load(&self->towers, file, demo_random_sites, 260))
        return false;
    if (is_first || file->kind == DOCUMENT_MAP) {
        planner_free(&self->plans);
        wall_map_load(&self->walls, &self->towers.base.edits, file);
    }

    const vf_rect map = wall_map_bounds(&self->walls);
    fit_settings(&self->by_world[TOWERS], self->towers.options.bounds,
                 editor_spacing(&self->towers), false);
    fit_settings(&self->by_world[WALLS], map, longer_side(map) / 75, true);
    self->world = file->kind == DOCUMENT_MAP ? WALLS : TOWERS;
    enter_world(self);
    return true;
}

static void controls(void *state)
{
    static const char *const worlds[] = {"towers", "walls"};
    routes *const self = state;
    ui_heading("ROUTE");
    if (ui_choice('m', worlds, COUNT_OF(worlds), &self->world)) enter_world(self);

    route_settings *const settings = &self->by_world[self->world];
    const int kind_count = self->world == WALLS ? 2 : COUNT_OF(kinds);
    bool has_changed = ui_choice('k', kind_names, kind_count, &settings->kind);
    has_changed |= ui_slider("Unit's radius", 'u', (range){0, settings->wide, settings->wide / 32},
                             &settings->radius);
    if (ui_button("Other patrol", 'n')) {
        self->seed++;
        has_changed = true;
    }
    if (has_changed) self->route_revision = 0;

    if (self->world == WALLS) {
        wall_map_controls(&self->walls);
    } else {
        editor_edit_controls(&self->towers);
        editor_layer_controls(&self->towers);
        if (ui_switch("Zones", 'z', &self->shows_zones)) {
            self->towers.shown.regions = self->towers.shown.borders = self->shows_zones;
            scene_mark_changed(&self->towers.base);
        }
    }
    ui_switch("Clearance", 'c', &self->shows_roads);
}

static bool point(void *state, const event *input)
{
    routes *const self = state;
    scene *const base = &self->towers.base;
    vf_point *const ends = self->by_world[self->world].ends;
    if (input->kind == EVENT_PRESS) {
        self->held_end = NO_END;
        for (int end = START; end <= GOAL; end++)
            if (screen_distance(camera_to_screen(&base->cam, ends[end]), input->at) < pick_radius)
                self->held_end = end;
    }
    if (self->held_end != NO_END) {
        if (input->kind == EVENT_DRAG)
            ends[self->held_end] = camera_to_world(&base->cam, input->at);
        self->route_revision = 0;
        return true;
    }
    if (self->world == TOWERS) return editor_handle_pointer(&self->towers, input);
    if (input->kind != EVENT_PRESS) wall_map_paint(&self->walls, base, input);
    return true;
}

static bool update_plans(routes *self, scene_host *host)
{
    site_editor *const towers = &self->towers;
    if (!editor_update_diagram(towers)) return false;
    if (!scene_needs_update(&towers->base, &self->plans_revision)) return true;
    if (self->world == WALLS) return planner_use_walls(&self->plans, &self->walls, host);
    if (!planner_use_towers(&self->plans, towers)) return false;

    const size_t count = self->shows_zones ? editor_site_count(towers) : 0;
    uint32_t *const zones = LIST_RESIZE(towers->colours, uint32_t, count);
    for (uint32_t id = 0; id < count; id++) zones[id] = vf_network_zone(self->plans.network, id);
    return true;
}

static bool update_route(routes *self, scene_host *host)
{
    if (!scene_needs_update(&self->towers.base, &self->route_revision)) return true;
    const route_settings *const settings = &self->by_world[self->world];
    vf_route_query query = vf_route_query_default();
    query.from = settings->ends[START];
    query.to = settings->ends[GOAL];
    query.kind = kinds[settings->kind];
    query.clearance = is_chain(query.kind) ? 0 : settings->radius;
    query.seed = self->seed;
    query.snap = query.approach = true;
    return planner_find(&self->plans, host, &query, &self->route);
}

// Red where the unit does not fit, and from deep blue to pale as the clearance grows.
static rgba clearance_colour(const route_settings *settings, float clearance)
{
    if (clearance < settings->radius) return faded(COLOUR_RED, 0.75);
    const float share = fminf((clearance - settings->radius) / (0.5f * settings->wide), 1);
    return rgba_of(draw_mix((draw_rgb){44, 78, 150}, (draw_rgb){130, 245, 225}, share));
}

static void legend(void *state)
{
    routes *const self = state;
    const route_settings *const settings = &self->by_world[self->world];
    ui_swatch(COLOUR_GOLD, "route");
    if (self->world == WALLS)
        wall_map_legend();
    else
        editor_legend(state);
    if (!self->shows_roads) return;
    const float plenty = settings->radius + 0.5f * settings->wide;
    char low[48], high[48];
    snprintf(low, sizeof low, "clearance %.4g", settings->radius);
    snprintf(high, sizeof high, "%.4g or more", plenty);
    ui_swatch(COLOUR_RED, "too narrow for the unit");
    ui_ramp(
        (rgba[]){clearance_colour(settings, settings->radius), clearance_colour(settings, plenty)},
        2, low, high);
}

static void search(void *state, const char *query)
{
    if (((const routes *)state)->world == TOWERS) editor_search(state, query);
}

static void draw_roads(const routes *self, overlay *shapes)
{
    const camera *const cam = &self->towers.base.cam;
    const route_settings *const settings = &self->by_world[self->world];
    const vf_edge *const roads = self->plans.roads.items;
    const double width = fmin(settings->wide * cam->zoom / 6, 2);
    for (size_t i = 0; i < LIST_COUNT(self->plans.roads, vf_edge); i++)
        overlay_line(shapes, camera_to_screen(cam, roads[i].start),
                     camera_to_screen(cam, roads[i].end), width,
                     clearance_colour(settings, roads[i].clearance));
}

static void draw_clearance_discs(const site_editor *towers, double radius, overlay *shapes)
{
    for (size_t id = 0; radius > 2 && id < editor_site_count(towers); id++) {
        if (!editor_site(towers, id)->is_active) continue;
        const screen_point at = camera_to_screen(&towers->base.cam, editor_site(towers, id)->at);
        overlay_disc(shapes, at, radius, faded(COLOUR_RED, 0.13));
        overlay_ring(shapes, at, radius, 1, faded(COLOUR_RED, 0.3));
    }
}

static void draw_route(const routes *self, overlay *shapes, double width, rgba colour)
{
    const camera *const cam = &self->towers.base.cam;
    const vf_point *const points = self->route.points;
    for (uint32_t i = 1; i < self->route.count; i++)
        overlay_line(shapes, camera_to_screen(cam, points[i - 1]), camera_to_screen(cam, points[i]),
                     width, colour);
}

static void draw_end(overlay *shapes, screen_point at, double radius, rgba colour, const char *name)
{
    overlay_ring(shapes, at, radius, 1.5, colour);
    overlay_marker(shapes, at, 7, colour);
    overlay_tag(shapes, (screen_point){at.x, at.y - fmax(radius, 8) - 13}, colour, name);
}

static void show_route_facts(const routes *self, scene_host *host)
{
    const vf_route *const route = &self->route;
    const char *const kind = kind_names[self->by_world[self->world].kind];
    host_add_fact(host, "", COLOUR_GOLD, "Route: %s", kind);
    if (route->outcome != VF_OUTCOME_FOUND) {
        host_add_fact(host, "outcome", COLOUR_RED, "%s", vf_outcome_text(route->outcome));
        return;
    }
    host_add_fact(host, "length", COLOUR_TEXT, "%.6g", route->length);
    host_add_fact(host, "waypoints", COLOUR_TEXT, "%u", route->count);
    if (!route->regions) host_add_fact(host, "clearance", COLOUR_TEXT, "%.6g", route->clearance);
}

static bool show(void *state)
{
    routes *const self = state;
    site_editor *const towers = &self->towers;
    scene_host *const host = towers->base.host;
    overlay *const shapes = &host->shapes;
    if (!update_plans(self, host) || !update_route(self, host)) {
        self->plans_revision = self->route_revision = 0;
        return false;
    }
    const route_settings *const settings = &self->by_world[self->world];
    const double radius = settings->radius * towers->base.cam.zoom;
    if (self->world == WALLS)
        wall_map_show(&self->walls, &towers->base);
    else if (editor_show_diagram(towers))
        draw_clearance_discs(towers, radius, shapes);
    else
        return false;

    if (self->shows_roads) draw_roads(self, shapes);
    draw_route(self, shapes, 8, COLOUR_BACKGROUND);
    draw_route(self, shapes, 4,
               self->route.outcome == VF_OUTCOME_FOUND ? COLOUR_GOLD : COLOUR_FAINT);
    if (self->world == TOWERS) editor_draw_sites(towers);
    draw_end(shapes, camera_to_screen(&towers->base.cam, settings->ends[START]), radius,
             COLOUR_GREEN, "start");
    draw_end(shapes, camera_to_screen(&towers->base.cam, settings->ends[GOAL]), radius, COLOUR_GOLD,
             "goal");
    show_route_facts(self, host);
    return self->world == WALLS || editor_show_pointed_region(towers);
}

static void close_scene(void *state)
{
    routes *const self = state;
    planner_free(&self->plans);
    wall_map_free(&self->walls);
    editor_close(&self->towers);
}

const scene_kind routes_scene = {
    .name = "routes",
    .hint = "Drag the start, the goal or a tower, or paint walls. The unit does not fit along a "
            "red edge.",
    .size = sizeof(routes),
    .documents = 1u << DOCUMENT_SITES | 1u << DOCUMENT_MAP,
    .start = start,
    .load = load,
    .controls = controls,
    .point = point,
    .show = show,
    .save = scene_save,
    .search = search,
    .pick = editor_pick,
    .legend = legend,
    .close = close_scene,
};
