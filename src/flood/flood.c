// A flood keeps its sites, notes what changes on its map, and hands both to a flow field. A
// double-buffered one has two fields, and updates the hidden one on a thread of its own.
#include "backend/dispatch.h"
#include "base/input.h"
#include "base/numbers.h"
#include "flood/records.h"

#include <stdatomic.h>

enum {
    READS_PER_RANGE = 8192
};

struct vf_flood {
    vf_tracked tracked;
    vf_map_observer observer;
    vf_map *map;
    const vf_host *host;
    vf_flood_options options;
    vf_flow_field fields[2], *shown, *hidden; ///< The last two are the same with one buffer.

    // What has changed since the last update began.
    vf_array sources; ///< All of them, of which some have changed.
    vf_array dirty;
    bool has_new_sites;

    vf_device_copy on_device; ///< The aims that crowds follow there.
    vf_cell_rect stale;

    vf_thread thread;
    bool is_submitted, has_thread;
    atomic_bool is_ready;
};

vf_flood_options vf_flood_options_default(void)
{
    return (vf_flood_options){.reach = INFINITY, .allows_zeros = true};
}

static vf_source *source_at(const vf_flood *flood, size_t id)
{
    return (vf_source *)flood->sources.buffer.data + id;
}

static vf_flood *flood_of(vf_map_observer *observer)
{
    return (vf_flood *)((char *)observer - offsetof(vf_flood, observer));
}

static void describe(const vf_tracked *tracked, vf_draft *draft)
{
    const vf_flood *flood = (const vf_flood *)tracked;
    const vf_flood_options options = flood->options;
    draft->kind = VF_RECORD_FLOOD;
    draft->own.flood =
        (vf_stored_flood){options.radius, options.team, options.reach, options.is_double_buffered};
    draft->other_object = atomic_load(&flood->map->tracked.id);
    vf_add_own(draft, VF_FIELD_FLOOD);
    vf_add_own(draft, VF_FIELD_OBJECTS);
    vf_add_flood_sites(draft, flood->sources.buffer.data, flood->sources.count);
}

static vf_cell_rect with_rects(vf_cell_rect cells, const vf_array *rects)
{
    for (uint32_t i = 0; i < rects->count; i++)
        cells = vf_cell_rect_union(cells, ((const vf_cell_rect *)rects->buffer.data)[i]);
    return cells;
}

static bool describe_buffer(const vf_tracked *tracked, vf_draft *draft)
{
    const vf_flood *flood = (const vf_flood *)tracked;
    const bool is_shown = draft->kind == VF_RECORD_SHOWN_BUFFER;
    if (!is_shown && !flood->is_submitted) return false;
    vf_cell_rect changed = with_rects(vf_no_cells(), &flood->dirty);
    if (is_shown && flood->is_submitted) changed = with_rects(changed, &flood->hidden->dirty);
    vf_add_flood_buffer(draft, is_shown ? flood->shown : flood->hidden, changed);
    return true;
}

static bool begin_call(vf_draft *draft, const vf_flood *flood, vf_call_kind kind)
{
    return vf_begin_call(draft, flood->host, kind, vf_tracked_flood(flood));
}

static void mark_dirty(vf_flood *flood, vf_cell_rect cells)
{
    if (flood->dirty.count == flood->dirty.capacity) {
        flood->dirty.count = 0;
        cells = flood->map->cells.whole;
    }
    ((vf_cell_rect *)flood->dirty.buffer.data)[flood->dirty.count++] = cells;
}

// Gives the hidden field all that its update reads, so that the map and the sites may then change.
static void hand_over(vf_flood *flood)
{
    vf_flow_field *field = flood->hidden;
    const vf_array spare = field->dirty;
    field->dirty = flood->dirty;
    flood->dirty = spare;
    flood->dirty.count = 0;
    field->has_new_sites = flood->has_new_sites;
    flood->has_new_sites = false;

    field->source_count = flood->sources.count;
    for (uint32_t id = 0; id < field->source_count; id++) {
        vf_source *source = source_at(flood, id);
        if (source->has_changed)
            *vf_source_of(field, id) = *source;
        else if (field != flood->shown) // The shown field knows what each site last saw.
            *vf_source_of(field, id) = *vf_source_of(flood->shown, id);
        source->has_changed = false;
    }
    vf_link_table_fill(&field->links, flood->map, flood->options.radius, flood->options.team);
}

// Follows a change to the shown field.
static void outdate_device_copy(vf_flood *flood)
{
    const vf_cell_rect changed = vf_changed_aims(flood->shown);
    if (vf_cell_rect_is_empty(changed)) return;
    const bool was_current = atomic_exchange(&flood->on_device.is_current, false);
    flood->stale = was_current ? changed : vf_cell_rect_union(flood->stale, changed);
}

static void update_unless_buffered(vf_flood *flood, const vf_host *threads)
{
    if (flood->options.is_double_buffered) return;
    hand_over(flood);
    vf_update_field(flood->shown, threads);
    outdate_device_copy(flood);
}

static vf_status reserve_for_edit(vf_map_observer *self, const vf_change_bound *bound)
{
    vf_flood *flood = flood_of(self);
    if (flood->options.is_double_buffered) return VF_OK;
    return vf_link_table_reserve(flood->host, &flood->shown->links, bound->link_count);
}

static void follow_edit(vf_map_observer *self, const vf_host *threads)
{
    vf_flood *flood = flood_of(self);
    const vf_cell_rect *changes = flood->map->changes.buffer.data;
    for (uint32_t i = 0; i < flood->map->changes.count; i++) mark_dirty(flood, changes[i]);
    update_unless_buffered(flood, threads);
}

static vf_status check_options(const vf_map *map, const vf_flood_options *options)
{
    const vf_host *host = &map->context->host;
    if (!(options->radius >= 0 && vf_radius_of(&map->cells, options->radius) <= VF_MAX_UNIT_RADIUS))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the radius is %g cells, not from 0 to %g",
                       options->radius / map->cells.transform.scale, VF_MAX_UNIT_RADIUS);
    if (options->team >= VF_MAX_TEAMS)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the team is %u, but must be below %u",
                       options->team, VF_MAX_TEAMS);
    if (!(options->reach >= 0))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the reach is %g, but must be 0 or more",
                       options->reach);
    return vf_check_zero(host, "reach", options->reach, options->allows_zeros,
                         "vf_flood_options_default");
}

static vf_status set_up(vf_flood *flood)
{
    flood->shown = &flood->fields[0];
    flood->hidden = &flood->fields[flood->options.is_double_buffered];
    for (vf_flow_field *field = flood->shown; field <= flood->hidden; field++)
        VF_TRY(vf_field_create(flood->map, &flood->options, field));
    flood->shown->dirty.count = 0;
    VF_TRY(vf_array_reserve(flood->host, &flood->dirty, flood->shown->dirty.capacity,
                            sizeof(vf_cell_rect)));

    vf_mutex_lock(&flood->map->lock);
    const vf_status status = vf_add_observer(flood->map, &flood->observer);
    vf_mutex_unlock(&flood->map->lock);
    return status;
}

vf_status vf_flood_create(vf_map *map, const vf_flood_options *options, vf_flood **flood)
{
    if (flood) *flood = NULL;
    if (!map) return VF_FAIL_NULL("map");
    const vf_host *host = &map->context->host;
    if (!flood) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the flood is NULL");
    const vf_flood_options chosen = options ? *options : vf_flood_options_default();
    VF_TRY(check_options(map, &chosen));

    vf_flood *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->tracked.describe = map->tracked.describe ? describe : NULL;
    made->tracked.describe_buffer = chosen.is_double_buffered ? describe_buffer : NULL;
    made->tracked.map = &map->tracked;
    made->observer = (vf_map_observer){reserve_for_edit, follow_edit, NULL};
    made->map = map;
    made->host = host;
    made->options = chosen;
    made->stale = map->cells.whole;
    const vf_status status = set_up(made);
    if (status == VF_OK)
        *flood = made;
    else
        vf_flood_destroy(made);
    return status;
}

void vf_flood_destroy(vf_flood *flood)
{
    if (!flood) return;

    vf_untrack(flood->host, &flood->tracked);
    if (flood->has_thread) vf_thread_join(&flood->thread);
    vf_mutex_lock(&flood->map->lock);
    vf_remove_observer(flood->map, &flood->observer);
    vf_mutex_unlock(&flood->map->lock);
    for (size_t i = 0; i < VF_COUNT_OF(flood->fields); i++)
        vf_field_release(flood->host, &flood->fields[i], flood->options.is_double_buffered);
    vf_release_device_copy(flood->map->context, &flood->on_device);
    vf_buffer_release(flood->host, &flood->dirty.buffer);
    vf_buffer_release(flood->host, &flood->sources.buffer);
    vf_release(flood->host, flood, sizeof *flood);
}

static vf_status reserve_sources(vf_flood *flood, size_t count)
{
    VF_TRY(vf_array_reserve(flood->host, &flood->sources, count + 1, sizeof(vf_source)));
    if (flood->options.is_double_buffered) return VF_OK;
    return vf_buffer_reserve(flood->host, &flood->shown->sources, count + 1, sizeof(vf_source));
}

vf_status vf_flood_set_sites(vf_flood *flood, const vf_flood_site *sites, size_t count)
{
    if (!flood) return VF_FAIL_NULL("flood");
    const vf_host *host = flood->host;
    if (count > VF_MAX_SITES)
        return VF_FAIL(host, VF_ERROR_LIMIT, "%zu sites are more than the limit of %u", count,
                       VF_MAX_SITES);
    if (count > 0 && !sites)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "there are %zu sites, but they are NULL", count);
    for (size_t id = 0; id < count; id++)
        VF_TRY(vf_place_site(host, flood->shown, &sites[id], id, &(vf_source){0}));
    vf_draft draft;
    begin_call(&draft, flood, VF_CALL_SET_FLOOD_SITES);
    if (reserve_sources(flood, count) != VF_OK) return vf_end_call(&draft, VF_ERROR_MEMORY);

    for (size_t id = 0; id < count; id++)
        vf_place_site(host, flood->shown, &sites[id], id, source_at(flood, id));
    flood->sources.count = (uint32_t)count;
    flood->has_new_sites = true;
    update_unless_buffered(flood, host);
    vf_add_flood_sites(&draft, flood->sources.buffer.data, count);
    return vf_end_call(&draft, VF_OK);
}

static bool is_active(const vf_flood *flood, uint32_t id)
{
    return id < flood->sources.count && source_at(flood, id)->is_active;
}

static vf_status follow_site(vf_flood *flood, uint32_t id, vf_draft *draft)
{
    vf_source *source = source_at(flood, id);
    source->has_changed = true;
    mark_dirty(flood, vf_around(&flood->map->cells, source->footprint, source->margin));
    update_unless_buffered(flood, flood->host);
    draft->own.flood_site = vf_stored_site(source, id);
    vf_add_own(draft, VF_FIELD_FLOOD_SITES);
    return vf_end_call(draft, VF_OK);
}

vf_status vf_flood_insert(vf_flood *flood, const vf_flood_site *site, uint32_t *id)
{
    if (!flood) return VF_FAIL_NULL("flood");
    const vf_host *host = flood->host;
    if (!site) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the new site is NULL");
    if (!id) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the new site's id is NULL");
    const uint32_t chosen = *id == VF_NO_REGION ? flood->sources.count : *id;
    if (chosen >= VF_MAX_SITES)
        return VF_FAIL(host, VF_ERROR_LIMIT, "the id %u is past the limit of %u sites", chosen,
                       VF_MAX_SITES);
    if (is_active(flood, chosen))
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "site %u is already active", chosen);
    vf_source source;
    VF_TRY(vf_place_site(host, flood->shown, site, chosen, &source));
    vf_draft draft;
    begin_call(&draft, flood, VF_CALL_EDIT_FLOOD);
    if (reserve_sources(flood, chosen + 1) != VF_OK) return vf_end_call(&draft, VF_ERROR_MEMORY);

    while (flood->sources.count <= chosen)
        *source_at(flood, flood->sources.count++) = (vf_source){.has_changed = true};
    *source_at(flood, chosen) = source;
    *id = chosen;
    return follow_site(flood, chosen, &draft);
}

vf_status vf_flood_remove(vf_flood *flood, uint32_t id)
{
    if (!flood) return VF_FAIL_NULL("flood");
    if (!is_active(flood, id))
        return VF_FAIL(flood->host, VF_ERROR_ARGUMENT, "site %u is not active", id);
    vf_draft draft;
    begin_call(&draft, flood, VF_CALL_EDIT_FLOOD);
    source_at(flood, id)->is_active = false;
    return follow_site(flood, id, &draft);
}

vf_window vf_flood_changes(const vf_flood *flood)
{
    if (!flood || vf_cell_rect_is_empty(flood->shown->changes)) return (vf_window){0};
    return vf_window_of(flood->shown->changes);
}

static void copy_changes(const vf_flow_field *field, vf_buffer *to, const vf_buffer *from,
                         size_t cell_size)
{
    for (vf_cell_xy first = field->changes.min; first.y <= field->changes.max.y; first.y++) {
        const size_t offset = vf_cell_index(&field->map, first) * cell_size;
        memcpy((char *)to->data + offset, (const char *)from->data + offset,
               (size_t)vf_cell_rect_width(field->changes) * cell_size);
    }
}

// The hidden field is one update behind, so it first copies what that update changed.
static void update_hidden_field(void *data)
{
    vf_flood *flood = data;
    const vf_flow_field *shown = flood->shown;
    copy_changes(shown, &flood->hidden->cells, &shown->cells, sizeof(vf_flood_cell));
    if (shown->stand_offs.data)
        copy_changes(shown, &flood->hidden->stand_offs, &shown->stand_offs, sizeof(vf_stand_off));
    flood->hidden->time_shift = flood->shown->time_shift;
    vf_update_field(flood->hidden, NULL);
    atomic_store(&flood->is_ready, true);
}

static void copy_map(vf_flood *flood, const vf_array *dirty)
{
    for (uint32_t i = 0; i < dirty->count; i++)
        vf_copy_cells(&flood->hidden->map, &flood->map->cells,
                      ((const vf_cell_rect *)dirty->buffer.data)[i]);
}

vf_status vf_flood_submit(vf_flood *flood)
{
    if (!flood) return VF_FAIL_NULL("flood");
    const vf_host *host = flood->host;
    if (!flood->options.is_double_buffered)
        return VF_FAIL(host, VF_ERROR_ARGUMENT,
                       "only a flood with is_double_buffered can be submitted");
    if (flood->is_submitted)
        return VF_FAIL(host, VF_ERROR_ARGUMENT, "the flood is submitted already: swap it first");
    VF_TRY(vf_link_table_reserve(host, &flood->hidden->links, flood->map->links.count));
    VF_TRY(vf_buffer_reserve(host, &flood->hidden->sources, flood->sources.count + 1,
                             sizeof(vf_source)));

    vf_draft draft;
    begin_call(&draft, flood, VF_CALL_SUBMIT_FLOOD);
    copy_map(flood, &flood->shown->dirty);
    copy_map(flood, &flood->dirty);
    hand_over(flood);
    atomic_store(&flood->is_ready, false);
    flood->thread = (vf_thread){.main = update_hidden_field, .data = flood};
    flood->is_submitted = true;
    flood->has_thread = vf_thread_start(&flood->thread);
    if (!flood->has_thread) update_hidden_field(flood);
    return vf_end_call(&draft, VF_OK);
}

vf_status vf_flood_submit_from(vf_flood *flood, vf_map *map)
{
    vf_map *own = flood->map;
    flood->map = map;
    mark_dirty(flood, map->cells.whole);
    const vf_status status = vf_flood_submit(flood);
    flood->map = own;
    mark_dirty(flood, own->cells.whole);
    return status;
}

bool vf_flood_is_ready(const vf_flood *flood)
{
    return !flood || !flood->is_submitted || atomic_load(&flood->is_ready);
}

vf_status vf_flood_swap(vf_flood *flood)
{
    if (!flood) return VF_FAIL_NULL("flood");
    if (!flood->is_submitted)
        return VF_FAIL(flood->host, VF_ERROR_ARGUMENT,
                       "there is no update to show: submit the flood first");
    vf_draft draft;
    begin_call(&draft, flood, VF_CALL_SWAP_FLOOD);
    if (flood->has_thread) vf_thread_join(&flood->thread);
    flood->is_submitted = flood->has_thread = false;
    vf_flow_field *updated = flood->hidden;
    flood->hidden = flood->shown;
    flood->shown = updated;
    outdate_device_copy(flood);
    return vf_end_call(&draft, VF_OK);
}

const vf_flow_field *vf_shown_field(const vf_flood *flood)
{
    return flood->shown;
}

const vf_map *vf_map_of(const vf_flood *flood)
{
    return flood->map;
}

vf_guide vf_guide_of(vf_flood *flood)
{
    return (vf_guide){flood->shown, vf_aim_from, &flood->on_device, &flood->stale};
}

static vf_status read_fields(const vf_flood *flood, vf_read_job read, size_t count,
                             const vf_flood_fields *out)
{
    if (!out) return VF_FAIL(flood->host, VF_ERROR_ARGUMENT, "the flood's fields are NULL");
    read.field = flood->shown;
    read.out = *out;
    vf_parallel_for(flood->host, count, READS_PER_RANGE,
                    VF_CHOOSE_VARIANT(vf_read_flood, flood->map->context->simd), &read);
    return VF_OK;
}

vf_status vf_flood_locate(const vf_flood *flood, vf_points agents, const vf_flood_fields *out)
{
    if (!flood) return VF_FAIL_NULL("flood");
    VF_TRY(vf_check_points(flood->host, "agents", agents, VF_MAX_AGENTS));
    vf_draft draft;
    if (begin_call(&draft, flood, VF_CALL_FLOOD_LOCATE) && out) {
        vf_add_points_part(&draft, VF_FIELD_AGENTS, agents);
        vf_add_array(&draft, VF_FIELD_REGIONS, out->regions, agents.count);
        vf_add_array(&draft, VF_FIELD_COSTS, out->costs, agents.count);
        vf_add_array(&draft, VF_FIELD_DIRECTIONS, out->directions, agents.count);
        vf_add_array(&draft, VF_FIELD_LINKS, out->links, agents.count);
        vf_mark_by_agent(&draft);
        vf_open_call(&draft);
        draft.are_agents_copied = true;
    }
    const vf_read_job read = {.agents = agents, .draft = draft.record ? &draft : NULL};
    return vf_end_call(&draft, read_fields(flood, read, agents.count, out));
}

uint32_t vf_flood_region_at(const vf_flood *flood, vf_point point)
{
    uint32_t region = VF_NO_REGION;
    read_fields(flood, (vf_read_job){.agents = {&point.x, 1, 0}}, 1,
                &(vf_flood_fields){.regions = &region});
    return region;
}

vf_status vf_flood_read(const vf_flood *flood, const vf_window *cells, const vf_flood_fields *out)
{
    if (!flood) return VF_FAIL_NULL("flood");
    vf_cell_rect window;
    VF_TRY(vf_check_window(flood->host, flood->map, cells, &window));
    const size_t count = (size_t)vf_cell_rect_width(window) * (size_t)vf_cell_rect_height(window);
    return read_fields(flood, (vf_read_job){.window = window}, count, out);
}
