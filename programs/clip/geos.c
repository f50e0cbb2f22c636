#include "clip/geos.h"

#include "io/frame.h"

#include <stdlib.h>

void clip_fail(clip_geos *geos, const char *cause)
{
    if (!geos->has_failed) io_set_error(&geos->failure, "cannot clip: %s", cause);
    geos->has_failed = true;
}

static void on_error(const char *message, void *user)
{
    clip_fail(user, message);
}

void clip_start_geos(clip_geos *geos)
{
    *geos = (clip_geos){.handle = GEOS_init_r()};
    GEOSContext_setErrorMessageHandler_r(geos->handle, on_error, geos);
}

GEOSGeometry *clip_new_path(clip_geos *geos, const io_point *vertices, size_t count, bool is_ring)
{
    GEOSCoordSequence *const sequence =
        GEOSCoordSeq_copyFromBuffer_r(geos->handle, &vertices->x, (unsigned)count, false, false);
    if (!sequence) return NULL;
    return is_ring ? GEOSGeom_createLinearRing_r(geos->handle, sequence)
                   : GEOSGeom_createLineString_r(geos->handle, sequence);
}

GEOSGeometry *clip_new_box(clip_geos *geos, io_box box)
{
    return GEOSGeom_createRectangle_r(geos->handle, box.min.x, box.min.y, box.max.x, box.max.y);
}

io_box clip_box_of(clip_geos *geos, const GEOSGeometry *geometry)
{
    io_box box = {{0, 0}, {0, 0}};
    if (geometry && !GEOSisEmpty_r(geos->handle, geometry))
        GEOSGeom_getExtent_r(geos->handle, geometry, &box.min.x, &box.min.y, &box.max.x,
                             &box.max.y);
    return box;
}

// Gathers the parts of some geometries that have one dimension, and pass the filter if there is
// one.
static GEOSGeometry *gather(clip_geos *geos, GEOSGeometry **geometries, size_t count, int dimension,
                            clip_filter *keeps, void *user)
{
    GEOSContextHandle_t handle = geos->handle;
    size_t capacity = 1;
    for (size_t i = 0; i < count; i++)
        if (geometries[i]) capacity += (size_t)GEOSGetNumGeometries_r(handle, geometries[i]);
    GEOSGeometry **const parts = malloc(capacity * sizeof(GEOSGeometry *));
    if (!parts) clip_fail(geos, "not enough memory");

    unsigned kept = 0;
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; !geos->has_failed && k < GEOSGetNumGeometries_r(handle, geometries[i]);
             k++) {
            const GEOSGeometry *const part = GEOSGetGeometryN_r(handle, geometries[i], k);
            if (!GEOSisEmpty_r(handle, part) &&
                GEOSGeom_getDimensions_r(handle, part) == dimension &&
                (!keeps || keeps(user, part)))
                parts[kept++] = GEOSGeom_clone_r(handle, part);
        }
        GEOSGeom_destroy_r(handle, geometries[i]);
    }
    const int type = dimension == 2 ? GEOS_MULTIPOLYGON : GEOS_MULTILINESTRING;
    GEOSGeometry *const gathered =
        geos->has_failed ? NULL : GEOSGeom_createCollection_r(handle, type, parts, kept);
    free(parts);
    return gathered;
}

GEOSGeometry *clip_filter_polygons(clip_geos *geos, GEOSGeometry **polygons, size_t count,
                                   clip_filter *keeps, void *user)
{
    return gather(geos, polygons, count, 2, keeps, user);
}

GEOSGeometry *clip_filter_lines(clip_geos *geos, GEOSGeometry *lines, clip_filter *keeps,
                                void *user)
{
    GEOSGeometry *const kept = gather(geos, &lines, 1, 1, keeps, user);
    GEOSGeometry *const joined = kept ? GEOSLineMergeDirected_r(geos->handle, kept) : NULL;
    GEOSGeom_destroy_r(geos->handle, kept);
    return joined;
}

GEOSGeometry *clip_intersect(clip_geos *geos, const GEOSGeometry *one, const GEOSGeometry *other)
{
    if (!one || !other) return NULL;
    GEOSGeometry *common = GEOSIntersection_r(geos->handle, one, other);
    return gather(geos, &common, 1, GEOSGeom_getDimensions_r(geos->handle, one), NULL, NULL);
}

GEOSGeometry *clip_repair(clip_geos *geos, GEOSGeometry *polygon)
{
    GEOSContextHandle_t handle = geos->handle;
    GEOSMakeValidParams *const options = GEOSMakeValidParams_create_r(handle);
    GEOSMakeValidParams_setMethod_r(handle, options, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(handle, options, false);
    GEOSGeometry *const valid =
        polygon ? GEOSMakeValidWithParams_r(handle, polygon, options) : NULL;
    GEOSMakeValidParams_destroy_r(handle, options);
    GEOSGeom_destroy_r(handle, polygon);
    return valid;
}

// Rounding again gives a vertex the same bits, whichever way round the globe it came.
// NOLINTNEXTLINE(readability-non-const-parameter)
static int shift_longitude(double *x, double *y, void *shift)
{
    (void)y;
    if (*(double *)shift != 0) *x = io_round_degrees(*x + *(double *)shift);
    return true;
}

GEOSGeometry *clip_wrap(clip_geos *geos, GEOSGeometry *geometry)
{
    const io_box box = clip_box_of(geos, geometry);
    if (box.min.x >= -180 && box.max.x <= 180) return geometry;

    GEOSContextHandle_t handle = geos->handle;
    GEOSGeometry *const world = clip_new_box(geos, (io_box){{-180, -90}, {180, 90}}), *pieces[3];
    for (int i = 0; i < 3; i++) {
        double shift = 360 * (i - 1);
        GEOSGeometry *const moved =
            GEOSGeom_transformXY_r(handle, geometry, shift_longitude, &shift);
        pieces[i] = clip_intersect(geos, moved, world);
        GEOSGeom_destroy_r(handle, moved);
    }
    GEOSGeometry *const all =
        gather(geos, pieces, 3, GEOSGeom_getDimensions_r(handle, geometry), NULL, NULL);

    // The two ends of a polygon round a pole meet again.
    GEOSGeometry *const joined = all ? GEOSUnaryUnion_r(handle, all) : NULL;
    GEOSGeom_destroy_r(handle, all);
    GEOSGeom_destroy_r(handle, world);
    GEOSGeom_destroy_r(handle, geometry);
    return joined;
}

static void add_path(clip_geos *geos, const GEOSGeometry *path, bool is_ring, bool is_hole,
                     io_geometry *paths)
{
    const GEOSCoordSequence *const sequence = GEOSGeom_getCoordSeq_r(geos->handle, path);
    unsigned count = 0;
    char is_counter_clockwise = true;
    GEOSCoordSeq_getSize_r(geos->handle, sequence, &count);
    if (is_ring) GEOSCoordSeq_isCCW_r(geos->handle, sequence, &is_counter_clockwise);

    const bool is_backward = (bool)is_counter_clockwise == is_hole;
    io_start_path(paths, is_hole);
    for (unsigned i = 0; i + is_ring < count; i++) {
        io_point at;
        GEOSCoordSeq_getXY_r(geos->handle, sequence, is_backward ? count - 1 - i : i, &at.x, &at.y);
        io_add_vertex(paths, at);
    }
}

void clip_add_paths(clip_geos *geos, const GEOSGeometry *part, io_geometry *paths)
{
    GEOSContextHandle_t handle = geos->handle;
    const bool is_polygon = GEOSGeomTypeId_r(handle, part) == GEOS_POLYGON;
    add_path(geos, is_polygon ? GEOSGetExteriorRing_r(handle, part) : part, is_polygon, false,
             paths);
    for (int i = 0; is_polygon && i < GEOSGetNumInteriorRings_r(handle, part); i++)
        add_path(geos, GEOSGetInteriorRingN_r(handle, part, i), true, true, paths);
}
