/// A search finds routes through one world: a network of regions (network.h), the open ground
/// between sites (roadmap.h), or a map (map.h).
///
/// A search owns the memory that it works in, on each thread that it has used. On a network or a
/// roadmap it reserves enough to search the whole world, so it does not allocate because the
/// sites have moved. For a rare query that needs more, for a batch's waypoints and on a map,
/// it allocates until it has answered queries as hard.
///
/// A search belongs to one thread at a time, but any number of searches may read one world at once.
/// A route depends only on the query and on what the world holds, not on how it came to hold it.
#ifndef VOROFLOOD_ROUTE_H
#define VOROFLOOD_ROUTE_H

#include <voroflood/map.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vf_search vf_search;

typedef enum vf_route_kind {
    /// A taut line at any angle, though not always the shortest of all. Any world but a network
    /// that was made from an adjacency. On a map with costs or links it is instead a line that
    /// costs about as little as a flood's walk.
    VF_ROUTE_SHORTEST = 0,
    /// The cheapest chain of neighbouring regions. Networks only.
    VF_ROUTE_CELLS,
    /// A chain that is planned over zones, which is far quicker and a little dearer. Networks with
    /// zones only.
    VF_ROUTE_ZONED,
    /// The first leg of such a chain, which ends on entering the next zone of the plan. Ask again
    /// from its end when the unit gets there: legs always lead to the goal.
    VF_ROUTE_LEG,
    /// Each end moves straight away from its nearest site until it meets a cell's edge or the
    /// border. Between those points the route keeps as far from all sites as any can, and then is
    /// short. Roadmaps only.
    VF_ROUTE_SAFEST,
    /// A seeded detour, wherever VF_ROUTE_SHORTEST works. If none fits it is that route.
    VF_ROUTE_PATROL,
} vf_route_kind;

typedef struct vf_route_query {
    vf_point from, to;
    /// On a network, a region to use in place of the point; VF_NO_REGION by default. A network
    /// that was made from an adjacency needs both.
    uint32_t from_region, to_region;
    vf_route_kind kind;
    /// How far the route stays from every site of a roadmap, or from every wall, to within a
    /// thousandth of that plus 4 ulp of the coordinates. A gap of exactly twice this is open.
    float clearance;
    /// Trades length against danger on a roadmap: at a distance `d` from the nearest site, a step
    /// costs `1 + (caution / d)^2` times its length. Where it can, the route also keeps this
    /// far from the sites. 0 by default.
    float caution;
    float stretch; ///< A patrol is at most this many times as long as the shortest; 1.5 by default.
    uint32_t seed; ///< Picks the patrol.
    uint32_t team; ///< Decides which of a map's links the route may take. 0 by default.
    /// Moves an end that is blocked or outside to the nearest point that fits, and of equally near
    /// ones to that with the cheapest route. On a network it is the middle of the nearest open
    /// region.
    bool snap;
    /// Where there is no route, asks for one to the nearest point that can be reached, or on a
    /// network the nearest region. That can take a search of all that can be reached.
    bool approach;
    /// Without this, a network refuses region 0 as an end. vf_route_query_default sets it.
    bool allows_zeros;
} vf_route_query;

typedef enum vf_outcome {
    VF_OUTCOME_FOUND = 0,
    VF_OUTCOME_SEARCHING,     ///< The slice's budget ran out.
    VF_OUTCOME_NO_ROUTE,      ///< It has waypoints only if the query asked to approach the goal.
    VF_OUTCOME_START_OUTSIDE, ///< Beyond the bounds or the map, or not finite.
    VF_OUTCOME_GOAL_OUTSIDE,
    VF_OUTCOME_START_BLOCKED, ///< In a wall or a blocked region, or nearer than the clearance.
    VF_OUTCOME_GOAL_BLOCKED,
    VF_OUTCOME_BAD_QUERY, ///< In a batch, a query that vf_search_find would refuse, giving the
                          ///< cause.
} vf_outcome;

/// The arrays belong to the search, and last until its next call.
typedef struct vf_route {
    vf_outcome outcome;
    uint32_t count;
    /// A line runs from the start to the goal, and is one point if they are the same. A chain has
    /// the positions of its regions.
    const vf_point *points;
    const uint32_t *regions; ///< A chain's regions, and otherwise NULL.
    /// For each point, the link that leads to the next, or VF_NO_LINK. NULL if the route takes
    /// none.
    const uint32_t *links;
    double length;
    double cost;     ///< What a chain's steps or a map's ground and links cost, or else the length.
    float clearance; ///< The query's, or what the safest route keeps between its moved ends.
} vf_route;

/// A query for the shortest route, with no clearance.
VF_API vf_route_query vf_route_query_default(void);

/// A short sentence for an outcome. The text is static.
VF_API const char *vf_outcome_text(vf_outcome outcome);

/// The first search of a map triangulates its walls, which takes up to 400 bytes for each lattice
/// point on their outlines, and serves every radius. On failure `*search` is NULL.
VF_API vf_status vf_map_create_search(vf_map *map, vf_search **search);

/// Destroys a search, before its world. Accepts NULL.
VF_API void vf_search_destroy(vf_search *search);

/// Answers a query on the calling thread. To find no route is VF_OK: see the route's outcome. A
/// query that makes no sense for the world is VF_ERROR_ARGUMENT.
VF_API vf_status vf_search_find(vf_search *search, const vf_route_query *query, vf_route *route);

/// Answers many queries on the context's threads, each as vf_search_find would.
VF_API vf_status vf_search_find_all(vf_search *search, const vf_route_query *queries, size_t count,
                                    vf_route *routes);

/// Starts a query that is to be answered in slices, and drops any that was under way.
VF_API vf_status vf_search_begin(vf_search *search, const vf_route_query *query);

/// Goes on with that query for `budget` nodes. The outcome is VF_OUTCOME_SEARCHING until the route
/// is ready, and in a world that has not changed it is then the one that vf_search_find gives.
///
/// A search also finishes in a world that keeps changing, with a route that is valid when it is
/// given. One over a map's costs or links carries on through edits. Any other, and any patrol or
/// approach, starts again, and saves up its budgets to catch up, so that one slice may take as long
/// as vf_search_find.
VF_API vf_status vf_search_continue(vf_search *search, uint32_t budget, vf_route *route);

#ifdef __cplusplus
}
#endif

#endif
