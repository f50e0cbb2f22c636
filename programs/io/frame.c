#include "io/frame.h"

#include "io/array.h"
#include "io/number.h"

#include <stdlib.h>

// The default bounds' margin on each side, as a fraction of the sites' extent.
static const double margin_share = 0.05;

// The origin moves when everything lies this many times its own extent away from 0.
static const double far_from_zero = 16;

typedef struct interval {
    double low, high;
} interval;

// The sites, seen along one axis.
typedef struct site_axis {
    interval range;
    bool fits_floats;
} site_axis;

typedef struct framed_axis {
    double origin;
    float min, max;
} framed_axis;

static double length_of(interval range)
{
    return range.high - range.low;
}

static void include(site_axis *axis, double value)
{
    if (value < axis->range.low) axis->range.low = value;
    if (value > axis->range.high) axis->range.high = value;
    if ((float)value != value) axis->fits_floats = false;
}

// An axis on which the sites have no extent uses the other's, so collinear sites get a square.
static interval default_bounds(interval sites, interval other_axis)
{
    double margin = margin_share * length_of(sites);
    if (margin == 0) margin = (0.5 + margin_share) * length_of(other_axis);
    if (margin == 0) margin = 1;
    margin = fmax(margin, 2 * VF_MIN_COORDINATE);
    return (interval){sites.low - margin, sites.high + margin};
}

io_box io_default_bounds(const io_point *points, size_t count)
{
    const io_box box = io_box_of(points, count);
    const interval x = {box.min.x, box.max.x}, y = {box.min.y, box.max.y};
    const interval across = default_bounds(x, y), up = default_bounds(y, x);
    return (io_box){{across.low, up.low}, {across.high, up.high}};
}

static double choose_origin(site_axis sites, interval bounds)
{
    const interval all = {fmin(sites.range.low, bounds.low), fmax(sites.range.high, bounds.high)};
    const double distance = fmax(all.low, -all.high);
    const bool must_move = !sites.fits_floats && far_from_zero * length_of(all) < distance;
    return must_move ? (sites.range.low + sites.range.high) / 2 : 0;
}

// Rounds as the library will see it.
static float round_bound(double value)
{
    const float rounded = (float)value;
    if (fabsf(rounded) < VF_MIN_COORDINATE) return 0;
    return fminf(fmaxf(rounded, -VF_MAX_COORDINATE), VF_MAX_COORDINATE);
}

static framed_axis frame_axis(site_axis sites, interval bounds)
{
    const double origin = choose_origin(sites, bounds);
    return (framed_axis){origin, round_bound(bounds.low - origin),
                         round_bound(bounds.high - origin)};
}

static framed_axis frame_default_axis(site_axis sites, site_axis other)
{
    framed_axis axis = frame_axis(sites, default_bounds(sites.range, other.range));
    if (axis.min == axis.max) { // The margin is less than a float's step.
        axis.min = round_bound(nextafterf(axis.min, -INFINITY));
        axis.max = round_bound(nextafterf(axis.max, INFINITY));
    }
    return axis;
}

bool io_choose_frame(const io_points *sites, const io_box *bounds, io_frame *frame, io_error *error)
{
    const io_point first = sites->count > 0 ? sites->at[0] : (io_point){0, 0};
    site_axis along_x = {{first.x, first.x}, .fits_floats = true};
    site_axis along_y = {{first.y, first.y}, .fits_floats = true};
    for (size_t i = 0; i < sites->count; i++) {
        include(&along_x, sites->at[i].x);
        include(&along_y, sites->at[i].y);
    }

    const framed_axis x = bounds ? frame_axis(along_x, (interval){bounds->min.x, bounds->max.x})
                                 : frame_default_axis(along_x, along_y);
    const framed_axis y = bounds ? frame_axis(along_y, (interval){bounds->min.y, bounds->max.y})
                                 : frame_default_axis(along_y, along_x);
    *frame = (io_frame){.origin = {x.origin, y.origin}, .bounds = {x.min, y.min, x.max, y.max}};
    if (x.min < x.max && y.min < y.max) return true;
    return IO_FAIL(error, "the bounds are too narrow in %c for a 32-bit float; widen them",
                   x.min < x.max ? 'y' : 'x');
}

// The longitudes' range, when they are counted up from `start`. A path takes in all that lies
// between its vertices, so it moves as one.
static interval longitudes_from(double start, const io_geometry *places)
{
    const size_t count = places->paths ? places->path_count : places->vertex_count;
    site_axis axis = {.range = {INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        const io_path path = places->paths ? places->paths[i] : (io_path){i, .count = 1};
        const io_box box = io_box_of(places->vertices + path.first, path.count);
        const double turns = floor((box.min.x - start) / 360);
        include(&axis, box.min.x - 360 * turns);
        include(&axis, box.max.x - 360 * turns);
    }
    return count > 0 ? axis.range : (interval){0, 0};
}

io_box io_default_degrees(const io_geometry *places)
{
    const io_box given = io_box_of(places->vertices, places->vertex_count);
    const interval usual = longitudes_from(-180, places);
    const interval across_date_line = longitudes_from(0, places);
    const bool crosses = length_of(across_date_line) + 1e-9 < length_of(usual);
    const interval x = crosses ? across_date_line : usual, y = {given.min.y, given.max.y};
    const interval width = {0, length_of(x) * cos(y.low * IO_RADIANS_PER_DEGREE)};
    const interval across = default_bounds(x, y), up = default_bounds(y, width);
    const io_box box = {{across.low, fmax(up.low, -90)}, {across.high, fmin(up.high, 90)}};

    // What surrounds a pole takes in the pole.
    if (box.max.x - box.min.x <= 180) return box;
    return (io_box){{-180, box.min.y + box.max.y < 0 ? -90 : box.min.y},
                    {180, box.min.y + box.max.y < 0 ? box.max.y : 90}};
}

io_frame io_projected_frame(io_box degrees)
{
    enum {
        STEPS = 256 ///< Along each side, whose image is curved.
    };
    io_point outline[4 * STEPS], *next = outline;
    const io_point low = degrees.min, high = degrees.max;
    for (int step = 0; step < STEPS; step++) {
        const double across = (high.x - low.x) * step / STEPS, up = (high.y - low.y) * step / STEPS;
        *next++ = (io_point){low.x + across, low.y};
        *next++ = (io_point){high.x, low.y + up};
        *next++ = (io_point){high.x - across, high.y};
        *next++ = (io_point){low.x, high.y - up};
    }
    const io_point pole = {io_midpoint(low, high).x, copysign(90, low.y + high.y)};
    io_frame frame = {.is_projected = true,
                      .projection = high.x - low.x == 360 ? io_projection_about(&pole, 1)
                                                          : io_projection_about(outline, 4 * STEPS),
                      .degrees = degrees};
    for (size_t i = 0; i < 4 * STEPS; i++) {
        frame.reach = fmax(frame.reach, io_distance_on_sphere(frame.projection.centre, outline[i]));
        outline[i] = io_project(&frame.projection, outline[i]);
    }
    const io_box box = io_box_of(outline, 4 * STEPS);
    const double bulge = frame.reach / 1000 + 0.001; // More than a side's, between two steps.
    frame.bounds = (vf_rect){(float)(box.min.x - bulge), (float)(box.min.y - bulge),
                             (float)(box.max.x + bulge), (float)(box.max.y + bulge)};
    return frame;
}

bool io_round_points(const io_points *points, const io_frame *frame, vf_point **rounded,
                     io_error *error)
{
    *rounded = malloc((points->count + 1) * sizeof **rounded); // Never 0 bytes.
    if (!*rounded) return IO_FAIL(error, "not enough memory for %zu points", points->count);

    for (size_t i = 0; i < points->count; i++) (*rounded)[i] = io_round_point(points->at[i], frame);
    return true;
}

io_point io_from_plane(io_point point, const io_frame *frame)
{
    if (!frame->is_projected)
        return (io_point){frame->origin.x + point.x, frame->origin.y + point.y};
    const io_point place = io_unproject(&frame->projection, point);
    return (io_point){io_round_degrees(place.x), io_round_degrees(place.y)};
}

io_point io_file_point(vf_point point, const io_frame *frame)
{
    const io_point moved = io_from_plane((io_point){point.x, point.y}, frame);
    if (frame->is_projected) return moved;
    return (io_point){frame->origin.x == 0 ? io_shortest_decimal(point.x) : moved.x,
                      frame->origin.y == 0 ? io_shortest_decimal(point.y) : moved.y};
}

io_box io_file_bounds(const io_frame *frame)
{
    if (frame->is_projected) return frame->degrees;
    const vf_rect bounds = frame->bounds;
    return (io_box){io_from_plane((io_point){bounds.min_x, bounds.min_y}, frame),
                    io_from_plane((io_point){bounds.max_x, bounds.max_y}, frame)};
}

static int compare_floats(const void *one, const void *other)
{
    const float a = *(const float *)one, b = *(const float *)other;
    return (a > b) - (a < b);
}

// The cap keeps a site on the far side of the globe from reaching round it.
static double scaled_weight(vf_point site, double radius, double median, io_conversion way)
{
    const double scale = fmin(io_projection_scale((io_point){site.x, site.y}), 2);
    const double weight = (radius - median) * (radius + median);
    return way == IO_TO_PROJECTION ? weight * (scale * scale) : weight / (scale * scale);
}

// Only the differences of the squares place a border, so those from the median are what is scaled.
// Scaling what the radii have in common would push every border towards the projection's centre.
// The median stays with its site, which makes each way the inverse of the other.
float *io_convert_radii(const vf_point *sites, const float *radii, size_t count, io_conversion way,
                        io_error *error)
{
    float *const converted = io_new_array(error, count, sizeof *converted);
    if (!converted || count == 0) return converted;
    memcpy(converted, radii, count * sizeof *radii);
    qsort(converted, count, sizeof *converted, compare_floats);
    const double median = converted[count / 2];

    double least = 0;
    for (size_t id = 0; id < count; id++)
        least = fmin(least, scaled_weight(sites[id], radii[id], median, way));
    for (size_t id = 0; id < count; id++)
        converted[id] =
            (float)sqrt(fmax(scaled_weight(sites[id], radii[id], median, way) - least, 0));
    return converted;
}
