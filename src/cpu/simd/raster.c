// The exact raster: a patch is quartered until a square has so few candidates that it is quicker to
// draw their spans, or to compare them at every pixel.
#include "cpu/simd/painting.h"
#include "cpu/simd/perturbation.h"
#include "cpu/simd/spans.h"
#include "cpu/simd/variant.h"

/// A linear form is off by less than 7 times 2^-24 of the sum of its terms' magnitudes, and this is
/// 16 times.
#define SCAN_ERROR 0x1p-20f

/// The rounding of doubles counts as a term of this share of the first candidate's power,
/// and of eight times the greatest weight.
#define DOUBLE_ERROR 0x1p-28

enum {
    SPLIT_COST = 256 // A split costs about as much as comparing this many sites with eight pixels.
};

typedef struct square {
    vf_pixels part;
    vf_rect box;
    vf_candidates list;
} square;

VF_INLINE void narrow(const vf_tree *tree, const vf_patch *patch, square *area,
                      const vf_candidates *outer, vf_list_memory *memory)
{
    area->box = vf_box_of_pixels(patch, area->part);
    area->list = vf_narrow(tree, outer, area->box, vf_anchor_for(tree, outer, area->box), memory);
}

static void fill(vf_patch *patch, vf_pixels part, uint32_t region)
{
    for (uint32_t x = part.left; x < part.right; x += VF_LANES)
        for (uint32_t y = part.top; y < part.bottom; y++)
            vf_store_uints(&patch->regions[y][x], vf_splat_uint(region));
}

static void ask_tree(const vf_tree *tree, vf_patch *patch, vf_pixels part)
{
    for (uint32_t y = part.top; y < part.bottom; y++)
        for (uint32_t x = part.left; x < part.right; x += VF_LANES)
            vf_store_uints(&patch->regions[y][x],
                           vf_regions_from_tree(tree, vf_patch_points(patch, x, y)));
}

// A candidate's power less the first's is linear in the point's offset from the square's centre.
// Its error shrinks with the gaps between the sites, so it tells close sites apart from afar.
typedef struct linear_forms {
    const vf_candidates *list;
    vf_point centre;
    float error; ///< Of the difference between two of them.
    float constant[VF_LIST_CAPACITY], along_x[VF_LIST_CAPACITY], along_y[VF_LIST_CAPACITY];
} linear_forms;

VF_INLINE void linearize(const vf_tree *tree, const vf_patch *patch, const square *area,
                         linear_forms *forms)
{
    const vf_candidates list = area->list;
    const vf_point centre = vf_centre(area->box);
    const vf_weighted_site first = vf_candidate(&list, 0);
    const vf_point_lanes farthest = vf_splat_point(vf_farthest_offset(area->box, centre));
    const double base = vf_double_power(centre, first.point, first.radius);
    const float step = vf_tie_step(&list, area->box, patch->grid_spacing);
    const vf_floats first_bias = vf_splat(vf_first(vf_tie_biases(&list, 0, step)));
    vf_floats magnitude = vf_splat(0);
    for (uint32_t i = 0; i < list.count; i += VF_LANES) {
        const vf_site_lanes sites = vf_candidate_sites(&list, i);
        const vf_point_lanes gaps = vf_sub_points(vf_splat_point(first.point), sites.points);
        const vf_point_lanes slopes = vf_add_points(gaps, gaps);
        const vf_floats excess = vf_powers_past(base, centre, sites);
        vf_store(forms->constant + i,
                 vf_add(excess, vf_sub(vf_tie_biases(&list, i, step), first_bias)));
        vf_store(forms->along_x + i, slopes.x);
        vf_store(forms->along_y + i, slopes.y);
        const vf_floats terms =
            vf_add(vf_abs(excess),
                   vf_dots((vf_point_lanes){vf_abs(slopes.x), vf_abs(slopes.y)}, farthest));
        magnitude = vf_max(magnitude, vf_keep(vf_are_real(sites.points), terms));
    }
    forms->list = &area->list;
    forms->centre = centre;
    const double radius = vf_greatest_radius(tree, &list);
    forms->error = SCAN_ERROR * (vf_greatest_of(magnitude) + step +
                                 (float)(DOUBLE_ERROR * (fabs(base) + 8 * radius * radius)));
}

// A linear scan of the candidates for eight pixels at once.
typedef struct linear_scan {
    vf_point_lanes offsets;
    vf_floats first, second; ///< The two least values.
    vf_uints nearest;
} linear_scan;

VF_INLINE linear_scan start_scan(const linear_forms *forms, vf_point_lanes points)
{
    return (linear_scan){vf_sub_points(points, vf_splat_point(forms->centre)), vf_splat(0),
                         vf_splat(INFINITY), vf_splat_uint(forms->list->id[0])};
}

VF_INLINE void scan_site(linear_scan *scan, const linear_forms *forms, uint32_t i, uint32_t id)
{
    const vf_point_lanes slope = {vf_splat(forms->along_x[i]), vf_splat(forms->along_y[i])};
    const vf_floats values = vf_add(vf_splat(forms->constant[i]), vf_dots(slope, scan->offsets));
    scan->nearest = vf_select_uints(vf_less(values, scan->first), vf_splat_uint(id), scan->nearest);
    scan->second = vf_min(scan->second, vf_max(scan->first, values));
    scan->first = vf_min(scan->first, values);
}

// Regions are convex, so pixels in a row are in any that both ends are in.
static vf_uints settle(const vf_tree *tree, const vf_patch *patch, const vf_candidates *list,
                       uint32_t x, uint32_t y, vf_uints regions, uint32_t near_ties)
{
    if (near_ties == VF_ALL_LANES && !patch->is_warped) {
        const uint32_t region = vf_region_at(tree, list, vf_patch_point(patch, x, y));
        if (region == vf_region_at(tree, list, vf_patch_point(patch, x + VF_LANES - 1, y)))
            return vf_splat_uint(region);
    }
    return vf_settle(tree, list, vf_patch_points(patch, x, y), regions, near_ties);
}

// Eight pixels in each of two rows, which share the loads of the sites.
VF_INLINE void scan_pair(const vf_tree *tree, vf_patch *patch, const linear_forms *forms,
                         uint32_t x, uint32_t upper, uint32_t lower)
{
    const vf_candidates *list = forms->list;
    const uint32_t ys[2] = {upper, lower};
    linear_scan rows[2] = {start_scan(forms, vf_patch_points(patch, x, upper)),
                           start_scan(forms, vf_patch_points(patch, x, lower))};
    for (uint32_t i = 1; i < list->count; i++)
        for (uint32_t k = 0; k < 2; k++) scan_site(&rows[k], forms, i, list->id[i]);
    for (uint32_t k = 0; k < 2; k++) {
        const uint32_t near_ties =
            vf_lane_set(vf_at_most(vf_sub(rows[k].second, rows[k].first), vf_splat(forms->error)));
        vf_uints regions = rows[k].nearest;
        if (near_ties) regions = settle(tree, patch, list, x, ys[k], regions, near_ties);
        vf_store_uints(&patch->regions[ys[k]][x], regions);
    }
}

VF_OUT_OF_LINE void scan(const vf_tree *tree, vf_patch *patch, const square *area, vf_pixels part)
{
    linear_forms forms;
    linearize(tree, patch, area, &forms);
    for (uint32_t x = part.left; x < part.right; x += VF_LANES)
        for (uint32_t y = part.top; y < part.bottom; y += 2)
            scan_pair(tree, patch, &forms, x, y, y + 1);
}

// Regions are convex, so rows need no scan between two that agree. That helps where a border runs
// down a column of pixels' centres, and leaves every row uncertain.
static void scan_inwards(const vf_tree *tree, vf_patch *patch, const linear_forms *forms,
                         uint32_t x, uint32_t top, uint32_t bottom)
{
    if (top >= bottom) return;
    scan_pair(tree, patch, forms, x, top, bottom - 1);
    const vf_uints upper = vf_load_uints(&patch->regions[top][x]);
    const vf_uints lower = vf_load_uints(&patch->regions[bottom - 1][x]);
    if (vf_lane_set(vf_equal_uints(upper, lower)) == VF_ALL_LANES) {
        for (uint32_t y = top + 1; y < bottom; y++) vf_store_uints(&patch->regions[y][x], upper);
        return;
    }
    scan_inwards(tree, patch, forms, x, top + 1, (top + bottom) / 2);
    scan_inwards(tree, patch, forms, x, (top + bottom) / 2, bottom - 1);
}

VF_OUT_OF_LINE void draw_spans(const vf_tree *tree, vf_patch *patch, const square *area)
{
    const vf_pixels part = area->part;
    float biases[VF_LANES];
    vf_store(biases, vf_tie_biases(&area->list, 0,
                                   vf_tie_step(&area->list, area->box, patch->grid_spacing)));
    const uint32_t uncertain =
        VF_TERRITORY_VARIANT(vf_label_spans)(patch, part, &area->list, biases);
    if (!uncertain) return;

    linear_forms forms;
    linearize(tree, patch, area, &forms);
    for (uint32_t top = part.top, bottom; top < part.bottom; top = bottom + 1) {
        for (bottom = top; bottom < part.bottom && uncertain >> (bottom - part.top) & 1;) bottom++;
        for (uint32_t x = part.left; x < part.right && top < bottom; x += VF_LANES)
            scan_inwards(tree, patch, &forms, x, top, bottom);
    }
}

static void label_square(const vf_tree *tree, vf_patch *patch, const square *area, uint32_t level)
{
    const vf_candidates *list = &area->list;
    const uint32_t side = (uint32_t)VF_LANES << level;
    if (list->count <= 1) {
        fill(patch, area->part, list->id[0]);
        return;
    }
    if (!patch->is_warped && level > 0 && side <= VF_SPANS_SIDE && list->count <= VF_LANES) {
        draw_spans(tree, patch, area);
        return;
    }

    const vf_pixels part = vf_distinct_pixels(patch, area->part, list);
    const uint64_t scans = side * side / VF_LANES;
    if (level > 0 && scans * (list->count - 1) > SPLIT_COST) {
        // All four lists come first, as reading one that was just written would stall.
        square quarters[4];
        uint32_t count = 0;
        for (uint32_t top = part.top; top < part.bottom; top += side / 2) {
            for (uint32_t left = part.left; left < part.right; left += side / 2, count++) {
                quarters[count].part = vf_square_within(part, left, top, side / 2);
                narrow(tree, patch, &quarters[count], list, &patch->lists[level - 1][count]);
            }
        }
        for (uint32_t i = 0; i < count; i++) label_square(tree, patch, &quarters[i], level - 1);
    } else if (list->count == VF_TOO_MANY) {
        ask_tree(tree, patch, part);
    } else {
        scan(tree, patch, area, part);
    }
    vf_repeat_pixels(patch->regions, part, area->part);
}

static void label_exactly(const vf_tree *tree, const void *data, vf_patch *patch)
{
    (void)data;
    square whole = {.part = vf_all_pixels(patch)};
    narrow(tree, patch, &whole, &patch->candidates, patch->lists[VF_PATCH_LEVELS - 1]);
    label_square(tree, patch, &whole, VF_PATCH_LEVELS - 1);
}

vf_status VF_TERRITORY_VARIANT(vf_rasterize)(const vf_snapshot *snapshot, const vf_canvas *canvas)
{
    return VF_TERRITORY_VARIANT(vf_paint_patches)(snapshot, canvas, label_exactly, NULL);
}
