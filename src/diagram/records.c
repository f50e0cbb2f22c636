#include "diagram/records.h"

static void write_moves(const void *source, size_t count, void *elements)
{
    const vf_snapshot *snapshot = source;
    const vf_points sites = vf_snapshot_points(snapshot);
    const uint32_t *changes = snapshot->changes.data;
    vf_stored_move *moves = elements;
    for (uint32_t word = 0, written = 0; written < count; word++) {
        for (uint32_t set = changes[word]; set; set &= set - 1) {
            const uint32_t id = word * VF_IDS_PER_WORD + vf_first_member(set);
            moves[written++] = (vf_stored_move){id, vf_point_at(sites, id)};
        }
    }
}

void vf_add_sites(vf_draft *draft, const vf_snapshot *snapshot, uint32_t change_count,
                  bool has_teams)
{
    const vf_roster roster = vf_snapshot_roster(snapshot);
    const size_t count = snapshot->site_count;
    if (count == 0) return;
    if (change_count < count / 4) {
        draft->own.site_count = snapshot->site_count;
        vf_add_own(draft, VF_FIELD_SITE_COUNT);
        vf_add_written(draft, VF_FIELD_SITE_MOVES, write_moves, snapshot, change_count);
    } else {
        vf_add_points_part(draft, VF_FIELD_SITES, vf_snapshot_points(snapshot));
    }
    if (has_teams) vf_add_column(draft, VF_FIELD_TEAMS, roster.teams, count);
    vf_add_column(draft, VF_FIELD_SITES_ACTIVE, roster.active, count);
    vf_add_array(draft, VF_FIELD_SITE_RADII, roster.radii.first, count);
    vf_add_array(draft, VF_FIELD_SIZES, roster.sizes.first, count);
}

void vf_describe_diagram(const vf_tracked *tracked, vf_draft *draft)
{
    const vf_diagram *diagram = (const vf_diagram *)tracked;
    draft->kind = VF_RECORD_DIAGRAM;
    draft->own.diagram = (vf_diagram_options){diagram->bounds, diagram->warp};
    vf_add_own(draft, VF_FIELD_DIAGRAM);
    if (!diagram->snapshot->is_on_device) vf_add_sites(draft, diagram->snapshot, UINT32_MAX, true);
}

bool vf_begin_query(vf_draft *draft, vf_diagram *diagram, vf_call_kind kind)
{
    vf_draft_init(draft, kind, 0);
    return !diagram->snapshot->is_on_device &&
           vf_begin_call(draft, &diagram->context->host, kind, &diagram->tracked);
}

void vf_add_lookup(vf_draft *draft, const vf_snapshot *snapshot, const vf_lookup *lookup)
{
    const size_t count = lookup->agents.count;
    vf_add_points_part(draft, VF_FIELD_AGENTS, lookup->agents);
    vf_add_array(draft, VF_FIELD_REGIONS, lookup->out.regions, count);
    vf_add_array(draft, VF_FIELD_DISTANCES, lookup->out.distances, count);
    vf_add_array(draft, VF_FIELD_BORDERS, lookup->out.borders, count);
    vf_mark_by_agent(draft);
    if (lookup->counts)
        vf_add_array(draft, VF_FIELD_REGION_COUNTS, lookup->counts, snapshot->site_count);
}

// A comparison needs the active flags, to pass over what the columns hold for inactive sites.
void vf_add_nearby(vf_draft *draft, const vf_query *query, vf_ranks ranks, vf_column active)
{
    const size_t count = query->agents.count;
    draft->own.query = (vf_stored_query){(uint32_t)count, ranks.k, query->relation, query->teams,
                                         vf_lesser(query->reach, VF_MAX_REACH)};
    vf_add_own(draft, VF_FIELD_QUERY);
    if (query->relation == VF_UNRELATED)
        vf_add_points_part(draft, VF_FIELD_AGENTS, query->agents);
    else if (query->agent_teams.first || query->reaches.first)
        vf_add_column(draft, VF_FIELD_ACTIVE, active, count);
    vf_add_column(draft, VF_FIELD_AGENT_TEAMS, query->agent_teams, count);
    vf_add_column(draft, VF_FIELD_SKIPS, query->skips, count);
    vf_add_column(draft, VF_FIELD_REACHES, vf_column_of_floats(query->reaches), count);
    vf_add_array(draft, VF_FIELD_REGIONS, ranks.sites, count * ranks.k);
    vf_add_array(draft, VF_FIELD_DISTANCES, ranks.distances, count * ranks.k);
}

static void write_counts(const void *source, size_t count, void *elements)
{
    const size_t *starts = source;
    uint32_t *counts = elements;
    for (size_t i = 0; i < count; i++) counts[i] = (uint32_t)(starts[i + 1] - starts[i]);
}

void vf_add_lists(vf_draft *draft, size_t agent_count, const size_t *starts, const uint32_t *sites)
{
    vf_add_written(draft, VF_FIELD_COUNTS, write_counts, starts, agent_count);
    vf_add_array(draft, VF_FIELD_WITHIN, sites, starts[agent_count]);
}
