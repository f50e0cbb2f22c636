// A diagram's life, and its sites.
#include "diagram/diagram.h"

#include "backend/snapshots.h"
#include "base/input.h"
#include "base/tasks.h"
#include "operation/grids.h"

enum {
    CHECK_GRAIN = 1 << 14
};

vf_diagram_options vf_diagram_options_default(void)
{
    return (vf_diagram_options){.bounds = {0, 0, 1024, 1024},
                                .warp = {.wavelength = 64, .octaves = 3}};
}

vf_status vf_create_private_diagram(vf_context *context, const vf_diagram_options *options,
                                    vf_diagram **diagram)
{
    if (diagram) *diagram = NULL;
    if (!context) return VF_FAIL_NULL("context");
    const vf_host *host = &context->host;
    if (!diagram) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the place for the diagram is NULL");

    const vf_diagram_options world = options ? *options : vf_diagram_options_default();
    vf_noise noise;
    VF_TRY(vf_check_rect(host, "the bounds", world.bounds));
    VF_TRY(vf_noise_for(host, world.warp, &noise));

    vf_diagram *made = vf_allocate(host, sizeof *made);
    if (!made) return VF_ERROR_MEMORY;
    made->context = context;
    made->bounds = vf_canonical_rect(world.bounds);
    made->warp = world.warp;
    made->snapshot = vf_snapshot_create(&context->host, context->simd, &noise);

    const vf_status status =
        made->snapshot ? vf_diagram_set_sites(made, (vf_points){0}) : VF_ERROR_MEMORY;
    if (status == VF_OK)
        *diagram = made;
    else
        vf_diagram_destroy(made);
    return status;
}

vf_status vf_diagram_create(vf_context *context, const vf_diagram_options *options,
                            vf_diagram **diagram)
{
    VF_TRY(vf_create_private_diagram(context, options, diagram));
    (*diagram)->tracked.describe = vf_describe_diagram;
    return VF_OK;
}

void vf_diagram_destroy(vf_diagram *diagram)
{
    if (!diagram) return;

    vf_untrack(&diagram->context->host, &diagram->tracked);
    for (vf_snapshot *snapshot; (snapshot = diagram->snapshot) != NULL;) {
        diagram->snapshot = snapshot->next;
        vf_release_device_copy(diagram->context, &snapshot->device);
        vf_snapshot_destroy(snapshot);
    }
    vf_release(&diagram->context->host, diagram, sizeof *diagram);
}

vf_status vf_diagram_find_idle(vf_diagram *diagram, vf_snapshot *first, vf_snapshot **idle)
{
    for (*idle = first; *idle; *idle = (*idle)->next)
        if (atomic_load(&(*idle)->readers) == 0) return VF_OK;

    vf_snapshot *current = diagram->snapshot;
    *idle = vf_snapshot_create(current->host, diagram->context->simd, &current->noise);
    if (!*idle) return VF_ERROR_MEMORY;
    (*idle)->next = current->next;
    current->next = *idle;
    return VF_OK;
}

void vf_diagram_publish(vf_diagram *diagram, vf_snapshot *snapshot)
{
    vf_snapshot **link = &diagram->snapshot;
    while (*link != snapshot) link = &(*link)->next;
    *link = snapshot->next;
    snapshot->next = diagram->snapshot;
    diagram->snapshot = snapshot;
}

vf_status vf_check_host_sites(const vf_diagram *diagram)
{
    if (!diagram->snapshot->is_on_device) return VF_OK;
    return VF_FAIL(&diagram->context->host, VF_ERROR_ARGUMENT,
                   "this call runs on the CPU, but the sites were set from an OpenCL buffer");
}

vf_status vf_check_unweighted(const vf_diagram *diagram, const char *method)
{
    if (!diagram->snapshot->is_weighted) return VF_OK;
    return VF_FAIL(&diagram->context->host, VF_ERROR_ARGUMENT,
                   "the sites have radii, which %s cannot take; an exact raster can", method);
}

typedef struct range_check {
    vf_points sites;
    vf_roster roster;
    atomic_bool has_failed;
} range_check;

static void check_range(void *data, vf_range range)
{
    range_check *work = data;
    const vf_points sites = work->sites;
    for (size_t id = range.begin; id < range.end; id++)
        if (!vf_is_point_in_range(vf_point_at(sites, id)) && vf_is_active(work->roster, id))
            atomic_store(&work->has_failed, true);
}

static vf_status check_positions(const vf_host *host, vf_points sites, vf_roster roster)
{
    range_check work = {sites, roster, false};
    vf_parallel_for(host, sites.count, CHECK_GRAIN, check_range, &work);
    if (!atomic_load(&work.has_failed)) return VF_OK;

    for (size_t id = 0; id < sites.count; id++) {
        if (!vf_is_active(roster, id)) continue;
        const vf_point site = vf_point_at(sites, id);
        if (vf_is_point_in_range(site)) continue;
        const bool is_finite = isfinite(site.x) && isfinite(site.y);
        return VF_FAIL(host, VF_ERROR_SITE, "site %zu is (%.9g, %.9g), which is %s", id, site.x,
                       site.y, is_finite ? "beyond the limit of 2^50" : "not finite");
    }
    return VF_OK;
}

static vf_status check_teams(const vf_host *host, size_t count, vf_roster roster)
{
    for (size_t id = 0; roster.teams.first && id < count; id++)
        if (vf_value_at(roster.teams, id) >= VF_MAX_TEAMS && vf_is_active(roster, id))
            return VF_FAIL(host, VF_ERROR_SITE,
                           "site %zu is active, but its team is not from 0 to %u", id,
                           VF_MAX_TEAMS - 1);
    return VF_OK;
}

typedef struct length_check {
    vf_float_column lengths;
    vf_roster roster;
    atomic_bool has_failed;
} length_check;

// Returns the range's end if there is none.
static size_t first_bad_length(const length_check *work, vf_range range)
{
    const vf_float_column lengths = work->lengths;
    for (size_t id = range.begin; id < range.end; id++) {
        const float length = vf_float_in(lengths, id, 0);
        if (!(length >= 0 && length <= VF_MAX_COORDINATE) && vf_is_active(work->roster, id))
            return id;
    }
    return range.end;
}

static void check_range_of_lengths(void *data, vf_range range)
{
    length_check *work = data;
    if (first_bad_length(work, range) < range.end) atomic_store(&work->has_failed, true);
}

static vf_status check_lengths(const vf_host *host, const char *name, vf_float_column lengths,
                               size_t count, vf_roster roster)
{
    length_check work = {lengths, roster, false};
    if (lengths.first) vf_parallel_for(host, count, CHECK_GRAIN, check_range_of_lengths, &work);
    if (!atomic_load(&work.has_failed)) return VF_OK;

    const size_t id = first_bad_length(&work, (vf_range){.end = count});
    return VF_FAIL(host, VF_ERROR_SITE, "site %zu has a %s of %.9g, which is not from 0 to 2^50",
                   id, name, vf_float_in(lengths, id, 0));
}

static vf_status check_columns(const vf_host *host, vf_roster roster)
{
    VF_TRY(vf_check_column(host, "radii", vf_column_of_floats(roster.radii)));
    VF_TRY(vf_check_column(host, "sizes", vf_column_of_floats(roster.sizes)));
    VF_TRY(vf_check_column(host, "teams", roster.teams));
    return vf_check_column(host, "active flags", roster.active);
}

static vf_status set_units(vf_diagram *diagram, vf_points sites, vf_roster given)
{
    const vf_host *host = &diagram->context->host;
    VF_TRY(vf_check_points(host, "sites", sites, VF_MAX_SITES));
    VF_TRY(check_columns(host, given));
    VF_TRY(check_positions(host, sites, given));
    VF_TRY(check_teams(host, sites.count, given));
    VF_TRY(check_lengths(host, "radius", given.radii, sites.count, given));
    VF_TRY(check_lengths(host, "size", given.sizes, sites.count, given));

    vf_snapshot *snapshot;
    VF_TRY(vf_diagram_find_idle(diagram, diagram->snapshot, &snapshot));
    VF_TRY(vf_snapshot_set_sites(snapshot, diagram->bounds, sites, given,
                                 !vf_uses_device(diagram->context)));
    vf_diagram_publish(diagram, snapshot);
    return VF_OK;
}

vf_status vf_diagram_set_units(vf_diagram *diagram, vf_points sites, const vf_roster *roster)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    const vf_roster given = roster ? *roster : (vf_roster){0};
    vf_draft draft;
    vf_begin_call(&draft, &diagram->context->host, VF_CALL_SET_SITES, &diagram->tracked);
    const vf_snapshot *before = diagram->snapshot;
    const vf_status status = set_units(diagram, sites, given);
    if (draft.recorder)
        vf_add_sites(&draft, diagram->snapshot,
                     diagram->snapshot == before ? before->change_count : UINT32_MAX,
                     given.teams.first != NULL);
    return vf_end_call(&draft, status);
}

vf_status vf_diagram_set_sites(vf_diagram *diagram, vf_points sites)
{
    return vf_diagram_set_units(diagram, sites, NULL);
}

vf_status vf_diagram_set_roster(vf_diagram *diagram, const vf_roster *roster)
{
    if (!diagram) return VF_FAIL_NULL("diagram");
    const vf_host *host = &diagram->context->host;
    if (!roster) return VF_FAIL(host, VF_ERROR_ARGUMENT, "the roster is NULL");
    VF_TRY(vf_check_host_sites(diagram));

    vf_snapshot *snapshot = diagram->snapshot;
    vf_roster whole = vf_snapshot_roster(snapshot);
    if (roster->teams.first) whole.teams = roster->teams;
    if (roster->active.first) whole.active = roster->active;
    if (roster->radii.first) whole.radii = roster->radii;
    if (roster->sizes.first) whole.sizes = roster->sizes;
    if (roster->active.first || roster->radii.first || roster->sizes.first ||
        atomic_load(&snapshot->readers) > 0)
        return vf_diagram_set_units(diagram, vf_snapshot_points(snapshot), &whole);

    VF_TRY(check_columns(host, whole));
    VF_TRY(check_teams(host, snapshot->site_count, whole));
    vf_draft draft;
    if (vf_begin_call(&draft, host, VF_CALL_SET_SITES, &diagram->tracked))
        vf_add_sites(&draft, snapshot, 0, true);
    vf_snapshot_set_teams(snapshot, whole.teams);
    return vf_end_call(&draft, VF_OK);
}
