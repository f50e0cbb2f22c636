#include "classes.h"
#include "generated.h"

#include <string.h>

typedef struct search {
    gd_instance base;
    vf_search *handle;
    vf_route_query query;
    vf_route route; // Its arrays are not kept.
    gd_value links;
} search;

static void destroy(void *self)
{
    vf_search_destroy(((search *)self)->handle);
}

vf_status gd_create_search(gd_call *call)
{
    GD_TRY(gd_return_object(call, &gd_search_class));
    search *self = call->result.instance;
    self->query = vf_route_query_default();
    self->route.outcome = VF_OUTCOME_NO_ROUTE;
    return vf_map_create_search(((gd_map *)call->self)->handle, &self->handle);
}

static vf_route_query query_between(const search *self, vf_point from, vf_point to)
{
    vf_route_query query = self->query;
    query.from = from;
    query.to = to;
    return query;
}

static vf_status copy_points(gd_call *call, const vf_route *route, gd_value *points)
{
    GD_TRY(gd_allocate(call, points, route->count));
    if (route->count > 0) memcpy(points->data, route->points, route->count * sizeof(vf_point));
    return VF_OK;
}

static vf_status keep_links(gd_call *call, const vf_route *route)
{
    search *self = call->self;
    GD_TRY(gd_allocate(call, &self->links, route->count));
    uint32_t *links = self->links.data;
    for (size_t i = 0; i < route->count; i++)
        links[i] = route->links ? route->links[i] : VF_NO_LINK;
    return VF_OK;
}

static vf_status find(gd_call *call)
{
    search *self = call->self;
    const gd_value *from = &call->arguments[0], *to = &call->arguments[1];
    const vf_route_query query = query_between(self, from->point, to->point);
    vf_route route;
    self->route = (vf_route){.outcome = VF_OUTCOME_BAD_QUERY};
    gd_resize(&self->links, 0);
    GD_TRY(vf_search_find(self->handle, &query, &route));
    GD_TRY(keep_links(call, &route));
    self->route = route;
    return copy_points(call, &route, &call->result);
}

static vf_status append_route(gd_call *call, const vf_route *route)
{
    gd_value points = {.variant = gd_convert(GD_VARIANT(PACKED_VECTOR2_ARRAY), NULL)};
    const vf_status status = copy_points(call, route, &points);
    gd_send(&call->result.variant, "append", &points.variant, 1);
    gd_release(&points.variant);
    return status;
}

static vf_status find_all(gd_call *call)
{
    const search *self = call->self;
    const vf_point *starts = call->arguments[0].data, *goals = call->arguments[1].data;
    const size_t count = call->arguments[0].count, goal_count = call->arguments[1].count;
    if (goal_count != count)
        return gd_refuse(call, "there are %zu starts, but %zu goals", count, goal_count);
    if (count == 0) return VF_OK;

    GD_TRY(gd_allocate_scratch(call, count * (uint64_t)(sizeof(vf_route) + sizeof self->query)));
    vf_route *routes = call->scratch.data;
    vf_route_query *queries = (void *)(routes + count);
    for (size_t i = 0; i < count; i++) queries[i] = query_between(self, starts[i], goals[i]);
    GD_TRY(vf_search_find_all(self->handle, queries, count, routes));
    // The queries share their options, so all are bad or none is. A batch gives no cause.
    if (routes->outcome == VF_OUTCOME_BAD_QUERY)
        return vf_search_find(self->handle, queries, routes);
    for (size_t i = 0; i < count; i++) GD_TRY(append_route(call, &routes[i]));
    return VF_OK;
}

// clang-format off
static const gd_method methods[] = {
    {"find", find, GD_POINTS, {GD_REQUIRED("from", GD_POINT), GD_REQUIRED("to", GD_POINT)},
     .help = "Returns a route's waypoints, or none if there is no route. [member outcome], "
             "[member length], [member cost] and [member links] then describe it."},
    {"find_all", find_all, GD_ARRAY,
     {GD_REQUIRED("starts", GD_POINTS), GD_REQUIRED("goals", GD_POINTS)},
     .help = "Returns a [PackedVector2Array] for each start and its goal, as [method find] would. "
             "It uses every core, and leaves the properties alone."},
    {0},
};
// clang-format on

static const gd_property properties[] = {
    GD_ROUTE_QUERY(offsetof(search, query)),
    GD_ROUTE(offsetof(search, route)),
    {"links", GD_INTS, offsetof(search, links),
     "For each waypoint of the last route, the link that leads to the next, or "
     "[constant VfMap.NO_LINK].",
     .is_read_only = true},
    {0},
};

static const gd_constant constants[] = {GD_SEARCH_CONSTANTS, {0}};

const gd_class gd_search_class = {
    .name = "VfSearch",
    .summary = "Finds routes at any angle, for units of any size.",
    .help = "Comes from [method VfMap.create_search], and keeps its map alive.",
    .size = sizeof(search),
    .destroy = destroy,
    .methods = methods,
    .properties = properties,
    .constants = constants,
};
