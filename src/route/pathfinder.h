// One thread's state for answering a query, and the interface that each kind of world implements.
//
// A query runs as a state machine: each stage sets the next. A stage may also push start nodes and
// ask for A* to run first. Only A* is cut into time slices.
#ifndef VF_ROUTE_PATHFINDER_H
#define VF_ROUTE_PATHFINDER_H

#include "base/random.h"
#include "graph/graph.h"
#include "map/links.h"
#include "route/astar.h"
#include "route/funnel.h"

#include <voroflood/route.h>

typedef struct vf_pathfinder vf_pathfinder;
typedef struct vf_world vf_world;

typedef void vf_stage(vf_pathfinder *finder);

/// Pushes the neighbours of a visit's node, or returns true if that node is the goal.
typedef bool vf_expand_node(vf_pathfinder *finder, uint32_t visit);

/// A pathfinder's arrays.
enum {
    VF_ARRAY_VISITS,
    VF_ARRAY_OPEN_LIST,
    VF_ARRAY_SNAP_VISITS,
    VF_ARRAY_SNAP_OPEN_LIST,
    VF_ARRAY_FUNNEL_TREE,
    VF_ARRAY_FUNNELS,
    VF_ARRAY_PLAN,
    VF_ARRAY_STEPS,
    VF_ARRAY_BISECTORS,
    VF_ARRAY_CANDIDATES,
    VF_ARRAY_GUIDES,
    VF_ARRAY_POINTS,
    VF_ARRAY_REGIONS,
    VF_ARRAY_LINKS,
    VF_SEARCH_ARRAY_COUNT,
};

typedef struct vf_world_kind {
    size_t state_size;
    /// What is wrong with a query for this world, or NULL.
    const char *(*query_error)(const vf_world *world, const vf_route_query *query);
    /// The first stage of a query.
    vf_stage *start;
    /// Completes a finished route, or is NULL.
    vf_stage *finish;
    /// The elements an id that each array needs for a search of the whole world. They are reserved
    /// in advance, so that a search does not allocate because the sites have moved.
    uint8_t capacity_per_id[VF_SEARCH_ARRAY_COUNT];
} vf_world_kind;

/// The first member of every world.
struct vf_world {
    const vf_world_kind *kind;
    vf_host *host;
    uint64_t revision;                 ///< Rises with every change.
    const vf_graph *graph;             ///< The graph that it is built from, or NULL.
    uint64_t graph_revision;           ///< The graph's revision at the last update.
    uint32_t id_count;                 ///< Of its sites or regions; a map has none.
    uint32_t link_count;               ///< Only a map has any.
    uint32_t node_count, vertex_count; ///< The nodes of `astar` and of `snap_astar`.
    vf_transform transform;
    vf_rect bounds;  ///< Waypoints are kept inside.
    vf_tracked *map; ///< NULL for any other world.
};

/// A point on the cheapest path over a map's cells.
typedef struct vf_guide {
    vf_point point;
    uint32_t link; ///< That leads to it, or VF_NO_LINK.
    double cost;   ///< Of the path's walking so far, in cells.
} vf_guide;

/// A patrol's progress. In `points`, its waypoints come after those of the shortest route.
typedef struct vf_patrol {
    vf_random random;
    vf_point start, goal;
    double longest, spread;
    uint32_t shortest_count; ///< 0 until the shortest route is known.
    uint32_t attempt, stop;
} vf_patrol;

struct vf_pathfinder {
    const vf_world *world;
    void *state;                 ///< Private to the kind of world.
    vf_route_query asked, query; ///< The stages change the latter, as when they snap an end.
    uint64_t revision;           ///< The world's, when the query began.
    /// Whether the search in progress can go on after an edit, and whether any may.
    bool survives_edits, may_survive_edits;
    vf_patrol patrol;

    vf_stage *next;         ///< NULL when the route is done.
    vf_expand_node *expand; ///< Not NULL while A* has to run before the next stage.
    uint32_t arrival;       ///< The goal's visit, or VF_NONE if A* found no path.

    vf_array_group arrays;
    vf_astar astar;
    vf_astar snap_astar; ///< For snapping, which must not disturb `astar`.
    vf_array funnel_tree;
    vf_array funnels;     ///< One for each A* visit, in worlds that use them.
    vf_array plan, steps; ///< Indices of the coarse path, and of the refined one.
    vf_array bisectors;
    vf_array candidates; ///< The points to which an end may be snapped.
    vf_array guides;
    vf_link_table link_table;

    vf_outcome outcome;
    vf_array points, regions;
    vf_array links; ///< By point. Until the route is finished, it stops at the last that is taken.
    uint32_t first_point; ///< Where the route starts in `points`.
    double cost;
    float clearance;
};

/// `which` is one of the VF_ARRAY constants, here and below.
vf_array *vf_pathfinder_array(vf_pathfinder *finder, size_t which);
vf_status vf_pathfinder_reserve(vf_pathfinder *finder, size_t which, size_t capacity);

/// Reserves memory for a search of the world at its present size. The pathfinder must start all
/// zero, must not move, and must be released even if this fails.
vf_status vf_pathfinder_prepare(vf_pathfinder *finder, const vf_world *world);
void vf_pathfinder_release(vf_pathfinder *finder, const vf_host *host);

/// What is wrong with a query, or NULL.
const char *vf_query_error(const vf_world *world, const vf_route_query *query);

/// Starts a valid query. The arrays can grow only if `host` is not NULL.
void vf_pathfinder_begin(vf_pathfinder *finder, const vf_route_query *query, const vf_host *host);

/// Starts the same query again, in the world as it is now.
void vf_pathfinder_restart(vf_pathfinder *finder);

/// Runs until the route is done, `budget` nodes are expanded, or an array overflows.
void vf_pathfinder_run(vf_pathfinder *finder, uint64_t budget);

/// Within a stage, answers another query at once, from a stage of its own. It appends that route's
/// waypoints, and returns whether there is one. This disturbs A* and the world's state.
bool vf_add_leg(vf_pathfinder *finder, vf_stage *start, vf_point from, vf_point to, bool snap);

vf_route vf_pathfinder_result(const vf_pathfinder *finder);

typedef enum vf_fit {
    VF_FITS,
    VF_OUTSIDE,
    VF_BLOCKED,
} vf_fit;

/// Whether both ends fit. If not, the outcome says why.
bool vf_accept_ends(vf_pathfinder *finder, vf_fit from, vf_fit to);

/// Schedules A* to run with `expand`, and the stage `next` after it.
static inline void vf_search_then(vf_pathfinder *finder, vf_expand_node *expand, vf_stage *next)
{
    finder->expand = expand;
    finder->next = next;
}

/// Pushes a visit together with its funnel, if its cost, the funnel's estimate, improves on the
/// node's. `delay` is added to its priority. Returns whether it did.
static inline bool vf_push_funnel(vf_pathfinder *finder, vf_visit visit, vf_funnel funnel,
                                  double delay)
{
    if (!vf_astar_improves(&finder->astar, visit.node, visit.cost)) return false;
    finder->funnels.count = finder->astar.visits.count;
    vf_funnel *kept = vf_array_push(&finder->funnels, sizeof funnel);
    if (!kept) return false;
    *kept = funnel;
    vf_astar_push(&finder->astar, visit, vf_astar_priority(visit.cost + delay));
    return true;
}

static inline vf_funnel vf_funnel_of(const vf_pathfinder *finder, uint32_t visit)
{
    return ((const vf_funnel *)finder->funnels.buffer.data)[visit];
}

/// Appends a waypoint, unless it repeats the last.
void vf_add_waypoint(vf_pathfinder *finder, vf_point point);

/// The same for a point in local coordinates.
void vf_add_local_waypoint(vf_pathfinder *finder, vf_vec2 position);

/// Appends the corners of the shortest line through a funnel to `goal`.
void vf_add_bends(vf_pathfinder *finder, vf_funnel funnel, vf_vec2 goal);

double vf_polyline_length(const vf_point *points, size_t count);

/// Called after each leg of a patrol. Sets the next stage if there is another leg.
void vf_continue_patrol(vf_pathfinder *finder);

vf_status vf_search_create(const vf_world *world, vf_search **search);

#endif
