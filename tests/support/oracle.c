#include "support/oracle.h"

#include <math.h>
#include <string.h>

// A coordinate is a whole number of 2^-63 with at most 114 bits, so a squared distance fits in 256.
enum {
    DIGITS = 4
};

// In two's complement. 32-bit targets have no integer this wide.
typedef struct fixed {
    uint64_t low, high;
} fixed;

typedef struct wide {
    uint32_t digit[2 * DIGITS];
} wide;

static float counted(float coordinate)
{
    return fabsf(coordinate) < VF_MIN_COORDINATE ? 0 : coordinate;
}

vf_point oracle_counted(vf_point point)
{
    return (vf_point){counted(point.x), counted(point.y)};
}

static fixed minus(fixed a, fixed b)
{
    return (fixed){a.low - b.low, a.high - b.high - (a.low < b.low)};
}

static uint32_t digit_of(fixed number, int place)
{
    return (uint32_t)((place < 2 ? number.low : number.high) >> place % 2 * 32);
}

static fixed fixed_of(float coordinate)
{
    uint32_t bits;
    coordinate = counted(coordinate);
    memcpy(&bits, &coordinate, sizeof bits);
    const int shift = (int)(bits >> 23 & 0xff) - (150 - 63);
    if (shift < 0) return (fixed){0};

    const uint64_t mantissa = (bits & 0x7fffff) | 0x800000;
    const fixed size = shift < 64 ? (fixed){mantissa << shift, mantissa >> 1 >> (63 - shift)}
                                  : (fixed){0, mantissa << (shift - 64)};
    return bits >> 31 ? minus((fixed){0}, size) : size;
}

static void add_squared_gap(wide *sum, float from, float to)
{
    fixed gap = minus(fixed_of(to), fixed_of(from));
    if (gap.high >> 63) gap = minus((fixed){0}, gap);
    for (int i = 0; i < DIGITS; i++) {
        if (digit_of(gap, i) == 0) continue;
        uint64_t carry = 0;
        for (int j = 0; i + j < 2 * DIGITS; j++) {
            const uint64_t other = j < DIGITS ? digit_of(gap, j) : 0;
            carry += sum->digit[i + j] + digit_of(gap, i) * other;
            sum->digit[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
    }
}

static wide exact_square(vf_point a, vf_point b)
{
    wide sum = {0};
    add_squared_gap(&sum, a.x, b.x);
    add_squared_gap(&sum, a.y, b.y);
    return sum;
}

static double rough_square(vf_point a, vf_point b)
{
    const double dx = (double)counted(a.x) - counted(b.x), dy = (double)counted(a.y) - counted(b.y);
    return dx * dx + dy * dy;
}

static int compare_wide(wide first, wide second)
{
    for (int i = 2 * DIGITS - 1; i >= 0; i--)
        if (first.digit[i] != second.digit[i]) return first.digit[i] < second.digit[i] ? -1 : 1;
    return 0;
}

// Compares the distance from `a` to `b` with that from `c` to `d`.
static int compare_lengths(vf_point a, vf_point b, vf_point c, vf_point d)
{
    const double rough_first = rough_square(a, b), rough_second = rough_square(c, d);
    if (rough_first < rough_second * (1 - 1e-14)) return -1; // Far beyond a double's error.
    if (rough_first > rough_second * (1 + 1e-14)) return 1;

    return compare_wide(exact_square(a, b), exact_square(c, d));
}

int oracle_compare(vf_point point, vf_point a, vf_point b)
{
    return compare_lengths(point, a, point, b);
}

bool oracle_is_in_disc(vf_point centre, vf_point site, float radius)
{
    return compare_lengths(centre, site, (vf_point){0, 0}, (vf_point){radius, 0}) <= 0;
}

bool oracle_is_within(vf_point point, vf_point site, float reach)
{
    return oracle_distance(point, site) <= (reach < VF_MIN_COORDINATE ? 0 : reach);
}

// An integer that sorts as the float does.
static int32_t rank_of(float number)
{
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits < 0 ? -(bits & INT32_MAX) : bits;
}

// A generous square round a point. Testing it takes only integers, which emulators run far faster.
typedef struct window {
    int32_t min_x, min_y, max_x, max_y;
} window;

static window window_around(vf_point point, double reach)
{
    const double half = 1.01 * reach + 2 * VF_MIN_COORDINATE;
    return (window){rank_of((float)(point.x - half)), rank_of((float)(point.y - half)),
                    rank_of((float)(point.x + half)), rank_of((float)(point.y + half))};
}

static bool is_outside(window near, vf_point site)
{
    const int32_t x = rank_of(site.x), y = rank_of(site.y);
    return x < near.min_x || x > near.max_x || y < near.min_y || y > near.max_y;
}

static bool is_in_range(vf_point point)
{
    return fabsf(point.x) <= VF_MAX_COORDINATE && fabsf(point.y) <= VF_MAX_COORDINATE;
}

uint32_t oracle_nearest(const vf_point *sites, size_t count, vf_point point)
{
    if (!is_in_range(point)) return VF_NO_REGION;

    point = oracle_counted(point);
    uint32_t best = VF_NO_REGION;
    double best_square = INFINITY;
    window near = window_around(point, INFINITY);
    for (uint32_t id = 0; id < count; id++) {
        if (is_outside(near, sites[id])) continue;
        const vf_point site = oracle_counted(sites[id]);
        const double dx = (double)site.x - point.x, dy = (double)site.y - point.y;
        const double square = dx * dx + dy * dy;
        if (square > best_square * (1 + 1e-14)) continue; // Far beyond a double's error.
        if (square < best_square * (1 - 1e-14) || oracle_compare(point, site, sites[best]) < 0) {
            best = id;
            best_square = square;
            near = window_around(point, sqrt(square));
        }
    }
    return best;
}

static double weight_of(float radius)
{
    return (double)counted(radius) * counted(radius);
}

// Each weight goes to the other side, so that both sums stay positive.
static bool has_less_power(const vf_point *sites, const float *radii, uint32_t a, uint32_t b,
                           vf_point point)
{
    const double rough_first = rough_square(point, sites[a]) + weight_of(radii[b]);
    const double rough_second = rough_square(point, sites[b]) + weight_of(radii[a]);
    if (fabs(rough_first - rough_second) > 1e-14 * rough_first) return rough_first < rough_second;

    wide first = exact_square(point, sites[a]), second = exact_square(point, sites[b]);
    add_squared_gap(&first, 0, radii[b]);
    add_squared_gap(&second, 0, radii[a]);
    return compare_wide(first, second) < 0;
}

uint32_t oracle_owner(const vf_point *sites, const float *radii, size_t count, vf_point point)
{
    if (!radii) return oracle_nearest(sites, count, point);
    if (count == 0 || !is_in_range(point)) return VF_NO_REGION;
    uint32_t best = 0;
    for (uint32_t id = 1; id < count; id++)
        if (has_less_power(sites, radii, id, best, point)) best = id;
    return best;
}

float oracle_distance(vf_point a, vf_point b)
{
    const float dx = counted(a.x) - counted(b.x), dy = counted(a.y) - counted(b.y);
    return sqrtf(dx * dx + dy * dy);
}

vf_point oracle_neighbour(const vf_point *sites, size_t count, vf_point site, vf_point taken)
{
    vf_point best = site;
    float least = INFINITY;
    window near = window_around(site, least);
    for (size_t id = 0; id < count; id++) {
        if (is_outside(near, sites[id])) continue;
        const float distance = oracle_distance(site, sites[id]);
        if (distance > 0 && distance < least && oracle_distance(taken, sites[id]) > 0) {
            best = sites[id];
            near = window_around(site, least = distance);
        }
    }
    return best;
}

double oracle_border(const vf_point *sites, size_t count, uint32_t region, vf_point point)
{
    const vf_point site = oracle_counted(sites[region]);
    point = oracle_counted(point);
    double least = INFINITY;
    window near = window_around(point, INFINITY);
    for (size_t id = 0; id < count; id++) {
        if (is_outside(near, sites[id])) continue;
        const vf_point other = oracle_counted(sites[id]);
        const double dx = (double)other.x - site.x, dy = (double)other.y - site.y;
        const double gap = sqrt(dx * dx + dy * dy);
        if (gap == 0) continue;
        const double progress =
            (((double)point.x - site.x) * dx + ((double)point.y - site.y) * dy) / gap;
        if (!(gap / 2 - progress < least)) continue;
        least = gap / 2 - progress;
        // A bisector that is nearer than this mirrors the site to a point in this window.
        near = window_around(point, sqrt(rough_square(point, site)) + 2 * fabs(least));
    }
    return least > 0 ? least : 0;
}

oracle_range oracle_weighted_border(const vf_point *sites, const float *radii, size_t count,
                                    uint32_t region, vf_point point)
{
    const vf_point site = oracle_counted(sites[region]);
    point = oracle_counted(point);
    const double to_site = sqrt(rough_square(point, site));
    oracle_range least = {INFINITY, INFINITY};
    for (size_t id = 0; id < count; id++) {
        const vf_point other = oracle_counted(sites[id]);
        const double dx = (double)other.x - site.x, dy = (double)other.y - site.y;
        const double gap = sqrt(dx * dx + dy * dy);
        if (gap == 0) continue;
        const double progress = ((double)point.x - site.x) * dx + ((double)point.y - site.y) * dy;
        const double distance =
            gap / 2 + ((weight_of(radii[region]) - weight_of(radii[id])) / 2 - progress) / gap;
        const double error = 0x1p-20 * (fabs(distance) + to_site + fmin(gap, radii[id])) + 0x1p-62;
        if (distance - error < least.low) least.low = distance - error;
        if (distance + error < least.high) least.high = distance + error;
    }
    // A border beyond this does not count.
    return (oracle_range){least.low > 0x1p52 ? INFINITY : least.low,
                          least.high > 0x1p52 ? INFINITY : least.high};
}

vf_point oracle_pixel(vf_rect area, uint32_t width, uint32_t height, size_t i, size_t j)
{
    const double min_x = area.min_x, min_y = area.min_y;
    return (vf_point){(float)(min_x + ((double)i + 0.5) * (area.max_x - min_x) / width),
                      (float)(min_y + ((double)j + 0.5) * (area.max_y - min_y) / height)};
}
