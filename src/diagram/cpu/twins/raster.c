// The exact raster: a patch is quartered until a square has so few candidates that it is quicker to
// race them at every pixel.
#include "base/numbers.h"
#include "diagram/cpu/twins/patch.h"
#include "diagram/cpu/twins/table.h"

enum {
    SPLIT_COST = 192, // A split costs about as much as entering this many sites into races.
    GRID_RUNNERS = 16
};

// The pixels from `left` up to `right` and from `top` up to `bottom`.
typedef struct pixels {
    uint32_t left, top, right, bottom;
} pixels;

static vf_rect box_of(const vf_patch *patch, pixels part)
{
    if (!patch->is_warped)
        return (vf_rect){patch->xs[part.left], patch->ys[part.top], patch->xs[part.right - 1],
                         patch->ys[part.bottom - 1]};

    vf_boxes8 boxes = vf_no_boxes();
    for (uint32_t y = part.top; y < part.bottom; y++)
        for (uint32_t x = part.left; x < part.right; x += VF_LANES)
            boxes = vf_boxes_with(boxes, vf_patch_points(patch, x, y));
    return vf_box_around(boxes);
}

static void fill(vf_patch *patch, pixels part, uint32_t region)
{
    for (uint32_t x = part.left; x < part.right; x += VF_LANES)
        for (uint32_t y = part.top; y < part.bottom; y++)
            vf_store_uints(&patch->regions[y][x], vf_splat_uint(region));
}

static void ask_tree(const vf_tree *tree, vf_patch *patch, pixels part)
{
    for (uint32_t y = part.top; y < part.bottom; y++)
        for (uint32_t x = part.left; x < part.right; x += VF_LANES)
            vf_store_uints(&patch->regions[y][x],
                           vf_regions_from_tree(tree, vf_patch_points(patch, x, y)));
}

// Two rows at a time, which share the loads of the sites.
static void race(const vf_tree *tree, vf_patch *patch, pixels part, const vf_candidates *list)
{
    const vf_candidates sites = *list;
    const vf_site first = {{sites.x[0], sites.y[0]}, sites.id[0]};
    for (uint32_t x = part.left; x < part.right; x += VF_LANES) {
        for (uint32_t y = part.top; y < part.bottom; y += 2) {
            vf_race upper = vf_race_start(vf_patch_points(patch, x, y), first);
            vf_race lower = vf_race_start(vf_patch_points(patch, x, y + 1), first);
            for (uint32_t i = 1; i < sites.count; i++) {
                const vf_site site = {{sites.x[i], sites.y[i]}, sites.id[i]};
                vf_race_enter(&upper, site);
                vf_race_enter(&lower, site);
            }
            vf_store_uints(&patch->regions[y][x], vf_race_finish(&upper, tree, list));
            vf_store_uints(&patch->regions[y + 1][x], vf_race_finish(&lower, tree, list));
        }
    }
}

VF_INLINE vf_floats squared_gaps(const float *centres, float site)
{
    const vf_floats gaps = vf_sub(vf_load(centres), vf_splat(site));
    return vf_mul(gaps, gaps);
}

// With no warp, a squared distance is the sum of one for the column and one for the row. Returns
// false if there was a near-tie, which leaves the pixels to the full race.
VF_INLINE bool race_on_grid(vf_patch *patch, pixels part, const vf_candidates *list, uint32_t count)
{
    float along_y[GRID_RUNNERS][VF_PATCH_SIDE];
    vf_uints ids[GRID_RUNNERS];
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = vf_splat_uint(list->id[i]);
        for (uint32_t y = part.top; y < part.bottom; y += VF_LANES)
            vf_store(&along_y[i][y], squared_gaps(patch->ys + y, list->y[i]));
    }

    vf_uints near_ties = vf_splat_uint(0);
    for (uint32_t x = part.left; x < part.right; x += VF_LANES) {
        vf_floats along_x[GRID_RUNNERS];
        for (uint32_t i = 0; i < count; i++) along_x[i] = squared_gaps(patch->xs + x, list->x[i]);
        for (size_t y = part.top; y < part.bottom; y++) {
            vf_floats first = vf_add(along_x[0], vf_splat(along_y[0][y])), second = first;
            vf_uints leader = ids[0];
            for (uint32_t i = 1; i < count; i++) {
                const vf_floats squares = vf_add(along_x[i], vf_splat(along_y[i][y]));
                leader = vf_select_uints(vf_less(squares, first), ids[i], leader);
                second = i == 1 ? vf_max(first, squares) : vf_min(second, vf_max(first, squares));
                first = vf_min(first, squares);
            }
            near_ties = vf_or(near_ties, vf_at_most(second, vf_scale(first, VF_TIE_MARGIN)));
            vf_store_uints(&patch->regions[y][x], leader);
        }
    }
    return vf_lane_set(near_ties) == 0;
}

// A loop for each small count keeps the runners in registers.
static bool race_quickly(vf_patch *patch, pixels part, const vf_candidates *list)
{
    if (patch->is_warped) return false;
    switch (list->count) {
    case 2: return race_on_grid(patch, part, list, 2);
    case 3: return race_on_grid(patch, part, list, 3);
    case 4: return race_on_grid(patch, part, list, 4);
    case 5: return race_on_grid(patch, part, list, 5);
    default: return list->count <= GRID_RUNNERS && race_on_grid(patch, part, list, list->count);
    }
}

static void label_square(const vf_tree *tree, vf_patch *patch, uint32_t left, uint32_t top,
                         uint32_t level, const vf_candidates *outer)
{
    if (left >= patch->width || top >= patch->height) return;
    const uint32_t side = (uint32_t)VF_LANES << level;
    const pixels part = {left, top, (uint32_t)vf_smaller(left + side, patch->width),
                         (uint32_t)vf_smaller(top + side, patch->height)};
    const vf_rect box = box_of(patch, part);
    const vf_candidates list =
        vf_narrow(tree, outer, box, vf_anchor_for(tree, outer, box), &patch->lists[level]);

    const uint64_t races = side * side / VF_LANES;
    if (list.count <= 1) {
        fill(patch, part, list.id[0]);
    } else if (level > 0 && races * (list.count - 1) > SPLIT_COST) {
        for (uint32_t i = 0; i < 4; i++)
            label_square(tree, patch, left + i % 2 * side / 2, top + i / 2 * side / 2, level - 1,
                         &list);
    } else if (list.count == VF_TOO_MANY) {
        ask_tree(tree, patch, part);
    } else if (!race_quickly(patch, part, &list)) {
        race(tree, patch, part, &list);
    }
}

static void label_exactly(const vf_tree *tree, const void *data, vf_patch *patch)
{
    (void)data;
    const vf_candidates everything = {.count = VF_TOO_MANY};
    label_square(tree, patch, 0, 0, VF_PATCH_LEVELS - 1, &everything);
}

vf_status VF_TWIN(vf_rasterize)(const vf_snapshot *snapshot, const vf_canvas *canvas)
{
    return VF_TWIN(vf_paint_patches)(snapshot, canvas, label_exactly, NULL);
}
