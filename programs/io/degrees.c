#include "io/degrees.h"

#include "io/number.h"

#include <ctype.h>
#include <math.h>

// Whether a name such as "pickup_lon" or "decimalLongitude" has one of the words in it.
static bool has_word(io_text name, const char *words)
{
    for (size_t end = 1, start = 0; end <= name.length; end++) {
        const unsigned char last = (unsigned char)name.start[end - 1];
        const unsigned char next = end < name.length ? (unsigned char)name.start[end] : 0;
        if (isalpha(last) && isalpha(next) && !(islower(last) && isupper(next))) continue;
        if (io_index_in(words, (io_text){name.start + start, end - start}) >= 0) return true;
        start = end;
    }
    return false;
}

// Whether two names differ only as "INTPTLONG" and "INTPTLAT" do, or "longitud" and "latitud".
static bool differ_by_axis(io_text x, io_text y)
{
    for (; x.length > 0 && y.length > 0; x = io_skip(x, 1), y = io_skip(y, 1)) {
        for (io_text words = io_text_of(IO_LONGITUDE); words.length > 0;) {
            io_text x_rest = x, y_rest = y;
            if (io_take_prefix(&x_rest, io_take_item(&words, '|')) &&
                io_take_prefix(&y_rest, io_text_of("lat")) &&
                io_equals_ignoring_case(x_rest, y_rest))
                return true;
        }
        if (tolower((unsigned char)x.start[0]) != tolower((unsigned char)y.start[0])) break;
    }
    return false;
}

bool io_are_named_as_degrees(io_text x, io_text y)
{
    return (has_word(x, IO_LONGITUDE) && has_word(y, IO_LATITUDE)) || differ_by_axis(x, y);
}

// Either column may have been rounded. A 0 proves nothing, as it may be a game's origin.
static bool repeats_column(const io_table *table, const char *spellings, double value)
{
    size_t column;
    io_number number;
    return value != 0 && io_find_columns(table->names, spellings, &column) &&
           io_parse_number(io_table_cell(table, column), &number) &&
           fabs(number.value - value) <= 0.01;
}

bool io_repeats_degrees(const io_table *table, io_point point)
{
    return repeats_column(table, IO_LONGITUDE, point.x) &&
           repeats_column(table, IO_LATITUDE, point.y);
}
