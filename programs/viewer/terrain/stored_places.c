#include "viewer/terrain/stored_places.h"

#include "bake/places.h"
#include "io/text.h"

#include <stdio.h>

static float number_in(const json_t *place, const char *key)
{
    return (float)json_number_value(json_object_get(place, key));
}

static const char *text_in(const json_t *place, const char *key)
{
    const char *const text = json_string_value(json_object_get(place, key));
    return text ? text : "";
}

// Adds the points of a river or a road, and returns how many it has.
static uint32_t add_points(stored_places *all, const json_t *line, uint32_t *first)
{
    const json_t *const points = json_object_get(line, "points");
    *first = (uint32_t)LIST_COUNT(all->points, vf_waypoint);
    for (size_t i = 0; i < json_array_size(points); i++) {
        float numbers[4];
        for (size_t k = 0; k < 4; k++)
            numbers[k] = (float)json_number_value(json_array_get(json_array_get(points, i), k));
        LIST_PUSH(all->points, vf_waypoint) =
            (vf_waypoint){{numbers[0], numbers[1]}, numbers[2], .width = numbers[3]};
    }
    return (uint32_t)json_array_size(points);
}

static void add_river(stored_places *all, const json_t *place)
{
    vf_river river = {.joins = VF_NO_REGION, .lake = VF_NO_REGION};
    river.point_count = add_points(all, place, &river.first_point);
    snprintf(river.name, sizeof river.name, "%s", text_in(place, "name"));
    if (river.point_count > 0) LIST_PUSH(all->rivers, vf_river) = river;
}

static void add_road(stored_places *all, const json_t *place)
{
    vf_road road = {0};
    road.point_count = add_points(all, place, &road.first_point);
    if (road.point_count > 0) LIST_PUSH(all->roads, vf_road) = road;
}

static void add_town(stored_places *all, const json_t *place)
{
    vf_town town = {.position = {number_in(place, "x"), number_in(place, "y")}};
    snprintf(town.name, sizeof town.name, "%s", text_in(place, "name"));
    LIST_PUSH(all->towns, vf_town) = town;
}

static void add_feature(stored_places *all, const json_t *place)
{
    const int kind = io_index_in(BAKE_FEATURE_KINDS, io_text_of(text_in(place, "kind")));
    vf_terrain_feature feature = {.kind = kind < 0 ? VF_FEATURE_ISLAND : (vf_feature_kind)kind,
                                  .position = {number_in(place, "x"), number_in(place, "y")},
                                  .area = number_in(place, "area")};
    snprintf(feature.name, sizeof feature.name, "%s", text_in(place, "name"));
    LIST_PUSH(all->features, vf_terrain_feature) = feature;
}

static void add_region(stored_places *all, const json_t *place)
{
    const json_t *const feature = json_object_get(place, "feature");
    const uint64_t index = (uint64_t)json_integer_value(feature);
    const bool is_listed =
        json_is_integer(feature) && index < LIST_COUNT(all->features, vf_terrain_feature);
    vf_terrain_region region = {.site = {number_in(place, "x"), number_in(place, "y")},
                                .feature = is_listed ? (uint32_t)index : VF_NO_REGION};
    snprintf(region.name, sizeof region.name, "%s", text_in(place, "name"));
    LIST_PUSH(all->regions, vf_terrain_region) = region;
}

void stored_places_read(stored_places *all, const json_t *root, const vf_terrain_options *options)
{
    static const struct {
        const char *key;
        void (*add)(stored_places *all, const json_t *place);
    } kinds[] = {{"features", add_feature},
                 {"regions", add_region},
                 {"towns", add_town},
                 {"rivers", add_river},
                 {"roads", add_road}};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        const json_t *const places = json_object_get(root, kinds[k].key);
        for (size_t i = 0; i < json_array_size(places); i++)
            kinds[k].add(all, json_array_get(places, i));
    }
    all->plan = (vf_terrain_plan){.options = *options,
                                  .regions = all->regions.items,
                                  .features = all->features.items,
                                  .rivers = all->rivers.items,
                                  .towns = all->towns.items,
                                  .roads = all->roads.items,
                                  .points = all->points.items,
                                  .region_count = LIST_COUNT(all->regions, vf_terrain_region),
                                  .feature_count = LIST_COUNT(all->features, vf_terrain_feature),
                                  .river_count = LIST_COUNT(all->rivers, vf_river),
                                  .town_count = LIST_COUNT(all->towns, vf_town),
                                  .road_count = LIST_COUNT(all->roads, vf_road)};
}

void stored_places_free(stored_places *all)
{
    list_free(&all->points);
    list_free(&all->roads);
    list_free(&all->rivers);
    list_free(&all->towns);
    list_free(&all->features);
    list_free(&all->regions);
}
