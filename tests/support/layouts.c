#include "support/layouts.h"

#include <math.h>

#define TURN 6.283185307179586
#define SIDE ((double)LAYOUT_SIDE)

static const vf_rect square = {0, 0, LAYOUT_SIDE, LAYOUT_SIDE};

const layout formations[FORMATION_COUNT] = {LAYOUT_LATTICE, LAYOUT_DECIMAL_GRID, LAYOUT_LINE,
                                            LAYOUT_COLUMN,  LAYOUT_STACKS,       LAYOUT_CIRCLE,
                                            LAYOUT_FRONT};

// From 0 up to 1, by Knuth's 64-bit linear congruential generator.
static double roll(rng *seeded)
{
    seeded->state = seeded->state * 6364136223846793005u + 1442695040888963407u;
    return (double)(seeded->state >> 11) * 0x1p-53;
}

uint32_t rng_below(rng *seeded, size_t limit)
{
    return (uint32_t)(roll(seeded) * (double)limit);
}

float rng_between(rng *seeded, float low, float high)
{
    return (float)(low + roll(seeded) * ((double)high - low));
}

vf_point rng_point(rng *seeded, vf_rect area)
{
    const float x = rng_between(seeded, area.min_x, area.max_x);
    return (vf_point){x, rng_between(seeded, area.min_y, area.max_y)};
}

const char *layout_name(layout kind)
{
    static const char *const names[LAYOUT_COUNT] = {
        [LAYOUT_UNIFORM] = "uniform",
        [LAYOUT_CLUSTERED] = "clustered",
        [LAYOUT_CIRCLE] = "circle",
        [LAYOUT_CIRCLE_AND_CENTRE] = "circle and centre",
        [LAYOUT_ROW] = "row",
        [LAYOUT_DIAGONAL] = "diagonal",
        [LAYOUT_TWO_ROWS] = "two rows",
        [LAYOUT_PARABOLA] = "parabola",
        [LAYOUT_SPIRAL] = "spiral",
        [LAYOUT_LATTICE] = "lattice",
        [LAYOUT_TURNED_LATTICE] = "turned lattice",
        [LAYOUT_ONE_PIXEL] = "one pixel",
        [LAYOUT_ULP_BLOCK] = "consecutive floats",
        [LAYOUT_ULP_PAIRS] = "pairs one ulp apart",
        [LAYOUT_CLUSTER_AND_OUTLIER] = "cluster and outlier",
        [LAYOUT_REPEATS] = "repeats",
        [LAYOUT_ALL_EQUAL] = "all equal",
        [LAYOUT_OUTSIDE] = "outside the bounds",
        [LAYOUT_DECIMAL_GRID] = "decimal grid",
        [LAYOUT_LINE] = "line",
        [LAYOUT_COLUMN] = "column",
        [LAYOUT_STACKS] = "stacks",
        [LAYOUT_FRONT] = "battle front",
    };
    return names[kind];
}

static vf_point at(double x, double y)
{
    return (vf_point){(float)x, (float)y};
}

static vf_point around(vf_point centre, double radius, double turns)
{
    return at(centre.x + radius * cos(turns * TURN), centre.y + radius * sin(turns * TURN));
}

static vf_point in_a_cluster(rng *seeded)
{
    rng places = {rng_below(seeded, 32) * 0x9e3779b97f4a7c15u};
    places.state ^= places.state >> 29;
    const vf_point centre = rng_point(&places, square);
    const double radius = SIDE / 100 * sqrt(-2 * log(1 - roll(seeded)));
    return around(centre, radius, roll(seeded));
}

// Rows are filled one after the other, from the first place and a step apart.
static vf_point in_rows(size_t i, double row_length, vf_point first, double step)
{
    return at(first.x + step * fmod((double)i, row_length),
              first.y + step * floor((double)i / row_length));
}

static vf_point on_the_front(size_t i, size_t count)
{
    const double depth = ceil(sqrt((double)count / 20)), step = SIDE / 10 / depth;
    const vf_point place = in_rows(i / 2, depth, at(2 * step, 0), step);
    return at(SIDE / 2 + (i % 2 ? place.x : -place.x), place.y);
}

static vf_point next_point(layout kind, rng *seeded, const vf_point *earlier, size_t i,
                           size_t count)
{
    const vf_point middle = at(SIDE / 2, SIDE / 2);
    const double along = (double)i / (double)count;
    const double rows = ceil(sqrt((double)count)), spacing = floor(SIDE / rows * 16) / 16;
    const double column = fmod((double)i, rows), row = floor((double)i / rows);

    switch (kind) {
    case LAYOUT_CLUSTERED: return in_a_cluster(seeded);
    case LAYOUT_CIRCLE: return around(middle, 2000, along);
    case LAYOUT_CIRCLE_AND_CENTRE: return i + 1 < count ? around(middle, 2000, along) : middle;
    case LAYOUT_ROW: return at(SIDE * roll(seeded), SIDE / 2);
    case LAYOUT_DIAGONAL: return at(SIDE * along, SIDE * along);
    case LAYOUT_TWO_ROWS:
        return at(SIDE * (double)(i - i % 2) / (double)count, i % 2 ? 1000 : 3000);
    case LAYOUT_PARABOLA: return at(SIDE * along, SIDE * along * along);
    case LAYOUT_SPIRAL: return around(middle, 2000 * pow(1e-6, 1 - along), 20 * along);
    case LAYOUT_LATTICE: return at(column * spacing, row * spacing);
    case LAYOUT_TURNED_LATTICE:
        return at(1700 + (column * 0.56 - row * 0.42) * spacing,
                  (column * 0.42 + row * 0.56) * spacing);
    case LAYOUT_ONE_PIXEL: return rng_point(seeded, (vf_rect){100, 100, 101, 101});
    case LAYOUT_ULP_BLOCK: return at(1024 + column * 0x1p-13, 1024 + row * 0x1p-13);
    case LAYOUT_ULP_PAIRS:
        if (i % 2 == 0) break;
        return (vf_point){nextafterf(earlier[i - 1].x, INFINITY), earlier[i - 1].y};
    case LAYOUT_CLUSTER_AND_OUTLIER:
        return i > 0 ? rng_point(seeded, (vf_rect){0, 0, 4e-6f, 4e-6f}) : at(4000, 4000);
    case LAYOUT_REPEATS:
        if (i <= count / 50) break;
        return earlier[rng_below(seeded, count / 50 + 1)];
    case LAYOUT_ALL_EQUAL: return middle;
    case LAYOUT_OUTSIDE: return rng_point(seeded, (vf_rect){5000, -4000, 9000, 8000});
    case LAYOUT_DECIMAL_GRID:
        return in_rows(i, rows, at(0.3, 0.7), floor(999 * SIDE / rows) / 1000);
    case LAYOUT_LINE: return at(SIDE * along, SIDE / 2);
    case LAYOUT_COLUMN: return in_rows(i, 4, at(SIDE / 2, 0), 4 * SIDE / (double)count);
    case LAYOUT_STACKS: return in_rows(i / 3 % 4, 2, at(1000, 1000), 2000);
    case LAYOUT_FRONT: return on_the_front(i, count);
    case LAYOUT_UNIFORM:
    case LAYOUT_COUNT: break;
    }
    return rng_point(seeded, square);
}

void layout_fill(layout kind, uint64_t seed, vf_point *points, size_t count)
{
    rng seeded = {seed * 0x9e3779b97f4a7c15u};
    for (size_t i = 0; i < count; i++) points[i] = next_point(kind, &seeded, points, i, count);
}
