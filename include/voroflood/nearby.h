/// What is near each of a batch of agents: the nearest enemy, the eight nearest friends, all the
/// health packs in sight.
///
/// These calls ignore the warp, and see each of several equal sites, so units that are stacked on
/// one spot find each other. They are exact, and the lowest id wins a tie. An agent that is not
/// finite, or is beyond VF_MAX_COORDINATE, finds nothing. Many threads may make them at once.
///
/// If any active site has a size above 0, a distance is to the site's rim: `max(distance - size,
/// 0)` in float. Sites rank by that, and then as they would without sizes. These calls then run on
/// the CPU whatever the back end.
#ifndef VOROFLOOD_NEARBY_H
#define VOROFLOOD_NEARBY_H

#include <voroflood/teams.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most sites that vf_diagram_nearest ranks for one agent.
#define VF_MAX_NEAREST 4096u

/// Whom the sites look for when they are the agents too. None finds itself.
typedef enum vf_relation {
    VF_UNRELATED = 0, ///< The agents are not the sites.
    VF_OTHERS,
    VF_FRIENDS, ///< Those on its own team.
    VF_ENEMIES, ///< Those on any other team.
} vf_relation;

/// Who asks, and which sites each accepts. Start from one of the two functions below. A site must
/// pass every test here to be found.
typedef struct vf_query {
    vf_points agents;
    /// Unless this is VF_UNRELATED, `agents` is not read: agent `i` is site `i`, and finds nothing
    /// if it is inactive.
    vf_relation relation;
    /// A site is within reach if its distance, as a call reports it, is at most this. It is
    /// infinite by default. Below 2^-40 it counts as 0.
    float reach;
    uint32_t teams;        ///< The set of teams that any agent accepts; all by default.
    vf_column agent_teams; ///< The set that each agent accepts.
    vf_column skips;       ///< A site that each passes over, or VF_NO_REGION. Not with a relation.
    /// Each agent's own reach, which counts where it is less than `reach`. A negative one or NaN is
    /// VF_ERROR_ARGUMENT, unless the agent finds nothing anyway because it is inactive or not
    /// finite.
    vf_float_column reaches;
    /// Without this, a `reach` or `teams` of 0 is refused. The functions below set it.
    bool allows_zeros;
} vf_query;

/// A query in which these agents accept every site.
VF_API vf_query vf_query_from(vf_points agents);

/// A query in which each site looks for others. This saves sorting the agents, so it is the fastest
/// way for units to ask about each other.
VF_API vf_query vf_query_among_sites(vf_relation relation);

/// Writes the `k` nearest sites of each agent, nearest first, from element `agent * k` of each
/// array. Either may be NULL. A rank past the last site is VF_NO_REGION, at an infinite distance.
VF_API vf_status vf_diagram_nearest(vf_diagram *diagram, const vf_query *query, uint32_t k,
                                    uint32_t *sites, float *distances);

/// Writes how many sites each agent has within reach. A crowd that is wholly within it, and all
/// of accepted teams, is counted at once. This always runs on the CPU.
VF_API vf_status vf_diagram_count_within(vf_diagram *diagram, const vf_query *query,
                                         uint32_t *counts);

/// Lists the sites within each agent's reach, in order of id. Those of agent `i` are from
/// `sites[starts[i]]` up to, but not including, `sites[starts[i + 1]]`, so `starts` has one element
/// more than there are agents. It is written even if `sites` is NULL or too short. This always runs
/// on the CPU.
VF_API vf_status vf_diagram_within(vf_diagram *diagram, const vf_query *query, size_t *starts,
                                   uint32_t *sites, size_t capacity, size_t *count);

/// Two sites, with the lower id first.
typedef struct vf_site_pair {
    uint32_t a, b;
} vf_site_pair;

/// Lists each pair of sites of which either finds the other, once, in order of `a` and then of `b`.
/// The query must be among the sites. With their sizes as their reaches, these are the bodies that
/// touch. A stack of n units has n(n - 1)/2 pairs, and even counting them takes that long. This
/// always runs on the CPU.
VF_API vf_status vf_diagram_pairs_within(vf_diagram *diagram, const vf_query *query,
                                         vf_site_pair *pairs, size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
