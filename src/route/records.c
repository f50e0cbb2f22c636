#include "route/records.h"

static void write_queries(const void *source, size_t count, void *elements)
{
    const vf_route_query *query = source;
    for (size_t i = 0; i < count; i++, query++)
        ((vf_stored_route_query *)elements)[i] = (vf_stored_route_query){
            query->from, query->to,        query->from_region, query->to_region,
            query->kind, query->clearance, query->caution,     query->stretch,
            query->seed, query->team,      query->snap,        query->approach};
}

static void write_routes(const void *source, size_t count, void *elements)
{
    const vf_route *route = source;
    for (uint32_t i = 0, first = 0; i < count; i++, first += route++->count)
        ((vf_stored_route *)elements)[i] = (vf_stored_route){
            route->outcome,   route->count, route->length,          route->cost,
            route->clearance, first,        route->regions != NULL, route->links != NULL};
}

static void write_waypoints(const void *source, size_t count, void *elements)
{
    size_t first = 0;
    for (const vf_route *route = source; first < count; first += route++->count)
        if (route->count > 0)
            memcpy((vf_point *)elements + first, route->points, route->count * sizeof(vf_point));
}

static void write_ids(const void *source, size_t count, void *elements)
{
    size_t first = 0;
    for (const vf_route *route = source; first < count; first += route++->count) {
        const uint32_t *ids = route->regions ? route->regions : route->links;
        for (uint32_t i = 0; i < route->count; i++)
            ((uint32_t *)elements)[first + i] = ids ? ids[i] : VF_NO_LINK;
    }
}

void vf_add_routes(vf_draft *draft, const vf_route_query *queries, const vf_route *routes,
                   size_t count)
{
    size_t waypoints = 0;
    bool has_ids = false;
    for (size_t i = 0; i < count; i++) {
        waypoints += routes[i].count;
        has_ids |= routes[i].regions || routes[i].links;
    }
    vf_add_written(draft, VF_FIELD_ROUTE_QUERIES, write_queries, queries, count);
    vf_add_written(draft, VF_FIELD_ROUTES, write_routes, routes, count);
    vf_add_written(draft, VF_FIELD_WAYPOINTS, write_waypoints, routes, waypoints);
    if (has_ids) vf_add_written(draft, VF_FIELD_WAYPOINT_IDS, write_ids, routes, waypoints);
}
