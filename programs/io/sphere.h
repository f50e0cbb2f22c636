// The Earth as a sphere. A place on it is a point whose x is the longitude and whose y is the
// latitude, in degrees. Lengths are in metres.
#ifndef PROGRAMS_IO_SPHERE_H
#define PROGRAMS_IO_SPHERE_H

#include "io/geometry.h"

#include <math.h>

#define IO_EARTH_RADIUS 6371008.8
#define IO_RADIANS_PER_DEGREE (M_PI / 180)

/// Longitudes may run from -180 to 180 or from 0 to 360.
static inline bool io_is_place(io_point place)
{
    return fabs(place.x) <= 360 && fabs(place.y) <= 90;
}

/// Along the great circle. Places that mirror each other about a meridian or the equator are at
/// exactly the same distance from a place on it.
double io_distance_on_sphere(io_point from, io_point to);

/// The place's direction from the Earth's centre.
void io_unit_vector(io_point place, double vector[3]);

/// Of a ring whose sides are straight in degrees, as GeoJSON's are. Negative if it is clockwise.
double io_area_on_sphere(const io_point *ring, size_t count);

/// A stereographic projection, which keeps angles and takes circles to circles.
typedef struct io_projection {
    io_point centre;
    double sine, cosine; ///< Of the centre's latitude.
} io_projection;

/// The projection whose centre is in the middle of some places.
io_projection io_projection_about(const io_point *places, size_t count);

/// Metres east and north of the centre.
io_point io_project(const io_projection *projection, io_point place);

/// Gives a longitude from -180 to 180.
io_point io_unproject(const io_projection *projection, io_point point);

/// How many times too long lengths are at a point of the projection.
double io_projection_scale(io_point point);

#endif
