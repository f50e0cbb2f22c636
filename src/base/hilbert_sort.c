// A radix sort by Hilbert index, repeated inside each cell of the curve that holds several points.
#include "base/hilbert_sort.h"

#include "base/numbers.h"
#include "base/tasks.h"
#include "shared/plane.h"

#include <string.h>

enum {
    MAX_LEVELS = 16,     // Of the curve, at two bits of the key each.
    MAX_DIGIT_BITS = 11, // More counters than this would not stay in the first cache.
    SHORT_RUN = 16,      // So few points need no curve.
    KEY_BATCH = 64,
    LONG_RUN = 1 << 15, // So many points are first partitioned into buckets.
    BUCKET_BITS = 8,
    BUCKETS = 1 << BUCKET_BITS,
    BUCKET_GRAIN = 4,
    SLICES = 16, // The most threads that partition.
};

typedef struct curve {
    const vf_point *points;
    vf_point origin;
    float scale;
    uint32_t levels;
} curve;

// Takes a batch one level down the curve, by the top bit of each coordinate. It has no branches and
// short integers, so that compilers vectorise it well.
static void descend_curve(uint16_t *restrict x, uint16_t *restrict y, uint32_t *restrict keys)
{
    for (size_t i = 0; i < KEY_BATCH; i++) {
        const uint16_t is_right = (uint16_t) - (x[i] >> 15), is_up = (uint16_t) - (y[i] >> 15);
        keys[i] = keys[i] << 2 | (uint16_t)((is_right & 3) ^ (is_up & 1));

        // The curve is mirrored in each lower quadrant, about one diagonal or the other.
        const uint16_t mirror = (uint16_t)((x[i] ^ y[i] ^ is_right) & ~is_up);
        x[i] = (uint16_t)((x[i] ^ mirror) << 1);
        y[i] = (uint16_t)((y[i] ^ mirror) << 1);
    }
}

static void assign_keys(const curve *along, vf_ranked *order, size_t total)
{
    for (size_t first = 0; first < total; first += KEY_BATCH) {
        vf_ranked *batch = order + first;
        const size_t count = vf_smaller(KEY_BATCH, total - first);
        uint16_t x[KEY_BATCH] = {0}, y[KEY_BATCH] = {0};
        uint32_t keys[KEY_BATCH] = {0};
        for (size_t i = 0; i < count; i++) {
            const vf_point point = along->points[batch[i].id];
            x[i] = (uint16_t)((point.x - along->origin.x) * along->scale);
            y[i] = (uint16_t)((point.y - along->origin.y) * along->scale);
        }
        for (uint32_t level = 0; level < along->levels; level++) descend_curve(x, y, keys);
        for (size_t i = 0; i < count; i++) batch[i].key = keys[i];
    }
}

static void sort_by_digit(const vf_ranked *from, vf_ranked *to, size_t count, uint32_t shift,
                          uint32_t bits)
{
    const uint32_t mask = (1u << bits) - 1;
    uint32_t places[1 << MAX_DIGIT_BITS];
    memset(places, 0, sizeof *places << bits);
    for (size_t i = 0; i < count; i++) places[from[i].key >> shift & mask]++;
    for (uint32_t digit = 0, place = 0; digit <= mask; digit++) {
        const uint32_t size = places[digit];
        places[digit] = place;
        place += size;
    }
    for (size_t i = 0; i < count; i++) to[places[from[i].key >> shift & mask]++] = from[i];
}

// Sorts `from` by the low bits of its keys, with `other` as scratch. Returns which has the result.
static vf_ranked *sort_by_key(vf_ranked *from, vf_ranked *other, size_t count, uint32_t key_bits)
{
    const uint32_t passes = (uint32_t)vf_groups(key_bits, MAX_DIGIT_BITS);
    const uint32_t bits = (uint32_t)vf_groups(key_bits, passes);
    vf_ranked *const sides[2] = {from, other};
    for (uint32_t pass = 0; pass < passes; pass++)
        sort_by_digit(sides[pass % 2], sides[(pass + 1) % 2], count, pass * bits, bits);
    return sides[passes % 2];
}

static bool precedes(vf_point a, vf_point b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

static void sort_short_run(const vf_point *points, vf_ranked *order, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const vf_ranked moving = order[i];
        size_t place = i;
        for (; place > 0 && precedes(points[moving.id], points[order[place - 1].id]); place--)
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

// Returns false if the points are all equal.
static bool fit_curve(const vf_point *points, const vf_ranked *order, size_t count, curve *along)
{
    vf_rect box = vf_no_box();
    for (size_t i = 0; i < count; i++) box = vf_box_with(box, points[order[i].id]);
    const float side = vf_greater(box.max_x - box.min_x, box.max_y - box.min_y);
    if (side == 0) return false;
    *along = (curve){points, {box.min_x, box.min_y}, (UINT16_MAX + 0.5f) / side, levels_for(count)};
    return true;
}

static void sort_alone(const vf_point *points, vf_ranked *order, vf_ranked *spare, size_t count);

// Takes points that are sorted by key, in `order` or `spare`, and leaves them in `order`. Those
// that share a cell get a curve of their own. Its box is far smaller, so this ends.
static void refine(const vf_point *points, const vf_ranked *sorted, vf_ranked *order,
                   vf_ranked *spare, size_t count)
{
    if (sorted != order) memcpy(order, sorted, count * sizeof *order);
    for (size_t begin = 0, end; begin < count; begin = end) {
        for (end = begin + 1; end < count && order[end].key == order[begin].key;) end++;
        if (end - begin > 1) sort_alone(points, order + begin, spare, end - begin);
    }
}

static void sort_alone(const vf_point *points, vf_ranked *order, vf_ranked *spare, size_t count)
{
    curve along;
    if (count <= SHORT_RUN) {
        sort_short_run(points, order, count);
    } else if (fit_curve(points, order, count, &along)) {
        assign_keys(&along, order, count);
        refine(points, sort_by_key(order, spare, count, 2 * along.levels), order, spare, count);
    }
}

// One pass of an MSD radix sort: each slice of `order` is scattered into buckets in `spare`, by the
// keys' top bits. A bucket is then sorted by one thread, and usually within its cache.
typedef struct partition {
    curve along;
    vf_ranked *order, *spare;
    size_t slice_size;
    uint32_t low_bits;
    uint32_t places[SLICES][BUCKETS]; ///< First counts, and then where a slice's next point goes.
    uint32_t starts[BUCKETS + 1];
} partition;

static void count_slice(void *data, vf_range range)
{
    partition *work = data;
    uint32_t *counts = work->places[range.begin / work->slice_size];
    assign_keys(&work->along, work->order + range.begin, range.end - range.begin);
    const uint32_t shift = work->low_bits;
    for (size_t i = range.begin; i < range.end; i++) counts[work->order[i].key >> shift]++;
}

static void place_buckets(partition *work)
{
    for (uint32_t bucket = 0, place = 0; bucket < BUCKETS; bucket++) {
        for (uint32_t slice = 0; slice < SLICES; slice++) {
            const uint32_t size = work->places[slice][bucket];
            work->places[slice][bucket] = place;
            place += size;
        }
        work->starts[bucket + 1] = place;
    }
}

static void scatter_slice(void *data, vf_range range)
{
    partition *work = data;
    uint32_t *places = work->places[range.begin / work->slice_size];
    const uint32_t shift = work->low_bits;
    for (size_t i = range.begin; i < range.end; i++)
        work->spare[places[work->order[i].key >> shift]++] = work->order[i];
}

static void sort_buckets(void *data, vf_range range)
{
    const partition *work = data;
    for (size_t bucket = range.begin; bucket < range.end; bucket++) {
        const size_t start = work->starts[bucket], count = work->starts[bucket + 1] - start;
        vf_ranked *order = work->order + start, *spare = work->spare + start;
        refine(work->along.points, sort_by_key(spare, order, count, work->low_bits), order, spare,
               count);
    }
}

static void sort_together(const vf_host *threads, const vf_point *points, vf_ranked *order,
                          vf_ranked *spare, size_t count)
{
    partition work = {.order = order, .spare = spare, .slice_size = vf_groups(count, SLICES)};
    if (!fit_curve(points, order, count, &work.along)) return;
    work.low_bits = 2 * work.along.levels - BUCKET_BITS;
    vf_parallel_for(threads, count, work.slice_size, count_slice, &work);
    place_buckets(&work);
    vf_parallel_for(threads, count, work.slice_size, scatter_slice, &work);
    vf_parallel_for(threads, BUCKETS, BUCKET_GRAIN, sort_buckets, &work);
}

size_t vf_sort_active(const vf_host *threads, const vf_point *points, uint32_t id_count,
                      vf_ranked *order)
{
    size_t count = 0;
    for (uint32_t id = 0; id < id_count; id++)
        if (!vf_is_blank(points[id])) order[count++] = (vf_ranked){.id = id};
    if (count < LONG_RUN)
        sort_alone(points, order, order + count, count);
    else
        sort_together(threads, points, order, order + count, count);
    return count;
}
