#include "bake/labels.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum {
    MOST_LABELS = 256,
    MOST_RIVERS = 12,
};

#define ITALIC 0.21f

typedef enum ink {
    TOWN_INK,
    LAND_INK,
    RIVER_INK,
    SEA_INK,
    INK_COUNT
} ink;

typedef struct label {
    char text[VF_PLACE_NAME_SIZE];
    draw_lettering style;
    ink ink;
    vf_rect box;
} label;

typedef struct layout {
    const bake_atlas *atlas;
    label labels[MOST_LABELS];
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

static bool has_room(const layout *page, vf_rect box)
{
    const bake_atlas *atlas = page->atlas;
    const float edge = 22 * atlas->pen, town = 12 * atlas->pen;
    if (box.min_x < edge || box.max_x > (float)atlas->canvas.width - edge || box.min_y < edge ||
        box.max_y > (float)atlas->canvas.height - edge)
        return false;
    for (size_t i = 0; i < page->count; i++)
        if (overlap(box, page->labels[i].box)) return false;
    for (size_t i = 0; i < atlas->plan->town_count; i++)
        if (overlap(box,
                    box_around(bake_pixel_of(atlas, atlas->plan->towns[i].position), town, town)))
            return false;
    return true;
}

// Tries the point itself, unless the label is to keep `gap` pens from it, and then all around it.
static void place(layout *page, draw_lettering style, ink colour, vf_point metres, float gap)
{
    static const vf_point sides[] = {{0, 0},         {1, 0},        {-1, 0},       {0, -1},
                                     {0, 1},         {0.8f, -0.8f}, {-0.8f, 0.8f}, {0.8f, 0.8f},
                                     {-0.8f, -0.8f}, {0, -2.4f},    {0, 2.4f}};
    if (page->count == MOST_LABELS) return;
    label *made = &page->labels[page->count];
    const float pen = page->atlas->pen;
    snprintf(made->text, sizeof made->text, "%s", style.text);
    for (char *at = made->text; *at && style.tracking > 0.2f; at++)
        *at = (char)toupper((unsigned char)*at);
    made->style = (draw_lettering){made->text, style.size * pen, style.tracking, style.slant};
    made->ink = colour;

    const vf_point point = bake_pixel_of(page->atlas, metres);
    const float width = draw_lettering_width(made->style) + 6 * pen, height = made->style.size;
    for (size_t i = gap > 0; i < sizeof sides / sizeof *sides; i++) {
        const vf_point middle = {point.x + sides[i].x * (width / 2 + gap * pen),
                                 point.y + sides[i].y * (height / 2 + gap * pen)};
        made->box = box_around(middle, width, height);
        if (!has_room(page, made->box)) continue;
        page->count++;
        return;
    }
}

// `breadth` is the side of a square of the feature's area, as a share of the world's.
static void place_feature(layout *page, const vf_terrain_feature *feature, float breadth)
{
    const char *name = feature->name;
    const vf_point at = feature->position;
    const float size = fminf(17 + 90 * breadth, 46);
    if (feature->kind == VF_FEATURE_OCEAN)
        place(page, (draw_lettering){name, size, breadth > 0.2f ? 0.18f : 0, ITALIC}, SEA_INK, at,
              0);
    else if (feature->kind == VF_FEATURE_LAKE)
        place(page, (draw_lettering){name, size, 0, ITALIC}, RIVER_INK, at,
              breadth > 0.05f ? 0 : 900 * breadth);
    else if (feature->kind == VF_FEATURE_RANGE)
        place(page, (draw_lettering){name, fminf(size, 27), 0.09f, ITALIC}, LAND_INK, at, 0);
    else if (breadth > 0.14f)
        place(page, (draw_lettering){name, size, 0.36f, 0}, LAND_INK, at, 0);
    else
        place(page, (draw_lettering){name, fminf(size, 23), 0.03f, 0}, SEA_INK, at,
              6 + 1100 * breadth);
}

static void place_features(layout *page, float least, float most)
{
    const vf_terrain_plan *plan = page->atlas->plan;
    for (size_t i = 0; i < plan->feature_count; i++) {
        const vf_terrain_feature *feature = &plan->features[i];
        const float breadth =
            sqrtf(feature->area / plan->options.extent.x / plan->options.extent.y);
        if (breadth >= least && breadth < most) place_feature(page, feature, breadth);
    }
}

static void place_rivers(layout *page)
{
    const vf_terrain_plan *plan = page->atlas->plan;
    for (size_t i = 0, placed = 0; i < plan->river_count && placed < MOST_RIVERS; i++) {
        const vf_river *river = &plan->rivers[i];
        if (river->point_count < plan->options.plan_size / 6) continue;
        const vf_point middle =
            plan->points[river->first_point + river->point_count * 3 / 5].position;
        place(page, (draw_lettering){river->name, 19, 0, ITALIC}, RIVER_INK, middle, 6);
        placed++;
    }
}

static bool is_city(const vf_terrain_plan *plan, size_t town)
{
    return 4 * town < plan->town_count;
}

static void mark_towns(const bake_atlas *atlas, float city_width, float town_width)
{
    for (size_t i = 0; i < atlas->plan->town_count; i++) {
        const vf_point at = bake_pixel_of(atlas, atlas->plan->towns[i].position);
        draw_mark_line(&atlas->canvas, at, at,
                       atlas->pen * (is_city(atlas->plan, i) ? city_width : town_width));
    }
}

// A round length of about an eighth of the world's width.
static void place_scale(layout *page)
{
    const bake_atlas *atlas = page->atlas;
    const vf_point extent = atlas->plan->options.extent;
    float metres = 0.1f;
    for (int step = 0; metres * 2.5f < extent.x / 5; step++) metres *= step % 3 == 1 ? 2.5f : 2;
    const float pen = atlas->pen, margin = 64 * pen * extent.x / (float)atlas->canvas.width;
    const vf_point start = bake_pixel_of(atlas, (vf_point){margin, margin});
    const vf_point end = bake_pixel_of(atlas, (vf_point){margin + metres, margin});
    draw_mark_line(&atlas->canvas, start, end, 2 * pen);
    for (int tick = 0; tick <= 2; tick++) {
        const float x = start.x + (end.x - start.x) * (float)tick / 2;
        draw_mark_line(&atlas->canvas, (vf_point){x, start.y}, (vf_point){x, start.y - 9 * pen},
                       2 * pen);
    }

    char text[32];
    snprintf(text, sizeof text, metres < 999 ? "%.3g m" : "%.4g km",
             metres < 999 ? metres : metres / 1000);
    place(page, (draw_lettering){text, 22, 0, 0}, SEA_INK, (vf_point){margin + metres, margin}, 8);
}

static void mark_labels(const layout *page, ink colour, float spread)
{
    for (size_t i = 0; i < page->count; i++) {
        const label *at = &page->labels[i];
        const vf_point middle = {(at->box.min_x + at->box.max_x) / 2,
                                 (at->box.min_y + at->box.max_y) / 2};
        if (at->ink == colour)
            draw_mark_lettering(&page->atlas->canvas, at->style, middle, spread * page->atlas->pen);
    }
}

void bake_label_atlas(const bake_atlas *atlas, const vf_terrain_site *sites, size_t site_count)
{
    static const draw_rgb inks[INK_COUNT] = {
        {34, 28, 24}, {74, 44, 28}, {22, 74, 122}, {232, 242, 246}};
    const draw_rgb paper = {250, 244, 226}, night = {24, 56, 92};
    const vf_terrain_plan *plan = atlas->plan;
    layout page = {.atlas = atlas};
    place_scale(&page);
    draw_ink(&atlas->canvas, inks[SEA_INK], 0.9f);

    for (size_t id = 0; id < site_count; id++)
        if (sites[id].name[0])
            place(&page, (draw_lettering){sites[id].name, 25, 0.06f, 0}, LAND_INK,
                  sites[id].position, 0);
    for (size_t i = 0; i < plan->town_count; i++)
        place(&page, (draw_lettering){plan->towns[i].name, is_city(plan, i) ? 27 : 21, 0, 0},
              TOWN_INK, plan->towns[i].position, 7);
    place_features(&page, 0.1f, INFINITY);
    place_features(&page, 0.03f, 0.1f);
    place_rivers(&page);
    place_features(&page, 0.011f, 0.03f);

    for (ink colour = 0; colour < INK_COUNT; colour++) {
        mark_labels(&page, colour, 2.8f);
        draw_ink(&atlas->canvas, colour == SEA_INK ? night : paper,
                 colour == SEA_INK ? 0.4f : 0.8f);
        mark_labels(&page, colour, 0.25f);
        draw_ink(&atlas->canvas, inks[colour], 1);
    }
    mark_towns(atlas, 17, 12);
    draw_ink(&atlas->canvas, inks[TOWN_INK], 1);
    mark_towns(atlas, 13, 8);
    draw_ink(&atlas->canvas, paper, 1);
    mark_towns(atlas, 8, -2);
    draw_ink(&atlas->canvas, (draw_rgb){176, 44, 36}, 1);
}
