// A loose quadtree of a shape, whose nodes are made when they are first wanted. Each holds the part
// of the shape in and around its square. So most cells are told to be inside or outside at once,
// and the rest meet only a short stretch of the outline.
#ifndef PROGRAMS_CLIP_QUADTREE_H
#define PROGRAMS_CLIP_QUADTREE_H

#include "clip/geos.h"

typedef enum clip_cover {
    CLIP_OUTSIDE,
    CLIP_INSIDE,
    CLIP_ON_OUTLINE,
} clip_cover;

typedef struct clip_node {
    io_box square;
    io_box box; ///< The square with a margin. The cover and the part are those of this.
    clip_cover cover;
    bool is_leaf;
    GEOSGeometry *part;
    const GEOSPreparedGeometry *prepared; ///< Only on the outline.
    struct clip_node *children[4];
} clip_node;

/// Takes over the shape. NULL on failure.
clip_node *clip_new_quadtree(clip_geos *geos, GEOSGeometry *shape);

void clip_free_quadtree(clip_geos *geos, clip_node *root);

/// The smallest node that has all of the shape that a box can meet.
const clip_node *clip_find_node(clip_geos *geos, clip_node *root, io_box box);

static inline bool clip_box_holds(io_box outer, io_box inner)
{
    return outer.min.x < inner.min.x && inner.max.x < outer.max.x && outer.min.y < inner.min.y &&
           inner.max.y < outer.max.y;
}

#endif
