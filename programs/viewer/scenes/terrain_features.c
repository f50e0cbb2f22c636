#include "viewer/scenes/terrain_features.h"

#include "draw/relief.h"

#include <math.h>

enum {
    MAX_NAMES = 96
};

static const rgba road_colour = 0x6b4226ffu, water_name_colour = 0xbfe3ffffu,
                  range_name_colour = 0xffe9c4ffu;

static void draw_polyline(overlay *shapes, const camera *cam, const vf_waypoint *points,
                          uint32_t count, double least_width, rgba colour)
{
    if (count == 0) return;
    screen_point from = camera_to_screen(cam, points[0].position);
    for (uint32_t i = 1; i < count; i++) {
        const screen_point to = camera_to_screen(cam, points[i].position);
        if (screen_distance(from, to) < 2 && i + 1 < count) continue;
        overlay_line(shapes, from, to, fmax(points[i].width * cam->zoom, least_width), colour);
        from = to;
    }
}

void terrain_draw_rivers(overlay *shapes, const camera *cam, const vf_terrain_plan *plan)
{
    for (size_t i = 0; i < plan->river_count; i++)
        draw_polyline(shapes, cam, plan->points + plan->rivers[i].first_point,
                      plan->rivers[i].point_count, 1.1, rgba_of(draw_river_colour()));
}

void terrain_draw_roads(overlay *shapes, const camera *cam, const vf_terrain_plan *plan)
{
    for (size_t i = 0; i < plan->road_count; i++)
        draw_polyline(shapes, cam, plan->points + plan->roads[i].first_point,
                      plan->roads[i].point_count, 1.5, road_colour);
    for (size_t i = 0; i < plan->town_count; i++)
        overlay_marker(shapes, camera_to_screen(cam, plan->towns[i].position), 3, COLOUR_WHITE);
}

typedef struct label_layout {
    overlay *shapes;
    box taken[MAX_NAMES];
    size_t count;
} label_layout;

static void place_name(label_layout *names, screen_point at, text_size size, rgba colour,
                       const char *name)
{
    const box view = names->shapes->clip;
    const double half = ui_text_width(size, name) / 2 + 4;
    const box area = {at.x - half, at.y - 10, at.x + half, at.y + 10};
    if (names->count == MAX_NAMES || area.left < view.left || area.right > view.right ||
        area.top < view.top || area.bottom > view.bottom)
        return;
    for (size_t i = 0; i < names->count; i++) {
        const box other = names->taken[i];
        if (area.left < other.right && other.left < area.right && area.top < other.bottom &&
            other.top < area.bottom)
            return;
    }
    names->taken[names->count++] = area;
    overlay_label(names->shapes, at, size, colour, name);
}

// Names the features that are from `min` to `max` points across.
static void name_features(label_layout *names, const camera *cam, const vf_terrain_plan *plan,
                          double min, double max)
{
    for (size_t i = 0; i < plan->feature_count; i++) {
        const vf_terrain_feature *const feature = &plan->features[i];
        const double across = sqrtf(feature->area) * cam->zoom;
        const bool is_water = feature->kind == VF_FEATURE_OCEAN || feature->kind == VF_FEATURE_LAKE;
        const bool is_large = across > 250 && feature->kind != VF_FEATURE_RANGE;
        if (across >= min && across < max)
            place_name(names, camera_to_screen(cam, feature->position),
                       is_large ? TEXT_TITLE : TEXT_BODY,
                       is_water ? water_name_colour : range_name_colour, feature->name);
    }
}

void terrain_draw_names(overlay *shapes, const camera *cam, const vf_terrain_plan *plan)
{
    label_layout names = {.shapes = shapes};
    name_features(&names, cam, plan, 100, INFINITY);
    for (size_t i = 0; i < plan->town_count; i++) {
        const screen_point at = camera_to_screen(cam, plan->towns[i].position);
        place_name(&names, (screen_point){at.x, at.y - 13}, TEXT_BODY, COLOUR_WHITE,
                   plan->towns[i].name);
    }
    name_features(&names, cam, plan, 25, 100);
    for (size_t i = 0; i < plan->river_count; i++) {
        const vf_river *const river = &plan->rivers[i];
        const vf_waypoint *const points = plan->points + river->first_point;
        const screen_point source = camera_to_screen(cam, points[0].position);
        const screen_point mouth = camera_to_screen(cam, points[river->point_count - 1].position);
        if (screen_distance(source, mouth) > 140)
            place_name(&names, camera_to_screen(cam, points[river->point_count / 2].position),
                       TEXT_SMALL, water_name_colour, river->name);
    }
}
