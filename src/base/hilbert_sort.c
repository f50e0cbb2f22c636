// A radix sort by Hilbert index, repeated inside each cell of the curve that holds several points.
#include "base/hilbert_sort.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/tasks.h"
#include "shared/plane.h"

#include <string.h>

enum {
    MAX_LEVELS = 16,     // Of the curve, at two bits of the key each.
    MAX_DIGIT_BITS = 11, // More counters than this would not stay in the first cache.
    SHORT_RUN = 16,      // So few points need no curve.
    KEY_BATCH = 64,
    LONG_RUN = 1 << 14, // So many points are first partitioned into buckets.
    BUCKET_BITS = 8,
    BUCKETS = 1 << BUCKET_BITS,
    BUCKET_GRAIN = 4,
    SLICES = 16, // The most threads that partition.
};

typedef struct curve {
    vf_point origin;
    float scale;
    uint32_t levels;
} curve;

// Takes a batch one level down the curve, by the top bit of each coordinate. It has no branches and
// short integers, so that compilers vectorise it well.
static void descend_curve(uint16_t *restrict x, uint16_t *restrict y, uint16_t *restrict digits)
{
    for (size_t i = 0; i < KEY_BATCH; i++) {
        const uint16_t is_right = (uint16_t) - (x[i] >> 15), is_up = (uint16_t) - (y[i] >> 15);
        digits[i] = (uint16_t)(digits[i] << 2 | ((is_right & 3) ^ (is_up & 1)));

        // The curve is mirrored in each lower quadrant, about one diagonal or the other.
        const uint16_t mirror = (uint16_t)((x[i] ^ y[i] ^ is_right) & ~is_up);
        x[i] = (uint16_t)((x[i] ^ mirror) << 1);
        y[i] = (uint16_t)((y[i] ^ mirror) << 1);
    }
}

static uint16_t cell_along(float coordinate, float origin, float scale)
{
    return (uint16_t)(int32_t)(vf_lesser(coordinate - origin, 0x1p16f / scale) * scale);
}

// Finds the keys of KEY_BATCH points. A blank's is of no use, but is in range.
static void find_keys(curve along, const vf_point *restrict points, uint32_t *restrict keys)
{
    uint16_t x[KEY_BATCH], y[KEY_BATCH], high[KEY_BATCH] = {0}, low[KEY_BATCH] = {0};
    for (size_t i = 0; i < KEY_BATCH; i++) {
        x[i] = cell_along(points[i].x, along.origin.x, along.scale);
        y[i] = cell_along(points[i].y, along.origin.y, along.scale);
    }
    for (uint32_t left = along.levels; left > 0; left--) descend_curve(x, y, left > 8 ? high : low);
    for (size_t i = 0; i < KEY_BATCH; i++) keys[i] = (uint32_t)high[i] << 16 | low[i];
}

VF_OUT_OF_LINE void assign_keys(curve along, vf_ranked *order, size_t total)
{
    for (size_t first = 0; first < total; first += KEY_BATCH) {
        const size_t count = vf_smaller(KEY_BATCH, total - first);
        vf_point points[KEY_BATCH];
        uint32_t keys[KEY_BATCH];
        for (size_t i = 0; i < KEY_BATCH; i++) points[i] = order[first + (i < count ? i : 0)].point;
        find_keys(along, points, keys);
        for (size_t i = 0; i < count; i++) order[first + i].key = keys[i];
    }
}

static void counts_to_places(uint32_t *counts, uint32_t size)
{
    for (uint32_t digit = 0, place = 0; digit < size; digit++) {
        const uint32_t count = counts[digit];
        counts[digit] = place;
        place += count;
    }
}

// Sorts by two digits of the keys, from bit `shift` up. That takes the points to `spare` and back.
// Inlined, the counters would take up the stack at each level of the recursion.
VF_OUT_OF_LINE void sort_by_digits(vf_ranked *order, vf_ranked *spare, size_t count, uint32_t shift,
                                   uint32_t bits)
{
    const uint32_t mask = (1u << bits) - 1;
    uint32_t low[1 << MAX_DIGIT_BITS], high[1 << MAX_DIGIT_BITS];
    memset(low, 0, sizeof *low << bits);
    memset(high, 0, sizeof *high << bits);
    for (size_t i = 0; i < count; i++) {
        const uint32_t digits = order[i].key >> shift;
        low[digits & mask]++;
        high[digits >> bits & mask]++;
    }
    counts_to_places(low, mask + 1);
    counts_to_places(high, mask + 1);
    for (size_t i = 0; i < count; i++) spare[low[order[i].key >> shift & mask]++] = order[i];
    for (size_t i = 0; i < count; i++)
        order[high[spare[i].key >> (shift + bits) & mask]++] = spare[i];
}

// An LSD radix sort by the low bits of the keys.
static void sort_by_key(vf_ranked *order, vf_ranked *spare, size_t count, uint32_t key_bits)
{
    const uint32_t rounds = (uint32_t)vf_groups(key_bits, 2 * MAX_DIGIT_BITS);
    const uint32_t bits = (uint32_t)vf_groups(key_bits, 2 * rounds);
    for (uint32_t round = 0; round < rounds; round++)
        sort_by_digits(order, spare, count, 2 * bits * round, bits);
}

static bool precedes(vf_point a, vf_point b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

static void sort_short_run(vf_ranked *order, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const vf_ranked moving = order[i];
        size_t place = i;
        for (; place > 0 && precedes(moving.point, order[place - 1].point); place--)
            order[place] = order[place - 1];
        order[place] = moving;
    }
}

// Enough for evenly spread points to have about one cell in fifty.
static uint32_t levels_for(size_t count)
{
    uint32_t levels = 3;
    for (; count > 1 && levels < MAX_LEVELS; count /= 4) levels++;
    return levels;
}

static float side_of(vf_rect box)
{
    return vf_greater(box.max_x - box.min_x, box.max_y - box.min_y);
}

// The box must be more than a point.
static curve curve_over(vf_rect box, size_t count)
{
    return (curve){{box.min_x, box.min_y}, (UINT16_MAX + 0.5f) / side_of(box), levels_for(count)};
}

static void sort_alone(vf_ranked *order, vf_ranked *spare, size_t count);

// Sorts by the low bits of the keys. Points that then share a cell get a curve of their own. Its
// box is far smaller, so this ends.
static void sort_and_refine(vf_ranked *order, vf_ranked *spare, size_t count, uint32_t key_bits)
{
    sort_by_key(order, spare, count, key_bits);
    for (size_t begin = 0, end; begin < count; begin = end) {
        for (end = begin + 1; end < count && order[end].key == order[begin].key;) end++;
        if (end - begin > 1) sort_alone(order + begin, spare, end - begin);
    }
}

static void sort_alone(vf_ranked *order, vf_ranked *spare, size_t count)
{
    if (count <= SHORT_RUN) {
        sort_short_run(order, count);
        return;
    }
    vf_rect box = vf_no_box();
    for (size_t i = 0; i < count; i++) box = vf_box_with(box, order[i].point);
    if (side_of(box) == 0) return;
    const curve along = curve_over(box, count);
    assign_keys(along, order, count);
    sort_and_refine(order, spare, count, 2 * along.levels);
}

// What one thread knows of a slice of the ids.
typedef struct slice {
    vf_rect box;
    uint32_t count;
    uint32_t places[BUCKETS]; ///< First counts, and then where its next point goes.
} slice;

// One pass of an MSD radix sort: each slice is scattered into buckets by the keys' top bits. A
// bucket is then sorted by one thread, and usually within its cache.
typedef struct partition {
    const vf_point *points;
    uint32_t *keys; ///< By id. They lie in `spare`, which is not needed until they are scattered.
    vf_ranked *order, *spare;
    curve along;
    uint32_t low_bits;
    size_t slice_size;
    size_t spare_per_worker; ///< 0 if that would not fit, and each bucket has its own.
    slice slices[SLICES];
    uint32_t starts[BUCKETS + 1];
} partition;

// A batch of a slice. One that would run past the end is copied, and filled up with blanks.
static const vf_point *batch_at(const partition *work, size_t first, size_t end, vf_point *spare)
{
    if (first + KEY_BATCH <= end) return work->points + first;
    for (size_t i = 0; i < KEY_BATCH; i++)
        spare[i] = first + i < end ? work->points[first + i] : vf_no_site().point;
    return spare;
}

// Each place in a batch has a box of its own, so that compilers vectorise this.
static void measure_slice(void *data, vf_range range)
{
    partition *work = data;
    vf_point spare[KEY_BATCH], least[KEY_BATCH], greatest[KEY_BATCH];
    for (size_t i = 0; i < KEY_BATCH; i++) {
        least[i] = (vf_point){VF_BLANK, VF_BLANK};
        greatest[i] = (vf_point){-VF_BLANK, -VF_BLANK};
    }
    slice *own = &work->slices[range.begin / work->slice_size];
    uint32_t count = 0;
    for (size_t first = range.begin; first < range.end; first += KEY_BATCH) {
        const vf_point *points = batch_at(work, first, range.end, spare);
        for (size_t i = 0; i < KEY_BATCH; i++) {
            const vf_point point = points[i];
            least[i] = (vf_point){vf_lesser(least[i].x, point.x), vf_lesser(least[i].y, point.y)};
            greatest[i] =
                (vf_point){vf_greater(greatest[i].x, point.x == VF_BLANK ? -VF_BLANK : point.x),
                           vf_greater(greatest[i].y, point.y == VF_BLANK ? -VF_BLANK : point.y)};
        }
        for (size_t i = 0; i < KEY_BATCH; i++) count += !vf_is_blank(points[i]);
    }
    own->count = count;
    own->box = vf_no_box();
    for (size_t i = 0; i < KEY_BATCH; i++)
        own->box =
            vf_box_union(own->box, (vf_rect){least[i].x, least[i].y, greatest[i].x, greatest[i].y});
}

static void count_slice(void *data, vf_range range)
{
    partition *work = data;
    uint32_t *counts = work->slices[range.begin / work->slice_size].places;
    const uint32_t shift = work->low_bits;
    for (size_t first = range.begin; first < range.end; first += KEY_BATCH) {
        vf_point spare[KEY_BATCH];
        const vf_point *points = batch_at(work, first, range.end, spare);
        uint32_t *keys = work->keys + first;
        find_keys(work->along, points, keys);
        for (size_t i = 0; i < KEY_BATCH; i++) counts[keys[i] >> shift] += !vf_is_blank(points[i]);
    }
}

// Returns the size of the largest.
static size_t place_buckets(partition *work)
{
    size_t largest = 0;
    for (uint32_t bucket = 0, place = 0; bucket < BUCKETS; bucket++) {
        for (uint32_t i = 0; i < SLICES; i++) {
            const uint32_t size = work->slices[i].places[bucket];
            work->slices[i].places[bucket] = place;
            place += size;
        }
        work->starts[bucket + 1] = place;
        largest = vf_larger(largest, place - work->starts[bucket]);
    }
    return largest;
}

static void scatter_slice(void *data, vf_range range)
{
    partition *work = data;
    uint32_t *places = work->slices[range.begin / work->slice_size].places;
    const uint32_t shift = work->low_bits;
    for (size_t id = range.begin; id < range.end; id++) {
        const vf_ranked moving = {work->keys[id], (uint32_t)id, work->points[id]};
        if (vf_is_blank(moving.point)) continue;
        vf_ranked *to = &work->order[places[moving.key >> shift]++];
        vf_prefetch(to + 2 * VF_CACHE_LINE / sizeof *to);
        *to = moving;
    }
}

static void sort_buckets(void *data, vf_range range)
{
    const partition *work = data;
    for (size_t bucket = range.begin; bucket < range.end; bucket++) {
        const size_t start = work->starts[bucket], count = work->starts[bucket + 1] - start;
        const size_t own = work->spare_per_worker ? range.worker * work->spare_per_worker : start;
        if (count > 1)
            sort_and_refine(work->order + start, work->spare + own, count, work->low_bits);
    }
}

// Returns how many points it sorted, or 0 if they are too few or all equal.
static size_t sort_together(const vf_host *threads, const vf_point *points, uint32_t id_count,
                            vf_ranked *order)
{
    partition work = {.points = points,
                      .order = order,
                      .slice_size = vf_round_up(vf_groups(id_count, SLICES), KEY_BATCH)};
    vf_parallel_for(threads, id_count, work.slice_size, measure_slice, &work);
    vf_rect box = vf_no_box();
    size_t count = 0;
    for (const slice *part = work.slices; part < work.slices + SLICES; part++) {
        if (part->count > 0) box = vf_box_union(box, part->box);
        count += part->count;
    }
    if (count < LONG_RUN || side_of(box) == 0) return 0;
    if (3 * count < id_count) return 0; // The keys would not fit.

    work.spare = order + count;
    work.keys = (uint32_t *)work.spare;
    work.along = curve_over(box, count);
    work.low_bits = 2 * work.along.levels - BUCKET_BITS;
    vf_parallel_for(threads, id_count, work.slice_size, count_slice, &work);
    const size_t largest = place_buckets(&work);
    vf_parallel_for(threads, id_count, work.slice_size, scatter_slice, &work);
    if (largest * vf_worker_count(threads, BUCKETS, BUCKET_GRAIN) <= count)
        work.spare_per_worker = largest;
    vf_parallel_for(threads, BUCKETS, BUCKET_GRAIN, sort_buckets, &work);
    return count;
}

size_t vf_sort_active(const vf_host *threads, const vf_point *points, uint32_t id_count,
                      vf_ranked *order)
{
    size_t count = id_count < LONG_RUN ? 0 : sort_together(threads, points, id_count, order);
    if (count > 0) return count;
    for (uint32_t id = 0; id < id_count; id++)
        if (!vf_is_blank(points[id])) order[count++] = (vf_ranked){0, id, points[id]};
    sort_alone(order, order + count, count);
    return count;
}
