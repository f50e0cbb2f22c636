#include "io/sphere.h"

static const double diameter = 2 * IO_EARTH_RADIUS;

static double sine_of(double degrees)
{
    return sin(degrees * IO_RADIANS_PER_DEGREE);
}

// Exactly 0 at a pole, so that all longitudes there are one place.
static double cosine_of(double degrees)
{
    return sine_of(90 - fabs(degrees));
}

static double haversine(double degrees)
{
    const double sine = sine_of(degrees / 2);
    return sine * sine;
}

// The haversine formula. It loses digits near the antipode, so a far place is measured from there.
double io_distance_on_sphere(io_point from, io_point to)
{
    const double turn = fabs(remainder(to.x - from.x, 360));
    const double cosines = cosine_of(from.y) * cosine_of(to.y);
    const double near = haversine(to.y - from.y) + cosines * haversine(turn);
    if (near < 0.5) return diameter * asin(sqrt(near));
    return diameter * acos(sqrt(haversine(to.y + from.y) + cosines * haversine(180 - turn)));
}

void io_unit_vector(io_point place, double vector[3])
{
    const double longitude = remainder(place.x, 360), across = cosine_of(place.y);
    vector[0] = across * cosine_of(longitude);
    vector[1] = across * sine_of(longitude);
    vector[2] = sine_of(place.y);
}

// By Green's theorem, the integral of the latitude's sine over the longitude, round the ring.
double io_area_on_sphere(const io_point *ring, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const io_point from = ring[i], to = ring[(i + 1) % count];
        const double half_rise = (to.y - from.y) / 2 * IO_RADIANS_PER_DEGREE;
        const double mean_sine =
            sine_of((from.y + to.y) / 2) * (half_rise == 0 ? 1 : sin(half_rise) / half_rise);
        sum += (from.x - to.x) * (mean_sine - sine_of(ring[0].y));
    }
    return sum * IO_RADIANS_PER_DEGREE * IO_EARTH_RADIUS * IO_EARTH_RADIUS;
}

static io_point place_towards(double x, double y, double z)
{
    return (io_point){atan2(y, x) / IO_RADIANS_PER_DEGREE,
                      atan2(z, hypot(x, y)) / IO_RADIANS_PER_DEGREE};
}

io_projection io_projection_about(const io_point *places, size_t count)
{
    double sum[3] = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        double vector[3];
        io_unit_vector(places[i], vector);
        for (int axis = 0; axis < 3; axis++) sum[axis] += vector[axis];
    }
    const io_point centre = place_towards(sum[0], sum[1], sum[2]);
    return (io_projection){centre, sine_of(centre.y), cosine_of(centre.y)};
}

io_point io_project(const io_projection *projection, io_point place)
{
    double vector[3];
    io_unit_vector((io_point){place.x - projection->centre.x, place.y}, vector);
    const double north = projection->cosine * vector[2] - projection->sine * vector[0];
    const double height = 1 + projection->sine * vector[2] + projection->cosine * vector[0];
    if (height < 1e-12) return (io_point){diameter * 1e6, 0}; // The antipode has no image.
    return (io_point){diameter * vector[1] / height, diameter * north / height};
}

double io_projection_scale(io_point point)
{
    return 1 + (point.x * point.x + point.y * point.y) / (diameter * diameter);
}

io_point io_unproject(const io_projection *projection, io_point point)
{
    const double east = point.x / IO_EARTH_RADIUS, north = point.y / IO_EARTH_RADIUS;
    const double up = 2 - io_projection_scale(point);
    const io_point place = place_towards(projection->cosine * up - projection->sine * north, east,
                                         projection->sine * up + projection->cosine * north);
    return (io_point){remainder(place.x + projection->centre.x, 360), place.y};
}
