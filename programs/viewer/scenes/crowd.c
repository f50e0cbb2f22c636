// A crowd that walks among wandering sites, each agent coloured by this frame's lookup.
#include "viewer/demo/demo.h"
#include "viewer/editor/editor.h"

#include <math.h>

static const float radii_per_second = 24;
static const float earshot = 100; // Of an order, in radii.

typedef struct crowd {
    site_editor editor;
    list agents, orbiters, regions; // One each an agent. The first are their positions.
    agent_buffers on_gpu;           // Unless these are 0, those lists are out of date.
    list selection;
    float radius;
    int shape;
    uint64_t lookup_revision;
    double seconds;
    bool shows_agents, moves_sites;
} crowd;

static void start(void *state)
{
    crowd *const self = state;
    editor_start(&self->editor, (editor_layers){.regions = true, .borders = true, .sites = true},
                 0.07f);
    self->shows_agents = self->editor.uses_weights = true;
}

static size_t agent_count(const crowd *self)
{
    return LIST_COUNT(self->agents, vf_point);
}

// There must be at least one agent.
static vf_crowd crowd_of(const crowd *self)
{
    orbiter *const orbiters = self->orbiters.items;
    return (vf_crowd){.count = agent_count(self),
                      .positions = {.first = self->agents.items},
                      .velocities = VF_FLOAT_COLUMN(orbiters, velocity.x),
                      .wanted = VF_FLOAT_COLUMN(orbiters, wanted.x),
                      .goals = VF_FLOAT_COLUMN(orbiters, goal.x),
                      .radius = self->radius,
                      .speed = radii_per_second * self->radius};
}

// After a failure on the GPU, the agents go on from where the lists last had them.
static void use_buffers(crowd *self, agent_buffers buffers)
{
    self->on_gpu = buffers;
    self->lookup_revision = 0;
}

static void bring_back(crowd *self)
{
    if (!self->on_gpu.points) return;
    sharing_take(self->editor.base.host->gpu, self->agents.items, self->orbiters.items);
    use_buffers(self, (agent_buffers){0});
}

static void follow_backend(crowd *self, scene_host *host)
{
    if (!host_is_sharing(host))
        bring_back(self);
    else if (!self->on_gpu.points && agent_count(self) > 0)
        use_buffers(self, sharing_put(host->gpu, self->agents.items, self->orbiters.items,
                                      agent_count(self)));
}

static void place_agents(crowd *self, vf_rect bounds, size_t count)
{
    vf_point *const agents = LIST_RESIZE(self->agents, vf_point, count);
    orbiter *const orbiters = LIST_RESIZE(self->orbiters, orbiter, count);
    LIST_RESIZE(self->regions, uint32_t, count);
    const float radius = 0.33f * demo_spread_agents(bounds, agents, count);
    self->radius =
        fminf(fmaxf(radius, VF_MIN_CROWD_SCALE), VF_MAX_CROWD_SCALE / 2 / radii_per_second);
    rng generator = {6};
    for (size_t i = 0; i < count; i++)
        orbiters[i] = (orbiter){.path = demo_orbit_near(bounds, agents[i], &generator)};
}

static bool load(void *state, const document *file)
{
    crowd *const self = state;
    bring_back(self);
    if (!editor_load(&self->editor, file, demo_even_sites, 160)) return false;
    const bool is_demo = file->kind == DOCUMENT_NONE;
    place_agents(self, is_demo ? DEMO_BOUNDS : file->world.frame.bounds,
                 (size_t)app_number_or(self->editor.base.host->call, &agent_count_option, 10000));
    self->moves_sites = is_demo;
    return true;
}

// The agents within earshot of the goal form up round it.
static vf_status give_order(crowd *self, vf_point goal)
{
    const vf_point *const agents = self->agents.items;
    self->selection.size = 0;
    for (uint32_t id = 0; id < agent_count(self); id++)
        if (hypotf(agents[id].x - goal.x, agents[id].y - goal.y) < earshot * self->radius)
            LIST_PUSH(self->selection, uint32_t) = id;
    const uint32_t *const ids = self->selection.items;
    const size_t count = LIST_COUNT(self->selection, uint32_t);
    if (count == 0) return VF_OK;

    const vf_crowd everyone = crowd_of(self);
    vf_formation_options order = vf_formation_options_default();
    order.goal = goal;
    order.shape = (vf_formation_shape)self->shape;
    const vf_status status =
        vf_crowd_form_up(self->editor.base.host->context, &everyone, ids, count, &order);
    orbiter *const orbiters = self->orbiters.items;
    for (size_t i = 0; i < count && status == VF_OK; i++) orbiters[ids[i]].has_order = true;
    return status;
}

static bool point(void *state, const event *input)
{
    crowd *const self = state;
    scene *const base = &self->editor.base;
    if (input->kind == EVENT_DRAG || !input->has_shift) return editor_handle_pointer(state, input);
    if (input->kind != EVENT_CLICK) return false;
    bring_back(self);
    if (!TIMED(base->host, STAGE_ORDER, give_order(self, camera_to_world(&base->cam, input->at))))
        host_show_error(base->host);
    return true;
}

static void order_controls(crowd *self)
{
    static const char *const shapes[] = {
        [VF_FORMATION_BLOB] = "blob", [VF_FORMATION_LINE] = "line", [VF_FORMATION_BOX] = "box"};
    ui_heading("ORDERS");
    ui_choice('k', shapes, COUNT_OF(shapes), &self->shape);
    if (!ui_button("Dismiss all", 'x')) return;
    bring_back(self);
    orbiter *const orbiters = self->orbiters.items;
    for (size_t i = 0; i < agent_count(self); i++) orbiters[i].has_order = false;
}

static void controls(void *state)
{
    crowd *const self = state;
    editor_raster_controls(&self->editor);
    editor_edit_controls(&self->editor);
    order_controls(self);
    editor_layer_controls(&self->editor);
    ui_switch("Agents", 'a', &self->shows_agents);
    ui_switch("Drift", 'g', &self->moves_sites);
}

static void legend(void *state)
{
    ui_swatch(region_rgba(1), "agent, in its site's colour");
    editor_legend(state);
}

// Sites move by offsets, so that they go on from wherever the user drags them.
static void move_sites(site_editor *editor, double from, double to)
{
    const float reach = 0.4f * editor_spacing(editor);
    for (uint32_t id = 0; id < editor_site_count(editor); id++) {
        const vf_point before = demo_wander(id, from), after = demo_wander(id, to);
        vf_point *const at = &editor_site(editor, id)->at;
        *at =
            (vf_point){at->x + reach * (after.x - before.x), at->y + reach * (after.y - before.y)};
    }
}

static bool walk(crowd *self, scene_host *host)
{
    if (agent_count(self) == 0) return true;
    const vf_crowd everyone = crowd_of(self);
    if (self->on_gpu.points) {
        if (TIMED(host, STAGE_STEP,
                  sharing_step(host->gpu, &everyone, host->time, host->time_step)))
            return true;
        use_buffers(self, (agent_buffers){0});
    }

    const vf_point *const agents = self->agents.items;
    orbiter *const orbiters = self->orbiters.items;
    for (size_t i = 0; i < everyone.count; i++)
        orbiters[i].wanted = orbiter_steer(orbiters[i], agents[i], everyone.speed);
    return TIMED(host, STAGE_STEP,
                 vf_crowd_step(host->context, &everyone, host->time, host->time_step));
}

static bool advance(crowd *self, scene_host *host)
{
    if (host->time_step < VF_MIN_CROWD_SCALE) return true;
    if (self->moves_sites)
        move_sites(&self->editor, self->seconds, self->seconds + host->time_step);
    self->seconds += host->time_step;
    scene_mark_changed(&self->editor.base);
    host->wants_frame = true;
    return walk(self, host);
}

static bool look_up(crowd *self, scene_host *host)
{
    if (!scene_needs_update(&self->editor.base, &self->lookup_revision)) return true;
    const list *const colours = &self->editor.colours;
    if (self->on_gpu.points) {
        if (TIMED(host, STAGE_LOOKUP, sharing_locate(host->gpu, self->editor.diagram, colours)))
            return true;
        self->on_gpu = (agent_buffers){0};
    }
    const vf_points agents = {self->agents.items, agent_count(self), 0};
    const vf_fields out = {.regions = self->regions.items};
    if (!TIMED(host, STAGE_LOOKUP, vf_diagram_locate(self->editor.diagram, agents, &out)))
        return false;
    for (size_t i = 0; colours->size > 0 && i < agents.count; i++)
        if (out.regions[i] != VF_NO_REGION)
            out.regions[i] = ((const uint32_t *)colours->items)[out.regions[i]];
    return true;
}

static void say_where_drawn(const crowd *self, scene_host *host)
{
    if (self->on_gpu.points)
        host_add_fact(host, "agents", COLOUR_GREEN, "stay on the GPU");
    else if (*host->why_unshared.message)
        host_add_fact(host, "agents", COLOUR_TEXT, "are uploaded: %s", host->why_unshared.message);
    else
        host_add_fact(host, "agents", COLOUR_TEXT, "are uploaded");
}

static bool show(void *state)
{
    crowd *const self = state;
    site_editor *const editor = &self->editor;
    scene_host *const host = editor->base.host;
    follow_backend(self, host);
    if (!advance(self, host) || !editor_update_diagram(editor) || !look_up(self, host))
        return false;

    const size_t count = agent_count(self);
    host_add_fact(host, "", COLOUR_TEXT, "%zu agents among %zu sites", count,
                  editor_site_count(editor));
    say_where_drawn(self, host);
    if (self->shows_agents)
        host->layers.agents =
            (agent_layer){self->agents.items,    self->regions.items,    count,
                          self->lookup_revision, .radius = self->radius, .shared = self->on_gpu};
    if (!editor_show_diagram(editor)) return false;
    editor_draw_sites(editor);
    return editor_show_pointed_region(editor);
}

static void close_scene(void *state)
{
    crowd *const self = state;
    list_free(&self->selection);
    list_free(&self->regions);
    list_free(&self->orbiters);
    list_free(&self->agents);
    editor_close(&self->editor);
}

const scene_kind crowd_scene = {
    .name = "crowd",
    .hint = "Each agent has the colour of its nearest site. Shift+click orders those nearby to "
            "form up.",
    .size = sizeof(crowd),
    .documents = 1u << DOCUMENT_SITES,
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
