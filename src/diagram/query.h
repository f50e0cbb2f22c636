// A nearby query once it is checked: the same for every back end. Its reach is canonical, and if it
// has a relation, its agents are the snapshot's own sites.
#ifndef VF_DIAGRAM_QUERY_H
#define VF_DIAGRAM_QUERY_H

#include "base/input.h"

#include <voroflood/nearby.h>

/// The caller's arrays for `k` ranks an agent. Either may be NULL.
typedef struct vf_ranks {
    uint32_t k;
    uint32_t *sites;
    float *distances;
} vf_ranks;

/// Where a radius query writes: to `counts` if it is not NULL, or else to each agent's list.
typedef struct vf_lists {
    uint32_t *counts;
    const size_t *starts;
    uint32_t *sites;
} vf_lists;

/// The set of teams that an agent accepts, and the site that it passes over.
typedef struct vf_wish {
    uint32_t teams, skip;
} vf_wish;

/// `site_teams` are the snapshot's. An agent with a relation must be active.
static inline vf_wish vf_wish_of(const vf_query *query, const uint8_t *site_teams, size_t agent)
{
    vf_wish wish = {query->teams, VF_NO_REGION};
    if (query->agent_teams.first) wish.teams &= (uint32_t)vf_value_at(query->agent_teams, agent);
    if (query->skips.first) wish.skip = (uint32_t)vf_value_at(query->skips, agent);
    if (query->relation != VF_UNRELATED) wish.skip = (uint32_t)agent;
    if (query->relation == VF_FRIENDS) wish.teams &= 1u << site_teams[agent];
    if (query->relation == VF_ENEMIES) wish.teams &= ~(1u << site_teams[agent]);
    return wish;
}

#endif
