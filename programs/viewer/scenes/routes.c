// A route between two ends that the user drags, among towers or between walls.
#include "viewer/demo/demo.h"
#include "viewer/scenes/planner.h"

#include <math.h>

enum {
    START,
    GOAL,
    NO_END
};

enum {
    TOWERS,
    WALLS
};

static const double grip = 12; // In points.

// Walls have only the first two.
static const char *const kind_names[] = {"shortest", "patrol", "safest",
                                         "cells",    "zoned",  "first leg"};
static const vf_route_kind kinds[] = {VF_ROUTE_SHORTEST, VF_ROUTE_PATROL, VF_ROUTE_SAFEST,
                                      VF_ROUTE_CELLS,    VF_ROUTE_ZONED,  VF_ROUTE_LEG};

// What each of the two worlds keeps for itself.
typedef struct journey {
    vf_rect bounds;
    vf_point ends[2];
    float radius;
    float wide; // A clearance that counts as plenty.
    int kind;
} journey;

typedef struct routes {
    board towers;
    cave walls;
    int world, held_end;
    journey journeys[2];
    uint32_t seed;
    bool shows_roads, shows_zones;

    planner plans;
    uint64_t plans_revision, route_revision;
    vf_route route;
} routes;

static void start(void *state)
{
    routes *const self = state;
    board_start(&self->towers, (board_layers){.sites = true}, 0.22f);
    self->towers.base.past.edited[3] = &self->walls.cells;
    self->shows_roads = true;
}

static void enter_world(routes *self)
{
    camera *const eye = &self->towers.base.eye;
    eye->is_placed &= eye->is_y_down == (self->world == WALLS);
    eye->is_y_down = self->world == WALLS;
    eye->world = self->journeys[self->world].bounds;
    scene_revise(&self->towers.base);
}

// The ends start at the top left and the bottom right, clear of the card of facts.
static void fit_journey(journey *trip, vf_rect bounds, float wide, bool is_y_down)
{
    const vf_point edge = {(bounds.max_x - bounds.min_x) / 12, (bounds.max_y - bounds.min_y) / 10};
    const float rows[] = {bounds.max_y - edge.y, bounds.min_y + edge.y};
    if (trip->wide == 0 || longer_side(bounds) != longer_side(trip->bounds))
        *trip = (journey){.ends = {{bounds.min_x + edge.x, rows[is_y_down]},
                                   {bounds.max_x - edge.x, rows[!is_y_down]}},
                          .radius = wide * 3 / 8,
                          .wide = wide,
                          .kind = trip->kind};
    trip->bounds = bounds;
}

static bool load(void *state, const document *file)
{
    routes *const self = state;
    const bool is_first = !self->walls.cells.items;
    if ((is_first || file->kind == DOCUMENT_SITES) &&
        !board_load(&self->towers, file, setup_random_sites, 260))
        return false;
    if (is_first || file->kind == DOCUMENT_MAP)
        cave_load(&self->walls, &self->towers.base.past, file);

    const vf_rect map = cave_bounds(&self->walls);
    fit_journey(&self->journeys[TOWERS], self->towers.options.bounds, board_spacing(&self->towers),
                false);
    fit_journey(&self->journeys[WALLS], map, longer_side(map) / 75, true);
    self->world = file->kind == DOCUMENT_MAP ? WALLS : TOWERS;
    enter_world(self);
    return true;
}

static void controls(void *state, form *panel)
{
    static const char *const worlds[] = {"towers", "walls"};
    routes *const self = state;
    form_heading(panel, "ROUTE");
    if (form_choice(panel, 'm', worlds, COUNT_OF(worlds), &self->world)) enter_world(self);

    journey *const trip = &self->journeys[self->world];
    const int kind_count = self->world == WALLS ? 2 : COUNT_OF(kinds);
    bool has_changed = form_choice(panel, 'k', kind_names, kind_count, &trip->kind);
    has_changed |= form_slider(panel, "Unit's radius", 'u', (range){0, trip->wide, trip->wide / 32},
                               &trip->radius);
    if (form_button(panel, "Other patrol", 'n')) {
        self->seed++;
        has_changed = true;
    }
    if (has_changed) self->route_revision = 0;

    if (self->world == WALLS) {
        cave_brush_control(&self->walls, panel);
    } else {
        board_edit_controls(&self->towers, panel);
        board_layer_controls(&self->towers, panel);
        if (form_switch(panel, "Zones", 'z', &self->shows_zones)) {
            self->towers.shown.regions = self->towers.shown.borders = self->shows_zones;
            scene_revise(&self->towers.base);
        }
    }
    form_switch(panel, "Clearance", 'c', &self->shows_roads);
}

static bool point(void *state, const event *input)
{
    routes *const self = state;
    scene *const base = &self->towers.base;
    vf_point *const ends = self->journeys[self->world].ends;
    if (input->kind == EVENT_PRESS) {
        self->held_end = NO_END;
        for (int end = START; end <= GOAL; end++)
            if (spot_distance(camera_spot(&base->eye, ends[end]), input->at) < grip)
                self->held_end = end;
    }
    if (self->held_end != NO_END) {
        if (input->kind == EVENT_DRAG) ends[self->held_end] = camera_point(&base->eye, input->at);
        self->route_revision = 0;
        return true;
    }
    if (self->world == TOWERS) return board_point(&self->towers, input);
    if (input->kind != EVENT_PRESS) cave_paint(&self->walls, base, input);
    return true;
}

static bool update_plans(routes *self, desk *table)
{
    board *const towers = &self->towers;
    if (!board_update_diagram(towers)) return false;
    if (!scene_is_due(&towers->base, &self->plans_revision)) return true;
    if (self->world == WALLS) return planner_use_walls(&self->plans, &self->walls, table);
    if (!planner_use_towers(&self->plans, towers)) return false;

    const size_t count = self->shows_zones ? board_site_count(towers) : 0;
    uint32_t *const zones = LIST_RESIZE(towers->colours, uint32_t, count);
    for (uint32_t id = 0; id < count; id++) zones[id] = vf_network_zone(self->plans.network, id);
    return true;
}

static bool update_route(routes *self, desk *table)
{
    if (!scene_is_due(&self->towers.base, &self->route_revision)) return true;
    const journey *const trip = &self->journeys[self->world];
    vf_route_query query = vf_route_query_default();
    query.from = trip->ends[START];
    query.to = trip->ends[GOAL];
    query.kind = kinds[trip->kind];
    query.clearance = is_chain(query.kind) ? 0 : trip->radius;
    query.seed = self->seed;
    query.snap = query.approach = true;
    return planner_find(&self->plans, table, &query, &self->route);
}

// From deep blue where the unit just fits to pale where there is plenty of room, or else red.
static ink clearance_ink(const journey *trip, float clearance)
{
    if (clearance < trip->radius) return faded(INK_RED, 0.75);
    const float share = fminf((clearance - trip->radius) / (0.5f * trip->wide), 1);
    return ink_of(draw_mix((draw_rgb){44, 78, 150}, (draw_rgb){130, 245, 225}, share));
}

static void draw_roads(const routes *self, sketch *page)
{
    const camera *const eye = &self->towers.base.eye;
    const journey *const trip = &self->journeys[self->world];
    const vf_edge *const roads = self->plans.roads.items;
    const double width = fmin(trip->wide * eye->zoom / 6, 2);
    for (size_t i = 0; i < LIST_COUNT(self->plans.roads, vf_edge); i++)
        sketch_line(page, camera_spot(eye, roads[i].start), camera_spot(eye, roads[i].end), width,
                    clearance_ink(trip, roads[i].clearance));
}

static void draw_keep_outs(const board *towers, double radius, sketch *page)
{
    for (size_t id = 0; radius > 2 && id < board_site_count(towers); id++) {
        if (!board_site(towers, id)->is_active) continue;
        const spot at = camera_spot(&towers->base.eye, board_site(towers, id)->at);
        sketch_disc(page, at, radius, faded(INK_RED, 0.13));
        sketch_ring(page, at, radius, 1, faded(INK_RED, 0.3));
    }
}

static void draw_route(const routes *self, sketch *page, double width, ink colour)
{
    const camera *const eye = &self->towers.base.eye;
    const vf_point *const points = self->route.points;
    for (uint32_t i = 1; i < self->route.count; i++)
        sketch_line(page, camera_spot(eye, points[i - 1]), camera_spot(eye, points[i]), width,
                    colour);
}

static void draw_end(sketch *page, spot at, double radius, ink colour, const char *name)
{
    sketch_ring(page, at, radius, 1.5, colour);
    sketch_pin(page, at, 7, colour);
    sketch_tag(page, (spot){at.x, at.y - fmax(radius, 8) - 13}, colour, name);
}

static void state_route(const routes *self, desk *table)
{
    const vf_route *const route = &self->route;
    const char *const kind = kind_names[self->journeys[self->world].kind];
    desk_fact(table, "", INK_GOLD, "Route: %s", kind);
    if (route->outcome != VF_OUTCOME_FOUND) {
        desk_fact(table, "outcome", INK_RED, "%s", vf_outcome_text(route->outcome));
        return;
    }
    desk_fact(table, "length", INK_TEXT, "%.6g", route->length);
    desk_fact(table, "waypoints", INK_TEXT, "%u", route->count);
    if (!route->regions) desk_fact(table, "clearance", INK_TEXT, "%.6g", route->clearance);
}

static bool show(void *state)
{
    routes *const self = state;
    board *const towers = &self->towers;
    desk *const table = towers->base.table;
    sketch *const page = &table->page;
    if (!update_plans(self, table) || !update_route(self, table)) {
        self->plans_revision = self->route_revision = 0;
        return false;
    }
    const journey *const trip = &self->journeys[self->world];
    const double radius = trip->radius * towers->base.eye.zoom;
    if (self->world == WALLS)
        cave_show(&self->walls, &towers->base);
    else if (board_show_ground(towers))
        draw_keep_outs(towers, radius, page);
    else
        return false;

    if (self->shows_roads) draw_roads(self, page);
    draw_route(self, page, 8, INK_NIGHT);
    draw_route(self, page, 4, self->route.outcome == VF_OUTCOME_FOUND ? INK_GOLD : INK_FAINT);
    if (self->world == TOWERS) board_draw_sites(towers);
    draw_end(page, camera_spot(&towers->base.eye, trip->ends[START]), radius, INK_GREEN, "start");
    draw_end(page, camera_spot(&towers->base.eye, trip->ends[GOAL]), radius, INK_GOLD, "goal");
    state_route(self, table);
    return self->world == WALLS || board_show_pointed_region(towers);
}

static void close_scene(void *state)
{
    routes *const self = state;
    planner_free(&self->plans);
    list_free(&self->walls.cells);
    board_close(&self->towers);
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
    .close = close_scene,
};
