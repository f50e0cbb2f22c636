#include "flood/land.h"

#include <math.h>

static size_t cell_count(const land *ground)
{
    return (size_t)ground->width * (size_t)ground->height;
}

land land_new(int width, int height)
{
    land ground = {width, height, .reach = INFINITY};
    ground.costs = new_array(cell_count(&ground), sizeof *ground.costs);
    for (size_t i = 0; i < cell_count(&ground); i++) ground.costs[i] = 1;
    return ground;
}

void land_free(land *ground)
{
    free(ground->costs);
}

float random_cost(rng *seeded, terrain kind)
{
    const float few[] = {INFINITY, 1, 2, 0.5f, 3, 50};
    if (kind != TERRAIN_WILD)
        return few[rng_below(seeded, kind == TERRAIN_PATCHES ? COUNT_OF(few) : 2)];
    if (rng_below(seeded, 12) == 0) return INFINITY;
    const float fraction = rng_between(seeded, 1, 2);
    return ldexpf(fraction, (int)rng_below(seeded, 18) - 6);
}

vf_window random_window(rng *seeded, const land *ground, uint32_t longest_side)
{
    const uint32_t x = rng_below(seeded, (size_t)ground->width),
                   columns = (uint32_t)ground->width - x;
    const uint32_t y = rng_below(seeded, (size_t)ground->height),
                   rows = (uint32_t)ground->height - y;
    const uint32_t width = 1 + rng_below(seeded, columns < longest_side ? columns : longest_side);
    const uint32_t height = 1 + rng_below(seeded, rows < longest_side ? rows : longest_side);
    return (vf_window){x, y, width, height};
}

bool random_site(rng *seeded, const land *ground, vf_flood_site *site)
{
    for (int tries = 0; tries < 20; tries++) {
        const vf_window cells = random_window(seeded, ground, 4);
        *site = (vf_flood_site){.position = {(float)cells.x + 0.25f, (float)cells.y + 0.5f}};
        if (rng_below(seeded, 4) == 0)
            site->size = (vf_point){(float)cells.width - 0.25f, (float)cells.height - 0.75f};
        if (rng_below(seeded, 3) == 0) site->head_start = (float)rng_below(seeded, 16) - 4;

        const int x = (int)cells.x - (site->size.x > 0); // A rectangle may lie in a wall.
        if (land_is_open(ground, x, (int)cells.y)) return true;
    }
    return false;
}

land land_random(rng *seeded, terrain kind, int longest_side)
{
    const int width = 1 + (int)rng_below(seeded, (size_t)longest_side);
    land ground = land_new(width, 1 + (int)rng_below(seeded, (size_t)longest_side));
    const size_t cells_per_block[TERRAIN_COUNT] = {50, 3, 30, 1};
    for (size_t i = 0; i < cell_count(&ground) / cells_per_block[kind]; i++) {
        const vf_window block = random_window(seeded, &ground, cells_per_block[kind] > 3 ? 8 : 1);
        land_fill(&ground, block, random_cost(seeded, kind));
    }
    if (kind != TERRAIN_RUBBLE && rng_below(seeded, 4) == 0)
        ground.radius = (float)rng_below(seeded, 11) / 4;
    if (rng_below(seeded, 5) == 0) ground.reach = (float)rng_below(seeded, 30);
    for (uint32_t wanted = 1 + rng_below(seeded, LAND_SITES - 2); wanted > 0; wanted--)
        ground.site_count += random_site(seeded, &ground, &ground.sites[ground.site_count]);
    return ground;
}

void land_fill(land *ground, vf_window cells, float cost)
{
    for (size_t y = cells.y; y < cells.y + cells.height; y++)
        for (size_t x = cells.x; x < cells.x + cells.width; x++)
            ground->costs[y * (size_t)ground->width + x] = cost;
}

float land_cost(const land *ground, int x, int y)
{
    const bool is_on_map = x >= 0 && y >= 0 && x < ground->width && y < ground->height;
    return is_on_map ? ground->costs[y * ground->width + x] : INFINITY;
}

bool land_is_open(const land *ground, int x, int y)
{
    return !isinf(land_cost(ground, x, y));
}

flooded flood_of(vf_context *context, const land *ground)
{
    const vf_map_options map = {(uint32_t)ground->width, (uint32_t)ground->height, .cell_size = 1,
                                .costs = ground->costs};
    vf_flood_options options = vf_flood_options_default();
    options.radius = ground->radius;
    options.reach = ground->reach;
    flooded both;
    assert_ok(vf_map_create(context, &map, &both.map));
    assert_ok(vf_flood_create(both.map, &options, &both.flood));
    assert_ok(vf_flood_set_sites(both.flood, ground->sites, ground->site_count));
    return both;
}

void flooded_free(flooded *both)
{
    vf_flood_destroy(both->flood);
    vf_map_destroy(both->map);
}

vf_flood_fields fields_new(size_t count)
{
    return (vf_flood_fields){new_array(count, sizeof(uint32_t)), new_array(count, sizeof(float)),
                             new_array(count, sizeof(vf_point)),
                             new_array(count, sizeof(uint32_t))};
}

void fields_free(vf_flood_fields *fields)
{
    free(fields->regions);
    free(fields->costs);
    free(fields->directions);
    free(fields->links);
}

vf_flood_fields fields_of(const vf_flood *flood, const land *ground)
{
    const vf_flood_fields fields = fields_new(cell_count(ground));
    assert_ok(vf_flood_read(flood, NULL, &fields));
    return fields;
}

uint64_t hash_of_flood(const vf_flood *flood, const land *ground)
{
    vf_flood_fields fields = fields_of(flood, ground);
    uint64_t hash = hash_bytes(HASH_START, fields.regions, cell_count(ground) * sizeof(uint32_t));
    hash = hash_bytes(hash, fields.costs, cell_count(ground) * sizeof(float));
    hash = hash_bytes(hash, fields.directions, cell_count(ground) * sizeof(vf_point));
    fields_free(&fields);
    return hash;
}
