// Groups the regions into realms, which spread from their towns by Dijkstra's search. Mountains and
// the sea are slow to cross, so borders settle on them.
#include "terrain/plan/planner.h"

#include "base/heap.h"

#define REALMS_IN_ALL_LAND 12

// What a metre costs at the top of the world and at sea, where one on low land costs 1.
#define MOUNTAIN_COST 12.0f
#define SEA_COST 5.0f

static vf_status add_realm(vf_planner *planner, uint32_t capital, const char *name)
{
    vf_realm *realm = vf_array_append(planner->host, &planner->terrain->realms, 1, sizeof *realm);
    if (!realm) return VF_ERROR_MEMORY;
    realm->capital = capital;
    realm->position = ((const vf_town *)planner->terrain->towns.buffer.data)[capital].position;
    memcpy(realm->name, name, strlen(name));
    return VF_OK;
}

static vf_status found_named_realms(vf_planner *planner)
{
    const vf_array *realms = &planner->terrain->realms;
    const vf_town *towns = planner->terrain->towns.buffer.data;
    for (uint32_t i = 0; i < planner->options->town_site_count; i++) {
        const char *name = planner->options->town_sites[i].realm;
        if (!name[0]) continue;
        uint32_t index = 0;
        while (index < realms->count &&
               strcmp(((const vf_realm *)realms->buffer.data)[index].name, name) != 0)
            index++;
        if (index == realms->count) VF_TRY(add_realm(planner, i, name));
        uint32_t *owner = &planner->regions[towns[i].region].realm;
        if (*owner != VF_NO_REGION && *owner != index)
            return VF_FAIL(planner->host, VF_ERROR_SITE,
                           "town %u at (%g, %g) shares a region with a town of another realm: move "
                           "it, or give a smaller region size",
                           i, towns[i].position.x, towns[i].position.y);
        *owner = index;
    }
    return VF_OK;
}

// Each capital is the free town farthest from those before it, with a bias to the best placed.
static vf_status found_other_realms(vf_planner *planner, uint32_t wanted)
{
    const vf_terrain *terrain = planner->terrain;
    const vf_town *towns = terrain->towns.buffer.data;
    float *distances = vf_planner_allocate(planner, terrain->towns.count, sizeof *distances);
    if (!distances) return VF_ERROR_MEMORY;
    for (size_t i = 0; i < terrain->towns.count; i++) distances[i] = 8 * vf_world_size(planner);

    for (size_t measured = 0; terrain->realms.count < wanted;
         measured = terrain->realms.count - 1) {
        const vf_realm *realms = terrain->realms.buffer.data;
        uint32_t best = VF_NO_REGION;
        float best_score = 0;
        for (uint32_t i = 0; i < terrain->towns.count; i++) {
            for (size_t k = measured; k < terrain->realms.count; k++)
                distances[i] = vf_lesser(distances[i],
                                         vf_site_distance(towns[i].position, realms[k].position));
            const float score = distances[i] / (float)(terrain->towns.count + i);
            if (planner->regions[towns[i].region].realm != VF_NO_REGION || score <= best_score)
                continue;
            best = i;
            best_score = score;
        }
        if (best == VF_NO_REGION) break;
        planner->regions[towns[best].region].realm = terrain->realms.count;
        VF_TRY(add_realm(planner, best, ""));
    }
    return VF_OK;
}

static float cost_in(const vf_planner *planner, size_t id)
{
    const float above = planner->regions[id].height - planner->options->sea_level;
    return above < 0 ? SEA_COST : vf_blend(1, MOUNTAIN_COST, above / vf_land_height_range(planner));
}

static vf_status spread_realms(vf_planner *planner)
{
    const vf_adjacency *neighbours = &planner->neighbours;
    const size_t count = planner->region_count;
    float *costs = vf_planner_allocate(planner, count, sizeof *costs);
    vf_heap heap = {
        costs ? vf_planner_allocate(planner, count + neighbours->starts[count], sizeof(uint64_t))
              : NULL,
        0};
    if (!heap.items) return VF_ERROR_MEMORY;
    for (uint32_t id = 0; id < count; id++) {
        costs[id] = planner->regions[id].realm == VF_NO_REGION ? INFINITY : 0;
        if (costs[id] == 0) vf_heap_push(&heap, vf_heap_item(0, id));
    }
    while (heap.count > 0) {
        const uint64_t item = vf_heap_pop(&heap);
        const uint32_t id = vf_item_index(item);
        if (vf_item_rank(item) != vf_float_bits(costs[id])) continue;
        for (uint32_t i = neighbours->starts[id]; i < neighbours->starts[id + 1]; i++) {
            const vf_link link = neighbours->links[i];
            const float cost =
                costs[id] + link.length * (cost_in(planner, id) + cost_in(planner, link.to));
            if (cost >= costs[link.to]) continue;
            costs[link.to] = cost;
            planner->regions[link.to].realm = planner->regions[id].realm;
            vf_heap_push(&heap, vf_heap_item(vf_float_bits(cost), link.to));
        }
    }
    return VF_OK;
}

// The sums of a realm's land, and the least distance from its middle to a site so far.
typedef struct moments {
    double cells, x, y;
    float nearest;
} moments;

// Frees the regions that have no land, and finds each realm's area and middle.
static vf_status measure_realms(vf_planner *planner)
{
    const vf_terrain *terrain = planner->terrain;
    vf_realm *realms = terrain->realms.buffer.data;
    moments *sums = vf_planner_allocate(planner, terrain->realms.count, sizeof *sums);
    bool *has_land =
        sums ? vf_planner_allocate(planner, planner->region_count, sizeof(bool)) : NULL;
    if (!has_land) return VF_ERROR_MEMORY;
    for (uint32_t cell = 0; cell < planner->grid.count; cell++) {
        const uint32_t realm = planner->regions[planner->owners[cell]].realm;
        // Detail moves the coast, and borders wander, by a cell or two.
        has_land[planner->owners[cell]] |= planner->coast[cell] > -2;
        if (planner->heights[cell] < 0 || realm == VF_NO_REGION) continue;
        const vf_point at = vf_metres_of(planner, cell);
        sums[realm] =
            (moments){sums[realm].cells + 1, sums[realm].x + at.x, sums[realm].y + at.y, INFINITY};
    }
    const vf_town *towns = terrain->towns.buffer.data;
    for (size_t i = 0; i < terrain->towns.count; i++) has_land[towns[i].region] = true;

    for (size_t id = 0; id < planner->region_count; id++) {
        vf_terrain_region *region = &planner->regions[id];
        if (region->biome == VF_BIOME_SEA && !has_land[id]) region->realm = VF_NO_REGION;
        if (region->biome == VF_BIOME_SEA || region->realm == VF_NO_REGION ||
            sums[region->realm].cells == 0)
            continue;
        moments *sum = &sums[region->realm];
        const vf_point middle = {(float)(sum->x / sum->cells), (float)(sum->y / sum->cells)};
        const float distance = vf_site_distance(region->site, middle);
        if (distance >= sum->nearest) continue;
        sum->nearest = distance;
        realms[region->realm].position = region->site;
    }
    for (size_t i = 0; i < terrain->realms.count; i++)
        realms[i].area = (float)sums[i].cells * terrain->cell_size * terrain->cell_size;
    return VF_OK;
}

vf_status vf_plan_realms(vf_planner *planner)
{
    const float land = (float)planner->drainage.land_count / (float)planner->grid.count;
    VF_TRY(found_named_realms(planner));
    VF_TRY(found_other_realms(planner, planner->options->realm_count == VF_SOME_REALMS
                                           ? (uint32_t)ceilf(REALMS_IN_ALL_LAND * land)
                                           : planner->options->realm_count));
    VF_TRY(spread_realms(planner));
    return measure_realms(planner);
}
