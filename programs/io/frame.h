// Converts a file's doubles to the library's floats, and back. Survey coordinates would lose
// digits, so on an axis where they lie close together and far from 0, the origin moves to them.
// Degrees are projected to metres.
#ifndef PROGRAMS_IO_FRAME_H
#define PROGRAMS_IO_FRAME_H

#include "io/points.h"
#include "io/sphere.h"

#include <voroflood/types.h>

typedef struct io_frame {
    io_point origin;   ///< The library's (0, 0), in the file's coordinates.
    vf_rect bounds;    ///< In the library's coordinates.
    bool is_projected; ///< If so, the members below take the place of the origin.
    io_projection projection;
    io_box degrees;  ///< The bounds that were asked for, whose image lies within `bounds`.
    double reach;    ///< Of those bounds from the projection's centre, in metres.
    const char *crs; ///< If not NULL, a JSON string by which GeoJSON names the system to GDAL.
} io_frame;

/// The points' box with a margin, which has an area whatever the points are.
io_box io_default_bounds(const io_point *points, size_t count);

/// The same on the globe, for paths, or for lone vertices if there are none. Across the date line,
/// its longitudes run past 180.
io_box io_default_degrees(const io_geometry *places);

/// Chooses the frame for some sites on a plane. NULL bounds are the default. Fails if floats cannot
/// tell the sides of the given bounds apart.
bool io_choose_frame(const io_points *sites, const io_box *bounds, io_frame *frame,
                     io_error *error);

/// Projects about the middle of bounds in degrees. It is for the caller to judge their reach.
io_frame io_projected_frame(io_box degrees);

/// A file's point in the library's coordinates, before it is rounded.
static inline io_point io_to_plane(io_point point, const io_frame *frame)
{
    if (frame->is_projected) return io_project(&frame->projection, point);
    return (io_point){point.x - frame->origin.x, point.y - frame->origin.y};
}

/// The inverse. Degrees are rounded to 9 decimals, which is about 0.1 mm.
io_point io_from_plane(io_point point, const io_frame *frame);

static inline vf_point io_round_point(io_point point, const io_frame *frame)
{
    const io_point plane = io_to_plane(point, frame);
    return (vf_point){(float)plane.x, (float)plane.y};
}

/// Rounds points into a frame. The caller frees `*rounded`.
bool io_round_points(const io_points *points, const io_frame *frame, vf_point **rounded,
                     io_error *error);

/// A library's point as the file would have it, with no more digits than give its floats back.
io_point io_file_point(vf_point point, const io_frame *frame);

/// The bounds in the file's coordinates.
io_box io_file_bounds(const io_frame *frame);

typedef enum io_conversion {
    IO_TO_PROJECTION,
    IO_TO_GLOBE,
} io_conversion;

/// The radii that give projected sites nearly the same cells on the other surface. The least is 0.
/// The caller frees them, and gets NULL on failure.
float *io_convert_radii(const vf_point *sites, const float *radii, size_t count, io_conversion way,
                        io_error *error);

static inline double io_round_degrees(double degrees)
{
    return rint(degrees * 1e9) / 1e9;
}

#endif
