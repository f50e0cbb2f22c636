#include "graph/density/crowd.h"

#include "base/numbers.h"
#include "shared/exact.h"

static vf_group nobody(void)
{
    return (vf_group){.box = vf_no_box()};
}

static vf_group united(vf_group a, vf_group b)
{
    const vf_rect box = {vf_lesser(a.box.min_x, b.box.min_x), vf_lesser(a.box.min_y, b.box.min_y),
                         vf_greater(a.box.max_x, b.box.max_x),
                         vf_greater(a.box.max_y, b.box.max_y)};
    return (vf_group){box, a.count + b.count};
}

static void refit(vf_crowd *crowd, uint32_t group)
{
    vf_group all = nobody();
    for (uint32_t i = 0; i < VF_GROUP_CHILDREN; i++)
        all = united(all, crowd->groups[vf_first_child(group) + i]);
    crowd->groups[group] = all;
}

static void fill_groups(const vf_graph *graph, vf_crowd *crowd, size_t group_count, void *scratch)
{
    vf_point *points = scratch;
    vf_ranked *order = (vf_ranked *)(points + graph->id_count);
    vf_graph_copy_points(graph, points);
    const size_t count = vf_sort_active(vf_host_of(graph), points, graph->id_count, order);

    for (size_t i = 0; crowd->first_site + i < group_count; i++)
        crowd->groups[crowd->first_site + i] =
            i < count ? (vf_group){vf_box_at(points[order[i].id]), 1} : nobody();
    for (uint32_t group = crowd->first_site; group-- > 0;) {
        crowd->groups[group] = nobody();
        if (vf_first_child(group) < group_count) refit(crowd, group);
    }
}

vf_status vf_crowd_gather(const vf_graph *graph, vf_crowd *crowd)
{
    uint32_t first_site = 1;
    for (size_t room = VF_GROUP_CHILDREN; room < graph->active_count; room *= VF_GROUP_CHILDREN)
        first_site = vf_first_child(first_site);
    const size_t group_count = first_site + vf_round_up(graph->active_count, VF_GROUP_CHILDREN);

    vf_host *host = vf_host_of(graph);
    vf_scratch *memory, *scratch = NULL;
    VF_TRY(vf_scratch_borrow(host, group_count, sizeof(vf_group), &memory));
    *crowd = (vf_crowd){memory->data, first_site, memory};
    const vf_status status =
        vf_scratch_borrow(host, graph->id_count, sizeof(vf_point) + VF_SORT_ROOM, &scratch);
    if (status == VF_OK)
        fill_groups(graph, crowd, group_count, scratch->data);
    else
        vf_crowd_release(host, crowd);
    vf_scratch_return(host, scratch);
    return status;
}

void vf_crowd_release(vf_host *host, vf_crowd *crowd)
{
    vf_scratch_return(host, crowd->memory);
}

typedef enum cover {
    NONE,
    SOME,
    ALL,
} cover;

static cover cover_of(const vf_crowd *crowd, uint32_t group, vf_point centre, float radius)
{
    const vf_rect box = crowd->groups[group].box;
    const vf_span span = vf_span_between(box, vf_box_at(centre));
    if (span.least > radius * radius * VF_TIE_MARGIN) return NONE;
    if (span.greatest * VF_TIE_MARGIN <= radius * radius) return ALL;
    if (group < crowd->first_site) return SOME;
    return vf_is_within(centre, (vf_point){box.min_x, box.min_y}, radius) ? ALL : NONE;
}

static vf_group find_within(const vf_crowd *crowd, uint32_t group, vf_point centre, float radius)
{
    const cover covered = cover_of(crowd, group, centre, radius);
    if (covered != SOME) return covered == ALL ? crowd->groups[group] : nobody();

    vf_group found = nobody();
    for (uint32_t i = 0; i < VF_GROUP_CHILDREN; i++)
        found = united(found, find_within(crowd, vf_first_child(group) + i, centre, radius));
    return found;
}

vf_group vf_crowd_within(const vf_crowd *crowd, vf_point centre, float radius)
{
    return find_within(crowd, 0, centre, radius);
}

// An empty group's children are never looked at again, so they can stay as they are.
static void remove_within(vf_crowd *crowd, uint32_t group, vf_point centre, float radius)
{
    const cover covered = cover_of(crowd, group, centre, radius);
    if (covered == ALL) crowd->groups[group] = nobody();
    if (covered != SOME) return;

    for (uint32_t i = 0; i < VF_GROUP_CHILDREN; i++)
        remove_within(crowd, vf_first_child(group) + i, centre, radius);
    refit(crowd, group);
}

void vf_crowd_remove(vf_crowd *crowd, vf_point centre, float radius)
{
    remove_within(crowd, 0, centre, radius);
}
