#include "record/format.h"

#include <string.h>

#define EDIT_MEMBERS                                                                               \
    "ukind|uid|rarea|fcost|ufirst column|ufirst row|uwidth|uheight|pstart|pend|fmax radius|"       \
    "uteams|uone way|"

_Static_assert(sizeof(vf_record_header) == 24 && sizeof(vf_stored_frame) == 88 &&
                   sizeof(vf_diagram_options) == 32 && sizeof(vf_stored_step) == 24 &&
                   sizeof(vf_stored_edit) == 72 && sizeof(vf_stored_flood_site) == 28 &&
                   sizeof(vf_stored_route) == 40,
               "what is stored has no padding, and does not change");

const vf_field_layout vf_field_layouts[VF_FIELD_COUNT] = {
    [VF_FIELD_FRAME] = {sizeof(vf_stored_frame), "", ""},
    [VF_FIELD_NAMES] = {sizeof(vf_stored_name), "name", ""},
    [VF_FIELD_OBJECTS] = {4, "map or flood", "xid|"},

    [VF_FIELD_DIAGRAM] = {sizeof(vf_diagram_options), "",
                          "rbounds|fwarp amplitude|fwarp wavelength|uwarp octaves|uwarp seed|"},
    [VF_FIELD_SITE_COUNT] = {4, "", "unumber of sites|"},
    [VF_FIELD_SITE_MOVES] = {sizeof(vf_stored_move), "move", "usite|pposition|"},
    [VF_FIELD_SITES] = {8, "site", "pposition|"},
    [VF_FIELD_TEAMS] = {1, "site", "cteam|"},
    [VF_FIELD_SITES_ACTIVE] = {1, "site", "bactive flag|"},
    [VF_FIELD_SITE_RADII] = {4, "site", "fradius|"},
    [VF_FIELD_SIZES] = {4, "site", "fsize|"},

    [VF_FIELD_QUERY] = {sizeof(vf_stored_query), "",
                        "unumber of agents|uk|urelation|uteams|freach|"},
    [VF_FIELD_STEP] = {sizeof(vf_stored_step), "",
                       "dtime|fseconds|fradius|fspeed|unumber of agents|"},
    [VF_FIELD_ACTIVE] = {1, "agent", "bactive flag|"},
    [VF_FIELD_AGENTS] = {8, "agent", "pposition|"},
    [VF_FIELD_AGENT_TEAMS] = {4, "agent", "uteams sought|"},
    [VF_FIELD_SKIPS] = {4, "agent", "isite to skip|"},
    [VF_FIELD_REACHES] = {4, "agent", "freach|"},
    [VF_FIELD_VELOCITIES] = {8, "agent", "pvelocity|"},
    [VF_FIELD_RADII] = {4, "agent", "fradius|"},
    [VF_FIELD_SPEEDS] = {4, "agent", "fspeed|"},
    [VF_FIELD_WANTED] = {8, "agent", "pwanted velocity|"},
    [VF_FIELD_GOALS] = {8, "agent", "pgoal|"},
    [VF_FIELD_HOLDING] = {1, "agent", "bholding flag|"},
    [VF_FIELD_FLOOD_IDS] = {2, "agent", "hflood id|"},

    [VF_FIELD_MAP] = {sizeof(vf_stored_map), "", "umap width|umap height|pmap origin|fcell size|"},
    [VF_FIELD_GROUND] = {4, "cell", "fcost|"},
    [VF_FIELD_WALLS] = {4, "word", "uwalls|"},
    [VF_FIELD_PLACED] = {sizeof(vf_stored_edit), "obstacle or link", EDIT_MEMBERS},
    [VF_FIELD_EDITS] = {sizeof(vf_stored_edit), "edit", EDIT_MEMBERS},
    [VF_FIELD_EDIT_COSTS] = {4, "edit", "fcost|"},
    [VF_FIELD_FLOOD] = {sizeof(vf_stored_flood), "",
                        "fflood radius|uflood team|fflood reach|udouble buffering|"},
    [VF_FIELD_FLOOD_SITES] = {sizeof(vf_stored_flood_site), "flood site",
                              "uid|uactive flag|pposition|psize|fhead start|"},
    [VF_FIELD_ROUTE_QUERIES] = {sizeof(vf_stored_route_query), "route",
                                "pstart|pgoal|istart region|igoal region|ukind|fclearance|fcaution|"
                                "fstretch|useed|uteam|usnap|uapproach|"},

    [VF_FIELD_REGIONS] = {4, "agent", "iregion|"},
    [VF_FIELD_DISTANCES] = {4, "agent", "fdistance|"},
    [VF_FIELD_BORDERS] = {4, "agent", "fborder distance|"},
    [VF_FIELD_REGION_COUNTS] = {4, "site", "ucount of agents|"},
    [VF_FIELD_COUNTS] = {4, "agent", "ucount within reach|"},
    [VF_FIELD_WITHIN] = {4, "agent", "usite within reach|"},
    [VF_FIELD_PAIRS] = {8, "pair", "ufirst site|usecond site|"},
    [VF_FIELD_COSTS] = {4, "agent", "fcost|"},
    [VF_FIELD_DIRECTIONS] = {8, "agent", "pdirection|"},
    [VF_FIELD_LINKS] = {4, "agent", "ilink|"},
    [VF_FIELD_ROUTES] = {sizeof(vf_stored_route), "route",
                         "uoutcome|unumber of waypoints|dlength|dcost|fclearance|xfirst|"
                         "xhas regions|xhas links|"},
    [VF_FIELD_WAYPOINTS] = {8, "route", "pwaypoint|"},
    [VF_FIELD_WAYPOINT_IDS] = {4, "route", "iregion or link|"},
    [VF_FIELD_MOVED] = {8, "agent", "pnew position|"},
};

const char *vf_call_text(vf_call_kind kind)
{
    static const char *const texts[VF_CALL_KIND_COUNT] = {
        [VF_CALL_SET_SITES] = "set sites",   [VF_CALL_LOCATE] = "locate",
        [VF_CALL_NEAREST] = "nearest",       [VF_CALL_WITHIN] = "within reach",
        [VF_CALL_EDIT_MAP] = "map edit",     [VF_CALL_SET_FLOOD_SITES] = "flood",
        [VF_CALL_EDIT_FLOOD] = "flood edit", [VF_CALL_SUBMIT_FLOOD] = "flood submit",
        [VF_CALL_SWAP_FLOOD] = "flood swap", [VF_CALL_FLOOD_LOCATE] = "flood locate",
        [VF_CALL_FIND_ROUTES] = "routes",    [VF_CALL_STEP_CROWD] = "crowd step",
    };
    return (unsigned)kind < VF_CALL_KIND_COUNT ? texts[kind] : "unknown call";
}

vf_stored_frame vf_stored_frame_of(uint64_t number, vf_backend_info backend)
{
    vf_stored_frame frame = {number, 0, backend.simd, backend.threads, {0}};
    for (size_t i = 0; i + 1 < sizeof frame.backend_name && backend.name[i]; i++)
        frame.backend_name[i] = backend.name[i];
    return frame;
}

static uint64_t mixed(uint64_t sum, const char *word)
{
    uint64_t value;
    memcpy(&value, word, sizeof value);
    value = (sum ^ value) * 0x9e3779b97f4a7c15u;
    return value ^ value >> 32;
}

// Four sums take turns, so that no multiplication waits for the one before.
uint32_t vf_checksum_of(const vf_record_header *record)
{
    const char *const bytes = (const char *)record;
    uint64_t sums[4] = {mixed(1, bytes), mixed(2, bytes + 8), 3, 4};
    size_t at = sizeof *record;
    for (; at + sizeof sums <= record->size; at += sizeof sums)
        for (size_t i = 0; i < 4; i++) sums[i] = mixed(sums[i], bytes + at + 8 * i);
    for (; at < record->size; at += 8) sums[2] = mixed(sums[2], bytes + at);

    uint64_t sum = 0;
    for (size_t i = 0; i < 4; i++) sum = mixed(sum, (const char *)&sums[i]);
    return (uint32_t)sum;
}
