#include "graph/density/lattice.h"

#include "shared/plane.h"

#include <string.h>

/// A site that is farther from a first guess at its point, in steps, is not on the lattice.
#define FIRST_TOLERANCE 0.25

static double determinant(vf_vec2 u, vf_vec2 v)
{
    return u.x * v.y - u.y * v.x;
}

static vf_vec2 point_at(const vf_lattice *lattice, vf_vec2 index)
{
    return vf_add_scaled(vf_add_scaled(lattice->origin, lattice->u, index.x), lattice->v, index.y);
}

static double nearest_whole(double number)
{
    return (number + 0x1.8p52) - 0x1.8p52;
}

static inline vf_vec2 index_of(const vf_lattice *lattice, vf_point place)
{
    const vf_vec2 offset = vf_vector_to(lattice->origin, vf_to_vec2(place));
    const double scale = 1 / determinant(lattice->u, lattice->v);
    return (vf_vec2){nearest_whole(determinant(offset, lattice->v) * scale),
                     nearest_whole(determinant(lattice->u, offset) * scale)};
}

vf_vec2 vf_snap_to_lattice(const vf_lattice *lattice, vf_point place)
{
    return point_at(lattice, index_of(lattice, place));
}

// The shortest step from a site to the next that leaves the line of `other`, unless that is 0.
static vf_vec2 shortest_step(const vf_point *sites, size_t count, vf_vec2 other)
{
    vf_vec2 shortest = {INFINITY, 0};
    for (size_t i = 1; i < count; i++) {
        const vf_vec2 step = vf_vector_to(vf_to_vec2(sites[i - 1]), vf_to_vec2(sites[i]));
        if (vf_dot(step, step) < vf_dot(shortest, shortest) &&
            fabs(determinant(other, step)) >= 0.5 * vf_dot(other, other))
            shortest = step;
    }
    return shortest;
}

// Sums for the least squares fit of the sites' residuals to their indices.
typedef struct moments {
    vf_vec2 index, residual, by_i, by_j;
    double ii, ij, jj;
    vf_vec2 least, greatest; ///< Indices.
} moments;

static bool sum_moments(const vf_lattice *guess, const vf_point *sites, size_t count, moments *all)
{
    const double most = FIRST_TOLERANCE * FIRST_TOLERANCE * vf_dot(guess->u, guess->u);
    moments sum = {.ii = 0};
    for (size_t i = 0; i < count; i++) {
        const vf_vec2 at = index_of(guess, sites[i]);
        const vf_vec2 residual = vf_vector_to(point_at(guess, at), vf_to_vec2(sites[i]));
        if (vf_dot(residual, residual) > most) return false;
        sum = (moments){vf_add_scaled(sum.index, at, 1),
                        vf_add_scaled(sum.residual, residual, 1),
                        vf_add_scaled(sum.by_i, residual, at.x),
                        vf_add_scaled(sum.by_j, residual, at.y),
                        sum.ii + at.x * at.x,
                        sum.ij + at.x * at.y,
                        sum.jj + at.y * at.y,
                        {vf_min_double(sum.least.x, at.x), vf_min_double(sum.least.y, at.y)},
                        {vf_max_double(sum.greatest.x, at.x), vf_max_double(sum.greatest.y, at.y)}};
    }
    *all = sum;
    return true;
}

// One step's rounding would add up across the lattice.
static vf_lattice refined(vf_lattice lattice, const moments *sum, double count)
{
    const vf_vec2 mean = {sum->index.x / count, sum->index.y / count};
    const double ii = sum->ii - mean.x * sum->index.x, ij = sum->ij - mean.x * sum->index.y;
    const double jj = sum->jj - mean.y * sum->index.y;
    const double scale = 1 / (ii * jj - ij * ij);
    const vf_vec2 by_i = vf_add_scaled(sum->by_i, sum->residual, -mean.x);
    const vf_vec2 by_j = vf_add_scaled(sum->by_j, sum->residual, -mean.y);
    const vf_vec2 middle = vf_add_scaled(point_at(&lattice, mean), sum->residual, 1 / count);

    lattice.u = vf_add_scaled(vf_add_scaled(lattice.u, by_i, jj * scale), by_j, -ij * scale);
    lattice.v = vf_add_scaled(vf_add_scaled(lattice.v, by_j, ii * scale), by_i, -ij * scale);
    lattice.origin = vf_add_scaled(vf_add_scaled(middle, lattice.u, -mean.x), lattice.v, -mean.y);
    return lattice;
}

bool vf_fit_lattice(const vf_point *sites, size_t count, uint64_t *scratch, vf_lattice *lattice)
{
    const vf_vec2 u = shortest_step(sites, count, (vf_vec2){0, 0});
    if (isinf(u.x) || vf_dot(u, u) == 0) return false;
    const vf_vec2 v = shortest_step(sites, count, u);
    if (isinf(v.x)) return false;
    const vf_lattice guess = {vf_to_vec2(sites[0]), u, v, 0};

    moments sum;
    if (!sum_moments(&guess, sites, count, &sum)) return false;
    const double columns = sum.greatest.x - sum.least.x + 1;
    if (columns * (sum.greatest.y - sum.least.y + 1) > 64 * (double)count) return false;
    *lattice = refined(guess, &sum, (double)count);

    uint64_t *is_taken = memset(scratch, 0, count * sizeof *scratch);
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        const vf_vec2 at = index_of(&guess, sites[i]);
        const uint64_t bit = (uint64_t)((at.y - sum.least.y) * columns + (at.x - sum.least.x));
        if (is_taken[bit / 64] >> bit % 64 & 1) return false;
        is_taken[bit / 64] |= (uint64_t)1 << bit % 64;
        worst = vf_max_double(worst, vf_distance_squared_to(point_at(lattice, at), sites[i]));
    }
    lattice->error = sqrt(worst);
    return fabs(determinant(lattice->u, lattice->v)) > 0;
}

vf_rect vf_lattice_period(const vf_lattice *lattice)
{
    const double half = 0.5 + 0x1p-20;
    const float x = (float)(half * (fabs(lattice->u.x) + fabs(lattice->v.x))) + VF_MIN_COORDINATE;
    const float y = (float)(half * (fabs(lattice->u.y) + fabs(lattice->v.y))) + VF_MIN_COORDINATE;
    return (vf_rect){-x, -y, x, y};
}

size_t vf_lattice_points(const vf_lattice *lattice, double reach, vf_point *points, size_t capacity)
{
    const vf_rect period = vf_lattice_period(lattice);
    const vf_lattice centred = {.u = lattice->u, .v = lattice->v};
    reach += (double)period.max_x + period.max_y;
    const double steps = reach / fabs(determinant(centred.u, centred.v));
    const double most_i = floor(steps * sqrt(vf_dot(centred.v, centred.v)));
    const double most_j = floor(steps * sqrt(vf_dot(centred.u, centred.u)));
    if ((2 * most_i + 1) * (2 * most_j + 1) > 2 * (double)capacity || reach > VF_MAX_COORDINATE)
        return 0;

    size_t count = 0;
    for (int32_t j = (int32_t)-most_j; j <= most_j; j++) {
        for (int32_t i = (int32_t)-most_i; i <= most_i; i++) {
            const vf_vec2 point = point_at(&centred, (vf_vec2){i, j});
            if (vf_dot(point, point) > reach * reach) continue;
            if (count == capacity) return 0;
            points[count++] = vf_canonical_point(vf_round_to_point(point));
        }
    }
    return count;
}
