// The exact raster: a patch is quartered until a square has so few candidates that it is quicker to
// draw their spans, or to compare them at every pixel.
#include "base/numbers.h"
#include "cpu/simd/spans.h"
#include "cpu/simd/variant.h"

enum {
    SPLIT_COST = 192 // A split costs about as much as comparing this many sites with eight pixels.
};

static vf_rect box_of(const vf_patch *patch, vf_pixels part)
{
    if (!patch->is_warped)
        return (vf_rect){patch->xs[part.left], patch->ys[part.top], patch->xs[part.right - 1],
                         patch->ys[part.bottom - 1]};

    vf_box_lanes boxes = vf_no_boxes();
    for (uint32_t y = part.top; y < part.bottom; y++)
        for (uint32_t x = part.left; x < part.right; x += VF_LANES)
            boxes = vf_boxes_with(boxes, vf_patch_points(patch, x, y));
    return vf_box_around(boxes);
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

// Two rows at a time, which share the loads of the sites.
static void scan(const vf_tree *tree, vf_patch *patch, vf_pixels part, const vf_candidates *list)
{
    const vf_candidates sites = *list;
    const vf_site first = {{sites.x[0], sites.y[0]}, sites.id[0]};
    for (uint32_t x = part.left; x < part.right; x += VF_LANES) {
        for (uint32_t y = part.top; y < part.bottom; y += 2) {
            vf_linear_scan upper = vf_scan_start(vf_patch_points(patch, x, y), first);
            vf_linear_scan lower = vf_scan_start(vf_patch_points(patch, x, y + 1), first);
            for (uint32_t i = 1; i < sites.count; i++) {
                const vf_site site = {{sites.x[i], sites.y[i]}, sites.id[i]};
                vf_scan_site(&upper, site);
                vf_scan_site(&lower, site);
            }
            vf_store_uints(&patch->regions[y][x], vf_scan_finish(&upper, tree, list));
            vf_store_uints(&patch->regions[y + 1][x], vf_scan_finish(&lower, tree, list));
        }
    }
}

static void draw_spans(const vf_tree *tree, vf_patch *patch, vf_pixels part,
                       const vf_candidates *list)
{
    uint32_t uncertain = VF_VARIANT(vf_label_spans)(patch, part, list);
    for (uint32_t y = part.top; uncertain && y < part.bottom; y += 2, uncertain >>= 2)
        if (uncertain & 3) scan(tree, patch, (vf_pixels){part.left, y, part.right, y + 2}, list);
}

static void label_square(const vf_tree *tree, vf_patch *patch, uint32_t left, uint32_t top,
                         uint32_t level, const vf_candidates *outer)
{
    if (left >= patch->width || top >= patch->height) return;
    const uint32_t side = (uint32_t)VF_LANES << level;
    const vf_pixels part = {left, top, (uint32_t)vf_smaller(left + side, patch->width),
                            (uint32_t)vf_smaller(top + side, patch->height)};
    const vf_rect box = box_of(patch, part);
    const vf_candidates list =
        vf_narrow(tree, outer, box, vf_anchor_for(tree, outer, box), &patch->lists[level]);

    const bool suits_spans = !patch->is_warped && level > 0 && side <= VF_SPANS_SIDE;
    const uint64_t scans = side * side / VF_LANES;
    if (list.count <= 1) {
        fill(patch, part, list.id[0]);
    } else if (suits_spans && list.count <= VF_LANES) {
        draw_spans(tree, patch, part, &list);
    } else if (level > 0 && scans * (list.count - 1) > SPLIT_COST) {
        for (uint32_t i = 0; i < 4; i++)
            label_square(tree, patch, left + i % 2 * side / 2, top + i / 2 * side / 2, level - 1,
                         &list);
    } else if (list.count == VF_TOO_MANY) {
        ask_tree(tree, patch, part);
    } else {
        scan(tree, patch, part, &list);
    }
}

static void label_exactly(const vf_tree *tree, const void *data, vf_patch *patch)
{
    (void)data;
    const vf_candidates everything = {.count = VF_TOO_MANY};
    label_square(tree, patch, 0, 0, VF_PATCH_LEVELS - 1, &everything);
}

vf_status VF_VARIANT(vf_rasterize)(const vf_snapshot *snapshot, const vf_canvas *canvas)
{
    return VF_VARIANT(vf_paint_patches)(snapshot, canvas, label_exactly, NULL);
}
