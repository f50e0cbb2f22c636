// Occlusion culling for one agent's search. A wall that hides one site casts a shadow, which then
// rules out other sites and whole branches with no ray.
#ifndef VF_CPU_SIMD_VIEW_H
#define VF_CPU_SIMD_VIEW_H

#include "operation/operation.h"

#define VF_MAX_SHADOWS 8

typedef struct vf_view {
    const vf_occluder *occluder; ///< NULL hides nothing.
    uint32_t shadow_count;
    vf_shadow shadows[VF_MAX_SHADOWS]; ///< The one that was last of use comes first.
} vf_view;

VF_INLINE bool vf_half_plane_holds(vf_half_plane half, vf_rect box)
{
    const vf_vec2 least = {half.normal.x > 0 ? box.min_x : box.max_x,
                           half.normal.y > 0 ? box.min_y : box.max_y};
    return vf_dot(half.normal, least) > half.offset;
}

VF_INLINE bool vf_wedge_holds(const vf_shadow *shadow, vf_rect box)
{
    return vf_half_plane_holds(shadow->left, box) && vf_half_plane_holds(shadow->right, box);
}

/// Puts a shadow first, and moves those before `place` down over it.
VF_INLINE void vf_promote_shadow(vf_view *view, uint32_t place, vf_shadow shadow)
{
    for (; place > 0; place--) view->shadows[place] = view->shadows[place - 1];
    view->shadows[0] = shadow;
}

VF_INLINE bool vf_is_in_shadow(vf_view *view, vf_rect box)
{
    for (uint32_t i = 0; i < view->shadow_count; i++) {
        const vf_shadow *shadow = &view->shadows[i];
        if (!vf_half_plane_holds(shadow->front, box) || !vf_wedge_holds(shadow, box)) continue;
        if (i > 0) vf_promote_shadow(view, i, *shadow);
        return true;
    }
    return false;
}

VF_OUT_OF_LINE bool vf_is_hidden(vf_view *view, vf_point agent, vf_point site)
{
    if (vf_is_in_shadow(view, vf_box_at(site))) return true;

    // A wall in the direction of a known shadow is likely the same one, and is not traced again.
    bool is_new = true;
    for (uint32_t i = 0; i < view->shadow_count && is_new; i++)
        is_new = !vf_wedge_holds(&view->shadows[i], vf_box_at(site));
    vf_shadow shadow;
    const vf_occluder *occluder = view->occluder;
    if (!occluder->hides(occluder->walls, agent, site, is_new ? &shadow : NULL)) return false;
    if (!is_new) return true;

    view->shadow_count += view->shadow_count < VF_MAX_SHADOWS;
    vf_promote_shadow(view, view->shadow_count - 1, shadow);
    return true;
}

#endif
