// A patch is quartered as it is for its regions. A square's list has the sites whose bisectors may
// be the nearest to its pixels, and a site too many does no harm to a least distance. A square with
// few regions measures each against its few bisectors. In a crowded one, every lane has a bisector
// of its own.
#include "cpu/simd/borders.h"

#include "cpu/simd/fields.h"
#include "cpu/simd/squares.h"

enum {
    TILE_LEVEL = 1,
    TILE_SIDE = VF_LANES << TILE_LEVEL, // The most pixels a side that are measured together.
    FEW_REGIONS = 3                     // So few are quicker to measure one by one.
};

VF_OUT_OF_LINE void walk_tree(const vf_tree *tree, vf_patch *patch, vf_pixels tile)
{
    float xs[TILE_SIDE * TILE_SIDE], ys[TILE_SIDE * TILE_SIDE], field[TILE_SIDE * TILE_SIDE];
    uint32_t regions[TILE_SIDE * TILE_SIDE], count = 0;
    for (uint32_t y = tile.top; y < tile.bottom; y++) {
        for (uint32_t x = tile.left; x < tile.right; x += VF_LANES, count += VF_LANES) {
            const vf_point_lanes points = vf_patch_points(patch, x, y);
            vf_store(xs + count, points.x);
            vf_store(ys + count, points.y);
            vf_store_uints(regions + count, vf_load_uints(&patch->regions[y][x]));
        }
    }

    vf_measure_borders(tree, &(vf_located){xs, ys, regions, count}, field);
    const float *next = field;
    for (uint32_t y = tile.top; y < tile.bottom; y++)
        for (uint32_t x = tile.left; x < tile.right; x += VF_LANES, next += VF_LANES)
            vf_store(&patch->field[y][x], vf_load(next));
}

VF_INLINE vf_weighted_site site_of_pixel(const vf_tree *tree, const vf_patch *patch, uint32_t x,
                                         uint32_t y)
{
    return vf_site_by_id(tree, patch->regions[y][x]);
}

// A filter for the sites whose bisectors may be the nearest to points in a box, whatever their
// regions. No border is farther than `distance`, no region's site farther than `spread` from
// the anchor, and no site that matters larger than `radius`. Such a bisector passes within twice
// the error of the point's region. So its site comes that close to beating the region's site, and
// thus the anchor, in the grown box.
VF_INLINE vf_filter neighbour_filter(vf_weighted_site anchor, vf_rect box, float distance,
                                     float spread, float radius)
{
    const float margin = vf_lesser(distance, 2 * VF_MAX_BORDER);
    const float error = vf_border_error(anchor.point, box, margin, radius);
    vf_filter filter = vf_filter_for(anchor, box, margin + 4 * error);
    filter.least_gain = vf_splat(-2 * error * spread);
    return filter;
}

VF_INLINE float border_at(const vf_tree *tree, const vf_candidates *list, vf_weighted_site site,
                          vf_point point)
{
    if (list->count == VF_TOO_MANY) return vf_border_in_tree(tree, site.id, point);
    vf_floats least = vf_splat(INFINITY);
    for (uint32_t i = 0; i < list->count; i += VF_LANES)
        least = vf_meet_bisectors(least, vf_splat_point(point), vf_splat_site(site),
                                  vf_candidate_sites(list, i));
    return vf_least_of(least);
}

// A border distance changes no faster than its point moves, so one pixel's bounds the square's.
static vf_candidates list_neighbours(const vf_tree *tree, const vf_patch *patch, vf_pixels part,
                                     vf_rect box, const vf_candidates *outer,
                                     vf_list_memory *memory)
{
    const uint32_t x = (part.left + part.right) / 2, y = (part.top + part.bottom) / 2;
    const vf_weighted_site site = site_of_pixel(tree, patch, x, y);
    const vf_point middle = vf_patch_point(patch, x, y);
    const vf_point corner = vf_farthest_offset(box, middle);
    const float distance =
        border_at(tree, outer, site, middle) + sqrtf(corner.x * corner.x + corner.y * corner.y);
    // A site that beats this one at a point is at most its own radius farther from it.
    const float radius = vf_greatest_radius(tree, outer),
                spread = 2 * vf_farthest_in_box(box, site.point) + radius;
    const vf_filter filter = neighbour_filter(site, box, distance, spread, radius);
    return vf_filtered(tree, outer, &filter, memory);
}

// The other sites of the bisectors that a region's pixels meet.
typedef struct bisectors {
    float x[VF_LIST_CAPACITY], y[VF_LIST_CAPACITY], twice_the_gap[VF_LIST_CAPACITY],
        weight_gap[VF_LIST_CAPACITY];
    uint32_t count;
} bisectors;

// Keeps the bisector that is nearest to the box's centre, and those that may be nearer than it
// somewhere in the box. The signed distances are linear, so a corner would show that.
VF_INLINE void cull_bisectors(const vf_tree *tree, const vf_candidates *list, vf_weighted_site site,
                              vf_rect box, bisectors *kept)
{
    const vf_point centre = vf_centre(box), corner = vf_farthest_offset(box, centre);
    float distances[VF_LIST_CAPACITY], slopes_x[VF_LIST_CAPACITY], slopes_y[VF_LIST_CAPACITY];
    vf_floats least = vf_splat(INFINITY);
    vf_uints places = vf_splat_uint(0);
    for (uint32_t i = 0; i < list->count; i += VF_LANES) {
        const vf_bisector_lanes lines =
            vf_bisectors_between(vf_splat_site(site), vf_candidate_sites(list, i));
        const vf_uints exist =
            vf_and(vf_less(vf_splat(0), lines.twice_the_gap), vf_are_real(lines.other));
        const vf_floats scale = vf_inverse(vf_select(exist, lines.twice_the_gap, vf_splat(1)));
        const vf_floats distance = vf_select(
            exist, vf_mul(vf_excess(&lines, vf_splat_point(centre)), scale), vf_splat(VF_BLANK));
        vf_store(distances + i, distance);
        vf_store(slopes_x + i, vf_keep(exist, vf_mul(lines.gap.x, scale)));
        vf_store(slopes_y + i, vf_keep(exist, vf_mul(lines.gap.y, scale)));
        vf_store(kept->twice_the_gap + i, lines.twice_the_gap);
        if (VF_WEIGHTED) vf_store(kept->weight_gap + i, lines.weight_gap);
        places = vf_select_uints(vf_less(distance, least), vf_splat_uint(i), places);
        least = vf_min(least, distance);
    }

    uint32_t place[VF_LANES];
    vf_store_uints(place, places);
    const vf_floats lowest = vf_least(least);
    const uint32_t lane = vf_first_member(vf_lane_set(vf_at_most(least, lowest)));
    const uint32_t nearest = place[lane] + lane;
    const float at_centre = vf_lesser(vf_first(lowest), 2 * VF_MAX_BORDER);
    const float limit = at_centre + 4 * vf_border_error(site.point, box, fabsf(at_centre),
                                                        vf_greatest_radius(tree, list));

    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i += VF_LANES) {
        const vf_floats along_x = vf_sub(vf_load(slopes_x + i), vf_splat(slopes_x[nearest]));
        const vf_floats along_y = vf_sub(vf_load(slopes_y + i), vf_splat(slopes_y[nearest]));
        const vf_floats gain = vf_add(vf_scale(vf_abs(along_x), 2 * corner.x),
                                      vf_scale(vf_abs(along_y), 2 * corner.y));
        const uint32_t set =
            vf_lane_set(vf_at_most(vf_sub(vf_load(distances + i), gain), vf_splat(limit)));
        vf_store_set(kept->x + count, vf_load(list->x + i), set);
        vf_store_set(kept->y + count, vf_load(list->y + i), set);
        vf_store_set(kept->twice_the_gap + count, vf_load(kept->twice_the_gap + i), set);
        if (VF_WEIGHTED) vf_store_set(kept->weight_gap + count, vf_load(kept->weight_gap + i), set);
        count += vf_set_size(set);
    }
    kept->count = count;
}

VF_OUT_OF_LINE void measure_region(const vf_tree *tree, vf_patch *patch, vf_pixels part,
                                   vf_rect box, uint32_t region, const vf_candidates *list)
{
    const vf_weighted_site site = vf_site_by_id(tree, region);
    bisectors lines;
    cull_bisectors(tree, list, site, box, &lines);
    const vf_point_lanes own = vf_splat_point(site.point);
    for (uint32_t x = part.left; x < part.right; x += VF_LANES) {
        for (uint32_t y = part.top; y < part.bottom; y++) {
            const vf_uints is_own =
                vf_equal_uints(vf_load_uints(&patch->regions[y][x]), vf_splat_uint(site.id));
            if (!vf_lane_set(is_own)) continue;
            const vf_point_lanes points = vf_patch_points(patch, x, y);
            vf_floats least = vf_splat(INFINITY);
            for (uint32_t i = 0; i < lines.count; i++) {
                const vf_point_lanes other = vf_splat_point((vf_point){lines.x[i], lines.y[i]});
                const vf_bisector_lanes line = {own, other, vf_sub_points(other, own),
                                                vf_splat(lines.twice_the_gap[i]),
                                                vf_splat(VF_WEIGHTED ? lines.weight_gap[i] : 0)};
                least = vf_min(least, vf_distances_from(&line, points));
            }
            float *field = &patch->field[y][x];
            vf_store(field, vf_select(is_own, least, vf_load(field)));
        }
    }
}

typedef struct region_set {
    uint32_t ids[VF_LANES * VF_LANES], count;
} region_set;

VF_INLINE uint32_t lanes_in(const region_set *set, vf_uints ids)
{
    vf_uints found = vf_splat_uint(0);
    for (uint32_t i = 0; i < set->count; i++)
        found = vf_or(found, vf_equal_uints(ids, vf_splat_uint(set->ids[i])));
    return vf_lane_set(found);
}

// Gives up, and returns false, if there are more than `most`.
static bool list_regions(const vf_patch *patch, vf_pixels part, uint32_t most, region_set *found)
{
    found->count = 0;
    for (uint32_t x = part.left; x < part.right; x += VF_LANES) {
        for (uint32_t y = part.top; y < part.bottom; y++) {
            const uint32_t *regions = &patch->regions[y][x];
            const vf_uints ids = vf_load_uints(regions);
            for (uint32_t left = lanes_in(found, ids) ^ VF_ALL_LANES; left;) {
                if (found->count == most) return false;
                const uint32_t id = found->ids[found->count++] = regions[vf_first_member(left)];
                left &= ~vf_lane_set(vf_equal_uints(ids, vf_splat_uint(id)));
            }
        }
    }
    return true;
}

// The pixels of a smallest square, each with the site of its region.
typedef struct crowded_square {
    vf_point_lanes points[VF_LANES];
    vf_site_lanes sites[VF_LANES];
    vf_floats borders[VF_LANES];
    uint32_t rows;
} crowded_square;

VF_INLINE void meet_site(crowded_square *pixels, vf_weighted_site site)
{
    for (uint32_t row = 0; row < pixels->rows; row++)
        pixels->borders[row] = vf_meet_bisectors(pixels->borders[row], pixels->points[row],
                                                 pixels->sites[row], vf_splat_site(site));
}

// A bisector's two sites are mirror images. So if it is nearer to a pixel than the border so far,
// its other site is in this box, or is weighted and within its radius of it.
VF_INLINE vf_box_lanes box_of_mirror_images(const crowded_square *pixels)
{
    vf_box_lanes boxes = vf_no_boxes();
    for (uint32_t row = 0; row < pixels->rows; row++) {
        const vf_point_lanes points = pixels->points[row];
        const vf_floats farthest = vf_add(vf_sqrt(vf_squares(points, pixels->sites[row].points)),
                                          vf_scale(pixels->borders[row], 2));
        const vf_floats radius = vf_linear(4 * VF_MIN_BORDER, 1 + 4 * VF_BORDER_ERROR, farthest);
        boxes = vf_boxes_with(boxes, vf_sub_points(points, (vf_point_lanes){radius, radius}));
        boxes = vf_boxes_with(boxes, vf_add_points(points, (vf_point_lanes){radius, radius}));
    }
    return vf_splat_box(vf_box_around(boxes));
}

// Where regions are thin, a filter passes many sites on its anchor's far side, so it takes several.
VF_INLINE void filters_from_corners(const vf_tree *tree, const vf_patch *patch, vf_pixels part,
                                    vf_rect box, const crowded_square *pixels, float radius,
                                    vf_filter filters[4])
{
    vf_floats borders = vf_splat(0);
    vf_box_lanes sites = vf_no_boxes();
    for (uint32_t row = 0; row < pixels->rows; row++) {
        borders = vf_max(borders, pixels->borders[row]);
        sites = vf_boxes_with(sites, pixels->sites[row].points);
    }
    const float distance = vf_greatest_of(borders);
    const vf_rect site_box = vf_box_around(sites);
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t x = i % 2 ? part.right - 1 : part.left,
                       y = i / 2 ? part.bottom - 1 : part.top;
        const vf_weighted_site anchor = site_of_pixel(tree, patch, x, y);
        filters[i] = neighbour_filter(anchor, box, distance,
                                      vf_farthest_in_box(site_box, anchor.point), radius);
    }
}

VF_INLINE vf_site_lanes sites_of_pixels(const vf_tree *tree, const uint32_t *regions)
{
    float radii[VF_LANES];
    for (uint32_t i = 0; i < VF_LANES; i++) radii[i] = vf_radius_at(tree->site_radii, regions[i]);
    return (vf_site_lanes){vf_sites_by_id(tree, vf_load_uints(regions)), vf_load(radii)};
}

// The bisectors between the square's regions give a bound, and few others are near enough to lower
// it.
VF_OUT_OF_LINE void measure_crowded(const vf_tree *tree, vf_patch *patch, vf_pixels part,
                                    vf_rect box, const region_set *regions,
                                    const vf_candidates *outer)
{
    crowded_square pixels;
    pixels.rows = part.bottom - part.top;
    for (uint32_t row = 0; row < pixels.rows; row++) {
        const uint32_t y = part.top + row;
        pixels.points[row] = vf_patch_points(patch, part.left, y);
        pixels.sites[row] = sites_of_pixels(tree, &patch->regions[y][part.left]);
        pixels.borders[row] = vf_splat(INFINITY);
    }
    for (uint32_t i = 0; i < regions->count; i++)
        meet_site(&pixels, vf_site_by_id(tree, regions->ids[i]));

    vf_filter filters[4];
    filters_from_corners(tree, patch, part, box, &pixels, vf_greatest_radius(tree, outer), filters);
    const vf_candidates list = vf_filtered(tree, outer, &filters[0], patch->lists[0]);
    if (list.count == VF_TOO_MANY) {
        walk_tree(tree, patch, part);
        return;
    }
    const vf_box_lanes mirrors = box_of_mirror_images(&pixels);
    for (uint32_t i = 0; i < list.count; i += VF_LANES) {
        const vf_site_lanes others = vf_candidate_sites(&list, i);
        const vf_floats reaches = vf_scale(others.radii, 1 + VF_BORDER_ERROR);
        vf_uints pass =
            vf_at_most(vf_squares(vf_nearest_in_boxes(mirrors, others.points), others.points),
                       vf_mul(reaches, reaches));
        for (uint32_t k = 1; k < 4; k++) pass = vf_and(pass, vf_sites_pass(&filters[k], others));
        uint32_t left = vf_lane_set(pass) & ~lanes_in(regions, vf_load_uints(list.id + i));
        for (; left; left &= left - 1)
            meet_site(&pixels, vf_candidate(&list, i + vf_first_member(left)));
    }

    for (uint32_t row = 0; row < pixels.rows; row++)
        vf_store(&patch->field[part.top + row][part.left], pixels.borders[row]);
}

static void measure_square(const vf_tree *tree, vf_patch *patch, vf_pixels part, uint32_t level,
                           const vf_candidates *outer)
{
    const vf_rect box = vf_box_of_pixels(patch, part);
    region_set regions;
    const uint32_t most = level > 0 ? FEW_REGIONS : VF_LANES * VF_LANES;
    const bool has_few = level <= TILE_LEVEL && list_regions(patch, part, most, &regions) &&
                         regions.count <= FEW_REGIONS;
    vf_candidates list = {.count = VF_TOO_MANY};
    if (level > 0 || has_few)
        list = list_neighbours(tree, patch, part, box, outer, patch->lists[level]);

    if (has_few && list.count != VF_TOO_MANY) {
        for (uint32_t i = 0; i < regions.count; i++)
            measure_region(tree, patch, part, box, regions.ids[i], &list);
    } else if (VF_WEIGHTED && has_few && regions.count == 1) {
        // Deep in a large site, smaller squares would have lists as long.
        walk_tree(tree, patch, part);
    } else if (level == 0) {
        measure_crowded(tree, patch, part, box, &regions, outer);
    } else {
        const vf_pixels distinct = vf_distinct_pixels(patch, part, &list);
        const uint32_t side = (uint32_t)VF_LANES << (level - 1);
        for (uint32_t top = distinct.top; top < distinct.bottom; top += side)
            for (uint32_t left = distinct.left; left < distinct.right; left += side)
                measure_square(tree, patch, vf_square_within(distinct, left, top, side), level - 1,
                               &list);
        vf_repeat_pixels(patch->field, distinct, part);
    }
}

void VF_TERRITORY_VARIANT(vf_measure_patch_borders)(const vf_tree *tree, vf_patch *patch)
{
    const vf_candidates everything = {.count = VF_TOO_MANY};
    measure_square(tree, patch, vf_all_pixels(patch), VF_PATCH_LEVELS - 1, &everything);
}

void VF_TERRITORY_VARIANT(vf_walk_to_patch_borders)(const vf_tree *tree, vf_patch *patch)
{
    for (uint32_t top = 0; top < patch->height; top += TILE_SIDE)
        for (uint32_t left = 0; left < patch->width; left += TILE_SIDE)
            walk_tree(tree, patch, vf_square_within(vf_all_pixels(patch), left, top, TILE_SIDE));
}
