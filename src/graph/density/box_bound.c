#include "graph/density/box_bound.h"

#include "base/numbers.h"
#include "shared/exact.h"

/// Nodes are paired once a box's squared side is under this fraction of the squared radius.
#define PAIRING_SQUARE 0x1p-10f

// A list entry is a node's index, above one bit for each quadrant in which the node is undecided.
enum {
    MASK_BITS = VF_QUADRANTS,
    MAX_PAIRED = 48, ///< Pairing up a list takes quadratic time.
};

vf_bound_context vf_make_bound_context(const vf_count_tree *tree, float radius, float tolerance,
                                       uint32_t *stack, size_t capacity)
{
    const float reach = radius * (1 - tolerance);
    return (vf_bound_context){tree->nodes, radius * radius / VF_TIE_MARGIN, reach * reach, stack,
                              capacity};
}

vf_box_bound vf_initial_bound(const vf_bound_context *context, vf_rect box, uint32_t upper_bound)
{
    const uint32_t mask = 1;
    context->stack[0] = mask; // Node 0, the root.
    return (vf_box_bound){box, .upper_bound = upper_bound, .mask = mask, .end = 1};
}

static size_t pick_undecided_nodes(const vf_bound_context *context, const vf_box_bound *bound,
                                   uint32_t *nodes)
{
    const uint32_t *stack = context->stack;
    size_t count = 0;
    for (size_t at = bound->begin; at < bound->end; at++) {
        nodes[count] = stack[at] >> MASK_BITS;
        count += (stack[at] & bound->mask) != 0;
    }
    return count;
}

// Two nodes that are more than a diameter apart cannot both be covered, so greedily matching such
// pairs lowers the bound. This prunes rings of lattice points that just fail to fit in the disc,
// which would otherwise be subdivided down to the tolerance.
uint32_t vf_tighter_bound(const vf_bound_context *context, const vf_box_bound *bound)
{
    const float side = vf_longer_side(bound->box);
    if (bound->end - bound->begin > MAX_PAIRED ||
        side * side > PAIRING_SQUARE * context->reach_square)
        return bound->upper_bound;

    const float width_square = 4 * context->reach_square * VF_TIE_MARGIN;
    uint32_t nodes[MAX_PAIRED], upper_bound = bound->upper_bound;
    for (size_t count = pick_undecided_nodes(context, bound, nodes); count > 1;) {
        const vf_count_node one = context->nodes[nodes[--count]];
        for (size_t i = 0; i < count; i++) {
            const vf_count_node other = context->nodes[nodes[i]];
            if (vf_distance_range_between(one.box, other.box).least <= width_square) continue;
            upper_bound -= (uint32_t)vf_smaller(one.count, other.count);
            nodes[i] = nodes[--count];
            break;
        }
    }
    return upper_bound;
}

VF_INLINE float next_coordinate(float coordinate)
{
    if (coordinate == 0) return VF_MIN_COORDINATE;
    const uint32_t bits = vf_float_bits(coordinate);
    return vf_canonical(vf_bits_float(coordinate > 0 ? bits + 1 : bits - 1));
}

// Splits a range of floats into two disjoint halves, unless it is a single float.
VF_INLINE void halve_range(float *lower_max, float *upper_min)
{
    const float min = *upper_min, max = *lower_max;
    if (min == max) return;
    const float middle = vf_canonical(0.5f * (min + max));
    const float before_max = max == 0 ? -VF_MIN_COORDINATE : min; // If the middle rounds to `max`.
    *lower_max = middle < max ? middle : before_max;
    *upper_min = next_coordinate(*lower_max);
}

typedef struct halves {
    vf_rect lower, upper;
} halves;

VF_INLINE halves halves_across(vf_rect box, bool is_across_x)
{
    halves parts = {box, box};
    if (is_across_x)
        halve_range(&parts.lower.max_x, &parts.upper.min_x);
    else
        halve_range(&parts.lower.max_y, &parts.upper.min_y);
    return parts;
}

// Four boxes as a structure of arrays, so that the compiler vectorises the tests of a node.
typedef struct quadrant_batch {
    float min_x[VF_QUADRANTS], min_y[VF_QUADRANTS], max_x[VF_QUADRANTS], max_y[VF_QUADRANTS];
    uint32_t lower_bound[VF_QUADRANTS], undecided_sites[VF_QUADRANTS];
    float side; ///< The longest of any.
} quadrant_batch;

// Cuts a box once along each axis, or twice across its length if it is long and thin.
VF_INLINE quadrant_batch quadrants_of(vf_rect box)
{
    const float width = box.max_x - box.min_x, height = box.max_y - box.min_y;
    const halves first = halves_across(box, 2 * width >= height);
    const halves lower = halves_across(first.lower, width > 2 * height);
    const halves upper = halves_across(first.upper, width > 2 * height);
    const vf_rect parts[VF_QUADRANTS] = {lower.lower, lower.upper, upper.lower, upper.upper};

    quadrant_batch batch = {.side = 0};
    for (size_t i = 0; i < VF_QUADRANTS; i++) {
        batch.min_x[i] = parts[i].min_x;
        batch.min_y[i] = parts[i].min_y;
        batch.max_x[i] = parts[i].max_x;
        batch.max_y[i] = parts[i].max_y;
        batch.side = vf_greater(batch.side, vf_longer_side(parts[i]));
    }
    return batch;
}

static inline vf_rect box_in(const quadrant_batch *batch, size_t i)
{
    return (vf_rect){batch->min_x[i], batch->min_y[i], batch->max_x[i], batch->max_y[i]};
}

void vf_quarter_box(vf_rect box, vf_rect quadrants[VF_QUADRANTS])
{
    const quadrant_batch batch = quadrants_of(box);
    for (size_t i = 0; i < VF_QUADRANTS; i++) quadrants[i] = box_in(&batch, i);
}

// Classifies nodes against the four quadrants, and appends the undecided ones at `end`. Returns the
// new end, which stops at `limit`. An undecided node that is larger than the quadrants is replaced
// by its children.
static uint32_t *classify(const vf_bound_context *context, quadrant_batch *restrict batch,
                          const uint32_t *nodes, size_t count, uint32_t *restrict end,
                          const uint32_t *limit)
{
    static const uint32_t masks[VF_QUADRANTS] = {1, 2, 4, 8};
    const float covered_square = context->covered_square, reach_square = context->reach_square;
    for (size_t at = 0; at < count && end < limit; at++) {
        const vf_count_node node = context->nodes[nodes[at]];
        uint32_t is_covered[VF_QUADRANTS], is_undecided[VF_QUADRANTS], undecided_mask = 0;
#ifdef __GNUC__
#pragma GCC unroll 1 // Unrolled first, the loop would not be vectorised.
#endif
        for (size_t i = 0; i < VF_QUADRANTS; i++) {
            const vf_distance_range range = vf_distance_range_between(node.box, box_in(batch, i));
            is_covered[i] = 0u - (uint32_t)(range.greatest <= covered_square);
            is_undecided[i] = (0u - (uint32_t)(range.least <= reach_square)) & ~is_covered[i];
            undecided_mask |= is_undecided[i] & masks[i];
        }

        if ((undecided_mask != 0) & (vf_longer_side(node.box) > batch->side)) {
            const uint32_t first = vf_first_child(nodes[at]);
            const uint32_t children[VF_COUNT_TREE_ARITY] = {first, first + 1, first + 2, first + 3};
            end = classify(context, batch, children, VF_COUNT_TREE_ARITY, end, limit);
            continue;
        }
        for (size_t i = 0; i < VF_QUADRANTS; i++) {
            batch->lower_bound[i] += is_covered[i] & node.count;
            batch->undecided_sites[i] += is_undecided[i] & node.count;
        }
        *end = nodes[at] << MASK_BITS | undecided_mask;
        end += undecided_mask != 0;
    }
    return end;
}

bool vf_bound_quadrants(const vf_bound_context *context, const vf_box_bound *whole,
                        vf_box_bound quadrants[VF_QUADRANTS])
{
    // Copy the box's undecided nodes to the far end of the stack.
    const size_t listed = whole->end - whole->begin;
    if (whole->end + listed >= context->capacity) return false;
    uint32_t *stack = context->stack, *nodes = stack + context->capacity - listed;
    const size_t count = pick_undecided_nodes(context, whole, nodes);

    quadrant_batch batch = quadrants_of(whole->box);
    const uint32_t *end = classify(context, &batch, nodes, count, stack + whole->end, nodes);
    for (uint32_t i = 0; i < VF_QUADRANTS; i++) {
        const uint32_t lower_bound = whole->lower_bound + batch.lower_bound[i];
        quadrants[i] =
            (vf_box_bound){box_in(&batch, i), lower_bound, lower_bound + batch.undecided_sites[i],
                           1u << i,           whole->end,  (size_t)(end - stack)};
    }
    return end < nodes;
}
