// A terrain's height, blend weights and water at each lane's point.
//
// Like the warp, all is interpolated along x first. A probe keeps that part for as long as y stays
// between the same lines, so walking up a tile's columns is cheap and still rounds as a lone point.
#ifndef VF_SHARED_SURFACE_H
#define VF_SHARED_SURFACE_H

#include "shared/ground.h"
#include "shared/noise.h"

/// No row has this number.
#define VF_NO_ROW 0x80000000u

/// A cubic B-spline along one axis. It is smooth in slope and curvature, and never overshoots.
typedef struct vf_spline {
    vf_uints cell; ///< The second of the four that it reads.
    vf_floats weights[4];
} vf_spline;

typedef struct vf_pair_lanes {
    vf_floats first, second;
} vf_pair_lanes;

typedef struct vf_probe {
    vf_floats x;
    uint32_t plane_count;
    vf_spline across;
    vf_uints row;
    vf_pair_lanes rows[VF_PLANE_COUNT][4];
    vf_floats water_level;
    vf_phase phases[VF_DETAIL_OCTAVES];
    vf_uints strip_rows[VF_DETAIL_OCTAVES];
    vf_strip strips[VF_DETAIL_OCTAVES];
} vf_probe;

/// The octaves' phases at one y, which a CPU works out once for a whole row of pixels.
typedef struct vf_row_phases {
    uint32_t lines[VF_DETAIL_OCTAVES];
    float fractions[VF_DETAIL_OCTAVES], fades[VF_DETAIL_OCTAVES];
} vf_row_phases;

/// The bounds that the strokes put on the height at each point.
typedef struct vf_marks {
    vf_floats levee, valley; ///< The rivers' lower and upper bounds.
    vf_floats fill, cut;     ///< The roads'.
    vf_floats play;          ///< How far the ground may be from the roads' height: 0 on a road.
    vf_floats channel;       ///< The rivers' upper bound on the roads, which makes the bridges.
    vf_floats river, road;   ///< How much of the ground they cover.
    vf_floats depth;         ///< Of a river's water.
} vf_marks;

typedef struct vf_surface {
    vf_floats height;
    vf_uints weights[2]; ///< A byte for each vf_cover.
    vf_floats flow, water_depth;
} vf_surface;

/// How many planes a probe interpolates. The water's depth comes with the weights.
VF_INLINE uint32_t vf_planes_for(bool wants_weights, bool wants_flows, bool wants_depths)
{
    return wants_flows ? VF_PLANE_COUNT : wants_weights || wants_depths ? VF_WATER : 1;
}

/// Eases from 0 to 1 as `a` does.
VF_INLINE vf_floats vf_ease(vf_floats a)
{
    const vf_floats t = vf_coarsen(vf_saturate(a));
    return vf_mul(vf_mul(t, t), vf_sub(vf_splat(3), vf_add(t, t)));
}

VF_INLINE bool vf_all_equal(vf_uints a, vf_uints b)
{
    return vf_lane_set(vf_equal_uints(a, b)) == VF_ALL_LANES;
}

VF_INLINE vf_spline vf_spline_at(vf_floats metres, float cells_per_metre, uint32_t count)
{
    const vf_floats place = vf_clamp(vf_sub(vf_scale(metres, cells_per_metre), vf_splat(0.5f)),
                                     vf_splat(0), vf_splat((float)(count - 1)));
    const vf_uints cell = vf_to_ints(place);
    const vf_floats t = vf_coarsen(vf_sub(place, vf_from_ints(cell))), s = vf_sub(vf_splat(1), t);
    const vf_floats tt = vf_mul(t, t), ss = vf_mul(s, s);
    const vf_floats first = vf_coarsen(vf_scale(vf_mul(ss, s), 0x1.555556p-3f));
    const vf_floats last = vf_coarsen(vf_scale(vf_mul(tt, t), 0x1.555556p-3f));
    const vf_floats middle = vf_splat(0x1.555556p-1f);
    return (vf_spline){cell,
                       {first, vf_add(vf_sub(middle, tt), vf_scale(last, 3)),
                        vf_add(vf_sub(middle, ss), vf_scale(first, 3)), last}};
}

/// The cell of a spline's weight, where the edge's cells stand in for those beyond it.
VF_INLINE vf_uints vf_tap(const vf_spline *spline, uint32_t tap, uint32_t count)
{
    const vf_uints cell = vf_add_uints(spline->cell, vf_splat_uint(tap - 1));
    return vf_min_uints(cell, tap == 0 ? spline->cell : vf_splat_uint(count - 1));
}

VF_INLINE vf_pair_lanes vf_weigh(const vf_spline *spline, const vf_pair_lanes *taps)
{
    vf_pair_lanes sum = {vf_mul(taps[0].first, spline->weights[0]),
                         vf_mul(taps[0].second, spline->weights[0])};
    for (uint32_t i = 1; i < 4; i++) {
        sum.first = vf_add(sum.first, vf_mul(taps[i].first, spline->weights[i]));
        sum.second = vf_add(sum.second, vf_mul(taps[i].second, spline->weights[i]));
    }
    return sum;
}

VF_OUT_OF_LINE void vf_read_row(const vf_ground *ground, vf_probe *probe, vf_uints row,
                                uint32_t slot)
{
    const uint32_t columns = ground->shape.columns;
    const vf_uints first = vf_mul_uints(row, vf_splat_uint(columns));
    uint32_t cells[4][VF_LANES];
    for (uint32_t i = 0; i < 4; i++)
        vf_store_uints(cells[i], vf_add_uints(first, vf_tap(&probe->across, i, columns)));

    for (uint32_t plane = 0; plane < probe->plane_count; plane++) {
        VF_GLOBAL const vf_pair *pairs = ground->cells + plane * columns * ground->shape.rows;
        vf_pair_lanes taps[4];
        for (uint32_t i = 0; i < 4; i++) {
            VF_GLOBAL const void *at[VF_LANES];
            for (uint32_t lane = 0; lane < VF_LANES; lane++) at[lane] = pairs + cells[i][lane];
            vf_load_pairs(at, &taps[i].first, &taps[i].second);
        }
        probe->rows[plane][slot] = vf_weigh(&probe->across, taps);
    }
}

VF_INLINE vf_floats vf_water_level_at(const vf_ground *ground, vf_uints column, vf_uints row)
{
    const uint32_t columns = ground->shape.columns;
    VF_GLOBAL const vf_pair *pairs = ground->cells + VF_WATER * columns * ground->shape.rows;
    uint32_t cells[VF_LANES];
    vf_store_uints(cells, vf_add_uints(vf_mul_uints(row, vf_splat_uint(columns)), column));
    VF_GLOBAL const void *at[VF_LANES];
    for (uint32_t lane = 0; lane < VF_LANES; lane++) at[lane] = pairs + cells[lane];
    vf_pair_lanes water;
    vf_load_pairs(at, &water.first, &water.second);
    return water.second;
}

VF_INLINE void vf_move_to_row(const vf_ground *ground, vf_probe *probe, const vf_spline *along)
{
    if (vf_all_equal(along->cell, probe->row)) return;

    // One row on, three of the four stay.
    const bool is_next = vf_all_equal(along->cell, vf_add_uints(probe->row, vf_splat_uint(1)));
    for (uint32_t plane = 0; is_next && plane < probe->plane_count; plane++)
        for (uint32_t i = 0; i < 3; i++) probe->rows[plane][i] = probe->rows[plane][i + 1];
    for (uint32_t i = is_next ? 3 : 0; i < 4; i++)
        vf_read_row(ground, probe, vf_tap(along, i, ground->shape.rows), i);
    probe->row = along->cell;
    if (probe->plane_count > 1)
        probe->water_level = vf_water_level_at(ground, probe->across.cell, along->cell);
}

VF_INLINE void vf_probe_start(const vf_ground *ground, vf_probe *probe, vf_floats x,
                              uint32_t plane_count)
{
    const vf_ground_shape *shape = &ground->shape;
    probe->x = x;
    probe->plane_count = plane_count;
    probe->water_level = vf_splat(shape->sea_level);
    probe->across = vf_spline_at(x, shape->cells_per_metre, shape->columns);
    probe->row = vf_splat_uint(VF_NO_ROW);
    for (uint32_t i = 0; i < VF_DETAIL_OCTAVES; i++) {
        probe->phases[i] = vf_phase_of(x, shape->octaves[i].frequency, shape->octaves[i].offset.x);
        probe->strip_rows[i] = vf_splat_uint(VF_NO_ROW);
    }
}

/// Two noises within 1 of 0: ridges for the height, and mottling for the edges of covers.
VF_INLINE vf_pair_lanes vf_detail(const vf_ground *ground, vf_probe *probe, vf_floats y,
                                  const vf_row_phases *row)
{
    vf_pair_lanes sum = {vf_splat(0), vf_splat(0)};
    vf_floats coarser = vf_splat(0);
    float height_gain = 1, mottle_gain = 0.5f;
    for (uint32_t i = 0; i < VF_DETAIL_OCTAVES; i++) {
        const vf_octave octave = ground->shape.octaves[i];
        const vf_phase up = row ? (vf_phase){vf_splat_uint(row->lines[i]),
                                             vf_splat(row->fractions[i]), vf_splat(row->fades[i])}
                                : vf_phase_of(y, octave.frequency, octave.offset.y);
        if (!vf_all_equal(up.line, probe->strip_rows[i])) {
            probe->strips[i] = vf_strip_at(&probe->phases[i], up.line, octave.seed);
            probe->strip_rows[i] = up.line;
        }
        const vf_strip *strip = &probe->strips[i];
        const vf_floats a = vf_between_ramps(strip->x_below, strip->x_above, up.fraction, up.fade);
        const vf_floats b = vf_between_ramps(strip->y_below, strip->y_above, up.fraction, up.fade);

        // An octave is 0 on its lattice. The one before moves its creases off that.
        const vf_floats ridge = vf_sub(vf_splat(0.2f), vf_abs(vf_add(a, coarser)));
        sum.first = vf_add(sum.first, vf_scale(ridge, height_gain));
        sum.second = vf_add(sum.second, vf_scale(b, mottle_gain));
        coarser = vf_scale(b, 1.3f);
        height_gain *= 0.41f;
        mottle_gain *= 0.7f;
    }
    return sum;
}

/// A channel is a parabola. `bank` is the distance beyond its side.
VF_INLINE void vf_mark_river(vf_marks *marks, VF_GLOBAL const vf_stroke *stroke, vf_floats bed,
                             vf_floats distance, vf_floats bank)
{
    const vf_floats out = vf_coarsen(vf_saturate(vf_scale(distance, stroke->inverse_half_width)));
    const vf_floats slack = vf_scale(distance, stroke->grade);
    const vf_floats side = vf_max(vf_scale(vf_mul(out, out), stroke->depth), slack);
    const vf_floats crest = vf_sub(vf_add(bed, vf_splat(stroke->levee)), slack);
    marks->levee = vf_max(marks->levee, vf_sub(crest, vf_scale(bank, 0.15f)));
    marks->valley = vf_min(marks->valley, vf_add(vf_add(bed, side), vf_scale(bank, 0.2f)));
    marks->channel = vf_min(marks->channel, vf_add(vf_add(bed, side), vf_scale(bank, 1.5f)));
    marks->depth = vf_max(marks->depth, vf_sub(vf_splat(stroke->depth), side));
}

VF_INLINE void vf_mark_road(vf_marks *marks, VF_GLOBAL const vf_stroke *stroke, vf_floats bed,
                            vf_floats distance, vf_floats bank)
{
    const vf_floats play = vf_scale(bank, VF_ROAD_BANK);
    const vf_floats cone = vf_add(vf_scale(distance, stroke->grade), play);
    marks->fill = vf_max(marks->fill, vf_sub(bed, cone));
    marks->cut = vf_min(marks->cut, vf_add(bed, cone));
    marks->play = vf_min(marks->play, play);
}

/// Least and greatest values do not depend on the order of strokes, or on those out of reach, so a
/// point may also meet the strokes of the other lanes' bins.
VF_INLINE void vf_mark(vf_marks *marks, VF_GLOBAL const vf_stroke *stroke, vf_point_lanes points,
                       vf_floats narrowing)
{
    const vf_point_lanes from = vf_sub_points(points, vf_splat_point(stroke->start));
    const vf_point_lanes step = vf_splat_point(stroke->step);
    const vf_floats t =
        vf_coarsen(vf_saturate(vf_scale(vf_dots(from, step), stroke->inverse_square)));
    const vf_floats squares = vf_squares(from, vf_mul_points(step, t));
    const float farthest = VF_MOST_SWELL * stroke->half_width + stroke->reach;
    if (!vf_lane_set(vf_less(squares, vf_splat(farthest * farthest)))) return;

    vf_floats distance = vf_sqrt(squares);
    if (stroke->kind == VF_STROKE_RIVER)
        distance =
            vf_add(distance, vf_mul(narrowing, vf_min(distance, vf_splat(stroke->half_width))));
    const vf_floats beyond = vf_max(vf_sub(distance, vf_splat(stroke->half_width)), vf_splat(0));
    const vf_floats left = vf_sub(vf_splat(stroke->reach), beyond);
    const vf_uints is_near = vf_less(vf_splat(0x1p-12f * stroke->reach), left);

    // Banks steepen without limit towards the end of the reach, so they meet any ground within it.
    const vf_floats stretched =
        vf_div(vf_scale(beyond, stroke->reach), vf_select(is_near, left, vf_splat(1)));
    const vf_floats bank = vf_select(is_near, stretched, vf_splat(16 * VF_SKY));
    const vf_floats bed = vf_sub(vf_splat(stroke->bed), vf_scale(t, stroke->fall));
    const vf_floats edge = vf_linear(3, -2.5f * stroke->inverse_half_width, distance);
    const vf_floats cover = vf_keep(is_near, vf_coarsen(vf_saturate(edge)));
    if (stroke->kind == VF_STROKE_RIVER) {
        vf_mark_river(marks, stroke, bed, distance, bank);
        marks->river = vf_max(marks->river, cover);
    } else {
        vf_mark_road(marks, stroke, bed, distance, bank);
        if (stroke->kind == VF_STROKE_ROAD) marks->road = vf_max(marks->road, cover);
    }
}

VF_INLINE vf_marks vf_marks_at(const vf_ground *ground, vf_uints bins, vf_point_lanes points,
                               vf_floats mottle)
{
    const vf_floats none = vf_splat(0), high = vf_splat(VF_SKY), low = vf_splat(-VF_SKY);
    vf_marks marks = {low, high, low, high, high, high, none, none, none};
    const vf_floats narrowing = vf_max(vf_scale(mottle, 0.4f), vf_splat(1 / VF_MOST_SWELL - 1));
    uint32_t lanes[VF_LANES];
    vf_store_uints(lanes, bins);
    for (uint32_t left = VF_ALL_LANES; left;) {
        const uint32_t bin = lanes[vf_first_member(left)];
        left &= ~vf_lane_set(vf_equal_uints(bins, vf_splat_uint(bin)));
        for (uint32_t i = ground->bins[bin]; i < ground->bins[bin + 1]; i++)
            vf_mark(&marks, &ground->strokes[ground->bins[i]], points, narrowing);
    }
    return marks;
}

/// The roads' height is midway between their cones (the extensions of McShane and Whitney). That is
/// level across a road, and no steeper than the roads where they meet.
VF_INLINE vf_floats vf_shape_ground(const vf_marks *marks, vf_floats height)
{
    const vf_floats carved = vf_clamp(height, marks->levee, marks->valley);
    const vf_floats road = vf_scale(vf_add(marks->fill, marks->cut), 0.5f);
    const vf_floats graded = vf_clamp(carved, vf_sub(road, marks->play), vf_add(road, marks->play));
    return vf_min(graded, marks->channel);
}

/// Gives a cover its share of the weight that is left, and returns it in its byte of a word.
VF_INLINE vf_uints vf_take(vf_floats *left, vf_floats share, uint32_t byte)
{
    const vf_uints weight = vf_to_ints(vf_add(vf_mul(*left, share), vf_splat(0.5f)));
    *left = vf_sub(*left, vf_from_ints(weight));
    return vf_shift_left(weight, 8 * byte);
}

/// A cover grows where its cells are above a half, with a ragged edge.
VF_INLINE vf_floats vf_patches(vf_floats cells, vf_floats mottle)
{
    return vf_ease(vf_sub(vf_scale(vf_add(cells, mottle), 5), vf_splat(2)));
}

VF_INLINE void vf_cover_ground(const vf_ground *ground, const vf_probe *probe,
                               const vf_spline *along, const vf_marks *marks, vf_pair_lanes detail,
                               vf_surface *surface)
{
    const vf_pair_lanes soil = vf_weigh(along, probe->rows[VF_SOIL]);
    const vf_pair_lanes crags = vf_weigh(along, probe->rows[VF_CRAGS]);
    const vf_floats mottle = detail.second, ridges = vf_scale(vf_add(detail.first, mottle), 0.45f);
    const vf_floats above = vf_sub(surface->height, vf_splat(ground->shape.sea_level));
    const vf_floats inland = vf_ease(vf_add(vf_scale(above, ground->shape.inverse_beach), mottle));
    const vf_floats sand = vf_saturate(vf_add(soil.first, vf_scale(mottle, 0.3f)));
    const vf_floats marsh = vf_patches(vf_scale(soil.first, -1), mottle);

    const vf_floats under = vf_sub(probe->water_level, surface->height);
    const vf_floats lake = vf_keep(vf_less(vf_splat(ground->shape.sea_level), probe->water_level),
                                   vf_ease(vf_scale(under, 8 * ground->shape.inverse_beach)));

    vf_floats left = vf_splat(255);
    vf_uints high = vf_take(&left, vf_max(marks->river, lake), 2);
    high = vf_or(high, vf_take(&left, marks->road, 3));
    high = vf_or(high, vf_take(&left, vf_patches(crags.second, vf_scale(ridges, -1.5f)), 1));
    high = vf_or(high, vf_take(&left, vf_patches(crags.first, ridges), 0));
    vf_uints low = vf_take(&left, vf_mul(inland, vf_patches(soil.second, mottle)), 2);
    low = vf_or(low, vf_take(&left, vf_mul(inland, marsh), 3));
    low = vf_or(low, vf_take(&left, vf_mix(vf_splat(1), sand, inland), 1));
    surface->weights[0] = vf_or(low, vf_to_ints(left));
    surface->weights[1] = high;
}

/// Sets only as much of the surface as the probe was started for. `row` may be NULL.
VF_INLINE void vf_probe_read(const vf_ground *ground, vf_probe *probe, vf_floats y,
                             const vf_row_phases *row, vf_surface *surface)
{
    const vf_ground_shape *shape = &ground->shape;
    const vf_spline along = vf_spline_at(y, shape->cells_per_metre, shape->rows);
    vf_move_to_row(ground, probe, &along);
    const vf_pair_lanes relief = vf_weigh(&along, probe->rows[VF_RELIEF]);
    const vf_pair_lanes detail = vf_detail(ground, probe, y, row);
    const vf_floats bumps = vf_mul(relief.second, detail.first);
    const vf_floats rough = vf_add(vf_add(relief.first, bumps), vf_splat(shape->sea_level));

    const vf_uints bins = vf_add_uints(
        vf_mul_uints(vf_shift_right(along.cell, VF_BIN_BITS), vf_splat_uint(shape->bin_columns)),
        vf_shift_right(probe->across.cell, VF_BIN_BITS));
    const vf_marks marks = vf_marks_at(ground, bins, (vf_point_lanes){probe->x, y}, detail.second);
    surface->height = vf_clamp(vf_shape_ground(&marks, rough), vf_splat(shape->min_height),
                               vf_splat(shape->max_height));
    if (probe->plane_count == 1) return;

    vf_cover_ground(ground, probe, &along, &marks, detail, surface);
    surface->water_depth = vf_max(vf_sub(probe->water_level, surface->height), marks.depth);
    if (probe->plane_count > VF_WATER)
        surface->flow =
            vf_saturate(vf_max(vf_weigh(&along, probe->rows[VF_WATER]).first, marks.river));
}

/// Writes the lanes' vf_weights, as two words each.
VF_INLINE void vf_store_weights(VF_GLOBAL uint32_t *to, const vf_surface *surface)
{
    for (uint32_t word = 0; word < 2; word++) {
        uint32_t words[VF_LANES];
        vf_store_uints(words, surface->weights[word]);
        for (uint32_t i = 0; i < VF_LANES; i++) to[2 * i + word] = words[i];
    }
}

#endif
