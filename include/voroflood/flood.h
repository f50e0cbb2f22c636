/// A flood spreads from many sites at once over a map, for units of one radius and team. It gives
/// each cell the site that reaches it cheapest, that cost, and the direction to walk: territories
/// that respect walls, and a flow field that any number of agents can follow. With no limit on its
/// reach, an agent has a region exactly when it has a route to some site.
///
/// A step goes to one of 8 neighbours, if the unit can cross the side or the corner between them.
/// It costs its length times the mean of the two cells' costs, rounded to 2^-20 of a cell's side.
/// It is longer where walls keep a wide unit off the cells' centres. Sums are exact, and the lowest
/// id wins a tie. Lengths and costs are in world units.
///
/// A change to the map or the sites floods again only where the answer can change, and leaves the
/// same bytes as a fresh flood would. A flood runs on the CPU whatever the back end. Many threads
/// may read one at once. A call that changes it, or its map, must be alone with it.
#ifndef VOROFLOOD_FLOOD_H
#define VOROFLOOD_FLOOD_H

#include <voroflood/map.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The largest head start either way, in cells: 2^30.
#define VF_MAX_HEAD_START 1073741824.0f

typedef struct vf_flood vf_flood;

typedef struct vf_flood_options {
    float radius;  ///< Of its units, as a route's clearance is. 0 by default.
    uint32_t team; ///< Decides which links its units may take. 0 by default.
    /// Cells that would cost more than this are out of reach. Infinite by default. A dear cell
    /// beside a diagonal step is kept all the same, as agents cross it: its cost is above the
    /// reach, and is that of a straight step back.
    float reach;
    /// Changes then show only after vf_flood_submit and vf_flood_swap. By default a flood is up to
    /// date whenever a call returns.
    bool is_double_buffered;
    /// Without this, a reach of 0 is refused. vf_flood_options_default sets it.
    bool allows_zeros;
} vf_flood_options;

/// A site where the unit does not fit is no error: it has no cells while that lasts.
typedef struct vf_flood_site {
    vf_point position;
    /// (0, 0) is a point, which starts in the cell that holds it. Any other is a rectangle from the
    /// position up, such as a building. That may cover walls, and starts in the cells in which a
    /// unit can stand on it or against one of its sides.
    vf_point size;
    /// Is taken off all its costs, which may then be below 0. A negative one holds the site back.
    float head_start;
} vf_flood_site;

/// The caller's output arrays, with one element for each agent or cell. A NULL one is not computed.
typedef struct vf_flood_fields {
    uint32_t *regions; ///< The site's id, or VF_NO_REGION out of reach, as walls are.
    float *costs;      ///< Of the cheapest walk to the site; infinite out of reach.
    /// A unit vector, or (0, 0) at a site and out of reach. It points straight at the site's cell
    /// if that is in plain sight over even ground, and otherwise along the cheapest step. An agent
    /// with no radius that moves along it by up to a cell's side never enters a wall.
    vf_point *directions;
    /// The link to take from here, or VF_NO_LINK. The direction leads to its nearer end.
    uint32_t *links;
} vf_flood_fields;

VF_API vf_flood_options vf_flood_options_default(void);

/// Creates a flood with no sites. It takes up to 20 bytes a cell, or 49 if it is double-buffered.
/// `options` may be NULL. On failure `*flood` is NULL.
VF_API vf_status vf_flood_create(vf_map *map, const vf_flood_options *options, vf_flood **flood);

/// Destroys a flood, before its map. Accepts NULL.
VF_API void vf_flood_destroy(vf_flood *flood);

/// Replaces the sites, whose ids are their indexes, and floods the whole map. A site that is off
/// the map is VF_ERROR_SITE. Allocates nothing once the flood has held as many sites.
VF_API vf_status vf_flood_set_sites(vf_flood *flood, const vf_flood_site *sites, size_t count);

/// Adds a site with the id `*id`, which must not be active. Ids that it skips are inactive. If
/// `*id` is VF_NO_REGION, the site takes the id after all others, which is written there.
VF_API vf_status vf_flood_insert(vf_flood *flood, const vf_flood_site *site, uint32_t *id);

/// Makes a site inactive, and gives its cells to the others.
VF_API vf_status vf_flood_remove(vf_flood *flood, uint32_t id);

/// A window outside which the last change or swap left every cell's fields as they were. It may be
/// empty.
VF_API vf_window vf_flood_changes(const vf_flood *flood);

// Double buffering. The answers depend on when these are called, and never on how long the work
// takes, so players in lockstep who call them on the same ticks agree.

/// Starts a thread that updates the hidden buffer to the map and the sites as they are now. Both
/// may change meanwhile, and the flood may be read. Each submit needs a swap before the next.
VF_API vf_status vf_flood_submit(vf_flood *flood);

/// Whether vf_flood_swap would return at once.
VF_API bool vf_flood_is_ready(const vf_flood *flood);

/// Waits for the submitted update, and shows it.
VF_API vf_status vf_flood_swap(vf_flood *flood);

// Reading. These run on the context's threads, and allocate nothing.

/// Gives each agent the fields of its cell. One that does not fit where it stands is out of reach,
/// but if it is only too near a wall, its direction leads back out. Beside a wall, one within half
/// a cell of a site or a link is at it.
///
/// With a radius, directions slide along walls: a step of up to half a cell keeps the radius. Only
/// a gap that is barely wide enough may be grazed, by about the step's square over the radius.
VF_API vf_status vf_flood_locate(const vf_flood *flood, vf_points agents,
                                 const vf_flood_fields *out);

/// Writes the fields of a window of cells row by row, or of the whole map if `cells` is NULL. They
/// do not slide along walls, and a cell is reached if a unit can stand in some part of it.
VF_API vf_status vf_flood_read(const vf_flood *flood, const vf_window *cells,
                               const vf_flood_fields *out);

#ifdef __cplusplus
}
#endif

#endif
