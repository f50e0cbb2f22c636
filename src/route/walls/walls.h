// What a wall map holds: the Delaunay mesh of the lattice points on the walls' outlines.
//
// Each side of a wall is an edge of that mesh, and the edges across open ground are portals. A unit
// can get from one triangle to another just when portals as wide as it is join them, for any width.
//
// Most triangles lie in pockets, small dead ends such as the notches of a wall. The others form the
// spine. Posts cut that into sections: a post is a triangle where the spine forks or ends, or one
// that its hash picks. A section lists its gates, the few portals that a taut line can bend at.
// All of this follows from the walls nearby, so an edit mends it as a fresh build would make it.
#ifndef VF_ROUTE_WALLS_WALLS_H
#define VF_ROUTE_WALLS_WALLS_H

#include "graph/mesh/vertex_set.h"
#include "route/pathfinder.h"

#include <voroflood/walls.h>

enum {
    /// Cells of wall around the map, so that a look just outside needs no test.
    VF_WALL_MARGIN = 2,
    /// A way that has this many triangles beyond it, or a loop, is no pocket.
    VF_NOT_DEAD_END = 255,
    /// A search's nodes are the ways out of the start's triangle, the goal, and the sections.
    VF_GOAL_NODE = 3,
    VF_FIRST_CORRIDOR_NODE = 4,
};

/// What is known of one who crosses a half-edge, out of the triangle on its left.
typedef struct vf_edge_info {
    int16_t left[2], right[2];
    uint32_t junction;        ///< That of the triangle, or VF_NONE.
    uint32_t next_key_portal; ///< From a gate; VF_NONE from the section's last.
    uint8_t triangles_beyond; ///< How many triangles lie that way, or 0 if it is not a portal.
    bool is_traced;           ///< Its section is up to date.
    uint8_t first_side;       ///< Which end of a funnel to move first, coming from the gate before.
} vf_edge_info;

typedef struct vf_corridor {
    uint32_t edge; ///< By which it leaves its post.
    uint32_t back; ///< The section that comes the other way, or VF_NONE if there is no spine here.
    uint32_t width_squared; ///< Of the width of its narrowest portal.
} vf_corridor;

/// A section's number is three times its post's, plus its place there.
typedef struct vf_junction {
    vf_corridor sections[3];
    uint32_t corners[3]; ///< Vertices. The first is VF_NONE if the post is spare.
    /// In a forest that joins two posts by links of some width just when sections of that width do.
    /// Spare posts are chained by `parent`.
    uint32_t parent, parent_width_squared;
} vf_junction;

struct vf_walls {
    vf_world world;
    uint32_t width, height;
    vf_buffer cells; ///< 1 for a wall, with the margin.

    vf_mesh mesh;
    vf_buffer vertices, edges; ///< The mesh's memory.
    uint32_t live_vertex_count;
    vf_buffer hints;       ///< A vertex near each block of cells.
    uint32_t frame_vertex; ///< One that is never removed.

    vf_buffer edge_infos, junctions;
    uint32_t junction_count, free_junction; ///< The count includes the spare ones.

    vf_vertex_set touched; ///< Where the mesh or the walls have changed, and the spine has not yet.
};

extern const vf_world_kind vf_walls_kind;

/// A cell of the map or of its margin.
static inline uint8_t *vf_map_cell(const vf_walls *walls, int32_t column, int32_t row)
{
    const size_t stride = walls->width + 2 * VF_WALL_MARGIN;
    return (uint8_t *)walls->cells.data + (size_t)(row + VF_WALL_MARGIN) * stride +
           (size_t)(column + VF_WALL_MARGIN);
}

static inline bool vf_is_wall(const vf_walls *walls, int32_t column, int32_t row)
{
    return *vf_map_cell(walls, column, row);
}

/// Whether two walls meet at a lattice point by their corners alone.
static inline bool vf_is_pinch(const vf_walls *walls, int32_t x, int32_t y)
{
    const bool is_wall = vf_is_wall(walls, x, y);
    return vf_is_wall(walls, x - 1, y - 1) == is_wall && vf_is_wall(walls, x - 1, y) != is_wall &&
           vf_is_wall(walls, x, y - 1) != is_wall;
}

static inline vf_edge_info *vf_edge_info_of(const vf_walls *walls, uint32_t edge)
{
    return (vf_edge_info *)walls->edge_infos.data + edge;
}

static inline vf_junction *vf_junction_at(const vf_walls *walls, uint32_t junction)
{
    return (vf_junction *)walls->junctions.data + junction;
}

static inline vf_corridor *vf_corridor_at(const vf_walls *walls, uint32_t corridor)
{
    return &vf_junction_at(walls, corridor / 3)->sections[corridor % 3];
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

static inline vf_portal vf_portal_of(const vf_walls *walls, uint32_t edge)
{
    const vf_edge_info *info = vf_edge_info_of(walls, edge);
    return (vf_portal){{info->left[0], info->left[1]}, {info->right[0], info->right[1]}};
}

static inline uint32_t vf_portal_width_squared(const vf_walls *walls, uint32_t edge)
{
    const vf_edge_info *info = vf_edge_info_of(walls, edge);
    const int32_t dx = info->left[0] - info->right[0];
    const int32_t dy = info->left[1] - info->right[1];
    return (uint32_t)(dx * dx + dy * dy);
}

/// The post that lies across an edge, or VF_NONE.
static inline uint32_t vf_junction_beyond(const vf_walls *walls, uint32_t edge)
{
    return vf_edge_info_of(walls, vf_twin(edge))->junction;
}

/// The portal after one of the spine that does not lead to a post.
static inline uint32_t vf_next_axis_portal(const vf_walls *walls, uint32_t edge)
{
    const uint32_t next = vf_next_in_face(&walls->mesh, vf_twin(edge));
    if (vf_edge_info_of(walls, next)->triangles_beyond == VF_NOT_DEAD_END) return next;
    return vf_previous_in_face(&walls->mesh, vf_twin(edge));
}

/// The section that leaves a post by an edge.
static inline uint32_t vf_corridor_by(const vf_walls *walls, uint32_t edge)
{
    uint32_t corridor = 3 * vf_edge_info_of(walls, edge)->junction;
    while (vf_corridor_at(walls, corridor)->edge != edge) corridor++;
    return corridor;
}

/// A triangle's edges, counter-clockwise from the one that leaves its lowest id.
typedef struct vf_triangle_edges {
    uint32_t edges[3];
} vf_triangle_edges;

vf_triangle_edges vf_triangle_left_of(const vf_mesh *mesh, uint32_t edge);

/// Mends the crossings, posts and sections around the touched vertices, and forgets those.
void vf_update_medial_axis(vf_walls *walls);

/// Works out a section's width, its gates and the way back.
void vf_trace_corridor(vf_walls *walls, uint32_t corridor);

/// Grows the forest of posts again.
void vf_rebuild_junction_forest(vf_walls *walls);

/// Posts have the same root just when sections whose widths have this square or more join them.
uint32_t vf_component_of(const vf_walls *walls, uint32_t junction, uint32_t width_squared);

/// The vertex nearest to a point of the map, which is in cells.
uint32_t vf_nearest_corner(const vf_walls *walls, vf_vec2 position);

/// A point of the bounds in cells. A lattice point that was rounded into the world comes back
/// whole.
vf_vec2 vf_in_cells(const vf_walls *walls, vf_point point);

/// The distance from a point of the bounds to the nearest wall, or -1 inside one.
float vf_clearance_in(const vf_walls *walls, vf_point point);

/// Finds the open cells that a point of the map touches, one on each side if it is a pinch, and
/// writes a point in each that is a hair from it. Returns how many there are.
uint32_t vf_nudge_into_open_cells(const vf_walls *walls, vf_vec2 position, vf_vec2 insides[2]);

#endif
