// Territories that respect walls, and a crowd that follows the flow field to its sites.
#include "viewer/demo/demo.h"
#include "viewer/scenes/wall_map.h"

#include <math.h>
#include <string.h>

enum {
    SITE_TRIES = 40,
    CELLS_PER_AGENT = 8 // At least, so that a small map is not packed.
};

static const double pick_radius = 10, arrow_pitch = 14; // In points.

// In cells and seconds. An agent fits in a cell, and has arrived when its walk is this short.
static const float agent_radius = 0.45f, agent_speed = 11, arrival_cost = 3;
static const vf_point nowhere = {NAN, NAN};

typedef struct walker {
    vf_point velocity;
    bool is_active;
} walker;

typedef struct flow {
    scene base;
    wall_map walls;
    list sites; // Each a vf_flood_site.
    size_t held;
    bool shows_regions, shows_cost, shows_borders, shows_arrows, shows_agents;

    vf_context *context; // The map's, which may no longer be the host's.
    vf_flood *flood;
    uint64_t map_revision, sites_revision, fields_revision;
    list regions, costs, directions; // One a cell.
    float largest_cost;

    rng generator;
    list agents, walkers, agent_regions; // One each an agent. The first are their positions.
    list taken;                          // Whether an agent is on each cell.
} flow;

static void start(void *state)
{
    flow *const self = state;
    self->base.edits.edited[0] = &self->walls.cells;
    self->base.edits.edited[1] = &self->sites;
    self->base.cam.is_y_down = true;
    self->shows_regions = self->shows_cost = self->shows_borders = self->shows_agents = true;
}

static size_t site_count(const flow *self)
{
    return LIST_COUNT(self->sites, vf_flood_site);
}

static vf_point *site_at(const flow *self, size_t id)
{
    return &((vf_flood_site *)self->sites.items)[id].position;
}

static void remove_site(flow *self, size_t id)
{
    vf_flood_site *const sites = self->sites.items;
    memmove(sites + id, sites + id + 1, (site_count(self) - id - 1) * sizeof *sites);
    self->sites.size -= sizeof *sites;
}

// Best-candidate sampling: of a few open points, adds the farthest from the other sites and the
// edge.
static void add_spread_site(flow *self)
{
    const vf_rect bounds = wall_map_bounds(&self->walls);
    vf_flood_site best = {0};
    float best_distance = -1;
    for (int i = 0; i < SITE_TRIES; i++) {
        const vf_point at = rng_point(&self->generator, bounds);
        float distance =
            3 * fminf(fminf(at.x, bounds.max_x - at.x), fminf(at.y, bounds.max_y - at.y));
        for (size_t id = 0; id < site_count(self); id++)
            distance =
                fminf(distance, hypotf(at.x - site_at(self, id)->x, at.y - site_at(self, id)->y));
        if (distance <= best_distance || !wall_map_is_open(&self->walls, at)) continue;
        best.position = at;
        best_distance = distance;
    }
    if (best_distance >= 0) LIST_PUSH(self->sites, vf_flood_site) = best;
}

// Agents start inactive, and are spawned once there is a flood.
static void reset_agents(flow *self)
{
    const size_t wanted = (size_t)app_number_or(self->base.host->call, &agent_count_option, 4000);
    const size_t most = self->walls.cells.size / CELLS_PER_AGENT,
                 count = wanted < most ? wanted : most;
    vf_point *const agents = LIST_RESIZE(self->agents, vf_point, count);
    walker *const walkers = LIST_RESIZE(self->walkers, walker, count);
    LIST_RESIZE(self->agent_regions, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        agents[i] = nowhere;
        walkers[i] = (walker){.is_active = false};
    }
}

static bool load(void *state, const document *file)
{
    flow *const self = state;
    vf_flood_destroy(self->flood);
    self->flood = NULL;
    if (wall_map_load(&self->walls, &self->base.edits, file)) {
        const size_t count = (size_t)app_number_or(self->base.host->call, &site_count_option, 7);
        self->sites.size = 0;
        for (size_t i = 0; i < count && i < PALETTE_SIZE; i++) add_spread_site(self);
    }
    reset_agents(self);
    self->base.cam.world = wall_map_bounds(&self->walls);
    return true;
}

static void controls(void *state)
{
    flow *const self = state;
    ui_heading("WALLS");
    wall_map_brush_control(&self->walls);
    ui_heading("LAYERS");
    ui_switch("Regions", 'r', &self->shows_regions);
    ui_switch("Distance", 'd', &self->shows_cost);
    ui_switch("Borders", 'b', &self->shows_borders);
    ui_switch("Directions", 'v', &self->shows_arrows);
    ui_switch("Agents", 'a', &self->shows_agents);
}

// A brush stroke leaves the sites alone, so the flood is only repaired around it.
static void paint(flow *self, const event *input)
{
    const bool were_sites_set = self->sites_revision == self->base.revision;
    wall_map_paint(&self->walls, &self->base, input);
    if (were_sites_set) self->sites_revision = self->base.revision;
}

static void edit_site(flow *self, const event *input)
{
    const vf_point at = camera_to_world(&self->base.cam, input->at);
    const bool is_holding = self->held < site_count(self),
               is_open = wall_map_is_open(&self->walls, at);
    const bool is_click = input->kind == EVENT_CLICK;
    const bool adds = is_click && !is_holding && is_open;
    const bool deletes = is_click && is_holding && input->held == BUTTON_RIGHT;
    if (adds || deletes || (!is_click && input->is_first)) history_push(&self->base.edits);
    if (adds) LIST_PUSH(self->sites, vf_flood_site) = (vf_flood_site){.position = at};
    if (deletes) remove_site(self, self->held);
    if (!is_click && is_holding && is_open) *site_at(self, self->held) = at;
    scene_mark_changed(&self->base);
}

static bool point(void *state, const event *input)
{
    flow *const self = state;
    if (input->kind == EVENT_PRESS) {
        self->held = SIZE_MAX;
        for (size_t id = 0; id < site_count(self); id++)
            if (screen_distance(camera_to_screen(&self->base.cam, *site_at(self, id)), input->at) <
                pick_radius)
                self->held = id;
    } else if (self->held != SIZE_MAX || (input->has_shift && input->kind == EVENT_CLICK)) {
        edit_site(self, input);
    } else {
        paint(self, input);
    }
    return true;
}

static vf_status create_flood(flow *self, vf_context *context)
{
    vf_flood_options options = vf_flood_options_default();
    options.radius = agent_radius;
    self->context = context;
    return vf_flood_create(self->walls.map, &options, &self->flood);
}

static bool update_flood(flow *self, scene_host *host)
{
    if (scene_needs_update(&self->base, &self->map_revision) &&
        !TIMED(host, STAGE_FLOOD, wall_map_update(&self->walls, host->context)))
        return false;
    if (!self->flood && !TIMED(host, STAGE_FLOOD, create_flood(self, host->context))) return false;
    return !scene_needs_update(&self->base, &self->sites_revision) ||
           TIMED(host, STAGE_FLOOD,
                 vf_flood_set_sites(self->flood, self->sites.items, site_count(self)));
}

static bool read_fields(flow *self, scene_host *host)
{
    if (!scene_needs_update(&self->base, &self->fields_revision)) return true;
    const size_t count = self->walls.cells.size;
    const vf_flood_fields out = {.regions = LIST_RESIZE(self->regions, uint32_t, count),
                                 .costs = LIST_RESIZE(self->costs, float, count),
                                 .directions = LIST_RESIZE(self->directions, vf_point, count)};
    if (!TIMED(host, STAGE_FLOOD, vf_flood_read(self->flood, NULL, &out))) return false;
    self->largest_cost = 1;
    for (size_t cell = 0; cell < count; cell++)
        if (out.regions[cell] != VF_NO_REGION && out.costs[cell] > self->largest_cost)
            self->largest_cost = out.costs[cell];
    return true;
}

// Whether a cell leads to a site, and is not at it yet.
static bool is_on_the_way(const flow *self, size_t cell)
{
    if (cell == SIZE_MAX) return false;
    const float cost = ((const float *)self->costs.items)[cell];
    return cost > arrival_cost && cost < INFINITY;
}

static bool *mark_taken_cells(flow *self)
{
    bool *const taken = LIST_RESIZE(self->taken, bool, self->walls.cells.size);
    memset(taken, 0, self->taken.size);
    const vf_point *const agents = self->agents.items;
    for (size_t i = 0; i < LIST_COUNT(self->agents, vf_point); i++) {
        for (int corner = 0; corner < 4; corner++) {
            const vf_point at = {agents[i].x + (corner & 1 ? agent_radius : -agent_radius),
                                 agents[i].y + (corner & 2 ? agent_radius : -agent_radius)};
            const size_t cell = wall_map_cell(&self->walls, at);
            if (cell != SIZE_MAX) taken[cell] = true;
        }
    }
    return taken;
}

// An agent that has arrived or is walled in tries a random cell each frame, until one is free.
static void respawn(flow *self)
{
    bool *const taken = mark_taken_cells(self);
    vf_point *const agents = self->agents.items;
    walker *const walkers = self->walkers.items;
    for (size_t i = 0; i < LIST_COUNT(self->agents, vf_point); i++) {
        if (is_on_the_way(self, wall_map_cell(&self->walls, agents[i]))) continue;
        const vf_point at = rng_point(&self->generator, wall_map_bounds(&self->walls));
        const size_t cell = wall_map_cell(&self->walls, at);
        const bool is_free = is_on_the_way(self, cell) && !taken[cell];
        if (is_free) taken[cell] = true;
        agents[i] = is_free ? (vf_point){floorf(at.x) + 0.5f, floorf(at.y) + 0.5f} : nowhere;
        walkers[i] = (walker){.is_active = is_free};
    }
}

static bool walk(flow *self, scene_host *host)
{
    if (host->time_step < VF_MIN_CROWD_SCALE || self->agents.size == 0) return true;
    respawn(self);
    walker *const walkers = self->walkers.items;
    const vf_crowd crowd = {.count = LIST_COUNT(self->agents, vf_point),
                            .positions = {.first = self->agents.items},
                            .velocities = VF_FLOAT_COLUMN(walkers, velocity.x),
                            .active = VF_COLUMN(walkers, is_active),
                            .radius = agent_radius,
                            .speed = agent_speed,
                            .map = self->walls.map,
                            .floods = &self->flood,
                            .flood_count = 1};
    return TIMED(host, STAGE_STEP,
                 vf_crowd_step(self->context, &crowd, host->time, host->time_step));
}

static void show_agents(flow *self, scene_host *host)
{
    const size_t count = LIST_COUNT(self->agents, vf_point);
    const vf_point *const agents = self->agents.items;
    const uint32_t *const regions = self->regions.items;
    uint32_t *const colours = self->agent_regions.items;
    for (size_t i = 0; i < count; i++) {
        const size_t cell = wall_map_cell(&self->walls, agents[i]);
        colours[i] = cell == SIZE_MAX ? VF_NO_REGION : regions[cell];
    }
    host->layers.agents =
        (agent_layer){agents, colours, count, host_next_version(host), .radius = agent_radius};
    host->wants_frame = host->time_step > 0;
}

static void draw_arrows(const flow *self, overlay *shapes)
{
    const camera *const cam = &self->base.cam;
    const uint32_t skip = (uint32_t)ceil(arrow_pitch / cam->zoom);
    const double length = 0.6 * skip * cam->zoom;
    for (uint32_t y = skip / 2; y < self->walls.height; y += skip) {
        for (uint32_t x = skip / 2; x < self->walls.width; x += skip) {
            const vf_point direction =
                ((const vf_point *)self->directions.items)[(size_t)y * self->walls.width + x];
            if (direction.x == 0 && direction.y == 0) continue;
            const screen_point tail =
                camera_to_screen(cam, (vf_point){(float)x + 0.5f, (float)y + 0.5f});
            const screen_point head = {tail.x + length * direction.x,
                                       tail.y + length * direction.y};
            overlay_line(shapes, tail, head, 1, faded(COLOUR_WHITE, 0.5));
            overlay_disc(shapes, head, 1.5, faded(COLOUR_WHITE, 0.8));
        }
    }
}

static void show_pointed_cell(const flow *self, scene_host *host)
{
    const size_t cell =
        wall_map_cell(&self->walls, camera_to_world(&self->base.cam, host->pointer));
    if (cell == SIZE_MAX) return;
    const uint32_t *const regions = self->regions.items, region = regions[cell];
    host_add_fact(host, "", COLOUR_GOLD, "Cell %zu, %zu", cell % self->walls.width,
                  cell / self->walls.width);
    if (region == VF_NO_REGION) {
        const bool is_wall = ((const uint8_t *)self->walls.cells.items)[cell];
        host_add_fact(host, "region", COLOUR_TEXT, "none: it is %s",
                      is_wall ? "a wall" : "out of reach");
        return;
    }
    const vf_point direction = ((const vf_point *)self->directions.items)[cell];
    host_add_fact(host, "region", region_rgba(region), "%u", region);
    host_add_fact(host, "cost", COLOUR_TEXT, "%.6g", ((const float *)self->costs.items)[cell]);
    host_add_fact(host, "direction", COLOUR_TEXT, "%.3f, %.3f", direction.x, direction.y);
}

static bool show(void *state)
{
    flow *const self = state;
    scene_host *const host = self->base.host;
    if (!update_flood(self, host) || !read_fields(self, host)) return false;

    wall_map_show(&self->walls, &self->base);
    host->layers.field = (field_layer){.regions = self->regions.items,
                                       .distances = self->costs.items,
                                       .grid = host->layers.walls.grid,
                                       .brightness = self->shows_regions ? 0.2f : 0,
                                       .full_scale = self->shows_cost ? self->largest_cost : 0,
                                       .has_lines = self->shows_borders,
                                       .highlight = VF_NO_REGION};
    if (self->shows_agents) {
        if (!walk(self, host)) return false;
        show_agents(self, host);
    }
    if (self->shows_arrows) draw_arrows(self, &host->shapes);
    for (uint32_t id = 0; id < site_count(self); id++) {
        const screen_point at = camera_to_screen(&self->base.cam, *site_at(self, id));
        overlay_marker(&host->shapes, at, 7, COLOUR_WHITE);
        overlay_disc(&host->shapes, at, 4.5, region_rgba(id));
    }
    if (host->is_pointing) show_pointed_cell(self, host);
    return true;
}

static void close_scene(void *state)
{
    flow *const self = state;
    list_free(&self->taken);
    list_free(&self->walkers);
    list_free(&self->agent_regions);
    list_free(&self->agents);
    list_free(&self->directions);
    list_free(&self->costs);
    list_free(&self->regions);
    list_free(&self->sites);
    vf_flood_destroy(self->flood);
    wall_map_free(&self->walls);
}

const scene_kind flow_scene = {
    .name = "flow",
    .hint =
        "Drag paints walls, and right drag erases them. Shift+click adds a site. Ctrl+drag pans.",
    .size = sizeof(flow),
    .documents = 1u << DOCUMENT_MAP,
    .start = start,
    .load = load,
    .controls = controls,
    .point = point,
    .show = show,
    .close = close_scene,
};
