#include "classes.h"
#include "generated.h"

#include <math.h>

enum {
    SITES,
    TEAMS,
    ACTIVE,
    RADII,
    SIZES,
    COLUMNS,
};

typedef struct diagram {
    gd_instance base;
    vf_diagram *handle;
    vf_diagram_options options;
    gd_value columns[COLUMNS]; // The arguments of set_sites, for a rebuild.
} diagram;

static vf_diagram *handle_of(const gd_call *call)
{
    return ((const diagram *)call->self)->handle;
}

static void start(void *instance)
{
    diagram *self = instance;
    self->options = vf_diagram_options_default();
    vf_diagram_create(gd_context, &self->options, &self->handle); // Every call refuses NULL.
}

static void destroy(void *instance)
{
    diagram *self = instance;
    vf_diagram_destroy(self->handle);
    for (size_t i = 0; i < COLUMNS; i++) gd_release(&self->columns[i].variant);
}

static vf_status set_units(vf_diagram *handle, const gd_value *columns)
{
    const vf_roster roster = {
        .teams = gd_column(&columns[TEAMS], sizeof(int32_t)),
        .active = gd_column(&columns[ACTIVE], sizeof(uint8_t)),
        .radii = {.first = columns[RADII].data},
        .sizes = {.first = columns[SIZES].data},
    };
    return vf_diagram_set_units(handle, gd_points(&columns[SITES]), &roster);
}

static vf_status rebuild(gd_call *call)
{
    diagram *self = call->self;
    vf_diagram *fresh;
    GD_TRY(vf_diagram_create(gd_context, &self->options, &fresh));
    const vf_status status = set_units(fresh, self->columns);
    vf_diagram_destroy(status == VF_OK ? self->handle : fresh);
    if (status == VF_OK) self->handle = fresh;
    return status;
}

static vf_status set_sites(gd_call *call)
{
    diagram *self = call->self;
    GD_TRY(gd_check_columns(call));
    GD_TRY(set_units(self->handle, call->arguments));
    for (size_t i = 0; i < COLUMNS; i++) gd_swap(&self->columns[i], &call->arguments[i]);
    return VF_OK;
}

// Lookups

static vf_status look_up(const gd_call *call, vf_fields out)
{
    return vf_diagram_locate(handle_of(call), gd_points(&call->arguments[0]), &out);
}

static vf_status locate(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return look_up(call, (vf_fields){.regions = call->result.data});
}

static vf_status get_distances(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return look_up(call, (vf_fields){.distances = call->result.data});
}

static vf_status get_borders(gd_call *call)
{
    GD_TRY(gd_return_batch(call));
    return look_up(call, (vf_fields){.borders = call->result.data});
}

// Rasters, whose first arguments are the size and the area.

static vf_raster_options raster_of(const gd_call *call)
{
    vf_raster_options raster = vf_raster_options_default();
    raster.width = call->arguments[0].size.width;
    raster.height = call->arguments[0].size.height;
    raster.area = call->arguments[1].rect;
    return raster;
}

static vf_status fill(const gd_call *call, vf_fields out)
{
    const vf_raster_options raster = raster_of(call);
    return vf_diagram_rasterize(handle_of(call), &raster, &out);
}

static vf_status rasterize(gd_call *call)
{
    GD_TRY(gd_return_image(call, call->arguments[0].size, GD_RGBA8));
    return fill(call, (vf_fields){.regions = call->result.data});
}

static vf_status rasterize_distances(gd_call *call)
{
    GD_TRY(gd_return_image(call, call->arguments[0].size, GD_RF));
    return fill(call, (vf_fields){.distances = call->result.data});
}

static vf_status rasterize_borders(gd_call *call)
{
    GD_TRY(gd_return_image(call, call->arguments[0].size, GD_RF));
    return fill(call, (vf_fields){.borders = call->result.data});
}

static vf_status rasterize_teams(gd_call *call)
{
    const vf_raster_options raster = raster_of(call);
    const float reach = call->arguments[2].real;
    GD_TRY(gd_return_image(call, call->arguments[0].size, GD_R8));
    return vf_diagram_rasterize_teams(handle_of(call), &raster, reach, call->result.data);
}

// Nearby queries

// `arguments` are k, the reach and the map.
static vf_status rank(gd_call *call, vf_query query, const gd_value *arguments)
{
    const diagram *self = call->self;
    const uint32_t k = arguments[0].whole;
    const gd_map *map = arguments[2].instance;
    query.reach = arguments[1].real;
    if (k > VF_MAX_NEAREST) return gd_refuse(call, "k is %u, which is over %u", k, VF_MAX_NEAREST);
    const size_t agents = query.relation ? self->columns[SITES].count : query.agents.count;
    GD_TRY(gd_allocate(call, &call->result, (uint64_t)agents * k));
    if (!map) return vf_diagram_nearest(self->handle, &query, k, call->result.data, NULL);

    gd_lock(&map->base.mutex);
    const vf_status status =
        vf_map_nearest_in_sight(map->handle, self->handle, &query, k, call->result.data, NULL);
    gd_unlock(&map->base.mutex);
    return status;
}

static vf_status find_enemies(gd_call *call)
{
    return rank(call, vf_query_among_sites(VF_ENEMIES), call->arguments);
}

static vf_status find_friends(gd_call *call)
{
    return rank(call, vf_query_among_sites(VF_FRIENDS), call->arguments);
}

static vf_status find_nearest(gd_call *call)
{
    vf_query query = vf_query_from(gd_points(&call->arguments[0]));
    query.teams = call->arguments[4].whole;
    return rank(call, query, &call->arguments[1]);
}

static vf_status find_within(gd_call *call)
{
    vf_query query = vf_query_from((vf_points){.xy = &call->arguments[0].point.x, .count = 1});
    query.reach = call->arguments[1].real;
    query.teams = call->arguments[2].whole;
    size_t starts[2], count;
    GD_TRY(vf_diagram_within(handle_of(call), &query, starts, NULL, 0, &count));
    GD_TRY(gd_allocate(call, &call->result, count));
    return vf_diagram_within(handle_of(call), &query, starts, call->result.data, count, &count);
}

// clang-format off
#define RASTER  GD_REQUIRED("size", GD_SIZE), GD_OPTIONAL("area", GD_RECT)
#define REACH   GD_PRESET("reach", INFINITY, GD_FLOAT)
#define RANKING GD_PRESET("k", 1, GD_INT), REACH, GD_OPTIONAL("map", GD_MAP)

static const gd_method methods[] = {
    {"set_sites", set_sites, GD_ERROR,
     {GD_REQUIRED("sites", GD_POINTS), GD_OPTIONAL("teams", GD_INTS),
      GD_OPTIONAL("active", GD_BYTES), GD_OPTIONAL("radii", GD_FLOATS),
      GD_OPTIONAL("sizes", GD_FLOATS)},
     .help = "Replaces the sites, which is cheap enough for every frame. A site's id is its "
             "index. Each other array is empty, or has an element a site. Nothing sees a site "
             "whose [param active] is 0. A site with greater [param radii] holds more ground, and "
             "the [code]find[/code] methods measure to the rims of bodies with [param sizes]."},

    {"locate", locate, GD_INTS, {GD_AGENTS},
     .help = "Returns the site on whose ground each agent stands, or [constant NO_REGION]."},
    {"get_distances", get_distances, GD_FLOATS, {GD_AGENTS},
     .help = "Returns each agent's distance to that site."},
    {"get_borders", get_borders, GD_FLOATS, {GD_AGENTS},
     .help = "Returns each agent's distance to the nearest border with another region."},

    {"rasterize", rasterize, GD_IMAGE, {RASTER},
     .help = "Returns [method locate] of each pixel's centre in [param area], which is "
             "[member bounds] by default. The format is RGBA8, and a pixel's four bytes are its "
             "id, with the lowest in red. [code]get_data().to_int32_array()[/code] lists the ids."},
    {"rasterize_distances", rasterize_distances, GD_IMAGE, {RASTER},
     .help = "As [method rasterize], of [method get_distances], in the format RF."},
    {"rasterize_borders", rasterize_borders, GD_IMAGE, {RASTER},
     .help = "As [method rasterize], of [method get_borders], in the format RF."},
    {"rasterize_teams", rasterize_teams, GD_IMAGE, {RASTER, REACH},
     .help = "As [method rasterize], of each site's team, in the format R8. Ground that is beyond "
             "[param reach] of its site is [constant NO_TEAM]."},

    {"find_nearest", find_nearest, GD_INTS, {GD_AGENTS, RANKING, GD_TEAMS},
     .help = "Returns each agent's [param k] nearest sites, nearest first, from the element "
             "[code]agent * k[/code]. [constant NO_REGION] fills the ranks that are left. Sites "
             "count if they are within [param reach], in sight on any [param map], and of a team "
             "whose bit is set in [param teams]. The warp and the radii play no part."},
    {"find_enemies", find_enemies, GD_INTS, {RANKING},
     .help = "As [method find_nearest], for each site, among the sites of other teams."},
    {"find_friends", find_friends, GD_INTS, {RANKING},
     .help = "As [method find_nearest], for each site, among the other sites of its team."},
    {"find_within", find_within, GD_INTS,
     {GD_REQUIRED("point", GD_POINT), GD_REQUIRED("reach", GD_FLOAT), GD_TEAMS},
     .help = "Returns every site of those teams within [param reach] of a point, in order of id."},
    {0},
};
// clang-format on

static const gd_property properties[] = {GD_DIAGRAM_OPTIONS(offsetof(diagram, options)), {0}};

static const gd_constant constants[] = {GD_DIAGRAM_CONSTANTS, {0}};

const gd_class gd_diagram_class = {
    .name = "VfDiagram",
    .summary = "Territories, and each unit's nearest enemies and friends.",
    .help = "Holds sites, such as towers or units, and tells which is nearest to any point. Every "
            "answer is exact, and the lowest id wins a tie.",
    .size = sizeof(diagram),
    .has_new = true,
    .start = start,
    .destroy = destroy,
    .rebuild = rebuild,
    .methods = methods,
    .properties = properties,
    .constants = constants,
};
