// A small problem is solved by the Hungarian method. A large one is cut into blocks as a k-d tree
// would cut it, and each block is solved. Further passes cut the pairs elsewhere, to mend the
// seams.
#include "formation/assignment.h"

#include "base/numbers.h"
#include "base/random.h"
#include "base/vec2.h"

#include <voroflood/formation.h>

enum {
    BLOCK_SIZE = 32,
    NOBODY = VF_EXACT_FORMATION,
};

typedef struct matching {
    uint32_t count;
    vf_vec2 starts[VF_EXACT_FORMATION], places[VF_EXACT_FORMATION];
    double prices[VF_EXACT_FORMATION];   ///< The places' dual variables.
    uint32_t owners[VF_EXACT_FORMATION]; ///< The start that has each place, or NOBODY.
} matching;

/// Starts or places, with their mean and their covariance matrix up to a factor.
typedef struct point_set {
    vf_walk_end *ends;
    uint32_t count;
    vf_vec2 mean;
    double xx, xy, yy;
} point_set;

static vf_vec2 centroid_of(const vf_walk_end *ends, uint32_t count)
{
    vf_vec2 sum = {0, 0};
    for (uint32_t i = 0; i < count; i++) sum = vf_add_scaled(sum, vf_to_vec2(ends[i].point), 1);
    return (vf_vec2){sum.x / count, sum.y / count};
}

static double priced_cost(const matching *match, uint32_t start, uint32_t place)
{
    return vf_distance_squared(match->starts[start], match->places[place]) + match->prices[place];
}

// Gives one more start a place along the shortest augmenting path, found by Dijkstra's algorithm.
static void augment(matching *match, uint32_t newcomer)
{
    double lengths[VF_EXACT_FORMATION];
    uint32_t previous[VF_EXACT_FORMATION], last = NOBODY;
    bool is_settled[VF_EXACT_FORMATION] = {false};
    for (uint32_t start = newcomer; start != NOBODY; start = match->owners[last]) {
        const double so_far = last == NOBODY ? 0 : lengths[last] - priced_cost(match, start, last);
        double least = INFINITY;
        uint32_t nearest = 0;
        for (uint32_t place = 0; place < match->count; place++) {
            if (is_settled[place]) continue;
            const double length = so_far + priced_cost(match, start, place);
            if (last == NOBODY || length < lengths[place])
                lengths[place] = length, previous[place] = last;
            if (lengths[place] < least) least = lengths[place], nearest = place;
        }
        is_settled[last = nearest] = true;
    }
    for (uint32_t place = 0; place < match->count; place++)
        if (is_settled[place]) match->prices[place] += lengths[last] - lengths[place];
    for (; previous[last] != NOBODY; last = previous[last])
        match->owners[last] = match->owners[previous[last]];
    match->owners[last] = newcomer;
}

// Moving either set as a whole changes no answer. Centring both keeps the augmenting paths short.
static void assign_exactly(vf_walk_end *starts, vf_walk_end *places, uint32_t count)
{
    const vf_vec2 from = centroid_of(starts, count), to = centroid_of(places, count);
    matching match = {.count = count};
    vf_walk_end before[VF_EXACT_FORMATION];
    for (uint32_t i = 0; i < count; i++) {
        match.starts[i] = vf_vector_to(from, vf_to_vec2(starts[i].point));
        match.places[i] = vf_vector_to(to, vf_to_vec2(places[i].point));
        match.owners[i] = NOBODY;
        before[i] = starts[i];
    }
    for (uint32_t i = 0; i < count; i++) augment(&match, i);
    for (uint32_t i = 0; i < count; i++) starts[i] = before[match.owners[i]];
}

// Quickselect: puts the `rank` least keys first. Equal lists of keys are moved alike.
static void select_least(vf_walk_end *ends, int32_t count, int32_t rank)
{
    vf_random random = {0};
    for (int32_t low = 0, high = count - 1; low < high;) {
        const float pivot =
            ends[(uint32_t)low + vf_random_bits(&random) % (uint32_t)(high - low)].key;
        int32_t left = low, right = high;
        while (left <= right) {
            while (ends[left].key < pivot) left++;
            while (ends[right].key > pivot) right--;
            if (left > right) break;
            const vf_walk_end moved = ends[left];
            ends[left++] = ends[right];
            ends[right--] = moved;
        }
        if (right < rank) low = left;
        if (rank < left) high = right;
    }
}

static point_set set_of(vf_walk_end *ends, uint32_t count)
{
    point_set sum = {ends, count, .mean = centroid_of(ends, count)};
    for (uint32_t i = 0; i < count; i++) {
        const vf_vec2 offset = vf_vector_to(sum.mean, vf_to_vec2(ends[i].point));
        sum.xx += offset.x * offset.x;
        sum.xy += offset.x * offset.y;
        sum.yy += offset.y * offset.y;
    }
    return sum;
}

// The direction in which the points spread most: the first eigenvector.
static vf_vec2 principal_axis(point_set points)
{
    const double half = (points.xx - points.yy) / 2;
    const double larger = fabs(half) + sqrt(half * half + points.xy * points.xy);
    const double slope = larger > 0 ? points.xy / larger : 0;
    return half >= 0 ? (vf_vec2){1, slope} : (vf_vec2){slope, 1};
}

// The root of the determinant. It is kept above 0 for points in a line.
static double area_of(point_set points)
{
    const double least = 0x1p-16 * (points.xx + points.yy);
    return sqrt(vf_max_double(points.xx * points.yy - points.xy * points.xy, least * least));
}

// The axis of `from` that matches one of `to`. The optimal transport between two normal
// distributions is a symmetric linear map, and this applies it, up to a factor.
static vf_vec2 transported(vf_vec2 axis, point_set from, point_set to)
{
    const double a = area_of(from), b = area_of(to);
    const double xx = b * from.yy + a * to.xx, xy = a * to.xy - b * from.xy,
                 yy = b * from.xx + a * to.yy;
    if (xx + yy == 0) return axis;
    return (vf_vec2){(xx * axis.x + xy * axis.y) / (xx + yy),
                     (xy * axis.x + yy * axis.y) / (xx + yy)};
}

static float key_along(point_set points, uint32_t i, vf_vec2 axis)
{
    return vf_rounded(vf_dot(axis, vf_vector_to(points.mean, vf_to_vec2(points.ends[i].point))));
}

// Gives keys along the first set's principal axis, and along the matching axis of the second. If
// the sets are paired already, each pair gets one key and so stays together.
static void set_keys(point_set first, point_set second, bool are_paired)
{
    const vf_vec2 axis = principal_axis(first), other_axis = transported(axis, second, first);
    for (uint32_t i = 0; i < first.count; i++) {
        first.ends[i].key = key_along(first, i, axis);
        second.ends[i].key = are_paired ? first.ends[i].key : key_along(second, i, other_axis);
    }
}

// Cuts both sets in two across the thinner of them, with `share` of each on one side.
static void assign_in_blocks(vf_walk_end *starts, vf_walk_end *places, uint32_t count, double share,
                             bool are_paired)
{
    if (count <= BLOCK_SIZE) {
        assign_exactly(starts, places, count);
        return;
    }
    const point_set from = set_of(starts, count), to = set_of(places, count);
    if (area_of(from) * (to.xx + to.yy) < area_of(to) * (from.xx + from.yy))
        set_keys(from, to, are_paired);
    else
        set_keys(to, from, are_paired);
    const uint32_t cut = (uint32_t)(share * count);
    select_least(starts, (int32_t)count, (int32_t)cut);
    select_least(places, (int32_t)count, (int32_t)cut);
    assign_in_blocks(starts, places, cut, share, are_paired);
    assign_in_blocks(starts + cut, places + cut, count - cut, share, are_paired);
}

void vf_assign_places(vf_walk_end *starts, vf_walk_end *places, uint32_t count)
{
    static const double shares[] = {0.5, 0.38, 0.62, 0.45};
    if (count <= VF_EXACT_FORMATION) {
        assign_exactly(starts, places, count);
        return;
    }
    for (size_t pass = 0; pass < VF_COUNT_OF(shares); pass++)
        assign_in_blocks(starts, places, count, shares[pass], pass > 0);
}
