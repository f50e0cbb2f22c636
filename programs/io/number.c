#include "io/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXACT_DIGITS = LDBL_MANT_DIG >= 64 ? 19 : 15, ///< A long double holds this many exactly.
    EXACT_POWER = 22,                             ///< The last power of ten that is a double.
    MAX_DECIMALS = 15,                            ///< Past this, an exponent is easier to read.
};

static const double powers_of_ten[EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

// Removes the first character if it is `either` or `other`, and returns it, or else 0.
static char take_one_of(io_text *text, char either, char other)
{
    if (text->length == 0 || (text->start[0] != either && text->start[0] != other)) return 0;
    *text = io_skip(*text, 1);
    return text->start[-1];
}

// Appends the digits that start `text` to `*value`, which may wrap, and returns their number.
static size_t take_digits(io_text *text, uint64_t *value)
{
    uint64_t digits = *value;
    size_t count = 0;
    for (; count < text->length && io_is_digit(text->start[count]); count++)
        digits = digits * 10 + (uint64_t)(text->start[count] - '0');
    *value = digits;
    *text = io_skip(*text, count);
    return count;
}

// Clinger's fast path: the digits and the power of ten are both exact, so one operation gives the
// nearest double. More digits need a long double, and rounding that again is right unless it lies
// exactly halfway.
static bool scale_exactly(uint64_t digits, int power, double *value)
{
    if (abs(power) > EXACT_POWER) return false;
    const double scale = powers_of_ten[abs(power)];
    if (digits >> DBL_MANT_DIG == 0) {
        *value = power < 0 ? (double)digits / scale : (double)digits * scale;
        return true;
    }
    const long double wide = power < 0 ? (long double)digits / scale : (long double)digits * scale;
    *value = (double)wide;
    const long double mirrored = wide + (wide - *value);
    return wide == *value || (double)mirrored != mirrored;
}

// The fast path, for ordinary decimals. Returns false for anything else.
static bool parse_quickly(io_text text, io_number *number)
{
    const bool is_negative = take_one_of(&text, '-', '+') == '-';
    uint64_t digits = 0;
    const size_t wholes = take_digits(&text, &digits);
    number->mark = take_one_of(&text, '.', ',');
    const size_t decimals = take_digits(&text, &digits);
    if (wholes == 0 || wholes + decimals > EXACT_DIGITS) return false;

    int power = -(int)decimals;
    if (take_one_of(&text, 'e', 'E')) {
        const bool is_downward = take_one_of(&text, '-', '+') == '-';
        uint64_t exponent = 0;
        const size_t exponent_length = take_digits(&text, &exponent);
        if (exponent_length < 1 || exponent_length > 3) return false;
        power += is_downward ? -(int)exponent : (int)exponent;
    }
    if (text.length > 0 || !scale_exactly(digits, power, &number->value)) return false;
    if (is_negative) number->value = -number->value;
    return true;
}

static bool parse_with_strtod(io_text text, io_number *number)
{
    char string[512];
    if (text.length >= sizeof string) return false;
    memcpy(string, text.start, text.length);
    string[text.length] = '\0';

    number->mark = 0;
    char *const mark = strpbrk(string, ".,");
    if (mark) {
        number->mark = *mark;
        *mark = '.';
    }
    char *end = NULL;
    number->value = strtod(string, &end);
    return end == string + text.length;
}

bool io_parse_number(io_text text, io_number *number)
{
    if (text.length == 0) return false;
    return parse_quickly(text, number) || parse_with_strtod(text, number);
}

bool io_parse_whole(io_text text, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!io_is_digit(text.start[i])) return false;
        const unsigned digit = (unsigned)(text.start[i] - '0');
        *value = *value > (UINT64_MAX - digit) / 10 ? UINT64_MAX : *value * 10 + digit;
    }
    return text.length > 0;
}

// Writes `digits` with a point before the last `decimals` of them.
static char *format_decimal(char *out, bool is_negative, uint64_t digits, size_t decimals)
{
    char reversed[IO_NUMBER_SIZE];
    size_t count = 0;
    do {
        reversed[count++] = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits > 0 || count <= decimals);

    if (is_negative) *out++ = '-';
    while (count > 0) {
        if (count == decimals) *out++ = '.';
        *out++ = reversed[--count];
    }
    return out;
}

// The fewest decimals that give a float back, with all their digits; or -1 if it needs an exponent.
static int count_decimals(float value, double *digits)
{
    const double magnitude = fabs((double)value);
    for (int decimals = 0; decimals <= MAX_DECIMALS && magnitude < 1e9; decimals++) {
        *digits = rint(magnitude * powers_of_ten[decimals]);
        if ((float)(*digits / powers_of_ten[decimals]) == magnitude) return decimals;
    }
    return -1;
}

char *io_format_float(char *out, float value)
{
    double digits;
    const int decimals = count_decimals(value, &digits);
    if (decimals < 0) return out + snprintf(out, IO_NUMBER_SIZE, "%.9g", value);
    return format_decimal(out, signbit(value), (uint64_t)digits, (size_t)decimals);
}

double io_shortest_decimal(float value)
{
    double digits;
    const int decimals = count_decimals(value, &digits);
    if (decimals >= 0) return copysign(digits / powers_of_ten[decimals], value);
    char text[IO_NUMBER_SIZE];
    io_format_float(text, value);
    return strtod(text, NULL);
}

char *io_format_double(char *out, double value)
{
    for (size_t decimals = 0; decimals <= MAX_DECIMALS; decimals++) {
        const double digits = rint(fabs(value) * powers_of_ten[decimals]);
        if (!(digits < 1e15)) break;
        if (digits / powers_of_ten[decimals] == fabs(value))
            return format_decimal(out, signbit(value), (uint64_t)digits, decimals);
    }
    const int length = snprintf(out, IO_NUMBER_SIZE, "%.15g", value);
    if (strtod(out, NULL) == value) return out + length;
    return out + snprintf(out, IO_NUMBER_SIZE, "%.17g", value);
}

char *io_format_integer(char *out, int64_t value)
{
    return format_decimal(out, value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}
