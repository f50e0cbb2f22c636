// Updates the index when few sites have changed. One that is still inside its leaf's box, and
// within its greatest radius, keeps its slot. Any other gives its slot up and joins the overflow,
// so that no box ever grows.
#include "cpu/index.h"
#include "cpu/radii.h"

enum {
    // A search takes about half as long again with an overflow. So with more agents than one for
    // this many sites, a build pays for itself.
    SITES_PER_AGENT = 2,
};

static void join_overflow(vf_cpu_index *index, uint32_t id)
{
    ((uint32_t *)index->slots.data)[id] = VF_NO_REGION;
    ((uint32_t *)index->overflow.members.data)[id / VF_IDS_PER_WORD] |= 1u << id % VF_IDS_PER_WORD;
}

static bool holds_repeat(const vf_cpu_index *index, uint32_t slot)
{
    return slot < index->overflow.first_slot &&
           vf_is_repeat(vf_slot_site(index->blocks.data, slot));
}

// A stack leaves as a whole, since only its first slot says where it stands.
static void vacate(vf_cpu_index *index, uint32_t slot)
{
    while (holds_repeat(index, slot)) slot--;
    do {
        join_overflow(index, vf_slot_site(index->blocks.data, slot).id);
        vf_fill_slot(index->blocks.data, slot, vf_no_site());
    } while (holds_repeat(index, ++slot));
}

static void move_site(vf_cpu_index *index, const vf_tree *tree, uint32_t id, uint32_t slot)
{
    if (slot >= index->overflow.first_slot) {
        join_overflow(index, id);
        return;
    }
    const vf_site site = {tree->sites[id], id};
    const uint32_t leaf = tree->shape.first_leaf + slot / VF_LANES;
    const bool fits = vf_box_holds(vf_branch_box(tree, leaf), site.point) &&
                      (!tree->radii || tree->site_radii[id] <= tree->radii[leaf]);
    if (!fits || holds_repeat(index, slot) || holds_repeat(index, slot + 1)) {
        vacate(index, slot);
        return;
    }
    vf_fill_slot(index->blocks.data, slot, site);
    if (tree->radii)
        ((float *)index->radii.data)[vf_child(leaf, slot % VF_LANES)] = tree->site_radii[id];
}

// Lists the active members in order of id, and returns how many. It stops at one past `limit`.
static uint32_t list_overflow(const vf_snapshot *snapshot, uint32_t limit, uint32_t *ids,
                              vf_point *points)
{
    const uint32_t *members = snapshot->cpu->overflow.members.data;
    const vf_point *sites = snapshot->sites.data;
    uint32_t count = 0;
    for (uint32_t word = 0; word < vf_id_words(snapshot->site_count); word++) {
        for (uint32_t left = members[word]; left && count <= limit; left &= left - 1) {
            ids[count] = word * VF_IDS_PER_WORD + vf_first_member(left);
            points[count] = sites[ids[count]];
            count += !vf_is_blank(points[count]);
        }
    }
    return count;
}

static bool sort_overflow(vf_snapshot *snapshot, const vf_tree *tree, const vf_scratch *scratch)
{
    const uint32_t limit = snapshot->cpu->overflow.capacity;
    uint32_t *ids = scratch->data;
    vf_point *points = (vf_point *)(ids + limit + 1);
    vf_ranked *order = (vf_ranked *)(points + limit + 1);
    const uint32_t count = list_overflow(snapshot, limit, ids, points);
    if (count > limit) return false;

    vf_sort_active(snapshot->host, points, count, order);
    for (uint32_t i = 0; i < count; i++) order[i].id = ids[order[i].id];
    vf_put_largest_first(snapshot->host, tree, order, count);
    const uint32_t first_slot = snapshot->cpu->overflow.first_slot;
    uint32_t *slots = vf_cpu_index_slots(snapshot);
    for (uint32_t i = 0; i < count; i++) slots[order[i].id] = first_slot + i;
    vf_cpu_index_fill(snapshot, snapshot->host, first_slot, order, count);
    return true;
}

bool vf_cpu_index_update(vf_snapshot *snapshot, const vf_scratch *scratch)
{
    vf_cpu_index *index = snapshot->cpu;
    vf_cpu_index_keep_only(index, VF_HAS_TREE);
    if (snapshot->change_count == 0) return true;
    const bool is_busy =
        atomic_load(&index->agents_searched) * SITES_PER_AGENT > snapshot->active_count;
    if (is_busy || snapshot->change_count > index->overflow.capacity) return false;

    atomic_store(&index->cache.state, VF_CACHE_EMPTY);
    const vf_tree tree = vf_cpu_tree(snapshot);
    const uint32_t *changes = snapshot->changes.data;
    const uint32_t *slots = vf_cpu_index_slots(snapshot);
    for (uint32_t word = 0; word < vf_id_words(snapshot->site_count); word++) {
        for (uint32_t left = changes[word]; left; left &= left - 1) {
            const uint32_t id = word * VF_IDS_PER_WORD + vf_first_member(left);
            move_site(index, &tree, id, slots[id]);
        }
    }
    return sort_overflow(snapshot, &tree, scratch);
}
