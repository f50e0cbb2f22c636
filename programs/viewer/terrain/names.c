#include "viewer/terrain/names.h"

#include <math.h>

static const rgba water_colour = 0xcdeaffffu, land_colour = 0xffe9c4ffu;

typedef struct labeller {
    overlay *shapes;
    const projection *view;
    const clipmap *detail;
    const vf_terrain_plan *plan;
} labeller;

// A point of the ground, as the window has it.
typedef struct anchor {
    screen_point at;
    double scale; // Points per metre, or 0 if it is out of view.
} anchor;

bool place_at(const vf_terrain_plan *plan, size_t index, named_place *found)
{
    static const char *const kinds[] = {"ocean", "lake", "island", "range"};
    const float span = sqrtf(plan->options.extent.x * plan->options.extent.y) / 10;
    if (index < plan->town_count) {
        *found = (named_place){plan->towns[index].name, "town", plan->towns[index].position, span};
    } else if ((index -= plan->town_count) < plan->feature_count) {
        const vf_terrain_feature *const feature = &plan->features[index];
        *found = (named_place){feature->name, kinds[feature->kind], feature->position,
                               fmaxf(2 * sqrtf(feature->area), span)};
    } else if ((index -= plan->feature_count) < plan->river_count) {
        const vf_river *const river = &plan->rivers[index];
        *found =
            (named_place){river->name, "river",
                          plan->points[river->first_point + river->point_count / 2].position, span};
    } else if ((index -= plan->river_count) < plan->region_count) {
        *found =
            (named_place){plan->regions[index].name, "region", plan->regions[index].site, span};
    } else {
        return false;
    }
    return true;
}

static anchor anchor_at(const labeller *names, vf_point place)
{
    vec3 point = {place.x, place.y, 0};
    point.z = clipmap_height_at(names->detail, point);
    anchor found;
    found.scale = project(names->view, point, &found.at);
    if (!box_contains(names->view->view, found.at)) found.scale = 0;
    return found;
}

// The ray passes a little above, so that a place just behind a rise does not flicker.
static bool is_in_sight(const labeller *names, anchor place)
{
    const projection *const view = names->view;
    if (place.scale == 0 || view->is_orthographic) return place.scale > 0;
    const ray line = ray_through(view, (screen_point){place.at.x, place.at.y - 4});
    return clipmap_cast(names->detail, line) > 0.97 * view->focal_length / place.scale;
}

// `lift` is how many points above its place the name goes.
static void place_name(const labeller *names, anchor place, double lift, text_size size,
                       rgba colour, const char *name)
{
    if (is_in_sight(names, place))
        overlay_label(names->shapes, (screen_point){place.at.x, place.at.y - lift}, size, colour,
                      name);
}

// Names the features that are from `min` to `max` points across.
static void name_features(const labeller *names, double min, double max)
{
    for (size_t i = 0; i < names->plan->feature_count; i++) {
        const vf_terrain_feature *const feature = &names->plan->features[i];
        const anchor place = anchor_at(names, feature->position);
        const double across = sqrtf(feature->area) * place.scale;
        const bool is_water = feature->kind == VF_FEATURE_OCEAN || feature->kind == VF_FEATURE_LAKE;
        const bool is_large = across > 250 && feature->kind != VF_FEATURE_RANGE;
        if (across >= min && across < max)
            place_name(names, place, 0, is_large ? TEXT_TITLE : TEXT_BODY,
                       is_water ? water_colour : land_colour, feature->name);
    }
}

static void name_rivers(const labeller *names)
{
    const vf_terrain_plan *const plan = names->plan;
    for (size_t i = 0; i < plan->river_count; i++) {
        const vf_river *const river = &plan->rivers[i];
        const vf_waypoint *const points = plan->points + river->first_point;
        const vf_point source = points[0].position, mouth = points[river->point_count - 1].position;
        const anchor place = anchor_at(names, points[river->point_count / 2].position);
        if (hypotf(mouth.x - source.x, mouth.y - source.y) * place.scale > 240)
            place_name(names, place, 0, TEXT_SMALL, water_colour, river->name);
    }
}

void draw_places(overlay *shapes, const projection *view, const preview *shown, bool has_towns,
                 bool has_names)
{
    const labeller names = {shapes, view, &shown->detail, &shown->land.plan};
    if (has_names) name_features(&names, 100, INFINITY);
    for (size_t i = 0; i < names.plan->town_count; i++) {
        const vf_town *const town = &names.plan->towns[i];
        const anchor place = anchor_at(&names, town->position);
        if (has_towns && is_in_sight(&names, place))
            overlay_marker(shapes, place.at, 3, COLOUR_WHITE);
        if (has_names) place_name(&names, place, 13, TEXT_BODY, COLOUR_WHITE, town->name);
    }
    if (!has_names) return;
    name_features(&names, 35, 100);
    name_rivers(&names);
}
