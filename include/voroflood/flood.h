/// A flood spreads from many sites at once over a map of walls and costs. It gives each cell the
/// site that reaches it cheapest, that cost, and the direction to walk: territories that respect
/// walls, and a flow field that any number of agents can follow.
///
/// A step goes to one of 8 neighbours, diagonally only if both cells beside it are open. It costs
/// its length times the mean of the two cells' costs, rounded to 2^-20 of a cell's side. Sums are
/// exact, and the lowest id wins a tie. Lengths and costs are in world units.
///
/// A flood runs on the CPU whatever the back end, and is up to date whenever a call returns. Many
/// threads may read one at once. A call that changes it must be alone with it.
#ifndef VOROFLOOD_FLOOD_H
#define VOROFLOOD_FLOOD_H

#include <voroflood/map.h>
#include <voroflood/raster.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The range of an open cell's cost, 1/64 to 4096. An infinite cost is a wall.
#define VF_MIN_CELL_COST 0.015625f
#define VF_MAX_CELL_COST 4096.0f

/// The largest radius of a unit, in cells.
#define VF_MAX_FLOOD_RADIUS 64.0f

/// The largest head start either way, in cells: 2^30.
#define VF_MAX_HEAD_START 1073741824.0f

typedef struct vf_flood vf_flood;

typedef struct vf_flood_options {
    vf_map map;           ///< There is no default size. The cell size is 1 by default.
    const uint8_t *walls; ///< One a cell, and not 0 for a wall. NULL, the default, is none.
    const float *costs;   ///< One a cell. NULL, the default, is 1 everywhere.
    /// Closes each cell whose centre is nearer than this to a wall or to the map's edge, for units
    /// of that radius. 0 by default.
    float radius;
    /// Cells that would cost more than this are out of reach. Infinite by default. A dear cell
    /// beside a diagonal step is kept all the same, as agents cross it: its cost is above the
    /// reach, and is that of a straight step back.
    float reach;
    /// Without this, a reach of 0 is refused. vf_flood_options_default sets it.
    bool allows_zeros;
} vf_flood_options;

typedef struct vf_flood_site {
    vf_point position;
    /// (0, 0) is a point, which starts in the cell that holds it. Any other is a rectangle from the
    /// position up, such as a building. That may cover walls, and starts in the open cells that it
    /// covers or that share a side with those, or lie just past the radius from them.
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
    /// anywhere in the cell that moves along it by up to a cell's side never enters a wall.
    vf_point *directions;
} vf_flood_fields;

VF_API vf_flood_options vf_flood_options_default(void);

/// Copies a map into a flood with no sites, which takes about 22 bytes a cell. A cost that is out
/// of range or NaN is VF_ERROR_ARGUMENT. On failure `*flood` is NULL.
VF_API vf_status vf_flood_create(vf_context *context, const vf_flood_options *options,
                                 vf_flood **flood);

/// Accepts NULL.
VF_API void vf_flood_destroy(vf_flood *flood);

/// Replaces the sites, whose ids are their indexes, and floods the whole map. A site that is off
/// the map or has no open cell to start in is VF_ERROR_SITE. Allocates nothing once the flood has
/// held as many sites.
VF_API vf_status vf_flood_set_sites(vf_flood *flood, const vf_flood_site *sites, size_t count);

// Repairs. Each floods again only where the answer can change, and leaves the same bytes as a fresh
// flood would. Only a new id can allocate.

/// Gives a window of cells new costs, row by row. A finite cost opens a wall. A window that is not
/// wholly on the map is VF_ERROR_ARGUMENT. A site that is walled in keeps its id, and has no cells
/// until it is freed.
VF_API vf_status vf_flood_set_costs(vf_flood *flood, vf_window cells, const float *costs);

/// Gives one cost to every cell that shares some area with a rectangle: the cells that
/// vf_walls_block takes. INFINITY closes a door. Any part that is off the map is ignored.
VF_API vf_status vf_flood_fill_area(vf_flood *flood, vf_rect area, float cost);

/// Adds a site with the id `*id`, which must not be active. Ids that it skips are inactive. If
/// `*id` is VF_NO_REGION, the site takes the id after all others, which is written there.
VF_API vf_status vf_flood_insert(vf_flood *flood, const vf_flood_site *site, uint32_t *id);

/// Makes a site inactive, and gives its cells to the others.
VF_API vf_status vf_flood_remove(vf_flood *flood, uint32_t id);

/// A window outside which the last change left every field as it was. It may be empty.
VF_API vf_window vf_flood_changes(const vf_flood *flood);

// Reading. These run on the context's threads, and allocate nothing.

/// Gives each agent the fields of the cell that holds it. One that is off the map or not finite is
/// out of reach.
VF_API vf_status vf_flood_locate(const vf_flood *flood, vf_points agents,
                                 const vf_flood_fields *out);

/// Writes the fields of a window of cells row by row, or of the whole map if `cells` is NULL.
VF_API vf_status vf_flood_read(const vf_flood *flood, const vf_window *cells,
                               const vf_flood_fields *out);

#ifdef __cplusplus
}
#endif

#endif
