// Sorts the sites along a space-filling curve in two launches, by sample sort (Leischner, Osipov
// and Sanders, "GPU sample sort"). Sampled sites split the curve into buckets of about equal size,
// however the sites cluster. Groups never wait for each other, and any total order would give the
// same answers: a poor one only makes the tree slower.
#include "items.cl"

/// How many samples place the Hilbert curve.
#define CURVE_SAMPLES 64u

/// The prefix sum gives a run of this many counters to an item.
#define SCAN_RUN 32u

/// How coarse the coarsest power-of-two grid line between two coordinates is, as an exponent.
VF_INLINE int separation(float a, float b)
{
    const uint a_bits = as_uint(a), b_bits = as_uint(b), difference = a_bits ^ b_bits;
    if (difference == 0) return INT_MIN;
    if (difference & VF_SIGN_BIT) return INT_MAX;

    const int exponent = max(a_bits, b_bits) >> 23 & 255;
    return exponent - max((int)clz(difference) - 8, 0);
}

/// Z-order on the floats themselves, which resolves a cluster of any size (Connor and Kumar, "Fast
/// construction of k-nearest neighbor graphs for point clouds").
VF_RARELY_CALLED bool precedes_in_z_order(float ax, float ay, float bx, float by)
{
    return separation(ax, bx) > separation(ay, by) ? ax < bx : ay < by;
}

VF_INLINE float given_radius(column radii, uint id)
{
    return VF_WEIGHTED ? column_float(radii, id, 0) : 0;
}

/// Of two equal sites, the one that owns their ground comes first. An inactive site's radius may be
/// anything.
VF_INLINE bool precedes_in_stack(vf_record a, vf_record b, column radii)
{
    if (!VF_WEIGHTED || vf_is_blank(a.point)) return a.id < b.id;
    const float a_radius = vf_canonical(given_radius(radii, a.id)),
                b_radius = vf_canonical(given_radius(radii, b.id));
    return a_radius != b_radius ? a_radius > b_radius : a.id < b.id;
}

/// A total order: by Hilbert index, then by Z-order, and then within a stack.
VF_INLINE bool precedes(vf_record a, vf_record b, column radii)
{
    if (a.tag != b.tag) return a.tag < b.tag;
    if (vf_same_point(a.point, b.point)) return precedes_in_stack(a, b, radii);
    return precedes_in_z_order(a.point.x, a.point.y, b.point.x, b.point.y);
}

/// The square that a Hilbert curve of 2^16 cells a side covers.
typedef struct curve {
    vf_point origin;
    float scale;
} curve;

/// Twice as wide as the box around some of the samples, so that it holds nearly every site.
VF_INLINE curve curve_around(__local const vf_record *samples, uint count)
{
    vf_rect box = vf_no_box();
    FOR_ROLLED (uint i = 0; i < count; i += max(count / CURVE_SAMPLES, 1u))
        if (!vf_is_blank(samples[i].point)) box = vf_box_with(box, samples[i].point);
    const float side =
        vf_greater(vf_greater(box.max_x - box.min_x, box.max_y - box.min_y), VF_MIN_COORDINATE);
    return (curve){{box.min_x - side / 2, box.min_y - side / 2}, 32768 / side};
}

/// Points outside the square all come last.
VF_INLINE uint hilbert_index(curve along, vf_point point)
{
    const float across = (point.x - along.origin.x) * along.scale;
    const float up = (point.y - along.origin.y) * along.scale;
    if (vf_is_blank(point) || !(across >= 0 && across < 65536 && up >= 0 && up < 65536))
        return UINT_MAX;

    uint x = (uint)across, y = (uint)up, index = 0;
    FOR_ROLLED (int bit = 15; bit >= 0; bit--) {
        const uint is_right = -(x >> bit & 1), is_up = -(y >> bit & 1);
        index = index << 2 | ((is_right & 3) ^ (is_up & 1));
        // The curve is mirrored in each lower quadrant, about one diagonal or the other.
        const uint mirror = (x ^ y ^ is_right) & ~is_up;
        x ^= mirror;
        y ^= mirror;
    }
    return index;
}

/// A bitonic network whose comparisons all point one way, so it sorts any number of records.
VF_INLINE void sort_in_group(__local vf_record *records, uint count, column radii)
{
    for (uint half_run = 1, gap = 1; half_run < count;) {
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_GROUP (pair, (count + gap) / 2) {
            const uint low = 2 * pair - (pair & (gap - 1));
            const uint high = low ^ (gap == half_run ? 2 * gap - 1 : gap);
            if (high >= count) continue;
            const vf_record a = records[low], b = records[high];
            if (precedes(a, b, radii)) continue;
            records[low] = b;
            records[high] = a;
        }
        gap = gap > 1 ? gap / 2 : (half_run *= 2);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// Replaces each counter with the sum of those before it.
VF_INLINE void scan_in_group(__local uint *counters, __local uint *run_sums, uint count)
{
    const uint runs = (count + SCAN_RUN - 1) / SCAN_RUN;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_GROUP (run, runs) {
        uint sum = 0;
        FOR_ROLLED (uint i = run * SCAN_RUN; i < min((run + 1) * SCAN_RUN, count); i++) {
            const uint size = counters[i];
            counters[i] = sum;
            sum += size;
        }
        run_sums[run] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_GROUP (i, count) {
        uint before = 0;
        FOR_ROLLED (uint run = 0; run < i / SCAN_RUN; run++) before += run_sums[run];
        counters[i] += before;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// The bucket of the last splitter that does not follow a record. `count` is a power of two.
VF_INLINE uint bucket_of(vf_record record, __local const vf_record *splitters, uint count,
                         column radii)
{
    uint bucket = 0;
    FOR_ROLLED (uint step = count / 2; step > 0; step /= 2)
        if (!precedes(record, splitters[bucket + step], radii)) bucket += step;
    return bucket;
}

typedef struct given_sites {
    column points, teams, active, radii;
} given_sites;

typedef struct admitted_site {
    vf_point point; ///< Canonical, or blank if the site is inactive or at fault.
    uint team, fault;
    float radius;
} admitted_site;

VF_INLINE admitted_site refuse_site(uint id, vf_site_fault fault)
{
    return (admitted_site){vf_no_site().point, 0, id * VF_SITE_FAULT_COUNT + fault, 0};
}

VF_INLINE admitted_site admit_site(given_sites given, uint id, uint count)
{
    if (id >= count || !column_value(given.active, id, 1))
        return (admitted_site){vf_no_site().point, 0, VF_NO_FAULT, 0};
    const vf_point point = column_point(given.points, id);
    const ulong team = column_value(given.teams, id, 0);
    const float radius = given_radius(given.radii, id);
    if (!vf_is_point_in_range(point)) return refuse_site(id, VF_BAD_POINT);
    if (team >= VF_MAX_TEAMS) return refuse_site(id, VF_BAD_TEAM);
    if (!(radius >= 0 && radius <= VF_MAX_COORDINATE)) return refuse_site(id, VF_BAD_SITE_RADIUS);
    return (admitted_site){vf_canonical_point(point), (uint)team, VF_NO_FAULT,
                           vf_canonical(radius)};
}

/// Leaves one sorted sample for each bucket. Every group draws the same ones, which takes no longer
/// than if one did, and saves a launch.
VF_INLINE curve draw_splitters(given_sites given, uint count, __local vf_record *splitters,
                               uint buckets)
{
    const uint spacing = max(count / buckets, 1u);
    FOR_GROUP (i, buckets) {
        // The jitter keeps the samples off the columns of a formation.
        const uint id = i * spacing + mul_hi(i * 0x9e3779b1u, spacing);
        splitters[i] = (vf_record){admit_site(given, id, count).point, id, 0};
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const curve along = curve_around(splitters, buckets);
    FOR_GROUP (i, buckets) splitters[i].tag = hilbert_index(along, splitters[i].point);
    sort_in_group(splitters, buckets, given.radii);
    return along;
}

/// A group copies `share` of the caller's sites to `sites`, `teams` and `radii`, and to its own
/// stretch of `partitioned` in order of bucket. Its row of `offsets` says where each bucket starts
/// there, and where the last ends.
__kernel void partition_sites(COLUMN_PARAMETERS(point), COLUMN_PARAMETERS(team),
                              COLUMN_PARAMETERS(active), COLUMN_PARAMETERS(radius), uint count,
                              uint share, uint buckets, __global vf_point *sites,
                              __global uchar *teams, __global float *radii,
                              __global vf_record *scratch, __global vf_record *partitioned,
                              __global uint *offsets, __global uint *faults)
{
    __local vf_record splitters[VF_MAX_BUCKETS];
    __local uint places[VF_MAX_BUCKETS + 1], run_sums[VF_MAX_BUCKETS / SCAN_RUN + 1], fault;
    const given_sites given = {COLUMN(point), COLUMN(team), COLUMN(active), COLUMN(radius)};
    const uint first = min(group_index() * share, count), own = min(share, count - first);

    FOR_GROUP (i, buckets + 1) places[i] = 0;
    if (get_local_id(0) == 0) fault = VF_NO_FAULT;
    if (item_index() == 0) sites[count] = vf_no_site().point;
    const curve along = draw_splitters(given, count, splitters, buckets);

    FOR_GROUP (i, own) {
        const uint id = first + i;
        const admitted_site site = admit_site(given, id, count);
        const vf_record record = {site.point, id, hilbert_index(along, site.point)};
        sites[id] = site.point;
        teams[id] = site.team;
        if (VF_WEIGHTED) radii[id] = site.radius;
        scratch[id] = record;
        atomic_inc(&places[bucket_of(record, splitters, buckets, given.radii)]);
        if (site.fault != VF_NO_FAULT) atomic_min(&fault, site.fault);
    }
    scan_in_group(places, run_sums, buckets + 1);
    FOR_GROUP (i, buckets + 1) offsets[group_index() * (buckets + 1) + i] = places[i];
    if (get_local_id(0) == 0) faults[group_index()] = fault;
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_GROUP (i, own) {
        const vf_record record = scratch[first + i];
        partitioned[first +
                    atomic_inc(&places[bucket_of(record, splitters, buckets, given.radii)])] =
            record;
    }
}

/// Merges each pair of sorted runs of `length`. A record's new place is its place in its own run,
/// plus the number that precede it in the other.
VF_INLINE void merge_runs(__global const vf_record *from, uint count, uint length, column radii,
                          __global vf_record *to)
{
    FOR_GROUP (i, count) {
        const vf_record record = from[i];
        const uint own = i & -length, other = min(own ^ length, count);
        uint low = other;
        for (uint high = min(other + length, count); low < high;) {
            const uint middle = (low + high) / 2;
            if (precedes(from[middle], record, radii))
                low = middle + 1;
            else
                high = middle;
        }
        to[(own & ~length) + (i - own) + (low - other)] = record;
    }
}

/// A group gathers one bucket from every share of `partitioned`, and sorts it into `sorted`. The
/// first group also writes the least of the shares' faults, unless `first_fault` is NULL.
__kernel void sort_buckets(COLUMN_PARAMETERS(radius), __global const vf_record *partitioned,
                           __global const uint *offsets, uint shares, uint share, uint first_bucket,
                           uint buckets, uint tile_size, __global vf_record *spare,
                           __global vf_record *sorted, __global const uint *faults,
                           __global uint *first_fault)
{
    __local vf_record tile[VF_SORT_TILE];
    __local uint start, size, gathered, fault;
    const uint bucket = first_bucket + group_index();
    if (get_local_id(0) == 0) {
        start = size = gathered = 0;
        fault = VF_NO_FAULT;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_GROUP (i, shares) {
        __global const uint *bounds = offsets + i * (buckets + 1) + bucket;
        atomic_add(&start, bounds[0]);
        atomic_add(&size, bounds[1] - bounds[0]);
        if (faults[i] != VF_NO_FAULT) atomic_min(&fault, faults[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first_fault && bucket == 0 && get_local_id(0) == 0) *first_fault = fault;

    // Each merge moves the bucket to the other buffer, and the last must end in `sorted`.
    const uint count = size, tiles = (count + tile_size - 1) / tile_size;
    const uint merges = 32 - clz(max(tiles, 1u) - 1);
    __global vf_record *from = (merges % 2 ? spare : sorted) + start;
    __global vf_record *to = (merges % 2 ? sorted : spare) + start;
    FOR_GROUP (i, shares) {
        __global const uint *bounds = offsets + i * (buckets + 1) + bucket;
        uint place = atomic_add(&gathered, bounds[1] - bounds[0]);
        FOR_ROLLED (uint j = bounds[0]; j < bounds[1]; j++)
            from[place++] = partitioned[i * share + j];
    }

    for (uint first = 0; first < count; first += tile_size) {
        const uint length = min(count - first, tile_size);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        FOR_GROUP (i, length) tile[i] = from[first + i];
        sort_in_group(tile, length, COLUMN(radius));
        FOR_GROUP (i, length) from[first + i] = tile[i];
    }
    for (uint merge = 0; merge < merges; merge++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        merge_runs(merge % 2 ? to : from, count, tile_size << merge, COLUMN(radius),
                   merge % 2 ? from : to);
    }
}
