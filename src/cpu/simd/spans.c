#include "cpu/simd/spans.h"

#include <float.h>

/// Rounding moves a crossing by less than this share of (1 + |slope|) times the frame's reach: the
/// roundings from the sites to a column add up to under 30 times 2^-24, and this is 32 times. The
/// move that weights make is off by less than the same share of itself. A product that underflows
/// is off by far less, whether or not it is flushed to 0.
#define CROSSING_ERROR 0x1p-19f

/// A flatter bisector is given this many columns a row. Its error is then so wide that no start
/// within the square is trusted, and one outside is on the side of the true one.
#define FLATTEST_SLOPE 0x1p24f

/// In columns. Sites from farther away would leave most rows uncertain. With the flattest slope,
/// this also keeps every crossing finite.
#define LONGEST_REACH 0x1p12f

#define EVERY_BYTE 0x01010101u
#define EIGHTS_BY_BYTE 0x18100800u // 0, 8, 16 and 24.

// Coordinates measured from the centre of a square's first pixel. Both axes count columns, so that
// distances keep their order whatever the shape of a pixel.
typedef struct local_frame {
    vf_point origin;
    float scale;
    float reach;        ///< No pixel or candidate is farther along either axis.
    float world_reach;  ///< The same, not scaled.
    float centre_error; ///< How far rounding has put any centre from its column.
} local_frame;

// The candidates from left to right.
typedef struct sorted_sites {
    float x[VF_LANES], y[VF_LANES], radius[VF_LANES], bias[VF_LANES];
    uint32_t id[VF_LANES];
} sorted_sites;

// Those between one candidate and each one before it. Row y crosses one between the columns
// `earliest - slope * y` and `latest - slope * y`.
typedef struct bisectors {
    float slope[VF_LANES], earliest[VF_LANES], latest[VF_LANES];
} bisectors;

// For each candidate and row, the first column that goes to it or to a later one, in every byte.
typedef struct starts {
    uint32_t column[VF_LANES][VF_SPANS_SIDE];
} starts;

VF_INLINE vf_floats measured(vf_floats coordinates, float origin, float scale)
{
    return vf_scale(vf_sub(coordinates, vf_splat(origin)), scale);
}

// Fails if the reach is too long, as it is when all the columns have one centre.
VF_INLINE bool find_frame(const vf_patch *patch, vf_pixels part, const vf_candidates *list,
                          local_frame *found)
{
    const vf_point origin = {patch->xs[part.left], patch->ys[part.top]};
    const float width = patch->xs[part.right - 1] - origin.x;
    const float height = patch->ys[part.bottom - 1] - origin.y;
    const vf_point_lanes sites = {vf_load(list->x), vf_load(list->y)};
    const vf_floats offsets = vf_max(vf_abs(vf_sub(sites.x, vf_splat(origin.x))),
                                     vf_abs(vf_sub(sites.y, vf_splat(origin.y))));
    const float reach =
        vf_greater(vf_greatest_of(vf_select(vf_are_real(sites), offsets, vf_splat(0))),
                   vf_greater(width, height));
    const float last_column = (float)(part.right - 1 - part.left);
    if (reach * last_column >= LONGEST_REACH * width) return false;

    const float scale = last_column / width;
    vf_floats centre_error = vf_splat(0);
    for (uint32_t x = part.left; x < part.right; x += VF_LANES) {
        const vf_floats centres = measured(vf_load(patch->xs + x), origin.x, scale);
        const vf_uints columns = vf_add_uints(vf_lane_numbers(), vf_splat_uint(x - part.left));
        centre_error = vf_max(centre_error, vf_abs(vf_sub(centres, vf_from_ints(columns))));
    }
    *found = (local_frame){origin, scale, reach * scale, reach, vf_greatest_of(centre_error)};
    return true;
}

// Equal sites have no bisector. Only an updated index lets two of them be candidates.
VF_INLINE bool has_equal_sites(const vf_candidates *list, uint32_t count)
{
    const vf_point_lanes sites = vf_candidate_sites(list, 0).points;
    uint32_t equal = 0;
    for (uint32_t i = 1; i < count; i++) {
        const vf_uints same_x =
            vf_equal_uints(vf_as_uints(sites.x), vf_as_uints(vf_splat(list->x[i])));
        const vf_uints same_y =
            vf_equal_uints(vf_as_uints(sites.y), vf_as_uints(vf_splat(list->y[i])));
        equal |= vf_lane_set(vf_and(same_x, same_y)) & ((1u << i) - 1);
    }
    return equal != 0;
}

VF_INLINE void sort_by_x(const vf_candidates *list, const float *biases, uint32_t count,
                         sorted_sites *sites)
{
    // The spare places repeat the first candidate, so that every lane stays finite.
    const vf_floats xs = vf_load(list->x);
    vf_uints order = vf_splat_uint(0);
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t left_of = vf_lane_set(vf_less(xs, vf_splat(list->x[i])));
        const uint32_t not_right_of = vf_lane_set(vf_at_most(xs, vf_splat(list->x[i])));
        const uint32_t place = vf_set_size(left_of | (not_right_of & ((1u << i) - 1)));
        order = vf_or(order, vf_and(vf_equal_uints(vf_lane_numbers(), vf_splat_uint(place)),
                                    vf_splat_uint(i)));
    }
    vf_store(sites->x, vf_as_floats(vf_pick(vf_as_uints(xs), order)));
    vf_store(sites->y, vf_as_floats(vf_pick(vf_as_uints(vf_load(list->y)), order)));
    if (VF_WEIGHTED)
        vf_store(sites->radius,
                 vf_as_floats(vf_pick(vf_as_uints(vf_load(vf_candidate_radii(list))), order)));
    vf_store(sites->bias, vf_as_floats(vf_pick(vf_as_uints(vf_load(biases)), order)));
    vf_store_uints(sites->id, vf_pick(vf_load_uints(list->id), order));
}

// How much more the other candidates weigh than one. A greater gap than the limit here would only
// move a bisector that misses the square farther off.
VF_INLINE vf_floats weight_gaps(const local_frame *frame, const sorted_sites *sites, uint32_t i,
                                vf_floats run, vf_floats rise)
{
    const vf_floats limit = vf_scale(vf_add(run, vf_abs(rise)), 8 * frame->world_reach);
    return vf_clamp(vf_weight_gaps(vf_load(sites->radius), vf_splat(sites->radius[i])),
                    vf_scale(limit, -1), limit);
}

VF_INLINE void bisect(const local_frame *frame, const sorted_sites *sites, uint32_t i,
                      bisectors *lines)
{
    const vf_point_lanes own = vf_splat_point((vf_point){sites->x[i], sites->y[i]});
    const vf_point_lanes others = {vf_load(sites->x), vf_load(sites->y)};
    const vf_floats run = vf_abs(vf_sub(own.x, others.x)), rise = vf_sub(own.y, others.y);
    const vf_floats least_run =
        vf_max(vf_scale(vf_abs(rise), 1 / FLATTEST_SLOPE), vf_splat(FLT_MIN));
    const vf_floats per_run = vf_inverse(vf_max(run, least_run));
    const vf_floats slope = vf_mul(rise, per_run);
    const vf_floats shift = vf_mul(vf_sub(vf_splat(sites->bias[i]), vf_load(sites->bias)), per_run);

    const float half = 0.5f * frame->scale;
    const vf_point_lanes middle = {
        vf_add(measured(own.x, frame->origin.x, half), measured(others.x, frame->origin.x, half)),
        vf_add(measured(own.y, frame->origin.y, half), measured(others.y, frame->origin.y, half))};
    vf_floats crossing = vf_add(vf_add(middle.x, vf_scale(shift, half)), vf_mul(slope, middle.y));
    vf_floats error =
        vf_add(vf_scale(vf_add(vf_abs(slope), vf_splat(1)), CROSSING_ERROR * frame->reach),
               vf_splat(frame->centre_error));
    if (VF_WEIGHTED) {
        const vf_floats move =
            vf_scale(vf_mul(weight_gaps(frame, sites, i, run, rise), per_run), half);
        crossing = vf_add(crossing, move);
        error = vf_add(error, vf_scale(vf_abs(move), CROSSING_ERROR));
    }
    vf_store(lines->slope, slope);
    vf_store(lines->earliest, vf_sub(crossing, error));
    vf_store(lines->latest, vf_add(crossing, error));
}

// The first whole column after each crossing, from 0 to the square's width.
VF_INLINE vf_uints column_after(vf_floats crossings, vf_pixels part)
{
    const vf_floats width = vf_splat((float)(part.right - part.left));
    return vf_to_ints(vf_clamp(vf_add(crossings, vf_splat(1)), vf_splat(0), width));
}

// A candidate starts after its last crossing with an earlier one. Returns the set of the rows that
// are uncertain: those where the two ends of the error give different starts.
VF_INLINE uint32_t find_starts(const vf_patch *patch, vf_pixels part, const local_frame *frame,
                               const sorted_sites *sites, uint32_t count, starts *found)
{
    bisectors lines[VF_LANES];
    for (uint32_t i = 1; i < count; i++) bisect(frame, sites, i, &lines[i]);

    uint32_t uncertain = 0;
    for (uint32_t row = 0; row < part.bottom - part.top; row += VF_LANES) {
        const vf_floats ys =
            measured(vf_load(patch->ys + part.top + row), frame->origin.y, frame->scale);
        vf_uints is_sure = vf_splat_uint(UINT32_MAX), first = vf_splat_uint(VF_SPANS_SIDE);
        for (uint32_t i = count - 1; i > 0; i--) {
            vf_floats earliest = vf_splat(-1), latest = earliest;
            for (uint32_t j = 0; j < i; j++) {
                const vf_floats shift = vf_scale(ys, lines[i].slope[j]);
                earliest = vf_max(earliest, vf_sub(vf_splat(lines[i].earliest[j]), shift));
                latest = vf_max(latest, vf_sub(vf_splat(lines[i].latest[j]), shift));
            }
            const vf_uints start = column_after(latest, part);
            is_sure = vf_and(is_sure, vf_equal_uints(start, column_after(earliest, part)));
            first = vf_min_uints(first, start);
            vf_store_uints(&found->column[i][row], vf_mul_uints(first, vf_splat_uint(EVERY_BYTE)));
        }
        uncertain |= (vf_lane_set(is_sure) ^ VF_ALL_LANES) << row;
    }
    return uncertain;
}

// A row's 32 pixels take a byte each: lane l has columns l, l + 8, l + 16 and l + 24. Bit 5 of
// 32 + column - start says that a candidate has started, so those bits add up to the owner's place.
VF_INLINE void paint(vf_patch *patch, vf_pixels part, const sorted_sites *sites, uint32_t count,
                     const starts *from, bool streams)
{
    const vf_uints ids = vf_load_uints(sites->id), has_started = vf_splat_uint(32 * EVERY_BYTE);
    const vf_uints columns =
        vf_add_uints(vf_mul_uints(vf_lane_numbers(), vf_splat_uint(EVERY_BYTE)),
                     vf_splat_uint(EIGHTS_BY_BYTE + 32 * EVERY_BYTE));
    uint32_t *const output = patch->output;
    const size_t stride = patch->row_stride;
    for (size_t row = 0; row < part.bottom - part.top; row++) {
        vf_uints places = vf_splat_uint(0);
        for (uint32_t i = 1; i < count; i++) {
            const vf_uints past_start = vf_sub_uints(columns, vf_splat_uint(from->column[i][row]));
            places = vf_add_uints(places, vf_and(past_start, has_started));
        }
        const size_t y = part.top + row;
        for (uint32_t x = 0; x < VF_SPANS_SIDE && (streams || x < part.right - part.left);
             x += VF_LANES) {
            const vf_uints regions = vf_pick(ids, vf_shift_right(places, 5 + x));
            if (streams)
                vf_stream(output + y * stride + part.left + x, regions);
            else
                vf_store_uints(&patch->regions[y][part.left + x], regions);
        }
    }
    if (streams) patch->streamed |= vf_quarter_bit(part.left, part.top);
}

VF_INLINE uint32_t label(vf_patch *patch, vf_pixels part, const vf_candidates *list,
                         const float *biases, uint32_t count)
{
    local_frame frame;
    if (has_equal_sites(list, count) || !find_frame(patch, part, list, &frame)) return UINT32_MAX;
    sorted_sites sites;
    sort_by_x(list, biases, count, &sites);
    starts found;
    const uint32_t uncertain = find_starts(patch, part, &frame, &sites, count, &found);
    // Memory takes the rows about as fast as they are painted, so streaming them costs little more.
    const bool is_quarter =
        part.right - part.left == VF_QUARTER_SIDE && part.bottom - part.top == VF_QUARTER_SIDE;
    if (patch->output && is_quarter && !uncertain)
        paint(patch, part, &sites, count, &found, true);
    else
        paint(patch, part, &sites, count, &found, false);
    return uncertain;
}

// The loops for each count are unrolled.
uint32_t VF_TERRITORY_VARIANT(vf_label_spans)(vf_patch *patch, vf_pixels part,
                                              const vf_candidates *list, const float *biases)
{
    switch (list->count) {
    case 2: return label(patch, part, list, biases, 2);
    case 3: return label(patch, part, list, biases, 3);
    case 4: return label(patch, part, list, biases, 4);
    case 5: return label(patch, part, list, biases, 5);
    case 6: return label(patch, part, list, biases, 6);
    case 7: return label(patch, part, list, biases, 7);
    default: return label(patch, part, list, biases, VF_LANES);
    }
}
