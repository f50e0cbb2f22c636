#include "replay/parts.h"

#include "shared/plane.h"

#include <math.h>
#include <string.h>

#define ANY_COUNT UINT64_MAX

static bool find_parts(const vf_record_header *record, vf_parts *parts)
{
    *parts = (vf_parts){{0}, {0}};
    for (uint64_t at = sizeof *record; at < record->size;) {
        const vf_part_header *part = (const vf_part_header *)((const char *)record + at);
        if (part->field >= VF_FIELD_COUNT || parts->elements[part->field]) return false;
        at += sizeof *part + vf_padded((uint64_t)part->count * vf_field_layouts[part->field].size);
        if (at > record->size) return false;
        parts->elements[part->field] = part + 1;
        parts->counts[part->field] = part->count;
    }
    return true;
}

vf_parts vf_parts_of(const vf_record_header *record)
{
    vf_parts parts;
    find_parts(record, &parts);
    return parts;
}

static uint32_t agent_count(const vf_parts *parts)
{
    const vf_stored_query *query = parts->elements[VF_FIELD_QUERY];
    const vf_stored_step *step = parts->elements[VF_FIELD_STEP];
    return query ? query->count : step ? step->count : parts->counts[VF_FIELD_AGENTS];
}

static uint32_t site_count(const vf_parts *parts)
{
    const uint32_t *count = parts->elements[VF_FIELD_SITE_COUNT];
    return count ? *count : parts->counts[VF_FIELD_SITES];
}

// The field that has an element for each of a list's subjects, or the field itself.
static vf_field owner_of(vf_field field)
{
    switch (field) {
    case VF_FIELD_EDIT_COSTS: return VF_FIELD_EDITS;
    case VF_FIELD_WITHIN: return VF_FIELD_COUNTS;
    case VF_FIELD_WAYPOINTS:
    case VF_FIELD_WAYPOINT_IDS: return VF_FIELD_ROUTES;
    default: return field;
    }
}

uint32_t vf_elements_each(const vf_parts *parts, vf_field field)
{
    const vf_stored_query *query = parts->elements[VF_FIELD_QUERY];
    if (owner_of(field) != field) return 0;
    const bool is_ranked = field == VF_FIELD_REGIONS || field == VF_FIELD_DISTANCES;
    return is_ranked && query && query->k > 0 ? query->k : 1;
}

uint64_t vf_list_length(const vf_parts *parts, vf_field field, size_t subject)
{
    const void *owners = parts->elements[owner_of(field)];
    if (field == VF_FIELD_WITHIN) return ((const uint32_t *)owners)[subject];
    if (field != VF_FIELD_EDIT_COSTS) return ((const vf_stored_route *)owners)[subject].count;
    const vf_stored_edit *edit = (const vf_stored_edit *)owners + subject;
    return edit->kind == VF_SET_GROUND ? (uint64_t)edit->cells.width * edit->cells.height : 0;
}

// A field's count may rest on those of the fields before it.
static uint64_t due_count(const vf_parts *parts, vf_field field)
{
    const char *subject = vf_field_layouts[field].subject;
    const vf_stored_map *map = parts->elements[VF_FIELD_MAP];
    if (owner_of(field) != field) {
        uint64_t sum = 0;
        for (size_t i = 0; i < parts->counts[owner_of(field)] && sum <= UINT32_MAX; i++)
            sum += vf_list_length(parts, field, i);
        return sum < ANY_COUNT ? sum : ANY_COUNT - 1;
    }
    if (field == VF_FIELD_GROUND) return map ? (uint64_t)map->width * map->height : 0;
    if (field == VF_FIELD_WALLS)
        return map ? (uint64_t)vf_words_in_row(map->width) * map->height : 0;
    if (field == VF_FIELD_ROUTES) return parts->counts[VF_FIELD_ROUTE_QUERIES];
    if (field >= VF_FIELD_SITES && field <= VF_FIELD_SIZES) return site_count(parts);
    if (strcmp(subject, "agent") == 0)
        return (uint64_t)agent_count(parts) * vf_elements_each(parts, field);
    return *subject ? ANY_COUNT : 1;
}

static bool has_due_counts(const vf_parts *parts)
{
    for (vf_field field = 0; field < VF_FIELD_COUNT; field++) {
        const bool is_needed =
            field == VF_FIELD_EDIT_COSTS || field == VF_FIELD_ROUTES || field == VF_FIELD_WAYPOINTS;
        if (!parts->elements[field] && !is_needed) continue;
        const uint64_t due = due_count(parts, field);
        if (due != ANY_COUNT && due != parts->counts[field]) return false;
    }
    return true;
}

static bool has_sound_elements(const vf_parts *parts)
{
    const vf_stored_name *names = parts->elements[VF_FIELD_NAMES];
    for (size_t i = 0; i < parts->counts[VF_FIELD_NAMES]; i++)
        if (names[i].kind > VF_NAME_TEAM || names[i].text[VF_MAX_NAME_LENGTH]) return false;

    const vf_stored_move *moves = parts->elements[VF_FIELD_SITE_MOVES];
    for (size_t i = 0; i < parts->counts[VF_FIELD_SITE_MOVES]; i++)
        if (moves[i].id >= site_count(parts)) return false;

    const vf_stored_route *routes = parts->elements[VF_FIELD_ROUTES];
    for (uint32_t i = 0, first = 0; i < parts->counts[VF_FIELD_ROUTES]; first += routes[i++].count)
        if (routes[i].first != first || ((routes[i].has_regions || routes[i].has_links) &&
                                         !parts->elements[VF_FIELD_WAYPOINT_IDS]))
            return false;

    const vf_stored_frame *frame = parts->elements[VF_FIELD_FRAME];
    return !frame ||
           (frame->simd <= VF_SIMD_AVX512 && !frame->backend_name[sizeof frame->backend_name - 1]);
}

static bool suits_its_kind(uint32_t kind, const vf_parts *parts)
{
    const vf_stored_query *query = parts->elements[VF_FIELD_QUERY];
    const bool is_nearby = kind == VF_CALL_NEAREST || kind == VF_CALL_WITHIN;
    if (is_nearby != (query != NULL) ||
        (kind == VF_CALL_STEP_CROWD) != (parts->elements[VF_FIELD_STEP] != NULL))
        return false;
    const uint32_t agents = agent_count(parts);
    const bool has_agents = parts->counts[VF_FIELD_AGENTS] == agents;
    if (query)
        return query->relation <= VF_ENEMIES && query->k <= VF_MAX_NEAREST &&
               (query->k > 0) == (kind == VF_CALL_NEAREST) &&
               (has_agents || query->relation != VF_UNRELATED);
    switch (kind) {
    case VF_CALL_STEP_CROWD:
        return has_agents && parts->counts[VF_FIELD_VELOCITIES] == agents &&
               parts->counts[VF_FIELD_MOVED] == agents &&
               parts->counts[VF_FIELD_OBJECTS] <= VF_MAX_CROWD_FLOODS;
    case VF_CALL_EDIT_FLOOD: return parts->counts[VF_FIELD_FLOOD_SITES] == 1;
    case VF_RECORD_FRAME: return parts->elements[VF_FIELD_FRAME];
    case VF_RECORD_DIAGRAM:
        return parts->elements[VF_FIELD_DIAGRAM] && !parts->elements[VF_FIELD_SITE_COUNT];
    case VF_RECORD_MAP:
        return parts->elements[VF_FIELD_MAP] &&
               (parts->elements[VF_FIELD_GROUND] || parts->elements[VF_FIELD_WALLS]);
    case VF_RECORD_FLOOD:
        return parts->elements[VF_FIELD_FLOOD] && parts->counts[VF_FIELD_OBJECTS] == 1;
    default:
        return kind < VF_CALL_KIND_COUNT || (kind > VF_RECORD_FRAME && kind < VF_RECORD_KIND_END);
    }
}

bool vf_is_sound(const vf_record_header *record)
{
    vf_parts parts;
    return record->backend <= VF_BACKEND_OPENCL && record->seconds >= 0 &&
           isfinite(record->seconds) && find_parts(record, &parts) && has_due_counts(&parts) &&
           has_sound_elements(&parts) && suits_its_kind(record->kind, &parts);
}

// The public structs take the arrays that a call writes, so their pointers are not const.
static void *array_of(const vf_parts *parts, vf_field field)
{
    return (void *)parts->elements[field];
}

static vf_column column_of(const vf_parts *parts, vf_field field)
{
    return (vf_column){parts->elements[field], vf_field_layouts[field].size, 0};
}

static vf_crowd crowd_in(const vf_parts *parts, const vf_stored_step *step)
{
    return (vf_crowd){.count = step->count,
                      .positions = {array_of(parts, VF_FIELD_AGENTS), 0},
                      .velocities = {array_of(parts, VF_FIELD_VELOCITIES), 0},
                      .radii = {array_of(parts, VF_FIELD_RADII), 0},
                      .speeds = {array_of(parts, VF_FIELD_SPEEDS), 0},
                      .radius = step->radius,
                      .speed = step->speed,
                      .wanted = {array_of(parts, VF_FIELD_WANTED), 0},
                      .goals = {array_of(parts, VF_FIELD_GOALS), 0},
                      .active = column_of(parts, VF_FIELD_ACTIVE),
                      .holding = column_of(parts, VF_FIELD_HOLDING),
                      .flood_ids = column_of(parts, VF_FIELD_FLOOD_IDS)};
}

static vf_exchange exchange_in(const vf_parts *parts)
{
    const vf_stored_query *stored = parts->elements[VF_FIELD_QUERY];
    vf_query query =
        vf_query_from((vf_points){parts->elements[VF_FIELD_AGENTS], agent_count(parts), 0});
    if (stored) {
        query.relation = (vf_relation)stored->relation;
        query.reach = stored->reach < VF_MAX_REACH ? stored->reach : INFINITY;
        query.teams = stored->teams;
        query.agent_teams = column_of(parts, VF_FIELD_AGENT_TEAMS);
        query.skips = column_of(parts, VF_FIELD_SKIPS);
        query.reaches.first = parts->elements[VF_FIELD_REACHES];
    }
    return (vf_exchange){query,
                         stored ? stored->k : 0,
                         {array_of(parts, VF_FIELD_REGIONS), array_of(parts, VF_FIELD_DISTANCES),
                          stored ? NULL : array_of(parts, VF_FIELD_BORDERS)}};
}

vf_recorded_call vf_call_in(const vf_record_header *record)
{
    const vf_parts parts = vf_parts_of(record);
    const vf_stored_step *step = parts.elements[VF_FIELD_STEP];
    vf_recorded_call call = {(vf_call_kind)record->kind, (vf_backend)record->backend,
                             record->seconds, record->object, .count = agent_count(&parts)};
    switch (call.kind) {
    case VF_CALL_SET_SITES: call.count = site_count(&parts); break;
    case VF_CALL_EDIT_MAP: call.count = parts.counts[VF_FIELD_EDITS]; break;
    case VF_CALL_FIND_ROUTES: call.count = parts.counts[VF_FIELD_ROUTES]; break;
    case VF_CALL_LOCATE:
    case VF_CALL_NEAREST:
    case VF_CALL_WITHIN:
        call.exchange = exchange_in(&parts);
        if (parts.counts[VF_FIELD_OBJECTS] > 0)
            call.map = *(const uint32_t *)parts.elements[VF_FIELD_OBJECTS];
        call.counts = parts.elements[VF_FIELD_COUNTS];
        call.within = call.counts ? parts.elements[VF_FIELD_WITHIN] : NULL;
        call.pairs = parts.elements[VF_FIELD_PAIRS];
        call.pair_count = parts.counts[VF_FIELD_PAIRS];
        break;
    case VF_CALL_FLOOD_LOCATE:
        call.exchange.query = exchange_in(&parts).query;
        call.flow = (vf_flood_fields){
            array_of(&parts, VF_FIELD_REGIONS), array_of(&parts, VF_FIELD_COSTS),
            array_of(&parts, VF_FIELD_DIRECTIONS), array_of(&parts, VF_FIELD_LINKS)};
        break;
    case VF_CALL_STEP_CROWD:
        call.crowd = crowd_in(&parts, step);
        call.time = step->time;
        call.step = step->seconds;
        call.moved = parts.elements[VF_FIELD_MOVED];
        break;
    default: call.count = parts.counts[VF_FIELD_FLOOD_SITES];
    }
    return call;
}

vf_route vf_route_in(const vf_record_header *record, size_t index, vf_route_query *query)
{
    const vf_parts parts = vf_parts_of(record);
    if (index >= parts.counts[VF_FIELD_ROUTES]) return (vf_route){0};
    const vf_stored_route_query asked =
        ((const vf_stored_route_query *)parts.elements[VF_FIELD_ROUTE_QUERIES])[index];
    const vf_stored_route route = ((const vf_stored_route *)parts.elements[VF_FIELD_ROUTES])[index];
    const vf_point *points = parts.elements[VF_FIELD_WAYPOINTS];
    const uint32_t *ids = parts.elements[VF_FIELD_WAYPOINT_IDS];
    if (query)
        *query = (vf_route_query){asked.from,
                                  asked.to,
                                  asked.from_region,
                                  asked.to_region,
                                  (vf_route_kind)asked.kind,
                                  asked.clearance,
                                  asked.caution,
                                  asked.stretch,
                                  asked.seed,
                                  asked.team,
                                  asked.snap,
                                  asked.approach,
                                  true};
    return (vf_route){(vf_outcome)route.outcome,
                      route.count,
                      route.count > 0 ? points + route.first : NULL,
                      route.has_regions ? ids + route.first : NULL,
                      route.has_links ? ids + route.first : NULL,
                      route.length,
                      route.cost,
                      route.clearance};
}
