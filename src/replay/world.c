// Every flood here is double-buffered, so that a run of changes costs one update at its end.
#include "replay/world.h"

#include "diagram/diagram.h"
#include "flood/records.h"
#include "map/records.h"
#include "record/names.h"

typedef struct object {
    vf_recorded_object lent;
    uint32_t kind;
    bool is_stale; ///< It has changes for vf_replay_finish.

    const vf_record_header *sites; ///< The last record that set a diagram's.
    vf_buffer positions; ///< Theirs, once some have moved. Until then they are a record's.

    vf_buffer placed;

    uint32_t map_id;
    vf_stored_flood options;
    vf_array stored_sites;
    vf_buffer lent_sites;
} object;

static object *object_at(const vf_replay *replay, size_t index)
{
    return (object *)replay->objects.buffer.data + index;
}

static object *find(const vf_replay *replay, uint32_t id)
{
    for (size_t i = 0; i < replay->objects.count; i++)
        if (object_at(replay, i)->lent.id == id) return object_at(replay, i);
    return NULL;
}

static vf_status require(const vf_replay *replay, uint32_t id, uint32_t kind, object **found)
{
    *found = find(replay, id);
    if (*found && (*found)->kind == kind) return VF_OK;
    return VF_FAIL(&replay->context->host, VF_ERROR_ARGUMENT,
                   "the recording is damaged: it uses an object %u that it does not have", id);
}

static void remove_at(vf_replay *replay, size_t index)
{
    const vf_host *host = &replay->context->host;
    object *gone = object_at(replay, index);
    vf_diagram_destroy(gone->lent.diagram);
    vf_flood_destroy(gone->lent.flood);
    if (gone->kind == VF_RECORD_MAP) vf_map_destroy(gone->lent.map);
    vf_buffer_release(host, &gone->positions);
    vf_buffer_release(host, &gone->placed);
    vf_buffer_release(host, &gone->stored_sites.buffer);
    vf_buffer_release(host, &gone->lent_sites);
    memmove(gone, gone + 1, (--replay->objects.count - index) * sizeof *gone);
}

// A map's floods come after it, and go first.
static void destroy(vf_replay *replay, uint32_t id)
{
    for (size_t i = replay->objects.count; i-- > 0;) {
        const object *each = object_at(replay, i);
        if (each->lent.id == id || (each->kind == VF_RECORD_FLOOD && each->map_id == id))
            remove_at(replay, i);
    }
}

void vf_replay_clear(vf_replay *replay)
{
    while (replay->objects.count > 0) remove_at(replay, replay->objects.count - 1);
}

void vf_replay_release(vf_replay *replay)
{
    const vf_host *host = &replay->context->host;
    vf_replay_clear(replay);
    vf_buffer_release(host, &replay->lent_names);
    vf_buffer_release(host, &replay->lent_objects);
    vf_buffer_release(host, &replay->scratch);
    vf_buffer_release(host, &replay->names.buffer);
    vf_buffer_release(host, &replay->objects.buffer);
}

static vf_status edit_map(vf_replay *replay, vf_map *map, const vf_parts *parts, vf_field field)
{
    const size_t count = parts->counts[field];
    VF_TRY(vf_buffer_reserve(&replay->context->host, &replay->scratch, count, sizeof(vf_edit)));
    vf_edit *edits = replay->scratch.data;
    const float *costs = field == VF_FIELD_EDITS ? parts->elements[VF_FIELD_EDIT_COSTS] : NULL;
    for (size_t i = 0; i < count; i++) {
        edits[i] = vf_edit_from_stored((const vf_stored_edit *)parts->elements[field] + i);
        edits[i].costs = costs;
        if (costs) costs += vf_list_length(parts, VF_FIELD_EDIT_COSTS, i);
    }
    for (size_t i = 0; i < replay->objects.count; i++)
        object_at(replay, i)->is_stale |= object_at(replay, i)->lent.map == map;
    return vf_map_edit(map, edits, count);
}

static vf_status give_sites(const vf_host *host, object *flood, const vf_stored_flood_site *stored,
                            uint32_t count)
{
    VF_TRY(vf_buffer_reserve(host, &flood->lent_sites, count, sizeof(vf_flood_site)));
    const vf_flood_site stand_in = {.position = flood->lent.shape.origin};
    vf_flood_site *sites = flood->lent_sites.data;
    for (uint32_t id = 0; id < count; id++)
        sites[id] = stored[id].is_active ? stored[id].site : stand_in;
    VF_TRY(vf_flood_set_sites(flood->lent.flood, sites, count));
    for (uint32_t id = 0; id < count; id++)
        if (!stored[id].is_active) VF_TRY(vf_flood_remove(flood->lent.flood, id));
    return VF_OK;
}

static vf_status set_flood_sites(const vf_host *host, object *flood, const vf_parts *parts)
{
    const uint32_t count = parts->counts[VF_FIELD_FLOOD_SITES];
    flood->stored_sites.count = 0;
    vf_stored_flood_site *kept = vf_array_append(host, &flood->stored_sites, count, sizeof *kept);
    if (!kept) return VF_ERROR_MEMORY;
    if (count > 0) memcpy(kept, parts->elements[VF_FIELD_FLOOD_SITES], count * sizeof *kept);
    return give_sites(host, flood, kept, count);
}

// Floods a buffer from the map and the sites as they were when the game submitted it.
static vf_status fill_buffer(vf_replay *replay, const vf_record_header *record,
                             const vf_parts *parts)
{
    const vf_host *host = &replay->context->host;
    object *flood;
    VF_TRY(require(replay, record->object, VF_RECORD_FLOOD, &flood));
    VF_TRY(vf_buffer_reserve(host, &replay->scratch, vf_cell_count(&flood->lent.map->cells),
                             sizeof(float)));
    VF_TRY(vf_map_read(flood->lent.map, NULL, replay->scratch.data));
    VF_TRY(give_sites(host, flood, parts->elements[VF_FIELD_FLOOD_SITES],
                      parts->counts[VF_FIELD_FLOOD_SITES]));
    flood->is_stale = true;

    vf_map_options options = flood->lent.shape;
    options.costs = replay->scratch.data;
    vf_map *earlier;
    VF_TRY(vf_create_private_map(replay->context, &options, &earlier));
    vf_status status = edit_map(replay, earlier, parts, VF_FIELD_EDITS);
    if (status == VF_OK) status = vf_flood_submit_from(flood->lent.flood, earlier);
    vf_map_destroy(earlier);
    VF_TRY(status);
    if (record->kind == VF_RECORD_SHOWN_BUFFER) VF_TRY(vf_flood_swap(flood->lent.flood));
    return give_sites(host, flood, flood->stored_sites.buffer.data, flood->stored_sites.count);
}

static vf_status edit_flood(const vf_host *host, object *flood, vf_stored_flood_site site)
{
    VF_TRY(site.is_active ? vf_flood_insert(flood->lent.flood, &site.site, &site.id)
                          : vf_flood_remove(flood->lent.flood, site.id));
    for (vf_array *sites = &flood->stored_sites; sites->count <= site.id;) {
        vf_stored_flood_site *skipped = vf_array_append(host, sites, 1, sizeof site);
        if (!skipped) return VF_ERROR_MEMORY;
        skipped->id = sites->count - 1;
    }
    ((vf_stored_flood_site *)flood->stored_sites.buffer.data)[site.id] = site;
    return VF_OK;
}

static vf_status set_sites(const vf_host *host, object *diagram, const vf_record_header *record,
                           const vf_parts *parts)
{
    const uint32_t *count = parts->elements[VF_FIELD_SITE_COUNT];
    vf_points *sites = &diagram->lent.sites;
    diagram->sites = record;
    if (!count) {
        *sites = (vf_points){parts->elements[VF_FIELD_SITES], parts->counts[VF_FIELD_SITES], 0};
        return VF_OK;
    }
    if (*count != sites->count || *count == 0)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "the recording is damaged: it moves sites that it does not have");
    if (sites->xy != diagram->positions.data) {
        VF_TRY(vf_buffer_reserve(host, &diagram->positions, *count, sizeof(vf_point)));
        sites->xy = memcpy(diagram->positions.data, sites->xy, *count * sizeof(vf_point));
    }
    const vf_stored_move *moves = parts->elements[VF_FIELD_SITE_MOVES];
    for (size_t i = 0; i < parts->counts[VF_FIELD_SITE_MOVES]; i++)
        ((vf_point *)diagram->positions.data)[moves[i].id] = moves[i].position;
    return VF_OK;
}

static vf_status unpack_walls(vf_replay *replay, const uint32_t *words, vf_map_options *options)
{
    VF_TRY(vf_buffer_reserve(&replay->context->host, &replay->scratch,
                             (size_t)options->width * options->height, 1));
    uint8_t *walls = replay->scratch.data;
    options->walls = walls;
    for (uint32_t y = 0; y < options->height && options->width > 0;
         y++, words += vf_words_in_row(options->width))
        for (uint32_t x = 0; x < options->width; x++) *walls++ = words[x / 32] >> x % 32 & 1;
    return VF_OK;
}

static vf_status build_map(vf_replay *replay, object *made, const vf_parts *parts)
{
    const vf_stored_map *shape = parts->elements[VF_FIELD_MAP];
    made->lent.shape =
        (vf_map_options){shape->width, shape->height, shape->origin, .cell_size = shape->cell_size};
    vf_map_options options = made->lent.shape;
    options.costs = parts->elements[VF_FIELD_GROUND];
    if (!options.costs) VF_TRY(unpack_walls(replay, parts->elements[VF_FIELD_WALLS], &options));
    VF_TRY(vf_create_private_map(replay->context, &options, &made->lent.map));
    return edit_map(replay, made->lent.map, parts, VF_FIELD_PLACED);
}

static vf_status build_flood(vf_replay *replay, object *made, const vf_parts *parts)
{
    const vf_stored_flood stored = *(const vf_stored_flood *)parts->elements[VF_FIELD_FLOOD];
    vf_flood_options options = {stored.radius, stored.team, stored.reach, true, true};
    object *map;
    made->map_id = *(const uint32_t *)parts->elements[VF_FIELD_OBJECTS];
    VF_TRY(require(replay, made->map_id, VF_RECORD_MAP, &map));
    made->options = stored;
    made->lent.map = map->lent.map;
    made->lent.shape = map->lent.shape;
    made->lent.flood_options = options;
    made->lent.flood_options.is_double_buffered = stored.is_double_buffered;
    VF_TRY(vf_flood_create(map->lent.map, &options, &made->lent.flood));
    return set_flood_sites(&replay->context->host, made, parts);
}

// An object that is there already has come through the frames before, and is up to date.
static vf_status build(vf_replay *replay, const vf_record_header *record, const vf_parts *parts)
{
    replay->has_just_built = !find(replay, record->object);
    if (!replay->has_just_built) return VF_OK;
    object *made = vf_array_append(&replay->context->host, &replay->objects, 1, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    *made = (object){{.id = record->object}, record->kind, .is_stale = true};
    if (record->kind == VF_RECORD_MAP) return build_map(replay, made, parts);
    if (record->kind == VF_RECORD_FLOOD) return build_flood(replay, made, parts);
    VF_TRY(set_sites(&replay->context->host, made, record, parts));
    made->lent.options = *(const vf_diagram_options *)parts->elements[VF_FIELD_DIAGRAM];
    return vf_create_private_diagram(replay->context, &made->lent.options, &made->lent.diagram);
}

static vf_status put_names(vf_replay *replay, const vf_parts *parts)
{
    const vf_stored_name *names = parts->elements[VF_FIELD_NAMES];
    bool has_changed;
    for (size_t i = 0; i < parts->counts[VF_FIELD_NAMES]; i++)
        VF_TRY(vf_put_name(&replay->context->host, &replay->names, &names[i], &has_changed));
    return VF_OK;
}

static vf_status change(vf_replay *replay, const vf_record_header *record, const vf_parts *parts)
{
    const vf_host *host = &replay->context->host;
    const uint32_t kind = record->kind == VF_CALL_SET_SITES  ? VF_RECORD_DIAGRAM
                          : record->kind == VF_CALL_EDIT_MAP ? VF_RECORD_MAP
                                                             : VF_RECORD_FLOOD;
    object *changed;
    VF_TRY(require(replay, record->object, kind, &changed));
    changed->is_stale = true;
    switch (record->kind) {
    case VF_CALL_SET_SITES: return set_sites(host, changed, record, parts);
    case VF_CALL_EDIT_MAP: return edit_map(replay, changed->lent.map, parts, VF_FIELD_EDITS);
    case VF_CALL_SET_FLOOD_SITES: return set_flood_sites(host, changed, parts);
    case VF_CALL_SUBMIT_FLOOD: return vf_flood_submit(changed->lent.flood);
    case VF_CALL_SWAP_FLOOD: return vf_flood_swap(changed->lent.flood);
    default:
        return edit_flood(host, changed,
                          *(const vf_stored_flood_site *)parts->elements[VF_FIELD_FLOOD_SITES]);
    }
}

vf_status vf_replay_record(vf_replay *replay, const vf_record_header *record)
{
    if (record->kind <= VF_RECORD_FRAME && !vf_is_change(record->kind)) return VF_OK;
    const vf_parts parts = vf_parts_of(record);
    switch (record->kind) {
    case VF_RECORD_KEYFRAME: replay->names.count = 0; return put_names(replay, &parts);
    case VF_RECORD_NAMES: return put_names(replay, &parts);
    case VF_RECORD_DIAGRAM:
    case VF_RECORD_MAP:
    case VF_RECORD_FLOOD: return build(replay, record, &parts);
    case VF_RECORD_SHOWN_BUFFER:
    case VF_RECORD_SUBMITTED_BUFFER:
        return replay->has_just_built ? fill_buffer(replay, record, &parts) : VF_OK;
    case VF_RECORD_DESTRUCTION: destroy(replay, record->object); return VF_OK;
    default: return change(replay, record, &parts);
    }
}

static vf_status finish_diagram(object *diagram)
{
    const vf_parts parts = vf_parts_of(diagram->sites);
    vf_recorded_object *lent = &diagram->lent;
    lent->roster = (vf_roster){{parts.elements[VF_FIELD_TEAMS], 1, 0},
                               {parts.elements[VF_FIELD_SITES_ACTIVE], 1, 0},
                               {parts.elements[VF_FIELD_SITE_RADII], 0},
                               {parts.elements[VF_FIELD_SIZES], 0}};
    return vf_diagram_set_units(lent->diagram, lent->sites, &lent->roster);
}

static vf_status finish_map(const vf_host *host, object *map)
{
    const size_t count = vf_placed_count(map->lent.map);
    VF_TRY(vf_buffer_reserve(host, &map->placed, count, sizeof(vf_edit)));
    for (size_t i = 0; i < count; i++)
        ((vf_edit *)map->placed.data)[i] = vf_placed_at(map->lent.map, i);
    map->lent.placed = map->placed.data;
    map->lent.placed_count = count;
    return VF_OK;
}

static vf_status finish_flood(const vf_host *host, object *flood)
{
    const vf_stored_flood_site *stored = flood->stored_sites.buffer.data;
    const size_t count = flood->stored_sites.count;
    VF_TRY(vf_buffer_reserve(host, &flood->lent_sites, count, sizeof(vf_flood_site)));
    for (size_t id = 0; id < count; id++)
        ((vf_flood_site *)flood->lent_sites.data)[id] =
            stored[id].is_active ? stored[id].site : (vf_flood_site){.position = {NAN, NAN}};
    flood->lent.flood_sites = flood->lent_sites.data;
    flood->lent.flood_site_count = count;
    if (flood->options.is_double_buffered) return VF_OK;
    VF_TRY(vf_flood_submit(flood->lent.flood));
    return vf_flood_swap(flood->lent.flood);
}

static vf_status lend_crowd(vf_replay *replay, const vf_record_header *step, vf_crowd *crowd)
{
    const vf_parts parts = vf_parts_of(step);
    const uint32_t *ids = parts.elements[VF_FIELD_OBJECTS];
    *crowd = vf_call_in(step).crowd;
    object *found;
    if (step->object) {
        VF_TRY(require(replay, step->object, VF_RECORD_MAP, &found));
        crowd->map = found->lent.map;
    }
    crowd->floods = replay->lent_floods;
    for (; crowd->flood_count < parts.counts[VF_FIELD_OBJECTS]; crowd->flood_count++) {
        VF_TRY(require(replay, ids[crowd->flood_count], VF_RECORD_FLOOD, &found));
        replay->lent_floods[crowd->flood_count] = found->lent.flood;
    }
    return VF_OK;
}

vf_status vf_replay_finish(vf_replay *replay, const vf_record_header *next,
                           vf_recorded_world *world)
{
    const vf_host *host = &replay->context->host;
    const size_t count = replay->objects.count, name_count = replay->names.count;
    VF_TRY(vf_buffer_reserve(host, &replay->lent_objects, count, sizeof(vf_recorded_object)));
    VF_TRY(vf_buffer_reserve(host, &replay->lent_names, name_count, sizeof(vf_recorded_name)));
    for (size_t i = 0; i < count; i++) {
        object *each = object_at(replay, i);
        if (each->is_stale) {
            VF_TRY(each->kind == VF_RECORD_DIAGRAM ? finish_diagram(each)
                   : each->kind == VF_RECORD_MAP   ? finish_map(host, each)
                                                   : finish_flood(host, each));
            each->is_stale = false;
            each->lent.revision = ++replay->revision;
        }
        ((vf_recorded_object *)replay->lent_objects.data)[i] = each->lent;
    }
    const vf_stored_name *names = replay->names.buffer.data;
    for (size_t i = 0; i < name_count; i++)
        ((vf_recorded_name *)replay->lent_names.data)[i] =
            (vf_recorded_name){(vf_name_kind)names[i].kind, names[i].id, names[i].text};

    vf_crowd crowd = {0};
    if (next->kind == VF_CALL_STEP_CROWD) VF_TRY(lend_crowd(replay, next, &crowd));
    *world = (vf_recorded_world){replay->lent_objects.data, count, replay->lent_names.data,
                                 name_count, crowd};
    return VF_OK;
}

uint32_t vf_describe_replayed(const vf_replay *replay, uint32_t id, vf_draft *draft)
{
    const object *found = find(replay, id);
    vf_draft_init(draft, VF_RECORD_FLOOD, id);
    if (!found) return 0;
    if (found->kind == VF_RECORD_DIAGRAM) {
        vf_describe_diagram(&found->lent.diagram->tracked, draft);
    } else if (found->kind == VF_RECORD_MAP) {
        vf_add_map(draft, found->lent.map, true);
    } else {
        vf_add_array(draft, VF_FIELD_FLOOD, &found->options, 1);
        vf_add_array(draft, VF_FIELD_FLOOD_SITES, found->stored_sites.buffer.data,
                     found->stored_sites.count);
    }
    return found->map_id;
}

vf_status vf_describe_shown_cells(vf_replay *replay, uint32_t id, vf_draft *draft)
{
    const object *found = find(replay, id);
    vf_draft_init(draft, VF_CALL_FLOOD_LOCATE, id);
    if (!found || !found->options.is_double_buffered) return VF_OK;

    const size_t count = vf_cell_count(&found->lent.map->cells);
    VF_TRY(vf_buffer_reserve(&replay->context->host, &replay->scratch, count,
                             sizeof(vf_point) + sizeof(float) + 2 * sizeof(uint32_t)));
    vf_flood_fields cells = {.directions = replay->scratch.data};
    cells.costs = (float *)(cells.directions + count);
    cells.regions = (uint32_t *)(cells.costs + count);
    cells.links = cells.regions + count;
    vf_add_array(draft, VF_FIELD_REGIONS, cells.regions, count);
    vf_add_array(draft, VF_FIELD_COSTS, cells.costs, count);
    vf_add_array(draft, VF_FIELD_DIRECTIONS, cells.directions, count);
    vf_add_array(draft, VF_FIELD_LINKS, cells.links, count);
    return vf_flood_read(found->lent.flood, NULL, &cells);
}
