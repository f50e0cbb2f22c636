// Territories that respect walls, and a crowd that follows the flow field to its sites.
#include "viewer/demo/demo.h"
#include "viewer/editor/editor.h"
#include "viewer/scenes/wall_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SITE_TRIES = 40,
    CELLS_PER_AGENT = 8 // At least, so that a small map is not packed.
};

static const double arrow_pitch = 14; // In points.

// In cells and seconds. An agent fits in a cell, and has arrived when its walk is this short.
static const float agent_radius = 0.45f, agent_speed = 11, arrival_cost = 3;
static const vf_point nowhere = {NAN, NAN};

typedef struct walker {
    vf_point velocity;
    bool is_active;
} walker;

typedef struct flow {
    site_editor editor; // For its sites alone.
    wall_map walls;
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
    editor_start(&self->editor, (editor_layers){.sites = true}, 0);
    wall_map_start(&self->walls, &self->editor.base);
    self->editor.base.cam.is_y_down = true;
    self->shows_regions = self->shows_cost = self->shows_borders = self->shows_agents = true;
}

// Best-candidate sampling: of a few open points, adds the farthest from the other sites and the
// edge.
static void add_spread_site(flow *self, list *sites)
{
    const vf_rect bounds = wall_map_bounds(&self->walls);
    const vf_point *const others = sites->items;
    vf_point best = {0};
    float best_distance = -1;
    for (int i = 0; i < SITE_TRIES; i++) {
        const vf_point at = rng_point(&self->generator, bounds);
        float distance =
            3 * fminf(fminf(at.x, bounds.max_x - at.x), fminf(at.y, bounds.max_y - at.y));
        for (size_t id = 0; id < LIST_COUNT(*sites, vf_point); id++)
            distance = fminf(distance, hypotf(at.x - others[id].x, at.y - others[id].y));
        if (distance <= best_distance || !wall_map_is_open(&self->walls, at)) continue;
        best = at;
        best_distance = distance;
    }
    if (best_distance >= 0) LIST_PUSH(*sites, vf_point) = best;
}

// Agents start inactive, and are spawned once there is a flood.
static void reset_agents(flow *self)
{
    const size_t wanted =
        (size_t)app_number_or(self->editor.base.host->call, &agent_count_option, 4000);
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

// A table's coordinates are cells of the map, as they are for `voroflood flood`.
static void take_sites(flow *self, const document *table)
{
    app_world world = table ? table->world : (app_world){0};
    list sites = {0};
    const size_t made_up =
        (size_t)app_number_or(self->editor.base.host->call, &site_count_option, 7);
    for (size_t i = 0; !table && i < made_up && i < PALETTE_SIZE; i++)
        add_spread_site(self, &sites);
    for (size_t id = 0; id < world.given_sites.count; id++)
        LIST_PUSH(sites, vf_point) = io_round_point(world.given_sites.at[id], &(io_frame){0});
    world.frame = (io_frame){.bounds = wall_map_bounds(&self->walls)};
    world.sites = (app_points){sites.items, LIST_COUNT(sites, vf_point)};
    editor_take_sites(&self->editor, &world, table);
    list_free(&sites);
}

static bool check_sites(const flow *self, const document *table)
{
    const io_points *const given = &table->world.given_sites;
    for (size_t id = 0; id < given->count; id++)
        if (!wall_map_is_open(&self->walls, io_round_point(given->at[id], &(io_frame){0})))
            return IO_FAIL(
                &self->editor.base.host->call->error,
                "%s: site %zu is in a wall or off the map, so the scene flow cannot show it",
                table->path, id);
    return true;
}

static bool load(void *state, const document *file)
{
    flow *const self = state;
    if (file->kind != DOCUMENT_SITES || !self->walls.costs.items) {
        vf_flood_destroy(self->flood);
        self->flood = NULL;
        if (wall_map_load(&self->walls, &self->editor.base.edits, file)) {
            take_sites(self, NULL);
            history_clear(&self->editor.base.edits);
        }
        reset_agents(self);
    }
    if (file->kind != DOCUMENT_SITES) return true;
    if (!check_sites(self, file)) return false;
    take_sites(self, file);
    return true;
}

static void legend(void *state)
{
    const flow *const self = state;
    ui_swatch(COLOUR_WHITE, "site");
    if (self->shows_regions) ui_swatch(region_rgba(0), "territories, a colour each");
    wall_map_legend();
    char far[48];
    snprintf(far, sizeof far, "a walk of %.4g", self->largest_cost);
    if (self->shows_cost && !self->shows_regions) legend_ramp(1, 0, "at a site", far);
}

static void controls(void *state)
{
    flow *const self = state;
    wall_map_controls(&self->walls);
    ui_heading("LAYERS");
    ui_switch("Regions", 'r', &self->shows_regions);
    ui_switch("Distance", 'd', &self->shows_cost);
    ui_switch("Borders", 'b', &self->shows_borders);
    ui_switch("Directions", 'v', &self->shows_arrows);
    ui_switch("Agents", 'a', &self->shows_agents);
}

// A brush stroke leaves the sites alone, so the flood is only repaired around it. Their cells stay
// open, since `voroflood flood` refuses a site in a wall.
static void paint(flow *self, const event *input)
{
    const bool were_sites_set = self->sites_revision == self->editor.base.revision;
    wall_map_paint(&self->walls, &self->editor.base, input);
    if (were_sites_set) self->sites_revision = self->editor.base.revision;
    for (size_t id = 0; id < editor_site_count(&self->editor); id++) {
        const size_t cell = wall_map_cell(&self->walls, editor_site(&self->editor, id)->at);
        if (editor_is_active(&self->editor, id) && *wall_map_cost(&self->walls, cell) == INFINITY)
            *wall_map_cost(&self->walls, cell) = 1;
    }
}

static bool point(void *state, const event *input)
{
    flow *const self = state;
    const bool is_on_sites = input->kind == EVENT_PRESS || self->editor.held != VF_NO_REGION ||
                             (input->has_shift && input->kind == EVENT_CLICK);
    if (!is_on_sites)
        paint(self, input);
    else if (input->kind == EVENT_PRESS || input->held == BUTTON_RIGHT ||
             wall_map_is_open(&self->walls, camera_to_world(&self->editor.base.cam, input->at)))
        editor_handle_pointer(state, input);
    return true;
}

// A deleted site keeps its id, and so the others keep their colours.
static vf_status set_sites(flow *self)
{
    const size_t count = editor_site_count(&self->editor);
    vf_flood_site *const sites = new_object((count + 1) * sizeof *sites);
    for (size_t id = 0; id < count; id++) sites[id].position = editor_site(&self->editor, id)->at;
    vf_status status = vf_flood_set_sites(self->flood, sites, count);
    free(sites);
    for (uint32_t id = 0; id < count && status == VF_OK; id++)
        if (!editor_is_active(&self->editor, id)) status = vf_flood_remove(self->flood, id);
    return status;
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
    if (scene_needs_update(&self->editor.base, &self->map_revision) &&
        !TIMED(host, STAGE_FLOOD, wall_map_update(&self->walls, host->context)))
        return false;
    if (!self->flood && !TIMED(host, STAGE_FLOOD, create_flood(self, host->context))) return false;
    return !scene_needs_update(&self->editor.base, &self->sites_revision) ||
           TIMED(host, STAGE_FLOOD, set_sites(self));
}

static bool read_fields(flow *self, scene_host *host)
{
    if (!scene_needs_update(&self->editor.base, &self->fields_revision)) return true;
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
    const camera *const cam = &self->editor.base.cam;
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
        wall_map_cell(&self->walls, camera_to_world(&self->editor.base.cam, host->pointer));
    if (cell == SIZE_MAX) return;
    const uint32_t *const regions = self->regions.items, region = regions[cell];
    host_add_fact(host, "", COLOUR_GOLD, "Cell %zu, %zu", cell % self->walls.width,
                  cell / self->walls.width);
    if (region == VF_NO_REGION) {
        const bool is_wall = *wall_map_cost(&self->walls, cell) == INFINITY;
        host_add_fact(host, "region", COLOUR_TEXT, "none: it is %s",
                      is_wall ? "a wall" : "out of reach");
        return;
    }
    const vf_point direction = ((const vf_point *)self->directions.items)[cell];
    host_add_fact(host, "region", region_rgba(region), "%s",
                  editor_site_title(&self->editor, region).string);
    host_add_fact(host, "ground", COLOUR_TEXT, "%.6g", *wall_map_cost(&self->walls, cell));
    if (region != self->editor.selected) editor_tag_site(&self->editor, region, COLOUR_TEXT);
    host_add_fact(host, "cost", COLOUR_TEXT, "%.6g", ((const float *)self->costs.items)[cell]);
    host_add_fact(host, "direction", COLOUR_TEXT, "%.3f, %.3f", direction.x, direction.y);
}

static bool show(void *state)
{
    flow *const self = state;
    scene_host *const host = self->editor.base.host;
    if (!update_flood(self, host) || !read_fields(self, host)) return false;

    wall_map_show(&self->walls, &self->editor.base);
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
    for (uint32_t id = 0; id < editor_site_count(&self->editor); id++) {
        if (!editor_is_active(&self->editor, id)) continue;
        const screen_point at =
            camera_to_screen(&self->editor.base.cam, editor_site(&self->editor, id)->at);
        if (id == self->editor.selected) editor_tag_site(&self->editor, id, COLOUR_GOLD);
        overlay_marker(&host->shapes, at, 7, COLOUR_WHITE);
        overlay_disc(&host->shapes, at, 4.5, region_rgba(id));
    }
    editor_draw_names(&self->editor, editor_site_count(&self->editor));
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
    vf_flood_destroy(self->flood);
    wall_map_free(&self->walls);
    editor_close(state);
}

const scene_kind flow_scene = {
    .name = "flow",
    .hint = "Drag paints, and right drag erases. Shift+click adds a site. Ctrl+drag pans.",
    .size = sizeof(flow),
    .documents = 1u << DOCUMENT_MAP,
    .extras = 1u << DOCUMENT_SITES,
    .start = start,
    .load = load,
    .controls = controls,
    .point = point,
    .show = show,
    .save = scene_save,
    .search = editor_search,
    .pick = editor_pick,
    .legend = legend,
    .close = close_scene,
};
