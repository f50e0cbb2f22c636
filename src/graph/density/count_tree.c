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

static void fill_nodes(vf_count_tree *tree, size_t node_count, const vf_point *points,
                       const vf_ranked *order, size_t count)
{
    for (size_t i = 0; tree->first_leaf + i < node_count; i++)
        tree->nodes[tree->first_leaf + i] =
            i < count ? (vf_count_node){vf_box_at(points[order[i].id]), 1} : empty_node();
    for (uint32_t node = tree->first_leaf; node-- > 0;) {
        tree->nodes[node] = empty_node();
        if (vf_first_child(node) < node_count) refit(tree, node);
    }
}

vf_status vf_count_tree_build(vf_host *host, const vf_point *points, uint32_t id_count,
                              vf_count_tree *tree)
{
    vf_scratch *order, *memory;
    VF_TRY(vf_scratch_borrow(host, id_count, VF_SORT_BYTES, &order));
    const size_t count = vf_sort_active(host, points, id_count, order->data);
    uint32_t first_leaf = 1;
    for (size_t capacity = VF_COUNT_TREE_ARITY; capacity < count; capacity *= VF_COUNT_TREE_ARITY)
        first_leaf = vf_first_child(first_leaf);
    const size_t node_count = first_leaf + vf_round_up(count, VF_COUNT_TREE_ARITY);

    const vf_status status = vf_scratch_borrow(host, node_count, sizeof(vf_count_node), &memory);
    if (status == VF_OK) {
        *tree = (vf_count_tree){memory->data, first_leaf, memory};
        fill_nodes(tree, node_count, points, order->data, count);
    }
    vf_scratch_return(host, order);
    return status;
}

void vf_count_tree_release(vf_host *host, vf_count_tree *tree)
{
    vf_scratch_return(host, tree->memory);
}

static vf_point *list_in_box(const vf_count_tree *tree, uint32_t node, vf_rect box, vf_point *next,
                             const vf_point *end)
{
    for (uint32_t i = 0; i < VF_COUNT_TREE_ARITY && next < end; i++) {
        const uint32_t child = vf_first_child(node) + i;
        const vf_rect own = tree->nodes[child].box;
        if (own.min_x > box.max_x || own.max_x < box.min_x || own.min_y > box.max_y ||
            own.max_y < box.min_y)
            continue;
        if (child < tree->first_leaf)
            next = list_in_box(tree, child, box, next, end);
        else
            *next++ = (vf_point){own.min_x, own.min_y};
    }
    return next;
}

size_t vf_count_tree_list(const vf_count_tree *tree, vf_rect box, vf_point *sites, size_t capacity)
{
    if (tree->nodes[0].count == 0) return 0;
    return (size_t)(list_in_box(tree, 0, box, sites, sites + capacity) - sites);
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
