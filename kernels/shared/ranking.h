// The k sites nearest to one agent, in order and exactly: a max-heap in the array of results.
#ifndef VF_SHARED_RANKING_H
#define VF_SHARED_RANKING_H

#include "shared/exact.h"
#include "shared/lanes.h"

/// A site as nearby queries see it.
typedef struct vf_body {
    vf_site site;
    float size;
} vf_body;

/// The distance that a call reports.
VF_INLINE float vf_distance_to_rim(vf_point point, vf_body body)
{
    return vf_greater(vf_root(vf_square_between(point, body.site.point)) - body.size, 0);
}

/// What an agent's own reach leaves of a canonical one.
VF_INLINE float vf_narrowed_reach(float reach, float own)
{
    return own < VF_MIN_COORDINATE ? 0 : vf_lesser(reach, own);
}

/// One agent of a nearby query, and what it accepts.
typedef struct vf_query_agent {
    vf_point point;
    uint32_t teams, skip;
    float reach;
} vf_query_agent;

typedef struct vf_ranking {
    VF_GLOBAL const vf_point *sites; ///< By id.
    VF_GLOBAL const float *sizes;    ///< By id, or NULL if they are all 0.
    vf_query_agent agent;
    VF_GLOBAL uint32_t *ids; ///< Once all that are wanted are found, a heap with the worst first.
    uint32_t found, wanted;
    float bound; ///< A site with a larger squared distance cannot get a rank.
} vf_ranking;

VF_INLINE vf_ranking vf_ranking_start(VF_GLOBAL const vf_point *sites, VF_GLOBAL const float *sizes,
                                      vf_query_agent agent, VF_GLOBAL uint32_t *ids,
                                      uint32_t wanted)
{
    return (vf_ranking){
        sites, sizes, agent, ids, 0, wanted, agent.reach * agent.reach * VF_TIE_MARGIN};
}

VF_INLINE vf_body vf_ranking_body(const vf_ranking *ranking, uint32_t place)
{
    const uint32_t id = ranking->ids[place];
    return (vf_body){{ranking->sites[id], id}, ranking->sizes ? ranking->sizes[id] : 0};
}

VF_INLINE bool vf_ranks_before(const vf_ranking *ranking, vf_body a, vf_body b)
{
    const vf_point point = ranking->agent.point;
    if (ranking->sizes) {
        const float to_a = vf_distance_to_rim(point, a), to_b = vf_distance_to_rim(point, b);
        if (to_a != to_b) return to_a < to_b;
    }
    return vf_beats(point, vf_unweighted(a.site), vf_unweighted(b.site));
}

/// Puts a site in the heap at `place`, or as far below it as it belongs.
VF_INLINE void vf_ranking_sink(const vf_ranking *ranking, uint32_t place, vf_body body)
{
    for (uint32_t child; (child = 2 * place + 1) < ranking->found; place = child) {
        if (child + 1 < ranking->found)
            child += vf_ranks_before(ranking, vf_ranking_body(ranking, child),
                                     vf_ranking_body(ranking, child + 1));
        if (!vf_ranks_before(ranking, body, vf_ranking_body(ranking, child))) break;
        ranking->ids[place] = ranking->ids[child];
    }
    ranking->ids[place] = body.site.id;
}

VF_INLINE void vf_ranking_make_heap(const vf_ranking *ranking)
{
    for (uint32_t place = ranking->found / 2; place-- > 0;)
        vf_ranking_sink(ranking, place, vf_ranking_body(ranking, place));
}

/// Gives a site its rank, if it is within reach and near enough.
VF_INLINE void vf_ranking_insert(vf_ranking *ranking, vf_body body)
{
    const vf_point point = ranking->agent.point;
    if (vf_distance_to_rim(point, body) > ranking->agent.reach) return;
    if (ranking->found < ranking->wanted) {
        ranking->ids[ranking->found++] = body.site.id;
        if (ranking->found < ranking->wanted) return;
        vf_ranking_make_heap(ranking);
    } else {
        if (!vf_ranks_before(ranking, body, vf_ranking_body(ranking, 0))) return;
        vf_ranking_sink(ranking, 0, body);
    }
    const vf_body worst = vf_ranking_body(ranking, 0);
    const float rim = ranking->sizes ? vf_distance_to_rim(point, worst) : 0;
    ranking->bound =
        (ranking->sizes ? rim * rim : vf_square_between(point, worst.site.point)) * VF_TIE_MARGIN;
}

/// Puts the ids in order, nearest first, with VF_NO_REGION for the ranks past the last site.
VF_INLINE void vf_ranking_finish(vf_ranking *ranking)
{
    for (uint32_t rank = ranking->found; rank < ranking->wanted; rank++)
        ranking->ids[rank] = VF_NO_REGION;
    if (ranking->found < ranking->wanted) vf_ranking_make_heap(ranking);
    while (ranking->found > 1) {
        const vf_body last = vf_ranking_body(ranking, --ranking->found);
        ranking->ids[ranking->found] = ranking->ids[0];
        vf_ranking_sink(ranking, 0, last);
    }
}

/// Whether nothing in a box can get a rank, although floats may not tell. Without this, a search
/// would visit every site of a far, tight cluster, or of a stack on one spot. No site in the box
/// has a size above `greatest_size`, or an id below `lowest_id`.
VF_INLINE bool vf_ranking_rules_out(const vf_ranking *ranking, vf_rect box, float greatest_size,
                                    uint32_t lowest_id)
{
    const vf_point point = ranking->agent.point;
    const vf_body best = {{vf_nearest_in_box(box, point), lowest_id}, greatest_size};
    if (ranking->found < ranking->wanted)
        return vf_distance_to_rim(point, best) > ranking->agent.reach;
    return vf_ranks_before(ranking, vf_ranking_body(ranking, 0), best);
}

/// Whether a squared distance is so near the bound that vf_ranking_rules_out is worth asking.
VF_INLINE bool vf_is_near_bound(const vf_ranking *ranking, float square)
{
    return square * (VF_TIE_MARGIN * VF_TIE_MARGIN * VF_TIE_MARGIN) >= ranking->bound;
}

/// Infinite for VF_NO_REGION.
VF_INLINE float vf_square_to_site(VF_GLOBAL const vf_point *sites, vf_point point, uint32_t id)
{
    return id == VF_NO_REGION ? INFINITY : vf_square_between(point, sites[id]);
}

#endif
