#include "bake/places.h"

#include "bake/settings.h"
#include "io/text.h"

static json_t *index_or_null(uint32_t index)
{
    return index == VF_NO_REGION ? json_null() : json_integer(index);
}

json_t *bake_describe_region(const vf_terrain_plan *plan, size_t index)
{
    const vf_terrain_region *region = &plan->regions[index];
    return json_pack("{ss so so so so ss so so so}", "name", region->name, "x",
                     bake_json_float(region->site.x), "y", bake_json_float(region->site.y),
                     "height", bake_json_float(region->height), "moisture",
                     bake_json_float(region->moisture), "biome", vf_biome_name(region->biome),
                     "feature", index_or_null(region->feature), "range",
                     index_or_null(region->range), "realm", index_or_null(region->realm));
}

json_t *bake_describe_realm(const vf_terrain_plan *plan, size_t index)
{
    const vf_realm *realm = &plan->realms[index];
    return json_pack("{ss si so so so}", "name", realm->name, "capital", (int)realm->capital, "x",
                     bake_json_float(realm->position.x), "y", bake_json_float(realm->position.y),
                     "area", bake_json_float(realm->area));
}

json_t *bake_describe_feature(const vf_terrain_plan *plan, size_t index)
{
    const vf_terrain_feature *feature = &plan->features[index];
    const io_text kind = io_item_at(BAKE_FEATURE_KINDS, feature->kind);
    return json_pack("{ss ss% so so so so so}", "name", feature->name, "kind", kind.start,
                     kind.length, "x", bake_json_float(feature->position.x), "y",
                     bake_json_float(feature->position.y), "area", bake_json_float(feature->area),
                     "level", bake_json_float(feature->level), "outlet",
                     index_or_null(feature->outlet));
}

json_t *bake_describe_town(const vf_terrain_plan *plan, size_t index)
{
    const vf_town *town = &plan->towns[index];
    return json_pack("{ss so so so so si so}", "name", town->name, "x",
                     bake_json_float(town->position.x), "y", bake_json_float(town->position.y),
                     "height", bake_json_float(town->height), "radius",
                     bake_json_float(town->radius), "region", (int)town->region, "realm",
                     index_or_null(plan->regions[town->region].realm));
}

json_t *bake_describe_river(const vf_terrain_plan *plan, size_t index)
{
    const vf_river *river = &plan->rivers[index];
    json_t *depths = json_array();
    for (size_t i = 0; i < river->point_count; i++)
        depths =
            bake_json_append(depths, bake_json_float(plan->points[river->first_point + i].depth));
    return json_pack("{ss so so so}", "name", river->name, "joins", index_or_null(river->joins),
                     "lake", index_or_null(river->lake), "depths", depths);
}

// Each bridge is the indices of its first and last points.
json_t *bake_describe_road(const vf_terrain_plan *plan, size_t index)
{
    const vf_road *road = &plan->roads[index];
    const vf_waypoint *points = plan->points + road->first_point;
    json_t *bridges = json_array();
    for (uint32_t i = 0, first = 0; i < road->point_count; i++) {
        if (!points[i].is_bridge)
            first = i + 1;
        else if (i + 1 == road->point_count || !points[i + 1].is_bridge)
            bridges = bake_json_append(bridges, json_pack("[ii]", (int)first, (int)i));
    }
    return json_pack("{si si so}", "from", (int)road->from, "to", (int)road->to, "bridges",
                     bridges);
}
