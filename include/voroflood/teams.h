/// Sites as units: each is on a team, and may be inactive, as a dead one is. An inactive site keeps
/// its id, and no lookup, raster, query or graph sees it.
#ifndef VOROFLOOD_TEAMS_H
#define VOROFLOOD_TEAMS_H

#include <voroflood/raster.h>

// VF_COLUMN's check: the size of a value, which must be an integer, an enum or a bool.
#ifdef __cplusplus
extern "C++" {
#include <type_traits>
template <typename T> struct vf_integer_size {
    static_assert(std::is_integral<T>::value || std::is_enum<T>::value,
                  "VF_COLUMN needs an integer, an enum or a bool");
    static constexpr size_t value = sizeof(T);
};
}
#define VF_INTEGER_SIZE(member) vf_integer_size<decltype(member)>::value
#else
#define VF_INTEGER_SIZE(member) (sizeof(member) + 0 * sizeof((member) % 2))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Teams are numbered from 0 to 31.
#define VF_MAX_TEAMS 32u

/// A set of teams has the bit `1u << team` for each. This one has them all.
#define VF_ALL_TEAMS UINT32_MAX

/// The owner of ground that is out of everyone's reach.
#define VF_NO_TEAM UINT8_MAX

/// One member of each of the caller's structs, read in place: an integer, an enum or a bool. No
/// call keeps the pointer. All zero is a column that is left out.
typedef struct vf_column {
    const void *first;
    size_t size;   ///< Of one value: 1, 2, 4 or 8 bytes.
    size_t stride; ///< Bytes from one value to the next; 0 means packed.
} vf_column;

/// Initializes a vf_column from an array of structs: `.teams = VF_COLUMN(units, team)`. A member
/// of another type, such as a float, does not compile.
// clang-format off
#define VF_COLUMN(array, member) {&(array)->member, VF_INTEGER_SIZE((array)->member), sizeof *(array)}
// clang-format on

/// A float in each of the caller's structs, read in place. No call keeps the pointer.
/// All zero is a column that is left out.
typedef struct vf_float_column {
    const float *first;
    size_t stride; ///< Bytes from one struct to the next; 0 means packed.
} vf_float_column;

/// Initializes a vf_float_column from an array of structs: `VF_FLOAT_COLUMN(units, radius)`.
// clang-format off
#define VF_FLOAT_COLUMN(array, member) {&(array)->member, sizeof *(array)}
// clang-format on

/// One value a site in each column. Start from all zero. Radii and sizes are from 0 to
/// VF_MAX_COORDINATE, and count as 0 below VF_MIN_COORDINATE.
typedef struct vf_roster {
    vf_column teams;
    vf_column active; ///< A site is active if its value is not 0, even if it is negative.
    /// Weights: a site owns the points where `distance^2 - radius^2` is least, and may own none.
    /// This is the power diagram. A border that is over 2^52 away does not count. Distances are
    /// still to the site, and nearby queries ignore radii.
    vf_float_column radii;
    /// The radius of each unit's body. Nearby queries measure to its rim, and territory ignores it.
    vf_float_column sizes;
} vf_roster;

/// As vf_diagram_set_sites, with a roster. Without a column, every site is on team 0, is active, or
/// has a radius or size of 0. An active site with a value out of range is VF_ERROR_SITE. An
/// inactive site's coordinates and values may be anything, and are checked only if it becomes
/// active.
VF_API vf_status vf_diagram_set_units(vf_diagram *diagram, vf_points sites,
                                      const vf_roster *roster);

/// Changes some of the roster's columns. What is left out stays as it is. New teams cost a few
/// nanoseconds a site, and any other column as much as setting the sites.
VF_API vf_status vf_diagram_set_roster(vf_diagram *diagram, const vf_roster *roster);

/// As vf_diagram_locate, and also writes to `counts` how many of the agents are in each region, one
/// element a site. `out` may be NULL.
VF_API vf_status vf_diagram_count_agents(vf_diagram *diagram, vf_points agents,
                                         const vf_fields *out, uint32_t *counts);

/// Writes one byte a pixel, ready to upload as a minimap: the team of the pixel's site, or
/// VF_NO_TEAM if that is farther than `reach`, which may be INFINITY. Under a warp, the reach is
/// measured from the moved point.
VF_API vf_status vf_diagram_rasterize_teams(vf_diagram *diagram, const vf_raster_options *options,
                                            float reach, uint8_t *owners);

#ifdef __cplusplus
}
#endif

#endif
