// Converts a file's doubles to the library's floats. Survey coordinates would lose digits, so on an
// axis where they lie close together and far from 0, the origin moves to them.
#ifndef PROGRAMS_IO_FRAME_H
#define PROGRAMS_IO_FRAME_H

#include "io/points.h"

#include <voroflood/types.h>

typedef struct io_box {
    io_point min, max;
} io_box;

typedef struct io_frame {
    io_point origin; ///< The library's (0, 0), in the file's coordinates.
    vf_rect bounds;  ///< In the library's coordinates.
} io_frame;

/// Chooses the frame for some sites. NULL bounds are the sites' box with a margin, which has an
/// area whatever the sites are. Fails if floats cannot tell the sides of the given bounds apart.
bool io_choose_frame(const io_points *sites, const io_box *bounds, io_frame *frame,
                     io_error *error);

/// A file's point in the library's coordinates, given the frame's origin.
static inline vf_point io_round_point(io_point point, io_point origin)
{
    return (vf_point){(float)(point.x - origin.x), (float)(point.y - origin.y)};
}

/// Rounds points into a frame. The caller frees `*rounded`.
bool io_round_points(const io_points *points, const io_frame *frame, vf_point **rounded,
                     io_error *error);

/// Writes a library coordinate as the file would have it, given the origin's on the same axis, and
/// returns its end. `out` has IO_NUMBER_SIZE bytes.
char *io_format_coordinate(char *out, float value, double origin);

#endif
