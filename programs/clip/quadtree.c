#include "clip/quadtree.h"

#include <math.h>
#include <stdlib.h>

// As a share of a square's side. GEOSClipByRect is many times as fast as an intersection, but may
// stumble on a vertex that lies on its rectangle. This is no round number, so that none does.
static const double margin = 0.2360679775;

enum {
    MIN_DEPTH = 9, ///< So that few of a raster's pixels are left to GEOS.
    MAX_DEPTH = 24,
    LEAF_VERTICES = 32,
};

static const clip_node nowhere = {.cover = CLIP_OUTSIDE};

static bool fills(clip_geos *geos, const GEOSGeometry *part, io_box box)
{
    double area = 0;
    return GEOSGetNumCoordinates_r(geos->handle, part) == 5 &&
           GEOSArea_r(geos->handle, part, &area) &&
           area >= (box.max.x - box.min.x) * (box.max.y - box.min.y) * (1 - 1e-12);
}

static io_box with_margin(io_box square)
{
    const double width = margin * (square.max.x - square.min.x);
    return (io_box){{square.min.x - width, square.min.y - width},
                    {square.max.x + width, square.max.y + width}};
}

static clip_node *new_node(clip_geos *geos, io_box square, GEOSGeometry *part, int depth)
{
    clip_node *const node = part ? calloc(1, sizeof *node) : NULL;
    if (!node) {
        clip_fail(geos, "not enough memory");
        GEOSGeom_destroy_r(geos->handle, part);
        return NULL;
    }
    *node = (clip_node){square, with_margin(square), CLIP_OUTSIDE, .is_leaf = true, part};
    if (GEOSisEmpty_r(geos->handle, part)) return node;
    node->cover = fills(geos, part, node->box) ? CLIP_INSIDE : CLIP_ON_OUTLINE;
    if (node->cover == CLIP_INSIDE) return node;

    node->prepared = GEOSPrepare_r(geos->handle, part);
    node->is_leaf =
        depth == MAX_DEPTH ||
        (depth >= MIN_DEPTH && GEOSGetNumCoordinates_r(geos->handle, part) <= LEAF_VERTICES);
    return node;
}

clip_node *clip_new_quadtree(clip_geos *geos, GEOSGeometry *shape)
{
    const io_box box = clip_box_of(geos, shape);
    const double side = fmax(box.max.x - box.min.x, box.max.y - box.min.y);
    return new_node(geos, (io_box){box.min, {box.min.x + side, box.min.y + side}}, shape, 0);
}

void clip_free_quadtree(clip_geos *geos, clip_node *root)
{
    if (!root) return;
    for (int i = 0; i < 4; i++) clip_free_quadtree(geos, root->children[i]);
    GEOSPreparedGeom_destroy_r(geos->handle, root->prepared);
    GEOSGeom_destroy_r(geos->handle, root->part);
    free(root);
}

const clip_node *clip_find_node(clip_geos *geos, clip_node *root, io_box box)
{
    if (box.max.x < root->square.min.x || box.min.x > root->box.max.x ||
        box.max.y < root->square.min.y || box.min.y > root->box.max.y)
        return &nowhere;

    const io_point centre = io_midpoint(box.min, box.max);
    clip_node *node = root;
    for (int depth = 1; !node->is_leaf; depth++) {
        io_box square = node->square;
        const io_point middle = io_midpoint(square.min, square.max);
        const bool is_right = centre.x >= middle.x, is_above = centre.y >= middle.y;
        *(is_right ? &square.min.x : &square.max.x) = middle.x;
        *(is_above ? &square.min.y : &square.max.y) = middle.y;
        const io_box loose = with_margin(square);
        if (!clip_box_holds(loose, box)) break;

        clip_node **const child = &node->children[2 * is_above + is_right];
        if (!*child) {
            GEOSGeometry *const part = GEOSClipByRect_r(geos->handle, node->part, loose.min.x,
                                                        loose.min.y, loose.max.x, loose.max.y);
            *child = new_node(geos, square, part, depth);
            if (!*child) return &nowhere;
        }
        node = *child;
    }
    return node;
}
