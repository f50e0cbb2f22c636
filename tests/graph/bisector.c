#include "graph/bisector.h"

#include <math.h>

static const big one = {{1}};

bisector bisector_of(vf_point a, vf_point b)
{
    return (bisector){a, b, .start.numerator = big_negated(one), .end.numerator = one};
}

static bool is_before(fraction a, fraction b)
{
    if (big_sign(a.denominator) == 0 && big_sign(b.denominator) == 0)
        return big_sign(a.numerator) < big_sign(b.numerator);
    return big_sign(big_difference(big_product(a.numerator, b.denominator),
                                   big_product(b.numerator, a.denominator))) < 0;
}

// Keeps the places t with rate * t <= limit.
static void cut(bisector *line, big rate, big limit)
{
    if (big_sign(rate) > 0) {
        const fraction place = {limit, rate};
        if (is_before(place, line->end)) line->end = place;
    } else if (big_sign(rate) < 0) {
        const fraction place = {big_negated(limit), big_negated(rate)};
        if (is_before(line->start, place)) line->start = place;
    } else if (big_sign(limit) < 0) {
        line->is_shut_out = true;
    }
}

void bisector_cut_by_site(bisector *line, vf_point other)
{
    const big_vector from_a = big_between(line->a, other), from_b = big_between(line->b, other);
    cut(line, big_cross(big_between(line->a, line->b), from_a), big_dot(from_a, from_b));
}

// Twice a coordinate is `sum + rate * t`.
static void cut_by_range(bisector *line, big sum, big rate, float min, float max)
{
    cut(line, rate, big_difference(big_of(2 * max), sum));
    cut(line, big_negated(rate), big_difference(sum, big_of(2 * min)));
}

static big_vector sum_of_sites(const bisector *line)
{
    return big_between((vf_point){-line->a.x, -line->a.y}, line->b);
}

void bisector_cut_by_bounds(bisector *line, vf_rect bounds)
{
    const big_vector sum = sum_of_sites(line), gap = big_between(line->a, line->b);
    cut_by_range(line, sum.x, big_negated(gap.y), bounds.min_x, bounds.max_x);
    cut_by_range(line, sum.y, gap.x, bounds.min_y, bounds.max_y);
}

bool bisector_has_length(const bisector *line)
{
    return !line->is_shut_out && is_before(line->start, line->end);
}

static double coordinate_at(big sum, big rate, fraction place)
{
    const big twice =
        big_sum(big_product(sum, place.denominator), big_product(rate, place.numerator));
    return big_to_double(twice) / big_to_double(place.denominator) * BIG_UNIT / 2;
}

true_point bisector_point(const bisector *line, fraction place)
{
    const big_vector sum = sum_of_sites(line), gap = big_between(line->a, line->b);
    return (true_point){coordinate_at(sum.x, big_negated(gap.y), place),
                        coordinate_at(sum.y, gap.x, place)};
}

double bisector_distance(const bisector *line, fraction place)
{
    const double half_gap = hypot((double)line->b.x - line->a.x, (double)line->b.y - line->a.y) / 2;
    return half_gap * hypot(1, big_to_double(place.numerator) / big_to_double(place.denominator));
}

double bisector_clearance(const bisector *line)
{
    if (big_sign(line->start.numerator) > 0) return bisector_distance(line, line->start);
    if (big_sign(line->end.numerator) < 0) return bisector_distance(line, line->end);
    return bisector_distance(line, (fraction){.denominator = one});
}
