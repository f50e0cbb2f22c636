// Polygons with holes and islands, to which cells, pixels and sites are held. All of it is in the
// file's coordinates, so the pieces keep the shape's own vertices. In degrees, the bounds are such
// a shape too, which ends at the date line.
#ifndef PROGRAMS_CLIP_SHAPE_H
#define PROGRAMS_CLIP_SHAPE_H

#include "io/frame.h"

typedef struct clip_shape clip_shape;

/// The union of the polygons in a GeoJSON file, or for NULL the whole globe. NULL on failure.
clip_shape *clip_read_shape(const char *path, io_error *error);

void clip_free_shape(clip_shape *shape);

/// The rings as the file has them.
const io_geometry *clip_shape_outline(const clip_shape *shape);

/// Fails unless the rings are of longitudes and latitudes, and can be read in only one way.
bool clip_check_degrees(const clip_shape *shape, io_error *error);

/// Call this once, before the functions below. The frame must outlast the shape. If `is_bounded`,
/// nothing will be asked about outside the frame's bounds, and in degrees the shape is cut to them.
bool clip_place_shape(clip_shape *shape, const io_frame *frame, bool is_bounded, io_error *error);

/// Whether a point in the file's coordinates is inside the shape or on its outline.
bool clip_covers(clip_shape *shape, io_point point);

/// Adds to `pieces` the parts of a line or a convex polygon of the library's that are inside the
/// shape. Polygons are valid, and no line runs along the outline. If the frame is not projected and
/// all of it is inside, this may instead add nothing and return true.
bool clip_keeps_whole(clip_shape *shape, const vf_point *points, size_t count, bool is_polygon,
                      io_geometry *pieces);

/// Whether all the answers so far can be trusted.
bool clip_check(const clip_shape *shape, io_error *error);

#endif
