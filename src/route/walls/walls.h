// Routes on a map run over the Delaunay triangulation of the lattice points on the walls' outlines,
// reduced to a small graph much as in Demyen and Buro's "Efficient Triangulation-Based Pathfinding"
// (2006).
//
// Each side of a wall is an edge of the mesh, and the edges across open ground are portals. A unit
// can go from one triangle to another exactly when portals at least as wide as it connect them.
//
// Most triangles lie in small dead ends, such as the notches of a wall. The others form the medial
// axis. A junction is a triangle where the axis forks or ends, or one picked by a hash, and a
// corridor runs from one junction to the next. A corridor links its key portals, the few at which a
// shortest line can turn. All of this is local, so an edit gives the same result as a fresh build.
#ifndef VF_ROUTE_WALLS_WALLS_H
#define VF_ROUTE_WALLS_WALLS_H

#include "graph/mesh/vertex_set.h"
#include "route/endpoints.h"

enum {
    /// A portal with this many triangles beyond it, or with a loop, does not lead to a dead end.
    VF_NOT_DEAD_END = 255,
    /// A*'s nodes are the three exits of the start's triangle, then the goal, then the corridors.
    VF_GOAL_NODE = 3,
    VF_FIRST_CORRIDOR_NODE = 4,
    /// A junction has an index for each corridor, and a spare one, whose node stands for itself.
    VF_JUNCTION_STRIDE = 4,
};

/// What is stored for a half-edge, as crossed from the triangle on its left.
typedef struct vf_edge_info {
    int16_t ends[2][2];       ///< The x and y on each vf_funnel_side.
    uint32_t junction;        ///< That triangle's, or VF_NONE.
    uint32_t next_key_portal; ///< Set on a corridor's first and key portals; VF_NONE on the last.
    uint8_t triangles_beyond; ///< Saturates at VF_NOT_DEAD_END. 0 if this is not a portal.
    bool is_traced;           ///< Its corridor is up to date.
    uint8_t key_side;         ///< The vf_funnel_side of a key portal's end that matters.
} vf_edge_info;

typedef struct vf_corridor {
    uint32_t edge;          ///< The portal by which it leaves its junction.
    uint32_t back;          ///< The reverse corridor, or VF_NONE if `edge` is off the axis.
    uint32_t width_squared; ///< Of its narrowest portal.
} vf_corridor;

/// A corridor's index is VF_JUNCTION_STRIDE times its junction's, plus its position in `corridors`.
typedef struct vf_junction {
    vf_corridor corridors[3];
    uint32_t corners[3]; ///< Vertices. The first is VF_NONE if the junction is free.
    /// The link in a union-find forest. Links of some width connect two junctions exactly when
    /// corridors of that width do. Free junctions are chained by `parent`.
    uint32_t parent, parent_width_squared;
} vf_junction;

typedef struct vf_walls {
    vf_world world;
    vf_map_observer observer;
    const vf_map *map;
    vf_buffer patterns; ///< For each lattice point, which cells round it the mesh has as walls.

    vf_mesh mesh;
    vf_buffer vertices, edges; ///< The mesh's memory.
    uint32_t live_vertex_count;
    vf_buffer hints;       ///< A vertex near each block of cells.
    uint32_t frame_vertex; ///< One that is never removed.

    vf_buffer edge_infos, junctions;
    uint32_t junction_count, free_junction; ///< The count includes the free ones.

    vf_vertex_set touched; ///< Where the medial axis is out of date.
} vf_walls;

extern const vf_world_kind vf_walls_kind;

static inline const vf_walls *vf_walls_of(const vf_pathfinder *finder)
{
    return (const vf_walls *)finder->world;
}

static inline vf_edge_info *vf_edge_info_of(const vf_walls *walls, uint32_t edge)
{
    return (vf_edge_info *)walls->edge_infos.data + edge;
}

static inline vf_junction *vf_junction_at(const vf_walls *walls, uint32_t junction)
{
    return (vf_junction *)walls->junctions.data + junction;
}

/// The junction that a corridor leaves.
static inline uint32_t vf_junction_of(uint32_t corridor)
{
    return corridor / VF_JUNCTION_STRIDE;
}

static inline vf_corridor *vf_corridor_at(const vf_walls *walls, uint32_t corridor)
{
    return &vf_junction_at(walls, vf_junction_of(corridor))
                ->corridors[corridor % VF_JUNCTION_STRIDE];
}

static inline bool vf_is_portal(const vf_walls *walls, uint32_t edge)
{
    return vf_edge_info_of(walls, edge)->triangles_beyond > 0;
}

static inline bool vf_is_on_medial_axis(const vf_walls *walls, uint32_t edge)
{
    return vf_edge_info_of(walls, edge)->triangles_beyond == VF_NOT_DEAD_END &&
           vf_edge_info_of(walls, vf_twin(edge))->triangles_beyond == VF_NOT_DEAD_END;
}

static inline vf_vec2 vf_portal_end(const vf_walls *walls, uint32_t edge, vf_funnel_side side)
{
    const int16_t *end = vf_edge_info_of(walls, edge)->ends[side];
    return (vf_vec2){end[0], end[1]};
}

static inline vf_portal vf_portal_of(const vf_walls *walls, uint32_t edge)
{
    return (vf_portal){vf_portal_end(walls, edge, VF_LEFT), vf_portal_end(walls, edge, VF_RIGHT)};
}

static inline uint32_t vf_portal_width_squared(const vf_walls *walls, uint32_t edge)
{
    const vf_edge_info *info = vf_edge_info_of(walls, edge);
    const int32_t dx = info->ends[VF_LEFT][0] - info->ends[VF_RIGHT][0];
    const int32_t dy = info->ends[VF_LEFT][1] - info->ends[VF_RIGHT][1];
    return (uint32_t)(dx * dx + dy * dy);
}

/// The side on which a portal's end differs from that of the portal before it.
static inline vf_funnel_side vf_side_moved(const vf_walls *walls, uint32_t before, uint32_t edge)
{
    return vf_origin(&walls->mesh, before) == vf_origin(&walls->mesh, edge) ? VF_LEFT : VF_RIGHT;
}

/// The junction that lies across an edge, or VF_NONE.
static inline uint32_t vf_junction_beyond(const vf_walls *walls, uint32_t edge)
{
    return vf_edge_info_of(walls, vf_twin(edge))->junction;
}

/// The next portal along the medial axis, after one that does not lead into a junction.
static inline uint32_t vf_next_axis_portal(const vf_walls *walls, uint32_t edge)
{
    const uint32_t next = vf_next_in_face(&walls->mesh, vf_twin(edge));
    const uint32_t previous = vf_previous_in_face(&walls->mesh, vf_twin(edge));
    return vf_edge_info_of(walls, next)->triangles_beyond == VF_NOT_DEAD_END ? next : previous;
}

/// The corridor that leaves a junction by an edge.
static inline uint32_t vf_corridor_by(const vf_walls *walls, uint32_t edge)
{
    const uint32_t junction = vf_edge_info_of(walls, edge)->junction;
    const vf_corridor *corridors = vf_junction_at(walls, junction)->corridors;
    return VF_JUNCTION_STRIDE * junction + (corridors[1].edge == edge ? 1u : 0u) +
           (corridors[2].edge == edge ? 2u : 0u);
}

/// A triangle's edges, counter-clockwise from the one that leaves its lowest id.
typedef struct vf_triangle_edges {
    uint32_t edges[3];
} vf_triangle_edges;

vf_triangle_edges vf_triangle_left_of(const vf_mesh *mesh, uint32_t edge);

/// Updates the portals, junctions and corridors around the touched vertices, and clears that set.
void vf_update_medial_axis(vf_walls *walls);

/// Finds a corridor's width, its key portals and its reverse.
void vf_trace_corridor(vf_walls *walls, uint32_t corridor);

/// Rebuilds the union-find forest over all junctions.
void vf_rebuild_junction_forest(vf_walls *walls);

/// The root of a junction's connected component, for a unit of this squared width.
uint32_t vf_component_of(const vf_walls *walls, uint32_t junction, uint32_t width_squared);

/// The vertex nearest to a point of the map, which is in cells.
uint32_t vf_nearest_corner(const vf_walls *walls, vf_vec2 position);

/// The path from a triangle out of its dead end to the medial axis. In a small enclosed area, which
/// has no axis, it leads to the area's central triangle.
typedef struct vf_access_path {
    uint32_t portals[VF_NOT_DEAD_END];
    uint32_t portal_count;
    vf_triangle_edges axis_triangle;

    // What a unit of a given width can reach along the axis from `axis_triangle`.
    uint32_t root;       ///< The component of the junctions that it reaches, or VF_NONE.
    uint32_t span_id;    ///< If it reaches none, the least half-edge of its span; or VF_NONE.
    uint32_t entries[2]; ///< Its corridor in each direction, or VF_NONE.
} vf_access_path;

/// The Delaunay edge whose dual a point retracts onto, by moving straight away from the nearest
/// vertex. The point must be inside an open cell. The edge's left triangle is open, and on the
/// point's side.
uint32_t vf_retraction_edge(const vf_walls *walls, vf_vec2 inside);

/// The portal that leads from an edge's left triangle towards a point, or VF_NONE if the triangle
/// contains the point. The point must be in the triangle's circumcircle.
uint32_t vf_portal_towards(const vf_walls *walls, uint32_t edge, vf_vec2 position);

/// Finds the access path from an edge's left triangle, for a unit of this squared width.
void vf_find_access_path(const vf_walls *walls, uint32_t edge, uint32_t width_squared,
                         vf_access_path *access);

static inline bool vf_same_axis_triangle(const vf_access_path *a, const vf_access_path *b)
{
    return a->axis_triangle.edges[0] == b->axis_triangle.edges[0];
}

/// How many portals two access paths have in common at their ends.
uint32_t vf_shared_portal_count(const vf_access_path *a, const vf_access_path *b);

bool vf_are_connected(const vf_walls *walls, const vf_access_path *a, const vf_access_path *b,
                      uint32_t width_squared);

typedef struct vf_endpoint {
    vf_vec2 at;
    uint32_t retraction_edge; ///< As vf_retraction_edge gives it.
    vf_access_path access;
} vf_endpoint;

/// A pathfinder's state.
typedef struct vf_walls_search {
    double radius;

    // Of a line between the walls.
    vf_endpoint from, to;
    uint32_t width_squared; ///< Of the narrowest portal that the unit fits.
    vf_funnel funnel;       ///< Through the last portal of the route.

    // Of a search over the cells.
    vf_cell_xy goal;
    double least_cost;      ///< Of walking the length of a cell.
    double least_link_cost; ///< Of a way to the goal that starts with a link.
} vf_walls_search;

vf_obstacles vf_obstacles_of(const vf_pathfinder *finder);

/// Locates two points that fit as the search's endpoints, and returns whether a walk joins them.
bool vf_can_walk(vf_pathfinder *finder, vf_point from, vf_point to);

/// The first stage of a search for a taut line, which heeds neither costs nor links.
vf_stage vf_start_line;

#endif
