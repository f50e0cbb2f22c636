#include "viewer/scenes/terrain_features.h"

#include "draw/relief.h"

#include <math.h>

enum {
    MOST_NAMES = 96
};

static const ink road_ink = 0x6b4226ffu, water_name_ink = 0xbfe3ffffu, range_name_ink = 0xffe9c4ffu;

static void draw_way(sketch *page, const camera *eye, const vf_waypoint *points, uint32_t count,
                     double least_width, ink colour)
{
    if (count == 0) return;
    spot from = camera_spot(eye, points[0].position);
    for (uint32_t i = 1; i < count; i++) {
        const spot to = camera_spot(eye, points[i].position);
        if (spot_distance(from, to) < 2 && i + 1 < count) continue;
        sketch_line(page, from, to, fmax(points[i].width * eye->zoom, least_width), colour);
        from = to;
    }
}

void atlas_draw_rivers(sketch *page, const camera *eye, const vf_terrain_plan *plan)
{
    for (size_t i = 0; i < plan->river_count; i++)
        draw_way(page, eye, plan->points + plan->rivers[i].first_point, plan->rivers[i].point_count,
                 1.1, ink_of(draw_river_colour()));
}

void atlas_draw_roads(sketch *page, const camera *eye, const vf_terrain_plan *plan)
{
    for (size_t i = 0; i < plan->road_count; i++)
        draw_way(page, eye, plan->points + plan->roads[i].first_point, plan->roads[i].point_count,
                 1.5, road_ink);
    for (size_t i = 0; i < plan->town_count; i++)
        sketch_pin(page, camera_spot(eye, plan->towns[i].position), 3, INK_WHITE);
}

typedef struct lettering {
    sketch *page;
    box taken[MOST_NAMES];
    size_t count;
} lettering;

static void place_name(lettering *names, spot at, text_size size, ink colour, const char *name)
{
    const box view = names->page->clip;
    const double half = font_width(&names->page->letters, size, name) / 2 + 4;
    const box room = {at.x - half, at.y - 10, at.x + half, at.y + 10};
    if (names->count == MOST_NAMES || room.left < view.left || room.right > view.right ||
        room.top < view.top || room.bottom > view.bottom)
        return;
    for (size_t i = 0; i < names->count; i++) {
        const box other = names->taken[i];
        if (room.left < other.right && other.left < room.right && room.top < other.bottom &&
            other.top < room.bottom)
            return;
    }
    names->taken[names->count++] = room;
    sketch_label(names->page, at, size, colour, name);
}

// Names the features that are from `least` to `most` points across.
static void name_features(lettering *names, const camera *eye, const vf_terrain_plan *plan,
                          double least, double most)
{
    for (size_t i = 0; i < plan->feature_count; i++) {
        const vf_terrain_feature *const feature = &plan->features[i];
        const double across = sqrtf(feature->area) * eye->zoom;
        const bool is_water = feature->kind == VF_FEATURE_OCEAN || feature->kind == VF_FEATURE_LAKE;
        const bool is_grand = across > 250 && feature->kind != VF_FEATURE_RANGE;
        if (across >= least && across < most)
            place_name(names, camera_spot(eye, feature->position),
                       is_grand ? TEXT_TITLE : TEXT_BODY,
                       is_water ? water_name_ink : range_name_ink, feature->name);
    }
}

void atlas_draw_names(sketch *page, const camera *eye, const vf_terrain_plan *plan)
{
    lettering names = {.page = page};
    name_features(&names, eye, plan, 100, INFINITY);
    for (size_t i = 0; i < plan->town_count; i++) {
        const spot at = camera_spot(eye, plan->towns[i].position);
        place_name(&names, (spot){at.x, at.y - 13}, TEXT_BODY, INK_WHITE, plan->towns[i].name);
    }
    name_features(&names, eye, plan, 25, 100);
    for (size_t i = 0; i < plan->river_count; i++) {
        const vf_river *const river = &plan->rivers[i];
        const vf_waypoint *const points = plan->points + river->first_point;
        const spot source = camera_spot(eye, points[0].position);
        const spot mouth = camera_spot(eye, points[river->point_count - 1].position);
        if (spot_distance(source, mouth) > 140)
            place_name(&names, camera_spot(eye, points[river->point_count / 2].position),
                       TEXT_SMALL, water_name_ink, river->name);
    }
}
