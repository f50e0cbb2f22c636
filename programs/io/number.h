// Numbers to and from text. Common ones take a short cut past strtod and printf, which would
// otherwise be most of the cost of a table.
#ifndef PROGRAMS_IO_NUMBER_H
#define PROGRAMS_IO_NUMBER_H

#include "io/text.h"

#include <stdint.h>

/// The size of a buffer that holds anything that the format functions write.
enum {
    IO_NUMBER_SIZE = 32
};

typedef struct io_number {
    double value;
    char mark; ///< The decimal mark that it was written with: '.', ',', or 0 for none.
} io_number;

/// Reads the whole of `text` as the nearest double. A comma may stand for the decimal point.
/// "nan" and "inf" are numbers.
bool io_parse_number(io_text text, io_number *number);

/// Reads the whole of `text` as decimal digits. A value past UINT64_MAX becomes UINT64_MAX.
bool io_parse_whole(io_text text, uint64_t *value);

/// Writes digits that read back as the same float, with no NUL, and returns their end.
char *io_format_float(char *out, float value);

/// The same for a double.
char *io_format_double(char *out, double value);

/// The number that io_format_float writes, such as 0.1 for 0.1f.
double io_shortest_decimal(float value);

/// Writes a whole number, with no NUL, and returns its end.
char *io_format_integer(char *out, int64_t value);

#endif
