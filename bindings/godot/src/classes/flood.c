#include "classes.h"
#include "generated.h"

static vf_flood *handle_of(const gd_call *call)
{
    return ((const gd_flood *)call->self)->handle;
}

static void destroy(void *instance)
{
    gd_flood *self = instance;
    vf_flood_destroy(self->handle);
    gd_release(&self->sites.variant);
}

vf_status gd_create_flood(gd_call *call)
{
    GD_TRY(gd_return_object(call, &gd_flood_class));
    gd_flood *self = call->result.instance;
    self->map = call->self;
    self->options = vf_flood_options_default();
    return vf_flood_create(self->map->handle, &self->options, &self->handle);
}

static vf_status spread(vf_flood *handle, const gd_value *sites)
{
    return vf_flood_set_sites(handle, sites->data, sites->count / sizeof(vf_flood_site));
}

static vf_status rebuild(gd_call *call)
{
    gd_flood *self = call->self;
    vf_flood *fresh;
    GD_TRY(vf_flood_create(self->map->handle, &self->options, &fresh));
    const vf_status status = spread(fresh, &self->sites);
    vf_flood_destroy(status == VF_OK ? self->handle : fresh);
    if (status == VF_OK) self->handle = fresh;
    return status;
}

static vf_status set_sites(gd_call *call)
{
    gd_flood *self = call->self;
    const size_t count = call->arguments[0].count;
    const vf_point *positions = call->arguments[0].data, *sizes = call->arguments[1].data;
    const float *head_starts = call->arguments[2].data;
    GD_TRY(gd_check_columns(call));
    GD_TRY(gd_allocate_scratch(call, (uint64_t)count * sizeof(vf_flood_site)));

    vf_flood_site *sites = call->scratch.data;
    for (size_t i = 0; i < count; i++) {
        sites[i].position = positions[i];
        if (sizes) sites[i].size = sizes[i];
        if (head_starts) sites[i].head_start = head_starts[i];
    }
    GD_TRY(spread(self->handle, &call->scratch));
    gd_swap(&self->sites, &call->scratch);
    return VF_OK;
}

// Double buffering

static vf_status submit(gd_call *call)
{
    return vf_flood_submit(handle_of(call));
}

static vf_status is_ready(gd_call *call)
{
    call->result.flag = vf_flood_is_ready(handle_of(call));
    return VF_OK;
}

static vf_status swap(gd_call *call)
{
    return vf_flood_swap(handle_of(call));
}

// Agents

static vf_status look_up(const gd_call *call, vf_flood_fields out)
{
    return vf_flood_locate(handle_of(call), gd_points(&call->arguments[0]), &out);
}

static vf_status locate(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return look_up(call, (vf_flood_fields){.regions = call->result.data});
}

static vf_status get_costs(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return look_up(call, (vf_flood_fields){.costs = call->result.data});
}

static vf_status get_directions(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return look_up(call, (vf_flood_fields){.directions = call->result.data});
}

static vf_status get_links(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return look_up(call, (vf_flood_fields){.links = call->result.data});
}

// Cells

static vf_status return_cells(gd_call *call, gd_format format)
{
    return gd_return_image(call, ((const gd_flood *)call->self)->map->size, format);
}

static vf_status rasterize(gd_call *call)
{
    GD_TRY(return_cells(call, GD_RGBA8));
    return vf_flood_read(handle_of(call), NULL, &(vf_flood_fields){.regions = call->result.data});
}

static vf_status rasterize_costs(gd_call *call)
{
    GD_TRY(return_cells(call, GD_RF));
    return vf_flood_read(handle_of(call), NULL, &(vf_flood_fields){.costs = call->result.data});
}

// clang-format off
static const gd_method methods[] = {
    {"set_sites", set_sites, GD_ERROR,
     {GD_REQUIRED("sites", GD_POINTS), GD_OPTIONAL("sizes", GD_POINTS),
      GD_OPTIONAL("head_starts", GD_FLOATS)},
     .help = "Replaces the sites, and floods the map from them. A site's id is its index. Each "
             "other array is empty, or has an element a site. One with a size is a rectangle, "
             "such as a building. A head start is taken off all its site's costs."},

    {"locate", locate, GD_INTS, {GD_AGENTS},
     .help = "Returns the site that each agent can walk to most cheaply, or "
             "[constant VfDiagram.NO_REGION]."},
    {"get_costs", get_costs, GD_FLOATS, {GD_AGENTS},
     .help = "Returns the cost of each agent's walk, which is infinite out of reach."},
    {"get_directions", get_directions, GD_POINTS, {GD_AGENTS},
     .help = "Returns a unit vector for each agent to walk along. It is 0 at a site and out of "
             "reach."},
    {"get_links", get_links, GD_INTS, {GD_AGENTS},
     .help = "Returns the link that each agent is to take from where it stands, or "
             "[constant VfMap.NO_LINK]. A [VfCrowd]'s agents stop there, for the game to move "
             "them to the other end."},
    {"rasterize", rasterize, GD_IMAGE,
     .help = "Returns each cell's site, in the format of [method VfDiagram.rasterize]."},
    {"rasterize_costs", rasterize_costs, GD_IMAGE,
     .help = "Returns the cost of the walk from each cell, in the format RF."},

    {"submit", submit, GD_ERROR,
     .help = "If [member is_double_buffered], starts to bring the flood up to date on another "
             "thread."},
    {"is_ready", is_ready, GD_BOOL, .help = "Returns whether [method swap] would return at once."},
    {"swap", swap, GD_ERROR, .help = "Waits for what [method submit] started, and shows it."},
    {0},
};
// clang-format on

static const gd_property properties[] = {GD_FLOOD_OPTIONS(offsetof(gd_flood, options)), {0}};

const gd_class gd_flood_class = {
    .name = "VfFlood",
    .summary = "A flow field, and territories that respect walls.",
    .help = "Comes from [method VfMap.create_flood], and keeps its map alive. An edit of the map "
            "repairs it. A change to a property floods the map again, so set those first.",
    .size = sizeof(gd_flood),
    .destroy = destroy,
    .rebuild = rebuild,
    .methods = methods,
    .properties = properties,
    .constants = (const gd_constant[]){{0}},
};
