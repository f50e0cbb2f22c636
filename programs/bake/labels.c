#include "bake/labels.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum {
    MAX_LABELS = 256,
    MAX_RIVERS = 12,
};

#define ITALIC_SLANT 0.21f

typedef enum label_kind {
    TOWN_LABEL,
    LAND_LABEL,
    RIVER_LABEL,
    SEA_LABEL,
    LABEL_KIND_COUNT
} label_kind;

typedef struct label {
    char text[VF_PLACE_NAME_SIZE];
    draw_text style;
    label_kind kind;
    vf_rect box;
} label;

typedef struct layout {
    const bake_map *map;
    label labels[MAX_LABELS];
    size_t count;
} layout;

static vf_rect box_around(vf_point middle, float width, float height)
{
    return (vf_rect){middle.x - width / 2, middle.y - height / 2, middle.x + width / 2,
                     middle.y + height / 2};
}

static bool overlap(vf_rect a, vf_rect b)
{
    return a.min_x < b.max_x && b.min_x < a.max_x && a.min_y < b.max_y && b.min_y < a.max_y;
}

static bool is_free(const layout *placed, vf_rect box)
{
    const bake_map *map = placed->map;
    const float edge = 22 * map->unit, town = 12 * map->unit;
    if (box.min_x < edge || box.max_x > (float)map->canvas.width - edge || box.min_y < edge ||
        box.max_y > (float)map->canvas.height - edge)
        return false;
    for (size_t i = 0; i < placed->count; i++)
        if (overlap(box, placed->labels[i].box)) return false;
    for (size_t i = 0; i < map->plan->town_count; i++)
        if (overlap(box, box_around(bake_pixel_of(map, map->plan->towns[i].position), town, town)))
            return false;
    return true;
}

// Places a label at the first free position: on the point if `gap` is 0, and then around it, `gap`
// units away.
static void place(layout *placed, draw_text style, label_kind kind, vf_point metres, float gap)
{
    static const vf_point sides[] = {{0, 0},         {1, 0},        {-1, 0},       {0, -1},
                                     {0, 1},         {0.8f, -0.8f}, {-0.8f, 0.8f}, {0.8f, 0.8f},
                                     {-0.8f, -0.8f}, {0, -2.4f},    {0, 2.4f}};
    if (placed->count == MAX_LABELS) return;
    label *added = &placed->labels[placed->count];
    const float unit = placed->map->unit;
    snprintf(added->text, sizeof added->text, "%s", style.text);
    for (char *at = added->text; *at && style.tracking > 0.2f; at++)
        *at = (char)toupper((unsigned char)*at);
    added->style = (draw_text){added->text, style.size * unit, style.tracking, style.slant};
    added->kind = kind;

    const vf_point point = bake_pixel_of(placed->map, metres);
    const float width = draw_text_width(added->style) + 6 * unit, height = added->style.size;
    for (size_t i = gap > 0; i < sizeof sides / sizeof *sides; i++) {
        const vf_point middle = {point.x + sides[i].x * (width / 2 + gap * unit),
                                 point.y + sides[i].y * (height / 2 + gap * unit)};
        added->box = box_around(middle, width, height);
        if (!is_free(placed, added->box)) continue;
        placed->count++;
        return;
    }
}

// `breadth` is the side of a square of the feature's area, as a fraction of the world's.
static void place_feature(layout *placed, const vf_terrain_feature *feature, float breadth)
{
    const char *name = feature->name;
    const vf_point at = feature->position;
    const float size = fminf(17 + 90 * breadth, 46);
    if (feature->kind == VF_FEATURE_OCEAN)
        place(placed, (draw_text){name, size, breadth > 0.2f ? 0.18f : 0, ITALIC_SLANT}, SEA_LABEL,
              at, 0);
    else if (feature->kind == VF_FEATURE_LAKE)
        place(placed, (draw_text){name, size, 0, ITALIC_SLANT}, RIVER_LABEL, at,
              breadth > 0.05f ? 0 : 900 * breadth);
    else if (feature->kind == VF_FEATURE_RANGE)
        place(placed, (draw_text){name, fminf(size, 27), 0.09f, ITALIC_SLANT}, LAND_LABEL, at, 0);
    else if (breadth > 0.14f)
        place(placed, (draw_text){name, size, 0.36f, 0}, LAND_LABEL, at, 0);
    else
        place(placed, (draw_text){name, fminf(size, 23), 0.03f, 0}, SEA_LABEL, at,
              6 + 1100 * breadth);
}

static void place_features(layout *placed, float min, float max)
{
    const vf_terrain_plan *plan = placed->map->plan;
    for (size_t i = 0; i < plan->feature_count; i++) {
        const vf_terrain_feature *feature = &plan->features[i];
        const float breadth =
            sqrtf(feature->area / plan->options.extent.x / plan->options.extent.y);
        if (breadth >= min && breadth < max) place_feature(placed, feature, breadth);
    }
}

static void place_rivers(layout *placed)
{
    const vf_terrain_plan *plan = placed->map->plan;
    for (size_t i = 0, count = 0; i < plan->river_count && count < MAX_RIVERS; i++) {
        const vf_river *river = &plan->rivers[i];
        if (river->point_count < plan->options.plan_size / 6) continue;
        const vf_point middle =
            plan->points[river->first_point + river->point_count * 3 / 5].position;
        place(placed, (draw_text){river->name, 19, 0, ITALIC_SLANT}, RIVER_LABEL, middle, 6);
        count++;
    }
}

static bool is_city(const vf_terrain_plan *plan, size_t town)
{
    return 4 * town < plan->town_count;
}

static void mask_towns(const bake_map *map, float city_width, float town_width)
{
    for (size_t i = 0; i < map->plan->town_count; i++) {
        const vf_point at = bake_pixel_of(map, map->plan->towns[i].position);
        draw_mask_line(&map->canvas, at, at,
                       map->unit * (is_city(map->plan, i) ? city_width : town_width));
    }
}

// A round length of about an eighth of the world's width.
static void place_scale(layout *placed)
{
    const bake_map *map = placed->map;
    const vf_point extent = map->plan->options.extent;
    float metres = 0.1f;
    for (int step = 0; metres * 2.5f < extent.x / 5; step++) metres *= step % 3 == 1 ? 2.5f : 2;
    const float unit = map->unit, margin = 64 * unit * extent.x / (float)map->canvas.width;
    const vf_point start = bake_pixel_of(map, (vf_point){margin, margin});
    const vf_point end = bake_pixel_of(map, (vf_point){margin + metres, margin});
    draw_mask_line(&map->canvas, start, end, 2 * unit);
    for (int tick = 0; tick <= 2; tick++) {
        const float x = start.x + (end.x - start.x) * (float)tick / 2;
        draw_mask_line(&map->canvas, (vf_point){x, start.y}, (vf_point){x, start.y - 9 * unit},
                       2 * unit);
    }

    char text[32];
    snprintf(text, sizeof text, metres < 999 ? "%.3g m" : "%.4g km",
             metres < 999 ? metres : metres / 1000);
    place(placed, (draw_text){text, 22, 0, 0}, SEA_LABEL, (vf_point){margin + metres, margin}, 8);
}

static void mask_labels(const layout *placed, label_kind kind, float spread)
{
    for (size_t i = 0; i < placed->count; i++) {
        const label *at = &placed->labels[i];
        const vf_point middle = {(at->box.min_x + at->box.max_x) / 2,
                                 (at->box.min_y + at->box.max_y) / 2};
        if (at->kind == kind)
            draw_mask_text(&placed->map->canvas, at->style, middle, spread * placed->map->unit);
    }
}

void bake_draw_labels(const bake_map *map, const vf_terrain_site *sites, size_t site_count)
{
    static const draw_rgb colours[LABEL_KIND_COUNT] = {
        {34, 28, 24}, {74, 44, 28}, {22, 74, 122}, {232, 242, 246}};
    const draw_rgb light = {250, 244, 226}, dark = {24, 56, 92};
    const vf_terrain_plan *plan = map->plan;
    layout placed = {.map = map};
    place_scale(&placed);
    draw_fill_mask(&map->canvas, colours[SEA_LABEL], 0.9f);

    for (size_t id = 0; id < site_count; id++)
        if (sites[id].name[0])
            place(&placed, (draw_text){sites[id].name, 25, 0.06f, 0}, LAND_LABEL,
                  sites[id].position, 0);
    for (size_t i = 0; i < plan->town_count; i++)
        place(&placed, (draw_text){plan->towns[i].name, is_city(plan, i) ? 27 : 21, 0, 0},
              TOWN_LABEL, plan->towns[i].position, 7);
    place_features(&placed, 0.1f, INFINITY);
    place_features(&placed, 0.03f, 0.1f);
    place_rivers(&placed);
    place_features(&placed, 0.011f, 0.03f);

    for (label_kind kind = 0; kind < LABEL_KIND_COUNT; kind++) {
        mask_labels(&placed, kind, 2.8f);
        draw_fill_mask(&map->canvas, kind == SEA_LABEL ? dark : light,
                       kind == SEA_LABEL ? 0.4f : 0.8f);
        mask_labels(&placed, kind, 0.25f);
        draw_fill_mask(&map->canvas, colours[kind], 1);
    }
    mask_towns(map, 17, 12);
    draw_fill_mask(&map->canvas, colours[TOWN_LABEL], 1);
    mask_towns(map, 13, 8);
    draw_fill_mask(&map->canvas, light, 1);
    mask_towns(map, 8, -2);
    draw_fill_mask(&map->canvas, (draw_rgb){176, 44, 36}, 1);
}
