#include "clip/shape.h"

#include "clip/quadtree.h"
#include "clip/trace.h"
#include "io/array.h"
#include "io/geojson.h"

enum {
    FEW_VERTICES = 128
};

struct clip_shape {
    clip_geos geos;
    const char *name;
    io_geometry outline;
    GEOSGeometry **polygons; ///< Until the shape is placed.
    size_t polygon_count, polygon_capacity;

    const io_frame *frame;
    clip_node *root;
    const clip_node *last_leaf; ///< The next point is likely to be in it too.
    io_geometry traced;
};

bool clip_check(const clip_shape *shape, io_error *error)
{
    if (shape->geos.has_failed) *error = shape->geos.failure;
    return !shape->geos.has_failed;
}

// Reading

static GEOSGeometry *read_ring(clip_shape *shape, const json_t *positions, bool is_hole,
                               io_error *error)
{
    io_geometry *const outline = &shape->outline;
    const size_t first = outline->vertex_count;
    io_start_path(outline, is_hole);
    io_point start = {0, 0}, at = start;
    for (size_t i = 0; i < json_array_size(positions); i++) {
        if (!io_read_position(json_array_get(positions, i), &at, error)) return NULL;
        if (i == 0) start = at;
        io_add_vertex(outline, at);
        if (io_is_coordinate(at.x) && io_is_coordinate(at.y)) continue;
        io_set_error(error, "(%g, %g) is beyond the limit of 2^50", at.x, at.y);
        return NULL;
    }
    if (outline->is_out_of_memory)
        io_set_error(error, "not enough memory");
    else if (at.x != start.x || at.y != start.y)
        io_set_error(error, "the ring that starts at (%.15g, %.15g) must end there", start.x,
                     start.y);
    else if (outline->vertex_count - first < 4)
        io_set_error(error, "a ring has under three corners");
    else
        return clip_new_path(&shape->geos, outline->vertices + first, outline->vertex_count - first,
                             true);
    return NULL;
}

// Rings may touch where they do not cross, as those from shapefiles do to close off a lake.
static bool check_polygon(clip_shape *shape, GEOSGeometry **polygon, io_error *error)
{
    GEOSContextHandle_t handle = shape->geos.handle;
    if (!*polygon || GEOSisValid_r(handle, *polygon) != 0) return clip_check(shape, error);
    char *reason = NULL;
    GEOSGeometry *place = NULL;
    const int flags = GEOSVALID_ALLOW_SELFTOUCHING_RING_FORMING_HOLE;
    const bool only_touches = GEOSisValidDetail_r(handle, *polygon, flags, &reason, &place) ||
                              strcmp(reason, "Interior is disconnected") == 0;
    const io_point at = clip_box_of(&shape->geos, place).min;
    if (only_touches)
        *polygon = clip_repair(&shape->geos, *polygon);
    else
        io_set_error(error,
                     "%s at (%.15g, %.15g); rings may not cross themselves or each other, and a "
                     "hole must be inside its polygon",
                     reason, at.x, at.y);
    GEOSFree_r(handle, reason);
    GEOSGeom_destroy_r(handle, place);
    return only_touches && clip_check(shape, error);
}

static bool read_polygon(void *user, const io_geojson_part *part, io_error *error)
{
    clip_shape *const shape = user;
    const size_t count = json_array_size(part->coordinates);
    if (part->type && strcmp(part->type, "Polygon") != 0)
        return IO_FAIL(error, "it is a %s, but --clip takes polygons", part->type);
    if (!part->type || count == 0) return true;

    // The rings wait past the end of the list, until their polygon takes the place of the first.
    GEOSGeometry **const polygons =
        io_reserve(shape->polygons, &shape->polygon_capacity, shape->polygon_count + count,
                   sizeof(GEOSGeometry *));
    if (!polygons) return IO_FAIL(error, "not enough memory");
    shape->polygons = polygons;
    GEOSGeometry **const rings = polygons + shape->polygon_count;
    for (size_t i = 0; i < count; i++) {
        rings[i] = read_ring(shape, json_array_get(part->coordinates, i), i > 0, error);
        if (rings[i]) continue;
        shape->polygon_count += i;
        clip_check(shape, error);
        return false;
    }
    rings[0] =
        GEOSGeom_createPolygon_r(shape->geos.handle, rings[0], rings + 1, (unsigned)count - 1);
    shape->polygon_count++;
    return check_polygon(shape, &rings[0], error);
}

static bool read_file(clip_shape *shape, const char *path, io_error *error)
{
    shape->name = io_input_name(path);
    io_input input;
    const bool ok =
        io_input_open(&input, path, error) && io_read_geojson(&input, read_polygon, shape, error);
    io_input_close(&input);
    return ok && (shape->polygon_count > 0 || IO_FAIL(error, "%s has no polygons", shape->name));
}

clip_shape *clip_read_shape(const char *path, io_error *error)
{
    clip_shape *const shape = io_new_array(error, 1, sizeof *shape);
    if (!shape) return NULL;
    clip_start_geos(&shape->geos);
    if (!path || read_file(shape, path, error)) return shape;
    clip_free_shape(shape);
    return NULL;
}

void clip_free_shape(clip_shape *shape)
{
    if (!shape) return;
    for (size_t i = 0; i < shape->polygon_count; i++)
        GEOSGeom_destroy_r(shape->geos.handle, shape->polygons[i]);
    clip_free_quadtree(&shape->geos, shape->root);
    GEOS_finish_r(shape->geos.handle);
    io_free_geometry(&shape->outline);
    io_free_geometry(&shape->traced);
    free(shape->polygons);
    free(shape);
}

const io_geometry *clip_shape_outline(const clip_shape *shape)
{
    return &shape->outline;
}

// GeoJSON has such a side run the long way round, but many files mean it to cross the date line.
// One that goes all the way round, or lies at a pole, has only one meaning.
static bool is_in_doubt(io_point from, io_point to)
{
    const double span = fabs(to.x - from.x);
    return span > 180 && span < 359.999 && fabs(from.y + to.y) < 179.999;
}

static bool check_side(const char *name, io_point from, io_point to, io_error *error)
{
    // Exports of the whole world stray past a pole by a rounding error.
    if (!io_is_place((io_point){to.x, to.y * (1 - 1e-9)}))
        return IO_FAIL(error,
                       "%s: (%.15g, %.15g) is not a longitude and a latitude, as the sites are; "
                       "if neither are, give --plane",
                       name, to.x, to.y);
    return !is_in_doubt(from, to) ||
           IO_FAIL(error,
                   "%s: the side from (%.15g, %.15g) to (%.15g, %.15g) could run either way round "
                   "the globe; cut the polygon at the date line, or let its longitudes run past "
                   "180, or for the long way add a vertex between them",
                   name, from.x, from.y, to.x, to.y);
}

bool clip_check_degrees(const clip_shape *shape, io_error *error)
{
    const io_geometry *const outline = &shape->outline;
    for (size_t i = 0; i < outline->path_count; i++) {
        const io_point *const ring = outline->vertices + outline->paths[i].first;
        for (size_t k = 0; k < outline->paths[i].count; k++)
            if (!check_side(shape->name, ring[k - (k > 0)], ring[k], error)) return false;
    }
    return true;
}

// Placing

static void replace(clip_shape *shape, GEOSGeometry **geometry, GEOSGeometry *next)
{
    GEOSGeom_destroy_r(shape->geos.handle, *geometry);
    *geometry = next;
}

static bool may_meet_bounds(void *user, const GEOSGeometry *polygon)
{
    clip_shape *const shape = user;
    const io_box box = clip_box_of(&shape->geos, polygon), bounds = io_file_bounds(shape->frame);
    const io_point middle = io_midpoint(box.min, box.max),
                   other = io_midpoint(bounds.min, bounds.max);
    const double across =
        shape->frame->is_projected ? remainder(middle.x - other.x, 360) : middle.x - other.x;

    // A little over half, so that rounding need not be minded.
    return fabs(across) <= 0.51 * (box.max.x - box.min.x + bounds.max.x - bounds.min.x) &&
           fabs(middle.y - other.y) <= 0.51 * (box.max.y - box.min.y + bounds.max.y - bounds.min.y);
}

// Neighbouring provinces make one country. Islands need no union, which is slow.
static GEOSGeometry *unite_polygons(clip_shape *shape, bool is_bounded)
{
    GEOSContextHandle_t handle = shape->geos.handle;
    const size_t count = shape->polygon_count;
    if (count == 0) return clip_new_box(&shape->geos, (io_box){{-180, -90}, {180, 90}});
    shape->polygon_count = 0;
    GEOSGeometry *all = clip_filter_polygons(&shape->geos, shape->polygons, count,
                                             is_bounded ? may_meet_bounds : NULL, shape);
    if (all && count > 1 && GEOSisValid_r(handle, all) != 1)
        replace(shape, &all, GEOSUnaryUnion_r(handle, all));
    return all;
}

static GEOSGeometry *fit_to_globe(clip_shape *shape, GEOSGeometry *land, bool is_bounded)
{
    clip_geos *const geos = &shape->geos;
    const io_box degrees = shape->frame->degrees;
    land = clip_wrap(geos, land);
    if (is_bounded && !clip_box_holds(degrees, clip_box_of(geos, land))) {
        GEOSGeometry *const bounds = clip_wrap(geos, clip_new_box(geos, degrees));
        replace(shape, &land, clip_intersect(geos, land, bounds));
        GEOSGeom_destroy_r(geos->handle, bounds);
    }
    // A long side is curved on the projection, where it is drawn and centroids are found.
    const double longest = fmax(degrees.max.x - degrees.min.x, degrees.max.y - degrees.min.y) / 64;
    if (land && is_bounded) replace(shape, &land, GEOSDensify_r(geos->handle, land, longest));
    return land;
}

bool clip_place_shape(clip_shape *shape, const io_frame *frame, bool is_bounded, io_error *error)
{
    shape->frame = frame;
    GEOSGeometry *const land = unite_polygons(shape, is_bounded);
    shape->root = clip_new_quadtree(
        &shape->geos, frame->is_projected ? fit_to_globe(shape, land, is_bounded) : land);
    return clip_check(shape, error);
}

// Points

static bool has_point(clip_shape *shape, io_point point, bool counts_outline)
{
    const io_box box = {point, point};
    const clip_node *node = shape->last_leaf;
    if (!node || !clip_box_holds(node->square, box))
        node = shape->last_leaf = clip_find_node(&shape->geos, shape->root, box);
    if (node->cover != CLIP_ON_OUTLINE) return node->cover == CLIP_INSIDE;

    GEOSContextHandle_t handle = shape->geos.handle;
    GEOSGeometry *const probe = GEOSGeom_createPointFromXY_r(handle, point.x, point.y);
    const bool has_it =
        probe && (counts_outline ? GEOSPreparedIntersects_r : GEOSPreparedContains_r)(
                     handle, shape->root->prepared, probe) == 1;
    GEOSGeom_destroy_r(handle, probe);
    return has_it;
}

bool clip_covers(clip_shape *shape, io_point point)
{
    if (shape->frame->is_projected) point.x = remainder(point.x, 360);
    return has_point(shape, point, true);
}

// The cut along the date line is no outline where the shape goes on beyond it.
static bool is_interior(clip_shape *shape, io_point point)
{
    if (!shape->frame->is_projected || fabs(point.x) < 180) return has_point(shape, point, false);
    return has_point(shape, point, true) && has_point(shape, (io_point){-point.x, point.y}, true);
}

// Lines and polygons

// A ring that turns one way about its middle is valid. Rounding spoils that only in slivers.
static bool is_star_shaped(const io_point *ring, size_t count)
{
    io_point middle = {0, 0};
    for (size_t i = 1; i < count; i++) {
        middle.x += ring[i].x / (double)(count - 1);
        middle.y += ring[i].y / (double)(count - 1);
    }
    for (size_t i = 1; i < count; i++) {
        const double left = (ring[i - 1].x - middle.x) * (ring[i].y - middle.y);
        const double right = (ring[i - 1].y - middle.y) * (ring[i].x - middle.x);
        if (left - right <= 1e-14 * fabs(left)) return false;
    }
    return true;
}

static GEOSGeometry *new_traced(clip_shape *shape, bool is_polygon, bool is_valid)
{
    GEOSContextHandle_t handle = shape->geos.handle;
    GEOSGeometry *traced =
        clip_new_path(&shape->geos, shape->traced.vertices, shape->traced.vertex_count, is_polygon);
    if (traced && is_polygon) traced = GEOSGeom_createPolygon_r(handle, traced, NULL, 0);
    if (!is_valid) traced = clip_repair(&shape->geos, traced);
    return shape->frame->is_projected ? clip_wrap(&shape->geos, traced) : traced;
}

// A line along the outline has a cell on one side only, and so is no border.
static bool is_off_outline(void *user, const GEOSGeometry *line)
{
    clip_shape *const shape = user;
    const GEOSCoordSequence *const vertices = GEOSGeom_getCoordSeq_r(shape->geos.handle, line);
    io_point first, second;
    GEOSCoordSeq_getXY_r(shape->geos.handle, vertices, 0, &first.x, &first.y);
    GEOSCoordSeq_getXY_r(shape->geos.handle, vertices, 1, &second.x, &second.y);
    return is_interior(shape, io_midpoint(first, second));
}

// Returns true, and adds nothing, if the part is wholly inside.
static bool cut(clip_shape *shape, const GEOSGeometry *part, bool is_polygon, io_geometry *pieces)
{
    clip_geos *const geos = &shape->geos;
    if (GEOSisEmpty_r(geos->handle, part)) return false;
    const clip_node *const node = clip_find_node(geos, shape->root, clip_box_of(geos, part));
    if (node->cover != CLIP_ON_OUTLINE) return node->cover == CLIP_INSIDE;
    if (!GEOSPreparedIntersects_r(geos->handle, node->prepared, part)) return false;
    if (GEOSPreparedContainsProperly_r(geos->handle, node->prepared, part)) return true;

    // A node's box rounds the sides that it cuts, so a simple shape is best kept whole.
    const bool is_simple = shape->outline.vertex_count <= FEW_VERTICES;
    GEOSGeometry *inside = clip_intersect(geos, part, (is_simple ? shape->root : node)->part);
    if (!is_polygon) inside = clip_filter_lines(geos, inside, is_off_outline, shape);
    for (int i = 0; inside && i < GEOSGetNumGeometries_r(geos->handle, inside); i++)
        clip_add_paths(geos, GEOSGetGeometryN_r(geos->handle, inside, i), pieces);
    GEOSGeom_destroy_r(geos->handle, inside);
    return false;
}

static bool cut_traced(clip_shape *shape, bool is_polygon, bool is_valid, io_geometry *pieces)
{
    GEOSContextHandle_t handle = shape->geos.handle;
    GEOSGeometry *const traced = new_traced(shape, is_polygon, is_valid);
    bool is_whole = false;
    for (int i = 0; traced && i < GEOSGetNumGeometries_r(handle, traced); i++) {
        const GEOSGeometry *const part = GEOSGetGeometryN_r(handle, traced, i);
        if (!cut(shape, part, is_polygon, pieces)) continue;
        is_whole = is_valid && !shape->frame->is_projected;
        if (!is_whole) clip_add_paths(&shape->geos, part, pieces);
    }
    GEOSGeom_destroy_r(handle, traced);
    return is_whole;
}

static bool keep_traced(const clip_shape *shape, bool is_polygon, io_geometry *pieces)
{
    if (!shape->frame->is_projected) return true;
    io_start_path(pieces, false);
    for (size_t i = 0; i + is_polygon < shape->traced.vertex_count; i++)
        io_add_vertex(pieces, shape->traced.vertices[i]);
    return false;
}

bool clip_keeps_whole(clip_shape *shape, const vf_point *points, size_t count, bool is_polygon,
                      io_geometry *pieces)
{
    if (count == 0) return false;
    clip_trace(shape->frame, points, count, is_polygon, &shape->traced);
    if (shape->traced.is_out_of_memory) clip_fail(&shape->geos, "not enough memory");
    if (shape->geos.has_failed) return false;

    // An edge or a cell may be smaller than floats can show.
    const io_point *const traced = shape->traced.vertices;
    count = shape->traced.vertex_count;
    if (is_polygon && count < 4)
        return !shape->frame->is_projected && is_interior(shape, traced[0]);
    if (count < 2) return is_interior(shape, traced[0]) && keep_traced(shape, false, pieces);

    const io_box box = io_box_of(traced, count);
    const bool is_valid = !is_polygon || is_star_shaped(traced, count);
    if (!shape->frame->is_projected || (box.min.x >= -180 && box.max.x <= 180)) {
        const clip_cover cover = clip_find_node(&shape->geos, shape->root, box)->cover;
        if (cover == CLIP_OUTSIDE) return false;
        if (cover == CLIP_INSIDE && is_valid) return keep_traced(shape, is_polygon, pieces);
    }
    return cut_traced(shape, is_polygon, is_valid, pieces);
}
