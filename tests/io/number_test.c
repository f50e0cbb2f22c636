#include "io/number.h"
#include "io/scratch.h"
#include "support/layouts.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void assert_parses_as_strtod_does(const char *text)
{
    const double expected = strtod(text, NULL);
    io_number number = {.value = 0};
    if (!io_parse_number(io_text_of(text), &number) || number.value != expected ||
        signbit(number.value) != signbit(expected))
        fail_msg("%s is read as %a, not %a", text, number.value, expected);
}

static void decimals_of_every_length_are_read_as_the_nearest_double(void **state)
{
    (void)state;
    rng seeded = {1};
    for (int i = 0; i < 200000; i++) {
        const double fraction = rng_between(&seeded, 0, 1) - 0.5;
        const double value = ldexp(fraction / 3, (int)rng_below(&seeded, 120) - 60);
        char text[64];
        snprintf(text, sizeof text, i % 2 ? "%.*e" : "%.*f", i / 2 % 22, value);
        assert_parses_as_strtod_does(text);
    }
}

static void decimals_at_the_edges_of_a_double_are_read_as_the_nearest(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "9007199254740993",
        "9007199254740993.001",
        "9007199254740994.999",
        "18446744073709551617",
        "1e22",
        "1e23",
        "1e400",
        "4.9e-324",
        "-0.0",
        "+.5",
        "5.",
        "1E+0002",
        "-inf",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_parses_as_strtod_does(texts[i]);
}

static void a_number_with_anything_beside_it_is_not_a_number(void **state)
{
    (void)state;
    static const char *const texts[] = {"",      "-",     ".",   "1e",  "1e+",
                                        "1.2.3", "1,2.3", "12m", "1 2", "--1"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        io_number number;
        if (io_parse_number(io_text_of(texts[i]), &number)) fail_msg("\"%s\" was read", texts[i]);
    }
}

static void a_whole_number_too_large_to_hold_does_not_wrap(void **state)
{
    (void)state;
    uint64_t value = 0;
    assert_true(io_parse_whole(io_text_of("18446744073709551617"), &value));
    assert_true(value == UINT64_MAX);
}

static void every_written_float_reads_back_the_same(void **state)
{
    (void)state;
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits += 14401) {
        const union {
            uint32_t bits;
            float value;
        } number = {(uint32_t)bits};
        if (isnan(number.value)) continue;
        char text[IO_NUMBER_SIZE + 1];
        *io_format_float(text, number.value) = '\0';
        if (strtof(text, NULL) != number.value) fail_msg("%a is written as %s", number.value, text);
    }
}

static void numbers_are_written_with_no_needless_digits(void **state)
{
    (void)state;
    static const struct {
        float value;
        const char *text;
    } floats[] = {{0, "0"},       {0.1f, "0.1"},     {-12.5f, "-12.5"},
                  {4096, "4096"}, {0.005f, "0.005"}, {INFINITY, "inf"}};
    char text[IO_NUMBER_SIZE + 1];
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        *io_format_float(text, floats[i].value) = '\0';
        assert_string_equal(text, floats[i].text);
    }
    *io_format_integer(text, INT64_MIN) = '\0';
    assert_string_equal(text, "-9223372036854775808");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimals_of_every_length_are_read_as_the_nearest_double),
        cmocka_unit_test(decimals_at_the_edges_of_a_double_are_read_as_the_nearest),
        cmocka_unit_test(a_number_with_anything_beside_it_is_not_a_number),
        cmocka_unit_test(a_whole_number_too_large_to_hold_does_not_wrap),
        cmocka_unit_test(every_written_float_reads_back_the_same),
        cmocka_unit_test(numbers_are_written_with_no_needless_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
