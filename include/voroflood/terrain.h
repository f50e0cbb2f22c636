/// A terrain is a world in metres, made from a seed. It is planned once: regions, coasts, eroded
/// mountains, climate, lakes, rivers, towns, roads, realms and names. After that the ground at a
/// point depends on nothing but the plan and the point, so tiles of any size, zoom and order fit
/// with no seams.
///
/// x runs east and y north, from (0, 0) to the extent. A terrain never changes, and many threads
/// may query it at once.
#ifndef VOROFLOOD_TERRAIN_H
#define VOROFLOOD_TERRAIN_H

#include <voroflood/map.h>
#include <voroflood/raster.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Goes up whenever the same options would give another world.
#define VF_TERRAIN_VERSION 2u

#define VF_MAX_TERRAIN_REGIONS 262144u
#define VF_MAX_TOWNS 1000u
#define VF_MAX_REALMS 1000u

/// The bytes for a name in UTF-8, with the NUL that ends it.
#define VF_PLACE_NAME_SIZE 64

/// As a town count, 64 times the share of the world that is land, and fewer in a world under 8 km.
#define VF_SOME_TOWNS UINT32_MAX

/// As a realm count, 12 times the share of the world that is land.
#define VF_SOME_REALMS UINT32_MAX

/// No road climbs more than this many metres in a metre.
#define VF_MAX_ROAD_GRADE 0.12f

typedef struct vf_terrain vf_terrain;

typedef enum vf_landmass {
    VF_LANDMASS_ISLAND = 0,
    VF_LANDMASS_CONTINENTS,
    VF_LANDMASS_ARCHIPELAGO,
} vf_landmass;

/// A point's own height decides which of three groups its biome is from, and its region which one.
typedef enum vf_biome {
    VF_BIOME_SEA = 0, ///< Below the sea level. A higher lake shows in `water_depths`.
    VF_BIOME_DESERT,  ///< From here to VF_BIOME_MARSH, flatland: below the mountain level.
    VF_BIOME_STEPPE,
    VF_BIOME_GRASSLAND,
    VF_BIOME_WOODLAND,
    VF_BIOME_FOREST,
    VF_BIOME_MARSH,
    VF_BIOME_ALPINE, ///< With VF_BIOME_GLACIER, mountain: at the mountain level or above.
    VF_BIOME_GLACIER,
    VF_BIOME_COUNT,
    VF_BIOME_ANY = 255, ///< Leaves a site's biome to the climate.
} vf_biome;

/// What the ground is covered with: the layers of an engine's terrain material.
typedef enum vf_cover {
    VF_COVER_GRASS = 0,
    VF_COVER_SAND,
    VF_COVER_FOREST,
    VF_COVER_MARSH,
    VF_COVER_ROCK,
    VF_COVER_SNOW,
    VF_COVER_RIVER, ///< The beds of rivers, and of lakes above the sea level.
    VF_COVER_ROAD,
    VF_COVER_COUNT,
} vf_cover;

/// Blend weights, which add up to 255.
typedef struct vf_weights {
    uint8_t of[VF_COVER_COUNT];
} vf_weights;

/// A painted landmass.
typedef struct vf_land_mask {
    const uint8_t *land; ///< A byte a pixel, and not 0 for land. Row 0 is the southernmost.
    /// At most VF_MAX_MAP_SIDE a side. A zero area is the whole world, and outside any other the
    /// nearest pixel holds.
    vf_pixel_grid grid;
} vf_land_mask;

/// Painted mountains.
typedef struct vf_mountain_mask {
    const uint8_t *uplift; ///< A byte a pixel, from 0 for plains to 255 for the highest range.
    vf_pixel_grid grid;    ///< As for a vf_land_mask, and row 0 is the southernmost.
} vf_mountain_mask;

/// A sketch of the ground, into which valleys are eroded.
typedef struct vf_heightmap {
    const float *heights; ///< In metres, at the pixels' centres. Below the sea level is sea.
    vf_pixel_grid grid;   ///< As for a vf_land_mask, and row 0 is the southernmost.
} vf_heightmap;

/// A town of the caller's own.
typedef struct vf_town_site {
    vf_point position;             ///< On land. The ground there is levelled.
    char name[VF_PLACE_NAME_SIZE]; ///< An empty one is made up.
    /// Unless this is empty, the town is in a realm of this name. The first such is its capital.
    /// Towns of two realms cannot share a region.
    char realm[VF_PLACE_NAME_SIZE];
} vf_town_site;

/// A region of the caller's own.
typedef struct vf_terrain_site {
    vf_point position;             ///< Inside the extent.
    float height;                  ///< NaN leaves it to the landmass.
    vf_biome biome;                ///< Holds where the ground's height suits it; or VF_BIOME_ANY.
    char name[VF_PLACE_NAME_SIZE]; ///< An empty one is made up.
    /// Without this, a height of 0 is refused, and so is VF_BIOME_SEA, which is 0.
    bool allows_zeros;
} vf_terrain_site;

/// Lengths and heights are in metres.
typedef struct vf_terrain_options {
    uint32_t seed;
    vf_point extent; ///< 16384 by 16384 by default.
    /// No ground is outside these, and the highest peak nears the top if the land has room. NaN,
    /// the default, follows from the extent and the landmass, so that slopes are natural: -160 and
    /// 640 for the default island. It also makes room for the sea level, a heightmap and the sites'
    /// heights.
    float min_height, max_height;
    /// 0 by default. The higher it is between the two, the less land there is, unless that is
    /// painted.
    float sea_level;
    float mountain_level; ///< NaN, the default, is 30% of the way from the sea level to the top.
    float region_size;    ///< From one site to the next; 0, the default, makes 1024 regions.
    vf_landmass landmass;
    vf_land_mask land_mask;       ///< Takes the landmass's place, unless `land` is NULL.
    const vf_terrain_site *sites; ///< Take the place of the seeded regions, unless there are none.
    size_t site_count;
    /// The most towns, unless `town_sites` has more; VF_SOME_TOWNS by default.
    uint32_t town_count;
    /// The plan's cells along the longer side, from 32 to 4096; 1024 by default. Valleys are eroded
    /// down to this scale, and noise adds what is finer. Each cell takes 32 bytes, and about 130
    /// while the world is planned.
    uint32_t plan_size;
    bool has_organic_borders; ///< Regions are grown, as in organic.h, instead of warped.
    bool has_flat_tops; ///< Each region is level, at its own height, and nothing is cut into it.
    /// The most that a flat top is raised or lowered by at random. None crosses the sea level.
    float variation;
    /// Without this, 0 is refused for `min_height`, `max_height`, `mountain_level` and
    /// `town_count`. vf_terrain_options_default sets it.
    bool allows_zeros;
    /// Takes the place of the landmass and its mountains, unless `heights` is NULL. It cannot be
    /// used with either mask.
    vf_heightmap heightmap;
    vf_mountain_mask mountain_mask; ///< Takes the seeded ranges' place, unless `uplift` is NULL.
    const vf_town_site *town_sites; ///< These come first among the towns, in their order.
    size_t town_site_count;
    /// The most realms, unless `town_sites` name more; VF_SOME_REALMS by default. Each needs a
    /// town.
    uint32_t realm_count;
} vf_terrain_options;

typedef struct vf_terrain_region {
    vf_point site;
    float height;   ///< Of the ground at the site.
    float moisture; ///< From 0 to 1.
    vf_biome biome; ///< At the site.
    /// Indices of features, or VF_NO_REGION: the ocean, lake or island that the site is on, and its
    /// mountain range.
    uint32_t feature, range;
    char name[VF_PLACE_NAME_SIZE];
    uint32_t realm; ///< An index. VF_NO_REGION out at sea, or there are no realms.
} vf_terrain_region;

typedef enum vf_feature_kind {
    VF_FEATURE_OCEAN = 0, ///< Water that reaches the world's edge.
    VF_FEATURE_LAKE,      ///< Water that does not, at the sea level or above.
    VF_FEATURE_ISLAND,
    VF_FEATURE_RANGE,
} vf_feature_kind;

typedef struct vf_terrain_feature {
    vf_feature_kind kind;
    vf_point position; ///< A point well inside it, where a label fits.
    float area;        ///< In square metres.
    char name[VF_PLACE_NAME_SIZE];
    float level;     ///< Of a lake's water. The sea level for every other kind.
    uint32_t outlet; ///< The river that drains a lake above the sea level, or VF_NO_REGION.
} vf_terrain_feature;

/// A point on the middle line of a river's bed or of a road.
typedef struct vf_waypoint {
    vf_point position;
    float height, width;
    float depth;    ///< Of a river's water over its bed, and 0 for a road.
    bool is_bridge; ///< The road is on a bridge here, at `height`, and the ground lies below it.
} vf_waypoint;

/// Runs downhill from its source to the sea, a lake or a larger river. It may run off the world if
/// that is from a heightmap or has no sea.
typedef struct vf_river {
    uint32_t first_point, point_count;
    uint32_t joins; ///< The index of that river, or VF_NO_REGION.
    char name[VF_PLACE_NAME_SIZE];
    uint32_t lake; ///< The feature, if it ends in a lake above the sea level; or VF_NO_REGION.
} vf_river;

typedef struct vf_town {
    vf_point position;
    uint32_t region;
    char name[VF_PLACE_NAME_SIZE];
    float height;
    float radius; ///< Of the level ground around it.
} vf_town;

/// Regions that are governed from one town.
typedef struct vf_realm {
    uint32_t capital;  ///< The index of that town.
    vf_point position; ///< The site nearest its middle, where a label fits.
    float area;        ///< Of its land, in square metres.
    char name[VF_PLACE_NAME_SIZE];
} vf_realm;

/// Towns that can reach each other over land are joined by roads, directly or through others.
/// Roads are cut and filled into the ground, and may share a stretch.
typedef struct vf_road {
    uint32_t first_point, point_count;
    uint32_t from, to; ///< Indices of towns.
} vf_road;

/// A terrain's contents. The arrays are the terrain's, and last as long as it does.
typedef struct vf_terrain_plan {
    vf_terrain_options options; ///< With the defaults worked out, and without its arrays.
    /// Farther from a mask's coast than this and a mask pixel, land and sea are as painted. Flat
    /// tops and sites' own heights overrule a mask.
    float coast_roughness;
    const vf_terrain_region *regions;
    const vf_terrain_feature *features;
    const vf_river *rivers;
    const vf_town *towns; ///< The caller's, and then the best placed first.
    const vf_road *roads;
    const vf_waypoint *points; ///< Of the rivers and the roads.
    size_t region_count, feature_count, river_count, town_count, road_count, point_count;
    const vf_realm *realms;
    size_t realm_count;
} vf_terrain_plan;

/// A unit vector: east, north and up.
typedef struct vf_normal {
    float x, y, z;
} vf_normal;

/// The caller's output arrays, with one element a pixel or point. A NULL one is not computed.
typedef struct vf_terrain_layers {
    float *heights;
    uint32_t *regions;
    uint8_t *biomes; ///< Each a vf_biome.
    vf_weights *weights;
    /// Rise over run, so 1 is 45 degrees. A tile takes slopes and normals from the heights of the
    /// pixels on either side in the whole picture, and a sample from a 16th of a plan's cell away.
    float *slopes;
    vf_normal *normals;
    float *flows;        ///< How much land drains through: from 0 on a ridge to 1 in a river.
    float *water_depths; ///< Of the sea, a lake or a river, in metres; 0 on dry ground.
} vf_terrain_layers;

/// A picture of the ground, or a part of one. Row 0 is the southernmost.
typedef struct vf_tile {
    vf_pixel_grid grid; ///< The whole picture. A zero area is the whole world.
    vf_window window;   ///< The pixels to fill, with no gap between rows. All zero is all.
    /// Samples a mesh's vertices, the first and last on the area's edges, instead of pixels'
    /// centres.
    bool is_at_vertices;
} vf_tile;

VF_API vf_terrain_options vf_terrain_options_default(void);

/// Plans a world, in a second or two at the default plan size. NULL options are the defaults. No
/// pointer in them is kept. On failure `*terrain` is NULL.
VF_API vf_status vf_terrain_create(vf_context *context, const vf_terrain_options *options,
                                   vf_terrain **terrain);

/// Accepts NULL.
VF_API void vf_terrain_destroy(vf_terrain *terrain);

/// Costs nothing, and gives all zero for NULL.
VF_API vf_terrain_plan vf_terrain_contents(const vf_terrain *terrain);

/// Fills a tile, with what vf_terrain_sample gives at its pixels (slopes and normals apart) but
/// several times as fast. Allocates nothing once the context has filled one as large.
VF_API vf_status vf_terrain_tile(const vf_terrain *terrain, const vf_tile *tile,
                                 const vf_terrain_layers *out);

/// Samples the ground at a batch of points. Outside the world the ground goes on as it is at the
/// edge. A point that is not finite, or is beyond VF_MAX_COORDINATE, is VF_ERROR_ARGUMENT.
VF_API vf_status vf_terrain_sample(const vf_terrain *terrain, vf_points points,
                                   const vf_terrain_layers *out);

/// Lower-case words, such as "steppe". The texts are static, and NULL for a value out of range.
VF_API const char *vf_biome_name(vf_biome biome);
VF_API const char *vf_cover_name(vf_cover cover);

#ifdef __cplusplus
}
#endif

#endif
