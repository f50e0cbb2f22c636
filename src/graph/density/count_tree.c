#include "graph/density/count_tree.h"

#include "base/numbers.h"
#include "shared/exact.h"

static vf_count_node empty_node(void)
{
    return (vf_count_node){.box = vf_no_box()};
}

static vf_count_node merged(vf_count_node a, vf_count_node b)
{
    const vf_rect box = {vf_lesser(a.box.min_x, b.box.min_x), vf_lesser(a.box.min_y, b.box.min_y),
                         vf_greater(a.box.max_x, b.box.max_x),
                         vf_greater(a.box.max_y, b.box.max_y)};
    return (vf_count_node){box, a.count + b.count};
}

static void refit(vf_count_tree *tree, uint32_t node)
{
    vf_count_node all = empty_node();
    for (uint32_t i = 0; i < VF_COUNT_TREE_ARITY; i++)
        all = merged(all, tree->nodes[vf_first_child(node) + i]);
    tree->nodes[node] = all;
}

static void fill_nodes(const vf_graph *graph, vf_count_tree *tree, size_t node_count, void *scratch)
{
    vf_point *points = scratch;
    vf_ranked *order = (vf_ranked *)(points + graph->id_count);
    vf_graph_copy_points(graph, points);
    const size_t count = vf_sort_active(vf_host_of(graph), points, graph->id_count, order);

    for (size_t i = 0; tree->first_leaf + i < node_count; i++)
        tree->nodes[tree->first_leaf + i] =
            i < count ? (vf_count_node){vf_box_at(points[order[i].id]), 1} : empty_node();
    for (uint32_t node = tree->first_leaf; node-- > 0;) {
        tree->nodes[node] = empty_node();
        if (vf_first_child(node) < node_count) refit(tree, node);
    }
}

vf_status vf_count_tree_build(const vf_graph *graph, vf_count_tree *tree)
{
    uint32_t first_leaf = 1;
    for (size_t capacity = VF_COUNT_TREE_ARITY; capacity < graph->active_count;
         capacity *= VF_COUNT_TREE_ARITY)
        first_leaf = vf_first_child(first_leaf);
    const size_t node_count = first_leaf + vf_round_up(graph->active_count, VF_COUNT_TREE_ARITY);

    vf_host *host = vf_host_of(graph);
    vf_scratch *memory, *scratch = NULL;
    VF_TRY(vf_scratch_borrow(host, node_count, sizeof(vf_count_node), &memory));
    *tree = (vf_count_tree){memory->data, first_leaf, memory};
    const vf_status status =
        vf_scratch_borrow(host, graph->id_count, sizeof(vf_point) + VF_SORT_BYTES, &scratch);
    if (status == VF_OK)
        fill_nodes(graph, tree, node_count, scratch->data);
    else
        vf_count_tree_release(host, tree);
    vf_scratch_return(host, scratch);
    return status;
}

void vf_count_tree_release(vf_host *host, vf_count_tree *tree)
{
    vf_scratch_return(host, tree->memory);
}

// Adds (p - a)^2.
static void add_square(vf_exact_sum *sum, float p, float a)
{
    vf_exact_add_product(sum, p, p);
    vf_exact_add_product(sum, -2 * p, a);
    vf_exact_add_product(sum, a, a);
}

static bool is_in_disc(vf_point centre, float radius, vf_point site)
{
    vf_exact_sum sum;
    sum.count = 0;
    vf_exact_add_product(&sum, -radius, radius);
    add_square(&sum, centre.x, site.x);
    add_square(&sum, centre.y, site.y);
    return sum.count == 0 || sum.parts[sum.count - 1] < 0;
}

typedef enum cover {
    NONE,
    SOME,
    ALL,
} cover;

static cover cover_of(const vf_count_tree *tree, uint32_t node, vf_point centre, float radius)
{
    const vf_rect box = tree->nodes[node].box;
    const vf_distance_range range = vf_distance_range_between(box, vf_box_at(centre));
    if (range.least > radius * radius * VF_TIE_MARGIN) return NONE;
    if (range.greatest * VF_TIE_MARGIN <= radius * radius) return ALL;
    if (node < tree->first_leaf) return SOME;
    return is_in_disc(centre, radius, (vf_point){box.min_x, box.min_y}) ? ALL : NONE;
}

static vf_count_node find_within(const vf_count_tree *tree, uint32_t node, vf_point centre,
                                 float radius)
{
    const cover covered = cover_of(tree, node, centre, radius);
    if (covered != SOME) return covered == ALL ? tree->nodes[node] : empty_node();

    vf_count_node found = empty_node();
    for (uint32_t i = 0; i < VF_COUNT_TREE_ARITY; i++)
        found = merged(found, find_within(tree, vf_first_child(node) + i, centre, radius));
    return found;
}

vf_count_node vf_count_tree_within(const vf_count_tree *tree, vf_point centre, float radius)
{
    return find_within(tree, 0, centre, radius);
}

// An empty node's children are never read again, so they are left as they are.
static void remove_within(vf_count_tree *tree, uint32_t node, vf_point centre, float radius)
{
    const cover covered = cover_of(tree, node, centre, radius);
    if (covered == ALL) tree->nodes[node] = empty_node();
    if (covered != SOME) return;

    for (uint32_t i = 0; i < VF_COUNT_TREE_ARITY; i++)
        remove_within(tree, vf_first_child(node) + i, centre, radius);
    refit(tree, node);
}

void vf_count_tree_remove(vf_count_tree *tree, vf_point centre, float radius)
{
    remove_within(tree, 0, centre, radius);
}
