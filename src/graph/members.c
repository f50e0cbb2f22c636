#include "graph/members.h"

static bool comes_first(const float *radii, uint32_t one, uint32_t other)
{
    const bool is_by_radius =
        radii && one != VF_NONE && other != VF_NONE && radii[one] != radii[other];
    return is_by_radius ? radii[one] > radii[other] : one < other;
}

uint32_t vf_merge_members(vf_member *members, const float *radii, uint32_t one, uint32_t other)
{
    uint32_t root = VF_NONE, parent = VF_NONE;
    for (uint32_t *link = &root; one != VF_NONE || other != VF_NONE;) {
        const uint32_t top = comes_first(radii, one, other) ? one : other;
        other = top == one ? other : one;
        vf_member *member = &members[top];
        member->parent = parent;
        *link = parent = top;
        if (other == VF_NONE) break;
        one = member->right;
        member->right = member->left;
        link = &member->left;
    }
    return root;
}

uint32_t vf_remove_member(vf_member *members, const float *radii, uint32_t root, uint32_t id)
{
    const vf_member gone = members[id];
    const uint32_t heir = vf_merge_members(members, radii, gone.left, gone.right);
    members[id] = vf_lone_member(VF_NONE);
    if (id == root) return heir;

    vf_member *parent = &members[gone.parent];
    *(parent->left == id ? &parent->left : &parent->right) = heir;
    if (heir != VF_NONE) members[heir].parent = gone.parent;
    return root;
}
