// A patch is quartered as it is for its regions. A square's list has the sites whose bisectors may
// be the nearest to its pixels. A site too many does no harm to a least distance.
#include "cpu/simd/borders.h"

#include "cpu/simd/fields.h"
#include "cpu/simd/squares.h"

enum {
    TILE_LEVEL = 1,
    TILE_SIDE = VF_LANES << TILE_LEVEL, // The most pixels a side that are measured together.
    FEW_REGIONS = 5
};

static void walk_tree(const vf_tree *tree, vf_patch *patch, vf_pixels tile)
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

VF_INLINE vf_site site_of_pixel(const vf_tree *tree, const vf_patch *patch, uint32_t x, uint32_t y)
{
    return (vf_site){tree->sites[patch->regions[y][x]], patch->regions[y][x]};
}

// A filter for the sites whose bisectors may be the nearest to points in a box, whatever their
// regions. No border is farther than `distance`, and no region's site farther than `spread` from
// the anchor. Such a bisector passes within twice the error of the point's region. So its site
// comes that close to beating the region's site, and thus the anchor, in the grown box.
VF_INLINE vf_filter neighbour_filter(vf_point anchor, vf_rect box, float distance, float spread)
{
    const float margin = vf_lesser(distance, 8 * VF_MAX_COORDINATE);
    const float error = vf_border_error(anchor, box, margin);
    vf_filter filter = vf_filter_for(anchor, box, margin + 4 * error);
    filter.least_gain = vf_splat(-2 * error * spread);
    return filter;
}

VF_INLINE float border_at(const vf_tree *tree, const vf_candidates *list, vf_site site,
                          vf_point point)
{
    if (list->count == VF_TOO_MANY) return vf_border_in_tree(tree, site, point);
    vf_floats least = vf_splat(INFINITY);
    for (uint32_t i = 0; i < list->count; i += VF_LANES)
        least = vf_meet_bisectors(least, vf_splat_point(point), vf_splat_point(site.point),
                                  vf_candidate_points(list, i));
    return vf_least_of(least);
}

// A border distance changes no faster than its point moves, so one pixel's bounds the square's.
static vf_candidates list_neighbours(const vf_tree *tree, const vf_patch *patch, vf_pixels part,
                                     vf_rect box, const vf_candidates *outer,
                                     vf_list_memory *memory)
{
    const uint32_t x = (part.left + part.right) / 2, y = (part.top + part.bottom) / 2;
    const vf_site site = site_of_pixel(tree, patch, x, y);
    const vf_point middle = vf_patch_point(patch, x, y);
    const vf_point corner = vf_farthest_offset(box, middle);
    const float distance =
        border_at(tree, outer, site, middle) + sqrtf(corner.x * corner.x + corner.y * corner.y);
    const vf_filter filter =
        neighbour_filter(site.point, box, distance, 2 * vf_farthest_in_box(box, site.point));
    return vf_filtered(tree, outer, &filter, memory);
}

// The other sites of the bisectors that a region's pixels meet.
typedef struct bisectors {
    float x[VF_LIST_CAPACITY], y[VF_LIST_CAPACITY], twice_the_gap[VF_LIST_CAPACITY];
    uint32_t count;
} bisectors;

// Keeps the bisector that is nearest to the box's centre, and those that may be nearer than it
// somewhere in the box. The signed distances are linear, so a corner would show that.
VF_INLINE void cull_bisectors(const vf_candidates *list, vf_point site, vf_rect box,
                              bisectors *kept)
{
    const vf_point centre = vf_centre(box), corner = vf_farthest_offset(box, centre);
    float distances[VF_LIST_CAPACITY], slopes_x[VF_LIST_CAPACITY], slopes_y[VF_LIST_CAPACITY];
    vf_floats least = vf_splat(INFINITY);
    vf_uints places = vf_splat_uint(0);
    for (uint32_t i = 0; i < list->count; i += VF_LANES) {
        const vf_bisector_lanes lines =
            vf_bisectors_between(vf_splat_point(site), vf_candidate_points(list, i));
        const vf_uints exist =
            vf_and(vf_less(vf_splat(0), lines.twice_the_gap), vf_are_real(lines.other));
        const vf_floats scale = vf_inverse(vf_select(exist, lines.twice_the_gap, vf_splat(1)));
        const vf_floats distance = vf_select(
            exist, vf_mul(vf_excess(&lines, vf_splat_point(centre)), scale), vf_splat(VF_BLANK));
        vf_store(distances + i, distance);
        vf_store(slopes_x + i, vf_keep(exist, vf_mul(lines.gap.x, scale)));
        vf_store(slopes_y + i, vf_keep(exist, vf_mul(lines.gap.y, scale)));
        vf_store(kept->twice_the_gap + i, lines.twice_the_gap);
        places = vf_select_uints(vf_less(distance, least), vf_splat_uint(i), places);
        least = vf_min(least, distance);
    }

    uint32_t place[VF_LANES];
    vf_store_uints(place, places);
    const vf_floats lowest = vf_least(least);
    const uint32_t lane = vf_first_member(vf_lane_set(vf_at_most(least, lowest)));
    const uint32_t nearest = place[lane] + lane;
    const float at_centre = vf_lesser(vf_first(lowest), 8 * VF_MAX_COORDINATE);
    const float limit = at_centre + 4 * vf_border_error(site, box, fabsf(at_centre));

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
        count += vf_set_size(set);
    }
    kept->count = count;
}

static void measure_region(vf_patch *patch, vf_pixels part, vf_rect box, vf_site site,
                           const vf_candidates *list)
{
    bisectors lines;
    cull_bisectors(list, site.point, box, &lines);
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
                                                vf_splat(lines.twice_the_gap[i])};
                least = vf_min(least, vf_distances_from(&line, points));
            }
            float *field = &patch->field[y][x];
            vf_store(field, vf_select(is_own, least, vf_load(field)));
        }
    }
}

// Eight pixels in each of some rows, each with the site of its region.
typedef struct tile {
    vf_point_lanes points[VF_LANES], sites[VF_LANES];
    vf_floats borders[VF_LANES];
    uint32_t rows;
} tile;

VF_INLINE void meet_sites(tile *pixels, const vf_candidates *list, uint32_t first, uint32_t set)
{
    for (; set; set &= set - 1) {
        const uint32_t i = first + vf_first_member(set);
        const vf_point_lanes other = vf_splat_point((vf_point){list->x[i], list->y[i]});
        for (uint32_t row = 0; row < pixels->rows; row++)
            pixels->borders[row] = vf_meet_bisectors(pixels->borders[row], pixels->points[row],
                                                     pixels->sites[row], other);
    }
}

// Where regions are as small or as thin as pixels, each lane has a bisector of its own. The sites
// of the tile's regions give a bound, and few others are near enough to lower it.
static void measure_crowded(const vf_tree *tree, vf_patch *patch, vf_pixels part, vf_rect box,
                            const vf_candidates *outer)
{
    tile pixels;
    pixels.rows = part.bottom - part.top;
    vf_box_lanes site_boxes = vf_no_boxes();
    for (uint32_t row = 0; row < pixels.rows; row++) {
        const uint32_t y = part.top + row;
        pixels.points[row] = vf_patch_points(patch, part.left, y);
        pixels.sites[row] = vf_sites_by_id(tree, vf_load_uints(&patch->regions[y][part.left]));
        pixels.borders[row] = vf_splat(INFINITY);
        site_boxes = vf_boxes_with(site_boxes, pixels.sites[row]);
    }
    const vf_rect site_box = vf_box_around(site_boxes);
    const vf_box_lanes among = vf_splat_box(site_box);

    for (uint32_t i = 0; i < outer->count; i += VF_LANES)
        meet_sites(&pixels, outer, i,
                   vf_lane_set(vf_boxes_hold(among, vf_candidate_points(outer, i))));

    vf_floats greatest = vf_splat(0);
    for (uint32_t row = 0; row < pixels.rows; row++)
        greatest = vf_max(greatest, pixels.borders[row]);
    const float distance = vf_greatest_of(greatest);
    vf_filter filters[4];
    for (uint32_t i = 0; i < 4; i++) {
        const vf_point anchor = site_of_pixel(tree, patch, i % 2 ? part.right - 1 : part.left,
                                              i / 2 ? part.bottom - 1 : part.top)
                                    .point;
        filters[i] = neighbour_filter(anchor, box, distance, vf_farthest_in_box(site_box, anchor));
    }
    for (uint32_t i = 0; i < outer->count; i += VF_LANES) {
        const vf_point_lanes others = vf_candidate_points(outer, i);
        vf_uints pass = vf_not(vf_boxes_hold(among, others));
        for (uint32_t k = 0; k < 4; k++) pass = vf_and(pass, vf_sites_pass(&filters[k], others));
        meet_sites(&pixels, outer, i, vf_lane_set(pass));
    }

    for (uint32_t row = 0; row < pixels.rows; row++)
        vf_store(&patch->field[part.top + row][part.left], pixels.borders[row]);
}

static void measure_square(const vf_tree *tree, vf_patch *patch, vf_pixels part, uint32_t level,
                           const vf_candidates *outer)
{
    const vf_rect box = vf_box_of_pixels(patch, part);
    const vf_candidates list = list_neighbours(tree, patch, part, box, outer, &patch->lists[level]);
    if (level <= TILE_LEVEL && list.count != VF_TOO_MANY) {
        vf_list_memory memory;
        const vf_site anchor =
            site_of_pixel(tree, patch, (part.left + part.right) / 2, (part.top + part.bottom) / 2);
        const vf_candidates owners = vf_narrow(tree, &list, box, anchor.point, &memory);
        if (owners.count <= FEW_REGIONS) {
            for (uint32_t i = 0; i < owners.count; i++)
                measure_region(patch, part, box, vf_candidate(&owners, i), &list);
            return;
        }
    }

    const vf_pixels distinct = vf_distinct_pixels(patch, part, &list);
    if (level > 0) {
        vf_pixels quarters[4];
        const uint32_t count = vf_quarter(distinct, level, quarters);
        for (uint32_t i = 0; i < count; i++)
            measure_square(tree, patch, quarters[i], level - 1, &list);
    } else if (list.count == VF_TOO_MANY) {
        walk_tree(tree, patch, part);
    } else {
        measure_crowded(tree, patch, distinct, box, &list);
    }
    vf_repeat_pixels(patch->field, distinct, part);
}

void VF_VARIANT(vf_measure_patch_borders)(const vf_tree *tree, vf_patch *patch)
{
    const vf_candidates everything = {.count = VF_TOO_MANY};
    measure_square(tree, patch, vf_all_pixels(patch), VF_PATCH_LEVELS - 1, &everything);
}

void VF_VARIANT(vf_walk_to_patch_borders)(const vf_tree *tree, vf_patch *patch)
{
    for (uint32_t top = 0; top < patch->height; top += TILE_SIDE)
        for (uint32_t left = 0; left < patch->width; left += TILE_SIDE)
            walk_tree(tree, patch, vf_square_within(vf_all_pixels(patch), left, top, TILE_SIDE));
}
