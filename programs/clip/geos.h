// What clipping asks of GEOS. A function that is given a geometry that is not const takes it over.
// After a failure, the context has the cause, and geometries may be NULL, which all of these
// accept.
#ifndef PROGRAMS_CLIP_GEOS_H
#define PROGRAMS_CLIP_GEOS_H

#include "io/error.h"
#include "io/geometry.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef struct clip_geos {
    GEOSContextHandle_t handle;
    bool has_failed;
    io_error failure;
} clip_geos;

/// Do not move the context after this.
void clip_start_geos(clip_geos *geos);

void clip_fail(clip_geos *geos, const char *cause);

/// A ring, whose last vertex is its first, or else a line.
GEOSGeometry *clip_new_path(clip_geos *geos, const io_point *vertices, size_t count, bool is_ring);

GEOSGeometry *clip_new_box(clip_geos *geos, io_box box);

io_box clip_box_of(clip_geos *geos, const GEOSGeometry *geometry);

typedef bool clip_filter(void *user, const GEOSGeometry *part);

/// One multipolygon, which may not be valid, of the parts that a filter keeps. NULL keeps all.
GEOSGeometry *clip_filter_polygons(clip_geos *geos, GEOSGeometry **polygons, size_t count,
                                   clip_filter *keeps, void *user);

/// The lines that a filter keeps, joined where one ends at the start of another.
GEOSGeometry *clip_filter_lines(clip_geos *geos, GEOSGeometry *lines, clip_filter *keeps,
                                void *user);

/// The parts of the intersection that have the dimension of `one`, as a collection.
GEOSGeometry *clip_intersect(clip_geos *geos, const GEOSGeometry *one, const GEOSGeometry *other);

/// Valid polygons that cover what these rings enclose.
GEOSGeometry *clip_repair(clip_geos *geos, GEOSGeometry *polygon);

/// Cuts a geometry in degrees at the date line, and brings what lies past it round the globe.
GEOSGeometry *clip_wrap(clip_geos *geos, GEOSGeometry *geometry);

/// Adds a line, or a polygon's rings, to a list of paths.
void clip_add_paths(clip_geos *geos, const GEOSGeometry *part, io_geometry *paths);

#endif
