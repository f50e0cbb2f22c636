// The arithmetic that the kernels share with the CPU, on its own.
#include "shared/exact.h"

#ifdef __MINGW32__ // Its fmaf is not exact, as a device's is. The library itself calls none.
#define fmaf(a, b, c) ((float)((double)(a) * (b) + (c)))
#endif

#include "shared/rounding.h"
#include "support/layouts.h"
#include "support/oracle.h"
#include "support/unit.h"

#include <fenv.h>

enum {
    TRIALS = 200000,
    WORST_ULPS = 3
};

// A float with random digits, from 2^low up to 2^high.
static float magnitude_between(rng *seeded, int low, int high)
{
    const float digits = 1 + (float)rng_below(seeded, 1 << 23) * 0x1p-23f;
    return ldexpf(digits, low + (int)rng_below(seeded, (size_t)(high - low)));
}

static float ulps_from(float value, int ulps)
{
    return vf_bits_float(vf_float_bits(value) + (uint32_t)ulps);
}

static vf_point point_at_any_scale(rng *seeded)
{
    const float x = magnitude_between(seeded, -40, 50), y = magnitude_between(seeded, -40, 50);
    const uint32_t signs = rng_below(seeded, 4);
    return (vf_point){signs & 1 ? x : -x, signs & 2 ? y : -y};
}

static void assert_compares_truly(vf_point p, vf_point a, vf_point b)
{
    const int expected = oracle_compare(p, a, b);
    feclearexcept(FE_ALL_EXCEPT);
    const float order = vf_compare_distances(p, a, b);
    assert_false(fetestexcept(FE_UNDERFLOW | FE_OVERFLOW));
    assert_int_equal((order > 0) - (order < 0), expected);
}

static void distances_compare_exactly_across_the_whole_range(void **state)
{
    (void)state;
    rng seeded = {1};
    for (int trial = 0; trial < TRIALS / 4; trial++) {
        const vf_point a = point_at_any_scale(&seeded), b = point_at_any_scale(&seeded);
        const vf_point p = point_at_any_scale(&seeded);
        assert_compares_truly(p, a, b);
        assert_compares_truly(vf_centre((vf_rect){a.x, a.y, b.x, b.y}), a, b);
        assert_compares_truly(p, a, (vf_point){-a.y, a.x});
        assert_compares_truly((vf_point){p.x, p.x}, a, (vf_point){a.y, a.x}); // A true tie.
        assert_compares_truly((vf_point){p.x, ulps_from(p.x, 1)}, a, (vf_point){a.y, a.x});
    }
}

static void a_root_that_is_three_ulps_off_is_corrected(void **state)
{
    (void)state;
    rng seeded = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        const float random = magnitude_between(&seeded, -60, 122);
        const float square = trial < 100 ? ulps_from(4, trial - 50) : random;
        const float root = sqrtf(square);
        for (int ulps = -WORST_ULPS; ulps <= WORST_ULPS; ulps++)
            assert_true(vf_correct_root(square, ulps_from(root, ulps)) == root);
    }
}

static void a_quotient_that_is_three_ulps_off_is_corrected(void **state)
{
    (void)state;
    rng seeded = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        const float divisor = magnitude_between(&seeded, -20, 53);
        const float random = magnitude_between(&seeded, -60, 100);
        const float dividend = trial < 100 ? ulps_from(divisor, trial - 50) : random;
        const float quotient = dividend / divisor;
        for (int ulps = -WORST_ULPS; ulps <= WORST_ULPS; ulps++)
            assert_true(vf_correct_quotient(dividend, divisor, ulps_from(quotient, ulps)) ==
                        quotient);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_compare_exactly_across_the_whole_range),
        cmocka_unit_test(a_root_that_is_three_ulps_off_is_corrected),
        cmocka_unit_test(a_quotient_that_is_three_ulps_off_is_corrected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
