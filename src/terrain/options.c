// A terrain's options: their defaults, their valid ranges, and the names of biomes and covers.
#include "terrain/terrain.h"

#include "base/input.h"
#include "shared/plane.h"

#include <stdio.h>
#include <string.h>

#define MAX_EXTENT 1e7
#define MAX_HEIGHT 1e5
#define MAX_ASPECT 16

// However wide the world, its mountains are by default no higher than the Earth's.
#define MAX_DEFAULT_RELIEF 8000.0f

vf_terrain_options vf_terrain_options_default(void)
{
    return (vf_terrain_options){.extent = {16384, 16384},
                                .min_height = NAN,
                                .max_height = NAN,
                                .mountain_level = NAN,
                                .town_count = VF_SOME_TOWNS,
                                .plan_size = 1024,
                                .allows_zeros = true,
                                .realm_count = VF_SOME_REALMS};
}

const char *vf_biome_name(vf_biome biome)
{
    static const char *const names[VF_BIOME_COUNT] = {
        "sea", "desert", "steppe", "grassland", "woodland", "forest", "marsh", "alpine", "glacier"};
    return (unsigned)biome < VF_BIOME_COUNT ? names[biome] : NULL;
}

const char *vf_cover_name(vf_cover cover)
{
    static const char *const names[VF_COVER_COUNT] = {"grass", "sand", "forest", "marsh",
                                                      "rock",  "snow", "river",  "road"};
    return (unsigned)cover < VF_COVER_COUNT ? names[cover] : NULL;
}

static vf_status check(const vf_host *host, const char *name, double value, double least,
                       double most)
{
    if (value >= least && value <= most) return VF_OK;
    return VF_FAIL(host, VF_ERROR_ARGUMENT, "the %s is %.7g, but must be from %.7g to %.7g", name,
                   value, least, most);
}

static vf_status check_zeros(const vf_host *host, const vf_terrain_options *options)
{
    const char *maker = "vf_terrain_options_default";
    const bool allows = options->allows_zeros;
    VF_TRY(vf_check_zero(host, "min_height", options->min_height, allows, maker));
    VF_TRY(vf_check_zero(host, "max_height", options->max_height, allows, maker));
    VF_TRY(vf_check_zero(host, "mountain_level", options->mountain_level, allows, maker));
    return vf_check_zero(host, "town_count", options->town_count, allows, maker);
}

float vf_natural_relief(const vf_terrain_options *options)
{
    // Smaller lands have less room to climb.
    static const float shares[] = {[VF_LANDMASS_ISLAND] = 640.0f / 16384,
                                   [VF_LANDMASS_CONTINENTS] = 560.0f / 16384,
                                   [VF_LANDMASS_ARCHIPELAGO] = 360.0f / 16384};
    const vf_point extent = options->extent;
    const float side = vf_lesser(sqrtf(extent.x * extent.y), 1.5f * vf_lesser(extent.x, extent.y));
    return side * shares[options->landmass];
}

static size_t pixel_count(vf_pixel_grid grid)
{
    return (size_t)grid.width * grid.height;
}

// The caller's own heights get a tenth more room, for the ridges that are made of them.
static void choose_heights(vf_terrain_options *options)
{
    const float sea = options->sea_level;
    const float relief = vf_clamped(vf_natural_relief(options), 1, MAX_DEFAULT_RELIEF);
    const vf_heightmap *map = &options->heightmap;
    float least = vf_lesser(sea, 0) - relief / 4;
    float most = map->heights ? sea + relief / 4 : vf_greater(sea, 0) + relief;
    const size_t pixels = map->heights ? pixel_count(map->grid) : 0;
    for (size_t i = 0; i < pixels + options->site_count; i++) {
        const float height = i < pixels ? map->heights[i] : options->sites[i - pixels].height;
        if (!(fabsf(height) <= MAX_HEIGHT)) continue;
        least = vf_lesser(least, height + (height - sea) / 10);
        most = vf_greater(most, height + (height - sea) / 10);
    }
    if (!isnan(options->mountain_level)) most = vf_greater(most, options->mountain_level);
    if (isnan(options->max_height))
        options->max_height = ceilf(vf_greater(most, sea + (sea - least) / 50));
    if (isnan(options->min_height))
        options->min_height = floorf(vf_lesser(least, sea - (options->max_height - sea) / 50));
}

static vf_status resolve_heights(const vf_host *host, vf_terrain_options *options)
{
    VF_TRY(check(host, "sea level", options->sea_level, -MAX_HEIGHT, MAX_HEIGHT));
    if (isnan(options->min_height) || isnan(options->max_height)) choose_heights(options);
    const float least = options->min_height, most = options->max_height;
    VF_TRY(check(host, "least of the heights", least, -MAX_HEIGHT, MAX_HEIGHT - 1));
    VF_TRY(check(host, "greatest of the heights", most, least + 1, MAX_HEIGHT));
    const float margin = (most - least) / 100;
    VF_TRY(check(host, "sea level", options->sea_level, least + margin, most - margin));

    const float sea = options->sea_level;
    if (isnan(options->mountain_level)) options->mountain_level = (float)(sea + (most - sea) * 0.3);
    VF_TRY(check(host, "mountain level", options->mountain_level, sea, most));
    return check(host, "variation", options->variation, 0, most - least);
}

static vf_status resolve_sizes(const vf_host *host, vf_terrain_options *options)
{
    const double width = options->extent.x, depth = options->extent.y;
    VF_TRY(check(host, "extent from west to east", width, 1, MAX_EXTENT));
    VF_TRY(check(host, "extent from south to north", depth, fmax(width / MAX_ASPECT, 1),
                 fmin(width * MAX_ASPECT, MAX_EXTENT)));
    VF_TRY(check(host, "plan size", options->plan_size, 32, 4096));

    const double side = sqrt(width * depth);
    if (options->region_size == 0) options->region_size = (float)(side / 32);
    return check(host, "region size", options->region_size,
                 (float)(side / sqrt(VF_MAX_TERRAIN_REGIONS)), (float)side);
}

static vf_status check_site(const vf_host *host, const vf_terrain_options *options, size_t id)
{
    const vf_terrain_site *site = &options->sites[id];
    const vf_point at = site->position, extent = options->extent;
    if (!(at.x >= 0 && at.x <= extent.x && at.y >= 0 && at.y <= extent.y))
        return VF_FAIL(host, VF_ERROR_SITE,
                       "site %zu is at (%g, %g), outside the extent from (0, 0) to (%g, %g)", id,
                       at.x, at.y, extent.x, extent.y);
    if (site->height < options->min_height || site->height > options->max_height)
        return VF_FAIL(host, VF_ERROR_SITE, "site %zu has the height %g, not from %g to %g", id,
                       site->height, options->min_height, options->max_height);
    if ((site->height == 0 || site->biome == VF_BIOME_SEA) && !site->allows_zeros)
        return VF_FAIL(host, VF_ERROR_SITE,
                       "site %zu's height or biome is 0: NaN and VF_BIOME_ANY have them made up, "
                       "and allows_zeros takes both as written",
                       id);
    if (site->biome != VF_BIOME_ANY && !vf_biome_name(site->biome))
        return VF_FAIL(host, VF_ERROR_SITE, "site %zu's biome, %d, is not a vf_biome", id,
                       (int)site->biome);
    if (!memchr(site->name, '\0', VF_PLACE_NAME_SIZE))
        return VF_FAIL(host, VF_ERROR_SITE, "site %zu's name is longer than %d bytes", id,
                       VF_PLACE_NAME_SIZE - 1);
    return VF_OK;
}

static vf_status check_town(const vf_host *host, const vf_terrain_options *options, size_t id)
{
    const vf_town_site *town = &options->town_sites[id];
    const vf_point at = town->position, extent = options->extent;
    if (!(at.x >= 0 && at.x <= extent.x && at.y >= 0 && at.y <= extent.y))
        return VF_FAIL(host, VF_ERROR_SITE,
                       "town %zu is at (%g, %g), outside the extent from (0, 0) to (%g, %g)", id,
                       at.x, at.y, extent.x, extent.y);
    if (!memchr(town->name, '\0', VF_PLACE_NAME_SIZE) ||
        !memchr(town->realm, '\0', VF_PLACE_NAME_SIZE))
        return VF_FAIL(host, VF_ERROR_SITE, "town %zu's name or realm is longer than %d bytes", id,
                       VF_PLACE_NAME_SIZE - 1);
    return VF_OK;
}

static vf_status resolve_picture(const vf_host *host, const char *name, vf_point extent,
                                 vf_pixel_grid *grid)
{
    char part[48];
    snprintf(part, sizeof part, "%s's width", name);
    VF_TRY(check(host, part, grid->width, 1, VF_MAX_MAP_SIDE));
    snprintf(part, sizeof part, "%s's height", name);
    VF_TRY(check(host, part, grid->height, 1, VF_MAX_MAP_SIDE));
    if (vf_is_zero_rect(grid->area)) grid->area = (vf_rect){0, 0, extent.x, extent.y};
    snprintf(part, sizeof part, "the %s's area", name);
    VF_TRY(vf_check_rect(host, part, grid->area));
    grid->area = vf_canonical_rect(grid->area);
    return VF_OK;
}

static vf_status resolve_pictures(const vf_host *host, vf_terrain_options *options)
{
    const vf_point extent = options->extent;
    if (options->land_mask.land)
        VF_TRY(resolve_picture(host, "mask", extent, &options->land_mask.grid));
    if (options->mountain_mask.uplift)
        VF_TRY(resolve_picture(host, "mountain mask", extent, &options->mountain_mask.grid));
    if (!options->heightmap.heights) return VF_OK;
    if (options->land_mask.land || options->mountain_mask.uplift)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "a heightmap says where land and mountains are, so give it or the masks");
    return resolve_picture(host, "heightmap", extent, &options->heightmap.grid);
}

static vf_status check_heightmap(const vf_host *host, const vf_terrain_options *options)
{
    const vf_heightmap *map = &options->heightmap;
    for (size_t i = 0; map->heights && i < pixel_count(map->grid); i++)
        if (!(map->heights[i] >= options->min_height && map->heights[i] <= options->max_height))
            return VF_FAIL(host, VF_ERROR_ARGUMENT,
                           "the heightmap has %g in column %zu of row %zu, not from %g to %g",
                           map->heights[i], i % map->grid.width, i / map->grid.width,
                           options->min_height, options->max_height);
    return VF_OK;
}

static vf_status check_counts(const vf_host *host, const vf_terrain_options *options)
{
    if (options->town_count != VF_SOME_TOWNS)
        VF_TRY(check(host, "number of towns", options->town_count, 0, VF_MAX_TOWNS));
    if (options->realm_count != VF_SOME_REALMS)
        VF_TRY(check(host, "number of realms", options->realm_count, 0, VF_MAX_REALMS));
    VF_TRY(check(host, "number of sites", (double)options->site_count, 0, VF_MAX_TERRAIN_REGIONS));
    if (options->site_count > 0 && !options->sites)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array of sites is NULL");
    VF_TRY(check(host, "number of town sites", (double)options->town_site_count, 0, VF_MAX_TOWNS));
    if (options->town_site_count > 0 && !options->town_sites)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the array of town sites is NULL");
    return VF_OK;
}

vf_status vf_resolve_terrain_options(const vf_host *host, vf_terrain_options *options)
{
    VF_TRY(resolve_sizes(host, options));
    VF_TRY(check_zeros(host, options));
    VF_TRY(check(host, "landmass", options->landmass, 0, VF_LANDMASS_ARCHIPELAGO));
    VF_TRY(check_counts(host, options));
    VF_TRY(resolve_pictures(host, options));
    VF_TRY(resolve_heights(host, options));
    VF_TRY(check_heightmap(host, options));
    for (size_t id = 0; id < options->site_count; id++) VF_TRY(check_site(host, options, id));
    for (size_t id = 0; id < options->town_site_count; id++) VF_TRY(check_town(host, options, id));
    return VF_OK;
}
