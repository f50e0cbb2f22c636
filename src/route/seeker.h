// One thread's work on a query, and what it asks of a world.
//
// The work is a row of stages, each of which names the next. A stage may first fill the frontier
// and ask for A* to run, which is the only part that is cut into slices.
#ifndef VF_ROUTE_SEEKER_H
#define VF_ROUTE_SEEKER_H

#include "base/random.h"
#include "graph/graph.h"
#include "route/frontier.h"
#include "route/funnel.h"

#include <voroflood/route.h>

/// Where a world's own coordinates lie in the caller's.
typedef struct vf_placement {
    vf_vec2 origin;
    double scale;
} vf_placement;

static inline vf_point vf_to_world(vf_placement placement, vf_vec2 spot)
{
    return vf_round_to_point(vf_moved(placement.origin, spot, placement.scale));
}

typedef struct vf_seeker vf_seeker;
typedef struct vf_world vf_world;

typedef void vf_stage(vf_seeker *seeker);

/// Offers the nodes next to a visit's, or returns true if the search has arrived.
typedef bool vf_expander(vf_seeker *seeker, uint32_t visit);

/// A seeker's piles.
enum {
    VF_PILE_VISITS,
    VF_PILE_QUEUE,
    VF_PILE_SURVEY_VISITS,
    VF_PILE_SURVEY_QUEUE,
    VF_PILE_KNOTS,
    VF_PILE_FUNNELS,
    VF_PILE_PLAN,
    VF_PILE_STEPS,
    VF_PILE_LANES,
    VF_PILE_POINTS,
    VF_PILE_REGIONS,
    VF_SEEKER_PILES,
};

typedef struct vf_world_kind {
    size_t state_size;
    /// What is wrong with a query for this world, or NULL.
    const char *(*fault_of)(const vf_world *world, const vf_route_query *query);
    /// The first stage of a route between the seeker's ends.
    vf_stage *start;
    /// What each pile takes to search the whole world. It is reserved beforehand, so that a search
    /// does not allocate because the sites have moved.
    uint8_t room_per_id[VF_SEEKER_PILES];
} vf_world_kind;

/// The first member of every world.
struct vf_world {
    const vf_world_kind *kind;
    vf_context *context;
    uint64_t revision;                 ///< Rises with every change.
    const vf_graph *graph;             ///< The one that it follows, or NULL,
    uint64_t graph_revision;           ///< and how far it has.
    uint32_t id_count;                 ///< Of its sites or regions; a wall map has none.
    uint32_t node_count, vertex_count; ///< The most that the frontier and the survey have to mark.
    vf_placement placement;
    vf_rect bounds; ///< Waypoints are kept inside.
};

/// How far a patrol has come. Its waypoints follow the shortest route's in the seeker's pile.
typedef struct vf_patrol {
    vf_random random;
    vf_point start, goal;
    double longest, spread;
    uint32_t shortest_count; ///< 0 until the shortest route is known.
    uint32_t attempt, stop;
} vf_patrol;

struct vf_seeker {
    const vf_world *world;
    void *state; ///< The world's own.
    vf_route_query query;
    vf_patrol patrol;

    vf_stage *next;      ///< NULL when the route is done.
    vf_expander *expand; ///< Not NULL while A* has to run before the next stage.
    uint32_t arrival;    ///< The visit at which A* arrived, or VF_NONE if it ran dry.

    vf_array_group arrays;
    vf_frontier frontier;
    vf_frontier survey; ///< For a look around an end, which leaves the frontier as it is.
    vf_array knots;
    vf_array funnels;     ///< One for each of the frontier's visits, where a world needs them.
    vf_array plan, steps; ///< Indices: a route in outline, and in full.
    vf_array lanes;

    vf_outcome outcome;
    vf_array points, regions;
    uint32_t first_point; ///< Of the route, in the pile.
    double cost;
    float clearance;
};

/// `which` is one of the VF_ARRAY constants, here and below.
vf_array *vf_seeker_array(vf_seeker *seeker, size_t which);
vf_status vf_seeker_reserve(vf_seeker *seeker, size_t which, size_t capacity);

/// Takes the memory that a seeker needs to start in its world as that is now. It starts all zero,
/// must not move, and must be released even if this fails.
vf_status vf_seeker_prepare(vf_seeker *seeker, const vf_world *world);
void vf_seeker_release(vf_seeker *seeker, const vf_host *host);

/// What is wrong with a query, or NULL.
const char *vf_fault_of_query(const vf_world *world, const vf_route_query *query);

/// Starts on a good query. Piles may grow only if `host` is not NULL.
void vf_seeker_begin(vf_seeker *seeker, const vf_route_query *query, const vf_host *host);

/// Works until the route is done, `budget` nodes are settled, or the supply runs out.
void vf_seeker_run(vf_seeker *seeker, uint64_t budget);

vf_route vf_seeker_route(const vf_seeker *seeker);

typedef enum vf_fit {
    VF_FITS,
    VF_OUTSIDE,
    VF_BLOCKED,
} vf_fit;

/// Whether both ends fit. If not, the outcome says why.
bool vf_accept_ends(vf_seeker *seeker, vf_fit from, vf_fit to);

/// Has A* run on the frontier, and then a stage.
static inline void vf_search_then(vf_seeker *seeker, vf_expander *expand, vf_stage *next)
{
    seeker->expand = expand;
    seeker->next = next;
}

/// Offers a visit whose cost is the estimate of a funnel, if that improves on its node's. Returns
/// whether it did.
bool vf_offer_funnel(vf_seeker *seeker, vf_visit visit, vf_funnel funnel);

static inline vf_funnel vf_funnel_of(const vf_seeker *seeker, uint32_t visit)
{
    return ((const vf_funnel *)seeker->funnels.buffer.data)[visit];
}

/// Appends a point to the route, unless the route ends there.
void vf_add_waypoint(vf_seeker *seeker, vf_point point);

/// The same for a point in the world's own coordinates.
void vf_add_spot(vf_seeker *seeker, vf_vec2 spot);

/// Appends the points at which the taut line through a funnel to `goal` bends.
void vf_add_bends(vf_seeker *seeker, vf_funnel funnel, vf_vec2 goal);

double vf_length_of(const vf_point *points, size_t count);

/// Is called when a part of a patrol is done, and names the next stage if there is more to do.
void vf_continue_patrol(vf_seeker *seeker);

vf_status vf_search_create(const vf_world *world, vf_search **search);

#endif
