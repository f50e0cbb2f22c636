// A recording's bytes: a signature, the format, a word of 0, and then records. A record is a header
// and some parts, and a part is an array of one field. All are little-endian, and start at
// multiples of 8 bytes. The numbers of kinds and fields are in files, so a change to them
// makes a new format.
#ifndef VF_RECORD_FORMAT_H
#define VF_RECORD_FORMAT_H

#include <voroflood/recording.h>

/// Records are copied as they lie in memory, so any other processor is refused a recorder and a
/// recording. The rest of the library works there.
#define VF_IS_LITTLE_ENDIAN (*(const uint8_t *)&(uint16_t){1} == 1)

#define VF_RECORD_ALIGNMENT 8u
#define VF_CALL_KIND_COUNT (VF_CALL_STEP_CROWD + 1)

typedef struct vf_file_header {
    char signature[8];
    uint32_t format, zero;
} vf_file_header;

/// The kinds of record that are not a vf_call_kind.
enum {
    VF_RECORD_FRAME = 64, ///< Ends a frame.
    VF_RECORD_KEYFRAME,   ///< Starts a frame that needs none before it. Every object follows.
    VF_RECORD_DIAGRAM,
    VF_RECORD_MAP,
    VF_RECORD_FLOOD,
    /// These follow a double-buffered flood: what it shows, and what it will show after a swap.
    VF_RECORD_SHOWN_BUFFER,
    VF_RECORD_SUBMITTED_BUFFER,
    VF_RECORD_DESTRUCTION,
    VF_RECORD_NAMES,
    VF_RECORD_KIND_END,
    /// Only in the ring: room that is not used, of which only `size` and `kind` need fit,
    VF_RECORD_GAP,
    VF_RECORD_OPEN, ///< and room for a call that is under way.
};

typedef struct vf_record_header {
    uint32_t size; ///< With the header and the parts.
    uint16_t kind, backend;
    uint32_t object;
    float seconds;
    /// Tells a damaged size from a file that has yet to grow to it.
    uint32_t inverted_size;
    uint32_t checksum; ///< Of all the other bytes.
} vf_record_header;

typedef struct vf_part_header {
    uint32_t field, count;
} vf_part_header;

typedef enum vf_field {
    VF_FIELD_FRAME,
    VF_FIELD_NAMES,
    VF_FIELD_OBJECTS, ///< The ids of a crowd's floods, or of a flood's or a query's map.

    VF_FIELD_DIAGRAM,
    /// These two take the place of the sites' positions if few of those have changed.
    VF_FIELD_SITE_COUNT,
    VF_FIELD_SITE_MOVES,
    VF_FIELD_SITES,
    VF_FIELD_TEAMS,
    VF_FIELD_SITES_ACTIVE,
    VF_FIELD_SITE_RADII,
    VF_FIELD_SIZES,

    VF_FIELD_QUERY,
    VF_FIELD_STEP,
    VF_FIELD_ACTIVE,
    VF_FIELD_AGENTS,
    VF_FIELD_AGENT_TEAMS,
    VF_FIELD_SKIPS,
    VF_FIELD_REACHES,
    VF_FIELD_VELOCITIES,
    VF_FIELD_RADII,
    VF_FIELD_SPEEDS,
    VF_FIELD_WANTED,
    VF_FIELD_GOALS,
    VF_FIELD_HOLDING,
    VF_FIELD_FLOOD_IDS,

    VF_FIELD_MAP,
    VF_FIELD_GROUND,
    VF_FIELD_WALLS, ///< In place of the ground if all that is open costs 1: rows of bits, in words.
    VF_FIELD_PLACED,
    VF_FIELD_EDITS,
    VF_FIELD_EDIT_COSTS,
    VF_FIELD_FLOOD,
    VF_FIELD_FLOOD_SITES,
    VF_FIELD_ROUTE_QUERIES,

    VF_FIELD_REGIONS, ///< The first of the answers.
    VF_FIELD_DISTANCES,
    VF_FIELD_BORDERS,
    VF_FIELD_REGION_COUNTS,
    VF_FIELD_COUNTS,
    VF_FIELD_WITHIN,
    VF_FIELD_PAIRS,
    VF_FIELD_COSTS,
    VF_FIELD_DIRECTIONS,
    VF_FIELD_LINKS,
    VF_FIELD_ROUTES,
    VF_FIELD_WAYPOINTS,
    VF_FIELD_WAYPOINT_IDS,
    VF_FIELD_MOVED,
    VF_FIELD_COUNT
} vf_field;

typedef struct vf_stored_frame {
    uint64_t number;
    uint64_t serial; ///< Counts the frames that have ended, so that a gap shows.
    uint32_t simd, threads;
    char backend_name[64];
} vf_stored_frame;

typedef struct vf_stored_name {
    uint32_t kind, id;
    char text[VF_MAX_NAME_LENGTH + 1];
} vf_stored_name;

typedef struct vf_stored_move {
    uint32_t id;
    vf_point position;
} vf_stored_move;

typedef struct vf_stored_query {
    uint32_t count, k, relation, teams;
    float reach;
} vf_stored_query;

typedef struct vf_stored_step {
    double time;
    float seconds, radius, speed;
    uint32_t count;
} vf_stored_step;

typedef struct vf_stored_map {
    uint32_t width, height;
    vf_point origin;
    float cell_size;
} vf_stored_map;

static inline size_t vf_words_in_row(uint32_t width)
{
    return width / 32 + (width % 32 != 0);
}

/// What its kind does not read is 0.
typedef struct vf_stored_edit {
    uint32_t kind, id;
    vf_rect area;
    float cost; ///< Of the ground, or of the link.
    vf_window cells;
    vf_point from, to;
    float max_radius;
    uint32_t teams, is_one_way;
} vf_stored_edit;

typedef struct vf_stored_flood {
    float radius;
    uint32_t team;
    float reach;
    uint32_t is_double_buffered;
} vf_stored_flood;

typedef struct vf_stored_flood_site {
    uint32_t id, is_active;
    vf_flood_site site; ///< All zero if it is inactive.
} vf_stored_flood_site;

typedef struct vf_stored_route_query {
    vf_point from, to;
    uint32_t from_region, to_region, kind;
    float clearance, caution, stretch;
    uint32_t seed, team, snap, approach;
} vf_stored_route_query;

typedef struct vf_stored_route {
    uint32_t outcome, count;
    double length, cost;
    float clearance;
    uint32_t first; ///< Among the call's waypoints.
    uint32_t has_regions, has_links;
} vf_stored_route;

typedef struct vf_field_layout {
    uint32_t size;       ///< Of an element.
    const char *subject; ///< What each element belongs to, or empty for the whole call.
    /// Each member's type and name, with a bar after it. The types are b for a flag in a byte, c, h
    /// and u for integers of 1, 2 and 4 bytes, i for an id that may be none, f, d, p for a point, r
    /// for a rectangle and x for a word that is no part of the game's state.
    const char *members;
} vf_field_layout;

extern const vf_field_layout vf_field_layouts[VF_FIELD_COUNT];

static inline uint64_t vf_padded(uint64_t size)
{
    return (size + VF_RECORD_ALIGNMENT - 1) / VF_RECORD_ALIGNMENT * VF_RECORD_ALIGNMENT;
}

/// Whether a record is of a call that changes its object.
static inline bool vf_is_change(uint32_t kind)
{
    return kind == VF_CALL_SET_SITES || (kind >= VF_CALL_EDIT_MAP && kind <= VF_CALL_SWAP_FLOOD);
}

vf_stored_frame vf_stored_frame_of(uint64_t number, vf_backend_info backend);

uint32_t vf_checksum_of(const vf_record_header *record);

#endif
